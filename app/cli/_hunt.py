"""Commands that look for the games in which a bot fails, and show them again."""

from pathlib import Path
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli import _window
from tandem.app.cli._jobs import Workers, given, running, workers_option
from tandem.app.cli._output import compile_notice, print_json
from tandem.app.cli._reports import OutputOptions, output_options
from tandem.engine._mcts import MAX_SECONDS
from tandem.games._core import SIDES, find_game
from tandem.studies._batch.hunt import AGENTS, BUGS, DEFAULT_FEATURES, FEATURES, HuntRequest

_STILL_FAILS = 1
_TARGETS = "no-loss, an engine that `arena` takes, FILE.py:FUNCTION or exec:COMMAND."

_timeout_option = click.option(
    "--timeout",
    type=options.Between(0, MAX_SECONDS, min_open=True),
    default=HuntRequest.timeout,
    show_default=True,
    metavar="S",
    help="Seconds for the target's move.",
)


@click.command()
@click.argument("game")
@click.option("--target", default=HuntRequest.target, show_default=True, help=_TARGETS)
@click.option(
    "--bug",
    type=click.Choice(["none", "0", *map(str, BUGS), "all"], case_sensitive=False),
    metavar="K",
    help="Seed no-loss with bug 1 to 9, or with `all` hunt each in turn.",
)
@click.option(
    "--feature",
    "features",
    multiple=True,
    metavar="NAME",
    help=f"{', '.join(FEATURES)} or FILE.py:FUNCTION.  [default: {', '.join(DEFAULT_FEATURES)}]",
)
@click.option("--agent", type=click.Choice(AGENTS, False), default="xcs", show_default=True)
@click.option("--preset", type=click.Choice(["paper"], False), help="Its XCS, feature and games.")
@click.option(
    "--subsumption",
    type=click.Choice(["none", "ga", "action-set", "both"], False),
    help="In XCS.  [default: ga; none with the preset]",
)
@click.option(
    "--seat",
    type=click.Choice([*SIDES, "both"], False),
    default="both",
    show_default=True,
    help="The hunter's.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"In a block.  [default: {HuntRequest.GAMES}, "
    f"or {HuntRequest.COMPILED_GAMES} where compiled]",
)
@click.option("--blocks", type=click.IntRange(1, 10_000), default=1, show_default=True, metavar="N")
@_timeout_option
@click.option(
    "--rules", type=click.IntRange(0, 100), default=0, metavar="N", help="List XCS's best."
)
@options.junit_option
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def hunt(
    junit: Path | None, workers: Workers, db: Path | None, output: OutputOptions, **request: Any
) -> int:
    """Look for the shortest games in which a bot breaks what it promises.

    The exit status is 1 if there is a finding. An interrupted hunt goes on where it stopped.

    \b
    Example:
      tandem hunt tictactoe --target no-loss --seat first --games 10000
    """
    from tandem.studies._batch.hunt import run_hunts

    with running(db, workers, "blocks") as runner:
        summary = run_hunts(runner, HuntRequest(**given(request)))
    return output.deliver(summary, junit)


@click.command()
@click.argument("game")
@options.moves_option
@click.option("--at", type=click.IntRange(1), metavar="N", help="The move that went wrong, from 1.")
@click.option("--target", help="Ask it again at that move, and exit with 1 if it still fails.")
@click.option("--bug", type=click.IntRange(BUGS[0], BUGS[-1]), metavar="K")
@_timeout_option
@options.seed_option
@click.option("--window", is_flag=True, help="Review the game in the window instead.")
@options.json_option
def replay(
    game: str,
    moves: str,
    at: int | None,
    target: str | None,
    bug: int | None,
    timeout: float,
    seed: int,
    window: bool,
    as_json: bool,
) -> int:
    """Show a game move by move, such as one that a hunt found.

    \b
    Example:
      tandem replay tictactoe --moves "a1 b2 c3 a3 c1 b1 c2" --at 4
    """
    from tandem.studies._batch.hunt import boards, still_fails

    with compile_notice():
        steps = boards(chosen := find_game(game), moves, at, asking=target is not None)
    played = [step["move"] for step in steps if step["move"]]
    if window:
        _window.open_review(chosen, played, (at or 1) - 1)
        return 0
    document: dict[str, Any] = {"steps": steps}
    if target is not None and at:
        request = HuntRequest(game, target, str(bug or "none"), timeout=timeout, seed=seed)
        document["still_fails"], document["answer"] = still_fails(request, played, at)
    if as_json:
        print_json(document)
    else:
        for number, step in enumerate(steps):
            heading = f"{number}. {step['side']} plays {step['move']}" if number else "The start"
            mark = "   <- the fault" if number == at else ""
            ending = [f"The result: {step['result']}"] if step["result"] else []
            click.echo("\n".join([heading + mark, *step["board"], *ending, ""]))
        if "answer" in document:
            verdict = "still fails" if document["still_fails"] else "no longer does that"
            click.echo(f"The target {verdict}: {document['answer']}.")
    return _STILL_FAILS if document.get("still_fails") else 0
