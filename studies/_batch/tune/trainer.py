"""Tuning one player, and measuring players."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._optimisers.differential import evolve
from tandem.engine._optimisers.racing import evolve_by_racing
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.design import open_tunable
from tandem.studies._batch.tune.parameters import TrainingParameters
from tandem.studies._batch.tune.results import PlayerRecord
from tandem.studies._batch.tune.subject import Setting, fitness_of
from tandem.studies._batch.tune.tables_file import read_tables

_RACES = range(10**7, 10**9)  # where a search's first seed lies: above those of all other games


class Trainer:
    def __init__(self, parameters: TrainingParameters) -> None:
        self.parameters, self.tunable = parameters, open_tunable(parameters.game, parameters.folder)
        self.tables = read_tables(parameters.tables, "the tables", self.tunable.vocabulary)
        self.bounds = [(gene.low, gene.high) for gene in self.tables.genes]
        self._reasoner = Reasoner(self.tables)
        self._remembered = functools.lru_cache(maxsize=8)(self._one)

    def play(self, players: Any, setting: Setting, seeds: Sequence[int]) -> Floats:
        """For each player and game: the score, and 1 for a win."""
        return self.tunable.play(self._reasoner, np.array(players, np.float64), setting, seeds)

    def fitness(self, results: Floats) -> Floats:
        return fitness_of(results, self.tunable.win)

    def _one(self, genes: tuple[float, ...], setting: Any, seeds: range) -> Floats:
        results: Floats = self.play([genes], dict(setting), seeds)[0]
        return results

    def results(self, genes: Sequence[float], setting: Setting, seeds: range) -> Floats:
        """As `play`, for one player."""
        return self._remembered(tuple(genes), tuple(setting.items()), seeds)

    def tune(
        self, setting: Setting, seed: int, ancestors: Sequence[Sequence[float]] = ()
    ) -> list[list[float]]:
        """Each generation's leader."""
        parameters, unplayed = self.parameters, _RACES[seed % len(_RACES)]
        sizes = parameters.individuals, parameters.generations

        def on_fixed_games(players: Floats) -> Floats:
            means = self.play(players, setting, parameters.training_seeds).mean(axis=1)
            return self.fitness(means)

        def on_new_games(players: Floats, count: int) -> Floats:
            nonlocal unplayed
            unplayed += count
            return self.fitness(self.play(players, setting, range(unplayed - count, unplayed)))

        if parameters.games is None:
            champions = evolve(on_fixed_games, self.bounds, *sizes, seed, ancestors)
            return [champion.genes for champion in champions]
        ancestors = ancestors or [self.tables.written]
        return evolve_by_racing(
            on_new_games, self.bounds, ancestors, *sizes, parameters.games, seed
        )

    def on_training(self, genes: Sequence[float], setting: Setting) -> tuple[float, int]:
        """The fitness, and the count of wins."""
        results = self.results(genes, setting, self.parameters.training_seeds)
        return float(self.fitness(results.mean(axis=0))), round(results[:, 1].sum())

    def win_rate(self, genes: Sequence[float], setting: Setting, seeds: range) -> float:
        return round(100 * float(self.results(genes, setting, seeds)[:, 1].mean()), 9)

    def assess(self, genes: list[float], setting: Setting) -> PlayerRecord:
        fresh, (fitness, wins) = self.parameters.fresh_seeds, self.on_training(genes, setting)
        return {
            "genes": self.tables.in_order(genes),
            "fitness": fitness,
            "wins": wins,
            "fresh_fitness": float(self.fitness(self.results(genes, setting, fresh).mean(axis=0))),
            "fresh_win_rate": self.win_rate(genes, setting, fresh),
        }
