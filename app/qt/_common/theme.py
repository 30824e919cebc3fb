"""The window's colours."""

import functools
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from tandem.app.qt._common.preferences import recall_word, remember

_DARK = {
    "window": "#14171f",
    "panel": "#1c202b",
    "raised": "#262b39",
    "line": "#363d50",
    "text": "#e6e9f0",
    "muted": "#9aa3b5",
    "faint": "#646d80",
    "accent": "#5cc8b4",
    "glow": "#7fdcca",
    "chosen": "#27595a",
    "amber": "#f0b45a",
    "alarm": "#f07a6e",
}
_LIGHT = {
    "window": "#eceef3",
    "panel": "#ffffff",
    "raised": "#f4f5f8",
    "line": "#cdd2dc",
    "text": "#1a1f2b",
    "muted": "#555e70",
    "faint": "#8a92a3",
    "accent": "#0b7263",
    "glow": "#095c50",
    "chosen": "#bfe6de",
    "amber": "#96570a",
    "alarm": "#b8301f",
}
# For the lines of a plot: Okabe and Ito's colours for colour-blind readers, fitted to each ground.
_ON_DARK = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#7f8cff", "#ffffff")
_ON_LIGHT = ("#0072b2", "#b87a00", "#008561", "#b3548a", "#7d7600", "#d55e00", "#4f5bd5", "#000000")

# Those of the theme in use. A screen reads them as it is built.
COLOURS = dict(_DARK)
SERIES = list(_ON_DARK)

_ROLES = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.Base: "panel",
    QPalette.ColorRole.AlternateBase: "raised",
    QPalette.ColorRole.Button: "raised",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Highlight: "chosen",
    QPalette.ColorRole.HighlightedText: "text",
    QPalette.ColorRole.Accent: "accent",
}


@functools.cache
def colour(name: str) -> QColor:
    return QColor(COLOURS[name])


def is_dark() -> bool:
    return COLOURS == _DARK


def switch_theme() -> None:
    remember("theme", "light" if is_dark() else "dark")
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    _paint(application, dark=not is_dark())


def apply_theme(application: QApplication) -> None:
    """The one last chosen, or else the system's."""
    application.setStyle("Fusion")
    light_system = application.styleHints().colorScheme() == Qt.ColorScheme.Light
    _paint(application, {"dark": True, "light": False}.get(recall_word("theme"), not light_system))


def _paint(application: QApplication, dark: bool) -> None:
    COLOURS.update(_DARK if dark else _LIGHT)
    SERIES[:] = _ON_DARK if dark else _ON_LIGHT
    colour.cache_clear()
    palette = QPalette(colour("raised"), colour("window"))
    for role, name in _ROLES.items():
        palette.setColor(role, colour(name))
    application.setPalette(palette)
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    application.setFont(font)
    folder = Path(str(files("tandem.resources")))
    sheet = Template((folder / "theme.qss").read_text("utf-8"))
    tick = "tick.svg" if dark else "tick-light.svg"
    application.setStyleSheet(sheet.substitute(COLOURS, resources=folder.as_posix(), tick=tick))
