"""Stations, tools, made ingredients, no discarding, and faults that depend on something else."""

import json
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

BOOK = """
raw = ["log", "ore"]
gathering = { ore = "pick" }
recipes = [
    { makes = "plank", count = 2, needs = ["log"] },
    { makes = "bench", needs = { plank = 3 } },
    { makes = "pick", needs = { plank = 2 }, stations = "bench" },
    { makes = "blade", needs = { ore = 2, plank = 1 }, stations = "bench", tools = "pick" },
]
"""
WORLD = """
from collections import Counter

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
NEEDS = dict(plank=Counter(log=1), bench=Counter(plank=3), pick=Counter(plank=2))
NEEDS["blade"] = Counter(ore=2, plank=1)

class Yard:
    def __init__(self, seed, stock):
        pass

    def reset(self):
        self.x, self.y, self.bag, self.benches, self.clock = 4, 4, Counter(), {}, 0
        self.ground = {(3, 5): Counter(log=30), (6, 2): Counter(ore=9)}

    def observe(self):
        return dict(
            position=(self.x, self.y), heights=[[0] * 9] * 9, items=self.ground, inventory=self.bag,
            stations=self.benches, raining=(self.x + self.y) % 3 == 0,
        )

    def move(self, direction):
        x, y = self.x + STEPS[direction][0], self.y + STEPS[direction][1]
        if 0 <= x < 9 and 0 <= y < 9:
            self.x, self.y = x, y

    def pick_up(self, item):
        pile = self.ground.get((self.x, self.y), Counter())
        if pile[item] and (item == "log" or self.bag["pick"]):
            pile[item] -= 1
            self.bag[item] += 1

    def craft(self, item):
        near = any(max(abs(x - self.x), abs(y - self.y)) <= 1 for x, y in self.benches)
        ready = near or item in ("plank", "bench")
        if not (ready and NEEDS[item] <= self.bag and (item != "blade" or self.bag["pick"])):
            return
        if item == "bench" and self.x == 3:
            return  # there is no room among the trees
        self.bag -= NEEDS[item]
        if item == "bench":
            self.benches[self.x, self.y] = "bench"
        else:
            self.bag[item] += 1 + (item == "plank")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "book.toml").write_text(BOOK)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def yard(tandem):
    def run(old="", new="", line="--check"):
        assert old in WORLD
        Path("yard.py").write_text(WORLD.replace(old, new) if old else WORLD)
        ran = tandem(f"craft {line} --recipes book.toml --world yard.py:Yard --json")
        return json.loads(ran.out) | {"status": ran.status, "err": ran.err}

    return run


def kinds(found):
    return {one["item"]: one["kind"] for one in found["findings"]}


def test_a_sound_game_is_wholly_checked_without_discarding(yard):
    found = yard()
    assert (found["status"], found["findings"], found["coverage"]["percent"]) == (0, [], 100)


@pytest.mark.parametrize("line", ["--check", ""])
def test_tandems_own_world_follows_such_a_book(line, tandem):
    found = tandem(f"craft {line} --recipes book.toml --worlds 3 --json").json
    assert {(one["reason"], one["exact"]) for one in found["worlds"]} == {(None, not line)}


def test_a_recipe_is_found_with_its_tool_where_that_can_be_put_down(yard, tandem):
    found = yard(line="blade")
    assert (found["recipe"], found["exact"], found["findings"]) == (
        {"ore": 2, "plank": 1},
        True,
        [],
    )
    assert tandem("craft blade --recipes book.toml --json").json["recipe"]["pick"] == 1


def test_a_station_that_is_not_needed_is_a_finding(yard):
    assert kinds(yard("ready = near or", "ready = near or item == 'pick' or")) == {
        "pick": "ignored-station"
    }


def test_a_tool_that_is_not_needed_is_a_finding(tandem, yard, folder):
    (folder / "book.toml").write_text(BOOK.replace('tools = "pick"', 'tools = "log"'))
    assert kinds(yard()) == {"blade": "ignored-tool"}


@pytest.mark.parametrize(
    ("fault", "conditions"),
    [
        ("not (self.x and self.y)", ["x is 0", "y is 0"]),
        ("self.y == 8", ["y is 8"]),
        ("self.observe()['raining']", ["raining is true"]),
    ],
)
def test_a_condition_is_named_and_its_steps_are_short_and_replay(fault, conditions, yard):
    broken = (
        f"        if item == 'pick' and {fault}:\n            return\n        self.bag -= NEEDS"
    )
    (finding,) = yard("        self.bag -= NEEDS", broken, "pick --check")["findings"]
    assert (finding["kind"], finding["conditions"]) == ("sometimes-crafts", conditions)
    assert f"That happens when {' or '.join(conditions)}: in all" in finding["cause"]
    assert sum(not step.startswith("walk") for step in finding["steps"]) == 8
    world = runpy.run_path("yard.py")["Yard"](finding["seed"], finding["stock"])
    world.reset()
    for method, argument in finding["actions"]:
        getattr(world, method)(argument)
    assert (world.bag["pick"], world.bag["plank"] >= 2) == (0, True)


@pytest.mark.parametrize(
    ("near", "kind", "condition"),
    [
        ("abs(x - self.x) + abs(y - self.y) <= 2", "ignored-station", "the distance to bench is"),
        ("(x, y) == (self.x, self.y)", "sometimes-crafts", "the distance to bench is"),
        ("0 <= x - self.x <= 1 >= abs(y - self.y)", "sometimes-crafts", "the distance east"),
    ],
)
def test_a_stations_reach_is_tried_on_every_side(near, kind, condition, yard):
    sound = "max(abs(x - self.x), abs(y - self.y)) <= 1"
    (finding,) = yard(sound, near, "pick --check")["findings"]
    (named,) = finding["conditions"]
    assert (finding["kind"], named.startswith(condition)) == (kind, True)


def test_a_tool_that_gathering_does_not_need_is_a_finding(yard):
    (finding,) = yard('item == "log" or self.bag["pick"]', "True")["findings"]
    assert finding["cause"].startswith("ore can be picked up without 1 pick.")


def test_a_reset_that_keeps_the_bag_is_one_finding(yard):
    found = yard("Counter(), {}, 0", "getattr(self, 'bag', Counter()), {}, 0")["findings"]
    (cause,) = (one["cause"] for one in found if one["kind"] == "reset-differs")
    assert cause.startswith("reset() does not repeat: it differs in its inventory")


def test_too_little_coverage_fails_unless_it_is_allowed(yard, folder):
    dying = "stations=self.benches,", "stations=self.benches, over=self.bag['ore'] > 0,"
    found = yard(*dying, "--check --junit out.xml")
    assert (found["status"], found["findings"]) == (1, [])
    assert "Only 3 of 4 recipes could be checked" in found["err"]
    assert [one["reason"] for one in found["worlds"]] == [None, None, None, "ended"]
    assert (
        ElementTree.parse(folder / "out.xml").find(".//*[@name='(coverage)']/failure") is not None
    )
    assert yard(*dying, "--check --min-coverage 75")["status"] == 0


def test_what_can_never_be_made_is_a_finding_if_the_book_lists_its_raw_items(tandem, folder):
    book = BOOK.replace("needs = { plank = 2 }", "needs = { ore = 1 }")
    (folder / "book.toml").write_text(book)
    found = json.loads(tandem("craft --check --recipes book.toml --json").out)
    assert kinds(found) == {"pick": "never-made", "blade": "never-made"}
    (folder / "book.toml").write_text(book.replace('raw = ["log", "ore"]', ""))
    assert "2 items can never be made" in tandem("craft --check --recipes book.toml").err


@pytest.mark.parametrize(("nuggets", "status"), [(9, 0), (10, 1)])
def test_a_loop_that_makes_something_from_nothing_is_a_finding(nuggets, status, tandem, folder):
    (folder / "book.toml").write_text(
        f'recipes = [{{ makes = "nugget", count = {nuggets}, needs = ["bar"] }},'
        '{ makes = "bar", needs = { nugget = 9 } }]'
    )
    ran = tandem("craft --check --recipes book.toml")
    assert (ran.status, "gains 1 nugget, and" in " ".join(ran.out.split())) == (status, status)
