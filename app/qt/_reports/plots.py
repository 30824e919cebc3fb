"""A report's plot in the window. The code that draws it for print draws it, on another thread."""

import functools
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontInfo, QImage, QPainter, QPaintEvent, QTextLayout
from PySide6.QtWidgets import QWidget

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.theme import COLOURS, SERIES, colour
from tandem.studies._reporting import Plot

if TYPE_CHECKING:
    from tandem.studies._reporting import Bitmap

_WIDTHS = 360, 860
_HEIGHT_UNTIL_DRAWN = 350


class _Look(NamedTuple):
    """All that a plot's picture depends on, besides the plot."""

    width: int
    pixel_ratio: float
    points_to_pixels: float
    font_size: float
    colours: dict[str, str]
    series: tuple[str, ...]


class PlotView(QWidget):
    def __init__(self, plot: Plot, tasks: TaskQueue) -> None:
        super().__init__()
        self.setAccessibleName(plot.title)
        self.setMinimumWidth(_WIDTHS[0])
        self.setMaximumWidth(_WIDTHS[1])
        self.setFixedHeight(_HEIGHT_UNTIL_DRAWN)
        self.plot, self._tasks = plot, tasks
        self.image: QImage | None = None
        self._requested: _Look | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        """A new width, screen or theme leads here. The old picture serves until the new is in."""
        look = _Look(
            self.width(),
            self.devicePixelRatioF(),
            self.logicalDpiX() / 72,
            self.font().pointSizeF(),
            dict(COLOURS),
            tuple(SERIES),
        )
        if look != self._requested:
            self._request(look)
        with QPainter(self) as painter:
            if self.image:
                painter.drawImage(0, 0, self.image)
            else:
                painter.setPen(colour("muted"))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.tr("Drawing…"))

    def _request(self, look: _Look) -> None:
        self._requested, plot, fonts = look, self.plot, self._fonts
        self._tasks.request(
            self,
            "drawing",
            lambda _cancelled: _draw(plot, look, fonts),
            lambda bitmap: self._show(bitmap, look.pixel_ratio),
        )

    def _show(self, bitmap: "Bitmap", pixel_ratio: float) -> None:
        form = QImage.Format.Format_RGBA8888
        self.image = QImage(bitmap.rgba, bitmap.width, bitmap.height, form).copy()
        self.image.setDevicePixelRatio(pixel_ratio)
        self.setFixedHeight(round(bitmap.height / pixel_ratio))
        self.update()

    @functools.cached_property
    def _fonts(self) -> list[str]:
        return _families(self.font(), repr(self.plot))


def _families(font: QFont, text: str) -> list[str]:
    """That of `font`, and those that Qt falls back on for `text`, which may be in any script."""
    layout = QTextLayout(" ".join(sorted(set(text))), font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return [QFontInfo(font).family(), *(run.rawFont().familyName() for run in layout.glyphRuns())]


def _draw(plot: Plot, look: _Look, fonts: list[str]) -> "Bitmap":
    from tandem.studies._reporting import ColourScheme, rasterise  # matplotlib is slow to load

    colours = look.colours
    scheme = ColourScheme(
        series=look.series,
        background=colours["panel"],
        text=colours["text"],
        axes=colours["muted"],
        grid=colours["line"],
        guide=colours["faint"],
        route=colours["text"],
        ground=(colours["raised"], colours["faint"]),
    )
    text_pixels = look.font_size * look.points_to_pixels * look.pixel_ratio
    return rasterise(plot, scheme, round(look.width * look.pixel_ratio), text_pixels, fonts)
