"""A person's loss per move, match by match."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from tandem.app.qt._common.plots import pg, plot_widget
from tandem.app.qt._common.theme import COLOURS, SERIES
from tandem.app.qt._common.widgets import label
from tandem.games._language import numeral, tr
from tandem.studies._play import PastMatch


class ProgressChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Loss per move, by match"))
        canvas = plot_widget(tr("match"), tr("points lost per move"))
        self._plot = canvas.getPlotItem()
        self.curves = {
            assisted: self._plot.plot(
                pen=pg.mkPen(ink, width=2),
                antialias=True,
                symbol=symbol,
                symbolSize=11,
                symbolBrush=ink,
                symbolPen=COLOURS["panel"],
            )
            for assisted, ink, symbol in ((False, SERIES[0], "o"), (True, SERIES[1], "t1"))
        }
        self.note = label(role="hint", wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(canvas, 1)
        layout.addWidget(self.note)

    def draw(self, matches: Sequence[PastMatch]) -> None:
        numbered = list(enumerate(matches, 1))
        for assisted, curve in self.curves.items():
            points = [(n, match.loss) for n, match in numbered if match.assisted == assisted]
            curve.setData([n for n, _ in points], [loss for _, loss in points])
        losses = [match.loss or 0 for match in matches]
        self._plot.setYRange(0, max(losses, default=0) + 2, padding=0.05)
        self._plot.setXRange(0.5, max(len(matches), 4) + 0.5, padding=0)
        ticks = numbered[:: len(numbered) // 12 + 1]
        self._plot.getAxis("bottom").setTicks([[(n, str(n)) for n, _ in ticks]])
        key = tr(
            "Lower is better: it is how far your moves fell short of the best, on average. "
            "Circles are matches on your own, and triangles those with the adviser."
        )
        none = tr("A match that you finish without a take-back appears here once graded.")
        self.note.setText(key if matches else none)
        self.setAccessibleDescription(", ".join(numeral(loss, ".1f") for loss in losses))
