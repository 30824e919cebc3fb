"""How accuracy and reliance change from a person's first trial in a condition to their last."""

from collections.abc import Iterator, Sequence

from scipy import stats

from tandem.studies._analysis.observations import OF_TRIALS
from tandem.studies._analysis.trial_cells import (
    ByPerson,
    TrialCells,
    TrialOutcome,
    cell_name,
    mean_of,
)
from tandem.studies._reporting.document import MISSING, Content, Lines, Point, Series, Table
from tandem.studies._reporting.wording import number, span
from tandem.studies._stats.inference import mean
from tandem.studies._stats.scales import Scale
from tandem.studies._store.trials import StoredTrial

_FEWEST = 4  # trials for a person's line
_MOST_POINTS = 6
_STEEPEST = 150  # the most that a line through 0s and 100s, evenly spaced, can rise


def trends(cells: TrialCells) -> Iterator[Content]:
    rows, plots = [], []
    for name in ("accuracy", "reliance"):
        outcome, series = OF_TRIALS[name], []
        for cell, people in cells.items():
            changes = (change(theirs, outcome) for theirs in people.values())
            if known := [[one] for one in changes if one is not None]:
                longest = max(map(len, people.values()))
                rise = mean(known, Scale(-_STEEPEST, _STEEPEST, 100 / longest))
                figures = (
                    str(rise.n),
                    number(rise.value, signed=True),
                    MISSING if rise.low is None else span(rise.low, rise.high),
                )
                rows.append([*cell, name, *figures])
                series.append(Series(cell_name(cell, cells), _points(people, outcome, longest)))
        if series:
            title, note = f"{name.capitalize()} over the trials", "Runs of trials, with 95% bands."
            plots.append(Lines(title, title, "Trial", f"{name.capitalize()}, %", series, note=note))
    headings = "Game", "Condition", "Outcome", "Participants", "Change", "95% interval"
    note = (
        "Percentage points from the first trial to the last, along each participant's own "
        "least-squares line, which can rise or fall by more than 100. "
        "In a fixed order, the positions' difficulty is mixed into it. This is "
        "a description, and no test."
    )
    yield Table("Change from the first trial to the last", headings, rows, 3, note)
    yield from plots


def change(trials: Sequence[StoredTrial], outcome: TrialOutcome) -> float | None:
    known = {n: value for n, value in enumerate(map(outcome, trials)) if value is not None}
    if len(known) < _FEWEST:
        return None
    rise = stats.linregress([*known], [*known.values()]).slope * (max(known) - min(known))
    return min(max(float(rise), -_STEEPEST), _STEEPEST)


def _points(people: ByPerson, outcome: TrialOutcome, longest: int) -> list[Point]:
    points, size = [], -(-longest // _MOST_POINTS)
    for start in range(0, longest, size):
        share = mean_of({who: own[start : start + size] for who, own in people.items()}, outcome)
        if share.value is not None:
            middle = (start + 1 + min(start + size, longest)) / 2
            points.append(Point(middle, share.value, share.low, share.high))
    return points
