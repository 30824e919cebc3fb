"""Playing Star Trek in the terminal."""

import contextlib
import secrets
import sys

import click

from tandem.app.cli import _options as options
from tandem.app.cli._output import compile_notice


@click.command()
@click.option("--klingons", metavar="N", type=int, help="[default: about 17]")
@click.option("--stardates", metavar="N", type=int, help="[default: 25 to 34]")
@click.option("--bases", metavar="N", type=int, help="[default: about 3]")
@click.option("--seed", type=options.SEED, metavar="N", help="The galaxy.  [default: a new one]")
def startrek(seed: int | None, **counts: int | None) -> None:
    """Play Star Trek in the terminal. Type help for its rules.

    With any of the three counts it is the game of `tandem tune`: the others take their defaults
    there, and a jump takes a stardate for each quadrant's length. Otherwise it is the game of 1978.

    \b
    Example:
      tandem startrek --klingons 10 --stardates 40 --seed 0
    """
    from tandem.games._startrek import Console, Scenario
    from tandem.studies._batch.tune import scenario_for

    given = {name: [count] for name, count in counts.items() if count is not None}
    scenario = scenario_for(given) if given else Scenario()
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 - gives `input` its history and editing keys
    with compile_notice():
        console = Console(scenario, seed)
    travel = "for each row and column of quadrants" if given else "however far it goes"
    click.echo(
        f"Star Trek, galaxy {seed}. A jump takes a stardate {travel}. Type help for the rules.\n"
    )
    while True:
        if text := console.read():
            click.echo(f"{text}\n")
        if console.prompt is None:
            return
        try:
            line = input(f"{console.prompt} ")
        except EOFError:
            click.echo("\nThe input has ended, and so has the game.")
            return
        except UnicodeDecodeError:
            line = "?"
        if not sys.stdin.isatty():
            click.echo(line)
        console.type(line)
