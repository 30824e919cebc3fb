"""Who plays what, and where: Latin squares crossed with groups, and slots dealt to computers.

Slots are numbered from 1 without end. The design repeats every `cycle` slots.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from tandem.engine._common.seeds import derive_seed
from tandem.games._core.state import Game
from tandem.studies._common.words import counted
from tandem.studies._protocol.model import Design, FrozenProtocol
from tandem.studies._protocol.trials import shuffled

MAX_SLOTS = 10_000
_SMALLEST_BLOCK = 4  # of a random allocation; in a smaller one, every other slot could be guessed


@functools.cache
def williams(count: int) -> list[list[int]]:
    """Orders in which each treatment takes each place, and follows each other one, equally often.

    An odd count needs a second square, the mirror image of the first (Williams, 1949).
    """
    rows = count * (2 if count % 2 and count > 1 else 1)
    return [williams_row(count, row) for row in range(rows)]


def williams_row(count: int, row: int) -> list[int]:
    """The squares repeat, so any row will do."""
    zigzag = ((place + 1) // 2 if place % 2 else -place // 2 for place in range(count))
    order = [(row + offset) % count for offset in zigzag]
    return order[::-1] if count % 2 and row // count % 2 else order


@dataclass(frozen=True)
class Block:
    """The matches of one game in one sitting, each given by the name of its condition."""

    number: int
    sitting: int
    game: Game
    new_game: bool  # the participant has not met it in an earlier block
    training: tuple[str, ...]
    counted: tuple[str, ...]
    optional: tuple[str, ...]


@dataclass(frozen=True)
class Slot:
    number: int
    group: str
    blocks: tuple[Block, ...]
    lap: int  # how often the design has been gone through before it. It varies the trials
    stratum: str | None


def blocks(design: Design) -> int:
    single = design.game_order == "one-each" or len(design.games) == 1
    return design.sittings if single else len(design.games)


def _game_orders(design: Design) -> list[list[Game]]:
    games = design.games
    if design.game_order == "one-each" or len(games) == 1:
        return [[game] * design.sittings for game in games]
    if design.game_order == "latin":
        return [[games[index] for index in order] for order in williams(len(games))]
    return [list(games)]


def _levels(index: int, sizes: tuple[int, ...]) -> list[int]:
    """A level of each factor, such that every run of `prod(sizes)` has each combination once.

    Each factor moves on as often as that allows, so that a study which stops early is still nearly
    balanced. By the Chinese remainder theorem it may move at every `stride`-th step if the rest of
    the period before it shares no divisor with its size.
    """
    levels, period = [], 1
    for size in sizes:
        rest = period
        while (shared := math.gcd(rest, size)) > 1:
            rest //= shared
        stride = period // rest
        levels.append(index // stride % size)
        period *= size
    return levels


class Assignment:
    """A design's factors, worked out once, so that each slot costs little however large it is."""

    def __init__(self, protocol: FrozenProtocol, live: bool = True) -> None:
        """Only live slots are random: a pilot must not give them away."""
        self._terms, self._games = protocol, _game_orders(protocol.design)
        self._conditions = [
            list(dict.fromkeys(itertools.chain(*group.matches))) for group in protocol.groups
        ]
        orders = math.lcm(*(len(self._orders(len(names))) for names in self._conditions))
        self._factors = len(protocol.groups), orders, len(self._games)
        self._cells = self._block = math.prod(self._factors)
        self._strata = max(len(protocol.design.strata), 1)
        if protocol.design.allocation == "random":
            self._block *= -(-_SMALLEST_BLOCK // self._cells)
        self.concealed = live and protocol.design.allocation == "random"
        self.cycle = self._block * self._strata
        self._shuffled = functools.lru_cache(64)(self._shuffle)

    def _shuffle(self, stratum: int, block: int) -> list[int]:
        seed = derive_seed(self._terms.seed, self._terms.name, "allocation", stratum, block)
        return shuffled(range(block * self._block, (block + 1) * self._block), seed)

    def _row(self, number: int) -> int:
        """A slot's place in the rotation. The strata take turns at the slots."""
        index, stratum = divmod(number - 1, self._strata)
        block, place = divmod(index, self._block)
        return self._shuffled(stratum, block)[place] if self.concealed else index

    def _orders(self, count: int) -> list[list[int]]:
        latin = self._terms.design.condition_order == "latin"
        return williams(count) if latin else [list(range(count))]

    def group(self, number: int) -> str:
        return self._terms.groups[_levels(self._row(number), self._factors)[0]].name

    def blocks(self, number: int) -> Iterator[Block]:
        group_level, swap_level, order_level = _levels(self._row(number), self._factors)
        group, games = self._terms.groups[group_level], self._games[order_level]
        names = self._conditions[group_level]
        orders = self._orders(len(names))
        # Which condition stands in for each one that the group lists.
        swap = dict(zip(names, (names[to] for to in orders[swap_level % len(orders)]), strict=True))
        for index, game in enumerate(games):
            new_game = game not in games[:index]
            yield Block(
                number=index + 1,
                sitting=index * self._terms.design.sittings // len(games) + 1,
                game=game,
                new_game=new_game,
                training=group.training if new_game else (),
                counted=tuple(swap[name] for name in group.matches[index % len(group.matches)]),
                optional=group.optional,
            )

    def slot(self, number: int) -> Slot:
        strata = self._terms.design.strata
        stratum = strata[(number - 1) % len(strata)] if strata else None
        lap = self._row(number) // self._cells
        return Slot(number, self.group(number), tuple(self.blocks(number)), lap, stratum)

    def describe(self, number: int) -> Iterator[str]:
        """A line for each block."""
        for block in self.blocks(number):
            kinds = {"training ": block.training, "": block.counted, "optional ": block.optional}
            parts = [kind + ", ".join(names) for kind, names in kinds.items() if names]
            sitting = f"{block.sitting}. " if self._terms.design.sittings > 1 else ""
            yield f"{sitting}{block.game}: {' | '.join(parts)}"

    def computer(self, number: int, computers: int) -> int:
        """Slots are dealt in rounds, so that each computer meets every group and condition order.

        The deal moves one seat on whenever another round would bring a computer nothing new.
        """
        groups, swaps, _ = self._factors
        rounds = groups * swaps // math.gcd(groups * swaps, computers)
        lap, seat = divmod(number - 1, computers)
        return (seat + lap // rounds) % computers + 1


def cycle(protocol: FrozenProtocol) -> int:
    """How many participants complete the design. It may be more than `MAX_SLOTS`."""
    return Assignment(protocol).cycle


def slot(protocol: FrozenProtocol, number: int, live: bool = True) -> Slot:
    return Assignment(protocol, live).slot(number)


def completion(size: int) -> str:
    """A sentence about a design's cycle."""
    if size > MAX_SLOTS:
        return (
            f"The design cannot be completed: it needs {size:,} participants, and the limit is "
            f"{MAX_SLOTS:,}."
        )
    return f"The design is complete at {counted(size, 'participant')}, and at each multiple."
