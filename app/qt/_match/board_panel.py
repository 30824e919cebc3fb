"""The Board window: whose turn it is, and the position."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QVBoxLayout

from tandem.app.qt._boards import BoardView, piece_icon
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.widgets import fixed_lines, label, row
from tandem.games._core import SIDES
from tandem.games._language import tr
from tandem.games._reasons import spoken
from tandem.studies._match import MatchSetup, Position
from tandem.studies._play import Snapshot

_PIECE = 26


class BoardPanel(QFrame):
    selected = Signal(list)
    chosen = Signal(str)

    def __init__(self, setup: MatchSetup) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._about = setup.game.about
        self._position: Position | None = None
        self._accepting = True
        self._piece, self.status, self._count = label(), label(role="title"), label(role="hint")
        self.status.setMinimumWidth(1)  # a long text must not widen the board
        self._show_piece(SIDES.index(setup.person))
        self.view = BoardView()
        self.view.move_selected.connect(lambda move: self.selected.emit([move]))
        self.view.move_chosen.connect(self.chosen)
        self.setFocusProxy(self.view)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 12)
        layout.addLayout(row(self._piece, self.status, None, self._count, spacing=10))
        layout.addWidget(self.view, 1)
        self.evaluations = fixed_lines(label(role="subtitle"), 2)
        if setup.stand_in:
            layout.addWidget(self.evaluations)
        self.body = layout

    def show_snapshot(self, snapshot: Snapshot, accepting: bool) -> None:
        position = snapshot.position
        if position and position is not self._position:
            picture, turn = frame_of(position)
            self.view.show_position(picture, turn, self._position is not None)
            if len(snapshot.setup.human_sides) != 1:
                self._show_piece(picture.mover)
            self._position = position
            if snapshot.setup.stand_in:
                self.evaluations.setText(self._evaluations(snapshot, position))
            if self._about.counted:
                first, second = self._about.local_sides
                owners = [piece.owner for piece in picture.pieces.values()]
                self._count.setText(f"{first} {owners.count(0)}  ·  {second} {owners.count(1)}")
        if accepting != self._accepting:  # it repaints, and advice arrives ten times a second
            self._accepting = accepting
            self.view.set_interactive(accepting)
        if snapshot.persons_turn:
            self.view.catch_up()
        if not (snapshot.persons_turn and self.view.animating):
            self.status.setText(self._describe(snapshot))

    def _evaluations(self, snapshot: Snapshot, position: Position) -> str:
        """Each engine's own, as of its latest move."""
        latest = {position.plies[number - 1].side: one for number, one in snapshot.verdicts.items()}
        text = tr("The engine for {0} expects to score {1:.0f}%.  Tries of its move: {2:,}")
        return "\n".join(
            text.format(name, latest[side].q, latest[side].visits)
            for side, name in zip(SIDES, self._about.local_sides, strict=True)
            if side in latest and latest[side].q is not None
        )

    def _show_piece(self, owner: int) -> None:
        about = self._about
        self._piece.setPixmap(piece_icon(about.style, owner, about.sides[owner], _PIECE))

    def select(self, moves: list[str]) -> None:
        self.view.set_selected(moves)

    def _describe(self, snapshot: Snapshot) -> str:
        ending, position, person = snapshot.ending, snapshot.position, snapshot.setup.person
        if position and len(snapshot.setup.human_sides) != 1:
            return self._describe_neutrally(snapshot, position)
        if ending:
            if ending.resigned:
                return tr("You resigned")
            if ending.result == "draw":
                return tr("It is a draw")
            return tr("You won") if ending.result == person else tr("You lost")
        if snapshot.unsaved or snapshot.failure or position is None:
            return tr("Paused")
        if snapshot.prompt:
            return tr("Please answer the question")
        if snapshot.answer or snapshot.trial_end:
            return (
                tr("Played: {0}").format(spoken(snapshot.setup.game, snapshot.answer))
                if snapshot.answer
                else ""
            )
        if snapshot.notice == "advisers-turn":
            return tr("The adviser's move")
        if position.state.to_move != person:
            return tr("Your opponent is thinking…")
        if not snapshot.persons_turn and snapshot.setup.adviser:
            return tr("One moment…")
        if position.state.legal_moves() == ["pass"]:
            return tr("You must pass")
        if snapshot.wants_first_choice:
            return tr("Your first choice")
        if snapshot.first_choice:
            return tr("Your move (first choice: {0})").format(
                spoken(snapshot.setup.game, snapshot.first_choice)
            )
        if position.plies and position.plies[-1].side == person:
            return self._second_step() or tr("Your move again")
        return tr("Your move")

    def _second_step(self) -> str:
        turns = self._about.style == "pentago"
        return tr("Now turn a quadrant: click an arrow") if turns else ""

    def _describe_neutrally(self, snapshot: Snapshot, position: Position) -> str:
        names = [name.capitalize() for name in self._about.local_sides]
        if ending := snapshot.ending:
            won = tr("{0} won").format(names[ending.result == "second"])
            return tr("It is a draw") if ending.result == "draw" else won
        if snapshot.unsaved or snapshot.failure:
            return tr("Paused")
        again = position.plies and position.plies[-1].side == position.state.to_move
        if again and snapshot.persons_turn and self._second_step():
            return self._second_step()
        return tr("{0} to move").format(names[position.state.to_move == "second"])
