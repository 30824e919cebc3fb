"""Studies drawn from a model of a contrast, for asking what the report's test would find.

A person's part in a contrast is one number. It is drawn from the values that it can take, with the
chances that assume the least beyond a mean and a standard deviation: those of greatest entropy.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from scipy import optimize, special

from tandem.studies._protocol.contrasts import ContrastDesign, ContrastPart
from tandem.studies._stats.draws import Array
from tandem.studies._stats.inference import Comparison, Term
from tandem.studies._stats.permutation import Units

# One person's group, and for each of its parts their mean and the number of its observations.
Placed = tuple[int, Sequence[tuple[float, int]]]

_MOST_VALUES = 400
_FEWEST_TO_FIT = 2  # people, beyond one for each group


@dataclass(frozen=True)
class GroupModel:
    units: Units  # its values are all that a person can have
    chances: Array


@dataclass(frozen=True)
class ContrastModel:
    design: ContrastDesign
    effect: float
    spread: float  # as a protocol gives it
    groups: Sequence[GroupModel]


def _value(parts: Sequence[ContrastPart], means: Sequence[tuple[float, int]]) -> float:
    return sum(part.weight * mean for part, (mean, _) in zip(parts, means, strict=True))


def _share(design: ContrastDesign, parts: Sequence[ContrastPart]) -> float:
    """Of the protocol's spread, in the weighted values of this group."""
    sides = (sum(max(sign * part.weight, 0) for part in parts) for sign in (1, -1))
    return max(sides) if design.groups[1:] else 1.0


def fit_contrast(
    design: ContrastDesign, sample: Sequence[Placed], assumed: float | None
) -> ContrastModel | None:
    """None if the protocol and the sample together say too little."""
    contrast, scale = design.contrast, design.variable.scale
    people = [[means for at, means in sample if at == n] for n in range(len(design.groups))]
    values = [
        [_value(parts, one) for one in own]
        for parts, own in zip(design.groups, people, strict=True)
    ]
    shares = [_share(design, parts) for parts in design.groups]
    whole, freedom = all(people), len(sample) - len(people)
    effect = next(
        (
            one
            for one in (assumed, contrast.expected, contrast.equivalence and 0.0)
            if one is not None
        ),
        sum(map(fmean, values)) if whole else None,
    )
    spread = contrast.spread
    if spread is None and whole and freedom >= _FEWEST_TO_FIT:
        squares = (len(own) * np.var(own) / s**2 for own, s in zip(values, shares, strict=True))
        spread = math.sqrt(sum(squares) / freedom)
    if effect is None or spread is None:
        return None
    middle = min((scale.low + scale.high) / 2, 10 * (spread + abs(effect)) + abs(scale.low))
    centres = [
        fmean(own) if whole else middle * sum(part.weight for part in parts)
        for parts, own in zip(design.groups, values, strict=True)
    ]
    ranges = [_range(design, index, own) for index, own in enumerate(people)]
    centres = _shifted(centres, effect, ranges)
    groups = [
        _group(units, centre, spread * share)
        for units, centre, share in zip(ranges, centres, shares, strict=True)
    ]
    return ContrastModel(design, sum(centres), spread, groups)


def _range(
    design: ContrastDesign, index: int, people: Sequence[Sequence[tuple[float, int]]]
) -> Units:
    """A group's ends and grain. Its one value is the step between those that it can have."""
    parts, planned = design.groups[index], [s[1] for s in design.slots if s and s[0] == index]
    counts = np.array([[n for _, n in one] for one in people] or planned, float)
    terms = [Term(0, p.weight, own, own) for p, own in zip(parts, counts.T, strict=True)]
    units = Comparison([terms], design.variable.scale).units(terms)
    step = min(abs(term.weight) / term.counts.max() for term in terms) * design.variable.scale.step
    return replace(units, values=np.array([step]))


def _shifted(centres: Sequence[float], effect: float, ranges: Sequence[Units]) -> list[float]:
    """All move alike, as far as their ranges allow."""

    def moved(by: float) -> list[float]:
        return [min(max(c + by, r.low), r.high) for c, r in zip(centres, ranges, strict=True)]

    far = abs(effect) + sum(map(abs, centres)) + 1
    target = min(max(effect, sum(moved(-far))), sum(moved(far)))
    return moved(optimize.brentq(lambda by: sum(moved(by)) - target, -far, far))


def _group(units: Units, centre: float, spread: float) -> GroupModel:
    step = float(units.values[0])
    spread = max(spread, step / 10, 1e-6)
    if step and (units.high - units.low) / step <= _MOST_VALUES:
        values = np.linspace(units.low, units.high, round((units.high - units.low) / step) + 1)
    else:
        ends = max(units.low, centre - 8 * spread), min(units.high, centre + 8 * spread)
        values = np.linspace(*ends, _MOST_VALUES)
    margin = 1e-3 * (values[1] - values[0])
    z = (values - min(max(centre, values[0] + margin), values[-1] - margin)) / spread

    def chances(curve: float) -> Array:
        def tilted(slope: float) -> Array:
            return np.asarray(special.softmax(slope * z + curve * z**2), float)

        return tilted(optimize.brentq(lambda a: float(tilted(a) @ z), -1e7, 1e7, maxiter=500))

    fitted = optimize.minimize_scalar(
        lambda curve: abs(float(chances(curve) @ z**2) - 1), bounds=(-5, 0.5), method="bounded"
    )
    return GroupModel(replace(units, values=values), chances(float(fitted.x)))


def synthetic_groups(model: ContrastModel, participants: int, seed: int) -> Iterator[list[Units]]:
    """Without end. Everyone finishes."""
    random, slots = np.random.default_rng(seed), model.design.slots
    groups = [slot[0] for n in range(participants) if (slot := slots[n % len(slots)])]
    sizes: Mapping[int, int] = {index: groups.count(index) for index in range(len(model.groups))}
    while True:
        yield [
            replace(
                one.units, values=np.sort(random.choice(one.units.values, sizes[n], p=one.chances))
            )
            for n, one in enumerate(model.groups)
        ]
