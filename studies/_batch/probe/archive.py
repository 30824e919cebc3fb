"""The places worth returning to: for each thing that was seen, the shortest known way to it."""

import operator
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any

from tandem.studies._batch.probe.values import Values

UNSEEN = 1 << 30  # the length of the way to what was never seen
_MOST_VALUES = 512  # of one name. Beyond that, only a number's new extremes are kept
_MOST_CELLS, _MOST_STEPS = 50_000, 5_000_000  # in a view, which then starts afresh
_IDLE = 3  # how much each fruitless turn slows an index that has nothing left to try
_WIDEST = 64  # actions that are tried one by one in a cell; the rest are left to chance


class ArchiveCell:
    __slots__ = ("length", "observed", "path", "seed", "untried")

    def __init__(
        self, seed: int, path: list[str], offered: list[str], observed: Values, random: Random
    ) -> None:
        """`path` may go on growing. Cells of one game share it."""
        self.seed, self.path, self.length, self.observed = seed, path, len(path), observed
        self.untried = offered[:] if len(offered) <= _WIDEST else random.sample(offered, _WIDEST)


class Frontier:
    """Cells with actions that were never tried there."""

    def __init__(self) -> None:
        self.open: list[ArchiveCell] = []

    def next_open(self, random: Random, newest: float) -> ArchiveCell | None:
        cells = self.open
        while cells:
            at = len(cells) - 1 if random.random() < newest else int(random.random() * len(cells))
            if cells[at].untried:
                return cells[at]
            del cells[at]
        return None


class Index(dict[Hashable, int]):
    """For one named value: the length of the shortest way to each thing that it has been."""

    def __init__(self, name: str, clock: list[float]) -> None:
        self.name, self.frontier, self._clock = name, Frontier(), clock
        self.hidden = str(name).removeprefix("len(").removeprefix("sum(").startswith(".")
        self.cells: list[ArchiveCell] = []
        self._places: dict[Hashable, int] = {}
        self.noisy, self._low, self._high = False, float("inf"), float("-inf")
        # Indexes take turns by the steps that they have spent, so that a long way costs more.
        self.spent, self._idle = clock[0], 0

    def __missing__(self, value: Any) -> int:
        if self.noisy and (type(value) not in (int, float) or not self._is_extreme(value)):
            return 0
        return UNSEEN

    def _is_extreme(self, value: float) -> bool:
        return value < self._low or value > self._high

    def keep(self, value: Any, cell: ArchiveCell) -> None:
        key = value
        if type(value) in (int, float) and self._is_extreme(value):
            key = ("extreme", value > self._high) if self.noisy else value
            self._low, self._high = min(self._low, value), max(self._high, value)
        if key is value:
            self[value] = cell.length
            self.noisy = len(self) > _MOST_VALUES
        if (place := self._places.setdefault(key, len(self.cells))) == len(self.cells):
            self.cells.append(cell)
        self.cells[place] = cell
        self.frontier.open.append(cell)
        del self.frontier.open[:-_MOST_VALUES]
        if self._idle:
            self.spent, self._idle = min(self.spent, self._clock[0]), 0

    def pick(self, random: Random) -> ArchiveCell:
        self._clock[0] = self.spent
        if cell := self.frontier.next_open(random, 0.85):
            return cell
        self._idle += 1
        # The later ones were the harder to reach.
        return self.cells[-1 - int(random.random() ** 3 * len(self.cells))]

    def charge(self, steps: int) -> None:
        self.spent += steps * (1 + _IDLE * min(self._idle, 100))


class _Blind(Index):
    def __missing__(self, value: Any) -> int:
        return 0


class Indexes(dict[str, Index]):
    MOST = 400

    def __init__(self) -> None:
        self._clock = [0.0]
        self.arms: list[Index] = []  # those with a cell
        self._surplus = _Blind("", self._clock)

    def __missing__(self, name: str) -> Index:
        if len(self) >= self.MOST:
            return self._surplus
        self[name] = index = Index(name, self._clock)
        return index

    def keep(self, index: Index, value: Any, cell: ArchiveCell) -> None:
        if not index.cells:
            self.arms.append(index)
        index.keep(value, cell)

    def due(self) -> Index:
        return min(self.arms, key=_SPENT)


_SPENT: Callable[[Index], float] = operator.attrgetter("spent")


class View(Frontier):
    """Tells states apart by several values together, such as a place and what is carried."""

    def __init__(self, names: Sequence[str], hidden: bool) -> None:
        super().__init__()
        self.names, self.hidden = tuple(names), hidden
        self.cells: dict[Hashable, ArchiveCell] = {}
        self.steps = self.idle = 0

    @property
    def full(self) -> bool:
        return len(self.cells) > _MOST_CELLS or self.steps > _MOST_STEPS
