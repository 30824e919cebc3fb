"""Shapes and materials that the boards share. Light falls from the top left."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QGradient,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QRadialGradient,
    QTransform,
)

from tandem.app.qt._boards.layout import Spot

Paint = QColor | QGradient | str
ORIGIN = QPointF()


def centre(spot: Spot) -> QPointF:
    return QPointF(spot.x, spot.y)


def rect(spot: Spot, inset: float = 0) -> QRectF:
    width, height = spot.width - 2 * inset, spot.height - 2 * inset
    return QRectF(spot.x - width / 2, spot.y - height / 2, width, height)


def faded(colour: QColor | str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def ease(progress: float) -> float:
    """Gentle at both ends, and clamped to 0..1."""
    t = min(max(progress, 0), 1)
    return t * t * (3 - 2 * t)


def scaled(factor: float) -> QTransform:
    return QTransform.fromScale(factor, factor)


def vertical(area: QRectF, top: QColor | str, bottom: QColor | str) -> QLinearGradient:
    gradient = QLinearGradient(area.topLeft(), area.bottomLeft())
    gradient.setColorAt(0, QColor(top))
    gradient.setColorAt(1, QColor(bottom))
    return gradient


def radial(at: QPointF, radius: float, *stops: tuple[float, QColor | str]) -> QRadialGradient:
    gradient = QRadialGradient(at, radius)
    for position, colour in stops:
        gradient.setColorAt(position, QColor(colour))
    return gradient


def rounded(area: QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(area, radius, radius)
    return path


def circle(at: QPointF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(at, radius, radius)
    return path


def polyline(*points: QPointF) -> QPainterPath:
    path = QPainterPath(points[0])
    for point in points[1:]:
        path.lineTo(point)
    return path


def fill(painter: QPainter, path: QPainterPath, paint: Paint) -> None:
    painter.fillPath(path, _brush(paint))


def stroke(painter: QPainter, path: QPainterPath, paint: Paint, width: float) -> None:
    pen = QPen(_brush(paint), width)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(path, pen)


def _brush(paint: Paint) -> QBrush:
    return QBrush(QColor(paint)) if isinstance(paint, str) else QBrush(paint)


def text(painter: QPainter, at: QPointF, words: str, size: float, paint: Paint) -> None:
    """Centred on `at`, as an outline, because a font cannot be a fraction of a unit high."""
    font = QFont()
    font.setPixelSize(100)
    font.setWeight(QFont.Weight.DemiBold)
    path = QPainterPath()
    path.addText(0, 34, font, words)
    path.translate(-path.boundingRect().center().x(), 0)
    fill(painter, QTransform(size / 100, 0, 0, size / 100, at.x(), at.y()).map(path), paint)


def slab(painter: QPainter, area: QRectF, radius: float, top: str, bottom: str) -> None:
    """A raised plate, with a rim that catches the light."""
    fill(painter, rounded(area, radius), vertical(area, top, bottom))
    width = area.width() / 420
    rim = area.adjusted(width / 2, width / 2, -width / 2, -width / 2)
    light = vertical(area, faded("white", 0.2), faded("white", 0.04))
    stroke(painter, rounded(rim, radius - width / 2), light, width)


def box_shadow(painter: QPainter, area: QRectF, radius: float, blur: float) -> None:
    for step in range(1, 9):
        spread = blur * step / 8
        halo = area.adjusted(-spread, -spread, spread, spread).translated(0, blur / 2)
        fill(painter, rounded(halo, radius + spread), faded("black", 0.06))


def round_shadow(painter: QPainter, radius: float) -> None:
    at, reach = QPointF(0.012, 0.045), radius + 0.06
    shade = radial(at, reach, (0.72, faded("black", 0.55)), (1, faded("black", 0)))
    fill(painter, circle(at, reach), shade)


def counter(painter: QPainter, radius: float, light: str, dark: str, edge: str) -> None:
    """A flat round piece at the origin."""
    round_shadow(painter, radius)
    fill(painter, circle(QPointF(0, 0.018), radius), edge)
    face = circle(QPointF(0, -0.012), radius)
    fill(painter, face, radial(QPointF(-0.4, -0.55) * radius, 1.7 * radius, (0, light), (1, dark)))
    gleam = vertical(face.boundingRect(), faded("white", 0.38), faded("white", 0.14))
    stroke(painter, circle(QPointF(0, -0.012), radius - 0.007), gleam, 0.014)
