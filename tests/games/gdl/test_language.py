"""Loading, refusing and playing rule sheets."""

import itertools
import pickle
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tandem.games import IllegalMoveError, UnknownGameError, load
from tandem.games._core.diagrams import diagram
from tandem.games._core.state import SIDES, kernels, packed
from tandem.games._errors import SheetError
from tandem.games._gdl import game as sheets
from tandem.games._gdl import limits, while_grounding
from tandem.games._gdl.gates import Gates
from tandem.games._gdl.terms import show
from tandem.games._kernel.folders import cache_folder
from tandem.games._kernel.grid import Cell
from tests.games.builtin.test_contract import assert_same_share, probe
from tests.games.gdl.plain_gdl import PlainSheet
from tests.sheets import COUNT, sheet, walk
from tests.walks import after, random_game

HEXAPAWN, BRIDGES = "hexapawn.kif", "My Bridges.KIF"


@pytest.mark.parametrize("file", [HEXAPAWN, BRIDGES])
@pytest.mark.parametrize("seed", range(6))
def test_a_circuit_plays_as_plain_deduction_does(file, seed):
    state, plain, chooser = (
        load(Path(file)).start(),
        PlainSheet(Path(file).read_text()),
        random.Random(seed),
    )
    facts = kernels(state.game).rules.facts
    while plain.result is None:
        role = plain.roles[SIDES.index(state.to_move)]
        assert ("turn", role) in plain.facts  # also where neither player has a choice
        assert sorted(state.legal_moves()) == sorted(plain.moves(role))
        state = state.play(move := chooser.choice(state.legal_moves()))
        plain.play(role, move)
        assert {facts.names[n] for n in facts.holding(packed(state))} == set(map(show, plain.facts))
        assert state.result == plain.result


