"""When a failure happens, as rules that XCS learns from observations.

XCS matches bits. So each value first becomes a few tests, such as "x is 0" or "gold is at least 7",
of which two can bound a number from both sides.
"""

import functools
import operator
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tandem.engine._xcs.learner import Learner
from tandem.engine._xcs.settings import FAILURE_REWARD, Parameters

_ACTION = "the action"

_XCS = Parameters(size=600, p_hash=0.8, mu=0.04, ga_subsumption=True, initial_fitness=0.01)
_TRIALS, _MOST_TESTS, _TESTS_A_NAME, _MOST_RULES, _MOST_VALUES = 8000, 30, 3, 3, 40
_LEAST_PRECISION = 0.5
_PLAINNESS = 0.01  # of the score, that a test must add to stay in a rule

Situation = Mapping[str, Any]


@dataclass(frozen=True)
class Test:
    name: str
    relation: Literal["is", "at most", "at least"]
    value: Any

    def __call__(self, situation: Situation) -> bool:
        seen = situation.get(self.name, False if isinstance(self.value, bool) else None)
        if self.relation == "is":
            return bool(seen == self.value)
        if type(seen) not in (int, float):
            return False
        return bool(seen <= self.value if self.relation == "at most" else seen >= self.value)

    def said(self, holds: bool) -> str:
        if isinstance(self.value, bool):
            return f"{self.name} is {str(self.value == holds).lower()}"
        value = self.value
        if isinstance(value, float):
            value = f"{value:.6g}"
        elif isinstance(value, str) and not value.isidentifier():
            value = repr(value)
        words = {"is": ("not ", ""), "at most": ("above ", "at most ")}
        return f"{self.name} is {words.get(self.relation, ('below ', 'at least '))[holds]}{value}"


@dataclass(frozen=True)
class FailureRule:
    text: str
    failed: int  # of the situations that it matches
    matched: int


Condition = list[tuple[Test, bool]]


def about_action(action: str) -> dict[str, Any]:
    """What a rule may say of it."""
    about: dict[str, Any] = {_ACTION: action, f"{_ACTION}'s first word": action.partition(" ")[0]}
    kind = "text"
    if number := re.search(r"(?:^| )(-?\d{1,15}(\.\d+)?)$", action):
        about[f"{_ACTION}'s number"] = float(number[1])
        kind = "decimal" if number[2] else "integer"
    return about | {f"{_ACTION}'s form": kind}


def learn_rules(
    situations: Sequence[Situation], failed: Sequence[bool], seed: int
) -> list[FailureRule]:
    """Each rule is for failures that those before it leave. Sets of situations are held as bits."""
    every = (1 << len(situations)) - 1
    failures = left = sum(1 << n for n, fails in enumerate(failed) if fails)
    rules: list[FailureRule] = []
    holding = {
        test: sum(1 << n for n, one in enumerate(situations) if test(one))
        for test in _tests(
            situations, [s for s, fails in zip(situations, failed, strict=True) if fails]
        )
    }

    def matched(condition: Condition) -> int:
        sets = (holding[test] if holds else every ^ holding[test] for test, holds in condition)
        return functools.reduce(operator.and_, sets, every)

    def score(condition: Condition) -> float:
        """The F-measure, which counts a wrong match for more than a missed one."""
        hits = matched(condition)
        right, wrong = (hits & left).bit_count(), (hits & ~failures).bit_count()
        return 1.1 * right / (1.1 * right + wrong + 0.1 * (left.bit_count() - right))

    while left and failures != every and len(rules) < _MOST_RULES:
        tests = _telling(holding, left, every ^ failures)
        learned = sorted(_classifiers(tests, holding, left, every ^ failures, seed), key=score)
        pruned = (_pruned(condition, score) for condition in learned[-20:])
        best = max(pruned, key=lambda one: score(one) - _PLAINNESS * len(one), default=[])
        best = [_plainest(test, holds, holding, every) for test, holds in best]
        hits = matched(best)
        rule = FailureRule(_said(best), (hits & failures).bit_count(), hits.bit_count())
        slight = rules and (hits & left).bit_count() < 0.1 * failures.bit_count()
        if not best or slight or not hits & left or rule.failed < _LEAST_PRECISION * rule.matched:
            break
        rules.append(rule)
        left &= ~hits
    return rules


