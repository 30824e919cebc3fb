from .command_lines import command_line
from .errors import FileError, Problem, ProtocolError, StoreError, StudyError
from .folders import data_folder, default_path, study_db
from .languages import find_language, language_names, unknown_messages, untranslated, write_language
from .targets import PAGE, check_target, is_report
from .toml.shape import Shape, shape_of
from .toml.values import TomlSection
from .unicode import encodable, printable
from .words import counted

__all__ = [
    "PAGE",
    "FileError",
    "Problem",
    "ProtocolError",
    "Shape",
    "StoreError",
    "StudyError",
    "TomlSection",
    "check_target",
    "command_line",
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
    "unknown_messages",
    "untranslated",
    "write_language",
]
