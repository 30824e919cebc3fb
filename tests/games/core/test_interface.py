"""The public interface, as a person would meet it."""

import doctest
import pickle

import pytest

import tandem.games
from tandem.games import IllegalMoveError, UnknownGameError, load
from tests.reference import ROOT
from tests.walks import after


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(tandem.games) == (0, 2)


def test_an_unknown_game_gets_a_suggestion_or_the_list():
    with pytest.raises(UnknownGameError, match="did you mean connect4"):
        load("conect4")
    with pytest.raises(ValueError, match="the games are nineboard, "):
        load("go")


def test_letter_case_and_spaces_do_not_matter():
    assert load(" NineBoard ").start().play(" E5\n") == after("nineboard", "e5")


def test_a_player_may_move_twice_in_a_row():
    sides = [after("pentago", moves).to_move for moves in ("", "c3", "c3 nw+")]
    assert sides == ["first", "first", "second"]


def test_states_cannot_be_changed_or_confused():
    state = load("pentago").start()
    with pytest.raises(AttributeError):
        state.to_move = "second"
    assert state != load("inverted-pentago").start()


@pytest.mark.parametrize(
    ("game", "moves", "move", "reason"),
    [
        ("connect4", "1 1 1 1 1 1", "1", "column is full"),
        ("connect4", "", "8", "a column from 1 to 7"),
        ("connect4", "", 4, "a move is text, not int"),
        ("nineboard", "c1", "a1", "board from g1 to i3"),
        ("reversi", "", "a1", "encloses nothing"),
        ("reversi", "", "pass", "only when you cannot place"),
        ("pentago", "", "nw+", "place a marble before"),
        ("pentago", "a1", "b1", "must turn a quadrant"),
        ("cephalopod-steere", "b1 a2", "a1", "must capture"),
        ("cephalopod-steere", "b1 a2", "a1xse", "in the order n, e, s, w"),
        ("cephalopod-steere", "b1 a2", "a1xnw", "must hold a die"),
        ("tictacchess", "", "b2-c4", "no piece on b2"),
        ("tictacchess", "", "a4-b4", "knight's move from the start piece"),
        ("tictactoe", "", "x" * 10_000, r"^'x{20}\.\.\.' is not a move"),
    ],
)
def test_an_illegal_move_says_why(game, moves, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(game, moves).play(move)


def test_a_state_knows_its_moves_but_equals_any_with_the_same_position():
    one, other = after("tictactoe", "a1 b2 c3"), after("tictactoe", "C3 b2 a1")
    assert (one.moves, other.moves) == (("a1", "b2", "c3"), ("c3", "b2", "a1"))
    assert (one, hash(one)) == (other, hash(other))
    assert pickle.loads(pickle.dumps(other)).moves == other.moves


def test_the_board_has_its_rows_from_the_top():
    state = after("connect4", "1 1 7")
    assert state.board[-2:] == (("second", *[""] * 6), ("first", *[""] * 5, "first"))
    assert str(state).splitlines()[-3:] == [
        "  o . . . . . .",
        "  x . . . . . x",
        "second (o) to move",
    ]
    assert str(after("tictactoe", "a1 a2 b1 b2 c1")).endswith("first (x) has won")


def test_dice_have_pips_and_sheets_have_facts():
    dice = after("cephalopod", "b1 a2 a1")
    assert (dice.board[0][:2], dice.pips[0][:2], dice.facts) == (("first", ""), (2, 0), ())
    pawns = load(ROOT / "docs/examples/hexapawn.kif").start()
    assert (set(pawns.board[0]), set(pawns.board[-1])) == ({"second"}, {"first"})
    assert "(cell a 1 white)" in pawns.facts
