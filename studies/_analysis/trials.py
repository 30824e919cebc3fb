"""Accuracy and reliance in trials."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median

from tandem.studies._analysis.data import Data
from tandem.studies._reporting.document import MISSING, Paragraph, Section, Table
from tandem.studies._reporting.wording import number, with_interval
from tandem.studies._stats.inference import PERCENT, mean
from tandem.studies._store.trials import StoredTrial

_ByPerson = Mapping[str, Sequence[StoredTrial]]
_Outcome = Callable[[StoredTrial], bool | None]  # None where a trial was no chance for it


def _followed(one: StoredTrial, right: bool) -> bool | None:
    counts = one.mover == "person" and one.is_right(one.advice) == right
    return one.move == one.advice if counts else None


def _switched(one: StoredTrial, right: bool) -> bool | None:
    """Only where exactly one of the advice and the first choice was right."""
    return _followed(one, right) if one.is_right(one.first_choice) == (not right) else None


_ACCURACY: dict[str, _Outcome] = {
    "Right, %": lambda one: one.right,
    "First choice right, %": lambda one: one.is_right(one.first_choice),
    "Out of time, %": lambda one: one.mover == "clock",
    "Moved by the adviser, %": lambda one: one.mover == "adviser",
}
_RELIANCE: dict[str, _Outcome] = {
    "Advice right, %": lambda one: one.is_right(one.advice),
    "Played right advice, %": lambda one: _followed(one, True),
    "Played wrong advice, %": lambda one: _followed(one, False),
    "Switched to right advice, %": lambda one: _switched(one, True),
    "Switched to wrong advice, %": lambda one: _switched(one, False),
}


def trials_section(data: Data) -> Section:
    cells: dict[tuple[str, str], dict[str, list[StoredTrial]]] = {}
    names = data.selection.names
    for person in data.selection.people:
        protocol = person.protocol
        for one in data.trials.get(person.id, ()):
            if one.counts and not one.optional:
                game = protocol.game(one.game)
                condition, group = (
                    names.condition(protocol, one.condition, game),
                    person.assigned.group,
                )
                shared = sum(one.condition in set().union(*g.matches) for g in protocol.groups) > 1
                cell = (
                    names.game(protocol, game),
                    f"{condition}, in {group}" if shared else condition,
                )
                cells.setdefault(cell, defaultdict(list))[person.id].append(one)
    if not cells:
        return Section("Trials", [Paragraph("No trial that counts has been finished.")])
    happened = [one for people in cells.values() for theirs in people.values() for one in theirs]
    columns = {
        name: outcome
        for name, outcome in _ACCURACY.items()
        if name == "Right, %" or any(map(outcome, happened))
    }
    accuracy = [
        [*cell, *_sizes(people), *_shares(people, columns)]
        for cell, people in sorted(cells.items())
    ]
    reliance = [
        [*cell, *_shares(people, _RELIANCE)]
        for cell, people in sorted(cells.items())
        if any(one.advice for theirs in people.values() for one in theirs)
    ]
    unit = (
        "Each figure is the mean of the participants' own, \N{PLUS-MINUS SIGN} its 95% interval. "
        "Practice and optional blocks are left out. A trial that ran out of time is wrong. "
        "Right counts the adviser's moves too, and the seconds only the person's own."
    )
    sizes = "Game", "Condition", "Participants", "Trials", "Median seconds"
    tables = [Table("Accuracy", (*sizes, *columns), accuracy, 2, unit)]
    if reliance:
        note = (
            "Where a move was advised, and the person moved. A switch to right advice is from a "
            "wrong first choice, and one to wrong advice from a right one."
        )
        tables.append(Table("Reliance", ("Game", "Condition", *_RELIANCE), reliance, 2, note))
    return Section("Trials", tables)


def _sizes(people: _ByPerson) -> list[str]:
    times = (
        [one.seconds for one in theirs if one.seconds and one.mover == "person"]
        for theirs in people.values()
    )
    medians = [median(theirs) for theirs in times if theirs]
    seconds = number(fmean(medians)) if medians else MISSING
    return [str(len(people)), f"{sum(map(len, people.values())):,}", seconds]


def _shares(people: _ByPerson, outcomes: Mapping[str, _Outcome]) -> list[str]:
    def share(outcome: _Outcome) -> str:
        known = ([o for o in map(outcome, theirs) if o is not None] for theirs in people.values())
        return with_interval(mean([100 * fmean(theirs) for theirs in known if theirs], PERCENT))

    return [share(outcome) for outcome in outcomes.values()]
