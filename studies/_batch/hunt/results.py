"""What a hunt's blocks store, and what they come to together."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from tandem.games._core.picture import picture
from tandem.games._core.state import Side, replay
from tandem.studies._batch.hunt.faults import Finding, FindingSet
from tandem.studies._batch.hunt.parameters import HuntParameters

# "conditional" is on the target always answering as it did.
Certainty = Literal["exact", "conditional", "sampled"]


class ListedRule(TypedDict):
    """One of XCS's classifiers, in the game's notation."""

    condition: str
    action: str
    prediction: float
    error: float
    fitness: float
    numerosity: int
    experience: int
    seat: Side


class FailureChances(TypedDict):
    """As fractions, for a hunter in this seat who moves at random, and for the best one."""

    seat: Side
    random: str
    best: str


class HunterFigures(TypedDict):
    first_failure: int | None  # the game's number, from 1
    games: int
    failures: int
    seconds: float
    positions: int  # in which the target was asked


class BlockResult(HunterFigures):
    findings: list[Finding]
    random: NotRequired[HunterFigures]  # of the random hunter that plays beside XCS
    rules: NotRequired[list[ListedRule]]  # in XCS's first block
    certainty: NotRequired[Certainty]  # of an exhaustive hunt, like `exact`
    exact: NotRequired[list[FailureChances]]


@dataclass
class SeatTally:
    """What one hunter did in one seat."""

    games: int = 0
    failures: int = 0
    first_failure: int | None = None
    positions: int = 0
    seconds: float = 0.0
    rules: list[ListedRule] = field(default_factory=list)


@dataclass(frozen=True)
class Hunt:
    parameters: HuntParameters
    blocks: Sequence[BlockResult]

    @cached_property
    def findings(self) -> list[Finding]:
        findings = FindingSet()
        for block in self.blocks:
            for finding in block["findings"]:
                findings.add(finding, finding.games)
        return findings.sorted()

    @property
    def proof(self) -> Certainty | None:
        certainty = self.blocks[0].get("certainty")
        return certainty if certainty != "sampled" and not self.findings else None

    @property
    def chances(self) -> list[FailureChances]:
        return self.blocks[0].get("exact", [])

    def best_rules(self, count: int) -> list[ListedRule]:
        """So many for each seat."""
        rules = self.blocks[0].get("rules", [])
        return [
            rule
            for seat in self.parameters.seats
            for rule in [rule for rule in rules if rule["seat"] == seat][:count]
        ]

    def board(self, finding: Finding) -> list[str]:
        """The position in which the target went wrong."""
        return picture(replay(self.parameters.game, finding.moves[: finding.fault_at - 1]))


def as_json(hunt: Hunt, rules: int = 0) -> dict[str, Any]:
    parameters, apart = hunt.parameters, ("findings", "rules", "exact", "certainty")
    return {
        "game": parameters.game.name,
        "target": parameters.target,
        "bug": parameters.bug,
        "agent": parameters.agent,
        "seed": parameters.seed,
        "features": parameters.features,
        "seats": parameters.seats,
        "blocks": [{k: v for k, v in block.items() if k not in apart} for block in hunt.blocks],
        "findings": [asdict(one) | {"board": hunt.board(one)} for one in hunt.findings],
        "proof": hunt.proof,
        "exact": [
            {
                **chances,
                "random_chance": float(Fraction(chances["random"])),
                "best_chance": float(Fraction(chances["best"])),
            }
            for chances in hunt.chances
        ],
        "rules": hunt.best_rules(rules),
    }
