"""Differential evolution for a fitness that is a mean over games of chance.

A search on fixed games learns their luck. Here every generation has new games, the same for all
of its players. A trial races its parent, and a close race goes on for more games. The mutation is
DE/current-to-pbest/1/bin (Zhang and Sanderson, 2009). SciPy's search cannot be used, since it
never measures a parent again.
"""

from collections.abc import Callable, Sequence

import numpy as np

from tandem.games._kernel.record import Floats

# From rows of genes and a count of games that were never played: each one's fitness in each game.
Play = Callable[[Floats, int], Floats]

_ROUNDS = 3  # of a race. Each after the first doubles its games
_DECIDED = 1.0  # standard errors between two players that end a race
_ELITE = 0.25  # the share of the population that a trial may move towards
_SCALES, _CROSSOVER = (0.4, 0.9), 0.9
_NEAR = 0.5  # the share of the first generation that is made of variations of an ancestor
_SPREAD = 0.15  # of those variations, as a share of each range
_FINALISTS, _FINAL_GAMES = 16, 8  # and the first round of the final, in games of a generation


def games_played(individuals: int, generations: int) -> int:
    """About how many there are in a search, for each game of a race's first round."""
    return 4 * individuals * generations + 4 * _FINALISTS * _FINAL_GAMES


def evolve_by_racing(
    play: Play,
    bounds: Sequence[tuple[float, float]],
    ancestors: Sequence[Sequence[float]],
    individuals: int,
    generations: int,
    games: int,
    seed: int,
) -> list[list[float]]:
    """Each generation's leader. The last one has won a final, on games of its own."""
    chance, (low, high) = np.random.default_rng(seed), np.array(bounds, np.float64).T
    population = _first_generation(np.array(ancestors, np.float64), individuals, low, high, chance)
    merit = play(population, games).mean(axis=1)
    leaders = [population[merit.argmax()].tolist()]
    merit -= merit.mean()
    for _ in range(generations - 1):
        trials = _trials(population, merit, low, high, chance)
        won, lead = _race(play, population, trials, games)
        population = np.where(won[:, None], trials, population)
        merit = np.where(won, lead, (merit + lead) / 2)
        leaders.append(population[merit.argmax()].tolist())
    ranked = population[np.argsort(-merit, kind="stable")]
    # A mean of good players is rid of much of the noise that selection left in each.
    means = [ranked[:count].mean(axis=0).clip(low, high) for count in (4, individuals // 2, None)]
    finalists = np.array([*means, *ranked][:_FINALISTS])
    return [*leaders[:-1], _final(play, finalists, _FINAL_GAMES * games).tolist()]


def _first_generation(
    ancestors: Floats, individuals: int, low: Floats, high: Floats, chance: np.random.Generator
) -> Floats:
    population = chance.uniform(low, high, (individuals, len(low)))
    near = max(int(_NEAR * individuals), len(ancestors))
    steps = chance.normal(0, _SPREAD * (high - low), (near, len(low)))
    steps[: len(ancestors)] = 0
    population[:near] = (ancestors[np.arange(near) % len(ancestors)] + steps).clip(low, high)
    return population


def _trials(
    population: Floats, merit: Floats, low: Floats, high: Floats, chance: np.random.Generator
) -> Floats:
    size, genes = population.shape
    elite = np.argsort(-merit, kind="stable")[: max(int(_ELITE * size), 2)]
    one, other = chance.random((size, size)).argsort(axis=1)[:, :2].T
    steps = population[chance.choice(elite, size)] - population
    steps += population[one] - population[other]
    mutants = population + chance.uniform(*_SCALES, (size, 1)) * steps
    mutants = np.where(mutants < low, (population + low) / 2, mutants)
    mutants = np.where(mutants > high, (population + high) / 2, mutants)
    crossed = chance.random((size, genes)) < _CROSSOVER
    crossed[np.arange(size), chance.integers(genes, size=size)] = True
    return np.where(crossed, mutants, population)


def _race(play: Play, parents: Floats, trials: Floats, games: int) -> tuple[Floats, Floats]:
    """Whether each trial wins, and each winner's lead over the mean winner in the first round."""
    size = len(parents)
    results = play(np.concatenate([parents, trials]), games)
    gains, racing = results[size:] - results[:size], np.arange(size)
    won = gains.mean(axis=1) >= 0
    for _ in range(_ROUNDS - 1):
        errors = gains.std(axis=1) / np.sqrt(gains.shape[1])
        close = np.abs(gains.mean(axis=1)) < _DECIDED * errors
        if not close.any():
            break
        racing, gains = racing[close], gains[close]
        more = play(np.concatenate([parents[racing], trials[racing]]), gains.shape[1])
        gains = np.hstack([gains, more[len(racing) :] - more[: len(racing)]])
        won[racing] = gains.mean(axis=1) >= 0
    means = results.mean(axis=1)
    winners = np.where(won, means[size:], means[:size])
    return won, winners - winners.mean()


def _final(play: Play, finalists: Floats, games: int) -> Floats:
    """Successive halving: the better half goes on, for twice the games."""
    totals = np.zeros(len(finalists))
    while len(finalists) > 1:
        totals = totals + play(finalists, games).sum(axis=1)
        better = np.argsort(-totals, kind="stable")[: len(finalists) // 2]
        finalists, totals, games = finalists[better], totals[better], 2 * games
    winner: Floats = finalists[0]
    return winner
