"""The compiled inference for callers in Python, and an account of each decision."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tandem.engine._fuzzy import inference
from tandem.engine._fuzzy.inference import NO_DECISION, Brain
from tandem.engine._fuzzy.tables import Tables
from tandem.games._kernel.cache import specialise
from tandem.games._kernel.record import Floats, new_record


@dataclass(frozen=True)
class Vote:
    """One rule's part in a decision."""

    table: str
    row: int  # from 1
    rule: str
    strength: float
    shares: dict[str, float]  # of its strength, for each output


@dataclass(frozen=True)
class Reasons:
    inputs: dict[str, float | bool]
    disabled: list[str]
    votes: list[Vote]
    path: list[str]  # the tables that were followed
    decision: str | None


def _infer(brain: Brain, values: Floats, disabled: int) -> int:
    inference.fuzzify(brain, values)
    return inference.decide(brain, disabled)


@functools.cache
def _kernels() -> tuple[Callable[..., None], Callable[..., int], Callable[..., float]]:
    brain, floats = new_record(Brain), np.empty(0)
    return (
        specialise(inference.express, brain, floats),
        specialise(_infer, brain, floats, 0),
        specialise(inference.strength, brain, 0),
    )


class Reasoner:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.brain = tables, tables.brain()
        self._express, self._infer, self._strength = _kernels()

    def adopt(self, genes: Sequence[float] | Floats) -> None:
        self._express(self.brain, np.array(genes, np.float64))

    def decide(self, values: Floats, disabled: int) -> int:
        """`values` has all of the game's inputs, and `disabled` a bit for each decision."""
        return self._infer(self.brain, values, disabled)

    def explain(self, values: Floats, disabled: int) -> Reasons:
        decision, tables, brain = self.decide(values, disabled), self.tables, self.brain
        outputs, words, disabled = tables.outputs, tables.vocabulary, int(brain.disabled)
        path = [next(iter(tables.rules))]
        while decision != NO_DECISION and brain.path[len(path) - 1] != decision:
            path.append(outputs[brain.path[len(path) - 1]])
        given = dict(zip(words.inputs, values.tolist(), strict=True))
        return Reasons(
            {
                name: bool(given[name]) if name in words.booleans else given[name]
                for name in tables.terms
            },
            [name for index, name in enumerate(outputs) if disabled >> index & 1],
            [vote for table in path for vote in self._votes(table, disabled)],
            path,
            None if decision == NO_DECISION else outputs[decision],
        )

    def _votes(self, table: str, disabled: int) -> list[Vote]:
        brain, outputs, votes = self.brain, self.tables.outputs, []
        first = int(brain.first_rules[list(self.tables.rules).index(table)])
        for row, rule in enumerate(self.tables.rules[table]):
            offered = inference.offered(brain, first + row, disabled)
            if offered and (strength := self._strength(brain, first + row)):
                weights = {o: brain.weights[n] for n, o in enumerate(outputs) if offered >> n & 1}
                shares = {o: float(w / sum(weights.values())) for o, w in weights.items()}
                votes.append(Vote(table, row + 1, str(rule), strength, shares))
        return votes
