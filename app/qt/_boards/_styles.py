"""Which style draws which `Diagram.style`."""

from tandem.app.qt._boards._cephalopod import Cephalopod
from tandem.app.qt._boards._connect4 import ConnectFour
from tandem.app.qt._boards._nineboard import NineBoard
from tandem.app.qt._boards._pentago import Pentago
from tandem.app.qt._boards._reversi import Reversi
from tandem.app.qt._boards._sheet import SheetStyle
from tandem.app.qt._boards._style import Style
from tandem.app.qt._boards._tictacchess import TicTacChess
from tandem.app.qt._boards._tictactoe import TicTacToe

_STYLES: dict[str, type[Style]] = {
    "cephalopod": Cephalopod,
    "connect4": ConnectFour,
    "nineboard": NineBoard,
    "pentago": Pentago,
    "reversi": Reversi,
    "sheet": SheetStyle,
    "tictacchess": TicTacChess,
    "tictactoe": TicTacToe,
}


def style_type(name: str) -> type[Style]:
    return _STYLES.get(name, Style)
