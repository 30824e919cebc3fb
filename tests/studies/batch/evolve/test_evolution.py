"""The genetic algorithm, its command, and its champions at play."""

import contextlib
import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from tandem.engine._alphabeta.evaluator import standard
from tandem.engine._optimisers.genetic import Breeding, breed, chances, offspring, shifted
from tandem.studies._batch.evolve.spec import DEFAULTS
from tandem.studies._batch.stored_runs import list_batches, read_batch
from tandem.studies._common.errors import FileError, ProtocolError
from tandem.studies._match.saved import player_text, read_player
from tandem.studies._play.service import MatchService
from tandem.studies._protocol.reading import load, validate
from tests.databases import rows
from tests.protocols import LIVE, go_through, tiny, tiny_protocol, write
from tests.reference import DATA
from tests.studies.sitter import Sitter

BITS = Breeding(40, 30, 0.02, 0, (0.5, 0.5), (), bits=True)
QUICK = "--generations 3 --individuals 6 --games 10 --judging-games 200 --workers 1"
REVERSI = {"games": ["reversi"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "players/format-1-squares.toml", "My Champion.toml")
    return tmp_path


def halves(genomes, _generation):
    return np.stack([genomes[:, :5].mean(axis=1), genomes[:, 5:].mean(axis=1) / 2], axis=1)


def test_selection_is_in_proportion_to_fitness():
    fitness = np.array([0.1, 0.2, 0.3, 0.4])
    children = offspring(
        np.eye(4), fitness, 40_000, replace(BITS, mutation=0), np.random.default_rng(0)
    )
    assert children.mean(axis=0) == pytest.approx(fitness, abs=0.01)
    assert chances(fitness, scaled=True) == pytest.approx([0, 0, 0.25, 0.75])
    assert chances(np.ones(4), scaled=True) == pytest.approx([0.25] * 4)


def test_crossover_is_uniform_and_mutation_has_its_rate():
    parents, chance = np.array([[0.0] * 400, [1.0] * 400]), np.random.default_rng(0)
    children = offspring(parents, np.ones(2), 200, replace(BITS, mutation=0), chance)
    mixed = children[children.std(axis=1) > 0]
    assert np.abs(np.diff(mixed, axis=1)).mean() == pytest.approx(0.5, abs=0.02)
    assert offspring(parents[:1], np.ones(1), 99, BITS, chance).mean() == pytest.approx(
        0.02, abs=0.004
    )


def test_a_population_improves_and_keeping_the_best_never_loses_it():
    generations = list(breed(halves, 10, replace(BITS, keep=1, mutation=0.1), 1))
    peaks = [one.fitness.max() for one in generations]
    assert peaks == sorted(peaks)
    assert peaks[-1] == 0.75
    assert generations[-1].fitness.mean() > generations[0].fitness.mean() + 0.05
    assert {len(one.genomes) for one in generations} == {40}


def test_a_shift_takes_from_the_easiest_component_and_keeps_the_sum():
    assert shifted(np.array([0.5, 0.5]), np.array([0.9, 0.1])) == pytest.approx([0.2, 0.8])
    generations = list(breed(halves, 10, replace(BITS, shifts=(3,)), 1))
    assert [one.coefficients[0] for one in generations] == pytest.approx([0.5] * 3 + [0.2] * 27)
    bits, runs = DEFAULTS["bits"]
    assert (runs, bits.generations, bits.shifts_after("early")) == (25, 50, (5,))
    assert bits.shifts_after("many") == (5, 10, 15, 20, 25, 30, 35, 40, 45)


def test_evolution_makes_a_far_better_player_and_saves_it(tandem, folder):
    line = "evolve reversi --generations 12 --individuals 40 --games 40 --judging-games 2000"
    found = tandem(f"{line} --runs 1 --report r.html --json").json
    history = found["runs"][0]["history"]
    assert found["score"] > history["score"][0] + 0.15
    assert all(
        np.less_equal(history["lowest"], history["mean"])
        & np.less_equal(history["mean"], history["peak"])
    )
    assert list(found["named_weights"]["squares"]) == [
        "a1",
        "b1",
        "c1",
        "d1",
        "b2",
        "c2",
        "d2",
        "c3",
        "d3",
        "d4",
    ]
    assert list(read_player(folder / found["file"]).weights) == found["weights"]
    again = tandem(f"judge reversi '{found['file']}' --games 4000 --json").json
    assert again["score"] == pytest.approx(found["score"], abs=0.04)
    assert 'class="grid"' in (folder / "r.html").read_text("utf-8")
    assert [read_batch(None, one).title for one in list_batches(None)] == ["Judging", "Evolution"]


@pytest.mark.parametrize(("genome", "size"), [("bits", 10), ("full", 42)])
def test_the_other_genomes(genome, size, tandem, folder):
    line = f"evolve reversi --genome {genome} {QUICK} --runs 2 --depth 2 --save p.toml --json"
    found = tandem(line).json
    assert (len(found["weights"]), set(found["weights"]) <= {0, 1}) == (size, genome == "bits")
    assert read_player(folder / "p.toml").depth == 2
    assert tandem(f"{line} --db other.db").json["runs"] == found["runs"]


def test_shifts_are_compared_from_the_same_first_generations(tandem):
    line = f"evolve reversi --genome bits {QUICK} --shift compare --runs 2"
    runs = tandem(f"{line} --json").json["runs"]
    assert [run["shift"] for run in runs] == ["none", "early", "many"] * 2
    assert len({run["history"]["score"][0] for run in runs[:3]}) == 1
    assert len({tuple(run["coefficients"]) for run in runs[:3]}) == 3
    assert "Generations to converge" in tandem(line).out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("evolve connect4", "connect4 has no evaluation features"),
        ("evolve reversi --coefficients 0.5,0.5,0,0", "4 positive numbers with a sum of 1"),
        ("evolve reversi --coefficients nan,0.5,0.2,0.3", "4 positive numbers"),
        ("evolve reversi --mutation 2", "from 0 to 1"),
        ("evolve reversi --keep 9 --individuals 9", "no room for children"),
        ("judge reversi level3", "unknown player"),
        ("arena connect4 'My Champion.toml' random", "plays reversi, not connect4"),
        ("arena reversi nobody.toml random", "cannot read the saved player"),
        ("arena reversi heuristic:depth=9 random", "from 1 to 8"),
        ("arena reversi heuristic:seconds=1 random", "takes only a depth"),
    ],
)
def test_bad_input_is_named(line, cause, tandem):
    ran = tandem(line)
    assert (ran.status, cause in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("a1 = 1.0", "a1 = nan", "a weight must be from"),
        ("a1 = 1.0", 'a1 = "1"', "squares.a1 must be a number"),
        ("a1 = 1.0", "", "squares.a1 is missing"),
        ("a1 = 1.0", "h8 = 1.0", "squares.h8 is unknown"),
        ("depth = 1", "depth = 99", "from 1 to 8"),
        ('"reversi"', '"chess"', "unknown game"),
        ('game = "reversi"', "", "not a saved player"),
        ("format = 1", "format = 2", "please upgrade"),
    ],
)
def test_a_fault_in_a_saved_player_is_named(old, new, cause, folder):
    (file := folder / "p.toml").write_text(player_text(standard("reversi"), ""))
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(FileError, match=cause):
        read_player(file)


