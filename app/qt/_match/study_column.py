"""The right-hand column of a study's match. All conditions have it, for one size of board."""

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from tandem.app.qt._boards import BoardView, Hint
from tandem.app.qt._common.onsets import when_drawn
from tandem.app.qt._match.display_panel import DisplayPanel, marks_for
from tandem.app.qt._match.turn_panel import TurnPanel
from tandem.studies._match import MatchSetup
from tandem.studies._play import EventName, LiveMatch, ScreenPlace, Snapshot


class StudyColumn(QFrame):
    def __init__(
        self, setup: MatchSetup, match: LiveMatch, board: BoardView, table: list[QWidget]
    ) -> None:
        """`table` is the widgets of that display, if it is the condition's."""
        super().__init__()
        self.setProperty("role", "panel")
        self._match, self._board, self._now = match, board, Snapshot(setup)
        self._drawn: set[tuple[EventName, int, str | None]] = set()
        self.turn, self.display = TurnPanel(setup.support), None
        self.turn.rated.connect(lambda value: match.rate(self._now, value))
        self.turn.delegated.connect(lambda: match.delegate(self._now))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.turn)
        if table:
            layout.addWidget(table[0], 1)
            layout.addWidget(table[1])
            table[1].setContentsMargins(12, 0, 12, 8)
            self.setFocusProxy(table[0])
        elif setup.adviser:
            self.display = DisplayPanel(setup.support, setup.game)
            self.display.advice_requested.connect(lambda: match.request_advice(self._now))
            layout.addWidget(self.display, 1)
        else:
            layout.addStretch()

    def show_snapshot(self, now: Snapshot, accepting: bool) -> None:
        self._now = now
        self.turn.show_snapshot(now, accepting)
        if self.display:
            self.display.show_snapshot(now, accepting)
            advised = (one for one in (now.shown.moves if now.shown else ()) if one.advised)
            self._board.show_reasons([reason for one in advised for reason in one.reasons])
        if now.position is None:
            return
        ply = now.position.number
        self._board.restrict(now.playable or now.position.state.legal_moves())
        self._time(self._board, "position", ply)
        if now.shown or (now.advice and now.advice.analysis):
            self._time(self, "advice", ply, f"T{now.advice.interval}" if now.advice else None)
        if now.prompt:
            self._time(self, "prompt", now.prompt_ply, now.prompt.name)
        if now.trial_end and now.trial_end.right is not None:
            self._time(self, "feedback", ply)

    @property
    def marks(self) -> list[Hint]:
        """For the board: a display's advice, the only moves on offer, and a trial's outcome."""
        now = self._now
        if now.trial_end or now.answer:
            right = now.trial_end.answers if now.trial_end else ()
            ticks = [Hint(move, 0, proven="win", played=move == now.answer) for move in right]
            return [*ticks, Hint(now.answer, played=True)] if now.answer else ticks
        limited = now.position and len(now.playable) < len(now.position.state.legal_moves())
        return [
            *marks_for(now.shown),
            *(Hint(move, played=True) for move in now.playable if limited),
        ]

    def _time(self, widget: QWidget, event: EventName, ply: int, detail: str | None = None) -> None:
        def note() -> None:
            area = self._board.picture_on_screen()
            place = ScreenPlace(area.x(), area.y(), area.width(), area.height())
            self._match.note_onset(ply, event, detail, place if event == "position" else None)

        if (event, ply, detail) not in self._drawn:
            self._drawn.add((event, ply, detail))
            when_drawn(widget, note)
