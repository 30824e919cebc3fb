"""The `learned` search, and its weights."""

import io
import json
import random
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from tandem.engine import SettingsError, analyse, consult
from tandem.engine._mcts.calibration import Calibration
from tandem.engine._mcts.kernel.tree import USED
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings, WeightsName
from tandem.engine._mcts.tactics import proofs
from tandem.engine._mcts.weights import weights_for
from tandem.games import load
from tandem.games._core.catalogue import entries
from tandem.games._core.state import replay
from tests.networks import random_weights, saved
from tests.reference import DATA, ROOT


def after(game, moves=""):
    return replay(load(game), moves.split())


def test_intervals_add_up_to_one_search_and_a_seed_repeats():
    state, engine = after("connect4", "4 4 4 4 3 5 1 1 7"), "learned:simulations=3000,threads=2"
    adviser = consult(state, engine)
    last = [adviser.simulate() for _ in range(3)][-1]
    assert last.moves == analyse(state, engine).moves
    assert last.simulations == 3000


def test_wins_draws_and_losses_give_each_moves_q():
    for stats in analyse(after("reversi", "d3 c5 f6"), "learned:simulations=2000").moves:
        assert min(stats.wins, stats.draws, stats.losses) >= 0
        assert stats.wins + stats.draws / 2 == pytest.approx(stats.q / 100 * stats.visits, abs=0.5)


def test_a_long_search_with_a_network_keeps_a_wide_margin_in_a_close_game():
    found = analyse(after("nineboard", "b5 e5 e6"), "learned:simulations=30000")
    assert all(s.margin >= s.least_margin > 5 for s in found.moves if 30 < s.q < 70)
    assert all(s.least_margin > 0 for s in found.moves if not s.proven)


def test_it_can_be_steered():
    state, engine = after("reversi", "d3 c5 f6"), "learned:simulations=2000"
    free = analyse(state, engine)
    worst = min(free.moves, key=lambda stats: stats.q)
    without = analyse(state, engine, disable=free.best)
    assert without.best != free.best
    assert (without.of(free.best).visits, without.of(free.best).q) == (0, None)
    assert analyse(state, engine, prioritise=worst.move).of(worst.move).visits > 3 * worst.visits


@pytest.mark.parametrize("moves", ["", "b2", "b2 b1", "a1 b2 c3", "a1 a2 b2"])
def test_proofs_are_exact_whatever_the_network_says(moves, tmp_path):
    file, state = saved(random_weights("tictactoe"), tmp_path / "w.npz"), after("tictactoe", moves)
    found = analyse(state, f"learned:weights={file},simulations=20000")
    assert [one.proven for one in found.moves] == [one.proven for one in proofs(state, 20000).moves]
    assert None not in [one.proven for one in found.moves]


def test_a_full_tree_is_thinned_and_the_search_goes_on_deeper():
    state = after("reversi")
    settings = Settings("learned", Budget(1), weights=WeightsName(state.game.about.weights))
    whole, parts = (Search(state, settings, 0, tree_bytes=1 << 18) for _ in range(2))
    found = whole.run(Budget(30_000))
    assert [parts.run(Budget(10_000)) for _ in range(3)][-1].moves == found.moves
    assert found.simulations == 30_000 > 3 * whole._workers[0]._tree.counters[USED]
    assert len(whole.line(found.best)) == 6


def test_calibration_changes_q_and_keeps_the_order(tmp_path):
    state, plain = after("reversi", "d3 c5 f6"), random_weights("reversi")
    qs = []
    for weights in (plain, replace(plain, calibration=Calibration(300, 100))):
        file = saved(weights, tmp_path / f"{weights.hash}.npz")
        qs.append([s.q for s in analyse(state, f"learned:weights={file},simulations=600").moves])
    odds = (np.array(qs) - 1) / (99 - np.array(qs))
    assert odds[1] == pytest.approx(odds[0] ** (1 + 0.3 * np.log(101)) / np.exp(0.1), rel=1e-3)


def test_playouts_are_calibrated_where_a_game_has_a_table():
    state, budget = after("inverted-pentago", "a1 nw+"), Budget(3000)
    learned, strong = (
        Search(state, Settings(p, budget), 0).run(budget) for p in ("learned", "strong")
    )
    expected = np.interp(
        [s.q for s in strong.moves], range(0, 101, 10), state.game.about.playout_scores
    )
    assert [s.q for s in learned.moves] == pytest.approx(expected)


def test_a_network_changes_the_exact_searchs_order_and_not_its_results():
    for case in json.loads((DATA / "connect4-solved.json").read_text("utf-8"))[::45]:
        moves = analyse(after("connect4", case["moves"]), "learned:simulations=120000").moves
        assert None not in [one.proven for one in moves]
        best = max(one.q for one in moves)
        assert {one.move for one in moves if one.q == best} == set(case["keeps_value"])


