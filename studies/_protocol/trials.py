"""A block of trials in a protocol, and which of its positions a participant meets in what order."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from tandem.engine._common.seeds import derive_seed
from tandem.games._core.state import Game
from tandem.studies._common.toml.values import (
    MAX_NAME,
    FilePath,
    Listed,
    TableName,
    TextLine,
    TomlSection,
    Whole,
    Word,
)

MAX_POSITIONS = 1000
T = TypeVar("T")


class TrialPosition(TomlSection):
    """A row of a file of positions."""

    id: TextLine = Field(min_length=1, max_length=MAX_NAME)
    game: TextLine = ""  # needed only in a study of several
    moves: tuple[TextLine, ...] = Field(default=(), max_length=1000)
    right: tuple[TextLine, ...] = ()
    choices: tuple[TextLine, ...] = ()
    set: TextLine = ""


class TrialsSection(TomlSection):
    name: TableName = Field(title="Name", description="For conditions to choose it by.")
    positions: Annotated[FilePath, "positions"] = Field(
        default="",
        title="Positions",
        description="A CSV file beside the protocol, with the columns id and moves. "
        "`tandem positions` makes one.",
    )
    rows: Annotated[tuple[TrialPosition, ...], "linked"] = Field(
        default=(), max_length=MAX_POSITIONS
    )
    sets: Annotated[tuple[TextLine, ...], Listed] = Field(
        default=(),
        max_length=MAX_POSITIONS,
        title="Sets",
        description="Which of the file's sets to use, if not all. Each time that someone meets "
        "this block they get the next, and the first differs between people.",
    )
    order: Annotated[Literal["fixed", "random", "counterbalanced"], Word] = Field(
        default="fixed",
        title="Order",
        description="Fixed is as in the file. Counterbalanced is by a Latin square.",
    )
    practice: Whole = Field(
        default=0,
        ge=0,
        le=MAX_POSITIONS,
        title="Practice trials",
        description="So many of the first positions, of each set, come first and do not count.",
    )
    feedback: Annotated[Literal["never", "practice", "always"], Word] = Field(
        default="practice", title="Feedback", description="When the right answer is shown."
    )
    choices: Annotated[Literal["all", "two"], Word] = Field(
        default="all",
        title="Moves to choose from",
        description="Two are the best right move and the most plausible wrong one. A column of "
        "choices in the file overrules this.",
    )

    def sets_for(self, game: Game) -> list[list[TrialPosition]]:
        sets: dict[str, list[TrialPosition]] = {name.lower(): [] for name in self.sets}
        for row in self.rows:
            if row.game in ("", game.name) and (row.set.lower() in sets or not self.sets):
                sets.setdefault(row.set.lower(), []).append(row)
        return list(sets.values())


def shuffled(items: Sequence[T], seed: int) -> list[T]:
    """The same in every version of Python, which `random.shuffle` does not promise."""
    return [items[n] for n in sorted(range(len(items)), key=lambda n: derive_seed(seed, n))]


def parts_of(count: int, accuracy: Sequence[float]) -> list[tuple[range, int]]:
    """The places of each part of a block, and in how many of them the advice is wrong."""
    ends = [count * part // len(accuracy) for part in range(len(accuracy) + 1)]
    parts = map(range, ends, ends[1:])
    return [
        (places, len(places) - int(share * len(places) + 0.5))
        for places, share in zip(parts, accuracy, strict=True)
    ]
