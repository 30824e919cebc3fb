"""The Cooperation window's layout and controls."""

import functools
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from tandem.app.qt._common.theme import SERIES
from tandem.app.qt._common.widgets import (
    Aside,
    button,
    column,
    fixed_lines,
    holder,
    label,
    on_enter,
    row,
)
from tandem.app.qt._match.cooperation.effect import describe_effect
from tandem.app.qt._match.cooperation.history import QHistory, counts_simulations
from tandem.app.qt._match.cooperation.legend import legend
from tandem.app.qt._match.cooperation.plot import QPlot
from tandem.app.qt._match.cooperation.table import AdviceTable, compact
from tandem.engine._advice import INTERVALS
from tandem.engine._mcts import Action, Steering
from tandem.games._core import Game
from tandem.games._language import tr
from tandem.games._reasons import spoken, written
from tandem.studies._match import Support
from tandem.studies._play import Advice, Snapshot

_BESIDE_PLOT = 36  # lines of text
_LEAST_PLOT, _MOST_PLOT = 110, 280


class CooperationPanel(QFrame):
    selected = Signal(list)
    chosen = Signal(str)
    steered = Signal(str, list)
    simulate_requested = Signal()
    advice_requested = Signal()
    view_changed = Signal(bool)  # whether it is now the simple one

    def __init__(self, support: Support, game: Game, simple: bool | None = None) -> None:
        """With `simple` None, as in a study, there is only the full table."""
        super().__init__()
        self._support, self._game, self.simple = support, game, bool(simple)
        self.setProperty("role", "panel")
        self._advice: Advice | None = None
        self._number = 0  # of the move that the history is about
        self._history = QHistory(len(SERIES))
        self._selection: list[str] = []
        self._steered: Steering | None = None
        self._accepting = self._over = self._withheld = self._may_think_more = self._silent = False

        self.headline, self._total = label(role="title"), label(role="hint")
        self.doubt = label(role="hint")
        self.bars = [QProgressBar() for _ in range(INTERVALS)]
        for interval, bar in enumerate(self.bars, 1):
            bar.setFormat(f"T{interval}")
            bar.setAccessibleName(tr("Interval {0}").format(interval))
        self.table = AdviceTable(self._game)
        self.table.selected.connect(self.selected)
        on_enter(self.table, self._play)
        self.setFocusProxy(self.table)
        self.hint = fixed_lines(label(role="hint", wrap=True), 3)
        self.plot, self._key = QPlot(self._game), legend(full=False)
        self._bars, self._buttons = holder(row(*self.bars)), holder(self._controls())
        self.think = button(tr("Think more"), self.simulate_requested.emit, keys="Ctrl+J")
        self.view = button("", self._switch_view, keys="Ctrl+F")
        self.legend = button(tr("Legend"), self._toggle_legend, keys="F3")
        self.legend.setCheckable(True)
        self._legend = Aside()
        self._legend.setLayout(column(legend(full=True)))

        parts = self._bars, self.table, self._buttons, self.hint, self._key, self.plot
        self.body = holder(column(*parts))
        self.body.setFocusProxy(self.table)
        self.frame = QVBoxLayout(self)
        self.frame.setContentsMargins(12, 10, 12, 6)
        tools: list[QWidget] = [self.think, self.legend, self.view] * (simple is not None)
        self.frame.addLayout(row(self.headline, None, *(tools or [self.doubt, self._total])))
        inner = (
            column(row(self.doubt, None, self._total), self.body) if tools else column(self.body)
        )
        self.content = holder(inner)  # what a comparison takes the place of
        self.content.setFocusProxy(self.table)
        self.frame.addWidget(self.content, 1)
        self._legend.stand_in_for(self.body, inner)
        self._show_view()

    def _toggle_legend(self) -> None:
        self._legend.set_open(self.legend.isChecked())

    def _switch_view(self) -> None:
        self.simple = not self.simple
        self.legend.setChecked(False)
        self._toggle_legend()
        self._show_view()
        self.table.sort_again()
        self.view_changed.emit(self.simple)

    def _show_view(self) -> None:
        self.view.setText(tr("Full table") if self.simple else tr("Simple view"))
        self.table.set_simple(self.simple)
        for widget in (self._bars, self._buttons, self._total):
            widget.setVisible(not self.simple)
        if self.view.parent():
            self.legend.setVisible(not self.simple)
            self.think.setVisible(self.simple)
        self._key.setVisible(self.simple)
        self.plot.setVisible(self._plotted)
        self._refresh()

    @property
    def _plotted(self) -> bool:
        return "plot" in self._support.aids and not self.simple

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The table comes first."""
        spare = self.height() - _BESIDE_PLOT * self.fontMetrics().height()
        self.plot.setFixedHeight(min(max(spare, _LEAST_PLOT), _MOST_PLOT))

    def _controls(self) -> QGridLayout:
        self.disable = button(
            tr("Disable"),
            lambda: self._steer("disable", self._selection),
            keys="Ctrl+D",
            tip=tr("Spend no more simulations on the selected moves"),
        )
        self.enable = button(
            tr("Enable"),
            lambda: self._steer("enable", self._selection),
            keys="Ctrl+E",
            tip=tr("Search the selected moves again"),
        )
        self.enable_all = button(
            tr("Enable all"),
            lambda: self._steer("enable", self._legal()),
            keys="Ctrl+Shift+E",
            tip=tr("Search every move again"),
        )
        self.keep = button(
            tr("Keep only these"),
            self._keep_only,
            keys="Ctrl+K",
            tip=tr("Disable every move but the selected ones"),
        )
        self.prioritise = button(
            tr("Prioritise"),
            lambda: self._steer(self._priority_action(), self._selection),
            keys="Ctrl+P",
            tip=tr("Give the selected moves more of the simulations, or stop doing so"),
        )
        self.simulate = button(
            tr("Simulate"),
            self.simulate_requested.emit,
            role="primary",
            keys="Ctrl+R",
            tip=tr("Run the next interval with your steering"),
        )
        self.request = button(
            tr("Ask the adviser"),
            self.advice_requested.emit,
            role="primary",
            keys="Ctrl+Shift+A",
            tip=tr("Start the adviser on this move"),
        )
        self.more = button(
            tr("Think more"),
            self.simulate_requested.emit,
            keys="Ctrl+J",
            tip=tr("Search for one more interval, with the same steering"),
        )
        # A button that is left out has no parent, so its shortcut does nothing either.
        shown = [self.disable, self.enable, self.enable_all, self.keep]
        shown = shown if self._support.allows("disable") else []
        shown += [self.prioritise] if self._support.allows("prioritise") else []
        shown += [self.request] if self._support.advice == "on-request" else []
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, widget in enumerate((*shown, self.simulate)):
            grid.addWidget(widget, index // 3, index % 3)
            grid.setColumnStretch(index % 3, 1)
        if self._support.more_thought:  # it takes the place of Simulate
            grid.addWidget(self.more, len(shown) // 3, len(shown) % 3)
        return grid

    def show_snapshot(self, snapshot: Snapshot, accepting: bool) -> None:
        advice = self._advice = snapshot.advice
        self._accepting, self._over = accepting, snapshot.over
        self._withheld, self._may_think_more = snapshot.withheld, snapshot.may_think_more
        self._silent = snapshot.persons_turn or bool(snapshot.prompt or snapshot.setup.trial)
        number = snapshot.position.number if snapshot.position and advice else 0
        if number != self._number:
            self._number, self._history = number, QHistory(len(SERIES))
            self.table.show_figures(None)
        previous, steered = self._history.latest, advice.steering if advice else None
        if advice and advice.analysis:
            self._history.add(
                advice.analysis, advice.interval - 1 + (advice.progress if advice.running else 1)
            )
            if not advice.running:
                self._history.interval_ends[advice.interval] = self._history.x
        self._refresh()
        if advice and previous is None:
            self.table.sort_again()
        elif self._history.latest is not previous or steered != self._steered:
            self.table.sort_unless_pointed_at()
        self._steered = steered
        self.table.select(self._selection)

    def select(self, moves: list[str]) -> None:
        self._selection = moves
        self.table.select(moves)
        self._refresh()

    def _refresh(self) -> None:
        advice = self._advice
        analysis = advice.analysis if advice else None
        self._history.choose_lines(self._selection)
        plotted = self._plotted
        if plotted:
            self.plot.draw(self._history)
        if advice and analysis:
            self.table.show_figures(
                analysis, advice.steering, self._history.pen_of if plotted else {}
            )
            withdrawn = analysis.best in advice.steering.disabled
            text = tr("Advice: none yet") if withdrawn else tr("Advice: {0}")
            self.headline.setText(text.format(spoken(self._game, analysis.best)))
            total = tr("{0} simulations").format(compact(analysis.simulations))
            self._total.setText(total if counts_simulations(analysis) else "")
            close = analysis.too_close and not withdrawn
            self.doubt.setText(tr("too close to call") if close else "")
        else:
            self.headline.setText(tr("Searching…") if advice else tr("Adviser"))
            self._total.clear()
            self.doubt.clear()
        for index, bar in enumerate(self.bars):
            part = advice.interval - 1 + advice.progress - index if advice else 0.0
            bar.setValue(round(100 * min(max(part, 0.0), 1.0)))
        self._enable_controls()
        self.hint.setText(" ".join([*describe_effect(self._game, advice), self._explain()]))

    def _enable_controls(self) -> None:
        advice, chosen = self._advice, self._selection
        steerable = bool(advice and advice.steerable and self._accepting)

        def possible(action: Action, moves: list[str]) -> bool:
            return steerable and advice is not None and advice.would_change(action, moves)

        focused = next((one for one in self.findChildren(QPushButton) if one.hasFocus()), None)
        self.disable.setEnabled(possible("disable", chosen))
        self.enable.setEnabled(possible("enable", chosen))
        self.enable_all.setEnabled(possible("enable", self._legal()))
        self.keep.setEnabled(possible("enable", chosen) or possible("disable", self._unselected()))
        self.prioritise.setEnabled(possible(self._priority_action(), chosen))
        undo = self._priority_action() == "deprioritise"
        self.prioritise.setText(tr("Deprioritise") if undo else tr("Prioritise"))
        self.simulate.setEnabled(steerable)
        self.think.setEnabled(steerable or (self._may_think_more and self._accepting))
        self.more.setEnabled(self._may_think_more and self._accepting)
        if self._support.more_thought:
            beyond = bool(advice and (advice.finished or advice.interval > INTERVALS))
            self.simulate.setVisible(not beyond)
            self.more.setVisible(beyond)
        self.request.setEnabled(self._withheld and self._accepting)
        if focused and not focused.isEnabled():
            self.headline.setFocus()  # where a second key press does no harm, unlike on Withdraw

    def _explain(self) -> str:
        advice = self._advice
        if self._withheld and self._support.advice == "on-request":
            return tr("Ask the adviser if you would like its help with this move.")
        if self._withheld:
            return tr("Choose the move that you would play. The adviser then starts.")
        if advice is None:
            quiet = self._over or self._silent or self._support.critical or self._support.uses
            return "" if quiet else tr("The adviser starts when it is your turn.")
        if self.simple:
            return tr(
                "Click on the board to play any move, advised or not. Point at a move to read what "
                "it does, and right-click it to compare it with the advice."
            )
        if advice.running and advice.interval > INTERVALS:
            return tr("The adviser is thinking more. You may play at any time.")
        if advice.running:
            return tr("T{0} is running. You may play at any time.").format(advice.interval)
        if not advice.steerable:
            return tr("The adviser has finished. Play any move, advised or not.")
        if not self._support.steering:
            return tr("Simulate runs T{0}. Or just play.").format(advice.interval + 1)
        all_off = set(self._legal()) <= advice.steering.disabled.union(self._selection)
        if all_off and self._support.allows("disable"):
            return tr("At least one move must stay enabled.")
        if advice.analysis and advice.steering != advice.analysis.steering:
            return tr("Simulate runs T{0} with your changes.").format(advice.interval + 1)
        text = tr("Select moves to steer the adviser, then Simulate to run T{0}. Or just play.")
        return text.format(advice.interval + 1)

    def steering_of(self, move: str) -> dict[str, Callable[[], object]]:
        """What can be done to this one move now, for a menu."""
        advice, others = self._advice, [other for other in self._legal() if other != move]

        def keep_only() -> None:
            self._steer("enable", [move])
            self._steer("disable", others)

        def possible(action: Action, moves: list[str]) -> bool:
            allowed = self._accepting and self._support.allows(action)
            return allowed and advice is not None and advice.would_change(action, moves)

        texts: dict[Action, str] = {
            "disable": tr("Disable {0}"),
            "enable": tr("Enable {0}"),
            "prioritise": tr("Prioritise {0}"),
            "deprioritise": tr("Deprioritise {0}"),
        }
        entries: dict[str, Callable[[], object]] = {
            text.format(written(self._game, move)): functools.partial(self._steer, action, [move])
            for action, text in texts.items()
            if possible(action, [move])
        }
        if possible("disable", others):
            entries[tr("Keep only {0}").format(written(self._game, move))] = keep_only
        return {} if self.simple else entries

    def _priority_action(self) -> Action:
        prioritised = self._advice.steering.prioritised if self._advice else frozenset()
        undo = self._selection and prioritised.issuperset(self._selection)
        return "deprioritise" if undo else "prioritise"

    def _legal(self) -> list[str]:
        analysis = self._advice.analysis if self._advice else None
        return [stats.move for stats in analysis.moves] if analysis else []

    def _unselected(self) -> list[str]:
        return [move for move in self._legal() if move not in self._selection]

    def _keep_only(self) -> None:
        self._steer("enable", self._selection)
        self._steer("disable", self._unselected())

    def _steer(self, action: Action, moves: list[str]) -> None:
        self.steered.emit(action, sorted(moves))

    def _play(self) -> None:
        if len(self._selection) == 1:
            self.chosen.emit(self._selection[0])
