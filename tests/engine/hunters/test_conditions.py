import random

import pytest

from tandem.engine._hunters.conditions import about_action, learn_rules
from tandem.engine._hunters.shrinking import shrink


def rules_for(fails):
    dice = random.Random(0)
    situations = [
        {"x": dice.randrange(8), "y": dice.randrange(8), "gold": dice.randrange(100)}
        | {"heat": dice.random(), "room": dice.choice(["hall", "den", "yard"])}
        | about_action(dice.choice(["craft axe", "craft bow", "walk", "rest"]))
        for _ in range(3000)
    ]
    return [rule.text for rule in learn_rules(situations, [*map(fails, situations)], 0)]


@pytest.mark.parametrize(
    ("fails", "texts"),
    [
        (lambda s: s["x"] == 0 and s["the action"] == "walk", ["x is 0 and the action is walk"]),
        (lambda s: 40 <= s["gold"] <= 49, ["gold is at least 40 and gold is at most 49"]),
        (
            lambda s: s["room"] == "den" and s["the action"].startswith("craft"),
            ["room is den and the action's first word is craft"],
        ),
        (lambda s: s["x"] == 0 or s["y"] == 7, ["x is 0", "y is 7"]),
    ],
)
def test_the_rule_that_was_planted_is_learned(fails, texts):
    assert sorted(rules_for(fails)) == texts


def test_no_rule_is_made_up_for_chance():
    dice = random.Random(1)
    assert rules_for(lambda _: dice.random() < 0.05) == []


def test_steps_that_cancel_each_other_are_shrunk_away():
    def fails(steps):
        return steps if sum(steps) == 100 and steps.count(50) == 2 else None

    assert shrink([7, 50, 3, -7, 50, -3], fails, lambda: False) == [50, 50]
