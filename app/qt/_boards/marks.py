"""The markers that mean the same on every board. Each has a shape of its own, as well as a colour.

A dot is a legal target, a filled box a selected move, an outline the last move, four corners
the keyboard cursor, and a loop a finished line.
"""

from math import cos, hypot, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker

from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.layout import Spot
from tandem.app.qt._boards.paint import (
    ORIGIN,
    box_shadow,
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
from tandem.games._language import tr

ACCENT = QColor("#5cc8b4")
AMBER = QColor("#f0b45a")
BRIGHT = QColor("#f7f9fc")
INK = QColor("#10141b")


def outlined(painter: QPainter, path: QPainterPath, colour: QColor, width: float) -> None:
    """A line with a dark edge, which shows on a piece or a board of any colour."""
    stroke(painter, path, faded(INK, 0.45 * colour.alphaF()), 1.8 * width)
    stroke(painter, path, colour, width)


def target(canvas: Canvas, spot: Spot, colour: QColor) -> None:
    radius = max(0.075, 2.2 * canvas.stroke)
    canvas.stamp(
        ("target", colour.rgba()),
        lambda painter: fill(painter, circle(ORIGIN, radius), colour),
        centre(spot),
        QRectF(-radius, -radius, 2 * radius, 2 * radius),
    )


def capture(canvas: Canvas, spot: Spot, colour: QColor) -> None:
    """Wedges in the corners, for a target whose centre is hidden by a piece."""

    def draw(painter: QPainter) -> None:
        wedge = polyline(QPointF(0.48, 0.48), QPointF(0.22, 0.48), QPointF(0.48, 0.22))
        for _ in range(4):
            fill(painter, wedge, colour)
            painter.rotate(90)

    canvas.stamp(("capture", colour.rgba()), draw, centre(spot))


def ring(canvas: Canvas, at: QPointF, radius: float, colour: QColor) -> None:
    canvas.stamp(
        ("ring", radius, colour.rgba()),
        lambda painter: outlined(painter, circle(ORIGIN, radius), colour, canvas.stroke),
        at,
    )


def box(canvas: Canvas, spot: Spot, colour: QColor, tint: float = 0.26) -> None:
    shape = rounded(rect(spot._replace(x=0, y=0), 0.05), 0.13)

    def draw(painter: QPainter) -> None:
        fill(painter, shape, faded(colour, tint))
        outlined(painter, shape, colour, canvas.stroke)

    key = ("box", spot.width, spot.height, colour.rgba(), tint)
    canvas.stamp(key, draw, centre(spot), rect(spot._replace(x=0, y=0), -0.05))


def cursor(canvas: Canvas, spot: Spot, focused: bool) -> None:
    area, arm = rect(spot, 0.035), min(0.22, spot.height / 4)
    path = QPainterPath()
    for x, across in ((area.left(), arm), (area.right(), -arm)):
        for y, down in ((area.top(), arm), (area.bottom(), -arm)):
            path.moveTo(x + across, y)
            path.lineTo(x + across / 2, y)
            path.quadTo(x, y, x, y + down / 2)
            path.lineTo(x, y + down)
    outlined(canvas.painter, path, faded(BRIGHT, 1 if focused else 0.45), 1.2 * canvas.stroke)


def loop(canvas: Canvas, start: QPointF, end: QPointF) -> None:
    stroker = QPainterPathStroker()
    stroker.setWidth(0.96)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    stroker.setCurveThreshold(0.001)
    shape = stroker.createStroke(polyline(ORIGIN, end - start))

    def draw(painter: QPainter) -> None:
        fill(painter, shape, faded(BRIGHT, 0.08))
        stroke(painter, shape, faded(AMBER, 0.25), 4 * canvas.stroke)
        outlined(painter, shape, QColor("#ffe6b3"), 1.4 * canvas.stroke)

    key = ("loop", round(end.x() - start.x(), 3), round(end.y() - start.y(), 3))
    canvas.stamp(key, draw, start, shape.boundingRect().adjusted(-0.2, -0.2, 0.2, 0.2))


def arrow(start: QPointF, end: QPointF, clearance: float) -> QPainterPath:
    """A straight arrow that stays `clearance` short of both ends."""
    along = (end - start) / hypot(end.x() - start.x(), end.y() - start.y())
    tip = end - along * clearance
    path = polyline(start + along * clearance, tip)
    path.addPath(_head(tip, along, 0.15))
    return path


def turning_arrow(
    at: QPointF, radius: float, middle: float, sweep: float, head: float
) -> QPainterPath:
    """An arc about `middle`. Angles are degrees clockwise from three o'clock."""
    area = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
    path = QPainterPath()
    path.arcMoveTo(area, sweep / 2 - middle)
    path.arcTo(area, sweep / 2 - middle, -sweep)
    # The head follows the chord under it, since on a tight arc the tangent looks askew.
    sign = 1 if sweep > 0 else -1
    angle = radians(middle + sweep / 2) - sign * head / radius / 2
    path.addPath(_head(path.currentPosition(), QPointF(-sin(angle), cos(angle)) * sign, head))
    return path


def _head(tip: QPointF, along: QPointF, size: float) -> QPainterPath:
    back, aside = tip - along * size, QPointF(-along.y(), along.x()) * size * 0.8
    return polyline(back + aside, tip, back - aside)


def pass_button(canvas: Canvas, spot: Spot, hovered: bool) -> None:
    area, painter = rect(spot, 0.06 * spot.height), canvas.painter
    box_shadow(painter, area, area.height() / 2, 0.08 * spot.height)
    fill(painter, rounded(area, area.height() / 2), ACCENT.lighter(118) if hovered else ACCENT)
    label = tr("Pass")
    text(painter, centre(spot), label, 0.48 * spot.height, INK)
