"""A study's report, put together."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tandem.studies._analysis.answer import hypothesis_figures, hypothesis_sentences
from tandem.studies._analysis.arms import arms_of
from tandem.studies._analysis.cautions import cautions
from tandem.studies._analysis.contrast_answer import contrast_figures, contrast_sentences
from tandem.studies._analysis.contrasts import ContrastTest, contrast_tests, departure
from tandem.studies._analysis.counts import headcount
from tandem.studies._analysis.data import Data, read_data
from tandem.studies._analysis.hypotheses import HypothesisTest, judge
from tandem.studies._analysis.learning import LearningTest, learning_section, learning_tests
from tandem.studies._analysis.methods import exclusions_section, methods_section
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.play import Summaries, outcomes_section, play_section, summaries
from tandem.studies._analysis.questionnaires import questionnaires_section
from tandem.studies._analysis.reliance import reliance_section, steering_section
from tandem.studies._analysis.trials import accuracy_sentence, trials_sections
from tandem.studies._analysis.trust import trust_section
from tandem.studies._common.words import counted
from tandem.studies._match.regrading import Regrading
from tandem.studies._protocol.analysis import AnalysisPlan
from tandem.studies._reporting.document import (
    Content,
    Document,
    Paragraph,
    Section,
    without_empties,
)
from tandem.studies._reporting.wording import finite
from tandem.studies._store.database import Store


@dataclass(frozen=True)
class Report:
    document: Document
    participants: int
    matches: int  # finished
    findings: Sequence[HypothesisTest]
    unplanned: str  # why those are exploratory; empty if they are not
    contrasts: Sequence[ContrastTest]
    learning: Sequence[LearningTest]
    cells: Summaries
    regrade: Regrading | None  # whose grades it uses
    plan: AnalysisPlan

    @property
    def answers(self) -> list[str]:
        """The verdicts in plain words."""
        return [b.text for b in self.document.sections[0].blocks if isinstance(b, Paragraph)]

    def as_json(self) -> dict[str, Any]:
        def hypotheses(*rivals: str) -> list[dict[str, Any]]:
            return [
                {
                    "game": one.arm.game,
                    "condition": one.arm.condition,
                    "hypothesis": str(one),
                    "alone": one.alone,
                    "verdict": finding.verdict,
                    "design": one.design,
                    "confounded": one.confounded,
                    "exploratory": bool(self.unplanned),
                    "adjusted_p": finding.adjusted_p,
                    **asdict(finding.difference),
                }
                for finding in self.findings
                if (one := finding.hypothesis).rival in rivals
            ]

        return {
            "participants": self.participants,
            "matches": self.matches,
            "stamp": self.document.stamp or None,
            "warnings": self.document.warnings,
            "hypotheses": hypotheses("H", "M"),
            "against_consulted": hypotheses("consulted M"),
            "contrasts": [
                {
                    "name": test.design.contrast.name,
                    "outcome": test.design.variable.name,
                    "verdict": test.verdict,
                    "design": test.design.kind,
                    "confounded": test.design.confounded,
                    "exploratory": bool(test.unplanned),
                    "equivalence": test.design.contrast.equivalence,
                    "adjusted_p": test.adjusted_p,
                    **finite(asdict(test.difference)),
                }
                for test in self.contrasts
            ],
            "learning": [
                {key: getattr(one, key) for key in ("game", "treatment", "sitting", "measure")}
                | {"verdict": verdict, "adjusted_p": p, **asdict(one.difference)}
                for one, p, verdict in self.learning
            ],
            "cells": [
                {"game": game, "condition": condition}
                | {name: finite(asdict(mean)) for name, mean in means.items()}
                for (game, condition), means in self.cells.items()
            ],
        }


def read_report(store: Store, options: Options) -> Report:
    return report_of(read_data(store, options))


def report_of(data: Data) -> Report:
    selection, cells = data.selection, summaries(data.cells, data.options)
    findings = judge(list(arms_of(data)), data.options.worthwhile)
    contrasts, learning = contrast_tests(data), learning_tests(data)
    finished = sum(map(len, data.cells.values()))
    trials = sum(one.counts for theirs in data.trials.values() for one in theirs)
    sizes = [headcount(selection.people) or "no participants"]
    sizes += [counted(finished, "match", "matches")] * selection.has_matches
    sizes += [counted(trials, "trial")] * bool(trials)
    newest = selection.protocols[-1] if selection.protocols else None
    sections = [
        *_verdicts(data, findings, contrasts),
        *trials_sections(data),
        outcomes_section(data),
        play_section(data, cells),
        trust_section(data),
        learning_section(data, learning),
        reliance_section(data),
        steering_section(data),
        questionnaires_section(data),
        exclusions_section(data),
        methods_section(data),
    ]
    document = Document(
        title=newest.title if newest else "No study",
        subtitle="  ·  ".join([*([f"Study “{newest.name}”"] if newest else []), *sizes]),
        stamp=selection.stamp,
        warnings=list(cautions(data, findings)),
        sections=without_empties(sections),
    )
    people, unplanned = len(selection.people), _unplanned(data)
    return Report(
        document,
        people,
        finished,
        findings,
        unplanned,
        contrasts,
        learning,
        cells,
        selection.regrade,
        selection.plan,
    )


def _unplanned(data: Data) -> str:
    selection = data.selection
    if selection.planned and not selection.planned.plans_hypotheses:
        return "the protocol plans contrasts instead"
    other_gain = data.options.worthwhile != selection.plan.worthwhile
    return departure(selection) or "the plan has another worthwhile gain" * other_gain


def _verdicts(
    data: Data, findings: Sequence[HypothesisTest], contrasts: Sequence[ContrastTest]
) -> list[Section]:
    """The answer has what the protocol planned, with the sentences first."""
    selection, worthwhile = data.selection, data.options.worthwhile
    if not selection.people:
        return [Section("The answer", [Paragraph("There is no data yet, and so no answer.")])]
    simulated = any(one.kind == "simulated" for one in selection.people)
    findings = [one for one in findings if one.hypothesis.possible]
    why = f"The tests of H+M are exploratory, because {_unplanned(data)}."
    said: list[Content] = [Paragraph(why)] * bool(findings and _unplanned(data))
    said += hypothesis_sentences(findings, worthwhile, simulated)
    shown = list(hypothesis_figures(findings, worthwhile))
    planned, added = ([one for one in contrasts if one.in_plan is kind] for kind in (True, False))
    later = [*contrast_sentences(added), *contrast_figures(added, "Exploratory contrasts")]
    if selection.planned and not selection.planned.plans_hypotheses:
        said, shown, later = [], [], [*later, *said, *shown]
    answer = [*contrast_sentences(planned), *said]
    if not answer:
        answer = [Paragraph(f"The protocol plans no test. {accuracy_sentence(data)}".strip())]
    answer += [*contrast_figures(planned, "The planned contrasts"), *shown]
    return [Section("The answer", answer), Section("Exploratory tests", later)]
