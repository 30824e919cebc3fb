"""The trials that count, by game and condition, and then by person."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from tandem.studies._analysis.data import Data
from tandem.studies._stats.inference import Mean, mean
from tandem.studies._stats.scales import PERCENT, Scale
from tandem.studies._store.trials import StoredTrial

ByPerson = Mapping[str, Sequence[StoredTrial]]  # in the order in which they were met
TrialCells = Mapping[tuple[str, str], ByPerson]
TrialOutcome = Callable[[StoredTrial], float | None]  # None where a trial was no chance for it


def trial_cells(data: Data) -> TrialCells:
    """A condition that several groups have is split by group, and a repeated one by sitting."""
    cells: dict[tuple[str, str], dict[str, list[StoredTrial]]] = {}
    names, order = data.selection.names, {}
    for person in data.selection.people:
        protocol, occasions, group = (
            person.protocol,
            data.occasions[person.id],
            person.assigned.group,
        )
        conditions = [one.name for one in protocol.conditions]
        groups = [set[str]().union(*one.matches) for one in protocol.groups]
        for one in data.trials.get(person.id, ()):
            if one.counts and one.step in occasions:
                game, sitting = protocol.game(one.game), occasions[one.step].sitting
                name = names.condition(protocol, one.condition, game)
                name += f", in {group}" * (sum(one.condition in own for own in groups) > 1)
                name += f", sitting {sitting}" * (protocol.design.sittings > 1)
                cell = names.game(protocol, game), name
                cells.setdefault(cell, defaultdict(list))[person.id].append(one)
                order[cell] = cell[0], conditions.index(one.condition), name
    return {cell: cells[cell] for cell in sorted(cells, key=order.__getitem__)}


def cell_name(cell: tuple[str, str], cells: TrialCells) -> str:
    return ", ".join(cell) if len({game for game, _ in cells}) > 1 else cell[1]


def mean_of(people: ByPerson, outcome: TrialOutcome, scale: Scale = PERCENT) -> Mean:
    return mean([[v for v in map(outcome, own) if v is not None] for own in people.values()], scale)
