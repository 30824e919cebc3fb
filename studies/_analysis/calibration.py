"""Whether people's ratings in trials follow how often they are right."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from scipy import stats

from tandem.studies._analysis.data import Data
from tandem.studies._analysis.trial_cells import ByPerson, TrialCells, cell_name
from tandem.studies._protocol.questions import Rating
from tandem.studies._reporting.document import Content, Lines, Point, Series, Table
from tandem.studies._reporting.wording import with_interval
from tandem.studies._stats.inference import Mean, mean
from tandem.studies._stats.scales import PERCENT, Scale

_Rated = Sequence[tuple[int, bool]]  # one person's ratings, each with whether they were right


def calibration(data: Data, cells: TrialCells) -> Iterator[Content]:
    for rating in dict.fromkeys(one for own in data.selection.protocols for one in own.ratings):
        rated = {cell: own for cell in cells if (own := _rated(data, rating, cells[cell]))}
        if rated:
            yield _table(rating, rated)
            series = [Series(cell_name(cell, cells), _curve(rated[cell])) for cell in rated]
            note = "The mean of those who gave each rating, with 95% bands."
            title, name = f"Accuracy by {rating.name}", f"calibration {rating.name}"
            yield Lines(name, title, rating.name.capitalize(), "Right, %", series, note=note)


def _rated(data: Data, rating: Rating, people: ByPerson) -> list[_Rated]:
    """A rating from before the advice is about the first choice."""
    everyone: list[_Rated] = []
    asked = {one.id for one in data.selection.people if rating in one.protocol.ratings}
    for person in filter(asked.__contains__, people):
        given = {
            one.match_id: one.value for one in data.ratings[person] if one.rating == rating.name
        }
        early = rating.when == "before-advice"
        judged = (
            (given[one.match_id], one.is_right(one.first_choice if early else one.move))
            for one in people[person]
            if one.match_id in given and (early or one.mover == "person")
        )
        if theirs := [(value, right) for value, right in judged if right is not None]:
            everyone.append(theirs)
    return everyone


def discrimination(rated: _Rated) -> float | None:
    """The area under the ROC curve: the chance that a right answer is rated above a wrong one."""
    right, wrong = ([value for value, was in rated if was is kind] for kind in (True, False))
    if not (right and wrong):
        return None
    ranks = stats.rankdata([*right, *wrong])[: len(right)]
    return float(ranks.mean() - (len(right) + 1) / 2) / len(wrong)


def _table(rating: Rating, cells: dict[tuple[str, str], list[_Rated]]) -> Table:
    scale, chances = (
        Scale(rating.low, rating.high, rating.step),
        (rating.low, rating.high) == (0, 100),
    )

    def figures(people: Sequence[_Rated]) -> Iterator[Mean]:
        for kind in (True, False):
            yield mean([[value for value, was in own if was is kind] for own in people], scale)
        areas = (area for area in map(discrimination, people) if area is not None)
        yield mean([[area] for area in areas], Scale(0, 1, 1 / fmean(map(len, people))))
        if chances:
            gaps = [[value - 100 * was for value, was in own] for own in people]
            yield mean(gaps, Scale(-100, 100, rating.step))
            yield mean([[(gap / 100) ** 2 for gap in own] for own in gaps], Scale(0, 1, 0.01))

    rows = [
        [*cell, str(len(people)), *(with_interval(one, digits=2) for one in figures(people))]
        for cell, people in cells.items()
    ]
    headings = ["Game", "Condition", "Participants", "When right", "When wrong", "AUC"]
    note = (
        f"“{rating.text}” From {rating.low} to {rating.high}. AUC is the chance that someone rates "
        "a right answer of theirs above a wrong one, so 0.5 is no insight; it needs both kinds."
        + " Read as a chance of being right, overconfidence is the rating less the accuracy, and "
        "the Brier score is the mean squared error." * chances
    )
    extra = ["Overconfidence", "Brier score"] * chances
    return Table(f"Calibration of {rating.name}", [*headings, *extra], rows, 2, note)


def _curve(people: Sequence[_Rated]) -> list[Point]:
    points = []
    for level in sorted({value for own in people for value, _ in own}):
        share = mean([[100.0 * was for at, was in own if at == level] for own in people], PERCENT)
        points.append(Point(level, share.value or 0, share.low, share.high))
    return points
