"""The boards that are guessed from facts, moves in words, and the file that says more."""

import random
from pathlib import Path

import pytest

from tandem.games import load
from tandem.games._core import BUTTONS, diagram
from tandem.games._core.state import in_words
from tandem.games._errors import SheetError
from tandem.games._gdl import SHIPPED
from tests.sheets import CHOICES, NESTED, PILES, TURNS
from tests.walks import after


def sheet(rules, look=None):
    Path("t.kif").write_text(TURNS + rules)
    if look is not None:
        Path("t.look.toml").write_text(look, "utf-8-sig", newline="\r\n")
    return load("t.kif")


@pytest.mark.parametrize("name", [*SHIPPED, PILES, NESTED, CHOICES], ids=range(6))
def test_every_move_has_clicks_of_its_own_and_words_that_can_be_typed(name):
    state, dice = (load(name) if name in SHIPPED else sheet(name)).start(), random.Random(0)
    while not state.result:
        shown, moves = diagram(state), state.legal_moves()
        assert len(set(shown.moves.values())) == len(moves)
        assert shown.pieces.keys() <= shown.plan.places.keys()
        words = in_words(state.game, move := dice.choice(moves))
        assert "(" not in words
        state = state.play(words)
        assert state.moves[-1] == move


def test_hexagons_touch_just_where_the_rules_say():
    shown = diagram(load("hex").start())
    at = {move: complex(*shown.plan.places[cells[0]][:2]) for move, cells in shown.moves.items()}
    near = {move[7:10] for move in at if 0 < abs(at[move] - at["(place c 3)"]) < 1.01}
    assert near == {"b 2", "b 3", "c 2", "c 4", "d 3", "d 4"}
    assert [piece.side for piece, _ in shown.plan.borders] == ["red", "red", "blue", "blue"]


def test_lines_boxes_and_counters_are_drawn():
    state = after("dots-and-boxes")
    for line in ("1,1 to 2,1", "1,2 to 2,2", "1,1 to 1,2", "2,1 to 2,2"):
        state = state.play(line)
    shown = diagram(state)
    drawn = {shown.plan.places[cell][:2]: piece for cell, piece in shown.pieces.items()}
    assert {(0.5, 3), (0.5, 2), (0, 2.5), (1, 2.5)} < drawn.keys()
    assert (drawn[0.5, 2.5].side, state.to_move, shown.facts) == ("blue", "second", ())
    assert {p.side: p.label for p in drawn.values() if p.label} == {"red": "0", "blue": "1"}
    assert "line: 1 1 1 2" in str(state)


def test_a_click_on_a_token_takes_it_and_those_after_it():
    start = sheet(PILES).start()
    shown, left = diagram(start), diagram(start.play("(leave y 1)")).pieces
    assert (len(shown.pieces), len(left), start.board) == (5, 3, ())
    assert shown.moves["(leave y 1)"] == (min(shown.pieces.keys() - left.keys()),)


def test_small_boards_make_one_large_one():
    state = sheet(NESTED).start().play("put 2,1 in 3,3")
    assert (len(state.board), state.board[2][7]) == (9, "first")


def test_moves_that_share_a_cell_or_have_none_get_buttons():
    moves = diagram(sheet(CHOICES).start()).moves
    big, small = moves["(put big 1 2)"], moves["(put small 1 2)"]
    assert (big[0] == small[0], big[1] != small[1], big[1].row) == (True, True, BUTTONS)
    assert [cell.row for cell in moves["resign"]] == [BUTTONS]


def test_a_look_file_names_and_explains_and_is_kept_with_the_sheet():
    look = """title = "Große Wahl"\nrules = 'Take <b>1,1</b>.'\nhexagons = true
    owners = { BIG = "A" }\nlabels = { small = "s" }\nmoves = { put = "{1} on {2}-{3}" }"""
    game = sheet(CHOICES, look)
    state = game.start().play("big on 2-2").play("small on 3-3")
    shown = diagram(state)
    assert {(piece.side, piece.label) for piece in shown.pieces.values()} == {("a", ""), ("", "s")}
    assert {place.shape for place in shown.plan.places.values()} == {"hexagon"}
    assert (game.about.title, game.about.description) == ("Große Wahl", "Take <b>1,1</b>.")
    Path("t.look.toml").unlink()
    assert load("t.kif") != game
    Path("t.kif").write_text(game.sheet.text, "utf-8")
    assert load("t.kif") == game


@pytest.mark.parametrize(
    ("look", "cause"),
    [
        ("title = “Hex”", "it is not TOML"),
        ("format = 2", "its format is 2"),
        ("titel = 'x'", "titel is an unknown key"),
        ("hide = 'step'", "hide must be a list"),
        ("limit = 0", "limit must be from 1 to 20"),
        ("board = 'cel'", "cel names no fact"),
        ("board = 'control'", "neither a grid nor piles"),
        ("owners = { big = 'c' }", "c is no role"),
        ("labels = { huge = 'H' }", "huge is no piece"),
        ("blank = 'nothing'", "nothing is no piece"),
        ("blank = 'big'\nowners = { big = 'a' }", "big is no piece"),
        ("moves = { put = '{4}' }", "only 3 words"),
        ("moves = { put = '{0} {x}' }", "braces must hold a number"),
        ("borders = { up = 'a' }", "up is no border"),
    ],
)
def test_a_slip_in_a_look_file_is_named(look, cause):
    with pytest.raises(SheetError, match=rf"^t\.kif: in its \.look\.toml, .*{cause}"):
        sheet(CHOICES, look)


def test_a_comment_is_shown_as_rules_only_if_it_speaks_of_play():
    assert "You win" in load("hexapawn.kif").about.description
    Path("t.kif").write_text(
        f"; This version fixes a bug: there was no goal for one who has no piece.\n{TURNS}{PILES}"
    )
    assert "no rules for players" in load("t.kif").about.description
