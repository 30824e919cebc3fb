"""The hunt that tries every game. It asks about each position by way of one game only."""

import time
from typing import Any

from tandem.engine._common.seeds import derive_seed
from tandem.studies._batch.hunt.faults import Fault, FindingSet
from tandem.studies._batch.hunt.harness import Harness
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.results import BlockResult
from tandem.studies._batch.hunt.spec import MOST_SETBACKS
from tandem.studies._batch.hunt.targets import Target, known_choices
from tandem.studies._batch.hunt.tree import GameTree
from tandem.studies._match.loop import Position

_ASKINGS = 4  # of a black box, in each position


class _Questioner:
    """Asks a black box several times in each position, to see whether it always says the same."""

    def __init__(self, target: Target, seed: int) -> None:
        self._target, self._seed = target, seed
        self.steady = self.thorough = True

    def __call__(self, position: Position) -> list[str | Fault]:
        answers: dict[Any, str | Fault] = {}
        self.thorough &= self._target.setbacks < MOST_SETBACKS
        for asking in range(_ASKINGS if self.thorough else 0):
            self._target.begin(derive_seed(self._seed, asking, *position.moves))
            try:
                move = self._target.choose(position).move
                answers[move] = move
            except Fault as fault:
                answers.setdefault((fault.feature, fault.cause), fault)
        self.steady &= len(answers) <= 1
        return list(answers.values())


def exhaust(parameters: HuntParameters, harness: Harness) -> BlockResult:
    began, choices = time.perf_counter(), known_choices(parameters)
    questioner = _Questioner(harness.target, parameters.seed)

    def answers(position: Position) -> list[str | Fault]:
        return [*choices(position.state)] if choices else questioner(position)

    trees = [GameTree(harness.game, seat, answers, harness.oracle) for seat in parameters.seats]
    exact = [tree.exact() for tree in trees]
    findings = FindingSet()
    for tree in trees:
        tree.add_findings(findings)
    certain = questioner.steady and questioner.thorough
    return {
        "first_failure": None,
        "games": sum(one.games for one in exact),
        "failures": sum(one.failing for one in exact),
        "seconds": time.perf_counter() - began,
        "positions": sum(tree.asked(node) for tree in trees for node in range(len(tree.edges))),
        "findings": findings.sorted(),
        "certainty": "exact" if choices else "conditional" if certain else "sampled",
        "exact": [
            {"seat": seat, "random": str(one.random), "best": str(one.best)}
            for seat, one in zip(parameters.seats, exact, strict=True)
            if certain
        ],
    }
