"""The tree of commands."""

from pathlib import Path

import click

from tandem.app.cli import (
    _batch,
    _craft,
    _evolve,
    _grade,
    _hunt,
    _languages,
    _positions,
    _prepare,
    _puzzles,
    _startrek,
    _study,
    _study_data,
    _study_planning,
    _study_results,
    _train,
    _tune,
    _window,
)
from tandem.app.cli._options import db_option


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tandem-lab", prog_name="tandem")
@db_option("play.db")
@click.pass_context
def tandem(context: click.Context, db: Path | None) -> None:
    """A laboratory where people and a game engine play together.

    With no command, Tandem opens its window.

    \b
    Example:
      tandem analyse connect4 --moves "4 4 5"
    """
    if context.invoked_subcommand is None:
        _window.open_window(db, None)
    elif db is not None:
        raise click.UsageError("put --db after the command")


for _command in (
    _window.play,
    _prepare.prepare,
    _positions.games,
    _languages.languages,
    _positions.perft,
    _positions.analyse,
    _grade.grade,
    _puzzles.positions,
    _batch.arena,
    _batch.balance,
    _batch.bench,
    _train.train,
    _hunt.hunt,
    _hunt.replay,
    _tune.tune,
    _tune.tables,
    _tune.trace,
    _startrek.startrek,
    _evolve.evolve,
    _evolve.judge,
    _craft.craft,
    _study.study,
):
    tandem.add_command(_command)
for _command in (
    _study.allow,
    _study_data.status,
    _study_data.payments,
    _study_data.merge,
    _study_data.desk,
    _study_data.withdraw,
    _study_planning.simulate,
    _study_planning.headroom,
    _study_planning.power,
    _study_planning.preregister,
    _study_results.baseline,
    _study_results.regrade,
    _study_results.report,
    _study_results.export,
    _study_results.package,
):
    _study.study.add_command(_command)
