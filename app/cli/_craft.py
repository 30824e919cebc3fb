"""The command that tests a crafting system."""

from pathlib import Path

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._reports import OutputOptions, output_options
from tandem.games._crafting import FAULTS
from tandem.studies._batch.craft import AGENTS, EXPERIMENT_WORLDS, MAX_BUDGET, MAX_WORLDS

_FOUND = 1


@click.command()
@click.argument("item", required=False)
@click.option(
    "--recipes",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A folder of minecraft-data, or a book in TOML.  [default: Tandem's own book]",
)
@click.option(
    "--agent", type=click.Choice(AGENTS, False), help="That looks for the recipe.  [default: ddmin]"
)
@click.option(
    "--check", is_flag=True, help="Check the game against each recipe in the book instead."
)
@click.option("--mission", "file", type=options.FILE, help="A TOML file that describes the world.")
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
@options.junit_option
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def craft(
    item: str | None,
    recipes: Path | None,
    agent: str | None,
    check: bool,
    file: Path | None,
    world: str | None,
    fault: str | None,
    preset: str | None,
    worlds: int | None,
    budget: int | None,
    junit: Path | None,
    workers: Workers,
    seed: int,
    db: Path | None,
    output: OutputOptions,
) -> int:
    """Let an agent find an item's recipe by gathering, discarding and crafting.

    Without ITEM it takes every item in the book. The exit status is 1 if the game breaks its book.

    \b
    Example:
      tandem craft pumpkin_pie
    """
    from tandem.studies._batch.craft import (
        CHECK,
        experiment_json,
        experiment_report,
        open_book,
        read_mission,
        report,
        run_experiment,
        runs,
    )
    from tandem.studies._reporting import write_junit

    if preset:
        if any((item, recipes, agent == "ddmin", check, file, world, fault, budget, junit)):
            raise click.UsageError(
                "the thesis's experiments have their own items, worlds and agents"
            )
        with running(db, workers, "worlds") as runner:
            outcome = run_experiment(runner, worlds or EXPERIMENT_WORLDS, seed)
        output.deliver(experiment_report(outcome), 2, experiment_json(outcome))
        return 0
    if check and agent == "paper":
        raise click.UsageError("the agent paper cannot check a book: leave --agent out")
    if fault and world:
        raise click.UsageError("a fault can be seeded only in Tandem's own world")
    book, mission = open_book(recipes), read_mission(file)
    mission = mission.model_copy(update={"budget": budget or mission.budget})
    faults = FAULTS if fault == "all" else (fault,)
    own, who = (world, str(Path.cwd())) if world else None, CHECK if check else agent or AGENTS[0]
    with running(db, workers, "worlds") as runner:
        outcome = runs.craft(runner, book, mission, item, who, faults, own, worlds or 1, seed)
    if junit:
        write_junit([report.as_suite(outcome)], junit)
    output.deliver(report.crafting_report(outcome), 1, report.as_json(outcome))
    return _FOUND if report.findings(outcome) else 0
