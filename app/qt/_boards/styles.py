"""Which style draws which `Diagram.style`."""

from tandem.app.qt._boards.cephalopod import CephalopodStyle
from tandem.app.qt._boards.connect4 import ConnectFourStyle
from tandem.app.qt._boards.nineboard import NineBoardStyle
from tandem.app.qt._boards.pentago import PentagoStyle
from tandem.app.qt._boards.reversi import ReversiStyle
from tandem.app.qt._boards.sheet import SheetStyle
from tandem.app.qt._boards.style import Style
from tandem.app.qt._boards.tictacchess import TicTacChessStyle
from tandem.app.qt._boards.tictactoe import TicTacToeStyle

_STYLES: dict[str, type[Style]] = {
    "cephalopod": CephalopodStyle,
    "connect4": ConnectFourStyle,
    "nineboard": NineBoardStyle,
    "pentago": PentagoStyle,
    "reversi": ReversiStyle,
    "sheet": SheetStyle,
    "tictacchess": TicTacChessStyle,
    "tictactoe": TicTacToeStyle,
}


def style_type(name: str) -> type[Style]:
    return _STYLES.get(name, Style)
