"""The command that trains the `learned` profile."""

from pathlib import Path

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._reports import OutputOptions, output_options


@click.command()
@click.argument("game")
@click.option(
    "--minutes", type=float, default=5, show_default=True, metavar="M", help="Of self-play."
)
@click.option(
    "--games",
    type=click.IntRange(2, 100_000),
    default=100,
    show_default=True,
    metavar="N",
    help="In the final match against strong; an even number.",
)
@click.option(
    "--seconds", type=float, default=0.02, show_default=True, metavar="S", help="Per move in it."
)
@click.option(
    "--save", type=options.FILE, help="FILE.npz  [default: a new file in your data folder]"
)
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def train(
    game: str,
    minutes: float,
    games: int,
    seconds: float,
    save: Path | None,
    workers: Workers,
    seed: int,
    db: Path | None,
    output: OutputOptions,
) -> None:
    """Learn an evaluation by self-play, for the engine learned:weights=FILE.

    It starts from nothing, and ends with a match against strong at equal time. An interrupted run
    goes on from its last stage.

    \b
    Example:
      tandem train tictactoe --minutes 0.02 --games 4 --save tictactoe.npz
    """
    if games % 2:
        raise click.UsageError(f"--games must be even, since they come in pairs, not {games}")
    from tandem.studies._batch.train import run_training

    with running(db, workers, "stages") as runner:
        summary = run_training(runner, game, minutes, games // 2, seconds, seed, save)
    output.deliver(summary)
