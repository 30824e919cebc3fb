"""Accuracy and reliance in trials."""

from collections.abc import Iterator, Mapping
from statistics import fmean, median

from tandem.studies._analysis.calibration import calibration
from tandem.studies._analysis.data import Data
from tandem.studies._analysis.observations import OF_TRIALS, percent
from tandem.studies._analysis.trends import trends
from tandem.studies._analysis.trial_cells import (
    ByPerson,
    TrialCells,
    TrialOutcome,
    cell_name,
    mean_of,
    trial_cells,
)
from tandem.studies._common.words import listed
from tandem.studies._reporting.document import (
    MISSING,
    Content,
    ForestPlot,
    ForestRow,
    Section,
    Table,
)
from tandem.studies._reporting.wording import interval, number, with_interval
from tandem.studies._stats.inference import paired
from tandem.studies._stats.scales import PERCENT, POINTS
from tandem.studies._store.trials import StoredTrial


def _advice_right(one: StoredTrial) -> float | None:
    return percent(one.is_right(one.advice))


def _switched(one: StoredTrial, right: bool) -> float | None:
    """Only where exactly one of the advice and the first choice was right."""
    chance = (one.is_right(one.advice), one.is_right(one.first_choice)) == (right, not right)
    return OF_TRIALS["reliance"](one) if chance else None


_ACCURACY: Mapping[str, TrialOutcome] = {
    "Right, %": OF_TRIALS["accuracy"],
    "Out of time, %": lambda one: percent(one.mover == "clock"),
    "Moved by the adviser, %": lambda one: percent(one.mover == "adviser"),
}
_RELIANCE: Mapping[str, TrialOutcome] = {
    "Played the advice, %": OF_TRIALS["reliance"],
    "Over-reliance, %": OF_TRIALS["over-reliance"],
    "Under-reliance, %": OF_TRIALS["under-reliance"],
}
_SWITCHES: Mapping[str, TrialOutcome] = {
    "Switched to right advice, %": lambda one: _switched(one, True),
    "Switched to wrong advice, %": lambda one: _switched(one, False),
}


def trials_sections(data: Data) -> list[Section]:
    cells = trial_cells(data)
    if not cells:
        return []
    return [
        Section("Trials", [*_accuracy(data, cells), _before_and_after(cells), *_reliance(cells)]),
        Section("Confidence", list(calibration(data, cells))),
        Section("Change over time", list(trends(cells))),
    ]


def _accuracy(data: Data, cells: TrialCells) -> Iterator[Content]:
    happened = [one for people in cells.values() for theirs in people.values() for one in theirs]
    columns = {n: own for n, own in _ACCURACY.items() if n == "Right, %" or any(map(own, happened))}

    advised = any(one.advice for one in happened)

    def loss(one: StoredTrial) -> float | None:
        return data.trial_grades.get(one.match_id, (None, None))[0]

    rows = [
        [
            *(*cell, *_sizes(people)),
            *(with_interval(mean_of(people, outcome)) for outcome in columns.values()),
            with_interval(mean_of(people, loss, POINTS)),
            *[number(mean_of(people, _advice_right).value)] * advised,
        ]
        for cell, people in cells.items()
    ]
    note = (
        "Each figure is the mean of the participants' own, with its 95% interval. Practice and "
        "optional blocks are left out. A trial that ran out of time is wrong. Right counts the "
        "adviser's moves too; the seconds and the loss in points of Q only the person's own."
    )
    sizes = "Game", "Condition", "Participants", "Trials", "Median seconds"
    yield Table(
        "Accuracy", (*sizes, *columns, "Mean loss", *["Advice right, %"] * advised), rows, 2, note
    )
    stages = {"before advice": OF_TRIALS["first choice"], "final": OF_TRIALS["accuracy"]}
    yield from _dots("Accuracy by condition", "Right answers", cells, stages)


def _dots(
    title: str, label: str, cells: TrialCells, outcomes: Mapping[str, TrialOutcome]
) -> Iterator[ForestPlot]:
    rows = [
        ForestRow(f"{cell_name(cell, cells)}: {name}", share.value, share.low, share.high)
        for cell, people in cells.items()
        for name, outcome in outcomes.items()
        if (share := mean_of(people, outcome)).value is not None
        and share.low is not None
        and share.high is not None
    ]
    if rows:
        yield ForestPlot(title, title, f"{label}, %, with the 95% interval", rows, limits=(0, 100))


def _sizes(people: ByPerson) -> list[str]:
    times = ([s for s in map(OF_TRIALS["time"], theirs) if s] for theirs in people.values())
    medians = [median(theirs) for theirs in times if theirs]
    seconds = number(fmean(medians)) if medians else MISSING
    return [str(len(people)), f"{sum(map(len, people.values())):,}", seconds]


def _before_and_after(cells: TrialCells) -> Table:
    rows = []
    for cell, people in cells.items():
        asked = [own for all_ in people.values() if (own := [t for t in all_ if t.first_choice])]
        after, before = (
            [[OF_TRIALS[name](one) or 0 for one in theirs] for theirs in asked]
            for name in ("accuracy", "first choice")
        )
        if asked:
            gain = paired(after, before, PERCENT)
            figures = *map(number, reversed(gain.means)), number(gain.value, signed=True)
            rows.append([*cell, str(len(asked)), *figures, interval(gain)])
    headings = "Game", "Condition", "Participants", "Before, %", "After, %", "Gain", "95% interval"
    note = (
        "Right answers in the trials that had a first choice. This is a description, and no test."
    )
    return Table("Before and after advice", headings, rows, 2, note)


def _reliance(cells: TrialCells) -> Iterator[Content]:
    def table(title: str, outcomes: Mapping[str, TrialOutcome], note: str) -> Table:
        means = {cell: [mean_of(cells[cell], one) for one in outcomes.values()] for cell in cells}
        rows = [
            [*cell, *map(with_interval, own)]
            for cell, own in means.items()
            if any(one.n for one in own)
        ]
        return Table(title, ("Game", "Condition", *outcomes), rows, 2, note)

    yield table(
        "Reliance",
        _RELIANCE,
        "Where a move was advised, and the person moved. Over-reliance is playing the advice when "
        "it is wrong. Under-reliance is a wrong answer when the advice is right.",
    )
    errors = {name: OF_TRIALS[name] for name in ("over-reliance", "under-reliance")}
    yield from _dots("Over- and under-reliance", "Share of the chances", cells, errors)
    yield table(
        "After a first choice",
        _SWITCHES,
        "A switch to right advice is from a wrong first choice, and one to wrong advice from a "
        "right one.",
    )


def accuracy_sentence(data: Data) -> str:
    cells = trial_cells(data)
    means = {cell_name(c, cells): mean_of(cells[c], OF_TRIALS["accuracy"]) for c in cells}
    shares = [f"{with_interval(share, '%')} in “{name}”" for name, share in means.items()]
    return f"Accuracy, with its 95% interval, was {listed(shares)}." * bool(shares)
