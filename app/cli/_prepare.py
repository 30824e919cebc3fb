"""The command that compiles ahead and checks the computer."""

import dataclasses
from pathlib import Path

import click

from tandem.app.cli import _options as options
from tandem.app.cli._output import print_json, print_table, progress_report


@click.command()
@click.argument("names", nargs=-1, metavar="[GAME|PROTOCOL]...")
@click.option(
    "--portable", is_flag=True, help="Compile for most PCs, for a cache that will be copied."
)
@options.json_option
def prepare(names: tuple[str, ...], portable: bool, as_json: bool) -> int:
    """Compile ahead, so that nobody waits for a first move, and check this computer.

    A protocol is a FILE.toml. With no name, every game is prepared. The check covers the data
    folder, the disk, the clock and the engines' speed, and the status is 1 if it finds a fault.

    \b
    Example:
      tandem prepare tictactoe
    """
    from tandem.games import TandemError
    from tandem.games._core import find_game
    from tandem.studies._common import find_language
    from tandem.studies._protocol import load
    from tandem.studies._readiness import check_computer, prepare_now, shipped_games

    files = [name for name in dict.fromkeys(names) if name.lower().endswith(".toml")]
    studies = [load(Path(name)) for name in files]
    for name, study in zip(files, studies, strict=True):
        find_language(study.language, Path(name).parent)  # no session could begin without it
    games = [find_game(name) for name in names if name not in files] if names else shipped_games()
    with progress_report("per cent") as report:
        report(0, 100)
        failures = prepare_now(games, studies, lambda part: report(int(100 * part), 100), portable)
    if failures:
        causes = (f"cannot prepare {game.about.title}: {cause}" for game, cause in failures.items())
        raise TandemError("\n".join(causes))
    prepared = dict.fromkeys([*games, *(game for study in studies for game in study.games)])
    results = check_computer(studies or games[:1])
    if as_json:
        checks = [dataclasses.asdict(result) for result in results]
        print_json({"prepared": [game.name for game in prepared], "checks": checks})
    else:
        click.echo(f"Prepared: {', '.join(game.about.title for game in prepared)}.\n")
        print_table(("check", "result", ""), map(dataclasses.astuple, results))
    return int(any(result.fitness == "fault" for result in results))
