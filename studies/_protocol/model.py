"""What a protocol may say.

A protocol's id is a hash of what differs from the defaults, so a new key with a default leaves the
ids of stored protocols alone. For the same reason, a released default never changes.
"""

import hashlib
import json
import re
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tandem.engine._alphabeta.evaluator import MAX_DEPTH
from tandem.engine._mcts.settings import MAX_EXPLORATION, MAX_SECONDS, MAX_SIMULATIONS, MAX_THREADS
from tandem.engine._players.kinds import BUILT_IN, kinds
from tandem.engine._players.naming import LEVELS
from tandem.games._core.state import Game, Side
from tandem.studies._common.toml.values import (
    ConditionName,
    Listed,
    Name,
    NamedGame,
    Number,
    Offered,
    Switch,
    Text,
    TextLine,
    TomlSection,
    Unordered,
    Whole,
    Word,
)
from tandem.studies._match.engines import FEWEST_TO_GRADE
from tandem.studies._match.setup import Aid, Support, Timing, Tool
from tandem.studies._protocol.questions import Check, Questionnaire

FORMAT = 1
MAX_COMPUTERS = 200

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


def _blocks(value: Any) -> Any:
    """A flat list is the one list that serves every block."""
    flat = isinstance(value, str) or (
        isinstance(value, list) and value and all(isinstance(item, str) for item in value)
    )
    return [value] if flat else value


def _path(value: Any) -> Any:
    if isinstance(value, str) and re.search(r"\S[\t\n\r\f\b]\S", value):
        raise ValueError("a backslash in it was read as a line break or a tab: write / in a path")
    return value


def _pin(value: str) -> str:
    if not re.fullmatch("[0-9]{4,12}", value):
        raise ValueError('must be 4 to 12 digits, as in "2468"')
    return value


class Design(TomlSection):
    games: Annotated[tuple[NamedGame, ...], Listed] = Field(
        min_length=1,
        max_length=12,
        title="Games",
        description="A participant's matches of one game in one sitting are a block. A game may "
        "also be a rule sheet, FILE.kif.",
    )
    game_order: Annotated[Literal["fixed", "latin", "one-each"], Word] = Field(
        default="fixed",
        title="Order of games",
        description="Fixed is as listed. Latin is a Latin square balanced for carry-over. With "
        "one-each, a participant plays only one of the games.",
    )
    condition_order: Annotated[Literal["fixed", "latin"], Word] = Field(
        default="fixed",
        title="Order of conditions",
        description="With latin, the conditions in a group's matches swap places from one "
        "participant to the next, by a Latin square balanced for carry-over.",
    )
    side: Annotated[Side, Word] = Field(
        default="second", title="Participant's side", description="Whether participants move first."
    )
    sittings: Whole = Field(
        default=1,
        ge=1,
        le=30,
        title="Sittings",
        description="Visits to the lab. Several games are shared evenly among them; a single game "
        "is played in each.",
    )
    break_seconds: Whole = Field(
        default=0,
        ge=0,
        le=3600,
        title="Shortest break",
        description="Seconds that a participant must rest between counted matches.",
    )


class EngineSection(TomlSection):
    engine: Annotated[
        str, Offered(lambda: engine_names(advising=True)), BeforeValidator(_level), Word
    ] = Field(
        title="Engine", description="A level has its own budget; the other searches need one."
    )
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
        description='For an engine from another package, as in "depth=2,noise=0.1".',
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


class Condition(TomlSection):
    name: Name = Field(title="Name", description="Participants never see it.")
    assisted: Switch = Field(title="Assisted", description="Whether there is an adviser.")
    steering: Annotated[tuple[Annotated[Tool, Word], ...], Listed, Unordered] = Field(
        default=(),
        title="Steering",
        description="What the participant may do to the adviser's moves.",
    )
    advice: Annotated[Timing, Word] = Field(
        default="always",
        title="Advice appears",
        description="When the adviser starts, on each move.",
    )
    aids: Annotated[tuple[Annotated[Aid, Word], ...], Listed, Unordered] = Field(
        default=(),
        title="Learning aids",
        description="Plot is the live plot of Q, and rules keeps the rules at hand. Board draws "
        "the advice on the board, lines previews the line that is expected, and why-not explains "
        "a move; these three also work in a review. After a match, review goes through it, "
        "try-again replays its mistakes, practice serves earlier ones, and progress charts the "
        "loss a move. Take-back works in training only.",
    )
    instructions: Text = Field(
        default="", title="Instructions", description="Shown before each match in this condition."
    )

    @property
    def support(self) -> Support:
        return Support(frozenset(self.steering), self.advice, frozenset(self.aids))


