"""What the compiled search is told: its profile, and the steering of the root's moves."""

from typing import NamedTuple

from tandem.engine._mcts.kernel.tree import Float32s


class SearchParameters(NamedTuple):
    strong: bool
    decisive: bool  # use the game's informed playouts
    prune: bool  # expand only the game's candidate moves
    exploration: float
    greed: float  # 1, or 0 to share the simulations evenly among the root's moves
    boost: Float32s  # (root moves,): each one's multiple of `exploration`, or 0 if it is disabled
    order: Float32s  # (root moves,): distinct whole numbers; the highest is tried first
