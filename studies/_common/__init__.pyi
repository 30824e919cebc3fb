from .errors import FileError, ProtocolError, StoreError, StudyError
from .folders import data_folder, default_path, study_db
from .targets import PAGE, check_replaceable, check_target, is_report
from .toml.shape import Shape, shape_of
from .toml.values import TomlSection
from .unicode import encodable, printable
from .words import counted

__all__ = [
    "PAGE",
    "FileError",
    "ProtocolError",
    "Shape",
    "StoreError",
    "StudyError",
    "TomlSection",
    "check_replaceable",
    "check_target",
    "counted",
    "data_folder",
    "default_path",
    "encodable",
    "is_report",
    "printable",
    "shape_of",
    "study_db",
]
