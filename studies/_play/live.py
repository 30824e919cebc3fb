"""A person's match, played on a thread of its own so that its front never has to wait.

The front sends commands, which return at once, and is sent a `Snapshot` after every change. A move
is stored before it is shown.
"""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tandem.engine._common.errors import PlugInError
from tandem.engine._mcts.analysis import MoveStats
from tandem.engine._mcts.steering import Action, Steering
from tandem.engine._mcts.warming import warm_up
from tandem.engine._players.kinds import has_network
from tandem.games import TandemError
from tandem.games._core.state import checked, other
from tandem.studies._common.errors import StoreError
from tandem.studies._match.advising import advising
from tandem.studies._match.loop import Choice, Ending, Player, Position, play_match, player_for
from tandem.studies._match.setup import MatchSetup, Seat
from tandem.studies._play.commands import Command, Inbox, Left
from tandem.studies._play.person import LostOnTime, Person
from tandem.studies._play.snapshot import Snapshot, TrialEnd
from tandem.studies._play.turn import MatchChannels
from tandem.studies._store.events import EventName, ScreenPlace
from tandem.studies._store.matches import MatchLog

__all__ = ["EventName", "LiveMatch", "ScreenPlace"]

T = TypeVar("T")

_WATCHING = 2  # times the usual pause, when there is no move of one's own to think about
_HELD_SECONDS = 0.05
_NO_TURN: dict[str, Any] = {
    "persons_turn": False,
    "advice": None,
    "shown": None,
    "first_choice": None,
    "withheld": False,
    "delayed": False,
    "playable": (),
    "deadline": None,
    "prompt": None,
    "ready": False,
}


