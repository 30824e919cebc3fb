"""Mutable state for compiled code: a numpy record, described and typed by a class.

A record is passed as one pointer and holds its arrays inline, so kernels count no references.
"""

import functools
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Floats = NDArray[np.float64]

_SCALARS = {bool: np.bool_, int: np.int64, float: np.float64}


def new_record(layout: type[T]) -> T:
    """All zeros. A field is a bool, an int, a float or `Annotated[Ints or Floats, *shape]`."""
    return cast("T", np.zeros(1, _dtype(cast("type", layout))).view(np.recarray)[0])


@functools.cache
def _dtype(layout: type) -> np.dtype[Any]:
    fields: list[Any] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        if hint in _SCALARS:
            fields.append((name, _SCALARS[hint]))
        else:
            array, *shape = get_args(hint)
            fields.append((name, np.float64 if array == Floats else np.int64, tuple(shape)))
    return np.dtype(fields, align=True)
