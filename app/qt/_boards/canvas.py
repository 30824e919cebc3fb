"""Painting in board units, with anything costly drawn once for each size."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from math import ceil, floor

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from tandem.app.qt._boards.layout import Spot
from tandem.app.qt._boards.paint import rect

CELL = QRectF(-0.56, -0.56, 1.12, 1.12)  # with room for a shadow


@dataclass(frozen=True)
class Viewport:
    """How a board sits in a widget. A cell is a whole number of device pixels, to stay sharp."""

    unit: int  # device pixels to a cell
    origin: QPoint  # in device pixels
    ratio: float  # device pixels to a widget pixel
    span: float  # the board's width, in cells

    @classmethod
    def fitting(cls, bounds: Spot, size: QSize, ratio: float) -> "Viewport":
        width, height = size.width() * ratio, size.height() * ratio
        # Even, so that the cells' centres fall on whole pixels too.
        unit = max(2, int(min(width / bounds.width, height / bounds.height)) // 2 * 2)
        origin = QPoint(round(width / 2 - bounds.x * unit), round(height / 2 - bounds.y * unit))
        return cls(unit, origin, ratio, bounds.width)

    @property
    def transform(self) -> QTransform:
        """From board units to widget pixels."""
        scale, origin = self.unit / self.ratio, QPointF(self.origin) / self.ratio
        return QTransform(scale, 0, 0, scale, origin.x(), origin.y())

    @property
    def stroke(self) -> float:
        """The width of a marker's line, which looks the same on every game's board."""
        return max(self.span / 260, 1.5 * self.ratio / self.unit)

    @property
    def text_size(self) -> float:
        return max(self.span / 42, 10 * self.ratio / self.unit)


@dataclass
class Sprites:
    """The pixmaps drawn so far, all at one scale."""

    scale: tuple[int, float] = (0, 0)
    pixmaps: dict[Hashable, QPixmap] = field(default_factory=dict)


class Canvas:
    """One frame's painter, set to board units."""

    def __init__(self, painter: QPainter, viewport: Viewport, sprites: Sprites) -> None:
        self.painter, self.viewport, self.stroke = painter, viewport, viewport.stroke
        if sprites.scale != (viewport.unit, viewport.ratio):
            sprites.scale, sprites.pixmaps = (viewport.unit, viewport.ratio), {}
        self._pixmaps = sprites.pixmaps
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(viewport.transform)

    def layer(self, key: Hashable, area: Spot, draw: Callable[[QPainter], None]) -> None:
        """Show a drawing that stays where it is."""
        self.stamp(key, draw, QPointF(), rect(area))

    def stamp(
        self,
        key: Hashable,
        draw: Callable[[QPainter], None],
        at: QPointF,
        extent: QRectF = CELL,
        *,
        opacity: float = 1,
        warp: QTransform | None = None,
    ) -> None:
        """Show a drawing with its origin at `at`. `draw` runs only when `key` is new."""
        unit, painter = self.viewport.unit, self.painter
        corner = QPoint(floor(extent.left() * unit), floor(extent.top() * unit))
        if key not in self._pixmaps:
            self._pixmaps[key] = self._render(draw, extent, corner)
        painter.save()
        painter.setTransform(QTransform.fromScale(1 / self.viewport.ratio, 1 / self.viewport.ratio))
        painter.translate(self.viewport.origin + (at * unit).toPoint())
        if warp is not None and not warp.isIdentity():
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(warp, combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setOpacity(painter.opacity() * opacity)
        painter.drawPixmap(corner, self._pixmaps[key])
        painter.restore()

    def _render(self, draw: Callable[[QPainter], None], extent: QRectF, corner: QPoint) -> QPixmap:
        unit = self.viewport.unit
        pixmap = QPixmap(ceil(extent.width() * unit) + 1, ceil(extent.height() * unit) + 1)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-corner)
            painter.scale(unit, unit)
            draw(painter)
        return pixmap
