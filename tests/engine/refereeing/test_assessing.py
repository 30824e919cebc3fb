"""The learned referee against slow, plain versions of its two scales."""

import pytest

from tandem.engine._mcts.kernel.network import CERTAIN
from tandem.engine._players.naming import player_spec
from tandem.engine._players.spec import search_settings
from tandem.engine._refereeing import assessing
from tandem.engine._refereeing.assessing import assess
from tandem.engine._refereeing.assessment import FORESIGHT, AssessedMove, Assessment
from tandem.engine._refereeing.hindsight import look_back
from tandem.games._core.state import score
from tests.walks import after, exact_result, random_game


def assessed(state, simulations=2000, seed=0):
    spec = player_spec(state.game, f"learned:simulations={simulations}")
    return assess(state, search_settings(spec), seed)


def test_alpha_beta_gives_the_values_of_a_plain_search():
    """Reversi, because it has no moves that the search leaves out as obviously bad."""

    def first_look(state):
        return {one.move: one.first_look for one in assessed(state, 1).moves}

    def q(state, move, look, ahead):
        child = state.play(move)
        if child.result or not ahead:
            return look
        looks = first_look(child)
        best = max(q(child, *one, ahead - (len(looks) > 1)) for one in looks.items())
        return (1 - FORESIGHT) * look + FORESIGHT * (100 - best)

    for state in (after("reversi", "f5 d6 c3"), random_game("reversi", 1)[-6]):
        found = assessed(state, 40)
        assert 2 < found.depth < 6 or len(state.moves) > 50
        expected = [q(state, one.move, one.first_look, found.depth - 1) for one in found.moves]
        assert [one.q for one in found.moves] == pytest.approx(expected, abs=100 / CERTAIN)


def test_pausing_changes_nothing(monkeypatch):
    state = random_game("nineboard", 3)[12]
    whole = assessed(state)
    monkeypatch.setattr(assessing, "_SLICE", 7)
    assert assessed(state) == whole


def test_only_a_referee_without_a_network_depends_on_its_seed():
    judged, played_out = after("connect4", "4 4 4 3"), after("tictactoe", "b2")
    assert assessed(judged, seed=1) == assessed(judged, seed=2)
    assert assessed(played_out, seed=1) == assessed(played_out, seed=1)
    assert assessed(played_out, seed=1) != assessed(played_out, seed=2)


@pytest.mark.parametrize(
    ("game", "left"), [("tictactoe", 9), ("reversi", 7), ("inverted-pentago", 5)]
)
def test_near_the_end_sound_is_known_and_right(game, left):
    seen = set()
    for seed in range(12):
        states = random_game(game, seed)
        state = states[max(len(states) - 1 - left, seed % 3)]
        if game == "inverted-pentago" and len(state.moves) < 64:
            continue
        for stats in assessed(state, 20_000).analysis.moves:
            result = exact_result(state.play(stats.move))
            assert stats.sound == (result == exact_result(state))
            assert stats.proven == {0: "loss", 50: "draw", 100: "win"}[score(result, state.to_move)]
            seen.add(stats.sound)
    assert seen == {True, False}


def test_a_proof_leaves_the_practical_q_alone():
    """Only the middle column wins the first move, and four of the others lose."""
    moves = assessed(after("connect4")).analysis.moves
    assert [one.proven for one in moves] == ["loss", "loss", "draw", "win", "draw", "loss", "loss"]
    assert len({one.q for one in moves} - {0, 50, 100}) == 7


def test_a_quick_loss_is_careless_only_where_it_can_be_avoided():
    one_threat, two = after("tictactoe", "a1 b2 a2"), after("tictactoe", "a1 a2 b1 c1 b2")
    assert [one.move for one in assessed(one_threat).moves if not one.careless] == ["a3"]
    assert not any(one.careless for one in assessed(two).moves)


@pytest.mark.parametrize(
    ("bounds", "promised", "sound"),
    [
        ([(-1, 1), (-1, 1)], -1, [None, None]),
        ([(-1, 1), (-1, -1)], -1, [True, None]),
        ([(0, 1), (-1, -1)], -1, [True, False]),
        ([(0, 1), (-1, 0)], -1, [True, None]),
        ([(-1, 1), (-1, 0)], 1, [True, False]),
        ([(-1, 1), (-1, 1), (-1, 0)], 1, [None, None, False]),
    ],
)
def test_what_bounds_say_of_soundness(bounds, promised, sound):
    moves = [AssessedMove(str(n), 50, 50, *pair) for n, pair in enumerate(bounds)]
    assert [Assessment(moves, 1, promised).sound(one) for one in moves] == sound


def test_hindsight_carries_a_proof_back_and_a_promise_forward():
    def position(*moves):
        return Assessment([AssessedMove(*move) for move in moves], 1)

    plies = [("first", "a"), ("second", "c"), ("first", "e")]
    found = {
        0: position(("a", 60, 60), ("b", 55, 55, 0, 0)),
        1: position(("c", 40, 40), ("d", 30, 30)),
        2: position(("e", 10, 10, -1, -1, 4), ("f", 5, 5, -1, -1, 2)),
    }
    revised = look_back(plies, found)
    (a, b), (c, d) = (revised[n].analysis.moves for n in (0, 1))
    assert (c.proven, c.within, c.q) == ("win", 5, pytest.approx(0.2 * 40 + 0.8 * 90))
    assert (a.proven, a.sound, a.q) == ("loss", False, pytest.approx(0.2 * 60 + 0.8 * 20))
    assert (b.sound, b.q, d.sound, d.q) == (True, 55, None, 30)

    found[0] = position(("a", 60, 60, 1, 1), ("b", 55, 55))
    assert {
        one.proven for one in look_back(plies[:2], {0: found[0], 1: found[1]})[1].analysis.moves
    } == {"loss"}
