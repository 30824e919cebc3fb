"""What the command line needs to know of crafting. It is cheap to import."""

AGENTS = ("ddmin", "paper")
EXPERIMENT_WORLDS = 100
MAX_WORLDS, MAX_TASKS, MAX_BUDGET = 10_000, 100_000, 10_000_000
LEAST_COVERAGE = 80  # percent of the recipes that a check was asked for
VERSION = 2  # raise it when a world or an agent changes a result
