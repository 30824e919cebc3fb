"""Commands for designing a user study and running it."""

from __future__ import annotations

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli import _window
from tandem.app.cli._output import print_json, print_table
from tandem.studies._common import FileError, Problem, ProtocolError
from tandem.studies._protocol import PRESETS

if TYPE_CHECKING:
    from tandem.studies._protocol import Place, Protocol, Roster

_FAULT = 1
_file_argument = click.argument("file", type=options.FILE)


@click.group()
def study() -> None:
    """Design a user study, run it, gather its data and analyse it."""


@study.command()
@_file_argument
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    default="quick",
    show_default=True,
    help=" ".join(f"{name}: {summary}" for name, summary in PRESETS.items()),
)
@click.option(
    "--seconds",
    type=float,
    metavar="S",
    help="Give adviser and opponent a clock, such as the paper's 9 or 30, and not simulations.",
)
@options.json_option
def new(file: Path, preset: str, seconds: float | None, as_json: bool) -> None:
    """Write a commented protocol to start from.

    \b
    Example:
      tandem study new mine.toml --preset refined
    """
    from tandem.studies._sessions import create

    protocol = create(file, preset, seconds)
    if as_json:
        print_json({"file": str(file), "name": protocol.name, "pin": protocol.lab.pin})
    else:
        click.echo(f"Wrote {file}. The PIN for leaving a session is {protocol.lab.pin}.")


@study.command()
@_file_argument
@options.json_option
def check(file: Path, as_json: bool) -> int:
    """List the faults of a protocol and its roster, and warnings about the design.

    The exit status is 1 if there is a fault. Warnings leave it at 0.

    \b
    Example:
      tandem study check study.toml
    """
    from tandem.studies._protocol import (
        Roster,
        RosterError,
        code_faults,
        completion,
        cycle,
        language_warnings,
        load,
        named_roster,
        position_faults,
        position_warnings,
        read_roster,
        roster_warnings,
        sheet_faults,
        warnings,
    )
    from tandem.studies._sessions import freeze_warnings

    protocol, roster, notes, changed = None, Roster(), [], []
    try:
        protocol = load(file)
        faults = [*code_faults(protocol), *sheet_faults(protocol), *position_faults(protocol)]
    except ProtocolError as error:
        faults = list(error.problems)
    (name, computers), design = named_roster(file), protocol.design if protocol else None
    try:
        roster = read_roster(file.parent / name, computers, design) if name else roster
    except RosterError as error:
        faults += error.problems
    if protocol:
        notes = [*warnings(protocol), *roster_warnings(protocol, roster)]
        try:
            notes += language_warnings(protocol, file.parent)
        except FileError as error:
            faults.append(Problem("language", str(error)))
        notes += [] if faults else position_warnings(protocol)
        notes += (changed := freeze_warnings(protocol))
    if as_json:
        print_json(
            {
                "faults": [asdict(problem) for problem in faults],
                "warnings": [asdict(problem) for problem in notes],
                "id": protocol and protocol.id,
                "complete_at": protocol and cycle(protocol),
                "roster_columns": _columns_json(roster),
            }
        )
    else:
        for kind, problems in (("fault", faults), ("warning", notes)):
            for problem in problems:
                click.echo(f"{kind}: {problem}")
        if roster.summary:
            click.echo(roster.summary)
        if protocol and not (faults or changed):
            click.echo(f"{file} can be run. {completion(cycle(protocol))}")
    return _FAULT if faults else 0


def _columns_json(roster: Roster) -> dict[str, Any] | None:
    return {"used": roster.used, "ignored": roster.ignored} if roster.used else None


