"""Stepping through a line of moves on a board."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tandem.app.qt._boards import BoardView
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.widgets import button, label, row
from tandem.games._language import tr
from tandem.games._reasons import written
from tandem.studies._match import Position

_WRITTEN = 6  # moves


class LineStepper(QWidget):
    stepped = Signal()

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board, self._heading = board, ""
        self._positions: list[Position] = []
        self.line: Sequence[str] = ()
        self.shown = 0  # how many of its moves are on the board
        self.text = label(role="hint")
        self.text.setMinimumWidth(1)
        self.back = button(
            tr("◀ Back"),
            lambda: self.step(-1),
            keys="Ctrl+Left",
            tip=tr("Go back one move in the line"),
        )
        self.onward = button(
            tr("Step ▶"),
            lambda: self.step(1),
            keys="Ctrl+Right",
            tip=tr("Show the next move of the line, as the mouse wheel does"),
        )
        layout = row(self.text, self.back, self.onward)
        layout.setStretch(0, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        board.wheeled.connect(self.step)
        board.line_left.connect(lambda: self.go(0))
        self.clear()

    def clear(self, note: str = "") -> None:
        self.line, self._positions, self._heading = (), [], note
        self.go(0)

    def offer(self, position: Position, line: Sequence[str], heading: str, shown: int = 0) -> None:
        self.line, self._heading, self._positions = line, heading, []
        for move in line:
            self._positions.append(position := position.play(move))
        self.go(shown)

    def step(self, by: int) -> None:
        self.go(self.shown + by)

    def go(self, shown: int) -> None:
        self.shown = min(max(shown, 0), len(self.line))
        self._board.show_line([frame_of(one) for one in self._positions[: self.shown]])
        names = map(written, (one.state.game for one in self._positions), self.line)
        moves = [f"[{name}]" if n == self.shown else name for n, name in enumerate(names, 1)]
        first = max(self.shown + 1 - _WRITTEN, 0)
        moves = [
            *"…" * bool(first),
            *moves[first:][:_WRITTEN],
            *"…" * bool(moves[first + _WRITTEN :]),
        ]
        between = "  ·  " if any(" " in move for move in moves) else "  "
        self.text.setText(f"{self._heading}  {between.join(moves)}".rstrip())
        for widget, on in ((self.back, self.shown > 0), (self.onward, self.shown < len(self.line))):
            if widget.hasFocus() and not on:
                self._board.setFocus()
            widget.setEnabled(on)
        self.stepped.emit()
