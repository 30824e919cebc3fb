"""What a protocol may say.

A protocol's id is a hash of what differs from the defaults, so a new key with a default leaves the
ids of stored protocols alone. For the same reason, a released default never changes.
"""

import hashlib
import json
import re
from functools import cached_property
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tandem.games._core.state import Game, Side
from tandem.studies._common.languages import language_code
from tandem.studies._common.toml.values import (
    ConditionName,
    FilePath,
    Listed,
    Name,
    NamedGame,
    Number,
    Text,
    TextLine,
    TomlSection,
    Unordered,
    Whole,
    Word,
)
from tandem.studies._protocol.analysis import (
    MAX_CONTRASTS,
    AnalysisPlan,
    Contrast,
    QuestionnaireScale,
)
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.players import (
    AdviserSection,
    NamedAdviser,
    OpponentSection,
    RefereeSection,
)
from tandem.studies._protocol.questions import Check, Questionnaire, Rating
from tandem.studies._protocol.trials import TrialsSection

FORMAT = 1
MAX_COMPUTERS = 200


def _blocks(value: Any) -> Any:
    """A flat list is the one list that serves every block."""
    flat = isinstance(value, str) or (
        isinstance(value, list) and value and all(isinstance(item, str) for item in value)
    )
    return [value] if flat else value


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
    gap_hours: Number = Field(
        default=0,
        ge=0,
        le=10_000,
        title="Shortest gap",
        description="Hours that must pass between a live participant's sittings.",
    )
    allocation: Annotated[Literal["rotation", "random"], Word] = Field(
        default="rotation",
        title="Allocation",
        description="Rotation deals the groups and orders in turn. Random shuffles them within "
        "blocks, and conceals a slot's until someone has begun in it.",
    )
    stratify: Annotated[TextLine, "blank"] = Field(
        default="",
        title="Stratify by",
        description="The heading of a roster's column. Each of its values is balanced apart.",
    )
    strata: Annotated[tuple[TextLine, ...], Listed] = Field(
        default=(), max_length=30, title="Strata", description="The values of that column."
    )
    screen_out: Whole | None = Field(
        default=None,
        ge=1,
        le=100,
        title="Screen out",
        description="The session ends for someone who has failed so many attention checks.",
    )
    lessons: Annotated[
        tuple[Annotated[Literal["game", "adviser"], Word], ...], Listed, Unordered
    ] = Field(
        default=(),
        title="Lessons",
        description="Game follows the rules of each built-in game. Adviser comes before the first "
        "match with a table of advice, and teaches that condition's steering.",
    )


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
    debriefing: Text = Field(
        default="",
        title="Debriefing",
        description="Shown at the end, also to those who leave early.",
    )
    thanks: Text = Field(min_length=1, title="Thanks")


class Payment(TomlSection):
    currency: TextLine = Field(default="", title="Currency", description="Such as EUR.")
    base: Number = Field(
        default=0, ge=0, le=1e9, title="Base", description="For everyone who has consented."
    )
    per_point: Number = Field(default=0, ge=0, le=1e9, title="Bonus per point")
    most: Number | None = Field(default=None, ge=0, le=1e9, title="Largest bonus")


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
    roster: FilePath = Field(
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
    language: Annotated[TextLine, AfterValidator(language_code)] = Field(
        default="en",
        title="Language",
        description="Of all that Tandem says to participants: en, de, es, zh, or one that you have "
        "added. Your own texts are shown as you type them.",
    )
    seed: Whole = Field(
        default=0,
        ge=0,
        le=2**31 - 1,
        title="Seed",
        description="All the engines' seeds come from it.",
    )
    design: Design = Field(title="Design")
    # These two defaults only stand in where nothing needs them. No released protocol has them.
    opponent: OpponentSection = Field(
        default=OpponentSection(engine="learned", simulations=1),
        title="Opponent",
        description="Plays the other side in a match. Trials have none.",
    )
    adviser: AdviserSection = Field(
        default=AdviserSection(),
        title="Adviser",
        description="Advises in assisted conditions that name no other, in three equal intervals.",
    )
    advisers: Annotated[tuple[NamedAdviser, ...], "named"] = Field(
        default=(), max_length=30, title="Further advisers", description="For conditions to name."
    )
    referee: RefereeSection = Field(
        default=RefereeSection(),
        title="Referee",
        description="Grades every move, unseen, alike in all conditions.",
    )
    trials: Annotated[tuple[TrialsSection, ...], "named"] = Field(
        default=(),
        max_length=30,
        title="Trials",
        description="Blocks of fixed positions, with one move in each, for conditions to name.",
    )
    conditions: tuple[Condition, ...] = Field(
        min_length=1,
        max_length=30,
        title="Conditions",
        description="Ways to play a match or trials.",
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
    ratings: tuple[Rating, ...] = Field(
        default=(),
        max_length=10,
        title="Ratings",
        description="Scales that are answered beside the board, such as confidence.",
    )
    payment: Payment = Field(
        default=Payment(), title="Payment", description="A condition says what earns points."
    )
    scales: tuple[QuestionnaireScale, ...] = Field(
        default=(),
        max_length=MAX_CONTRASTS,
        title="Scales",
        description="Each is the mean of some of a questionnaire's items.",
    )
    contrasts: tuple[Contrast, ...] = Field(
        default=(),
        max_length=MAX_CONTRASTS,
        title="Contrasts",
        description="The planned tests. They are one family for Holm's correction.",
    )
    analysis: AnalysisPlan = Field(
        default=AnalysisPlan(),
        title="Analysis",
        description="The planned size, exclusions and thresholds. A report that departs from them "
        "is labelled exploratory.",
    )

    @cached_property
    def content(self) -> str:
        """Canonical JSON, which is the same whatever the file's comments, layout and case."""
        said = self.model_dump(
            mode="json", exclude_defaults=True, include=set(FrozenProtocol.model_fields)
        )
        for trials in said.get("trials", ()):
            if "positions" in trials:  # its rows are here, so its folder is no part of the study
                trials["positions"] = PureWindowsPath(trials["positions"]).name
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

    def adviser_of(self, condition: Condition) -> AdviserSection:
        return next((one for one in self.advisers if one.name == condition.adviser), self.adviser)

    def trials_of(self, condition: Condition) -> TrialsSection | None:
        return next((one for one in self.trials if one.name == condition.trials), None)

    @property
    def plans_hypotheses(self) -> bool:
        return self.analysis.hypotheses or not self.contrasts

    @property
    def played(self) -> list[Condition]:
        """The conditions that some group has."""
        lists = (names for g in self.groups for names in (g.training, *g.matches, g.optional))
        used = set[str]().union(*lists)
        return [condition for condition in self.conditions if condition.name in used]


class Protocol(FrozenProtocol):
    lab: LabSection = Field(title="Lab", description="These may change without a new version.")