_Conditions = Annotated[tuple[ConditionName, ...], Field(max_length=50), Listed]


class Group(TomlSection):
    name: Name = Field(title="Name", description="Participants never see it.")
    training: _Conditions = Field(
        default=(),
        title="Training matches",
        description="The condition of each. They come before a game's first block, and do not "
        "count.",
    )
    matches: Annotated[tuple[_Conditions, ...], BeforeValidator(_blocks)] = Field(
        min_length=1,
        max_length=30,
        title="Counted matches",
        description="The condition of each: one list for all blocks, or one for each block.",
    )
    optional: _Conditions = Field(
        default=(),
        title="Optional matches",
        description="Offered one by one at the end of each block.",
    )


class Texts(TomlSection):
    consent: Text = Field(min_length=1, title="Consent")
    instructions: Text = Field(min_length=1, title="Instructions")
    rest: Text = Field(default="", title="Break", description="Shown between matches.")
    farewell: Text = Field(
        default="",
        title="End of a sitting",
        description="Shown when there is another sitting to come.",
    )
    thanks: Text = Field(min_length=1, title="Thanks")


class LabSection(TomlSection):
    pin: Annotated[TextLine, AfterValidator(_pin)] = Field(
        title="PIN", description="Leads from a participant's session to the experimenter's view."
    )
    computers: Whole = Field(
        default=1,
        ge=1,
        le=MAX_COMPUTERS,
        title="Computers",
        description="Slots are dealt among this many. Settle it before the first participant.",
    )
    roster: Annotated[TextLine, BeforeValidator(_path)] = Field(
        default="",
        title="Roster",
        description="A CSV file of participant codes, beside the protocol. Without one, codes are "
        "generated.",
    )


class FrozenProtocol(TomlSection):
    """All of a protocol that is frozen: everything but how the lab is run."""

    name: Name = Field(title="Name", description="Names the study and its database.")
    version: Whole = Field(
        default=1,
        ge=1,
        le=1000,
        title="Version",
        description="Raise it to change the protocol after the first live participant.",
    )
    title: TextLine = Field(min_length=1, title="Title", description="Participants see it.")
    seed: Whole = Field(
        default=0,
        ge=0,
        le=2**31 - 1,
        title="Seed",
        description="All the engines' seeds come from it.",
    )
    design: Design = Field(title="Design")
    opponent: OpponentSection = Field(title="Opponent", description="Plays the other side.")
    adviser: EngineSection = Field(
        title="Adviser", description="Advises in assisted matches, in three equal intervals."
    )
    referee: RefereeSection = Field(
        default=RefereeSection(),
        title="Referee",
        description="Grades every move, unseen, alike in all conditions.",
    )
    conditions: tuple[Condition, ...] = Field(
        min_length=1, max_length=30, title="Conditions", description="Ways to play a match."
    )
    groups: tuple[Group, ...] = Field(
        min_length=1,
        max_length=100,
        title="Groups",
        description="A participant belongs to one. Groups are crossed with the Latin squares.",
    )
    texts: Texts = Field(title="Texts", description="Plain text, shown as it is typed.")
    checks: tuple[Check, ...] = Field(
        default=(),
        max_length=100,
        title="Check of understanding",
        description="A participant goes on once every answer is right. Each try is stored.",
    )
    questionnaires: tuple[Questionnaire, ...] = Field(
        default=(), max_length=30, title="Questionnaires"
    )

    @cached_property
    def content(self) -> str:
        """Canonical JSON, which is the same whatever the file's comments, layout and case."""
        said = self.model_dump(
            mode="json", exclude_defaults=True, include=set(FrozenProtocol.model_fields)
        )
        return json.dumps(said, ensure_ascii=False, sort_keys=True, separators=(",", ":"))

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.content.encode()).hexdigest()[:32]

    @property
    def games(self) -> list[Game]:
        """All that it names, once each."""
        return list(dict.fromkeys([*self.design.games, *(c.game for c in self.checks if c.game)]))

    def game(self, name: str) -> Game:
        return next(game for game in self.design.games if game.name == name)

    def condition(self, name: str) -> Condition:
        return next(condition for condition in self.conditions if condition.name == name)


class Protocol(FrozenProtocol):
    lab: LabSection = Field(title="Lab", description="These may change without a new version.")
