"""The look that all the window's plots share."""

from typing import Any

from PySide6.QtCore import Qt

# isort: split
# pyqtgraph adopts the Qt that is already loaded, so it comes second.
import pyqtgraph as pg

from tandem.app.qt._common.theme import COLOURS
from tandem.games._language import numeral

__all__ = ["pg", "plot_widget"]


def plot_widget(x_label: str, y_label: str) -> Any:
    """It stays as it is drawn: no zooming, no menu, and the wheel scrolls what is around it."""
    widget = pg.PlotWidget(background=COLOURS["panel"], enableMenu=False)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.wheelEvent = lambda event: event.ignore()
    plot = widget.getPlotItem()
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    plot.showGrid(y=True, alpha=0.25)
    for side, text in (("left", y_label), ("bottom", x_label)):
        axis = plot.getAxis(side)
        axis.enableAutoSIPrefix(False)
        axis.setLabel(text)
        axis.setPen(COLOURS["line"])
        axis.setTextPen(COLOURS["muted"])
        axis.setStyle(maxTickLevel=0)
        axis.tickStrings = lambda values, *_: [numeral(value, "g") for value in values]
    plot.getAxis("left").setWidth(48)
    return widget
