"""Playing a given case step by step, and the features that take more than one game to check."""

import re
from collections.abc import Sequence
from typing import Any

from tandem.games._errors import TandemError
from tandem.studies._batch.adapters.interface import (
    ENDS,
    NEVER_STUCK,
    NO_CRASH,
    REFUSES_ILLEGAL,
    REPEATABLE,
    Adapter,
    Failure,
    Play,
)
from tandem.studies._batch.adapters.turns import names_of
from tandem.studies._batch.probe.cases import ILLEGAL, Case, next_seed
from tandem.studies._batch.probe.checks import Checks
from tandem.studies._batch.probe.journal import Journal
from tandem.studies._batch.probe.values import difference, plain
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe

Trace = list[dict[str, Any]]  # what could be seen at the start, and after each action


def as_failure(error: BaseException) -> Failure:
    """Bad input goes on as what it is."""
    if isinstance(error, Failure):
        return error
    if isinstance(error, CodeError):
        raise error
    if isinstance(error, MemoryError):
        error.__traceback__ = None  # its frames hold the memory
        return Failure(NO_CRASH, "it ran out of memory")
    cause, message = describe(error)
    if " at " not in cause and not isinstance(error, TandemError):  # compiled code has no lines
        cause += f": {re.sub(r'-?[0-9]+', '#', message)[:80]}"
    return Failure(NO_CRASH, cause, message)


def stuck() -> Failure:
    return Failure(NEVER_STUCK, "there is no action, yet the game is not over")


def offered_by(actions: Any) -> list[str]:
    if isinstance(actions, dict):
        raise CodeError("actions() gave a dict: give the class `simultaneous = True`")
    return [] if actions is None else list(names_of(actions))


class GameHarness:
    def __init__(
        self, adapter: Adapter, journal: Journal, features: Sequence[str], longest: int | None
    ) -> None:
        """A game of more than `longest` steps is a failure."""
        self.adapter, self.journal, self.features = adapter, journal, features
        self.longest = (longest or adapter.longest) if ENDS in features else None
        self.checks = Checks(adapter, features)
        self.play: Play | None = None
        self.case = Case(0, [])  # as far as it was played
        self.trace: Trace = []
        self.steps = 0

    def begin(self, seed: int, reset: bool = False) -> Play:
        old, self.play = self.play, None
        if old:
            self.adapter.close(old)
        self.play = self.adapter.reset(old, seed) if old and reset else self.adapter.start(seed)
        return self.play

    def too_long(self) -> Failure:
        return Failure(ENDS, f"it is not over after {self.longest:,} steps")

    def follow(self, case: Case, reset: bool = False) -> Trace:
        """Actions that are not on offer are left out. `case` and `trace` also survive a failure."""
        taken: list[str] = []
        self.case, self.trace, began = Case(case.seed, taken), [], 0
        self.journal.begin(case.seed)
        try:
            play = self.begin(case.seed, reset)
            offered = self._look(play, None, 0)
            for action in case.actions:
                seed = None if action in offered else next_seed(action)
                illegal = action.startswith(ILLEGAL) and bool(offered)
                if action in offered or seed is not None or illegal:
                    if illegal and action.removeprefix(ILLEGAL) in offered:
                        continue
                    taken.append(action)
                    self.journal.note(len(taken), action)
                    self.steps += 1
                    if seed is not None:
                        play, began = self.begin(seed, self.adapter.reuses), len(taken)
                    elif illegal:
                        self._try_illegal(play, action.removeprefix(ILLEGAL))
                    else:
                        play.act(action)
                    last = action if seed is None else None
                    offered = self._look(play, last, len(taken) - began)
        except (Exception, SystemExit) as error:
            raise as_failure(error) from None
        return self.trace

    def _try_illegal(self, play: Play, action: str) -> None:
        try:
            play.act(action)
        except Exception:  # one way to refuse
            if self.adapter.forfeits:
                raise

    def _look(self, play: Play, action: str | None, steps: int) -> list[str]:
        """It calls the game's methods just as the explorer does."""
        observation = play.observe()
        seen: dict[str, Any] = {"over": False, "observation": plain(observation), "actions": []}
        self.trace.append(seen)
        self.checks(play, observation, action)
        if play.over():
            seen["over"] = True
            return []
        seen["actions"] = sorted(offered := offered_by(play.actions()))
        if not offered and NEVER_STUCK in self.features:
            raise stuck()
        if self.longest and steps >= self.longest:
            raise self.too_long()
        return offered

    def check_repeats(self, case: Case, times: int = 1) -> None:
        """Its last game must go alike when it is played alone, again, and after a reset."""
        first = self.follow(case.last_game)
        alone = self.case
        for _ in range(times):
            self._compare(first, self.follow(alone), alone, "when it is played again")
            if self.adapter.resets:
                self._compare(first, self.follow(alone, reset=True), alone, "after a reset")
            if len(case.last_game.actions) < len(case.actions):
                whole = self.follow(case)
                steps = len(self.case.last_game.actions) + 1
                self._compare(first, whole[-steps:], self.case, "after another game")

    def check_unchanged(self, earlier: Case, witness: Case, first: Trace) -> None:
        """The witness must go as it `first` did. If not, the `earlier` game gets the blame."""
        trace = self.follow(witness)
        self._compare(first, trace, earlier.then(witness), "after another game")

    def _compare(self, first: Trace, second: Trace, case: Case, when: str) -> None:
        """The case stays whole, since its last action may be what spoils the start of a game."""
        for one, other in zip(first, second, strict=False):
            if differing := difference(one, other):
                self.case = case
                raise Failure(REPEATABLE, f"it goes differently {when}", ": ".join(differing))

    def check_refusals(self, case: Case) -> None:
        """The game must go as it does without the illegal actions, unless they end it."""
        trace = self.follow(case)
        played = self.case
        illegal = {n for n, action in enumerate(played.actions, 1) if action.startswith(ILLEGAL)}
        if not illegal:
            return
        if self.adapter.forfeits:
            if taken := [step for step in sorted(illegal) if not trace[step]["over"]]:
                self.case = Case(case.seed, played.actions[: taken[0]])
                raise Failure(REFUSES_ILLEGAL, "an illegal action does not end the game")
            return
        legal = [action for n, action in enumerate(played.actions, 1) if n not in illegal]
        clean, skipped = self.follow(Case(case.seed, legal)), 0
        for step, seen in enumerate(trace):
            skipped += step in illegal
            if step - skipped < len(clean) and (differs := difference(seen, clean[step - skipped])):
                self.case = Case(case.seed, played.actions[:step])
                if not skipped:  # it does not repeat, which is another feature
                    return
                raise Failure(
                    REFUSES_ILLEGAL, "an illegal action has an effect", ": ".join(differs)
                )
