"""A simulated participant: it sees what the window would show, and answers as a person could.

It is a stand-in for trying a design, and no model of anybody. It neither learns nor tires,
and time does not pass for it: it waits out every delay and beats every time limit.
"""

import queue
import random
from collections.abc import Callable

from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._mcts.steering import Steering
from tandem.games._core.state import State
from tandem.studies._common.errors import JobError
from tandem.studies._match.support import Support
from tandem.studies._play.live import LiveMatch
from tandem.studies._play.snapshot import Snapshot
from tandem.studies._protocol.questions import Question
from tandem.studies._sessions.session import Page, Session
from tandem.studies._simulation.population import Traits

_PATIENCE = 0.8  # the chance of running the next interval without steering
_KEENNESS = 0.3  # the chance of accepting an optional match
_HANDING_OVER = 0.5  # the chance, when it trusts the adviser, of letting it move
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
        if question.expected:
            return next((a for a in question.options if not question.fails(a)), question.expected)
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
            """Meanwhile it starts a trial, and gives ratings."""
            while True:
                now = snapshots.get()
                if trouble := now.failure or now.unsaved:
                    raise JobError(f"a simulated match stopped: {trouble}")
                match.start(now)
                if now.prompt:
                    match.rate(now, self._random.choice(now.prompt.points))
                if now.over or (now.persons_turn and ready(now)):
                    return now

        played = 0
        while not (now := wait(lambda now: now.stage[0] > played)).over:  # noqa: B023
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
        own, trusting = self._own_move(now.position.state, now.playable), self._chance(self._trust)
        if now.setup.support.control == "choice" and trusting and self._chance(_HANDING_OVER):
            match.delegate(now)
            return
        if now.wants_first_choice:
            match.play(now, own)
            now = wait(lambda later: later.first_choice)
        elif now.withheld and trusting:
            match.request_advice(now)
            now = wait(lambda later: not later.withheld)
        if now.advice and now.advice.running:
            now = advised(1)
        while now.advice and now.advice.steerable:
            steers = self._chance(self._steering) and self._steer(match, now, own)
            if not (steers or self._chance(_PATIENCE)):
                break
            match.simulate(now)
            now = advised(now.advice.interval + 1)
        favoured = _favoured(now) if trusting else []
        match.play(now, own if own in favoured or not favoured else self._one_of(favoured))

    def _one_of(self, moves: list[str]) -> str:
        return self._random.choice(moves) if moves[1:] else moves[0]

    def _own_move(self, state: State, playable: tuple[str, ...]) -> str:
        levels, (level, part) = state.game.about.levels, divmod(self._skill - 1, 1)
        below, above = levels[int(level)], levels[min(int(level) + 1, len(levels) - 1)]
        settings = Settings("strong", Budget(round(below * (above / below) ** part)))
        barred = Steering(frozenset(state.legal_moves()).difference(playable))
        search = Search(state, settings, self._random.getrandbits(63))
        return search.run(settings.budget, barred).best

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


def _favoured(now: Snapshot) -> list[str]:
    """The playable moves that the display recommends."""
    if now.advice and now.advice.analysis:
        moves = [now.advice.analysis.best]
    elif now.shown and now.shown.display == "set":
        moves = [one.move for one in now.shown.moves]
    else:
        shown = now.shown.moves if now.shown else ()
        moves = [one.move for one in shown if one.advised or one.category == "good"]
    return [move for move in moves if move in now.playable]
