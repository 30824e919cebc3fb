"""The decorator for functions that compiled code calls, and the arrays that they work on."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])

# The numpy error model drops Python's test for division by zero from the hot loops. Nothing calls a
# kernel from C, and a wrapper for that would add a fifth to the time of compiling.
OPTIONS: Any = {"error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Let compiled code call `function`. It is compiled into each caller, never on its own.

    Avoid `:=` in a kernel: numba can lose the value when it is also the condition of a branch.
    """
    register_jitable(**OPTIONS)(function)
    return function


def lean_kernel(function: F) -> F:
    """A kernel that counts no references, and so can make no array.

    Counting costs a call for every array in a tuple, each time that the tuple is handed on.
    """
    register_jitable(**OPTIONS, _nrt=False)(function)
    return function


def float_kernel(function: F) -> F:
    """A lean kernel whose sums may be reordered into vectors, and so differ between processors."""
    register_jitable(**OPTIONS, _nrt=False, fastmath=True)(function)
    return function
