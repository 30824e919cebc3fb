from .catalogue import Entry, entries
from .compiled import before_compiling
from .diagrams import Cell, Diagram, Piece, diagram
from .picture import has_pips
from .rule_diagrams import illustrations
from .setting_up import arrange, board_text, can_arrange, detail_of
from .state import SIDES, Game, Side, find_game, load, playable

__all__ = [
    "SIDES",
    "Cell",
    "Diagram",
    "Entry",
    "Game",
    "Piece",
    "Side",
    "arrange",
    "before_compiling",
    "board_text",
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
