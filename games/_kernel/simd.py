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
_LLVM_VECTOR = ir.VectorType(ir.IntType(64), _WIDTH)
_INDEX = ir.IntType(32)


class Vector(Protocol):
    def __and__(self, other: "Vector", /) -> "Vector": ...
    def __or__(self, other: "Vector", /) -> "Vector": ...
    def __xor__(self, other: "Vector", /) -> "Vector": ...
    def __lshift__(self, other: "Vector", /) -> "Vector": ...
    def __rshift__(self, other: "Vector", /) -> "Vector": ...


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("Vector")
register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _LLVM_VECTOR)
)


def _define_operator(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(operation)(lambda _context: lambda a, b: _VECTOR if a == b == _VECTOR else None)
    lower_builtin(operation, _VECTOR, _VECTOR)(
        lambda _context, builder, _signature, args: getattr(builder, instruction)(*args)
    )


_define_operator(operator.and_, "and_")
_define_operator(operator.or_, "or_")
_define_operator(operator.xor, "xor")
_define_operator(operator.lshift, "shl")
_define_operator(operator.rshift, "lshr")


def _define_vector(_typing: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        words = _LLVM_VECTOR(ir.Undefined)
        for index, value in enumerate(args):
            words = builder.insert_element(words, value, _INDEX(index))
        return words

    return _VECTOR(*[types.int64] * _WIDTH), emit


def _define_union(_typing: Any, words: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        reduce = builder.module.declare_intrinsic(
            "llvm.vector.reduce.or.v4i64",
            fnty=ir.FunctionType(_LLVM_VECTOR.element, [_LLVM_VECTOR]),
        )
        return builder.call(reduce, args)

    return types.int64(_VECTOR), emit


def _define_spread_union(_typing: Any, words: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        merged = args[0]
        for partners in ([1, 0, 3, 2], [2, 3, 0, 1]):
            order = ir.VectorType(_INDEX, _WIDTH)(partners)
            merged = builder.or_(merged, builder.shuffle_vector(merged, merged, order))
        return merged

    return _VECTOR(_VECTOR), emit


vector = cast("Callable[[int, int, int, int], Vector]", intrinsic(_define_vector))
# union(words): the four lanes or-ed into one word.
union = cast("Callable[[Vector], int]", intrinsic(_define_union))
# spread_union(words): `spread(union(words))`, without the slow trip through a plain register.
spread_union = cast("Callable[[Vector], Vector]", intrinsic(_define_spread_union))


@kernel
def spread(bits: int) -> Vector:
    return vector(bits, bits, bits, bits)
