"""Four words side by side, for compiled code that does the same work in four directions.

These are LLVM's own vectors: one AVX2 register, two NEON or SSE registers, or four plain words,
whichever the processor has. `&`, `|`, `^`, `<<` and `>>` work lane by lane; `>>` fills with zeros.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from tandem.games._kernel.jit import kernel

_WIDTH = 4
_VECTOR = ir.VectorType(ir.IntType(64), _WIDTH)
_INDEX = ir.IntType(32)


class Lanes(Protocol):
    def __and__(self, other: "Lanes", /) -> "Lanes": ...
    def __or__(self, other: "Lanes", /) -> "Lanes": ...
    def __xor__(self, other: "Lanes", /) -> "Lanes": ...
    def __lshift__(self, other: "Lanes", /) -> "Lanes": ...
    def __rshift__(self, other: "Lanes", /) -> "Lanes": ...


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define_operator(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(operation)(lambda _context: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(operation, _LANES, _LANES)(
        lambda _context, builder, _signature, args: getattr(builder, instruction)(*args)
    )


_define_operator(operator.and_, "and_")
_define_operator(operator.or_, "or_")
_define_operator(operator.xor, "xor")
_define_operator(operator.lshift, "shl")
_define_operator(operator.rshift, "lshr")


def _define_lanes(_typing: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = _VECTOR(ir.Undefined)
        for index, value in enumerate(args):
            vector = builder.insert_element(vector, value, _INDEX(index))
        return vector

    return _LANES(*[types.int64] * _WIDTH), emit


def _define_union(_typing: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        reduce = builder.module.declare_intrinsic(
            "llvm.vector.reduce.or.v4i64", fnty=ir.FunctionType(_VECTOR.element, [_VECTOR])
        )
        return builder.call(reduce, args)

    return types.int64(_LANES), emit


def _define_spread_union(_typing: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        merged = args[0]
        for partners in ([1, 0, 3, 2], [2, 3, 0, 1]):
            order = ir.VectorType(_INDEX, _WIDTH)(partners)
            merged = builder.or_(merged, builder.shuffle_vector(merged, merged, order))
        return merged

    return _LANES(_LANES), emit


lanes = cast("Callable[[int, int, int, int], Lanes]", intrinsic(_define_lanes))
# union(vector): the four lanes or-ed into one word.
union = cast("Callable[[Lanes], int]", intrinsic(_define_union))
# spread_union(vector): `spread(union(vector))`, without the slow trip through a plain register.
spread_union = cast("Callable[[Lanes], Lanes]", intrinsic(_define_spread_union))


@kernel
def spread(bits: int) -> Lanes:
    return lanes(bits, bits, bits, bits)
