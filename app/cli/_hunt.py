"""Commands that look for bugs in a game or in a bot, and show them again."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, fields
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
from tandem.studies._batch.game_hunt import GAME_AGENTS, GAME_FEATURES, GameHuntRequest, is_foreign
from tandem.studies._batch.hunt import AGENTS, BUGS, DEFAULT_FEATURES, FEATURES, HuntRequest
from tandem.studies._common import printable

_STILL_FAILS = 1
_TARGETS = "A bot: no-loss, an engine that `arena` takes, FILE.py:FUNCTION or exec:COMMAND."
_NO_TARGET = "none"

_timeout_option = click.option(
    "--timeout",
    type=options.Between(0, MAX_SECONDS, min_open=True),
    default=HuntRequest.timeout,
    show_default=True,
    metavar="S",
    help="Seconds for a step of the game, or a move of the bot.",
)
_GAME_OPTIONS = (
    click.option("--python", metavar="PATH", help="Run the game in this Python or environment."),
    click.option("--prompts", type=options.FILE, help="Describes the prompts of exec:PROGRAM."),
    click.option("--reference", metavar="GAME", help="Play this beside it, in lock-step."),
    click.option("--reference-python", metavar="PATH", help="Run the reference in this Python."),
    click.option(
        "--max-steps", type=click.IntRange(1, 10**6), metavar="N", help="No game may be longer."
    ),
    click.option(
        "--memory",
        type=click.IntRange(16, 10**6),
        metavar="MB",
        help=f"That the game may take.  [default: {GameHuntRequest.memory}]",
    ),
)


def _game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_GAME_OPTIONS):
        command = option(command)
    return command


def _typed(request: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given(dict(request)).items() if value != ()}


def _foreign_to(kind: type, typed: Mapping[str, Any]) -> list[str]:
    own = {field.name for field in fields(kind)}
    return [f"--{name.replace('_', '-')}" for name in typed if name not in own]


def _request(typed: dict[str, Any]) -> HuntRequest | GameHuntRequest:
    """Without a target it is the game that is hunted, but for tic-tac-toe, which has `no-loss`."""
    game, target = typed["game"], typed.get("target", "").strip().lower()
    if target == _NO_TARGET:
        del typed["target"]
    for_game = _foreign_to(HuntRequest, typed) + ["--agent explore"] * (
        typed.get("agent") == GAME_AGENTS[0]
    )
    by_default = not target and (for_game or game.strip().lower() != "tictactoe")
    if target == _NO_TARGET or by_default or is_foreign(game):
        if for_bot := _foreign_to(GameHuntRequest, typed):
            why = f"{game} cannot have one" if is_foreign(game) else "name one with --target"
            raise click.UsageError(f"{for_bot[0]} is for hunting a bot: {why}")
        return GameHuntRequest(**typed)
    if for_game:
        raise click.UsageError(f"{for_game[0]} is for hunting in a game: leave out --target")
    return HuntRequest(**typed)


@click.command()
@click.argument("game")
@_game_options
@click.option("--reach", multiple=True, metavar="FILE.py:FUNCTION", help="A goal to be reached.")
@click.option("--never", multiple=True, metavar="FILE.py:FUNCTION", help="One that must not be.")
@click.option(
    "--skip", multiple=True, metavar="NAME", help="A feature that the game need not have."
)
@click.option(
    "--seconds",
    type=options.Between(0, 10**6, min_open=True),
    metavar="S",
    help=f"For a block of a game's hunt.  [default: {GameHuntRequest.SECONDS:g}, and up to "
    f"{GameHuntRequest.MOST_SECONDS:g} for a slow game; none with --games]",
)
@click.option("--pytest", type=options.FILE, help="Also add a test for each finding to FILE.py.")
@click.option("--target", help=f"{_TARGETS}  [default: none; no-loss for tictactoe]")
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
    help=f"FILE.py:FUNCTION. For a game, also {', '.join(GAME_FEATURES)}. For a bot, "
    f"{', '.join(FEATURES)}, in place of {', '.join(DEFAULT_FEATURES)}.",
)
@click.option(
    "--agent",
    type=click.Choice([GAME_AGENTS[0], *AGENTS], False),
    help="[default: explore for a game, and xcs for a bot]",
)
@click.option("--preset", type=click.Choice(["paper"], False), help="Its XCS, feature and games.")
@click.option(
    "--subsumption",
    type=click.Choice(["none", "ga", "action-set", "both"], False),
    help="In XCS.  [default: ga; none with the preset]",
)
@click.option(
    "--seat", type=click.Choice([*SIDES, "both"], False), help="The hunter's, against a bot."
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"In a block.  [default for a bot: {HuntRequest.GAMES}, "
    f"or {HuntRequest.COMPILED_GAMES} where compiled]",
)
@click.option("--blocks", type=click.IntRange(1, 10_000), default=1, show_default=True, metavar="N")
@_timeout_option
@click.option("--rules", type=click.IntRange(0, 100), metavar="N", help="List XCS's best.")
@options.junit_option
@workers_option
@options.seed_option
@options.db_option("batch.db")
@output_options
def hunt(
    junit: Path | None, workers: Workers, db: Path | None, output: OutputOptions, **request: Any
) -> int:
    """Look for bugs in a game, or with --target in a bot that plays one.

    GAME is FILE.py:CLASS, gym:ID, pettingzoo:MODULE, openspiel:NAME, exec:PROGRAM, startrek, a rule
    sheet or a built-in game. The exit status is 1 if there is a finding.

    \b
    Example:
      tandem hunt tictactoe --target no-loss --seat first --games 10000
    """
    from tandem.studies._batch.game_hunt import run_game_hunt
    from tandem.studies._batch.hunt import run_hunts

    asked = _request(_typed(request))
    with running(db, workers, "blocks") as runner:
        if isinstance(asked, GameHuntRequest):
            summary = run_game_hunt(runner, asked)
        else:
            summary = run_hunts(runner, asked)
    return output.deliver(summary, junit)


@click.command()
@click.argument("game")
@options.moves_option
@click.option("--actions", metavar="JSON", help="Those of a finding in a game, as a list.")
@_game_options
@click.option("--feature", "features", multiple=True, metavar="NAME", help="The one that broke.")
@click.option("--seat", type=click.Choice(SIDES, False), help="The hunter's, against a bot.")
@click.option("--at", type=click.IntRange(1), metavar="N", help="The move that went wrong, from 1.")
@click.option("--target", help="Ask it again at that move, and exit with 1 if it still fails.")
@click.option("--bug", type=click.IntRange(BUGS[0], BUGS[-1]), metavar="K")
@_timeout_option
@options.seed_option
@click.option("--window", is_flag=True, help="Review the game in the window instead.")
@options.json_option
def replay(
    moves: str, actions: str | None, at: int | None, window: bool, as_json: bool, **request: Any
) -> int:
    """Show a game step by step, such as one that a hunt found.

    The exit status is 1 if the game or the target still fails.

    \b
    Example:
      tandem replay tictactoe --moves "a1 b2 c3 a3 c1 b1 c2" --at 4
    """
    typed = _typed(request)
    if actions is None and not is_foreign(typed["game"]) and not _foreign_to(HuntRequest, typed):
        return _replay_moves(typed, moves, at, window, as_json)
    others = ["--moves"] * bool(moves) + ["--at"] * bool(at) + ["--window"] * window
    if others := others + _foreign_to(GameHuntRequest, typed):
        raise click.UsageError(f"{others[0]} is for a board game's moves: give --actions alone")
    return _replay_actions(GameHuntRequest(**typed), actions or "", as_json)


def _replay_actions(request: GameHuntRequest, actions: str, as_json: bool) -> int:
    from tandem.studies._batch.game_hunt import replay_finding

    replayed = replay_finding(request, actions)
    if as_json:
        print_json(asdict(replayed))
    else:
        for number, step in enumerate(replayed.steps):
            click.echo(printable(f"{number}. {step['action']}" if number else "The start"))
            if "observation" in step:
                click.echo(
                    printable(f"   {json.dumps(step['observation'], ensure_ascii=False):.500}")
                )
        click.echo(printable(replayed.answer))
    return _STILL_FAILS if replayed.still_fails else 0


def _replay_moves(
    typed: dict[str, Any], moves: str, at: int | None, window: bool, as_json: bool
) -> int:
    from tandem.studies._batch.hunt import boards, still_fails

    with compile_notice():
        steps = boards(chosen := find_game(typed["game"]), moves, at, asking="target" in typed)
    played = [step["move"] for step in steps if step["move"]]
    if window:
        _window.open_review(chosen, played, (at or 1) - 1)
        return 0
    document: dict[str, Any] = {"steps": steps}
    if "target" in typed and at:
        typed["bug"] = str(typed.get("bug", "none"))
        request = HuntRequest(**typed)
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
