"""A protocol while it is being edited: plain tables and lists that a form changes in place."""

import contextlib
import copy
import itertools
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomlkit

from tandem.engine._mcts.warming import ready
from tandem.games._core.state import Game, State, find_game, replay
from tandem.studies._common.errors import FileError, Problem, ProtocolError, StudyError
from tandem.studies._common.toml.shape import shapes_of
from tandem.studies._common.toml.values import TomlSection
from tandem.studies._common.writing import write_text
from tandem.studies._match.own_adviser import hash_of
from tandem.studies._play.puzzles import PuzzleRequest, write_puzzles
from tandem.studies._protocol import presets
from tandem.studies._protocol.allocation import Allocation
from tandem.studies._protocol.analysis import Contrast, QuestionnaireScale
from tandem.studies._protocol.conditions import Condition, idle_because
from tandem.studies._protocol.linking import linked, unlinked
from tandem.studies._protocol.model import Design, Group, Protocol
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.players import (
    EVOLVED_KEYS,
    SEARCHES,
    AdviserSection,
    EngineSection,
    NamedAdviser,
    OpponentSection,
)
from tandem.studies._protocol.position_file import read_positions
from tandem.studies._protocol.questions import KEYS_OF, Check, Question, Questionnaire, Rating
from tandem.studies._protocol.reading import table_of, validate, well_formed
from tandem.studies._protocol.review import warnings
from tandem.studies._protocol.trials import TrialPosition, TrialsSection
from tandem.studies._protocol.writing import to_toml

DraftTable = dict[str, Any]

_NO_OPPONENT = Protocol.model_fields["opponent"].default.model_dump(mode="json")
_OF_AN_ADVISER = ("code", "options", "patience", "simulations", "seconds", "threads", "exploration")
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
        for asked in (*self.table["questionnaires"], *self.table["ratings"]):
            asked["conditions"] = resolved(asked["conditions"])
        self._opponent_given = "opponent" in protocol.model_fields_set
        self._opened = self.said()
        self.first_verdict = self.judge(self._opened)

    @property
    def modified(self) -> bool:
        return self.said() != self._opened

    def said(self) -> DraftTable:
        """A copy of what the form now says, which another thread may judge."""
        said = _plain(Protocol, self.table)
        if not self._opponent_given and said["opponent"] == _plain(OpponentSection, _NO_OPPONENT):
            del said["opponent"]
        return said

    def judge(self, said: DraftTable | None = None) -> DraftCheck:
        said = copy.deepcopy(said or self.said())
        for adviser in (said["adviser"], *said["advisers"]):
            adviser["sha256"] = ""
            with contextlib.suppress(FileError):  # which is then found fault with
                file = adviser.get("code", "").rpartition(":")[0].strip()
                adviser["sha256"] = file and hash_of(self.path.parent / file)
        try:
            protocol = validate(said, sheets=tuple(self.sheets))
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
        write_text(self.path, unlinked(text))

    def add_sheet(self, file: Path) -> Game:
        self.sheets[game := find_game(file)] = self._as_typed(file)
        return game

    def _as_typed(self, file: Path) -> str:
        """A file beside the protocol is named so that both can be moved."""
        folder = self.path.absolute().parent
        beside = file.absolute().is_relative_to(folder)
        return (file.absolute().relative_to(folder) if beside else file).as_posix()

    @property
    def games(self) -> list[Game]:
        return [find_game(name, self.sheets) for name in self.table["design"]["games"]]

    def positions_in(self, file: Path) -> DraftTable:
        """The keys of a block of trials that name this file."""
        rows = [_completed(TrialPosition, row) for row in read_positions(file, self.games)]
        return {"positions": self._as_typed(file), "rows": rows}

    def make_positions(self, request: PuzzleRequest) -> Path:
        """Of the first game, in a new file beside the protocol. Each such file has its own seed."""
        names = (
            self.path.with_name(f"{self.path.stem}-positions{n}.csv") for n in itertools.count(1)
        )
        seed, file = next((n, name) for n, name in enumerate(names) if not os.path.lexists(name))
        write_puzzles(self.games[0], replace(request, seed=seed), file)
        return file

    def state_of(self, row: DraftTable) -> State:
        """Of one of those rows. This may compile its game."""
        return replay(ready(find_game(row["game"] or self.games[0], self.sheets)), row["moves"])

    def add(
        self, section: type[TomlSection], entries: list[DraftTable], model: DraftTable | None = None
    ) -> None:
        """Append a copy of `model`, or else a blank entry, under a name that is free."""
        names, forms = (
            [one["name"] for one in self.table[key]] for key in ("conditions", "questionnaires")
        )
        blanks: dict[type[TomlSection], DraftTable] = {
            Condition: {"name": "condition", "assisted": True},
            Group: {"name": "group", "matches": [self.table["conditions"][:1]]},
            Check: {"name": "check", "text": "", "choices": ["Yes", "No"], "answer": "Yes"},
            Question: _QUESTION,
            Rating: {"name": "confidence", "text": "How sure are you of your move?"},
            NamedAdviser: {"name": "adviser", "engine": "", "accuracy": [0.75]},
            TrialsSection: {"name": "puzzles"},
            Contrast: {"name": "contrast", "outcome": "score", "a": names[:1], "b": names[1:2]},
            QuestionnaireScale: {"name": "scale", "questionnaires": forms[-1:]},
            Questionnaire: {"name": "form", "title": "", "when": "end", "questions": [_QUESTION]},
        }
        shared = {id(condition): condition for condition in self.table["conditions"]}
        added = _completed(section, copy.deepcopy(dict(model or blanks[section]), shared))
        taken, base = {other["name"] for other in entries}, added["name"]
        free = itertools.chain([base], (f"{base} {number}" for number in itertools.count(2)))
        entries.append(added | {"name": next(name for name in free if name not in taken)})

    def add_ready_made(self, section: type[TomlSection]) -> None:
        """The questionnaires, or the checks for the chosen games, that are not there yet."""
        if section is Check:
            design = self.table["design"]
            entries, ready = (
                self.table["checks"],
                presets.checks(design["games"], design["lessons"]),
            )
        else:
            entries, ready = self.table["questionnaires"], presets.questionnaires()
        for model in ready:
            if all(one["name"] != model["name"] for one in entries):
                self.add(section, entries, model)


def applies(section: type[TomlSection], table: DraftTable, key: str) -> bool:
    """Whether a key has a meaning, given the others. One that has none is not shown or saved."""
    if section is Question and any(key in keys for keys in KEYS_OF.values()):
        return key in KEYS_OF[table["kind"]]
    if section is Condition:
        return not idle_because(table, key)
    if section is Design and key == "strata":
        return bool(table["stratify"])
    if issubclass(section, AdviserSection) and key in _OF_AN_ADVISER:
        own = bool(table["code"]) and not table["engine"]
        if key in ("code", "options", "patience"):
            foreign = table["engine"] not in ("", *SEARCHES)
            return not table["engine"] if key == "code" else own or foreign
        if not table["engine"]:
            return False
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
