"""What the heading of a roster's column means."""

import difflib
import functools
import re
import unicodedata
from typing import Literal

ColumnRole = Literal["code", "slot", "computer"]

# These keep their meaning whatever stands beside them. Of two for one role, the earlier wins.
ESTABLISHED = (
    *("code", "participant code", "participant", "participant id", "id"),
    *("slot", "slot no", "slot number", "computer", "computer no", "computer number"),
)
_NUMBER = {"#", "no", "nr", "n", "num", "number", "numbers", "nummer", "numero", "id", "ids"}
_PERSON = {"participant", "subject"}
_PERSONAL = {"name", "names", "email", "mail", "phone", "age", "gender", "sex", "notes"}
_RELATED: dict[ColumnRole, str] = {
    "slot": "slot position order sequence allocation platz",
    "computer": "computer pc comp station workstation machine terminal laptop seat desk booth "
    "cubicle rechner ordinateur ordenador",
    "code": "code id pid participant subject pseudonym identifier",
}


def visible(cell: str) -> str:
    """Without zero-width characters, and with ordinary spaces, letters and digits."""
    shown = "".join(one for one in cell if unicodedata.category(one) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", shown).split())


def words(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", visible(heading[:100])).lower()
    joined = r"\b(code|slot|computer|participant|subject)(no|nr|num|number|id|code)\b"
    return re.findall(r"#|[^\W_]+", re.sub(joined, r"\1 \2", spaced))


def established(heading: str) -> str | None:
    plain = " ".join(re.split(r"[\s_-]+", heading.strip(" \t.").lower()))
    return plain if plain in ESTABLISHED else None


@functools.lru_cache(maxsize=256)
def role(heading: str) -> ColumnRole | None:
    """Only where the heading leaves no doubt."""
    said = (established(heading) or "").split() or words(heading)
    numbered = any(word in _NUMBER for word in said)
    match [word for word in said if word not in _NUMBER]:
        case ["slot" | "slots"]:
            return "slot"
        case ["computer" | "computers"]:
            return "computer"
        case ["code" | "codes"] | ["participant"] | ["participant" | "subject", "code" | "codes"]:
            return "code"
        case ["subject"] if numbered:
            return "code"
    return "code" if said == ["id"] else None


def says_code(heading: str) -> bool:
    """Under "Participant" or "ID" there may be names, but here the author has vouched for them."""
    return "code" in "".join(words(heading))


@functools.lru_cache(maxsize=256)
def resembles(heading: str) -> ColumnRole | None:
    """The role that a heading may have been meant to have."""
    said = words(heading)
    if _PERSONAL.intersection(said) and "computer" not in said:
        return None
    for meant, related in _RELATED.items():
        if any(word in related.split() or _misspells(word, meant) for word in said):
            return meant
    return "code" if any(_misspells(word, one) for word in said for one in _PERSON) else None


def _misspells(word: str, meant: str) -> bool:
    close = difflib.SequenceMatcher(None, word, meant).ratio() >= 0.75
    return meant in word or sorted(word) == sorted(meant) or (close and word[0] == meant[0])
