"""The lessons, the analysis board, the end of a match, and practice."""

import pytest
from PySide6.QtTest import QTest

from tandem.app.qt._boards.paint import centre
from tandem.app.qt._learning.history import HistoryScreen
from tandem.app.qt._learning.practice import PracticeScreen
from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._screens.adviser_lesson import AdviserLesson
from tandem.app.qt._screens.analysis import AnalysisScreen
from tandem.app.qt._screens.game_lesson import GameLesson
from tandem.games._core import Cell
from tandem.studies._play.review import nearly_best
from tests.app.qt.hands import (
    ADVISER,
    LEFT,
    PLAIN,
    answer,
    choose_file,
    click,
    click_board,
    dialog,
    lose,
    on_top,
    setup,
    take_adviser_lesson,
    take_game_lesson,
    turn,
    until,
)
from tests.databases import column
from tests.walks import after


@pytest.fixture
def window(open_window):
    window = open_window()
    window.start_screen.games.setCurrentRow(6)  # Connect Four
    return window


def play(board, move):
    QTest.mouseClick(board, LEFT, PLAIN, board.click_points(move)[0])


def test_a_games_lesson_explains_a_wrong_try_and_leads_to_a_match(qtbot, window):
    click(window.start_screen.learn)
    lesson = on_top(qtbot, window, Screen).findChild(GameLesson)
    take_game_lesson(qtbot, lesson, up_to=2)
    until(qtbot, lambda: lesson.answers)
    for _ in range(2):
        play(lesson.board, "1")
    assert lesson.feedback.text().startswith("It lets yellow win with column 3.")
    assert not lesson.onward.isEnabled()
    click(lesson.show_me)
    assert [hint.move for hint in lesson.board.hints] == ["3"]
    take_game_lesson(qtbot, lesson)
    assert turn(qtbot, window.match_screen).setup.opponent.engine.name == "level1"


def test_the_advisers_lesson_takes_real_steering_and_stores_nothing(qtbot, window, db):
    click(window.start_screen.learn_adviser)
    screen = on_top(qtbot, window, Screen)
    done = take_adviser_lesson(qtbot, screen.findChild(AdviserLesson))
    assert done == ["read", "disable", "simulate", "prioritise", "simulate", "play"]
    click(screen.done)
    assert column(db, "SELECT id FROM matches") == []


def test_variations_are_tried_from_any_move_and_the_match_is_untouched(qtbot, open_window):
    window = open_window(setup(adviser=ADVISER))
    turn(qtbot, match := window.match_screen)
    click_board(match, "4")
    moves, history = turn(qtbot, match, after=2).position.moves, match.actions_panel.history
    QTest.mouseClick(
        history.viewport(), LEFT, PLAIN, history.visualItemRect(history.topLevelItem(0)).center()
    )
    screen, other = on_top(qtbot, window, AnalysisScreen), "1" if moves[1] != "1" else "7"
    for move in (other, "4", other, "4", other):
        play(screen.board, move)
    until(qtbot, lambda: screen.analysis)
    assert (screen.status.text(), screen.advice.text()) == ("Red to move", "Advice: column 4")
    click(screen.come_back)
    assert (screen.variations.position.moves, screen.variations.line[-1].moves) == (["4"], moves)
    play(screen.board, other)
    assert len(screen.variations.line[-1].moves) == 6
    click(screen.done)
    assert match.snapshot.position.moves == moves


def test_an_unassisted_match_has_no_analysis_until_it_is_over(qtbot, open_window, db):
    turn(qtbot, match := open_window(setup(opponent="level5")).match_screen)
    assert not match.actions_panel.analyse.isEnabled()
    lose(qtbot, match, db)
    assert match.actions_panel.analyse.isEnabled()


def test_a_position_is_set_up_saved_and_opened_again(qtbot, window, tmp_path):
    click(window.start_screen.analyse)
    screen = on_top(qtbot, window, AnalysisScreen)
    click(screen.set_up)
    panel, board = screen.setting_up, screen.board

    def put(column, row):
        at = board._viewport().transform.map(centre(board._style.layout.cell(Cell(column, row))))
        QTest.mouseClick(board, LEFT, PLAIN, at.toPoint())

    put(3, 4)
    click(panel.done)
    assert "column 4 has nothing under it" in panel.complaint.text()
    put(3, 4)
    put(3, 5)
    click(panel.done)
    play(board, "5")
    assert screen.variations.position.state == after("connect4", "4 5")
    click(screen.save)
    choose_file(window, file := tmp_path / "game.txt")
    until(qtbot, file.exists)
    click(screen.done)
    click(window.start_screen.paste)
    click(dialog(window).file)
    choose_file(window, file)
    until(qtbot, lambda: "then 5" in dialog(window).text.toPlainText())
    click(dialog(window).yes)
    assert on_top(qtbot, window, ReviewScreen).review.positions[-1].state == after(
        "connect4", "4 5"
    )


