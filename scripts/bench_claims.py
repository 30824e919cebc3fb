"""How often a report claims an effect that is not there, and whether predicted power is real.

The studies come from another model than the power analysis's own. People have a skewed skill and a
knack for each condition, which add up on the logistic scale, and the report's tests judge them.
"""

import itertools
import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from scipy import special

from tandem.studies._analysis import power
from tandem.studies._analysis.arms import arm_of
from tandem.studies._analysis.assumptions import Request, Sample, fit, fit_contrasts
from tandem.studies._analysis.contrasts import p_of, verdict_of
from tandem.studies._analysis.data import Match
from tandem.studies._analysis.hypotheses import judge
from tandem.studies._analysis.options import BASELINE_MATCHES
from tandem.studies._analysis.synthetic import Mode, arm_modes, modes_of_conditions
from tandem.studies._protocol.assignment import Assignment, cycle
from tandem.studies._protocol.contrasts import ContrastDesign, design_of
from tandem.studies._protocol.presets import PRESETS, preset
from tandem.studies._protocol.reading import validate
from tandem.studies._stats.inference import Comparison, holm, term

STUDIES, POWER_STUDIES, PILOT = 1000, 2000, 20_000
SIZES, SCORES = (12, 48), (10, 50, 90)
POWER_SIZES = (24, 72)
CONSULTED = {1: 0.2, 2: 0.15, 3: 0.65}
WRONG_ADVICE = 0.25  # the share of trials that are a chance for over-reliance
PLANTED = 0.8  # on the logistic scale
CLAIMS = ("better", "worse", "higher", "lower")
SUCCESSES = ("better", "higher", "equivalent")

Member = tuple[int, list[list[float]]]  # a contrast's group, and the observations in each part


@dataclass
class World:
    """`effect` is added to H+M, or to the a of each contrast that is not one of equivalence."""

    name: str
    score: float
    effect: float
    seed: int

    def __post_init__(self) -> None:
        self.protocol = protocol = validate(preset(self.name, self.name))
        self.random = np.random.default_rng(self.seed)
        self.designs = [design_of(protocol, one) for one in protocol.contrasts]
        self.arms = {} if self.designs else arm_modes(protocol)
        modes, assignment = modes_of_conditions(protocol), Assignment(protocol)
        self.runs = [
            [modes[b.game.name, name] for b in assignment.blocks(n + 1) for name in b.counted]
            for n in range(cycle(protocol) if self.arms else 0)
        ]
        self.base = float(special.logit(self.score / 100))
        crowd = self.skills(10**6) + self.random.normal(0, 0.3, 10**6)
        self.machine = float(special.expit(self.base + crowd).mean())  # the mean of H

    def skills(self, count: int) -> np.ndarray:
        return self.random.gamma(4, 0.4, count) - 1.6

    def observe(self, skill: float, treated: bool, count: int) -> list[float]:
        logit = self.base + skill + self.random.normal(0, 0.3) + self.effect * treated
        return [100.0 * won for won in (self.random.random(count) < special.expit(logit)).tolist()]

    def people(self, size: int) -> list[dict[Mode, list[float]]]:
        return [
            {mode: self.observe(skill, mode in self.arms, n) for mode, n in Counter(run).items()}
            for skill, run in zip(self.skills(size), itertools.cycle(self.runs))
        ]

    def machines(self, matches: int) -> dict[Mode, list[float]]:
        modes = (mode for arm in self.arms.values() for mode in arm.machine.values())
        return {m: (100.0 * (self.random.random(matches) < self.machine)).tolist() for m in modes}

    def hypotheses(self, size: int) -> Iterator[tuple[Hashable, str]]:
        games, machines = defaultdict(list), self.machines(BASELINE_MATCHES)
        for who, (theirs, run) in enumerate(zip(self.people(size), itertools.cycle(self.runs))):
            places = Counter[str]()
            for mode in run:
                places[game := mode[0]] += 1
                helped, place = mode in self.arms, places[game]
                name, score = mode[1] if helped else "alone", theirs[mode].pop()
                games[game].append(Match("", str(who), game, name, helped, score, 1, place=place))
        arms = [
            replace(arm_of(*helped, [*arm.alone], games[helped[0]], machine), consulted=CONSULTED)
            for helped, arm in self.arms.items()
            for machine in [{n: _named(machines[mode]) for n, mode in arm.machine.items()}]
        ]
        return ((one.hypothesis.key, one.verdict) for one in judge(arms, 10))

    def members(self, design: ContrastDesign, size: int) -> Iterator[Member]:
        share = WRONG_ADVICE if design.variable.name == "over-reliance" else 1
        planted = "" if design.contrast.equivalence else "a"
        for skill, slot in zip(self.skills(size), itertools.cycle(design.slots)):
            if slot:
                parts = zip(design.groups[slot[0]], slot[1], strict=True)
                own = [self.observe(skill, p.letter == planted, round(share * n)) for p, n in parts]
                yield slot[0], own

    def contrasts(self, size: int) -> Iterator[tuple[Hashable, str]]:
        tests = []
        for design in self.designs:
            members = list(self.members(design, size))
            groups = [
                [
                    term(part.side, [own[n] for at, own in members if at == index], part.weight)
                    for n, part in enumerate(parts)
                ]
                for index, parts in enumerate(design.groups)
            ]
            comparison = Comparison(groups, design.variable.scale, design.permuted)
            tests.append((design.contrast, comparison.bounds()))
        for test, p in zip(tests, holm([p_of(*test) for test in tests]), strict=True):
            yield test[0].name, verdict_of(*test, p)

    def study(self, size: int) -> dict[Hashable, str]:
        return dict(self.contrasts(size) if self.designs else self.hypotheses(size))

    def predicted(self, size: int) -> Iterator[list[Hashable]]:
        """From a pilot so large that the assumptions are right, and only the method is tried."""
        request = Request({}, BASELINE_MATCHES, size, POWER_STUDIES, 0)
        placed = {
            one.contrast.name: [
                (at, [(fmean(cell), len(cell)) for cell in own])
                for at, own in self.members(one, PILOT)
            ]
            for one in self.designs
        }
        seen = {arm: {n: round(100 * s) for n, s in CONSULTED.items()} for arm in self.arms}
        sample = Sample("", "", self.people(PILOT), self.machines(5 * PILOT), [seen], placed)
        if self.designs:
            unassuming = [
                one.model_copy(update={"expected": None}) for one in self.protocol.contrasts
            ]
            protocol = self.protocol.model_copy(update={"contrasts": tuple(unassuming)})
            return power.contrast_successes(fit_contrasts(protocol, sample, request), size, 0)
        return power.hypothesis_successes(
            self.protocol, fit(self.protocol, sample, request), size, 0
        )


