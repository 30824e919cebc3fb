"""A report's plots, drawn with pyqtgraph."""

import itertools
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from tandem.app.qt._common.plots import pg, plot_widget
from tandem.app.qt._common.theme import COLOURS, SERIES
from tandem.app.qt._common.widgets import label
from tandem.studies._reporting import ForestPlot, Lines, Map, MembershipPlot, Plot

_WIDTH = 860
_LEGEND_COLUMNS = 2
_DASHES = Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine
_MARKS = "\N{BLACK CIRCLE}", "\N{MIDLINE HORIZONTAL ELLIPSIS}"


class PlotView(QWidget):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.setAccessibleName(plot.title)
        self.setMaximumWidth(_WIDTH)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.canvas = plot_widget(plot.x_label, plot.y_label if isinstance(plot, Lines) else "")
        self._layout.addWidget(self.canvas)
        match plot:
            case Lines():
                self._lines(plot, self.canvas.getPlotItem())
            case ForestPlot():
                self._spans(plot, self.canvas.getPlotItem())
            case MembershipPlot():
                self._strips(plot, self.canvas.getPlotItem())
            case Map():
                self._map(plot, self.canvas.getPlotItem())

    def _lines(self, plot: Lines, item: Any) -> None:
        self.canvas.setFixedHeight(300)
        bottom, top = plot.extent
        for index, (series, ink) in enumerate(zip(plot.series, itertools.cycle(SERIES))):
            if banded := [(p.x, p.low, p.high) for p in series.points if p.low is not None]:
                x, low, high = zip(*banded, strict=True)
                edges = [
                    pg.PlotCurveItem(list(x), [min(max(y or 0, bottom), top) for y in edge])
                    for edge in (low, high)
                ]
                wash = QColor(ink)
                wash.setAlpha(45)
                item.addItem(pg.FillBetweenItem(*edges, brush=wash))
            again = index >= len(SERIES)  # the colours have run out
            dots = {"symbol": "o", "symbolSize": 6, "symbolBrush": ink, "symbolPen": None}
            item.plot(
                [point.x for point in series.points],
                [point.y for point in series.points],
                pen=pg.mkPen(ink, width=2, style=_DASHES[again]),
                antialias=True,
                **(dots if len(series.points) < 12 else {}),
            )
        self._legend([series.label for series in plot.series])
        if plot.level is not None:
            item.addItem(pg.InfiniteLine(plot.level, 0, COLOURS["faint"]))
        steps = sorted({int(point.x) for series in plot.series for point in series.points})
        if len(steps) < 12:
            item.getAxis("bottom").setTicks([[(step, str(step)) for step in steps]])
        item.setYRange(bottom, top, padding=0.04)

    def _spans(self, plot: ForestPlot, item: Any) -> None:
        self.canvas.setFixedHeight(60 + 36 * len(plot.spans))
        for place, span in enumerate(plot.spans):
            item.plot([span.low, span.high], [-place, -place], pen=pg.mkPen(SERIES[0], width=3))
            item.plot([span.value], [-place], symbol="o", symbolBrush=SERIES[0], symbolPen=None)
        item.addItem(pg.InfiniteLine(0, 90, COLOURS["muted"]))
        self._name_rows(item, [span.label for span in plot.spans])
        ends = [0.0, *(end for span in plot.spans for end in (span.low, span.high))]
        item.setXRange(min(ends), max(ends), padding=0.06)

    def _strips(self, plot: MembershipPlot, item: Any) -> None:
        self.canvas.setFixedHeight(60 + 44 * len(plot.strips))
        for place, strip in enumerate(plot.strips):
            for width, peaks in enumerate((strip.former_peaks, strip.peaks), 1):
                for ink, (x, degrees) in zip(SERIES, strip.curves(peaks), strict=False):
                    y = [0.7 * (degree - 0.5) - place for degree in degrees]
                    pen = pg.mkPen(ink, width=width, style=_DASHES[width == 1])
                    item.addItem(pg.PlotCurveItem(x, y, pen=pen, antialias=True))
        self._name_rows(item, [strip.label for strip in plot.strips])
        item.setXRange(0, 100, padding=0.02)

    def _map(self, plot: Map, item: Any) -> None:
        self.canvas.setFixedSize(520, 500)
        item.setAspectLocked()
        item.invertY()
        item.showGrid(False, False)
        ground = pg.ImageItem(np.array(plot.heights).T, levels=plot.shades)
        ground.setColorMap(pg.ColorMap(None, [COLOURS["raised"], COLOURS["muted"]]))
        ground.setPos(-0.5, -0.5)
        item.addItem(ground)
        for route in plot.routes:
            x, y = np.array(route).T
            item.addItem(pg.PlotCurveItem(x, y, pen=pg.mkPen(COLOURS["text"], width=1)))
        groups = [
            (plot.others, COLOURS["faint"], "o", 4),
            *(
                (places, ink, "o", 8)
                for places, ink in zip(plot.marks.values(), itertools.cycle(SERIES))
            ),
            ([plot.start], COLOURS["text"], "star", 16),
        ]
        for places, ink, symbol, size in groups:
            item.addItem(
                pg.ScatterPlotItem(
                    pos=np.reshape(places, (-1, 2)), brush=ink, pen=None, symbol=symbol, size=size
                )
            )
        self._legend(list(plot.marks))

    def _legend(self, names: list[str]) -> None:
        """Of labels, since pyqtgraph's own legend takes its text for HTML."""
        legend = QGridLayout()
        legend.setContentsMargins(48, 0, 0, 0)
        for index, (name, ink) in enumerate(zip(names, itertools.cycle(SERIES))):
            entry = label(f"{_MARKS[index >= len(SERIES)]} {name}")
            entry.setStyleSheet(f"color: {ink}")
            legend.addWidget(entry, *divmod(index, _LEGEND_COLUMNS))
        self._layout.addLayout(legend)

    def _name_rows(self, item: Any, names: list[str]) -> None:
        axis = item.getAxis("left")
        axis.setTicks([[(-place, name) for place, name in enumerate(names)]])
        axis.setWidth(20 + max(map(self.fontMetrics().horizontalAdvance, names)))
        item.setYRange(0.4 - len(names), 0.6, padding=0)
