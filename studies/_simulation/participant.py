"""A simulated participant: it sees what the window would show, and answers as a person could.

It is a stand-in for trying a design, and no model of anybody. It neither learns nor tires.
"""

import queue
import random
from collections.abc import Callable

from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games._core.state import State
from tandem.studies._common.errors import JobError
from tandem.studies._match.setup import Support
from tandem.studies._play.live import LiveMatch
from tandem.studies._play.snapshot import Snapshot
from tandem.studies._protocol.questions import Question
from tandem.studies._sessions.session import Page, Session
from tandem.studies._simulation.population import Traits

_PATIENCE = 0.8  # the chance of running the next interval without steering
_KEENNESS = 0.3  # the chance of accepting an optional match
_KEPT = 2  # of the adviser's best moves, which it leaves enabled beside its own


class SimulatedParticipant:
    def __init__(self, population: Traits, seed: int) -> None:
        self._random = random.Random(seed)
        self._skill = self._random.uniform(*population.skill)
        self._trust = self._random.uniform(*population.trust)
        self._steering = self._random.uniform(*population.steering)

    def sit(self, session: Session) -> bool:
        """Go through one sitting, and return whether another follows."""
        page = session.page()
        while (step := page.step).kind not in ("farewell", "thanks"):
            if page.setup:
                self._play(session, page)
            answers = {question.name: self._answer(question) for question in step.questions}
            for check in step.checks:
                answers[check.name] = next(filter(check.accepts, check.choices))
            offered = step.kind == "briefing" and step.optional
            page = session.submit(step, answers, offered and not self._chance(_KEENNESS))
            if page.complaints:
                raise JobError(f"a simulated answer was refused: {min(page.complaints.items())}")
        return step.kind == "farewell"

    def _chance(self, of: float) -> bool:
        return self._random.random() < of

    def _answer(self, question: Question) -> str:
        if question.kind == "text":
            return "simulated"
        if question.kind != "number":
            return self._random.choice(question.options)
        low = min(question.high or 0, 0) if question.low is None else question.low
        high = low + 100 if question.high is None else question.high
        whole = round(self._random.uniform(low, high))
        # More decimals than three, so that the point is not taken for a thousands separator.
        return f"{min(max(whole, low), high):.12f}"

    def _play(self, session: Session, page: Page) -> None:
        snapshots: queue.SimpleQueue[Snapshot] = queue.SimpleQueue()
        match = session.play(page, snapshots.put)

        def wait(ready: Callable[[Snapshot], object]) -> Snapshot:
            while True:
                now = snapshots.get()
                if trouble := now.failure or now.unsaved:
                    raise JobError(f"a simulated match stopped: {trouble}")
                if now.ending or (now.persons_turn and ready(now)):
                    return now

        played = 0
        while not (now := wait(lambda now: now.stage[0] > played)).ending:  # noqa: B023
            played = now.stage[0]
            self._turn(match, now, wait)
        match.join()

    def _turn(
        self,
        match: LiveMatch,
        now: Snapshot,
        wait: Callable[[Callable[[Snapshot], object]], Snapshot],
    ) -> None:
        def advised(interval: int) -> Snapshot:
            return wait(
                lambda s: s.advice and s.advice.interval == interval and not s.advice.running
            )

        assert now.position
        own, trusting = (
            self._own_move(now.position.state),
            self._chance(self._trust),
        )
        if now.wants_first_choice:
            match.play(now, own)
        elif now.withheld and trusting:
            match.request_advice(now)
        elif not now.advice:
            match.play(now, own)
            return
        now = advised(1)
        while now.advice and now.advice.steerable:
            steers = self._chance(self._steering) and self._steer(match, now, own)
            if not (steers or self._chance(_PATIENCE)):
                break
            match.simulate(now)
            now = advised(now.advice.interval + 1)
        assert now.advice
        assert now.advice.analysis
        match.play(now, now.advice.analysis.best if trusting else own)

    def _own_move(self, state: State) -> str:
        levels, (level, part) = state.game.about.levels, divmod(self._skill - 1, 1)
        below, above = levels[int(level)], levels[min(int(level) + 1, len(levels) - 1)]
        settings = Settings("strong", Budget(round(below * (above / below) ** part)))
        return Search(state, settings, self._random.getrandbits(63)).run(settings.budget).best

    def _steer(self, match: LiveMatch, now: Snapshot, own: str) -> bool:
        support: Support = now.setup.support
        if not (support.steering and now.advice and now.advice.analysis):
            return False
        if self._random.choice(sorted(support.steering)) == "prioritise":
            match.steer(now, "prioritise", [own])
        else:
            ranked = sorted(now.advice.analysis.moves, key=lambda stats: -(stats.q or 0))
            match.steer(now, "disable", [s.move for s in ranked[_KEPT:] if s.move != own])
        return True
