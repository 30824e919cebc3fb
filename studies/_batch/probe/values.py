"""An observation as plain data, to compare it; and as named values, to see what is new in it."""

import enum
import functools
import itertools
import re
import zlib
from collections import deque
from collections.abc import Hashable, Mapping
from typing import Any

from tandem.studies._common.own_code import one_line

Values = dict[Any, Hashable]

SCALARS = frozenset({int, bool, str, type(None)})
_SETS = (set, frozenset)
_ROWS = (list, tuple, deque, *_SETS)
_DEEPEST, _SHORT, _LONGEST_ARRAY = 12, 32, 1024
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def plain(value: Any, depth: int = 0) -> Any:
    """A copy that JSON can hold, and that is equal in every process."""
    if type(value) in SCALARS:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, float):
        return float(value) if value == value else "nan"
    if depth > _DEEPEST:
        return "..."
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, _ROWS):
        items = [plain(item, depth + 1) for item in value]
        return sorted(items, key=repr) if isinstance(value, set | frozenset) else items
    if hasattr(value, "tolist"):
        if getattr(value, "size", 0) > _LONGEST_ARRAY:
            return f"an array with the checksum {zlib.crc32(value.tobytes())}"
        return plain(value.tolist(), depth + 1)
    if hasattr(value, "__dict__") and _ADDRESS.search(repr(value)):
        return plain(vars(value), depth + _DEEPEST // 3)  # objects refer to each other
    return _ADDRESS.sub("", repr(value))


def difference(one: Any, other: Any, name: str = "") -> tuple[str, str] | None:
    """Where two plain values first differ, and how."""
    if one == other:
        return None
    if isinstance(one, dict) and isinstance(other, dict):
        key = next(k for k in [*one, *other] if one.get(k, ...) != other.get(k, ...))
        return difference(one.get(key, "(missing)"), other.get(key, "(missing)"), key)
    if isinstance(one, list) and isinstance(other, list) and name == "actions":
        one, other = [a for a in one if a not in other], [a for a in other if a not in one]
    if isinstance(one, str) and isinstance(other, str) and "\n" in one:
        lines = enumerate(itertools.zip_longest(one.split("\n"), other.split("\n")), 1)
        number, pair = next((n, pair) for n, pair in lines if pair[0] != pair[1])
        return (
            name,
            f"line {number} is {one_line(pair[0], repr, 80)} against {one_line(pair[1], repr, 80)}",
        )
    first, second = repr(one), repr(other)
    same = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
    start = max(same - 30, 0)
    shown = ("..." * bool(start) + one_line(text[start:], limit=80) for text in (first, second))
    return name, " against ".join(shown)


def spread(
    items: Any, into: Values, prefix: str = "", modules: Any = None, depth: int = 0
) -> Values:
    """Each part gets a name, such as `bag.wood` or `len(deck)`. Floats are rounded.

    With `modules`, objects of their classes are looked into, and long rows are only counted.
    """
    for key, value in items:
        kind, name = type(value), f"{prefix}{key}"
        if kind in SCALARS:
            into[name] = value
        elif kind is float:
            into[name] = round(value, 2 if -1 < value < 1 else 1)
        elif depth > 3:
            continue
        elif kind is list:
            _spread_row(name, value, into, modules, depth)
        elif isinstance(value, dict):
            into[f"len({name})"] = len(value)
            if len(value) <= _SHORT:
                spread(value.items(), into, f"{name}.", modules, depth + 1)
            elif modules is None:
                into[name] = hash(repr(value))
        elif isinstance(value, _ROWS):
            _spread_row(name, value, into, modules, depth)
        elif isinstance(value, enum.Enum):
            into[name] = value.name
        elif hasattr(value, "tolist") and hasattr(value, "size"):
            if value.size > _SHORT:
                into[name] = zlib.crc32(value.tobytes()) if modules is None else None
            else:
                listed = value.ravel().tolist() if value.ndim else value.tolist()
                spread([(key, listed)], into, prefix, modules, depth)
        elif (modules is None or kind.__module__ in modules) and hasattr(value, "__dict__"):
            spread(vars(value).items(), into, f"{name}.", modules, depth + 1)
    return into


@functools.lru_cache(4096)
def _row_names(name: str) -> tuple[str, str, list[str]]:
    return f"len({name})", f"sum({name})", [f"{name}.{place}" for place in range(_SHORT // 4)]


def _spread_row(name: str, row: Any, into: Values, modules: Any, depth: int) -> None:
    length, total, places = _row_names(name)
    into[length] = size = len(row)
    if size <= _SHORT and SCALARS.issuperset(map(type, row)):
        unordered = isinstance(row, _SETS)
        into[name] = frozenset(row) if unordered else tuple(row)
        into[total] = sum(map(bool, row))
        if size <= len(places) and not unordered:
            into.update(zip(places, row))  # noqa: B905 - the keyword is slow
    elif size <= len(places) and not isinstance(next(iter(row), None), _ROWS):
        spread(enumerate(row), into, f"{name}.", modules, depth + 1)
    elif modules is None:
        into[name] = hash(repr(plain(row)) if "0x" in (text := repr(row)) else text)


def leaves(value: Any, name: str = "") -> dict[str, Any]:
    """Every single value in a plain one, for a rule to speak of."""
    if isinstance(value, dict):
        parts = [(f"{name}.{key}" if name else key, item) for key, item in value.items()]
    elif isinstance(value, list):
        if all(isinstance(item, str) and len(item) > 1 for item in value):
            return {f"len({name})": len(value)} | {f"{item!r} in {name}": True for item in value}
        parts = [(f"len({name})", len(value))]
        parts += [(f"{name}[{index}]", item) for index, item in enumerate(value[: 2 * _SHORT])]
    else:
        return {name: value}
    return {key: leaf for part, item in parts for key, leaf in leaves(item, part).items()}
