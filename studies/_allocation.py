"""The assignment table of a running study, and the rules for taking a place in it."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tandem.studies._assignment import MAX_SLOTS, Slot, computer_of, cycle, slot
from tandem.studies._errors import StudyError
from tandem.studies._participant import Participant
from tandem.studies._protocol.model import Terms
from tandem.studies._roster import Listing, same_code

_MOST_FREE_ROWS = 500


@dataclass(frozen=True)
class Place:
    """A row of the table: a person in a slot, or a slot that waits for one."""

    slot: Slot
    computer: int  # to which the slot is dealt
    person: Participant | None = None
    code: str | None = None  # from the roster, for a slot that nobody has held


@dataclass(frozen=True)
class Allocation:
    terms: Terms  # for newcomers
    computers: int
    roster: Mapping[int, Listing]
    people: Sequence[Participant] = ()

    def computer(self, number: int) -> int:
        listed = self.roster.get(number)
        return (listed and listed.computer) or computer_of(self.terms, number, self.computers)

    def holders(self, number: int) -> list[Participant]:
        return [one for one in self.people if one.kind == "live" and one.slot == number]

    def vacancy(self, number: int) -> Place:
        listed = None if self.holders(number) else self.roster.get(number)
        return Place(
            slot(self.terms, number), self.computer(number), code=listed.code if listed else None
        )

    def places(self) -> list[Place]:
        """Whole cycles, far enough to give each computer a free slot. Then those not live."""
        used = {one.slot for one in self.people if one.kind == "live"}
        size = cycle(self.terms)
        needed = max(self.roster, default=0) or max(used, default=0) + self.computers
        shown = needed if self.roster else min(needed + -needed % size, needed + _MOST_FREE_ROWS)
        found = []
        for number in sorted(used.union(range(1, shown + 1))):
            held = self.holders(number)
            found += [self._place(one) for one in held]
            if all(one.withdrawn for one in held):
                found.append(self.vacancy(number))
        return found + [self._place(one) for one in self.people if one.kind != "live"]

    def _place(self, person: Participant) -> Place:
        return Place(slot(person.terms, person.slot), self.computer(person.slot), person)

    def next_slot(self, computer: int) -> int:
        """A slot that someone has left comes first, to keep the balance. With a roster it comes
        last, since those on the list are expected."""
        live = [one for one in self.people if one.kind == "live"]
        held = {one.slot for one in live if not one.withdrawn}
        left = {one.slot for one in live} - held
        unused = sorted(self.roster.keys() - held - left)
        order = itertools.chain(unused, sorted(left), () if self.roster else range(1, MAX_SLOTS))
        for number in order:
            if number not in held and self.computer(number) == computer:
                return number
        raise StudyError(f"every slot for computer {computer} is taken: add to the roster")

    def slot_of(self, code: str) -> int | None:
        listed = (row for row in self.roster.values() if same_code(row.code, code))
        return next((row.slot for row in listed), None)

    def predecessor(self, number: int, replacing: str | None) -> str | None:
        """Whom a newcomer to the slot replaces. Only `replacing` may still be holding it."""
        held = self.holders(number)
        for one in held:
            if not one.withdrawn and one.id != replacing:
                raise StudyError(f"slot {number} is held by {one.label}: resume or replace them")
        replaced = {one.replaces for one in held}
        if any(one.id == replacing for one in held) and replacing not in replaced:
            return replacing
        return next((one.id for one in reversed(held) if one.id not in replaced), None)

    def replaceable(self, person: Participant) -> bool:
        held = self.holders(person.slot)
        others = [one for one in held if one.id != person.id]
        return len(others) < len(held) and all(
            one.withdrawn and one.replaces != person.id for one in others
        )

    def check_code(self, code: str, number: int | None) -> None:
        if any(same_code(one.code, code) for one in self.people):
            raise StudyError(f"the code {code!r} is in use: resume them, or give another")
        if self.slot_of(code) not in (None, number):
            raise StudyError(f"the roster gives the code {code!r} to slot {self.slot_of(code)}")

    def check_roster(self) -> None:
        """Deleting a row of a roster without slots would move everyone below it."""
        for one in self.people:
            listed = self.slot_of(one.code) if one.kind == "live" and one.code else None
            if listed not in (None, one.slot):
                raise StudyError(
                    f"the roster now gives {one.label} slot {listed}, but they began in slot "
                    f"{one.slot}: put its rows back, or give it a column of slots"
                )

    def reassigned(self) -> list[int]:
        """The used slots to which this version gives another group or other matches."""
        older = (one for one in self.people if one.kind == "live" and one.terms.id != self.terms.id)
        return sorted({p.slot for p in older if slot(p.terms, p.slot) != slot(self.terms, p.slot)})

    def check_unchanged(self) -> None:
        """The first live participant freezes a version."""
        frozen = [one.terms for one in self.people if one.kind == "live"]
        newest = max(frozen, key=lambda terms: terms.version, default=None)
        if newest is None or self.terms.version > newest.version:
            return
        if self.terms.version < newest.version:
            raise StudyError(
                f"this protocol is version {self.terms.version}, but version {newest.version} "
                "has begun: use the newer file"
            )
        if all(terms.id != self.terms.id for terms in frozen):
            keys = [k for k in Terms.model_fields if getattr(newest, k) != getattr(self.terms, k)]
            raise StudyError(
                f"the protocol was frozen at its first live participant, and has changed since in "
                f"{', '.join(keys)}: undo that, or set version = {newest.version + 1} to go on as "
                "a new version, or change the name if this is another study"
            )


def describe(place: Slot) -> list[str]:
    """A line for each block."""
    lines = []
    for block in place.blocks:
        kinds = {"training ": block.training, "": block.counted, "optional ": block.optional}
        parts = [kind + ", ".join(names) for kind, names in kinds.items() if names]
        sitting = f"{block.sitting}. " if place.blocks[-1].sitting > 1 else ""
        lines.append(f"{sitting}{block.game}: {' | '.join(parts)}")
    return lines
