"""A hunt inside the game's process: the explorer's games, and a closer look at some of them."""

import contextlib
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from tandem.studies._batch.adapters.interface import ENDS, REFUSES_ILLEGAL, REPEATABLE, Failure
from tandem.studies._batch.probe.cases import ILLEGAL, Case
from tandem.studies._batch.probe.endings import LONGEST_WAY, check_ends
from tandem.studies._batch.probe.explorer import Diverged, Explorer
from tandem.studies._batch.probe.harness import GameHarness, Trace, as_failure
from tandem.studies._batch.probe.lines import LineCoverage

_AUDITED_STEPS = 300  # of a game that is played again for a closer look
_AUDIT_SHARE = 0.03  # of all steps, for each kind of audit
_FIRST_AUDITS, _SURVEYS, _SURVEY_EVERY = 3, 6, 1000  # games; games; steps
_MUTED_AFTER = 100  # failures of a check for one cause, after which games go on past it
_MOST_TRAPS = 8  # endless games that are looked into
_ROUND_SECONDS = 0.25
_WITNESS_STEPS, _EAGER_WITNESSING = 30, 0.05  # its length; the most that it may take of all steps


class Campaign:
    def __init__(
        self, harness: GameHarness, coverage: LineCoverage, seed: int, limit: int, guided: bool
    ) -> None:
        self._harness, self._limit, self._random = harness, limit, Random(seed)
        self.explorer = Explorer(harness, coverage, seed, limit, guided)
        self._guided, self._surveys = guided, 0
        self._counts: Counter[tuple[str, str]] = Counter()
        self._failures: dict[tuple[str, str], dict[str, Any]] = {}  # of this round
        self._audits = {
            name: 0.0 for name in (REPEATABLE, REFUSES_ILLEGAL) if name in harness.features
        }
        self._endless: list[Case] = []
        self._witnesses: list[tuple[Case, Trace]] = []  # early games, and how they went
        self._witnessed = 0  # steps
        self.illegal_tries = 0

    def restore(self, corpus: Sequence[Case], fatal: Sequence[Case]) -> None:
        """After the death of an earlier process."""
        for case in fatal:
            with contextlib.suppress(Failure):
                if case.actions:
                    self.explorer.avoid(case)
        for case in corpus:
            with contextlib.suppress(Failure):
                self.explorer.retrace(case)

    def round(self, games: int, seconds: float, traced: bool) -> dict[str, Any]:
        """Up to so many games. The owner keeps what it returns, since this process may die."""
        explorer, harness, now = self.explorer, self._harness, time.monotonic
        explorer.deadline, last = now() + seconds, explorer.games + games
        pause = min(explorer.deadline, now() + _ROUND_SECONDS)
        corpus, reached, played = [], {}, []
        while explorer.games < last and now() < pause:
            self._game()
            case = explorer.case
            if explorer.novel:
                corpus.append(Case(case.seed, case.actions[: explorer.novel]))
            while harness.checks.reached:
                reached[harness.checks.reached.pop()] = case
            if traced:
                played.append(Case(case.seed, case.actions[:LONGEST_WAY]))
        return {"corpus": corpus, "reached": reached, "played": played, **self.take_failures()}

    def take_failures(self) -> dict[str, Any]:
        failures, self._failures = list(self._failures.values()), {}
        return {"failures": failures}

    def _game(self) -> None:
        explorer = self.explorer
        if not explorer.games:
            self._keep_witness(Case(0, []))
        try:
            explorer.play()
        except Failure as failure:
            self._record(failure, explorer.case, list(explorer.history))
        except Diverged:
            self._diverged()
        else:
            if explorer.novel:
                self._call_witnesses()
            self._audit()

    @property
    def _compares(self) -> bool:
        return self._audits.get(REPEATABLE, math.inf) < math.inf

    def _keep_witness(self, case: Case) -> None:
        if self._compares:
            with self._recording():
                trace = self._harness.follow(Case(case.seed, case.actions[:_WITNESS_STEPS]))
                self._witnesses.append((self._harness.case, trace))

    def _call_witnesses(self) -> None:
        """What a game leaves in a class or a module stays there, so later games agree with each
        other, and differ only from early ones."""
        explorer, harness = self.explorer, self._harness
        if self._compares and self._witnessed < _EAGER_WITNESSING * harness.steps + 1000:
            with self._recording(list(explorer.history)):
                for witness, trace in self._witnesses:
                    self._witnessed += len(trace) + (200 if harness.adapter.reuses else 20)
                    harness.check_unchanged(explorer.case, witness, trace)

    def _audit(self) -> None:
        explorer, harness = self.explorer, self._harness
        if explorer.endless and len(self._endless) < _MOST_TRAPS:
            self._endless.append(explorer.case)
        if explorer.games == 1:
            self._keep_witness(explorer.case)
        long_enough = len(explorer.case.actions) >= 10 or explorer.games > 100
        due = self._surveys < min(_SURVEYS, harness.steps // _SURVEY_EVERY)
        if self._guided and long_enough and due:
            self._surveys += 1
            with self._recording():
                explorer.survey(explorer.case)
        for feature in self._audits:
            steps = self._audits[feature]
            share = _AUDIT_SHARE * (5 if feature == REFUSES_ILLEGAL else 1)
            if (
                explorer.games <= _FIRST_AUDITS and steps < math.inf
            ) or steps < share * harness.steps:
                began = harness.steps
                case = Case(explorer.case.seed, explorer.case.actions[:_AUDITED_STEPS])
                audit: Callable[[Case], None] = harness.check_repeats
                with self._recording():
                    (audit if feature == REPEATABLE else self._try_illegal)(case)
                self._audits[feature] += harness.steps - began + 20

    @contextlib.contextmanager
    def _recording(self, history: Sequence[Case] = ()) -> Iterator[None]:
        """The next game gets a new object, so that its case holds all that led to it."""
        reached = self._harness.checks.reached[:]  # goals count only in the explorer's own game
        try:
            yield
        except (Exception, SystemExit) as error:
            self._record(as_failure(error), self._harness.case, list(history))
        self._harness.checks.reached[:] = reached
        if self._harness.adapter.reuses:
            self._harness.play = None

    def _diverged(self) -> None:
        """Either the game does not repeat, or looking at it changes it."""
        explorer, harness = self.explorer, self._harness
        if self._compares:
            with self._recording():
                harness.check_repeats(explorer.history[-1].then(explorer.case), times=3)
        self._call_witnesses()
        explorer.haste = max(explorer.haste - 1, 0)

    def _try_illegal(self, case: Case) -> None:
        harness, random = self._harness, self._random
        cut = random.randrange(len(case.actions) or 1)
        offered = harness.follow(Case(case.seed, case.actions[:cut]))[-1]["actions"]
        assert harness.play
        illegal = harness.adapter.illegal(harness.play) if offered else ()
        if illegal is None:
            known = {*harness.journal, *harness.adapter.all_actions()}.difference(offered)
            illegal = sorted(action for action in known if not action.startswith("<"))
        if illegal:
            self.illegal_tries += 1
            tried = Case(case.seed, [*case.actions[:cut], ILLEGAL + random.choice(illegal)])
            rest = Case(case.seed, [*tried.actions, *case.actions[cut:]])
            harness.check_refusals(tried.then(case) if harness.adapter.forfeits else rest)

    def look_for_traps(self) -> None:
        """Only if random play can end the game, or nothing did. Else it is just hard to end."""
        explorer = self.explorer
        if ENDS in self._harness.features and (explorer.random_ends or not explorer.ended):
            for case in self._endless:
                with self._recording():
                    way = case.actions[: LONGEST_WAY * bool(explorer.ended)]
                    check_ends(self._harness, Case(case.seed, way), self._limit)
                if any(feature == ENDS for feature, _ in self._counts):
                    return

    def _record(self, failure: Failure, case: Case, history: list[Case]) -> None:
        group = failure.feature, failure.cause
        self._counts[group] += 1
        if self._counts[group] == _MUTED_AFTER:
            self._harness.checks.muted.add(group)
        if failure.feature == REPEATABLE:
            self._audits = dict.fromkeys(self._audits, math.inf)  # they compare games
        known = self._failures.get(group)
        games = 1 + (known["games"] if known else 0)
        if not known or len(case.actions) < len(known["case"].actions):
            about = {"feature": failure.feature, "cause": failure.cause, "detail": failure.detail}
            self._failures[group] = known = about | {"case": case, "history": history}
        known["games"] = games