class LiveMatch:
    def __init__(
        self,
        setup: MatchSetup,
        open_log: Callable[[int], MatchLog],
        on_move: Callable[[], None],
        listener: Callable[[Snapshot], None],
        pace: float,
    ) -> None:
        """`open_log` gets the rules' version. The opponent takes at least `pace` seconds a move."""
        self._setup, self._open_log, self._on_move = setup, open_log, on_move
        self._listener, self._pace = listener, pace
        self._snapshot = Snapshot(setup)
        self._inbox = Inbox()
        self._retry, self._leaving = threading.Event(), threading.Event()
        self._held = False
        self._log: MatchLog | None = None
        self._played = 0, False  # the `stage` at which the person last sent a choice
        self.abandoned: str | None = None  # why a last step was left unsaved, once it has stopped
        self._thread = threading.Thread(target=self._run, name="match", daemon=True)
        self._thread.start()

    # Each command names the snapshot that the person acted on, and is dropped if it comes late.

    def play(self, seen: Snapshot, move: str) -> None:
        """Where a first choice is wanted, this records one, and the next call plays."""
        if seen.persons_turn and seen.position and seen.stage > self._played:
            if (move := checked(seen.position.state, move)) not in seen.playable:
                return
            self._played = seen.stage
            self._inbox.put(Command("play", seen.position.number, moves=(move,)))

    def delegate(self, seen: Snapshot) -> None:
        """Let the adviser make this move."""
        allowed = self._setup.support.control == "choice" and seen.stage > self._played
        if allowed and seen.persons_turn and seen.position:
            self._played = seen.position.number, True
            self._inbox.put(Command("delegate", seen.position.number))

    def start(self, seen: Snapshot) -> None:
        """Show a trial's position."""
        if seen.ready and self._setup.trial:
            self._inbox.put(Command("start", self._setup.trial.ply))

    def rate(self, seen: Snapshot, value: int) -> None:
        if seen.prompt and value in seen.prompt.points:
            self._inbox.put(Command("rate", seen.prompt_ply, rating=(seen.prompt.name, value)))

    def note_onset(
        self, ply: int, event: EventName, detail: str | None, place: ScreenPlace | None = None
    ) -> None:
        """The front has just drawn something. This is stored with the next write."""
        if self._log:
            self._log.note(ply, event, detail, place=place)

    def request_advice(self, seen: Snapshot) -> None:
        if seen.position and seen.withheld:
            self._inbox.put(Command("request", seen.position.number))

    def steer(self, seen: Snapshot, action: Action, moves: Sequence[str]) -> None:
        if seen.position and seen.advice and seen.advice.steerable:
            Steering(prioritised=frozenset(moves)).check(seen.position.state.legal_moves())
            self._inbox.put(Command(action, seen.position.number, seen.advice.interval, (*moves,)))

    def simulate(self, seen: Snapshot) -> None:
        if seen.position and seen.advice and (seen.advice.steerable or seen.may_think_more):
            self._inbox.put(Command("simulate", seen.position.number, seen.advice.interval))

    def resign(self) -> None:
        if self._setup.support.resign and not self._setup.trial:
            self._inbox.put(Command("resign"))

    def hold(self, held: bool) -> None:
        """Keep the engines from moving, or let them go on."""
        self._held = held

    def _is_held(self) -> bool:
        return self._held

    def retry(self) -> None:
        """Try the write that failed again."""
        self._retry.set()

    def leave(self) -> None:
        """Stop playing. Commands that were already sent are still carried out, without retries."""
        self._leaving.set()
        self._inbox.put(Command("leave"))
        self._retry.set()

    def join(self) -> None:
        self._thread.join()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def _run(self) -> None:
        try:
            self._play()
        except Left:
            pass
        except Exception as error:
            if self._leaving.is_set() and isinstance(error, PlugInError):
                return  # leaving does not wait for someone else's adviser
            if not isinstance(error, TandemError):
                logging.getLogger(__name__).exception("the match stopped")
            self._end_turn(failure=str(error) or repr(error))

    def _play(self) -> None:
        game = self._setup.game
        players_seats = (seat for role, seat in self._setup.seats.items() if role != "referee")
        learned = any(has_network(seat.engine) for seat in players_seats)
        warm_up(
            game, lambda part: self._publish(compiling=part), self._leaving.is_set, learned=learned
        )
        if self._leaving.is_set():
            return

        log = self._log = self._save(lambda: self._open_log(game.version))
        channels = MatchChannels(log, self._inbox, self._save, self._publish)
        start = Position.after(game, log.match.moves)
        with advising(self._setup, self._leaving.is_set) as adviser:
            person = Person(channels, adviser, _WATCHING * self._pace)
            self._publish(match_id=log.match.id, compiling=None)
            (self._play_trial if self._setup.trial else self._play_match)(log, person, start)

    def _play_match(self, log: MatchLog, person: Person, start: Position) -> None:
        setup = self._setup
        pace = self._pace * (_WATCHING if setup.stand_in else 1)
        verdicts: dict[int, MoveStats] = {}

        def player(seat: Seat | None) -> Player:
            if seat is None:
                return person
            engine = player_for(seat.engine, setup.game, seat.seed, self._inbox.urgent)
            return _Opponent(engine, self._inbox, pace, self._is_held, verdicts)

        def record(position: Position, seconds: float) -> None:
            if position.plies[-1].side not in setup.human_sides:
                self._save(lambda: log.move(position, seconds))
                self._on_move()
                log.note(len(position.plies), "move", f"{position.plies[-1].move} by opponent")
                self._end_turn(position=position, verdicts=dict(verdicts) if setup.stand_in else {})
            else:
                self._record_own(log, person, position, seconds, position=position)

        self._publish(position=start)
        players = {
            setup.person: player(setup.stand_in),
            other(setup.person): player(setup.opponent),
        }
        try:
            if len(start.plies) in log.match.own:
                person.rate_last_move(start)
            ending = play_match(start, players, record)
        except LostOnTime:
            assert self._snapshot.position
            ending = Ending(self._snapshot.position, other(setup.person))
            self._end_turn(notice="clock")
        if ending.resigned:
            self._save(lambda: log.resignation(ending.result))
        self._on_move()
        self._end_turn(ending=ending)

    def _play_trial(self, log: MatchLog, person: Person, stored: Position) -> None:
        trial, answer = self._setup.trial, None
        assert trial
        position = Position.after(self._setup.game, trial.moves)
        if len(stored.plies) == trial.ply:
            self._publish(position=position, answer=(answer := stored.plies[-1].move))
            if log.match.own:
                person.rate_last_move(stored)
        elif not log.match.timeouts:
            with contextlib.suppress(LostOnTime):
                choice = person.choose(position)
                answer, seconds = choice.move, choice.seconds or 0
                self._record_own(log, person, position.play(answer), seconds, answer=answer)
        end = TrialEnd(answer in trial.right, trial.right) if trial.feedback else TrialEnd()
        notice = self._snapshot.notice if answer else "clock"
        self._end_turn(position=self._snapshot.position or position, trial_end=end, notice=notice)

    def _record_own(
        self, log: MatchLog, person: Person, after: Position, seconds: float, /, **shown: Any
    ) -> None:
        """For a move in the person's seat."""
        instead = None if person.mover == "person" else person.mover
        self._save(lambda: log.move(after, seconds, instead))
        self._on_move()
        self._end_turn(notice=instead, **shown)
        if not instead:
            person.rate_last_move(after)

    def _end_turn(self, **changes: Any) -> None:
        self._publish(**_NO_TURN | changes)

    def _save(self, write: Callable[[], T]) -> T:
        """Make a write, and let nothing else happen until it has worked."""
        while True:
            try:
                result = write()
            except StoreError as error:
                self._retry.clear()
                if self._leaving.is_set():
                    self.abandoned = str(error)
                    raise Left from error
                self._publish(unsaved=str(error))
                self._retry.wait()
            else:
                if self._snapshot.unsaved:
                    self._publish(unsaved=None)
                return result

    def _publish(self, **changes: Any) -> None:
        self._snapshot = replace(self._snapshot, **changes)
        self._listener(self._snapshot)


class _Opponent:
    """An engine that lets the person see their own move land, and resign or leave meanwhile."""

    def __init__(
        self,
        engine: Player,
        inbox: Inbox,
        pace: float,
        held: Callable[[], bool],
        verdicts: dict[int, MoveStats],
    ) -> None:
        self._held, self._verdicts = held, verdicts
        self._engine, self._inbox, self._pace = engine, inbox, pace

    def choose(self, position: Position) -> Choice:
        began = time.perf_counter()
        choice = self._engine.choose(position)
        seconds = time.perf_counter() - began
        if choice.verdict:
            self._verdicts[position.number] = choice.verdict
        while True:
            held = self._held()
            wait = _HELD_SECONDS if held else max(began + self._pace - time.perf_counter(), 0.0)
            if self._inbox.urgent(within=wait) and (command := self._inbox.get()):
                command.heed(other(position.state.to_move))
            elif not (held or self._held()):
                return Choice(choice.move, seconds)
