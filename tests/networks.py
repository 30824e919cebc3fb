"""Networks of random weights, and the network's sums written plainly."""

import numpy as np

from tandem.engine._mcts.compiled import inputs_of
from tandem.engine._mcts.kernel.network import Network, shapes
from tandem.engine._mcts.weights import weights_of
from tandem.games import load


def random_weights(game, seed=0, size=150):
    rng, game = np.random.default_rng(seed), load(game)
    layers = (rng.integers(-size, size, shape, np.int16) for shape in shapes(inputs_of(game)[0]))
    return weights_of(game, Network(*layers))


def saved(weights, path):
    path.write_bytes(weights.as_bytes())
    return path


def probabilities(network, words, mover):
    """For weights in floating point."""
    bits = np.unpackbits(np.array(words, "<i8").view(np.uint8), bitorder="little")
    wide = np.clip(network.first_bias + bits @ network.first, 0, 1)
    narrow = np.maximum(network.second_bias[mover] + network.second[mover] @ wide, 0)
    return 1 / (1 + np.exp(-network.third_bias[mover] - network.third[mover] @ narrow))
