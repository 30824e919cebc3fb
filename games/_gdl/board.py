"""Finding a grid among a sheet's facts, such as (cell 3 4 red). X runs to the right, and Y up."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from tandem.games._gdl.kernels import SheetState
from tandem.games._gdl.syntax import naturally
from tandem.games._kernel.grid import Board, Cell, Grid, Piece

STYLE = "sheet"
_MOST = 26  # cells to a side
_BLANKS = ("b", "blank", "e", "empty", "free", "none", "open")
_PLACED = re.compile(r"\(([^\s()]+) ([^\s()]+) ([^\s()]+) ([^\s()]+)\)")

Placing = tuple[str, str, str]  # x, y and the piece


def _placings(facts: Sequence[str]) -> dict[int, Placing]:
    """Those of the relation that is most like a board, by the fact's number."""
    relations: dict[str, dict[int, Placing]] = defaultdict(dict)
    for number, fact in enumerate(facts):
        if matched := _PLACED.fullmatch(fact):
            relations[matched[1]][number] = matched[2], matched[3], matched[4]

    def fits(name: str) -> bool:
        places = {placing[:2] for placing in relations[name].values()}
        columns, rows = (len(set(axis)) for axis in zip(*places, strict=True))
        whole = len(places) == columns * rows and min(columns, rows) >= 3
        return max(columns, rows) <= _MOST and ("cell" in name or whole)

    best = max(filter(fits, relations), key=lambda n: ("cell" in n, len(relations[n])), default="")
    return relations[best]


def _owner(piece: str, roles: Sequence[str]) -> int | None:
    """By the names alone: x is xplayer's, and wk is white's."""
    for likenesses in (
        [piece == role for role in roles],
        [role.startswith(piece) or role in piece for role in roles],
        [len(piece) == 2 and piece[0] == role[0] for role in roles],
    ):
        if sum(likenesses) == 1:
            return likenesses.index(True)
    return None


def _pieces(kinds: Sequence[str], roles: Sequence[str]) -> dict[str, Piece]:
    """A player's only kind of piece needs no label. Nobody's piece is drawn as the third kind."""
    owners = {kind: _owner(kind, roles) for kind in kinds}
    if len(kinds) == 2 and list(owners.values()).count(None) == 1:
        owners = dict.fromkeys(kinds)  # one likeness of two may be a coincidence
    counts = Counter(owners.values())
    return {
        kind: Piece(2, label=kind)
        if owner is None
        else Piece(owner, label=kind * (counts[owner] > 1), side=roles[owner])
        for kind, owner in owners.items()
    }


def board_of(
    facts: Sequence[str],
    moves: Sequence[str],
    roles: Sequence[str],
    start: SheetState,
    holding: Callable[[SheetState], list[int]],
    step: Callable[[SheetState, int], SheetState],
) -> Board[SheetState] | None:
    if not (placings := _placings(facts)):
        return None
    xs, ys, kinds = (
        sorted(set(part), key=naturally) for part in zip(*placings.values(), strict=True)
    )
    ys.reverse()
    cells = {(x, y): Cell(column, row) for column, x in enumerate(xs) for row, y in enumerate(ys)}
    at_start = Counter(placings[fact][2] for fact in holding(start) if fact in placings)
    # b is blank only where every cell says what it holds. Elsewhere it may be black.
    commonest = [
        kind for kind, _ in at_start.most_common() if kind in _BLANKS and kind not in roles
    ]
    blank = (
        commonest[0]
        if commonest and at_start.total() == len({p[:2] for p in placings.values()})
        else None
    )
    looks = _pieces([kind for kind in kinds if kind != blank], roles)

    def pieces(state: SheetState) -> dict[Cell, Piece]:
        pieces_at: dict[Cell, list[str]] = defaultdict(list)
        for x, y, kind in (placings[fact] for fact in holding(state) if fact in placings):
            if kind != blank:
                pieces_at[cells[x, y]].append(kind)
        return {
            cell: Piece(2, label="+".join(here)) if here[1:] else looks[here[0]]
            for cell, here in pieces_at.items()
        }

    def touches(state: SheetState, move: int) -> tuple[Cell, ...]:
        """The cells that the move names, if it changes them; or else its one changed cell."""
        before, after = pieces(state), pieces(step(state, move))
        changed = [cell for cell in cells.values() if before.get(cell) != after.get(cell)]
        words, named = re.findall(r"[^\s()]+", moves[move])[1:], []
        while words[1:]:
            if cell := cells.get((words[0], words[1])):
                named.append(cell)
            del words[: 2 if cell else 1]
        if named and named[-1] in changed:
            return (named[-1], *named[:-1][:1])
        return tuple(changed) if len(changed) == 1 else ()

    grid = Grid(len(xs), len(ys), lambda column, row: row * len(xs) + column)
    return Board(
        STYLE, grid, pieces, touches, labels=(tuple(xs), tuple(ys)), shows=frozenset(placings)
    )
