"""The command that tests a crafting system."""

from pathlib import Path
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._reports import OutputOptions, output_options
from tandem.games._crafting import FAULTS
from tandem.studies._batch.craft import (
    AGENTS,
    EXPERIMENT_WORLDS,
    LEAST_COVERAGE,
    MAX_BUDGET,
    MAX_WORLDS,
)


@click.command()
@click.argument("item", required=False)
@click.option(
    "--recipes",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A book in TOML, a Minecraft data pack, or minecraft-data.  [default: Tandem's own book]",
)
@click.option(
    "--agent", type=click.Choice(AGENTS, False), help="That looks for the recipe.  [default: ddmin]"
)
@click.option(
    "--check", is_flag=True, help="Check the game against each recipe in the book instead."
)
@click.option("--mission", type=options.FILE, help="A TOML file that describes the world.")
@click.option("--world", metavar="FILE.py:CLASS", help="Your own game, in place of Tandem's world.")
@click.option(
    "--fault",
    type=click.Choice([*FAULTS, "all"], False),
    metavar="NAME",
    help=f"Seed Tandem's world with one of {', '.join(FAULTS)}, or with `all` in turn.",
)
@click.option("--preset", type=click.Choice(["paper"], False), help="Run the thesis's experiments.")
@options.count_option(
    "--worlds", 1, MAX_WORLDS, f"For each item.  [default: 1; {EXPERIMENT_WORLDS} with the preset]"
)
@options.count_option("--budget", 1, MAX_BUDGET, "Ticks in each world.  [default: 200000]")
@options.count_option(
    "--min-coverage", 0, 100, f"Percent of the recipes.  [default: {LEAST_COVERAGE} with --check]"
)
@options.junit_option
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def craft(
    junit: Path | None, workers: Workers, db: Path | None, output: OutputOptions, **request: Any
) -> int:
    """Let an agent find an item's recipe by gathering, discarding and crafting.

    Without ITEM it takes every item in the book. The exit status is 1 if the game breaks its book,
    or too little of the book could be checked.

    \b
    Example:
      tandem craft pumpkin_pie
    """
    from tandem.studies._batch.craft import CraftRequest, run_crafting

    with running(db, workers, "worlds") as runner:
        summary = run_crafting(runner, CraftRequest(junit=bool(junit), **request))
    return output.deliver(summary, junit)
