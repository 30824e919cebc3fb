"""Each game against counts and games that other engines produced."""

import pytest

from tandem.games import load
from tandem.games._checks.sequences import perft
from tests.reference import GAMES, vectors


@pytest.mark.parametrize("game", GAMES)
def test_perft_counts(game):
    expected = vectors(game)["perft"]
    assert perft(load(game).start(), len(expected)) == expected


@pytest.mark.parametrize("game", GAMES)
def test_recorded_games(game):
    for record in vectors(game)["games"]:
        state = load(game).start()
        for move, count in zip(record["moves"], record["legal_counts"], strict=True):
            assert state.result is None
            assert len(state.legal_moves()) == count
            state = state.play(move)
        assert state.result == record["result"]


def test_perft_counts_nothing_beyond_the_longest_game():
    assert perft(load("tictactoe").start(), 12)[8:] == [127_872, 0, 0, 0]
