"""One match: its dockable windows, the selection that they share, and its messages."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QTimer, Signal
from PySide6.QtWidgets import (
    QApplication,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.preferences import prefers_simple_view, remember_view
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import Banner, button, row
from tandem.app.qt._learning.overlay import AdviceOverlay
from tandem.app.qt._learning.shown import ShownPosition
from tandem.app.qt._match.actions_panel import ActionsPanel
from tandem.app.qt._match.board_panel import BoardPanel
from tandem.app.qt._match.cooperation.panel import CooperationPanel
from tandem.app.qt._match.docks import DockArea
from tandem.app.qt._match.ending import EndingPanel
from tandem.app.qt._match.header import MatchHeader
from tandem.app.qt._match.study_column import StudyColumn
from tandem.app.qt._match.waiting_page import WaitingPage
from tandem.engine._mcts import Action
from tandem.engine._players import is_search
from tandem.games._language import tr, tr_error
from tandem.games._reasons import written
from tandem.studies._match import Aid, Branch, MatchSetup, Position, explaining_settings
from tandem.studies._play import Advice, LiveMatch, Snapshot

_Panel = BoardPanel | ActionsPanel | CooperationPanel


class MatchScreen(QWidget):
    leave_requested = Signal()
    again_requested = Signal()
    look_back_requested = Signal(str, object)  # an aid, and the last snapshot
    take_back_requested = Signal(object)  # a Branch
    restart_requested = Signal()  # in a study, after a failure
    analysis_requested = Signal(object, int)  # the Position, and how many of its moves to show
    ended = Signal(str)  # the match's id

    def __init__(
        self,
        setup: MatchSetup,
        match: LiveMatch,
        tasks: TaskQueue,
        logger: AidLogger,
        arrangement: QByteArray | None,
        caption: str | None = None,
        counts: bool = True,
    ) -> None:
        """`arrangement` is that of an earlier match with the same windows. A study gives
        a `caption`, and says whether the match `counts`.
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
        self.board = BoardPanel(setup)
        self.board.view.settled.connect(self._show_panels)
        self.board.view.move_toggled.connect(self._toggle)
        self._selection: list[str] = []
        self.actions_panel = ActionsPanel(setup, tasks, caption is None, counts)
        self.actions_panel.analysis_requested.connect(self.analysis_requested)
        self.ending: EndingPanel | None = None
        # Where the table is not to be seen it does not exist, so there is nothing in it to leak.
        has_table = setup.adviser and setup.support.display == "table"
        simple = prefers_simple_view() if caption is None else None
        self.cooperation = (
            CooperationPanel(setup.support, setup.game, simple) if has_table else None
        )
        self._panels: dict[str, _Panel] = {
            tr("Board"): self.board,
            tr("Actions"): self.actions_panel,
        }
        self.overlay: AdviceOverlay | None = None
        if self.cooperation:
            aids, free = setup.support.aids, caption is None
            self.overlay = AdviceOverlay(self.board.view, tasks, logger, aids, switches=free)
            self.overlay.entries = self.cooperation.steering_of
            self.overlay.simple = bool(simple)
            self.overlay.comparison.stand_in_for(self.cooperation.content, self.cooperation.frame)
            self.cooperation.view_changed.connect(self._change_view)
            if free:
                self.board.body.addWidget(self.overlay)
            self.cooperation.table.pointed.connect(self.overlay.point)
            self._panels[tr("Cooperation")] = self.cooperation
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

        self.retry = button(tr("Retry"), self._retry, role="primary")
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
        self._area = self._dock_area()
        self.docks = self._area.docks
        self._pages.addWidget(self._area)
        self._columns = row(self._pages, spacing=8)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 8, 10, 10)
        layout.addWidget(self.header)
        layout.addWidget(self.trouble)
        layout.addLayout(self._columns, 1)

    def _dock_area(self) -> DockArea:
        windows: dict[str, QWidget] = dict(self._panels)
        if not self.column:
            return DockArea(self, windows, movable=True)
        # Under a title, feedback would pass for the adviser's.
        area = DockArea(self, dict(list(windows.items())[:2]) | {" ": self.column}, movable=False)
        more = 12 * bool(self.snapshot.setup.game.sheet)
        for dock, digits in zip(area.docks[1:], (26 + more, 66), strict=True):
            dock.setFixedWidth(digits * self.fontMetrics().horizontalAdvance("0"))
        return area

    def _arrange(self) -> None:
        digit = self.fontMetrics().horizontalAdvance("0")
        moves = self.snapshot.position.state.legal_moves() if self.snapshot.position else ()
        names = (written(self.snapshot.setup.game, move) for move in moves)
        longest = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
        more = min(max(longest - 5 * digit, 0), 12 * digit)  # for a rule sheet's long moves
        widths = [26 * digit + more, 66 * digit + more // 2] if self.cooperation else [38 * digit]
        self._area.arrange(widths, self.width() - 40)

    def _change_view(self, simple: bool) -> None:
        assert self.overlay
        remember_view(simple)
        self.overlay.simple = simple
        self.overlay.redraw()

    def end_on(self, panel: EndingPanel) -> None:
        """It takes the place of the adviser. The arrangement that is kept is the one before."""
        self._arrangement, self.ending = self.arrangement(), panel
        if self.cooperation and self.overlay:
            self._area.retire(self.cooperation)
            self.overlay.hide()
        self._columns.addWidget(panel)

    def arrangement(self) -> QByteArray | None:
        in_play = self.snapshot.position and not self.ending
        return self._area.saveState() if in_play else self._arrangement

    def show_snapshot(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        self.waiting.show_snapshot(snapshot)
        if snapshot.position and not before.position:
            self._pages.setCurrentWidget(self._area)
            self._pages.removeWidget(self.waiting)  # or it would hold the screen to its width
            if not (self.column or self._area.restore(self._arrangement)):
                self._arrange()
            self.setFocusProxy(self.board)  # not sooner, or the focus would go to the next button
            self.setFocus()
        self._show_panels()
        if snapshot.position is not before.position or snapshot.over:
            self._select([])
        self._show_trouble()
        self.header.show_ended(snapshot.over)
        if before.prompt and snapshot.persons_turn:
            self.board.setFocus()
        if snapshot.ending and snapshot.match_id and not before.ending:
            self.ended.emit(snapshot.match_id)

    def _show_panels(self) -> None:
        now, accepting = self.snapshot, self._accepting()
        self.board.show_snapshot(now, accepting)
        if self.board.view.animating:  # advice would be about a position that is not yet in view
            now = replace(now, shown=None, advice=now.advice and Advice())
        for panel in list(self._panels.values())[1:]:
            panel.show_snapshot(now, accepting)
        if self.column:
            self.column.show_snapshot(now, accepting)
        marks = self.column.marks if self.column else []
        if self.overlay:
            self.overlay.consider(self._subject(now), marks)
        else:
            self.board.view.show_hints(marks)
        plotted = self.cooperation and not self.cooperation.plot.isHidden()
        shown = now.advice and now.advice.analysis and plotted
        if shown and self._plotted != now.stage[0]:
            self._plotted = now.stage[0]
            self._note("plot", "shown")

    def _subject(self, now: Snapshot) -> ShownPosition | None:
        """Only what the adviser has shown can be drawn or explained."""
        seat = now.setup.adviser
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
            text = tr("Paused, with nothing lost: {0}. Please call the experimenter.")
            self.trouble.say(text.format(tr_error(failure)))
        elif failure:
            self.trouble.say(tr("The match cannot go on: {0}.").format(tr_error(failure)))
        elif unsaved:
            text = tr("The last step is not saved yet, so the match is paused. Tandem {0}.")
            self.trouble.say(text.format(tr_error(unsaved)))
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

    def _toggle(self, move: str) -> None:
        others = [other for other in self._selection if other != move]
        self._select(others if move in self._selection else [*others, move])

    def _select(self, moves: list[str]) -> None:
        self._selection = moves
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
