"""One thread's share of a `learned` search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.compiled import learned_kernels
from tandem.engine._mcts.kernel import learned
from tandem.engine._mcts.kernel.network import CERTAIN, Judge, Network, new_judge
from tandem.engine._mcts.kernel.tree import RANDOM, USED, new_tree
from tandem.engine._mcts.settings import Settings
from tandem.engine._mcts.worker import Worker
from tandem.games._core.state import State

_FEWEST_KEPT = 16  # visits of a node that keeps its children when a full tree is thinned
_PATIENT_AFTER, _MOST_EFFORT = 10_000, 6  # simulations, and a multiple of the game's `effort`


class LearnedWorker(Worker):
    _node = learned.NODE
    _cost = 4

    def __init__(
        self,
        network: Network,
        state: State,
        settings: Settings,
        seed: int,
        tree_bytes: int,
        evenly: bool,
        advising: bool,
    ) -> None:
        self._judge: Judge = new_judge(network)
        # `_thin` holds two trees.
        super().__init__(state, settings, seed, tree_bytes // 2, evenly, advising)
        self._learned = learned_kernels(state.game)
        self._copy_subtree = self._learned.copy_subtree

    def _simulate(self, count: int) -> None:
        while count := count - self._learned.simulate(
            self._root, self._tree, self._parameters, self._scratch, self._judge, self._turns, count
        ):
            self._thin()

    def _exact_nodes(self) -> int:
        """A short search does better to judge, and a long one to prove."""
        return super()._exact_nodes() * min(1 + self._done // _PATIENT_AFTER, _MOST_EFFORT)

    def _thin(self) -> None:
        """A network has nothing to add at a leaf, so a full tree sheds its least visited parts.

        Their estimates stay, and the root's children keep their visits.
        """
        old, least = self._tree, _FEWEST_KEPT
        moves, seed = self._children["move"].tolist(), int(old.counters[RANDOM])
        while self._tree.counters[USED] > max(len(old.nodes) // 2, 1 + len(moves)):
            self._tree = new_tree(len(old.nodes), seed, moves, self._node)
            self._copy_subtree(self._root, self._tree, old, 0, least)
            least *= 2
        self._children = self._tree.nodes[1 : 1 + len(moves)]

    def _tally(self) -> NDArray[Any]:
        """Each move's visits, shared out by its estimated chances."""
        children, whole = self._children, CERTAIN << learned.MEAN_BITS
        score = (children["mean"] / whole + children["minimax"] / CERTAIN) / 2
        visits, draws = children["visits"], children["mean_draws"] / whole
        return np.array([visits, 2 * score * visits, draws * visits]).T