def test_a_match_ends_on_its_summary_and_the_review_holds_still(qtbot, open_window, db):
    window = open_window(setup(adviser=ADVISER, opponent="level5"))
    lose(qtbot, match := window.match_screen, db)
    until(qtbot, lambda: match.ending and not match.ending.summary.waiting)
    summary = match.ending.summary
    labels = column(db, "SELECT label FROM hindsight ORDER BY ply")
    counts = {
        label: int(cell.text()) for (who, label), cell in summary.counts.items() if who == "You"
    }
    assert counts == {label: labels[::2].count(label) for label in counts}
    assert summary.title.text() == "You lost"
    click(match.ending.review)
    screen = on_top(qtbot, window, ReviewScreen)
    assert [screen.view.index + 1] == column(db, "SELECT ply FROM hindsight WHERE turning_point")
    assert "The adviser had advised another move." in screen.view.details.text()
    click(screen.view.reveal)
    (advised,) = column(db, "SELECT best FROM advice WHERE ply = ?", screen.view.index + 1)
    assert f"The adviser had advised column {advised}." in screen.view.details.text()
    places = set()
    for index, label in enumerate(labels):
        screen.moves.setCurrentItem(item := screen.moves.topLevelItem(index))
        qtbot.wait(1)
        assert (screen.view.index, item.text(3)) == (index, label)
        buttons = screen.onward, screen.later, screen.view.reveal
        places.add(tuple(one.mapTo(window, one.rect().center()).toTuple() for one in buttons))
    assert len(places) == 1


def test_a_missed_mistake_comes_back_and_fresh_puzzles_follow(qtbot, open_window, db):
    window = open_window(setup(opponent="level5"))
    lose(qtbot, match := window.match_screen, db)
    until(qtbot, lambda: match.ending)
    click(match.ending.practise)
    screen, served = on_top(qtbot, window, PracticeScreen), []
    view = screen.view
    while not (served[1:] and served[-1] == served[0]):
        until(qtbot, lambda: view.trying)
        assert " to move. Find " in view.caption.text()
        served.append((view.review.match_id, view.index))
        if len(served) == 1:
            click(view.reveal)
        else:
            play(view.board, view.review.analyses[view.index].best)
        click(screen.onward)
    assert len(served) == 4
    screen._waiting.clear()
    until(qtbot, lambda: view.trying)
    if view.review.match_id:
        click(screen.onward)
    until(qtbot, lambda: "fresh puzzle, which" in screen.count.text())
    analysis = view.review.analyses[view.index]
    assert (
        0
        < 2 * sum(nearly_best(analysis, one.move) for one in analysis.moves)
        <= len(analysis.moves)
    )


@pytest.fixture
def left(qtbot, open_window):
    window = open_window(setup())
    turn(qtbot, window.match_screen)
    click_board(window.match_screen, "4")
    turn(qtbot, window.match_screen, after=2)
    click(window.match_screen.header.leave)
    until(qtbot, window.start_screen.unfinished.isVisible)
    return window


def test_an_unfinished_match_is_discarded_and_its_moves_stay(qtbot, left, db):
    click(left.start_screen.discard)
    answer(left, "Discard")
    until(qtbot, lambda: not left.start_screen.unfinished.isVisible())
    assert len(column(db, "SELECT move FROM moves")) == 2


def test_an_unassisted_match_that_is_reviewed_cannot_be_resumed(qtbot, left):
    click(left.start_screen.history)
    click(on_top(qtbot, left, HistoryScreen).review)
    answer(left, "Cancel")
    assert left._service.unfinished()
    click(left.navigator.currentWidget().review)
    answer(left, "End it and review")
    click(on_top(qtbot, left, ReviewScreen).done)
    until(qtbot, lambda: not left.start_screen.unfinished.isVisible())
    assert left._service.unfinished() == []
