"""Advice drawn on the board, as dark tags, since every game's pieces are round or square.

A worse move is redder and also narrower; a doubtful one is faint.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.layout import Layout, Spot
from tandem.app.qt._boards.paint import (
    ORIGIN,
    centre,
    circle,
    faded,
    fill,
    polyline,
    rect,
    rounded,
    stroke,
    text,
)
from tandem.games._core import Diagram

# By the points of Q that a move may lose: its colour, and its share of the full width.
_BANDS = ((3, "#4fd6b8", 0.75), (8, "#b5dd62", 0.6), (15, "#f5cf55", 0.48), (100, "#f0796b", 0.36))
_UNDECIDED = (0, "#aab3c5", 0.48)
_FAINTEST = 0.3
_EXTENT = QRectF(-0.8, -0.8, 1.6, 1.6)


@dataclass(frozen=True)
class Hint:
    move: str
    loss: float | None = None  # None draws no tag, only the marks
    undecided: bool = False  # it cannot be compared with the advice, so its tag is grey
    certainty: float = 1.0  # from 0 to 1
    figure: str = ""
    proven: str | None = None
    best: bool = False
    disabled: bool = False
    prioritised: bool = False
    played: bool = False


def draw_hints(
    canvas: Canvas, layout: Layout, diagram: Diagram, hints: Sequence[Hint], open_: Collection[str]
) -> None:
    """Of moves that share a place, the first in `hints` is drawn."""
    places: dict[Spot, Hint] = {}
    for hint in hints:
        if hint.move in open_ and (cells := diagram.moves[hint.move]):
            spot = layout.badge(hint.move, cells)
            places.setdefault(spot, hint)
            if hint.played:
                _dashed(canvas, layout.place(hint.move, cells))
    for spot, hint in places.items():
        # On a large board a cell is small, so the tag takes more of it.
        radius = spot.width * min(0.2 + layout.width / 42, 0.4)
        band = _band(hint)
        key = ("hint", radius, band, hint.figure, hint.proven, hint.best, hint.disabled)
        canvas.stamp(
            (*key, hint.prioritised),
            lambda painter: draw_hint(painter, hint, radius),  # noqa: B023 - it runs at once
            centre(spot),
            _EXTENT,
            opacity=1 if hint.best else _FAINTEST + (1 - _FAINTEST) * hint.certainty,
        )


def _dashed(canvas: Canvas, spot: Spot) -> None:
    shape = rounded(rect(spot, 0.04), 0.13)
    stroke(canvas.painter, shape, faded(marks.INK, 0.7), 2.4 * canvas.stroke)
    dashes = QPen(marks.BRIGHT, 1.3 * canvas.stroke)
    dashes.setDashPattern([2, 2.5])
    canvas.painter.strokePath(shape, dashes)


def _band(hint: Hint) -> tuple[int, str, float] | None:
    band = next((b for b in _BANDS if hint.loss is not None and hint.loss <= b[0]), None)
    band = _BANDS[-1] if band and hint.proven == "loss" else band  # even if all moves lose
    return _UNDECIDED if hint.undecided else band


def draw_hint(painter: QPainter, hint: Hint, full: float) -> None:
    """About the origin, with `full` as half of the widest tag."""
    band = _band(hint)
    painter.scale(full, full)
    if hint.disabled:
        fill(painter, circle(ORIGIN, 0.6), faded(marks.INK, 0.6))
        sign = circle(ORIGIN, 0.6)
        sign.addPath(polyline(QPointF(-0.42, 0.42), QPointF(0.42, -0.42)))
        marks.outlined(painter, sign, QColor("#c9cfdb"), 0.13)
        return
    wide = 1.0 if hint.figure or hint.best else 0.62 if hint.proven else band[2] if band else 0
    high = 0.6 if hint.figure or hint.best or hint.proven else 0.17
    if band:
        fill(painter, _tag(wide, high), marks.INK if high > 0.5 else band[1])
        stroke(painter, _tag(wide, high), band[1] if high > 0.5 else marks.INK, 0.1)
        if hint.proven:
            _proof(painter, hint.proven, band[1])
        elif hint.figure:
            text(painter, ORIGIN, hint.figure, 0.95 if len(hint.figure) < 3 else 0.78, band[1])
    if hint.best:
        marks.outlined(painter, _tag(wide + 0.16, high + 0.16), marks.BRIGHT, 0.12)
    if hint.prioritised:
        peak = polyline(QPointF(0.5, -0.5), QPointF(0.9, -1.13), QPointF(1.3, -0.5))
        peak.closeSubpath()
        stroke(painter, peak, marks.INK, 0.16)
        fill(painter, peak, marks.AMBER)


def _tag(half_width: float, half_height: float) -> QPainterPath:
    area = QRectF(-half_width, -half_height, 2 * half_width, 2 * half_height)
    return rounded(area, 0.45 * half_height)


def _proof(painter: QPainter, proven: str, ink: str) -> None:
    """A tick for a win and an equals sign for a draw. A cross would pass for a player's mark."""
    strokes: dict[str, list[list[tuple[float, float]]]] = {
        "win": [[(-0.48, 0.02), (-0.14, 0.38), (0.48, -0.36)]],
        "loss": [[(0, -0.5), (0, 0.14)], [(0, 0.48), (0, 0.5)]],
        "draw": [[(-0.42, -0.2), (0.42, -0.2)], [(-0.42, 0.2), (0.42, 0.2)]],
    }
    for points in strokes[proven]:
        stroke(painter, polyline(*(QPointF(*at) * 0.72 for at in points)), ink, 0.17)


def draw_number(canvas: Canvas, spot: Spot, number: int) -> None:
    """A move's place in a line, at a corner so that the piece still shows."""
    radius = max(0.13, 5.6 * canvas.stroke)

    def draw(painter: QPainter) -> None:
        fill(painter, circle(ORIGIN, radius), marks.INK)
        stroke(painter, circle(ORIGIN, radius), marks.BRIGHT, 0.1 * radius)
        text(painter, ORIGIN, str(number), 1.35 * radius, marks.BRIGHT)

    canvas.stamp(("number", number), draw, centre(spot) + QPointF(0.3, -0.3))
