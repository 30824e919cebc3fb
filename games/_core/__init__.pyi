from .catalogue import Entry, entries
from .compiled import before_compiling
from .diagrams import BUTTONS, BUTTONS_IN_A_ROW, Cell, Diagram, Piece, Plan, diagram
from .picture import has_pips
from .rule_diagrams import illustrations
from .setting_up import arrange, can_arrange, detail_of
from .state import SIDES, Game, Side, find_game, load, playable

__all__ = [
    "BUTTONS",
    "BUTTONS_IN_A_ROW",
    "SIDES",
    "Cell",
    "Diagram",
    "Entry",
    "Game",
    "Piece",
    "Plan",
    "Side",
    "arrange",
    "before_compiling",
    "can_arrange",
    "detail_of",
    "diagram",
    "entries",
    "find_game",
    "has_pips",
    "illustrations",
    "load",
    "playable",
]
