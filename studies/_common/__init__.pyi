from .errors import FileError, ProtocolError, StoreError, StudyError
from .folders import data_folder, default_path, study_db
from .languages import find_language, language_names, write_language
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
    "find_language",
    "is_report",
    "language_names",
    "printable",
    "shape_of",
    "study_db",
    "write_language",
]
