"""What a protocol says of its own analysis. It is frozen with the rest."""

from typing import Annotated

from pydantic import AfterValidator, Field

from tandem.studies._common.toml.values import (
    Listed,
    Name,
    Number,
    Switch,
    TextLine,
    TomlSection,
    Whole,
)
from tandem.studies._match.grades import GOOD_WITHIN, MISTAKE_DROP

WORTHWHILE = 10.0  # points of score
MAX_CONTRASTS = 50

_Cells = Annotated[
    tuple[Annotated[TextLine, AfterValidator(str.lower)], ...],
    "cells",
    Field(max_length=30),
    Listed,
]
_Names = Annotated[tuple[Name, ...], Field(max_length=100), Listed]


class Contrast(TomlSection):
    name: Name = Field(title="Name", description="Names it in the report.")
    outcome: Name = Field(
        title="Outcome",
        description="Each participant's mean of score, accuracy, loss, sound, time, reliance, "
        "over-reliance or under-reliance; or the name of a rating, a scale or a questionnaire.",
    )
    a: _Cells = Field(
        min_length=1,
        title="A",
        description="The contrast is A less B. Each is a condition or a group, and after commas "
        "perhaps: group NAME, game NAME, sitting 2, match 1-3, trials 1-10, questionnaire NAME or "
        "before advice. Several such cells count equally, as in a main effect.",
    )
    b: _Cells = Field(min_length=1, title="B")
    c: _Cells = Field(
        default=(), title="C", description="For an interaction: C less D is taken off A less B."
    )
    d: _Cells = Field(default=(), title="D")
    equivalence: Number | None = Field(
        default=None,
        gt=0,
        le=1e9,
        title="Equivalence",
        description="Tests whether the contrast lies within this margin of zero, instead of "
        "whether it differs from zero.",
    )
    expected: Number | None = Field(
        default=None,
        ge=-1e9,
        le=1e9,
        title="Expected",
        description="The value that `study power` assumes. The test stays two-sided.",
    )
    spread: Number | None = Field(
        default=None,
        gt=0,
        le=1e9,
        title="Spread",
        description="The standard deviation that it assumes: of a participant's own difference, "
        "or of their mean if A and B are different people.",
    )


class QuestionnaireScale(TomlSection):
    name: Name = Field(title="Name", description="For contrasts to name as their outcome.")
    questionnaires: _Names = Field(
        min_length=1, title="Questionnaires", description="The names of those that hold its items."
    )
    items: _Names = Field(
        default=(),
        title="Items",
        description="The names of its questions. With none, every scale but the attention checks.",
    )
    reversed: _Names = Field(
        default=(), title="Reversed", description="The items whose lowest answer counts highest."
    )


def _points(default: float, title: str, description: str) -> float:
    return Field(default=default, ge=0, le=100, title=title, description=description)


class AnalysisPlan(TomlSection):
    participants: Whole | None = Field(
        default=None,
        ge=1,
        le=10_000,
        title="Participants",
        description="How many will be analysed. A report on fewer is labelled as interim.",
    )
    hypotheses: Switch = Field(
        default=False,
        title="Also plan H+M",
        description="Beside contrasts, the tests of H+M against H and M are exploratory unless "
        "this is set. Without contrasts, they are the plan.",
    )
    finished_only: Switch = Field(
        default=False, title="Finished only", description="Excludes those who did not finish."
    )
    failed_checks: Whole | None = Field(
        default=None,
        ge=1,
        le=100,
        title="Failed checks",
        description="Excludes those who failed so many attention checks, or more.",
    )
    fastest_seconds: Number | None = Field(
        default=None,
        gt=0,
        le=3600,
        title="Fastest pace",
        description="Excludes those whose median time for a counted move is below so many seconds.",
    )
    worthwhile: Number = _points(
        WORTHWHILE, "Worthwhile gain", "The smallest gain in score of H+M that matters."
    )
    good_within: Number = _points(GOOD_WITHIN, "Good move", "The most points of Q that it loses.")
    mistake_drop: Number = _points(MISTAKE_DROP, "Mistake", "The least points of Q that it drops.")
    advice_margin: Number = _points(
        0, "Better advice", "The points of Q by which it must beat another move."
    )
    all_positions: Switch = Field(
        default=False,
        title="All positions",
        description="Also counts those where the choice cannot matter.",
    )
