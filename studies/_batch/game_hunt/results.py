"""What the blocks of a hunt in a game store, and what they come to together."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tandem.engine._hunters.conditions import FailureRule
from tandem.studies._batch.game_hunt.parameters import GameHuntParameters
from tandem.studies._batch.probe.cases import Case
from tandem.studies._batch.probe.checks import REACH

MOST_FINDINGS = 20  # for each feature, so that a chatty one cannot hide another
UNREACHED = "it was never reached"


@dataclass(frozen=True)
class Failed:
    """A failure as it happened."""

    feature: str
    cause: str
    detail: str
    case: Case
    fatal: bool = False  # it cost the process
    history: Sequence[Case] = ()  # the games before it
    games: int = 1
    stored: bool = False

    @property
    def group(self) -> tuple[str, str]:
        return self.feature, self.cause


@dataclass(frozen=True)
class GameFinding:
    feature: str
    cause: str
    detail: str
    seed: int
    actions: tuple[str, ...]
    games: int  # that showed this cause
    recurs: bool  # in a new process
    stored: bool = False  # it is one of an earlier hunt
    rules: tuple[FailureRule, ...] = ()


@dataclass
class GameBlock:
    features: list[str]
    idle: list[str]  # those of them that had nothing to check
    findings: list[GameFinding] = field(default_factory=list)
    reached: dict[str, tuple[int, list[str]]] = field(
        default_factory=dict
    )  # goals, and a way there
    games: int = 0
    ended: int = 0
    steps: int = 0
    replayed: int = 0  # of those steps, the ones that only returned to a known place
    longest: int = 0
    seconds: float = 0.0  # of play, without starting the process
    setbacks: int = 0
    stored: int = 0  # findings of earlier hunts that were tried first
    mended: int = 0
    taken: list[str] = field(default_factory=list)
    untaken: list[str] = field(default_factory=list)
    lines_run: dict[str, list[int]] = field(default_factory=dict)
    lines_missed: dict[str, list[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class GameHunt:
    parameters: GameHuntParameters
    blocks: Sequence[GameBlock]

    def total(self, name: str) -> int:
        return sum(getattr(block, name) for block in self.blocks)

    @property
    def features(self) -> list[str]:
        return self.blocks[0].features

    @property
    def idle(self) -> list[str]:
        return [name for name in self.features if all(name in one.idle for one in self.blocks)]

    @cached_property
    def reached(self) -> dict[str, tuple[int, list[str]]]:
        ways = [way for block in self.blocks for way in block.reached.items()]
        return dict(sorted(ways, key=lambda way: -len(way[1][1])))

    @cached_property
    def findings(self) -> list[GameFinding]:
        groups: dict[tuple[str, str], GameFinding] = {}
        for finding in (one for block in self.blocks for one in block.findings):
            known = groups.get(group := (finding.feature, finding.cause))
            best = min(
                known or finding, finding, key=lambda one: (not one.recurs, len(one.actions))
            )
            groups[group] = replace(best, games=finding.games + (known.games if known else 0))
        goals = (name for name in self.features if name.startswith(REACH))
        return sorted(
            groups.values(), key=lambda one: (len(one.actions), one.feature, one.cause)
        ) + [
            GameFinding(goal, UNREACHED, "", self.parameters.seed, (), 0, True)
            for goal in goals
            if goal not in self.reached
        ]

    @cached_property
    def taken(self) -> set[str]:
        return {action for block in self.blocks for action in block.taken}

    @property
    def untaken(self) -> list[str]:
        return sorted({action for block in self.blocks for action in block.untaken} - self.taken)

    @cached_property
    def lines(self) -> dict[str, tuple[set[int], set[int]]]:
        """By file: those that were run, and those that never were."""
        lines: dict[str, tuple[set[int], set[int]]] = {}
        for block in self.blocks:
            for side, by_file in enumerate((block.lines_run, block.lines_missed)):
                for file, numbers in by_file.items():
                    lines.setdefault(file, (set(), set()))[side].update(numbers)
        return {file: (run, missed - run) for file, (run, missed) in sorted(lines.items())}
