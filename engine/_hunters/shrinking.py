"""Making a failing sequence of steps short, by delta debugging (Zeller and Hildebrandt, 2002)."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_NEAR = 12  # steps, within which two may cancel each other


def shrink(
    steps: Sequence[T],
    fails: Callable[[Sequence[T]], Sequence[T] | None],
    spent: Callable[[], bool],
) -> Sequence[T]:
    """`fails` gives the steps that were really taken up to the same failure, or else None."""
    improved = True
    while improved:
        improved = False
        for size in _sizes(len(steps)):
            # From the end, where a cut leaves what came before as it was.
            end = len(steps)
            while end >= size and not spent():
                taken = fails([*steps[: end - size], *steps[end:]])
                if taken is not None and len(taken) < len(steps):
                    steps, improved, end = taken, True, min(end - size, len(taken))
                else:
                    end -= 1 if size <= 4 else size
        for first, second in () if improved else _pairs(len(steps)):
            if spent():
                break
            taken = fails([step for n, step in enumerate(steps) if n not in (first, second)])
            if taken is not None and len(taken) < len(steps):
                steps, improved = taken, True
                break
    return steps


def _sizes(length: int) -> Iterator[int]:
    """Halves, quarters and so on; then whole rounds of a few players."""
    while length > 4:
        yield length
        length //= 2
    yield from (4, 3, 2, 1)


def _pairs(length: int) -> Iterator[tuple[int, int]]:
    """Such as a step north, and a later one south."""
    for first in range(length):
        yield from ((first, second) for second in range(first + 2, min(first + _NEAR, length)))
