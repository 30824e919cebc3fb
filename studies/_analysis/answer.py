"""The report's first section: the hypotheses, in plain words and in figures."""

from collections.abc import Sequence

from tandem.studies._analysis.hypotheses import Arm, HypothesisTest, Verdict
from tandem.studies._common.words import counted
from tandem.studies._reporting.document import (
    Content,
    ForestPlot,
    ForestRow,
    Paragraph,
    Section,
    Table,
    TableCell,
    Tone,
)
from tandem.studies._reporting.wording import EXACT, interval, number, p_value
from tandem.studies._stats.inference import FEWEST_TO_TEST

_TONES: dict[Verdict, Tone] = {"better": "good", "worse": "bad", "no worthwhile gain": "fair"}


def _sentence(finding: HypothesisTest, worthwhile: float, who: str) -> str:
    difference, rival = (
        finding.difference,
        f"{who} alone" if finding.rival == "H" else "the machine alone",
    )
    size = f"{number(abs(difference.value or 0))} points"
    within = f"(95% interval {interval(difference).removesuffix(EXACT)})"
    if finding.test.confounded:
        within += (
            ", but practice or tiredness is mixed into that: the two came at different points in "
            "the run of matches"
        )
    match finding.verdict:
        case "M not played":
            return "The machine alone (M) has not been played, so there is no comparison with it."
        case "better" | "worse":
            return (
                f"With the adviser, {who} did {finding.verdict} than {rival}, by {size} {within}."
            )
        case "no worthwhile gain":
            return f"Any gain over {rival} is less than {worthwhile:g} points {within}."
    return f"There is not enough data to say whether {who} with the adviser beat {rival}."


def arm_name(game: str, condition: str, arms: Sequence[tuple[str, str]]) -> str:
    return f"{game}, {condition}" if len({name for _, name in arms}) > 1 else game


def answer_section(
    arms: Sequence[Arm], findings: Sequence[HypothesisTest], worthwhile: float, simulated: bool
) -> Section:
    keys = [(arm.game, arm.condition) for arm in arms]
    who = "simulated participants" if simulated else "people"
    blocks: list[Content] = []
    for key in keys:
        said = (_sentence(f, worthwhile, who) for f in findings if (f.game, f.condition) == key)
        blocks.append(Paragraph(f"{arm_name(*key, keys)}: {' '.join(said)}"))
    if not arms:
        blocks.append(Paragraph("There is no assisted match to test, and so not enough data."))
    named = [([arm_name(f.game, f.condition, keys), f.hypothesis], f) for f in findings]
    blocks.append(
        Table(
            "The hypotheses",
            ("Game", "Hypothesis", "Verdict", "Gain", "95% interval", "Holm's p"),
            [[*name, *_verdict(finding)] for name, finding in named],
            labels=3,
            note="H+M is a participant with the adviser, H one alone, and M the adviser alone. A "
            "loss scores 0 and a win 100. Better and worse follow Holm's p over this table, so an "
            "interval alone may look clearer than its verdict. No worthwhile gain means that the "
            f"interval lies below {worthwhile:g} points. {EXACT} marks exact bounds, where all on "
            "one side scored the same.",
        )
    )
    controls = any(finding.test.design == "controlled" for finding in findings) * (
        " Controls played the same places in the run of matches alone, and what practice did for "
        "them is taken off the gain."
    )
    spans = [
        ForestRow(
            f"{arm_name(f.game, f.condition, keys)}: against {f.rival}", d.value, d.low, d.high
        )
        for f in findings
        if (d := f.difference).value is not None and d.low is not None and d.high is not None
    ]
    if spans:
        label = "Gain of H+M in points of score, with its 95% interval"
        blocks.append(ForestPlot("hypotheses", "The gain from working together", label, spans))
    blocks.append(
        Table(
            "The tests behind them",
            ("Game", "Hypothesis", "Participants", "H+M", "H or M", "Hedges's g", "p"),
            [[*name, *_test(finding)] for name, finding in named],
            labels=3,
            note=f"Only required matches count. A test is two-sided, and needs {FEWEST_TO_TEST} "
            "participants on each side. Against M, g pools M's single matches with participants' "
            "means, so it is large where M hardly varies: go by the gain." + controls,
        )
    )
    return Section("The answer", blocks)


def _verdict(finding: HypothesisTest) -> list[str | TableCell]:
    doubtful = finding.test.confounded and finding.verdict in ("better", "worse")
    return [
        TableCell(finding.verdict + ", or order" * doubtful, _TONES.get(finding.verdict, "muted")),
        number(finding.difference.value, signed=True),
        interval(finding.difference),
        p_value(finding.adjusted_p),
    ]


def _test(finding: HypothesisTest) -> list[str]:
    difference = finding.difference
    first, second = difference.n
    rival = counted(second, "match", "matches") if finding.rival == "M" else second
    designs = {
        "paired": f"{first}, paired",
        "controlled": f"{first}, paired, less {second} controls",
    }
    return [
        designs.get(finding.test.design, f"{first} against {rival}"),
        *map(number, difference.means),
        number(difference.standardised, 2, signed=True),
        p_value(difference.p),
    ]
