"""Measure the referee against exact results and against itself, and the advice by the referee."""

import itertools
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
from bench_learned import FILE, echo_bins, solved

from tandem.engine import consult
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.calibration import logit
from tandem.engine._mcts.steering import Action
from tandem.engine._players.kinds import new_player
from tandem.engine._players.naming import LEVELS, player_spec
from tandem.engine._players.spec import search_settings
from tandem.games import Game, State, load
from tandem.games._core.state import Side, score
from tandem.studies import Grade, grade
from tandem.studies._match import engines, grades

_POSITIONS, _GRADED_AGAIN = 300, 60
_SEEDS = 4  # for each level in each position
_SPACING = 5  # moves, between the positions taken from one game
_ADVISERS = "classic:simulations=50000", "learned:simulations=5000"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("game")
@click.argument("file", type=FILE)
@click.option("--referee", default="learned", show_default=True)
def exact(game: str, file: Path, referee: str) -> None:
    """Grade every move of solved positions. FILE is as for `bench_learned.py kept`."""
    counts, seconds = Counter[str](), []
    for state, keeping in solved(game, file):
        began = time.process_time()
        graded = grade(state, referee)
        seconds.append(time.process_time() - began)
        for move, one in graded.items():
            kind, passes = (move in keeping), one.good and one.sound is not False
            counts["sound" if kind else "unsound"] += 1
            counts["unknown"] += one.sound is None
            counts["wrong"] += one.sound not in (None, kind)
            counts["unsound, and passed as good"] += passes and not kind
            counts["sound, and blamed"] += kind and not passes
    for name, count in counts.items():
        click.echo(f"{name:30}{count:6}")
    _echo_seconds(seconds)


@main.command()
@click.argument("name", metavar="GAME")
@click.option("--games", "count", default=400, show_default=True)
@click.option("--referee", default="learned:simulations=1000", show_default=True)
@click.option("--seed", "first_seed", default=0)
def practical(name: str, count: int, referee: str, first_seed: int) -> None:
    """The score that followed the referee's Q in games between two players of level 3.

    The slope is that of a logistic regression. Multiply the game's `practical_slope` by it.
    """
    game, made = load(name), []
    settings = search_settings(engines.referee(game, referee))
    for seed in range(first_seed, first_seed + count):
        *states, end = _played(game, {"first": 3, "second": 3}, seed)
        assert end.result
        for state in states[seed % _SPACING :: _SPACING]:
            analysis = grades.analysis_of(grades.examine(state, settings, seed))
            q = analysis.of(end.moves[len(state.moves)]).q or 0
            made.append((q, score(end.result, state.to_move)))
    echo_bins(made)
    logits, scores = np.array([(logit(q / 100), points / 100) for q, points in made]).T
    slopes = np.arange(0.05, 2, 0.01)[:, None]
    losses = (np.logaddexp(0, slopes * logits) - scores * slopes * logits).sum(axis=1)
    click.echo(f"slope {slopes[losses.argmin(), 0]:.2f}")


@dataclass(frozen=True)
class _Sample:
    state: State
    played: str
    grades: dict[str, Grade]  # without hindsight


@main.command()
@click.argument("name", metavar="GAME")
@click.option("--games", "count", default=24, show_default=True)
@click.option("--referee", default="learned", show_default=True)
def games(name: str, count: int, referee: str) -> None:
    """Grade games between levels 1 to 8, and then other players in the same positions."""
    game, samples, seconds, mistakes = load(name), [], [], list[int]()
    spec = engines.referee(game, referee)
    settings = search_settings(spec)
    grades.warm_up_for(game, settings)
    for seed in range(count):
        first, second = (LEVELS[n % len(LEVELS)] for n in (seed, 3 * seed + 2))
        states, found = _played(game, {"first": first, "second": second}, seed), {}
        for n, state in enumerate(states[:-1]):
            began = time.process_time()
            found[n] = grades.examine(state, settings, n)
            seconds.append(time.process_time() - began)
            analysis = grades.analysis_of(found[n])
            each = {move: grades.grade(analysis, move, None) for move in state.legal_moves()}
            if each[played := states[-1].moves[n]].choice_matters:
                samples.append(_Sample(state, played, each))
        plies = [(s.to_move, move) for s, move in zip(states, states[-1].moves, strict=False)]
        graded = grades.grade_game(plies, found, states[-1].result).grades.values()
        mistakes += [one.rank for one in graded if one.mistake]
    _echo_seconds(seconds)
    click.echo(f"{mistakes.count(1)} of {len(mistakes)} mistakes have rank 1")
    samples = random.Random(0).sample(samples, min(len(samples), _POSITIONS))
    click.echo(f"in {len(samples)} positions where the choice matters:")
    _echo_levels(game, samples)
    for adviser in _ADVISERS:
        _echo_steering(adviser, samples)
    deeper = f"{spec.kind}:simulations={10 * spec.parameters['simulations']}"
    _echo_agreement("another seed", referee, samples[:_GRADED_AGAIN])
    _echo_agreement("ten times the budget", deeper, samples[:_GRADED_AGAIN])


