"""A block of the paper's XCS against the `xcsf` package (pip install xcsf), on the same game.

Both play the no-loss strategy with bug 6, with the paper's settings. `xcsf` is driven step by step,
and only its own calls are timed. It knows no legal moves, so an illegal one is replaced at random.
The two take turns in tenths, so that a noisy machine treats them alike.
"""

import argparse
import functools
import random
import time
from typing import Any

import numpy as np
import xcsf

from tandem.engine._hunters.encoding import encoding_of
from tandem.engine._xcs.settings import PAPER
from tandem.games._core.state import State, load
from tandem.studies._batch.hunt.blocks import run_block
from tandem.studies._batch.hunt.no_loss import choices
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.spec import NEVER_LOSES, NO_LOSS

BUG, BLOCK, ROUNDS = 6, 1_000_000, 10
GAME = load("tictactoe")
CELLS = GAME.start().legal_moves()


def rival() -> Any:
    return xcsf.XCS(
        x_dim=18,
        y_dim=1,
        n_actions=9,
        omp_num_threads=1,
        random_state=1,
        pop_init=False,
        pop_size=PAPER.size,
        alpha=PAPER.alpha,
        beta=PAPER.beta,
        gamma=PAPER.gamma,
        delta=PAPER.delta,
        e0=PAPER.epsilon_0,
        nu=PAPER.nu,
        theta_del=PAPER.theta_del,
        theta_sub=PAPER.theta_sub,
        p_explore=PAPER.p_explore,
        ea={"theta_ea": PAPER.theta_ga, "p_crossover": PAPER.chi},
        condition={"type": "ternary", "args": {"bits": 1, "p_dontcare": PAPER.p_hash}},
        prediction={"type": "constant"},
    )


@functools.cache
def situation(state: State) -> Any:
    return np.array(
        [value >> bit & 1 for value in encoding_of(GAME).of(state) for bit in (1, 0)], float
    )


def rival_seconds(learner: Any, games: int, rng: random.Random) -> float:
    answers, seconds = functools.cache(choices), 0.0

    def timed(call: Any, *arguments: Any) -> Any:
        nonlocal seconds
        began = time.perf_counter()
        result = call(*arguments)
        seconds += time.perf_counter() - began
        return result

    for _ in range(games):
        state = GAME.start()
        timed(learner.init_trial)
        while legal := state.legal_moves():
            timed(learner.init_step)
            move = CELLS[timed(learner.decision, situation(state), True)]
            state = state.play(move if move in legal else rng.choice(legal))
            if not state.result:
                state = state.play(rng.choice(answers(state, BUG)))
            reward = {"first": 1000.0, "draw": 100.0}.get(state.result or "", 0.0)
            timed(learner.update, reward, state.result is not None)
            timed(learner.end_step)
        timed(learner.end_trial)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=BLOCK, help="for xcsf, scaled to a block")
    games = parser.parse_args().games // ROUNDS
    parameters = HuntParameters(
        GAME, NO_LOSS, BUG, (NEVER_LOSES,), 1, "xcs", PAPER, ("first",), BLOCK, 0, ""
    )
    learner, rng, ours, theirs = rival(), random.Random(1), 0.0, 0.0
    for number in range(ROUNDS):
        ours += run_block(parameters, number)["seconds"] / ROUNDS
        theirs += rival_seconds(learner, games, rng) * BLOCK / (games * ROUNDS)
    print(f"a million games: Tandem {ours:.2f} s, xcsf {theirs:.0f} s, {theirs / ours:.0f} times")


if __name__ == "__main__":
    main()
