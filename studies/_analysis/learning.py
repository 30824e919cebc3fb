"""Do people play better alone after a treatment than those who only practised?

A person's first match is the test, if it is unassisted, and any other condition is a treatment.
Everyone gains from practice, so the measure is the difference between two groups' changes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tandem.studies._analysis.data import Data, Match
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.measures import Measure, Measures, summarise
from tandem.studies._common.words import listed
from tandem.studies._reporting.document import (
    Content,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
    TableCell,
    Tone,
)
from tandem.studies._reporting.wording import interval, number, p_value
from tandem.studies._stats.inference import ALPHA, Comparison, Difference, Term, holm
from tandem.studies._stats.scales import PERCENT, POINTS, Scale

_Places = Mapping[int, float]  # the weight of each place in the run of matches
_Split = tuple[_Places, _Places]  # before, and after
_Run = Sequence[Match]  # one person's, in one game
_NONE = "none"
_TONES: dict[str, Tone] = {"learnt more": "good", "learnt less": "bad"}


@dataclass(frozen=True)
class Learning:
    game: str
    treatment: str
    sitting: int  # of the test after it
    measure: str
    treated: Difference  # after, less before
    controls: Difference
    difference: Difference


LearningTest = tuple[Learning, float | None, str]  # with Holm's p, and the verdict


def _arms(matches: Iterable[Match]) -> dict[tuple[str, str, str], list[_Run]]:
    """By game, test and treatment."""
    runs = grouped(_usable(matches), lambda match: (match.person, match.game)).values()
    return grouped(
        (run for run in runs if not run[0].assisted),
        lambda run: (run[0].game, run[0].kind, _treatment(run)),
    )


def _treatment(run: _Run) -> str:
    others = sorted({match.kind for match in run} - {run[0].kind})
    return listed([f"“{name}”" for name in others]) or _NONE


def learning(matches: Sequence[Match], measures: Measures) -> Iterator[Learning]:
    arms = _arms(matches)
    outcomes = ("Score", measures.score, PERCENT), ("Mean loss", measures.mean_loss, POINTS)
    for (game, test, treatment), runs in sorted(arms.items()):
        sittings = {match.sitting for run in runs for match in run} if treatment != _NONE else ()
        for sitting in sorted(sittings):
            treated = [(run, split) for run in runs if all(split := _split(run, sitting))]
            usual = _usual([split for _, split in treated])
            controls = [(run, usual) for run in arms.get((game, test, _NONE), ())]
            for name, measure, scale in outcomes if treated else ():
                changes = _changes(treated, measure), _changes(controls, measure)
                yield Learning(game, treatment, sitting, name, *_compared(changes, scale))


def _usable(matches: Iterable[Match]) -> Iterator[Match]:
    """Someone who first meets a condition in an optional match is in no group from then on."""
    met, spoilt = defaultdict[tuple[str, str], set[str]](set), set()
    for match in matches:
        key = match.person, match.game
        if match.place is not None:
            met[key].add(match.kind)
        elif not match.training and match.kind not in met[key]:
            spoilt.add(key)
        if match.tested and key not in spoilt:
            yield match


def _split(run: _Run, sitting: int) -> _Split:
    """The places of the test before the first treatment, and after it in this sitting."""
    first = min(match.place or 0 for match in run if match.kind != run[0].kind)
    tests = {match.place or 0: match.sitting for match in run if match.kind == run[0].kind}
    after = (place for place in tests if place > first and tests[place] == sitting)
    return Counter(place for place in tests if place < first), Counter(after)


def _usual(splits: Sequence[_Split]) -> _Split:
    """Controls are measured at the same places, weighted as they occur among the treated."""
    usual = defaultdict[int, float](float), defaultdict[int, float](float)
    for split in splits:
        for total, places in zip(usual, split, strict=True):
            for place in places:
                total[place] += 1 / len(places)
    return usual


def _changes(people: Sequence[tuple[_Run, _Split]], measure: Measure) -> list[tuple[float, ...]]:
    """For each who has both: their mean before and its matches, and the same for after."""
    changes = []
    for run, split in people:
        values = {match.place: value for match in run if (value := measure(match)) is not None}
        figures: list[float] = []
        for weights in split:
            if known := [place for place in weights if place in values]:
                total = sum(weights[place] * values[place] for place in known)
                figures += total / sum(weights[place] for place in known), len(known)
        if len(figures) == 4:
            changes.append(tuple(figures))
    return changes


def _compared(changes: Sequence[Sequence[tuple[float, ...]]], scale: Scale) -> list[Difference]:
    """Each group's own change, and then the difference between the two."""
    own, groups = [], []
    for side, people in enumerate(changes):
        before, earlier, after, later = np.array(people, float).reshape(-1, 4).T
        own.append(Comparison([[Term(0, 1, after, later), Term(1, -1, before, earlier)]], scale))
        sign = 1 - 2 * side
        groups.append([Term(side, sign, after, later), Term(side, -sign, before, earlier)])
    return [one.difference(one.bounds()) for one in (*own, Comparison(groups, scale, True))]


