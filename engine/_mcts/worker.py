"""One thread's share of a search: a tree of its own, grown in short slices."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.compiled import batch_kernel, search_kernels
from tandem.engine._mcts.kernel.network import Judge
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.tree import BYTES_PER_NODE, NODE, UNPROVEN, new_tree
from tandem.engine._mcts.kernel.turns import Turns
from tandem.engine._mcts.kernel.uct import new_scratch
from tandem.engine._mcts.settings import MAX_SIMULATIONS, Settings
from tandem.engine._mcts.solver import Bounds, Solver
from tandem.games._core.state import Game, State, move_numbers, packed
from tandem.games._kernel.contract import LANES

# Compiled code cannot be interrupted, so no call is allowed to last much longer than this.
_SLICE_SECONDS = 0.01
_FIRST_SLICE = 256
_FEWEST_IN_A_LINE = 8  # visits; below that, the most visited move is mostly noise
# The exact search takes its turns by the count of simulations, not by the clock, so runs repeat.
_FIRST_ROUND, _LONGEST_ROUND = 256, 1024


def _shuffled(count: int, seed: int) -> list[int]:
    """Of all that `random` and numpy offer, only `random()` is promised never to change."""
    rng = random.Random(seed)
    return sorted(range(count), key=lambda _: rng.random())


class Worker:
    _node = NODE
    _cost = 1  # of a simulation, against one with a playout
    _batch = 1  # a slice is a whole number of these, so that the clock changes no result
    _judge: Judge | None = None

    def __init__(
        self,
        state: State,
        settings: Settings,
        seed: int,
        tree_bytes: int,
        evenly: bool,
        advising: bool,
    ) -> None:
        self._kernels = search_kernels(state.game)
        self._run = self._kernel(state.game)
        rules, about = self._kernels.game.rules, state.game.about
        moves = list(move_numbers(state).values())
        self._root = packed(state)
        capacity = max(tree_bytes // BYTES_PER_NODE, 2 * (1 + rules.max_moves))
        self._tree = new_tree(capacity, seed, moves, self._node)
        self._copy_subtree = self._kernels.copy_subtree
        self._children = self._tree.nodes[1 : 1 + len(moves)]
        self._parameters = SearchParameters(
            strong=settings.profile != "classic",
            decisive=settings.profile != "classic",
            prune=settings.profile != "classic" and about.prune,
            # With no greed, exploration alone picks the root move, so it must not be zero.
            exploration=settings.exploration_or(about.exploration) or (1e-3 if evenly else 0.0),
            greed=0.0 if evenly else 1.0,
            boost=np.ones(len(moves), np.float32),
            order=np.array(_shuffled(len(moves), seed), np.float32),
        )
        self._takes_turns = settings.profile == "learned"
        self._turns = Turns(advising and self._takes_turns, np.zeros(len(moves), np.bool_))
        self._scratch = new_scratch(rules.max_length, rules.max_moves)
        self._horizon, self._effort = 2 * about.turn_length, about.effort
        self._done = 0
        self._round = self._round_ends = _FIRST_ROUND // self._cost
        self._slice = max(_FIRST_SLICE // rules.cost // self._cost, 1)
        self.bounds = Bounds(len(moves))
        self._solver = None
        if self._parameters.strong:
            self._solver = Solver(state, self.bounds, settings.threads, self._judge)
        self.tally = self._tally()  # after the last whole slice, so another thread may read it

    @property
    def order(self) -> list[int]:
        """The indices of the root's moves, in the random order in which they are first tried."""
        return [int(index) for index in np.argsort(-self._parameters.order)]

    def inherit(self, old: "Worker", moves: Sequence[int]) -> None:
        """Start from what `old` learnt about the position after `moves`, if it got that far."""
        nodes, at = old._tree.nodes, 0
        for move in moves:
            first, children = int(nodes[at]["first_child"]), int(nodes[at]["children"])
            matching = np.flatnonzero(nodes["move"][first : first + children] == move)
            if not len(matching):
                return
            at = first + int(matching[0])
        self._copy_subtree(self._root, self._tree, old._tree, at, 0)

    def line(self, index: int) -> Iterator[int]:
        """The moves that the tree expects after this root move. No slice may be running."""
        nodes = self._tree.nodes
        node = nodes[1 + index]
        while node["children"]:
            children = nodes[node["first_child"] :][: node["children"]]
            proof, visits = children["proof"], children["visits"].astype(np.int64)
            proven = proof != UNPROVEN
            # The quickest proven win, else the most visited of those that are not proven to lose.
            keys = np.where(proven & (proof != 0), proof.astype(np.int64) << 32, visits)
            node = children[keys.argmax()]
            if node["proof"] == UNPROVEN and node["visits"] < _FEWEST_IN_A_LINE:
                return
            yield int(node["move"])

    def work(self, boost: Sequence[float], quota: int | None, deadline: float) -> Iterator[None]:
        """Run `quota` simulations, or else until the deadline, and yield after every slice."""
        self._steer(boost)
        enabled = [index for index, factor in enumerate(boost) if factor]
        if self._solver and not self._done:
            self._solver.tactical_search(self._horizon)
            self._share_proofs()
        room = MAX_SIMULATIONS - int(self._tree.nodes[0]["visits"])
        end = self._done + (room if quota is None else min(quota, room))
        while self._done < end:
            size = min(self._slice + -self._slice % self._batch, end - self._done)
            if self._solver:
                size = min(size, self._round_ends - self._done)
            began = time.perf_counter()
            self._simulate(size)
            rate = size / max(time.perf_counter() - began, 1e-6)
            self._done += size
            finished = bool(self._solver) and self._prove(enabled)
            self.tally = self._tally()
            yield
            left = deadline - time.perf_counter()
            if left <= 0 or (finished and quota is None):
                return
            self._slice = max(1, int(min(rate * min(left, _SLICE_SECONDS), 8 * self._slice)))

    def _steer(self, boost: Sequence[float]) -> None:
        """With turns, a priority is a share of the simulations, and not a bonus to exploration."""
        self._turns.prioritised[:] = self._takes_turns & np.greater(boost, 1)
        self._parameters.boost[:] = np.where(self._turns.prioritised, 1, boost)

    def _kernel(self, game: Game) -> Callable[..., Any]:
        return search_kernels(game).simulate

    def _simulate(self, count: int) -> None:
        self._run(self._root, self._tree, self._parameters, self._scratch, self._turns, count)

    def _tally(self) -> NDArray[Any]:
        """For each root move, its visits, its half points and its draws."""
        return np.array([self._children[field] for field in ("visits", "points", "draws")]).T

    def _exact_nodes(self) -> int:
        """For the exact search, after this round of simulations."""
        return self._effort * self._round

    def _prove(self, enabled: Sequence[int]) -> bool:
        """Give the exact search its turn, if one is due. Return whether all is known."""
        self._share_proofs()
        if self._solver is None or self._done < self._round_ends:
            return False
        nodes = self._exact_nodes()
        self._round = min(self._done, _LONGEST_ROUND // self._cost)
        self._round_ends += self._round
        visits, points, _ = self._tally().T
        means = points / np.maximum(2.0 * visits, 1)
        if self._solver.work(enabled, means.tolist(), nodes):
            self._share_proofs()
            return False
        return all(self.bounds.proofs[index] != UNPROVEN for index in enabled)

    def _share_proofs(self) -> None:
        """Let the tree and the exact search each know what the other has proven."""
        in_tree = self._children["proof"].tolist()
        if in_tree == self.bounds.proofs:
            return
        for index, proof in enumerate(in_tree):
            if proof != UNPROVEN:
                self.bounds.adopt(index, proof)
        self._children["proof"] = self.bounds.proofs


class BatchWorker(Worker):
    """For `learned` without a network, in a game that has `playouts`."""

    _batch = LANES

    def _kernel(self, game: Game) -> Callable[..., Any]:
        return batch_kernel(game)
