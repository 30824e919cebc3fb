"""From inputs to a decision, in compiled code.

A term is one word that can be said of an input: LOW, MEDIUM or HIGH, or no or yes. A rule's
condition is a set of terms, as bits. An output is a decision or a table: decisions come first, in
the game's order.
"""

from typing import Annotated

from tandem.games._kernel.bits import drop_lowest, lowest
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.record import Floats

MAX_INPUTS, MAX_TERMS = 20, 3
MAX_DECISIONS, MAX_TABLES = 40, 20
MAX_RULES, MAX_ALTERNATIVES = 500, 6
MAX_AMOUNTS = 50
MAX_OUTPUTS = MAX_DECISIONS + MAX_TABLES
NO_DECISION = -1

_LEAST_WEIGHT = 1e-9  # so that an output whose gene is 0 remains when the others are disabled


class Brain:
    """The tables as arrays, with one individual's numbers in them."""

    inputs: int
    sources: Annotated[Ints, MAX_INPUTS]  # each one's place among the game's inputs
    terms: Annotated[Ints, MAX_INPUTS]  # how many, or 0 for a Boolean
    decisions: int
    first_rules: Annotated[Ints, MAX_TABLES + 1]  # table 0 is where every decision starts
    conditions: Annotated[Ints, MAX_RULES]
    outputs: Annotated[Ints, MAX_RULES, MAX_ALTERNATIVES]  # sets; the first not disabled counts
    weight_genes: Annotated[Ints, MAX_OUTPUTS]  # the gene's index, or -1
    amount_count: int
    amount_genes: Annotated[Ints, MAX_AMOUNTS]
    # From the genes.
    peaks: Annotated[Floats, MAX_INPUTS, MAX_TERMS]
    weights: Annotated[Floats, MAX_OUTPUTS]
    amounts: Annotated[Floats, MAX_AMOUNTS]
    # The last decision's workings.
    degrees: Annotated[Floats, MAX_INPUTS * MAX_TERMS]
    votes: Annotated[Floats, MAX_OUTPUTS]
    holding: int  # the terms with a degree above 0
    partly: int  # those of them that may be below 1
    path: Annotated[Ints, MAX_TABLES + 1]  # the outputs chosen, from table 0 on
    disabled: int  # with the tables that had nothing left to offer


@kernel
def express(brain: Brain, genes: Floats) -> None:
    """The genes begin with each fuzzy input's peaks, which count in rising order."""
    gene = 0
    for index in range(brain.inputs):
        peaks = brain.peaks[index]
        for term in range(brain.terms[index]):
            while term > 0 and peaks[term - 1] > genes[gene]:
                peaks[term] = peaks[term - 1]
                term -= 1
            peaks[term] = genes[gene]
            gene += 1
    for output in range(MAX_OUTPUTS):
        gene = brain.weight_genes[output]
        brain.weights[output] = 1.0 if gene < 0 else max(genes[gene], _LEAST_WEIGHT)
    for amount in range(brain.amount_count):
        brain.amounts[amount] = genes[brain.amount_genes[amount]]


@kernel
def fuzzify(brain: Brain, values: Floats) -> None:
    """Each term's triangle has its feet under its neighbours' peaks, so the degrees sum to 1."""
    holding = partly = 0
    for index in range(brain.inputs):
        value, first, terms = values[brain.sources[index]], MAX_TERMS * index, brain.terms[index]
        if terms == 0:
            holding |= 1 << first + int(value != 0)
        elif value <= brain.peaks[index, 0]:
            holding |= 1 << first
        elif value >= brain.peaks[index, terms - 1]:
            holding |= 1 << first + terms - 1
        else:
            term = int(value >= brain.peaks[index, 1])
            left, right = brain.peaks[index, term], brain.peaks[index, term + 1]
            rise = (value - left) / (right - left)
            brain.degrees[first + term], brain.degrees[first + term + 1] = 1 - rise, rise
            partly |= (3 if rise > 0 else 1) << first + term
    brain.holding, brain.partly = holding | partly, partly


@kernel
def strength(brain: Brain, rule: int) -> float:
    """The product of the degrees of its terms."""
    if brain.conditions[rule] & ~brain.holding:
        return 0.0
    product, terms = 1.0, brain.conditions[rule] & brain.partly
    while terms:
        product *= brain.degrees[lowest(terms)]
        terms = drop_lowest(terms)
    return product


@kernel
def offered(brain: Brain, rule: int, disabled: int) -> int:
    for alternative in range(MAX_ALTERNATIVES):
        outputs = int(brain.outputs[rule, alternative]) & ~disabled
        if outputs:
            return outputs
    return 0


@kernel
def vote(brain: Brain, table: int, disabled: int) -> int:
    """The output that is first to gather the most votes, or NO_DECISION."""
    voted, best = 0, NO_DECISION
    for rule in range(brain.first_rules[table], brain.first_rules[table + 1]):
        if brain.conditions[rule] & ~brain.holding:
            continue
        outputs = rest = offered(brain, rule, disabled)
        total = 0.0
        while rest:
            total += brain.weights[lowest(rest)]
            rest = drop_lowest(rest)
        while outputs:
            output = lowest(outputs)
            earlier = brain.votes[output] if voted >> output & 1 else 0.0
            brain.votes[output] = earlier + strength(brain, rule) * (brain.weights[output] / total)
            voted |= 1 << output
            if best == NO_DECISION or brain.votes[output] > brain.votes[best]:
                best = output
            outputs = drop_lowest(outputs)
    return best


@kernel
def decide(brain: Brain, disabled: int) -> int:
    """Follow the tables to a decision that is not disabled. `fuzzify` comes first."""
    depth = 0
    while depth >= 0:
        table = brain.path[depth - 1] - brain.decisions if depth else 0
        output = vote(brain, table, disabled)
        if output == NO_DECISION:
            disabled |= 1 << brain.decisions + table
            depth = 0 if depth else -1  # a table above may have chosen otherwise without this one
        else:
            brain.path[depth] = output
            depth += 1
            if output < brain.decisions:
                break
    brain.disabled = disabled
    return int(brain.path[depth - 1]) if depth > 0 else NO_DECISION
