"""Commands that measure engines and games."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._output import compile_notice, print_json, print_table, progress_report
from tandem.app.cli._reports import OutputOptions, output_options
from tandem.engine._mcts import MAX_THREADS, Budget
from tandem.games._core import entries, find_game

_MATCH_BUDGET = Budget(simulations=10_000)
_MAX_GAMES = 100_000


def _games_option(least: int, text: str) -> Callable[[options.C], options.C]:
    kind = click.IntRange(least, _MAX_GAMES)
    return click.option(
        "--games", type=kind, default=200, show_default=True, metavar="N", help=text
    )


@click.command()
@click.argument("game")
@click.argument("a")
@click.argument("b")
@_games_option(2, "How many; an even number, since they come in pairs.")
@options.budget_options(_MATCH_BUDGET)
@click.option(
    "--opening",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Begin each pair with the same N random moves.",
)
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def arena(
    game: str,
    a: str,
    b: str,
    games: int,
    simulations: int | None,
    seconds: float | None,
    opening: int,
    workers: Workers,
    seed: int,
    db: Path | None,
    output: OutputOptions,
) -> None:
    """Play engine A against engine B, in pairs with the seats swapped.

    An engine is a level such as level3, paper, classic, strong, learned, random, newcomer
    (simulated), openspiel or gtp:COMMAND. Options follow a colon, as in
    strong:seconds=0.1,exploration=0.5. The budget options below apply to classic, strong, learned
    and openspiel. An interrupted run goes on where it stopped.

    \b
    Example:
      tandem arena connect4 strong classic --simulations 500 --games 20
    """
    if games % 2:
        raise click.UsageError(f"--games must be even, since they come in pairs, not {games}")
    budget = options.budget(simulations, seconds, _MATCH_BUDGET)
    from tandem.studies._batch import run_arena

    with running(db, workers) as runner:
        summary = run_arena(runner, game, a, b, budget, games // 2, opening, seed)
    output.deliver(summary)


@click.command()
@click.argument("game")
@click.option("--engine", default="classic", show_default=True, help="Any that `arena` takes.")
@_games_option(1, "How many.")
@options.budget_options(_MATCH_BUDGET)
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def balance(
    game: str,
    engine: str,
    games: int,
    simulations: int | None,
    seconds: float | None,
    workers: Workers,
    seed: int,
    db: Path | None,
    output: OutputOptions,
) -> None:
    """Test a game's fairness by letting one engine play both sides.

    An interrupted run goes on where it stopped.

    \b
    Example:
      tandem balance nineboard --simulations 500 --games 20
    """
    budget = options.budget(simulations, seconds, _MATCH_BUDGET)
    from tandem.studies._batch import run_balance

    with running(db, workers) as runner:
        summary = run_balance(runner, game, engine, budget, games, seed)
    output.deliver(summary)


@click.command()
@click.argument("games", nargs=-1)
@click.option("--simulations", type=int, default=50_000, show_default=True, help="In each search.")
@click.option("--repeats", type=click.IntRange(1, 100), default=3, show_default=True, metavar="N")
@click.option(
    "--threads",
    type=click.IntRange(1, MAX_THREADS),
    default=2,
    show_default=True,
    metavar="N",
    help="To compare with one.",
)
@options.seed_option
@options.json_option
def bench(
    games: tuple[str, ...], simulations: int, repeats: int, threads: int, seed: int, as_json: bool
) -> None:
    """Measure the speed of GAMES, or of all, and print the search's signature.

    OpenSpiel is measured beside them if it is installed. Run nothing else meanwhile.

    \b
    Example:
      tandem bench connect4 --simulations 10000
    """
    chosen = [find_game(name) for name in games or entries()]
    Budget(simulations)
    from tandem.studies._batch import measure

    rows: list[dict[str, Any]] = []
    with compile_notice(), progress_report("games") as progress:
        progress(0, len(chosen))
        for game in chosen:
            rows.append(measure(game, simulations, repeats, threads, seed))
            progress(len(rows), len(chosen))
    if as_json:
        print_json({"simulations": simulations, "threads": threads, "games": rows})
        return
    headings = ("game", "classic/s", "strong/s", f"{threads} threads", "OpenSpiel/s", "ratio")
    print_table((*headings, "signature"), map(_bench_row, rows), numeric=range(1, 6))


def _bench_row(row: dict[str, Any]) -> tuple[str, ...]:
    def shown(value: float | None, form: str) -> str:
        return "-" if value is None else form.format(value)

    speed = row["simulations_per_second"]
    return (
        row["game"],
        shown(speed["classic"], "{:,.0f}"),
        shown(speed["strong"], "{:,.0f}"),
        shown(row["thread_speedup"], "{:.2f}x"),
        shown(speed.get("openspiel"), "{:,.0f}"),
        shown(row["times_openspiel"], "{:.1f}x"),
        row["signature"],
    )