@settings(max_examples=150)
@given(st.frozensets(st.frozensets(st.integers(2, 17), max_size=4), max_size=25))
def test_factoring_keeps_the_truth_wherever_each_player_makes_one_move(cases):
    gates = Gates(3, [3, 2])
    output = gates.either(frozenset(tuple(sorted(case)) for case in cases))
    for *facts, first, second in itertools.product(*[(0, 1)] * 3, (4, 5, 6), (7, 8)):
        values = [1, *facts, *(node in (first, second) for node in range(4, 9))]
        for literals in gates.inputs.values():
            values.append(all(values[n // 2] ^ n % 2 for n in literals))
        truth = any(all(values[n // 2] ^ n % 2 for n in case) for case in cases)
        assert values[output // 2] ^ output % 2 == truth


@pytest.mark.parametrize("file", [HEXAPAWN, BRIDGES])
def test_games_in_a_word_end_as_single_playouts_and_plain_play_do(file):
    start = load(file).start()
    tally, fault, _ = sheets.play_at_random(packed(start), 100, 1)
    own, plain, _ = probe(start, 4000)[2] / 4000
    assert (fault, tally.outcomes.sum()) == (0, 6400)
    for outcome in range(3):
        assert_same_share(tally.outcomes[outcome] / 6400, 6400, plain[outcome], 4000)
        assert_same_share(own[outcome], 4000, plain[outcome], 4000)


def test_a_decisive_playout_takes_a_win_that_a_random_one_may_miss():
    state = sheet(COUNT).start().play("(add 2)").play("(add 1)")
    random_, _, decisive = probe(state, 200)[2].tolist()
    assert (decisive, 0 < random_[2] < 200) == ([0, 0, 200], True)


def test_states_are_values_and_moves_may_be_typed_loosely():
    start = sheet(COUNT).start()
    one, other = start.play(" ( ADD   1 ) ").play("add 2"), start.play("(add 2)").play("(add 1)")
    assert (one == other, hash(one) == hash(other), one != start) == (True, True, True)
    assert pickle.loads(pickle.dumps(one)).play("(add 2)").result == "first"
    last = one.play("(add 1)")
    assert (last.to_move, last.legal_moves(), last.play("idle").result) == (
        "second",
        ["(add 1)"],
        "second",
    )
    with pytest.raises(IllegalMoveError, match=r"b may play \(add 1\)"):
        last.play("(add 2)")
    with pytest.raises(IllegalMoveError, match="is not a move"):
        start.play("(add 3)")


def test_how_a_file_is_saved_makes_no_other_game():
    assert (
        sheet("\ufeff" + COUNT.replace("\n", "  \r\n") + "\r\n")
        == sheet(COUNT)
        != sheet(f";\n{COUNT}")
    )


def test_a_grid_is_found_with_its_labels_pieces_and_moves():
    shown = diagram(after(HEXAPAWN))
    assert (shown.labels, shown.facts) == ((tuple("abcd"), tuple("4321")), ("turn: white",))
    assert {cell.row: piece.side for cell, piece in shown.pieces.items()} == {
        0: "black",
        3: "white",
    }
    assert shown.moves["(move b 1 b 2)"] == (Cell(1, 2), Cell(1, 3))
    listed = diagram(random_game(BRIDGES, 1)[1])
    assert (listed.columns, listed.moves) == (0, {})
    assert re.fullmatch(r"owns: north \(link \w \w\)", listed.facts[0])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(true (n 5)))", "(true (n 5))", "line 7: this ( is not closed before the rule on line 8"),
        ("(succ 4 5)", "(succ 4 5", "line 12: this ( is never closed"),
        ("(init (n 0))", "(init (n 0)))", "line 2: this ) closes nothing"),
        ("(succ 0 1)", "(?x 0 1)", "line 12: (?x 0 1) must begin with a name"),
        ("(true (n 5))", "(true n 5)", "line 7: true takes 1 argument, not 2"),
        ("(true (n 5))", "(not a b)", "line 7: not takes 1 argument, not 2"),
        (
            "(init (n 0))",
            "(true (n 0))",
            "line 2: true cannot be the head of a rule; use init or next",
        ),
        (
            "(goal ?p 0) (true (turn ?p))",
            "(goal ?p 0) (not (true (turn ?p)))",
            "line 8: the rule for (goal ?p 0) is unsafe: ?p",
        ),
        (
            "(succ ?x ?y))",
            "(or (succ ?x ?y) (succ ?x 1)))",
            "line 10: the rule for (plus ?x 1 ?y) is unsafe: ?y",
        ),
        (
            "(true (n 5)))",
            "(not over))\n(<= over terminal)",
            "line 7: it is not stratified: terminal depends on itself",
        ),
        ("(true (n 5))", "(does a idle)", "line 7: terminal must not depend on does"),
        (
            "(succ 4 5)",
            "(succ 4 5) (<= (succ ?y (s ?y)) (succ ?x ?y))",
            "line 12: this recursion can build (s ?y) without end",
        ),
        ("(role b)", "", "line 1: it is for 1 player (a)"),
        ("(role b)", "(role b) (role c)", "it is for 3 players (a, b, c)"),
        ("(<= terminal (true (n 5)))", "", "no rule for terminal, so the game is endless"),
        ("(goal ?p 100)", "(goal ?p won)", "a goal value must be a whole number"),
        (
            "(init (turn a))",
            "(init (turn a)) (init (turn b))",
            "simultaneous: both players have a choice, at the start",
        ),
        (
            "(succ 4 5)",
            "(succ 4 5) (succ 3 0)",
            "it is endless: an earlier position comes back, after (add",
        ),
        ("?p idle", "?p 1,1", "the move 1,1 could not be told apart"),
        ("(n 5)", "(n 6)", "has no legal move, although the game is not over"),
        ("(<= (goal ?p 0) (true (turn ?p)))", "", "a player has no goal value"),
        ("(init (n 0))", "(init (n 5))", "over before it begins"),
        (
            "(succ 4 5)",
            "(succ 4 5) (init (t z)) (<= (next (t (s ?x))) (true (t ?x)))",
            "line 12: it is too large to ground: facts named t could grow without end",
        ),
        ("(succ 4 5)", f"(succ 4 5) (<= x {'(or a b) ' * 13})", "more than 4,096 cases"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(old, new, cause):
    assert COUNT.count(old) == 1
    with pytest.raises(UnknownGameError, match=r"^t\.kif") as error:
        sheet(COUNT.replace(old, new))
    assert cause in str(error.value)


def test_grounding_tells_its_progress_and_can_be_cancelled():
    def watch(rules):
        if rules > 1000:
            raise InterruptedError

    digits = " ".join(f"(d {n})" for n in range(31))
    with pytest.raises(InterruptedError), while_grounding(watch):
        sheet(f"{COUNT} {digits} (<= (init (x ?a ?b ?c ?e)) (d ?a) (d ?b) (d ?c) (d ?e))")


def test_one_goal_may_be_the_lack_of_another():
    lack = COUNT.replace(
        "(goal ?p 0) (true (turn ?p))", "(goal ?p 0) (role ?p) (not (goal ?p 100))"
    )
    assert sheet(lack).start().play("add 2").play("add 2").play("add 1").result == "first"


def test_a_game_that_outlasts_the_limit_is_refused():
    chain = " ".join(f"(succ {n} {n + 1})" for n in range(5, 2000))
    with pytest.raises(SheetError, match="goes on beyond 900 moves"):
        sheet(COUNT.replace("(n 5)", "(n 2000)") + chain)


def test_grounding_is_held_to_its_limits(monkeypatch):
    digits = " ".join(f"(d {n})" for n in range(30))
    large = f"{COUNT} {digits} (<= (init (x ?a ?b ?c)) (d ?a) (d ?b) (d ?c))"
    with pytest.raises(SheetError, match=r"it has 27,008 facts.*`limit = 5`"):
        sheet(large)
    Path("t.look.toml").write_text("limit = 2")
    assert len(sheet(large).start().facts) == 27_002
    Path("t.look.toml").unlink()
    monkeypatch.setattr(limits, "SECONDS", 0.5)
    with pytest.raises(SheetError, match=r"takes over 0\.5 seconds of a processor"):
        sheet(
            f"{COUNT} {digits} (<= (init (x ?a ?b ?c ?e ?f ?g)) (d ?a) (d ?b) (d ?c) (d ?e) (d "
            "?f) (d ?g))"
        )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no roles"),
        (COUNT.encode("utf-16"), "in UTF-8"),
        (b" " * 1_000_001, "too large"),
        (None, "cannot be read"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused(content, cause):
    if content is not None:
        Path("t.kif").write_bytes(content)
    with pytest.raises(SheetError, match=cause):
        load("t.kif")


@pytest.mark.parametrize("first", ["s a x t", "s a x t, s a y t"])
def test_a_forced_move_is_its_players_even_if_they_never_have_a_choice(first):
    state = sheet(walk(f"{first}, t b reply u, u a z end")).start().play("x")
    assert (state.to_move, state.legal_moves()) == ("second", ["reply"])
    assert (state.play("reply").to_move, state.play("reply").legal_moves()) == ("first", ["z"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _: "{",
        lambda _: "{}",
        lambda _: "[]",
        lambda t: t.replace('"fault": 0', '"fault": 1'),
    ],
)
def test_the_second_load_comes_from_the_cache_and_a_spoilt_one_is_made_again(
    spoil, monkeypatch, tmp_path
):
    loaded, grounded = load(sheet(COUNT).name), sheets.built_elsewhere
    name, start = loaded.name, packed(loaded.start())
    cached = next(cache_folder("sheets").glob(f"{name}-{sheets.SOURCES[:12]}-*.json"))
    kernels = cache_folder("kernels")
    monkeypatch.setattr(
        "tandem.games._kernel.folders._candidates",
        lambda name: [tmp_path if name == "sheets" else kernels],
    )
    (tmp_path / cached.name).write_text(spoil(cached.read_text()))
    (tmp_path / f"{name}.kif").write_text("(role spoilt)")
    for grounder in grounded, None:
        monkeypatch.setattr(sheets, "built_elsewhere", grounder)
        game = sheets.sheet_game.__wrapped__(loaded.sheet)
        assert (game.objection, game.rules.start) == (None, start)
    assert (tmp_path / f"{name}.kif").read_text() == loaded.sheet.text
