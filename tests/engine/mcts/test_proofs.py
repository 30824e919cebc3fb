"""What `strong` claims to have proven, against a slow exact search and Pascal Pons's solver."""

import pytest

from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games._core.state import other
from tests.reference import GAMES, solved_connect4, vectors
from tests.walks import after, exact_result, random_game, wins_within


def strong(state, simulations, seed=1):
    return Search(state, Settings("strong", Budget(simulations)), seed).run(Budget(simulations))


@pytest.mark.parametrize("game", GAMES)
def test_short_proofs_hold(game):
    checked = 0
    for seed in range(6):
        for state in random_game(game, seed)[-5:-1]:
            for stats in strong(state, 1500).moves:
                if stats.within and stats.within <= 4:
                    winner = state.to_move if stats.proven == "win" else other(state.to_move)
                    assert wins_within(state.play(stats.move), winner, stats.within - 1)
                    checked += 1
    assert checked >= 3


@pytest.mark.parametrize(
    ("game", "length", "left"),
    [
        ("tictactoe", 9, 8),
        ("connect4", 42, 9),
        ("connect4-8x6", 48, 8),
        ("reversi", 60, 7),
        ("pentago", 72, 5),
        ("inverted-pentago", 72, 6),
        ("tictacchess", 30, 3),
    ],
)
def test_endgames_are_solved_exactly(game, length, left):
    records = [record for record in vectors(game)["games"] if len(record["moves"]) >= length]
    assert records
    for record in records[:4]:
        state = after(game, " ".join(record["moves"][:-left]))
        names = {state.to_move: "win", other(state.to_move): "loss", "draw": "draw"}
        for stats in strong(state, 30_000).moves:
            assert stats.proven == names[exact_result(state.play(stats.move))]


def test_the_quickest_win_comes_first():
    slower_wins = 0
    for seed in range(25):
        for state in random_game("connect4", seed)[-4:-1]:
            mover = state.to_move
            quickest = next((n for n in (1, 3, 5) if wins_within(state, mover, n)), None)
            if quickest:
                found = strong(state, 5000)
                assert found.of(found.best).within == quickest
                assert wins_within(state.play(found.best), mover, quickest - 1)
                slower_wins += any(s.proven == "win" and s.within > quickest for s in found.moves)
    assert slower_wins >= 10


def test_a_lost_game_is_defended_for_longest():
    found = strong(after("tictactoe", "a1 b1 a2"), 5000)
    assert {stats.proven for stats in found.moves} == {"loss"}
    assert (found.best, found.of("a3").within) == ("a3", 4)


def test_agrees_with_the_solved_positions():
    cases, kept, proven = solved_connect4()[::9], 0, 0
    for case in cases:
        found = strong(after("connect4", case["moves"]), 30_000)
        kept += found.best in case["keeps_value"]
        for stats in found.moves:
            if stats.proven:
                proven += 1
                assert (stats.proven == case["value"]) == (stats.move in case["keeps_value"])
    assert kept >= 0.95 * len(cases)
    assert proven > 3 * len(cases)


def test_a_clock_is_not_run_down_once_all_is_proven():
    settings, slices = Settings("strong", Budget(seconds=3600)), iter(range(1000))
    found = Search(after("tictactoe"), settings, 1).run(
        settings.budget, stop=lambda: next(slices, None) is None
    )
    assert {stats.proven for stats in found.moves} == {"draw"}
    assert next(slices, None) is not None


@pytest.mark.parametrize("game", ["connect4", "nineboard", "pentago", "inverted-pentago"])
def test_one_simulation_is_enough_to_do_nothing_absurd(game):
    turn = 2 if "pentago" in game else 1
    for seed in range(8):
        for state in random_game(game, seed)[-4:-1]:
            mover, child = state.to_move, state.play(strong(state, 1, seed).best)
            if wins_within(state, mover, turn):
                assert wins_within(child, mover, turn - 1)
            elif not wins_within(state, other(mover), turn + 1):
                assert not wins_within(child, other(mover), turn)
