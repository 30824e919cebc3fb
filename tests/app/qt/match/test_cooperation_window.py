import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tandem.app.qt._match.cooperation.table import Column, compact
from tests.app.qt.hands import (
    ADVISER,
    CTRL,
    LEFT,
    PLAIN,
    click,
    click_board,
    click_item,
    press,
    setup,
    turn,
    until,
)
from tests.databases import column


@pytest.fixture
def screen(qtbot, open_window):
    screen = open_window(setup("connect4", ADVISER)).match_screen
    turn(qtbot, screen)
    return screen


def select(screen, moves):
    for index, move in enumerate(moves):
        click_item(screen.cooperation.table, move, CTRL if index else PLAIN)


def steered(qtbot, screen, disabled, prioritised=""):
    def applied():
        steering = screen.snapshot.advice.steering
        return (steering.disabled, steering.prioritised) == (set(disabled), set(prioritised))

    until(qtbot, applied)


def cells(screen, move):
    table = screen.cooperation.table
    row = table.moves().index(move)
    return [table.model().index(row, column).data().strip() for column in Column]


def test_the_table_shows_the_advisers_figures(screen):
    analysis = screen.snapshot.advice.analysis
    for stats in analysis.moves:
        counts = [str(count) for count in (stats.wins, stats.draws, stats.losses)]
        figures = f"{stats.q:.1f}%", f"{stats.margin:.1f}", f"{stats.visits / 10:.1f}%"
        note = "close call" * (stats.move in analysis.too_close)
        assert cells(screen, stats.move) == [stats.move, *figures, *counts, note]
    assert analysis.too_close
    assert screen.cooperation.doubt.text() == "too close to call"


def test_a_move_that_was_barely_searched_shows_no_number(qtbot, open_window):
    screen = open_window(setup("connect4", "classic:simulations=90")).match_screen
    turn(qtbot, screen)
    assert {cells(screen, move)[Column.Q] for move in "1234567"} == {"?"}
    assert {(hint.figure, hint.undecided) for hint in screen.board.view.hints} == {("", True)}
    assert not any(len(curve.getData()[0] or ()) for curve in screen.cooperation.plot.curves)


def test_the_plot_has_only_points_that_were_measured(screen):
    drawn = [curve.xData for curve in screen.cooperation.plot.curves if curve.xData is not None]
    assert {x for xs in drawn for x in xs} == {1000}


def test_the_window_says_what_steering_changed(qtbot, screen):
    first = screen.snapshot.advice.analysis
    select(screen, first.best)
    click(screen.cooperation.disable)
    click(screen.cooperation.simulate)
    second, said = turn(qtbot, screen, interval=2).advice.analysis, screen.cooperation.hint.text()
    assert f"Disabling freed {first.share(first.of(first.best)):.0%} of the search" in said
    assert f"The advice changed from column {first.best} to column {second.best}." in said


def test_free_play_has_more_thought_after_the_third_interval(qtbot, screen, db):
    for interval in (2, 3):
        assert not screen.cooperation.more.isVisible()
        click(screen.cooperation.simulate)
        turn(qtbot, screen, interval=interval)
    press(Qt.Key_J, CTRL)
    assert turn(qtbot, screen, interval=4).advice.analysis.simulations == 4000
    assert column(db, "SELECT interval FROM advice ORDER BY 1") == [1, 2, 3, 4]


def test_sorting_keeps_the_selection(screen):
    table, analysis = screen.cooperation.table, screen.snapshot.advice.analysis
    header = table.horizontalHeader()

    def click_heading(column):
        middle = header.sectionViewportPosition(column) + header.sectionSize(column) // 2
        QTest.mouseClick(header.viewport(), LEFT, PLAIN, QPoint(middle, 8))

    assert table.moves() == [s.move for s in sorted(analysis.moves, key=lambda s: -s.q)]
    select(screen, "26")
    click_heading(Column.MOVE)
    assert table.moves() == list("1234567")
    click_heading(Column.MOVE)
    assert table.moves() == list("7654321")
    click_heading(Column.WINS)
    wins = [analysis.of(move).wins for move in table.moves()]
    assert wins == sorted(wins, reverse=True)
    assert sorted(table.selection()) == ["2", "6"]


