"""What is shown of a position on and under its board: advice, reasons, a line, and why not.

An aid that is switched off has no widget here, and nothing is computed for it.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from tandem.app.qt._boards import BoardView, Hint
from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.app.qt._common.widgets import button, column, fixed_lines, label, row, switch
from tandem.app.qt._learning.shown import FIGURES, ShownPosition, hints_for
from tandem.app.qt._learning.stepper import LineStepper
from tandem.app.qt._learning.why_not import MoveCard, MoveComparison
from tandem.engine._advice import Explanation, explain, reasons
from tandem.games._language import tr
from tandem.games._reasons import Reason, spoken
from tandem.studies._match import Aid

_DWELL_MS = 300
_SAID = 3  # reasons, under the board

# For a move, the other entries of its menu: each one's text and what it does.
MenuEntries = Callable[[str], Mapping[str, Callable[[], object]]]


class AdviceOverlay(QWidget):
    """It speaks of the move under the pointer, or else the selected one, or else the advice.

    Its `comparison` is for the screen to place.
    """

    def __init__(
        self,
        board: BoardView,
        tasks: TaskQueue,
        logger: AidLogger,
        aids: Collection[Aid],
        switches: bool = True,
    ) -> None:
        """Without `switches`, what the aids show cannot be turned off."""
        super().__init__()
        self._board, self._tasks, self._logger, self._aids = board, tasks, logger, aids
        self._subject: ShownPosition | None = None
        self._marks: list[Hint] = []
        self._pointed = self._chosen = self._topic = ""
        self._noted: set[tuple[Aid, str | None]] = set()  # in this position
        self.simple = False  # whether only the leading moves have tags
        self.entries: MenuEntries = lambda _move: {}
        self._dwell = QTimer(self, singleShot=True, interval=_DWELL_MS)
        self._dwell.timeout.connect(self._find_line)
        board.move_pointed.connect(self.point)
        board.menu_requested.connect(self._open_menu)

        self.caption = fixed_lines(label(wrap=True), 3)
        self.stepper, self.comparison = LineStepper(board), MoveComparison()
        self.stepper.stepped.connect(self._follow_line)
        self.comparison.closed.connect(self._close_comparison)
        for card in (self.comparison.asked, self.comparison.advised):
            card.step_chosen.connect(self._offer_line)
        offers: dict[Aid, tuple[str, str, str]] = {
            "board": (tr("Advice"), "Ctrl+B", tr("Show the advice on the board")),
            "reasons": (tr("Reasons"), "Ctrl+I", tr("Say and mark what a move does")),
            "lines": (tr("Lines"), "Ctrl+L", tr("Give the moves that should follow")),
        }
        self.switches: dict[Aid, QCheckBox] = {
            aid: switch(text, self.redraw, keys=keys, tip=tip)
            for aid, (text, keys, tip) in offers.items()
            if switches and aid in aids
        }
        controls, self.why_not = row(*self.switches.values(), None, spacing=14), None
        if "why-not" in aids:
            tip = tr("Compare the selected move with the advice")
            self.why_not = button("", lambda: self.explain(self._asked), keys="Ctrl+Y", tip=tip)
            controls.addWidget(self.why_not)
        self.setLayout(column(self.caption, self.stepper, controls, spacing=3))
        self.caption.setVisible("reasons" in aids)
        self.stepper.setVisible(bool({"lines", "why-not"}.intersection(aids)))
        self._enable()

    def consider(self, subject: ShownPosition | None, marks: Collection[Hint] = ()) -> None:
        """With None, nothing of any search is left on the board. `marks` are drawn regardless."""
        before, self._subject, self._marks = self._subject, subject, list(marks)
        if not (before and subject and before.position is subject.position):
            self._pointed, self._topic, self._noted = "", "", set()
            self._forget()
            self.comparison.set_open(False)
        elif bool(before.analysis) != bool(subject.analysis):
            self._close_comparison()
        elif subject.lines != before.lines and not self._held:
            self._dwell.start()
        self._draw()
        self._follow()

    def select(self, moves: Collection[str]) -> None:
        chosen, self._chosen = self._chosen, next(iter(moves)) if len(moves) == 1 else ""
        if self._chosen != chosen and self.comparison.isHidden():
            self.stepper.go(0)
        self._follow()

    def point(self, move: str) -> None:
        self._pointed = move
        self._follow()

    def redraw(self) -> None:
        self._topic = ""
        self._forget()
        self._draw()
        self._follow()

    def _is_on(self, aid: Aid) -> bool:
        return self.switches[aid].isChecked() if aid in self.switches else aid in self._aids

    def _legal(self, move: str) -> bool:
        subject = self._subject
        if subject and not subject.analysis:
            return move == subject.played
        return bool(subject and move in subject.position.state.legal_moves())

    @property
    def _asked(self) -> str:
        subject = self._subject
        advice = subject.analysis.best if subject and subject.analysis else ""
        wanted = self._chosen or ("" if subject and advice in subject.steering.disabled else advice)
        return wanted if self._legal(wanted) else ""

    @property
    def _held(self) -> bool:
        """Whether the person is in the middle of something that the pointer must not disturb."""
        return self.stepper.shown > 0 or not self.comparison.isHidden()

    def _enable(self) -> None:
        if self.why_not:
            subject, move = self._subject, self._asked
            advised = subject and subject.analysis and subject.analysis.best == move
            name = spoken(subject.position.state.game, move) if subject and move else "…"
            self.why_not.setEnabled(bool(move))
            self.why_not.setText((tr("Why {0}?") if advised else tr("Why not {0}?")).format(name))

    def _note(self, aid: Aid, action: str, move: str | None = None) -> None:
        if subject := self._subject:
            self._logger.note(subject.match_id, subject.position.number, aid, action, move)

    def _note_shown(self, aid: Aid, move: str | None = None) -> None:
        if (aid, move) not in self._noted:
            self._noted.add((aid, move))
            self._note(aid, "shown", move)

    def _draw(self) -> None:
        subject, hints = self._subject, []
        if subject and subject.analysis and self._is_on("board"):
            hints = hints_for(subject.analysis, subject.steering)
            if self.simple:
                hints = [h for n, h in enumerate(hints) if n < FIGURES or h.proven or h.disabled]
            self._note_shown("board")
        self._board.show_hints([*hints, *self._marks])

    def _forget(self) -> None:
        self._dwell.stop()
        for topic in ("reasons", "line", "asked", "advised"):
            self._tasks.cancel(self, topic)
        self.stepper.clear()
        self.caption.clear()
        self._board.show_reasons(())

    def _follow(self) -> None:
        self._enable()
        move = self._pointed if self._legal(self._pointed) else self._asked
        if move == self._topic or self._held:
            return
        self._topic = move
        self._forget()
        if move:
            self._find_reasons(move)
            self._dwell.start()

    def _reasoning(self, move: str) -> Callable[[], list[Reason]]:
        """While the answer is a secret, a win that was missed would give it away."""
        subject, wanted = self._subject, self._is_on("reasons")
        assert subject
        return lambda: [
            reason
            for reason in (reasons(subject.position.state, move) if wanted else ())
            if subject.analysis or reason.kind != "misses-win"
        ]

    def _find_reasons(self, move: str) -> None:
        if self._is_on("reasons"):
            work = self._reasoning(move)
            self._tasks.request(
                self, "reasons", lambda _stop: work(), lambda why: self._say(move, why)
            )

    def _say(self, move: str, why: Sequence[Reason]) -> None:
        assert self._subject
        self._board.show_reasons(why[:_SAID])
        said = " ".join(reason.text for reason in why[:_SAID]) or tr(
            "It does not decide anything at once."
        )
        name = spoken(self._subject.position.state.game, move)
        self.caption.setText(tr("About {0}: {1}").format(name, said))
        self._note_shown("reasons", move)

    def _explaining(self, move: str) -> Callable[[IsCancelled], Explanation]:
        subject = self._subject
        assert subject
        return lambda stop: explain(
            subject.position.state, move, subject.settings, subject.seed, stop
        )

    def _find_line(self) -> None:
        """In a study's match, a line is given only for a move that the person turns to."""
        subject, move = self._subject, self._topic
        asked = self.switches or move in (self._pointed, self._chosen)
        if not (subject and move and asked and self._is_on("lines")) or self._held:
            return
        # The tree need not hold the line of a move that the exact search has proven.
        decided = subject.analysis and subject.analysis.of(move).proven in ("win", "loss")
        if subject.lines is None or (decided and not subject.plug_in):
            self._tasks.request(self, "line", self._explaining(move), lambda e: self._give(e.line))
        elif subject.plug_in and subject.lines.get(move) == (move,):
            self.stepper.clear(tr("The adviser gives no line after {0}.").format(move))
        elif move in subject.lines:
            self._give(subject.lines[move])

    def _give(self, line: Sequence[str]) -> None:
        if not self._held:
            self._offer_line(line)
            self._note_shown("lines", line[0])

    def _offer_line(self, line: Sequence[str], shown: int = 0) -> None:
        subject = self._subject
        assert subject
        refutes = subject.faulty and line[0] == subject.played
        heading = tr("Refutation:") if refutes else tr("Expected:")
        self.stepper.offer(subject.position, line, heading, shown)

    def refute(self, move: str) -> None:
        """Put the move and the best reply to it on the board."""

        def show(explanation: Explanation) -> None:
            self._offer_line(explanation.line, 2 * turn_length)
            self._note_shown("lines", move)

        if self._subject and self._is_on("lines"):
            turn_length = self._subject.position.state.game.about.turn_length
            self._dwell.stop()
            self._tasks.request(self, "line", self._explaining(move), show)

    def _follow_line(self) -> None:
        for card in (self.comparison.asked, self.comparison.advised):
            card.mark(self.stepper.line, self.stepper.shown)

    def explain(self, move: str) -> None:
        subject = self._subject
        if not (self.why_not and subject and self._legal(move)):
            return
        best = subject.analysis.of(subject.analysis.best) if subject.analysis else None
        self._topic = move
        self._forget()
        self.comparison.begin(subject.position.state.game, move, best, subject.plug_in)
        self._find_reasons(move)
        self._fill(self.comparison.asked, "asked", move)
        if best and best.move != move:
            self._fill(self.comparison.advised, "advised", best.move)
        self._note("why-not", "opened", move)

    def _fill(self, card: MoveCard, topic: str, move: str) -> None:
        subject, search, reason = self._subject, self._explaining(move), self._reasoning(move)
        assert subject
        stats = subject.analysis.of(move) if subject.analysis else None

        def show(both: tuple[Explanation, list[Reason]]) -> None:
            card.show_explanation(subject.position.state.game, both[0], stats, both[1])
            if card is self.comparison.asked:
                self._offer_line(both[0].line)

        self._tasks.request(self, topic, lambda stop: (search(stop), reason()), show)

    def _close_comparison(self) -> None:
        self.comparison.set_open(False)
        self.redraw()

    def _open_menu(self, move: str, at: QPoint) -> None:
        if not self._legal(move):
            return
        entries = dict(self.entries(move)) if "board" in self._aids else {}
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in entries.items():
            action = menu.addAction(text)
            action.triggered.connect(lambda *_: self._note("board", "steered", move))
            action.triggered.connect(lambda *_, act=act: act())
        if self.why_not and self._subject:
            name = spoken(self._subject.position.state.game, move)
            menu.addAction(tr("Why not {0}?").format(name)).triggered.connect(
                lambda: self.explain(move)
            )
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(at)
