"""The adviser's part in one of a person's turns. Each step is stored before it is shown.

Advice that is ready beforehand is stored just after, so that its onset never waits for the disk.
"""

import time
from dataclasses import replace

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.effect import steering_effect
from tandem.engine._advice.interface import INTERVALS, Adviser
from tandem.engine._advice.tactics import reasons
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.steering import Action, Steering
from tandem.games import State
from tandem.studies._match.display import present
from tandem.studies._play.commands import Command
from tandem.studies._play.snapshot import Advice
from tandem.studies._play.turn import LiveTurn
from tandem.studies._store.events import EventName

_TICK_SECONDS = 0.1
_SPOKEN = {"withheld": False, "delayed": False}


class TurnAdvice:
    def __init__(self, turn: LiveTurn, state: State, adviser: Adviser) -> None:
        setup = turn.log.match.setup
        assert setup.adviser
        self._turn, self._support, self._in_trial = turn, setup.support, setup.trial is not None
        choices = setup.trial.choices if setup.trial else ()
        barred = Steering(frozenset(state.legal_moves()).difference(choices or state.legal_moves()))
        seed = derive_seed(setup.adviser.seed, turn.ply)
        self._consultation = Consultation(state, adviser, seed, steering=barred)
        self._state, self._advice = state, Advice(steering=barred)
        self._unsteered: Analysis | None = None  # the first interval's
        self.prepared: Analysis | None = None
        self.shown = False

    def prepare(self) -> None:
        """Search before the turn begins, unless it is a table that the person watches filling."""
        support = self._support
        table = support.display == "table"
        if not table or self._in_trial or support.critical or support.control != "person":
            for _ in range(1 if table else INTERVALS):
                self.prepared = self._consultation.simulate(self._turn.pressed)
        if self.prepared and support.display == "reasons":
            reasons(self._state, self.prepared.best)  # remembered, so that its onset does not wait

    def best(self) -> str:
        """For the adviser to play, after its whole budget."""
        analysis = self._advice.analysis or self.prepared
        while self._consultation.intervals_run < INTERVALS:
            analysis = self._consultation.simulate()
        assert analysis
        return analysis.best

    def reveal(self, first_choice: str | None) -> None:
        self.shown, prepared = True, self.prepared
        if prepared is None:
            self._simulate()
        elif self._support.display == "table":
            self._finish(prepared, None, time.perf_counter(), shown_first=True)
        else:
            wants_lines = self._support.display in ("line", "contrast")
            lines = self._consultation.lines() if wants_lines else {}
            shown = present(self._state, prepared, self._support, lines, first_choice)
            self._turn.show(shown=shown, **_SPOKEN)
            self._store(prepared, 1, complete=True, in_view=True)

    def obey(self, command: Command) -> None:
        if not (self._advice.analysis and command.interval == self._advice.interval):
            return
        if command.kind == "simulate":
            if self._advice.steerable or self._support.more_thought:
                self.note(command)
                self._simulate()
        elif command.kind in ("disable", "enable", "prioritise", "deprioritise"):
            action: Action = command.kind
            if self._support.allows(action) and self._advice.would_change(action, command.moves):
                self._consultation.steer(action, command.moves)
                self.note(command)
                self._update(replace(self._advice, steering=self._consultation.steering))

    def note(self, command: Command) -> None:
        turn, what = self._turn, (command.kind, *command.moves)
        seconds = turn.seconds(command.given_at)
        event: EventName = "request" if command.kind == "request" else "steering"
        turn.log.note(turn.ply, event, " ".join(what), command.given_at)
        turn.save(
            lambda: turn.log.steering(turn.ply, command.interval, what[0], command.moves, seconds)
        )

    def _simulate(self) -> None:
        interval, began = self._consultation.intervals_run + 1, time.perf_counter()
        self._update(
            replace(self._advice, interval=interval, running=True, progress=0.0, effect=None)
        )
        before, least = self._advice.analysis, self._support.interval_seconds

        def watch(analysis: Analysis, progress: float) -> None:
            progress = min(progress, (time.perf_counter() - began) / least) if least else progress
            self._update(replace(self._advice, analysis=analysis, progress=progress))

        self._finish(self._consultation.think_more(self._turn.pressed, watch), before, began)

    def _finish(
        self, final: Analysis, before: Analysis | None, began: float, shown_first: bool = False
    ) -> None:
        least, interval = self._support.interval_seconds, self._consultation.intervals_run
        while (spent := time.perf_counter() - began) < least and not self._turn.pressed():
            running = replace(self._advice, interval=interval, running=True, analysis=final)
            self._update(replace(running, progress=spent / least))
            self._turn.pressed(within=min(_TICK_SECONDS, least - spent))
        # An interval that is cut short is stored as the person last saw it, if they saw any of it.
        if self._turn.pressed():
            if (seen := self._advice.analysis) is not None and seen is not before:
                self._store(seen, interval, complete=False)
            return
        if not shown_first:
            self._store(final, interval, complete=True)
        unsteered = self._unsteered = self._unsteered or final
        self._update(
            Advice(
                interval=interval,
                running=False,
                progress=1.0,
                analysis=final,
                steering=self._advice.steering,
                lines=self._consultation.lines() if "lines" in self._support.aids else {},
                effect=steering_effect(unsteered, before, final) if before else None,
            )
        )
        if shown_first:
            self._store(final, interval, complete=True, in_view=True)

    def _store(
        self, analysis: Analysis, interval: int, complete: bool, in_view: bool = False
    ) -> None:
        turn = self._turn
        seconds = turn.seconds(time.perf_counter())
        save = turn.keep if in_view else turn.save
        save(lambda: turn.log.advice(turn.ply, interval, analysis, complete, seconds))

    def _update(self, advice: Advice) -> None:
        self._advice = advice
        self._turn.show(advice=advice, **_SPOKEN)
