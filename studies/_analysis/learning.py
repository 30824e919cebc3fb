"""Do people play better alone after a spell with the adviser than those who had none?

Everyone gains from practice, so the measure is the difference between the two groups' changes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tandem.studies._analysis.data import Data, Match, grouped
from tandem.studies._analysis.measures import Measure, Measures, summarise
from tandem.studies._reporting.document import (
    Content,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
    TableCell,
)
from tandem.studies._reporting.wording import interval, number, p_value, with_interval
from tandem.studies._stats.inference import ALPHA, PERCENT, Difference, holm, independent, mean

Pair = tuple[float, float]  # a person's mean before, and after
_Places = Mapping[int, float]  # the weight of each place in the run of matches


@dataclass(frozen=True)
class Learning:
    game: str
    measure: str
    helped: Sequence[Pair]
    unhelped: Sequence[Pair]
    difference: Difference


def learning(matches: Sequence[Match], measures: Measures) -> Iterator[Learning]:
    for game, played in grouped(_usable(matches), lambda match: match.game).items():
        helped, unhelped = [], []
        # Those without help are compared at the same places, weighted as they occur among the rest.
        usual: tuple[dict[int, float], dict[int, float]] = {}, {}
        for theirs in grouped(played, lambda match: match.person).values():
            if not any(match.assisted for match in theirs):
                unhelped.append(theirs)
            elif all(split := _split(theirs)):
                helped.append((theirs, split))
                for total, places in zip(usual, split, strict=True):
                    total.update({p: total.get(p, 0) + 1 / len(places) for p in places})
        if not helped:
            continue
        for name, measure in (("Score", measures.score), ("Mean loss", measures.mean_loss)):
            first = [pair for theirs, split in helped if (pair := _pair(theirs, split, measure))]
            second = [pair for theirs in unhelped if (pair := _pair(theirs, usual, measure))]
            difference = independent(_changes(first), _changes(second), PERCENT.differences)
            yield Learning(game, name, first, second, difference)


def _usable(matches: Iterable[Match]) -> Iterator[Match]:
    """Someone who first meets the adviser in an optional match is in neither group from then on."""
    met: dict[tuple[str, str], bool] = {}  # whether it was in a required match
    for match in matches:
        if match.assisted and not match.training:
            met.setdefault((match.person, match.game), match.place is not None)
        if match.tested and met.get((match.person, match.game), True):
            yield match


def _split(matches: Sequence[Match]) -> tuple[_Places, _Places]:
    """The unassisted places before the first assisted match, and those after it."""
    first = min(match.place or 0 for match in matches if match.assisted)
    alone = [match.place or 0 for match in matches if not match.assisted]
    return Counter(p for p in alone if p < first), Counter(p for p in alone if p > first)


def _pair(matches: Sequence[Match], split: Sequence[_Places], measure: Measure) -> Pair | None:
    means = []
    for weights in split:
        values = ((weights.get(match.place or 0), measure(match)) for match in matches)
        known = [(weight, value) for weight, value in values if weight and value is not None]
        if not known:
            return None
        means.append(sum(w * value for w, value in known) / sum(w for w, _ in known))
    return means[0], means[1]


def _changes(pairs: Sequence[Pair]) -> list[float]:
    return [after - before for before, after in pairs]


def learning_section(data: Data) -> Section:
    effects = list(learning(data.matches, Measures(data.options)))
    changes: list[list[str]] = []
    tests: list[list[str | TableCell]] = []
    for one, p in zip(effects, holm([one.difference.p for one in effects]), strict=True):
        for name, pairs in (("had assistance", one.helped), ("had none", one.unhelped)):
            before, after = (mean([pair[at] for pair in pairs], PERCENT) for at in (0, 1))
            change = mean(_changes(pairs), PERCENT.differences)
            figures = map(with_interval, (before, after, change))
            changes.append([one.game, one.measure, name, str(len(pairs)), *figures])
        gap = one.difference
        figures_ = number(gap.value, signed=True), interval(gap), p_value(gap.p), p_value(p)
        tests.append([one.game, one.measure, _verdict(one, p), *figures_])
    blocks: list[Content] = []
    if not effects:
        blocks.append(
            Paragraph(
                "There is not enough data: nobody has played one game unassisted both before and "
                "after an assisted match."
            )
        )
    elif any(
        protocol.condition(name).assisted
        for protocol in data.selection.protocols
        for group in protocol.groups
        for name in group.training
    ):
        blocks.append(Paragraph("Some had the adviser in training, which this does not count."))
    tables = [
        Table(
            "Unassisted play before and after assistance",
            ("Game", "Measure", "Group", "Participants", "Before", "After", "Change"),
            changes,
            labels=3,
            note="After means after their first assisted match of that game. Those who had none "
            "are measured at the same places in their run of required matches.",
        ),
        Table(
            "The change with assistance, less the change without",
            ("Game", "Measure", "Verdict", "Difference", "95% interval", "p", "Holm's p"),
            tests,
            labels=3,
            note="Welch's test on each person's change. This table is a family of its own for "
            "Holm's correction. A lower loss is better.",
        ),
    ]
    blocks += tables if effects else []
    return Section(
        "Learning", [*blocks, *_curves(data, {one.game for one in effects}), _aids(data)]
    )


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
    tested = (match for match in _usable(data.matches) if match.game in games)
    for game, played in grouped(tested, lambda match: match.game).items():
        helped = {match.person for match in played if match.assisted}
        alone = defaultdict(list)
        for match in played:
            if not match.assisted:
                alone[match.person in helped, match.place].append(match)
        series = []
        for name, had_help in (("had assistance", True), ("had none", False)):
            places = sorted(place or 0 for kind, place in alone if kind == had_help)
            means = [summarise(alone[had_help, place], lambda m: m.score) for place in places]
            pairs = zip(places, means, strict=True)
            series.append(Series(name, [Point(x, y.value or 0, y.low, y.high) for x, y in pairs]))
        note = "Unassisted matches only, with 95% bands."
        shown = [one for one in series if one.points]
        title = f"Score alone, match by match: {game}"
        yield Lines(f"learning {game}", title, "Match", "Mean score", shown, note=note)


def _verdict(one: Learning, p: float | None) -> TableCell:
    if not one.unhelped:
        return TableCell("nobody to compare with", "muted")
    if p is None or p >= ALPHA:
        return TableCell("not enough data", "muted")
    gained = ((one.difference.value or 0) > 0) == (one.measure == "Score")
    return TableCell("learnt more", "good") if gained else TableCell("learnt less", "bad")
