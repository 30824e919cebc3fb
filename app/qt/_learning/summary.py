"""How a game went, at a glance. While it is in view, it has the rest of the moves graded."""

from collections import Counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import column, fixed_lines, label
from tandem.app.qt._learning.wording import Wording
from tandem.games._language import tr
from tandem.studies._match import LABELS, Examination, Label
from tandem.studies._play import Review


class MatchSummaryPanel(QWidget):
    graded = Signal()

    def __init__(self, review: Review, tasks: TaskQueue, own: bool = True) -> None:
        super().__init__()
        self.review, self._tasks, self._words = review, tasks, Wording(review, own)
        self.first = 0  # the move to grade before the others
        self.title = label(self._words.result(), "title")
        self.turning = fixed_lines(label(wrap=True), 2)
        self.counts: dict[tuple[str, Label], QLabel] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        right = Qt.AlignmentFlag.AlignRight
        players = dict.fromkeys(self._words.player(index) for index in review.reviewed)
        for place, name in enumerate(LABELS, 1):
            grid.addWidget(label(self._words.label(name), "hint"), 0, place, right)
            for line, player in enumerate(players, 1):
                grid.addWidget(self.counts.setdefault((player, name), label()), line, place, right)
        for line, player in enumerate(players, 1):
            grid.addWidget(label(player, "heading"), line, 0)
        self.setLayout(column(self.title, grid, self.turning))
        self._refresh()

    @property
    def waiting(self) -> list[int]:
        return [index for index in self.review.reviewed if index not in self.review.analyses]

    @property
    def turning_point(self) -> int | None:
        return None if self.waiting else self.review.graded.turning_point

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._grade_next()

    def hideEvent(self, event: QHideEvent) -> None:
        self._tasks.cancel(self, "grading")

    def _grade_next(self) -> None:
        review, waiting = self.review, self.waiting
        if not (waiting and self.isVisible()):
            return
        index = self.first if self.first in waiting else waiting[0]

        def add(examination: Examination | None) -> None:
            assert examination
            review.add(index, examination)
            self._refresh()
            self.graded.emit()
            self._grade_next()

        self._tasks.request(self, "grading", lambda stop: review.examine(index, stop), add)

    def _refresh(self) -> None:
        review, words, point = self.review, self._words, self.turning_point
        counts = Counter((words.player(n), one.label) for n, one in review.graded.grades.items())
        for key, cell in self.counts.items():
            cell.setText(str(counts[key]))
        if waiting := self.waiting:
            total = len(review.reviewed)
            text = tr("Grading: {0} of {1} moves").format(total - len(waiting), total)
        elif point is None:
            text = tr("No single move decided this game.") * bool(review.reviewed)
        else:
            text = tr("The turning point was move {0}, where {1}.")
            text = text.format(point + 1, words.played(point))
        self.turning.setText(text)
