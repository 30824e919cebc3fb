"""Options that several commands share."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from tandem.engine._mcts import Budget
from tandem.studies._analysis import BASELINE_MATCHES
from tandem.studies._common import check_target, is_report

C = TypeVar("C", bound=Callable[..., Any])


class Between(click.FloatRange):
    """click's own range lets nan through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail("nan is not a number.", param, ctx)
        return number


SEED = click.IntRange(0, 2**63 - 1)
FILE = click.Path(dir_okay=False, path_type=Path)
PEOPLE = click.IntRange(1, 10_000)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
seed_option = click.option(
    "--seed", type=SEED, default=0, show_default=True, metavar="N", help="Seed for all randomness."
)
moves_option = click.option(
    "--moves",
    "--position",
    default="",
    metavar="TEXT",
    help="The moves that lead to the position, a record in PGN or GGF, or a board.",
)
study_db_option = click.option("--db", type=FILE, required=True, help="The study's database.")


def _xml_target(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> Path | None:
    if path:
        check_target(path, ".xml")
    return path


junit_option = click.option(
    "--junit", type=FILE, callback=_xml_target, help="Also write the results as JUnit XML."
)


def page_option(default: str) -> Callable[[C], C]:
    def checked(context: click.Context, _option: click.Parameter, path: Path) -> Path:
        named = context.get_parameter_source("out") is not ParameterSource.DEFAULT
        if not named and os.path.lexists(path) and not is_report(path):
            raise click.UsageError(
                f"{path} is not a report that Tandem wrote: name another file with --out, "
                "or name this one to replace it"
            )
        return path

    return click.option("--out", type=FILE, default=default, show_default=True, callback=checked)


def count_option(name: str, least: int, most: int, text: str) -> Callable[[C], C]:
    return click.option(name, type=click.IntRange(least, most), metavar="N", help=text)


def baseline_option(name: str) -> Callable[[C], C]:
    return click.option(
        name,
        type=click.IntRange(1, 100_000),
        default=BASELINE_MATCHES,
        show_default=True,
        metavar="N",
        help="Matches of M in each game, at each interval.",
    )


def db_option(default: str) -> Callable[[C], C]:
    return click.option(
        "--db",
        type=FILE,
        help=f"The database.  [default: {default} in your data folder]",
    )


def budget_options(default: Budget) -> Callable[[C], C]:
    simulations = click.option(
        "--simulations",
        type=int,
        metavar="N",
        help=f"Simulations per move; repeatable for a seed.  [default: {default.simulations}]",
    )
    seconds = click.option("--seconds", type=float, metavar="S", help="Seconds per move, instead.")
    return lambda command: simulations(seconds(command))


def budget(simulations: int | None, seconds: float | None, default: Budget) -> Budget:
    return default if simulations is None and seconds is None else Budget(simulations, seconds)


def numbers(name: str, text: str) -> list[float]:
    try:
        return [float(word) for word in re.split(r"[,;\s]+", text.strip())]
    except ValueError:
        raise click.UsageError(
            f"{name} needs a number, or several as in 10,15: not {text!r}"
        ) from None


shared_option = click.option(
    "--shared",
    type=click.Path(path_type=Path, file_okay=False, readable=False),
    metavar="FOLDER",
    help="The folder that the lab's computers share. Remembered.",
)