def _tests(situations: Sequence[Situation], failing: Sequence[Situation]) -> Iterator[Test]:
    for name in dict.fromkeys(name for one in failing for name in one):
        values = Counter(one[name] for one in failing if name in one)
        numbers = sorted(value for value in values if type(value) in (int, float))
        if all(one.get(name) == next(iter(values)) for one in situations):
            continue
        for value, _ in values.most_common(_TESTS_A_NAME):
            if len(str(value)) <= 80 and not (isinstance(value, float) and value % 1):
                yield Test(name, "is", value)
        step = -(-len(numbers) // _MOST_VALUES)
        for value in [*numbers[::step], numbers[-1]] if numbers else ():
            yield from (Test(name, "at most", value), Test(name, "at least", value))


def _telling(holding: Mapping[Test, int], failing: int, sound: int) -> list[Test]:
    """Those that hold most unequally between the two, and few of any one name."""

    def gap(test: Test) -> float:
        shares = ((holding[test] & one).bit_count() / one.bit_count() for one in (failing, sound))
        return round(abs(next(shares) - next(shares)), 9)

    chosen: list[Test] = []
    alike: set[int] = set()
    for test in sorted(holding, key=gap, reverse=True):  # of equals, "is" stays first
        kin = [one for one in chosen if one.name == test.name]
        twin = any(one.relation == test.relation != "is" for one in kin)
        if len(kin) < _TESTS_A_NAME and not twin and holding[test] not in alike and gap(test):
            chosen.append(test)
            alike |= {holding[test], (failing | sound) & ~holding[test]}
    return chosen[:_MOST_TESTS]


def _classifiers(
    tests: Sequence[Test], holding: Mapping[Test, int], failing: int, sound: int, seed: int
) -> Iterator[Condition]:
    """The conditions under which XCS comes to expect the failure."""
    if not tests:
        return
    chooser, learner = random.Random(seed), Learner(_XCS, len(tests), 1, seed)
    rows = [
        [
            [holding[test] >> n & 1 for test in tests]
            for n in range(one.bit_length())
            if one >> n & 1
        ]
        for one in (sound, failing)
    ]
    for trial in range(_TRIALS):  # failures are rare, so they are shown as often as the rest
        learner.act(chooser.choice(rows[trial % 2]), [0], 0.0)
        learner.end_episode(FAILURE_REWARD * (trial % 2))
    for classifier in learner.rules():
        if classifier.prediction > FAILURE_REWARD / 2:
            pairs = zip(tests, classifier.condition, strict=True)
            yield [(test, bool(bit)) for test, bit in pairs if bit is not None]


def _pruned(condition: Condition, score: Any) -> Condition:
    while len(condition) > 1:
        shorter = ([*condition[:n], *condition[n + 1 :]] for n in reversed(range(len(condition))))
        if score(best := max(shorter, key=score)) < score(condition) - _PLAINNESS:
            break
        condition = best
    return condition


def _plainest(
    test: Test, holds: bool, holding: Mapping[Test, int], every: int
) -> tuple[Test, bool]:
    """Where nothing is below 0, "x is 0" says more than "x is below 1"."""
    wanted = holding[test] if holds else every ^ holding[test]
    equal = (one for one in holding if (one.name, one.relation) == (test.name, "is"))
    return next(((one, True) for one in equal if holding[one] == wanted), (test, holds))


def _said(condition: Condition) -> str:
    parts = (test.said(holds) for test, holds in condition)
    return " and ".join(sorted(parts, key=lambda part: (part.startswith(_ACTION), part)))
