"""The command that makes positions for trials."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tandem.app.cli import _options as options
from tandem.app.cli._output import compile_notice, print_json, progress_report


def _one_of(
    name: str, words: str, text: str, default: str = "any"
) -> Callable[[options.C], options.C]:
    return click.option(
        name,
        type=click.Choice(["any", *words.split()], case_sensitive=False),
        default=default,
        show_default=True,
        callback=lambda _context, _option, word: None if word == "any" else word,
        help=text,
    )


@click.command()
@click.argument("game")
@click.option("--count", default=20, show_default=True, metavar="N", help="How many, in all.")
@click.option("--out", type=options.FILE, required=True, metavar="FILE.csv")
@click.option("--sets", default=1, metavar="N", help="Deal them into N sets of equal difficulty.")
@_one_of("--phase", "opening middle end", "The third of the game that they are from.")
@_one_of("--difficulty", "easy medium hard", "By how often levels 2 to 6 go wrong.")
@_one_of("--side", "first second", "Who is to move.", "first")
@click.option(
    "--stakes",
    type=click.FloatRange(0, 100),
    default=10,
    show_default=True,
    metavar="Q",
    help="The least by which the best move beats the mean wrong one.",
)
@click.option("--exact", is_flag=True, help="Only positions whose answers are proven.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@options.seed_option
@options.json_option
def positions(game: str, out: Path, force: bool, as_json: bool, **wanted: Any) -> None:
    """Make positions for a study's trials, with their right answers.

    At most half of the legal moves are right in each.

    \b
    Example:
      tandem positions tictactoe --count 6 --sets 2 --out made.csv
    """
    from tandem.studies._play import PuzzleRequest, write_puzzles

    request = PuzzleRequest(**wanted)
    with compile_notice(), progress_report("positions") as progress:
        rows = write_puzzles(game, request, out, force, progress)
    if as_json:
        print_json({"file": str(out), "positions": rows})
        return
    counts = Counter(row["difficulty"] for row in rows)
    kinds = ", ".join(f"{counts[word]} {word}" for word in ("easy", "medium", "hard"))
    exact = sum(row["exact"] == "yes" for row in rows)
    click.echo(f"Wrote {out}: {kinds}. The answers of {exact} of the {len(rows)} are proven.")
