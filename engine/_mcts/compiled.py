"""The search kernels, compiled for one game."""

import functools
import hashlib
from collections.abc import Callable

import numpy as np

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.kernel import batches, exact, learned, uct
from tandem.engine._mcts.kernel.network import blank_judge
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.tree import copy_subtree, new_tree
from tandem.engine._mcts.kernel.turns import Turns
from tandem.games._core.state import Game, kernels, packed
from tandem.games._kernel import entries
from tandem.games._kernel.contract import MAX_INPUT_WORDS

_NO_FLOATS = np.empty(0, np.float32)
_PARAMETERS = SearchParameters(False, False, False, 0.0, 0.0, _NO_FLOATS, _NO_FLOATS)
_TURNS = Turns(False, np.empty(0, np.bool_))


class SearchKernels:
    def __init__(self, game: Game) -> None:
        self.game = kernels(game)
        tree, scratch = new_tree(2, 0, [0]), uct.new_scratch(1, 1)
        stack, table = exact.new_stack(1, 2), np.empty(0, np.int64)
        self.simulate = self.game.specialise(uct.simulate, tree, _PARAMETERS, scratch, _TURNS, 0)
        self.copy_subtree = self.game.specialise(copy_subtree, tree, tree, 0, 0)
        self.prove = self.game.specialise(exact.prove, 0, 0, 0, stack, table, None)
        self.is_solvable = self.game.specialise(exact.is_solvable)


class LearnedKernels:
    """What the `learned` search needs besides."""

    def __init__(self, game: Game) -> None:
        specialise = kernels(game).specialise
        tree, scratch = new_tree(2, 0, [0], learned.NODE), uct.new_scratch(1, 1)
        judge = blank_judge()
        stack, table = exact.new_stack(1, 2), np.empty(0, np.int64)
        self.prove = specialise(exact.prove, 0, 0, 0, stack, table, judge, variant="learned")
        self.simulate = specialise(learned.simulate, tree, _PARAMETERS, scratch, judge, _TURNS, 0)
        self.copy_subtree = specialise(copy_subtree, tree, tree, 0, 0, variant="learned")


@functools.cache
def search_kernels(game: Game) -> SearchKernels:
    return SearchKernels(game)


@functools.cache
def learned_kernels(game: Game) -> LearnedKernels:
    return LearnedKernels(game)


@functools.cache
def batch_kernel(game: Game) -> Callable[..., None]:
    """Only for a game that has `playouts`."""
    arguments = new_tree(2, 0, [0]), _PARAMETERS, uct.new_scratch(1, 1), _TURNS, 0
    return kernels(game).specialise(batches.simulate, *arguments)


@functools.cache
def inputs_of(game: Game) -> tuple[int, str]:
    """How many words a network sees, and a hash of them along one game, which tells games apart."""
    words, seen = np.zeros(MAX_INPUT_WORDS, np.int64), hashlib.sha256()
    list_inputs = kernels(game).specialise(entries.list_inputs, words)
    state, count = game.start(), 0
    while state.result is None:
        count = list_inputs(packed(state), words)
        if count > MAX_INPUT_WORDS:
            raise SettingsError(
                f"a position of {game} takes {count} words of 64 bits, and a network sees at most "
                f"{MAX_INPUT_WORDS}"
            )
        seen.update(words[:count].astype("<i8").tobytes())
        moves = sorted(state.legal_moves())
        state = state.play(moves[seen.digest()[0] % len(moves)])
    return count, seen.hexdigest()[:16]
