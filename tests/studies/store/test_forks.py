"""One person who went on at two computers."""

import shutil

import pytest

from tandem.studies._sessions.study import Entrance
from tandem.studies._store.erasure import withdraw_by_code
from tandem.studies._store.merge import merge_into
from tests.databases import column, contents
from tests.protocols import go_through, play, write
from tests.systems import words_of


@pytest.fixture
def labs(open_study, tmp_path):
    """Both know F1, who has paused before a match, and GONE. The opponent moves first."""
    file = write(tmp_path, lab={"computers": 2}, design={"side": "second"})
    a, b = open_study(file, "a.db", 1), open_study(file, "b.db", 2)
    go_through(a.admit(Entrance("live", 1, "GONE")), text="a secret")
    session = a.admit(Entrance("live", 2, "F1"))
    go_through(session, ["match"])
    session.leave()
    b.merge([a.store.path])
    return a, b


def go_on(study, moves):
    session = study.admit("F1")
    play(session, session.page(), moves)
    session.leave()


def paths(labs):
    for study in labs:
        study.close()
    return [study.store.path for study in labs]


def history(path):
    tables = contents(path)
    return {name: tables[name] for name in ("visits", "steps", "answers", "moves", "matches")}


@pytest.fixture
def forked(labs):
    go_on(labs[0], 1)
    go_on(labs[1], 2)
    return paths(labs)


@pytest.mark.parametrize("order", [1, -1])
def test_a_branch_with_no_moves_is_no_conflict(labs, tmp_path, order):
    go_on(labs[0], 0)
    go_through(labs[1].admit("F1"))
    a, b = paths(labs)
    merged = merge_into([a, b][::order], tmp_path / "all.db")
    assert (merged.written, merged.conflicts) == (True, [])
    assert f"The branch in {b} counts, and the one in {a} is set aside" in merged.notes[0]
    assert history(tmp_path / "all.db") == history(b)
    assert merge_into([b], a).written
    assert history(a) == history(b)
    again = merge_into([a, b], tmp_path / "all.db")
    assert (again.rows, again.notes) == (0, [])


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_branches_with_only_answers_the_first_counts_and_both_stay(labs, tmp_path, order):
    session = labs[0].admit("F1")
    go_through(session, ["questionnaire"])
    session.leave()
    labs[1].merge([labs[0].store.path])
    for study, text in zip(labs, ("said first", "said later"), strict=True):
        go_through(study.admit("F1"), text=text)
    assert merge_into(paths(labs)[::order], out := tmp_path / "all.db").written
    assert column(out, "SELECT answer FROM answers WHERE answer LIKE 'said%'") == ["said first"]
    assert "said later" in column(out, "SELECT content FROM set_aside")[0]


def test_an_idle_branch_that_gains_moves_becomes_a_conflict(labs, tmp_path):
    go_on(labs[0], 0)
    go_on(labs[1], 2)
    assert merge_into([study.store.path for study in labs], tmp_path / "all.db").written
    go_on(labs[0], 1)
    assert merge_into(paths(labs), tmp_path / "all.db").forks


@pytest.mark.parametrize("choice", [0, 1])
def test_each_way_that_the_message_advises_settles_it_for_good(forked, tandem, tmp_path, choice):
    out = shutil.copy(forked[0], tmp_path / "all.db")
    line = f"study merge {forked[1]} --db {out}"
    refused = tandem(line)
    assert refused.status == 1
    assert (
        f"in {forked[1]}, unfinished with 0 of 2 matches played, 2 moves made only there"
        in refused.out
    )
    advice = refused.out.partition("add either ")[2].splitlines()[0].split(" or ")[choice]
    assert words_of(advice)[1] == f"F1={(out, forked[1])[choice]}"
    assert tandem(f"{line} {advice}").status == 0
    expected = history(forked[choice])
    for inputs, target in [
        (forked, out),
        (forked[::-1], out),
        ([*forked, out], tmp_path / "fresh.db"),
        ([out], forked[1 - choice]),
    ]:
        merged = merge_into(inputs, target)
        assert (merged.written, merged.conflicts, history(target)) == (True, [], expected)


