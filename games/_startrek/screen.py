"""Messages as text."""

import re
from collections.abc import Callable, Iterator, Sequence

from tandem.games._startrek.galaxy import code_of
from tandem.games._startrek.messages import CONDITIONS, DEVICES, OUTSIDE, WORDING, Say
from tandem.games._startrek.state import Voyage

FIELD = re.compile(r"\{(\w+)\}")
SHIP, KLINGON, BASE, STAR, SPACE = "<E>", "+K+", ">B<", " * ", " . "
NO_CODE = "***"

_FORMS: dict[str, Callable[[int], str]] = {
    "number": str,
    "tenths": lambda number: f"{number / 10:.1f}",
    "hundredths": lambda number: f"{number / 100:.2f}",
    "place": lambda place: f"{place // 8 + 1},{place % 8 + 1}",
    "code": lambda code: NO_CODE if code == OUTSIDE else f"{code:03}",
    "device": DEVICES.__getitem__,
    "condition": CONDITIONS.__getitem__,
}
_REGIONS = (
    ("Antares", "Sirius"),
    ("Rigel", "Deneb"),
    ("Procyon", "Capella"),
    ("Vega", "Betelgeuse"),
    ("Canopus", "Aldebaran"),
    ("Altair", "Regulus"),
    ("Sagittarius", "Arcturus"),
    ("Pollux", "Spica"),
)


def show(game: Voyage, message: Sequence[int]) -> Iterator[str]:
    code, *numbers = message
    if code == Say.MAP:
        ship, *sets = numbers
        marks = list(zip((1 << ship, *sets), (SHIP, KLINGON, BASE, STAR), strict=True))
        yield from _grid([next((m for b, m in marks if b >> p & 1), SPACE) for p in range(64)])
    elif code == Say.CHART:
        codes = [code_of(game, q) if int(game.charted) >> q & 1 else OUTSIDE for q in range(64)]
        yield from _grid([_FORMS["code"](code) for code in codes])
    elif code == Say.REGIONS:
        yield f"    {'1 to 4':14}5 to 8"
        yield from (f"{row}   {west:14}{east}" for row, (west, east) in enumerate(_REGIONS, 1))
    elif code != Say.CALCULATOR:
        rest = iter(numbers)
        yield FIELD.sub(lambda field: _FORMS[field[1]](next(rest)), WORDING[Say(code)])


def _grid(cells: Sequence[str]) -> Iterator[str]:
    yield "    " + "   ".join("12345678")
    for row in range(8):
        yield f"{row + 1}  {' '.join(cells[8 * row : 8 * row + 8])}"
