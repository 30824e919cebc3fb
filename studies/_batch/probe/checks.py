"""What must hold after every step: what the game declares, and the developer's own functions."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

from tandem.studies._batch.adapters.interface import AS_DECLARED, Adapter, Failure, Play
from tandem.studies._batch.adapters.opening import imported
from tandem.studies._batch.probe.values import plain
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe, one_line

REACH, NEVER = "reach:", "never:"  # before FILE.py:FUNCTION, which alone is an invariant
_GIVEN = ("game", "observation", "before", "action")


def function_of(feature: str) -> str | None:
    text = feature.removeprefix(REACH).removeprefix(NEVER)
    return text if text.rpartition(":")[0].lower().endswith(".py") else None


def _asking(text: str) -> tuple[Callable[..., Any], list[str]]:
    """Its parameters' names say what it is given. A single one of another name gets the game."""
    function = imported(text)
    parameters = inspect.signature(function).parameters.values()
    names = [one.name for one in parameters if one.default is one.empty]
    names = ["observation" if name == "obs" else name for name in names]
    if len(names) == 1 and names[0] not in _GIVEN:
        return function, ["game"]
    if not names or not set(names) <= set(_GIVEN):
        raise CodeError(f"{text} must take any of {', '.join(_GIVEN)}")
    return function, names


class Checks:
    def __init__(self, adapter: Adapter, features: Sequence[str]) -> None:
        self._adapter, self._declares = adapter, AS_DECLARED in features and adapter.declares
        self._own = {name: _asking(text) for name in features if (text := function_of(name))}
        self.looks_back = any("before" in names for _, names in self._own.values())
        self.idle = not (self._own or self._declares)
        self.before: Any = None  # the observation of the last step, if any function asks for it
        self.reached: list[str] = []  # goals, until someone empties this
        self.muted: set[tuple[str, str]] = set()  # failures that no longer end a game

    def __call__(self, play: Play, observation: Any, action: str | None) -> None:
        """`action` is None at the start of a game."""
        before, self.before = self.before, plain(observation) if self.looks_back else None
        if self._declares:
            try:
                self._adapter.check(play, observation)
            except Failure as failure:
                self._fail(failure)
        given = {"game": play.game, "observation": observation, "before": before, "action": action}
        for feature, (function, names) in self._own.items():
            if action is not None or not {"before", "action"}.intersection(names):
                self._ask(feature, function, [given[name] for name in names])

    def _ask(self, feature: str, function: Callable[..., Any], given: list[Any]) -> None:
        try:
            verdict = function(*given)
            reason = verdict if isinstance(verdict, str) else None
            true = bool(verdict)
        except AssertionError as error:
            self._fail(Failure(feature, *describe(error)))
            return
        except (Exception, SystemExit) as error:
            cause = ": ".join(describe(error))
            raise CodeError(f"the function {function_of(feature)} failed: {cause}") from None
        if feature.startswith(REACH):
            self.reached += [feature] * (true and feature not in self.reached)
        elif feature.startswith(NEVER):
            if true:
                self._fail(Failure(feature, "it was reached"))
        elif reason:
            cause = one_line(re.sub(r"-?\d+(\.\d+)?", "#", reason))
            self._fail(Failure(feature, cause, one_line(reason) * (cause != reason)))
        elif not true and verdict is not None and reason is None:
            self._fail(Failure(feature, "it returned False"))

    def _fail(self, failure: Failure) -> None:
        if (failure.feature, failure.cause) not in self.muted:
            raise failure
