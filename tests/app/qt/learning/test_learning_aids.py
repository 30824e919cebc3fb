"""Each aid of free play, by clicks and keys."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from tandem.app.qt._boards.keys import KeysDialog
from tandem.app.qt._common.theme import COLOURS, apply_theme
from tandem.app.qt._learning.history import HistoryScreen
from tandem.app.qt._learning.practice import PracticeScreen
from tandem.app.qt._learning.review import ReviewScreen
from tandem.engine._mcts.warming import warm_up
from tandem.games import load
from tandem.studies._match.setup import Branch
from tandem.studies._play.live import LiveMatch
from tandem.studies._play.review import nearly_best
from tests.app.qt.hands import (
    CTRL,
    LEFT,
    PATIENCE,
    PLAIN,
    all_text,
    choose_from_menu,
    click,
    click_board,
    dialog,
    lose,
    on_top,
    point_at,
    press,
    setup,
    turn,
    until,
    why_not,
)
from tests.databases import column, rows

STRONG = "strong:simulations=9000"


@pytest.fixture
def threatened(qtbot, open_window):
    """Connect Four after 4 4 5, where only 3 and 6 do not lose."""
    window = open_window()
    window.begin(setup(adviser=STRONG, person="second"), Branch("play-on", None, ("4", "4", "5")))
    turn(qtbot, window.match_screen)
    return window


@pytest.fixture
def lost(qtbot, open_window, db):
    window = open_window(setup(opponent="level5"))
    lose(qtbot, window.match_screen, db)
    return window


def uses(qtbot, window, db, aid):
    until(qtbot, lambda: not window.navigator.logger.busy)
    return [
        tuple(row.values())
        for row in rows(db, "SELECT action, move FROM aid_uses WHERE aid = ? ORDER BY rowid", aid)
    ]


def test_advice_is_drawn_on_the_board(qtbot, threatened, db):
    screen = threatened.match_screen
    view, analysis = screen.board.view, screen.snapshot.advice.analysis
    hints = {hint.move: hint for hint in view.hints}
    assert {move for move, hint in hints.items() if hint.figure} == {"3", "6"}
    assert [hints[move].proven for move in "12457"] == ["loss"] * 5
    assert [move for move, hint in hints.items() if hint.best] == [analysis.best]
    assert hints["1"].loss == analysis.of(analysis.best).q
    with_advice = view.grab().toImage()
    press(Qt.Key_B, CTRL)
    assert (list(view.hints), view.grab().toImage() != with_advice) == ([], True)
    assert uses(qtbot, threatened, db, "board") == [("shown", None)]


def test_only_the_top_few_have_figures_and_the_barely_tried_are_faint(qtbot, open_window):
    screen = open_window(setup("nineboard", "strong:simulations=30000")).match_screen
    analysis = turn(qtbot, screen).advice.analysis
    hints = sorted(screen.board.view.hints, key=lambda hint: analysis.of(hint.move).visits)
    assert sum(bool(hint.figure) for hint in hints) == 3
    assert hints[0].certainty < 0.7 < hints[-1].certainty


def test_steering_from_the_board(qtbot, threatened, db):
    screen = threatened.match_screen
    for entry in ("Disable 1", "Prioritise 3", "Keep only 6"):
        before = screen.snapshot.advice.steering
        choose_from_menu(screen.board.view, entry[-1], entry)
        until(qtbot, lambda before=before: screen.snapshot.advice.steering != before)
    screen.actions_panel.legal.setCurrentRow(0)
    QTest.keyClick(screen.board.view, Qt.Key_F10, Qt.ShiftModifier)
    assert QApplication.activePopupWidget().actions()[0].text() == "Enable 1"
    QApplication.activePopupWidget().close()
    assert column(db, "SELECT action FROM steering") == ["disable", "prioritise", "disable"]
    assert [hint.move for hint in screen.board.view.hints if not hint.disabled] == ["6"]
    assert uses(qtbot, threatened, db, "board")[1:] == [("steered", move) for move in "136"]


def test_a_line_is_stepped_through_by_the_person_and_changes_nothing(qtbot, threatened, db):
    screen = threatened.match_screen
    view, now, stepper = screen.board.view, screen.snapshot, screen.overlay.stepper
    point_at(view, "1")
    until(qtbot, lambda: stepper.line[:1] == ("1",))
    assert (len(stepper.line), view.line.moves) == (4, [])
    press(Qt.Key_Right, CTRL)
    point_at(view, "3")
    click(stepper.onward)
    assert view.line.moves == list(stepper.line[:2])
    click(stepper.back)
    assert view.line.moves == ["1"]
    click_board(screen, "6")  # this click only leaves the line
    assert (view.line.moves, screen.saving, screen.snapshot.position) == ([], False, now.position)
    click_board(screen, "6")
    assert turn(qtbot, screen, after=4).position.moves[:4] == ["4", "4", "5", "6"]
    assert ("shown", "1") in uses(qtbot, threatened, db, "lines")


def test_a_reason_is_said_and_marked_until_it_is_switched_off(qtbot, threatened, db):
    screen = threatened.match_screen
    view, caption = screen.board.view, screen.overlay.caption
    point_at(view, "1")
    until(qtbot, lambda: caption.text().startswith("About column 1: It lets red make a double"))
    assert view.reasons[0].cells == ("c6", "b6", "f6")
    assert ("shown", "1") in uses(qtbot, threatened, db, "reasons")
    press(Qt.Key_I, CTRL)
    assert (caption.text(), list(view.reasons)) == ("", [])


def test_why_not_compares_the_move_with_the_advice_beside_the_board(qtbot, threatened, db):
    screen = threatened.match_screen
    screen.actions_panel.legal.setCurrentRow(0)
    press(Qt.Key_Y, CTRL)
    shown, view = why_not(qtbot, threatened), screen.board.view
    assert shown.window() is threatened
    assert (view.isVisible(), screen.cooperation.table.isVisible()) == (True, False)
    assert shown.asked.headline.text() == "Playing column 1 loses by force within 4 moves."
    assert "double threat" in shown.asked.reasons.text()
    assert shown.advised.explanation.line[0] == screen.snapshot.advice.analysis.best
    shown.asked.steps.setCurrentRow(3)
    assert tuple(view.line.moves) == shown.asked.explanation.line
    click(shown.done)
    assert (view.line.moves, screen.cooperation.table.isVisible()) == ([], True)
    assert uses(qtbot, threatened, db, "why-not") == [("opened", "1")]


def test_review_and_try_again(qtbot, lost, db):
    press(Qt.Key_R, CTRL | Qt.ShiftModifier)
    screen = on_top(qtbot, lost, ReviewScreen)
    query = "SELECT ply FROM grades WHERE label IN ('mistake', 'blunder') ORDER BY ply"
    view, mistakes = screen.view, column(db, query)
    assert list(screen.graph.crosses.xData) == mistakes
    own = "SELECT iif(ply % 2, q, 100 - q) FROM hindsight ORDER BY ply"
    assert list(screen.graph.curve.yData) == column(db, own)
    press(Qt.Key_U, CTRL)
    assert [view.index + 1] == column(db, "SELECT ply FROM hindsight WHERE turning_point")
    assert f"The turning point was move {view.index + 1}," in screen.summary.turning.text()
    QTest.mouseClick(screen.graph.canvas.viewport(), LEFT, PLAIN, screen.graph.point_of(3))
    assert view.caption.text().startswith("Move 4: the opponent played")
    press(Qt.Key_End)
    for ply in reversed(mistakes):
        press(Qt.Key_Up, CTRL)
        assert view.index + 1 == ply

    analysis, played = screen.review.analyses[view.index], screen.review.played(view.index)
    good = [stats.move for stats in analysis.moves if nearly_best(analysis, stats.move)][-1]
    press(Qt.Key_T, CTRL)
    assert view.caption.text() == f"Red to move. Find a better move than column {played}"
    QTest.keyClick(view.board, played)
    until(qtbot, lambda: view.board.line.moves)
    assert view.board.line.moves[0] == played
    assert view.overlay.stepper.text.text().startswith("Refutation:")
    assert [hint.move for hint in view.board.hints] == [played]
    assert "better move was" not in view.details.text()
    QTest.keyClick(view.board, Qt.Key_Escape)
    QTest.keyClick(view.board, good)
    assert view.caption.text() == f"Yes, column {good} is right"
    assert f"In the game, you played column {played}. That was a" in view.details.text()
    assert f"The better move was column {analysis.best}." in view.details.text()
    assert uses(qtbot, lost, db, "try-again") == [
        ("begun", None),
        ("missed", played),
        ("solved", good),
    ]
    click(screen.done)
    assert lost.navigator.currentWidget() is lost.match_screen


def test_a_stored_match_is_reviewed_charted_and_practised(qtbot, lost, db):
    click(lost.match_screen.header.leave)
    press(Qt.Key_H, CTRL)
    history = on_top(qtbot, lost, HistoryScreen)
    (loss,) = column(db, "SELECT avg(loss) FROM grades WHERE choice_matters")
    assert list(history.chart.curves[False].yData) == [loss]
    press(Qt.Key_Return)
    click(on_top(qtbot, lost, ReviewScreen).done)

    click(history.practise)
    practice = on_top(qtbot, lost, PracticeScreen)
    until(qtbot, lambda: practice.view.trying)
    view, mistakes = practice.view, column(db, "SELECT ply FROM grades WHERE NOT good ORDER BY ply")
    assert view.index + 1 == mistakes[0]
    QTest.keyClick(view.board, view.review.analyses[view.index].best)
    assert [action for action, _ in uses(qtbot, lost, db, "practice")] == ["begun", "solved"]
    assert [one.ply for one in lost._service.history.mistakes(load("connect4"))] == [
        *mistakes[1:],
        mistakes[0],
    ]


def test_taking_back_loses_no_move_even_after_the_end(qtbot, lost, db):
    ended = lost.match_screen.snapshot
    for undone in (2, 4):
        press(Qt.Key_Z, CTRL)
        assert turn(qtbot, lost.match_screen).position.moves == ended.position.moves[:-undone]
    stored = column(db, "SELECT move FROM moves WHERE match_id = ? ORDER BY ply", ended.match_id)
    assert stored == ended.position.moves
    assert [match.id for match in lost._service.unfinished()] == [
        lost.match_screen.snapshot.match_id
    ]


def test_copy_paste_and_play_on(qtbot, lost):
    moves = lost.match_screen.snapshot.position.moves
    click(lost.match_screen.actions_panel.copy)
    assert QApplication.clipboard().text() == f"connect4: {' '.join(moves)}"
    click(lost.match_screen.header.leave)
    click(lost.start_screen.mode.buttons["unassisted"])
    press(Qt.Key_V, CTRL)
    click(dialog(lost).yes)
    screen = on_top(qtbot, lost, ReviewScreen)
    with qtbot.waitActive(lost):
        lost.activateWindow()
    until(qtbot, lambda: len(screen.review.analyses) == len(moves))
    for _ in range(3):
        press(Qt.Key_Right)
    press(Qt.Key_G, CTRL)
    now = turn(qtbot, lost.match_screen)
    assert (now.position.moves, now.setup.person) == (moves[:3], "second")

    click(lost.match_screen.header.leave)
    QApplication.clipboard().setText("connect4: 4 <b>")
    click(lost.start_screen.paste)
    click(dialog(lost).yes)
    until(qtbot, lambda: "move 2: '<b>'" in dialog(lost).complaint.text())
    assert dialog(lost).text.toPlainText() == "connect4: 4 <b>"


def start(window, mode):
    window.start_screen.games.setCurrentRow(9)  # Tic-Tac-Toe
    click(window.start_screen.mode.buttons[mode])
    click(window.start_screen.start)
    return window.match_screen


def test_two_people_at_one_board(qtbot, open_window, db):
    screen = start(open_window(), "people")
    for number, move in enumerate(["a1", "a2", "b1", "b2", "c1"]):
        turn(qtbot, screen, after=number)
        assert screen.board.status.text() == f"{('Crosses', 'Noughts')[number % 2]} to move"
        click_board(screen, move)
    until(qtbot, lambda: screen.board.status.text() == "Crosses won")
    assert column(db, "SELECT player FROM moves") == ["guest"] * 5


def test_two_engines_can_be_watched_and_paused(qtbot, open_window, db, monkeypatch):
    paused, asked, is_held = threading.Event(), [], LiveMatch._is_held

    def once_paused(match):
        """Or the game could be over before anyone can press a button."""
        paused.wait(PATIENCE / 1000)
        asked.append(is_held(match))
        return asked[-1]

    monkeypatch.setattr(LiveMatch, "_is_held", once_paused)
    screen = start(open_window(), "engines")
    screen.actions_panel.pause.click()
    paused.set()
    until(qtbot, lambda: screen.snapshot.position and len(asked) > 3)
    assert (screen.snapshot.position.moves, column(db, "SELECT move FROM moves")) == ([], [])
    click(screen.actions_panel.pause)
    until(qtbot, lambda: screen.snapshot.ending)
    assert set(column(db, "SELECT player FROM moves")) == {"stand-in", "opponent"}
    assert [line.split()[3] for line in screen.board.evaluations.text().splitlines()] == [
        "crosses",
        "noughts",
    ]
    last = screen.actions_panel.history.topLevelItem(len(screen.snapshot.position.moves) - 1)
    assert last.text(3) == ("50%" if screen.snapshot.ending.result == "draw" else "100%")


def test_a_level_is_suggested_from_recent_results(qtbot, lost, db):
    click(lost.match_screen.header.again)
    lose(qtbot, lost.match_screen, db)
    click(lost.match_screen.header.leave)
    lost.start_screen.games.setCurrentRow(6)
    click(lost.start_screen.mode.buttons["unassisted"])
    until(qtbot, lambda: "Suggested: level 4. You won 0 of your last 2" in " ".join(all_text(lost)))


def test_the_theme_and_the_layout_are_remembered(qtbot, qapp, open_window):
    window = open_window()
    dark = dict(COLOURS)
    press(Qt.Key_T, CTRL)
    apply_theme(qapp)
    assert dark != COLOURS
    press(Qt.Key_T, CTRL)
    screen = start(window, "unassisted")
    turn(qtbot, screen)
    screen.docks[1].setFloating(True)
    window.close()
    screen = start(open_window(), "unassisted")
    turn(qtbot, screen)
    assert screen.docks[1].isFloating()


def test_every_screen_fits_720p_names_its_controls_and_lists_its_keys(qtbot, open_window, db):
    window = open_window(setup(adviser=STRONG, opponent="level5"))

    def check(key):
        assert (window.width(), window.height()) == (1280, 720)
        assert window.minimumSizeHint().height() <= 660  # the rest is for a title bar and a panel
        for widget in window.navigator.currentWidget().findChildren(QWidget):
            if (
                widget.isVisible()
                and widget.focusPolicy() & Qt.TabFocus
                and not widget.focusProxy()
            ):
                named = isinstance(widget, QAbstractButton) and widget.text()
                assert named or widget.accessibleName(), widget
        press(Qt.Key_F2)
        (keys,) = [
            d for d in window.findChildren(QDialog) if isinstance(d, KeysDialog) and d.isVisible()
        ]
        assert key in keys.keys
        keys.close()
        with qtbot.waitActive(window):
            window.activateWindow()

    turn(qtbot, window.match_screen)
    check("Ctrl+D")
    lose(qtbot, window.match_screen, db)
    until(qtbot, lambda: window.match_screen.ending)
    check("Ctrl+M")
    click(window.match_screen.header.afterwards["review"])
    click_back = on_top(qtbot, window, ReviewScreen).done
    check("Ctrl+Down")
    press(Qt.Key_V, CTRL | Qt.ShiftModifier)
    check("Ctrl+Shift+N")
    click(window.navigator.currentWidget().done)
    click(click_back)
    click(window.match_screen.header.leave)
    check("Ctrl+V")
    click(window.start_screen.history)
    history = on_top(qtbot, window, HistoryScreen)
    check("Ctrl+M")
    click(history.practise)
    practice = on_top(qtbot, window, PracticeScreen)
    until(qtbot, lambda: practice.view.trying)
    check("Ctrl+H")


def test_the_learned_advice_is_shown_and_stored_with_the_hash_of_its_weights(
    qtbot, open_window, db
):
    warm_up(load("reversi"), learned=True)
    screen = open_window(setup("reversi", "learned:simulations=3000")).match_screen
    analysis = turn(qtbot, screen).advice.analysis
    assert [hint.move for hint in screen.board.view.hints if hint.best] == [analysis.best]
    assert column(
        db, "SELECT json_extract(parameters, '$.hash') FROM engines WHERE role = 'adviser'"
    ) == [load("reversi").about.weights]
    stored = {row["move"]: row["q"] for row in rows(db, "SELECT move, q FROM advice_moves")}
    assert stored == {stats.move: stats.q for stats in analysis.moves}
