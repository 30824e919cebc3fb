"""Characters that a word processor or another keyboard puts in the place of plain ones."""

import re
import unicodedata

_DOUBLE = "\u201c\u201d\u201e\u201f\xab\xbb\u2033\uff02\u300c\u300d"
_SINGLE = "\u2018\u2019\u201a\u201b\u2039\u203a\u2032\uff07\xb4"
QUOTES = _DOUBLE + _SINGLE
_PLAIN = {"\u2212": "-", "\u3001": ",", "\u060c": ",", "\u3002": ".", "\u3010": "[", "\u3011": "]"}
# What stands between two values of a list, or of an inline table.
_BETWEEN_VALUES = re.compile(
    rf"""[{QUOTES}"'](?: ?[,;\uff0c\u3001] ?(?:[\w-]+ ?= ?)?| )[{QUOTES}"']"""
)


def named(character: str) -> str:
    """As in: the character — (em dash, U+2014)."""
    name = unicodedata.name(character, "unnamed").lower()
    code = f"U+{ord(character):04X}"
    return f"{character} ({name}, {code})" if character.isprintable() else f"a {name} ({code})"


def remedy(character: str) -> str:
    category = unicodedata.category(character)
    plain = _PLAIN.get(character) or unicodedata.normalize("NFKC", character)
    if character in QUOTES:
        return 'use straight quotes, "like these"'
    if category == "Zs":
        return "type an ordinary space instead"
    if category == "Pd":
        return "type - instead"
    return f"type {plain} instead" if plain.isascii() else "delete it"


def first_lookalike(text: str) -> str | None:
    """The first character that passes for ASCII, or cannot be seen."""
    for character in re.findall(r"[^\x00-\x7f]", text):
        if (
            character in QUOTES
            or character in _PLAIN
            or unicodedata.category(character) in ("Pd", "Zs", "Zl", "Zp", "Cf")
            or unicodedata.normalize("NFKC", character).isascii()
        ):
            return str(character)
    return None


def false_closing_quote(value: str) -> str | None:
    """A curly quote that was meant to end the value, so that it has swallowed the next one.

    In a sentence, such a quote closes a quotation that an earlier one opened.
    """
    for between in _BETWEEN_VALUES.finditer(value):
        before = value[: between.start()]
        doubles = len(re.findall(f'[{_DOUBLE}"]', before))
        opened = doubles % 2 or re.search(rf"(?<![a-zA-Z\xc0-\u024f])[{_SINGLE}']\w", before)
        if not opened and (quote := re.search(f"[{QUOTES}]", between[0])):
            return quote[0]
    return None
