"""Asking any adviser about a position, by its name. These are public."""

import numbers
from collections.abc import Iterable

from tandem.engine._advice.cooperation import Consultation, legal_among
from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.steering import Steering
from tandem.engine._players.kinds import new_adviser
from tandem.engine._players.naming import adviser_spec
from tandem.games import State

MOST_INTERVALS = 10_000


def analyse(
    state: State,
    engine: str = "strong",
    seed: int = 0,
    *,
    disable: str | Iterable[str] = (),
    prioritise: str | Iterable[str] = (),
) -> Analysis:
    """Search a position, as `tandem analyse` does.

    `engine` is a name with options, such as "strong:seconds=0.1". Without a budget it gets 100,000
    simulations.
    """
    return consult(
        state, engine, seed, intervals=1, disable=disable, prioritise=prioritise
    ).simulate()


def consult(
    state: State,
    engine: str = "strong",
    seed: int = 0,
    *,
    intervals: int = INTERVALS,
    disable: str | Iterable[str] = (),
    prioritise: str | Iterable[str] = (),
) -> Consultation:
    """A search whose budget is cut into equal intervals, and which can be steered between them."""
    if not isinstance(state, State):
        raise SettingsError(
            f"a position is a State, such as load('connect4').start(), not {type(state).__name__}"
        )
    seed = _whole("seed", seed, 0, 2**63 - 1)
    intervals = _whole("intervals", intervals, 1, MOST_INTERVALS)
    adviser = new_adviser(adviser_spec(state.game, engine, intervals=intervals), state.game)
    steering = Steering(legal_among(state, disable), legal_among(state, prioritise))
    return Consultation(state, adviser, seed, intervals, steering)


def _whole(name: str, value: object, least: int, most: int) -> int:
    if not (isinstance(value, numbers.Integral) and least <= int(value) <= most):
        raise SettingsError(
            f"{name} must be a whole number from {least} to {most:,}, not {value!r:.40}"
        )
    return int(value)
