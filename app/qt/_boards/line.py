"""Showing a line of moves over the real position, as far as the person has stepped into it.

The line is played out and not sketched, since a flip, a capture or a turned quadrant would make a
sketch lie.
"""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPen

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.hints import draw_number
from tandem.app.qt._boards.layers import draw_position
from tandem.app.qt._boards.paint import rect, rounded
from tandem.app.qt._boards.playback import Playback
from tandem.app.qt._boards.scene import LastMove, Scene
from tandem.app.qt._boards.style import Style
from tandem.games._core import Diagram

Frame = tuple[Diagram, Sequence[LastMove]]  # a position, and the turn that led to it


class LinePlayback(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._playback = Playback(self)
        self._playback.changed.connect(self.changed)
        self._frames: Sequence[Frame] = ()

    @property
    def moves(self) -> list[str]:
        """Those that are on show."""
        return [turn[-1].name for _, turn in self._frames]

    def show(self, start: Scene, frames: Sequence[Frame]) -> None:
        """Only one step forwards is animated."""
        onward, self._frames = list(frames[:-1]) == list(self._frames), frames
        for frame in frames[:-1]:
            start = start.then(*frame)
        self._playback.jump(start)
        (self._playback.play if onward else self._playback.jump)(start.then(*frames[-1]))

    def stop(self) -> None:
        if self._frames:
            self._frames = ()
            self._playback.jump(None)

    def draw(self, canvas: Canvas, style: Style) -> None:
        assert self._playback.scene
        draw_position(canvas, style, self._playback.scene, self._playback.progress)
        frames = self._frames
        for index, (_, turn) in enumerate(frames):
            move = turn[-1]
            settled = index + 1 < len(frames) or not self._playback.running
            # A number goes when a later move takes or carries off the piece under it.
            later = frames[index + 1 :]
            moved = move.cells and any(
                move.cells[0] in after[-1].cells or move.cells[0] not in diagram.pieces
                for diagram, after in later
            )
            if settled and not moved and (move.cells or style.plan is None):
                draw_number(canvas, style.layout.place(move.name, move.cells), index + 1)
        pen = QPen(marks.AMBER, 1.6 * canvas.stroke, Qt.PenStyle.DashLine)
        edge = rounded(rect(style.layout.frame, canvas.stroke), 0.028 * style.layout.frame.width)
        canvas.painter.strokePath(edge, pen)
