"""The order in which the start screen has games compiled."""

import threading

from tandem.app.qt._main import preparation
from tests.app.qt.hands import click, until


def test_the_game_in_view_comes_first_and_a_match_stops_the_rest(qtbot, open_window, monkeypatch):
    begun, stopped, finished = [], [], threading.Event()

    def compile_(games, stop):
        begun.append([game.name for game in games])
        while not (stop() or (finished.wait(0.005) and not games[1:])):
            pass
        stopped.append(stop())

    monkeypatch.setattr(preparation, "prepare_games", compile_)
    monkeypatch.setattr(preparation, "_SETTLE_MS", 10)
    (window := open_window()).prepare_ahead()
    until(qtbot, lambda: begun)
    window.start_screen.games.setCurrentRow(6)
    until(qtbot, lambda: begun[1:])
    finished.set()
    until(qtbot, lambda: begun[2:])
    assert begun[:2] == [["nineboard"], ["connect4"]]
    assert (len(begun[2]), "connect4" in begun[2]) == (12, False)
    click(window.start_screen.start)
    until(qtbot, lambda: stopped == [True, False, True])
