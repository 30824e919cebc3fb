"""The language that the window speaks. It is English until `speak` is given another.

A message is known by its English text, as in gettext. Nothing that is stored may pass through
here, so errors are raised in English, and `tr_error` translates them where they are shown.
"""

import re
import string
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

ERROR, PROTOCOL, SIDE = "error", "protocol", "side"  # contexts of messages

_FIELD = re.compile(r"\{\d\}")
_LONGEST_ERROR = 1000


@dataclass(frozen=True, eq=False)
class Language:
    code: str = "en"
    name: str = "English"  # in its own words
    by_model: bool = False  # whether some of it is model-translated
    # By context and English text: the translation, or one for each plural form.
    messages: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict, repr=False)
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    point: str = "."
    thousands: str = ","

    @cached_property
    def errors(self) -> list[tuple[re.Pattern[str], str]]:
        """A pattern for each, the most particular first, and its translation."""
        known = {en: said[0] for (context, en), said in self.messages.items() if context == ERROR}
        return [
            (re.compile("(.*?)".join(map(re.escape, _FIELD.split(english))), re.S), known[english])
            for english in sorted(known, key=lambda text: -len(_FIELD.sub("", text)))
        ]


ENGLISH = Language()
_spoken = ENGLISH


def speak(language: Language) -> None:
    """For every thread. Text that is already on the screen stays as it is."""
    global _spoken
    _spoken = language


def spoken_language() -> Language:
    return _spoken


def numeral(value: float, spec: str) -> str:
    """`format`, with the language's decimal point and thousands separator."""
    return format(value, spec).translate({ord("."): _spoken.point, ord(","): _spoken.thousands})


class _Formatter(string.Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        return numeral(value, spec) if isinstance(value, int | float) else format(value, spec)


class _Phrase(str):
    """Its `format` writes numbers as the language does."""

    def format(self, *values: object, **named: object) -> str:
        return _Formatter().vformat(self, values, named)


def tr(text: str, context: str = "") -> str:
    """`context` tells apart two meanings of one English text."""
    return _Phrase(_spoken.messages.get((context, text), (text,))[0])


def trn(one: str, several: str, count: float) -> str:
    """The plural form that goes with `count`. A fraction takes the last."""
    if forms := _spoken.messages.get(("", one)):
        form = len(forms) if count % 1 else _spoken.plural_form(int(count))
        return _Phrase(forms[min(form, len(forms) - 1)])
    return _Phrase(one if count == 1 else several)


def lines_of(text: str) -> Iterator[tuple[str, str]]:
    """Each line's bullet, and its message."""
    for line in text.split("\n"):
        yield "- " * line.startswith("- "), line.removeprefix("- ")


def tr_text(text: str, context: str = "") -> str:
    """For text from a file. A line that the language does not have stays as it was typed."""
    return "\n".join(bullet + tr(line, context) for bullet, line in lines_of(text))


def tr_error(error: object) -> str:
    """A cause within it is translated too. What the system or a file has said stays as it is."""
    text = str(error)
    for pattern, translation in _spoken.errors if len(text) < _LONGEST_ERROR else ():
        if parts := pattern.fullmatch(text):
            return translation.format(*map(tr_error, parts.groups()))
    return text
