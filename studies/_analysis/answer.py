"""The hypotheses in a report: in plain words and in figures."""

from collections.abc import Iterator, Sequence

from tandem.engine._advice.interface import INTERVALS
from tandem.studies._analysis.arms import Arm
from tandem.studies._analysis.contrast_answer import corrected_away
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.hypotheses import Hypothesis, HypothesisTest, Verdict
from tandem.studies._common.words import counted
from tandem.studies._reporting.document import (
    Content,
    ForestPlot,
    ForestRow,
    Paragraph,
    Table,
    TableCell,
    Tone,
)
from tandem.studies._reporting.wording import interval, number, p_value, with_interval
from tandem.studies._stats.inference import mean
from tandem.studies._stats.scales import PERCENT

_TONES: dict[Verdict, Tone] = {"better": "good", "worse": "bad", "no worthwhile gain": "fair"}


def arm_name(game: str, condition: str, arms: Sequence[tuple[str, str]]) -> str:
    return f"{game}, {condition}" if len({name for _, name in arms}) > 1 else game


def rival_name(one: Hypothesis) -> str:
    """H has the name of its condition wherever there are several."""
    several = one.rival == "H" and len(one.arm.alone) > 1
    return "full M" if one.rival == "M" else one.rival + f" ({one.alone})" * several


def _sentence(finding: HypothesisTest, worthwhile: float) -> str:
    one, difference = finding.hypothesis, finding.difference
    rival = {
        "H": "playing alone" + f" in “{one.alone}”" * (len(one.arm.alone) > 1),
        "M": "the machine alone, on its full budget",
        "consulted M": "the machine alone, as far as they consulted it",
    }[one.rival]
    if finding.verdict == "M not played":
        return f"Against {rival}: not played yet."
    if difference.value is None:
        return f"Against {rival}: no matches yet."
    said = f"inconclusive, at {number(difference.value, signed=True)} points"
    if finding.verdict in ("better", "worse"):
        said = f"{finding.verdict}, by {number(abs(difference.value))} points"
    elif finding.verdict == "no worthwhile gain":
        said = f"any gain is less than {worthwhile:g} points"
    order = (
        ", but practice or tiredness is mixed into that, since the two came at different points "
        "in the run of matches"
    )
    practice = ", after taking off the controls' change over the same matches"
    remark = order * one.confounded + practice * (one.design == "controlled")
    lost = corrected_away(difference.p, finding.adjusted_p) * said.startswith("inconclusive")
    return f"Against {rival}: {said} (95% interval {interval(difference)}){remark}.{lost}"


def _names(findings: Sequence[HypothesisTest]) -> list[str]:
    keys = [finding.hypothesis.key[:2] for finding in findings]
    return [arm_name(*key, keys) for key in keys]


def hypothesis_sentences(
    findings: Sequence[HypothesisTest], worthwhile: float, simulated: bool
) -> Iterator[Paragraph]:
    who = "simulated participants" if simulated else "people"
    named = zip(_names(findings), findings, strict=True)
    for name, own in grouped(named, lambda pair: pair[0]).items():
        said = " ".join(_sentence(one, worthwhile) for _, one in own)
        yield Paragraph(f"{name}, {who} with the adviser. {said}")


def hypothesis_figures(findings: Sequence[HypothesisTest], worthwhile: float) -> Iterator[Content]:
    named = [
        ([name, f"H+M > {rival_name(finding.hypothesis)}"], finding)
        for name, finding in zip(_names(findings), findings, strict=True)
    ]
    rivals = {finding.hypothesis.rival for finding in findings}
    yield Table(
        "The hypotheses",
        ("Game", "Hypothesis", "Verdict", "Gain", "95% interval", "Holm's p"),
        [[*name, *_verdict(finding)] for name, finding in named],
        labels=3,
        note="H+M is a participant with the adviser, "
        + "H one alone, " * ("H" in rivals)
        + "and full M the adviser alone with all three intervals. "
        + "Consulted M is the adviser alone with only as many as participants ran. "
        * ("consulted M" in rivals)
        + "A loss scores 0 and a win 100. Better and worse follow Holm's p over this table, so an "
        "interval alone may look clearer than its verdict. No worthwhile gain means that the "
        f"interval lies below {worthwhile:g} points. If a test is inconclusive, any value in its "
        "interval may be true; adding people until that changes would make false claims likely.",
    )
    spans = [
        ForestRow(f"{name}: against {rival_name(f.hypothesis)}", d.value, d.low, d.high)
        for (name, _), f in named
        if (d := f.difference).value is not None and d.low is not None and d.high is not None
    ]
    if spans:
        label = "Gain of H+M in points of score, with its 95% interval"
        yield ForestPlot("hypotheses", "The gain from working together", label, spans)
    controls = any(finding.hypothesis.design == "controlled" for finding in findings) * (
        " Controls played the same places in the run of matches alone, and what practice did for "
        "them is taken off the gain."
    )
    yield Table(
        "The tests behind them",
        ("Game", "Hypothesis", "Participants", "H+M", "H or M", "Hedges's g", "p"),
        [[*name, *_test(finding)] for name, finding in named if finding.bounds],
        labels=3,
        note="Only required matches count. Each test is two-sided. Against M, g pools M's single "
        "matches with participants' means, so it is large where M hardly varies: go by the gain."
        + controls,
    )
    arms = {name: finding.hypothesis.arm for (name, _), finding in named}
    yield Table(
        "M at each interval",
        ("Game", "Intervals", "Matches", "Score (95% interval)", "Share of advised moves"),
        [[name, *row] for name, arm in arms.items() for row in _intervals(arm)],
        note="The share is of the moves that participants made after so many intervals, as the "
        "mean of each one's own. Consulted M is the mean of M's scores, weighted by these shares.",
    )


def _intervals(arm: Arm) -> Iterator[list[str]]:
    for intervals, grid in sorted(arm.machine.items()) if arm.consulted else ():
        score, share = mean(grid.scores.tolist(), PERCENT), arm.consulted.get(intervals, 0)
        if len(arm.machine) > 1 or intervals < INTERVALS:
            yield [str(intervals), f"{score.n:,}", with_interval(score), f"{share:.0%}"]


def _verdict(finding: HypothesisTest) -> list[str | TableCell]:
    doubtful = finding.hypothesis.confounded and finding.verdict in ("better", "worse")
    words: str = finding.verdict
    if finding.verdict == "not enough data":
        words = "inconclusive" if finding.bounds else "no data"
    return [
        TableCell(words + ", or order" * doubtful, _TONES.get(finding.verdict, "muted")),
        number(finding.difference.value, signed=True),
        interval(finding.difference),
        p_value(finding.adjusted_p),
    ]


def _test(finding: HypothesisTest) -> list[str]:
    difference = finding.difference
    first, second = difference.n
    rival = second if finding.hypothesis.rival == "H" else counted(second, "match", "matches")
    change = (difference.means[0] or 0) - (difference.means[1] or 0) - (difference.value or 0)
    designs = {
        "paired": f"{first}, paired",
        "controlled": f"{first}, paired, less {number(change, signed=True)} for {second} controls",
    }
    return [
        designs.get(finding.hypothesis.design, f"{first} against {rival}"),
        *map(number, difference.means),
        number(difference.standardised, 2, signed=True),
        p_value(difference.p),
    ]
