"""Orders are balanced for position and carry-over, and the presets are the paper's designs."""

import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tandem.games._core.catalogue import entries
from tandem.studies._protocol.allocation import Allocation
from tandem.studies._protocol.assignment import (
    MAX_SLOTS,
    Assignment,
    cycle,
    slot,
    williams,
)
from tandem.studies._protocol.engines import engine_for
from tandem.studies._protocol.presets import preset
from tandem.studies._protocol.reading import validate
from tandem.studies._protocol.roster.reading import Listing
from tandem.studies._protocol.script import script
from tests.designs import TOO_LARGE
from tests.protocols import tiny_protocol


def assert_balanced(orders, treatments):
    count = len(treatments)
    assert all(sorted(order) == sorted(treatments) for order in orders)
    places = Counter(pair for order in orders for pair in enumerate(order))
    assert (len(places), set(places.values())) == (count**2, {len(orders) // count})
    follows = Counter(pair for order in orders for pair in itertools.pairwise(order))
    assert len(follows) == count * (count - 1)
    assert set(follows.values()) <= {len(orders) // count}


@pytest.mark.parametrize("count", range(2, 13))
def test_williams_squares_balance_position_and_carry_over(count):
    orders = williams(count)
    assert len({*map(tuple, orders)}) == len(orders) == count * (2 if count % 2 else 1)
    assert_balanced(orders, range(count))


def design(conditions, games, groups):
    names = [f"c{number}" for number in range(conditions)]
    return tiny_protocol(
        design={"games": list(entries())[:games], "game_order": "latin"},
        conditions=[{"name": name, "assisted": False} for name in names],
        groups=[{"name": f"g{number}", "matches": names} for number in range(groups)],
    )


@pytest.mark.parametrize("conditions", range(2, 13))
@given(games=st.integers(1, 4), groups=st.integers(1, 6), start=st.integers(0, 2))
def test_every_cycle_of_a_crossed_design_is_balanced_in_each_group(
    conditions, games, groups, start
):
    protocol = design(conditions, games, groups)
    size = cycle(protocol)
    assert size == groups * len(williams(conditions)) * len(williams(games))
    slots = [slot(protocol, start * size + number) for number in range(1, size + 1)]
    assert len({(one.group, one.blocks) for one in slots}) == size
    for group in protocol.groups:
        members = [one for one in slots if one.group == group.name]
        assert_balanced([one.blocks[0].counted for one in members], group.matches[0])
        assert_balanced(
            [[b.game.name for b in one.blocks] for one in members],
            [game.name for game in protocol.design.games],
        )


@given(st.integers(2, 5), st.integers(1, 4), st.integers(1, 7), st.integers(1, 60))
def test_a_study_that_stops_early_has_groups_of_nearly_one_size(conditions, games, groups, people):
    protocol = design(conditions, games, groups)
    sizes = Counter(slot(protocol, number).group for number in range(1, people + 1))
    assert max(sizes.values()) - min(sizes[group.name] for group in protocol.groups) <= 1


@given(st.integers(1, 20))
def test_each_round_of_slots_gives_every_computer_one(computers):
    design = tiny_protocol()
    for lap in range(3):
        dealt = [
            Assignment(design).computer(lap * computers + n + 1, computers)
            for n in range(computers)
        ]
        assert sorted(dealt) == list(range(1, computers + 1))


@pytest.mark.parametrize("groups", range(1, 8))
def test_each_computer_meets_each_group_in_as_few_rounds_as_can_be(groups):
    design = tiny_protocol(groups=[{"name": f"g{n}", "matches": ["alone"]} for n in range(groups)])
    for computers in range(1, 13):
        slots = range(1, groups * computers + 1)
        met = {(Assignment(design).computer(n, computers), slot(design, n).group) for n in slots}
        assert len(met) == len(slots)


def paper(name):
    protocol = validate(preset(name, name))
    assert protocol.design.side == "second"
    for game in protocol.design.games:
        assert engine_for(game, protocol.adviser) == engine_for(game, protocol.opponent)
    assert (protocol.adviser.engine, protocol.adviser.simulations) == ("classic", 50_000)
    return protocol, [slot(protocol, number) for number in range(1, cycle(protocol) + 1)]


def pattern(protocol, block):
    return "".join("A" if protocol.condition(name).assisted else "-" for name in block.counted)


def test_pilot1_has_every_order_in_both_modes():
    protocol, slots = paper("pilot1")
    found = [
        (tuple(b.game.name for b in one.blocks), "".join(pattern(protocol, b) for b in one.blocks))
        for one in slots
    ]
    orders = itertools.permutations(["inverted-pentago", "nineboard", "tictacchess"])
    assert sorted(found) == sorted(itertools.product(orders, ["AAA", "---"]))


def test_pilot2_has_every_pattern_with_an_assisted_match_in_both_games():
    protocol, slots = paper("pilot2")
    found = [(block.game.name, pattern(protocol, block)) for one in slots for block in one.blocks]
    patterns = {"".join(marks) for marks in itertools.product("A-", repeat=3)} - {"---"}
    assert sorted(found) == sorted(itertools.product(["inverted-pentago", "nineboard"], patterns))


def test_refined_alternates_its_halves():
    protocol, slots = paper("refined")
    assert [[pattern(protocol, block) for block in one.blocks] for one in slots] == [
        ["-AA--", "-----", "-AA--"],
        ["-----", "-AA--", "-AA--"],
    ]
    blocks = [(block.sitting, block.game.name, len(block.optional)) for block in slots[0].blocks]
    assert blocks == [(1, "nineboard", 2), (2, "cephalopod", 2), (3, "inverted-pentago", 2)]
    assert protocol.condition("assisted").steering == ("disable",)


@pytest.mark.parametrize("name", ["quick", "pilot1", "pilot2", "refined"])
def test_the_steps_of_a_preset_have_distinct_keys(name):
    keys = [step.key for step in _script(validate(preset(name, name)))]
    assert len(set(keys)) == len(keys)
    assert (keys[0], keys[-1]) == ("consent", "thanks")


def test_one_game_over_several_sittings_is_trained_and_checked_once():
    groups = [{"name": "all", "training": ["alone"], "matches": ["alone", "alone"]}]
    assert [step.key for step in _script(tiny_protocol(design={"sittings": 2}, groups=groups))] == [
        *("consent", "instructions", "block1/rules", "block1/check"),
        *("block1/training1/briefing", "block1/training1"),
        *("block1/match1/briefing", "block1/match1"),
        *("block1/match2/rest", "block1/match2/briefing", "block1/match2"),
        *("sitting1/farewell", "block2/rules", "block2/match1/briefing", "block2/match1"),
        *("block2/match2/rest", "block2/match2/briefing", "block2/match2"),
        *("end/ask:after", "thanks"),
    ]


def test_a_table_works_out_its_design_once_and_no_slot_before_it_is_asked(monkeypatch):
    made, make = [], Assignment.__init__
    monkeypatch.setattr(Assignment, "__init__", lambda *given: made.append(make(*given)))
    monkeypatch.setattr(Assignment, "blocks", None)
    roster = {n: Listing(f"P{n}", n, None) for n in range(1, MAX_SLOTS + 1)}
    places = Allocation(tiny_protocol(**TOO_LARGE), 200, roster).places()
    assert (len(places), len(made)) == (MAX_SLOTS, 1)


def _script(protocol):
    return script(protocol, slot(protocol, 1))


def test_a_random_allocation_is_balanced_in_each_block_and_a_pilot_does_not_give_it_away():
    groups = [{"name": name, "matches": ["alone"]} for name in "ab"]
    design = {"allocation": "random", "condition_order": "fixed"}
    protocol, other = (tiny_protocol(design=design, groups=groups, name=name) for name in "xy")
    dealt = "".join(slot(protocol, number).group for number in range(1, 401))
    blocks = Counter(dealt[start : start + 4] for start in range(0, 400, 4))
    assert cycle(protocol) == 4
    assert {"".join(sorted(block)) for block in blocks} == {"aabb"}
    assert len(blocks) == 6
    assert dealt != "".join(slot(other, number).group for number in range(1, 401))
    assert "".join(slot(protocol, n, live=False).group for n in range(1, 9)) == "abababab"