def learning_tests(data: Data) -> list[LearningTest]:
    effects = list(learning(data.matches, Measures(data.options)))
    adjusted = holm([one.difference.p for one in effects])
    return [(one, p, _verdict(one, p)) for one, p in zip(effects, adjusted, strict=True)]


def learning_section(data: Data, effects: Sequence[LearningTest]) -> Section:
    changes: list[list[str]] = []
    tests: list[list[str | TableCell]] = []
    days = any(protocol.design.sittings > 1 for protocol in data.selection.protocols)
    for one, p, verdict in effects:
        names = [one.game, one.treatment, *[str(one.sitting)] * days, one.measure]
        for name, change in (("treated", one.treated), ("controls", one.controls)):
            if change.value is not None:
                means = map(number, reversed(change.means))
                figures = *means, number(change.value, signed=True), interval(change)
                changes.append([*names, name, str(change.n[0]), *figures])
        if (gap := one.difference).value is not None:
            cell = TableCell(verdict, _TONES.get(verdict, "muted"))
            size = number(gap.value, signed=True), interval(gap)
            tests.append([*names, cell, *size, p_value(gap.p), p_value(p)])
    blocks: list[Content] = []
    if effects and any(
        protocol.condition(name).assisted
        for protocol in data.selection.protocols
        for group in protocol.groups
        for name in group.training
    ):
        blocks.append(Paragraph("Some had the adviser in training, which this does not count."))
    headings = ["Game", "Treatment", *["Sitting"] * days, "Measure"]
    blocks += [
        Table(
            "Unassisted play before and after a treatment",
            (*headings, "Group", "Participants", "Before", "After", "Change", "95% interval"),
            changes,
            labels=len(headings) + 1,
            note="The test is the condition of a person's first match, and a treatment is any "
            "other. After means after their first treatment, and each sitting is taken apart. "
            "Controls had nothing but the test, and are measured at the same places in their run.",
        ),
        Table(
            "The change with a treatment, less the controls' change (exploratory)",
            (*headings, "Verdict", "Difference", "95% interval", "p", "Holm's p"),
            tests,
            labels=len(headings) + 1,
            note="This table is a family of its own for Holm's correction. A lower loss is better.",
        ),
    ]
    games = {one.game for one, _, _ in effects}
    return Section("Learning", [*blocks, *_curves(data, games), _aids(data)])


def _aids(data: Data) -> Table:
    rows = []
    for cell, matches in data.cells.items():
        uses = [(aid, match.person, count) for match in matches for aid, count in match.aids]
        for aid, theirs in sorted(grouped(uses, lambda use: use[0]).items()):
            users, people = {person for _, person, _ in theirs}, {m.person for m in matches}
            total = sum(count for _, _, count in theirs)
            rows.append([*cell, aid, f"{len(users)} of {len(people)}", f"{total:,}"])
    note = "The export has each use, for testing an aid's effect."
    headings = ("Game", "Condition", "Aid", "Participants", "Uses")
    return Table("Use of learning aids", headings, rows, labels=3, note=note)


def _curves(data: Data, games: set[str]) -> Iterator[Lines]:
    series = defaultdict(list)
    for (game, test, treatment), runs in sorted(_arms(data.matches).items()):
        tests = (match for run in runs for match in run if match.kind == test)
        means = {
            place: summarise(matches, lambda match: match.score)
            for place, matches in sorted(grouped(tests, lambda match: match.place or 0).items())
        }
        points = [Point(x, y.value or 0, y.low, y.high) for x, y in means.items()]
        series[game].append(Series(f"{test}, treatment: {treatment}", points))
    for game in (game for game in series if game in games):
        note, title = "Tests only, with 95% bands.", f"Score alone, match by match: {game}"
        yield Lines(f"learning {game}", title, "Match", "Mean score", series[game], note=note)


def _verdict(one: Learning, p: float | None) -> str:
    if p is None or p >= ALPHA:
        return "inconclusive"
    gained = ((one.difference.value or 0) > 0) == (one.measure == "Score")
    return "learnt more" if gained else "learnt less"
