"""Passing wins, draws and losses up the tree (Winands, Bjornsson and Saito, 2008)."""

from tandem.engine._mcts.kernel.tree import UNPROVEN, WIN, Path, Tree, later
from tandem.engine._mcts.kernel.values import rate_proven
from tandem.games._kernel.jit import lean_kernel


@lean_kernel
def best_proof(tree: Tree, at: int) -> int:
    """What the children prove for the player to move at this node."""
    node = tree.nodes[at]
    best, complete = -WIN, True
    for child in tree.nodes[node.first_child : node.first_child + node.children]:
        if child.proof == UNPROVEN:
            complete = False
        else:
            best = max(best, child.proof)
    return best if complete or best > 0 else UNPROVEN


@lean_kernel
def pass_proof_up(tree: Tree, path: Path, depth: int) -> None:
    """The node at `depth` is proven. Prove those of its ancestors below the root that follow."""
    while depth > 1:
        rate_proven(tree, path.nodes[depth])
        parent = path.nodes[depth - 1]
        proof = best_proof(tree, parent)
        if proof == UNPROVEN:
            return
        same_player = path.movers[depth - 1] == path.movers[depth]
        tree.nodes[parent].proof = later(proof if same_player else -proof, 1)
        depth -= 1
