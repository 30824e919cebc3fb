"""The pictures that go with a game's rules. They need no compiled code."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from tandem.games._core.catalogue import Entry
from tandem.games._core.diagrams import Diagram
from tandem.games._core.picture import MARKS
from tandem.games._kernel.grid import Cell, Piece
from tandem.games._language import tr


@dataclass(frozen=True)
class Illustration:
    caption: str
    text: str
    diagram: Diagram
    marked: tuple[str, ...]


def illustrations(about: Entry) -> list[Illustration]:
    """Games that are drawn alike share them."""
    table = tomllib.loads(
        files("tandem.resources").joinpath("rules/diagrams.toml").read_text("utf-8")
    )
    return [_read(about.style, **one) for one in table.get(about.style, ())]


def _read(style: str, board: str, caption: str) -> Illustration:
    rows = [line.split() for line in board.splitlines()]
    words = {Cell(c, r): word for r, row in enumerate(rows) for c, word in enumerate(row)}
    pieces = {
        cell: Piece(MARKS.index(word[0]), int(word[1:].rstrip("!") or 0))
        for cell, word in words.items()
        if word[0] in MARKS
    }
    marked = tuple(cell.name for cell, word in words.items() if word.endswith("!"))
    return Illustration(
        tr(caption), board, Diagram(style, len(rows[0]), len(rows), pieces, 0, {}, ()), marked
    )
