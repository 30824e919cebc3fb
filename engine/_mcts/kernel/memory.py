"""Two hints about memory. Neither changes a result."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

T = TypeVar("T")


class _Identity(Protocol):
    def __call__(self, value: T, /) -> T: ...


def _define_borrowed(_typing: Any, value: Any) -> Any:
    def strip(context: Any, builder: Any, kind: Any, item: Any) -> Any:
        if isinstance(kind, types.Array):
            array = context.make_array(kind)(context, builder, item)
            array.meminfo = array.meminfo.type(None)
            return array._getvalue()
        if isinstance(kind, types.BaseTuple):
            parts = [
                strip(context, builder, part, builder.extract_value(item, index))
                for index, part in enumerate(cast("Any", kind))
            ]
            return context.make_tuple(builder, kind, parts)
        return item

    return value(value), lambda context, builder, _s, args: strip(context, builder, value, args[0])


def _define_prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), ir.IntType(8).as_pointer())
        number = ir.IntType(32)
        hint = builder.module.declare_intrinsic(
            "llvm.prefetch.p0", fnty=ir.FunctionType(ir.VoidType(), [address.type, *[number] * 3])
        )
        builder.call(hint, [address, number(0), number(3), number(1)])  # read, keep, data
        return context.get_dummy_value()

    return types.none(array, types.int64), emit


# borrowed(value): the same arrays without reference counts, which numba would otherwise update
# atomically at every call. Only for a compiled entry's arguments, which Python keeps alive.
borrowed = cast("_Identity", intrinsic(_define_borrowed))
# prefetch(array, index): start loading an element. The index may be out of range.
prefetch = cast("Callable[[Any, int], None]", intrinsic(_define_prefetch))
