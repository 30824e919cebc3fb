"""The packed form against the interpreter of ground rules, and against the release's searches."""

import random
from pathlib import Path

import pytest

from tandem.engine import analyse
from tandem.games import load
from tandem.games._gdl import SHIPPED
from tandem.games._gdl.interpreter import Interpreter


def tangle(seed):
    """Random rules with wide gates, negation, and one recursion that negates another."""
    dice, rules = random.Random(seed), ["(role a) (role b) (init (t 0)) (legal b noop)"]

    def some(most):
        atoms = [f"(true (f {n}))" for n in dice.sample(range(150), dice.randint(1, most))]
        return " ".join(f"(not {atom})" if dice.random() < 0.6 else atom for atom in atoms)

    rules += [f"(<= (next (t {n + 1})) (true (t {n})))" for n in range(12)]
    rules += [f"(init (f {n}))" for n in dice.sample(range(150), 30)]
    for n in range(40):
        rules += [f"(<= (r {n}) (r {dice.randrange(40)}) {some(1)})" for _ in range(2)]
        rules += [f"(<= (r {n}) {some(9)})", f"(<= (s {n}) (not (r {n})) {some(3)})"]
        rules += [f"(<= (s {n}) (s {dice.randrange(40)}))", f"(<= (legal a (m {n})) (s {n}))"]
    for n in range(150):
        rules += [f"(<= (next (f {n})) (does a (m {dice.randrange(40)})) {some(2)})"]
        rules += [f"(<= (next (f {n})) (r {dice.randrange(40)}) {some(20)})"]
    rules += ["(legal a rest) (<= terminal (true (t 12))) (goal b 1)"]
    return "\n".join([*rules, "(<= (goal a 0) (s 0)) (<= (goal a 2) (not (s 0)))"])


@pytest.mark.parametrize("name", [*SHIPPED, 0, 1, 2])
def test_it_plays_as_the_ground_rules_do(name):
    if name not in SHIPPED:
        Path("t.kif").write_text(tangle(name))
    game, dice = load(name if name in SHIPPED else "t.kif"), random.Random(0)
    rules = Interpreter(game.sheet.text)
    for _ in range(10):
        state, facts = game.start(), rules.start
        while not (seen := rules.inspect(facts))[0]:
            role = rules.roles[state.to_move == "second"]
            assert sorted(state.legal_moves()) == sorted(seen[1][role])
            state = state.play(move := dice.choice(state.legal_moves()))
            facts = rules.advance(
                facts, {who: own[0] for who, own in seen[1].items()} | {role: move}
            )
            assert set(state.facts) == set(facts)
        first, second = (int(seen[2][role][0]) for role in rules.roles)
        assert state.result == ("first" if first > second else "second")


@pytest.mark.parametrize(
    ("profile", "visits"), [("classic", [30, 74, 66, 30]), ("strong", [80, 38, 55, 27])]
)
def test_a_search_gives_the_numbers_of_the_release(profile, visits):
    found = analyse(load("hexapawn.kif").start(), f"{profile}:simulations=200", seed=3)
    assert [stats.visits for stats in found.moves] == visits
