"""The network in floating point, and its gradient descent with Adam (Kingma and Ba, 2015)."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._learning.self_play import Examples
from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._mcts.kernel.network import (
    NARROW,
    SCORE,
    UNIT_BITS,
    WEIGHT_BITS,
    WIDE,
    Network,
    shapes,
)
from tandem.games._kernel.bits import list_bits
from tandem.games._kernel.jit import Ints, float_kernel

Floats = NDArray[np.float32]

BATCH = 256
_LIMIT = 8.0  # of any weight, so that its integer fits
_FAST, _SLOW = 0.9, 0.999  # how Adam's two averages decay
_DRAW_WEIGHT = 0.25


class Descent(NamedTuple):
    """All weights lie in one vector, of which `layers` gives the parts."""

    weights: Floats
    momentum: Floats
    variance: Floats
    gradient: Floats


def layers(vector: Floats) -> Network:
    words = (len(vector) - sum(map(math.prod, shapes(0)))) // (64 * WIDE)
    ends = itertools.pairwise([0, *itertools.accumulate(map(math.prod, shapes(words)))])
    return Network(
        *(vector[a:b].reshape(shape) for (a, b), shape in zip(ends, shapes(words), strict=True))
    )


def first_weights(words: int, seed: int) -> Floats:
    vector = np.zeros(sum(map(math.prod, shapes(words))), np.float32)
    network, rng = layers(vector), np.random.default_rng(seed)
    network.first[:] = rng.normal(0, 0.06, network.first.shape)
    network.first_bias[:] = rng.uniform(0.1, 0.5, WIDE)
    network.second[:] = rng.normal(0, WIDE**-0.5, (NARROW, WIDE))
    network.second_bias[:] = 0.2 - network.second @ network.first_bias
    network.third[:] = rng.normal(0, NARROW**-0.5, network.third.shape)
    return vector


def quantised(vector: Floats) -> Network:
    places = (UNIT_BITS, UNIT_BITS, *[WEIGHT_BITS] * 4)
    parts = zip(layers(vector), places, strict=True)
    return Network(*(np.rint(part * (1 << bits)).astype(np.int16) for part, bits in parts))


def descend(
    _state: Any,
    learner: Descent,
    network: Network,
    gradient: Network,
    examples: Examples,
    order: Ints,
    rate: float,
    steps: int,
) -> None:
    """Learn from the examples in `order`, after `steps` earlier batches."""
    network, gradient, examples = borrowed(network), borrowed(gradient), borrowed(examples)
    active = np.empty(len(network.first), np.int64)
    wide, narrow = np.empty((2, WIDE), np.float32), np.empty((2, NARROW), np.float32)
    for done, at in enumerate(order, 1):
        count = 0
        for word, bits in enumerate(examples.inputs[at]):
            count = list_bits(bits, 64 * word, active, count)
        mover, target = examples.movers[at], examples.targets[at]
        _forward(network, active[:count], mover, wide[0], narrow[0])
        _backward(network, gradient, active[:count], mover, target, wide, narrow)
        if done % BATCH == 0:
            _step(learner, rate, steps + done // BATCH)


@float_kernel
def _add(to: Floats, source: Floats, factor: Any) -> None:
    for index in range(len(to)):
        to[index] += factor * source[index]


@float_kernel
def _dot(a: Floats, b: Floats) -> Any:
    total = np.float32(0)
    for index in range(len(a)):
        total += a[index] * b[index]
    return total


@float_kernel
def _forward(network: Network, active: Ints, mover: int, wide: Floats, narrow: Floats) -> None:
    for unit in range(WIDE):
        wide[unit] = network.first_bias[unit]
    for row in active:
        _add(wide, network.first[row], np.float32(1))
    for unit in range(WIDE):
        wide[unit] = min(max(wide[unit], np.float32(0)), np.float32(1))
    for unit in range(NARROW):
        total = network.second_bias[mover, unit] + _dot(network.second[mover, unit], wide)
        narrow[unit] = max(total, np.float32(0))


@float_kernel
def _backward(
    network: Network,
    gradient: Network,
    active: Ints,
    mover: int,
    target: Floats,
    wide: Floats,
    narrow: Floats,
) -> None:
    """Of the cross-entropy. Each layer has its values in row 0, and their gradient in row 1."""
    wide[1, :] = narrow[1, :] = 0.0
    for output in range(len(target)):
        logit = network.third_bias[mover, output] + _dot(network.third[mover, output], narrow[0])
        miss = 1 / (1 + math.exp(-min(max(logit, -30.0), 30.0))) - target[output]
        slope = np.float32(miss if output == SCORE else _DRAW_WEIGHT * miss)
        gradient.third_bias[mover, output] += slope
        _add(gradient.third[mover, output], narrow[0], slope)
        _add(narrow[1], network.third[mover, output], slope)
    for unit in range(NARROW):
        slope = narrow[1, unit]
        if narrow[0, unit] > 0:
            _add(gradient.second[mover, unit], wide[0], slope)
            _add(wide[1], network.second[mover, unit], slope)
            gradient.second_bias[mover, unit] += slope
    for unit in range(WIDE):
        wide[1, unit] *= np.float32((wide[0, unit] > 0) & (wide[0, unit] < 1))
    _add(gradient.first_bias, wide[1], np.float32(1))
    for row in active:
        _add(gradient.first[row], wide[1], np.float32(1))


@float_kernel
def _step(learner: Descent, rate: float, step: int) -> None:
    weights, momentum, variance, gradient = learner
    size = np.float32(rate * math.sqrt(1 - _SLOW**step) / (1 - _FAST**step))
    limit, tiny = np.float32(_LIMIT), np.float32(1e-12)
    for at in range(len(weights)):
        slope = gradient[at]
        fast = momentum[at] + np.float32(1 - _FAST) * (slope - momentum[at])
        slow = variance[at] + np.float32(1 - _SLOW) * (slope * slope + tiny - variance[at])
        # Left to decay, it would become a denormal number, and those are many times slower.
        momentum[at], variance[at], gradient[at] = fast * np.float32(abs(fast) > tiny), slow, 0
        weights[at] = min(max(weights[at] - size * fast / np.sqrt(slow + tiny), -limit), limit)
