"""Commands that evolve a player of a board game, and judge one."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._output import print_json
from tandem.app.cli._reports import OutputOptions, output_options
from tandem.engine._alphabeta import MAX_DEPTH
from tandem.games._core import load
from tandem.studies._batch.evolve import DEFAULTS, JUDGING_GAMES, SHIFTS, Genome
from tandem.studies._match import HEURISTIC

_COMPARE, _COMPARING_RUNS = "compare", 25
_MOST_JUDGED = 10_000_000


def _defaults(name: str) -> str:
    values = (f"{getattr(spec, name)} for {genome}" for genome, (spec, _) in DEFAULTS.items())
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
    type=click.Choice([*SHIFTS, _COMPARE], False),
    default="none",
    show_default=True,
    help=f"When the coefficients shift. To {_COMPARE}, {_COMPARING_RUNS} runs are made under each.",
)
@options.count_option("--depth", 1, MAX_DEPTH, "Plies that both sides look ahead.  [default: 1]")
@options.count_option("--judging-games", 2, _MOST_JUDGED, f"[default: {JUDGING_GAMES}]")
@click.option("--save", type=options.FILE, help="[default: a new file in your data folder]")
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def evolve(
    game: str,
    genome: Genome,
    runs: int | None,
    coefficients: str | None,
    shift: str,
    save: Path | None,
    workers: Workers,
    db: Path | None,
    output: OutputOptions,
    **settings: Any,
) -> None:
    """Evolve a player's evaluation with a genetic algorithm, and save the champion.

    \b
    Example:
      tandem evolve reversi --generations 10 --individuals 30 --runs 2 --save champion.toml
    """
    from tandem.studies._batch.evolve import Evolution, evolution_report
    from tandem.studies._batch.evolve import evolve as run_evolution
    from tandem.studies._common import check_replaceable
    from tandem.studies._match import read_player

    given = {key: value for key, value in settings.items() if value is not None}
    if coefficients is not None:
        given["coefficients"] = tuple(options.numbers("--coefficients", coefficients))
    spec, usual_runs = DEFAULTS[genome]
    given.setdefault("keep", min(spec.keep, given.get("individuals", spec.individuals) - 1))
    shifts = SHIFTS if shift == _COMPARE else (shift,)
    spec = replace(spec, game=load(game).name, shifts=shifts, **given)
    if save:
        check_replaceable(save, read_player)
    with running(db, workers, "runs") as runner:
        runs = runs or (_COMPARING_RUNS if shift == _COMPARE else usual_runs)
        evolution = Evolution(run_evolution(runner, spec, runs))
    replacing = ", in place of the player that was there" * bool(save and save.exists())
    file = evolution.save(save)
    click.echo(f"The champion is in {file}{replacing}.", err=True)
    output.deliver(
        evolution_report(evolution.outcome), 1, evolution.as_json() | {"file": str(file)}
    )


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("rival", default=HEURISTIC)
@options.count_option("--games", 2, _MOST_JUDGED, f"[default: {JUDGING_GAMES}]")
@workers_option
@options.seed_option
@options.db_option("batch.db")
@options.json_option
def judge(
    game: str,
    player: str,
    rival: str,
    games: int | None,
    workers: Workers,
    seed: int,
    db: Path | None,
    as_json: bool,
) -> None:
    """Score a player against a rival by the method of the Othello League.

    Each is a saved player's FILE.toml, heuristic or random. The rival is heuristic unless named.

    \b
    Example:
      tandem judge reversi heuristic random --games 10000
    """
    from tandem.studies._batch.evolve import in_words
    from tandem.studies._batch.evolve import judge as run_judging

    with running(db, workers, "blocks") as runner:
        result = run_judging(runner, game, (player, rival), games or JUDGING_GAMES, seed)
    if as_json:
        print_json(result)
    else:
        click.echo(f"{player} scores {in_words(result)} against {rival}.")
        if (depths := result["depths"]) != [1, 1]:
            click.echo(f"They looked {depths[0]} and {depths[1]} plies ahead; the League uses 1.")
        click.echo(f"Each worker played {result['games_per_second']:,.0f} games a second.")
