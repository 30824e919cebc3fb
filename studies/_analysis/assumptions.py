"""What a power analysis assumes: models fitted to a sample, or given by the experimenter."""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from tandem.studies._analysis.arms import consulted_shares
from tandem.studies._analysis.options import PLAYERS
from tandem.studies._analysis.synthetic import Level, Mode, Model, arm_modes, player_of
from tandem.studies._analysis.synthetic_contrasts import ContrastModel, Placed, fit_contrast
from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import suggest
from tandem.studies._protocol.assignment import MAX_SLOTS, completion, cycle
from tandem.studies._protocol.contrasts import design_of, widest
from tandem.studies._protocol.model import FrozenProtocol

_MOST_CORRELATION = 0.95
# A few people say little about draws and correlations, and flattering guesses would promise too
# much. So each is drawn towards a cautious value, which weighs as much as this many people.
_DOUBT, _USUAL_CORRELATION = 20, 0.3


@dataclass(frozen=True)
class Sample:
    source: str  # completes "The figures come from"
    stamp: str
    people: Sequence[Mapping[Mode, Sequence[float]]]  # scores
    machine: Mapping[Mode, Sequence[float]] = field(default_factory=dict)
    intervals: Sequence[Mapping[Mode, Mapping[int, int]]] = ()  # each person's moves after so many
    contrasts: Mapping[str, Sequence[Placed]] = field(default_factory=dict)

    def units(self, mode: Mode) -> list[Sequence[float]]:
        """The scores of each person who played so, or each of M's alone."""
        if player_of(mode) == "M":
            return [[score] for score in self.machine.get(mode, ())]
        return [theirs[mode] for theirs in self.people if theirs.get(mode)]


@dataclass(frozen=True)
class Request:
    # Scores of H, H+M or M in every game, and values of contrasts, that overrule all others.
    assumed: Mapping[str, float]
    baseline: int
    most: int  # participants
    studies: int  # at each size
    seed: int
    correlation: float | None = None  # overrules the sample's, in one condition


def has_hypotheses(protocol: FrozenProtocol) -> bool:
    return protocol.plans_hypotheses and bool(arm_modes(protocol))


def check_request(protocol: FrozenProtocol, request: Request) -> None:
    if cycle(protocol) > MAX_SLOTS:
        raise StudyError(f"{completion(cycle(protocol))} Power is reckoned in whole designs")
    names = [*PLAYERS * has_hypotheses(protocol), *(one.name for one in protocol.contrasts)]
    if not names:
        raise StudyError(
            "the protocol has no contrast and no assisted match, and so no hypothesis to test: "
            "add [[contrasts]]"
        )
    for name in request.assumed:
        if name not in names:
            raise StudyError(f"no planned test has {name[:40]!r} to assume: {suggest(name, names)}")
    for contrast in protocol.contrasts:
        most = widest(design_of(protocol, contrast))
        if abs(request.assumed.get(contrast.name, 0)) > most:
            raise StudyError(
                f"the contrast {contrast.name!r} cannot be beyond {most:g}: assume less"
            )


def fit(protocol: FrozenProtocol, sample: Sample, request: Request) -> Model:
    arms = arm_modes(protocol)
    levels = {
        mode: _level(mode, sample, request.assumed.get(player_of(mode)))
        for helped, arm in arms.items()
        for mode in (*arm.alone.values(), helped, *reversed([*arm.machine.values()]))
    }
    within, across = _correlations(sample)
    within = within if request.correlation is None else request.correlation
    consulted = {
        helped: shares
        for helped, arm in arms.items()
        for shares in [consulted_shares(theirs.get(helped, {}) for theirs in sample.intervals)]
        if shares.keys() <= arm.machine.keys()
    }
    return Model(levels, within, min(across, within), request.baseline, consulted)


def fit_contrasts(
    protocol: FrozenProtocol, sample: Sample, request: Request
) -> dict[str, ContrastModel | None]:
    return {
        one.name: fit_contrast(
            design_of(protocol, one),
            sample.contrasts.get(one.name, ()),
            request.assumed.get(one.name),
        )
        for one in protocol.contrasts
    }


def _level(mode: Mode, sample: Sample, assumed: float | None) -> Level:
    units = sample.units(mode)
    draws = fmean([score == 50 for unit in units for score in unit] or [0])
    draws *= len(units) / (len(units) + _DOUBT)
    if assumed is not None:
        return Level(assumed, draws)
    if not units:
        name = player_name(mode)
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


def player_name(mode: Mode) -> str:
    return f"H+M ({mode[1]})" if player_of(mode) == "H+M" else mode[1]
