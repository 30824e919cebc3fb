"""The kinds of value in a file, each made the same however it was typed."""

import functools
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
)
from pydantic_core import PydanticKnownError

from tandem.games._core.state import Game, find_game

MAX_NAME, MAX_LINE, MAX_TEXT = 40, 500, 20_000


class TomlSection(BaseModel):
    """A table of the file. A field's title and description label it in the editor and the file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def given(section: TomlSection) -> list[str]:
    """The keys that differ from their defaults."""
    return [key for key, value in section if value != type(section).model_fields[key].default]


@dataclass(frozen=True)
class Offered:
    """Marks a word whose choices depend on what is installed."""

    words: Callable[[], tuple[str, ...]]


def _tidy(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if control := re.search(r"[\x00-\x08\x0e-\x1f\x7f]", value):
        raise ValueError(f"holds the control character {control[0]!r}: delete it")
    if "\ufffd" in value:
        raise ValueError("holds \ufffd, which stands for a letter that was lost: type it again")
    lines = unicodedata.normalize("NFC", value).strip().splitlines()
    return "\n".join(line.rstrip() for line in lines)


def _line(value: Any) -> Any:
    """A number will do for a line of text: choices = [1, 2, 3]."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return " ".join(_tidy(value).split()) if isinstance(value, str) else value


@functools.lru_cache(maxsize=256)  # a large design names each condition thousands of times
def _lower_text(value: str) -> str:
    return str(_line(value)).lower()


def _lower(value: Any) -> Any:
    return _lower_text(value) if isinstance(value, str) else _line(value)


def _word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return re.sub("[ _]", "-", _lower(value)).replace("prioritize", "prioritise")


def name_words(text: str) -> list[str]:
    """The runs of what a name may hold, apart from spaces and hyphens."""
    words = [""]
    for before, character in zip(" " + text, text, strict=False):
        # Many scripts write vowels as combining marks, and some shape their letters with joiners.
        mark = unicodedata.category(character).startswith("M")
        joiner = character in "\u200c\u200d" and not before.isascii()
        if character.isalnum() or character == "_" or (words[-1] and (mark or joiner)):
            words[-1] += character
        else:
            words.append("")
    return [word for word in words if word]


def _name(value: str) -> str:
    plain = re.fullmatch(r"\w[\w -]*", value)
    if not plain and (value[0] == "-" or name_words(value) != re.findall("[^ -]+", value)):
        raise ValueError(f"{value!r} is not a name: use letters, digits, spaces, - and _")
    return value


def _game(value: Any, info: ValidationInfo) -> Game:
    """The context holds the rule sheets that the file may name."""
    if not isinstance(value, str | Game):
        raise PydanticKnownError("string_type")
    return find_game(_word(value), info.context or ())


def _path(value: Any) -> Any:
    if isinstance(value, str) and re.search(r"\S[\t\n\r\f\b]\S", value):
        raise ValueError("a backslash in it was read as a line break or a tab: write / in a path")
    return value


def _listed(value: Any) -> Any:
    """One value will do for a list of one."""
    return [value] if isinstance(value, str | int | float) else value


Word = BeforeValidator(_word)  # for one of a fixed set of words
Listed = BeforeValidator(_listed)
Unordered = AfterValidator(lambda values: tuple(sorted(set(values))))

Switch = Annotated[bool, Field(strict=True)]
Whole = Annotated[int, Field(strict=True)]
Number = Annotated[float, Field(strict=True)]
TextLine = Annotated[str, Field(max_length=MAX_LINE), BeforeValidator(_line)]
# The second item of each of these tells the editor which widget suits it.
Text = Annotated[str, "text", Field(max_length=MAX_TEXT), BeforeValidator(_tidy)]
NamedGame = Annotated[Game, "game", PlainValidator(_game), PlainSerializer(str, return_type=str)]
Name = Annotated[
    str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_lower), AfterValidator(_name)
]
ConditionName = Annotated[Name, "condition"]
FilePath = Annotated[TextLine, BeforeValidator(_path)]
# That of a table such as [trials.NAME], which is spelt like any other key.
TableName = Annotated[Name, AfterValidator(lambda name: re.sub("[ -]", "_", name))]
