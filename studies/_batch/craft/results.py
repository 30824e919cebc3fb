"""What a crafting job stores."""

from dataclasses import dataclass
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from tandem.studies._jobs.kind import Outcome


class BookFlaw(TypedDict):
    item: str
    kind: str
    cause: str


@dataclass(frozen=True)
class CraftParameters:
    game: str  # the book's name
    book: str  # its digest
    book_recipes: int
    unnamed: tuple[str, ...]  # ids that the book's item list lacks
    mission: dict[str, Any]  # the keys that differ from the defaults
    item: str | None  # None for every product
    agent: str
    faults: tuple[str | None, ...]
    world: str | None  # a developer's own, as FILE.py:CLASS
    seed: int
    skipped: int = 0  # recipes whose result is air
    warnings: tuple[str, ...] = ()  # about the book
    flaws: tuple[BookFlaw, ...] = ()
    folder: Annotated[str, Field(exclude=True)] = ""  # in which the world's file is looked for


class CraftFinding(TypedDict):
    kind: str
    cause: str
    steps: list[str]  # in words
    actions: list[list[str]]  # each a method of the world, and its argument
    conditions: NotRequired[list[str]]  # it was seen whenever one of them held, and never else
    tries: NotRequired[tuple[int, int] | None]  # that failed, and in all, if some did not fail
    stock: NotRequired[dict[str, int] | None]  # that a developer's own world was made with


class WorldMap(TypedDict):
    heights: list[list[int]]
    items: list[tuple[int, int, str]]
    start: tuple[int, int]
    routes: list[list[tuple[int, int]]]


class TrialResult(TypedDict):
    item: str
    alternative: int  # which of its recipes the world was stocked for
    book: dict[str, int]  # what that recipe needs
    seed: int
    fault: str | None
    recipe: dict[str, int] | None  # what the agent found
    exact: bool
    reason: str | None  # why it could not go on
    about: list[str]  # the items that the reason speaks of
    finding: CraftFinding | None
    ticks: int
    seconds: float
    map: NotRequired[WorldMap]
    reset: NotRequired[CraftFinding]  # if that does not restore the world


CraftOutcome = Outcome[CraftParameters, TrialResult]
