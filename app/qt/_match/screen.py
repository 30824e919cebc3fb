"""One match: its dockable windows, the selection that they share, and its messages."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QMainWindow,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import Banner, button
from tandem.app.qt._learning.overlay import AdviceOverlay, ShownPosition
from tandem.app.qt._match.actions_panel import ActionsPanel
from tandem.app.qt._match.board_panel import BoardPanel
from tandem.app.qt._match.cooperation.panel import CooperationPanel
from tandem.app.qt._match.header import MatchHeader
from tandem.app.qt._match.study_column import StudyColumn
from tandem.app.qt._match.waiting_page import WaitingPage
from tandem.engine._mcts import Action
from tandem.engine._players import is_search
from tandem.studies._match import Aid, Branch, MatchSetup, Position, explaining_settings
from tandem.studies._play import LiveMatch, Snapshot

_Panel = BoardPanel | ActionsPanel | CooperationPanel
_Feature = QDockWidget.DockWidgetFeature


class MatchScreen(QWidget):
    leave_requested = Signal()
    again_requested = Signal()
    look_back_requested = Signal(str, object)  # an aid, and the last snapshot
    take_back_requested = Signal(object)  # a Branch
    restart_requested = Signal()  # in a study, after a failure

    def __init__(
        self,
        setup: MatchSetup,
        match: LiveMatch,
        tasks: TaskQueue,
        logger: AidLogger,
        arrangement: QByteArray | None,
        caption: str | None = None,
    ) -> None:
        """`arrangement` is that of an earlier match with the same windows. A study gives
        a `caption`.
        """
        super().__init__()
        self.snapshot = Snapshot(setup)
        self.match, self._about, self._arrangement = match, setup.game.about, arrangement
        self._sent: tuple[int, bool] | None = None  # the stage of the person's last choice
        # A double click on a first choice must not also play it, before the advice is seen.
        self._pause = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._pause.timeout.connect(self._show_panels)
        self._resigned = False
        self._logger, self._plotted = logger, 0  # the move at which the plot was last shown
        self.board, self.actions_panel = BoardPanel(setup), ActionsPanel(setup, caption is None)
        # Where the table is not to be seen it does not exist, so there is nothing in it to leak.
        has_table = setup.adviser and setup.support.display == "table"
        self.cooperation = CooperationPanel(setup.support) if has_table else None
        self._panels: dict[str, _Panel] = {
            self.tr("Board"): self.board,
            self.tr("Actions"): self.actions_panel,
        }
        self.overlay: AdviceOverlay | None = None
        if self.cooperation:
            aids, free = setup.support.aids, caption is None
            self.overlay = AdviceOverlay(self.board.view, tasks, logger, aids, switches=free)
            self.overlay.entries = self.cooperation.steering_of
            if free:
                self.board.body.addWidget(self.overlay)
            self.cooperation.table.pointed.connect(self.overlay.point)
            self._panels[self.tr("Cooperation")] = self.cooperation
            self.cooperation.steered.connect(self._steer)
            self.cooperation.simulate_requested.connect(lambda: match.simulate(self.snapshot))
            self.cooperation.advice_requested.connect(lambda: match.request_advice(self.snapshot))
        self.column: StudyColumn | None = None
        if caption is not None:
            table: list[QWidget] = [w for w in (self.cooperation, self.overlay) if w]
            self.column = StudyColumn(setup, match, self.board.view, table)
        self.actions_panel.resigned.connect(self._resign)
        self.actions_panel.take_back_requested.connect(self._take_back)
        self.actions_panel.held.connect(match.hold)
        for panel in self._panels.values():
            panel.selected.connect(self._select)
            panel.chosen.connect(self._play)

        self.retry = button(self.tr("Retry"), self._retry, role="primary")
        self.trouble = Banner("alarm", self.retry)
        self.header = MatchHeader(self, setup, caption)
        self.header.aid_requested.connect(self._use)
        self.header.again_requested.connect(self.again_requested)
        self.header.leave_requested.connect(self.leave_requested)
        self.header.tidy_requested.connect(self._arrange)
        self._pages = QStackedWidget()
        self.waiting = WaitingPage(setup)
        self.waiting.started.connect(lambda: match.start(self.snapshot))
        self.setFocusProxy(self.waiting)
        self._pages.addWidget(self.waiting)
        self._pages.addWidget(self._dock_area())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 8, 10, 10)
        layout.addWidget(self.header)
        layout.addWidget(self.trouble)
        layout.addWidget(self._pages, 1)

    def _dock_area(self) -> QMainWindow:
        self._area = QMainWindow(self)
        self._area.setWindowFlags(Qt.WindowType.Widget)
        self._area.setDockNestingEnabled(True)
        self._area.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.docks: list[QDockWidget] = []
        windows: dict[str, QWidget] = dict(self._panels)
        if self.column:
            windows = dict(list(windows.items())[:2])
            windows[" "] = self.column  # under a title, feedback would pass for the adviser's
        for number, (title, panel) in enumerate(windows.items(), 1):
            dock = QDockWidget(title, self._area)
            dock.setObjectName(type(panel).__name__)
            movable = _Feature.DockWidgetMovable | _Feature.DockWidgetFloatable
            dock.setFeatures(_Feature.NoDockWidgetFeatures if self.column else movable)
            dock.setWidget(panel)
            self._area.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, dock)
            shortcut = QShortcut(QKeySequence(f"Ctrl+{number}"), self)
            shortcut.setWhatsThis(self.tr("Go to {0}").format(title) if title.strip() else "")
            shortcut.activated.connect(lambda panel=panel: _focus(panel))
            self.docks.append(dock)
        if self.column:
            more = 12 * bool(self.snapshot.setup.game.sheet)
            for dock, digits in zip(self.docks[1:], (26 + more, 66), strict=True):
                dock.setFixedWidth(digits * self.fontMetrics().horizontalAdvance("0"))
        return self._area

    def _arrange(self) -> None:
        for dock in self.docks:
            dock.setFloating(False)
            self._area.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, dock)
        digit = self.fontMetrics().horizontalAdvance("0")
        moves = self.snapshot.position.state.legal_moves() if self.snapshot.position else ()
        longest = max(map(self.fontMetrics().horizontalAdvance, moves), default=0)
        more = min(max(longest - 5 * digit, 0), 12 * digit)  # for a rule sheet's long moves
        widths = [26 * digit + more, 66 * digit + more // 2] if self.cooperation else [38 * digit]
        widths.insert(0, self.width() - sum(widths) - 40)
        self._area.resizeDocks(self.docks, widths, Qt.Orientation.Horizontal)

    def arrangement(self) -> QByteArray | None:
        return self._area.saveState() if self.snapshot.position else self._arrangement

    def show_snapshot(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        self.waiting.show_snapshot(snapshot)
        if snapshot.position and not before.position:
            self._pages.setCurrentWidget(self._area)
            if not (
                self.column or (self._arrangement and self._area.restoreState(self._arrangement))
            ):
                self._arrange()
            for dock in self.docks:
                dock.show()  # a floating one may have been hidden when the arrangement was saved
            self.setFocusProxy(self.board)  # not sooner, or the focus would go to the next button
            self.setFocus()
        self._show_panels()
        if snapshot.position is not before.position or snapshot.over:
            self._select([])
        self._show_trouble()
        self.header.show_ended(snapshot.over)
        if before.prompt and snapshot.persons_turn:
            self.board.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        for dock in self.docks:
            dock.show()

    def hideEvent(self, event: QHideEvent) -> None:
        """A floating window would stay on top of the screen that opens over this one."""
        for dock in self.docks:
            if dock.isFloating() and not event.spontaneous():
                dock.hide()

    def _show_panels(self) -> None:
        for panel in self._panels.values():
            panel.show_snapshot(self.snapshot, self._accepting())
        if self.column:
            self.column.show_snapshot(self.snapshot, self._accepting())
        marks = self.column.marks if self.column else []
        if self.overlay:
            self.overlay.consider(self._subject(), marks)
        else:
            self.board.view.show_hints(marks)
        now = self.snapshot
        shown = now.advice and now.advice.analysis and "plot" in now.setup.support.aids
        if shown and self._plotted != now.stage[0]:
            self._plotted = now.stage[0]
            self._note("plot", "shown")

    def _subject(self) -> ShownPosition | None:
        """Only what the adviser has shown can be drawn or explained."""
        now, seat = self.snapshot, self.snapshot.setup.adviser
        if not (seat and now.position and now.advice and now.advice.analysis):
            return None
        return ShownPosition(
            position=now.position,
            analysis=now.advice.analysis,
            settings=explaining_settings(seat, now.setup.game),
            seed=seat.seed,
            match_id=now.match_id,
            steering=now.advice.steering,
            lines=now.advice.lines,
            plug_in=not is_search(seat.engine),
        )

    def _note(self, aid: Aid, action: str) -> None:
        self._logger.note(self.snapshot.match_id, self.snapshot.stage[0], aid, action)

    def _use(self, aid: Aid) -> None:
        if aid == "rules":
            self._note(aid, "opened")
        else:
            self.look_back_requested.emit(aid, self.snapshot)

    def _take_back(self) -> None:
        now = self.snapshot
        moves = now.position.taken_back(now.setup.human_sides) if now.position else None
        if moves is not None and now.match_id and not self.saving:
            self._note("take-back", "used")
            self.take_back_requested.emit(Branch("take-back", now.match_id, moves))

    def start_at(self, branch: Branch) -> None:
        """Show the position at once, without the page for loading. Its game must be compiled."""
        position = Position.after(self.snapshot.setup.game, branch.moves)
        self.show_snapshot(replace(self.snapshot, position=position))

    def _show_trouble(self) -> None:
        unsaved, failure = self.snapshot.unsaved, self.snapshot.failure
        self.retry.setVisible(bool(self.column if failure else unsaved))
        if failure and self.column:
            text = self.tr("Paused, with nothing lost: {0}. Please call the experimenter.")
            self.trouble.say(text.format(failure))
        elif failure:
            self.trouble.say(self.tr("The match cannot go on: {0}.").format(failure))
        elif unsaved:
            text = self.tr("The last step is not saved yet, so the match is paused. Tandem {0}.")
            self.trouble.say(text.format(unsaved))
        else:
            self.trouble.say("")

    def _retry(self) -> None:
        if self.snapshot.failure:
            self.restart_requested.emit()
        else:
            self.match.retry()

    @property
    def saving(self) -> bool:
        """Whether the person has moved or resigned, and the store has not yet answered."""
        now = self.snapshot
        return (now.stage == self._sent or self._resigned) and not (
            now.ending or now.unsaved or now.failure
        )

    def _resign(self) -> None:
        self._resigned = True
        self.match.resign()

    def _accepting(self) -> bool:
        now = self.snapshot
        waiting = now.stage == self._sent or self._pause.isActive()
        return now.persons_turn and not waiting and not now.unsaved

    def _select(self, moves: list[str]) -> None:
        for panel in self._panels.values():
            panel.select(moves)
        if self.overlay:
            self.overlay.select(moves)

    def _play(self, move: str) -> None:
        if self._accepting() and move in self.snapshot.playable:
            self._sent = self.snapshot.stage
            if self.snapshot.wants_first_choice:
                self._pause.start()
            self.match.play(self.snapshot, move)
            if self.actions_panel.play.hasFocus():
                self.actions_panel.setFocus()  # a disabled button would hand the focus to Resign
            self._show_panels()

    def _steer(self, action: Action, moves: list[str]) -> None:
        self.match.steer(self.snapshot, action, moves)


def _focus(panel: QWidget) -> None:
    panel.activateWindow()
    panel.setFocus(Qt.FocusReason.ShortcutFocusReason)
