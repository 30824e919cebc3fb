"""What a reader must know before trusting a report."""

from collections.abc import Iterator, Sequence

from tandem.engine._advice.interface import INTERVALS
from tandem.studies._analysis.answer import arm_name
from tandem.studies._analysis.arms import planned_arms
from tandem.studies._analysis.data import Data
from tandem.studies._analysis.hypotheses import HypothesisTest
from tandem.studies._analysis.options import THRESHOLDS
from tandem.studies._analysis.selection import PLAY_BASELINE, Selection
from tandem.studies._analysis.trust import CLIFF
from tandem.studies._common.words import counted, listed
from tandem.studies._protocol.participant import leading_kind

_FEW_MATCHES = 100
LEAST_ROOM = 15  # points between a score and either end of the scale


def cautions(data: Data, findings: Sequence[HypothesisTest]) -> Iterator[str]:
    yield from _of_people(data)
    yield from _of_plan(data.selection)
    yield from _of_machine(data.selection, findings)
    yield from _of_data(data)


def _of_people(data: Data) -> Iterator[str]:
    selection = data.selection
    kinds = {one.kind for one in selection.people}
    if "simulated" in kinds:
        yield "Simulated participants are programs. Their results say nothing about people."
    cohorts = {one.label.rpartition("-")[0] for one in selection.people if one.kind == "simulated"}
    if len(cohorts) > 1:
        yield f"They come from {len(cohorts)} simulations, whose traits may differ."
    if selection.options.cohort:
        yield f"Their traits: {selection.options.cohort[1]}."
    if "pilot" in kinds:
        yield "Pilot runs are included. They are rehearsals, and not part of the study."
    if any(match.training for match in data.matches):
        yield "Training matches are included, in rows of their own. They are in no test."
    if not selection.people:
        others = [kind for kind in ("pilot", "simulated") if kind in selection.left_out]
        hint = f" Include the {listed(others)} data to see it"
        hint += f", by its tick box in the window or with `--include {','.join(others)}`."
        yield "There are no participants to report on." + hint * bool(others)


def _of_plan(selection: Selection) -> Iterator[str]:
    plan, options, size = selection.plan, selection.options, len(selection.people)
    live = {one.kind for one in selection.people} == {"live"}
    if live and plan.participants and size < plan.participants:
        yield (
            f"This is an interim report, on {size:,} of {plan.participants:,} planned "
            "participants. To stop or go on because of it would make false claims likely."
        )
    elif live and plan.participants and size > plan.participants:
        yield f"There are {size:,} participants, and the plan was for {plan.participants:,}."
    changed = [name for name in THRESHOLDS if getattr(options, name) != getattr(plan, name)]
    if changed:
        names = listed([name.replace("_", "-") for name in changed])
        yield f"The plan has other values for {names}, so what rests on them is exploratory."


def _of_machine(selection: Selection, findings: Sequence[HypothesisTest]) -> Iterator[str]:
    arms = planned_arms(selection.protocols, selection.names)
    unplayed = [one.hypothesis for one in findings if one.verdict == "M not played"]
    lacking = {arms[one.key[:2]].setting for one in unplayed if one.rival == "M"}
    played = {one.setting for one in selection.baselines if one.intervals == INTERVALS}
    if lacking & played:
        yield (
            "Some participants met other engines or rules than the machine alone (M) did, so they "
            "are not compared with it. Play the baseline with the Tandem that they used."
        )
    if lacking - played or (unplayed and not lacking):
        kind = selection.kind_lacking_m
        other = selection.people and kind != leading_kind(selection.everyone)
        yield (
            f"The machine alone (M) has not been played{' at each interval' * (not lacking)}. "
            f"{PLAY_BASELINE}{f' with `--kind {kind}`' * bool(other)}."
        )
    full = {
        one.hypothesis.key[:2]: grid.scores
        for one in findings
        if (grid := one.hypothesis.arm.machine.get(INTERVALS))
    }
    if any(len(scores) < _FEW_MATCHES for scores in full.values()):
        yield f"M has played fewer than {_FEW_MATCHES} matches, so its score is known only roughly."
    scores = {arm_name(*key, [*full]): float(own.mean()) for key, own in full.items()}
    if high := [f"{s:.0f} in {name}" for name, s in scores.items() if s >= 100 - LEAST_ROOM]:
        yield f"Ceiling: M scores {listed(high)}, which leaves people little room to do better."
    if low := [f"{s:.0f} in {name}" for name, s in scores.items() if s <= LEAST_ROOM]:
        yield f"Floor: M scores {listed(low)}, which leaves people little room to do worse."


def _of_data(data: Data) -> Iterator[str]:
    selection = data.selection
    yield from selection.warnings
    turns = [turn for match in data.matches for turn in match.turns]
    if ungraded := sum(turn.verdict is None for turn in turns):
        yield selection.lacking_grades(ungraded, len(turns))
    if waiting := sum(bool(t.help and t.help.steered and not t.help.unsteered) for t in turns):
        yield f"The unsteered advice is missing for {counted(waiting, 'move')}. {PLAY_BASELINE}."
    if selection.protocols[1:]:
        versions = listed([selection.names.version(protocol) for protocol in selection.protocols])
        yield f"The data is from {versions}. These are pooled only where they are alike."
    unlike = selection.protocols[1:] or selection.names.split_games
    if unlike and any(protocol.contrasts for protocol in selection.protocols):
        yield "A contrast goes by the names of conditions, and pools all that had such a name."
    for conflict in selection.conflicts:
        yield f"Conflict: {conflict}."
    if selection.gradings.has_cliff and turns:
        yield CLIFF
