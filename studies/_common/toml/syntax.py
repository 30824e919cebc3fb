"""From a file's text to its keys and values."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

from tandem.studies._common.errors import FileError
from tandem.studies._common.toml.characters import QUOTES, first_lookalike, named, remedy
from tandem.studies._common.toml.tokens import tokens

_MAX_DEPTH = 8
_MOST_DOTS = 32  # in one key; the parsers' time and memory grow with the square of their number
_MOST_LINES = 20


class TomlTable(dict[str, Any]):
    """Keys and values that remember their file's text, so that a message can name a line."""

    source = ""


def table_of(text: str, origin: str, known_format: int) -> dict[str, Any]:
    """The file's keys and values, with each key in its plain spelling."""
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise FileError(f"{origin} is not in UTF-8 (line {line}): save it again in that encoding")
    _check_dotted_keys(text, origin)
    try:
        table: TomlTable = _plain_keys(tomllib.loads(text), origin, text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{origin} is not TOML: {_explained(text, str(error))}") from None
    if str(version := table.pop("format", known_format)) != str(known_format):
        raise FileError(
            f"{origin} has format {str(version)[:20]!r}, and this Tandem reads format "
            f"{known_format}: "
            + ("please upgrade" if str(version).isdecimal() else "correct that line")
        )
    return table


def plain_key(key: str) -> str:
    return re.sub("[ -]", "_", key.strip().lower())


def key_of(table: Iterable[str], plain: str) -> str:
    """As a file spells it, if it has it at all."""
    return next((key for key in table if plain_key(key) == plain), plain)


def _check_dotted_keys(text: str, origin: str) -> None:
    dots = 0
    for token in tokens(text):
        dots = 0 if token.kind == "end" else dots + (token.kind == "dot")
        if dots > _MOST_DOTS:
            raise FileError(
                f"{origin} nests its tables too deeply: line {token.line} has a key with more than "
                f"{_MOST_DOTS} dots; if it is text, put it in quotes"
            )


def _plain_keys(value: Any, origin: str, source: str, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        raise FileError(f"{origin} nests its tables or lists too deeply")
    if isinstance(value, list):
        return [_plain_keys(item, origin, source, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    table = TomlTable()
    table.source = source
    for key, item in value.items():
        if plain_key(key) in table:
            raise FileError(f"{origin} has {key[:40]!r} in two spellings: use {plain_key(key)}")
        table[plain_key(key)] = _plain_keys(item, origin, source, depth + 1)
    return table


def _explained(text: str, message: str) -> str:
    place = re.search(r"at line (\d+)", message)
    number = int(place[1]) if place else text.rstrip().count("\n") + 1
    if lookalikes := _lookalikes(text, number):
        said = [f"line {line} has {named(one)}: {remedy(one)}" for line, one in lookalikes.items()]
        return "\n  ".join(said[:_MOST_LINES])
    short = message if len(message) < 200 else f"{message[:100]}…{message[-60:]}"
    return short + _syntax_hint(text.split("\n")[number - 1], message)


def _lookalikes(text: str, failed_at: int) -> dict[int, str]:
    """By line, the first that stands in the syntax. None unless one is why the parser failed."""
    lookalikes: dict[int, str] = {}
    for token in tokens(text):
        if token.kind == "bare" and (character := first_lookalike(token.text)):
            lookalikes.setdefault(token.line, character)
        elif token.kind == "string" and token.line <= failed_at:
            if token.text.startswith(('"""', "'" * 3)):
                # A text that is never closed takes in the lines below it, and fails there.
                ending = re.search(
                    rf"""(?m)(?=[{QUOTES}"']{{3}} *$)["']*([{QUOTES}])""", token.text
                )
                if ending and token.line + token.text.count("\n") >= failed_at:
                    return {token.line + token.text.count("\n", 0, ending.start()): ending[1]}
            elif token.line == failed_at and (quote := _meant_to_close(token.text)):
                lookalikes.setdefault(token.line, quote)
    return lookalikes if failed_at in lookalikes else {}


def _meant_to_close(string: str) -> str | None:
    """A curly quote at the end of a string that is never closed, or is closed by the next one."""
    if string[1:].endswith(string[0]):
        quote = re.search(rf"([{QUOTES}])\s*+(?:,\s*+(?:[\w-]++\s*+=\s*+)?|#[^#]*).$", string)
    else:
        quote = re.search(rf"([{QUOTES}])[\s,\]}}]*+(?:#|$)", string)
    return quote[1] if quote else None


def _syntax_hint(line: str, message: str) -> str:
    hints = {
        r"(?i)=\s*(true|false|yes|no)\s*(#|$)": "write true or false, in small letters",
        r"=\s*0\d": "put a number that begins with 0 in quotes",
        r"=\s*\d+[, ]\d": "write numbers without spaces or commas, as in 50000 or 0.5",
        r'=\s*+"[^"\\]*+\\': "write / in a path, or use 'single quotes'",
        r'=\s*+"[^"]++"[^"#,\]]*+"': 'write \\" for a quotation mark inside a text',
        r"=\s*+\[?\s*+[^\W\d]": "put text in quotes",
    }
    if "overwrite" in message or "twice" in message:
        return "; this is given twice, so delete one"
    return next((f"; {hint}" for pattern, hint in hints.items() if re.search(pattern, line)), "")
