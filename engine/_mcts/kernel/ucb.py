"""Finding the child with the highest upper confidence bound, eight children at a time.

These are LLVM's own vectors, which it lowers to whatever the processor has. Every processor gets
the same result, because the multiplication and the addition are rounded separately.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from tandem.engine._mcts.kernel.tree import PADDING, Tree, prefetch_children
from tandem.games._kernel.bits import signed
from tandem.games._kernel.jit import lean_kernel

# sqrt(ln N), indexed by the top 16 bits of N as a float32. That is exact up to N = 256 and within
# 0.1% above, and a call to `log` at every level would be a good part of a simulation's time.
_ONE = 0x3F80
_VISITS = (np.arange(_ONE, 0x5000, dtype=np.int32) << 16).view(np.float32)
_SQRT_LOG = np.sqrt(np.log(_VISITS, dtype=np.float64)).astype(np.float32)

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

        def spread(scalar: Any, kind: Any) -> Any:
            first = builder.insert_element(kind(ir.Undefined), scalar, _INT(0))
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


@lean_kernel
def _sqrt_log(visits: int) -> Any:
    bits: Any = np.float32(visits).view(np.uint32)
    return _SQRT_LOG[np.uint64(max(signed(bits) >> 16, _ONE) - _ONE)]


@lean_kernel
def best_child(tree: Tree, at: int, exploration: float) -> int:
    """The child with the highest value + C sqrt(ln N) exploration term; none may be negative."""
    node = tree.nodes[at]
    scale = np.float32(exploration) * _sqrt_log(node.visits)
    first, children = signed(node.first_child), signed(node.children)
    prefetch_children(tree, first)
    best = _best_of_eight(tree.value, tree.exploration_term, first, children, scale)
    while children > PADDING:
        first += PADDING
        children -= PADDING
        best = max(best, _best_of_eight(tree.value, tree.exploration_term, first, children, scale))
    return best & 0xFFFFFFFF
