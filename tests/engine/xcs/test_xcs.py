"""That it is XCS: the two problems on which Wilson showed it, and its own bookkeeping."""

import itertools
import random

import pytest

from tandem.engine._hunters.agents import XcsHunter
from tandem.engine._xcs.learner import Learner
from tandem.engine._xcs.settings import PAPER, Parameters
from tandem.games import load

WILSON = Parameters(size=800, chi=0.8, mu=0.04, initial_prediction=10.0, initial_fitness=0.01)


def multiplexer(bits):
    return bits[3 + 4 * bits[0] + 2 * bits[1] + bits[2]]


@pytest.mark.parametrize("in_sets", [False, True], ids=["ga", "both"])
def test_it_solves_the_11_bit_multiplexer_with_the_most_general_rules(in_sets):
    # In action sets a young rule that is too general can swallow right ones, so it must be older.
    subsuming = {
        "ga_subsumption": True,
        "set_subsumption": in_sets,
        "theta_sub": 20 + 180 * in_sets,
    }
    learner = Learner(WILSON._replace(**subsuming), 11, 1, seed=1)
    chooser = random.Random(1)

    def right(bits, p_explore):
        correct = learner.act(bits, [0, 1], p_explore) == multiplexer(bits)
        learner.end_episode(1000 * correct)
        return correct

    for _ in range(25_000):
        right([chooser.getrandbits(1) for _ in range(11)], 1)
    assert all(right(bits, 0) for bits in itertools.product([0, 1], repeat=11))
    rules = sorted(learner.rules(), key=lambda rule: -rule.numerosity)
    assert sum(rule.numerosity for rule in rules) == 800
    assert len({(rule.condition, rule.action) for rule in rules}) == len(rules) < 200
    # The 32 optimal rules each name an address and its one bit.
    assert sum(rule.condition.count(None) == 7 and rule.error < 10 for rule in rules[:32]) >= 30


WOODS = [".....", ".OOF.", ".OOO.", ".OOO.", "....."]  # Woods1, which wraps round at its edges
WAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def test_it_learns_the_shortest_ways_through_a_maze():
    learner, chooser = (
        Learner(WILSON._replace(ga_subsumption=True, mu=0.01), 8, 2, 1),
        random.Random(1),
    )
    free = [(x, y) for x in range(5) for y in range(5) if WOODS[y][x] == "."]

    def steps(x, y, p_explore):
        for step in range(1, 50):
            around = [".OF".index(WOODS[(y + down) % 5][(x + across) % 5]) for across, down in WAYS]
            way = learner.act(around, range(8), p_explore)
            if around[way] == 2:
                learner.end_episode(1000)
                return step
            if around[way] == 0:
                x, y = (x + WAYS[way][0]) % 5, (y + WAYS[way][1]) % 5
        learner.end_episode(0)
        return step

    for _ in range(2500):
        steps(*chooser.choice(free), 0.5)
    assert sum(steps(x, y, 0) for x, y in free) == 27  # the known optimum, 1.69 steps on average
    sure = {round(rule.prediction, -1) for rule in learner.rules() if rule.numerosity > 5}
    assert {1000, 710, 500} <= sure  # the reward, discounted once and twice


@pytest.mark.parametrize("game", ["tictactoe", "nineboard", "cephalopod", "reversi"])
def test_it_plays_legally_and_keeps_only_well_formed_classifiers(game):
    hunter = XcsHunter(load(game), PAPER._replace(size=60, mu=0.2, theta_ga=1.0), 1)
    for number in range(20):
        state = load(game).start()
        while not state.result:
            state = state.play(hunter.choose(state))
        hunter.learn(number % 2 == 0, False)
    rules = hunter.learner.rules()
    assert sum(rule.numerosity for rule in rules) == 60
    for rule in rules:
        name, side = hunter.names[rule.action], int(len(rule.condition) ** 0.5)
        if name != "pass":
            assert not rule.condition[(int(name[1]) - 1) * side + ord(name[0]) - ord("a")]
        if game in ("tictactoe", "nineboard"):
            assert abs(rule.condition.count(1) - rule.condition.count(2)) <= 1
