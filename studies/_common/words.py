"""Counts and lists in a sentence."""

import difflib
from collections.abc import Iterable, Sequence

_MOST_LISTED = 30


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def suggest(typed: object, known: Iterable[str]) -> str:
    """The likely fix for a word that is not among the known ones."""
    known = list(known)
    close = difflib.get_close_matches(str(typed)[:60], known, n=1)
    more = f" and {len(known) - _MOST_LISTED:,} more" * (len(known) > _MOST_LISTED)
    return (
        f"did you mean {close[0]}?"
        if close
        else f"use one of {', '.join(known[:_MOST_LISTED])}{more}"
    )
