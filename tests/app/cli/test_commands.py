import pytest

from tests.databases import column
from tests.reference import GAMES, vectors


def test_games(tandem):
    assert [game["name"] for game in tandem("games --json").json["games"]] == GAMES
    assert all(game in tandem("games").out for game in GAMES)
    assert "Have more discs" in tandem("games reversi").out


def test_perft(tandem):
    assert tandem("perft reversi 5 --json").json["counts"] == vectors("reversi")["perft"][:5]
    assert tandem("perft tictactoe 2 --moves b2").out.split()[2:] == ["1", "8", "2", "56"]


def test_analyse(tandem):
    line = 'analyse connect4 --moves "4 4 5" --simulations 2000 --disable 1 --disable 2 --json'
    found = tandem(f"{line} --prioritise 7 --profile classic --threads 2").json
    assert (found["simulations"], found["to_move"]) == (2000, "second")
    assert found["seconds"] > 0
    by_move = {move["move"]: move for move in found["moves"]}
    assert found["best"] in "36"
    assert (by_move["1"]["visits"], by_move["2"]["q"]) == (0, None)
    assert max(by_move.values(), key=lambda move: move["visits"])["move"] == "7"
    assert all(m["wins"] + m["draws"] + m["losses"] == m["visits"] for m in found["moves"])


def test_analyse_reports_proofs(tandem):
    printed = tandem('analyse connect4 --moves "4 4 5 5" --seconds 0.05').out
    assert "proven win within 3" in printed.splitlines()[1]


@pytest.mark.parametrize("moves", ["E5 D4", "e5,d4", " e5;\td4\r\n", "\ufeffe5\u00a0d4"])
def test_moves_as_people_paste_them(tandem, moves):
    def figures(text):
        return tandem(f'analyse nineboard --moves "{text}" --simulations 50 --json').json["moves"]

    assert figures(moves) == figures("e5 d4")


def test_arena_stores_its_games_and_does_not_play_them_twice(tandem, data_folder):
    line = "arena tictactoe strong random --simulations 300 --json --workers 1 --games"
    first, again = tandem(f"{line} 6"), tandem(f"{line} 10")
    assert (first.json["games"], first.json["losses"], again.json["games"]) == (6, 0, 10)
    assert "6 of 10 games are already in the database" in again.err
    assert column(data_folder / "batch.db", "SELECT task FROM job_results") == list(range(10))


def test_balance_of_a_solved_game(tandem, db):
    found = tandem(f"balance tictactoe --engine strong --games 4 --db {db} --json").json
    assert (found["score"], found["draw_rate"], found["length"], found["branching"]) == (
        50,
        100,
        9,
        5,
    )


def test_bench(tandem):
    (row,) = tandem("bench tictactoe --simulations 500 --repeats 1 --json").json["games"]
    assert row["simulations_per_second"]["classic"] > 0
    assert row["signature"] in tandem("bench tictactoe --simulations 500 --repeats 1").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("perft chess 3", "unknown game 'chess'"),
        ("perft connect4 0", "DEPTH"),
        ("play conect4", "did you mean connect4"),
        ("play connect4 --opponent level11", "unknown engine"),
        ("play connect4 --adviser strong:simulations=2", "at least 3 simulations"),
        ("analyse connect4 --moves '4 x'", "move 2: 'x' is not a move"),
        ("analyse tictactoe --moves 'a1 a1'", "move 2: 'a1' is illegal: that cell is taken"),
        ("analyse tictactoe --moves 'a1 a2 b1 b2 c1'", "the game is over"),
        ("analyse connect4 --simulations 0", "simulations must be from 1"),
        ("analyse connect4 --simulations 1e3", "not a valid integer"),
        ("analyse connect4 --seconds -1", "seconds must be above 0"),
        ("analyse connect4 --seconds nan", "seconds must be above 0"),
        ("analyse connect4 --seconds 1 --simulations 5", "either simulations or seconds"),
        ("analyse connect4 --threads 0", "threads must be"),
        ("analyse connect4 --exploration -1", "exploration must be"),
        ("analyse connect4 --profile fast", "unknown engine 'fast'"),
        ("analyse connect4 --disable 9", "'9' is not a move"),
        ("analyse connect4 --disable '1 2 3 4 5 6 7'", "must stay enabled"),
        ("analyse connect4 --disable 1 --prioritise 1", "both disabled and prioritised"),
        ("arena connect4 strong classic --games 3", "must be even"),
        ("arena tictactoe strong classic --opening 9", "over before 9"),
        ("arena nineboard strong openspiel", "openspiel plays only"),
        ("balance connect4 --db no/such/folder.db", "there is no folder"),
        ("bench connect4 --simulations -5", "simulations must be"),
        ("analyze", "No such command"),
    ],
)
def test_bad_input_gets_one_clear_line(tandem, line, cause):
    result = tandem(line)
    assert (result.status, result.out) == (2, "")
    (message,) = result.err.splitlines()
    assert cause in message


def test_analyse_explains_a_board(tandem):
    line = "analyse tictactoe --position 'x../oo./..x' --explain --simulations 500"
    moves = {one["move"]: one["reasons"] for one in tandem(f"{line} --json").json["moves"]}
    assert moves["b1"] == [
        {"kind": "allows-win", "text": "It lets noughts win with c2.", "move": "c2"}
        | {"cells": ["c2", "a2", "b2"]}
    ]
    assert "c2: It blocks a win for noughts with c2." in tandem(line).out
    assert "reasons" not in tandem("analyse tictactoe --simulations 500 --json").json["moves"][0]


def test_a_record_is_taken_wherever_moves_are(tandem):
    grade = "grade connect4 --referee strong:simulations=1000 --json --moves"
    assert [one["move"] for one in tandem(f"{grade} 4453").json["moves"]] == list("4453")
    assert tandem("perft tictactoe 1 --moves a1b2c3 --json").json["counts"] == [6]
    assert tandem("replay tictactoe --moves '1. a1 b2 2. c3'").status == 0
