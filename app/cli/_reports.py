"""A batch command's report: in the terminal, as a web page, and in the window."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli import _window
from tandem.app.cli._output import print_json, print_table
from tandem.studies._common import PAGE, check_target, printable
from tandem.studies._reporting import Paragraph, Section, Table

if TYPE_CHECKING:
    from tandem.studies._jobs import Summary


@dataclass(frozen=True)
class OutputOptions:
    page: Path | None
    window: bool
    as_json: bool

    def deliver(self, summary: Summary, junit: Path | None = None) -> int:
        """Returns the exit status."""
        document = summary.document
        try:
            for line in (*summary.notes, *document.warnings):
                click.echo(line, err=True)
            if self.as_json:
                print_json(summary.data)
            else:
                print_sections(summary.printed)
        finally:  # as after `| head`
            if junit:
                from tandem.studies._reporting import write_junit

                write_junit(summary.suites, junit)
        if self.page:
            from tandem.studies._reporting import write_page

            write_page(document, self.page)
            click.echo(f"The report is in {self.page}.", err=True)
        if self.window:
            _window.open_report(document)
        return int(summary.failed)


def output_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the command its `output`, checked before any long work."""

    @click.option("--report", type=options.FILE, help="Also write a report, to FILE.html.")
    @click.option("--window", is_flag=True, help="Also show the report in the window.")
    @options.json_option
    @functools.wraps(command)
    def gathering(report: Path | None, window: bool, as_json: bool, **given: Any) -> Any:
        if report:
            check_target(report, *PAGE)
        if window:
            _window.require_display()
        return command(output=OutputOptions(report, window, as_json), **given)

    return gathering


def print_sections(sections: Sequence[Section]) -> None:
    for block in (block for section in sections for block in section.blocks):
        if isinstance(block, Paragraph):
            click.echo(f"{click.wrap_text(printable(block.text), 100)}\n")
        elif isinstance(block, Table) and not any(block.headings):
            # Never folded, so that a board keeps its shape and a command can be copied.
            click.echo(printable(f"{block.as_lines()}\n"))
        elif isinstance(block, Table) and block.rows:
            click.echo(printable(block.title))
            texts = ([printable(cell.text) for cell in row] for row in block.cells)
            print_table(block.headings, texts, range(block.labels, len(block.headings)))
            click.echo(f"{click.wrap_text(block.note, 100)}\n" if block.note else "")
