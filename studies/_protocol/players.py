"""The sections of a protocol that describe its engines."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from tandem.engine._alphabeta.evaluator import MAX_DEPTH
from tandem.engine._mcts.settings import MAX_EXPLORATION, MAX_SECONDS, MAX_SIMULATIONS, MAX_THREADS
from tandem.engine._players.kinds import BUILT_IN, kinds
from tandem.engine._players.naming import LEVELS
from tandem.studies._common.toml.values import (
    FilePath,
    Listed,
    Number,
    Offered,
    TableName,
    TextLine,
    TomlSection,
    Whole,
    Word,
)
from tandem.studies._match.engines import FEWEST_TO_GRADE

SEARCHES = ("classic", "strong", "learned", *(f"level{number}" for number in LEVELS))


def engine_names(advising: bool) -> tuple[str, ...]:
    """A stored protocol must open without a plug-in, so these are no part of the model's types."""
    others = [
        name
        for name, kind in kinds().items()
        if name not in BUILT_IN and (kind.advises or not advising)
    ]
    return (*SEARCHES, *["evolved"] * (not advising), *others)


def _level(value: Any) -> Any:
    return value.replace("level-", "level") if isinstance(value, str) else value


class EngineSection(TomlSection):
    engine: str
    simulations: Whole | None = Field(
        default=None,
        ge=1,
        le=MAX_SIMULATIONS,
        title="Simulations per move",
        description="A budget that is equally strong on every computer.",
    )
    seconds: Number | None = Field(
        default=None,
        gt=0,
        le=MAX_SECONDS,
        title="Seconds per move",
        description="Instead of simulations. The paper's clocks were 9 and 30.",
    )
    threads: Whole = Field(default=1, ge=1, le=MAX_THREADS, title="Threads")
    exploration: Number | None = Field(
        default=None,
        ge=0,
        le=MAX_EXPLORATION,
        title="Exploration",
        description="UCT's constant C, if not the engine's own.",
    )
    options: TextLine | None = Field(
        default=None,
        title="Options",
        description='For an adviser or a player of your own, as in "depth=2,noise=0.1".',
    )


EVOLVED_KEYS = ("weights", "depth")


class OpponentSection(EngineSection):
    engine: Annotated[
        str, Offered(lambda: engine_names(advising=False)), BeforeValidator(_level), Word
    ] = Field(
        title="Engine",
        description="A level has its own budget; other searches need one; evolved has weights.",
    )
    weights: Annotated[tuple[Number, ...], "player"] = Field(
        default=(),
        max_length=200,
        title="Evolved player",
        description='Its weights. In their place, engine = "FILE.toml" names a saved player.',
    )
    depth: Whole = Field(
        default=1, ge=1, le=MAX_DEPTH, title="Depth", description="Plies that it looks ahead."
    )


class AdviserSection(EngineSection):
    engine: Annotated[
        str, "blank", Offered(lambda: engine_names(advising=True)), BeforeValidator(_level), Word
    ] = Field(
        default="",
        title="Engine",
        description="A level has its own budget; the other searches need one.",
    )
    code: Annotated[FilePath, "blank"] = Field(
        default="",
        title="Own adviser",
        description="In place of an engine: FILE.py:CLASS, beside the protocol. It runs only after "
        "`tandem study allow FILE.py`.",
    )
    sha256: Annotated[str, "linked", Field(pattern="^([0-9a-f]{64})?$")] = ""
    patience: Number = Field(
        default=60,
        gt=0,
        le=MAX_SECONDS,
        title="Patience",
        description="Seconds that an adviser other than Tandem's may take over an interval, before "
        "the session pauses.",
    )
    overconfidence: Number = Field(
        default=0,
        ge=-99,
        le=99,
        title="Overconfidence",
        description="Points added to every Q that is shown. Below 0, it seems less sure.",
    )


class NamedAdviser(AdviserSection):
    name: TableName = Field(title="Name", description="For conditions to choose it by.")
    accuracy: Annotated[tuple[Annotated[Number, Field(ge=0, le=1)], ...], Listed] = Field(
        default=(),
        max_length=20,
        title="Scripted accuracy",
        description="In trials, the advice is right in exactly this share, such as 0.7. Several "
        "shares are for equal parts of the block, in turn. It needs no engine.",
    )


class RefereeSection(TomlSection):
    engine: Annotated[Literal["classic", "strong", "learned"], Word] = Field(
        default="strong",
        title="Engine",
        description="Learned grades on one scale through the whole game. The others change scale "
        "where they begin to see the end, and are for studies that began with them.",
    )
    simulations: Whole = Field(
        default=250_000, ge=FEWEST_TO_GRADE, le=MAX_SIMULATIONS, title="Simulations per move"
    )
    threads: Whole = Field(
        default=1, ge=1, le=MAX_THREADS, title="Threads", description="Learned uses one."
    )
