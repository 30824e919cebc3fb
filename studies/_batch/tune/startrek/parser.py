"""Reading the game's text back into the messages that it shows."""

import re
from collections.abc import Callable, Iterator

from tandem.games._kernel.bits import word
from tandem.games._startrek.messages import CONDITIONS, DEVICES, OUTSIDE, WORDING, Say
from tandem.games._startrek.screen import BASE, FIELD, KLINGON, NO_CODE, SHIP, STAR

_FORMS: dict[str, tuple[str, Callable[[str], int]]] = {
    "number": (r"\d+", int),
    "tenths": (r"\d+\.\d", lambda text: int(text.replace(".", ""))),
    "hundredths": (r"-?\d+\.\d\d", lambda text: int(text.replace(".", ""))),
    "place": ("[1-8],[1-8]", lambda text: 8 * int(text[0]) + int(text[2]) - 9),
    "code": (r"\d{3}|\*{3}", lambda text: OUTSIDE if text == NO_CODE else int(text)),
    "device": ("|".join(DEVICES), DEVICES.index),
    "condition": ("|".join(CONDITIONS), CONDITIONS.index),
}
_MAP_ROW = re.compile(r"[1-8]  ((?:[ <+>].[ >+<] ?){8})")


def _pattern(wording: str) -> re.Pattern[str]:
    parts = FIELD.split(wording)  # words and fields in turn
    return re.compile(
        "".join(f"({_FORMS[p][0]})" if n % 2 else re.escape(p) for n, p in enumerate(parts))
    )


_LINES = [
    (message, _pattern(wording), [_FORMS[form][1] for form in FIELD.findall(wording)])
    for message, wording in WORDING.items()
]


def parse(text: str) -> Iterator[list[int]]:
    """Lines that are no message, such as a heading, are passed over."""
    cells: list[str] = []
    for line in text.splitlines():
        if row := _MAP_ROW.fullmatch(line):
            cells += [row[1][at : at + 3] for at in range(0, 32, 4)]
            if len(cells) == 64:
                sets = ([p for p in range(64) if cells[p] == m] for m in (KLINGON, BASE, STAR))
                yield [Say.MAP, cells.index(SHIP), *(word(sum(1 << p for p in s)) for s in sets)]
                cells = []
            continue
        for message, pattern, readers in _LINES:
            if matched := pattern.fullmatch(line):
                yield [
                    message,
                    *(read(n) for read, n in zip(readers, matched.groups(), strict=True)),
                ]
                break
