"""The results in the experimenter's view, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._reports.plots import PlotView
from tandem.app.qt._reports.tables import TableView
from tandem.studies._reporting.document import Plot, Table
from tandem.studies._sessions.study import Entrance
from tests.app.qt.hands import all_text, choose_file, choose_tab, click, dialog, until
from tests.databases import column
from tests.protocols import PILOT, go_through, write


def settle(qtbot, window):
    until(qtbot, lambda: not window.results.tasks.busy)
    return window.results.report


@pytest.fixture
def window(qtbot, open_studies, open_study, tmp_path):
    study = open_study(write(tmp_path))
    for entrance in (*(Entrance("live", code=f"<b>{n}") for n in range(3)), PILOT):
        go_through(study.admit(entrance))
    until(qtbot, lambda: not study.overview().ungraded)
    window = open_studies(study)
    choose_tab(window.tabs, "Results")
    settle(qtbot, window)
    return window


def test_every_table_and_plot_of_the_report_is_shown(window):
    pages, plots = window.results.pages, 0
    for section in window.results.report.document.sections:
        choose_tab(pages.sections, section.title)
        tables = [block for block in section.blocks if isinstance(block, Table)]
        cells = {cell.text for table in tables for row in table.cells for cell in row}
        assert cells - {""} <= set(all_text(pages)), section.title
        drawn = [view.accessibleName() for view in pages.findChildren(PlotView)]
        assert drawn == [block.title for block in section.blocks if isinstance(block, Plot)]
        plots += len(drawn)
    assert plots == 2


def test_a_click_on_a_match_replays_it(qtbot, window):
    choose_tab(window.results.pages.sections, "Outcomes")
    grid = window.results.pages.findChild(TableView)
    until(qtbot, grid.isVisible)
    QTest.mouseClick(
        grid.viewport(), Qt.LeftButton, pos=grid.visualRect(grid.model().index(1, 2)).center()
    )
    until(qtbot, lambda: window.findChild(ReviewScreen))
    replay, captions = window.findChild(ReviewScreen), []
    query = "SELECT move FROM participant_matches JOIN moves USING (match_id) WHERE code = '<b>1'"
    moves = column(window.view._study.store.path, f"{query} AND number = 2 ORDER BY ply")
    for _ in moves:
        captions.append(replay.view.caption.text())
        click(replay.onward)
    assert [caption.split()[-1] for caption in captions] == moves
    QTest.keyClick(replay.graph, Qt.Key_Home)
    assert "The advice:" in replay.view.details.text()
    click(replay.done)
    assert column(window.view._study.store.path, "SELECT * FROM aid_uses") == []


def test_options_baseline_report_and_export(qtbot, window, tmp_path, monkeypatch):
    monkeypatch.setattr("tandem.studies._analysis.results.BASELINE_MATCHES", 5)
    view = window.results
    assert "has not been played" in view.pages.warnings.message.text()
    click(view.baseline)
    until(qtbot, view.baseline.isEnabled)
    assert settle(qtbot, window).findings[1].difference.n == (3, 5)

    QTest.keyClick(view.include["pilot"], Qt.Key_Space)
    click(view.counting)
    dialog(window).points["good_within"].setValue(7)
    click(dialog(window).yes)
    assert settle(qtbot, window).participants == 4
    assert "MIXED DATA" in view.pages.warnings.message.text()
    click(view.save)
    choose_file(window, tmp_path / "results")
    click(view.export)
    click(dialog(window).yes)
    choose_file(window, tmp_path)
    settle(qtbot, window)
    assert "at most 7 points" in (tmp_path / "results.html").read_text("utf-8")
    assert "PILOT-" in (tmp_path / "matches.csv").read_text("utf-8")


def test_a_long_baseline_can_be_stopped(qtbot, window, monkeypatch):
    monkeypatch.setattr("tandem.studies._analysis.results.BASELINE_MATCHES", 100_000)
    click(window.results.baseline)
    until(qtbot, lambda: window.results.job.progress.value() > 0)
    click(window.results.job.stop)
    until(qtbot, window.results.baseline.isEnabled)
    assert 0 < settle(qtbot, window).findings[1].difference.n[1] < 100_000


def test_regrade_and_package(qtbot, window, tmp_path):
    view = window.results
    click(view.regrade)
    click(dialog(window).yes)
    assert view.job.isVisible()
    until(qtbot, view.regrade.isEnabled)
    assert settle(qtbot, window).regrade.simulations == 4000
    click(view.package)
    choose_file(window, tmp_path)
    settle(qtbot, window)
    assert "lab-package" in window.notice.message.text()
    assert (tmp_path / "lab-package/analysis.R").is_file()


def test_planning(qtbot, window, tmp_path, monkeypatch):
    monkeypatch.setattr("tandem.app.qt._experimenter.planning._STUDIES", 20)
    monkeypatch.setattr("tandem.studies._analysis.planning.SAMPLE", 4)
    view = window.planning
    choose_tab(window.tabs, "Planning")

    def finished():
        until(qtbot, lambda: not view.tasks.busy)
        return view.document

    click(view.simulate)
    dialog(window).participants.setValue(5000)
    click(dialog(window).yes)
    until(qtbot, lambda: view.job.progress.value() >= 2)
    click(view.job.stop)
    assert (finished(), view.job.isVisible()) == (None, False)
    assert "Stopped" in window.notice.message.text()
    click(view.simulate)
    click(dialog(window).yes)
    assert finished().stamp == "SIMULATED DATA"

    click(view.power)
    dialog(window).assumed["H"].setText("many")
    click(dialog(window).yes)
    assert "Give numbers" in dialog(window).complaint.text()
    dialog(window).assumed["H"].setText("12,5")
    click(dialog(window).yes)
    assert "H = 12.5" in str(finished())
    click(view.headroom)
    assert finished().sections[0].title == "Can it be answered?"
    click(view.save)
    choose_file(window, tmp_path / "room")
    click(view.preregister)
    choose_file(window, tmp_path / "plan")
    finished()
    assert "Ideal overruling" in (tmp_path / "room.html").read_text("utf-8")
    assert "## Hypotheses" in (tmp_path / "plan.md").read_text("utf-8")
