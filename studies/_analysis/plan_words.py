"""A protocol's analysis in words, for a preregistration and a report alike."""

from collections.abc import Iterator

from tandem.studies._analysis.arms import planned_arms
from tandem.studies._analysis.names import Names
from tandem.studies._common.words import counted, listed
from tandem.studies._protocol.analysis import AnalysisPlan
from tandem.studies._protocol.contrasts import ContrastDesign
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._stats.permutation import DRAWS

_KINDS = {
    "within": "within participants",
    "between": "between participants",
    "mixed": "partly within participants and partly between them",
}


def describe_tests(protocol: FrozenProtocol) -> Iterator[str]:
    yield (
        "The participant is the unit of every test. Tests are permutation tests of means with "
        f"{DRAWS:,} fixed draws: by flipping signs within participants, and by exchanging "
        "participants between groups. Each interval inverts its test, and is at least as wide as "
        "Clopper and Pearson's bound for a share of people who differ unseen by one step of the "
        "outcome. That of a single share also includes Wilson's interval. Where groups cannot "
        "be exchanged, their intervals are combined by Newcombe's square-and-add method."
    )
    if protocol.contrasts:
        margins = any(one.equivalence for one in protocol.contrasts)
        yield (
            "The planned contrasts are one family, at 5% with Holm's correction. A difference is "
            "tested two-sided"
            + ", and equivalence by two one-sided tests" * margins
            + ". Someone who lacks a cell of their own is left out of that contrast."
        )
    if planned_arms([protocol], Names([protocol])):
        yield (
            "The score with the adviser (H+M) is compared with that in each unassisted condition "
            "(H), if there is one, within participants where they play both ways. Where assisted "
            "matches come at other places than unassisted ones, the same contrast among those "
            "who play all those places alone is subtracted, if there are such. H+M is also "
            "compared with the adviser alone (M), in the same seat and against the same opponent: "
            "on its whole budget, and on the intervals that participants ran. These tests are one "
            "family, with Holm's correction at 2.5% in each direction"
            + ("." if protocol.plans_hypotheses else ", and are exploratory.")
        )


def describe_contrast(design: ContrastDesign) -> str:
    contrast, variable, (first, second) = design.contrast, design.variable, design.sides
    claim = "differs between"
    if contrast.equivalence:
        claim = f"is equivalent, within {contrast.equivalence:g} {variable.unit}, between"
    expected = f" The first less the second is expected to be {contrast.expected or 0:+g}"
    return (
        f"{'The difference in each' if contrast.c else 'Each'} participant's {variable.meaning} "
        f"{claim} {first} on one side, and {second} on the other. This is {_KINDS[design.kind]}."
        + f"{expected} {variable.unit}." * (contrast.expected is not None)
        + " Practice and tiredness are mixed into it." * design.confounded
    )


def describe_exclusions(plan: AnalysisPlan) -> str:
    rules = ["did not finish"] * plan.finished_only
    if plan.failed_checks:
        rules.append(f"failed {counted(plan.failed_checks, 'attention check')} or more")
    if plan.fastest_seconds:
        rules.append(f"took a median of under {plan.fastest_seconds:g} seconds for a move")
    excluded = listed([f"those who {rule}" for rule in rules]) or "nobody else"
    return (
        "Training, practice and optional matches are in no test, and nor is anyone who was "
        f"screened out or erased. The plan excludes {excluded}."
        + " What someone finished before leaving counts."
        * (not plan.finished_only)
    )
