"""A condition: a way to play a match, or a block of trials."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from tandem.studies._common.toml.values import (
    Listed,
    Name,
    Number,
    Switch,
    TableName,
    Text,
    TomlSection,
    Unordered,
    Whole,
    Word,
)
from tandem.studies._match.support import Aid, Control, Display, OnTimeout, Timing, Tool

ADVISER_KEYS = (
    "adviser", "display", "margin", "steering", "advice", "delay", "critical", "uses",
    "interval_seconds", "control",
)  # fmt: skip


class Condition(TomlSection):
    name: Name = Field(title="Name", description="Participants never see it.")
    assisted: Switch = Field(title="Assisted", description="Whether there is an adviser.")
    trials: Annotated[TableName, "trials"] | None = Field(
        default=None,
        title="Trials",
        description="The name of a block of trials, which takes the place of the match.",
    )
    adviser: Annotated[TableName, "advisers"] | None = Field(
        default=None, title="Adviser", description="One of the further advisers, if not the usual."
    )
    display: Annotated[Display, Word] = Field(
        default="table",
        title="Display",
        description="Table has every figure. Best names one move, line adds what should follow, "
        "and contrast compares it with the first choice. Set marks the moves within the margin, "
        "categories sorts all into three, and numbers gives each its Q. Alert names no move. "
        "Reasons names one move, and says what it and the first choice do.",
    )
    margin: Number = Field(
        default=5,
        ge=0,
        le=100,
        title="Margin",
        description="Points of Q below the best, for a set, a good move and narrowed control.",
    )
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
    delay: Number = Field(
        default=0, ge=0, le=3600, title="Delay", description="Seconds that the advice is held back."
    )
    critical: Number | None = Field(
        default=None,
        gt=0,
        le=100,
        title="Critical lead",
        description="The adviser speaks only where its move leads the next by so many points of Q.",
    )
    uses: Whole | None = Field(
        default=None,
        ge=1,
        le=1000,
        title="Uses",
        description="The most moves on which it speaks, in a match or a block of trials.",
    )
    interval_seconds: Number = Field(
        default=0,
        ge=0,
        le=600,
        title="Shortest interval",
        description="Seconds that each of the table's intervals seems to take, at least.",
    )
    control: Annotated[Control, Word] = Field(
        default="person",
        title="Who moves",
        description="With narrowed, only moves within the margin can be played. With coin, the "
        "adviser plays half of the turns. With choice, the person can hand it any move.",
    )
    time_limit: Number | None = Field(
        default=None, gt=0, le=3600, title="Time limit", description="Seconds for each move."
    )
    on_timeout: Annotated[OnTimeout, Word] = Field(
        default="random-move",
        title="When time runs out",
        description="In a match. A trial ends with no move, and counts as wrong.",
    )
    resign: Switch = Field(default=True, title="May resign")
    points: Number = Field(
        default=0,
        ge=0,
        le=1_000_000,
        title="Points",
        description="For each right trial, or for a win; half for a draw. Practice earns none.",
    )
    aids: Annotated[tuple[Annotated[Aid, Word], ...], Listed, Unordered] = Field(
        default=(),
        title="Learning aids",
        description="Plot is the live plot of Q, and rules keeps the rules at hand. Board draws "
        "the advice on the board, lines previews the line that is expected, why-not compares a "
        "move with the advice, and reasons says what a move does; these four also work in a "
        "review. After a match, review goes through it, "
        "try-again replays its mistakes, practice serves earlier ones, and progress charts the "
        "loss per move. Take-back works in training only.",
    )
    instructions: Text = Field(
        default="", title="Instructions", description="Shown before each match in this condition."
    )


def idle_because(said: Mapping[str, Any], key: str) -> str:
    """Why a key has no meaning beside the others, or nothing if it has one."""
    if key in ADVISER_KEYS and not said["assisted"]:
        return "needs an adviser: make the condition assisted, or remove this"
    if key in ("steering", "interval_seconds") and said["display"] != "table":
        return 'needs display = "table": change that, or remove this'
    if key in ("advice", "delay", "critical", "uses") and said["display"] == "none":
        return "needs a display that shows something: choose one, or remove this"
    uses_margin = key != "margin" or said["display"] in ("set", "categories")
    if not (uses_margin or said["control"] == "narrowed"):
        return "is only for a set, categories or narrowed control: remove it"
    if key in ("on_timeout", "resign") and said["trials"]:
        return "is only for matches, and not for trials: remove it"
    if key == "on_timeout" and said["time_limit"] is None:
        return "needs a time_limit: give one, or remove this"
    return ""
