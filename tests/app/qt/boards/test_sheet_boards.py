"""Boards of odd shapes are painted with everything that can lie on them, and played by clicks."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tandem.app.qt._boards import BoardView, Hint, LastMove
from tandem.games import load
from tandem.games._core.diagrams import diagram
from tandem.games._reasons import Reason
from tests import sheets

SHAPES = ["PILES", "NESTED", "CHOICES", "ROW", "COLUMN", "STRING", "SINGLES"]


@pytest.mark.parametrize("look", ["", "hexagons = true"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_whole_game_is_painted_and_played_by_clicks(qtbot, tmp_path, shape, look):
    (tmp_path / "t.kif").write_text(sheets.TURNS + getattr(sheets, shape))
    (tmp_path / "t.look.toml").write_text(look)
    state, dice, chosen = load(tmp_path / "t.kif").start(), random.Random(0), []
    qtbot.addWidget(view := BoardView())
    view.move_chosen.connect(chosen.append)
    view.show()
    view.show_position(diagram(state))
    while not state.result:
        shown, move = diagram(state), dice.choice(moves := state.legal_moves())
        bare = view.grab().toImage()
        view.show_hints([Hint(m, 0, figure="50", best=m == move, played=True) for m in moves])
        assert (hinted := view.grab().toImage()) != bare
        view.show_reasons([Reason("wins", "", tuple(cell.name for cell in shown.plan.places))])
        assert view.grab().toImage() != hinted
        for route in view._choice.routes.values():
            assert view._style.layout.bounds.contains(route[-1].x, route[-1].y)
        for point in view.click_points(move):
            QTest.mouseMove(view, point)
            view.grab()
            QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=point)
        assert chosen.pop() == move
        state, last = state.play(move), [LastMove(move, shown.moves[move])]
        view.show_line([(diagram(state), last)])
        view.grab()
        view.show_position(diagram(state), last, animate=False)
    view.grab()
