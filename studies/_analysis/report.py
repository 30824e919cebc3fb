"""A study's report, put together."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tandem.studies._analysis.answer import answer_section
from tandem.studies._analysis.counts import headcount
from tandem.studies._analysis.data import PLAY_BASELINE, Data, read_data
from tandem.studies._analysis.hypotheses import HypothesisTest, arms_of, judge, planned_arms
from tandem.studies._analysis.learning import learning_section
from tandem.studies._analysis.methods import exclusions_section, methods_section
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.play import Summaries, outcomes_section, play_section, summaries
from tandem.studies._analysis.questionnaires import questionnaires_section
from tandem.studies._analysis.reliance import reliance_section, steering_section
from tandem.studies._analysis.trials import trials_section
from tandem.studies._analysis.trust import CLIFF, trust_section
from tandem.studies._common.words import counted, listed
from tandem.studies._match.regrading import Regrading
from tandem.studies._protocol.participant import leading_kind
from tandem.studies._reporting.document import Document, Paragraph
from tandem.studies._store.database import Store

_FEW_MATCHES = 100


@dataclass(frozen=True)
class Report:
    document: Document
    participants: int
    matches: int  # finished
    findings: Sequence[HypothesisTest]
    cells: Summaries
    regrade: Regrading | None  # whose grades it uses

    @property
    def answers(self) -> list[str]:
        """The verdicts in plain words."""
        return [b.text for b in self.document.sections[0].blocks if isinstance(b, Paragraph)]

    def as_json(self) -> dict[str, Any]:
        return {
            "participants": self.participants,
            "matches": self.matches,
            "stamp": self.document.stamp or None,
            "warnings": self.document.warnings,
            "hypotheses": [
                {
                    "game": finding.game,
                    "condition": finding.condition,
                    "hypothesis": finding.hypothesis,
                    "verdict": finding.verdict,
                    "design": finding.test.design,
                    "confounded": finding.test.confounded,
                    "adjusted_p": finding.adjusted_p,
                    **asdict(finding.difference),
                }
                for finding in self.findings
            ],
            "cells": [
                {"game": game, "condition": condition} | {k: asdict(v) for k, v in means.items()}
                for (game, condition), means in self.cells.items()
            ],
        }


def read_report(store: Store, options: Options) -> Report:
    return report_of(read_data(store, options))


def report_of(data: Data) -> Report:
    selection, worthwhile = data.selection, data.options.worthwhile
    arms, cells = list(arms_of(data)), summaries(data.cells, data.options)
    findings = judge(arms, worthwhile)
    finished = sum(map(len, data.cells.values()))
    trials = sum(one.counts for theirs in data.trials.values() for one in theirs)
    sizes = [headcount(selection.people) or "no participants"]
    sizes += [counted(finished, "match", "matches")] * selection.has_matches
    sizes += [counted(trials, "trial")] * bool(trials)
    simulated = any(one.kind == "simulated" for one in selection.people)
    newest = selection.protocols[-1] if selection.protocols else None
    has_trials = any(one.trials for protocol in selection.protocols for one in protocol.played)
    of_matches = [
        answer_section(arms, findings, worthwhile, simulated),
        outcomes_section(data),
        play_section(data, cells),
        trust_section(data),
        learning_section(data),
        reliance_section(data),
        steering_section(data),
    ]
    document = Document(
        title=newest.title if newest else "No study",
        subtitle="  ·  ".join([*([f"Study “{newest.name}”"] if newest else []), *sizes]),
        stamp=selection.stamp,
        warnings=list(_warnings(data, findings)),
        sections=[
            *(of_matches if selection.has_matches else []),
            *([trials_section(data)] if has_trials else []),
            questionnaires_section(data),
            exclusions_section(data),
            methods_section(data),
        ],
    )
    return Report(document, len(selection.people), finished, findings, cells, selection.regrade)


def _warnings(data: Data, findings: Sequence[HypothesisTest]) -> Iterator[str]:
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
        hint = f" Include the {listed(others)} data to see it: `--include {','.join(others)}`."
        yield "There are no participants to report on." + hint * bool(others)
    arms = planned_arms(selection.protocols, selection.names)
    lacking = {arms[f.game, f.condition][0] for f in findings if f.verdict == "M not played"}
    otherwise = lacking.intersection(baseline.setting for baseline in selection.baselines)
    if otherwise:
        yield (
            "Some participants met other engines or rules than the machine alone (M) did, so they "
            "are not compared with it. Play the baseline with the Tandem that they used."
        )
    if lacking - otherwise:
        kind = selection.kind_lacking_m
        option = (
            f" with `--kind {kind}`" if kinds and kind != leading_kind(selection.everyone) else ""
        )
        yield f"The machine alone (M) has not been played. {PLAY_BASELINE}{option}."
    if any(0 < f.difference.n[1] < _FEW_MATCHES for f in findings if f.rival == "M"):
        yield f"M has played fewer than {_FEW_MATCHES} matches, so its score is known only roughly."
    yield from selection.warnings
    turns = [turn for match in data.matches for turn in match.turns]
    if ungraded := sum(turn.verdict is None for turn in turns):
        yield selection.lacking_grades(ungraded, len(turns))
    if waiting := sum(bool(t.help and t.help.steered and not t.help.unsteered) for t in turns):
        yield f"The unsteered advice is missing for {counted(waiting, 'move')}. {PLAY_BASELINE}."
    if selection.protocols[1:]:
        versions = listed([selection.names.version(protocol) for protocol in selection.protocols])
        yield f"The data is from {versions}. These are pooled only where they are alike."
    for conflict in selection.conflicts:
        yield f"Conflict: {conflict}."
    if selection.gradings.has_cliff and turns:
        yield CLIFF
