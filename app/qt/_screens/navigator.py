"""A window's screens, over which those that look back on play open and close again."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import card, dispose_of
from tandem.app.qt._learning.history import HistoryScreen
from tandem.app.qt._learning.practice import PracticeScreen
from tandem.app.qt._learning.progress import ProgressChart
from tandem.app.qt._learning.records import PasteDialog
from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._reports.pages import DocumentView
from tandem.app.qt._screens.adviser_lesson import AdviserLesson
from tandem.app.qt._screens.analysis import AnalysisScreen
from tandem.app.qt._screens.batch import BatchScreen
from tandem.app.qt._screens.game_lesson import GameLesson
from tandem.engine._mcts import ready
from tandem.games._core import Game
from tandem.games._language import tr
from tandem.studies._match import FULL_SUPPORT, Aid, Branch, Position
from tandem.studies._play import (
    MatchHistory,
    Mistake,
    PastMatch,
    Review,
    Snapshot,
    level_of,
    pasted,
    progress,
    review_of,
    review_up_to,
)
from tandem.studies._reporting import Document

T = TypeVar("T")


class Navigator(QStackedWidget):
    play_on_requested = Signal(object, object)  # a Review, and a Branch of it
    match_requested = Signal()  # after a lesson
    discarded = Signal()
    failed = Signal(object)  # the exception

    def __init__(self, history: MatchHistory) -> None:
        super().__init__()
        self._history, self.logger = history, AidLogger(self, history.log)
        # Plots have a queue of their own, so that they neither wait for a search nor delay one.
        self.tasks, self._drawing = TaskQueue(self), TaskQueue(self)
        self.searching = TaskQueue(self)  # for long searches, which must not hold up a reason
        for queue in (self.tasks, self._drawing, self.searching):
            queue.failed.connect(self.failed)
        self._opened: list[tuple[Screen, QWidget]] = []  # each with the screen under it

    def show_base(self, screen: QWidget) -> None:
        self.close_all(sparing=screen)
        if self.indexOf(screen) < 0:
            self.addWidget(screen)
        self.setCurrentWidget(screen)

    def drop(self, screen: QWidget) -> None:
        self.removeWidget(screen)
        dispose_of(screen)

    def close_all(self, sparing: QWidget | None = None) -> None:
        self.tasks.cancel_requests(sparing)
        while self._opened:
            self._close()

    def shut_down(self) -> None:
        """Cancel what is being worked out, and wait for the last writes."""
        self.close_all()
        self.tasks.close()
        self._drawing.close()
        self.searching.close()
        self.logger.close()

    def _open(self, screen: Screen) -> None:
        self._opened.append((screen, self.currentWidget() or self))
        screen.closed.connect(self._close)
        self.setCurrentIndex(self.addWidget(screen))
        screen.setFocus()

    def _close(self) -> None:
        self.tasks.cancel_requests()
        self.searching.cancel_requests()
        screen, under = self._opened.pop()
        for lesson in screen.findChildren(AdviserLesson):
            lesson.stop()
        self.setCurrentWidget(under)
        self.drop(screen)
        under.setFocus()

    def _read(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self.tasks.request(self, "screen", lambda _stop: work(), then)

    def look_back(self, aid: Aid, ended: Snapshot) -> None:
        """After a match, as far as its own aids allow."""
        match_id, game, aids = ended.match_id, ended.setup.game, ended.setup.support.aids
        if not (match_id and ended.ending and aid in aids):
            return
        if aid == "review":
            self.review(match_id, aids)
            return
        self.logger.note(match_id, ended.ending.position.number, aid, "opened")
        history = self._history

        def graded(_: None) -> None:
            if aid == "practice":
                self.practise(game, aids)
            else:
                self._read(history.matches, lambda matches: self._show_progress(matches, game))

        self.tasks.request(
            self, "screen", lambda stop: history.await_grades(match_id, stop), graded
        )

    def review(self, match_id: str, aids: Collection[Aid] = FULL_SUPPORT.aids) -> None:
        history = self._history
        self._read(lambda: history.review(match_id), lambda review: self._show_review(review, aids))

    def discard_and_review(self, match_id: str) -> None:
        def show(_: None) -> None:
            self._close()
            self.discarded.emit()
            self.review(match_id)

        self._read(lambda: self._history.discard(match_id), show)

    def open_review(self, review: Review, index: int) -> None:
        self._show_review(review, FULL_SUPPORT.aids).go(index)

    def paste(self, game: Game) -> None:
        def show(review: Review) -> None:
            if review.positions[1:]:
                over = review.positions[-1].state.result
                self.open_review(review, 0 if over else len(review.positions) - 1)
            else:
                self.analyse(review.positions[0], 0)

        history = self._history
        dialog = PasteDialog(
            self,
            game,
            self.tasks,
            lambda text: pasted(text, game, (match.game for match in history.matches())),
        )
        dialog.read.connect(show)
        dialog.open()

    def analyse(self, position: Position, index: int) -> None:
        def play_on(position: Position) -> None:
            branch = Branch("play-on", None, position.state.moves)
            self.play_on_requested.emit(review_up_to(position), branch)

        screen = AnalysisScreen(position, index, self.tasks, self.searching)
        screen.play_on_requested.connect(play_on)
        self._open(screen)

    def analyse_opening(self, game: Game) -> None:
        self._read(lambda: Position(ready(game).start()), lambda start: self.analyse(start, 0))

    def teach_game(self, game: Game) -> None:
        self._teach(game, GameLesson(game, self.tasks, tr("Play a match")))

    def teach_adviser(self, game: Game) -> None:
        self._teach(game, AdviserLesson(game, FULL_SUPPORT, self.tasks, tr("Play a match")))

    def _teach(self, game: Game, lesson: GameLesson | AdviserLesson) -> None:
        screen = Screen(tr("Lesson"), game.about.local_title)
        screen.body.addWidget(lesson, 1)
        screen.setFocusProxy(lesson)
        lesson.finished.connect(self.match_requested)
        self._open(screen)

    def review_moves(self, game: Game, moves: Sequence[str], index: int) -> None:
        """Such as a hunt's finding, opened at its fault with the answer in sight."""
        aids = FULL_SUPPORT.aids - {"try-again"}
        self._read(lambda: review_of(game, moves), lambda r: self._show_review(r, aids).go(index))

    def _show_review(self, review: Review, aids: Collection[Aid]) -> ReviewScreen:
        self.logger.note(review.match_id, len(review.positions), "review", "opened")
        screen = ReviewScreen(review, self.tasks, self.searching, self.logger, aids)
        if self._history.participant_id is None:
            screen.offer_free_play()
            screen.analysis_requested.connect(self.analyse)
            screen.play_on_requested.connect(lambda b: self.play_on_requested.emit(review, b))
        self._open(screen)
        return screen

    def practise(self, game: Game, aids: Collection[Aid] = FULL_SUPPORT.aids) -> None:
        history = self._history

        def read() -> tuple[list[Mistake], int | None]:
            """A study's participants all get the same kind of practice, with no fresh puzzles."""
            free = history.participant_id is None
            return history.mistakes(game), level_of(history.matches(), game) if free else None

        queues = self.tasks, self.searching
        self._read(
            read,
            lambda both: self._open(
                PracticeScreen(game, *both, history, *queues, self.logger, aids)
            ),
        )

    def _show_progress(self, matches: list[PastMatch], game: Game) -> None:
        screen, chart = Screen(tr("Progress"), game.about.local_title), ProgressChart()
        chart.draw(progress(matches, game))
        frame, layout = card()
        layout.addWidget(chart)
        screen.body.addWidget(frame, 1)
        screen.setFocusProxy(screen.done)
        self._open(screen)

    def batches(self) -> None:
        screen = BatchScreen(self.tasks, self._drawing)
        screen.game_chosen.connect(self.review_moves)
        self._open(screen)

    def report(self, document: Document) -> None:
        screen, pages = Screen(document.title, document.subtitle), DocumentView(self._drawing)
        pages.show_document(document)
        frame, layout = card()
        layout.addWidget(pages)
        screen.body.addWidget(frame, 1)
        screen.setFocusProxy(pages.sections)
        self._open(screen)

    def history(self, game: Game) -> None:
        def show(matches: list[PastMatch]) -> None:
            screen = HistoryScreen(matches, game)
            screen.review_requested.connect(self.review)
            screen.discard_requested.connect(self.discard_and_review)
            screen.practice_requested.connect(self.practise)
            self._open(screen)

        self._read(self._history.matches, show)
