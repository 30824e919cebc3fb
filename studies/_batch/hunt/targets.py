"""The players that can be hunted."""

import functools
import math
import random
import sys
import time
from collections.abc import Callable
from typing import Protocol

from tandem.engine._common.errors import PlugInError, SettingsError
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import State
from tandem.games._errors import IllegalMoveError
from tandem.studies._batch.gtp import entrant, player_of
from tandem.studies._batch.hunt import no_loss
from tandem.studies._batch.hunt.faults import Fault
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.program import Program
from tandem.studies._batch.hunt.spec import (
    IN_TIME,
    LEGAL,
    NO_CRASH,
    NO_LOSS,
    PROGRAM,
    is_function,
)
from tandem.studies._common.command_lines import split_command
from tandem.studies._common.errors import HuntError
from tandem.studies._match.loop import Choice, Position, Resignation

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
    return split_command(parameters.target.removeprefix(PROGRAM), PROGRAM, f"{PROGRAM}./bot")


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
        return _Engine(entrant(parameters.game, parameters.target, _ENGINE_BUDGET), parameters)
    except SettingsError as error:
        others = (
            f"A target may also be {NO_LOSS}, FILE.py:FUNCTION, gtp:COMMAND or {PROGRAM}COMMAND"
        )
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
        self._timeout = parameters.timeout if IN_TIME in parameters.features else math.inf
        self._deadline = math.inf
        self._new_player = functools.partial(player_of, player, parameters.game, stop=self._is_late)
        self._player = self._new_player(0)

    def _is_late(self) -> bool:
        return time.perf_counter() > self._deadline

    def begin(self, seed: int) -> None:
        self._deadline = math.inf
        self._player = self._new_player(seed)

    def choose(self, position: Position) -> Choice:
        self._deadline = time.perf_counter() + self._timeout
        try:
            choice = self._player.choose(position)
        except Resignation:
            raise Fault(LEGAL, "an answer that is no move", "it resigned") from None
        except PlugInError as error:
            if isinstance(error.__cause__, IllegalMoveError):
                raise Fault(LEGAL, "an illegal move", str(error)) from error
            if not self._is_late():
                raise Fault(NO_CRASH, "it failed", str(error)) from error
            self.setbacks += 1
        else:
            if not self._is_late():
                return choice
        raise Fault(IN_TIME, f"no answer within {self._timeout:g} s")
