"""The evaluation through a game. A click or an arrow key goes to a move."""

from collections.abc import Collection, Mapping
from typing import Any

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QVBoxLayout

from tandem.app.qt._common.plots import pg, plot_widget
from tandem.app.qt._common.theme import COLOURS, SERIES
from tandem.games._language import tr


class EvaluationGraph(QFrame):
    """Its indices count from 0, and its axis shows the moves' numbers, from 1."""

    chosen = Signal(int)

    def __init__(self, moves: int, y_label: str) -> None:
        super().__init__()
        self.setProperty("role", "graph")
        self.setAccessibleName(tr("Evaluation by move"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(130)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._moves, self._index = moves, 0
        self.canvas = plot_widget(tr("move"), y_label)
        plot = self._plot = self.canvas.getPlotItem()
        wash = QColor(SERIES[0])
        wash.setAlpha(40)
        pen = pg.mkPen(SERIES[0], width=2)
        self.curve = plot.plot(pen=pen, antialias=True, fillLevel=50, brush=wash)
        alarm = COLOURS["alarm"]
        self.crosses = plot.plot(
            pen=None, symbol="x", symbolSize=13, symbolBrush=alarm, symbolPen=None
        )
        ring = pg.mkPen(COLOURS["text"], width=2)
        self.ring = plot.plot(pen=None, symbol="o", symbolSize=22, symbolBrush=None, symbolPen=ring)
        self._cursor = pg.InfiniteLine(1, 90, pg.mkPen(COLOURS["amber"], width=2))
        plot.addItem(self._cursor)
        plot.setXRange(1, moves + 1, padding=0.03)
        plot.setYRange(0, 100, padding=0.07)
        plot.scene().sigMouseClicked.connect(self._click)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(3, 3, 3, 3)
        layout.addWidget(self.canvas)

    def draw(
        self, evaluation: Mapping[int, float], mistakes: Collection[int], turning_point: int | None
    ) -> None:
        self.curve.setData([index + 1 for index in evaluation], list(evaluation.values()))
        self.crosses.setData([n + 1 for n in mistakes], [evaluation[n] for n in mistakes])
        ringed = [] if turning_point is None else [turning_point]
        self.ring.setData([n + 1 for n in ringed], [evaluation[n] for n in ringed])
        text = tr("Mistakes at moves {0}.").format(", ".join(str(n + 1) for n in mistakes))
        self.setAccessibleDescription(text if mistakes else "")

    def mark(self, index: int) -> None:
        self._index = index
        self._cursor.setValue(index + 1)

    def point_of(self, index: int) -> QPoint:
        """Where on the canvas a click chooses this move."""
        return QPoint(
            self.canvas.mapFromScene(self._plot.vb.mapViewToScene(QPointF(index + 1, 50)))
        )

    def _click(self, click: Any) -> None:
        self.setFocus()
        self._choose(round(self._plot.vb.mapSceneToView(click.scenePos()).x()) - 1)

    def _choose(self, index: int) -> None:
        self.chosen.emit(min(max(index, 0), self._moves))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        targets: dict[int, int] = {
            Qt.Key.Key_Left: self._index - 1,
            Qt.Key.Key_Right: self._index + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: self._moves,
        }
        if event.key() in targets:
            self._choose(targets[event.key()])
        else:
            super().keyPressEvent(event)
