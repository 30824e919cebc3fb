"""What the window remembers between runs. Losing it, or failing to write it, does no harm."""

from PySide6.QtCore import QByteArray, QSettings

from tandem.studies._common import data_folder


def _file() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def remember(key: str, value: QByteArray | str | None) -> None:
    if value is not None:
        _file().setValue(key, value)


def recall_word(key: str) -> str:
    return str(_file().value(key, ""))


def recall_layout(key: str) -> QByteArray | None:
    value = _file().value(key)
    return value if isinstance(value, QByteArray) else None


def prefers_simple_view() -> bool:
    """A newcomer does. Someone who played with the table before there was a choice keeps it."""
    if not recall_word("view"):
        remember_view(recall_layout("windows/assisted") is None)
    return recall_word("view") != "full"


def remember_view(simple: bool) -> None:
    remember("view", "simple" if simple else "full")
