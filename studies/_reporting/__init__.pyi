from .csv_tables import ExportFormat
from .document import (
    Document,
    Paragraph,
    Plot,
    Section,
    Table,
    TableCell,
)
from .figures import Bitmap, ColourScheme, rasterise
from .junit_xml import write_junit
from .page import write_page

__all__ = [
    "Bitmap",
    "ColourScheme",
    "Document",
    "ExportFormat",
    "Paragraph",
    "Plot",
    "Section",
    "Table",
    "TableCell",
    "rasterise",
    "write_junit",
    "write_page",
]
