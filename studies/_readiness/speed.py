"""How long a study's engines take over a move on this computer, from a short trial of each."""

import os
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._mcts.warming import warm_up
from tandem.engine._players.kinds import has_network, is_search
from tandem.engine._players.naming import levels_of, player_spec
from tandem.engine._players.spec import PlayerSpec, search_settings
from tandem.games._core.state import Game, State, load
from tandem.studies._common.words import counted
from tandem.studies._match.engines import referee
from tandem.studies._match.grades import examine, warm_up_for
from tandem.studies._protocol.engines import engine_for
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._readiness.result import ComputerCheck

_OPENING = 10  # moves
_TRIAL_SECONDS = 0.3
_TRIAL_SIMULATIONS = 25_000  # of a referee, which cannot be run for a given time
# The most seconds a move, and what follows from more. The paper's longest clock was 30.
_LIMITS = {
    "opponent": (5.0, "keeps the player waiting"),
    "adviser": (30.0, "keeps the player waiting"),
    "referee": (10.0, "leaves moves to be graded after the session"),
}


class _Duty(NamedTuple):
    game: Game
    role: str
    spec: PlayerSpec
    time_limit: float | None = None  # the person's, for a move


def check_speeds(subject: FrozenProtocol | Game, stop: Callable[[], bool]) -> list[ComputerCheck]:
    """Only Tandem's own searches are tried. After `stop`, some are left out."""
    results = []
    duties = _in_free_play(subject, stop) if isinstance(subject, Game) else _in_study(subject)
    for duty in dict.fromkeys(one for one in duties if is_search(one.spec)):
        settings = search_settings(duty.spec)
        if duty.role == "referee":
            warm_up_for(duty.game, settings, stop)
        else:
            warm_up(duty.game, stop=stop, learned=has_network(duty.spec))
        if stop():
            break
        rate = _rate(_after_an_opening(duty.game), settings, duty.role)
        results.append(_judged(duty, settings, rate))
    return results


def _in_study(protocol: FrozenProtocol) -> Iterator[_Duty]:
    for game in protocol.design.games:
        for one in protocol.played:
            if not one.trials:
                yield _Duty(game, "opponent", engine_for(game, protocol.opponent))
            if one.assisted:
                adviser = engine_for(game, protocol.adviser_of(one))
                yield _Duty(game, "adviser", adviser, one.time_limit)
        yield _Duty(game, "referee", engine_for(game, protocol.referee))


def _in_free_play(game: Game, stop: Callable[[], bool]) -> Iterator[_Duty]:
    warm_up(game, stop=stop)  # a rule sheet's referee depends on its size
    if stop():
        return
    yield _Duty(game, "opponent", player_spec(game, f"level{levels_of(game.about)[-1]}"))
    yield _Duty(game, "referee", referee(game))


def _judged(duty: _Duty, settings: Settings, rate: float) -> ComputerCheck:
    who = f"In {duty.game.about.title}, the {duty.role}"
    processors = os.cpu_count() or 1
    if seconds := settings.budget.seconds:
        made = f"{who} makes about {_rounded(rate * seconds)} simulations in its {seconds:g} s"
        if settings.threads > processors:
            lack = f"it asks for {settings.threads} threads, on {counted(processors, 'processor')}"
            return ComputerCheck("speed", "warning", f"{made}, and is weakened: {lack}.")
        return ComputerCheck("speed", "ok", f"{made}; compare the lab's other computers.")
    seconds = (settings.budget.simulations or 0) / rate
    takes = f"{who} takes {f'about {seconds:,.1f}' if seconds >= 0.1 else 'under 0.1'} s a move"
    most, effect = _LIMITS[duty.role]
    if duty.time_limit and duty.time_limit / 2 < most:
        most, effect = duty.time_limit / 2, f"is over half of the {duty.time_limit:g} s time limit"
    if seconds > most:
        return ComputerCheck("speed", "warning", f"{takes}, which {effect}.")
    return ComputerCheck("speed", "ok", f"{takes}.")


def _after_an_opening(game: Game) -> State:
    """A table may answer for the first moves at once. A short game keeps most of its length."""
    states, chance = [load(game).start()], random.Random(0)
    while states[-1].result is None and len(states) <= 2 * _OPENING:
        states.append(states[-1].play(chance.choice(states[-1].legal_moves())))
    return states[(len(states) - 1) // 2]


def _rate(state: State, settings: Settings, role: str) -> float:
    """Simulations a second."""
    began = time.perf_counter()
    if role == "referee":
        simulations = min(settings.budget.simulations or 1, _TRIAL_SIMULATIONS)
        examine(state, replace(settings, budget=Budget(simulations)), 0)
    else:
        search, began = Search(state, settings, 0), time.perf_counter()
        simulations = search.run(Budget(seconds=_TRIAL_SECONDS)).simulations
    return max(simulations, 1) / (time.perf_counter() - began)


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.0f}"
