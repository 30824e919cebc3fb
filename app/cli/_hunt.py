"""Commands that look for the games in which a bot fails, and show them again."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli import _window
from tandem.app.cli._jobs import Workers, running, workers_option
from tandem.app.cli._output import compile_notice, print_json, print_table
from tandem.engine._mcts import MAX_SECONDS
from tandem.engine._xcs import PAPER, TUNED
from tandem.games._core import SIDES, find_game
from tandem.studies._batch.hunt import (
    AGENTS,
    BUGS,
    DEFAULT_FEATURES,
    FEATURES,
    NEVER_LOSES,
    NO_LOSS,
    PROGRAM,
    TIMEOUT,
    Agent,
    HuntSpec,
    is_function,
)

if TYPE_CHECKING:
    from tandem.studies._batch.hunt import Hunt

_FOUND = 1
_GAMES, _COMPILED_GAMES, _PAPER_GAMES = 1000, 100_000, 1_000_000
_TARGETS = f"{NO_LOSS}, an engine that `arena` takes, FILE.py:FUNCTION or {PROGRAM}COMMAND."

_timeout_option = click.option(
    "--timeout",
    type=options.Between(0, MAX_SECONDS, min_open=True),
    default=TIMEOUT,
    show_default=True,
    metavar="S",
    help="Seconds for the target's move.",
)


def _name(text: str) -> str:
    """A path or a command keeps its letter case."""
    own = is_function(text) or text.startswith(PROGRAM) or ".toml" in text.lower()
    return text if own else "-".join(text.lower().replace("_", " ").split())


@click.command()
@click.argument("game")
@click.option("--target", default=NO_LOSS, show_default=True, help=_TARGETS)
@click.option(
    "--bug",
    type=click.Choice(["none", "0", *map(str, BUGS), "all"], case_sensitive=False),
    metavar="K",
    help=f"Seed {NO_LOSS} with bug 1 to 9, or with `all` hunt each in turn.",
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
    help=f"In a block.  [default: {_GAMES}, or {_COMPILED_GAMES} where compiled]",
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
@options.json_option
def hunt(
    game: str,
    target: str,
    bug: str | None,
    features: tuple[str, ...],
    agent: Agent,
    preset: str | None,
    subsumption: str | None,
    seat: str,
    games: int | None,
    blocks: int,
    timeout: float,
    rules: int,
    junit: Path | None,
    workers: Workers,
    seed: int,
    db: Path | None,
    as_json: bool,
) -> int:
    """Look for the shortest games in which a bot breaks what it promises.

    The exit status is 1 if there is a finding. An interrupted hunt goes on where it stopped.

    \b
    Example:
      tandem hunt tictactoe --target no-loss --seat first --games 10000
    """
    from tandem.studies._batch.hunt import hunt as run_hunt
    from tandem.studies._batch.hunt import wording
    from tandem.studies._reporting import write_junit

    if rules and agent != "xcs":
        raise click.UsageError("only --agent xcs has rules")
    xcs, target = PAPER if preset else TUNED, _name(target)
    if subsumption:
        ga, in_sets = subsumption in ("ga", "both"), subsumption in ("action-set", "both")
        xcs = xcs._replace(ga_subsumption=ga, set_subsumption=in_sets)
    if target == NO_LOSS and agent != "uct":
        games = games or (_PAPER_GAMES if preset else _COMPILED_GAMES)
    spec = HuntSpec(
        game=find_game(game),
        target=target,
        bug=None,
        features=tuple(dict.fromkeys(map(_name, features)))
        or ((NEVER_LOSES,) if preset else DEFAULT_FEATURES),
        timeout=timeout,
        agent=agent,
        xcs=xcs,
        seats=tuple(side for side in SIDES if seat in (side, "both")),
        games=games or _GAMES,
        seed=seed,
        folder=str(Path.cwd()),
    )
    bugs = [None, *BUGS] if bug == "all" else [int(bug) or None if bug and bug.isdigit() else None]
    if bug == "all" and target != NO_LOSS:
        raise click.UsageError(f"only the target {NO_LOSS} has seeded bugs")
    hunts = []
    for number in bugs:
        with running(db, workers, "blocks") as runner:
            hunts.append(run_hunt(runner, replace(spec, bug=number), blocks))
    try:
        if as_json:
            documents = [one.as_json() | {"rules": _best_rules(one, rules)} for one in hunts]
            print_json({"bugs": documents} if bug == "all" else documents[0])
        else:
            _print(hunts, rules)
    finally:  # as after `| head`
        if junit:
            write_junit([wording.as_suite(one) for one in hunts], junit)
    return _FOUND if any(one.findings for one in hunts) else 0


def _best_rules(result: Hunt, count: int) -> list[dict[str, Any]]:
    learnt = result.blocks[0].get("rules", [])
    return [
        rule
        for seat in result.spec.seats
        for rule in [rule for rule in learnt if rule["seat"] == seat][:count]
    ]


def _print(hunts: list[Hunt], rules: int) -> None:
    from tandem.studies._batch.hunt import blocks_table, wording

    for finding in hunts[0].findings if len(hunts) == 1 else ():
        click.echo(f"{wording.describe(hunts[0], finding)}\n")
    sampled = hunts[0].spec.agent != "exhaustive"
    if sampled:
        table = blocks_table((h.spec.target, h.spec.bug, h.spec.agent, h.blocks) for h in hunts)
        texts = ([cell.text for cell in row] for row in table.cells)
        print_table(table.headings, texts, range(table.labels, len(table.headings)))
        click.echo()
    for result in hunts:
        if learnt := _best_rules(result, rules):
            forms = {
                "prediction": ".0f",
                "error": ".0f",
                "fitness": ".2f",
                "numerosity": ",",
                "experience": ",",
            }
            forms = dict.fromkeys(("seat", "condition", "action"), "") | forms
            rows = ([format(rule[key], form) for key, form in forms.items()] for rule in learnt)
            print_table([key.capitalize() for key in forms], rows, range(3, len(forms)))
            click.echo()
        for line in wording.conclusion(result) if len(hunts) == 1 or not sampled else ():
            click.echo(f"Bug {result.spec.bug or 'none'}: {line}" if hunts[1:] else line)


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
    from tandem.studies._batch.hunt import ask_again, boards

    with compile_notice():
        steps = boards(chosen := find_game(game), moves, at, asking=target is not None)
    played = [step["move"] for step in steps[1:]]
    if window:
        _window.open_review(chosen, played, (at or 1) - 1)
        return 0
    document: dict[str, Any] = {"steps": steps}
    if target is not None and at:
        spec = HuntSpec(
            chosen,
            _name(target),
            bug,
            DEFAULT_FEATURES,
            timeout,
            "random",
            TUNED,
            SIDES,
            1,
            seed,
            str(Path.cwd()),
        )
        document["still_fails"], document["answer"] = ask_again(spec, played, at)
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
    return _FOUND if document.get("still_fails") else 0
