"""Commands that look after a study's databases."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tandem.app.cli import _options as options
from tandem.app.cli._output import print_json, print_table

if TYPE_CHECKING:
    from tandem.studies._sessions import Merged

_FAULT = 1


@click.command()
@options.study_db_option
@options.json_option
def status(db: Path, as_json: bool) -> None:
    """List a study's participants and their progress.

    \b
    Example:
      tandem study status --db lab1.db
    """
    from tandem.studies._sessions import read_overview

    now = read_overview(db)
    labels = {one.id: one.label for one in now.allocation.people}
    people = [
        {
            "id": one.id,
            "code": one.code,
            "kind": one.kind,
            "slot": one.slot,
            "version": one.protocol.version,
            "status": one.status,
            "left_because": one.left_because,
            "matches": one.matches[0],
            "replaces": labels.get(one.replaces or ""),
        }
        for one in now.allocation.people
    ]
    if as_json:
        print_json({"participants": people, "conflicts": now.conflicts, "ungraded": now.ungraded})
        return
    keys = ("slot", "code", "kind", "version", "status", "matches", "replaces", "left_because")
    rows = (["" if one[key] is None else str(one[key]) for key in keys] for one in people)
    print_table([key.capitalize().replace("_", " ") for key in keys], rows, numeric=(0, 3, 5))
    for conflict in now.conflicts:
        click.echo(f"conflict: {conflict}")


@click.command()
@options.study_db_option
@click.option("--out", type=options.FILE, metavar="FILE.csv", help="Also write the list there.")
@click.option("--everyone", is_flag=True, help="List pilots and simulated participants too.")
@options.json_option
def payments(db: Path, out: Path | None, everyone: bool, as_json: bool) -> None:
    """List what each live participant has earned so far.

    Someone who is erased is not on it, so pay them first.

    \b
    Example:
      tandem study payments --db lab1.db --out pay.csv
    """
    from tandem.studies._sessions import PAYMENT_COLUMNS, payment_list

    rows = payment_list(db, everyone, out)
    if as_json:
        print_json({"participants": rows})
        return
    amounts = ("base", "bonus", "total")
    shown = [row | {key: f"{row[key]:.2f}" for key in amounts} for row in rows]
    cells = (
        [f"{row[key]:g}" if key == "points" else row[key] for key in PAYMENT_COLUMNS]
        for row in shown
    )
    print_table([key.capitalize() for key in PAYMENT_COLUMNS], cells, numeric=(3, 4, 5, 6))


def _preferences(
    _context: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> dict[str | None, Path]:
    preferences: dict[str | None, Path] = {}
    for text in texts:
        code, _, file = ("", "", text) if os.path.lexists(text) else text.rpartition("=")
        if preferences.setdefault(code or None, Path(file)) != Path(file):
            who = code or "everyone"
            raise click.BadParameter(f"two databases are preferred for {who}: name only one")
    return preferences


_despite_conflicts_option = click.option(
    "--despite-conflicts", is_flag=True, help="Merge anyway. The inputs keep all."
)
_prefer_option = click.option(
    "--prefer",
    multiple=True,
    callback=_preferences,
    metavar="[CODE=]DB",
    help="Of a history that went on in two places, count the branch in this database, or with "
    "CODE=set-aside the one that was set aside.",
)


@click.command()
@click.argument("inputs", metavar="DB...", nargs=-1, required=True, type=options.FILE)
@click.option(
    "--db", type=options.FILE, required=True, help="The output, which is made if need be."
)
@_despite_conflicts_option
@_prefer_option
@options.json_option
def merge(
    inputs: tuple[Path, ...],
    db: Path,
    despite_conflicts: bool,
    prefer: dict[str | None, Path],
    as_json: bool,
) -> int:
    """Gather the databases of several computers into one.

    It can be repeated, and never changes its inputs. A new conflict stops it, with exit status 1
    and nothing written but erasures.

    \b
    Example:
      tandem study merge lab1.db lab2.db --db all.db
    """
    from tandem.studies._sessions import merge_into

    report = merge_into(inputs, db, despite_conflicts, prefer)
    if as_json:
        print_json(asdict(report))
    else:
        _print_merge(report)
    return 0 if report.written else _FAULT


def _print_merge(report: "Merged") -> None:
    from tandem.studies._common import command_line

    click.echo("\n".join(report.lines()))
    if not report.written and report.forcible:
        for fork in report.forks:
            choices = (command_line(["--prefer", f"{fork.code}={file}"]) for file in fork.branches)
            click.echo(f"To choose a branch, add either {' or '.join(choices)}")
        click.echo("Settle these, or merge anyway with --despite-conflicts.")


@click.command()
@click.argument("file", type=options.FILE)
@options.shared_option
@click.option("--gather", is_flag=True, help="Merge the computers' copies into the database.")
@_despite_conflicts_option
@_prefer_option
@options.db_option("studies/NAME.db")
@options.json_option
def desk(
    file: Path,
    shared: Path | None,
    gather: bool,
    despite_conflicts: bool,
    prefer: dict[str | None, Path],
    db: Path | None,
    as_json: bool,
) -> int:
    """Show the lab's computers from their shared folder, and carry erasures both ways.

    The exit status is 1 if a gathering meets a new conflict, or has to leave out a copy.

    \b
    Example:
      tandem study desk study.toml --shared lab-folder --db all.db --gather
    """
    from tandem.studies._sessions import DESK_COLUMNS, visit_desk

    if (despite_conflicts or prefer) and not gather:
        raise click.UsageError("--despite-conflicts and --prefer go with --gather")
    visit = visit_desk(file, db, shared, gather, despite_conflicts, prefer)
    lab, merged = visit.view, visit.merged
    if as_json:
        more = {
            "folder": str(lab.folder),
            "erased": visit.erased,
            "merge": merged and asdict(merged),
        }
        print_json(asdict(lab) | more)
    else:
        click.echo(f"{lab.summary}\n")
        print_table(DESK_COLUMNS, (one.cells for one in lab.computers), numeric=(0, 4, 5, 6))
        for line in lab.alarms:
            click.echo(line)
        if visit.erased:
            click.echo(f"Erased from {visit.db}, as the folder asked: {visit.erased}.")
        if merged:
            _print_merge(merged)
    return _FAULT if merged and (merged.left_out or not merged.written) else 0


@click.command()
@click.argument("code")
@options.study_db_option
@click.option("--keep", is_flag=True, help="Keep their data, marked as withdrawn.")
@click.option("--erase", is_flag=True, help="Erase their data, for good.")
@options.json_option
def withdraw(code: str, db: Path, keep: bool, erase: bool, as_json: bool) -> None:
    """Withdraw a participant, and free their slot for a replacement.

    \b
    Example:
      tandem study withdraw P01 --db lab1.db --keep
    """
    from tandem.studies._sessions import ELSEWHERE, share_erasures, withdraw_by_code

    if keep == erase:
        raise click.UsageError("say what becomes of their data: give either --keep or --erase")
    person = withdraw_by_code(db, code, erase)
    if as_json:
        print_json({"id": person.id, "slot": person.slot, "erased": erase})
    elif erase:
        click.echo(f"{person.label} is erased. Merge {db} into its copies to erase them there too.")
    else:
        click.echo(f"{person.label} is withdrawn from slot {person.slot}. Their data is kept.")
    if erase:
        click.echo("\n".join(filter(None, [share_erasures(db), ELSEWHERE])), err=as_json)
