"""The rule sheets of the start screen: remembering them, loading them, and training for them."""

import contextlib
import json
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tandem.app.qt._common.job_bar import JobBar
from tandem.app.qt._common.preferences import recall_word, remember
from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.app.qt._common.widgets import Banner, button, column, confirm
from tandem.engine._mcts import ready
from tandem.games import UnknownGameError
from tandem.games._core import Game, find_game
from tandem.games._gdl import while_grounding
from tandem.games._language import tr, tr_error
from tandem.studies._analysis import Running

_REMEMBERED = 20  # files
_MINUTES, _PAIRS, _SECONDS = 5, 50, 0.02  # of training; of games after it; for each of their moves


class _Cancelled(Exception):
    pass


def _files() -> list[str]:
    with contextlib.suppress(ValueError, TypeError):
        return [str(path) for path in json.loads(recall_word("sheets"))]
    return []


def trained_weights(game: Game) -> str:
    """The file of those that beat playouts, or nothing."""
    path = recall_word(f"weights/{game.name}")
    return path if path and "," not in path and Path(path).is_file() else ""


class SheetBar(QWidget):
    """It shows the progress of the work on a sheet, and what came of it."""

    listed = Signal(object)  # a Game that was opened before, and is not loaded yet
    loaded = Signal(object)
    given_up = Signal()
    _grounding = Signal(int, int)

    def __init__(self, chosen: Callable[[], Game]) -> None:
        super().__init__()
        self._loading, self._training = TaskQueue(self), TaskQueue(self)
        self._name, self._attempt = "", 0
        self.cancel = button(tr("Cancel"), self._give_up)
        self.notice, self.trouble = Banner("notice", self.cancel), Banner("alarm")
        self.train = button(tr("Train the adviser…"), lambda: self._ask(chosen()))
        self.job = JobBar(self._training, [self.train])
        self.job.stopped.connect(lambda: self._say(tr("Training was stopped.")))
        self._grounding.connect(self._show_rules, Qt.ConnectionType.QueuedConnection)
        for tasks in (self._loading, self._training):
            tasks.failed.connect(self._fail)
        layout = column(self.trouble, self.notice, self.job)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._loading.run(self._recall, self._list)

    @staticmethod
    def _recall() -> list[Game]:
        games = []
        for path in _files():
            with contextlib.suppress(UnknownGameError):  # it has gone, or is being edited
                games.append(find_game(path))
        return games

    def _list(self, games: list[Game]) -> None:
        for game in games:
            self.listed.emit(game)

    def _say(self, message: str, cancellable: bool = False) -> None:
        self.cancel.setVisible(cancellable)
        self.notice.say(message)

    def load(self, sheet: Game | Path) -> None:
        self.stop_loading()
        attempt, emit = self._attempt, self._grounding.emit

        def work(cancelled: IsCancelled) -> Game | None:
            def watch(rules: int) -> None:
                if cancelled():
                    raise _Cancelled
                emit(attempt, rules)

            with contextlib.suppress(_Cancelled), while_grounding(watch):
                return ready(sheet, cancelled)
            return None

        def done(game: Game | None) -> None:
            self._attempt += 1
            self._say("")
            if isinstance(sheet, Path):
                others = [path for path in _files() if path != str(sheet.absolute())]
                remember("sheets", json.dumps([*others, str(sheet.absolute())][-_REMEMBERED:]))
            self.loaded.emit(game)

        self._name = sheet.name if isinstance(sheet, Path) else sheet.about.local_title
        text = tr("Loading {0}. The first rule sheet takes about half a minute.")
        self._say(text.format(self._name), cancellable=True)
        self._loading.request(self, "sheet", work, done)

    def _show_rules(self, attempt: int, rules: int) -> None:
        if attempt == self._attempt and rules:
            text = tr("Loading {0}: {1:,} ground rules so far.")
            self._say(text.format(self._name, rules), cancellable=True)

    def stop_loading(self) -> None:
        self._attempt += 1
        self._loading.cancel(self, "sheet")
        self._say("")
        self.trouble.say("")

    def _give_up(self) -> None:
        self.stop_loading()
        self.given_up.emit()

    def _fail(self, error: Exception) -> None:
        self._training.drop()
        self._give_up()
        self.trouble.say(tr("That did not work: {0}.").format(tr_error(error)))

    def _ask(self, game: Game) -> None:
        question = tr(
            "A network will learn {0} by playing itself, for about {1} minutes. If it then beats "
            "playouts, it becomes your adviser."
        )
        text = question.format(game.about.local_title, _MINUTES + 2)
        confirm(self, text, tr("Train"), lambda: self._train(game))

    def _train(self, game: Game) -> None:
        def work(running: Running) -> Any:
            from tandem.studies._batch.train import run_training

            with running("stages") as runner:
                seed = secrets.randbits(31)
                return run_training(runner, game, _MINUTES, _PAIRS, _SECONDS, seed, None).data

        def done(result: Any) -> None:
            text = tr("In {0} it scored {1}% against playouts, and is not clearly better.")
            if result["verdict"] == "better":
                remember(f"weights/{game.name}", result["file"])
                text = tr("In {0} it scored {1}% against playouts, and advises from now on.")
            self._say(text.format(game.about.local_title, round(result["score"])))

        self._say("")
        self.job.start(tr("Training for {0}").format(game.about.local_title), None, work, done)

    def shut_down(self) -> None:
        self.job.interrupt()
        for tasks in (self._loading, self._training):
            tasks.close()
