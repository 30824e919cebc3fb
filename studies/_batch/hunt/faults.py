"""What a hunt finds."""

from dataclasses import dataclass, replace

from tandem.games._core.state import Side


class Fault(Exception):
    """The target gave no move, so the game cannot go on. That is a finding, whatever was asked."""

    def __init__(self, feature: str, cause: str, detail: str = "") -> None:
        super().__init__(feature, cause, detail)
        self.feature, self.cause, self.detail = feature, cause, detail


@dataclass(frozen=True)
class Finding:
    feature: str
    cause: str  # findings of one feature, cause and seat are one group
    seat: Side  # the hunter's
    moves: tuple[str, ...]  # up to the fault, or to the end of a game that was lost
    fault_at: int  # the move's number, from 1; one past `moves` if the target gave none
    detail: str = ""
    games: int = 1  # that showed this cause
    seed: int | None = None  # that the target was given for this game

    @property
    def group(self) -> tuple[str, str, Side]:
        return self.feature, self.cause, self.seat


class FindingSet:
    """The shortest game of each group, and how many there were."""

    MOST = 20  # for each feature, so that a chatty one cannot hide another

    def __init__(self) -> None:
        self._shortest: dict[tuple[str, str, Side], Finding] = {}

    def add(self, finding: Finding, games: int = 1) -> None:
        known = self._shortest.get(finding.group)
        if known or sum(group[0] == finding.feature for group in self._shortest) < self.MOST:
            best = min(known or finding, finding, key=lambda one: len(one.moves))
            games += known.games if known else 0
            self._shortest[finding.group] = replace(best, games=games)

    def sorted(self) -> list[Finding]:
        return sorted(self._shortest.values(), key=lambda one: (len(one.moves), one.group))
