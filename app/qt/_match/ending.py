"""What a match of free play ends on: its summary, and what to do next."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, column, label, row
from tandem.app.qt._learning.graph import EvaluationGraph
from tandem.app.qt._learning.summary import MatchSummaryPanel
from tandem.games._language import tr
from tandem.studies._play import Review

_GRAPH = 220


class EndingPanel(QFrame):
    review_requested = Signal(object, int)  # the Review, and the move to open it at
    practice_requested = Signal()

    def __init__(self, review: Review, grading: TaskQueue) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._review, self.summary = review, MatchSummaryPanel(review, grading)
        self.summary.graded.connect(self._draw)
        first = review.game.about.local_sides[0]
        q = tr("Your score, %") if review.person else tr("Score for {0}, %").format(first)
        self.graph = EvaluationGraph(len(review.positions) - 1, q)
        self.graph.setFixedHeight(_GRAPH)
        self.graph.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.graph.chosen.connect(lambda index: self.review_requested.emit(review, index))
        self.review = button("", self._open, role="primary")
        self.practise = button(tr("Practise"), self.practice_requested.emit, keys="Ctrl+M")
        key = tr("A cross is a mistake, and the ring is the turning point. Click to go there.")
        buttons = row(self.review, self.practise, None)
        layout = column(
            self.summary, self.graph, label(key, "hint", wrap=True), buttons, None, spacing=12
        )
        layout.setContentsMargins(20, 16, 20, 16)
        self.setLayout(layout)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 58)
        self._draw()

    def _draw(self) -> None:
        point = self.summary.turning_point
        self.graph.draw(self._review.evaluation, self._review.mistakes, point)
        self.graph.mark(len(self._review.positions) - 1)
        self.review.setText(
            tr("Go through the game") if point is None else tr("See the turning point")
        )

    def _open(self) -> None:
        self.review_requested.emit(self._review, self.summary.turning_point or 0)
