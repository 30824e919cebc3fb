"""Make Connect Four's table of openings from the results of all positions with eight discs.

FILE is gzipped text with a line such as "11111125 win" for each position or its mirror image: the
columns played, and the result for the player to move.
"""

import gzip
from pathlib import Path

import click
import numpy as np

from tandem.games import State, load
from tandem.games._builtin.connect4_openings import DISCS, position_number
from tandem.games._core.state import packed, replay, score

_OUT = Path(__file__).parents[1] / "resources/connect4-openings.npz"
_OUTCOMES = {"loss": 0, "draw": 1, "win": 2}  # with eight discs, the first player is to move


def _number(state: State) -> int:
    return position_number(*packed(state)[:2])


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def main(file: Path) -> None:
    game, lines = load("connect4"), gzip.decompress(file.read_bytes()).decode().splitlines()
    known = {_number(replay(game, moves)): _OUTCOMES[word] for moves, word in map(str.split, lines)}

    def outcome(state: State) -> int:
        if state.result:
            return int(score(state.result, "first")) // 50
        if (number := _number(state)) not in known:
            if len(state.moves) == DISCS:
                raise click.ClickException(f"{file} lacks {''.join(state.moves)}")
            best = max if state.to_move == "first" else min
            known[number] = best(outcome(state.play(move)) for move in state.legal_moves())
        return known[number]

    outcome(game.start())
    numbers = sorted(known)
    outcomes = np.array([known[number] for number in numbers], np.int8)
    np.savez_compressed(_OUT, gaps=np.diff(numbers, prepend=0), outcomes=outcomes)
    click.echo(f"{len(numbers):,} positions")


if __name__ == "__main__":
    main()
