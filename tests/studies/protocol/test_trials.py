"""Trials, advisers and strata in a protocol, and the file of positions."""

from collections import Counter
from itertools import pairwise

import pytest

from tandem.games import load as load_game
from tandem.studies._common.errors import FileError, ProtocolError
from tandem.studies._protocol.assignment import slot
from tandem.studies._protocol.position_file import read_positions
from tandem.studies._protocol.reading import load, thaw
from tandem.studies._protocol.script import script
from tandem.studies._sessions.draft import Draft
from tests.trials import CSV, POSITIONS, SURE, protocol_of_trials, write_trials
from tests.walks import after, exact_result

pytestmark = pytest.mark.usefixtures("light_referee")
SETS = "id,moves,set\n" + "".join(
    f"{key},{moves},{'ab'[n % 2]}\n" for n, (key, moves) in enumerate(POSITIONS.items())
)


def met(protocol, number):
    return [
        step.trial.position.id for step in script(protocol, slot(protocol, number)) if step.trial
    ]


def test_orders(tmp_path):
    def orders(order):
        protocol = protocol_of_trials(tmp_path, trials={"order": order, "practice": 2})
        runs = [met(protocol, number) for number in range(1, 7)]
        assert all(run[:2] == ["p1", "p2"] and sorted(run) == list(POSITIONS) for run in runs)
        return [run[2:] for run in runs]

    assert orders("fixed") == [list(POSITIONS)[2:]] * 6
    assert len(set(map(tuple, orders("random")))) == 6
    square = orders("counterbalanced")
    assert all(len(set(place)) == 6 for place in zip(*square, strict=True))
    assert len({pair for run in square for pair in pairwise(run)}) == 30


def test_each_meeting_has_another_set_and_the_first_differs_between_people(tmp_path):
    groups = [{"name": "all", "matches": ["guided", "guided"]}]
    protocol = protocol_of_trials(tmp_path, csv=SETS, groups=groups)
    a, b = list(POSITIONS)[::2], list(POSITIONS)[1::2]
    assert [met(protocol, 1), met(protocol, 2)] == [a + b, b + a]


def test_the_positions_freeze_with_the_protocol_and_its_other_columns_do_not(tmp_path):
    protocol = protocol_of_trials(tmp_path)
    assert thaw(protocol.content).trials == protocol.trials
    assert protocol_of_trials(tmp_path, csv=CSV.replace("a1 c3", "a1 c1")).id != protocol.id
    assert protocol_of_trials(tmp_path, csv=CSV.replace("moves", "Moves,note")).id == protocol.id


def test_the_editor_saves_a_change_and_leaves_the_positions_in_their_file(tmp_path):
    draft = Draft(file := write_trials(tmp_path))
    draft.table["trials"][0]["order"] = "random"
    draft.save(draft.judge().protocol)
    assert load(file).trials[0].order == "random"
    assert "[trials.puzzles]" in file.read_text()
    assert "b2" not in file.read_text()


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"condition": {"adviser": "falible"}}, "conditions[1].adviser", "did you mean fallible?"),
        ({"condition": {"trials": None}}, "conditions[1].adviser", "not supported in a match"),
        ({"condition": {"steering": ["disable"]}}, "conditions[1].steering", '"table"'),
        ({"condition": {"display": "alert"}}, "conditions[1].critical", "is missing"),
        ({"condition": {"display": "contrast"}}, "conditions[1].display", "after-first-choice"),
        ({"condition": {"margin": 9}}, "conditions[1].margin", "only for a set"),
        ({"condition": {"resign": False}}, "conditions[1].resign", "not for trials"),
        ({"condition": {"aids": ["review"]}}, "conditions[1].aids", "not supported in trials"),
        ({"condition": {"eye_tracker": True}}, "conditions[1].eye_tracker", "is not a key"),
        ({"adviser": {"accuracy": 70}}, "advisers.fallible.accuracy[1]", "at most 1"),
        ({"adviser": {"overconfidence": 5}}, "advisers.fallible.engine", "is missing"),
        ({"adviser": {"code": "none.py:A"}}, "advisers.fallible.code", "cannot read"),
        ({"trials": {"practice": 8}}, "trials.puzzles.practice", "below 8"),
        ({"trials": {"sets": "c"}, "csv": SETS}, "trials.puzzles.sets", "no set 'c'"),
        ({"trials": {"positions": "none.csv"}}, "trials.puzzles.positions", "cannot read"),
        ({"ratings": [SURE | {"high": 100}]}, "ratings[1].step", "at most 21 points"),
        ({"ratings": [SURE | {"conditions": "x"}]}, "ratings[1].conditions", "no condition"),
        ({"design": {"screen_out": 1}}, "design.screen_out", "expected answer"),
        ({"design": {"stratify": "age"}}, "design.strata", "at least two"),
    ],
)
def test_faults(tmp_path, changes, key, cause):
    with pytest.raises(ProtocolError) as raised:
        protocol_of_trials(tmp_path, **changes)
    assert cause in {one.key: one.cause for one in reversed(raised.value.problems)}[key]


