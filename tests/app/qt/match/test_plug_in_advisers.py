"""An adviser from another package that gives estimates, and no simulations or lines."""

import pytest
from PySide6.QtCore import Qt

from tandem.app.qt._match.cooperation.table import Column
from tandem.engine import Analysis, MoveStats
from tandem.engine._players.kinds import kinds
from tests.app.qt.hands import CTRL, all_text, click, point_at, press, setup, turn, until, why_not


class Central:
    def __init__(self, game):
        pass

    def begin(self, state, seed):
        self.moves = state.legal_moves()

    def run(self, interval):
        moves = [
            MoveStats(move, estimate=60 - (3 + interval.number) * abs(int(move) - 4))
            for move in self.moves[:-1]
        ]
        return Analysis([*moves, MoveStats(self.moves[-1], proven="loss")], "4")


@pytest.fixture
def window(qtbot, open_window, tmp_path, monkeypatch):
    (package := tmp_path / "central-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: central\nVersion: 1\n")
    (package / "entry_points.txt").write_text(f"[tandem.advisers]\ncentral = {__name__}:Central\n")
    monkeypatch.syspath_prepend(tmp_path)
    kinds.cache_clear()
    opened = open_window(setup(adviser="central"))
    turn(qtbot, opened.match_screen)
    yield opened
    kinds.cache_clear()


def test_its_estimates_are_shown_without_counts(qtbot, window):
    screen = window.match_screen
    panel, hints = screen.cooperation, screen.board.view.hints
    shown = [column for column in Column if not panel.table.isColumnHidden(column)]
    assert shown == [Column.MOVE, Column.Q, Column.NOTE]
    assert "0 simulations" not in all_text(panel)
    assert panel.table.model().index(6, Column.NOTE).data().strip() == "proven loss"
    assert {hint.certainty for hint in hints} == {1}
    assert [hint.figure for hint in hints if hint.figure] == ["60", "56", "56"]
    click(panel.simulate)
    turn(qtbot, screen, interval=2)
    assert (list(panel.plot.curves[1].xData), list(panel.plot.curves[1].yData)) == (
        [1, 2],
        [56, 55],
    )


def test_no_line_or_explanation_passes_for_its_own(qtbot, window):
    screen = window.match_screen
    point_at(screen.board.view, "7")
    until(qtbot, screen.overlay.stepper.text.text)
    assert screen.overlay.stepper.text.text() == "The adviser gives no line after 7."
    screen.actions_panel.legal.setCurrentRow(0)
    press(Qt.Key_Y, CTRL)
    assert any("Tandem's own search" in text for text in all_text(why_not(qtbot, window)))
