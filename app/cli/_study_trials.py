"""Commands that try a study out before anyone is recruited."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._output import print_json, print_table, progress_report
from tandem.app.cli._study_results import print_report, write_report
from tandem.studies._analysis import BASELINE_MATCHES, Options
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
_SAMPLE = 40  # simulated participants behind a power analysis, at least
_PLAYERS = ("H", "H+M", "M")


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
    from tandem.studies._simulation import Cohort, play_baseline
    from tandem.studies._simulation import simulate as run_cohort

    protocol = _protocol(file)
    if report:
        check_target(report, *PAGE)
    db, participants = (
        db or study_db(protocol.name),
        participants or min(cycle(protocol), MAX_SLOTS),
    )
    cohort = Cohort(protocol, population, seed)
    with running(db, workers, "participants") as runner:
        added = run_cohort(runner, cohort, participants)
    document = {"db": str(db), "participants": participants, "added": added}
    if not as_json:
        click.echo(f"Added {counted(added, 'simulated participant')} to {db}.")
    if report:
        with running(db, workers, "matches of M") as runner:
            play_baseline(runner, [protocol], "simulated", BASELINE_MATCHES, seed)
        these = Options(frozenset({"simulated"}), cohort=(cohort.prefix, str(population)))
        study_report, results = write_report(db, report, these)
        document |= results
        if not as_json:
            print_report(study_report, report)
    if as_json:
        print_json(document)


def _assumed(
    _: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> dict[str, float]:
    scores = {}
    for text in texts:
        name, _equals, score = text.upper().replace(" ", "").partition("=")
        try:
            scores[name] = float(score)
        except ValueError:
            name = ""
        if name not in _PLAYERS or not 0 <= scores[name] <= 100:
            raise click.BadParameter("give H, H+M or M and a score from 0 to 100, as in H+M=70")
    return scores


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--pilot", type=options.FILE, metavar="DB", help="Take scores from these people.")
@click.option(
    "--assume",
    multiple=True,
    callback=_assumed,
    metavar="WHO=SCORE",
    help="Overrule the score of H, H+M or M, as in H+M=70.",
)
@click.option(
    "--participants",
    type=options.PEOPLE,
    metavar="N",
    help=f"How many to simulate.  [default: whole designs, for at least {_SAMPLE}]",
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

    FILE is a protocol, or the name of a preset. The scores to expect come from simulated
    participants, unless you give a pilot's database.

    \b
    Example:
      tandem study power study.toml --participants 6 --assume H=30 --assume H+M=60 --up-to 40
    """
    from tandem.studies._analysis import (
        Power,
        Request,
        arms_to_test,
        curves,
        fit,
        machine_scores,
        pilot_sample,
        simulated_sample,
    )
    from tandem.studies._protocol import cycle
    from tandem.studies._reporting import write_page
    from tandem.studies._simulation import Cohort

    protocol, request = (
        _protocol(file),
        Request(assume, baseline, up_to, studies, seed, correlation),
    )
    check_target(out, *PAGE)
    games = {game for game, _ in arms_to_test(protocol)}
    if pilot:
        sample = pilot_sample(pilot, protocol)
    else:
        count = participants or _SAMPLE + -_SAMPLE % cycle(protocol)
        with running(db, workers, "participants") as runner:
            sample = simulated_sample(runner, Cohort(protocol, population, seed), count)
    if "M" not in assume and games - sample.machine.keys():
        with running(db, workers, "matches of M") as runner:
            sample = replace(sample, machine=machine_scores(runner, protocol, baseline, seed))
    model = fit(protocol, sample, request)
    with progress_report("sizes") as progress:
        analysis = Power(
            protocol, sample, request, model, curves(protocol, model, request, progress)
        )
    figures = write_page(analysis.document, out)
    if as_json:
        print_json({"report": str(out), "figures": list(map(str, figures)), **analysis.as_json()})
        return
    table = analysis.needs
    click.echo(f"{table.title}\n")
    print_table(table.headings, ([cell.text for cell in row] for row in table.cells), (2, 3))
    click.echo("\n".join(["", *analysis.assumptions, f"Wrote {out}."]))
