"""How `learned` shares its simulations among the root's moves, apart from their values."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.tree import UNPROVEN, Tree
from tandem.engine._mcts.kernel.values import put_first
from tandem.games._kernel.bits import signed
from tandem.games._kernel.jit import lean_kernel


class Turns(NamedTuple):
    """Of the moves whose turn it is, the least visited gets the simulation."""

    fair: bool  # every third goes to the enabled moves, so that each Q has a search behind it
    prioritised: NDArray[np.bool_]  # (root moves,): these get every second


@lean_kernel
def give_turn(tree: Tree, parameters: SearchParameters, turns: Turns) -> None:
    """Before a simulation."""
    turn, chosen = signed(tree.nodes[0].visits) % 6, 0
    fair, priority = turns.fair and turn % 3 == 0, turn in (1, 2, 4)
    for child in range(1, 1 + tree.nodes[0].children):
        node = tree.nodes[child]
        due = parameters.boost[child - 1] > 0 if fair else priority and turns.prioritised[child - 1]
        if due and node.proof == UNPROVEN and node.visits <= tree.nodes[chosen].visits:
            chosen = child
    if chosen:
        put_first(tree, chosen)
