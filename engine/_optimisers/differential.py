"""Differential evolution with Vorachart and Takagi's settings: DE/best/1/bin, from scipy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, differential_evolution

from tandem.games._kernel.record import Floats

SCALE, CROSSOVER = 0.9, 0.8  # F and CR


@dataclass(frozen=True)
class Champion:
    genes: list[float]
    fitness: float


def evolve(
    fitness: Callable[[Floats], Floats],
    bounds: Sequence[tuple[float, float]],
    individuals: int,
    generations: int,
    seed: int,
    ancestors: Sequence[Sequence[float]] = (),
) -> list[Champion]:
    """The fittest so far at each generation. `fitness` is given a generation, a row for each.

    The first generation is drawn uniformly, except for any `ancestors`.
    """
    champions: list[Champion] = []

    def cost(columns: Floats) -> Floats:
        rows = np.ascontiguousarray(columns.T)
        values = fitness(rows)
        best = Champion(rows[values.argmax()].tolist(), float(values.max()))
        champions.append(max([*champions[-1:], best], key=lambda one: one.fitness))
        return -values

    chance, (low, high) = np.random.default_rng(seed), np.array(bounds, np.float64).T
    first = chance.uniform(low, high, (individuals, len(bounds)))
    for row, ancestor in enumerate(ancestors):
        first[row] = ancestor
    differential_evolution(
        cost,  # type: ignore[arg-type]  # the stubs know nothing of `vectorized`
        Bounds(low, high),
        strategy="best1bin",
        mutation=SCALE,
        recombination=CROSSOVER,
        init=first,
        maxiter=generations - 1,
        tol=0,
        atol=-1,  # never converged: every run has all of its generations
        polish=False,
        vectorized=True,
        updating="deferred",
        rng=chance,
    )
    return champions
