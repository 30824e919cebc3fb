"""How many participants a study needs: the share of synthetic studies that find each effect."""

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
from tandem.studies._jobs.runner import Runner
from tandem.studies._protocol.assignment import cycle
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._stats.inference import bounds_of, holm

TARGET = 80.0  # percent
_POINTS = 14  # on a curve
_DRAWS = 2000  # of a permutation test; fewer than the report's, since there are so many tests

_Successes = Callable[[int, int], Iterator[list[Hashable]]]  # from a size and a seed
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


def _count(successes: _Successes, request: Request, size: int) -> Counter[Hashable]:
    studies = successes(size, derive_seed(request.seed, "power", size))
    return Counter(itertools.chain.from_iterable(itertools.islice(studies, request.studies)))


def _curves(
    gains: Sequence[tuple[Hashable, float | None]],
    successes: _Successes,
    step: int,
    request: Request,
    runner: Runner,
) -> list[Curve]:
    """After the plotted sizes, each round narrows down where every curve passes the target."""
    sizes = range(step, max(request.most, step) + 1, step)
    spaced = (round(len(sizes) ** (n / (_POINTS - 1))) for n in range(_POINTS))
    plotted, found = {sizes[place - 1] for place in spaced}, dict[int, Counter[Hashable]]()

    def bracket(key: Hashable) -> tuple[int, int]:
        """The largest size that falls short, and the next, which does not; or 0 for none."""
        enough = min(
            (n for n in found if 100 * found[n][key] >= TARGET * request.studies), default=0
        )
        return max((size for size in found if size < enough), default=0), enough

    todo = plotted
    while todo:
        work, done = functools.partial(_count, successes, request), len(found)
        runner.each(work, sorted(todo, reverse=True), found.update, done + len(todo), done)
        open_ = (range(low + step, high, step) for low, high in (bracket(key) for key, _ in gains))
        todo = {own[len(own) * third // 3] for own in open_ if own for third in (1, 2)}

    def curve(key: Hashable, gain: float | None) -> Curve:
        needed = bracket(key)[1]
        shown = sorted({*plotted, needed} - {0})
        return Curve(
            gain, needed or None, {n: 100 * found[n][key] / request.studies for n in shown}
        )

    return [curve(*one) for one in gains]


def hypothesis_curves(
    protocol: FrozenProtocol, model: Model, request: Request, runner: Runner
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
    curves = _curves(gains, successes, cycle(protocol), request, runner)
    return list(zip(hypotheses, curves, strict=True))


def contrast_curves(
    protocol: FrozenProtocol, models: ContrastModels, request: Request, runner: Runner
) -> dict[str, Curve]:
    gains = [(name, round(model.effect, 9) if model else None) for name, model in models.items()]
    successes = functools.partial(contrast_successes, models)
    curves = _curves(gains, successes, cycle(protocol), request, runner) if models else []
    return dict(zip(models, curves, strict=True))