def _named(scores: Sequence[float]) -> Mapping[str, float]:
    return {str(number): score for number, score in enumerate(scores)}


def false_claims(name: str, size: int, score: int, seed: int) -> float:
    world = World(name, score, 0, seed)
    studies = (world.study(size).values() for _ in range(STUDIES))
    return 100 * fmean(any(verdict in CLAIMS for verdict in study) for study in studies)


def powers(name: str, size: int, seed: int) -> list[tuple[float, float]]:
    """For each planned test: predicted, and found."""
    world = World(name, 40, PLANTED, seed)
    studies = [world.study(size) for _ in range(POWER_STUDIES)]
    predicted = Counter(itertools.chain(*itertools.islice(world.predicted(size), POWER_STUDIES)))
    return [
        (100 * predicted[key] / POWER_STUDIES, 100 * fmean(s[key] in SUCCESSES for s in studies))
        for key in studies[0]
    ]


def main() -> int:
    seeds, worst_claims, worst_gap = itertools.count(), 0.0, 0.0
    with ProcessPoolExecutor() as pool:
        nulls = {
            (name, size): [pool.submit(false_claims, name, size, s, next(seeds)) for s in SCORES]
            for name, size in itertools.product(PRESETS, SIZES)
        }
        planted = {
            (name, size): pool.submit(powers, name, size, next(seeds))
            for name, size in itertools.product(PRESETS, POWER_SIZES)
        }
        print("false claims     " + "".join(f"{f'score {score}':>10}" for score in SCORES))
        for (name, size), futures in nulls.items():
            rates = [future.result() for future in futures]
            worst_claims = max(worst_claims, *rates)
            print(f"{name:9} {size:6} " + "".join(f"{rate:9.1f}%" for rate in rates), flush=True)
        print("power: predicted/found, for each planned test")
        for (name, size), future in planted.items():
            gap = max(abs(predicted - found) for predicted, found in future.result())
            worst_gap = max(worst_gap, gap)
            pairs = " ".join(f"{predicted:.0f}/{found:.0f}" for predicted, found in future.result())
            print(f"{name:9} {size:6}  largest gap {gap:3.1f}  {pairs}", flush=True)
    return int(worst_claims > 6.5 or worst_gap > 5)  # 5%, and two standard errors


if __name__ == "__main__":
    sys.exit(main())
