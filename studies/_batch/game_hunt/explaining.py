"""Trying variations of a finding, so that XCS can learn when it happens."""

import json
import random
import time
from collections.abc import Iterator, Sequence
from typing import Any

from tandem.engine._hunters.conditions import FailureRule, about_action, learn_rules
from tandem.studies._batch.adapters.interface import ENDS, REFUSES_ILLEGAL, REPEATABLE
from tandem.studies._batch.game_hunt.results import Failed
from tandem.studies._batch.game_hunt.spec import LOCK_STEP
from tandem.studies._batch.game_hunt.worker import GameProcess
from tandem.studies._batch.probe.cases import SEEDS, Case

_OF_WHOLE_GAMES = (ENDS, REPEATABLE, REFUSES_ILLEGAL, LOCK_STEP)  # these happen at no one step
_FEW_CASES = 100  # up to which a slow game gets more time
_LEAST_SUPPORT = 5  # failures behind a rule, if time ran out. Fewer fit anything
_CASES, _SECONDS, _MOST_SITUATIONS, _LAST_STEPS = 1200, 2.0, 3000, 12


def explain(
    worker: GameProcess, failed: Failed, cells: Sequence[Case], actions: Sequence[str], seed: int
) -> list[FailureRule]:
    """`cells` are ways to varied places, and `actions` those that the game has."""
    if failed.feature in _OF_WHOLE_GAMES or failed.fatal or not failed.case.actions:
        return []
    if failed.case.last_game != failed.case:  # the cause lies in an earlier game
        return []
    chooser, began = random.Random(seed), time.monotonic()
    failing, seen = [failed.case], dict[tuple[str, bool], dict[str, Any]]()
    for tried, case in zip(
        range(_CASES), _variations(failing, cells, actions, chooser), strict=False
    ):
        again, answer = worker.attempt(case, failed.feature, record="leaves")
        steps = list(zip(answer["trace"], answer["case"].actions, strict=False))
        same = bool(again and again.group == failed.group and steps)
        for left, (observation, action) in enumerate(reversed(steps[-_LAST_STEPS:])):
            if left or same or not again:
                situation = observation | about_action(action)
                key = json.dumps(situation), same and not left
                failing += [answer["case"]] * (key[1] and key not in seen)
                seen[key] = situation
        if time.monotonic() - began > _SECONDS * (1 if tried > _FEW_CASES else 4):
            break
    keys = [key for key in seen if key[1]][: _MOST_SITUATIONS // 3]
    sound = [key for key in seen if not key[1]]
    keys += chooser.sample(sound, min(len(sound), _MOST_SITUATIONS))
    rules = learn_rules([seen[key] for key in keys], [key[1] for key in keys], seed)
    least = 1 if tried + 1 == _CASES else _LEAST_SUPPORT
    return [
        rule
        for rule in rules
        if rule.failed >= (least if rule.failed == rule.matched else _LEAST_SUPPORT)
    ]


def _variations(
    failing: list[Case], cells: Sequence[Case], actions: Sequence[str], chooser: random.Random
) -> Iterator[Case]:
    """Each is like a case that failed, of which there may come to be more."""
    yield failing[0]
    while True:
        seed, (*steps, last) = chooser.choice(failing)
        if cells and chooser.random() < 0.3:
            seed, way = chooser.choice(cells)
            yield Case(seed, [*way, *steps[len(steps) - chooser.choice((0, 0, 1, 3)) :], last])
            continue
        for _ in range(chooser.choice((0, 0, 1, 1, 2, 3))):
            at = len(steps) - int(chooser.random() ** 2 * (len(steps) + 1))
            put = [chooser.choice(actions)] * chooser.choice((0, 1, 1, 2, 5))
            steps[at : at + chooser.randrange(2)] = put
        seed = chooser.randrange(SEEDS) if chooser.random() < 0.2 else seed
        yield Case(seed, [*steps, chooser.choice(actions) if chooser.random() < 0.3 else last])
