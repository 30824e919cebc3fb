"""Commands that open the window."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tandem.app.cli import _options as options
from tandem.app.cli._display import why_no_window
from tandem.app.cli._startrek import startrek
from tandem.games._core import Game, Side
from tandem.studies._batch.tune import STAR_TREK
from tandem.studies._match import DEFAULT_OPPONENT, MatchSetup, default_adviser, free_play

if TYPE_CHECKING:
    from tandem.studies._reporting import Document
    from tandem.studies._sessions import Entrance, Overview


def require_display() -> None:
    if problem := why_no_window():
        raise click.ClickException(f"{problem}; the other commands, such as analyse, need none")


def open_window(db: Path | None, setup: MatchSetup | None) -> None:
    require_display()
    from tandem.app.qt._main.application import run
    from tandem.studies._play import MatchService

    run(MatchService(db), lambda window: window.begin(setup) if setup else None)


def open_review(game: Game, moves: list[str], index: int) -> None:
    require_display()
    from tandem.app.qt._main.application import run
    from tandem.studies._play import MatchService

    run(MatchService(), lambda window: window.navigator.review_moves(game, moves, index))


def open_report(document: "Document") -> None:
    from tandem.app.qt._main.application import run
    from tandem.studies._play import MatchService

    run(MatchService(), lambda window: window.navigator.report(document))


def open_study(
    file: Path,
    db: Path | None,
    computer: int | None,
    shared: Path | None,
    who: "Entrance | str | None",
) -> None:
    """`who` is a newcomer, or the code of someone to resume."""
    require_display()
    from tandem.app.qt._main.application import is_unlocked, run_study
    from tandem.studies._sessions import Study, open_session

    if who and not isinstance(who, str) and open_session() and not is_unlocked():
        raise click.ClickException("a session was cut short here: give its PIN, or --resume it")
    study = Study(file, db)
    try:
        if computer is not None:
            study.choose_computer(computer)
        if shared is not None:
            study.share(shared)
        if who and not isinstance(who, str) and who.kind == "live":
            _warn_before_freezing(study.overview())
        session = study.admit(who) if who is not None else None
    except BaseException:
        study.close()
        raise
    run_study(study, session)


def _warn_before_freezing(now: "Overview") -> None:
    """As the window does. Only someone at a terminal is asked about an unwritten text."""
    from tandem.studies._protocol import PLACEHOLDER

    if now.notes and not (now.frozen or now.obstacle):
        for note in now.notes:
            click.echo(f"warning: {note}", err=True)
        if any(PLACEHOLDER in note for note in now.notes) and sys.stdin and sys.stdin.isatty():
            click.confirm(
                "They would read that, and it would be frozen. Begin?", abort=True, err=True
            )


@click.command()
@click.argument("game")
@click.option(
    "--side",
    type=click.Choice(["first", "second"], case_sensitive=False),
    default="first",
    show_default=True,
    help="Yours.",
)
@click.option("--assisted/--unassisted", default=True, show_default=True, help="With the adviser?")
@click.option(
    "--opponent",
    default=DEFAULT_OPPONENT,
    show_default=True,
    metavar="ENGINE",
    help="A level such as level3, paper, a profile with options, or a saved player's FILE.toml.",
)
@click.option(
    "--adviser", metavar="ENGINE", help="A profile with options.  [default: learned, 3 seconds]"
)
@click.option("--seed", type=options.SEED, metavar="N", help="[default: a new one]")
@options.db_option("play.db")
def play(
    game: str,
    side: Side,
    assisted: bool,
    opponent: str,
    adviser: str | None,
    seed: int | None,
    db: Path | None,
) -> None:
    """Open the window and begin a match.

    \b
    Example:
      tandem play nineboard --side second --opponent paper --adviser classic:seconds=9
    """
    if game.lower() == STAR_TREK:
        click.get_current_context().invoke(startrek, seed=seed)
        return
    if adviser is not None and not assisted:
        raise click.UsageError("an unassisted match has no --adviser")
    if assisted and adviser is None:
        adviser = default_adviser()
    open_window(db, free_play(game, side, opponent, adviser, seed))
