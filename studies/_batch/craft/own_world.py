"""A developer's own world, with each of its answers checked."""

import contextlib
import numbers
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from tandem.engine._crafting.actor import Crash
from tandem.games._crafting.interface import Observation
from tandem.studies._batch.probe.values import plain
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe, load_function, one_line

_METHODS = ("observe", "move", "pick_up", "craft", "reset")  # it may lack discard and place
_PARTS = ("position", "heights", "items", "inventory", "stations", "over")


class OwnWorld:
    def __init__(self, text: str, folder: str, seed: int, stock: Mapping[str, int]) -> None:
        """`text` is like camp.py:Camp."""
        self._name = text
        with self._guarded(f"{text}(seed, stock)"):
            self._world = load_function(text, folder)(seed, dict(stock))
        if missing := [name for name in _METHODS if not callable(getattr(self._world, name, None))]:
            raise CodeError(f"{text} lacks the methods {', '.join(missing)}")
        self.reset()

    @contextlib.contextmanager
    def _guarded(self, what: str) -> Iterator[None]:
        try:
            with contextlib.redirect_stdout(sys.stderr):
                yield
        except CodeError:
            raise
        except (Exception, SystemExit) as error:
            raise CodeError(f"{what} failed: {': '.join(describe(error))}") from None

    def reset(self) -> None:
        self._acted = False
        with self._guarded(f"{self._name}.reset()"):
            self._world.reset()

    def observe(self) -> Observation:
        """What goes wrong after an action is a finding. After a reset, it is bad input."""
        try:
            with self._guarded(f"{self._name}.observe()"):
                return _checked(self._world.observe(), f"{self._name}.observe()")
        except CodeError as error:
            if self._acted:
                raise Crash(str(error)) from None
            raise

    def _act(self, method: str, argument: str) -> None:
        action: Callable[[str], object] = getattr(self._world, method, lambda _: None)
        self._acted = True
        try:
            with contextlib.redirect_stdout(sys.stderr):
                action(argument)
        except (Exception, SystemExit) as error:
            raise Crash(f"{method}({argument!r}) raised {': '.join(describe(error))}") from None

    def move(self, direction: str) -> None:
        self._act("move", direction)

    def pick_up(self, item: str) -> None:
        self._act("pick_up", item)

    def discard(self, item: str) -> None:
        self._act("discard", item)

    def craft(self, item: str) -> None:
        self._act("craft", item)

    def place(self, station: str) -> None:
        self._act("place", station)


def _checked(seen: Any, source: str) -> Observation:
    def bag(counts: Any) -> dict[str, int]:
        for name, count in counts.items():
            if not (isinstance(count, numbers.Real) and float(count) >= 0):
                raise CodeError(f"{source} has {count!r:.40} as the count of {name!s:.40}")
        return {str(name): int(count) for name, count in counts.items() if count}

    with contextlib.suppress(AttributeError, LookupError, OverflowError, TypeError, ValueError):
        heights, (x, y) = seen["heights"], seen["position"]
        items = {(int(a), int(b)): bag(pile) for (a, b), pile in seen["items"].items() if pile}
        (width,), _ = set(map(len, heights)), float(heights[0][0])
        stations = {
            (int(a), int(b)): [name] if isinstance(name, str) else sorted(map(str, name))
            for (a, b), name in seen.get("stations", {}).items()
        }
        if all(0 <= a < width and 0 <= b < len(heights) for a, b in [(x, y), *items, *stations]):
            others = ((one_line(key), plain(seen[key])) for key in seen if key not in _PARTS)
            return {
                "position": (int(x), int(y)),
                "heights": heights,
                "items": items,
                "inventory": bag(seen["inventory"]),
                "stations": stations,
                "over": bool(seen.get("over")),
                "facts": {key: one for key, one in others if isinstance(one, int | float | str)},
            }
    raise CodeError(
        f"{source} must return a dict of position (x, y), heights (equal rows of numbers), "
        "items ({(x, y): {name: count}}, all on the map), inventory ({name: count}) and any "
        "stations ({(x, y): name})"
    )


def layout(seen: Observation) -> dict[str, Any]:
    """A copy of all that a reset must restore."""
    return {part: plain(seen.get(part)) for part in _PARTS} | {
        "heights": np.array(seen["heights"]).tolist()
    }
