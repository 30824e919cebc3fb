"""The games' rules. The names below are Tandem's public Python interface.

>>> state = load("nineboard").start().play("e5")
>>> state.to_move, state.legal_moves()[:3]
('second', ['d4', 'e4', 'f4'])
"""

from tandem.games._core.state import Game, State, load
from tandem.games._errors import IllegalMoveError, TandemError, UnknownGameError

__all__ = ["Game", "IllegalMoveError", "State", "TandemError", "UnknownGameError", "load"]
