"""Commands about games and single positions."""

from dataclasses import asdict
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._languages import language_option
from tandem.app.cli._output import compile_notice, print_json, print_table
from tandem.engine._players import DEFAULT_BUDGET
from tandem.games._core import Entry, entries, find_game, illustrations
from tandem.games._gdl import SHIPPED
from tandem.games._language import ERROR, tr

_MAX_DEPTH = 100
_GAMES_OF_CHANCE = 2000


@click.command()
@click.argument("words", nargs=-1, metavar="[[check] GAME]")
@language_option
@options.seed_option
@options.json_option
def games(words: tuple[str, ...], seed: int, as_json: bool) -> int:
    """List the games, print the rules of one, or check that one keeps to the contract.

    A GAME is a name, or the path of a rule sheet. `tandem games check GAME` prints the shortest
    sequence that breaks the contract, and then exits with 1.

    \b
    Example:
      tandem games cephalopod
    """
    if words[:1] == ("check",) and len(words) == 2:
        return _check(words[1], seed, as_json)
    if words[1:] or words == ("check",):
        raise click.UsageError("name one game, as in `tandem games check connect4`")
    game = words[0] if words else None
    chosen = list(entries().values()) if game is None else [find_game(game).about]
    if as_json:
        print_json({"games": [*map(_game_json, chosen)]})
    elif game is None:
        named = {name: find_game(name).about for name in (*entries(), *SHIPPED)}
        rows = ((name, e.local_title, e.local_summary) for name, e in named.items())
        print_table(("name", "title", ""), rows)
    else:
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(f"**{chosen[0].local_title}**\n\n{chosen[0].local_rules}"))
        for picture in illustrations(chosen[0]):
            click.echo(f"\n{picture.text}\n{picture.caption}")
    return 0


def _game_json(about: Entry) -> dict[str, Any]:
    return {
        "name": about.name,
        "title": about.local_title,
        "summary": about.local_summary,
        "notation": tr(about.notation, ERROR),
        "levels": about.levels,
        "learned_levels": about.learned_levels,
        "rules": about.local_rules,
    }


def _check_by_hunting(game: str, seed: int, as_json: bool) -> int:
    from tandem.app.cli._jobs import Workers, running
    from tandem.studies._batch.game_hunt import GameHuntRequest, run_game_hunt

    with running(None, Workers(1, None), "blocks") as runner:
        found = run_game_hunt(runner, GameHuntRequest(game, games=_GAMES_OF_CHANCE, seed=seed)).data
    if as_json:
        print_json(found)
        return int(bool(found["findings"]))
    click.echo(f"{game} is a game of chance, which Tandem can test but not play.")
    for one in found["findings"]:
        click.echo(f"It breaks {one['feature']}: {one['cause']}, after {', '.join(one['actions'])}")
    if not found["findings"]:
        click.echo(f"It keeps to the language's rules in {found['coverage']['games']:,} games.")
    return int(bool(found["findings"]))


def _check(game: str, seed: int, as_json: bool) -> int:
    from tandem.games._checks import check, has_chance, warnings

    if has_chance(game):
        return _check_by_hunting(game, seed, as_json)
    with compile_notice():
        result = check(chosen := find_game(game), seed)
    scope = f"{result.positions:,} positions and {result.games:,} random games"
    if as_json:
        print_json(asdict(result) | {"warnings": warnings(chosen)})
        return int(bool(result.cause))
    for warning in warnings(chosen):
        click.echo(f"warning: {warning}")
    if result.cause:
        kind = "The shortest sequence" if result.shortest else "The shortest sequence found"
        where = f"{kind}: {' '.join(result.moves)}" if result.moves else "That is at the start."
        click.echo(f"{game} breaks the contract: {result.cause}.\n{where}")
    elif result.complete:
        click.echo(f"{game} keeps to the contract in every position that can arise.")
    else:
        click.echo(
            f"{game} keeps to the contract in {scope}, with every opening of {result.depth} moves."
        )
    return int(bool(result.cause))


