"""A designer's own game, as a plain Python class. docs/tuning.md describes the interface."""

import contextlib
import inspect
import math
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import numpy as np

from tandem.engine._fuzzy.inference import MAX_AMOUNTS, MAX_DECISIONS, NO_DECISION
from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.subject import Parameter, Setting, TraceStep
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe, load_function, one_line

MAX_TURNS = 10_000  # a game that lasts longer is lost

_LISTS = {"numbers": 100, "booleans": 100, "decisions": MAX_DECISIONS, "amounts": MAX_AMOUNTS}
_RESERVED = ("else", "any", "decision")


class OwnGame:
    def __init__(self, text: str, folder: str) -> None:
        """`text` is like dungeon.py:Dungeon."""
        self._name = text
        with contextlib.redirect_stdout(sys.stderr):
            self._class: Any = load_function(text, folder)
        self.version: str | None = None
        self.noun = "games"
        self.own_tables: Traversable = Path(folder, text.rpartition(":")[0]).with_suffix(".toml")
        self.vocabulary = Vocabulary(*map(self._names, _LISTS))
        inputs = self.vocabulary.inputs
        if not self.vocabulary.decisions:
            raise CodeError(f"{text} needs `decisions`, a list of what a player can do")
        if twice := next((name for name in inputs if inputs.count(name) > 1), None):
            raise CodeError(f"{text} has {twice} among both its numbers and its booleans")
        self.parameters = {name: self._parameter(name) for name in self._names("parameters")}
        try:
            inspect.signature(self._class).bind(0, {}, **self.parameters)
        except (TypeError, ValueError):
            wanted = ", ".join(["seed", "amounts", *self.parameters])
            raise CodeError(f"{text} must take ({wanted})") from None

    def _names(self, attribute: str) -> dict[str, str]:
        names, limit = getattr(self._class, attribute, ()), _LISTS.get(attribute, 20)
        if not isinstance(names, list | tuple | dict) or len(names) > limit:
            raise CodeError(f"{self._name}.{attribute} must be a list of at most {limit} names")
        for name in names:
            if (
                not re.fullmatch("[a-z][a-z0-9_]{0,39}", name if isinstance(name, str) else "")
                or name in _RESERVED
            ):
                raise CodeError(
                    f"{self._name}.{attribute} has {one_line(name, repr, 50)}: a name has small "
                    f"letters, digits and _, and is none of {', '.join(_RESERVED)}"
                )
        if isinstance(names, dict):
            return {name: one_line(meaning, limit=1000) for name, meaning in names.items()}
        return dict.fromkeys(names, "")

    def _parameter(self, name: str) -> Parameter:
        with contextlib.suppress(TypeError):
            parameter = Parameter(*self._class.parameters[name])
            if parameter.least <= parameter.default <= parameter.most and all(
                map(math.isfinite, parameter)
            ):
                return parameter
        raise CodeError(f"{self._name}.parameters must give {name} as (default, least, most)")

    def play(
        self, reasoner: Reasoner, players: Floats, setting: Setting, seeds: Sequence[int]
    ) -> Floats:
        results = np.empty((len(players), len(seeds), 2))
        for player, genes in enumerate(players):
            reasoner.adopt(genes)
            for index, seed in enumerate(seeds):
                results[player, index] = self._game(reasoner, setting, seed, None)
        return results

    def trace(self, reasoner: Reasoner, setting: Setting, seed: int) -> Iterator[TraceStep]:
        steps: list[TraceStep] = []
        score, won = self._game(reasoner, setting, seed, steps)
        ending = f"{'Won' if won else 'Lost'}, with a score of {score:.3f}."
        if len(steps) == MAX_TURNS:
            ending += f" It was stopped at the limit of {MAX_TURNS:,} decisions."
        return iter([*steps[:-1], *(TraceStep(last.reasons, "", ending) for last in steps[-1:])])

    def _game(
        self, reasoner: Reasoner, setting: Setting, seed: int, steps: list[TraceStep] | None
    ) -> tuple[float, bool]:
        inputs, decisions = self.vocabulary.inputs, list(self.vocabulary.decisions)
        amounts = dict(zip(self.vocabulary.amounts, reasoner.brain.amounts.tolist(), strict=False))
        try:
            with contextlib.redirect_stdout(sys.stderr):
                game, disabled = self._class(seed, amounts, **setting), 0
                for _ in range(MAX_TURNS):
                    if self._read(game, "over"):
                        return self._score(game), bool(self._read(game, "won"))
                    values = self._values(game.observe(), inputs)
                    if steps is not None:
                        steps.append(TraceStep(reasoner.explain(values, disabled), "", ""))
                    if (decision := reasoner.decide(values, disabled)) == NO_DECISION:
                        break
                    refused = self._refuses(game.act(decisions[decision]))
                    disabled = disabled | 1 << decision if refused else 0
                return self._score(game), False
        except CodeError:
            raise
        except (Exception, SystemExit) as error:
            cause = ": ".join(describe(error))
            raise CodeError(f"{self._name} failed in the game with seed {seed}: {cause}") from None

    def _refuses(self, answer: object) -> bool:
        if answer is not None and not isinstance(answer, bool | np.bool_):
            raise CodeError(
                f"{self._name}.act() must return False to refuse, or else True or nothing: not "
                f"{answer!r:.50}"
            )
        return answer is not None and not answer

    def _read(self, game: Any, name: str) -> Any:
        """An attribute, a property or a method will do."""
        value = getattr(game, name)
        return value() if callable(value) else value

    def _score(self, game: Any) -> float:
        if not 0 <= (score := float(self._read(game, "score"))) <= 1:
            raise CodeError(f"{self._name} gave a score of {score:g}: it must be from 0 to 1")
        return score

    def _values(self, seen: Mapping[str, float], inputs: Sequence[str]) -> Floats:
        try:
            values = [seen[name] for name in inputs]
            if math.isfinite(sum(values)):
                return np.array(values, np.float64)
        except (KeyError, TypeError, IndexError):
            pass
        raise CodeError(
            f"{self._name}.observe() must return a dict with a finite number or a bool for each of "
            f"{', '.join(inputs)}, not {seen!r:.200}"
        )
