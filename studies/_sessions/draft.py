"""A protocol while it is being edited: plain tables and lists that a form changes in place."""

import copy
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from tandem.games._core.state import Game, find_game
from tandem.studies._common.errors import FileError, Problem, ProtocolError, StudyError
from tandem.studies._common.toml.shape import shapes_of
from tandem.studies._common.toml.values import TomlSection
from tandem.studies._common.writing import write_text
from tandem.studies._protocol import presets
from tandem.studies._protocol.allocation import Allocation
from tandem.studies._protocol.linking import linked
from tandem.studies._protocol.model import (
    EVOLVED_KEYS,
    SEARCHES,
    Condition,
    EngineSection,
    Group,
    OpponentSection,
    Protocol,
)
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.questions import KEYS_OF, Check, Question, Questionnaire
from tandem.studies._protocol.reading import table_of, validate, well_formed
from tandem.studies._protocol.review import warnings
from tandem.studies._protocol.writing import to_toml

DraftTable = dict[str, Any]

_QUESTION = {"name": "question", "text": "", "kind": "choice", "choices": ["Yes", "No"]}


@dataclass(frozen=True)
class DraftCheck:
    protocol: Protocol | None  # None if there are faults
    faults: Sequence[Problem]
    warnings: Sequence[Problem]


class Draft:
    """In `table`, a group holds its conditions themselves, so it follows when one is renamed."""

    def __init__(self, path: Path, people: Sequence[Participant] = ()) -> None:
        """Reads the file. `people` are those who have begun, and may have frozen it."""
        self.path, self._people = path, people
        self._text, self.sheets = linked(path)
        protocol = well_formed(table_of(self._text, str(path)), str(path), tuple(self.sheets))
        self.table: DraftTable = protocol.model_dump(mode="json")
        named = {condition["name"]: condition for condition in self.table["conditions"]}

        def resolved(value: Any) -> Any:
            if isinstance(value, list):
                return [resolved(item) for item in value]
            return named.get(value, {"name": value})

        for group in self.table["groups"]:
            group.update({key: resolved(group[key]) for key in ("training", "matches", "optional")})
        self._opened = self.said()
        self.first_verdict = self.judge(self._opened)

    @property
    def modified(self) -> bool:
        return self.said() != self._opened

    def said(self) -> DraftTable:
        """A copy of what the form now says, which another thread may judge."""
        return _plain(Protocol, self.table)

    def judge(self, said: DraftTable | None = None) -> DraftCheck:
        try:
            protocol = validate(said or self.said(), sheets=tuple(self.sheets))
        except ProtocolError as error:
            return DraftCheck(None, error.problems, ())
        notes = list(warnings(protocol))
        try:
            Allocation(protocol, 1, {}, self._people).check_unchanged()
        except StudyError as error:
            notes.insert(0, Problem("version", str(error)))
        return DraftCheck(protocol, (), notes)

    def save(self, protocol: Protocol) -> None:
        if self.path.exists() and (text := linked(self.path)[0]) != self._text:
            self._text = text
            raise FileError(f"another program has changed {self.path}: save again to overwrite it")
        text = to_toml(protocol, self._text, tuple(self.sheets))
        for game, typed in self.sheets.items():
            text = text.replace(f'"{game}"', tomlkit.string(typed).as_string())
        write_text(self.path, text)

    def add_sheet(self, file: Path) -> Game:
        """A file beside the protocol is named so that both can be moved."""
        game, folder = find_game(file), self.path.absolute().parent
        beside = file.absolute().is_relative_to(folder)
        self.sheets[game] = (file.absolute().relative_to(folder) if beside else file).as_posix()
        return game

    def add(
        self, section: type[TomlSection], entries: list[DraftTable], model: DraftTable | None = None
    ) -> None:
        """Append a copy of `model`, or else a blank entry, under a name that is free."""
        blanks: dict[type[TomlSection], DraftTable] = {
            Condition: {"name": "condition", "assisted": True},
            Group: {"name": "group", "matches": [self.table["conditions"][:1]]},
            Check: {"name": "check", "text": "", "choices": ["Yes", "No"], "answer": "Yes"},
            Question: _QUESTION,
            Questionnaire: {"name": "form", "title": "", "when": "end", "questions": [_QUESTION]},
        }
        shared = {id(condition): condition for condition in self.table["conditions"]}
        added = _completed(section, copy.deepcopy(dict(model or blanks[section]), shared))
        taken, base = {other["name"] for other in entries}, added["name"]
        names = itertools.chain([base], (f"{base} {number}" for number in itertools.count(2)))
        entries.append(added | {"name": next(name for name in names if name not in taken)})

    def add_ready_made(self, section: type[TomlSection]) -> None:
        """The questionnaires, or the checks for the chosen games, that are not there yet."""
        if section is Check:
            entries, ready = self.table["checks"], presets.checks(self.table["design"]["games"])
        else:
            entries, ready = self.table["questionnaires"], presets.questionnaires()
        for model in ready:
            if all(one["name"] != model["name"] for one in entries):
                self.add(section, entries, model)


def applies(section: type[TomlSection], table: DraftTable, key: str) -> bool:
    """Whether a key has a meaning, given the others. One that has none is not shown or saved."""
    if section is Question and any(key in keys for keys in KEYS_OF.values()):
        return key in KEYS_OF[table["kind"]]
    if section is Condition and key in ("steering", "advice"):
        return bool(table["assisted"])
    if section is OpponentSection and (key in EVOLVED_KEYS or table["engine"] == "evolved"):
        return table["engine"] == "evolved" and key in ("engine", *EVOLVED_KEYS)
    if issubclass(section, EngineSection) and key == "options":
        return table["engine"] not in SEARCHES
    if issubclass(section, EngineSection) and key in ("simulations", "seconds"):
        return not table["engine"].startswith("level")
    return True


def _completed(section: type[TomlSection], table: DraftTable) -> DraftTable:
    for key, field in section.model_fields.items():
        if key not in table:
            table[key] = list(field.default) if isinstance(field.default, tuple) else field.default
        elif inner := shapes_of(section)[key].section:
            table[key] = [_completed(inner, one) for one in table[key]]
    return table


def _plain(section: type[TomlSection], table: DraftTable) -> DraftTable:
    def plain(value: Any, inner: type[TomlSection] | None) -> Any:
        if isinstance(value, list):
            return [plain(item, inner) for item in value]
        if isinstance(value, dict):
            return _plain(inner, value) if inner else value["name"]
        return value

    return {
        key: plain(table[key], shape.section)
        for key, shape in shapes_of(section).items()
        if applies(section, table, key) and table[key] is not None
    }
