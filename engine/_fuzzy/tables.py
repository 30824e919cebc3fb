"""A checked set of rule tables, and its genes. Nothing here knows how they were written down."""

from dataclasses import dataclass
from typing import Literal

from tandem.engine._fuzzy.inference import MAX_TERMS, Brain
from tandem.games._kernel.record import new_record

BOOLEAN_TERMS = ("no", "yes")
FUZZY_TERMS = {2: ("LOW", "HIGH"), 3: ("LOW", "MEDIUM", "HIGH")}


@dataclass(frozen=True)
class Vocabulary:
    """What a game lets its tables speak of, each name with its meaning."""

    numbers: dict[str, str]
    booleans: dict[str, str]
    decisions: dict[str, str]
    amounts: dict[str, str]

    @property
    def inputs(self) -> list[str]:
        return [*self.numbers, *self.booleans]


@dataclass(frozen=True)
class Gene:
    kind: Literal["peak", "weight", "amount"]
    owner: str  # an input, an output or an amount
    term: str  # of a peak
    low: float
    high: float
    written: float  # the designer's own value

    @property
    def name(self) -> str:
        return f"{self.owner} {self.term or ('weight' if self.kind == 'weight' else '')}".strip()


@dataclass(frozen=True)
class Rule:
    condition: dict[str, str]  # from an input to its term
    alternatives: tuple[tuple[str, ...], ...]  # a & b else c is ((a, b), (c,))

    def __str__(self) -> str:
        when = ", ".join(f"{name} {term}" for name, term in self.condition.items()) or "always"
        return f"{when} -> {' else '.join(map(' & '.join, self.alternatives))}"


@dataclass(frozen=True)
class Tables:
    vocabulary: Vocabulary
    terms: dict[str, tuple[str, ...]]  # of each input in use, the fuzzy ones in the genes' order
    rules: dict[str, tuple[Rule, ...]]  # of each table; decisions start at the first
    genes: tuple[Gene, ...]  # peaks, then weights, then amounts

    @property
    def outputs(self) -> list[str]:
        return [*self.vocabulary.decisions, *self.rules]

    @property
    def written(self) -> list[float]:
        return [gene.written for gene in self.genes]

    def in_order(self, values: list[float]) -> list[float]:
        """The same player, with each input's peaks rising as its terms do."""
        peaks: dict[str, list[float]] = {name: [] for name in self.terms}
        for gene, value in zip(self.genes, values, strict=True):
            if gene.kind == "peak":
                peaks[gene.owner].append(value)
        rising = [value for values in peaks.values() for value in sorted(values)]
        return rising + values[len(rising) :]

    def brain(self) -> Brain:
        """Without any individual's numbers yet."""
        brain, outputs, inputs = new_record(Brain), self.outputs, list(self.terms)
        brain.inputs, brain.decisions = len(inputs), len(self.vocabulary.decisions)
        for index, (name, terms) in enumerate(self.terms.items()):
            brain.sources[index] = self.vocabulary.inputs.index(name)
            brain.terms[index] = 0 if terms == BOOLEAN_TERMS else len(terms)
        at = 0
        for table, rules in enumerate(self.rules.values(), 1):
            for rule in rules:
                brain.conditions[at] = sum(
                    1 << MAX_TERMS * inputs.index(name) + self.terms[name].index(term)
                    for name, term in rule.condition.items()
                )
                for place, names in enumerate(rule.alternatives):
                    brain.outputs[at, place] = sum(1 << outputs.index(name) for name in names)
                at += 1
            brain.first_rules[table] = at
        brain.weight_genes[:] = -1
        brain.amount_count = len(self.vocabulary.amounts)
        for index, gene in enumerate(self.genes):
            if gene.kind == "weight":
                brain.weight_genes[outputs.index(gene.owner)] = index
            elif gene.kind == "amount":
                brain.amount_genes[list(self.vocabulary.amounts).index(gene.owner)] = index
        return brain
