"""The main window: it switches between the start screen and a match."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tandem.app.qt._boards import game_icon
from tandem.app.qt._common.language import missing_font, use_language
from tandem.app.qt._common.preferences import recall_layout, remember
from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.app.qt._common.widgets import Banner, confirm
from tandem.app.qt._main.language_choice import preferred_language
from tandem.app.qt._main.preparation import Preparation
from tandem.app.qt._main.start_screen import StartScreen
from tandem.app.qt._match.ending import EndingPanel
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.pin import behind_pin
from tandem.app.qt._screens.navigator import Navigator
from tandem.games import Game
from tandem.games._language import ENGLISH, spoken_language, tr, tr_error
from tandem.studies._common import FileError, StoreError, find_language
from tandem.studies._match import Branch, MatchSetup, rematch, saved_player
from tandem.studies._play import (
    Listener,
    LiveMatch,
    MatchService,
    PastMatch,
    Review,
    Snapshot,
    StoredMatch,
)

if TYPE_CHECKING:
    from tandem.app.qt._experimenter.window import StudiesWindow


class _Listing(NamedTuple):
    unfinished: list[StoredMatch] | StoreError
    past: list[PastMatch]
    abandoned: str  # why the last step of the match that was just left is not saved, if it is not


class MainWindow(QWidget):
    # A match's thread speaks to the window only through this. Each snapshot carries the number of
    # the screen that it is for, and is dropped if that screen has gone.
    _snapshot_arrived = Signal(int, object)

    def __init__(self, service: MatchService, setup: MatchSetup | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Tandem")
        self.setWindowIcon(QIcon(game_icon("connect4", 128)))
        self._service = service
        self._visit = 0
        self._snapshot_arrived.connect(self._show_snapshot, Qt.ConnectionType.QueuedConnection)
        self._listing = TaskQueue(self)  # apart, since it may wait for a locked database
        self._listing.failed.connect(self._show_failure)

        self.match_screen: MatchScreen | None = None
        self.studies: StudiesWindow | None = None
        self._preparation: Preparation | None = None
        self.trouble = Banner("alarm")
        self.navigator = Navigator(service.history)
        self.navigator.play_on_requested.connect(self._play_on)
        self.navigator.currentChanged.connect(lambda: self.trouble.say(""))
        self.navigator.currentChanged.connect(self._reconsider)
        self.navigator.failed.connect(self._show_failure)
        self.navigator.match_requested.connect(lambda: self.start_screen.begin())
        self.navigator.discarded.connect(self._list)
        trouble = self._speak(preferred_language())
        self.start_screen: StartScreen = self._new_start_screen()
        self.loading, self.grading = Banner("notice"), Banner("notice")
        self.navigator.currentChanged.connect(lambda: self.loading.say(""))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.trouble)
        layout.addWidget(self.loading)
        layout.addWidget(self.navigator, 1)
        layout.addWidget(self.grading)

        watch = QTimer(self)
        watch.timeout.connect(self._watch_referee)
        watch.start(500)
        if setup:
            self.begin(setup)
        else:
            self._show_start()
        self.trouble.say(trouble)

    def _new_start_screen(self) -> StartScreen:
        screen = StartScreen()
        self.navigator.addWidget(screen)
        screen.begin_requested.connect(self.begin)
        screen.resume_requested.connect(self._resume)
        screen.studies_requested.connect(lambda: behind_pin(self, self._open_studies))
        screen.history_requested.connect(self.navigator.history)
        screen.batches_requested.connect(self.navigator.batches)
        screen.paste_requested.connect(self.navigator.paste)
        screen.analysis_requested.connect(self._analyse)
        screen.practice_requested.connect(self.navigator.practise)
        screen.game_lesson_requested.connect(self.navigator.teach_game)
        screen.adviser_lesson_requested.connect(self.navigator.teach_adviser)
        screen.discard_requested.connect(self._discard)
        screen.opponent.file_chosen.connect(self._read_player)
        screen.game_shown.connect(self._reconsider)
        screen.language.chosen.connect(self._change_language)
        return screen

    def _speak(self, code: str) -> str:
        """Returns any trouble. A language that cannot be read leaves the present one."""
        try:
            use_language(language := find_language(code))
        except FileError as error:
            return tr("That did not work: {0}.").format(error)
        return missing_font(language)

    def _change_language(self, code: str) -> None:
        before, old = spoken_language(), self.start_screen
        trouble = self._speak(code)
        if spoken_language() is before:
            old.language.show_spoken()
        else:
            remember("language", code)
            old.sheets.shut_down()
            self.start_screen = self._new_start_screen()
            self.start_screen.games.setCurrentRow(old.games.currentRow())
            self._show_start()
            self.navigator.drop(old)
        self.trouble.say(trouble)

    def prepare_ahead(self) -> None:
        """From now on, games are compiled whenever the start screen is in view."""

        def wanted() -> list[Game]:
            return self.start_screen.likeliest_games() if self.start_screen.isVisible() else []

        self._preparation = Preparation(self, wanted)
        self._reconsider()

    def _reconsider(self) -> None:
        if self._preparation:
            self._preparation.reconsider()

    def _open_studies(self) -> None:
        """Free play, with its adviser, is out of reach while a study is open."""
        from tandem.app.qt._experimenter.window import StudiesWindow

        use_language(ENGLISH)
        if self.studies is None:
            self.studies = StudiesWindow()
            self.studies.back.show()
            self.studies.closed.connect(self._leave_studies)
        elif self.studies.view:
            self.studies.view.refresh()  # the theme may have changed
        self.studies.setGeometry(self.geometry())
        self.studies.show()
        self.hide()
        self._reconsider()

    def _leave_studies(self) -> None:
        self._speak(preferred_language())
        self.show()
        self._reconsider()

    def _analyse(self, game: Game) -> None:
        self.loading.say(tr("Preparing the game. The first time, that takes half a minute."))
        self.navigator.analyse_opening(game)

    def _discard(self, match_id: str) -> None:
        history = self._service.history
        self._listing.request(
            self, match_id, lambda _stop: history.discard(match_id), lambda _: self._list()
        )

    def _summarise(self, screen: MatchScreen, match_id: str) -> None:
        def show(review: Review) -> None:
            panel = EndingPanel(review, self.navigator.searching)
            panel.review_requested.connect(self.navigator.open_review)
            panel.practice_requested.connect(
                lambda: self.navigator.look_back("practice", screen.snapshot)
            )
            screen.end_on(panel)

        history = self._service.history
        self._listing.request(screen, "summary", lambda _stop: history.review(match_id), show)

    def _read_player(self, path: Path) -> None:
        self.trouble.say("")
        adopt = self.start_screen.show_evolved
        self.navigator.tasks.request(self, "player", lambda _stop: saved_player(path), adopt)

    def _show_failure(self, error: Exception) -> None:
        self.loading.say("")
        self.trouble.say(tr("That did not work: {0}.").format(tr_error(error)))

    def begin(self, setup: MatchSetup, branch: Branch | None = None) -> None:
        screen = self._open(setup, lambda listener: self._service.begin(setup, listener, branch))
        if branch:
            screen.start_at(branch)

    def _play_on(self, review: Review, branch: Branch) -> None:
        """A pasted game is played for the side to move, as the start screen is set."""
        side = review.positions[len(branch.moves)].state.to_move
        setup = review.setup and rematch(review.setup)
        self.begin(setup or self.start_screen.setup_for(review.game, side), branch)

    def _resume(self, stored: StoredMatch) -> None:
        self._open(stored.setup, lambda listener: self._service.resume(stored, listener))

    def _open(self, setup: MatchSetup, start: Callable[[Listener], LiveMatch]) -> MatchScreen:
        self._drop_match()
        visit = self._visit
        match = start(lambda snapshot: self._snapshot_arrived.emit(visit, snapshot))
        tasks, logger = self.navigator.tasks, self.navigator.logger
        screen = MatchScreen(setup, match, tasks, logger, recall_layout(_layout_key(setup)))
        screen.leave_requested.connect(lambda: self._unless_unsaved(self._show_start))
        screen.again_requested.connect(lambda: self.begin(rematch(setup)))
        screen.look_back_requested.connect(self.navigator.look_back)
        screen.take_back_requested.connect(lambda branch: self.begin(setup, branch))
        screen.analysis_requested.connect(self.navigator.analyse)
        screen.ended.connect(lambda match_id: self._summarise(screen, match_id))
        self.match_screen = screen
        self.navigator.show_base(screen)
        return screen

    def _drop_match(self) -> LiveMatch | None:
        self._visit += 1
        self._listing.cancel_requests()
        self.navigator.close_all()
        screen, self.match_screen = self.match_screen, None
        if screen is None:
            return None
        screen.match.leave()
        remember(_layout_key(screen.snapshot.setup), screen.arrangement())
        self.navigator.drop(screen)
        return screen.match

    def _show_start(self) -> None:
        left = self._drop_match()
        self.start_screen.show_unfinished([])
        self.start_screen.trouble.say("")
        self.navigator.show_base(self.start_screen)
        self.start_screen.setFocus()
        self._list(left)

    def _list(self, left: LiveMatch | None = None) -> None:
        service = self._service

        def read(_cancelled: IsCancelled) -> _Listing:
            if left:
                left.join()
            abandoned = (left and left.abandoned) or ""
            try:
                return _Listing(service.unfinished(), service.history.matches(), abandoned)
            except StoreError as error:
                return _Listing(error, [], abandoned)

        self._listing.request(self, "listing", read, self._show_listing)

    def _show_snapshot(self, visit: int, snapshot: Snapshot) -> None:
        if visit == self._visit and self.match_screen:
            self.match_screen.show_snapshot(snapshot)

    def _show_listing(self, listing: _Listing) -> None:
        unfinished, past, abandoned = listing
        messages = [self._not_saved(abandoned)] if abandoned else []
        if isinstance(unfinished, StoreError):
            messages.append(
                tr("Unfinished matches cannot be listed. Tandem {0}.").format(tr_error(unfinished))
            )
        else:
            self.start_screen.show_unfinished(unfinished)
            self.start_screen.show_past(past)
        self.start_screen.trouble.say("\n".join(messages))

    def _not_saved(self, reason: str) -> str:
        text = tr("Your last step was not saved, so the match resumes before it. Tandem {0}.")
        return text.format(tr_error(reason))

    def _watch_referee(self) -> None:
        trouble = self._service.grading_trouble
        self.grading.say(trouble and tr("Grading is held up: {0}.").format(tr_error(trouble)))

    def _unsaved(self) -> bool:
        return bool(self.match_screen and self.match_screen.snapshot.unsaved)

    def _unless_unsaved(self, go: Callable[[], None]) -> None:
        screen = self.match_screen
        if screen and screen.saving:
            # The write may yet fail, and then the person must get the chance to retry.
            QTimer.singleShot(20, screen, lambda: self._unless_unsaved(go))
            return
        if not self._unsaved():
            go()
            return
        question = tr(
            "The last step is not saved. If you leave now, the match resumes just before it."
        )
        confirm(self, question, tr("Leave anyway"), go)

    def quit(self) -> None:
        """Close without asking."""
        if self.studies:
            self.studies.quit()
        self._drop_match()
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._unsaved() or (self.match_screen and self.match_screen.saving):
            event.ignore()
            self._unless_unsaved(self.quit)
        else:
            self._drop_match()
            self.navigator.shut_down()
            self.start_screen.sheets.shut_down()
            if self._preparation:
                self._preparation.shut_down()
            self._listing.close()
            remember("geometry", self.saveGeometry())


def _layout_key(setup: MatchSetup) -> str:
    return "windows/assisted" if setup.adviser else "windows/unassisted"
