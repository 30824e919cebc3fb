"""How many participants a study needs: the share of synthetic studies that find each gain."""

import bisect
import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from tandem.engine._common.seeds import derive_seed
from tandem.studies._analysis.answer import arm_name
from tandem.studies._analysis.hypotheses import judge, planned_arms
from tandem.studies._analysis.names import Names
from tandem.studies._analysis.options import WORTHWHILE
from tandem.studies._analysis.synthetic import (
    ALONE,
    MACHINE,
    Level,
    Mode,
    Model,
    modes_by_slot,
    synthetic_studies,
)
from tandem.studies._common.errors import StudyError
from tandem.studies._protocol.assignment import MAX_SLOTS, completion, cycle
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._reporting.document import (
    Document,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
)
from tandem.studies._reporting.wording import number, with_interval
from tandem.studies._stats.inference import PERCENT, mean

TARGET = 80.0  # percent
_POINTS = 14  # on a curve
_MOST_CORRELATION = 0.95
# A few people say little about draws and correlations, and flattering guesses would promise too
# much. So each is drawn towards a cautious value, which weighs as much as this many people.
_DOUBT, _USUAL_CORRELATION = 20, 0.3
_NAMES = {ALONE: "H", MACHINE: "M"}

_Question = tuple[str, str, str]  # a game, a condition and a rival


@dataclass(frozen=True)
class Sample:
    """The scores from which the assumptions are taken."""

    source: str  # completes "Scores come from"
    stamp: str
    people: Sequence[Mapping[Mode, Sequence[float]]]
    machine: Mapping[str, Sequence[float]]  # by game

    def units(self, mode: Mode) -> list[Sequence[float]]:
        """The scores of each person who played so, or each of M's alone."""
        if mode[1] == MACHINE:
            return [[score] for score in self.machine.get(mode[0], ())]
        return [theirs[mode] for theirs in self.people if theirs.get(mode)]


@dataclass(frozen=True)
class Request:
    assumed: Mapping[str, float]  # scores of H, H+M or M that overrule the sample's, in every game
    baseline: int
    most: int  # participants
    studies: int  # at each size
    seed: int
    correlation: float | None = None  # overrules the sample's, in one condition


@dataclass(frozen=True)
class Curve:
    game: str
    condition: str
    rival: str
    gain: float | None  # as assumed; None if the design has no such comparison
    needed: int | None
    power: Mapping[int, float]  # in percent, by the number of participants


def arms_to_test(protocol: FrozenProtocol) -> list[tuple[str, str]]:
    if cycle(protocol) > MAX_SLOTS:
        raise StudyError(f"{completion(cycle(protocol))} Power is reckoned in whole designs")
    if any(one.trials or one.adviser for one in protocol.played):
        raise StudyError(
            "power is not supported for trials, or for conditions with their own adviser"
        )
    if not (arms := planned_arms([protocol], Names([protocol]))):
        raise StudyError("the protocol has no assisted match, and so no hypothesis to test")
    return list(arms)


def fit(protocol: FrozenProtocol, sample: Sample, request: Request) -> Model:
    played = {mode for modes in modes_by_slot(protocol, cycle(protocol)) for mode in modes}
    levels = {}
    for game, condition in arms_to_test(protocol):
        for mode in ((game, ALONE), (game, condition), (game, MACHINE)):
            if mode in played or mode[1] == MACHINE:
                levels[mode] = _level(mode, sample, request.assumed.get(_NAMES.get(mode[1], "H+M")))
    within, across = _correlations(sample)
    within = within if request.correlation is None else request.correlation
    return Model(levels, within, min(across, within), request.baseline)


def _level(mode: Mode, sample: Sample, assumed: float | None) -> Level:
    units = sample.units(mode)
    draws = fmean([score == 50 for unit in units for score in unit] or [0])
    draws *= len(units) / (len(units) + _DOUBT)
    if assumed is not None:
        return Level(assumed, draws)
    if not units:
        name = _NAMES.get(mode[1], f"H+M ({mode[1]})")
        raise StudyError(f"the sample has no score for {name} in {mode[0]}: give one with --assume")
    # Half a win and half a loss are added, so that a short run of luck is not taken for certainty.
    matches = sum(map(len, units))
    return Level((fmean(map(fmean, units)) * matches + 50) / (matches + 1), draws)


def _correlations(sample: Sample) -> tuple[float, float]:
    """Of standardised scores, turned into latent ones as is exact for an even game."""
    everyone: dict[Mode, list[float]] = defaultdict(list)
    for theirs in sample.people:
        for mode, scores in theirs.items():
            everyone[mode] += scores
    centres = {mode: fmean(scores) for mode, scores in everyone.items()}
    spreads = {m: math.sqrt(fmean((s - centres[m]) ** 2 for s in everyone[m])) for m in everyone}
    products: dict[bool, list[float]] = {True: [], False: []}
    for theirs in sample.people:
        zs = [(m, (s - centres[m]) / spreads[m]) for m in theirs if spreads[m] for s in theirs[m]]
        for (one, z), (other, other_z) in itertools.combinations(zs, 2):
            if one[0] == other[0]:
                products[one == other].append(z * other_z)
    within, across = (
        min(math.sin(math.pi / 2 * min(max(fmean(products[same] or [0]), 0), 1)), _MOST_CORRELATION)
        for same in (True, False)
    )
    trust = len(sample.people) / (len(sample.people) + _DOUBT)
    across *= trust
    return max(trust * within + (1 - trust) * _USUAL_CORRELATION, across), across


