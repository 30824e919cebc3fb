"""What the commands that run a batch job share."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tandem.app.cli._output import compile_notice, progress_report
from tandem.studies._jobs import MAX_WORKERS

if TYPE_CHECKING:
    from tandem.studies._jobs import Runner


@dataclass(frozen=True)
class Workers:
    count: int | None
    scheduler: str | None


def workers_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the command its `workers`."""

    @click.option(
        "--workers",
        type=click.IntRange(1, MAX_WORKERS),
        metavar="N",
        help="Processes that work at once.  [default: one for each processor]",
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster instead.")
    @functools.wraps(command)
    def gathering(workers: int | None, scheduler: str | None, **others: Any) -> Any:
        if workers and scheduler is not None:
            raise click.UsageError("a cluster has its own workers: give --workers or --scheduler")
        return command(workers=Workers(workers, scheduler), **others)

    return gathering


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Without those that were left out, so that the defaults of `studies` apply."""
    return {name: value for name, value in options.items() if value is not None}


@contextlib.contextmanager
def running(db: Path | None, workers: Workers, unit: str = "games") -> Iterator["Runner"]:
    from tandem.studies._jobs import Runner, all_processors, cluster

    try:
        with compile_notice() as notice, progress_report(unit) as progress:
            runner = Runner(db, workers.count or all_processors(), progress, compiling=notice)
            if (address := workers.scheduler) is not None:
                runner = replace(runner, executor=lambda _count: cluster(address))
            yield runner
    except KeyboardInterrupt:
        click.echo(f"The finished {unit} are stored. Run the same command to go on.", err=True)
        raise
