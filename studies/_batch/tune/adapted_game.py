"""A game that a hunt takes, as one to tune. Random games show its inputs and its decisions."""

import functools
import math
import random
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tandem.engine._fuzzy.inference import MAX_DECISIONS
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.games._kernel.record import Floats
from tandem.studies._batch.adapters.interface import AS_DECLARED, Adapter, Failure, GameSpec, Play
from tandem.studies._batch.adapters.opening import kind_of
from tandem.studies._batch.tune.python_game import MAX_TURNS, Episode, PythonGame
from tandem.studies._batch.tune.seats import PlayerView, seat_for
from tandem.studies._batch.tune.subject import RESERVED, Parameter, Setting
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe, one_line

MAX_INPUTS = 500  # to choose from; a longer array, such as a picture, is left out
_SURVEY_GAMES, _SURVEY_STEPS = 200, 10_000
_NUMBERS = frozenset({int, float, bool})
_LONGEST_WORD = 20  # a longer text is no category


@functools.lru_cache(maxsize=10_000)
def _name(*parts: object) -> str:
    name = "_".join(re.findall("[a-z0-9]+", " ".join(map(str, parts)).lower()))[:39]
    return f"{name}_" if name in RESERVED else name if name[:1].isalpha() else f"n{name}"


@functools.lru_cache(maxsize=1000)
def _places(name: str, count: int) -> list[str]:
    return [_name(name[:34], place) for place in range(count)]


def _flatten(items: Iterable[tuple[Any, Any]], prefix: str, into: dict[str, float]) -> None:
    """`bag_wood`, `observation_2`, `room_is_hall` and `keys_has_red` are names that it gives."""
    for key, value in items:
        name = _name(prefix, key)
        if hasattr(value, "tolist"):
            value = (value.ravel() if value.ndim else value).tolist()
        if isinstance(value, int | float):
            into[name] = value
        elif isinstance(value, str):
            if len(value) <= _LONGEST_WORD:
                into[_name(name, "is", value)] = True
        elif isinstance(value, Mapping):
            _flatten(value.items(), name, into)
        elif isinstance(value, list | tuple | set | frozenset) and len(value) <= MAX_INPUTS:
            if _NUMBERS.issuperset(map(type, value)):
                into.update(zip(_places(name, len(value)), value, strict=True))
            elif all(isinstance(item, str) and len(item) > 1 for item in value):
                into.update((_name(name, "has", item), True) for item in sorted(value))
            else:
                _flatten(enumerate(value), name, into)


def _inputs(seat: PlayerView) -> dict[str, float]:
    flat: dict[str, float] = {}
    _flatten(seat.view.items(), "", flat)
    return flat


@dataclass
class _Survey:
    values: dict[str, list[float]] = field(default_factory=dict)
    actions: dict[str, None] = field(default_factory=dict)
    scores: list[float] = field(default_factory=list)
    steps: int = 0

    def watch(self, seat: PlayerView, dice: random.Random) -> None:
        for _ in range(MAX_TURNS):
            if seat.play.over() or not (actions := list(seat.play.actions())):
                break
            for name, value in _inputs(seat).items():
                self.values.setdefault(name, []).append(value)
            self.actions |= dict.fromkeys(actions)
            self.steps += 1
            seat.act(dice.choice(actions))
        self.scores.append(_result(seat)[0])


def _result(seat: PlayerView) -> tuple[float, bool]:
    score, won = seat.result()
    if not math.isfinite(score):
        raise Failure(AS_DECLARED, "the score is no finite number", f"it is {score}")
    return score, won


def _decisions(actions: list[str]) -> dict[str, str]:
    """Each one's name in tables, and the action that it stands for."""
    names = [
        _name(action) if action[:1].isalpha() else _name("action", action) for action in actions
    ]
    if len(set(names)) < len(names) or not all(a[:1].isalnum() for a in actions):
        names = [f"action_{number}" for number in range(len(actions))]
    return dict(zip(names, actions, strict=True))