def _played(game: Game, levels: dict[Side, int], seed: int) -> list[State]:
    players = {
        side: new_player(player_spec(game, f"level{level}"), game, derive_seed(seed, side))
        for side, level in levels.items()
    }
    states = [game.start()]
    while (state := states[-1]).result is None:
        states.append(state.play(players[state.to_move].choose(state)))
    return states


def _echo_seconds(seconds: Sequence[float]) -> None:
    median, longest = statistics.median(seconds), max(seconds[1:])  # the first may compile
    click.echo(f"{len(seconds)} positions: median {median:.2f} s, longest {longest:.1f} s")


def _echo_levels(game: Game, samples: Sequence[_Sample]) -> None:
    for name in ("random", *(f"level{n}" for n in LEVELS)):
        spec = player_spec(game, name)
        chosen = [
            sample.grades[new_player(spec, game, _SEEDS * n + seed).choose(sample.state)]
            for (n, sample), seed in itertools.product(enumerate(samples), range(_SEEDS))
        ]
        loss, good = (statistics.fmean(getattr(g, key) for g in chosen) for key in ("loss", "good"))
        click.echo(f"  {name:8} loss {loss:5.2f}, good {good:.0%}")


def _echo_agreement(name: str, referee: str, samples: Sequence[_Sample]) -> None:
    again = [(sample, grade(sample.state, referee, seed=1)) for sample in samples]
    played = [(one.grades[one.played].loss, other[one.played].loss) for one, other in again]
    legal = [(one.grades[move].loss, other[move].loss) for one, other in again for move in other]
    for kind, pairs in (("played", played), ("legal", legal)):
        r = statistics.correlation(*zip(*pairs, strict=True))
        click.echo(f"  with {name}: r = {r:.3f} over {len(pairs)} {kind} moves")


def _echo_steering(adviser: str, samples: Sequence[_Sample]) -> None:
    """The steerer knows the referee's grades, and acts after the first interval."""
    plain = [_advise(adviser, sample, "disable", lambda _: False) for sample in samples]
    losses = [one.grades[last.best].loss for one, (_, last) in zip(samples, plain, strict=True)]
    click.echo(f"  {adviser} unsteered: loss {statistics.fmean(losses):.2f}")
    steerers: dict[str, tuple[Action, Callable[[Grade], bool]]] = {
        "disable what is not good": ("disable", lambda one: not one.good),
        "disable all but the best three": ("disable", lambda one: one.rank > 3),
        "prioritise the best": ("prioritise", lambda one: one.rank == 1),
    }
    for name, (action, chosen) in steerers.items():
        gains = [
            loss - sample.grades[_advise(adviser, sample, action, chosen)[1].best].loss
            for sample, loss in zip(samples, losses, strict=True)
        ]
        margin = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
        click.echo(f"    {name:32} gains {statistics.fmean(gains):.2f} +/- {margin:.2f}")
    within = [
        abs((stats.q or 0) - (last.of(stats.move).q or 0)) <= stats.margin
        for first, last in plain
        for stats in first.moves
        if stats.showable and stats.margin and not last.of(stats.move).proven
    ]
    click.echo(f"    Q after T3 is within the margin of T1 in {statistics.fmean(within):.0%}")


def _advise(
    adviser: str, sample: _Sample, action: Action, chosen: Callable[[Grade], bool]
) -> tuple[Analysis, Analysis]:
    search = consult(sample.state, adviser, seed=len(sample.state.moves))
    first, moves = search.simulate(), [move for move, one in sample.grades.items() if chosen(one)]
    search.steer(action, moves)
    search.simulate()
    return first, search.simulate()


if __name__ == "__main__":
    main()
