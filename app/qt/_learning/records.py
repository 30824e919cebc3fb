"""Copying, saving and pasting a game."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QPushButton, QWidget
from shiboken6 import isValid

from tandem.app.qt._common.form_dialog import FormDialog, choose_files
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import ask, button, holder, row
from tandem.games import TandemError
from tandem.games._core import Game
from tandem.games._language import tr, tr_error
from tandem.studies._match import MAX_CHARACTERS, Position, write_record
from tandem.studies._play import Review, open_record, save_record

T = TypeVar("T")


def record_buttons(
    parent: QWidget, tasks: TaskQueue, position: Callable[[], Position | None]
) -> tuple[QPushButton, QPushButton]:
    """To copy and to save the game that leads to `position`."""

    def copy() -> None:
        if now := position():
            QApplication.clipboard().setText(write_record(now))

    def complain(trouble: str) -> None:
        if trouble and isValid(parent):
            text = tr("The game is not saved: {0}.").format(tr_error(trouble))
            ask(parent, tr("Save the game"), text, {})

    def save() -> None:
        if now := position():
            choose_files(
                parent,
                tr("Save the game"),
                tr("Games (*.txt)"),
                "replace",
                lambda paths: tasks.run(lambda: _saving(paths[0], now), complain),
                f"{now.state.game.name.partition('@')[0]}.txt",
            )

    tip = tr("Copy the moves as text")
    return (
        button(tr("Copy"), copy, keys="Ctrl+Shift+C", tip=tip),
        button(
            tr("Save…"),
            save,
            keys="Ctrl+S",
            tip=tr("Save the moves to a file"),
        ),
    )


def _saving(path: Path, position: Position) -> str:
    """Returns what went wrong. Raised, that would hold up the queue."""
    try:
        save_record(path, position)
    except TandemError as error:
        return str(error)
    return ""


class PasteDialog(FormDialog):
    """It stays open, with its text, until that can be read."""

    read = Signal(object)  # a Review

    def __init__(
        self, parent: QWidget, game: Game, tasks: TaskQueue, reader: Callable[[str], Review]
    ) -> None:
        help_ = tr(
            "Give its moves, a Reversi game in PGN or GGF, or a board with x, o and dots. It is "
            "read as {0}, unless it begins with another game's name and a colon.",
        )
        super().__init__(
            parent,
            tr("Paste or open a game"),
            tr("Show it"),
            help_.format(game.about.local_title),
        )
        self._tasks, self._reader = tasks, reader
        clipboard = QApplication.clipboard().text()
        self.text = QPlainTextEdit(clipboard if len(clipboard) <= MAX_CHARACTERS else "")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setTabChangesFocus(True)
        self.text.selectAll()
        self.file = button(tr("Open a file…"), self._choose_file)
        self.add(tr("Game"), self.text)
        self.add("", holder(row(self.file, None)))

    def _choose_file(self) -> None:
        pattern = tr("Games (*.txt *.pgn *.ggf *.obf);;All files (*)")
        choose_files(
            self, tr("Open"), pattern, "one",
            lambda paths: self._attempt(lambda: open_record(paths[0]), self.text.setPlainText),
        )  # fmt: skip

    def accept(self) -> None:
        def finish(review: Review) -> None:
            self.done(self.DialogCode.Accepted)
            self.read.emit(review)

        text, reader = self.text.toPlainText(), self._reader
        self._attempt(lambda: reader(text), finish)

    def _attempt(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        def attempt(_stop: object) -> T | TandemError:
            try:
                return work()
            except TandemError as error:
                return error

        def settle(result: T | TandemError) -> None:
            if isinstance(result, TandemError):
                self.complain(tr("That cannot be read: {0}.").format(tr_error(result)))
            else:
                self.complain("")
                then(result)

        self.complain(tr("Reading…"))
        self._tasks.request(self, "reading", attempt, settle)
