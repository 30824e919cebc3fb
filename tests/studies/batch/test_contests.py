import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._players.naming import LEVELS
from tandem.engine._players.spec import search_settings
from tandem.games import load
from tandem.studies._batch.contests import run_arena, run_balance
from tandem.studies._jobs.runner import Runner
from tandem.studies._match.engines import engine
from tandem.studies._stats.estimates import elo, estimate
from tests.databases import column
from tests.reference import GAMES, vectors

FEW = Budget(100)


@pytest.fixture
def runner(db):
    return Runner(db, workers=2, executor=ThreadPoolExecutor)


def stored_games(db):
    return [json.loads(text) for text in column(db, "SELECT result FROM job_results ORDER BY task")]


def test_a_pair_swaps_seats_after_the_same_opening(runner, db):
    figures = run_arena(
        runner, "connect4", "strong", "random", FEW, pairs=10, opening=3, seed=1
    ).data
    games = stored_games(db)
    assert [game["a_side"] for game in games] == ["first", "second"] * 10
    openings = [tuple(game["moves"][:3]) for game in games]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) > 5
    assert figures["wins"] == sum(game["result"] == game["a_side"] for game in games) >= 18
    assert 50 < figures["interval"][0] < figures["score"] <= figures["interval"][1] <= 100


@pytest.mark.processes
def test_results_do_not_depend_on_the_workers(runner, tmp_path):
    processes = Runner(tmp_path / "processes.db", workers=2)
    for each in (replace(runner, workers=1), processes):
        run_arena(each, "connect4", "level2", "classic", FEW, pairs=3, opening=0, seed=1)
    one, two = ([game["moves"] for game in stored_games(r.db)] for r in (runner, processes))
    assert one == two


def test_balance_of_random_play_matches_the_reference(runner):
    expected = vectors("tictactoe")["random_play"]
    figures = run_balance(runner, "tictactoe", "random", FEW, games=1500, seed=1).data
    low, high = figures["interval"]
    assert low < 100 * (expected["first"] + expected["draw"] / 2) < high
    assert figures["draw_rate"] == pytest.approx(100 * expected["draw"], abs=3)
    assert figures["length"] == pytest.approx(expected["mean_length"], abs=0.15)
    assert figures["branching"] == pytest.approx(5.6, abs=0.1)


@pytest.mark.parametrize("win", [0.03, 0.3, 0.5, 0.9, 0.99])
@pytest.mark.parametrize("pairs", [10, 100])
def test_the_interval_covers_the_true_score(win, pairs):
    rng, draw, trials = random.Random(1), min(0.2, 1 - win), 1000
    covered = 0
    for _ in range(trials):
        games = rng.choices((1, 0.5, 0), (win, draw, max(1 - win - draw, 0)), k=2 * pairs)
        figures = estimate([sum(games[at : at + 2]) / 2 for at in range(0, len(games), 2)])
        covered += figures.low <= win + draw / 2 <= figures.high
    assert covered >= 0.935 * trials


def test_the_interval_for_wins_and_losses_is_wilsons():
    figures = estimate([1] * 15 + [0] * 5)
    assert (figures.low, figures.high) == pytest.approx((0.5313, 0.8881), abs=2e-4)


def test_elo():
    assert [elo(score) for score in (0, 0.5, 10 / 11, 1)] == [None, 0, pytest.approx(400), None]


@pytest.mark.parametrize("game", GAMES)
def test_levels_are_rising_counts_of_simulations(game):
    budgets = [search_settings(engine(load(game), f"level{n}")).budget.simulations for n in LEVELS]
    assert all(low < high for low, high in pairwise(budgets))


def test_levels_above_eight_are_learned_and_only_some_games_have_them():
    assert search_settings(engine(load("reversi"), "Level 10")).weights
    with pytest.raises(SettingsError, match="tictactoe has level1 to level8"):
        engine(load("tictactoe"), "level9")


def test_engines_are_read_as_people_write_them():
    assert (
        engine(load("reversi"), "Level 3")
        == engine(load("reversi"), "3")
        == engine(load("reversi"), "level3")
    )
    assert search_settings(engine(load("reversi"), "paper")) == Settings(
        "classic", Budget(50_000), 1.0
    )
    assert search_settings(
        engine(load("reversi"), "strong: seconds=2, threads=3, exploration=0, reuse=yes")
    ) == (Settings("strong", Budget(seconds=2), 0.0, 3, reuse_tree=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("level11", "unknown engine"),
        ("strong:depth=3", "unknown engine option"),
        ("strong:simulations=many", "must be a whole number"),
        ("strong:simulations=5,seconds=1", "either simulations or seconds"),
        ("classic:exploration=nan", "exploration must be"),
    ],
)
def test_a_senseless_engine_is_refused(text, message):
    with pytest.raises(SettingsError, match=message):
        engine(load("reversi"), text)
