"""Commands that turn a study's data into results."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._output import print_json, print_table
from tandem.engine._advice import INTERVALS
from tandem.studies._analysis import INCLUDABLE, Options
from tandem.studies._common import counted
from tandem.studies._match import REFEREES, Regrading
from tandem.studies._protocol import KINDS, ParticipantKind

if TYPE_CHECKING:
    from tandem.studies._analysis import Report, StudyResults


def _grades(_context: click.Context, _option: click.Parameter, text: str) -> str:
    if text.lower() not in ("first", "strongest") and not Regrading.named(text):
        raise click.BadParameter("give first, strongest, or the name of a regrading")
    return text.lower()


def _points(name: str, text: str) -> Callable[[options.C], options.C]:
    usual = getattr(Options, name.replace("-", "_"))
    text += f"  [default: the protocol's, or {usual:g}]"
    return click.option(f"--{name}", type=float, metavar="POINTS", help=text)


def _analysis_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command its `analysis`, with any other field of `Options` that it asks for."""

    @click.option("--include", multiple=True, metavar="KINDS", help=f"Of {', '.join(INCLUDABLE)}.")
    @click.option("--exclude", multiple=True, metavar="CODE", help="Leave this participant out.")
    @click.option("--finished-only", is_flag=True, help="Leave out those who did not finish.")
    @click.option(
        "--grades",
        default="strongest",
        show_default=True,
        callback=_grades,
        metavar="WHICH",
        help="first, strongest, or the name of a regrading.",
    )
    @_points("good-within", "The most that a good move loses.")
    @_points("mistake-drop", "The least that a mistake drops.")
    @click.option(
        "--all-positions",
        is_flag=True,
        default=None,
        help="Count those where choice cannot matter.",
    )
    @functools.wraps(command)
    def gathering(include: tuple[str, ...], **given: Any) -> None:
        kinds = frozenset(" ".join(include).lower().replace(",", " ").split())
        fields = {key: given.pop(key) for key in list(given) if key in Options.__annotations__}
        said = {key: value for key, value in fields.items() if value is not None}
        command(analysis=Options(kinds, chosen=frozenset(said), **said), **given)

    return gathering


def _report_options(command: options.C) -> options.C:
    for option in (
        click.option(
            "--explore", type=options.FILE, help="Add this protocol's contrasts, as exploratory."
        ),
        click.option("--ignore-rules", is_flag=True, help="Take in those whom the plan excludes."),
        _points("worthwhile", "The smallest gain in score that matters."),
        _points("advice-margin", "By which better advice must beat another move."),
        click.option(
            "--by-match", is_flag=True, help="Describe play over matches, as the paper does."
        ),
    ):
        option(command)
    return command


def _results(db: Path, analysis: Options) -> StudyResults:
    """Nobody is written out who has been erased since the lab's copies were gathered."""
    from tandem.studies._analysis import StudyResults
    from tandem.studies._sessions import follow_folder

    if news := follow_folder(db):
        click.echo(news, err=True)
    return StudyResults(db, analysis)


def write_report(db: Path, out: Path, analysis: Options) -> tuple[Report, dict[str, Any]]:
    """Returns it with its JSON."""
    study_report, figures = _results(db, analysis).save(out)
    return study_report, {
        "report": str(out),
        "figures": list(map(str, figures)),
        **study_report.as_json(),
    }


def print_report(study_report: Report, out: Path) -> None:
    for warning in study_report.document.warnings:
        click.echo(f"note: {warning}")
    for line in study_report.answers:
        click.echo(line)
    click.echo(f"Wrote {out}.")


@click.command()
@options.study_db_option
@options.page_option("report.html")
@_analysis_options
@_report_options
@options.json_option
def report(db: Path, out: Path, analysis: Options, as_json: bool) -> None:
    """Write a study's results as one web page, with figures for papers beside it.

    It only reads the database.

    \b
    Example:
      tandem study report --db lab1.db --out report.html
    """
    study_report, document = write_report(db, out, analysis)
    if as_json:
        print_json(document)
    else:
        print_report(study_report, out)


@click.command()
@options.study_db_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--excel", is_flag=True, help="Use a byte-order mark, semicolons and decimal commas.")
@click.option("--shareable", is_flag=True, help="Leave out free text, clock times and codes.")
@click.option("--force", is_flag=True, help="Overwrite files that are not an earlier export's.")
@_analysis_options
@options.json_option
def export(
    db: Path, out: Path, excel: bool, shareable: bool, force: bool, analysis: Options, as_json: bool
) -> None:
    """Write a study's data as CSV tables, with a codebook.

    \b
    Example:
      tandem study export --db lab1.db --out tables --include pilot
    """
    from tandem.studies._reporting import ExportFormat

    written = _results(db, analysis).export(out, ExportFormat(excel, shareable, force))
    for warning in written.warnings:
        click.echo(f"warning: {warning}", err=True)
    if as_json:
        print_json({"folder": str(out), **asdict(written)})
        return
    print_table(("File", "Rows"), ((name, f"{n:,}") for name, n in written.rows.items()), (1,))
    for reason, count in written.left_out.items():
        click.echo(f"note: left out {counted(count, f'{reason} participant')}")
    for conflict in written.conflicts:
        click.echo(f"conflict: {conflict}")
    click.echo(f"Wrote {out}.")


