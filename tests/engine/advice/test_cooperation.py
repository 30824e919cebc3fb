import pytest

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.searching import SearchAdviser
from tandem.engine._mcts.analysis import MoveStats, advise
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._mcts.steering import Steering, SteeringError
from tests.walks import after


@pytest.fixture(params=[("classic", 1), ("strong", 1), ("strong", 2)], ids=str)
def adviser(request):
    profile, threads = request.param
    return Consultation(
        after("connect4"), SearchAdviser(Settings(profile, Budget(30_000), threads=threads)), 1
    )


def test_three_equal_intervals_over_one_tree(adviser):
    assert [adviser.simulate().simulations for _ in range(3)] == [10_000, 20_000, 30_000]
    with pytest.raises(SteeringError, match="all its intervals"):
        adviser.simulate()


def test_a_disabled_move_keeps_its_figures_and_resumes_when_enabled(adviser):
    first = adviser.simulate()
    adviser.steer("disable", ["4", "3"])
    second = adviser.simulate()
    assert (second.of("4"), second.of("3")) == (first.of("4"), first.of("3"))
    assert first.best in "345"
    assert second.best not in "34"
    adviser.steer("enable", ["4"])
    third = adviser.simulate()
    assert third.of("4").visits > first.of("4").visits
    assert third.of("3") == first.of("3")


def test_a_prioritised_move_takes_the_visits_but_not_the_advice(adviser):
    adviser.simulate()
    adviser.steer("prioritise", ["1"])
    adviser.simulate()
    found = adviser.simulate()
    assert max(found.moves, key=lambda stats: stats.visits).move == "1"
    assert found.best in "345"


def test_priority_is_ten_times_the_exploration_constant():
    # Both moves draw, so their bounds meet where 10 / sqrt(n) equals 1 / sqrt(m).
    state = after("tictactoe", "b2 a1 c1 a3 a2 c2 c3")
    settings = Settings("classic", Budget(10_100))
    found = Search(state, settings, 1).run(settings.budget, Steering(prioritised=frozenset({"b1"})))
    assert [(stats.move, stats.q) for stats in found.moves] == [("b1", 50), ("b3", 50)]
    assert found.of("b3").visits == pytest.approx(100, abs=1)


def test_the_last_enabled_move_cannot_be_disabled(adviser):
    adviser.simulate()
    adviser.steer("disable", list("123456"))
    with pytest.raises(SteeringError, match="must stay enabled"):
        adviser.steer("disable", ["7"])
    assert adviser.simulate().best == "7"


def test_steering_is_only_for_legal_moves_between_intervals(adviser):
    with pytest.raises(SteeringError, match="between its intervals"):
        adviser.steer("disable", ["1"])
    adviser.simulate()
    with pytest.raises(SteeringError, match="only a legal move"):
        adviser.steer("disable", ["9"])


def test_a_disabled_win_is_not_advised():
    settings = Settings("strong", Budget(500))
    search = Search(after("connect4", "4 1 4 1 4 2"), settings, 1)
    found = search.run(settings.budget, Steering(disabled=frozenset({"4"})))
    assert (found.of("4").visits, found.of("4").proven) == (0, "win")
    assert found.best != "4"


@pytest.mark.parametrize(
    ("moves", "best"),
    [
        ([("lucky", 3, 0, 0), ("solid", 6000, 0, 4000)], "solid"),
        ([("busy", 40_000, 0, 60_000), ("better", 600, 0, 400)], "better"),
        ([("likely", 999, 0, 0), ("slow", 1, 0, 0, "win", 9), ("fast", 1, 0, 0, "win", 3)], "fast"),
        ([("poor", 400, 0, 600), ("safe", 0, 1, 0, "draw")], "safe"),
        ([("lost", 0, 0, 9999, "loss", 8), ("unclear", 0, 0, 2)], "unclear"),
    ],
)
def test_the_advice(moves, best):
    assert advise([MoveStats(*move) for move in moves]) == best


def test_a_priority_does_not_starve_better_moves_out_of_the_advice():
    moves = [MoveStats("pushed", 441, 2, 1430), MoveStats("better", 20, 0, 20)]
    assert advise(moves, prioritised={"pushed"}) == "better"
