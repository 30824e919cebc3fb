from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tandem.app.cli._main import main
from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._reports.tables import TableView
from tandem.app.qt._screens.batch import BatchScreen
from tests.app.qt.hands import choose_tab, click, drawn, on_top, press, until


def test_stored_runs_are_listed_and_plotted_and_a_finding_replays(qtbot, open_window):
    main(["arena", "tictactoe", "level3", "random", "--games", "6", "--workers", "1"])
    main(
        ["hunt", "tictactoe", "--bug", "3", "--agent", "random", "--seat", "first", "--games", "99"]
    )
    window = open_window()
    click(window.start_screen.batches)
    screen = on_top(qtbot, window, BatchScreen)
    until(qtbot, lambda: "random against no-loss with bug 3" in screen.title.text())
    findings = screen.findChild(TableView)
    until(qtbot, findings.isVisible)
    moves, fault_at = (findings.model().index(0, column).data() for column in (0, 1))
    QTest.mouseClick(
        findings.viewport(),
        Qt.LeftButton,
        pos=findings.visualRect(findings.model().index(0, 0)).center(),
    )
    review = on_top(qtbot, window, ReviewScreen)
    assert (review.review.positions[-1].moves, review.view.index + 1) == (
        moves.split(),
        int(fault_at),
    )
    click(review.done)

    press(Qt.Key_Down)
    until(qtbot, lambda: screen.title.text().startswith("Arena"))
    (series,) = drawn(qtbot, screen.pages).plot.series
    assert [point.x for point in series.points] == [2, 4, 6]


def test_a_tuning_shows_its_curves_and_memberships(qtbot, open_window):
    main(["tune", "startrek", "--generations", "3", "--runs", "1", "--fresh", "10"])
    window = open_window()
    click(window.start_screen.batches)
    screen = on_top(qtbot, window, BatchScreen)
    until(qtbot, lambda: screen.title.text().startswith("Tuning"))
    choose_tab(screen.pages.sections, "Convergence")
    assert len(drawn(qtbot, screen.pages).plot.series) == 1
    choose_tab(screen.pages.sections, "Memberships")
    assert len(drawn(qtbot, screen.pages).plot.strips) == 5


def test_a_crafting_run_shows_its_map_and_route(qtbot, open_window):
    main(["craft", "bow"])
    window = open_window()
    click(window.start_screen.batches)
    screen = on_top(qtbot, window, BatchScreen)
    until(qtbot, lambda: screen.title.text().startswith("Crafting"))
    screen.pages.sections.setCurrentIndex(1)
    plot = drawn(qtbot, screen.pages).plot
    assert [tuple(route[0]) for route in plot.routes] == [(25, 25)]
    assert [len(places) for places in (plot.others, *plot.marks.values())] == [160, 20, 20]
