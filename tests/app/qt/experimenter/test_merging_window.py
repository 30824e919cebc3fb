"""Settling a forked history in the experimenter's view."""

from tandem.studies._sessions.study import Entrance
from tests.app.qt.hands import answer, choose_file, click, until
from tests.databases import column
from tests.protocols import go_through, write


def test_the_experimenter_chooses_the_branch_that_counts(qtbot, open_studies, open_study, tmp_path):
    file = write(tmp_path, lab={"computers": 2})
    here, there = open_study(file, "1.db", 1), open_study(file, "2.db", 2)
    here.admit(Entrance("live", code="P01"))
    there.merge([here.store.path])
    go_through(here.admit("P01"), text="here")
    go_through(there.admit("P01"), text="there")
    window = open_studies(here)
    click(window.view.merge)
    choose_file(window, there.store.path)
    until(qtbot, lambda: "went on differently" in window.trouble.message.text())
    answer(window, "Keep branch 2")
    until(qtbot, lambda: f"in {there.store.path} counts" in window.notice.message.text())
    query = "SELECT answer FROM answers WHERE question = 'comment'"
    assert column(here.store.path, query) == ["there"]
