"""Finding the child with the highest upper confidence bound, eight children at a time.

These are LLVM's own vectors, which it lowers to whatever the processor has. Every processor gets
the same result, because the multiplication and the addition are rounded separately.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from tandem.engine._mcts.kernel.tree import PADDING, Float32s
from tandem.games._kernel.jit import kernel

_INT, _WORD = ir.IntType(32), ir.IntType(64)
_INTS, _FLOATS = ir.VectorType(_INT, PADDING), ir.VectorType(ir.FloatType(), PADDING)


def _define_best_of_eight(
    _typing: Any, value: Any, exploration_term: Any, at: Any, n: Any, c: Any
) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def load(argument: int) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, args[argument])
            pointer = builder.bitcast(builder.gep(array.data, [args[2]]), _FLOATS.as_pointer())
            return builder.load(pointer, align=4, typ=_FLOATS)

        def spread(value: Any, kind: Any) -> Any:
            first = builder.insert_element(kind(ir.Undefined), value, _INT(0))
            return builder.shuffle_vector(first, kind(ir.Undefined), _INTS(None))

        bounds = builder.fadd(load(0), builder.fmul(load(1), spread(args[4], _FLOATS)))
        wanted = builder.icmp_signed(
            "<", _INTS(list(range(PADDING))), spread(builder.trunc(args[3], _INT), _INTS)
        )
        # Floats that are not negative sort as their bits do.
        keys = builder.select(wanted, builder.bitcast(bounds, _INTS), spread(_INT(-1), _INTS))
        maximum = builder.module.declare_intrinsic(
            "llvm.vector.reduce.smax.v8i32", fnty=ir.FunctionType(_INT, [_INTS])
        )
        best = builder.call(maximum, [keys])
        hits = builder.bitcast(builder.icmp_signed("==", keys, spread(best, _INTS)), ir.IntType(8))
        lane = builder.cttz(builder.zext(hits, _WORD), ir.IntType(1)(1))
        high = builder.shl(builder.zext(best, _WORD), _WORD(32))
        return builder.or_(high, builder.add(args[2], lane))

    return types.int64(value, exploration_term, types.int64, types.int64, types.float32), emit


# The best of the first min(n, 8) nodes from `at`: its bound's bits above, its index below.
_best_of_eight = cast("Callable[..., int]", intrinsic(_define_best_of_eight))


@kernel
def best_child(
    value: Float32s, exploration_term: Float32s, first: int, children: int, scale: float
) -> int:
    """The node from `first` on with the highest worth + scale * doubt; none may be negative."""
    best = _best_of_eight(value, exploration_term, first, children, scale)
    while children > PADDING:
        first += PADDING
        children -= PADDING
        best = max(best, _best_of_eight(value, exploration_term, first, children, scale))
    return best & 0xFFFFFFFF