class AdaptedGame(PythonGame):
    def __init__(
        self,
        text: str,
        open_adapter: Callable[[GameSpec], Adapter],
        parameters: dict[str, Parameter],
        own_tables: Path | None,
    ) -> None:
        super().__init__()
        self._text, self._open = text, open_adapter
        self.parameters, self.own_tables = parameters, own_tables
        self._setting: Setting = {name: one.default for name, one in parameters.items()}
        self._adapter = open_adapter(GameSpec(text, {"setting": self._setting}))
        self._idle: Play | None = None  # a game that ended well, whose object can be used again
        if not (seat := seat_for(self._adapter, kind_of(text))):
            raise CodeError(f"{text} is a crafting world, with nothing to win: use tandem craft")
        self._seat = seat
        survey = self._survey()
        actions = list(dict.fromkeys([*self._adapter.all_actions(), *survey.actions]))
        if not 0 < len(actions) <= MAX_DECISIONS:
            raise CodeError(
                f"{text} has {len(actions):,} actions, and tables can choose among 1 to "
                f"{MAX_DECISIONS}: write a class with a few `decisions`, as docs/tuning.md shows"
            )
        numbers, booleans = {}, {}
        for name, seen in list(survey.values.items())[:MAX_INPUTS]:
            # An environment's arrays have no Booleans, and a class's 0 and 1 may yet grow.
            if all(type(v) is bool for v in seen) or (
                seat is not PlayerView and set(seen) == {0, 1}
            ):
                booleans[name] = ""
            else:
                numbers[name] = f"{min(seen):.4g} to {max(seen):.4g} in random play"
        if not (numbers or booleans):
            raise CodeError(f"{text} shows no number, Boolean or word that tables could use")
        self.vocabulary = Vocabulary(numbers, booleans, _decisions(actions), {})
        low, high = min(survey.scores), max(survey.scores)
        if seat is not PlayerView or not 0 <= low <= high <= 1:
            self.returns = low, high if high > low else low + max(abs(low), 1)

    def _survey(self) -> _Survey:
        survey, dice, fault = _Survey(), random.Random(0), ""
        for seed in range(_SURVEY_GAMES):
            try:
                survey.watch(seat := self._begin(seed, self._setting), dice)
                self._idle, self.win = seat.play, seat.win
            except CodeError:
                raise
            except Failure as failure:
                fault = failure.cause
            except (Exception, SystemExit) as error:  # a tuning reports it, with its decisions
                fault = ": ".join(describe(error))
            if survey.steps >= _SURVEY_STEPS and survey.scores:
                break
        if not survey.scores:
            games = f"{_SURVEY_GAMES} random games of {self._text}"
            raise CodeError(f"none of {games} gave a result: {fault}")
        return survey

    def _begin(self, seed: int, setting: Setting) -> PlayerView:
        idle, self._idle = self._idle, None
        if setting != self._setting:
            self._adapter = self._open(GameSpec(self._text, {"setting": setting}))
            self._setting, idle = setting, None
        adapter = self._adapter
        play = adapter.reset(idle, seed) if idle and adapter.reuses else adapter.start(seed)
        return self._seat(play, seed)

    def start(self, seed: int, amounts: Mapping[str, float], setting: Setting) -> Episode:
        seat = self._begin(seed, setting)

        def finish() -> tuple[float, bool]:
            (score, won), (low, high) = _result(seat), self.returns or (0, 1)
            self._idle = seat.play
            return (score - low) / (high - low), won

        return _Episode(seat, self.vocabulary, finish)


class _Episode:
    def __init__(
        self, seat: PlayerView, vocabulary: Vocabulary, finish: Callable[[], tuple[float, bool]]
    ) -> None:
        self._seat, self._finish = seat, finish
        self._inputs, self._actions = vocabulary.inputs, vocabulary.decisions

    def over(self) -> bool:
        return bool(self._seat.play.over())

    def inputs(self) -> Floats:
        flat = _inputs(self._seat)
        values = [flat.get(name, 0.0) for name in self._inputs]
        if math.isnan(sum(values)):
            raise Failure(AS_DECLARED, "an observation is no number", one_line(self._seat.view))
        return np.array(values, np.float64)

    def act(self, decision: str) -> bool:
        if offered := (action := self._actions[decision]) in self._seat.play.actions():
            self._seat.act(action)
        return offered

    def result(self) -> tuple[float, bool]:
        return self._finish()
