"""Runs of the genetic algorithm against the standard heuristic, as a batch job."""

import functools

import numpy as np

from tandem.engine._alphabeta.evaluator import Evaluator, features_of, rich_size, standard
from tandem.engine._alphabeta.player import AlphaBeta
from tandem.engine._common.seeds import derive_seed
from tandem.engine._optimisers.genetic import Breeding, Generation, breed, weights_of
from tandem.games._kernel.record import Floats
from tandem.studies._batch.evolve.judging import play_games, sources_of
from tandem.studies._batch.evolve.report import evolution_report
from tandem.studies._batch.evolve.results import EvolutionOutcome, EvolutionRun
from tandem.studies._batch.evolve.spec import EvolutionParameters
from tandem.studies._jobs.kind import JobKind
from tandem.studies._jobs.runner import Job, Runner

VERSION = 2  # raise it when the same parameters breed other players

_FINALISTS, _FINAL_ROUNDS = 10, 50  # each plays this many times the games of a generation


def _fingerprint(parameters: EvolutionParameters) -> dict[str, object]:
    return {"version": VERSION, "sources": sources_of(parameters.game)}


def _describe(parameters: EvolutionParameters) -> str:
    return f"{parameters.game}, {parameters.genome}"


EVOLVE = JobKind(
    "evolve", EvolutionParameters, EvolutionRun, _fingerprint, _describe, evolution_report
)


def evolve(runner: Runner, parameters: EvolutionParameters, runs: int) -> EvolutionOutcome:
    rival = AlphaBeta(standard(parameters.game))
    rival.play(rival, 0, 0)  # compiling here spares every worker from doing it
    work = functools.partial(_run, parameters)
    return runner.run(Job(EVOLVE, parameters, runs * len(parameters.shifts), work))


def _run(parameters: EvolutionParameters, task: int) -> EvolutionRun:
    """Every generation meets new luck, the same for all of its individuals and for every shift."""
    run, shift = task // len(parameters.shifts), parameters.shifts[task % len(parameters.shifts)]
    features = features_of(parameters.game)
    rival = AlphaBeta(Evaluator(parameters.game, features.standard, parameters.depth))

    def play(genomes: Floats, games: int, seed: int) -> Floats:
        weights = weights_of(genomes, breeding.bits).tolist()
        players = (
            AlphaBeta(Evaluator(parameters.game, tuple(row), parameters.depth)) for row in weights
        )
        return np.array([player.play(rival, games, seed).mean(axis=0) for player in players])

    def measure(genomes: Floats, generation: int) -> Floats:
        return play(
            genomes, parameters.games, derive_seed(parameters.seed, "training", run, generation)
        )

    breeding = Breeding(
        parameters.individuals,
        parameters.generations,
        parameters.mutation,
        parameters.keep,
        parameters.coefficients,
        parameters.shifts_after(shift),
        bits=parameters.genome == "bits",
        sparse=parameters.genome == "squares",
    )
    genes = rich_size(features) if parameters.genome == "full" else len(features.squares)
    history = []
    for last in breed(measure, genes, breeding, derive_seed(parameters.seed, "breeding", run)):
        history.append(_summary(last))
    # The fittest of one generation is mostly the luckiest, so the best few play it off.
    ranked = last.genomes[np.argsort(-last.fitness, kind="stable")]
    finalists = ranked[:_FINALISTS]
    if not breeding.bits:  # a median is rid of the mutations that each of them carries
        medians = [
            np.median(ranked[:count], axis=0) for count in (_FINALISTS, len(ranked) // 2 + 1)
        ]
        finalists = np.concatenate([finalists, medians])
    scores = play(
        finalists, _FINAL_ROUNDS * parameters.games, derive_seed(parameters.seed, "final")
    )[:, 0]
    champion = Evaluator(
        parameters.game, tuple(weights_of(finalists, breeding.bits)[scores.argmax()].tolist())
    )
    judging = derive_seed(parameters.seed, "judging")
    return {
        "run": run,
        "shift": shift,
        "history": {key: [row[key] for row in history] for key in history[0]},
        "coefficients": last.coefficients.tolist(),
        "weights": list(champion.weights),
        "final_score": float(scores.max()),
        "judged": play_games(
            champion, standard(parameters.game), parameters.judging_games, judging
        ),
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
