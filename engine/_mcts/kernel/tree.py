"""The search tree, as flat arrays. Node 0 is the root, and a node's children lie side by side.

A node holds no state: each simulation plays the moves again on its way down. Everything in a node
is from the point of view of the player who chose its move.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.kernel.memory import prefetch
from tandem.games._kernel.bits import signed
from tandem.games._kernel.jit import Ints, kernel, lean_kernel
from tandem.games._kernel.rng import advance, scramble

# A proof is a score: 0 for a draw, WIN - n for a win within n more moves, n - WIN for such a loss.
WIN = 1000
UNPROVEN = 2000

NODE = np.dtype(
    [
        ("visits", np.uint32),
        ("points", np.uint32),  # 2 for a win and 1 for a draw
        ("draws", np.uint32),
        ("first_child", np.uint32),
        ("children", np.uint16),  # 0 until the node is expanded
        ("move", np.uint16),
        ("proof", np.int16),
    ],
    align=True,
)
BYTES_PER_NODE = NODE.itemsize + 8
PADDING = 8  # selection reads whole vectors, which may reach past the last node

USED, RANDOM = 0, 1  # the places in `Tree.counters`

Float32s = NDArray[np.float32]


class Tree(NamedTuple):
    nodes: NDArray[Any]  # (capacity,) of NODE
    value: Float32s  # (capacity + PADDING,): in the bands of `values`
    exploration_term: Float32s  # (capacity + PADDING,): 1 / sqrt(visits), or 0
    counters: Ints  # (2,): the nodes in use, and the random generator's state


class Path(NamedTuple):
    """The way that one simulation has come, by depth. The root is at depth 0."""

    nodes: NDArray[np.uint32]  # (max length + 1,)
    movers: Ints  # (max length + 1,): who chose each of them


def new_tree(capacity: int, seed: int, root_moves: list[int], node: np.dtype[Any] = NODE) -> Tree:
    """The arrays are not cleared, so memory is only taken from the system as the tree grows."""
    value, exploration_term = (np.empty(capacity + PADDING, np.float32) for _ in range(2))
    used = 1 + len(root_moves)
    nodes = np.empty(capacity, node)
    nodes[:used] = 0
    nodes["proof"][:used], nodes["move"][1:used] = UNPROVEN, root_moves
    nodes["first_child"][0], nodes["children"][0] = 1, len(root_moves)
    return Tree(nodes, value, exploration_term, np.array([used, seed], np.int64))


@lean_kernel
def next_seed(tree: Tree) -> int:
    tree.counters[RANDOM] = advance(tree.counters[RANDOM])
    return scramble(tree.counters[RANDOM])


@lean_kernel
def allot_children(tree: Tree, leaf: int, count: int) -> int:
    """Return the first. Each is still to be begun."""
    first: int = tree.counters[USED]
    tree.counters[USED] += count
    tree.nodes[leaf].first_child, tree.nodes[leaf].children = first, count
    return first


@lean_kernel
def begin_node(tree: Tree, at: int, move: int) -> None:
    node = tree.nodes[at]
    node.visits = node.first_child = node.children = 0
    node.move, node.proof = move, UNPROVEN


@lean_kernel
def prefetch_children(tree: Tree, first: int) -> None:
    """Start loading the cache lines of eight nodes, while selection works out which it needs."""
    for ahead in (0, 2, 5, 7):
        prefetch(tree.nodes, first + ahead)


@kernel
def half_points(outcome: int, player: int) -> int:
    """Turn the first player's half points into this player's, or back."""
    return outcome + player * (2 - 2 * outcome)


@kernel
def later(proof: int, moves: int) -> int:
    """The same proof, seen from `moves` moves earlier."""
    return proof - moves * sign(proof)


@kernel
def sign(proof: int) -> int:
    return int(proof > 0) - int(proof < 0)


def copy_subtree(_state: Any, tree: Tree, old: Tree, old_root: int, least: int) -> None:
    """Copy what `old` knows below `old_root` into `tree`, which holds only its root's children.

    A node with fewer than `least` visits comes without its children.
    """
    nodes, source = tree.nodes, old.nodes[old_root]
    used = 1 + nodes[0].children
    for child in range(1, used):
        for known in old.nodes[source.first_child : source.first_child + source.children]:
            if known.move == nodes[child].move:
                nodes[child] = known
                nodes[0].visits += known.visits
    # Breadth first: a copied node points into the old tree until its own turn comes.
    at = 1
    while at < used:
        node = nodes[at]
        first, children = signed(node.first_child), signed(node.children)
        if node.visits < least or used + children > len(nodes):
            node.children = children = 0
        node.first_child = used
        for child in range(first, first + children):
            nodes[used] = old.nodes[child]
            tree.value[used] = old.value[child]
            tree.exploration_term[used] = old.exploration_term[child]
            used += 1
        at += 1
    tree.counters[USED] = used
