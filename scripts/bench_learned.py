"""Measure the `learned` profile against exact results, and against the games that it plays."""

import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path

import click

from tandem.engine import analyse
from tandem.games import State, load
from tandem.games._builtin.reversi.discs import GRID, Reversi
from tandem.games._core.state import replay, score
from tandem.games._kernel.bits import word

_FILE = click.Path(exists=True, path_type=Path)
_BINS = 10


@click.group(help=__doc__)
def main() -> None:
    pass


def _solved(game: str, file: Path) -> Iterator[tuple[State, set[str]]]:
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
@click.argument("file", type=_FILE)
@click.argument("engines", nargs=-1, required=True)
def kept(game: str, file: Path, engines: tuple[str, ...]) -> None:
    """How often the advice keeps the exact value, where some move loses it.

    FILE is a JSON list of {"moves": "4 4 5", "keeps_value": [3, 6]}, or Reversi positions in OBF.
    """
    cases = list(_solved(game, file))
    for engine in engines:
        results = [analyse(state, engine, seed) for seed, (state, _) in enumerate(cases)]
        count = sum(result.best in best for result, (_, best) in zip(results, cases, strict=True))
        seconds = statistics.fmean(result.seconds for result in results)
        share = f"{count}/{len(cases)} {100 * count / len(cases):.1f}%"
        click.echo(f"{engine:30} {share}  {1000 * seconds:.0f} ms per move")


@main.command()
@click.argument("game")
@click.option("--games", default=400, show_default=True)
@click.option("--engine", default="learned:simulations=2000", show_default=True)
def calibration(game: str, games: int, engine: str) -> None:
    """The score that followed each played move, by its Q, when the engine plays itself.

    Games open with up to ten random moves. Proven moves are left out.
    """
    bins: list[list[tuple[float, float]]] = [[] for _ in range(_BINS)]
    for seed in range(games):
        rng, state, shown = random.Random(seed), load(game).start(), []
        opening = rng.randint(2, 10)
        while state.result is None:
            move = rng.choice(state.legal_moves())
            if len(state.moves) >= opening:
                result = analyse(state, engine, seed)
                stats = result.of(move := result.best)
                if stats.q is not None and not stats.proven:
                    shown.append((stats.q, state.to_move))
            state = state.play(move)
        for q, side in shown:
            bins[min(int(q * _BINS / 100), _BINS - 1)].append((q, score(state.result, side)))
    for moves in filter(None, bins):
        q, won = (statistics.fmean(column) for column in zip(*moves, strict=True))
        click.echo(f"Q {q:5.1f}  scored {won:5.1f}  {won - q:+5.1f}  {len(moves):6} moves")


@main.command()
@click.argument("file", type=_FILE)
@click.option("--each", default=9, show_default=True, help="Positions at each depth.")
@click.option("--seconds", default=2.0, show_default=True)
def exact(file: Path, each: int, seconds: float) -> None:
    """In how many Connect Four positions of each depth all moves are proven in time."""
    states = [state for state, _ in _solved("connect4", file)]
    engines = "learned:simulations=1", f"learned:seconds={seconds}"
    for depth in sorted({len(state.moves) for state in states}):
        chosen = [state for state in states if len(state.moves) == depth][:each]
        proven = sum(
            any(all(stats.proven for stats in analyse(state, one).moves) for one in engines)
            for state in chosen
        )
        click.echo(f"{depth:2} discs: {proven}/{len(chosen)}")


if __name__ == "__main__":
    main()
