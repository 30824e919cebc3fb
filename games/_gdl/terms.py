"""The terms that a rule sheet is made of."""

import re
from typing import TypeAlias

from tandem.games._errors import SheetError

Term: TypeAlias = "str | tuple[Term, ...]"  # a word, or a name with its arguments

MAX_NESTING, MAX_WORD = 30, 100


def show(term: Term) -> str:
    return term if isinstance(term, str) else f"({' '.join(map(show, term))})"


def naturally(text: str) -> list[tuple[int, str]]:
    """An order in which 2 comes before 10."""
    return [
        (len(part), part) if n % 2 else (0, part)
        for n, part in enumerate(re.split("([0-9]+)", text))
    ]


def name_of(atom: Term) -> str:
    return atom if isinstance(atom, str) else str(atom[0])


def arguments(atom: Term) -> tuple[Term, ...]:
    return () if isinstance(atom, str) else atom[1:]


def variables(term: Term) -> set[str]:
    if isinstance(term, str):
        return {term} if term.startswith("?") else set()
    return set().union(*map(variables, term))


def checked_word(token: str, line: int) -> str:
    if len(token) > MAX_WORD or not token.isprintable() or "\ufffd" in token or token == "?":
        raise SheetError(f"{token[:20]!r} cannot be a name; is this a rule sheet, in UTF-8?", line)
    return token
