"""A person's match, played on a thread of its own so that its front never has to wait.

The front sends commands, which return at once, and is sent a `Snapshot` after every change. A move
is stored before it is shown.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tandem.engine._mcts.steering import Action, Steering
from tandem.engine._mcts.warming import warm_up
from tandem.engine._players.kinds import has_network
from tandem.games import TandemError
from tandem.games._core.state import checked, other
from tandem.studies._common.errors import StoreError
from tandem.studies._match.loop import Choice, Player, Position, play_match, player_for
from tandem.studies._match.setup import MatchSetup, Seat
from tandem.studies._play.person import Command, Inbox, Left, Person
from tandem.studies._play.snapshot import Advice, Snapshot
from tandem.studies._store.matches import MatchLog

T = TypeVar("T")

_WATCHING = 2  # times the usual pause, when there is no move of one's own to think about
_HELD_SECONDS = 0.05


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
        self._played = 0, False  # the `stage` at which the person last sent a choice
        self.abandoned: str | None = None  # why a last step was left unsaved, once it has stopped
        self._thread = threading.Thread(target=self._run, name="match", daemon=True)
        self._thread.start()

    # Each command names the snapshot that the person acted on, and is dropped if it comes late.

    def play(self, seen: Snapshot, move: str) -> None:
        """Where a first choice is wanted, this records one, and the next call plays."""
        if seen.persons_turn and seen.position and seen.stage > self._played:
            move = checked(seen.position.state, move)
            self._played = seen.stage
            self._inbox.put(Command("play", seen.position.number, moves=(move,)))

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

        log = self._save(lambda: self._open_log(game.version))
        person = Person(log, self._inbox, self._save, self._show_turn)
        setup = self._setup
        pace = self._pace * (_WATCHING if setup.stand_in else 1)

        def player(seat: Seat | None) -> Player:
            if seat is None:
                return person
            engine = player_for(seat.engine, game, seat.seed, self._inbox.urgent)
            return _Opponent(engine, person, self._inbox, pace, self._is_held)

        def record(position: Position, seconds: float) -> None:
            self._save(lambda: log.move(position, seconds))
            self._on_move()
            self._end_turn(position=position)

        start = Position.after(game, log.match.moves)
        self._publish(match_id=log.match.id, position=start, compiling=None)
        players = {
            setup.person: player(setup.stand_in),
            other(setup.person): player(setup.opponent),
        }
        ending = play_match(start, players, record)
        if ending.resigned:
            self._save(lambda: log.resignation(ending.result))
            self._on_move()
        self._end_turn(ending=ending)

    def _show_turn(
        self, advice: Advice | None, first_choice: str | None, withheld: bool = False
    ) -> None:
        self._publish(
            persons_turn=True, advice=advice, first_choice=first_choice, withheld=withheld
        )

    def _end_turn(self, **changes: Any) -> None:
        self._publish(persons_turn=False, advice=None, first_choice=None, withheld=False, **changes)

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
        self, engine: Player, person: Person, inbox: Inbox, pace: float, held: Callable[[], bool]
    ) -> None:
        self._held = held
        self._engine, self._person, self._inbox, self._pace = engine, person, inbox, pace

    def choose(self, position: Position) -> Choice:
        began = time.perf_counter()
        choice = self._engine.choose(position)
        seconds = time.perf_counter() - began
        while True:
            held = self._held()
            wait = _HELD_SECONDS if held else max(began + self._pace - time.perf_counter(), 0.0)
            if self._inbox.urgent(within=wait):
                self._person.heed(self._inbox.get(), other(position.state.to_move))
            elif not (held or self._held()):
                return Choice(choice.move, seconds)
