import random
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget

from tests.app.qt.hands import (
    ADVISER,
    CTRL,
    all_text,
    answer,
    click,
    click_board,
    click_item,
    press,
    setup,
    turn,
    until,
)
from tests.databases import column, rows
from tests.reference import GAMES

EVALUATION = re.compile(r"%|\d\.\d|\bQ\b|Advice|simulations|proven|(wins|loses) in|rank|mistake")


def play_out(qtbot, screen, make_move):
    """Return the moves that the person meant to make."""
    now, meant = turn(qtbot, screen), []
    while not now.ending:
        meant.append(make_move(now))
        now = turn(qtbot, screen, after=now.position.number)
    return meant


def assert_stored(db, screen, meant):
    now = screen.snapshot
    assert column(db, "SELECT move FROM graded_moves ORDER BY ply") == meant
    assert column(db, "SELECT result FROM matches") == [now.ending.result]
    history = screen.actions_panel.history
    assert [history.topLevelItem(n).text(2) for n in range(history.topLevelItemCount())] == (
        now.position.moves
    )
    verdict = {now.setup.person: "You won", "draw": "It is a draw"}.get(
        now.ending.result, "You lost"
    )
    assert screen.board.status.text() == verdict


@pytest.mark.parametrize("game", GAMES)
def test_an_unassisted_match_by_clicks_on_the_board(qtbot, open_window, db, game):
    screen, chooser = open_window(setup(game, person="second")).match_screen, random.Random(1)

    def make_move(now):
        move = chooser.choice(now.position.state.legal_moves())
        click_board(screen, move)
        return move

    assert_stored(db, screen, play_out(qtbot, screen, make_move))


@pytest.mark.parametrize("game", ["nineboard", "inverted-pentago"])
def test_an_assisted_match_by_clicks(qtbot, open_window, db, game):
    screen = open_window(setup(game, ADVISER)).match_screen
    panel = screen.cooperation

    def make_move(now):
        if len(panel.table.moves()) > 1:
            click_item(panel.table, panel.table.moves()[-1])
            click(panel.disable)
        click(panel.simulate)
        best = turn(qtbot, screen, interval=2).advice.analysis.best
        assert panel.headline.text() == f"Advice: {best}"
        click_item(panel.table, best)
        click(screen.actions_panel.play)
        return best

    meant = play_out(qtbot, screen, make_move)
    assert_stored(db, screen, meant)
    assert column(db, "SELECT best FROM advice WHERE interval = 2 ORDER BY ply") == meant


def test_an_assisted_match_by_keys_from_the_start_screen(qtbot, open_window, db):
    window = open_window()
    for _ in range(9):  # to Tic-Tac-Toe, whose adviser has proven everything at once
        press(Qt.Key_Down)
    press(Qt.Key_Return)
    screen = window.match_screen

    def make_move(now):
        press(Qt.Key_R, CTRL)
        turn(qtbot, screen, interval=2)
        press(Qt.Key_3, CTRL)
        press(Qt.Key_Space)
        move = screen.cooperation.table.moves()[0]
        press(Qt.Key_Return)
        return move

    assert_stored(db, screen, play_out(qtbot, screen, make_move))
    assert screen.snapshot.ending.result != "second"


@pytest.mark.parametrize("way", ["board", "actions"])
def test_an_unassisted_match_by_keys(qtbot, open_window, db, way):
    screen = open_window(setup("connect4")).match_screen

    def make_move(now):
        move = now.position.state.legal_moves()[-1]
        if way == "board":
            press(move)
        else:
            press(Qt.Key_2, CTRL)
            press(Qt.Key_End)
            press(Qt.Key_Return)
        return move

    assert_stored(db, screen, play_out(qtbot, screen, make_move))


@pytest.mark.parametrize("assisted", [False, True])
def test_only_assisted_play_shows_an_evaluation(qtbot, open_window, db, assisted):
    """The assisted case shows that this search of the widgets does find one."""
    window, leaks = open_window(setup("nineboard", ADVISER if assisted else None)), set()
    screen = window.match_screen

    def make_move(now):
        until(qtbot, lambda: not rows(db, "SELECT * FROM graded_moves WHERE q IS NULL"))
        move = now.position.state.legal_moves()[0]
        click_item(screen.actions_panel.legal, move)
        leaks.update(filter(EVALUATION.search, all_text(screen)))
        # Not even the order of the moves says anything.
        listed = screen.actions_panel.legal
        assert [listed.item(n).text() for n in range(listed.count())] == sorted(
            now.position.state.legal_moves()
        )
        click(screen.actions_panel.play)
        return move

    play_out(qtbot, screen, make_move)
    assert bool(leaks) == assisted, leaks
    titles = [dock.windowTitle() for dock in window.findChildren(QDockWidget)]
    assert titles == ["Board", "Actions", "Cooperation"][: 2 + assisted]


def test_the_start_screen_sets_up_what_was_chosen(qtbot, open_window, db):
    window = open_window()
    start = window.start_screen
    click_item(start.games, "Reversi")
    assert "Have more discs" in " ".join(all_text(start))
    for choice in (start.side.buttons["second"], start.opponent.buttons["paper"]):
        click(choice)
    click(start.mode.buttons["unassisted"])
    assert not start.clock.isEnabled()
    click(start.start)
    turn(qtbot, window.match_screen)
    assert rows(db, "SELECT game, person_side, assisted FROM matches") == [
        {"game": "reversi", "person_side": "second", "assisted": 0}
    ]
    assert rows(db, "SELECT profile, simulations FROM engines WHERE role = 'opponent'") == [
        {"profile": "classic", "simulations": 50_000}
    ]


def test_leave_resume_resign_and_play_again(qtbot, open_window, db):
    window = open_window(setup())
    turn(qtbot, window.match_screen)
    click_board(window.match_screen, "4")
    moves = turn(qtbot, window.match_screen, after=1).position.moves
    click(window.match_screen.header.leave)
    until(qtbot, window.start_screen.resume.isVisible)
    assert (
        "Connect Four  ·  Unassisted  ·  at move 3" in window.start_screen.unfinished.item(0).text()
    )
    click(window.start_screen.resume)
    screen = window.match_screen
    assert turn(qtbot, screen).position.moves == moves

    click(screen.actions_panel.resign)
    answer(window, "Cancel")
    assert column(db, "SELECT result FROM matches") == [None]
    click(screen.actions_panel.resign)
    answer(window, "Resign")
    until(qtbot, lambda: screen.board.status.text() == "You resigned")
    click(screen.header.again)
    assert turn(qtbot, window.match_screen).position.moves == []
    assert column(db, "SELECT result FROM matches ORDER BY rowid") == ["second", None]
    assert len(set(column(db, "SELECT seed FROM engines"))) == 4
