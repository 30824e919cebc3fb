"""The people whom a simulation stands in for."""

from dataclasses import dataclass

from tandem.engine._common.errors import SettingsError
from tandem.engine._players.naming import LEVELS

Range = tuple[float, float]


@dataclass(frozen=True)
class Traits:
    """Each trait is drawn evenly from its range, once for a participant."""

    skill: Range = (1, 4)  # the opponent level at which they find a move of their own
    trust: Range = (0.5, 1)  # the chance of playing the advice and not that move
    steering: Range = (0, 0.6)  # the chance of steering between two intervals

    def __post_init__(self) -> None:
        limits = {"skill": (LEVELS[0], LEVELS[-1]), "trust": (0, 1), "steering": (0, 1)}
        for name, (least, most) in limits.items():
            low, high = getattr(self, name)
            if not least <= low <= high <= most:
                raise SettingsError(
                    f"{name} is a range from {least} to {most}, the lower end first, "
                    f"not {low:g} to {high:g}"
                )

    def __str__(self) -> str:
        return (
            "alone they play at opponent level {:g} to {:g}; they take the advice on {:.0%} to "
            "{:.0%} of moves, and steer at {:.0%} to {:.0%} of chances"
        ).format(*self.skill, *self.trust, *self.steering)
