from .command import CraftRequest, run_crafting
from .spec import AGENTS, EXPERIMENT_WORLDS, LEAST_COVERAGE, MAX_BUDGET, MAX_WORLDS

__all__ = [
    "AGENTS",
    "EXPERIMENT_WORLDS",
    "LEAST_COVERAGE",
    "MAX_BUDGET",
    "MAX_WORLDS",
    "CraftRequest",
    "run_crafting",
]
