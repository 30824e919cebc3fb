"""A participant as the database has them: their slot, and how far they have come."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import listed
from tandem.studies._protocol.assignment import Slot, slot
from tandem.studies._protocol.codes import clean_code, same_code
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.script import Step, remaining, script

ParticipantKind = Literal["live", "pilot", "simulated"]
KINDS: tuple[ParticipantKind, ...] = get_args(ParticipantKind)
WithdrawalReason = Literal["declined", "withdrew", "dropped-out", "screened-out"]
Status = Literal["unfinished", "between sittings", "finished", "withdrawn", "erased"]


@dataclass(frozen=True)
class Participant:
    id: str
    code: str | None  # None once erased
    kind: ParticipantKind
    protocol: FrozenProtocol  # the version under which they began, and go on
    slot: int
    replaces: str | None  # the id of the one who held the slot before
    left_because: WithdrawalReason | None
    finished: Mapping[str, bool]  # for each finished step, whether it was declined
    computer: int | None  # of their latest visit

    @cached_property
    def assigned(self) -> Slot:
        return slot(self.protocol, self.slot, self.kind == "live")

    @cached_property
    def steps(self) -> list[Step]:
        return script(self.protocol, self.assigned)

    @cached_property
    def step(self) -> Step:
        screened = self.left_because == "screened-out"
        return self.steps[-1] if screened else remaining(self.steps, self.finished)[0]

    @property
    def status(self) -> Status:
        if self.withdrawn:
            return "erased" if self.code is None else "withdrawn"
        if self.step.kind == "thanks":
            return "finished"
        return "between sittings" if self.step.kind == "farewell" else "unfinished"

    @property
    def withdrawn(self) -> bool:
        return self.left_because is not None

    @property
    def standing(self) -> str:
        """The status for people to read, which tells a drop-out from someone who withdrew."""
        sent = self.status == "withdrawn" and self.left_because in ("dropped-out", "screened-out")
        return str(self.left_because).replace("-", " ") if sent else self.status

    @property
    def resumable(self) -> bool:
        return self.status in ("unfinished", "between sittings")

    @property
    def matches(self) -> tuple[int, int]:
        """Of the counted matches that everyone must play: those played, and all."""
        counted = [step.key for step in self.steps if step.counted]
        return sum(key in self.finished for key in counted), len(counted)

    @property
    def label(self) -> str:
        return self.code or f"erased {self.id[:6]}"


def find(people: Sequence[Participant], code: str) -> Participant:
    """By code, or by id where a merge has brought two people with one code together."""
    code = clean_code(code)
    matching = [one for one in people if same_code(one.code, code) or one.id == code]
    if not matching:
        raise StudyError(f"no participant in this database has the code {code!r}{_erased(people)}")
    if matching[1:]:
        ids = " or ".join(
            f"{one.id} (slot {one.slot}, computer {one.computer})" for one in matching
        )
        raise StudyError(f"several people have the code {code!r}: give the id, {ids}")
    return matching[0]


def _erased(people: Iterable[Participant]) -> str:
    """Erasing leaves no trace of the code, so Tandem cannot tell them from a mistyped one."""
    slots = sorted({one.slot for one in people if one.status == "erased"})
    where = f"slot{'s' * bool(slots[1:])} {listed([str(slot) for slot in slots])}"
    return f". If they held {where}, they are already erased, and so is their code" * bool(slots)


def leading_kind(people: Iterable[Participant]) -> ParticipantKind:
    """What a study counts as: live if anyone is or nobody has begun, else pilot, else simulated."""
    present = {one.kind for one in people}
    return next((kind for kind in KINDS if kind in present), "live")


def clashes(people: Iterable[Participant]) -> list[str]:
    """What only the experimenter can settle. Each message stays the same until they do."""
    slots: dict[int, list[Participant]] = defaultdict(list)
    codes: dict[str, list[Participant]] = defaultdict(list)
    versions: dict[int, set[str]] = defaultdict(set)
    for one in sorted(people, key=lambda one: (one.label, one.id)):
        if one.kind == "live":
            versions[one.protocol.version].add(one.protocol.id)
            if not one.withdrawn:
                slots[one.slot].append(one)
                codes[one.label.casefold()].append(one)
    conflicts = [
        f"slot {slot} is held by {_both(one.label for one in held)}, and none replaces another"
        for slot, held in sorted(slots.items())
        if held[1:]
    ]
    conflicts += [
        f"the code {held[0].label} was given in slots {_both(str(one.slot) for one in held)}"
        for held in codes.values()
        if len({one.slot for one in held}) > 1
    ]
    conflicts += [
        f"different protocols ran as version {version}: {_both(id_[:8] for id_ in sorted(ids))}"
        for version, ids in sorted(versions.items())
        if len(ids) > 1
    ]
    return conflicts


def _both(names: Iterable[str]) -> str:
    return " and ".join(names)
