"""What happens when files change, or names are reused, while a study runs."""

import pytest

from tandem.studies._common.errors import StudyError
from tandem.studies._sessions.creating import create
from tandem.studies._sessions.study import Entrance, Study
from tests.databases import column
from tests.protocols import LIVE, go_through, write


def test_a_roster_that_has_shifted_stops_newcomers(open_study, tmp_path):
    (tmp_path / "r.csv").write_text("code\nA\nB\nC\nD\n")
    study = open_study(write(tmp_path, lab={"roster": "r.csv"}))
    study.admit(LIVE)
    study.admit(LIVE)
    (tmp_path / "r.csv").write_text("code\nB\nC\nD\nE\n")
    with pytest.raises(StudyError, match="gives B slot 1, but they began in slot 2"):
        study.admit(LIVE)


def test_dealing_afresh_and_reassigning_a_used_slot_bring_warnings(open_study, tmp_path):
    study = open_study(write(tmp_path))
    study.admit(LIVE)
    groups = [{"name": "all", "matches": ["alone", "assisted"]}]
    write(tmp_path, version=2, groups=groups, lab={"computers": 2})
    keys = [note.split(":")[0] for note in study.overview().notes]
    assert keys[-2:] == ["lab.computers", "version"]


def test_a_new_study_never_joins_an_old_one_of_its_name(tmp_path):
    assert create(tmp_path / "quick.toml", "quick").name == "quick"
    Study(tmp_path / "quick.toml", None).close()
    (tmp_path / "other").mkdir()
    assert create(tmp_path / "other/quick.toml", "quick").name == "quick-2"


def test_a_backup_gives_out_no_slots(open_study, tmp_path):
    study = open_study(write(tmp_path))
    study.admit(LIVE)
    study.store.back_up(tmp_path / "copy.db")
    with pytest.raises(StudyError, match="open the protocol file"):
        open_study(None, "copy.db").admit(LIVE)


def test_a_live_code_cannot_pass_for_a_pilot(open_study, tmp_path):
    with pytest.raises(StudyError, match="not live"):
        open_study(write(tmp_path)).admit(Entrance("live", code="pilot-7"))


def test_a_text_that_grows_too_long_keeps_its_beginning(open_study, tmp_path):
    study = open_study(write(tmp_path))
    session = study.admit(LIVE)
    session.answer(go_through(session, ["questionnaire"]).step, "comment", "x" * 5003)
    query = "SELECT length(answer) FROM answers WHERE question = 'comment'"
    assert column(study.store.path, query) == [5000]
