"""Working the window as a person does: by clicks and keys, and by looking."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QProgressBar,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from tandem.app.qt._common.form_dialog import FormDialog
from tandem.app.qt._learning.why_not import MoveComparison
from tandem.app.qt._reports.plots import PlotView
from tandem.games._language import tr
from tandem.studies._match.setup import free_play
from tests.databases import column

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
PLAIN = Qt.KeyboardModifier.NoModifier
ADVISER = "classic:simulations=3000"
PATIENCE = 90_000  # milliseconds; it only bounds a hang: compile before waiting


def setup(game="connect4", adviser=None, opponent="level1", **more):
    return free_play(game, opponent=opponent, adviser=adviser, seed=1, **more)


def click(button):
    assert button.isVisible()
    assert button.isEnabled()
    QTest.mouseClick(button, LEFT)


def press(key, modifier=PLAIN):
    assert QApplication.focusWidget(), "the keyboard leads nowhere"
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def click_item(view, text, modifier=PLAIN):
    model = view.model()
    (index,) = model.match(model.index(0, 0), Qt.DisplayRole, text, -1, Qt.MatchExactly)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())


def click_board(screen, move):
    for point in screen.board.view.click_points(move):
        QTest.mouseClick(screen.board.view, LEFT, PLAIN, point)


def answer(window, text):
    (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    click(next(button for button in box.buttons() if button.text() == text))


def dialog(window):
    (found,) = [found for found in window.findChildren(FormDialog) if found.isVisible()]
    return found


def give_pin(window, pin):
    QTest.keyClicks(dialog(window).findChild(QLineEdit), pin)
    click(dialog(window).yes)


def click_when_ready(qtbot, button):
    until(qtbot, lambda: button.isVisible() and button.isEnabled())
    click(button)


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


def turn(qtbot, screen, after=0, interval=1):
    """Wait until the match waits for the person or is over, and return what they see."""

    def waiting():
        now = screen.snapshot
        advised = not now.advice or (not now.advice.running and now.advice.interval == interval)
        waits = now.ending or (now.persons_turn and now.position.number > after and advised)
        return waits and not screen.board.view.animating

    until(qtbot, waiting)
    QApplication.processEvents()  # the board tells the other windows that it has caught up
    return screen.snapshot


def lose(qtbot, screen, db):
    """Play the first legal move to the end, and wait for the grades."""
    now = turn(qtbot, screen)
    while not now.ending:
        click_board(screen, now.position.state.legal_moves()[0])
        now = turn(qtbot, screen, after=now.position.number)
    waiting = """
    SELECT 1 FROM graded_moves WHERE match_id = ?1
    AND (q IS NULL OR label NOT NULL AND ?1 NOT IN (SELECT match_id FROM hindsight))
    """
    until(qtbot, lambda: not column(db, waiting, now.match_id))


def on_top(qtbot, window, kind):
    until(qtbot, lambda: isinstance(window.navigator.currentWidget(), kind))
    return window.navigator.currentWidget()


def point_at(board, move):
    at = QPointF(board.click_points(move)[0])
    event = QMouseEvent(
        QEvent.MouseMove, at, board.mapToGlobal(at), Qt.NoButton, Qt.NoButton, PLAIN
    )
    QApplication.sendEvent(board, event)


def _open_menu(board, move):
    point_at(board, move)
    at = board.click_points(move)[0]
    QApplication.sendEvent(
        board, QContextMenuEvent(QContextMenuEvent.Mouse, at, board.mapToGlobal(at))
    )
    return QApplication.activePopupWidget()


def menu_of(board, move):
    if menu := _open_menu(board, move):
        menu.close()
    return [action.text() for action in menu.actions()] if menu else []


def choose_from_menu(board, move, text):
    menu = _open_menu(board, move)
    (action,) = [action for action in menu.actions() if action.text() == text]
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())


def why_not(qtbot, window):
    """The comparison in view, once its searches are in."""
    (shown,) = [one for one in window.findChildren(MoveComparison) if one.isVisible()]
    cards = [card for card in (shown.asked, shown.advised) if card.isVisible()]
    until(qtbot, lambda: all(card.explanation for card in cards))
    return shown


def drawn(qtbot, pages):
    """The first plot of the section in view, once its picture is in."""
    view = pages.findChild(PlotView)
    until(qtbot, view.isVisible)
    pages.findChild(QScrollArea).ensureWidgetVisible(view)
    until(qtbot, lambda: view.image)
    return view


def all_text(window):
    """Every text that any widget, shown or not, could present to the eye or a screen reader."""
    roles = (Qt.DisplayRole, Qt.ToolTipRole, Qt.StatusTipRole, Qt.AccessibleTextRole)
    texts = []
    for widget in (window, *window.findChildren(QWidget)):
        texts += [widget.toolTip(), widget.statusTip(), widget.whatsThis(), widget.windowTitle()]
        texts += [widget.accessibleName(), widget.accessibleDescription()]
        if isinstance(widget, QLabel | QAbstractButton | QProgressBar):
            texts.append(widget.text())
        if isinstance(widget, QTextEdit):
            texts.append(widget.toPlainText())
        if isinstance(widget, QAbstractItemView):
            row = 0
            while widget.model().hasIndex(row, 0):
                cells = [widget.model().index(row, column) for column in range(8)]
                texts += [str(cell.data(role) or "") for cell in cells for role in roles]
                row += 1
    return [text for text in texts if text]


def choose_file(window, path):
    (chooser,) = [found for found in window.findChildren(QFileDialog) if found.isVisible()]
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def take_game_lesson(qtbot, lesson, up_to=None):
    """Rightly, until so many tasks are done."""
    last = False
    while not last and lesson.number != up_to:
        while not lesson.onward.isEnabled():
            until(qtbot, lambda: lesson.answers)
            right = next(move for move, answer in lesson.answers.items() if answer.right)
            for point in lesson.board.click_points(right):
                QTest.mouseClick(lesson.board, LEFT, PLAIN, point)
        last = lesson.onward.text() != tr("Next task")
        click(lesson.onward)


def take_adviser_lesson(qtbot, lesson):
    """Up to its last button. Returns the tasks that it found done."""
    done, screen = [], lesson.match
    lesson.tried.connect(lambda detail: done.append(detail.split()[1]))
    panel = screen.cooperation
    for number, step in enumerate(lesson._steps, 1):
        until(qtbot, lambda: screen.snapshot.advice and not screen.snapshot.advice.running)
        if step.task in ("disable", "prioritise"):
            click_item(panel.table, "1" if step.task == "disable" else "2")
        if step.task == "play":
            click_board(screen, "4")
        else:
            click_when_ready(qtbot, getattr(panel, step.task, lesson.onward))
        until(qtbot, lambda number=number: lesson.number == number)
    return done


def choose_tab(bar, title):
    index = [bar.tabText(n) for n in range(bar.count())].index(title)
    QTest.mouseClick(bar, Qt.LeftButton, pos=bar.tabRect(index).center())
