"""A game with a designer's tables, opened and checked, and the settings that were asked of it."""

import contextlib
import functools
import itertools
import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tandem.engine._common.errors import SettingsError
from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._fuzzy.tables import Tables
from tandem.games._startrek.state import Scenario
from tandem.studies._batch.adapters.opening import PROGRAM, kind_of, open_game
from tandem.studies._batch.adapters.own_class import adapter_of
from tandem.studies._batch.tune.adapted_game import AdaptedGame
from tandem.studies._batch.tune.first_table import first_table
from tandem.studies._batch.tune.own_game import OwnGame, parameters_of
from tandem.studies._batch.tune.python_game import PythonGame
from tandem.studies._batch.tune.spec import MAX_SETTINGS, STAR_TREK, GivenValues
from tandem.studies._batch.tune.startrek.subject import StarTrek, mission_of
from tandem.studies._batch.tune.subject import Setting, TraceStep, TunableGame
from tandem.studies._batch.tune.tables_file import read_tables, with_values
from tandem.studies._common.command_lines import command_line
from tandem.studies._common.errors import FileError
from tandem.studies._common.own_code import file_of, load_function
from tandem.studies._common.reading import read_text
from tandem.studies._common.targets import check_replaceable, check_target
from tandem.studies._common.words import suggest
from tandem.studies._common.writing import write_text


def open_tunable(game: str, folder: str) -> TunableGame:
    if game == STAR_TREK:
        return StarTrek()
    kind = kind_of(game)
    if kind in (PROGRAM, "sheet", "native"):
        raise SettingsError(
            f"cannot tune {game[:80]!r}: name {STAR_TREK}, or FILE.py:CLASS, gym:ID, "
            "pettingzoo:MODULE or openspiel:NAME, whose games show numbers"
        )
    with contextlib.redirect_stdout(sys.stderr):
        if kind != "class":
            return AdaptedGame(game, open_game, {}, None)
        make = load_function(game, folder)
        if hasattr(make, "decisions") or hasattr(make, "numbers"):
            return OwnGame(game, folder, make)
        beside = file_of(game, folder).with_suffix(".toml")
        opener = functools.partial(adapter_of, make=make)
        return AdaptedGame(game, opener, parameters_of(game, make), beside)


@dataclass(frozen=True)
class TuningProblem:
    game: str
    tunable: TunableGame
    file: Path | None  # None for a first table
    text: str
    tables: Tables

    @staticmethod
    def open(game: str, file: Path | None, may_write: bool = False) -> "TuningProblem":
        """With `may_write`, a game that has no tables gets a first one."""
        if "".join(filter(str.isalpha, game.lower())) == STAR_TREK:
            game = STAR_TREK
        tunable = open_tunable(game, str(Path.cwd()))
        if not file and tunable.own_tables and tunable.own_tables.is_file():
            file = Path(str(tunable.own_tables))
        if file:
            text = read_text(file, "tables file")
        elif may_write and isinstance(tunable, PythonGame):
            defaults = {name: one.default for name, one in tunable.parameters.items()}
            text = first_table(tunable, defaults)
        else:
            name = tunable.own_tables.name if tunable.own_tables else "mine.toml"
            raise FileError(
                f"{game} has no tables: name them with --tables, or write a first one with "
                + command_line(["tandem", "tables", game, "--out", name])
            )
        tables = read_tables(text, str(file), tunable.vocabulary)
        return TuningProblem(game, tunable, file, text, tables)

    def check_saving(self, path: Path) -> None:
        if self.file and path.exists() and path.samefile(self.file):
            raise FileError(f"{path} holds the numbers that you wrote: save to another file")
        words = self.tunable.vocabulary
        check_replaceable(path, lambda old: read_tables(read_text(old, "tables file"), "", words))

    def save(self, genes: Sequence[float], path: Path) -> None:
        write_text(path, with_values(self.text, self.tables, genes))

    def copy_to(self, path: Path) -> None:
        check_target(path, ".toml")
        if path.exists():
            raise FileError(f"{path} exists already: name a new file")
        write_text(path, self.text)

    def trace(self, given: GivenValues, seed: int) -> list[TraceStep]:
        setting, *others = self.settings(given)
        if others:
            raise SettingsError("a trace is of one game, so give one value for each parameter")
        reasoner = Reasoner(self.tables)
        reasoner.adopt(self.tables.written)
        return list(self.tunable.trace(reasoner, setting, seed))

    def values(self, given: GivenValues) -> dict[str, list[float]]:
        """For every parameter, in the game's order: those given, or else its default."""
        parameters = self.tunable.parameters
        for name, values in given.items():
            if name not in parameters:
                fix = suggest(name, parameters) if parameters else "it has none"
                raise SettingsError(f"{self.game} has no parameter {name[:40]!r}: {fix}")
            _, least, most = limits = parameters[name]
            for value in values:
                if not least <= value <= most or (limits.whole and value != int(value)):
                    kind = "a whole number " * limits.whole
                    raise SettingsError(
                        f"{name} must be {kind}from {least} to {most}, not {value:g}"
                    )
        return {
            name: sorted({int(v) if p.whole else float(v) for v in given.get(name, [p.default])})
            for name, p in parameters.items()
        }

    def settings(self, given: GivenValues) -> list[Setting]:
        """Every combination."""
        values = self.values(given)
        if (count := math.prod(map(len, values.values()))) > MAX_SETTINGS:
            raise SettingsError(f"that makes {count:,} settings, and the limit is {MAX_SETTINGS}")
        return [dict(zip(values, one, strict=True)) for one in itertools.product(*values.values())]


def scenario_for(given: GivenValues) -> Scenario:
    """The Star Trek that is tuned, with its default for each count that is not given."""
    return mission_of(TuningProblem.open(STAR_TREK, None).settings(given)[0])