def curves(
    protocol: FrozenProtocol, model: Model, request: Request, progress: Callable[[int, int], None]
) -> list[Curve]:
    step = cycle(protocol)
    sizes = range(step, max(request.most, step) + 1, step)
    spaced = (round(len(sizes) ** (n / (_POINTS - 1))) for n in range(_POINTS))
    plotted = sorted({sizes[place - 1] for place in spaced})

    @functools.cache
    def power_at(size: int) -> Mapping[_Question, float]:
        studies = synthetic_studies(protocol, model, size, derive_seed(request.seed, "power", size))
        successes = Counter(
            (finding.game, finding.condition, finding.rival)
            for arms in itertools.islice(studies, request.studies)
            for finding in judge(arms, WORTHWHILE)
            if finding.verdict == "better"
        )
        return defaultdict(float, {key: 100 * n / request.studies for key, n in successes.items()})

    for done, size in enumerate(plotted):
        progress(done, len(plotted))
        power_at(size)
    progress(len(plotted), len(plotted))

    def curve(game: str, condition: str, rival: str) -> Curve:
        key, other = (game, condition, rival), model.levels.get((game, f"({rival})"))
        own = model.levels.get((game, condition))
        power = {size: power_at(size)[key] for size in plotted}
        needed = next((size for size in plotted if power[size] >= TARGET), None)
        if needed:
            below = max((size for size in plotted if size < needed), default=0)
            between = range(below + step, needed, step)
            place = bisect.bisect_left(between, TARGET, key=lambda size: power_at(size)[key])
            needed = below + step * (place + 1)
            power[needed] = power_at(needed)[key]
        gain = own.score - other.score if own and other else None
        return Curve(*key, gain, needed, dict(sorted(power.items())))

    return [curve(*arm, rival) for arm in arms_to_test(protocol) for rival in "HM"]


@dataclass(frozen=True)
class Power:
    protocol: FrozenProtocol
    sample: Sample
    request: Request
    model: Model
    curves: Sequence[Curve]

    def _name(self, curve: Curve) -> str:
        return arm_name(curve.game, curve.condition, [(c.game, c.condition) for c in self.curves])

    @property
    def needs(self) -> Table:
        def need(curve: Curve) -> str:
            if curve.gain is None:
                return "not in the design"
            if curve.gain <= 0:
                return "no gain to find"
            return str(curve.needed or f"over {max(curve.power)}")

        return Table(
            f"Participants for {TARGET:g}% power",
            ("Game", "Hypothesis", "Assumed gain", "Participants"),
            [
                [self._name(c), f"H+M > {c.rival}", number(c.gain, signed=True), need(c)]
                for c in self.curves
            ],
            labels=2,
        )

    @property
    def assumptions(self) -> list[str]:
        request, model = self.request, self.model
        given = ", ".join(f"{name} = {score:g}" for name, score in request.assumed.items())
        return [
            f"Scores come from {self.sample.source}."
            + (f" These were given instead: {given}." if given else ""),
            "The assumed scores are taken to be true, though a small sample knows them only "
            "roughly.",
            f"One person's matches of a game have a latent correlation of {model.within:.2f} in "
            f"one condition and {model.across:.2f} across conditions. Nobody learns, tires or "
            "drops out.",
            f"At most {max(level.draws for level in model.levels.values()):.0%} of matches are "
            "drawn.",
            f"M plays {model.baseline:,} matches per game. Participants come in multiples of "
            f"{cycle(self.protocol)}, which complete the design.",
            f"Power is the share of {request.studies:,} synthetic studies in which the report's "
            "own test says “better”: two-sided at 5%, with Holm's correction over all the "
            f"hypotheses. It is good to about {196 * math.sqrt(0.16 / request.studies):.0f} "
            "points.",
        ]

    @property
    def document(self) -> Document:
        series = [
            Series(f"{self._name(c)}: H+M > {c.rival}", [Point(*at) for at in c.power.items()])
            for c in self.curves
            if c.gain is not None
        ]
        plot = Lines("power", "Power by size", "Participants", "Power, %", series, TARGET)
        rows = []
        for mode, level in self.model.levels.items():
            seen = mean([fmean(unit) for unit in self.sample.units(mode)], PERCENT)
            name = _NAMES.get(mode[1], f"H+M ({mode[1]})")
            rows.append(
                [
                    mode[0],
                    name,
                    number(level.score),
                    f"{level.draws:.0%}",
                    with_interval(seen),
                    str(seen.n),
                ]
            )
        headings = ("Game", "Player", "Assumed", "Draws", "In the sample", "People, or M's matches")
        scores = Table("Scores", headings, rows, labels=2)
        sections = [
            Section("How many people", [self.needs, plot]),
            Section("Assumptions", [*map(Paragraph, self.assumptions), scores]),
        ]
        subtitle = f"The size of the study “{self.protocol.name}”"
        return Document(self.protocol.title, subtitle, self.sample.stamp, [], sections)

    def as_json(self) -> dict[str, Any]:
        return {
            "assumptions": self.assumptions,
            "scores": [
                {
                    "game": game,
                    "player": _NAMES.get(name, name),
                    "score": level.score,
                    "draws": level.draws,
                }
                for (game, name), level in self.model.levels.items()
            ],
            "hypotheses": [
                {
                    "game": curve.game,
                    "condition": curve.condition,
                    "hypothesis": f"H+M > {curve.rival}",
                    "gain": curve.gain,
                    "needed": curve.needed if (curve.gain or 0) > 0 else None,
                    "power": [{"participants": n, "power": p} for n, p in curve.power.items()],
                }
                for curve in self.curves
            ],
        }
