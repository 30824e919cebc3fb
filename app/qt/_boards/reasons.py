"""The cells that reasons speak of. A frame's line tells the tones apart, as well as its colour."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.layout import Layout, Spot
from tandem.app.qt._boards.paint import centre, faded, fill, rect, rounded, stroke
from tandem.games._reasons import Reason

_LOOKS = {
    "good": (QColor("#6fe08a"), Qt.PenStyle.SolidLine),
    "bad": (QColor("#ff7b6b"), Qt.PenStyle.DotLine),
    "neutral": (QColor("#8fc1ff"), Qt.PenStyle.SolidLine),
}


def draw_reasons(canvas: Canvas, layout: Layout, reasons: Sequence[Reason]) -> None:
    """Where they share a cell, the first is drawn. A whole block of cells gets one frame."""
    cells, tones = {cell.name: cell for cell in layout.cells}, dict[Spot, str]()
    for reason in reasons:
        marked = [cells[name] for name in reason.cells if name in cells]
        blocks = {layout.block_of(cell) for cell in marked if layout.gap}
        whole = len(blocks) == 1 and len(marked) == layout.block**2
        for spot in blocks if whole else map(layout.cell, marked):
            tones.setdefault(spot, reason.tone)
    for spot, tone in tones.items():
        at_origin = spot._replace(x=0, y=0)
        canvas.stamp(
            ("reason", spot.width, tone),
            lambda painter: draw_frame(painter, at_origin, tone, canvas.stroke),  # noqa: B023
            centre(spot),
            rect(at_origin, -0.05),
        )


def draw_frame(painter: QPainter, spot: Spot, tone: str, width: float) -> None:
    (colour, line), shape = _LOOKS[tone], rounded(rect(spot, 0.05), 0.16)
    fill(painter, shape, faded(colour, 0.07 if tone == "neutral" else 0.16))
    stroke(painter, shape, faded(marks.INK, 0.6), 2.4 * width)
    thickness = width * (0.9 if tone == "neutral" else 1.6)
    painter.strokePath(shape, QPen(colour, thickness, line, Qt.PenCapStyle.RoundCap))
