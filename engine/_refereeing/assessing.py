"""Assessing every move of a position alike, knowing nothing of what was played."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tandem.engine._mcts.compiled import search_kernels
from tandem.engine._mcts.kernel.network import Judge, Network, blank_judge, new_judge
from tandem.engine._mcts.kernel.tree import WIN, sign
from tandem.engine._mcts.settings import Settings
from tandem.engine._mcts.solver import Bounds, Solver, bounds_from_table
from tandem.engine._mcts.tactics import left_in_turn
from tandem.engine._mcts.warming import warm_up
from tandem.engine._mcts.weights import weights_for
from tandem.engine._refereeing.assessment import AssessedMove, Assessment
from tandem.engine._refereeing.foresight import LOOKS, PAUSED, foresee, new_line
from tandem.games._core.state import Game, State, kernels, move_numbers, packed
from tandem.games._errors import IllegalMoveError

_LOOKS = 4  # of the network, for each simulation of the budget
_DEEPEST = 40  # moves; a later one would weigh a ten-thousandth
_OVERRUN = 3  # times the budget, at which an unfinished depth is given up
_SLICE = 40_000  # looks or playouts, between two chances to stop
# Without a network: the most positions that share the playouts, and the fewest that each wants.
_MOST_POSITIONS, _PLAYOUTS = 20_000, 400
_QUICK_PLAYOUTS = 32  # for each simulation of the budget, unless the game is slow

_EXACT_EFFORT = 4  # times the game's own `effort`, in nodes for each simulation
_SOLVED_GAME = 25  # times as many, where a table says that every position can be solved
_EXACT_SLICE, _FEWEST_SLICES = 250_000, 200  # nodes; an easy question takes a whole slice too
# After this part of its nodes, it keeps to the moves within so many points of the best.
_FOR_ALL, _CONTENDERS = 0.25, 15
_EARLY = 3  # moves before the game's own sign, from which the exact search is tried
_TACTICAL_TURNS = 3  # of each player


@functools.cache
def foresight_kernel(game: Game, judged: bool) -> Callable[..., float]:
    judge, variant = (blank_judge(), "learned") if judged else (None, "")
    return kernels(game).specialise(foresee, 0, 0, new_line(1, 1, 0, 0), judge, variant=variant)


def warm_up_referee(game: Game, settings: Settings, stop: Callable[[], bool]) -> None:
    judged = settings.weights is not None
    warm_up(
        game, stop=stop, learned=judged, also=functools.partial(foresight_kernel, judged=judged)
    )


def assess(
    state: State, settings: Settings, seed: int, stop: Callable[[], bool] = lambda: False
) -> Assessment:
    """With a network the seed plays no part. After `stop` the result is worthless."""
    if state.result is not None:
        raise IllegalMoveError("there is no move to grade: the game is over")
    name, simulations = settings.weights, settings.budget.simulations or 1
    network = weights_for(state.game, name).network if name else None
    fallible = network and new_judge(_flattened(network, state.game.about.practical_slope))
    by_depth = _deepen(state, fallible, simulations, seed, stop)
    bounds = _prove(state, network and new_judge(network), by_depth[-1], simulations, stop)
    soon = WIN + 1 - left_in_turn(state) - state.game.about.turn_length
    avoidable = max(bounds.upper) > -soon
    columns = state.legal_moves(), by_depth[-1], by_depth[0], bounds.lower, bounds.upper
    moves = [
        AssessedMove(
            move=move,
            q=q,
            first_look=first_look,
            at_least=sign(lower),
            at_most=sign(upper),
            within=WIN + 1 - lower if lower > 0 else WIN + 1 + upper if upper < 0 else None,
            careless=avoidable and upper <= -soon,
        )
        for move, q, first_look, lower, upper in zip(*columns, strict=True)
    ]
    return Assessment(moves, len(by_depth))


def _flattened(network: Network, slope: float) -> Network:
    """Weaker players make less of the same advantage, so its log-odds are multiplied by `slope`."""
    third, bias = (np.rint(slope * p).astype(np.int16) for p in (network.third, network.third_bias))
    return network._replace(third=third, third_bias=bias)


def _deepen(
    state: State, judge: Judge | None, simulations: int, seed: int, stop: Callable[[], bool]
) -> list[list[float]]:
    """Every move's Q at each depth that the budget affords."""
    compiled, search = kernels(state.game), foresight_kernel(state.game, judged=judge is not None)
    rules = compiled.rules
    children = [compiled.step(packed(state), move) for move in move_numbers(state).values()]
    budget, playouts = _LOOKS * simulations, 1
    if judge is None:
        total = simulations * max(_QUICK_PLAYOUTS // rules.cost, 1)
        budget = max(min(total // _PLAYOUTS, _MOST_POSITIONS), len(children))
        playouts = max(total // budget, 1)
    line = new_line(rules.max_length, rules.max_moves, seed, playouts)
    looks = max(_SLICE // playouts // rules.cost, 2)

    def q_after(child: Any, ahead: int) -> float | None:
        while (value := search(child, ahead, looks, line, judge)) == PAUSED:
            if ahead and (stop() or line.counters[LOOKS] > _OVERRUN * budget):
                return None
        return 100 * (value if state.to_move == "first" else 1 - value)

    by_depth: list[list[float]] = []
    spent = [0]
    for ahead in range(_DEEPEST):
        found = (q_after(child, ahead) for child in children)
        qs = [q or 0.0 for q in itertools.takewhile(lambda q: q is not None, found)]
        if len(qs) < len(children):
            break
        by_depth.append(qs)
        spent.append(int(line.counters[LOOKS]))
        growth = (spent[-1] / spent[-3]) ** 0.5 if ahead > 1 else 1
        if growth * spent[-1] >= budget or stop():
            break
    return by_depth


def _prove(
    state: State,
    judge: Judge | None,
    qs: Sequence[float],
    simulations: int,
    stop: Callable[[], bool],
) -> Bounds:
    game, about = state.game, state.game.about
    rules, bounds = kernels(game).rules, bounds_from_table(search_kernels(game), state)
    solver = Solver(state, bounds, 1, judge)
    solver.tactical_search(left_in_turn(state) + about.turn_length)
    nodes = _EXACT_EFFORT * about.effort * simulations
    for turns in range(2, _TACTICAL_TURNS + 1):
        if not stop():
            solver.tactical_search(2 * turns * about.turn_length, simulations // len(qs))
    if rules.known_outcome:
        nodes *= _SOLVED_GAME
    elif rules.solvable is None:  # as in a rule sheet, which may yet be small enough
        nodes = round(_FOR_ALL * nodes)
    elif not _is_nearly_solvable(state):
        return bounds
    size = max(min(_EXACT_SLICE // rules.cost, nodes // _FEWEST_SLICES), 1)
    for spent in range(0, nodes, size):
        for_all = rules.known_outcome or not rules.solvable or spent < _FOR_ALL * nodes
        if stop() or not solver.settle(qs, size, None if for_all else max(qs) - _CONTENDERS):
            break
    return bounds


def _is_nearly_solvable(state: State) -> bool:
    is_solvable = search_kernels(state.game).is_solvable
    for _ in range(_EARLY):
        if is_solvable(packed(state)):
            return True
        onward = (after for after in map(state.play, state.legal_moves()) if not after.result)
        state = next(onward, state)
    return bool(is_solvable(packed(state)))
