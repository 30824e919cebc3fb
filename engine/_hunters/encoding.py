"""A position as a row of small numbers, one for each cell or fact, for XCS to match."""

import functools
import random
from collections.abc import Sequence

from tandem.games._core.diagrams import diagram
from tandem.games._core.picture import MARKS, has_cells
from tandem.games._core.state import Game, State, kernels, packed

_SAMPLE_GAMES = 30


class CellEncoding:
    """0 is empty, 1 the first player's piece and 2 the second's. Each pip adds two."""

    def __init__(self, game: Game) -> None:
        start = diagram(game.start())
        self.columns, self.count = start.columns, start.columns * start.rows
        # What holds of the game's boards is found by looking, so that no game need be named here.
        chooser, most, self.balanced = random.Random(0), 2, True
        for _ in range(_SAMPLE_GAMES):
            state = game.start()
            while state.result is None:
                moves = state.legal_moves()
                state = state.play(moves[int(chooser.random() * len(moves))])
                values = self.of(state)
                most = max(most, *values)
                self.balanced &= abs(values.count(1) - values.count(2)) <= 1
        self.bits = 2 if most == 2 else 4
        self.balanced &= self.bits == 2

    def of(self, state: State) -> list[int]:
        values = [0] * self.count
        for (column, row), piece in diagram(state).pieces.items():
            values[row * self.columns + column] = 1 + piece.owner + 2 * piece.pips
        return values

    def filled_by(self, state: State) -> dict[str, int]:
        """The legal moves that are named after the cell in which they put a piece."""
        moves = diagram(state).moves.items()
        return {
            move: cells[0].row * self.columns + cells[0].column
            for move, cells in moves
            if cells and cells[0].name == move
        }

    def rows(self, values: Sequence[int | None]) -> list[list[str]]:
        """None stands for any piece or none."""

        def symbol(value: int | None) -> str:
            if not value:
                return "#" if value is None else "."
            pips, owner = divmod(value - 1, 2)
            return f"{MARKS[owner]}{pips or ''}"

        symbols = [symbol(value) for value in values]
        return [symbols[at : at + self.columns] for at in range(0, self.count, self.columns)]


class FactEncoding:
    """For a rule sheet, or a game without cells: 1 for each fact that holds, or bit that is set."""

    bits, balanced = 2, False

    def __init__(self, game: Game) -> None:
        self._facts, start = kernels(game).rules.facts, packed(game.start())
        bits = [f"{field}.{bit}" for field in start._fields for bit in range(64)]
        self._names = self._facts.names if self._facts else bits
        self.count = len(self._names)

    def of(self, state: State) -> list[int]:
        if self._facts is None:
            return [int(word) >> bit & 1 for word in packed(state) for bit in range(64)]
        holding = set(self._facts.holding(packed(state)))
        return [int(fact in holding) for fact in range(self.count)]

    def filled_by(self, state: State) -> dict[str, int]:
        return {}

    def rows(self, values: Sequence[int | None]) -> list[list[str]]:
        """The facts that must hold, and how many must not."""
        holding = [name for name, value in zip(self._names, values, strict=True) if value]
        return [[*holding, f"and none of {list(values).count(0)} others"]]


@functools.cache
def encoding_of(game: Game) -> CellEncoding | FactEncoding:
    return CellEncoding(game) if has_cells(game) else FactEncoding(game)
