"""The game in progress, in memory that outlives its process. The owner watches it, and reads it
after a death or a hang.

It is a row of integers: the count of steps, the count of games, the seed, and each action's number.
The actions' names are in a file beside it.
"""

import json
import mmap
from array import array
from collections.abc import Sequence
from pathlib import Path

from tandem.studies._batch.probe.cases import Case
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import one_line

STEPS, GAMES, SEED = 0, 1, 2  # the action of step n is at SEED + n
MOST_STEPS = 1_000_000  # in one game
_CELLS = 5 * MOST_STEPS  # for a case of several games
_ROW, _NAMES = "journal", "actions"


def create(folder: Path) -> None:
    with (folder / _ROW).open("wb") as file:
        file.truncate(4 * _CELLS)
    (folder / _NAMES).write_bytes(b"")


def pulse(folder: Path) -> bytes:
    """It changes with every step."""
    with (folder / _ROW).open("rb", buffering=0) as file:
        return file.read(8) or b""


def last_case(folder: Path) -> Case:
    row, names = array("i"), (folder / _NAMES).read_bytes().splitlines()
    with (folder / _ROW).open("rb") as file:
        row.fromfile(file, SEED + 1)
        row.fromfile(file, row[STEPS])
    return Case(row[SEED], [json.loads(names[number]) for number in row[SEED + 1 :]])


class Journal(dict[str, int]):
    """Each action that was ever taken, and its number."""

    def __init__(self, folder: Path) -> None:
        with (folder / _ROW).open("r+b") as file:
            self.row = memoryview(mmap.mmap(file.fileno(), 0)).cast("i")
        self._names = (folder / _NAMES).open("ab", buffering=0)

    def __missing__(self, action: object) -> int:
        if not isinstance(action, str):
            raise CodeError(f"actions() must give strings, not {one_line(action, repr, 60)}")
        self._names.write(json.dumps(action).encode() + b"\n")
        self[action] = number = len(self)
        return number

    def begin(self, seed: int, planned: Sequence[str] = ()) -> None:
        """The `planned` actions then need only be counted."""
        row = self.row
        row[STEPS], row[GAMES], row[SEED] = 0, (row[GAMES] + 1) & 0xFFFFFFF, seed
        if planned:
            row[SEED + 1 : SEED + 1 + len(planned)] = array("i", map(self.__getitem__, planned))

    def note(self, step: int, action: str) -> None:
        self.row[SEED + step] = self[action]
        self.row[STEPS] = step
