"""A small network's judgement of a position, in integers, so that every processor agrees.

    the bits of the game's inputs -> 128 clipped sums -> 16 rectified sums -> score, draws

Each mover has the last two layers to itself. The first layer's sums are kept from one position to
the next, and only the bits that differ are added or taken off, as in NNUE (Nasu, 2018). Sums wrap
around exactly, so the result does not depend on which position came before.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from tandem.games._kernel import generic
from tandem.games._kernel.bits import drop_lowest, lowest, signed
from tandem.games._kernel.jit import Ints, kernel, lean_kernel

WIDE, NARROW = 128, 16
UNIT_BITS, WEIGHT_BITS = 9, 10  # the binary places of a sum, and of a later layer's weight
CERTAIN = (1 << 16) - 1  # a probability of one
SCORE, DRAWS = 0, 1  # the outputs

# The logistic function from -8 to 8, in steps of 1/128.
_STEP_BITS, _REACH = 7, 1024
_LOGITS = np.arange(-_REACH, _REACH + 1) / (1 << _STEP_BITS)
_LOGISTIC = np.rint(CERTAIN / (1 + np.exp(-_LOGITS))).astype(np.uint16)


class Network(NamedTuple):
    first: NDArray[Any]  # (64 * words, WIDE)
    first_bias: NDArray[Any]  # (WIDE,)
    second: NDArray[Any]  # (mover, NARROW, WIDE)
    second_bias: NDArray[Any]  # (mover, NARROW)
    third: NDArray[Any]  # (mover, output, NARROW)
    third_bias: NDArray[Any]  # (mover, output)


def shapes(words: int) -> list[tuple[int, ...]]:
    return [(64 * words, WIDE), (WIDE,), (2, NARROW, WIDE), (2, NARROW), (2, 2, NARROW), (2, 2)]


class Judge(NamedTuple):
    """A network, and the first layer's sums for the position that it saw last. For one thread."""

    network: Network
    sums: NDArray[np.int16]  # (WIDE,)
    summed: Ints  # (words,): the inputs that they stand for
    inputs: Ints  # (words,): room for the next


def new_judge(network: Network) -> Judge:
    words = len(network.first) // 64
    return Judge(network, network.first_bias.copy(), *np.zeros((2, words), np.int64))


def blank_judge() -> Judge:
    """For a kernel's signature."""
    return new_judge(Network(*(np.zeros(shape, np.int16) for shape in shapes(1))))


_SHORTS, _INTS = ir.VectorType(ir.IntType(16), WIDE), ir.VectorType(ir.IntType(32), WIDE)


def _row(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    start = builder.gep(data, [builder.mul(row, row.type(WIDE))])
    return builder.bitcast(start, _SHORTS.as_pointer())


def _row_operation(result: Any, operate: Callable[[Any, Any, Any, Any], Any]) -> Any:
    """An intrinsic of (sums, matrix, row), which LLVM lowers to the processor's own vectors."""

    def define(_typing: Any, sums: Any, matrix: Any, row: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            places = (
                _row(context, builder, sums, args[0], args[2].type(0)),
                _row(context, builder, matrix, args[1], args[2]),
            )
            held, weights = (builder.load(place, align=2, typ=_SHORTS) for place in places)
            value = operate(builder, places[0], held, weights)
            return context.get_dummy_value() if result is types.none else value

        return result(sums, matrix, types.int64), emit

    return intrinsic(define)


def _emit_clipped_dot(builder: Any, _place: Any, sums: Any, weights: Any) -> Any:
    for comparison, limit in (("<", 0), (">", 1 << UNIT_BITS)):
        bound = _SHORTS([limit] * WIDE)
        sums = builder.select(builder.icmp_signed(comparison, sums, bound), bound, sums)
    total = builder.module.declare_intrinsic(
        f"llvm.vector.reduce.add.v{WIDE}i32", fnty=ir.FunctionType(_INTS.element, [_INTS])
    )
    products = builder.mul(builder.sext(sums, _INTS), builder.sext(weights, _INTS))
    return builder.sext(builder.call(total, [products]), ir.IntType(64))


_add_row = _row_operation(types.none, lambda b, to, x, y: b.store(b.add(x, y), to, align=2))
_subtract_row = _row_operation(types.none, lambda b, to, x, y: b.store(b.sub(x, y), to, align=2))
_clipped_dot = cast(
    "Callable[[Any, Any, int], int]", _row_operation(types.int64, _emit_clipped_dot)
)


@lean_kernel
def _update(judge: Judge) -> None:
    network, sums, summed, inputs = judge
    for word in range(len(summed)):
        gained, lost = inputs[word] & ~summed[word], summed[word] & ~inputs[word]
        summed[word] = inputs[word]
        while gained:
            _add_row(sums, network.first, 64 * word + lowest(gained))
            gained = drop_lowest(gained)
        while lost:
            _subtract_row(sums, network.first, 64 * word + lowest(lost))
            lost = drop_lowest(lost)


@lean_kernel
def _probability(logit: int) -> int:
    step = logit >> UNIT_BITS + WEIGHT_BITS - _STEP_BITS
    return signed(_LOGISTIC[np.uint64(min(max(step, -_REACH), _REACH) + _REACH)])


@lean_kernel
def _outputs(judge: Judge, mover: int) -> tuple[int, int]:
    network, side = judge.network, np.uint64(mover)
    score = signed(network.third_bias[side, SCORE]) << UNIT_BITS
    draws = signed(network.third_bias[side, DRAWS]) << UNIT_BITS
    for unit in range(NARROW):
        total = _clipped_dot(judge.sums, network.second, NARROW * mover + unit)
        active = max(total + (signed(network.second_bias[side, unit]) << UNIT_BITS), 0)
        score += (active >> WEIGHT_BITS) * network.third[side, SCORE, unit]
        draws += (active >> WEIGHT_BITS) * network.third[side, DRAWS, unit]
    return _probability(score), _probability(draws)


@kernel
def evaluate(state: Any, judge: Judge) -> tuple[int, int]:
    """The mover's expected score in an unfinished game, and the chance of a draw, of CERTAIN."""
    generic.inputs(state, judge.inputs)
    _update(judge)
    return _outputs(judge, generic.mover(state))
