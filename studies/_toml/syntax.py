"""From a file's text to its keys and values."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

from tandem.studies._errors import FileError

_MAX_DEPTH = 8


def table_of(text: str, origin: str, known_format: int) -> dict[str, Any]:
    """The file's keys and values, with each key in its plain spelling."""
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise FileError(f"{origin} is not in UTF-8 (line {line}): save it again in that encoding")
    try:
        table = _plain_keys(tomllib.loads(text), origin)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{origin} is not TOML: {error}{_syntax_hint(text, str(error))}") from None
    if str(found := table.pop("format", known_format)) != str(known_format):
        raise FileError(
            f"{origin} has format {str(found)[:20]!r}, and this Tandem reads format "
            f"{known_format}: {'please upgrade' if str(found).isdecimal() else 'correct that line'}"
        )
    return dict(table)


def plain_key(key: str) -> str:
    return re.sub("[ -]", "_", key.strip().lower())


def key_of(table: Iterable[str], plain: str) -> str:
    """As a file spells it, if it has it at all."""
    return next((key for key in table if plain_key(key) == plain), plain)


def _plain_keys(value: Any, origin: str, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        raise FileError(f"{origin} nests its tables or lists too deeply")
    if isinstance(value, list):
        return [_plain_keys(item, origin, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for key, item in value.items():
        if plain_key(key) in table:
            raise FileError(f"{origin} has {key[:40]!r} in two spellings: use {plain_key(key)}")
        table[plain_key(key)] = _plain_keys(item, origin, depth + 1)
    return table


def _syntax_hint(text: str, message: str) -> str:
    found = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    hints = {
        "[\u2018\u2019\u201c\u201d\u201e]": 'use straight quotes, "like these"',
        r"(?i)=\s*(true|false|yes|no)\s*(#|$)": "write true or false, in small letters",
        r"=\s*0\d": "put a number that begins with 0 in quotes",
        r"=\s*\d+[, ]\d": "write numbers without spaces or commas, as in 50000 or 0.5",
        r'=\s*"[^"]*\\': "write / in a path, or use 'single quotes'",
        r"=\s*\[?\s*[^\W\d]": "put text in quotes",
    }
    if "overwrite" in message or "twice" in message:
        return "; this is given twice, so delete one"
    return next((f"; {hint}" for pattern, hint in hints.items() if re.search(pattern, line)), "")
