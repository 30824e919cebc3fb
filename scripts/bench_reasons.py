"""How many blunders, in games between two players of level 2, the review can explain.

A reason is one that speaks against the move. A refutation is the line that the review shows. It
counts if it has a reply, and its own search proves a loss or puts the move 15 points below the best
one. `strictly` leaves out proven losses in positions that were lost anyway.
"""

import itertools
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import click

from tandem.engine._advice.explanation import explain
from tandem.engine._advice.tactics import reasons
from tandem.engine._players.naming import player_spec
from tandem.games import load
from tandem.studies._match.grades import GOOD_WITHIN
from tandem.studies._match.loop import Position, play_match, player_for
from tandem.studies._match.setup import explaining_settings
from tandem.studies._play.records import review_up_to

TARGET = 0.8


def blunders(name: str, seed: int) -> Counter[str]:
    game, counts = load(name), Counter[str]()
    first, second = (player_for(player_spec(game, "level2"), game, 2 * seed + n) for n in range(2))
    ending = play_match(Position(game.start()), {"first": first, "second": second})
    review = review_up_to(ending.position)
    for index in review.reviewed:
        examination = review.examine(index, lambda: False)
        assert examination
        review.add(index, examination)
    settings = explaining_settings(review.referee, game)
    for index, grade in review.graded.grades.items():
        if grade.label == "blunder":
            state, move = review.positions[index].state, review.played(index) or ""
            played, best = (
                explain(state, m, settings, 0) for m in (move, review.analyses[index].best)
            )
            reasoned = any(reason.tone == "bad" for reason in reasons(state, move))
            worse = bool(played.reply) and best.q - played.q >= GOOD_WITHIN
            refuted = worse or (bool(played.reply) and played.proven == "loss")
            counts.update(blunders=1, reason=reasoned, refutation=refuted)
            counts.update(either=reasoned or refuted, strictly=reasoned or worse)
    return counts


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True)
@click.option("--games", default=10, show_default=True)
def main(names: tuple[str, ...], games: int) -> None:
    total = Counter[str]()
    with ProcessPoolExecutor() as pool:
        for name in names:
            counts = sum(pool.map(blunders, itertools.repeat(name), range(games)), Counter[str]())
            keys = ("blunders", "reason", "refutation", "either", "strictly")
            click.echo(f"{name:18} " + "  ".join(f"{key} {counts[key]}" for key in keys))
            total += counts
    sys.exit(int(total["either"] < TARGET * total["blunders"]))


if __name__ == "__main__":
    main()
