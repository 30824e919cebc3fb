"""Questionnaire scores. Free text is counted here, and read in the export."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, stdev, variance

from tandem.studies._analysis.data import Data
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.observations import item_scores
from tandem.studies._common.words import counted
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.questions import Question, Questionnaire
from tandem.studies._protocol.script import Step
from tandem.studies._protocol.variables import of_scale
from tandem.studies._reporting.document import MISSING, Content, Section, Table
from tandem.studies._reporting.wording import number, with_interval
from tandem.studies._stats.inference import mean
from tandem.studies._stats.scales import Scale

_TLX = "nasa-tlx"
_Sheet = tuple[str, Mapping[str, str | None]]  # who filled it in, and their answers


def questionnaires_section(data: Data) -> Section:
    forms: dict[Questionnaire, dict[str, list[_Sheet]]] = defaultdict(lambda: defaultdict(list))
    for one in data.selection.people:
        answers = data.answers.get(one.id, {})
        for step in one.steps:
            if (form := step.questionnaire) and step.key in one.finished:
                sheet = {q.name: answers.get((step.key, q.name)) for q in form.questions}
                forms[form][_occasion(one, step, data)].append((one.id, sheet))
    blocks: list[Content] = []
    for form, occasions in forms.items():
        rows = [
            [name, occasion, *figures]
            for occasion in sorted(occasions)
            for name, figures in _summaries(form, occasions[occasion])
        ]
        order = list(dict.fromkeys(row[0] for row in rows))
        rows.sort(key=lambda row: order.index(row[0]))
        headings = ("Question", "Asked", "Answers", "Participants")
        note = (
            "Submitted forms only. Someone who answered several times counts once in a mean. "
            "In brackets is the mean's 95% interval. SD is the standard deviation."
        )
        blocks.append(Table(f"{form.title} ({form.name})", headings, rows, labels=3, note=note))
    return Section("Questionnaires", [_scales(data), *blocks])


def _scales(data: Data) -> Table:
    rows, people = [], data.selection.people
    for protocol in data.selection.protocols:
        for scale in protocol.scales:
            variable, sheets = of_scale(protocol, scale), defaultdict(list)
            for one in (person for person in people if person.protocol.id == protocol.id):
                steps = {step.key: step for step in one.steps}
                for key, scores in item_scores(data, one, variable):
                    form = steps[key].questionnaire
                    assert form
                    sheets[f"{form.name}: {_occasion(one, steps[key], data)}"].append(
                        (one.id, scores)
                    )
            version = f" ({data.selection.names.version(protocol)})" * bool(
                data.selection.protocols[1:]
            )
            for occasion, own in sorted(sheets.items()):
                by_person = grouped(own, lambda sheet: sheet[0]).values()
                score = mean(
                    [[fmean(s) for _, s in theirs] for theirs in by_person], variable.scale
                )
                alpha = cronbach([theirs[0][1] for theirs in by_person])
                figures = (
                    with_interval(score, digits=variable.digits),
                    str(score.n),
                    number(alpha, 2),
                )
                rows.append([scale.name + version, occasion, *figures])
    note = (
        "The mean of a scale's items after reversing, with its 95% interval. A form that lacks an "
        "item is left out. Alpha takes each participant's first form."
    )
    headings = "Scale", "Asked", "Mean", "Participants", "Cronbach's alpha"
    return Table("Scales", headings, rows, labels=2, note=note)


def cronbach(sheets: Sequence[Sequence[float]]) -> float | None:
    items = len(sheets[0])
    if len(sheets) < 3 or items < 2 or not (total := variance(map(sum, sheets))):
        return None
    return items / (items - 1) * (1 - sum(map(variance, zip(*sheets, strict=True))) / total)


def _occasion(one: Participant, step: Step, data: Data) -> str:
    assert step.questionnaire
    earlier = reversed(one.steps[: one.steps.index(step)])
    last_match = next((other.key for other in earlier if (one.id, other.key) in data.lineups), "")
    parts, names, lineup = [], data.selection.names, data.lineups.get((one.id, last_match))
    if step.block:
        parts.append(names.game(one.protocol, step.block.game, lineup))
    elif step.questionnaire.when == "after-sitting":
        parts.append(f"sitting {step.sitting}")
    if step.block and step.match:
        condition = step.match.condition.name
        parts.append(names.condition(one.protocol, condition, step.block.game, lineup))
    elif one.protocol.groups[1:] and step.questionnaire.when != "start":
        parts.append(f"group {one.assigned.group}")
    return ", ".join(parts) or f"at the {step.questionnaire.when}"


def _summaries(form: Questionnaire, sheets: Sequence[_Sheet]) -> Iterator[tuple[str, list[str]]]:
    scales = {(question.kind, question.low, question.high) for question in form.questions}
    if form.name == _TLX and len(scales) == 1 and form.questions[0].kind == "scale":
        whole = [(who, sheet) for who, sheet in sheets if all(sheet.values())]
        totals = [(who, fmean(float(a or 0) for a in sheet.values())) for who, sheet in whole]
        yield (
            "Raw TLX: the mean of its scales",
            _numbers(totals, form.questions[0], len(form.questions)),
        )
    for question in form.questions:
        given = [(who, answer) for who, sheet in sheets if (answer := sheet[question.name])]
        people = str(len({who for who, _ in given}))
        if question.kind == "text":
            yield question.text, [counted(len(given), "text"), people]
        elif question.kind == "choice":
            tally = Counter(answer for _, answer in given)
            text = "; ".join(f"{choice}: {tally[choice]}" for choice in question.choices)
            yield question.text, [text if given else MISSING, people]
        else:
            yield question.text, _numbers([(who, float(a)) for who, a in given], question)


def _numbers(given: Sequence[tuple[str, float]], question: Question, items: int = 1) -> list[str]:
    people = defaultdict(list)
    for who, value in given:
        people[who].append(value)
    values = [fmean(theirs) for theirs in people.values()]
    largest = max(map(abs, values), default=0) or abs(question.high or 1)
    digits = min(max(1, 1 - math.floor(math.log10(largest))), 12)
    scale = Scale(
        -math.inf if question.low is None else question.low,
        math.inf if question.high is None else question.high,
        question.step / items if question.kind == "scale" else 0,
    )
    text = with_interval(mean(list(people.values()), scale), digits=digits)
    if question.kind == "scale" and values:
        text += f" on {question.low:g} to {question.high:g}"
    spread = f", SD {stdev(values):.{digits}f}" if question.kind == "number" and values[1:] else ""
    return [text.replace(" ", "\N{NO-BREAK SPACE}") + spread, str(len(values))]
