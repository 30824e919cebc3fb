"""The results in the experimenter's view, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._reports.plots import PlotView
from tandem.app.qt._reports.tables import TableView
from tandem.studies._reporting.document import Plot, Table
from tandem.studies._sessions.study import Entrance
from tests.app.qt.hands import all_text, choose_file, click, dialog, until
from tests.databases import column
from tests.protocols import PILOT, go_through, write


def choose_tab(bar, title):
    index = [bar.tabText(n) for n in range(bar.count())].index(title)
    QTest.mouseClick(bar, Qt.LeftButton, pos=bar.tabRect(index).center())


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
    assert "The advice:" in replay.help.text()
    click(replay.done)
    assert column(window.view._study.store.path, "SELECT * FROM aid_uses") == []


def test_options_baseline_report_and_export(qtbot, window, tmp_path, monkeypatch):
    monkeypatch.setattr("tandem.studies._analysis.results.BASELINE_MATCHES", 5)
    view = window.results
    assert "has not been played" in view.pages.warnings.message.text()
    click(view.baseline)
    until(qtbot, view.baseline.isVisible)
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
    until(qtbot, lambda: window.results.progress.value() > 0)
    click(window.results.stop)
    until(qtbot, window.results.baseline.isVisible)
    assert 0 < settle(qtbot, window).findings[1].difference.n[1] < 100_000
