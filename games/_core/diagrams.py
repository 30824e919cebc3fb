"""A position as plain data, for whatever shows it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from tandem.games._core.state import SIDES, State, kernels, move_numbers, packed
from tandem.games._kernel.grid import BUTTONS, BUTTONS_IN_A_ROW, Cell, Line, Piece, Plan

__all__ = ["BUTTONS", "BUTTONS_IN_A_ROW", "Cell", "Diagram", "Piece", "Plan", "diagram"]


@dataclass(frozen=True)
class Diagram:
    style: str
    columns: int  # 0 for a game without cells
    rows: int
    pieces: Mapping[Cell, Piece]
    mover: int  # 0 for first, 1 for second
    # The legal moves that can be picked on the board, each with its `Board.touches`.
    moves: Mapping[str, tuple[Cell, ...]]
    lines: tuple[Line, ...]  # the lines that ended the game
    over: bool = False
    labels: tuple[tuple[str, ...], tuple[str, ...]] | None = None  # of the columns and the rows
    facts: tuple[str, ...] | None = None  # lines that say what the cells do not, if anything can
    plan: Plan | None = None  # of a rule sheet's board

    @property
    def drawn(self) -> bool:
        return bool(self.columns or self.plan)


def diagram(state: State) -> Diagram:
    board, words = kernels(state.game).rules.board, packed(state)
    mover, over = SIDES.index(state.to_move), state.result is not None
    if board is None:
        return Diagram("", 0, 0, {}, mover, {}, (), over, None, facts(state))
    moves = {name: board.touches(words, move) for name, move in move_numbers(state).items()}
    return Diagram(
        style=board.style,
        columns=board.grid.columns,
        rows=board.grid.rows,
        pieces=board.pieces(words),
        mover=mover,
        moves=_with_buttons(moves, board.plan) if board.plan else moves,
        lines=board.lines(words),
        over=over,
        labels=board.labels,
        facts=facts(state, board.plan.shows) if board.plan else None,
        plan=board.plan,
    )


def _with_buttons(moves: Mapping[str, tuple[Cell, ...]], plan: Plan) -> dict[str, tuple[Cell, ...]]:
    """A move gets a button, as its last cell, if its clicks are none or could mean another."""
    clicks, taken, picked = Counter(moves.values()), Counter[tuple[Cell, ...]](), {}
    starts = {cells[first:] for cells in clicks for first in range(1, len(cells))}
    for move, cells in moves.items():
        if cells and clicks[cells] == 1 and cells not in starts:
            picked[move] = cells
        elif taken[cells] < BUTTONS_IN_A_ROW * plan.button_rows:
            picked[move] = (*cells, Cell(taken[cells], BUTTONS))
            taken[cells] += 1
    return picked


def facts(state: State, except_for: frozenset[int] = frozenset()) -> tuple[str, ...]:
    """A line for each relation, such as `heap: a 3, b 5`; or else for each part of the state."""
    known, words = kernels(state.game).rules.facts, packed(state)
    if known is None:
        return tuple(f"{name}: {value}" for name, value in words._asdict().items())
    relations: dict[str, list[str]] = defaultdict(list)
    for fact in known.holding(words):
        if fact not in except_for:
            name, _, rest = known.names[fact].removeprefix("(").partition(" ")
            relations[name].append(rest.removesuffix(")"))
    return tuple(
        f"{name}: {', '.join(rests)}".removesuffix(": ") for name, rests in relations.items()
    )
