"""Searching for the settings at which a tuned player wins as often as the designer wants.

A round tunes the player against the current settings and measures it. If it misses, differential
evolution moves the settings against that player, and the next round tunes the player again.
"""

import functools
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._optimisers.differential import evolve
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.design import Choices, TuningProblem
from tandem.studies._batch.tune.runs import Trainer, run_job
from tandem.studies._batch.tune.spec import TuningSpec
from tandem.studies._batch.tune.subject import Setting
from tandem.studies._jobs.runner import Job, Outcome, Runner
from tandem.studies._store.jobs import Row

ROUNDS = 6
CLOSE = 2.0  # points of win rate at which the search stops

_INDIVIDUALS, _GENERATIONS = 15, 15
_HALVINGS = 7
_PULL = 0.5  # points that it costs to move a parameter across its range: enough to break ties

ParameterBounds = Mapping[str, tuple[float, float]]


def find_difficulty(
    runner: Runner,
    design: TuningProblem,
    spec: TuningSpec,
    given: Choices,
    wanted: float,
    runs: int,
) -> Outcome:
    """A parameter stays between its least and greatest given value, or else within its limits."""
    values = design.values(given)
    bounds = {
        name: (values[name][0], values[name][-1]) if name in given else (one.least, one.most)
        for name, one in design.subject.parameters.items()
    }
    if not bounds:
        raise SettingsError(f"{design.game} has no `parameters` that could change its difficulty")
    if all(low == high for low, high in bounds.values()):
        raise SettingsError("no parameter is free to change: leave one out, or give it two values")
    work = functools.partial(_search, spec, bounds, wanted)
    job = Job("difficulty", {"bounds": bounds, "wanted": wanted}, runs, work)
    return run_job(runner, design, spec, job)


def _search(spec: TuningSpec, bounds: ParameterBounds, wanted: float, run: int) -> Row:
    trainer, rounds = Trainer(spec), list[Row]()
    start = {
        name: min(max(trainer.subject.parameters[name].default, low), high)
        for name, (low, high) in bounds.items()
    }
    setting: Setting = start
    genes = trainer.tables.written
    for number in range(ROUNDS):
        seed = derive_seed(spec.seed, "difficulty", run, number)
        known = [trainer.tables.written, genes]
        players = [trainer.tune(setting, seed, known)[-1].genes, *known]
        # Tuning can fit the luck of its games, and a setting is only as hard as the best finds it.
        rate, genes = max((_win_rate(trainer, player, setting), player) for player in players)
        rounds.append({"setting": setting, "genes": genes, "win_rate": rate})
        if abs(rate - wanted) <= CLOSE or number == ROUNDS - 1:
            break
        setting = _closest(trainer, genes, bounds, wanted, [start, setting], seed)
    chosen = min(rounds, key=lambda one: abs(one["win_rate"] - wanted))
    return {
        "rounds": [{"setting": one["setting"], "win_rate": one["win_rate"]} for one in rounds],
        "setting": chosen["setting"],
        "win_rate": chosen["win_rate"],
        "manual": trainer.assess(trainer.tables.written, chosen["setting"]),
        "best": trainer.assess(chosen["genes"], chosen["setting"]),
    }


def _win_rate(trainer: Trainer, genes: Sequence[float], setting: Setting) -> float:
    return round(100 * float(trainer.means([genes], setting, trainer.spec.trial_seeds)[0, 1]), 9)


def _closest(
    trainer: Trainer,
    genes: Sequence[float],
    bounds: ParameterBounds,
    wanted: float,
    known: Sequence[Setting],
    seed: int,
) -> Setting:
    """Of the many settings that would do, one near `known[0]`, the game as it was designed."""

    def setting_of(row: Sequence[float]) -> tuple[float, ...]:
        return tuple(
            min(max(round(value) if whole[name] else float(f"{value:.4g}"), low), high)
            for value, (name, (low, high)) in zip(row, bounds.items(), strict=True)
        )

    @functools.cache
    def excess(values: tuple[float, ...]) -> float:
        return _win_rate(trainer, genes, dict(zip(bounds, values, strict=True))) - wanted

    def cost(values: tuple[float, ...]) -> float:
        setting = dict(zip(bounds, values, strict=True))
        moved = sum(
            abs(setting[name] - known[0][name]) / (high - low or 1)
            for name, (low, high) in bounds.items()
        )
        return max(abs(excess(values)), CLOSE) + _PULL * moved

    def by_one_parameter() -> Iterator[tuple[float, ...]]:
        """Bisect from the designed game to each limit. Random settings would seldom be so near."""
        designed = tuple(known[0].values())
        for at, limits in enumerate(bounds.values()):
            for far in limits:
                near = designed[at]
                for _ in range(_HALVINGS):
                    middle = (near + far) / 2
                    yield (values := setting_of([*designed[:at], middle, *designed[at + 1 :]]))
                    passed = excess(values) * excess(designed) <= 0
                    near, far = (near, middle) if passed else (middle, far)

    def fitness(rows: Floats) -> Floats:
        return -np.array([cost(setting_of(row)) for row in rows.tolist()])

    whole = {name: one.whole for name, one in trainer.subject.parameters.items()}
    ancestors = [*(tuple(one.values()) for one in known), min(by_one_parameter(), key=cost)]
    champions = evolve(fitness, list(bounds.values()), _INDIVIDUALS, _GENERATIONS, seed, ancestors)
    return dict(zip(bounds, setting_of(champions[-1].genes), strict=True))
