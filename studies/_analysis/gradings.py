"""Which of a study's gradings an analysis uses. None stands for the first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tandem.studies._analysis.options import Options
from tandem.studies._common.errors import StudyError
from tandem.studies._match.regrading import Regrading
from tandem.studies._protocol.participant import Participant
from tandem.studies._store.database import Store
from tandem.studies._store.grades import first_referees
from tandem.studies._store.results import regradings


@dataclass(frozen=True)
class Gradings:
    chosen: Regrading | None
    first: frozenset[Regrading]  # the referees of the first grades
    others: Sequence[Regrading | None]  # all but the chosen one
    unfinished: Sequence[Regrading]  # that would have been chosen

    def referees(self, grading: Regrading | None) -> frozenset[Regrading]:
        return frozenset({grading}) if grading else self.first

    @property
    def has_cliff(self) -> bool:
        """Whether Q changes its meaning where the solver begins to reach the end."""
        return any(one.referee != "learned" for one in self.referees(self.chosen))


def choose_gradings(store: Store, people: Sequence[Participant], options: Options) -> Gradings:
    """Grades of different strengths are never mixed, so only a whole regrading is taken unasked."""
    moves, regraded, first = 0, Counter[Regrading](), set[Regrading]()
    for person in people:
        with store.reading() as db:
            theirs, counts = regradings(db, person.id)
            first |= first_referees(db, person.id)
        moves += theirs
        regraded.update(counts)
    known = sorted(regraded, key=lambda one: (one.strength, one.seed))
    chosen, unfinished = None, list[Regrading]()
    if options.grades == "strongest":
        for one in known:
            if not one.seed and all(one.strength >= other.strength for other in first):
                whole = regraded[one] == moves
                chosen, unfinished = (one, []) if whole else (chosen, [*unfinished, one])
    elif options.grades != "first" and (chosen := Regrading.named(options.grades)) not in known:
        names = ", ".join(["first", *(one.name for one in known)])
        raise StudyError(f"no regrading was made by {chosen}: use {names}")
    others = [one for one in (None, *known) if one != chosen]
    return Gradings(chosen, frozenset(first), others, unfinished)
