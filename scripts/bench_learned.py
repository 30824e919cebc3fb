"""Measure the `learned` profile against exact results, and against the games that it plays."""

import json
import statistics
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from tandem.engine import analyse, consult
from tandem.engine._learning.calibrating import Prediction, predictions
from tandem.engine._players.naming import player_spec
from tandem.engine._players.spec import search_settings
from tandem.games import State, load
from tandem.games._builtin.reversi.discs import GRID, Reversi
from tandem.games._core.state import replay
from tandem.games._kernel.bits import word

FILE = click.Path(exists=True, path_type=Path)
_BINS = 10


@click.group(help=__doc__)
def main() -> None:
    pass


def solved(game: str, file: Path) -> Iterator[tuple[State, set[str]]]:
    if file.suffix != ".obf":
        for case in json.loads(file.read_text("utf-8")):
            yield replay(load(game), case["moves"].split()), set(map(str, case["keeps_value"]))
        return
    for line in file.read_text("utf-8").splitlines():
        position, *rest = (part.strip() for part in line.split(";") if part.strip())
        squares, mover = position.split()
        cells = sorted(GRID.bit, key=lambda cell: (cell.row, cell.column))
        mine, theirs = (
            word(
                sum(
                    1 << GRID.bit[c] for c, disc in zip(cells, squares, strict=True) if disc == side
                )
            )
            for side in (mover, "XO".replace(mover, ""))
        )
        leads = {move.lower(): int(lead) for move, lead in (one.split(":") for one in rest)}
        results = {move: (lead > 0) - (lead < 0) for move, lead in leads.items()}
        best = {move for move, result in results.items() if result == max(results.values())}
        if len(best) < len(results):
            yield State(load(game), Reversi(mine, theirs, "XO".index(mover))), best


@main.command()
@click.argument("game")
@click.argument("file", type=FILE)
@click.argument("engines", nargs=-1, required=True)
def kept(game: str, file: Path, engines: tuple[str, ...]) -> None:
    """How often the advice keeps the exact value, where some move loses it.

    FILE is a JSON list of {"moves": "4 4 5", "keeps_value": [3, 6]}, or Reversi positions in OBF.
    """
    cases = list(solved(game, file))
    for engine in engines:
        results = [analyse(state, engine, seed) for seed, (state, _) in enumerate(cases)]
        count = sum(result.best in best for result, (_, best) in zip(results, cases, strict=True))
        seconds = statistics.fmean(result.seconds for result in results)
        share = f"{count}/{len(cases)} {100 * count / len(cases):.1f}%"
        click.echo(f"{engine:30} {share}  {1000 * seconds:.0f} ms per move")


@main.command()
@click.argument("game")
@click.option("--games", default=400, show_default=True)
@click.option("--engine", default="learned:simulations=1000", show_default=True)
@click.option("--seed", "first", default=0)
def calibration(game: str, games: int, engine: str, first: int) -> None:
    """The score that followed each played move, by its Q, when the engine plays itself.

    Games open with up to ten random moves. Proven moves are left out.
    """
    settings = search_settings(player_spec(load(game), engine))
    seeds = range(first, first + games)
    echo_bins(one for seed in seeds for one in predictions(load(game), settings, seed))


def echo_bins(made: Iterable[Prediction]) -> None:
    bins: list[list[Prediction]] = [[] for _ in range(_BINS)]
    for q, points in made:
        bins[min(int(q * _BINS / 100), _BINS - 1)].append((q, points))
    for moves in filter(None, bins):
        q, won = (statistics.fmean(column) for column in zip(*moves, strict=True))
        click.echo(f"Q {q:5.1f}  scored {won:5.1f}  {won - q:+5.1f}  {len(moves):6} moves")


@main.command()
@click.argument("files", type=FILE, nargs=-1, required=True)
@click.option("--each", default=9, show_default=True, help="Positions at each depth.")
def exact(files: tuple[Path, ...], each: int) -> None:
    """The seconds until every move of a Connect Four position is proven, by its discs."""
    states = [state for file in files for state, _ in solved("connect4", file)]
    analyse(states[0], "learned:simulations=1")
    for depth in sorted({len(state.moves) for state in states}):
        chosen = [state for state in states if len(state.moves) == depth][:each]
        seconds = list(map(_seconds_to_prove, chosen))
        median, longest = statistics.median(seconds), max(seconds)
        click.echo(f"{depth:2} discs: median {median:.3f} s, longest {longest:.3f} s")


def _seconds_to_prove(state: State) -> float:
    began, search = time.perf_counter(), consult(state, "learned", intervals=10_000)
    while not all(stats.proven for stats in search.simulate(simulations=1000).moves):
        pass
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
