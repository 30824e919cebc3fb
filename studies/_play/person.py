"""A person as a player in the match loop: who moves, when the adviser speaks, and what is asked."""

import time
from typing import Literal

from tandem.engine._advice.interface import Adviser
from tandem.engine._common.seeds import derive_seed
from tandem.games._core.state import other
from tandem.studies._match.display import stakes, within
from tandem.studies._match.loop import Choice, Position
from tandem.studies._match.support import Prompt, RatingTime
from tandem.studies._play.advice import TurnAdvice
from tandem.studies._play.commands import Command
from tandem.studies._play.turn import LiveTurn, MatchChannels, TimeIsUp

Mover = Literal["person", "adviser", "clock"]
_DECISIVE = ("play", "delegate")


class LostOnTime(Exception):
    """The match or the trial has ended with no move. That is stored already."""


class Person:
    def __init__(self, channels: MatchChannels, adviser: Adviser | None, pace: float) -> None:
        """The adviser takes `pace` seconds over a move that a coin has given it."""
        self._channels, self._adviser, self._pace = channels, adviser, pace
        self._log, self._setup = channels.log, channels.log.match.setup
        self._support, self._advised = self._setup.support, set(self._log.match.advised)
        self.mover: Mover = "person"  # of the last move in their seat

    def choose(self, position: Position) -> Choice:
        turn = LiveTurn(self._channels, position.number, position.state.to_move)
        advice = TurnAdvice(turn, position.state, self._adviser) if self._adviser else None
        turn.wait("leave", seconds=0)  # a late command must not cut the next search short
        if advice:
            advice.prepare()
        turn.wait("leave", seconds=0)  # if that did, the turn ends here
        playable = self._playable(position, advice)
        if position.number in self._log.match.timeouts:
            return self._by_chance(position, playable)
        if self._setup.trial:
            self._channels.publish(ready=True)
            turn.wait("start")
        turn.start(self._support.time_limit)
        turn.stage(ready=False, position=position, playable=playable)
        try:
            command = self._decide(turn, position, advice, playable)
        except TimeIsUp:
            return self._time_out(turn, position, playable)
        finally:
            self._advised.update([turn.ply] * bool(advice and advice.shown))
        if command and command.kind == "play":
            self.mover, move, at = "person", command.moves[0], command.given_at
        else:
            assert advice
            turn.show(persons_turn=False, deadline=None)
            self.mover, move = "adviser", advice.best()
            at = command.given_at if command else time.perf_counter()
        self._log.note(turn.ply, "move", f"{move} by {self.mover}", at)
        return Choice(move, turn.seconds(at))

    def rate_last_move(self, position: Position) -> None:
        """`position` is the one after a move that they made themselves."""
        turn = LiveTurn(self._channels, len(position.plies), self._setup.person)
        before = Position(position.plies[-1].before, position.plies[:-1])
        if prompts := self._prompts("after-move", before):
            turn.rate(prompts)
            self._channels.publish(prompt=None)

    def _prompts(self, when: RatingTime, position: Position) -> list[Prompt]:
        trial, earlier = (
            self._setup.trial,
            [p.side for p in position.plies].count(self._setup.person),
        )
        return self._support.prompts(when, trial.number if trial else earlier + 1)

    def _playable(self, position: Position, advice: TurnAdvice | None) -> tuple[str, ...]:
        if advice and advice.prepared and self._support.control == "narrowed":
            return within(advice.prepared, self._support.margin)
        choices = self._setup.trial.choices if self._setup.trial else ()
        return choices or tuple(position.state.legal_moves())

    def _decide(
        self,
        turn: LiveTurn,
        position: Position,
        advice: TurnAdvice | None,
        playable: tuple[str, ...],
    ) -> Command | None:
        """The command that settles the move, or None if a coin gives it to the adviser."""
        support = self._support
        if support.control == "narrowed":
            self._log.note(turn.ply, "narrowed", " ".join(playable))
        if advice and support.control == "coin" and self._advisers_turn(position):
            turn.show(persons_turn=False, deadline=None, notice="advisers-turn")
            turn.wait("leave", seconds=min(self._pace, (support.time_limit or self._pace) / 2))
            return None
        left = support.uses and support.uses - len(self._advised - {turn.ply})
        turn.stage(uses_left=left)
        # A first choice from before a crash stands: the person may have seen the advice since.
        first, available = self._log.match.first_choices.get(turn.ply), bool(advice) and left != 0
        if available and support.advice == "after-first-choice" and first is None and playable[1:]:
            if (command := self._await(turn, *_DECISIVE, withheld=True)).kind == "delegate":
                return command
            first = self._keep_first_choice(turn, command)
        turn.stage(first_choice=first, withheld=False)
        if advice and available and self._speaks(advice):
            if early := self._until_advice(turn, position, advice):
                return early
            turn.stage(uses_left=left and left - 1)
            advice.reveal(first)
        else:
            turn.show()
        turn.keep(self._log.flush)
        while not ((later := turn.wait()) and later.kind in _DECISIVE):
            if advice and later:
                advice.obey(later)
        return later

    def _await(self, turn: LiveTurn, *kinds: str, **shown: object) -> Command:
        turn.show(**shown)
        turn.keep(self._log.flush)
        command = turn.wait(*kinds)
        assert command
        return command

    def _keep_first_choice(self, turn: LiveTurn, command: Command) -> str:
        move, seconds = command.moves[0], turn.seconds(command.given_at)
        self._log.note(turn.ply, "first-choice", move, command.given_at)
        turn.save(lambda: self._log.first_choice(turn.ply, move, seconds))
        return move

    def _speaks(self, advice: TurnAdvice) -> bool:
        lead, analysis = self._support.critical, advice.prepared
        critical = lead is None or (analysis is not None and stakes(analysis) >= lead)
        return critical and self._support.display != "none"

    def _until_advice(
        self, turn: LiveTurn, position: Position, advice: TurnAdvice
    ) -> Command | None:
        """The command with which the person did not wait for it, if they did not."""
        if self._support.advice == "on-request":
            command = self._await(turn, "request", *_DECISIVE, withheld=True)
            if command.kind != "request":
                return command
            advice.note(command)
        turn.rate(self._prompts("before-advice", position))
        if not self._support.delay:
            return None
        turn.show(withheld=False, delayed=True)
        turn.keep(self._log.flush)
        return turn.wait(*_DECISIVE, seconds=self._support.delay)

    def _advisers_turn(self, position: Position) -> bool:
        """One toss serves both halves of a turn."""
        replies = sum(ply.side != position.state.to_move for ply in position.plies)
        return derive_seed(self._setup.seed, "coin", replies) % 2 == 1

    def _time_out(self, turn: LiveTurn, position: Position, playable: tuple[str, ...]) -> Choice:
        loses = self._support.on_timeout == "lose" and not self._setup.trial
        self._log.note(turn.ply, "timeout")
        turn.save(lambda: self._log.timeout(turn.ply, other(self._setup.person) if loses else None))
        if loses or self._setup.trial:
            raise LostOnTime
        return self._by_chance(position, playable)

    def _by_chance(self, position: Position, playable: tuple[str, ...]) -> Choice:
        self.mover = "clock"
        move = playable[derive_seed(self._setup.seed, "clock", position.number) % len(playable)]
        return Choice(move, self._support.time_limit)