def test_without_weights_it_plays_as_strong_does():
    state, budget = after("tictactoe", "a1"), Budget(99)
    learned, strong = (Search(state, Settings(p, budget), 0) for p in ("learned", "strong"))
    assert learned.run(budget).moves == strong.run(budget).moves


@pytest.mark.parametrize(("game", "moves"), [("reversi", "d3 c5 f6"), ("tictacchess", "")])
def test_an_adviser_shares_out_its_search_with_or_without_a_network(game, moves):
    def visits(**steering):
        found = analyse(after(game, moves), "learned:simulations=3000", **steering)
        return {stats.move: stats.visits for stats in found.moves}

    free = visits()
    order = sorted(free, key=free.get)
    assert free[order[0]] >= 1000 // len(free)
    assert 1500 <= visits(prioritise=order[0])[order[0]] <= 2100
    assert sum(visits(disable=order[:-2])[move] for move in order[-2:]) == 3000


@pytest.mark.parametrize("game", [name for name, entry in entries().items() if entry.weights])
def test_every_shipped_network_still_fits_its_game(game):
    hashes = [file.stem[-12:] for file in ROOT.glob(f"resources/weights/{game}-{'?' * 12}.npz")]
    assert entries()[game].weights in hashes
    assert all(weights_for(load(game), WeightsName(one)).network.first.any() for one in hashes)


def test_connect_fours_first_moves_have_their_known_results():
    found = analyse(after("connect4"), "learned:simulations=7")
    assert [one.proven for one in found.moves] == "loss loss draw win draw loss loss".split()  # noqa: SIM905
    assert (found.best, found.of("4").within) == ("4", 42)
    assert {one.proven for one in analyse(after("connect4"), "strong:simulations=7").moves} == {
        None
    }


def test_the_table_of_openings_agrees_with_the_exact_search():
    rng, compared = random.Random(0), 0
    for _ in range(40):
        state = after("connect4", " ".join(rng.choices("3445", k=6)) + " 1")
        table, searched = analyse(state, "learned:simulations=1"), proofs(state, 2000)
        for known, found in zip(table.moves, searched.moves, strict=True):
            assert known.proven == (found.proven or known.proven) is not None
            compared += found.proven is not None
    assert compared > 40


def rewritten(content, **changes):
    file = io.BytesIO()
    np.savez(file, **dict(np.load(io.BytesIO(content))) | changes)
    return file.getvalue()


def bomb(_content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("format.npy", bytes(17 << 20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "is damaged"),
        (lambda content: b"weights = [1, 2]", "is damaged"),
        (lambda content: content[:-30], "is damaged"),
        (lambda content: content[:5000] + bytes(8) + content[5008:], "is damaged"),
        (lambda content: rewritten(content, second=np.zeros(3, np.int16)), "is damaged"),
        (lambda content: rewritten(content, first=np.zeros((192, 128))), "is damaged"),
        (lambda content: rewritten(content, game=np.array([{}])), "is damaged"),
        (lambda content: rewritten(content, calibration=np.zeros(3, np.int16)), "is damaged"),
        (bomb, "is damaged"),
        (lambda content: bytes(17 << 20), "over 16 MB"),
        (lambda content: rewritten(content, format=2), "needs a later Tandem"),
        (lambda content: rewritten(content, game="reversi"), "for reversi, not for tictactoe"),
        (lambda content: rewritten(content, rules_version=0), "another version of tictactoe"),
        (lambda content: rewritten(content, inputs="other"), "another version of tictactoe"),
    ],
)
def test_a_bad_file_of_weights_is_refused_with_its_cause(spoil, cause, tmp_path):
    (file := tmp_path / "w.npz").write_bytes(spoil(random_weights("tictactoe").as_bytes()))
    with pytest.raises(SettingsError, match=cause):
        analyse(after("tictactoe"), f"learned:weights={file}")


def test_weights_are_only_for_learned_and_must_exist():
    with pytest.raises(SettingsError, match="unknown engine option 'weights'"):
        analyse(after("tictactoe"), "strong:weights=w.npz")
    with pytest.raises(SettingsError, match=r"cannot read the weights Typo\.npz: .*[Ff]ile"):
        analyse(after("tictactoe"), "learned:weights=Typo.npz")


def test_the_hash_follows_the_numbers_alone():
    weights = random_weights("tictactoe")
    assert (
        replace(weights, game="other").hash == weights.hash != random_weights("tictactoe", 1).hash
    )
