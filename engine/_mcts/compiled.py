"""The search kernels, compiled for one game."""

import functools

import numpy as np

from tandem.engine._mcts.kernel import exact, uct
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.tree import copy_subtree, new_tree
from tandem.games._core.state import Game, kernels


class SearchKernels:
    def __init__(self, game: Game) -> None:
        self.game = kernels(game)
        tree, floats = new_tree(2, 0, [0]), np.empty(0, np.float32)
        parameters = SearchParameters(False, False, 0.0, 0.0, floats, floats)
        scratch = uct.new_scratch(1, 1)
        stack, table = exact.new_stack(1, 2), np.empty(0, np.int64)
        self.simulate = self.game.specialise(uct.simulate, tree, parameters, scratch, 0)
        self.copy_subtree = self.game.specialise(copy_subtree, tree, tree, 0)
        self.prove = self.game.specialise(exact.prove, 0, 0, 0, stack, table)
        self.is_solvable = self.game.specialise(exact.is_solvable)


@functools.cache
def search_kernels(game: Game) -> SearchKernels:
    return SearchKernels(game)
