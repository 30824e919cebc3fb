"""A further grading of a study, beside the first."""

import re
from dataclasses import dataclass

_NAME = re.compile(r"(?:(strong|learned)-)?([0-9]{1,11})(?:-seed([0-9]{1,19}))?")
REFEREES = ("learned", "strong")


@dataclass(frozen=True)
class Regrading:
    referee: str
    simulations: int
    seed: int = 0  # 0 keeps each match's own

    @classmethod
    def named(cls, name: object) -> "Regrading | None":
        parts = _NAME.fullmatch(str(name).strip().lower())
        return parts and cls(parts[1] or "strong", int(parts[2]), int(parts[3] or 0))

    @property
    def name(self) -> str:
        """Such as 1000000, for `strong`, or learned-250000-seed1."""
        referee = f"{self.referee}-" * (self.referee != "strong")
        return f"{referee}{self.simulations}" + f"-seed{self.seed}" * bool(self.seed)

    @property
    def strength(self) -> tuple[bool, int]:
        return self.referee == "learned", self.simulations

    @property
    def options(self) -> str:
        """Of `study regrade`."""
        seed = f" --seed {self.seed}" * bool(self.seed)
        return f"--referee {self.referee} --simulations {self.simulations}{seed}"

    def __str__(self) -> str:
        seed = f" and seed {self.seed}" * bool(self.seed)
        return f"{self.referee} with {self.simulations:,} simulations{seed}"
