"""What one check of a computer comes to."""

from dataclasses import dataclass
from typing import Literal

Fitness = Literal["ok", "warning", "fault"]  # with a fault, data could be lost or wrong


@dataclass(frozen=True)
class ComputerCheck:
    topic: Literal["folder", "disk", "clock", "screen", "speed"]
    fitness: Fitness
    sentence: str
