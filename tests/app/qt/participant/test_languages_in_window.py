"""Every screen that a participant or a player meets, in a made-up language."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QShortcut, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QMessageBox

from tandem.app.qt._common.preferences import remember
from tandem.app.qt._common.widgets import button
from tandem.app.qt._learning.history import HistoryScreen
from tandem.app.qt._learning.practice import PracticeScreen
from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.pages import StepPage
from tandem.app.qt._screens.adviser_lesson import AdviserLesson
from tandem.app.qt._screens.analysis import AnalysisScreen
from tandem.app.qt._screens.game_lesson import GameLesson
from tandem.games._language import ENGLISH, spoken_language, tr
from tandem.studies._common.languages import language_names, own_languages
from tandem.studies._protocol.presets import checks, preset
from tests.app.qt.hands import (
    ADVISER,
    all_text,
    choose_from_menu,
    click,
    click_board,
    click_item,
    dialog,
    lose,
    menu_of,
    on_top,
    point_at,
    setup,
    take_adviser_lesson,
    take_game_lesson,
    turn,
    until,
    why_not,
)
from tests.databases import locked
from tests.languages import MADE_UP, add_made_up_language, in_english, made_up
from tests.protocols import LIVE, PILOT, answers, go_through, write
from tests.trials import CSV, SURE, write_trials

pytestmark = pytest.mark.usefixtures("light_referee")


class Eye:
    """It gathers what is written in widgets, headers and plots, and what is painted."""

    def __init__(self, monkeypatch):
        self.texts, draw = set(), QPainter.drawText

        def drawn(painter, *arguments):
            self.texts.update(one for one in arguments if isinstance(one, str))
            return draw(painter, *arguments)

        monkeypatch.setattr(QPainter, "drawText", drawn)

    def look(self, window):
        window.grab()
        self.texts.update(all_text(window))
        for view in window.findChildren(QAbstractItemView):
            for role in (Qt.DisplayRole, Qt.ToolTipRole):
                headers = (view.model().headerData(n, Qt.Horizontal, role) for n in range(9))
                self.texts.update(str(header) for header in headers if header)
        self.texts.update(one.placeholderText() for one in window.findChildren(QLineEdit))

    def english(self, *besides):
        assert len(self.texts) > 20
        plain = (QTextDocumentFragment.fromHtml(text).toPlainText() for text in self.texts)
        return in_english(plain, besides)


@pytest.fixture
def eye(monkeypatch):
    add_made_up_language()
    return Eye(monkeypatch)


@pytest.fixture
def sit(qtbot, open_studies, open_study):
    def sit_(file, entrance=LIVE, at="consent"):
        study = open_study(file)
        go_through(session := study.admit(type(entrance)(entrance.kind, code="P1")), [at])
        (studies := open_studies(study)).run_session(session)
        until(qtbot, lambda: studies.session.page)
        return studies.session, study

    return sit_


def play_out(qtbot, eye, window):
    """Every stage of a match or a trial, with a request for advice wherever one can be made."""
    screen, step, seen = window.content, window.page.step, None

    def waits():
        now = screen.snapshot
        idle = now.persons_turn and not (now.advice and now.advice.running)
        return now is not seen and (now.ready or now.prompt or now.over or idle)

    while window.page.step == step:
        until(qtbot, lambda: window.page.step != step or waits())
        if window.page.step != step:
            return
        seen = now = screen.snapshot
        eye.look(window)
        if now.ready:
            screen.match.start(now)
        elif now.prompt:
            screen.match.rate(now, now.prompt.low)
        elif now.over:
            if screen.isEnabled():  # a trial without feedback has gone on by itself
                screen.again_requested.emit()
        else:
            screen.match.play(now, now.playable[0])


def sit_through(qtbot, eye, window):
    step, kinds = None, set()
    while "thanks" not in kinds:
        until(qtbot, lambda step=step: window.page.step != step and window.content.isEnabled())
        step, content = window.page.step, window.content
        kinds.add(step.kind)
        eye.look(window)
        if isinstance(content, MatchScreen):
            play_out(qtbot, eye, window)
        elif isinstance(content, StepPage) and step.kind != "thanks":
            blank = dict.fromkeys(answers(step), "")
            wrong = {one.name: one.choices[one.choices[0] == one.answer] for one in step.checks}
            nonsense = dict.fromkeys(blank, "x" * 5000)
            for typed in filter(None, (blank, wrong, nonsense)):
                if typed is not blank or any(one.required for one in step.questions):
                    content.complain(window._session.submit(step, typed).complaints)
                    eye.look(window)
            window._show(window._session.submit(step, answers(step)))
        elif step.kind != "thanks":
            content.finished.emit()
    return kinds


def own_texts():
    """The presets' texts are translated. A study's own are written in its language."""
    quick = preset("quick", "tiny")
    texts = {"consent": made_up("May we?"), "debriefing": made_up("That was all.")}
    return {"language": MADE_UP, "texts": texts, "questionnaires": quick["questionnaires"]}


def test_no_text_of_a_study_of_matches_escapes(qtbot, eye, sit, tmp_path):
    shown = ("best", "line", "reasons", "set", "categories", "numbers")
    conditions = [{"name": display, "display": display} for display in shown] + [
        {"name": "table", "steering": ["disable", "prioritise"], "aids": ["review", "plot"]},
        {"name": "contrast", "display": "contrast", "advice": "after-first-choice"},
        {"name": "alert", "display": "alert", "critical": 1.5, "time_limit": 600.5},
        {"name": "asked", "display": "best", "advice": "on-request", "uses": 2, "delay": 1.5},
        {"name": "choice", "display": "none", "control": "choice"},
        {"name": "narrowed", "display": "none", "control": "narrowed"},
        {"name": "coin", "display": "none", "control": "coin"},
    ]
    conditions = [one | {"assisted": True} for one in conditions]
    names = [one["name"] for one in conditions]
    file = write(
        tmp_path,
        **own_texts() | {"questionnaires": own_texts()["questionnaires"][:1]},
        design={"condition_order": "fixed", "lessons": ["game"]},
        checks=checks(["tictactoe"], ["adviser"]),
        conditions=[*conditions, {"name": "alone", "assisted": False}],
        groups=[{"name": "all", "training": ["alone"], "matches": names, "optional": ["alone"]}],
        payment={"base": 5.5, "per_point": 0.25, "currency": "€"},
    )
    window, _ = sit(file)
    assert sit_through(qtbot, eye, window) >= {"consent", "rules", "check", "lesson", "match"}
    assert eye.english() == []


def test_no_text_of_a_study_of_trials_escapes(qtbot, eye, sit, tmp_path):
    file = write_trials(
        tmp_path,
        {"advice": "after-first-choice"},
        {"choices": "two", "practice": 1},
        csv="".join(CSV.splitlines(True)[:4]),
        ratings=[SURE | {"text": made_up("Sure?")}],
        checks=[],
        **own_texts(),
    )
    window, _ = sit(file, PILOT)
    assert sit_through(qtbot, eye, window) >= {"questionnaire", "trial"}
    assert eye.english("PILOT-") == []


@pytest.mark.parametrize("at", ["consent", "match"])
def test_withdrawal_the_pin_and_a_failure_do_not_escape(qtbot, eye, sit, tmp_path, at):
    window, study = sit(write(tmp_path, **own_texts()), at=at)
    click(window.experimenter)
    click(dialog(window).yes)
    eye.look(window)
    dialog(window).reject()
    click(window.withdraw)
    eye.look(window)
    (box,) = window.findChildren(QMessageBox)
    with locked(study.path):
        click(next(one for one in box.buttons() if one is not box.defaultButton()))
        until(qtbot, window.retry.isVisible)
    eye.look(window)
    click(window.retry)
    until(qtbot, lambda: not window.unfulfilled)
    eye.look(window)
    assert eye.english(str(study.path)) == []
    window.quit()
    assert spoken_language() is ENGLISH


def close_dialogs(eye, window):
    eye.look(window)
    while shown := QApplication.activeModalWidget() or QApplication.activePopupWidget():
        eye.look(shown)
        shown.close()


def test_no_text_of_free_play_escapes(qtbot, eye, open_window, db):
    remember("language", MADE_UP)
    window = open_window()
    start = window.start_screen
    for row in (*range(10), 6):  # the built-in games, and Connect Four again
        start.games.setCurrentRow(row)
        eye.look(window)

    def visit(starter, kind):
        click(starter)
        screen = on_top(qtbot, window, kind)
        eye.look(window)
        return screen

    lesson = (screen := visit(start.learn, Screen)).findChild(GameLesson)
    lesson.tried.connect(lambda: eye.look(window))
    take_game_lesson(qtbot, lesson, up_to=3)
    click(screen.done)
    lesson = (screen := visit(start.learn_adviser, Screen)).findChild(AdviserLesson)
    lesson.tried.connect(lambda: eye.look(window))
    take_adviser_lesson(qtbot, lesson)
    click(screen.done)

    screen = visit(start.analyse, AnalysisScreen)
    until(qtbot, lambda: screen.analysis)
    eye.look(window)
    click(screen.set_up)
    eye.look(window)
    click(screen.done)
    click(start.paste)
    dialog(window).text.setPlainText("4 4 9")
    click(dialog(window).yes)
    until(qtbot, dialog(window).complaint.isVisible)
    close_dialogs(eye, window)

    window.begin(setup(adviser=ADVISER, opponent="level5"))
    turn(qtbot, match := window.match_screen)
    point_at(match.board.view, "1")
    eye.texts.update(menu := menu_of(match.board.view, "1"))
    choose_from_menu(match.board.view, "1", next(text for text in menu if "?" in text))
    why_not(qtbot, window)
    eye.look(window)
    click(match.actions_panel.resign)
    close_dialogs(eye, window)
    click_item(match.cooperation.table, "2")
    click_board(match, "1")
    lose(qtbot, match, db)
    until(qtbot, lambda: match.ending and not match.ending.summary.waiting)
    eye.look(window)
    screen = visit(match.ending.review, ReviewScreen)
    click(screen.view.reveal)
    for index in range(screen.moves.topLevelItemCount()):
        screen.go(index)
        eye.look(window)
    click(screen.done)
    screen = visit(match.ending.practise, PracticeScreen)
    until(qtbot, lambda: screen.view.trying)
    eye.look(window)
    click(screen.view.reveal)
    eye.look(window)
    click(screen.done)
    click(match.header.leave)
    visit(start.history, HistoryScreen)
    assert eye.english(*language_names().values()) == []


def choose(window, code):
    choice = window.start_screen.language
    choice.setCurrentIndex(choice.findData(code))
    choice.activated.emit(choice.currentIndex())


def test_a_language_is_chosen_at_once_and_remembered(open_window):
    window = open_window()
    window.start_screen.games.setCurrentRow(6)
    choose(window, "de")
    texts = all_text(window.start_screen)
    assert window.start_screen.start.text() == "Partie starten"
    assert window.start_screen.games.currentItem().text() == "Vier gewinnt"
    assert any(tr("This text is model-translated, and may have mistakes.") in t for t in texts)
    assert open_window().start_screen.start.text() == "Partie starten"


def test_a_faulty_language_is_named_and_changes_nothing(open_window):
    own_languages().mkdir(parents=True)
    (own_languages() / "de.po").write_text('msgid "{0} s"\nmsgstr "{1} s"\n')
    choose(window := open_window(), "de")
    assert "de.po, line 1: the translation has {1}" in window.trouble.message.text()
    assert window.start_screen.language.currentText() == "English"


@pytest.mark.parametrize(("system", "keys"), [("darwin", "Meta+H"), ("linux", "Ctrl+H")])
def test_a_mac_is_not_given_its_hide_key(qapp, monkeypatch, system, keys):
    monkeypatch.setattr("sys.platform", system)
    history = button("", print, keys="Ctrl+H")
    assert history.findChild(QShortcut).key().toString() == keys