@pytest.mark.parametrize(
    ("row", "status", "said"),
    [
        ("p9,start,,", 1, "every move is right in p9"),
        ("p9,a1 a3 c3 b2,,b1 a2", 1, "no choice is right in p9"),
        ("p9,a1 a3 c3 b2,b1,", 0, "b1 is called right, but is proven to throw the result away"),
        ("p9,b2 b1,,", 0, "p9 is the same position as p1"),
    ],
)
def test_check_goes_by_the_right_answers(tandem, tmp_path, row, status, said):
    file = write_trials(tmp_path, csv=CSV.replace("moves", "moves,right,choices") + row)
    checked = tandem(f"study check {file}")
    assert (checked.status, said in checked.out) == (status, True), checked.out
    assert "0.75 of 9 trials is no whole number" in checked.out


def positions(tmp_path, text, game="connect4"):
    (tmp_path / "p.csv").write_text(text, "utf-8")
    return read_positions(tmp_path / "p.csv", [load_game(game)])


@pytest.mark.parametrize(
    "text",
    [
        "id,moves,right\n007,4 4 5,3 6",
        '\ufeffMy puzzles\n\n ID ;Note;Moves;RIGHT\r\n007;"a;b";4, 4, 5;3 6\r\n;;;\r\n',
        "right\tid\tmoves\n36\t007\t445",
        "id,board,right\n007,......./......./......./......./...o.../...XX..,3 6",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    (row,) = positions(tmp_path, text)
    assert (row["id"], row["right"]) == ("007", ["3", "6"])
    assert after("connect4", " ".join(row["moves"])) == after("connect4", "4 4 5")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,moves\na,4", "needs a row of headings"),
        ("id,moves,Answer\na,4,4", "head it 'right'"),
        ("id,moves\na,4 9", "line 2: move 2"),
        ("id,moves\na,4\nA,5", "line 3: the id 'A' is on line 2 too"),
        ("id,moves\na,4,4", "more cells than headings"),
        ("id,moves\na,1 2 1 2 1 2 1", "the game is over"),
        ("id,moves\na,4.45E+11", "a spreadsheet has shortened"),
        ("id,moves,right,choices\na,4,1,2 3", "one of them right"),
        ("id,board\na,x../.o.", "6 rows of 7"),
        ("id,board\na,......./......./......./......./...x.../.......", "nothing under it"),
    ],
)
def test_a_bad_file_of_positions_names_its_line(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        positions(tmp_path, text)


def test_made_positions_have_exact_answers_in_matched_sets(tandem, tmp_path):
    line = f"positions tictactoe --count 8 --sets 2 --out {tmp_path}/made.csv --json"
    rows = tandem(line).json["positions"]
    for row in rows:
        state = after("tictactoe", row["moves"])
        keeping = {
            m for m in state.legal_moves() if exact_result(state.play(m)) == exact_result(state)
        }
        assert (set(row["right"].split()), row["exact"], state.to_move) == (keeping, "yes", "first")
    assert Counter(row["set"] for row in rows) == {"set1": 4, "set2": 4}
    assert len(read_positions(tmp_path / "made.csv", [load_game("tictactoe")])) == 8
    assert "exists" in tandem(line).err
    assert tandem(f"{line} --force").json["positions"] == rows


def test_strata_are_balanced_apart_and_concealed(tandem, tmp_path):
    (tmp_path / "roster.csv").write_text(
        "code;Experience\n"
        + "".join(f"P{n};{'Novice' if n < 4 else 'expert '}\n" for n in range(8))
    )
    file = write_trials(
        tmp_path,
        design={"allocation": "random", "stratify": "experience", "strata": ["novice", "expert"]},
        groups=[{"name": name, "matches": ["guided"]} for name in "ab"],
        lab={"roster": "roster.csv"},
    )
    slots = tandem(f"study plan {file} --json --reveal").json["slots"]
    assert {one["stratum"] for one in slots if one["code"] < "P4"} == {"novice"}
    assert set(Counter((one["stratum"], one["group"]) for one in slots).values()) == {2}
    assert {one["group"] for one in tandem(f"study plan {file} --json").json["slots"]} == {None}
    assert "guided" not in tandem(f"study plan {file}").out
    (tmp_path / "roster.csv").write_text("code,experience\nP1,novise\n")
    assert "line 2: 'novise' is not among design.strata" in tandem(f"study check {file}").out