@click.command()
@options.study_db_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
@_analysis_options
@_report_options
@options.json_option
def package(db: Path, out: Path, analysis: Options, as_json: bool) -> None:
    """Write a folder for a data archive: tables, protocol, report, and an R script to rerun it.

    It holds no PIN, participant code, typed answer, clock time or path.

    \b
    Example:
      tandem study package --db lab1.db --out archive
    """
    from tandem.studies._jobs import Runner

    written = _results(db, analysis).package(out, lambda _: contextlib.nullcontext(Runner()))
    if as_json:
        print_json({"folder": str(out), **asdict(written)})
        return
    for warning in written.warnings:
        click.echo(f"note: {warning}")
    click.echo(
        f"Wrote {out}, with {counted(written.participants, 'participant')}. Before you share it, "
        "judge whether closed answers such as age could identify someone, and read the protocol's "
        "texts."
    )


@click.command()
@click.argument("file", type=options.FILE, required=False)
@options.db_option("studies/NAME.db")
@options.baseline_option("--matches")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    help="[default: live if anyone is, or else like the participants]",
)
@workers_option
@options.seed_option
@options.json_option
def baseline(
    file: Path | None,
    db: Path | None,
    matches: int,
    kind: ParticipantKind | None,
    workers: Workers,
    seed: int,
    as_json: bool,
) -> None:
    """Play M: the adviser alone, with the participant's seat and opponent, at each interval.

    Give the protocol FILE, the database or both. This also grades any move that has no grade, and
    works out what steered advice would have been without steering. Run it while nobody plays.

    \b
    Example:
      tandem study baseline --db lab1.db
    """
    from tandem.studies._common import study_db
    from tandem.studies._protocol import load
    from tandem.studies._simulation import baseline_for_study

    protocol = load(file) if file else None
    if protocol:
        db = db or study_db(protocol.name)
    elif not db:
        raise click.UsageError("name the study: give its protocol FILE, or its database with --db")
    with running(db, workers, "matches") as runner:
        played = baseline_for_study(runner, protocol, kind, matches, seed)
    games: list[dict[str, Any]] = [
        {"game": setting.game.name, "matches": matches, "score": fmean(scores[INTERVALS])}
        | {"adviser": setting.adviser_name}
        | {"intervals": {str(count): fmean(own) for count, own in sorted(scores.items())}}
        for setting, scores in played.scores.items()
    ]
    if as_json:
        print_json({"kind": played.kind, "games": games, "completed": played.completed})
        return
    for game in games:
        which = " ({adviser})" * (len({other["adviser"] for other in games}) > 1)
        click.echo(
            f"M{which} scores {{score:.1f}} in {{matches:,}} matches of {{game}}.".format(**game)
        )
        for count, score in list(game["intervals"].items())[:-1]:
            click.echo(f"  If it stops after interval {count}, it scores {score:.1f}.")
    stored = f"They are in {db}, marked as {played.kind}."
    click.echo(stored if games else "No match has an adviser, so there is no M to play.")


@click.command()
@options.study_db_option
@click.option(
    "--referee", type=click.Choice(REFEREES, case_sensitive=False), help="[default: the study's]"
)
@click.option(
    "--simulations",
    type=int,
    metavar="N",
    help="[default: the first referee's, times four if nothing else changes]",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    default=0,
    metavar="N",
    help="Other random numbers, unless 0.",
)
@workers_option
@options.json_option
def regrade(
    db: Path,
    referee: str | None,
    simulations: int | None,
    seed: int,
    workers: Workers,
    as_json: bool,
) -> None:
    """Grade every move again, with another referee, budget or seed, and keep the first grades.

    \b
    Example:
      tandem study regrade --db lab1.db --referee learned
    """
    from tandem.studies._simulation import regrade as grade_again

    with running(db, workers, "matches") as runner:
        made = grade_again(runner, simulations, referee, seed)
    if as_json:
        print_json(asdict(made) | {"grades": made.name})
    else:
        click.echo(
            f"Graded by {made}. Reports and exports take the strongest grades that have no seed "
            f"of their own, unless --grades names others. These are called {made.name}."
        )
