"""The analysis board: variations for both sides, with live advice."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from tandem.app.qt._boards import BoardView
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, column, fixed_lines, holder, label, on_enter, row
from tandem.app.qt._learning.move_list import MoveList, Row
from tandem.app.qt._learning.overlay import AdviceOverlay
from tandem.app.qt._learning.records import record_buttons
from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._learning.shown import ShownPosition
from tandem.app.qt._match.cooperation.table import AdviceTable, compact
from tandem.app.qt._screens.set_up import SetUpPanel
from tandem.engine._mcts import Analysis
from tandem.games import State
from tandem.games._core import SIDES, can_arrange
from tandem.games._language import tr
from tandem.games._reasons import spoken, written
from tandem.studies._match import FULL_SUPPORT, Position
from tandem.studies._play import LiveAdvice, Variations


class AnalysisScreen(Screen):
    """Nothing that is tried here is stored."""

    play_on_requested = Signal(object)  # a Position

    def __init__(self, game: Position, index: int, tasks: TaskQueue, searching: TaskQueue) -> None:
        self._game = game.state.game
        title = tr("Analysis board")
        super().__init__(title, self._game.about.local_title)
        self.variations, self._searching = Variations(game, index), searching
        self.analysis: Analysis | None = None
        self.board, self.moves, self.table = BoardView(), MoveList(), AdviceTable(self._game)
        self.overlay = AdviceOverlay(self.board, tasks, AidLogger(self, None), FULL_SUPPORT.aids)
        self.overlay.simple = True
        self.board.move_chosen.connect(self._play)
        for signal in (self.board.move_selected, self.board.move_toggled):
            signal.connect(lambda move: self._select([move]))
        self.moves.chosen.connect(lambda row: self._go(row + 1))
        self.table.selected.connect(self._select)
        self.table.pointed.connect(self.overlay.point)
        self.table.doubleClicked.connect(self._play_selected)
        on_enter(self.table, self._play_selected)
        self.status, self.advice = label(role="title"), label(role="subtitle")
        self.total, self.help = label(role="hint"), fixed_lines(label(role="hint", wrap=True), 3)
        self.back = button(tr("Previous move"), lambda: self._step(-1), keys="PgUp")
        self.onward = button(tr("Next move"), lambda: self._step(1), keys="PgDown")
        self.come_back = button(tr("Back to the game"), self._come_back, keys="Ctrl+U")
        self.set_up = button(tr("Set up a position"), self._set_up, keys="Ctrl+Shift+N")
        self.play_on = button(
            tr("Play on from here"),
            lambda: self.play_on_requested.emit(self.variations.position),
            keys="Ctrl+G",
            tip=tr("Begin a match here. It needs the moves from the start"),
        )
        self.copy, self.save = record_buttons(self, tasks, lambda: self.variations.line[-1])
        self._tools = holder(
            row(*[self.set_up] * can_arrange(self._game), self.play_on, self.copy, self.save)
        )
        self.tools.addWidget(self._tools)

        side = self.beside_board(self.board, self.overlay, self.moves)
        steps = row(self.back, self.onward, self.come_back)
        whole = holder(
            column(self.status, row(self.advice, None, self.total), self.table, steps, self.help)
        )
        whole.setFocusProxy(self.table)
        side.addWidget(whole, 1)
        self.overlay.comparison.stand_in_for(whole, side)
        self.setting_up = SetUpPanel(self.board, self._game.start())
        self.setting_up.stand_in_for(whole, side)
        self.setting_up.finished.connect(self._start_from)
        self.setFocusProxy(self.board)
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self._think()

    def hideEvent(self, event: QHideEvent) -> None:
        self._searching.cancel(self, "advice")

    def _play(self, move: str) -> None:
        self.variations.play(move)
        self._show()

    def _play_selected(self) -> None:
        if len(moves := self.table.selection()) == 1:
            self._play(moves[0])

    def _go(self, index: int) -> None:
        self.variations.go(index)
        self._show()

    def _step(self, by: int) -> None:
        self._go(self.variations.index + by)

    def _come_back(self) -> None:
        self.variations.come_back()
        self._show()

    def _select(self, moves: list[str]) -> None:
        self.board.set_selected(moves)
        self.table.select(moves)
        self.overlay.select(moves)

    def _set_up(self) -> None:
        self._searching.cancel(self, "advice")
        self.overlay.consider(None)
        for widget in (self._tools, self.moves):
            widget.setEnabled(False)
        self.setting_up.begin(self.variations.position.state)

    def _start_from(self, state: State | None) -> None:
        self.setting_up.set_open(False)
        for widget in (self._tools, self.moves):
            widget.setEnabled(True)
        if state:
            self.variations = Variations(Position(state), 0)
        self._show()

    def _show(self) -> None:
        tried, position = self.variations, self.variations.position
        names, branch = [name.capitalize() for name in self._game.about.local_sides], tried.branch
        self.board.show_position(*frame_of(position))
        self.board.set_interactive(True)
        self.moves.show_rows(
            [
                Row(
                    names[SIDES.index(ply.side)],
                    written(self._game, ply.move),
                    tr("variation") * aside,
                    "amber",
                )
                for n, ply in enumerate(tried.line[-1].plies)
                for aside in [branch is not None and n >= branch and bool(tried.game.plies)]
            ]
        )
        self.moves.mark(tried.index - 1)
        result = position.state.result
        text = tr("{0} won") if result else tr("{0} to move")
        who = names[(result or position.state.to_move) == "second"]
        self.status.setText(tr("It is a draw") if result == "draw" else text.format(who))
        self.help.setText(
            tr(
                "Play moves for both sides on the board. Click a move in the list to go to it. "
                "Q is the score that the player to move can expect: 100% for a win, 0% for a loss."
            )
        )
        enabled = {
            self.back: tried.index > 0,
            self.onward: tried.index < len(tried.line) - 1,
            self.come_back: branch is not None,
            self.play_on: not (result or position.set_up),
        }
        for widget, on in enabled.items():
            if widget.hasFocus() and not on:
                self.board.setFocus()
            widget.setEnabled(on)
        self.analysis, self._advice = None, None if result else LiveAdvice(position.state)
        self.overlay.consider(None)
        self.overlay.select([])
        self.table.show_figures(None)
        self.advice.setText("" if result else tr("Searching…"))
        self.total.clear()
        self._searching.cancel(self, "advice")
        self._think()

    def _think(self) -> None:
        advice = self._advice
        if advice and not advice.finished and self.isVisible() and self.setting_up.isHidden():
            self._searching.request(self, "advice", advice.think, self._show_advice)

    def _show_advice(self, analysis: Analysis | None) -> None:
        assert analysis
        assert self._advice
        first, self.analysis = self.analysis is None, analysis
        self.table.show_figures(analysis)
        (self.table.sort_again if first else self.table.sort_unless_pointed_at)()
        self.advice.setText(tr("Advice: {0}").format(spoken(self._game, analysis.best)))
        self.total.setText(tr("{0} simulations").format(compact(analysis.simulations)))
        position, settings = self.variations.position, self._advice.settings
        self.overlay.consider(ShownPosition(position, analysis, settings, 0, None))
        self._think()