def test_merging_anyway_settles_it_and_a_later_choice_overrules_that(forked, tmp_path):
    out, copy = tmp_path / "all.db", tmp_path / "copy.db"
    assert merge_into(forked, out, despite_conflicts=True).conflicts
    assert merge_into(forked[::-1], out).conflicts == []
    assert history(out) == history(forked[0])
    shutil.copy(out, copy)
    assert merge_into(forked, out, prefer={None: forked[1]}).conflicts == []
    assert merge_into([out], copy).conflicts == merge_into(forked, out).conflicts == []
    assert history(out) == history(copy) == history(forked[1])


def test_a_preference_must_name_a_file_of_the_merge_and_someone_in_it(forked, tandem, tmp_path):
    line = f"study merge {forked[0]} --db {forked[1]} --prefer"
    assert "neither an input nor the output" in tandem(f"{line} {tmp_path}/other.db").err
    assert "has the code 'F2'" in tandem(f"{line} F2={forked[0]}").err


@pytest.mark.parametrize("known", [True, False], ids=["known there", "not yet known"])
def test_a_conflict_holds_up_nobodys_erasure(forked, tmp_path, known, open_study):
    a, b = forked
    if not known:
        study = open_study(tmp_path / "study.toml", "c.db", 1)
        study.admit(Entrance("live", 2, "rival"))
        (a,) = paths([study])
    withdraw_by_code(b, "GONE", erase=True)
    merged = merge_into([b], a)
    assert (merged.written, merged.erased) == (False, known)
    assert ("Exports and reports" in merged.lines()[0]) == known
    merge_into([shutil.copy(forked[0], tmp_path / "backup.db")], a, despite_conflicts=True)
    assert b"a secret" not in a.read_bytes()
    assert b"GONE" not in a.read_bytes()


def test_erasing_takes_the_branch_that_was_set_aside_too(labs, tmp_path):
    for study in labs:
        go_through(study.admit("F1"), text="my own words")
    out, copy = tmp_path / "all.db", tmp_path / "copy.db"
    merge_into(paths(labs), out, despite_conflicts=True)
    shutil.copy(out, copy)
    withdraw_by_code(out, "F1", erase=True)
    assert merge_into([copy], out).written
    assert b"my own words" not in out.read_bytes()


def test_erasing_says_what_it_cannot_reach_and_a_retry_says_it_is_done(labs, tandem):
    line = f"study withdraw GONE --erase --db {paths(labs)[0]}"
    assert "Exports and reports that were made earlier" in tandem(line).out
    assert "If they held slot 1, they are already erased" in tandem(line).err


def test_a_branch_comes_back_from_set_aside_when_no_file_has_it(forked, tandem, tmp_path):
    a, b = forked
    expected = history(a)
    merge_into([b], a, prefer={"F1": b})
    again = tandem(f"study merge {b} --db {a} --prefer F1={a}")
    assert "changed nothing: these files hold no other branch" in again.out
    assert (
        tandem(
            f"study merge {b} --db {a} --prefer {again.out.split('prefer ')[-1].split()[0]}"
        ).status
        == 0
    )
    assert merge_into([a], b).conflicts == []
    assert history(a) == history(b) == expected


def test_three_branches_are_one_conflict_with_three_choices(labs, open_study, tmp_path):
    third = open_study(tmp_path / "study.toml", "c.db", 1)
    third.merge([labs[0].path])
    for study in (*labs, third):
        go_on(study, 1)
    files, out = paths([*labs, third]), tmp_path / "all.db"
    (fork,) = merge_into(files, out).forks
    assert list(fork.branches) == list(map(str, files))
    assert merge_into(files, out, prefer={"F1": files[2]}).conflicts == []
    assert history(out) == history(files[2])


def test_an_unreadable_input_holds_up_no_erasure(forked, tandem, tmp_path):
    withdraw_by_code(forked[1], "GONE", erase=True)
    refused = tandem(f"study merge {forked[1]} {tmp_path}/typo.db --db {forked[0]}")
    assert (refused.status, "erased 1 participant" in refused.err) == (2, True)
    assert b"a secret" not in forked[0].read_bytes()
