"""Differential evolution, its statistics, and the commands."""

import json
import shutil

import numpy as np
import pytest

from tandem.app.cli._main import main
from tandem.engine._optimisers.differential import evolve
from tandem.studies._batch.stored_runs import list_batches, read_batch
from tandem.studies._stats.ranks import rank
from tests.reference import ROOT

DUNGEON = "dungeon.py:Dungeon"
BRIEF = "--generations 4 --games 20 --runs 1"
QUICK = "--generations 6 --individuals 10 --fresh 100 --runs 1 --workers 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_evolution_runs_every_generation_and_finds_a_peak():
    sizes = []

    def fitness(rows):
        sizes.append(rows.shape)
        return -np.round(((rows - [1, 2, 3]) ** 2).sum(axis=1), 6)

    found = evolve(fitness, [(-5, 5), (-5, 5), (3, 3)], 40, 200, seed=1)
    assert sizes == [(40, 3)] * 200
    assert found[-1].genes == pytest.approx([1, 2, 3], abs=0.01)
    assert [one.fitness for one in found] == sorted(one.fitness for one in found)


def test_friedman_and_holm_on_a_case_worked_on_paper():
    # Rank sums of 12, 18 and 30 over ten runs: chi squared is 16.8, and p is exp(-8.4).
    found = rank({"a": [1] * 8 + [2] * 2, "b": [2] * 8 + [1] * 2, "c": [3] * 10})
    assert found.friedman_p == pytest.approx(np.exp(-8.4))
    sweep = 3 * 2 / 1024
    assert found.holm_p == pytest.approx(
        {("a", "b"): 112 / 1024, ("a", "c"): sweep, ("b", "c"): sweep}
    )
    assert str(found) == "a \N{ALMOST EQUAL TO} b \N{MUCH LESS-THAN} c"
    skewed = rank({"a": [10] * 20, "b": [52] * 18 + [20, 20], "c": [50] * 20})
    assert str(skewed).endswith("c \N{MUCH LESS-THAN} b")  # as in most runs, whatever the means
    spread = rank({"a": [1] * 12, "b": [0, 2.1, 4] * 4, "c": [3] * 12})
    assert str(spread).endswith("c; a \N{MUCH LESS-THAN} c")
    assert rank({"a": [1, 1], "b": [1, 1], "c": [1, 1]}).friedman_p is None


def test_tuning_improves_repeats_and_saves_a_player_that_plays_the_same(tandem):
    line = "tune startrek --klingons 10 --stardates 30 --generations 25 --fresh 200 --json"
    line += " --training 10"
    found = tandem(f"{line} --runs 2 --save best.toml").json
    for run in found["runs"]:
        assert run["best_fitness"] > max(run["first_fitness"], found["manual_fitness"])
        assert run["history"][-1] == pytest.approx(run["best_fitness"])
        assert len(run["history"]) == 25
    assert tandem(f"{line} --runs 1 --db other.db").json["runs"] == found["runs"][:1]
    best = max(found["runs"], key=lambda run: run["best_fitness"])
    again = tandem(f"{line} --runs 1 --generations 1 --tables best.toml").json
    keys = ("manual_fitness", "manual_wins", "manual_fresh_win_rate")
    assert [again[key] for key in keys] == [
        best["best_fitness"],
        best["wins"],
        best["fresh_win_rate"],
    ]


def test_the_papers_experiment_gives_its_table_and_plots(tandem, folder):
    ran = tandem(f"tune Star-Trek --preset paper {QUICK} --runs 2 --report r.html")
    assert "klingons 20, stardates 50" in ran.out
    assert "5.88" in ran.out
    assert (folder / "r.html").read_text("utf-8").count("<img") == 2 + 9
    (batch,) = list_batches(None)
    assert (batch.about, batch.tasks) == ("startrek, 9 settings", 18)
    assert len(read_batch(None, batch).sections[0].blocks[0].rows) == 9


def test_a_wanted_win_rate_is_met_on_fresh_galaxies(tandem):
    found = tandem(f"tune startrek --win-rate 50% --bases 3 {BRIEF} --json").json
    assert (found["fresh_games"], found["parameters"]["bases"]) == (1000, 3)
    assert abs(found["fresh_win_rate"] - 50) <= 10
    assert abs(found["parameters"]["klingons"] - 15) <= 5, "it is still the game as designed"
    assert found["interval"][0] < found["fresh_win_rate"] < found["interval"][1]
    assert "best player wins" in read_batch(None, list_batches(None)[0]).sections[0].blocks[0].text


