"""The command that grades a game."""

from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._output import compile_notice, print_json, print_table, progress_report

_SOUND = {True: "yes", False: "no", None: "?"}


@click.command()
@click.argument("game")
@click.option("--moves", default="", metavar="RECORD", help="The game's moves, PGN or GGF.")
@click.option(
    "--referee",
    default="learned",
    show_default=True,
    metavar="ENGINE",
    help="Such as learned:simulations=1000000, or strong.",
)
@options.seed_option
@options.json_option
def grade(game: str, moves: str, referee: str, seed: int, as_json: bool) -> None:
    """Grade both sides' moves with hindsight, and name the turning point.

    If the game is not over, every move that could come next is graded too. Q is the mover's score
    in practice, from 0 to 100. A sound move keeps the exact result. A fall is the paper's mistake:
    20 points below the same side's previous move, whatever its label.

    \b
    Example:
      tandem grade tictactoe --moves "b2 b1 a1 c3 a3 c1 a2"
    """
    from tandem.studies._play import grade_record

    with compile_notice(), progress_report("positions") as progress:
        graded = grade_record(game, moves, referee, seed, progress)
    if as_json:
        print_json(graded)
        return
    figures = ("Q", "loss", "rank", "label", "sound", "exact")
    if played := graded["moves"]:
        rows = (
            (str(m["ply"]), m["side"], m["move"], *_cells(m), "yes" * m["mistake"], _better(m))
            for m in played
        )
        print_table(("ply", "side", "move", *figures, "fall", "better"), rows, (0, 3, 4, 5))
        ply = graded["turning_point"]
        named = ply and "move {ply}, {move} by {side}".format(**played[ply - 1])
        click.echo(f"\nThe turning point: {named}." if ply else "\nThere is no turning point.")
    if coming := sorted(graded["next"], key=lambda m: m["rank"]):
        click.echo("\n" * bool(played) + "The moves that could come next:")
        print_table(("move", *figures), ((m["move"], *_cells(m)) for m in coming), (1, 2, 3))
    if any((m["rank"] == 1) != (m["label"] == "best") for m in (*played, *coming)):
        click.echo("\nRank and loss go by Q alone. A label also counts what is proven.")


def _cells(move: dict[str, Any]) -> list[str]:
    numbers = [f"{move['q']:.1f}", f"{move['loss']:.1f}", str(move["rank"])]
    return [*numbers, move["label"], _SOUND[move["sound"]], move["proven"] or "?"]


def _better(move: dict[str, Any]) -> str:
    return "" if move["label"] in ("best", "good") else str(move["best"])
