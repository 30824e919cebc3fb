"""What pydantic finds wrong, in the words of someone who typed the file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tandem.studies._common.errors import FileError, Problem
from tandem.studies._common.toml.characters import (
    false_closing_quote,
    first_lookalike,
    named,
    remedy,
)
from tandem.studies._common.toml.shape import shapes_of
from tandem.studies._common.toml.syntax import TomlTable
from tandem.studies._common.toml.tokens import tokens
from tandem.studies._common.toml.values import TomlSection
from tandem.studies._common.words import listed, suggest

S = TypeVar("S", bound=TomlSection)
MOST_PROBLEMS = 1000

_EXPECTED = {
    "bool_type": "true or false, without quotes",
    "int_type": "a whole number, without quotes or separators",
    "float_type": "a number, without quotes",
    "finite_number": "a finite number",
    "string_type": "text in quotes",
    "tuple_type": "a list in square brackets",
    "model_type": "a table of keys",
}
_ABOUT_A_WORD = ("extra_forbidden", "literal_error", "value_error")
_LIMITS = {
    "greater_than": "must be above {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_pattern_mismatch": "is filled in by Tandem: remove it",
    "string_too_short": "is empty: fill it in",
    "string_too_long": "is too long: the limit is {max_length:,} characters",
    "too_short": "has too few entries: it needs {min_length}",
    "too_long": "has too many entries: the limit is {max_length}",
}


def checked(model: type[S], table: Any, origin: str, under: str = "") -> S:
    """For a file whose first fault is all that its author needs to hear of."""
    if not isinstance(table, dict):
        keys = ", ".join(f"{key} = ..." for key in model.model_fields)
        raise FileError(f"{origin}: {under} must be like {{ {keys} }}")
    try:
        return model.model_validate(table)
    except ValidationError as error:
        problem = next(problems(error.errors(), model, table))
        raise FileError(f"{origin}: {under}{'.' * bool(under)}{problem}") from None


def problems(
    errors: Sequence[ErrorDetails], root: type[TomlSection], table: Any
) -> Iterator[Problem]:
    """At most `MOST_PROBLEMS`. `table` is what was validated."""
    # A list that only seems short because its entries are faulty is not a second fault.
    outer = {error["loc"][:length] for error in errors for length in range(len(error["loc"]))}
    inner = [error for error in errors if error["loc"] not in outer]
    described = [(error, _cause(error, root)) for error in inner[:MOST_PROBLEMS]]
    guesses = {(error["loc"][:-1], cause) for error, cause in described}
    lines = _lines_of_strings(table.source if isinstance(table, TomlTable) else "")
    for error, cause in described:
        place = error["loc"]
        misspelt = (place[:-1], f"is not a key: did you mean {place[-1]}?") in guesses
        if not (error["type"] == "missing" and misspelt):
            yield Problem(_key(place), _with_lookalike(error, cause, lines))


def _spelling(text: str) -> str:
    return re.sub(r"""[\s_"'-]+""", "", text.lower())


def _lines_of_strings(source: str) -> dict[str, list[int]]:
    lines = defaultdict(list)
    for token in tokens(source):
        if token.kind == "string" and not token.text.isascii():
            lines[_spelling(token.text)].append(token.line)
    return lines


def _with_lookalike(error: ErrorDetails, cause: str, lines: dict[str, list[int]]) -> str:
    """A key, a fixed word or a name may look right and yet hold an en dash."""
    typed = error["loc"][-1] if error["type"] == "extra_forbidden" else error["input"]
    if error["type"] == "too_short" and isinstance(typed, list):
        typed = next((one for one in typed if false_closing_quote(str(one))), None)
    elif error["type"] not in _ABOUT_A_WORD or cause.startswith("holds"):  # which prose may too
        return cause
    if not (isinstance(typed, str) and (character := first_lookalike(typed))):
        return cause
    numbers = [str(number) for number in dict.fromkeys(lines.get(_spelling(typed), ()))][:5]
    where = f" on line{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else ""
    stop = "" if cause.endswith("?") else "."
    return f"{cause}{stop} It has {named(character)}{where}: {remedy(character)}"


def _key(place: Sequence[int | str]) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in place)
    return "".join(parts).lstrip(".")


def _section_at(place: Sequence[int | str], section: type[TomlSection]) -> type[TomlSection]:
    for part in place:
        if isinstance(part, str):
            section = shapes_of(section)[part].section or section
    return section


def _homes(key: str, section: type[TomlSection], path: str = "") -> Iterator[str]:
    for name, shape in shapes_of(section).items():
        if "linked" in shape.marks:
            continue
        if name == key:
            yield f"under [{path.lstrip('.')}]" if path else "at the top, before any [section]"
        if inner := shape.section:
            yield from _homes(key, inner, f"{path}.{name}" + ".NAME" * ("named" in shape.marks))


def _cause(error: ErrorDetails, root: type[TomlSection]) -> str:
    kind, place, context = error["type"], error["loc"], error.get("ctx", {})
    last = max(index for index, part in enumerate(place) if isinstance(part, str))
    key, section = str(place[last]), _section_at(place[:last], root)
    if kind == "extra_forbidden":
        if homes := list(_homes(key, root)):
            return f"is not a key here: it belongs {' or '.join(homes)}"
        return f"is not a key: {suggest(key, section.model_fields)}"
    shape, typed = shapes_of(section)[key], repr(error["input"])[:60]
    if kind == "missing":
        return "is missing: add it" + (f", as {' or '.join(shape.words)}" if shape.words else "")
    if kind == "literal_error":
        return f"cannot be {typed}: {suggest(error['input'], shape.words)}"
    if kind == "tuple_type" and "named" in shape.marks:
        return f"must be tables with names: head each with [{key}.NAME]"
    if kind == "tuple_type" and shape.section:
        return f"must be a list of tables: head each with [[{key}]], in double brackets"
    if kind in _EXPECTED:
        return f"must be {_EXPECTED[kind]}, not {typed}"
    if kind in _LIMITS:
        return _LIMITS[kind].format(**context).removesuffix(".0")
    return str(context.get("error", error["msg"]))
