"""A target that is a program of its own, spoken to in lines. docs/hunting.md has the protocol."""

import json
import queue
from collections.abc import Sequence

from tandem.games._core.state import Game, checked
from tandem.games._errors import IllegalMoveError
from tandem.studies._batch.hunt.faults import Fault
from tandem.studies._batch.hunt.spec import IN_TIME, LEGAL, NO_CRASH, SEEDS
from tandem.studies._common.children import LineProgram, how_it_ended, why_not_started
from tandem.studies._common.errors import HuntError
from tandem.studies._match.loop import Choice, Position

STARTING_SECONDS = 60.0


class Program:
    def __init__(
        self, command: Sequence[str], folder: str, game: Game, timeout: float, hosted: bool
    ) -> None:
        """A `hosted` one is Tandem's own wrapper, which never loses its place in the protocol."""
        self._command, self._folder, self._game = command, folder, game
        self._timeout, self._hosted = timeout, hosted
        self._running: LineProgram | None = None
        # A hang or a death is slow, so it is not provoked again in a game that has gone the same.
        self._fatal: dict[tuple[str, ...], Fault] = {}
        self.setbacks, self._unstarted = 0, Fault(NO_CRASH, "it is not running")
        self._start()

    def _start(self) -> LineProgram:
        try:
            running = LineProgram(self._command, self._folder)
        except OSError as error:
            raise HuntError(why_not_started(self._command[0], error)) from error
        running.say(f"game {self._game}")
        if self._hosted:
            running.say(json.dumps(self._game.sheet and self._game.sheet.text))
        try:
            answer = running.lines.get(timeout=STARTING_SECONDS)
        except queue.Empty:
            answer = f"nothing for {STARTING_SECONDS:g} seconds"
        except BaseException:
            running.end()
            raise
        if (answer or "").lower() != "ready":
            status = running.end(grace=1)
            if self._hosted and answer:
                raise HuntError(answer)
            what = f"said {answer[:80]!r}" if answer else f"exited with status {status}"
            raise HuntError(": ".join([f"the target {what}, and not 'ready'", *running.last_words]))
        self._running = running
        return running

    def begin(self, seed: int) -> None:
        try:
            (self._running or self._start()).say(f"new {seed % SEEDS}")
        except HuntError as error:  # it did start at first
            self.setbacks += 1
            self._unstarted = Fault(NO_CRASH, "it could not start again", str(error))

    def choose(self, position: Position) -> Choice:
        running, moves = self._running, tuple(position.moves)
        if running is None:
            raise self._unstarted.with_traceback(None)
        if moves in self._fatal:
            raise self._fatal[moves].with_traceback(None)
        if not running.lines.empty() and running.process.poll() is None:
            stray = running.lines.get()
            self._stop()
            raise Fault(LEGAL, "a further line after an earlier answer", repr((stray or "")[:60]))
        legal = " ".join(["legal", *position.state.legal_moves()])
        running.say(" ".join(["position", *moves]), legal, "go")
        try:
            answer = running.lines.get(timeout=self._timeout)
        except queue.Empty:
            self._stop()
            raise self._setback(
                moves, Fault(IN_TIME, f"no answer within {self._timeout:g} s")
            ) from None
        if answer is None:
            fault = Fault(NO_CRASH, how_it_ended(self._stop(grace=1)), *running.last_words)
            raise self._setback(moves, fault)
        if self._hosted and answer.startswith("!"):
            raise Fault(NO_CRASH, *json.loads(answer[1:]))
        try:
            return Choice(checked(position.state, answer))
        except IllegalMoveError as error:
            cause = (
                "an illegal move" if " is illegal: " in str(error) else "an answer that is no move"
            )
            fault = Fault(LEGAL, cause, str(error))
        if not self._hosted:
            # It may have more lines to come, which would answer the wrong question.
            self._stop()
        raise fault

    def _setback(self, moves: tuple[str, ...], fault: Fault) -> Fault:
        self.setbacks += 1
        self._fatal[moves] = fault
        return fault

    def _stop(self, grace: float = 0.0) -> int:
        running, self._running = self._running, None
        return running.end(grace) if running else 0

    def close(self) -> None:
        self._stop(grace=0.5)
