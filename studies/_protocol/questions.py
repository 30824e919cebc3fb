"""What participants are asked: questionnaires, ratings, and the check of understanding."""

import math
import re
from typing import Annotated, Literal

from pydantic import Field

from tandem.studies._common.errors import AnswerError
from tandem.studies._common.toml.values import (
    ConditionName,
    Listed,
    Name,
    NamedGame,
    Number,
    Switch,
    Text,
    TextLine,
    TomlSection,
    Whole,
    Word,
)
from tandem.studies._match.support import Prompt, RatingTime

MAX_ANSWER = 5_000
MAX_SCALE_POINTS = 21

QuestionKind = Literal["choice", "scale", "number", "text"]
When = Literal["start", "after-match", "after-game", "after-sitting", "end"]

# The keys that only some kinds of question have.
KEYS_OF: dict[QuestionKind, tuple[str, ...]] = {
    "choice": ("choices", "expected"),
    "scale": ("low", "high", "step", "low_label", "high_label", "expected"),
    "number": ("low", "high", "expected"),
    "text": (),
}


class Question(TomlSection):
    name: Name = Field(title="Name", description="Names the answer in the data.")
    text: TextLine = Field(min_length=1, title="Question")
    kind: Annotated[QuestionKind, Word] = Field(title="Kind")
    required: Switch = Field(
        default=True, title="Required", description="If not, it may be left blank."
    )
    choices: tuple[TextLine, ...] = Field(default=(), max_length=30, title="Choices")
    low: Number | None = Field(default=None, ge=-1e9, le=1e9, title="Lowest")
    high: Number | None = Field(default=None, ge=-1e9, le=1e9, title="Highest")
    step: Whole = Field(default=1, ge=1, le=1_000_000, title="Step")
    low_label: TextLine = Field(default="", title="Label of the lowest")
    high_label: TextLine = Field(default="", title="Label of the highest")
    expected: Annotated[TextLine, "blank"] = Field(
        default="",
        title="Expected answer",
        description="Makes it an attention check, which any other answer fails.",
    )

    def fails(self, answer: str | None) -> bool:
        """Whether a stored answer fails it as an attention check."""
        expected = self._number(self.expected) if self.kind == "number" and self.expected else None
        return bool(self.expected) and (answer or "").lower() != (expected or self.expected).lower()

    @property
    def options(self) -> list[str]:
        """The answers of a choice or a scale."""
        if self.kind == "scale":
            points = range(int(self.low or 0), int(self.high or 0) + 1, self.step)
            return [str(point) for point in points]
        return list(self.choices)

    def read(self, typed: str) -> str | None:
        """The answer as it is stored, or None for a blank."""
        answer = typed.strip()
        if not answer:
            return None
        if len(answer) > MAX_ANSWER:
            raise AnswerError(f"Please keep to {MAX_ANSWER:,} characters.")
        if self.kind == "number":
            return self._number(answer)
        if self.kind != "text" and answer not in self.options:
            raise AnswerError("Please choose one of the answers.")
        return answer

    def _number(self, answer: str) -> str:
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", answer):
            raise AnswerError("Please leave out the thousands separator, or round to two decimals.")
        if not re.fullmatch(r"[+-]?(\d{1,12}([.,]\d{0,12})?|[.,]\d{1,12})", answer):
            raise AnswerError("Please enter a number, in digits.")
        number = float(answer.replace(",", "."))
        if number < (-math.inf if self.low is None else self.low):
            raise AnswerError(f"Please enter {self.low:.15g} or more.")
        if number > (math.inf if self.high is None else self.high):
            raise AnswerError(f"Please enter {self.high:.15g} or less.")
        return f"{number:.15g}"


_Conditions = Annotated[tuple[ConditionName, ...], Field(max_length=30), Listed]


class Questionnaire(TomlSection):
    name: Name = Field(title="Name", description="Names the questionnaire in the data.")
    title: TextLine = Field(min_length=1, title="Title")
    when: Annotated[When, Word] = Field(title="When", description="When it is asked.")
    conditions: _Conditions = Field(
        default=(),
        title="Only in",
        description="It is asked only after these conditions, or at the start of those who will "
        "meet one. With none, always.",
    )
    introduction: Text = Field(default="", title="Introduction")
    questions: tuple[Question, ...] = Field(min_length=1, max_length=100, title="Questions")


class Rating(TomlSection):
    name: Name = Field(title="Name", description="Names the answer in the data.")
    text: TextLine = Field(min_length=1, title="Question")
    when: Annotated[RatingTime, Word] = Field(
        default="after-move",
        title="When",
        description="Before the advice comes after any first choice. After the move comes before "
        "any reply or feedback.",
    )
    every: Whole = Field(
        default=1, ge=1, le=1000, title="Every", description="So many moves, or trials."
    )
    conditions: _Conditions = Field(default=(), title="Only in", description="With none, in all.")
    low: Whole = Field(default=1, ge=-1000, le=1000, title="Lowest")
    high: Whole = Field(default=7, ge=-1000, le=1000, title="Highest")
    step: Whole = Field(default=1, ge=1, le=1000, title="Step")
    low_label: TextLine = Field(default="", title="Label of the lowest")
    high_label: TextLine = Field(default="", title="Label of the highest")

    @property
    def prompt(self) -> Prompt:
        return Prompt(**self.model_dump(exclude={"conditions"}))


class Check(TomlSection):
    name: Name = Field(title="Name", description="Names the answer in the data.")
    game: NamedGame | None = Field(
        default=None,
        title="Game",
        description="Asked after this game's rules. With no game, after the first game's.",
    )
    adviser: Switch = Field(
        default=False,
        title="About the adviser",
        description="Asked before the participant first meets an adviser, and not after the rules.",
    )
    text: TextLine = Field(min_length=1, title="Question")
    choices: tuple[TextLine, ...] = Field(min_length=2, max_length=30, title="Choices")
    answer: TextLine = Field(title="Right answer", description="One of the choices.")

    @property
    def question(self) -> Question:
        return Question(name=self.name, text=self.text, kind="choice", choices=self.choices)

    def accepts(self, choice: str) -> bool:
        return choice.casefold() == self.answer.casefold()
