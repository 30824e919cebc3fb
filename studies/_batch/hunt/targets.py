"""The players that can be hunted."""

import functools
import os
import random
import shlex
import sys
import time
from collections.abc import Callable
from typing import Protocol

from tandem.engine._common.errors import PlugInError, SettingsError
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import State
from tandem.studies._batch.hunt import no_loss
from tandem.studies._batch.hunt.faults import Fault
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.program import Program
from tandem.studies._batch.hunt.spec import (
    IN_TIME,
    NO_CRASH,
    NO_LOSS,
    PROGRAM,
    is_function,
)
from tandem.studies._common.errors import HuntError
from tandem.studies._match.engines import engine
from tandem.studies._match.loop import Choice, Position, player_for

_ENGINE_BUDGET = Budget(simulations=1000)

MoveChoices = Callable[[State], list[str]]


class Target(Protocol):
    setbacks: int  # how often it has hung or died

    def begin(self, seed: int) -> None:
        """A new game."""

    def choose(self, position: Position) -> Choice:
        """May raise `Fault`."""

    def close(self) -> None: ...


def known_choices(parameters: HuntParameters) -> MoveChoices | None:
    """The moves among which the target picks uniformly, if it is no black box."""
    if parameters.target == NO_LOSS:
        return functools.partial(no_loss.choices, bug=parameters.bug)
    return State.legal_moves if parameters.target == "random" else None


def command_of(parameters: HuntParameters) -> list[str] | None:
    """None for a player of Tandem's own."""
    if is_function(parameters.target):
        return [sys.executable, "-P", "-m", "tandem.studies._batch.hunt.host", parameters.target]
    if not parameters.target.startswith(PROGRAM):
        return None
    try:
        command = shlex.split(parameters.target.removeprefix(PROGRAM), posix=os.name != "nt")
    except ValueError as error:
        raise HuntError(f"cannot read the command in {parameters.target!r}: {error}") from None
    if not command:
        raise HuntError(f"{PROGRAM} needs a command after it, as in {PROGRAM}./bot")
    return command


def open_target(parameters: HuntParameters) -> Target:
    if command := command_of(parameters):
        return Program(
            command,
            parameters.folder,
            parameters.game,
            parameters.timeout,
            is_function(parameters.target),
        )
    if choices := known_choices(parameters):
        return _Uniform(choices)
    try:
        return _Engine(engine(parameters.game, parameters.target, _ENGINE_BUDGET), parameters)
    except SettingsError as error:
        others = f"A target may also be {NO_LOSS}, FILE.py:FUNCTION or {PROGRAM}COMMAND"
        raise HuntError(f"{error}. {others}") from None


class _InProcess:
    setbacks = 0

    def close(self) -> None:
        """It holds nothing."""


class _Uniform(_InProcess):
    def __init__(self, choices: MoveChoices) -> None:
        self._choices, self._random = functools.lru_cache(1 << 14)(choices), random.Random()

    def begin(self, seed: int) -> None:
        self._random.seed(seed)

    def choose(self, position: Position) -> Choice:
        moves = self._choices(position.state)
        return Choice(moves[int(self._random.random() * len(moves))])


class _Engine(_InProcess):
    def __init__(self, player: PlayerSpec, parameters: HuntParameters) -> None:
        self._new_player = functools.partial(player_for, player, parameters.game)
        self._player = self._new_player(0)
        self._timeout = parameters.timeout if IN_TIME in parameters.features else None

    def begin(self, seed: int) -> None:
        self._player = self._new_player(seed)

    def choose(self, position: Position) -> Choice:
        began = time.perf_counter()
        try:
            choice = self._player.choose(position)
        except PlugInError as error:
            raise Fault(NO_CRASH, "it failed", str(error)) from error
        if self._timeout and time.perf_counter() - began > self._timeout:
            raise Fault(IN_TIME, f"no answer within {self._timeout:g} s")
        return choice
