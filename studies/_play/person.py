"""A person as a player in the match loop: their commands come from another thread."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol, cast

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.effect import steering_effect
from tandem.engine._advice.interface import Adviser
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.steering import Action
from tandem.engine._players.kinds import new_adviser
from tandem.games._core.state import Side
from tandem.studies._match.loop import Choice, Position, Resignation
from tandem.studies._play.snapshot import Advice
from tandem.studies._store.matches import MatchLog

_URGENT = ("play", "resign", "leave")


class Left(Exception):
    """The person has closed the match. It stays in the store, to be resumed."""


@dataclass(frozen=True)
class Command:
    kind: Action | Literal["request", "simulate", "play", "resign", "leave"]
    ply: int = 0  # the move that the person was looking at, so that a late command is dropped
    interval: int = 0  # likewise
    moves: tuple[str, ...] = ()
    given_at: float = field(default_factory=time.perf_counter)


class Inbox:
    """The person's commands in order, and a flag that stops any search for the urgent ones."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Command] = queue.SimpleQueue()
        self._urgent = 0
        self._changed = threading.Condition()

    def put(self, command: Command) -> None:
        with self._changed:
            self._urgent += command.kind in _URGENT
            self._queue.put(command)
            self._changed.notify_all()

    def get(self) -> Command:
        command = self._queue.get()
        with self._changed:
            self._urgent -= command.kind in _URGENT
        return command

    def urgent(self, within: float = 0.0) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._urgent > 0, within)


class _TurnClock:
    """Seconds since the turn began, without the time spent waiting for the store.

    Only assisted turns write as they go, so counting that would bias a comparison of the modes.
    """

    def __init__(self) -> None:
        self._began = time.perf_counter()
        self._pauses: list[tuple[float, float]] = []

    def leave_out(self, start: float, end: float) -> None:
        self._pauses.append((start, end))

    def at(self, moment: float) -> float:
        paused = sum(min(end, moment) - start for start, end in self._pauses if start < moment)
        return moment - self._began - paused


class Show(Protocol):
    def __call__(
        self, advice: Advice | None, first_choice: str | None, withheld: bool = False
    ) -> None:
        """Present the person's turn."""


class Person:
    def __init__(
        self,
        log: MatchLog,
        inbox: Inbox,
        save: Callable[[Callable[[], None]], None],
        show: Show,
    ) -> None:
        """`save` makes a write and returns once it has worked."""
        self._log, self._inbox, self._save, self._show = log, inbox, save, show
        setup = log.match.setup
        self._adviser = setup.adviser and new_adviser(setup.adviser.engine, setup.game)

    def choose(self, position: Position) -> Choice:
        clock = _TurnClock()
        turn = None
        if self._adviser:
            turn = _AssistedTurn(
                position, self._adviser, clock, self._log, self._inbox, self._save, self._show
            )
            turn.begin()
        else:
            self._show(None, None)
        while True:
            command = self._inbox.get()
            self.heed(command, position.state.to_move)
            if command.ply != position.number:
                continue
            if command.kind == "play" and not (turn and turn.wants_first_choice):
                return Choice(command.moves[0], clock.at(command.given_at))
            if turn:
                turn.obey(command)

    def heed(self, command: Command, side: Side) -> None:
        """Act on the two commands that hold on anybody's turn."""
        if command.kind == "leave":
            raise Left
        if command.kind == "resign":
            raise Resignation(side)


class _AssistedTurn:
    """Runs the cooperation loop for one move, storing each step before it is shown."""

    def __init__(
        self,
        position: Position,
        adviser: Adviser,
        clock: _TurnClock,
        log: MatchLog,
        inbox: Inbox,
        save: Callable[[Callable[[], None]], None],
        show: Show,
    ) -> None:

        seat = log.match.setup.adviser
        assert seat
        self._ply, self._clock = position.number, clock
        self._log, self._inbox, self._write, self._show = log, inbox, save, show
        seed = derive_seed(seat.seed, self._ply)
        self._consultation = Consultation(position.state, adviser, seed)
        self._advice = Advice()
        self._unsteered: Analysis | None = None  # the first interval's
        self._support = log.match.setup.support
        # A first choice from before a crash stands: the person may have seen the advice since.
        self._first_choice = log.match.first_choices.get(self._ply)
        self.wants_first_choice = (
            self._support.advice == "after-first-choice"
            and self._first_choice is None
            and len(position.state.legal_moves()) > 1
        )

    def begin(self) -> None:
        if self.wants_first_choice or self._support.advice == "on-request":
            self._show(None, None, withheld=True)
        else:
            self.simulate()

    def obey(self, command: Command) -> None:
        if not self._consultation.intervals_run:
            self._release(command)
            return
        if command.kind == "request":
            return
        if command.interval != self._advice.interval:
            return
        if command.kind == "simulate":
            if self._advice.steerable or self._support.more_thought:
                self._note(command)
                self.simulate()
            return
        action = cast("Action", command.kind)
        if self._support.allows(action) and self._advice.would_change(action, command.moves):
            self._consultation.steer(action, command.moves)
            self._note(command)
            self._update(replace(self._advice, steering=self._consultation.steering))

    def _release(self, command: Command) -> None:
        """Start the withheld advice, if this is what it waits for."""
        if self.wants_first_choice and command.kind == "play":
            move, seconds = command.moves[0], self._clock.at(command.given_at)
            self._save(lambda: self._log.first_choice(self._ply, move, seconds))
            self._first_choice, self.wants_first_choice = move, False
            self.simulate()
        elif self._support.advice == "on-request" and command.kind == "request":
            self._note(command)
            self.simulate()

    def simulate(self) -> None:
        interval = self._consultation.intervals_run + 1
        self._update(
            replace(self._advice, interval=interval, running=True, progress=0.0, effect=None)
        )
        before = self._advice.analysis

        def watch(analysis: Analysis, progress: float) -> None:
            self._update(replace(self._advice, analysis=analysis, progress=progress))

        final = self._consultation.think_more(self._inbox.urgent, watch)
        # An interval that is cut short is stored as the person last saw it, if they saw any of it.
        complete = not self._inbox.urgent()
        shown = final if complete else self._advice.analysis
        if shown is not None and shown is not before:
            seconds = self._clock.at(time.perf_counter())
            self._save(lambda: self._log.advice(self._ply, interval, shown, complete, seconds))
        if complete:
            lines = self._consultation.lines() if "lines" in self._support.aids else {}
            done = replace(self._advice, analysis=final, running=False, progress=1.0, lines=lines)
            unsteered = self._unsteered = self._unsteered or final
            effect = steering_effect(unsteered, before, final) if before else None
            self._update(replace(done, effect=effect))

    def _note(self, command: Command) -> None:
        seconds = self._clock.at(command.given_at)
        self._save(
            lambda: self._log.steering(
                self._ply, command.interval, command.kind, command.moves, seconds
            )
        )

    def _save(self, write: Callable[[], None]) -> None:
        began = time.perf_counter()
        self._write(write)
        self._clock.leave_out(began, time.perf_counter())

    def _update(self, advice: Advice) -> None:
        self._advice = advice
        self._show(advice, self._first_choice)
