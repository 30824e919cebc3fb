"""The assignment table of a running study, and the rules for taking a place in it."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tandem.studies._common.errors import StudyError
from tandem.studies._protocol.assignment import MAX_SLOTS, Assignment, Slot
from tandem.studies._protocol.codes import same_code
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.roster.reading import Listing

CONCEALED = "(concealed)"
_MOST_FREE_ROWS = 500
_LONGEST_SUMMARY = 300


@dataclass(frozen=True)
class Place:
    """A row of the table: a person in a slot, or a slot that waits for one."""

    assignment: Assignment = field(compare=False)
    number: int
    computer: int  # to which the slot is dealt
    person: Participant | None = None
    code: str | None = None  # from the roster, for a slot that nobody has held
    revealed: bool = False

    @property
    def concealed(self) -> bool:
        """Whoever enrols people must not know what the next one will get."""
        return self.assignment.concealed and not (self.person or self.revealed)

    @property
    def slot(self) -> Slot:
        return self.assignment.slot(self.number)

    @property
    def group(self) -> str:
        return CONCEALED if self.concealed else self.assignment.group(self.number)

    @property
    def lines(self) -> list[str]:
        """One for each block."""
        return [CONCEALED] if self.concealed else list(self.assignment.describe(self.number))

    @property
    def summary(self) -> str:
        """As many of `lines` as fit in one."""
        text = ""
        for line in () if self.concealed else self.assignment.describe(self.number):
            text = f"{text};  {line}" if text else line
            if len(text) > _LONGEST_SUMMARY:
                return f"{text[:_LONGEST_SUMMARY]}…"
        return text


@dataclass(frozen=True)
class Allocation:
    protocol: FrozenProtocol  # for newcomers
    computers: int
    roster: Mapping[int, Listing]
    people: Sequence[Participant] = ()

    @cached_property
    def assignment(self) -> Assignment:
        return Assignment(self.protocol)

    @cached_property
    def _assignments(self) -> dict[tuple[str, bool], Assignment]:
        """Of each version that someone has begun, by the text that its id is made from."""
        versions = {(p.protocol.content, p.kind == "live"): p.protocol for p in self.people}
        return {key: Assignment(protocol, key[1]) for key, protocol in versions.items()}

    @cached_property
    def _holders(self) -> dict[int, list[Participant]]:
        holders: dict[int, list[Participant]] = {}
        for one in self.people:
            if one.kind == "live":
                holders.setdefault(one.slot, []).append(one)
        return holders

    @cached_property
    def _listed_slots(self) -> dict[str, int]:
        return {row.code.casefold(): row.slot for row in self.roster.values()}

    def computer(self, number: int) -> int:
        listed = self.roster.get(number)
        return (listed and listed.computer) or self.assignment.computer(number, self.computers)

    def holders(self, number: int) -> list[Participant]:
        return self._holders.get(number, [])

    def vacancy(self, number: int, live: bool = True) -> Place:
        listed = None if self.holders(number) else self.roster.get(number)
        code = listed.code if listed else None
        assignment = self.assignment if live else Assignment(self.protocol, live)
        return Place(assignment, number, self.computer(number), code=code)

    def places(self) -> list[Place]:
        """Whole cycles, far enough to give each computer a free slot. Then those not live."""
        used = {one.slot for one in self.people if one.kind == "live"}
        size = self.assignment.cycle
        needed = max(self.roster, default=0) or max(used, default=0) + self.computers
        shown = needed if self.roster else min(needed + -needed % size, needed + _MOST_FREE_ROWS)
        rows = []
        for number in sorted(used.union(range(1, min(shown, MAX_SLOTS) + 1))):
            held = self.holders(number)
            rows += [self._place(one) for one in held]
            if all(one.withdrawn for one in held):
                rows.append(self.vacancy(number))
        return rows + [self._place(one) for one in self.people if one.kind != "live"]

    def _place(self, person: Participant) -> Place:
        assignment = self._assignments[person.protocol.content, person.kind == "live"]
        return Place(assignment, person.slot, self.computer(person.slot), person)

    def next_slot(self, computer: int) -> int:
        """A slot that someone has left comes first, to keep the balance. With a roster it comes
        last, since those on the list are expected."""
        live = [one for one in self.people if one.kind == "live"]
        held = {one.slot for one in live if not one.withdrawn}
        left = {one.slot for one in live} - held
        unused = sorted(self.roster.keys() - held - left)
        unlisted = () if self.roster else range(1, MAX_SLOTS + 1)
        for number in itertools.chain(unused, sorted(left), unlisted):
            if number not in held and self.computer(number) == computer:
                return number
        raise StudyError(f"every slot for computer {computer} is taken: add to the roster")

    def slot_of(self, code: str) -> int | None:
        return self._listed_slots.get(code.casefold())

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
                    f"{one.slot}: put its rows back, or give it a column of slots that says so"
                )

    def reassigned(self) -> list[int]:
        """The used slots to which this version gives another group or other matches."""
        live = (one for one in self.people if one.kind == "live")
        older = (self._place(one) for one in live if one.protocol.content != self.protocol.content)
        return sorted({old.number for old in older if old.slot != self.vacancy(old.number).slot})

    def check_unchanged(self) -> None:
        """The first live participant freezes a version."""
        frozen = [one.protocol for one in self.people if one.kind == "live"]
        newest = max(frozen, key=lambda protocol: protocol.version, default=None)
        if newest is None or self.protocol.version > newest.version:
            return
        if self.protocol.version < newest.version:
            raise StudyError(
                f"this protocol is version {self.protocol.version}, but version {newest.version} "
                "has begun: use the newer file"
            )
        if all(protocol.id != self.protocol.id for protocol in frozen):
            keys = [
                k
                for k in FrozenProtocol.model_fields
                if getattr(newest, k) != getattr(self.protocol, k)
            ]
            raise StudyError(
                f"the protocol was frozen at its first live participant, and has changed since in "
                f"{', '.join(keys)}: undo that, or set version = {newest.version + 1} to go on as "
                "a new version, or change the name if this is another study"
            )
