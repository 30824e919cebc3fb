"""One block of a hunt in a game: an explorer that starts from nothing, and outlives its process."""

import contextlib
import math
import time
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tandem.engine._common.seeds import derive_seed
from tandem.studies._batch.adapters.interface import AS_DECLARED, IN_TIME, REFUSES_ILLEGAL
from tandem.studies._batch.game_hunt.explaining import explain
from tandem.studies._batch.game_hunt.parameters import GameHuntParameters
from tandem.studies._batch.game_hunt.results import MOST_FINDINGS, Failed, GameBlock, GameFinding
from tandem.studies._batch.game_hunt.rig import Rig
from tandem.studies._batch.game_hunt.spec import LOCK_STEP, MOST_SETBACKS, GameHuntRequest
from tandem.studies._batch.game_hunt.worker import WorkerLost
from tandem.studies._batch.probe.cases import Case

_CORPUS = 300  # of the latest games with something new, from which a new process starts
_FIRST_ROUND = 8  # games. Rounds double, so that an early death loses little
_MOST_ACTIONS = 2000  # that are stored


def run_block(
    parameters: GameHuntParameters, stored: Sequence[GameFinding], number: int
) -> GameBlock:
    """The first block begins with the findings of earlier hunts."""
    with contextlib.closing(Rig(parameters)) as rig:
        block = _Block(parameters, rig, derive_seed(parameters.seed, "hunt", number))
        block.try_again(stored if number == 0 else ())
        block.explore()
        return block.settled()


class _Block:
    def __init__(self, parameters: GameHuntParameters, rig: Rig, seed: int) -> None:
        rig.start()
        self._parameters, self._rig, self._seed = parameters, rig, seed
        about = rig.worker.about
        self._result = GameBlock(about["features"], [AS_DECLARED] * (not about["declares"]))
        self._failures: dict[tuple[str, str], Failed] = {}
        self._corpus: deque[Case] = deque(maxlen=_CORPUS)
        self._fatal: list[Case] = []
        self._reached: dict[str, Case] = {}
        self._counts = Counter[str]()
        self._cells: list[Case] = []

    def _add(self, failed: Failed) -> None:
        known = self._failures.get(failed.group)
        if known or sum(feature == failed.feature for feature, _ in self._failures) < MOST_FINDINGS:
            best = min(known or failed, failed, key=lambda one: len(one.case.actions))
            games = failed.games + (known.games if known else 0)
            self._failures[failed.group] = replace(best, games=games, stored=(known or best).stored)

    def try_again(self, stored: Sequence[GameFinding]) -> None:
        for finding in (one for one in stored if one.feature in self._result.features):
            failed = self._rig.attempt(case := Case(finding.seed, finding.actions), finding.feature)
            self._result.stored += 1
            self._result.mended += not failed
            if failed:
                self._add(replace(failed, stored=True))
                self._fatal += [failed.case] * failed.fatal
            else:
                self._corpus.append(case)  # where one bug was, there may be more

    def explore(self) -> None:
        while self._result.setbacks < MOST_SETBACKS:
            try:
                self._life()
                break
            except WorkerLost as setback:
                self._result.setbacks += 1
                self._counts.update(games=1, steps=len(setback.failed.case.actions))
                self._fatal.append(setback.failed.case.last_game)
                self._add(setback.failed)

    def _left(self) -> tuple[float, float]:
        games, seconds, usual = self._parameters.games, self._parameters.seconds, GameHuntRequest
        if not (games or seconds):
            seconds = usual.SECONDS if self._counts["games"] >= usual.GAMES else usual.MOST_SECONDS
        played, spent = self._counts["games"], self._result.seconds
        return (games or math.inf) - played, (seconds or math.inf) - spent

    def _life(self) -> None:
        """Until the budget is spent, or the process is lost."""
        worker, result, parameters = self._rig.worker, self._result, self._parameters
        seed, guided = derive_seed(self._seed, result.setbacks), parameters.agent == "explore"
        corpus = list(self._corpus) * guided
        worker.ask("begin", seed=seed, guided=guided, corpus=corpus, fatal=self._fatal)
        size, counted = _FIRST_ROUND, Counter[str]()
        while min(left := self._left()) > 0:
            began, traced = time.monotonic(), bool(parameters.reference)
            try:
                games, seconds = int(min(size, left[0])), min(left[1], 1e9)
                answer = worker.ask("explore", games=games, seconds=seconds, traced=traced)
                self._counts += Counter(answer["counts"]) - counted
                counted, size = Counter(answer["counts"]), min(2 * size, 64 if traced else 10**6)
                self._take(answer)
            finally:
                result.seconds += time.monotonic() - began
        self._cover(worker.ask("coverage"))
        self._take_failures(worker.ask("look_for_traps"))

    def _take(self, answer: Mapping[str, Any]) -> None:
        self._result.longest = max(self._result.longest, answer["longest"])
        self._corpus += (Case(*case) for case in answer["corpus"])
        self._reached = {
            goal: Case(*way) for goal, way in answer["reached"].items()
        } | self._reached
        self._take_failures(answer)
        for case in answer["played"]:
            failed = self._rig.attempt(Case(*case), LOCK_STEP)
            if failed and failed.feature == LOCK_STEP:
                self._add(failed)
            elif failed and failed.fatal:
                raise WorkerLost(failed)

    def _take_failures(self, answer: Mapping[str, Any]) -> None:
        for one in answer["failures"]:
            cases = {
                "case": Case(*one["case"]),
                "history": [Case(*case) for case in one["history"]],
            }
            self._add(Failed(**one | cases))

    def _cover(self, answer: Mapping[str, Any]) -> None:
        result, self._cells = self._result, [Case(*case) for case in answer["cells"]]
        fatal = {action for case in self._fatal for action in case.actions}
        result.taken = list(dict.fromkeys([*answer["taken"], *sorted(fatal)]))[:_MOST_ACTIONS]
        result.untaken = [one for one in answer["untaken"] if one not in fatal][:_MOST_ACTIONS]
        result.lines_run, result.lines_missed = answer["lines_run"], answer["lines_missed"]

    def settled(self) -> GameBlock:
        result, rig = self._result, self._rig
        for name in ("games", "steps", "ended", "replayed"):
            setattr(result, name, self._counts[name])
        result.idle += [REFUSES_ILLEGAL] * (not self._counts["illegal"])
        for failed in self._failures.values():
            settled = rig.settle(failed)
            if not settled and failed.feature == IN_TIME and failed.games == 1:
                continue  # the machine was busy
            actions = result.taken or failed.case.actions
            rules = (
                explain(rig.worker, settled, self._cells, actions, self._seed) if settled else []
            )
            shown = settled or failed
            seed, steps = shown.case
            about = shown.feature, shown.cause, shown.detail, seed, tuple(steps), failed.games
            result.findings.append(GameFinding(*about, bool(settled), failed.stored, tuple(rules)))
        for goal, case in self._reached.items():
            result.reached[goal] = case.seed, list(rig.shortest_way(goal, case).actions)
        return result
