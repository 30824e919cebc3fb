"""What a person relies on while they read and steer."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tandem.app.qt._boards.layout import QuadrantLayout
from tandem.app.qt._common.preferences import _file, prefers_simple_view, remember
from tandem.app.qt._match.cooperation.history import QHistory
from tandem.app.qt._match.cooperation.table import Column
from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.engine._mcts.steering import UNSTEERED
from tandem.games._core import diagram
from tandem.studies._match.setup import Branch
from tests.app.qt.hands import (
    ADVISER,
    CTRL,
    LEFT,
    click,
    click_board,
    click_item,
    setup,
    turn,
    until,
)
from tests.walks import after


@pytest.fixture
def screen(qtbot, open_window):
    screen = open_window(setup(adviser=ADVISER)).match_screen
    turn(qtbot, screen)
    return screen


def test_ctrl_click_selects_and_plays_nothing(screen):
    for move in "2452":
        QTest.mouseClick(screen.board.view, LEFT, CTRL, screen.board.view.click_points(move)[0])
    assert (sorted(screen.cooperation.table.selection()), screen.saving) == (["4", "5"], False)


def test_rows_stay_put_under_the_pointer_and_a_priority_rises(qtbot, screen):
    panel = screen.cooperation
    order = panel.table.moves()
    panel.table.setAttribute(Qt.WA_UnderMouse)
    click_item(panel.table, order[-1])
    panel.prioritise.click()
    until(qtbot, lambda: screen.snapshot.advice.steering.prioritised)
    panel.simulate.click()
    turn(qtbot, screen, interval=2)
    assert panel.table.moves() == order
    panel.table.setAttribute(Qt.WA_UnderMouse, False)
    QApplication.sendEvent(panel.table, QEvent(QEvent.Leave))
    assert panel.table.moves()[0] == order[-1]


def test_advice_that_is_disabled_is_no_longer_named(qtbot, screen):
    panel, best = screen.cooperation, screen.snapshot.advice.analysis.best
    click_item(panel.table, best)
    click(panel.disable)
    until(qtbot, lambda: panel.headline.text() == "Advice: none yet")
    click(panel.simulate)
    new = turn(qtbot, screen, interval=2).advice.analysis.best
    assert (new != best, panel.headline.text()) == (True, f"Advice: column {new}")


def test_a_move_keeps_its_colour_from_one_interval_to_the_next():
    history, pens = QHistory(8), []
    for interval, leaders in enumerate(["abcd", "efgb", "hiab"], 1):
        moves = [MoveStats(m, 100, estimate=60 if m in leaders else 40) for m in "abcdefghij"]
        history.add(Analysis(moves, leaders[0], UNSTEERED), interval)
        history.interval_ends[interval] = history.x
        history.choose_lines([])
        pens.append(dict(history.pen_of))
    assert pens[0].items() <= pens[1].items() <= pens[2].items()
    assert "h" in pens[2]


def test_neither_the_turn_nor_the_advice_comes_before_the_board(qtbot, screen):
    early, view = [], screen.board.view

    def look():
        told = screen.board.status.text() == "Your move" or screen.cooperation.table.moves()
        early.append(bool(view.animating and told and screen.snapshot.position.number == 3))

    view._playback.changed.connect(look)
    click_board(screen, "4")
    turn(qtbot, screen, after=2)
    assert (bool(early), any(early), screen.board.status.text()) == (True, False, "Your move")


def test_a_proof_is_not_cut_off_and_a_small_screen_has_ten_rows(qtbot, open_window):
    window = open_window()
    window.resize(1366, 700)
    window.begin(
        setup(adviser="strong:simulations=9000", person="second"),
        Branch("play-on", None, ("4", "4", "5")),
    )
    turn(qtbot, window.match_screen)
    table = window.match_screen.cooperation.table
    note = table.model().index(6, Column.NOTE).data()
    assert note.strip() == "loses in ≤4"
    right = table.columnViewportPosition(Column.NOTE) + table.fontMetrics().horizontalAdvance(note)
    assert right + 8 <= table.viewport().width()
    assert table.viewport().height() >= 10 * table.rowHeight(0)


def test_the_board_cannot_be_left_behind_a_tab(qtbot, open_window):
    window = open_window(setup(adviser=ADVISER))
    turn(qtbot, screen := window.match_screen)
    area = screen._area
    assert not area.dockOptions() & area.DockOption.AllowTabbedDocks
    area.setDockOptions(area.DockOption.AllowTabbedDocks)  # as an older release did
    area.tabifyDockWidget(*screen.docks[:2])
    window.begin(setup(adviser=ADVISER))
    turn(qtbot, screen := window.match_screen)
    assert not screen._area.tabifiedDockWidgets(screen.docks[0])


def test_the_advice_on_a_rotation_can_be_clicked_and_is_clear_of_the_letters():
    layout, moves = QuadrantLayout(6, 6), diagram(after("pentago", "c3")).moves
    for move, (spot,) in layout.routes(moves).items():
        badge = layout.badge(move, moves[move])
        assert spot.contains(badge.x, badge.y)
        assert layout.bounds.contains(badge.x, badge.y + 0.25 * (1 if badge.y > 0 else -1))
        assert abs(badge.y + layout.margin / 2) > 0.5


def test_the_prompt_says_to_turn_a_quadrant(qtbot, open_window):
    turn(qtbot, screen := open_window(setup("pentago")).match_screen)
    click_board(screen, "c3")
    turn(qtbot, screen, after=1)
    assert screen.board.status.text().startswith("Now turn a quadrant")


def test_a_plain_cephalopod_move_names_what_it_captures():
    moves = diagram(after("cephalopod", "a1 c1")).moves
    assert [[cell.name for cell in moves[move]] for move in ("b1", "a2")] == [
        ["b1", "a1", "c1"],
        ["a2"],
    ]


def test_a_newcomer_has_level_1_a_simple_view_and_a_legend(qtbot, open_window):
    _file().remove("view")
    window = open_window()
    assert window.start_screen.opponent.value == "level1"
    window.begin(setup("nineboard", "strong:simulations=30000"))
    turn(qtbot, screen := window.match_screen)
    panel = screen.cooperation
    assert len(screen.board.view.hints) == 3
    assert (panel.table.isColumnHidden(Column.SHARE), panel.bars[0].isVisible()) == (True, False)
    assert panel._key.isVisible()
    click(panel.view)
    assert len(screen.board.view.hints) == 81
    assert (panel.table.isColumnHidden(Column.SHARE), prefers_simple_view()) == (False, False)


def test_someone_who_played_before_there_was_a_choice_keeps_the_table(screen):
    _file().remove("view")
    remember("windows/assisted", screen.arrangement())
    assert not prefers_simple_view()


def test_a_move_of_two_cells_is_not_cut_short_in_the_table(qtbot, open_window):
    turn(qtbot, screen := open_window(setup("tictacchess", adviser=ADVISER)).match_screen)
    table = screen.cooperation.table
    assert table.columnWidth(0) >= table.sizeHintForColumn(0)
