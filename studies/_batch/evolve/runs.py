"""Runs of the genetic algorithm against the standard heuristic, as a batch job."""

import functools
from dataclasses import asdict

import numpy as np

from tandem.engine._alphabeta.evaluator import Evaluator, features_of, rich_size, standard
from tandem.engine._alphabeta.player import AlphaBeta
from tandem.engine._alphabeta.sources import SOURCES
from tandem.engine._common.seeds import derive_seed
from tandem.engine._optimisers.genetic import Breeding, Generation, breed, weights_of
from tandem.games._core.state import load
from tandem.games._kernel.record import Floats
from tandem.studies._batch.evolve.judging import tally
from tandem.studies._batch.evolve.spec import EvolutionSpec
from tandem.studies._jobs.runner import Job, Outcome, Runner
from tandem.studies._store.jobs import Row

VERSION = 1  # raise it when the same settings breed other players

_FINALISTS, _FINAL_ROUNDS = 10, 50  # each plays this many times the games of a generation


def evolve(runner: Runner, spec: EvolutionSpec, runs: int) -> Outcome:
    rival = AlphaBeta(standard(spec.game))
    rival.play(rival, 0, 0)  # compiling here spares every worker from doing it
    sources = load(spec.game).fingerprint + SOURCES[:16]
    recipe = asdict(spec) | {"version": VERSION, "sources": sources}
    job = Job("evolve", recipe, runs * len(spec.shifts), functools.partial(_run, spec))
    return Outcome(recipe, runner.run(job))


def _run(spec: EvolutionSpec, task: int) -> Row:
    """Every generation meets new luck, the same for all of its individuals and for every shift."""
    run, shift = task // len(spec.shifts), spec.shifts[task % len(spec.shifts)]
    features = features_of(spec.game)
    rival = AlphaBeta(Evaluator(spec.game, features.standard, spec.depth))

    def play(genomes: Floats, games: int, seed: int) -> Floats:
        weights = weights_of(genomes, breeding.bits).tolist()
        players = (AlphaBeta(Evaluator(spec.game, tuple(row), spec.depth)) for row in weights)
        return np.array([player.play(rival, games, seed).mean(axis=0) for player in players])

    def measure(genomes: Floats, generation: int) -> Floats:
        return play(genomes, spec.games, derive_seed(spec.seed, "training", run, generation))

    breeding = Breeding(
        spec.individuals,
        spec.generations,
        spec.mutation,
        spec.keep,
        spec.coefficients,
        spec.shifts_after(shift),
        bits=spec.genome == "bits",
    )
    genes = rich_size(features) if spec.genome == "full" else len(features.squares)
    history = []
    for last in breed(measure, genes, breeding, derive_seed(spec.seed, "breeding", run)):
        history.append(_summary(last))
    # The fittest of one generation is mostly the luckiest, so the best few play it off.
    finalists = last.genomes[np.argsort(-last.fitness, kind="stable")[:_FINALISTS]]
    scores = play(finalists, _FINAL_ROUNDS * spec.games, derive_seed(spec.seed, "final"))[:, 0]
    champion = Evaluator(
        spec.game, tuple(weights_of(finalists, breeding.bits)[scores.argmax()].tolist())
    )
    judging = derive_seed(spec.seed, "judging")
    return {
        "run": run,
        "shift": shift,
        "history": {key: [row[key] for row in history] for key in history[0]},
        "coefficients": last.coefficients.tolist(),
        "weights": list(champion.weights),
        "final_score": float(scores.max()),
        "judged": tally(champion, standard(spec.game), spec.judging_games, judging),
    }


def _summary(generation: Generation) -> dict[str, float]:
    fitness, score = generation.fitness, generation.components[:, 0]
    figures = {
        "lowest": fitness.min(),
        "mean": fitness.mean(),
        "peak": fitness.max(),
        "score": score.mean(),
    }
    return {key: round(float(value), 5) for key, value in figures.items()}
