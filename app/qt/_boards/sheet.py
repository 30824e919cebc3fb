"""The style of a rule sheet's grid: plain counters, with labels where a side has several kinds."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.paint import ORIGIN, counter, text
from tandem.app.qt._boards.style import BLACK, WHITE, Style
from tandem.games._core import Diagram, Piece

_NAMED = {
    "white": WHITE,
    "black": BLACK,
    "red": ("#ff8a7a", "#c9382b", "#7d1f17"),
    "blue": ("#7db4ff", "#2f66c4", "#1a3a73"),
    "green": ("#7fd99a", "#2b8f4e", "#17552d"),
    "yellow": ("#ffe68a", "#dcae22", "#8a6a0e"),
}
_UNNAMED = (
    ("#9be8d8", "#3aa590", "#1f6154"),
    ("#ffd79a", "#dc9430", "#85571a"),
    ("#e3e7ef", "#a9b1c1", "#666e7e"),
)


class SheetStyle(Style):
    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        """A side that is named after a colour has that colour."""
        colours = _NAMED.get(piece.side.removesuffix("player"), _UNNAMED[piece.owner])
        counter(painter, 0.4, *colours)
        if piece.label:
            label = piece.label if len(piece.label) < 9 else f"{piece.label[:7]}…"
            ink = "#f2f4f8" if colours is BLACK else "#14171f"
            text(painter, ORIGIN, label, min(0.42, 1.08 / len(label)), ink)

    def draw_labels(self, painter: QPainter, size: float) -> None:
        edge, (columns, rows) = -self.layout.margin / 2, self.labels or ((), ())
        for place, name in enumerate(columns):
            text(painter, QPointF(place + 0.5, edge), name[:6], size, self.label_colour)
        for place, name in enumerate(rows):
            text(painter, QPointF(edge, place + 0.5), name[:3], size, self.label_colour)

    def draw_preview(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        """Only the rules know what the piece will be."""
        self.draw_selected(canvas, diagram, move)
