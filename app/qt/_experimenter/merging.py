"""A merge, with the questions that its conflicts raise."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import ask, confirm
from tandem.studies._sessions import Merged, Preferences

Merge = Callable[[bool, Preferences], Merged]  # despite conflicts? Which branches count?

_MOST_LINES = 6


def few_lines(lines: list[str]) -> str:
    more = [f"And {len(lines) - _MOST_LINES} more."]
    return "\n".join(lines[:_MOST_LINES] + more * (len(lines) > _MOST_LINES))


class Merging(QObject):
    said = Signal(str)
    refused = Signal(str)
    tried = Signal()  # even a merge that is refused carries out erasures

    def __init__(self, parent: QWidget, tasks: TaskQueue) -> None:
        super().__init__(parent)
        self._widget, self._tasks = parent, tasks

    def start(
        self, merge: Merge, despite_conflicts: bool = False, prefer: Preferences | None = None
    ) -> None:
        chosen = prefer or {}

        def report(merged: Merged) -> None:
            self.tried.emit()
            text = few_lines(merged.lines()[:-1]) + "\n" + merged.lines()[-1]
            (self.said if merged.written else self.refused).emit(text.strip())
            if merged.written or not merged.forcible:
                return
            if merged.forks:
                self._ask_which_branch(merge, merged, chosen)
                return
            text += self.tr(
                "\n\nMerging anyway changes none of those files, and takes in every "
                "participant. A slot that two people hold stays a conflict until you withdraw "
                "one of them, keeping their data."
            )
            anyway = partial(self.start, merge, True, chosen)
            confirm(self._widget, text, self.tr("Merge anyway"), anyway)

        self.said.emit(self.tr("Merging…"))
        self._tasks.run(lambda: merge(despite_conflicts, chosen), report)

    def _ask_which_branch(self, merge: Merge, merged: Merged, chosen: Preferences) -> None:
        fork = merged.forks[0]
        question = self.tr(
            "{0} went on differently at different computers. Which branch counts? The rest are set "
            "aside, and stay in the database."
        ).format(fork.code)
        for number, (file, progress) in enumerate(fork.branches.items(), 1):
            question += f"\n\n{number}. {file}: {progress}"
        actions: dict[str, Callable[[], object]] = {
            self.tr("Keep branch {0}").format(number): partial(
                self.start, merge, False, {**chosen, fork.subject: Path(file)}
            )
            for number, file in enumerate(fork.branches, 1)
        }
        ask(self._widget, self.tr("Merge"), question, actions)
