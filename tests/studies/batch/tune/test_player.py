"""The Star Trek player: its two ways in, and what it knows."""

import collections
import itertools

import numpy as np
import pytest

from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.games._startrek.console import Console
from tandem.games._startrek.messages import Say
from tandem.studies._batch.tune.design import TuningProblem
from tandem.studies._batch.tune.startrek.compiled import MAX_COMMANDS
from tandem.studies._batch.tune.startrek.dispatcher import converse
from tandem.studies._batch.tune.startrek.parser import parse
from tandem.studies._batch.tune.startrek.subject import mission_of

HARD = {"klingons": 25, "stardates": 70, "bases": 3}


@pytest.fixture(scope="module")
def design():
    return TuningProblem.open("startrek", None)


def test_the_shipped_tables_have_the_papers_shape(design):
    tables = design.tables
    assert list(tables.rules) == ["MAIN", "ATTACK", "NAVIGATE", "TO_STARBASE", "TO_KLINGON"]
    assert collections.Counter(tables.terms.values()) == {("LOW", "HIGH"): 5, ("no", "yes"): 9}
    assert [gene.kind for gene in tables.genes] == ["peak"] * 10 + ["weight"] * 2 + ["amount"] * 10
    assert tables.genes[16].name == "phaser_one"


def test_text_and_compiled_play_the_same_games_move_for_move(design):
    reasoner, chance, seen = Reasoner(design.tables), np.random.default_rng(0), set()
    low, high = np.array([(gene.low, gene.high) for gene in design.tables.genes]).T
    for seed in range(40):
        genes = chance.uniform(low, high) if seed % 2 else np.array(design.tables.written)
        log = np.full((MAX_COMMANDS, 3), np.nan)
        ((result,),) = design.tunable.play(reasoner, genes[None], HARD, [seed], log)
        console = Console(mission_of(HARD), seed)
        turns = list(converse(console, console.read(), reasoner.brain, True))
        assert [list(turn.command) for turn in turns] == log[~np.isnan(log[:, 0])].tolist()
        assert result[1] == (console.game.ending == Say.WON)
        seen |= {message[0] for turn in turns for message in parse(turn.answer)}
    hard = "BLIND KLINGON_BEARING BLOCKED WARP_LIMITED OUT_OF_ORDER OFFER OVERHAULED WON DESTROYED"
    assert [name for name in hard.split() if Say[name] not in seen] == []


def test_the_player_keeps_track_while_its_sensors_are_broken(design):
    reasoner, names, checked = Reasoner(design.tables), design.tunable.vocabulary.inputs, 0
    reasoner.adopt(design.tables.written)
    for seed in range(6):
        game = (console := Console(mission_of(HARD), seed)).game
        game.devices[1], truth = -1000, None
        for turn in converse(console, console.read(), reasoner.brain, True):
            believed = dict(zip(names, turn.inputs, strict=True))
            if truth:
                assert {name: believed[name] for name in truth} == pytest.approx(truth)
                checked += 1
            if "works again" in turn.answer:
                break
            truth = {
                "energy": game.energy + game.shields,
                "time_left": game.limit - game.elapsed,
                "torpedoes": game.torpedoes,
                "klingons_left": game.klingons_left,
                "docked": float(game.docked),
            }
    assert checked > 200


def test_what_the_screen_has_not_shown_changes_nothing(design):
    reasoner = Reasoner(design.tables)
    reasoner.adopt(design.tables.written)
    openings = []
    for hidden in (0, 3):
        game = (console := Console(mission_of(HARD), 2)).game
        row, column = divmod(int(game.quadrant), 8)
        game.klingons[[q for q in range(64) if abs(q // 8 - row) + abs(q % 8 - column) > 2]] = (
            hidden
        )
        turns = converse(console, console.read(), reasoner.brain, True)
        openings.append([next(turns).typed for _ in range(3)])
    assert openings[0] == openings[1]


def test_a_refused_decision_is_disabled_and_another_is_made(design):
    steps = [step for seed in range(5) for step in design.trace({"klingons": [25]}, seed)]
    pairs = [(a, b) for a, b in itertools.pairwise(steps) if a.answer.startswith("Out of")]
    assert pairs
    for refused, after in pairs:
        assert refused.reasons.decision in after.reasons.disabled
        assert after.reasons.decision != refused.reasons.decision


def test_fewer_stardates_and_more_klingons_are_harder(design):
    reasoner, player = Reasoner(design.tables), np.array([design.tables.written])
    settings = design.settings({"klingons": [10, 15, 20], "stardates": [30, 40, 50]})
    wins = [
        design.tunable.play(reasoner, player, one, range(500))[0, :, 1].sum() for one in settings
    ]
    table = np.reshape(wins, (3, 3))
    assert (np.diff(table, axis=0) < 0).all()
    assert (np.diff(table, axis=1) > 0).all()


def test_the_version_stands_for_these_results(design):
    """Stored runs are reused for as long as the version stays the same."""
    player = np.array([design.tables.written])
    results = design.tunable.play(Reasoner(design.tables), player, HARD, range(200))
    assert (design.tunable.version, round(results.sum(), 6)) == ("1", 348.750743)
