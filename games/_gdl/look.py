"""What a sheet's author says about showing it, in a file such as hex.look.toml.

That file's lines are appended to the sheet's text as comments. So they are stored, copied and
packaged with it, and all participants in a study see the same.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tandem.games._errors import SheetError
from tandem.games._gdl.limits import MOST_FACTOR

FORMAT, SUFFIX = 1, ".look.toml"
SIDES = ("top", "bottom", "left", "right")
_MARK = ";look|"


@dataclass(frozen=True)
class Look:
    title: str = ""
    summary: str = ""
    rules: str = ""
    board: str = ""  # the relation that holds the pieces
    hexagons: bool | None = None
    blank: str = ""
    hide: tuple[str, ...] = ()
    owners: Mapping[str, str] = field(default_factory=dict)  # of each kind of piece
    labels: Mapping[str, str] = field(default_factory=dict)
    moves: Mapping[str, str] = field(default_factory=dict)
    borders: Mapping[str, str] = field(default_factory=dict)
    limit: int = 1


_TEXT, _TABLE = (str, "text in quotes"), (dict, 'a table of texts, such as { a = "b" }')
_KINDS: dict[str, tuple[type, str]] = {
    **dict.fromkeys(("title", "summary", "rules", "board", "blank"), _TEXT),
    **dict.fromkeys(("owners", "labels", "moves", "borders"), _TABLE),
    "hexagons": (bool, "true or false"),
    "hide": (list, 'a list of texts, such as ["step"]'),
    "limit": (int, "a whole number"),
}
_NAMES = ("board", "blank", "hide", "owners", "borders")  # whose values are words of the sheet


def with_look(sheet: str, look: str) -> str:
    own = (line for line in sheet.splitlines(keepends=True) if not line.startswith(_MARK))
    return "".join(own) + "".join(f"{_MARK}{line}\n" for line in look.rstrip().split("\n"))


def look_of(sheet: str) -> Look:
    lines = (line.removeprefix(_MARK) for line in sheet.split("\n") if line.startswith(_MARK))
    try:
        table = {key.lower(): value for key, value in tomllib.loads("\n".join(lines)).items()}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise refusal(f"it is not TOML: {error}") from None
    if (version := table.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise refusal(f"its format is {version!r:.20}, and this Tandem reads {FORMAT}")
    look = Look(**{key: _checked(key, value) for key, value in table.items()})
    if not 1 <= look.limit <= MOST_FACTOR:
        raise refusal(f"limit must be from 1 to {MOST_FACTOR}")
    if unknown := look.borders.keys() - {*SIDES}:
        raise refusal(f"{min(unknown):.40} is no border: they are {', '.join(SIDES)}")
    return look


def refusal(cause: str) -> SheetError:
    return SheetError(f"in its {SUFFIX}, {cause}")


def _checked(key: str, value: Any) -> Any:
    if key not in _KINDS:
        raise refusal(f"{key:.40} is an unknown key: the keys are {', '.join(sorted(_KINDS))}")
    kind, wanted = _KINDS[key]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if type(value) is not kind or not all(isinstance(item, str) for item in items):
        raise refusal(f"{key} must be {wanted}")

    def spelt(text: str) -> str:
        return text.strip().lower() if key in _NAMES else text.strip()

    if isinstance(value, dict):
        return {name.strip().lower(): spelt(item) for name, item in value.items()}
    if isinstance(value, list):
        return tuple(map(spelt, value))
    return spelt(value) if isinstance(value, str) else value
