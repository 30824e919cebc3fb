"""The lines that people are shown, against the rules and a slow exact search."""

import pytest

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.explanation import explain
from tandem.engine._advice.searching import SearchAdviser
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games._core.state import other
from tests.reference import GAMES
from tests.walks import after, exact_result, random_game, wins_within

STRONG = Settings("strong", Budget(3000))


def follow(state, line):
    for move in line:
        state = state.play(move)
    return state


@pytest.mark.parametrize("profile", ["classic", "strong"])
@pytest.mark.parametrize("game", GAMES)
def test_the_advisers_lines_are_legal(game, profile):
    longest = 0
    for state in random_game(game, 1)[:-1:7]:
        adviser = Consultation(state, SearchAdviser(Settings(profile, Budget(9000), threads=2)), 1)
        adviser.simulate()
        lines = adviser.lines()
        assert [line[0] for line in lines.values()] == state.legal_moves()
        for line in lines.values():
            follow(state, line)
            longest = max(longest, len(line))
    assert longest > 1


@pytest.mark.parametrize("game", GAMES)
def test_forced_wins_and_losses_are_real_and_their_lines_show_them(game):
    checked = 0
    for seed in range(5):
        for state in random_game(game, seed)[-5:-1]:
            for move in state.legal_moves()[:6]:
                found = explain(state, move, STRONG, seed)
                end = follow(state, found.line)
                assert found.line[0] == move
                if found.within and found.within <= 4:
                    winner = state.to_move if found.proven == "win" else other(state.to_move)
                    assert wins_within(state.play(move), winner, found.within - 1)
                    assert (end.result, len(found.line) <= found.within) == (winner, True)
                    checked += 1
    assert checked >= 3


def test_every_verdict_of_tic_tac_toe_is_the_exact_one():
    seen = set()
    for state in (state for seed in range(12) for state in random_game("tictactoe", seed)[2:-1]):
        for move in state.legal_moves():
            found, result = explain(state, move, STRONG, 1), exact_result(state.play(move))
            assert found.proven == {state.to_move: "win", "draw": "draw"}.get(result, "loss")
            assert found.q == {"win": 100, "draw": 50, "loss": 0}[found.proven]
            seen.add(found.proven)
    assert len(seen) == 3


def test_a_fork_is_shown_to_its_end():
    found = explain(after("connect4", "4 4 5"), "1", STRONG, 1)
    assert (found.proven, found.within, len(found.line)) == ("loss", 4, 4)
    assert found.reply in "36"


def test_the_reply_is_the_opponents_even_after_a_move_of_two_parts():
    found = explain(after("pentago"), "b2", Settings("strong", Budget(30_000)), 1)
    assert (found.line[1][-1] in "+-", found.reply, found.proven) == (True, found.line[2], None)
    assert found.q > 50  # for the first player, who is favoured


def test_an_engine_that_proves_nothing_claims_nothing():
    found = explain(after("connect4", "4 4 5"), "1", Settings("classic", Budget(20_000)), 1)
    assert (found.proven, found.within) == (None, None)
    assert found.q < 15
