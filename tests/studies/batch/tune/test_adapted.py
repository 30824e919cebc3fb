"""Tuning a game that has only the interface of a hunt."""

import pytest

QUICK = "--generations 5 --games 10 --fresh 300 --runs 1"
RIDGE = """
import random

class Ridge:
    parameters = {"height": (6, 2, 20)}

    def __init__(self, seed, height=6):
        self.dice, self.height, self.at, self.over, self.won = random.Random(seed), height, 0, 0, 0
        self.wind, self.turns = 0.5, 0

    def actions(self):
        return ["Climb up", "wait"] + ["go down"] * bool(self.at)

    def observe(self):
        return {"wind": self.wind, "sky": ["clear", "grey"][self.wind > 0.9], "bag": ["rope"]}

    def act(self, action):
        self.turns += 1
        self.at += {"Climb up": 1, "wait": 0, "go down": -1}[action]
        fell = action == "Climb up" and self.wind > 0.7
        self.won = self.at == self.height and not fell
        self.over, self.wind = self.won or fell or self.turns == 12, self.dice.random()
"""
BET = """
import gymnasium as gym

class Bet(gym.Env):
    action_space, observation_space = gym.spaces.Discrete(2), gym.spaces.Box(0, 1, (1,))

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        return self.np_random.random(1), {}

    def step(self, action):
        return [0.0], float(self.np_random.choice([1, -9, 1]) if action else 0), True, False, {}
"""
BLACKJACK = """
[names]
observation_0 = "total"
action_0 = "stick"
action_1 = "Hit"
[inputs]
total = { range = [4, 21], peaks = [19, 21] }
[tables]
MAIN = '''
total decision
LOW   hit
HIGH  stick
'''
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "ridge.py").write_text(RIDGE)
    (tmp_path / "cards.toml").write_text(BLACKJACK)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tandem.studies._batch.tune.python_game._BUDGET", 200_000)
    return tmp_path


def test_a_class_gets_names_a_first_table_and_a_better_player(tandem, folder):
    assert "--out ridge.toml" in tandem("tune ridge.py:Ridge").err
    words = tandem("tables ridge.py:Ridge --out ridge.toml --json").json
    assert (list(words["numbers"]), set(words["booleans"])) == (
        ["wind"],
        {"sky_is_clear", "sky_is_grey", "bag_has_rope"},
    )
    assert words["decisions"] == {"climb_up": "Climb up", "wait": "wait", "go_down": "go down"}
    assert "LOW   climb_up else WHEN_REFUSED\nHIGH  wait" in (folder / "ridge.toml").read_text()
    found = tandem(f"tune ridge.py:Ridge {QUICK} --json").json
    assert found["fresh_win_rate"] > found["manual_fresh_win_rate"] + 15
    (height,) = found["sensitivity"]
    assert (height["values"], height["win_rate"]["high"] < 0) == ([5, 7], True)


def test_an_environment_is_tuned_in_its_own_units_and_under_other_names(tandem):
    found = tandem(f"tune gym:Blackjack-v1 --tables cards.toml {QUICK} --json").json
    score = found["gains"]["score"]
    assert -0.8 < score["before"] < -0.2 < score["after"] < 0.05
    assert set(found["genes"]) == {"total LOW", "total HIGH"}
    assert "total LOW -> hit" in tandem("trace gym:Blackjack-v1 --tables cards.toml --seed 4").out


def test_chance_keeps_its_odds_and_the_first_player_is_the_one_tuned(tandem):
    tandem("tables openspiel:kuhn_poker --out kuhn.toml")
    found = tandem(f"tune openspiel:kuhn_poker --tables kuhn.toml {QUICK} --json").json
    assert 0.2 < found["gains"]["score"]["before"] < 0.75  # the best reply to random play gets 0.5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"stick"', '"total"', "the name total is taken"),
        ("action_0 =", "action_7 =", "unknown input or decision"),
        ('"stick"', "3", "must be letters, digits and _"),
    ],
)
def test_a_bad_name_is_refused(old, new, cause, tandem, folder):
    (folder / "cards.toml").write_text(BLACKJACK.replace(old, new))
    ran = tandem("tables gym:Blackjack-v1 --tables cards.toml")
    assert (ran.status, cause in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("won", "done", "needs `won` or `score`"),
        ('["Climb up", "wait"] +', '["Climb up", "wait", *map(str, range(50))] +', "53 actions"),
        ('return {"wind"', 'return {} and {"wind"', "shows no number"),
    ],
)
def test_a_game_that_cannot_be_tuned_says_why(old, new, cause, tandem, folder):
    (folder / "ridge.py").write_text(
        RIDGE.replace(old, new).replace("}[action]", "}.get(action, 0)")
    )
    ran = tandem("tables ridge.py:Ridge")
    assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_a_threshold_is_not_reached_at_the_cost_of_the_return(tandem, folder):
    (folder / "bet.py").write_text(BET)
    (folder / "bet.toml").write_text(
        "[inputs]\nobservation_0 = { range = [0, 1], peaks = [0.4, 0.6] }\n"
        '[tables]\nMAIN = "observation_0 decision\\nLOW action_0\\nHIGH action_1"'
    )
    gains = tandem(f"tune bet.py:Bet {QUICK} --json").json["gains"]
    assert gains["score"]["after"] > gains["score"]["before"]


def test_an_error_in_a_property_is_not_taken_for_its_absence(tandem, folder):
    typo = "\n    @property\n    def score(self):\n        return self.golld\n"
    (folder / "ridge.py").write_text(RIDGE + typo)
    ran = tandem("tables ridge.py:Ridge --out ridge.toml")
    assert (ran.status, "golld" in ran.err) == (2, True)
