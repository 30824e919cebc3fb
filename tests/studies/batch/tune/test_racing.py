"""The default search: it generalises, says what it gained, or else keeps the written numbers."""

import json
import runpy
import shutil
import sqlite3

import numpy as np
import pytest

from tandem.engine._optimisers.racing import evolve_by_racing
from tandem.studies._batch.tune.insights import paired_gain
from tests.reference import ROOT

DUNGEON = "tune dungeon.py:Dungeon --generations 6 --games 6 --fresh 300 --runs 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_peak_is_found_under_noise_that_is_larger_than_it():
    chance, first = np.random.default_rng(0), []

    def play(rows, games):
        first.append(rows[0].tolist())
        merit = -((rows - [0.3, 0.7]) ** 2).sum(axis=1, keepdims=True)
        return merit + chance.normal(0, 5, games) + chance.normal(0, 0.5, (len(rows), games))

    leaders = evolve_by_racing(play, [(0, 1)] * 2, [[0.9, 0.1]], 16, 30, 40, seed=1)
    assert (first[0], len(leaders)) == ([0.9, 0.1], 30)
    assert leaders[-1] == pytest.approx([0.3, 0.7], abs=0.08)


def test_the_interval_of_a_gain_covers_the_truth_and_uses_the_pairing():
    chance, gains = np.random.default_rng(0), []
    for _ in range(400):
        luck = chance.random(200)
        gains.append(paired_gain(1.0 * (luck < 0.5), 1.0 * (luck < 0.55), 1))
    assert np.mean([gain["low"] <= 0.05 <= gain["high"] for gain in gains]) >= 0.93
    assert max(gain["high"] - gain["low"] for gain in gains) < 0.12  # unpaired, it would be 0.2


def test_the_tuned_player_wins_more_fresh_galaxies_and_is_saved(tandem):
    line = "tune startrek --klingons 15 --stardates 30 --fresh 1500 --runs 1"
    found = tandem(
        f"{line} --generations 15 --individuals 16 --games 100 --save best.toml --json"
    ).json
    wins = found["gains"]["win_rate"]
    assert (found["keeps_written"], found["gains"]["fitness"]["low"] > 0) == (False, True)
    assert wins["after"] == found["fresh_win_rate"] > found["manual_fresh_win_rate"]
    again = tandem(f"{line} --generations 1 --games 2 --tables best.toml --json").json
    assert again["manual_fresh_win_rate"] == found["fresh_win_rate"]
    skill, (most, *_) = found["skill"], found["sensitivity"]
    assert skill["weak"] < skill["middling"] < skill["best"] == found["fresh_win_rate"]
    assert (most["parameter"], most["values"]) == ("stardates", [24, 36])
    assert most["win_rate"]["after"] > most["win_rate"]["before"] + 20


def test_the_report_leads_with_the_gain(tandem):
    first = tandem(DUNGEON).out.split("\n\n")[0].replace("\n", " ")
    assert first.startswith("The tuned player is better. It wins ")
    assert "of 300 fresh games" in first
    assert "95% interval +" in first


def test_numbers_that_nothing_beats_are_kept(tandem, folder):
    game = folder / "dungeon.py"
    game.write_text(game.read_text().replace('amounts["daring"]', "0.5").replace("(8, 1", "(1, 1"))
    ran = tandem(f"{DUNGEON} --save out.toml")
    assert ran.out.startswith("Nothing clearly beats the written numbers")
    assert tandem("tables dungeon.py:Dungeon --tables out.toml").status == 0
    assert "peaks = [20.0, 50.0, 80.0]" in (folder / "out.toml").read_text()


def test_a_crash_is_a_finding_whose_decisions_replay_and_the_player_is_saved(tandem, folder):
    game = folder / "dungeon.py"
    rare = "self.torch -= 1 + 0 // self.dice.randrange(2000)"
    game.write_text(game.read_text().replace("self.torch -= 1", rare))
    ran = tandem(f"{DUNGEON} --save out.toml --json")
    data = json.loads(ran.out)
    (finding,) = data["findings"]
    assert (ran.status, data["keeps_written"], (folder / "out.toml").exists()) == (1, False, True)
    assert finding["cause"].startswith("ZeroDivisionError at dungeon.py")
    dungeon = runpy.run_path("dungeon.py")["Dungeon"]
    replayed = dungeon(finding["seed"], finding["amounts"], **finding["setting"])
    for decision in finding["decisions"][:-1]:
        replayed.act(decision)
    with pytest.raises(ZeroDivisionError):
        replayed.act(finding["decisions"][-1])


def test_a_trace_shows_the_decisions_up_to_a_crash(tandem, folder):
    game = folder / "dungeon.py"
    game.write_text(game.read_text().replace("self.torch -= 1", "assert self.health == 100"))
    ran = tandem("trace dungeon.py:Dungeon")
    assert (ran.status, ran.out.startswith("1. advance")) == (1, True)
    assert "no-crash: AssertionError at dungeon.py" in ran.out


def test_a_search_on_fixed_games_is_stored_as_it_always_was(tandem):
    tandem("tune startrek --training 2 --generations 1 --fresh 5 --runs 1 --db b.db")
    dump = "".join(sqlite3.connect("b.db").iterdump())
    assert ('"training"' in dump, '"games"' in dump, '"win"' in dump) == (True, False, False)
