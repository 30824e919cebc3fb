"""Deciding what the exact search works on, and keeping what is proven about each root move."""

import math
from collections.abc import Sequence

import numpy as np

from tandem.engine._mcts.compiled import SearchKernels, learned_kernels, search_kernels
from tandem.engine._mcts.kernel.exact import new_stack
from tandem.engine._mcts.kernel.network import Judge
from tandem.engine._mcts.kernel.tree import UNPROVEN, WIN, half_points, sign
from tandem.games._core.state import SIDES, State, move_numbers, packed
from tandem.games._kernel.contract import ONGOING

_TABLE_BYTES = 32 << 20  # shared out among a search's threads
_FIRST_ENTRIES = 1 << 12
_IMPATIENCE = 0.02  # of the mean score, given up for the square root of each round without a proof
_TACTICAL_NODES = 100_000


class Bounds:
    """For each root move, the lowest and highest score that it can still have."""

    def __init__(self, moves: int) -> None:
        self.lower, self.upper = [-WIN] * moves, [WIN] * moves
        self.proofs = [UNPROVEN] * moves  # in the tree's form, once the bounds agree on the result

    def narrow(self, index: int, lower: int = -WIN, upper: int = WIN) -> None:
        self.lower[index] = lower = max(self.lower[index], lower)
        self.upper[index] = upper = min(self.upper[index], upper)
        if sign(lower) == sign(upper):
            self.proofs[index] = lower if lower > 0 else upper

    def adopt(self, index: int, proof: int) -> None:
        """Take in one of the tree's proofs, which leaves open that the end comes sooner."""
        self.narrow(index, proof if proof >= 0 else -WIN, proof if proof <= 0 else WIN)


def bounds_from_table(kernels: SearchKernels, state: State) -> Bounds:
    """What a game's table of openings says of each move. It knows results, but not their length."""
    compiled, moves = kernels.game, move_numbers(state).values()
    bounds, rules = Bounds(len(moves)), compiled.rules
    if rules.known_outcome:
        slowest = WIN + 1 - (rules.max_length - len(state.moves))
        for index, move in enumerate(moves):
            outcome = rules.known_outcome(compiled.step(packed(state), move))
            if outcome != ONGOING:
                bounds.adopt(
                    index, slowest * (half_points(outcome, SIDES.index(state.to_move)) - 1)
                )
    return bounds


class _Query:
    """One exact search at a time, which is continued for as long as the question stays the same."""

    def __init__(self, kernels: SearchKernels) -> None:
        self.stack = new_stack(kernels.game.rules.max_length, kernels.game.rules.max_moves)
        self.question: tuple[int, int] | None = None


class Solver:
    def __init__(self, state: State, bounds: Bounds, threads: int, judge: Judge | None) -> None:
        """With a `judge`, its network orders the moves."""
        kernels = search_kernels(state.game)
        root, moves = packed(state), move_numbers(state).values()
        self._kernels, self._bounds, self._judge = kernels, bounds, judge
        self._prove = (learned_kernels(state.game) if judge else kernels).prove
        self._player = kernels.game.inspect_state(root)[0]
        self._children = [kernels.game.step(root, move) for move in moves]
        self._solvable = kernels.is_solvable(root)
        self._table = np.zeros(_FIRST_ENTRIES, np.int64)
        self._max_entries = _TABLE_BYTES // self._table.itemsize // threads
        self._nodes = 0
        self._result, self._length = _Query(kernels), _Query(kernels)
        self._effort = [0] * len(moves)

    def tactical_search(self, horizon: int, nodes: int = _TACTICAL_NODES) -> None:
        """Find the moves that win or lose within `horizon` moves, their own included."""
        soon, nodes = WIN - horizon + 1, max(nodes // self._kernels.game.rules.cost, 10)
        for index in range(len(self._children)):
            self._ask(self._result, index, soon, nodes)
            self._ask(self._result, index, 1 - soon, nodes)

    def work(self, enabled: Sequence[int], means: Sequence[float], nodes: int) -> bool:
        """Search about this many nodes. Return whether there was anything to do."""
        lower, upper = self._bounds.lower, self._bounds.upper
        undecided = [index for index in enabled if self._bounds.proofs[index] == UNPROVEN]
        worked = False
        if undecided and self._solvable:
            index = max(undecided, key=lambda index: self._urgency(index, means[index]))
            self._effort[index] += 1
            # Ask whether it is safe before whether it wins. A bare "it does not win" would lower
            # the best move's Q alone, and hand the advice to a worse one that is not yet examined.
            self._ask(self._result, index, 1 if lower[index] == 0 else 0, nodes)
            worked = True
        # Once the result is known, look for the quickest win or the longest defence.
        secured = max(map(lower.__getitem__, enabled))
        index = max(enabled, key=upper.__getitem__)
        if upper[index] > secured and (secured > 0 or upper[index] < 0):
            self._ask(self._length, index, upper[index], nodes)
            worked = True
        self._count(worked * nodes)
        return worked

    def settle(self, qs: Sequence[float], nodes: int, least_q: float | None) -> bool:
        """Like `work`, for grading: first which moves keep the result, then each move's own.

        Each question is searched to its end, from the highest Q down. With `least_q`, it asks only
        about the moves that reach it and may still keep the result.
        """
        lower, upper = self._bounds.lower, self._bounds.upper
        secured = sign(max(lower))
        undecided = [index for index, proof in enumerate(self._bounds.proofs) if proof == UNPROVEN]
        if least_q is not None:
            undecided = [n for n in undecided if qs[n] >= least_q and sign(upper[n]) >= secured]
        if not undecided:
            return False
        index = max(undecided, key=lambda index: (sign(upper[index]) >= secured, qs[index]))
        hopeful = lower[index] == 0 or secured > 0 or qs[index] > 50
        self._ask(self._result, index, int(upper[index] > 0 and hopeful), nodes)
        self._count(nodes)
        return True

    def _count(self, nodes: int) -> None:
        self._nodes += nodes
        # Clearing a large table would take longer than a short search, so it grows with its use.
        # Each entry is right in one of its copies, and its key keeps the others from matching.
        if len(self._table) < self._nodes and 4 * len(self._table) <= self._max_entries:
            self._table = np.tile(self._table, 4)

    def _urgency(self, index: int, mean: float) -> float:
        """The most promising move comes first, but a hard one must not hold up the others."""
        return mean - _IMPATIENCE * math.sqrt(1 + self._effort[index])

    def _ask(self, query: _Query, index: int, threshold: int, nodes: int) -> None:
        if not self._bounds.lower[index] < threshold <= self._bounds.upper[index]:
            return
        if query.question != (index, threshold):
            query.question, query.stack.depth[0] = (index, threshold), 0
        child, stack = self._children[index], query.stack
        bound = self._prove(child, self._player, threshold, nodes, stack, self._table, self._judge)
        if bound == UNPROVEN:
            return
        if bound >= threshold:
            self._bounds.narrow(index, lower=bound)
        else:
            self._bounds.narrow(index, upper=bound)
