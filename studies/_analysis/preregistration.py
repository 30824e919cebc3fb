"""A draft of a preregistration, in Markdown. What only the experimenter knows is left marked."""

import re
from collections.abc import Iterator

from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.studies._analysis.arms import planned_arms
from tandem.studies._analysis.design import describe_design
from tandem.studies._analysis.names import Names
from tandem.studies._analysis.plan_words import (
    describe_contrast,
    describe_exclusions,
    describe_tests,
)
from tandem.studies._common.words import counted, listed
from tandem.studies._protocol.assignment import completion, cycle
from tandem.studies._protocol.contrasts import design_of
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._store.database import PROGRAM_VERSION

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")


def _text(plain: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", plain)


def _gap(what: str) -> str:
    return f"**TO WRITE:** {what}"


def preregistration(protocol: FrozenProtocol) -> str:
    plan = protocol.analysis
    size = f"{counted(plan.participants or 0, 'participant')} will be analysed, after exclusions."
    sections = {
        "Question": [_gap("what the study asks, and why.")],
        "Data so far": [_gap("whether any data has been collected, pilots included.")],
        "Hypotheses": list(_hypotheses(protocol)) or [_gap("this protocol plans no test.")],
        "Design": ["\n".join(f"- {_text(line)}" for line in describe_design(protocol))],
        "Measures": list(map(_text, _measures(protocol))),
        "Analysis": [
            *map(_text, describe_tests(protocol)),
            "Any other test, threshold or exclusion is reported as exploratory.",
        ],
        "Exclusions": [describe_exclusions(plan), *_screening(protocol)],
        "Sample size": [
            size if plan.participants else _gap("the number of participants."),
            completion(cycle(protocol)),
            _gap("the reason for that number, such as `tandem study power`, and when you stop."),
        ],
        "Materials": [
            f"This draft was made by Tandem {PROGRAM_VERSION} (search version {SEARCH_VERSION}) "
            f"from version {protocol.version} of the protocol “{_text(protocol.name)}”. Its id is "
            f"`{protocol.id}`: a hash of the design, the texts, the positions and this plan. The "
            "report and the data carry the same id."
        ],
    }
    parts = [f"# Preregistration: {_text(protocol.title)}"]
    for title, paragraphs in sections.items():
        parts += [f"## {title}", *paragraphs]
    return "\n\n".join(parts) + "\n"


def _hypotheses(protocol: FrozenProtocol) -> Iterator[str]:
    for contrast in protocol.contrasts:
        words = describe_contrast(design_of(protocol, contrast))
        yield f"- **{_text(contrast.name)}.** {_text(words)}"
    arms = planned_arms([protocol], Names([protocol])) if protocol.plans_hypotheses else {}
    for (game, condition), arm in arms.items():
        rivals = [*(f"alone in “{name}” (H)" for name in arm.alone), "the adviser does alone (M)"]
        yield "- " + _text(
            f"In {game}, participants score more in “{condition}” (H+M) than {listed(rivals)}. "
            f"A gain below {protocol.analysis.worthwhile:g} points is not worthwhile."
        )


def _measures(protocol: FrozenProtocol) -> Iterator[str]:
    plan = protocol.analysis
    if not all(one.trials for one in protocol.played):
        yield (
            "A match scores 100 for a win, 50 for a draw and 0 for a loss. A move's loss is the "
            "referee's highest Q less that of the move. A good move loses at most "
            f"{plan.good_within:g} points, and a mistake drops at least {plan.mistake_drop:g} "
            "below the previous move. Positions where the choice cannot matter are "
            f"{'counted' if plan.all_positions else 'left out'}."
        )
    if any(one.trials for one in protocol.played):
        yield "A trial is right if its move is among the right answers, and wrong if time runs out."
    for rating in protocol.ratings:
        yield f"The rating “{rating.name}”, from {rating.low} to {rating.high}: “{rating.text}”"
    for form in protocol.questionnaires:
        when = form.when.replace("-", " each ") if "-" in form.when else f"at the {form.when}"
        questions = counted(len(form.questions), "question")
        yield f"The questionnaire “{form.name}” has {questions}, and comes {when}."


def _screening(protocol: FrozenProtocol) -> Iterator[str]:
    if failed := protocol.design.screen_out:
        yield f"The session ends for someone who fails {counted(failed, 'attention check')}."
