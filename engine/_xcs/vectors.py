"""Looking at a chunk of slots at once, in LLVM's portable vectors.

Left to itself, the compiler unrolls these loops and runs them one slot at a time.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

CHUNK = 16
_INDEX, _WORD = ir.IntType(32), ir.IntType(64)


def _load(context: Any, builder: Any, kind: Any, array: Any, at: Any, element: Any) -> Any:
    vector = ir.VectorType(element, CHUNK)
    address = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
    return builder.load(builder.bitcast(address, vector.as_pointer()), align=8, typ=vector)


def _shuffle(builder: Any, vector: Any, places: list[int]) -> Any:
    order = ir.VectorType(_INDEX, len(places))(places)
    return builder.shuffle_vector(vector, vector.type(ir.Undefined), order)


def _spread(builder: Any, word: Any) -> Any:
    first = builder.insert_element(ir.VectorType(_WORD, CHUNK)(ir.Undefined), word, _INDEX(0))
    return _shuffle(builder, first, [0] * CHUNK)


def _equal(builder: Any, one: Any, other: Any) -> Any:
    hits = builder.icmp_signed("==", one, other)
    return builder.zext(builder.bitcast(hits, ir.IntType(CHUNK)), _WORD)


def _define_fitting(_typing: Any, care: Any, value: Any, _start: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cares = _load(context, builder, care, args[0], args[2], _WORD)
        values = _load(context, builder, value, args[1], args[2], _WORD)
        return _equal(builder, builder.and_(cares, _spread(builder, args[3])), values)

    return types.int64(care, value, types.int64, types.int64), emit


def _define_holding(_typing: Any, values: Any, _start: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        loaded = _load(context, builder, values, args[0], args[1], _WORD)
        return _equal(builder, loaded, _spread(builder, args[2]))

    return types.int64(values, types.int64, types.int64), emit


def _define_chunk_sum(_typing: Any, values: Any, _start: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = _load(context, builder, values, args[0], args[1], ir.DoubleType())
        while half := vector.type.count // 2:
            low, high = ([*range(start, start + half)] for start in (0, half))
            vector = builder.fadd(_shuffle(builder, vector, low), _shuffle(builder, vector, high))
        return builder.extract_element(vector, _INDEX(0))

    return types.float64(values, types.int64), emit


# fitting(care, value, start, word): a bit for each slot from `start` where word & care == value.
# The arrays are taken as flat.
fitting = cast("Callable[[Any, Any, int, int], int]", intrinsic(_define_fitting))
# holding(values, start, word): likewise, where the value is that word.
holding = cast("Callable[[Any, int, int], int]", intrinsic(_define_holding))
# chunk_sum(values, start): added in pairs, in the same order on every processor.
chunk_sum = cast("Callable[[Any, int], float]", intrinsic(_define_chunk_sum))