@pytest.mark.parametrize(("name", "least"), [("squares", 0.6), ("full", 0.8)])
def test_players_of_every_released_format_are_as_strong_as_ever(name, least, tandem):
    file = DATA / f"players/format-1-{name}.toml"
    assert tandem(f"judge reversi '{file}' --games 3000 --json").json["score"] > least


def test_a_champion_plays_in_the_arena_and_is_hunted(tandem):
    found = tandem("arena reversi 'My Champion.toml:depth=4' random --games 10 --json").json
    assert found["score"] >= 80
    assert list_batches(None)[0].about == "reversi, evolved at depth 4 against random"
    hunted = tandem("hunt reversi --target 'My Champion.toml' --agent random --games 30 --json")
    assert (hunted.status, json.loads(hunted.out)["findings"][0]["feature"]) == (1, "never-loses")


def test_a_match_against_a_champion_resumes_without_its_file(service, db, folder):
    sitter = Sitter(service, "reversi", opponent="My Champion.toml:depth=3")
    before = sitter.play(sitter.turn())
    service.close()
    (folder / "My Champion.toml").unlink()
    with contextlib.closing(MatchService(db)) as again:
        (stored,) = again.unfinished()
        assert stored.setup == before.setup
        assert Sitter(again, resume=stored).play_out().ending.result == "second"


def test_a_study_keeps_the_weights_of_the_champion_that_it_names(open_study, folder, tandem):
    file = write(folder, design=REVERSI)
    named = 'engine = "My Champion.toml"\ndepth = 2\n'
    file.write_text(file.read_text().replace('engine = "classic"\nsimulations = 60\n', named))
    weights, study = read_player(folder / "My Champion.toml").weights, open_study(file)
    assert (load(file).opponent.weights, load(file).opponent.depth) == (weights, 2)
    go_through(study.admit(LIVE))
    study.close()
    (folder / "My Champion.toml").unlink()
    assert tandem("study merge lab.db --db all.db").status == 0
    stored = rows(folder / "all.db", "SELECT depth, weights FROM engines WHERE role = 'opponent'")
    assert [(row["depth"], tuple(json.loads(row["weights"]))) for row in stored] == [
        (2, weights)
    ] * 2
    assert tandem("study baseline --db all.db --matches 2 --workers 1").status == 0
    assert tandem("study report --db all.db --out r.html").status == 0
    assert "alpha-beta to depth 2" in (folder / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"opponent": {"depth": 3}}, "opponent.depth: means nothing to classic"),
        ({"opponent": {"engine": "evolved"}}, "opponent.simulations: means nothing to evolved"),
        ({"adviser": {"engine": "evolved"}}, "adviser.engine: cannot be 'evolved'"),
    ],
)
def test_a_protocol_says_what_does_not_suit_an_evolved_player(changes, cause):
    with pytest.raises(ProtocolError, match=cause):
        tiny_protocol(**changes)


def test_an_evolved_opponent_must_suit_the_games():
    with pytest.raises(ProtocolError, match="tictactoe has no evaluation features"):
        validate(tiny() | {"opponent": {"engine": "evolved", "weights": [1] * 10}})