def test_every_steering_button(qtbot, screen, db):
    panel = screen.cooperation
    assert not any(
        b.isEnabled() for b in (panel.disable, panel.enable, panel.keep, panel.prioritise)
    )
    select(screen, "123")
    click(panel.disable)
    steered(qtbot, screen, "123")
    assert cells(screen, "2")[Column.NOTE] == "disabled"
    select(screen, "1")
    click(panel.enable)
    steered(qtbot, screen, "23")
    select(screen, "34")
    click(panel.keep)
    steered(qtbot, screen, "12567")
    assert not panel.disable.isEnabled()
    assert "must stay enabled" in panel.hint.text()
    click(panel.prioritise)
    steered(qtbot, screen, "12567", "34")
    select(screen, "3")
    click(panel.prioritise)
    steered(qtbot, screen, "12567", "4")
    click(panel.enable_all)
    steered(qtbot, screen, "", "4")
    assert column(db, "SELECT action FROM steering ORDER BY step") == (
        ["disable", "enable", "enable", "disable", "prioritise", "deprioritise", "enable"]
    )


def test_steering_ends_with_the_third_interval(qtbot, screen):
    panel, first = screen.cooperation, screen.snapshot.advice.analysis
    assert [bar.value() for bar in panel.bars] == [100, 0, 0]
    select(screen, "4")
    press(Qt.Key_D, CTRL)
    for interval in (2, 3):
        click(panel.simulate)
        now = turn(qtbot, screen, interval=interval)
    assert [bar.value() for bar in panel.bars] == [100, 100, 100]
    assert now.advice.analysis.of("4") == first.of("4")
    assert not panel.simulate.isEnabled()
    assert not panel.enable.isEnabled()
    click(screen.actions_panel.play)
    assert turn(qtbot, screen, after=1).position.moves[0] == "4"
    assert "disabled" not in cells(screen, "4")[Column.NOTE]
    assert panel.table.selection() == []


def test_a_selection_shows_in_every_window(screen):
    table, legal, board = screen.cooperation.table, screen.actions_panel.legal, screen.board.view

    def everywhere():
        listed = {item.text() for item in legal.selectedItems()}
        assert listed == set(table.selection()) == board._selected
        return listed

    select(screen, "25")
    assert everywhere() == {"2", "5"}
    assert not screen.actions_panel.play.isEnabled()
    click_item(legal, "3")
    assert everywhere() == {"3"}
    press(Qt.Key_1, CTRL)
    press(Qt.Key_Right)
    assert everywhere() == {"4"}
    assert screen.actions_panel.play.text() == "Play 4"


def test_the_plot_is_live_and_the_window_answers_during_a_search(qtbot, open_window):
    screen = open_window(setup("connect4", "classic:seconds=3000")).match_screen
    curves = screen.cooperation.plot.curves
    until(qtbot, lambda: any(c.xData is not None and len(c.xData) > 3 for c in curves))
    analysis = screen.snapshot.advice.analysis
    ends = {curve.yData[-1] for curve in curves if curve.yData is not None and len(curve.yData)}
    assert analysis.of(analysis.best).q in ends
    assert not screen.cooperation.simulate.isEnabled()
    click_board(screen, "1")
    until(qtbot, lambda: screen.snapshot.position.number == 3)


def test_windows_float_and_still_work(qtbot, screen):
    for dock in screen.docks[1:]:
        dock.setFloating(True)
    assert all(dock.isWindow() and dock.isVisible() for dock in screen.docks[1:])
    screen.window().activateWindow()
    screen.board.setFocus()
    until(qtbot, screen.board.view.hasFocus)
    press(Qt.Key_R, CTRL)
    turn(qtbot, screen, interval=2)
    select(screen, "6")
    click(screen.actions_panel.play)
    assert turn(qtbot, screen, after=1).position.moves[0] == "6"
    click(screen.header.tidy)
    assert not any(dock.isFloating() for dock in screen.docks)


def test_everything_fits_a_small_screen(screen):
    assert (screen.window().width(), screen.window().height()) == (1280, 720)


def test_counts_stay_short():
    counts = (999, 1000, 12_345, 999_499, 999_500, 123_456_789)
    assert [compact(n) for n in counts] == ["999", "1k", "12.3k", "999k", "1M", "123M"]
