"""The crafting world, and the agents in it."""

import random
from collections import Counter, deque
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tandem.engine._crafting.actor import Actor
from tandem.engine._crafting.ddmin import ddmin, discover
from tandem.engine._crafting.gathering import shortest_route
from tandem.engine._crafting.workshop import Workshop
from tandem.games._crafting.book import CraftingRules, Recipe
from tandem.games._crafting.faults import FAULTS
from tandem.games._crafting.interface import STEPS
from tandem.games._crafting.terrain import Terrain, make_terrain, most_seals
from tandem.games._crafting.world import BlockWorld
from tandem.studies._batch.craft.books import open_book
from tandem.studies._batch.craft.mission import Mission, Paper, Sealed
from tandem.studies._batch.craft.trials import CHECK, Trial

BOOK = open_book(None)
PIE = Trial(BOOK, Mission(), "pumpkin_pie", 0, "ddmin", 0)


def distances(heights, start):
    found, queue = {start: 0}, deque([start])
    while queue:
        x, y = queue.popleft()
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            on_map = 0 <= b < len(heights) and 0 <= a < len(heights[0])
            if on_map and (a, b) not in found and abs(heights[b][a] - heights[y][x]) <= 1:
                found[a, b] = found[x, y] + 1
                queue.append((a, b))
    return found


def corridor(heights, items, recipes=None):
    return BlockWorld(
        Terrain((tuple(heights),), (0, 0), [], []), items, CraftingRules(recipes or {})
    )


def test_one_block_can_be_climbed_and_two_cannot():
    world = corridor([0, 1, 2, 4], [])
    for direction in ("west", "north", "east", "east", "east", "east"):
        world.move(direction)
    assert world.observe()["position"] == (2, 0)


def test_items_are_picked_up_discarded_and_crafted_and_a_reset_restores_all():
    soup = Recipe(Counter(leek=2), Counter(soup=1, peel=1))
    world = corridor([0, 0], [((0, 0), "leek")] * 3, {"soup": [soup]})
    for action, item in [("pick_up", "leek"), ("pick_up", "ham"), ("craft", "soup")] * 2:
        getattr(world, action)(item)
    world.move("east")
    world.discard("peel")
    world.discard("ham")
    seen = world.observe()
    assert (seen["inventory"], seen["items"]) == (
        {"soup": 1},
        {(0, 0): {"leek": 1}, (1, 0): {"peel": 1}},
    )
    world.reset()
    assert world.observe() == corridor([0, 0], [((0, 0), "leek")] * 3).observe()


@pytest.mark.parametrize(("size", "hills", "walls"), [((50, 50), 6, 10), ((12, 17), 200, 200)])
def test_open_ground_can_be_reached_and_sealed_ground_cannot(size, hills, walls):
    for seed in range(5):
        terrain = make_terrain(size, hills, walls, most_seals(size), random.Random(seed))
        reached = distances(terrain.heights, terrain.start)
        assert set(terrain.open_places) == set(reached)
        assert all(reached.keys().isdisjoint(area) for area in terrain.sealed)


def test_the_default_world_is_seeded_and_gives_nothing_away():
    seen = PIE.world().observe()
    assert seen == PIE.world().observe() != replace(PIE, seed=1).world().observe()
    stock = sum(seen["items"].values(), Counter())
    assert (len(seen["heights"]), len(stock), set(stock.values())) == (50, 10, {20})
    assert {"pumpkin", "sugar", "egg"} < stock.keys()


@pytest.mark.parametrize("seed", range(8))
def test_a_route_is_a_shortest_one_to_the_nearest_goal(seed):
    chance = random.Random(seed)
    terrain = make_terrain((30, 20), 5, 20, 1, chance)
    goals = {*chance.sample(terrain.open_places, 3), *terrain.sealed[0]}
    route, far = (
        shortest_route(terrain.heights, terrain.start, goals),
        distances(terrain.heights, terrain.start),
    )
    end = tuple(sum(axis) for axis in zip(terrain.start, *map(STEPS.get, route), strict=True))
    assert (end in goals, len(route)) == (True, min(far[goal] for goal in goals & far.keys()))
    assert shortest_route(terrain.heights, terrain.start, terrain.sealed[0]) is None


@given(st.sets(st.integers(0, 30), min_size=1, max_size=6))
def test_ddmin_leaves_exactly_what_is_needed(needed):
    assert ddmin(range(31), needed.issubset) == sorted(needed)


@pytest.mark.parametrize("product", BOOK.recipes)
def test_ddmin_finds_each_recipe_with_its_counts_and_raises_no_alarm(product):
    for seed in range(4):
        row = replace(PIE, product=product, seed=seed).run()
        assert Counter(row["recipe"]) in [one.needs for one in BOOK.recipes[product]]
        assert (row["finding"], row["reason"]) == (None, None)


