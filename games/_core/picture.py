"""A position as lines of text."""

import functools

from tandem.games._core.diagrams import Diagram, diagram, facts
from tandem.games._core.state import Game, State, kernels
from tandem.games._kernel.grid import Cell

MARKS = "xo"  # the first player's and the second's


def has_cells(game: Game) -> bool:
    """Whether its pieces say all that there is to see. A rule sheet's grid is only a guess."""
    rules = kernels(game).rules
    return bool(rules.board and not rules.facts)


def picture(state: State) -> list[str]:
    """Columns are numbered if that is how the game names its moves."""
    shown = diagram(state)
    if not has_cells(state.game):
        board = kernels(state.game).rules.board
        return [*_labelled_grid(shown), *facts(state, board.shows if board else frozenset())]
    numbered = all(move.isdigit() for move in state.game.start().legal_moves())
    marks = {at: f"{MARKS[one.owner % 2]}{one.pips or ''}" for at, one in shown.pieces.items()}
    names = [str(n + 1) if numbered else chr(ord("a") + n) for n in range(shown.columns)]
    lines = [names, *_rows(shown, marks)]
    margins = [" " if numbered or not n else str(n) for n in range(len(lines))]
    width = 1 + has_pips(state.game)
    return [
        " ".join([margin, *(symbol.ljust(width) for symbol in line)]).rstrip()
        for margin, line in zip(margins, lines, strict=True)
    ]


def _rows(shown: Diagram, marks: dict[Cell, str]) -> list[list[str]]:
    columns = range(shown.columns)
    return [[marks.get(Cell(column, row), ".") for column in columns] for row in range(shown.rows)]


def _labelled_grid(shown: Diagram) -> list[str]:
    if not (shown.labels and shown.columns):
        return []
    rows = _rows(shown, {at: one.label or one.side or "o" for at, one in shown.pieces.items()})
    table = [["", *shown.labels[0]]]
    table += [[name, *row] for name, row in zip(shown.labels[1], rows, strict=True)]
    width = max(len(word) for line in table for word in line)
    return [" ".join(word.ljust(width) for word in line).rstrip() for line in table]


@functools.cache
def has_pips(game: Game) -> bool:
    start = game.start()
    states = (start, *(start.play(move) for move in start.legal_moves()))
    return any(piece.pips for state in states for piece in diagram(state).pieces.values())
