"""A designer's class that names its inputs and decisions. docs/tuning.md has the interface."""

import contextlib
import inspect
import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from tandem.engine._fuzzy.inference import MAX_AMOUNTS, MAX_DECISIONS
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.games._kernel.record import Floats
from tandem.studies._batch.adapters.interface import AS_DECLARED, Failure
from tandem.studies._batch.adapters.own_class import value_of
from tandem.studies._batch.tune.python_game import Episode, PythonGame
from tandem.studies._batch.tune.subject import NAME, RESERVED, Parameter, Setting
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import file_of, one_line

_LISTS = {"numbers": 100, "booleans": 100, "decisions": MAX_DECISIONS, "amounts": MAX_AMOUNTS}


def _names(text: str, game: Any, attribute: str) -> dict[str, str]:
    names, limit = getattr(game, attribute, ()), _LISTS.get(attribute, 20)
    if not isinstance(names, list | tuple | dict) or len(names) > limit:
        raise CodeError(f"{text}.{attribute} must be a list of at most {limit} names")
    for name in names:
        if not re.fullmatch(NAME, name if isinstance(name, str) else "") or name in RESERVED:
            raise CodeError(
                f"{text}.{attribute} has {one_line(name, repr, 50)}: a name has small "
                f"letters, digits and _, and is none of {', '.join(RESERVED)}"
            )
    if isinstance(names, dict):
        return {name: one_line(meaning, limit=1000) for name, meaning in names.items()}
    return dict.fromkeys(names, "")


def parameters_of(text: str, game: Any) -> dict[str, Parameter]:
    def read(name: str) -> Parameter:
        with contextlib.suppress(TypeError):
            one = Parameter(*game.parameters[name])
            if one.least <= one.default <= one.most and all(map(math.isfinite, one)):
                return one
        raise CodeError(f"{text}.parameters must give {name} as (default, least, most)")

    return {name: read(name) for name in _names(text, game, "parameters")}


class OwnGame(PythonGame):
    def __init__(self, text: str, folder: str, game: Any) -> None:
        """`text` is like dungeon.py:Dungeon, and `game` is that class."""
        super().__init__()
        self._class, self.own_tables = game, file_of(text, folder).with_suffix(".toml")
        self.vocabulary = Vocabulary(*(_names(text, game, name) for name in _LISTS))
        self._inputs = inputs = self.vocabulary.inputs
        if not self.vocabulary.decisions:
            raise CodeError(f"{text} needs `decisions`, a list of what a player can do")
        if twice := next((name for name in inputs if inputs.count(name) > 1), None):
            raise CodeError(f"{text} has {twice} among both its numbers and its booleans")
        self.parameters = parameters_of(text, game)
        try:
            inspect.signature(game).bind(0, {}, **self.parameters)
        except (TypeError, ValueError):
            wanted = ", ".join(["seed", "amounts", *self.parameters])
            raise CodeError(f"{text} must take ({wanted})") from None

    def start(self, seed: int, amounts: Mapping[str, float], setting: Setting) -> Episode:
        return _Episode(self._class(seed, amounts, **setting), self._inputs)


class _Episode:
    def __init__(self, game: Any, inputs: list[str]) -> None:
        self._game, self._inputs = game, inputs

    def _read(self, name: str) -> Any:
        if not (hasattr(type(self._game), name) or hasattr(self._game, name)):
            raise Failure(AS_DECLARED, f"the game has no `{name}`")
        return value_of(self._game, name)

    def over(self) -> bool:
        return bool(self._read("over"))

    def inputs(self) -> Floats:
        seen = self._read("observe")
        try:
            values = [seen[name] for name in self._inputs]
            if math.isfinite(sum(values)):
                return np.array(values, np.float64)
        except (KeyError, TypeError, IndexError):
            pass
        wanted = f"a finite number or a bool for each of {', '.join(self._inputs)}"
        detail = f"it gave {one_line(seen, repr)}"
        raise Failure(AS_DECLARED, f"observe() must return a dict with {wanted}", detail)

    def act(self, decision: str) -> bool:
        answer = self._game.act(decision)
        if answer is None or isinstance(answer, bool | np.bool_):
            return answer is None or bool(answer)
        cause = "act() must return False to refuse, or else True or nothing"
        raise Failure(AS_DECLARED, cause, f"it gave {one_line(answer, repr, 50)}")

    def result(self) -> tuple[float, bool]:
        if not 0 <= (score := float(self._read("score"))) <= 1:
            raise Failure(AS_DECLARED, "the score must be from 0 to 1", f"it is {score:g}")
        return score, self.over() and bool(self._read("won"))
