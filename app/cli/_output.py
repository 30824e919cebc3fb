"""Results go to standard output, and everything about progress to standard error."""

import contextlib
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click

from tandem.studies._common import encodable

_LOG_EVERY_SECONDS = 10.0
_MANY_RULES = 50_000


def print_json(document: Any) -> None:
    click.echo(json.dumps(encodable(document), indent=2, allow_nan=False))


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], numeric: Iterable[int] = ()
) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    right = set(numeric)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 1000  # a pipe wants whole lines
    console.print(table)


@contextlib.contextmanager
def compile_notice() -> Iterator[Callable[[], None]]:
    """On a terminal, explain the pause when a game is first used."""
    from tandem.games._core import before_compiling

    pending = sys.stderr.isatty()

    def notice() -> None:
        nonlocal pending
        if pending:
            click.echo("Compiling for this game; later runs start at once.", err=True)
        pending = False

    with before_compiling(notice):
        yield notice


@contextlib.contextmanager
def progress_report(unit: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line now and then in a log."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task, logged = bar.add_task(unit, total=None), None

    def report(done: int, total: int) -> None:
        nonlocal logged
        if logged is None and done:
            click.echo(f"{done} of {total} {unit} are already in the database.", err=True)
        bar.update(task, completed=done, total=total)
        if logged is None or done == total or time.monotonic() - logged > _LOG_EVERY_SECONDS:
            logged = time.monotonic()
            if bar.disable:
                click.echo(f"{done}/{total} {unit}", err=True)

    with bar:
        yield report


@contextlib.contextmanager
def grounding_notice() -> Iterator[None]:
    """On a terminal, show the progress of a rule sheet that is slow to load."""
    from tandem.games._gdl import while_grounding

    def show(rules: int) -> None:
        if rules > _MANY_RULES and sys.stderr.isatty():
            line = f"Loading a rule sheet: {rules:,} ground rules so far."
            click.echo(f"\x1b[K{line}\r", nl=False, err=True)

    with while_grounding(show):
        yield
