"""A position together with how it came about. No Qt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tandem.games._core import Cell, Diagram, Piece


class LastMove(NamedTuple):
    """A move of the latest turn. `cells` is `moves[name]` of the diagram it was played in."""

    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Scene:
    diagram: Diagram
    last_moves: tuple[LastMove, ...] = ()
    before: Diagram | None = None  # None after a jump

    def then(self, diagram: Diagram, last_moves: Sequence[LastMove]) -> "Scene":
        """The scene to show next, which remembers this one only if it follows from it."""
        old = self.diagram
        if diagram == old:
            return Scene(diagram, tuple(last_moves), self.before if last_moves else None)
        played_here = any(old.moves.get(move.name) == move.cells for move in last_moves)
        forwards = diagram.mover != old.mover or len(diagram.pieces) > len(old.pieces)
        follows = same_board(old, diagram) and played_here and forwards
        return Scene(diagram, tuple(last_moves), old if follows else None)

    @property
    def last_cells(self) -> tuple[Cell, ...]:
        return self.last_moves[-1].cells if self.last_moves else ()

    @property
    def removed(self) -> dict[Cell, Piece]:
        """The pieces that stood on cells which are now empty."""
        old = self.before.pieces if self.before else {}
        return {cell: piece for cell, piece in old.items() if cell not in self.diagram.pieces}

    @property
    def replaced(self) -> dict[Cell, Piece]:
        """The pieces that stood on cells which now hold a different one."""
        old, new = self.before.pieces if self.before else {}, self.diagram.pieces
        return {cell: piece for cell, piece in old.items() if new.get(cell, piece) != piece}


def same_board(one: Diagram, other: Diagram) -> bool:
    return all(
        getattr(one, key) == getattr(other, key) for key in ("style", "columns", "rows", "plan")
    )
