"""A participant tries every way to every aid, and gets only those of their condition."""

from typing import get_args

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tandem.app.qt._boards import BoardView
from tandem.app.qt._learning.graph import EvaluationGraph
from tandem.app.qt._learning.overlay import AdviceOverlay
from tandem.app.qt._learning.practice import PracticeScreen
from tandem.app.qt._learning.progress import ProgressChart
from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._learning.why_not import MoveComparison
from tandem.app.qt._match.cooperation.plot import QPlot
from tandem.studies._match.support import Aid
from tests.app.qt.hands import (
    CTRL,
    all_text,
    click,
    click_board,
    lose,
    menu_of,
    point_at,
    press,
    turn,
    until,
)
from tests.databases import column
from tests.protocols import LIVE, go_through, write

EVERY = set(get_args(Aid))
SHIFTED = CTRL | Qt.ShiftModifier
WORDS = {
    "why-not": "Why not",
    "lines": "Expected:",
    "reasons": "About column",
    "review": "Review",
    "try-again": "Try again",
    "practice": "Practise",
    "take-back": "Take back",
}


@pytest.fixture
def sit(qtbot, open_studies, open_study, tmp_path):
    def sit_(aids, training=False, **condition):
        file = write(
            tmp_path,
            design={"games": ["connect4"]},
            opponent={"engine": "strong", "simulations": 400},
            adviser={"engine": "strong", "simulations": 3000},
            conditions=[{"name": "c", "assisted": True, "aids": sorted(aids)} | condition],
            groups=[{"name": "all", "training": ["c"] * training, "matches": ["c"]}],
        )
        study = open_study(file)
        session = study.admit(LIVE)
        go_through(session, ["match"])
        studies = open_studies(study)
        studies.run_session(session)
        window = studies.session
        until(qtbot, lambda: window.isActiveWindow() and window.page)
        turn(qtbot, window.content)
        return Prober(qtbot, window, study.store.path)

    return sit_


class Prober:
    """Collects each aid of which anything can be seen: a panel, a text, a graph or a mark."""

    def __init__(self, qtbot, window, db):
        self.qtbot, self.window, self.db, self.seen = qtbot, window, db, set()

    @property
    def top(self):
        return self.window.navigator.currentWidget()

    def look(self):
        def at_rest():
            navigator, overlays = self.window.navigator, self.window.findChildren(AdviceOverlay)
            dwelling = any(overlay._dwell.isActive() for overlay in overlays)
            return not (dwelling or navigator.tasks.busy or navigator.logger.busy)

        QApplication.processEvents()
        until(self.qtbot, at_rest)
        shown = [widget for widget in self.window.findChildren(QWidget) if widget.isVisible()]
        boards, text = (
            [w for w in shown if isinstance(w, BoardView)],
            " ".join(all_text(self.window)),
        )
        lines_before = self.seen & {"lines"}
        kinds = {
            QPlot: "plot",
            EvaluationGraph: "review",
            ProgressChart: "progress",
            MoveComparison: "why-not",
        }
        self.seen |= {aid for kind, aid in kinds.items() if any(isinstance(w, kind) for w in shown)}
        self.seen |= {aid for aid, words in WORDS.items() if words in text}
        self.seen |= {"board" for b in boards for hint in b.hints if hint.loss is not None}
        self.seen |= {"reasons" for b in boards if b.reasons and b.window() is self.window}
        if any(isinstance(widget, MoveComparison) for widget in shown):  # it has a line of its own
            self.seen = self.seen - {"lines"} | lines_before
        for dialog in (widget for widget in shown if isinstance(widget, QDialog)):
            self.seen |= {"rules"} if dialog.objectName() == "rules" else set()
            dialog.close()
        for comparison in (widget for widget in shown if isinstance(widget, MoveComparison)):
            click(comparison.done)
        self.window.activateWindow()
        until(self.qtbot, self.window.isActiveWindow)

    def press(self, *keys):
        self.top.setFocus()
        press(*keys)
        self.look()

    def try_the_board(self, board):
        for move in "14":
            point_at(board, move)
            self.look()
        self.seen |= {"why-not" for entry in menu_of(board, "4") if "Why" in entry}
        self.seen |= {"board" for entry in menu_of(board, "4") if "Why" not in entry}
        board.move_selected.emit("3")
        for keys in ((Qt.Key_Y, CTRL), (Qt.Key_F1,), (Qt.Key_F2,)):
            self.press(*keys)

    def try_a_mistake(self, view):
        """Returns whether the answer could be seen before it was asked for."""
        self.try_the_board(view.board)
        best = view.review.analyses[view.index].best
        told = "better move was" in " ".join(all_text(self.top)) or best in [
            h.move for h in view.board.hints
        ]
        told = told or bool(view.board.line.moves)
        self.press(Qt.Key_H, CTRL)
        self.try_the_board(view.board)
        return told

    def try_everything(self):
        match = self.window.content
        self.try_the_board(match.board.view)
        for key in (Qt.Key_R, Qt.Key_P):
            self.press(key, SHIFTED)
            assert self.top is match  # nothing looks back before the end
        lose(self.qtbot, match, self.db)
        self.press(Qt.Key_Z, CTRL)
        assert self.window.content is match
        for keys in ((Qt.Key_R, SHIFTED), (Qt.Key_M, CTRL), (Qt.Key_P, SHIFTED)):
            self.press(*keys)
            if isinstance(self.top, ReviewScreen):
                self.top.go(self.top.review.mistakes[0])
                self.press(Qt.Key_T, CTRL)
                trying = self.top.view.trying
                assert self.try_a_mistake(self.top.view) != trying
            if isinstance(self.top, PracticeScreen):
                assert not self.try_a_mistake(self.top.view)
            assert not {"Play on from here", "Copy", "Try variations"}.intersection(
                all_text(self.window)
            )
            if self.top is not match:
                click(self.top.done)

    def stored(self):
        return set(column(self.db, "SELECT aid FROM aid_uses"))


@pytest.mark.parametrize(
    "aids",
    [
        set(),
        *({aid} for aid in sorted(EVERY - {"try-again"})),
        {"review", "try-again"},
        EVERY,
        EVERY - {"board", "lines", "why-not", "reasons"},
    ],
    ids=lambda aids: "+".join(sorted(aids)) or "none",
)
def test_exactly_the_conditions_aids_show_and_each_use_is_stored(sit, aids):
    prober = sit(aids, steering=["disable"])
    prober.try_everything()
    assert prober.seen == prober.stored() == aids - {"take-back"}


def test_an_unassisted_match_shows_nothing_until_it_is_over(sit):
    aids = EVERY - {"plot", "rules", "take-back"}
    prober = sit(aids, assisted=False)
    prober.try_the_board(prober.window.content.board.view)
    assert prober.stored() == prober.seen.intersection({"board", "lines", "why-not"}) == set()
    prober.try_everything()
    assert prober.stored() == aids


@pytest.mark.parametrize("advice", ["on-request", "after-first-choice"])
def test_withheld_advice_reaches_no_aid(sit, advice):
    prober = sit({"board", "lines", "why-not", "reasons"}, advice=advice)
    prober.try_the_board(prober.window.content.board.view)
    assert prober.stored() == prober.seen.intersection({"board", "lines"}) == set()


def test_a_take_back_in_training(qtbot, sit):
    prober = sit({"take-back"}, training=True)
    click_board(prober.window.content, "1")
    turn(qtbot, prober.window.content, after=2)
    prober.press(Qt.Key_Z, CTRL)
    assert turn(qtbot, prober.window.content).position.moves == []
    assert prober.stored() == {"take-back"}
