"""Commands that evolve a player of a board game, and judge one."""

from pathlib import Path
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, given, running, workers_option
from tandem.app.cli._reports import OutputOptions, output_options
from tandem.engine._alphabeta import MAX_DEPTH
from tandem.studies._batch.evolve import COMPARING_RUNS, DEFAULTS, JUDGING_GAMES, SHIFTS
from tandem.studies._match import HEURISTIC

_MOST_JUDGED = 10_000_000


def _defaults(name: str) -> str:
    values = (f"{getattr(usual, name)} for {genome}" for genome, (usual, _) in DEFAULTS.items())
    return f"[default: {', '.join(values)}]"


@click.command()
@click.argument("game")
@click.option(
    "--genome", type=click.Choice(list(DEFAULTS), False), default="squares", show_default=True
)
@options.count_option(
    "--runs", 1, 1000, f"[default: {', '.join(f'{n} for {g}' for g, (_, n) in DEFAULTS.items())}]"
)
@options.count_option("--generations", 1, 10_000, _defaults("generations"))
@options.count_option("--individuals", 2, 10_000, _defaults("individuals"))
@options.count_option("--games", 2, 100_000, f"For each fitness.  {_defaults('games')}")
@click.option("--mutation", type=float, metavar="P", help=f"Of a gene.  {_defaults('mutation')}")
@options.count_option("--keep", 0, 10_000, f"The best that go on unchanged.  {_defaults('keep')}")
@click.option("--coefficients", metavar="A,B,C,D", help="Of score, margin, corners and mobility.")
@click.option(
    "--shift",
    type=click.Choice([*SHIFTS, "compare"], False),
    default="none",
    show_default=True,
    help=f"When the coefficients shift. To compare, {COMPARING_RUNS} runs are made under each.",
)
@options.count_option("--depth", 1, MAX_DEPTH, "Plies that both sides look ahead.  [default: 1]")
@options.count_option("--judging-games", 2, _MOST_JUDGED, f"[default: {JUDGING_GAMES}]")
@click.option("--save", type=options.FILE, help="[default: a new file in your data folder]")
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def evolve(
    coefficients: str | None,
    workers: Workers,
    db: Path | None,
    output: OutputOptions,
    **request: Any,
) -> None:
    """Evolve a player's evaluation with a genetic algorithm, and save the champion.

    \b
    Example:
      tandem evolve reversi --generations 10 --individuals 30 --runs 2 --save champion.toml
    """
    from tandem.studies._batch.evolve import run_evolution

    if coefficients is not None:
        request["coefficients"] = tuple(options.numbers("--coefficients", coefficients))
    with running(db, workers, "runs") as runner:
        summary = run_evolution(runner, **given(request))
    output.deliver(summary)


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("rival", default=HEURISTIC)
@options.count_option("--games", 2, _MOST_JUDGED, f"[default: {JUDGING_GAMES}]")
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def judge(
    game: str,
    player: str,
    rival: str,
    games: int | None,
    workers: Workers,
    seed: int,
    db: Path | None,
    output: OutputOptions,
) -> None:
    """Score a player against a rival by the method of the Othello League.

    Each is a saved player's FILE.toml, heuristic or random. The rival is heuristic unless named.

    \b
    Example:
      tandem judge reversi heuristic random --games 10000
    """
    from tandem.studies._batch.evolve import run_judging

    with running(db, workers, "blocks") as runner:
        summary = run_judging(runner, game, (player, rival), games, seed)
    output.deliver(summary)
