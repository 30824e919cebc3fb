"""Each kind of fault in a plain class is found, shrunk and replayed, and sound games pass."""

import math

import pytest

from tests.systems import WINDOWS, needs_memory_limit

TO_THE_BENCH = ["left", "left", "left", "craft"]


@pytest.mark.parametrize(
    ("game", "more", "feature", "cause"),
    [
        ("Raises", "", "no-crash", "KeyError at faulty.py:"),
        ("Exits", "", "no-crash", "exit status 3"),
        ("Hangs", "--timeout 1", "in-time", "no answer within 1 s"),
        pytest.param(
            "Hoards",
            "--memory 64 --timeout 60",
            "no-crash",
            "it ran out of memory",
            marks=needs_memory_limit,
        ),
        ("Sticks", "", "never-stuck", "there is no action"),
        ("Traps", "", "ends", "no way to an end"),
        ("Drifts", "", "repeatable", "it goes differently when it is played again"),
        ("Strays", "", "as-declared", "wood is outside its bounds"),
    ],
)
def test_a_fault_is_found_shrunk_and_replayed_until_it_is_mended(
    hunt, replay, folder, game, more, feature, cause
):
    (finding,) = hunt(game, more, games=60)["findings"]
    assert (finding["feature"], finding["actions"]) == (feature, TO_THE_BENCH)
    assert finding["cause"].startswith(cause)
    assert finding["recurs"]
    assert replay(finding).status == 1
    source = folder / "faulty.py"
    source.write_text(source.read_text().replace("self.fault()", "pass"))
    assert replay(finding).status == 0


@pytest.mark.parametrize("game", ["Walk", "Lazy", "HardToEnd"])
def test_a_sound_game_has_no_finding(hunt, game):
    assert hunt(game, games=1500)["findings"] == []


def test_the_hunt_goes_on_after_a_segfault(hunt):
    died, asserted = hunt("Segfaults")["findings"]
    death = "an access violation" if WINDOWS else "SIGSEGV"
    assert died["cause"].startswith(f"it died of {death} at faulty.py:")
    assert died["games"] < 20
    assert (asserted["detail"], asserted["actions"]) == ("a second fault", ["right"] * 6)


def test_a_game_that_never_ends_is_found_unless_that_is_skipped(hunt):
    assert [(f["feature"], f["actions"]) for f in hunt("Endless")["findings"]] == [("ends", [])]
    assert hunt("Endless", "--skip ends")["findings"] == []


def test_a_limit_on_steps_is_strict(hunt):
    assert hunt("Walk", "--max-steps 40")["findings"] == []
    (finding,) = hunt("Walk", "--max-steps 39")["findings"]
    assert len(finding["actions"]) == 39


def test_a_reset_must_forget_the_last_game(hunt):
    (finding,) = hunt("Forgets")["findings"]
    assert finding["cause"] == "it goes differently after a reset"


@pytest.mark.parametrize("game", ["Leaks", "Keeps", "HalfResets"])
def test_what_a_class_keeps_between_games_is_found_and_recurs_in_a_new_process(
    hunt, replay, game, monkeypatch
):
    # Each try needs a new process, and a slow machine would not finish in the usual time.
    monkeypatch.setattr("tandem.studies._batch.game_hunt.rig._SHRINKING_SECONDS", math.inf)
    finding = hunt(game, games=1000)["findings"][0]
    assert (finding["feature"], finding["actions"][:4]) == ("repeatable", TO_THE_BENCH)
    assert replay(finding).status == 1


def test_an_illegal_action_must_have_no_effect(hunt, replay):
    assert hunt("Lenient")["findings"] == []
    (finding,) = hunt("Lenient", "--feature refuses-illegal", games=2000)["findings"]
    assert finding["actions"][-1].startswith("<illegal> ")
    assert replay(finding).status == 1
    result = hunt("Strict", "--feature refuses-illegal")
    assert (result["findings"], result["features"][-1]) == ([], "refuses-illegal")


def test_invariants_are_given_what_they_ask_for(hunt, replay):
    more = "--feature faulty.py:little_wood --feature faulty.py:one_step"
    findings = {one["feature"]: one for one in hunt("Walk", more, games=1000)["findings"]}
    assert set(findings["faulty.py:little_wood"]["actions"]) == {"chop"}
    step = findings["faulty.py:one_step"]
    assert (step["actions"], step["detail"]) == (["right"] * 5, "it went to 8")
    assert replay(step).status == 1


def test_goals_must_or_must_not_be_reachable(hunt, replay):
    result = hunt("Walk", "--reach faulty.py:far_right --never faulty.py:beyond")
    assert result["findings"] == []
    assert result["reached"]["faulty.py:far_right"]["actions"] == ["right"] * 6
    reached, missed = hunt("Walk", "--never faulty.py:far_right --reach faulty.py:beyond")[
        "findings"
    ]
    assert (reached["actions"], missed["cause"]) == (["right"] * 6, "it was never reached")
    assert replay(reached).status == replay(missed).status == 1


def test_two_versions_in_lock_step_show_their_first_difference(hunt, replay):
    (finding,) = hunt("Heavy", "--reference faulty.py:Walk")["findings"]
    assert (finding["cause"], finding["actions"]) == ("the two differ in wood", TO_THE_BENCH)
    assert finding["detail"] == "1 against 0 in the reference"
    assert replay(finding).status == 1
    assert hunt("Walk", "--reference faulty.py:Lazy")["findings"] == []


@pytest.mark.parametrize(("game", "length"), [("Lock", 40), ("BlindLock", 40), ("Maze", 59)])
def test_a_deep_bug_is_found_where_random_play_fails(hunt, game, length):
    (finding,) = hunt(game, games=10_000)["findings"]
    assert len(finding["actions"]) == length
    assert hunt(game, "--agent random --db random.db", games=10_000)["findings"] == []


def test_players_may_choose_at_once(hunt):
    (finding,) = hunt("Duel")["findings"]
    assert finding["actions"] == ["ann: 2", "bob: 2"] * 2


def test_xcs_says_when_it_fails(hunt):
    ((rule,),) = (one["rules"] for one in hunt("Raises")["findings"])
    assert rule["text"] == "x is 0 and the action is craft"
    assert rule["failed"] == rule["matched"] > 1
