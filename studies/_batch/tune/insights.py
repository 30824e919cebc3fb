"""What the fresh games show of a tuned player, and of its game."""

from collections.abc import Sequence

import numpy as np

from tandem.engine._common.seeds import derive_seed
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.results import Gain, Sensitivity
from tandem.studies._batch.tune.subject import Parameter, Setting
from tandem.studies._batch.tune.trainer import Trainer
from tandem.studies._stats.estimates import estimate

_STEP = 0.2  # of a parameter's value, each way
_RANDOM_PLAYERS, _RANKING_GAMES = 21, 200


def paired_gain(before: Floats, after: Floats, reach: float) -> Gain:
    """A game's two results seldom differ by more than `reach`."""
    reach = max(reach, float(np.abs(after - before).max()))
    shifted = estimate(((after - before) / (2 * reach) + 0.5).tolist())
    low, high = (2 * reach * (end - 0.5) for end in (shifted.low, shifted.high))
    means = (round(float(side.mean()), 9) for side in (before, after))
    return {"before": next(means), "after": next(means), "low": low, "high": high}


def gains(trainer: Trainer, genes: Sequence[float], setting: Setting) -> dict[str, Gain]:
    written, tuned = (
        trainer.results(player, setting, trainer.parameters.fresh_seeds)
        for player in (trainer.tables.written, genes)
    )
    low, high = trainer.tunable.returns or (0, 1)
    scores = [low + (high - low) * player[:, 0] for player in (written, tuned)]
    return {
        "win_rate": paired_gain(100 * written[:, 1], 100 * tuned[:, 1], 100),
        "score": paired_gain(scores[0], scores[1], high - low),
        "fitness": paired_gain(trainer.fitness(written), trainer.fitness(tuned), 2),
    }


def _neighbours(value: float, parameter: Parameter) -> list[float]:
    step = _STEP * (abs(value) or parameter.most - parameter.least)
    step = max(round(step), 1) if parameter.whole else step
    values = [
        end if parameter.whole else float(f"{end:.4g}") for end in (value - step, value + step)
    ]
    return [min(max(end, parameter.least), parameter.most) for end in values]


def sensitivity(trainer: Trainer, genes: Sequence[float], setting: Setting) -> list[Sensitivity]:
    """The parameter that moves the win rate most comes first."""
    rows: list[Sensitivity] = []
    for name, parameter in trainer.tunable.parameters.items():
        if len(set(values := _neighbours(setting[name], parameter))) > 1:
            lower, higher = (
                trainer.results(genes, {**setting, name: value}, trainer.parameters.fresh_seeds)
                for value in values
            )
            gain = paired_gain(100 * lower[:, 1], 100 * higher[:, 1], 100)
            rows.append({"parameter": name, "values": values, "win_rate": gain})
    return sorted(rows, key=lambda row: -abs(row["win_rate"]["after"] - row["win_rate"]["before"]))


def skill(trainer: Trainer, setting: Setting) -> dict[str, float]:
    """Of players with the same tables and random numbers: the median one, and the best."""
    parameters, (low, high) = trainer.parameters, np.array(trainer.bounds).T
    chance = np.random.default_rng(derive_seed(parameters.seed, "skill"))
    players = chance.uniform(low, high, (_RANDOM_PLAYERS, len(low)))
    games = range(min(max(parameters.fresh // _RANDOM_PLAYERS, 40), _RANKING_GAMES))
    fitness = trainer.fitness(trainer.play(players, setting, games)).sum(axis=1)
    ranked = players[fitness.argsort(kind="stable")]
    chosen = {"weak": ranked[_RANDOM_PLAYERS // 2], "middling": ranked[-1]}
    return {
        name: trainer.win_rate(genes.tolist(), setting, parameters.fresh_seeds)
        for name, genes in chosen.items()
    }