@click.command()
@click.argument("game")
@click.argument("depth", type=click.IntRange(1, _MAX_DEPTH))
@options.moves_option
@options.json_option
def perft(game: str, depth: int, moves: str, as_json: bool) -> None:
    """Count the move sequences of each length up to DEPTH.

    \b
    Example:
      tandem perft connect4 7
    """
    from tandem.studies._play import count_sequences

    with compile_notice():
        counts = count_sequences(game, moves, depth)
    if as_json:
        print_json({"game": find_game(game).name, "counts": counts})
    else:
        rows = ((str(length), f"{count:,}") for length, count in enumerate(counts, 1))
        print_table(("depth", "sequences"), rows, numeric=(0, 1))


@click.command()
@click.argument("game")
@options.moves_option
@options.budget_options(DEFAULT_BUDGET)
@click.option(
    "--profile",
    "--engine",
    metavar="ENGINE",
    default="strong",
    show_default=True,
    help="A profile such as classic, or any other engine that can advise.",
)
@click.option("--exploration", type=float, metavar="C", help="[default: the profile's own]")
@click.option("--threads", type=int, default=1, show_default=True, metavar="N")
@click.option("--disable", multiple=True, metavar="MOVE", help="Start no simulation with MOVE.")
@click.option(
    "--prioritise", multiple=True, metavar="MOVE", help="Give MOVE more of the simulations."
)
@click.option("--explain", is_flag=True, help="Say what each move does, as the rules prove it.")
@language_option
@options.seed_option
@options.json_option
def analyse(
    game: str,
    moves: str,
    simulations: int | None,
    seconds: float | None,
    profile: str,
    exploration: float | None,
    threads: int,
    disable: tuple[str, ...],
    prioritise: tuple[str, ...],
    explain: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Search a position and show each move's statistics.

    Q is the mean score of the player to move, from 0 to 100, and ? if too few simulations tried
    the move. --disable and --prioritise may be repeated.

    \b
    Example:
      tandem analyse connect4 --moves "4 4 5" --simulations 50000 --disable 1
    """
    options.budget(simulations, seconds, DEFAULT_BUDGET)
    given = {"simulations": simulations, "seconds": seconds, "exploration": exploration}
    given["threads"] = None if threads == 1 else threads
    typed = [f"{key}={value}" for key, value in given.items() if value is not None]
    name, _, own = profile.partition(":")
    engine = f"{name}:{','.join(filter(None, [own, *typed]))}".rstrip(":")
    from tandem.studies._play import analyse_position

    with compile_notice():
        analysis = analyse_position(game, moves, engine, seed, disable, prioritise, explain)
    if as_json:
        print_json(analysis)
        return
    counts = ("visits", "wins", "draws", "losses")
    ranked = sorted(analysis["moves"], key=lambda m: (not m["enough"], -(m["q"] or 0)))
    rows = (
        (
            m["move"],
            *_value(m),
            *(f"{m[c]:,}" for c in counts),
            _note(m),
        )
        for m in ranked
    )
    print_table(("move", "Q", "+/-", *counts, ""), rows, numeric=range(1, 7))
    click.echo(
        f"\nBest for {analysis['to_move']}: {analysis['best']}"
        f" ({analysis['simulations']:,} simulations in {analysis['seconds']:.2f} s)"
    )
    if close := analysis["too_close"]:
        click.echo(f"Too close to call against: {' '.join(close)}")
    if explain:
        said = [(m["move"], reason["text"]) for m in ranked for reason in m["reasons"]]
        click.echo("\nReasons:" if said else "\nThe rules alone say nothing for or against a move.")
        for move, text in said:
            click.echo(f"{move}: {text}")


def _value(move: dict[str, Any]) -> tuple[str, str]:
    if not move["enough"]:
        return "-" if move["q"] is None else "?", ""
    return f"{move['q']:.1f}", "" if move["margin"] is None else f"{move['margin']:.1f}"


def _note(move: dict[str, Any]) -> str:
    notes = [flag for flag in ("disabled", "prioritised") if move[flag]]
    if move["proven"]:
        within = f" within {move['proven_within']}" if move["proven_within"] else ""
        notes.append(f"proven {move['proven']}{within}")
    return ", ".join(notes)
