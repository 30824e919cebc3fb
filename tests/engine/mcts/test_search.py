import math
import random
import statistics
import threading

import pytest

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games import IllegalMoveError
from tests.reference import GAMES
from tests.walks import after, random_game

PROFILES = ("classic", "strong")


def search(state, profile, simulations, seed=1, **more):
    settings = Settings(profile, Budget(simulations), **more)
    return Search(state, settings, seed).run(settings.budget)


@pytest.mark.parametrize("seed", range(5))
def test_the_papers_example(seed):
    found = search(after("connect4-8x6"), "classic", 48_297, seed, exploration=3)
    published = [50.0, 53.3, 58.4, 61.7, 61.4, 57.4, 52.5, 50.8]
    assert [stats.q for stats in found.moves] == pytest.approx(published, abs=4)


def plain_uct(root, simulations, rng):
    """The textbook algorithm. A node is [visits, score of the player who moved, children]."""
    tree = [0, 0.0, {}]
    for _ in range(simulations):
        state, node, path = root, tree, []
        while state.result is None and (node is tree or node[0]):
            children, mover, log = node[2], state.to_move, math.log(max(node[0], 1))
            if untried := [move for move in state.legal_moves() if move not in children]:
                move = rng.choice(untried)
            else:
                bounds = {m: c[1] / c[0] + math.sqrt(log / c[0]) for m, c in children.items()}
                move = max(bounds, key=bounds.get)
            node, state = children.setdefault(move, [0, 0.0, {}]), state.play(move)
            path.append((node, mover))
        while state.result is None:
            state = state.play(rng.choice(state.legal_moves()))
        tree[0] += 1
        for node, mover in path:
            node[0] += 1
            node[1] += 0.5 if state.result == "draw" else state.result == mover
    return tree[2]


def test_classic_spends_its_visits_as_the_textbook_algorithm_does():
    state, runs = after("tictactoe", "a1 b2 c3"), range(120)
    plain = [plain_uct(state, 400, random.Random(seed)) for seed in runs]
    fast = [search(state, "classic", 400, seed) for seed in runs]
    for move in state.legal_moves():
        visits = statistics.fmean(tree[move][0] for tree in plain)
        q = statistics.fmean(100 * tree[move][1] / tree[move][0] for tree in plain)
        assert statistics.fmean(a.of(move).visits for a in fast) == pytest.approx(visits, rel=0.15)
        assert statistics.fmean(a.of(move).q for a in fast) == pytest.approx(q, abs=3)


def test_unvisited_moves_come_first_and_in_random_order():
    assert {stats.visits for stats in search(after("nineboard"), "classic", 81).moves} == {1}
    firsts = {search(after("connect4"), "classic", 1, seed).best for seed in range(60)}
    assert firsts == set("1234567")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("profile", PROFILES)
def test_the_figures_add_up_all_through_a_game(game, profile):
    for state in random_game(game, 3)[:-1:5]:
        found = search(state, profile, 1001, threads=2)
        assert [stats.move for stats in found.moves] == state.legal_moves()
        assert found.simulations == 1001
        for stats in found.moves:
            assert min(stats.wins, stats.draws, stats.losses) >= 0
            assert stats.q == pytest.approx(100 * (stats.wins + stats.draws / 2) / stats.visits)


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("threads", [1, 2, 3])
def test_a_seed_and_a_thread_count_repeat_exactly(profile, threads):
    state = after("connect4", "4 4 4 4 3 5 2 1 6")
    first, again, other = (search(state, profile, 9000, s, threads=threads) for s in (7, 7, 8))
    assert first.moves == again.moves != other.moves


@pytest.mark.parametrize("profile", PROFILES)
def test_intervals_grow_the_same_tree_as_one_run(profile):
    state, settings = after("connect4", "4 4 4 4 3 5 2 1 6"), Settings(profile, Budget(9001))
    pieces = Search(state, settings, 1)
    last = [pieces.run(part) for part in settings.budget.split(3)][-1]
    assert last.moves == search(state, profile, 9001).moves


def test_each_thread_has_its_own_random_numbers():
    found = search(after("connect4"), "classic", 2000, threads=2)
    assert any(stats.wins % 2 for stats in found.moves)


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("tree_bytes", [1, 20_000])
def test_goes_on_searching_when_the_tree_is_full(profile, tree_bytes):
    settings = Settings(profile, Budget(30_000))
    found = Search(after("connect4"), settings, 1, tree_bytes=tree_bytes).run(settings.budget)
    assert (found.simulations, found.best) == (30_000, "4")


@pytest.mark.parametrize("threads", [1, 2])
def test_can_be_watched_and_stopped(threads):
    settings, seen = Settings("classic", Budget(10**9), threads=threads), []
    found = Search(after("reversi"), settings, 1).run(
        settings.budget, stop=lambda: len(seen) == 2, watch=lambda *news: seen.append(news)
    )
    assert 0 < seen[0][0].simulations < seen[1][0].simulations <= found.simulations < 10**9
    assert 0 < seen[0][1] < seen[1][1] < 1


def test_an_interrupt_leaves_no_thread_running():
    def interrupt(*_):
        raise KeyboardInterrupt

    settings, before = Settings("classic", Budget(10**9), threads=3), threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        Search(after("reversi"), settings, 1).run(settings.budget, watch=interrupt)
    assert threading.active_count() == before


def test_the_kernels_release_the_interpreter():
    from tandem.engine._mcts.compiled import search_kernels

    kernels = search_kernels(after("tictactoe").game)
    assert kernels.simulate.targetoptions["nogil"]
    assert kernels.prove.targetoptions["nogil"]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_reused_tree_starts_with_what_it_knew(profile):
    settings = Settings(profile, Budget(20_000))
    earlier = Search(after("connect4"), settings, 1)
    known = earlier.run(settings.budget).of("4")
    later = Search(after("connect4", "4"), settings, 2)
    later.inherit(earlier, ["4"])
    found = later.run(Budget(1))
    # Only the simulation that ended at the node itself is lost, and one new one is added.
    assert found.simulations == known.visits
    assert sum(stats.losses for stats in found.moves) == pytest.approx(known.wins, abs=1)
    assert later.run(settings.budget).simulations == known.visits + 20_000


def test_a_tree_that_never_saw_the_position_gives_nothing():
    settings = Settings("strong", Budget(3))
    earlier = Search(after("connect4"), settings, 1)
    earlier.run(settings.budget)
    later = Search(after("connect4", "1 2 3"), settings, 2)
    later.inherit(earlier, ["1", "2", "3"])
    assert later.run(settings.budget).simulations == 3


def test_the_referees_search_gives_every_move_the_same():
    settings = Settings("strong", Budget(7000))
    found = Search(after("connect4"), settings, 1, evenly=True).run(settings.budget)
    assert {stats.visits for stats in found.moves} == {1000}


def test_a_finished_game_has_nothing_to_search():
    with pytest.raises(IllegalMoveError, match="game is over"):
        search(after("tictactoe", "a1 a2 b1 b2 c1"), "classic", 10)


@pytest.mark.parametrize(
    "budget",
    [{}, {"simulations": 1, "seconds": 1}, {"simulations": 0}, {"simulations": 10**10}]
    + [{"seconds": seconds} for seconds in (0, -1, math.nan, math.inf)],
)
def test_a_senseless_budget_is_refused(budget):
    with pytest.raises(SettingsError):
        Budget(**budget)