def test_ddmin_does_not_depend_on_seeing_what_a_craft_used():
    row = replace(PIE, product="cake", fault="not-used-up").run()
    assert (row["exact"], row["finding"]["kind"]) == (True, "not-used-up")


def test_ddmin_walks_round_a_wall_that_the_map_does_not_show():
    world = PIE.world()
    move = world.move
    world.move = lambda way: (
        None if sum(world.observe()["position"]) % 5 == 0 and way == "east" else move(way)
    )
    workshop = Workshop(Actor(world, 10_000), BOOK)
    assert discover(workshop, "pumpkin_pie", workshop.gatherer.stock) == Counter(
        pumpkin=1, sugar=1, egg=1
    )


@pytest.mark.parametrize("agent", ["ddmin", CHECK])
@pytest.mark.parametrize(
    ("product", "mission", "reason", "about"),
    [
        ("pumpkin_pie", Mission(sealed=[Sealed(items=["egg"])]), "unreachable", ["egg"]),
        ("bow", Mission(stock={"stick": 9, "string": 2}), "not-stocked", ["string"]),
        ("pumpkin_pie", Mission(budget=20), "budget", []),
    ],
)
def test_a_failure_that_is_not_the_games_has_its_reason(agent, product, mission, reason, about):
    row = replace(PIE, product=product, mission=mission, agent=agent).run()
    assert (row["reason"], row["about"], row["finding"]) == (reason, about, None)


def test_crafting_is_never_blamed_where_too_few_copies_can_be_reached():
    mission = Mission(stock={"stick": 5, "string": 5, "egg": 3}, sealed=[Sealed(share=0.4)])
    rows = [replace(PIE, product="bow", mission=mission, seed=seed).run() for seed in range(40)]
    assert {(row["reason"], row["exact"], row["finding"]) for row in rows} == {
        (None, True, None),
        ("unreachable", False, None),
    }


def test_an_item_out_of_reach_that_no_recipe_needs_hides_nothing():
    stock, sealed = {"stick": 3, "string": 3, "apple": 2}, [Sealed(items=["apple"])]
    trial = replace(PIE, product="bow", mission=Mission(stock=stock, sealed=sealed))
    row = replace(trial, fault="extra-ingredient").run()
    assert (row["reason"], row["finding"]["kind"]) == ("broken", "never-crafts")
    assert replace(trial, product="cake").run()["reason"] == "not-stocked"


def test_crafting_that_never_works_is_called_broken():
    mission = Mission(stock={"pumpkin": 2, "sugar": 2, "egg": 2})
    row = replace(PIE, mission=mission, fault="extra-ingredient").run()
    assert (row["reason"], row["finding"]["kind"]) == ("broken", "never-crafts")


@pytest.mark.parametrize("agent", ["ddmin", CHECK])
@pytest.mark.parametrize("fault", FAULTS)
def test_every_seeded_fault_is_named_and_its_sequence_reproduces_it(fault, agent):
    def outcome(trial, actions):
        world = trial.world()
        for method, argument in actions:
            getattr(world, method)(argument)
        return +world.observe()["inventory"]

    for seed, product in enumerate(
        sorted(BOOK.recipes.keys() - {"torch"} if agent == "ddmin" else BOOK.recipes)
    ):
        trial = replace(PIE, product=product, agent=agent, fault=fault, seed=seed)
        finding = trial.run()["finding"]
        assert finding["kind"] == fault
        assert len(finding["steps"]) <= 2 * BOOK.recipes[product][0].needs.total() + 1
        assert outcome(trial, finding["actions"]) != outcome(
            replace(trial, fault=None), finding["actions"]
        )


def test_the_papers_agent_is_slower_and_shows_the_thesis_trends():
    def ticks(agent="paper", **mission):
        rows = [
            replace(PIE, agent=agent, mission=Mission(**mission), seed=s).run() for s in range(6)
        ]
        assert all(row["recipe"].keys() >= {"pumpkin", "sugar", "egg"} for row in rows)
        assert sum(row["exact"] for row in rows) >= 3
        return sum(row["ticks"] for row in rows)

    usual = ticks()
    assert 3 * ticks("ddmin") < usual < ticks(paper=Paper(policy="p2"))
    assert ticks(items=100, types=5) < ticks(items=100) > usual


def test_the_papers_agent_ends_in_a_sealed_world_without_the_sealed_item():
    row = replace(PIE, agent="paper", mission=Mission(sealed=[Sealed(items=["egg"])])).run()
    assert ("egg" in row["recipe"], row["exact"], row["reason"]) == (False, False, None)
