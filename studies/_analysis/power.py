"""How many participants a study needs: the share of synthetic studies that find each effect."""

import bisect
import functools
import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.seeds import derive_seed
from tandem.studies._analysis.assumptions import Request
from tandem.studies._analysis.contrasts import ContrastVerdict, p_of, verdict_of
from tandem.studies._analysis.hypotheses import Hypothesis, judge
from tandem.studies._analysis.synthetic import Model, arm_modes, synthetic_studies
from tandem.studies._analysis.synthetic_contrasts import ContrastModel, synthetic_groups
from tandem.studies._protocol.assignment import cycle
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._stats.inference import bounds_of, holm

TARGET = 80.0  # percent
_POINTS = 14  # on a curve
_DRAWS = 4000  # of a permutation test; fewer than the report's, since there are so many tests

Progress = Callable[[int, int], None]
ContrastModels = Mapping[str, ContrastModel | None]


@dataclass(frozen=True)
class Curve:
    gain: float | None  # as assumed; None if there is nothing to assume it from
    needed: int | None
    power: Mapping[int, float]  # in percent, by the number of participants


def hypothesis_successes(
    protocol: FrozenProtocol, model: Model, size: int, seed: int
) -> Iterator[list[Hashable]]:
    """For one synthetic study after another, the keys of the hypotheses that it bears out."""
    for arms in synthetic_studies(protocol, model, size, seed):
        findings = judge(arms, protocol.analysis.worthwhile, _DRAWS)
        yield [one.hypothesis.key for one in findings if one.verdict == "better"]


def contrast_verdicts(
    models: ContrastModels, size: int, seed: int, draws: int = _DRAWS
) -> Iterator[dict[str, ContrastVerdict]]:
    """A contrast without a model is taken to show nothing, and still counts in Holm's family."""
    known = {name: model for name, model in models.items() if model}
    drawn = {name: synthetic_groups(known[name], size, derive_seed(seed, name)) for name in known}
    while True:
        tests = {
            name: bounds_of(groups, model.design.permuted, draws)
            for name, model in known.items()
            for groups in [next(drawn[name])]
            if all(len(units.values) for units in groups)
        }
        ps = [p_of(known[name].design.contrast, bounds) for name, bounds in tests.items()]
        adjusted = holm([*ps, *[1.0] * (len(models) - len(known))])
        yield {
            name: verdict_of(known[name].design.contrast, tests[name], p)
            for name, p in zip(tests, adjusted, strict=False)
        }


def contrast_successes(models: ContrastModels, size: int, seed: int) -> Iterator[list[Hashable]]:
    hoped = {name: hoped_for(model) for name, model in models.items() if model}
    for verdicts in contrast_verdicts(models, size, seed):
        yield [name for name, verdict in verdicts.items() if verdict == hoped[name]]


def hoped_for(model: ContrastModel) -> ContrastVerdict | None:
    """The verdict that would be true."""
    if margin := model.design.contrast.equivalence:
        return "equivalent" if abs(model.effect) < margin else None
    return None if abs(model.effect) < 1e-9 else "higher" if model.effect > 0 else "lower"


def _curves(
    gains: Sequence[tuple[Hashable, float | None]],
    successes: Callable[[int, int], Iterator[list[Hashable]]],
    step: int,
    request: Request,
    progress: Progress,
) -> list[Curve]:
    sizes = range(step, max(request.most, step) + 1, step)
    spaced = (round(len(sizes) ** (n / (_POINTS - 1))) for n in range(_POINTS))
    plotted, done = sorted({sizes[place - 1] for place in spaced}), 0

    @functools.cache
    def found_at(size: int) -> Counter[Hashable]:
        studies, found = (
            successes(size, derive_seed(request.seed, "power", size)),
            Counter[Hashable](),
        )
        for number, keys in enumerate(itertools.islice(studies, request.studies)):
            if number % 200 == 0:
                progress(done, len(plotted) + len(gains))
            found.update(keys)
        return found

    def curve(key: Hashable, gain: float | None) -> Curve:
        def power_at(size: int) -> float:
            return 100 * found_at(size)[key] / request.studies

        power = {size: power_at(size) for size in plotted}
        needed = next((size for size in plotted if power[size] >= TARGET), None)
        if needed:
            below = max((size for size in plotted if size < needed), default=0)
            between = range(below + step, needed, step)
            needed = below + step * (bisect.bisect_left(between, TARGET, key=power_at) + 1)
            power[needed] = power_at(needed)
        return Curve(gain, needed, dict(sorted(power.items())))

    for size in plotted:
        found_at(size)
        done += 1
    curves = []
    for key, gain in gains:
        curves.append(curve(key, gain))
        done += 1
    progress(done, done)
    return curves


def hypothesis_curves(
    protocol: FrozenProtocol, model: Model, request: Request, progress: Progress
) -> list[tuple[Hypothesis, Curve]]:
    arms, example = arm_modes(protocol), next(synthetic_studies(protocol, model, 1, 0))
    hypotheses = [finding.hypothesis for finding in judge(example, 0, _DRAWS)]

    def gain(one: Hypothesis) -> float | None:
        arm = arms[one.key[:2]]
        rivals = {arm.alone[one.alone]: 1.0} if one.alone else {}
        if one.rival != "H":
            shares = {INTERVALS: 1.0} if one.rival == "M" else one.arm.consulted
            rivals = {arm.machine[intervals]: share for intervals, share in shares.items()}
        rival = sum(share * model.levels[mode].score for mode, share in rivals.items())
        return round(model.levels[one.key[:2]].score - rival, 9) if rivals else None

    successes = functools.partial(hypothesis_successes, protocol, model)
    gains = [(one.key, gain(one)) for one in hypotheses]
    curves = _curves(gains, successes, cycle(protocol), request, progress)
    return list(zip(hypotheses, curves, strict=True))


def contrast_curves(
    protocol: FrozenProtocol, models: ContrastModels, request: Request, progress: Progress
) -> dict[str, Curve]:
    gains = [(name, round(model.effect, 9) if model else None) for name, model in models.items()]
    successes = functools.partial(contrast_successes, models)
    curves = _curves(gains, successes, cycle(protocol), request, progress) if models else []
    return dict(zip(models, curves, strict=True))
