"""Commands that try a study out before anyone is recruited."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._output import print_json, print_table
from tandem.app.cli._study_results import print_report, write_report
from tandem.studies._analysis import IDEAL_MATCHES, PLAYERS, SAMPLE, StudyPlanning
from tandem.studies._common import PAGE, check_target, counted
from tandem.studies._protocol import PRESETS
from tandem.studies._simulation import Traits

if TYPE_CHECKING:
    from tandem.studies._protocol import Protocol

_TRAITS = {
    "skill": "The opponent level at which they play alone.",
    "trust": "Their chance of taking the advice.",
    "steering": "Their chance of steering between two intervals.",
}


def _population_options(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def gathering(**given: Any) -> None:
        population = Traits(**{name: given.pop(name) for name in _TRAITS})
        command(population=population, **given)

    for name, text in reversed(_TRAITS.items()):
        click.option(
            f"--{name}",
            type=(float, float),
            default=getattr(Traits, name),
            show_default=True,
            metavar="LOW HIGH",
            help=text,
        )(gathering)
    return gathering


def _protocol(file: Path) -> Protocol:
    from tandem.studies._protocol import load, preset, validate

    if str(file) in PRESETS and not file.exists():
        return validate(preset(str(file), f"{file}-preset"))
    return load(file)


@click.command()
@click.argument("file", type=options.FILE)
@click.option(
    "--participants", type=options.PEOPLE, metavar="N", help="[default: enough to fill the design]"
)
@click.option("--report", type=options.FILE, metavar="FILE.html", help="Also play M, and report.")
@_population_options
@workers_option
@options.seed_option
@options.db_option("studies/NAME.db")
@options.json_option
def simulate(
    file: Path,
    participants: int | None,
    report: Path | None,
    population: Traits,
    workers: Workers,
    seed: int,
    db: Path | None,
    as_json: bool,
) -> None:
    """Put simulated participants through a protocol, with no display.

    FILE is a protocol, or the name of a preset. The participants are marked as simulated, take no
    live slot and freeze nothing. An interrupted run goes on where it stopped.

    \b
    Example:
      tandem study simulate study.toml --participants 4 --report report.html
    """
    from tandem.studies._common import study_db
    from tandem.studies._protocol import MAX_SLOTS, cycle

    protocol = _protocol(file)
    if report:
        check_target(report, *PAGE)
    db, participants = (
        db or study_db(protocol.name),
        participants or min(cycle(protocol), MAX_SLOTS),
    )
    planning = StudyPlanning(protocol, functools.partial(running, db, workers), population, seed)
    added = planning.simulate(participants)
    document = {"db": str(db), "participants": participants, "added": added}
    if not as_json:
        click.echo(f"Added {counted(added, 'simulated participant')} to {db}.")
    if report:
        study_report, results = write_report(db, report, planning.prepare_report())
        document |= results
        if not as_json:
            print_report(study_report, report)
    if as_json:
        print_json(document)


def _assumed(
    _: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> dict[str, float]:
    values = {}
    for text in texts:
        name, _equals, value = " ".join(text.lower().split()).partition("=")
        name = player if (player := name.upper().replace(" ", "")) in PLAYERS else name.strip()
        try:
            values[name] = float(value)
        except ValueError:
            values[name] = math.nan
        if not (0 <= values[name] <= 100 if name in PLAYERS else abs(values[name]) <= 1e9):
            raise click.BadParameter(
                "give H, H+M or M and a score from 0 to 100, as in H+M=70, or a contrast's name "
                "and its value"
            )
    return values


@click.command()
@click.argument("file", type=options.FILE)
@click.option(
    "--pilot", type=options.FILE, metavar="DB", help="Take the figures from these people."
)
@click.option(
    "--assume",
    multiple=True,
    callback=_assumed,
    metavar="NAME=VALUE",
    help="Overrule the score of H, H+M or M, as in H+M=70, or the value of a contrast.",
)
@click.option(
    "--participants",
    type=options.PEOPLE,
    metavar="N",
    help=f"How many to simulate.  [default: whole designs, for at least {SAMPLE}]",
)
@click.option(
    "--correlation",
    type=options.Between(0, 0.95),
    metavar="R",
    help="Overrule how alike one person's matches are.",
)
@_population_options
@options.baseline_option("--baseline")
@click.option("--up-to", type=options.PEOPLE, default=200, show_default=True, metavar="N")
@click.option(
    "--studies",
    type=click.IntRange(10, 100_000),
    default=1000,
    show_default=True,
    metavar="N",
    help="Synthetic studies at each size.",
)
@options.page_option("power.html")
@workers_option
@options.seed_option
@options.db_option("batch.db")
@options.json_option
def power(
    file: Path,
    pilot: Path | None,
    assume: dict[str, float],
    correlation: float | None,
    participants: int | None,
    population: Traits,
    baseline: int,
    up_to: int,
    studies: int,
    out: Path,
    workers: Workers,
    seed: int,
    db: Path | None,
    as_json: bool,
) -> None:
    """Say how many participants a study needs, and plot power against their number.

    FILE is a protocol, or the name of a preset. What the protocol does not say that it expects
    comes from simulated participants, unless you give a pilot's database.

    \b
    Example:
      tandem study power study.toml --participants 6 --assume H=30 --assume H+M=60 --studies 100
    """
    from tandem.studies._analysis import Request
    from tandem.studies._reporting import write_page

    planning = StudyPlanning(
        _protocol(file), functools.partial(running, db, workers), population, seed
    )
    check_target(out, *PAGE)
    request = Request(assume, baseline, up_to, studies, seed, correlation)
    analysis = planning.power(request, pilot, participants)
    figures = write_page(analysis.document, out)
    if as_json:
        print_json({"report": str(out), "figures": list(map(str, figures)), **analysis.as_json()})
        return
    table = analysis.needs
    click.echo(f"{table.title}\n")
    print_table(table.headings, ([cell.text for cell in row] for row in table.cells), (2, 3))
    click.echo("\n".join(["", *analysis.assumptions, f"Wrote {out}."]))


@click.command()
@click.argument("file", type=options.FILE)
@options.baseline_option("--baseline")
@click.option(
    "--matches",
    type=click.IntRange(1, 100_000),
    default=IDEAL_MATCHES,
    show_default=True,
    metavar="N",
    help="Matches of the ideal person, for each way of helping.",
)
@options.page_option("headroom.html")
@workers_option
@options.seed_option
@options.db_option("batch.db")
@options.json_option
def headroom(
    file: Path,
    baseline: int,
    matches: int,
    out: Path,
    workers: Workers,
    seed: int,
    db: Path | None,
    as_json: bool,
) -> None:
    """Say whether there is room for an effect: M's score, and what an ideal person could add.

    FILE is a protocol, or the name of a preset. The ideal person knows the referee's grades, and
    either steers the adviser or overrules it.

    \b
    Example:
      tandem study headroom study.toml --baseline 20 --matches 10
    """
    from tandem.studies._reporting import write_page

    planning = StudyPlanning(_protocol(file), functools.partial(running, db, workers), seed=seed)
    check_target(out, *PAGE)
    room = planning.headroom(baseline, matches)
    figures = write_page(room.document, out)
    if as_json:
        print_json({"report": str(out), "figures": list(map(str, figures)), **room.as_json()})
    else:
        click.echo("\n".join([*room.answers, f"Wrote {out}."]))


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--out", type=options.FILE, default="preregistration.md", show_default=True)
@click.option("--force", is_flag=True, help="Overwrite the file if it exists.")
@options.json_option
def preregister(file: Path, out: Path, force: bool, as_json: bool) -> None:
    """Write a draft of a preregistration from a protocol, in Markdown.

    \b
    Example:
      tandem study preregister study.toml --out plan.md
    """
    from tandem.studies._analysis import write_preregistration

    protocol = _protocol(file)
    write_preregistration(protocol, out, force)
    if as_json:
        print_json({"file": str(out), "protocol_id": protocol.id})
    else:
        click.echo(f"Wrote {out}. Fill in the parts that are marked TO WRITE.")
