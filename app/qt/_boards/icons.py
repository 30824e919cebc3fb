"""Small pictures of games and pieces, drawn without loading any game."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPixmap

from tandem.app.qt._boards.hints import Hint, draw_hint
from tandem.app.qt._boards.layout import Spot
from tandem.app.qt._boards.paint import fill, rounded
from tandem.app.qt._boards.reasons import draw_frame
from tandem.app.qt._boards.styles import style_type
from tandem.games._core import Piece


def game_icon(style: str, size: int) -> QPixmap:
    """An emblem of the games that are drawn in this style, `size` widget pixels square."""
    kind = style_type(style)
    cells = kind.emblem_cells
    look = kind(cells, cells)
    area = QRectF(0, 0, cells, cells).adjusted(*(0.07 * cells * side for side in (-1, -1, 1, 1)))

    def draw(painter: QPainter) -> None:
        look.draw_emblem_ground(painter, area)
        for cell, piece in look.emblem.items():
            painter.save()
            painter.translate(look.at(cell))
            look.draw_piece(painter, piece)
            painter.restore()

    return _icon(size, area, draw)


def piece_icon(style: str, owner: int, side: str, size: int) -> QPixmap:
    """One piece of a side: 0 for first, 1 for second."""
    look = style_type(style)(1, 1)
    piece = Piece(owner, pips=5, side=side)
    return _icon(size, QRectF(-0.5, -0.5, 1, 1), lambda painter: look.draw_piece(painter, piece))


def mark_icon(mark: Hint | str, size: int) -> QPixmap:
    """A hint's tag, or the frame of a reason with this tone, on a piece of board."""
    area = QRectF(-0.5, -0.5, 1, 1)

    def draw(painter: QPainter) -> None:
        fill(painter, rounded(area, 0.16), "#2c3344")
        if isinstance(mark, Hint):
            draw_hint(painter, mark, 0.36)
        else:
            draw_frame(painter, Spot(0, 0, 0.9, 0.9), mark, 0.045)

    return _icon(size, area, draw)


def _icon(size: int, area: QRectF, draw: Callable[[QPainter], None]) -> QPixmap:
    # The densest screen, because the window may be moved to any of them.
    ratio = max((screen.devicePixelRatio() for screen in QGuiApplication.screens()), default=1)
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size / area.width(), size / area.height())
        painter.translate(-area.topLeft())
        draw(painter)
    return pixmap
