"""Four words side by side, for compiled code that does the same work four times, or 32.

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
_INDEX, _BYTE = ir.IntType(32), ir.IntType(8)
_BYTES, _TABLE = ir.VectorType(_BYTE, 32), ir.VectorType(_BYTE, 16)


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


def _address(context: Any, builder: Any, signature: Any, args: Any, kind: Any) -> Any:
    """Of the first argument, an array, at as many bytes as the second says."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    at = builder.gep(builder.bitcast(data, _BYTE.as_pointer()), [args[1]])
    return builder.bitcast(at, kind.as_pointer())


def _define_load(_typing: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, _LLVM_VECTOR), align=1)

    return _VECTOR(array, types.int64), emit


def _define_look_up(_typing: Any, array: Any, offset: Any, indices: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table = builder.load(_address(context, builder, signature, args, _TABLE), align=1)
        wanted = builder.bitcast(args[2], _BYTES)
        if "+avx2" in context.codegen().magic_tuple()[2]:
            twice = builder.shuffle_vector(table, table, ir.VectorType(_INDEX, 32)([*range(32)]))
            shuffle = builder.module.declare_intrinsic(
                "llvm.x86.avx2.pshuf.b", fnty=ir.FunctionType(_BYTES, [_BYTES, _BYTES])
            )
            return builder.bitcast(builder.call(shuffle, [twice, wanted]), _LLVM_VECTOR)
        found = _BYTES(ir.Undefined)
        for place in map(_INDEX, range(32)):
            byte = builder.extract_element(table, builder.extract_element(wanted, place))
            found = builder.insert_element(found, byte, place)
        return builder.bitcast(found, _LLVM_VECTOR)

    return _VECTOR(array, types.int64, _VECTOR), emit


def _define_zero_bytes(_typing: Any, words: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zero = builder.icmp_unsigned("==", builder.bitcast(args[0], _BYTES), _BYTES(None))
        return builder.zext(builder.bitcast(zero, _INDEX), _LLVM_VECTOR.element)

    return types.int64(_VECTOR), emit


def _define_load_32(_typing: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value = builder.load(_address(context, builder, signature, args, _INDEX))
        return builder.zext(value, _LLVM_VECTOR.element)

    return types.int64(array, types.int64), emit


def _define_store_32(_typing: Any, array: Any, offset: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args, _INDEX)
        builder.store(builder.trunc(args[2], _INDEX), address)

    return types.void(array, types.int64, types.int64), emit


vector = cast("Callable[[int, int, int, int], Vector]", intrinsic(_define_vector))
# union(words): the four lanes or-ed into one word.
union = cast("Callable[[Vector], int]", intrinsic(_define_union))
# spread_union(words): `spread(union(words))`, without the slow trip through a plain register.
spread_union = cast("Callable[[Vector], Vector]", intrinsic(_define_spread_union))
# These take a vector as 32 bytes, and an array with an offset in bytes.
load = cast("Callable[[Any, int], Vector]", intrinsic(_define_load))
# look_up(array, offset, indices): for each index, from 0 to 15, that byte from the offset on.
look_up = cast("Callable[[Any, int, Vector], Vector]", intrinsic(_define_look_up))
# zero_bytes(vector): a bit for each byte, which is set if the byte is 0.
zero_bytes = cast("Callable[[Vector], int]", intrinsic(_define_zero_bytes))
load_32 = cast("Callable[[Any, int], int]", intrinsic(_define_load_32))
store_32 = cast("Callable[[Any, int, int], None]", intrinsic(_define_store_32))


@kernel
def spread(bits: int) -> Vector:
    return vector(bits, bits, bits, bits)
