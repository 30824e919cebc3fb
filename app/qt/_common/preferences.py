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
