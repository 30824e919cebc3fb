"""How evenly the weak levels play Connect Four, beside plain UCT with few simulations.

Each plays a move in every position of some seeded games. A move is absurd if it passes over a win
in one, or allows one that could be stopped. It is brilliant if it is the only way to keep a win
that takes nine moves or more; any player finds some of those by luck, so `random` is shown too.
"""

import click

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games import load
from tandem.studies._match.engines import engine
from tandem.studies._match.loop import Position, play_match, player_for

_GAME = load("connect4")
_JUDGE = Settings("strong", Budget(simulations=20_000))
_ENTRANTS = ("random", "level1", "level2", "level3", "classic:simulations=50", "level4")
_DEEP = 9


def _judged(games: int) -> list[tuple[Position, Analysis]]:
    judged = []
    for seed in range(games):
        player = player_for(engine(_GAME, "newcomer"), _GAME, seed)
        end = play_match(Position(_GAME.start()), {"first": player, "second": player})
        for number, ply in enumerate(end.position.plies):
            analysis = Search(ply.before, _JUDGE, seed).run(_JUDGE.budget)
            judged.append((Position(ply.before, end.position.plies[:number]), analysis))
    return judged


def _absurd(analysis: Analysis) -> set[str]:
    wins = {s.move for s in analysis.moves if (s.proven, s.within) == ("win", 1)}
    gifts = {s.move for s in analysis.moves if (s.proven, s.within) == ("loss", 2)}
    every = {s.move for s in analysis.moves}
    return every - wins if wins else gifts if gifts != every else set()


def _brilliant(analysis: Analysis) -> set[str]:
    wins = [s for s in analysis.moves if s.proven == "win"]
    settled = all(s.proven for s in analysis.moves)
    return (
        {wins[0].move} if settled and len(wins) == 1 and (wins[0].within or 0) >= _DEEP else set()
    )


@click.command(help=__doc__)
@click.option("--games", default=60)
def main(games: int) -> None:
    judged = _judged(games)
    for name in _ENTRANTS:
        entrant, line = engine(_GAME, name, _JUDGE.budget), f"{name:24}"
        for kind, moves_of in (("absurd", _absurd), ("brilliant", _brilliant)):
            made = [
                player_for(entrant, _GAME, seed).choose(position).move in moves_of(analysis)
                for seed, (position, analysis) in enumerate(judged)
                if moves_of(analysis)
            ]
            line += f"  {kind} {sum(made):3}/{len(made)}"
        click.echo(line)


if __name__ == "__main__":
    main()