@study.command()
@_file_argument
@click.option(
    "--participants",
    type=options.PEOPLE,
    metavar="N",
    help="[default: the roster's, or as many as complete the design]",
)
@click.option(
    "--reveal", is_flag=True, help="Show a random allocation, which is to stay concealed."
)
@options.json_option
def plan(file: Path, participants: int | None, reveal: bool, as_json: bool) -> None:
    """Print who plays what, and on which computer.

    \b
    Example:
      tandem study plan study.toml --participants 12
    """
    from tandem.studies._protocol import (
        MAX_SLOTS,
        Allocation,
        completion,
        cycle,
        load,
        roster_of,
        roster_warnings,
        size_warnings,
    )

    protocol = load(file)
    roster, size = roster_of(protocol, file), cycle(protocol)
    count = participants or max(roster.listings, default=min(size, MAX_SLOTS))
    allocation = Allocation(protocol, protocol.lab.computers, roster.listings)
    places = [replace(allocation.vacancy(n), revealed=reveal) for n in range(1, count + 1)]
    notes = [*size_warnings(protocol), *roster_warnings(protocol, roster)]
    if as_json:
        slots = [_slot_json(place, protocol) for place in places]
        print_json(
            {
                "complete_at": size,
                "complete": count % size == 0,
                "slots": slots,
                "roster_columns": _columns_json(roster),
                "warnings": [asdict(problem) for problem in notes],
            }
        )
        return
    columns = {
        "Slot": [str(place.number) for place in places],
        "Computer": [str(place.computer) for place in places],
        "Code": [place.code or "" for place in places],
        "Stratum": [place.slot.stratum or "" for place in places if protocol.design.strata],
        "Group": [place.group for place in places],
        "Matches": ["\n".join(place.lines) for place in places],
    }
    if not roster.listings:
        del columns["Code"]
    if not protocol.design.strata:
        del columns["Stratum"]
    print_table(list(columns), zip(*columns.values(), strict=True), numeric=(0, 1))
    short = (
        f" {count} is {-count % size} short of one." if count % size and not roster.strata else ""
    )
    click.echo(f"\n{completion(size)}{short if size <= MAX_SLOTS else ''}")
    if roster.summary:
        click.echo(roster.summary)
    for note in notes:
        click.echo(f"warning: {note}")


def _slot_json(place: Place, protocol: Protocol) -> dict[str, Any]:
    def matches(*kinds: str) -> list[dict[str, Any]]:
        return [
            {
                "game": block.game.name,
                "assisted": protocol.condition(name).assisted,
                "trials": protocol.condition(name).trials,
                "training": kind == "training",
                "condition": name,
                "sitting": block.sitting,
            }
            for block in (() if place.concealed else place.slot.blocks)
            for kind in kinds
            for name in getattr(block, kind)
        ]

    return {
        "slot": place.number,
        "group": None if place.concealed else place.group,
        "stratum": place.slot.stratum,
        "computer": place.computer,
        "code": place.code,
        "matches": matches("training", "counted"),
        "optional_matches": matches("optional"),
    }


@study.command()
@_file_argument
@click.option("--live", is_flag=True, help="Begin with a real participant.")
@click.option("--pilot", is_flag=True, help="Begin a trial run, which does not count.")
@click.option("--resume", metavar="CODE", help="Go on with this participant.")
@click.option("--slot", type=options.PEOPLE, metavar="N", help="[default: this computer's next]")
@click.option("--code", metavar="CODE", help="[default: the roster's, or a new one]")
@click.option("--computer", type=int, metavar="N", help="Which of the lab's this is. Remembered.")
@options.shared_option
@options.db_option("studies/NAME.db")
def run(
    file: Path,
    live: bool,
    pilot: bool,
    resume: str | None,
    slot: int | None,
    code: str | None,
    computer: int | None,
    shared: Path | None,
    db: Path | None,
) -> None:
    """Open a study in the window, to run its sessions.

    Without --live, --pilot or --resume, the window asks which it is to be.

    \b
    Example:
      tandem study run study.toml --pilot
    """
    from tandem.studies._protocol import load
    from tandem.studies._sessions import Entrance

    if live + pilot + (resume is not None) > 1:
        raise click.UsageError("give only one of --live, --pilot and --resume")
    if (slot or code) and not (live or pilot):
        raise click.UsageError("--slot and --code go with --live or --pilot")
    load(file)
    entrance = None
    if live or pilot:
        entrance = Entrance("live" if live else "pilot", slot, code)
    _window.open_study(file, db, computer, shared, entrance or resume)


@click.command()
@_file_argument
@options.json_option
def allow(file: Path, as_json: bool) -> None:
    """Let protocols run the adviser in this Python file, for as long as it is unchanged.

    It runs with all your rights, so read it first. Do this on each lab computer.

    \b
    Example:
      tandem study allow cautious/cautious.py
    """
    from tandem.studies._match import allow as allow_file

    sha256 = allow_file(file)
    if as_json:
        print_json({"file": str(file), "sha256": sha256})
    else:
        click.echo(f"Studies on this computer may now run {file} (SHA-256 {sha256[:12]}).")
