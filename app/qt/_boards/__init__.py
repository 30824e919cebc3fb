"""The board that a person plays on. It draws a `Diagram` and knows no rule of any game."""

from tandem.app.qt._boards.hints import Hint
from tandem.app.qt._boards.icons import game_icon, mark_icon, piece_icon
from tandem.app.qt._boards.line import Frame
from tandem.app.qt._boards.scene import LastMove
from tandem.app.qt._boards.view import BoardView

__all__ = ["BoardView", "Frame", "Hint", "LastMove", "game_icon", "mark_icon", "piece_icon"]
