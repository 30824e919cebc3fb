"""Operations on 64-bit words, for compiled code only.

Every word is an int64, so that numba never meets signed with unsigned and makes a float of them.
A word that may use bit 63 needs `shift_down`, `wrapping_add` and `drop_lowest` in place of `>>`,
`+` and `-`: those extend the sign, or are undefined on overflow.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.processors import SLOW_PDEP

_WORD = ir.IntType(64)


def word(bits: int) -> int:
    """The int64 with the same 64 bits as the non-negative `bits`. For constants, in Python."""
    return bits - (1 << 64) if bits >> 63 else bits


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(_typing: Any, a: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, *args)

    return cast("Callable[[int], int]", intrinsic(define))


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int, int], int]:
    def define(_typing: Any, a: Any, b: Any) -> Any:
        signature = types.int64(types.int64, types.int64)
        return signature, lambda _c, builder, _s, args: emit(builder, *args)

    return cast("Callable[[int, int], int]", intrinsic(define))


signed = _unary(lambda _builder, number: number)  # makes a word of any narrower integer
count = _unary(lambda builder, bits: builder.ctpop(bits))
lowest = _unary(lambda builder, bits: builder.cttz(bits, ir.Constant(ir.IntType(1), 0)))
drop_lowest = _unary(lambda builder, bits: builder.and_(bits, builder.sub(bits, _WORD(1))))
shift_down = _binary(lambda builder, bits, places: builder.lshr(bits, places))
wrapping_add = _binary(lambda builder, a, b: builder.add(a, b))


def _portable_nth_bit(bits: int, n: int) -> int:
    for _ in range(n):
        bits = drop_lowest(bits)
    return bits ^ drop_lowest(bits)


def _define_nth_bit(_typing: Any, bits: Any, n: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _, processor, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or processor in SLOW_PDEP:
            return context.compile_internal(builder, _portable_nth_bit, signature, args)
        pdep = builder.module.declare_intrinsic(
            "llvm.x86.bmi.pdep.64", fnty=ir.FunctionType(_WORD, [_WORD, _WORD])
        )
        return builder.call(pdep, [builder.shl(_WORD(1), args[1]), args[0]])

    return types.int64(types.int64, types.int64), emit


# nth_bit(bits, n): a word that holds only the n-th lowest set bit of `bits`, counted from 0.
nth_bit = cast("Callable[[int, int], int]", intrinsic(_define_nth_bit))


@kernel
def list_bits(bits: int, offset: int, moves: Ints, n: int) -> int:
    """Append `offset` plus the index of each set bit to `moves[:n]`; return the new length."""
    while bits:
        moves[n] = offset + lowest(bits)
        n += 1
        bits = drop_lowest(bits)
    return n


@kernel
def list_words(values: tuple[int, ...], words: Ints) -> int:
    """Fill `words` with `values`, and return their count."""
    for index, value in enumerate(values):
        words[index] = value
    return len(values)
