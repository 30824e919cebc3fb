"""The game and its reference, for trying one case at a time: to confirm, shrink and replay it."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tandem.engine._hunters.shrinking import shrink
from tandem.studies._batch.adapters.interface import ENDS, IN_TIME, REPEATABLE
from tandem.studies._batch.game_hunt.parameters import GameHuntParameters
from tandem.studies._batch.game_hunt.results import Failed
from tandem.studies._batch.game_hunt.spec import LOCK_STEP
from tandem.studies._batch.game_hunt.worker import GameProcess
from tandem.studies._batch.probe.cases import Case
from tandem.studies._batch.probe.values import difference

_SHRINKING_SECONDS, _RETRYING_SECONDS = 10.0, 2.0  # for one finding
_TRIES = 30  # for a game that may not repeat
_HASTY_TIMEOUT = 0.3  # while a hang is shrunk. The result is confirmed with the full one


class Rig:
    def __init__(self, parameters: GameHuntParameters) -> None:
        self.worker, self._timeout = GameProcess(parameters.version, parameters), parameters.timeout
        self._reference = (
            GameProcess(other, parameters) if (other := parameters.reference) else None
        )

    def start(self) -> None:
        for worker in filter(None, (self.worker, self._reference)):
            worker.start()

    def close(self) -> None:
        for worker in filter(None, (self.worker, self._reference)):
            worker.close()

    def attempt(self, case: Case, feature: str, hasty: bool = False) -> Failed | None:
        if feature != LOCK_STEP or not self._reference:
            return self.worker.attempt(case, feature, hasty)[0]
        failed, ours = self.worker.attempt(case, feature, record="trace")
        broken, theirs = self._reference.attempt(played := ours["case"], feature, record="trace")
        for step, (one, other) in enumerate(zip(ours["trace"], theirs["trace"], strict=False)):
            if differing := difference(one, other):
                cause = f"the two differ in {differing[0] or 'what they show'}"
                detail = f"{differing[1]} in the reference"
                return Failed(LOCK_STEP, cause, detail, Case(case.seed, played.actions[:step]))
        if broken and not failed:
            return replace(broken, feature=LOCK_STEP, cause=f"the reference fails: {broken.cause}")
        return failed

    def retry(self, case: Case, feature: str) -> Failed | None:
        """Several times, since the failure may depend on chance that the seed does not decide."""
        deadline = time.monotonic() + _RETRYING_SECONDS
        for _ in range(1 if feature in (REPEATABLE, ENDS) else _TRIES):
            if (failed := self.attempt(case, feature)) or time.monotonic() > deadline:
                return failed
        return None

    def _same(self, case: Case, failed: Failed) -> Failed | None:
        again = self.attempt(case, failed.feature, hasty=True)
        return again if again and again.group == failed.group else None

    def _afresh(self, case: Case, failed: Failed, tries: bool = False) -> Failed | None:
        self.worker.stop()
        again = self.retry(case, failed.feature) if tries else self.attempt(case, failed.feature)
        return again if again and again.group == failed.group else None

    def _shrunk(self, failed: Failed, afresh: bool) -> Failed:
        def fails(actions: Sequence[str]) -> Sequence[str] | None:
            again = (self._afresh if afresh else self._same)(Case(seed, actions), failed)
            return again.case.actions if again and again.case.seed == seed else None

        seed, deadline = failed.case.seed, time.monotonic() + _SHRINKING_SECONDS
        with self._hasty(failed.feature == IN_TIME):
            actions = shrink(failed.case.actions, fails, lambda: time.monotonic() > deadline)
        return replace(failed, case=Case(seed, actions))

    @contextlib.contextmanager
    def _hasty(self, wanted: bool) -> Iterator[None]:
        self.worker.timeout = min(self._timeout, _HASTY_TIMEOUT) if wanted else self._timeout
        try:
            yield
        finally:
            self.worker.timeout = self._timeout

    def settle(self, failed: Failed) -> Failed | None:
        """The shortest case that fails so in a new process, or None if none does."""
        case = failed.case
        if case.last_game == case and (
            again := self._afresh(self._shrunk(failed, afresh=False).case, failed, tries=True)
        ):
            return again
        # Something outlives a game: an object that is reset, or a variable of a module or a class.
        for earlier in (None, *reversed(failed.history)):
            case = earlier.then(case) if earlier else case
            if again := self._afresh(case, failed, tries=not earlier):
                quickly = self._same(again.case, failed) and self._shrunk(again, afresh=False)
                shrunk = quickly and self._afresh(quickly.case, failed)
                return shrunk or self._afresh(self._shrunk(again, True).case, failed) or again
        return None

    def shortest_way(self, goal: str, case: Case) -> Case:
        def reaches(actions: Sequence[str]) -> Sequence[str] | None:
            answer = self.worker.attempt(Case(case.seed, actions), goal)[1]
            return answer["case"].actions if answer["reached"] else None

        deadline = time.monotonic() + _RETRYING_SECONDS
        return Case(case.seed, shrink(case.actions, reaches, lambda: time.monotonic() > deadline))