def test_a_search_moves_within_narrow_limits(tandem):
    held = "--stardates 40 --bases 3 --generations 2 --games 10 --runs 1 --json"
    assert (
        tandem(f"tune startrek --win-rate 50 --klingons 15,18 {held}").json["parameters"][
            "klingons"
        ]
        == 18
    )


def test_a_win_rate_out_of_reach_is_a_fault(tandem):
    ran = tandem(f"tune {DUNGEON} --win-rate 0.9 --set monsters=28,30 --training 5 {QUICK}")
    assert (ran.status, "No setting was found" in ran.err) == (1, True)


def test_the_example_game_is_tuned_and_traced(tandem):
    found = tandem(f"tune {DUNGEON} {QUICK} --games 5 --set monsters=7 --json").json
    assert found["parameters"] == {"monsters": 7, "potions": 2}
    assert found["runs"][0]["fresh_win_rate"] > found["manual_fresh_win_rate"] + 20
    steps = tandem(f"trace {DUNGEON} --json").json["steps"]
    assert any(step["disabled"] == ["drink"] for step in steps)
    assert "MAIN 1: in_fight yes, health LOW -> drink else attack" in tandem(f"trace {DUNGEON}").out


@pytest.mark.processes
def test_a_game_that_prints_leaves_the_json_whole_and_an_edit_is_noticed(folder, capfd):
    def manual_fitness():
        assert main(f"tune {DUNGEON} {QUICK} --games 2 --json".split()) == 0
        return json.loads(capfd.readouterr().out)["manual_fitness"]

    before, file = manual_fitness(), folder / "dungeon.py"
    file.write_text(
        file.read_text().replace("self.torch -= 1", "self.torch -= 2; print(1)") + "print(2)"
    )
    assert manual_fitness() != before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"torch": self.torch, ', "", "observe() must return a dict"),
        ("self.slain / self.monsters", "5", "must be from 0 to 1"),
        ("(8, 1, 30)", "8", "monsters as (default, least, most)"),
        ('("in_fight",)', '"in_fight"', "booleans must be a list"),
        ('"advance")\n', '"Go on")\n', "a name has small letters"),
        ("random.Random(seed)", "random", "all of its chance must come from the seed"),
        ("        return True", "        return 0", "act() must return False to refuse"),
        ("amounts: dict[str, float], ", "", "must take (seed, amounts, monsters, potions)"),
        ("class Dungeon", "class Cave", "no function or class named"),
    ],
)
def test_a_fault_in_a_game_is_named(old, new, cause, tandem, folder):
    file = folder / "dungeon.py"
    file.write_text(file.read_text().replace(old, new))
    ran = tandem(f"tune {DUNGEON} {QUICK}")
    assert (ran.status, cause in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tune chess", "name startrek, or FILE.py:CLASS"),
        ("tune startrek --klingons 0", "klingons must be a whole number from 1 to 60, not 0"),
        ("tune startrek --stardates nan", "not nan"),
        ("tune startrek --klingons many", "needs a number"),
        ("tune startrek --set klingon=3", "did you mean klingons?"),
        ("tune startrek --tables none.toml", "cannot read the tables file"),
        ("tune startrek --games 9 --training 9", "leave out --training"),
        ("tune startrek --win-rate 1", "write 1% or 99%"),
        (
            "tune startrek --win-rate 50 --klingons 9 --stardates 30 --bases 2",
            "no parameter is free",
        ),
        ("tune startrek --preset paper --save a.toml", "writes one player"),
        ("tune startrek --save dungeon.py", "must end in .toml"),
        ("tune startrek --save dungeon.toml", "would replace a file of another kind"),
        (f"tune {DUNGEON} --save dungeon.toml", "holds the numbers that you wrote"),
        ("tune startrek --report r.txt", "must end in .html"),
        ("tables startrek --out dungeon.toml", "exists already"),
        ("trace startrek --klingons 9,10", "one value for each"),
    ],
)
def test_bad_input_is_named(line, cause, tandem):
    ran = tandem(line)
    assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_tables_of_every_released_format_still_play(tandem):
    for file in (ROOT / "tests/data/tables").glob("*.toml"):
        assert len(tandem(f"tables startrek --tables '{file}' --json").json["genes"]) == 22
        assert "You have won" in tandem(f"trace startrek --tables '{file}' --klingons 3").out
    assert file.name.startswith("format-")
