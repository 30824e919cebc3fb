"""Commands for a fuzzy player: its tables, its reasons, and its tuning."""

import functools
import math
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, given, running, workers_option
from tandem.app.cli._output import compile_notice, print_json, print_table
from tandem.app.cli._reports import OutputOptions, output_options
from tandem.studies._batch.tune import MAX_GAMES, TuningRequest

_OWN_PARAMETERS = ("klingons", "stardates", "bases")
_FITTED = "[default: to fit the game]"

_tables_option = click.option(
    "--tables", "file", type=options.FILE, help="Rule tables.  [default: the game's own]"
)


def _parameter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the command its `values`."""

    @click.option("--klingons", metavar="N", help="For startrek.  [default: 15]")
    @click.option("--stardates", metavar="N", help="For startrek.  [default: 40]")
    @click.option("--bases", metavar="N", help="For startrek.  [default: 3]")
    @click.option("--set", "pairs", multiple=True, metavar="NAME=N", help="Any game's parameter.")
    @functools.wraps(command)
    def gathering(pairs: tuple[str, ...], **others: Any) -> Any:
        own = [(name, text) for name in _OWN_PARAMETERS if (text := others.pop(name)) is not None]
        values: dict[str, list[float]] = {}
        for name, text in [*own, *(pair.partition("=")[::2] for pair in pairs)]:
            values.setdefault(name.strip().lower().replace("-", "_"), []).extend(
                options.numbers(name, text)
            )
        return command(values=values, **others)

    return gathering


def _percent(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        number = math.nan
    if "%" not in text and number == 1:
        raise click.BadParameter("1 could be a share or a percentage: write 1% or 99%")
    percent = round(100 * number, 9) if number < 1 and "%" not in text else number
    if not 1 <= percent <= 99:
        raise click.BadParameter(f"give 1% to 99%, as in 50, 50% or 0.5, not {text!r}")
    return percent


@click.command()
@click.argument("game")
@_tables_option
@_parameter_options
@click.option(
    "--preset", type=click.Choice(["paper"], False), help="Its nine settings, 50 runs each."
)
@click.option(
    "--win-rate", metavar="PERCENT", callback=_percent, help="Search for settings that give this."
)
@options.count_option("--runs", 1, 1000, "At each setting.  [default: 2; 5 with --training]")
@options.count_option("--generations", 1, 10_000, f"With the first.  {_FITTED}")
@options.count_option("--individuals", 5, 1000, _FITTED)
@options.count_option("--games", 2, 10_000, f"New games that a race begins with.  {_FITTED}")
@options.count_option("--training", 1, 10_000, "Tune on so many fixed games, as the paper does.")
@options.count_option("--fresh", 1, MAX_GAMES, "Games to test on.  [default: up to 4,000]")
@click.option("--save", type=options.FILE, help="Write the best player's tables to FILE.toml.")
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def tune(workers: Workers, db: Path | None, output: OutputOptions, **request: Any) -> int:
    """Tune a fuzzy player's numbers, and measure how hard each setting of its game is.

    GAME is startrek, FILE.py:CLASS, gym:ID, pettingzoo:MODULE or openspiel:NAME. A parameter may
    have several values, as in --klingons 10,15,20. With --win-rate they are the limits of the
    search. The exit status is 1 if that ends more than 10 points away, or if the game crashes.

    \b
    Example:
      tandem tune startrek --klingons 10 --stardates 30,40 --generations 5 --games 20
    """
    from tandem.studies._batch.tune import run_tuning

    with running(db, workers, "runs") as runner:
        summary = run_tuning(runner, TuningRequest(**given(request)))
    return output.deliver(summary)


@click.command()
@click.argument("game")
@_tables_option
@click.option(
    "--out", type=options.FILE, help="Write the tables, or a first one, to a new FILE.toml."
)
@options.json_option
def tables(game: str, file: Path | None, out: Path | None, as_json: bool) -> None:
    """Check a fuzzy player's tables, and list all that they may speak of.

    \b
    Example:
      tandem tables startrek --out mine.toml
    """
    from tandem.studies._batch.tune import TuningProblem

    problem = TuningProblem.open(game, file, may_write=True)
    if out:
        problem.copy_to(out)
    words, parameters = asdict(problem.tables.vocabulary), problem.tunable.parameters
    genes, rules = problem.tables.genes, problem.tables.rules
    if as_json:
        about = {"parameters": {name: one._asdict() for name, one in parameters.items()}}
        print_json(words | about | {"tables": list(rules), "genes": [g.name for g in genes]})
        return
    words["parameters"] = {
        n: f"{p.default}, from {p.least} to {p.most}" for n, p in parameters.items()
    }
    for kind, meanings in words.items():
        if meanings:
            print_table((kind.capitalize(), ""), meanings.items())
            click.echo()
    if problem.file:
        click.echo(f"The tables are sound: {', '.join(rules)}. Genes: {len(genes)}.")
    elif out:
        click.echo(f"Wrote a first table to {out}, for you to edit.")
    else:
        click.echo("The game has no tables yet. --out FILE.toml writes a first one.")


@click.command()
@click.argument("game")
@_tables_option
@_parameter_options
@click.option("--screen", is_flag=True, help="Also show all that the game prints.")
@options.seed_option
@options.json_option
def trace(
    game: str,
    file: Path | None,
    values: dict[str, list[float]],
    screen: bool,
    seed: int,
    as_json: bool,
) -> int:
    """Let a fuzzy player play one game, and show which rules made each decision.

    \b
    Example:
      tandem trace startrek --klingons 10 --seed 3
    """
    from tandem.studies._batch.tune import TuningProblem, cause_of

    problem = TuningProblem.open(game, file)
    with compile_notice():
        steps = problem.trace(values, seed)
    crashes = list(problem.tunable.crashes.values())
    if as_json:
        told = [asdict(s.reasons) | {"command": s.command, "answer": s.answer} for s in steps]
        print_json({"steps": told, "findings": crashes})
        return len(crashes)
    for number, step in enumerate(steps, 1):
        reasons = step.reasons
        command = f": {step.command}" * bool(step.command)
        click.echo(f"{number}. {reasons.decision or 'no decision is left'}{command}")
        asked = (f"{n} {v:g}" for n, v in reasons.inputs.items() if not isinstance(v, bool))
        without = f"; disabled: {', '.join(reasons.disabled)}" * bool(reasons.disabled)
        click.echo(f"   {', '.join(asked)}{without}")
        for vote in reasons.votes:
            shares = ", ".join(
                f"{to} {vote.strength * part:.2f}" for to, part in vote.shares.items()
            )
            click.echo(f"   {vote.table} {vote.row}: {vote.rule}  [{shares}]")
        if step.answer and (screen or number == len(steps)):
            click.echo(f"\n{step.answer}\n")
    for crash in crashes:
        click.echo(f"\n{crash['feature']}: {cause_of(crash)}")
    return len(crashes)
