"""The live plot of Q as the search goes on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tandem.app.qt._common.plots import pg, plot_widget
from tandem.app.qt._common.theme import COLOURS, SERIES
from tandem.app.qt._match.cooperation.history import QHistory
from tandem.app.qt._match.cooperation.table import compact
from tandem.engine._advice import INTERVALS
from tandem.games._core import Game
from tandem.games._language import tr
from tandem.games._reasons import written

_MOST_POINTS = 40
_LEAST_SPAN = 10.0  # points of Q, so that noise does not fill the plot


class QPlot(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.setAccessibleName(tr("Plot of Q during the search"))
        widget = plot_widget(tr("simulations"), tr("Q, %"))
        self._plot = widget.getPlotItem()
        self._plot.getAxis("bottom").tickStrings = lambda values, *_: [*map(compact, values)]
        self._in_simulations = True
        style = {"antialias": True, "symbol": None, "symbolSize": 7, "symbolPen": None}
        self.curves = [
            self._plot.plot(pen=pg.mkPen(c, width=2), symbolBrush=c, **style) for c in SERIES
        ]
        self._names = [pg.TextItem(color=c, anchor=(0, 0.5)) for c in SERIES]
        dashes = pg.mkPen(COLOURS["faint"], style=Qt.PenStyle.DashLine)
        self._ends = [pg.InfiniteLine(pen=dashes) for _ in range(INTERVALS - 1)]
        for item in (*self._names, *self._ends):
            self._plot.addItem(item, ignoreBounds=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(widget)

    def _name_axis(self, in_simulations: bool) -> None:
        self._in_simulations, axis = in_simulations, self._plot.getAxis("bottom")
        axis.setLabel(tr("simulations") if in_simulations else tr("end of interval"))
        axis.setTicks(None if in_simulations else [[(n, f"T{n}") for n in range(1, INTERVALS + 1)]])

    def draw(self, history: QHistory) -> None:
        lines = {
            pen: (written(self._game, move), history.points[move])
            for move, pen in history.pen_of.items()
        }
        values = [q for _, points in lines.values() for _, q in points] or [0.0, 100.0]
        spare = max(_LEAST_SPAN - max(values) + min(values), 0) / 2
        low, high = max(min(values) - spare, 0), min(max(values) + spare, 100)
        if history.latest and history.in_simulations != self._in_simulations:
            self._name_axis(history.in_simulations)
        right = max(history.x, 10 if self._in_simulations else 1)
        names = (self.fontMetrics().horizontalAdvance(f"{move}0") for move, _ in lines.values())
        named = max(names, default=0) / max(self._plot.vb.width(), 1)  # of the plot's width
        self._plot.setXRange(0, right / (1 - min(max(named, 0.12), 0.5)), padding=0)
        self._plot.setYRange(low, high, padding=0.1)

        for pen, (curve, name) in enumerate(zip(self.curves, self._names, strict=True)):
            move, points = lines.get(pen, ("", []))
            # A search that ends at once leaves a single point, which would not show as a line.
            dot = {"symbol": "o" if len(points) == 1 else None}
            # Smooth thick lines are slow to draw, and a long search has hundreds of points.
            points = points[: -1 : len(points) // _MOST_POINTS + 1] + points[-1:]
            curve.setData([x for x, _ in points], [q for _, q in points], **dot)
            name.setText(move)
        # Name each line at its end, apart from the name above and with room for those below.
        gap = 1.2 * (high - low) * self.fontMetrics().height() / max(self._plot.vb.height(), 1)
        ceiling = high
        for above, pen in enumerate(sorted(lines, key=lambda pen: -lines[pen][1][-1][1]), 1):
            x, q = lines[pen][1][-1]
            level = min(max(q, low + (len(lines) - above) * gap), ceiling)
            self._names[pen].setPos(x, level)
            ceiling = level - gap
        for interval, line in enumerate(self._ends, 1):
            line.setVisible(interval in history.interval_ends)
            line.setValue(history.interval_ends.get(interval, 0))
