from .catalogue import Entry, entries
from .compiled import before_compiling
from .diagrams import Cell, Diagram, Piece, diagram
from .state import SIDES, Game, Side, find_game, load, playable

__all__ = [
    "SIDES",
    "Cell",
    "Diagram",
    "Entry",
    "Game",
    "Piece",
    "Side",
    "before_compiling",
    "diagram",
    "entries",
    "find_game",
    "load",
    "playable",
]
