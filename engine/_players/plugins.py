"""Players and advisers from other packages, with each of their answers checked."""

import contextlib
import importlib.metadata
import inspect
import math
import numbers
import re
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from tandem.engine._advice.interface import Adviser, Interval
from tandem.engine._common.errors import PlugInError, SettingsError
from tandem.engine._mcts.analysis import Analysis, MoveStats, Proven
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.kind import PlayerKind, Stop
from tandem.engine._players.spec import Engine, PlayerSpec, move_seed
from tandem.games import Game, State
from tandem.games._core.state import checked

PLAYERS, ADVISERS = "tandem.players", "tandem.advisers"  # the groups of entry points
_NOT_THEIRS = ("tandem.", "contextlib", "importlib")


def plug_ins() -> dict[str, PlayerKind]:
    """Nothing of theirs is imported until it is used."""
    points = (p for g in (PLAYERS, ADVISERS) for p in importlib.metadata.entry_points(group=g))
    return {kind.name: kind for kind in sorted(map(_PlugIn, points), key=lambda kind: kind.name)}


@contextlib.contextmanager
def _blaming(name: str, doing: str, state: State | None = None) -> Iterator[None]:
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        cause = error if isinstance(error, PlugInError) else f"{type(error).__name__}: {error}"
        theirs = [
            f"at {Path(frame.f_code.co_filename).name}:{line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if not str(frame.f_globals.get("__name__")).startswith(_NOT_THEIRS)
        ]
        where = theirs[-1:] + ([f"after {' '.join(state.moves)}"] if state and state.moves else [])
        details = f" ({', '.join(where)})" if where else ""
        raise PlugInError(f"the engine {name} failed {doing}: {cause}{details}") from error


class _PlugIn(PlayerKind):
    def __init__(self, point: importlib.metadata.EntryPoint) -> None:
        super().__init__(re.sub("[ _]", "-", point.name.lower()))
        self._point, self.advises = point, point.group == ADVISERS

    @cached_property
    def _class(self) -> Any:
        with _blaming(self.name, f"to load from {self._point.value}"):
            return self._point.load()

    @property
    def version(self) -> int:
        if type(version := getattr(self._class, "version", 1)) is not int:
            raise PlugInError(f"the version of the engine {self.name} must be a whole number")
        return version

    def parameters(self, game: Game, options: Mapping[str, str], budget: Budget) -> dict[str, Any]:
        parameters = {key: _value(text) for key, text in sorted(options.items())}
        try:
            inspect.signature(self._class).bind(game, **parameters)
        except TypeError as error:
            raise SettingsError(f"the options of {self.name} do not fit it: {error}") from None
        self._new(parameters, game)  # so that it refuses a game or an option before a match begins
        return parameters

    def _new(self, parameters: Mapping[str, Any], game: Game) -> Any:
        made_by = self._class
        with _blaming(self.name, "to start"):
            return made_by(game, **parameters)

    def player(self, spec: PlayerSpec, game: Game, seed: int, stop: Stop) -> Engine:
        if self.advises:
            return super().player(spec, game, seed, stop)
        return _CheckedPlayer(self.name, self._new(spec.parameters, game), seed)

    def adviser(self, spec: PlayerSpec, game: Game) -> Adviser:
        if not self.advises:
            return super().adviser(spec, game)
        return _CheckedAdviser(self.name, self._new(spec.parameters, game))


def adviser_from(made_by: Any, name: str, options: str, game: Game) -> Adviser:
    """From a class that no entry point names. `options` is like "depth=2,noise=0.1"."""
    pairs = (option.partition("=") for option in options.split(",") if option.strip())
    parameters = {key.strip().lower(): _value(value.strip()) for key, _, value in pairs}
    with _blaming(name, "to start"):
        return _CheckedAdviser(name, made_by(game, **parameters))


def _value(text: str) -> bool | int | float | str:
    for read in (int, float):
        with contextlib.suppress(ValueError, OverflowError):
            if math.isfinite(number := read(text)):
                return number
    return {"yes": True, "no": False}.get(text.lower(), text)


class _CheckedPlayer:
    def __init__(self, name: str, theirs: Any, seed: int) -> None:
        self._name, self._theirs, self._seed = name, theirs, seed

    def choose(self, state: State) -> str:
        with _blaming(self._name, "to choose a move", state):
            return checked(state, self._theirs.choose(state, move_seed(self._seed, state)))


class _CheckedAdviser(Adviser):
    def __init__(self, name: str, theirs: Any) -> None:
        self._name, self._theirs = name, theirs

    def begin(self, state: State, seed: int) -> None:
        self._state, self._seconds = state, 0.0
        with _blaming(self._name, "to begin a position", state):
            self._theirs.begin(state, seed)

    def run(self, interval: Interval) -> Analysis:
        began = time.perf_counter() - self._seconds

        def completed(analysis: object) -> Analysis:
            self._seconds = time.perf_counter() - began
            return _checked_analysis(analysis, self._state, interval, self._seconds)

        def show(analysis: Analysis, progress: float) -> None:
            if interval.show:
                interval.show(completed(analysis), min(max(progress, 0), 1))

        with _blaming(self._name, "to advise", self._state):
            return completed(self._theirs.run(replace(interval, show=show)))

    def line(self, move: str) -> tuple[str, ...]:
        with _blaming(self._name, "to give a line", self._state):
            state = self._state
            for step in self._theirs.line(move) if hasattr(self._theirs, "line") else [move]:
                state = state.play(step)
            if (line := state.moves[len(self._state.moves) :])[:1] != (move,):
                raise PlugInError(f"the line for {move} must begin with that move")
            return line


def _checked_analysis(given: object, state: State, interval: Interval, seconds: float) -> Analysis:
    if not isinstance(given, Analysis):
        raise PlugInError(f"it must give an Analysis, not {type(given).__name__}")
    moves, legal = list(given.moves), state.legal_moves()
    if sorted(stats.move for stats in moves) != sorted(legal):
        raise PlugInError(f"it must give figures for each legal move once: {' '.join(legal):.200}")
    if given.best not in set(legal) - interval.steering.disabled:
        raise PlugInError(f"its best move, {given.best!r:.40}, is disabled or not legal")
    ordered = sorted(map(_checked_stats, moves), key=lambda stats: legal.index(stats.move))
    return Analysis(tuple(ordered), given.best, interval.steering, seconds)


def _checked_stats(stats: MoveStats) -> MoveStats:
    """With Python's own numbers, which SQLite can store, in the place of numpy's."""
    counts = stats.wins, stats.draws, stats.losses, stats.within or 0
    if not all(isinstance(count, numbers.Integral) and 0 <= count < 2**60 for count in counts):
        raise PlugInError(f"the counts of {stats.move} must be whole numbers from 0")
    if stats.estimate is not None and not 0 <= stats.estimate <= 100:
        raise PlugInError(f"the estimate of {stats.move} must be 0 to 100, not {stats.estimate}")
    if stats.proven not in (None, *get_args(Proven)):
        raise PlugInError(f"{stats.move} can be proven only a win, a draw or a loss")
    wins, draws, losses, within = map(int, counts)
    estimate = None if stats.estimate is None else float(stats.estimate)
    return MoveStats(stats.move, wins, draws, losses, stats.proven, within or None, estimate)
