import pytest

from tandem.games import IllegalMoveError, load
from tandem.games._core import entries
from tandem.games._core.setting_up import board_text
from tandem.studies._match.notation import read_moves, read_record, write_record
from tandem.studies._play.records import read_transcript
from tests.walks import after, random_game

OPENING = ["c4", "e3", "f6", "e6"]
START = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *"


@pytest.mark.parametrize(
    "text",
    [
        "c4e3f6e6",
        "C4E3 F6E6\r\n",
        "1. c4 e3 2.f6 2...e6 *",
        "1) c4 2) e3 3) f6 4) e6.",
        '[Event "Club: final"]\n[Black "A \\"b\\""]\n[Result "33-31"]\n\n'
        "1. C4 {a: good} E3! (1... C3 (1... C5) 2. D3) 2. F6 $1 E6 ; so\n33-31\n",
        f"(;GM[Othello]PB[b]DT[2003.12.15_13:24:03.MST]BO[8 {START}]"
        "B[c4//0.01]W[E3/-1.5/2]B[f6]W[e6//];)",
    ],
)
def test_reversi_is_read_as_people_write_it(text):
    position = read_transcript(text, load("reversi"))
    assert (position.moves, position.set_up) == (OPENING, False)


@pytest.mark.parametrize("text", ["4453", "44 53", "1. 4 4 2. 5 3.", "Connect Four: 4,4,5,3"])
def test_columns_may_be_run_together(text):
    assert read_transcript(text, load("connect4")).moves == list("4453")


@pytest.mark.parametrize("written", ["", "pass", "PA", "--"])
@pytest.mark.parametrize("gap", ["", " "])
def test_a_pass_may_be_left_out_or_abbreviated(written, gap):
    games = (random_game("reversi", seed)[-1].moves for seed in range(100))
    moves = next(moves for moves in games if "pass" in moves)
    text = gap.join(written if move == "pass" else move for move in moves)
    assert read_record(load("reversi"), text).state.moves == moves


@pytest.mark.parametrize("game", entries())
def test_any_position_comes_back_from_its_board_and_plays_on_alike(game):
    for seed in range(8):
        states = random_game(game, seed)
        for state in states[:-1:3]:
            assert read_record(state.game, board_text(state)).state == state
        rest = states[-1].moves[len(state.moves) :]
        ended = read_record(state.game, f"{board_text(state)} then {' '.join(rest)}")
        assert read_transcript(write_record(ended), load("connect4")).state == states[-1]


@pytest.mark.parametrize(
    ("game", "moves"),
    [("connect4", "4 4 5"), ("reversi", "c4 e3"), ("cephalopod", "a1 c1 b1"), ("pentago", "c3")],
)
def test_what_print_shows_is_a_board(game, moves):
    assert read_record(load(game), str(after(game, moves))).state == after(game, moves)


@pytest.mark.parametrize(
    ("game", "text", "moves"),
    [
        ("tictactoe", "x../.o./...", "a1 b2"),
        ("tictactoe", "X|_|_\n_|O|_\n_|_|_\nCrosses to play", "a1 b2"),
        ("connect4", "......./" * 4 + "...Y.../...RR..", "4 4 5"),
        ("reversi", f"{'-' * 26}XXX{'-' * 6}XO{'-' * 27} O; C3:+0; E3:+0;", "c4"),
        ("reversi", f"{'.' * 26}BBB{'.' * 6}BW{'.' * 27} white", "c4"),
    ],
)
def test_a_board_is_read_as_people_type_it(game, text, moves):
    assert read_transcript(text, load(game)).state == after(game, moves)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("reversi", "c4e3a1", "move 3: 'a1' is illegal: a disc there encloses nothing"),
        ("reversi", "c4 pass", "move 2: 'pass' is illegal"),
        ("reversi", '[Event "a"] c4 [Event "b"] d3', "2 games"),
        ("reversi", f"{'-' * 26}XXX{'-' * 6}XO{'-' * 27}", "whose move"),
        ("reversi", f"{'-' * 63}X X", "centre"),
        ("connect4", "4493", "move 3"),
        ("connect4", "x....../" + "......./" * 5, "column 1 has nothing under it"),
        ("connect4", "......./......x", "6 rows of 7, and this has 14"),
        ("tictactoe", "xxx/.../...", "numbers of pieces"),
        ("tictactoe", "xxx/ooo/... x to move", "already has three"),
        ("nineboard", "x" + "." * 80, "where the next mark goes"),
    ],
)
def test_a_record_that_makes_no_sense_gets_its_cause(game, text, message):
    with pytest.raises(IllegalMoveError, match=message):
        read_record(load(game), text)


def test_a_board_is_refused_where_the_whole_game_is_needed():
    with pytest.raises(IllegalMoveError, match="from the start"):
        read_moves(load("tictactoe"), "x../.o./...")


@pytest.mark.parametrize(
    ("game", "text", "moves"),
    [
        ("reversi", "1 f5 2 d6", "f5 d6"),
        ("reversi", "f5-d6-c3", "f5 d6 c3"),
        ("reversi", "Black: Ann\nWhite: Bob\nf5 d6", "f5 d6"),
        ("connect4", "Othello: f5 d6", "f5 d6"),
        ("connect4", '[Event "x"]\n1. 4 4 2. 5 5', "4 4 5 5"),
    ],
)
def test_a_record_is_read_among_its_notes(game, text, moves):
    assert read_transcript(text, load(game)).moves == moves.split()


def test_moves_that_look_like_move_numbers_are_not_dropped():
    with pytest.raises(IllegalMoveError, match="no move follows"):
        read_transcript("4. 4. 5.", load("connect4"))
