"""How often the advice keeps the exact value of a solved Connect Four position.

Each engine gets the time that OpenSpiel takes, in this run, for 10,000 simulations of the same
position, times a factor. The file is a JSON list of {"moves": "4 4 5", "keeps_value": [3, 6]}.
"""

import json
import time
from pathlib import Path
from statistics import fmean

import click

from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._mcts.warming import warm_up
from tandem.engine._players import openspiel
from tandem.engine._players.builtin import SearchPlayer
from tandem.engine._players.spec import Engine
from tandem.games import load
from tandem.studies._match.loop import Position

_SIMULATIONS = 10_000
_SOLVED = Path(__file__).parents[1] / "tests/data/connect4-solved.json"


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path), default=_SOLVED)
def main(file: Path) -> None:
    game = load("connect4")
    warm_up(game)
    results: dict[str, list[tuple[bool, float]]] = {}
    for seed, case in enumerate(json.loads(file.read_text("utf-8"))):
        position = Position.after(game, case["moves"].split())
        unit = openspiel.seconds_for(game.name, _SIMULATIONS, seed, position.moves)
        players: dict[str, Engine] = {
            "openspiel, 10,000 simulations": openspiel.OpenSpielPlayer(Budget(_SIMULATIONS), seed),
            "classic, the same time": SearchPlayer(Settings("classic", Budget(seconds=unit)), seed),
            "strong, the same time": SearchPlayer(Settings("strong", Budget(seconds=unit)), seed),
            "strong, ten times that": SearchPlayer(
                Settings("strong", Budget(seconds=10 * unit)), seed
            ),
        }
        for name, player in players.items():
            began = time.perf_counter()
            kept = player.choose(position.state) in map(str, case["keeps_value"])
            results.setdefault(name, []).append((kept, time.perf_counter() - began))
    for name, rows in results.items():
        kept_count, seconds = sum(row[0] for row in rows), fmean(row[1] for row in rows)
        share = 100 * kept_count / len(rows)
        click.echo(
            f"{name:30} {kept_count}/{len(rows)} {share:5.1f}%  {1000 * seconds:.0f} ms per move"
        )


if __name__ == "__main__":
    main()
