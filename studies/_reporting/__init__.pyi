from .csv_tables import ExportFormat
from .document import (
    Document,
    ForestPlot,
    Lines,
    Map,
    MembershipPlot,
    Paragraph,
    Plot,
    Section,
    Table,
    TableCell,
)
from .junit_xml import write_junit
from .page import write_page

__all__ = [
    "Document",
    "ExportFormat",
    "ForestPlot",
    "Lines",
    "Map",
    "MembershipPlot",
    "Paragraph",
    "Plot",
    "Section",
    "Table",
    "TableCell",
    "write_junit",
    "write_page",
]
