"""Checking a rule sheet for faults that random play on loading can miss."""

import itertools
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tandem.games import load
from tandem.games._errors import SheetError
from tandem.games._gdl.graphs import longest_route, shortest_loop
from tests.protocols import write
from tests.sheets import COUNT, sheet, walk


def test_a_game_of_chance_is_checked_but_not_played(tandem):
    Path("t.kif").write_text(COUNT + "(role random) (legal random wait) (goal random 0)")
    with pytest.raises(SheetError, match="without chance; `tandem hunt`"):
        load("t.kif")
    ran = tandem("games check t.kif")
    assert (ran.status, "is a game of chance" in ran.out) == (0, True)
    Path("t.kif").write_text(COUNT + "(role random) (goal random 0)")
    assert "never-stuck" in tandem("games check t.kif").out


def rare_fault():
    """Both players get a choice, but only after the same move 24 times."""
    chain = " ".join(f"(succ {n} {n + 1})" for n in range(5, 30))
    rules = """(init pure) (<= (next pure) (true pure) (does ?p (add 1)))
    (<= (legal ?p oops) (role ?p) (true pure) (true (n 24)))"""
    return COUNT.replace("(n 5)", "(n 30)") + chain + rules


def test_a_fault_that_the_trial_missed_is_refused_in_play_and_found_by_the_check(tandem):
    state = sheet(rare_fault()).start()
    for _ in range(23):
        state = state.play("(add 1)")
    with pytest.raises(SheetError, match="simultaneous"):
        state.play("(add 1)")
    ran = tandem("games check t.kif")
    assert (ran.status, ran.out.splitlines()[1]) == (1, "The shortest sequence:" + " (add 1)" * 24)


def test_the_check_finds_a_loop_between_siblings_before_a_deeper_fault(tandem):
    loop, deep = "s a l p, s a r q, p b swap q, q b swap p", "s a c 1, 1 a c 2, 2 a c 3, 3 a c 4"
    Path("t.kif").write_text(walk(f"{loop}, {deep}, 4 a x end, 4 a y end, 4 b x end, 4 b y end"))
    ran = tandem("games check t.kif")
    assert (ran.status, ran.out.splitlines()[1]) == (1, "The shortest sequence: l swap swap")


@given(
    st.dictionaries(st.integers(0, 5), st.dictionaries(st.sampled_from("ab"), st.integers(0, 5)))
)
@settings(max_examples=300)
def test_loops_and_long_routes_are_those_of_trying_every_path(edges):
    def paths(path):
        yield path
        if path[-1] not in path[:-1]:
            for node in edges.get(path[-1], {}).values():
                yield from paths([*path, node])

    def follow(route):
        return list(itertools.accumulate(route, lambda node, name: edges[node][name], initial=0))

    if loops := [path for path in paths([0]) if path[-1] in path[:-1]]:
        found = follow(shortest_loop(edges, 0))
        assert (found in loops, len(found)) == (True, min(map(len, loops)))
    else:
        assert shortest_loop(edges, 0) is None
        assert len(follow(longest_route(edges, 0))) == max(map(len, paths([0])))


def test_the_check_warns_of_a_misspelt_relation(tandem):
    Path("t.kif").write_text(COUNT.replace("(succ ?y ?z)", "(suc ?y ?z)"))
    found = tandem("games check t.kif --json").json
    assert found["warnings"] == ["line 11: nothing defines suc with 2 arguments"]


def test_a_study_of_a_sheet_with_a_rare_fault_fails_its_check(tandem, folder):
    sheet(rare_fault())
    ran = tandem(f"study check {write(folder, design={'games': ['t.kif']})}")
    assert (ran.status, "t.kif: it is simultaneous" in ran.out) == (1, True)
    assert "can be run" not in ran.out
