"""A game's lesson: a few tasks on the real board."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tandem.app.qt._boards import BoardView, Hint
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, card, column, label, row
from tandem.games import State
from tandem.games._core import SIDES, Game
from tandem.games._language import tr
from tandem.studies._match import Position
from tandem.studies._play import Answer, answers, exercises, start_of

_TRIES_BEFORE_HELP = 2


class GameLesson(QWidget):
    finished = Signal()
    tried = Signal(str)  # the task's number, the move, and whether it was right

    def __init__(self, game: Game, tasks: TaskQueue, last_words: str) -> None:
        """`last_words` are those of the button that ends it."""
        super().__init__()
        self._game, self._tasks, self._last_words = game, tasks, last_words
        self._exercises, self.number, self._misses = exercises(game), 0, 0
        self.position: Position | None = None
        self.answers: dict[str, Answer] = {}
        self.board = BoardView()
        self.board.move_chosen.connect(self._play)
        self.count, self.mover = label(role="heading"), label(role="title")
        self.task, self.verdict = label(wrap=True), label(role="verdict")
        self.feedback = label(wrap=True)
        self.show_me = button(tr("Show me"), self._show_answers, keys="Ctrl+H")
        self.onward = button("", self._next, role="primary", keys="Ctrl+Down")
        self.onward.setMinimumSize(170, 40)
        left, layout = card()
        layout.addWidget(self.board)
        right, side = card()
        (page := QWidget()).setProperty("role", "page")
        page.setLayout(
            column(self.count, self.mover, self.task, self.verdict, self.feedback, None, spacing=16)
        )
        side.addWidget(page, 1)
        side.addLayout(row(self.show_me, None, self.onward))
        columns = row(left, right, spacing=10)
        columns.setStretch(0, 6)
        columns.setStretch(1, 5)
        self.setLayout(columns)
        self.setFocusProxy(self.board)
        self._begin()

    def _begin(self) -> None:
        game, exercise = self._game, self._exercises[self.number]
        last, self._misses = self.number + 1 == len(self._exercises), 0
        self.count.setText(tr("Task {0} of {1}").format(self.number + 1, len(self._exercises)))
        self.onward.setText(self._last_words if last else tr("Next task"))
        self.board.setFocus()
        self.onward.setEnabled(False)
        self.show_me.setEnabled(False)
        self._say("", "")
        if not self.position:
            self.task.setText(tr("Preparing the game. The first time, that takes half a minute."))

        def show(state: State) -> None:
            side = game.about.local_sides[SIDES.index(state.to_move)]
            self.mover.setText(tr("You play {0}").format(side))
            self.task.setText(exercise.text)
            self._ask(Position(state) if not state.moves else Position.after(game, state.moves))

        self._tasks.request(self, "task", lambda _stop: start_of(game, exercise), show)

    def _ask(self, position: Position) -> None:
        def open_up(found: dict[str, Answer]) -> None:
            self.answers = found
            self.board.set_interactive(True)

        exercise, self.position, self.answers = self._exercises[self.number], position, {}
        self.board.set_interactive(False)
        self.board.show_position(*frame_of(position))
        self._tasks.request(self, "task", lambda _stop: answers(exercise, position.state), open_up)

    def _play(self, move: str) -> None:
        assert self.position
        answer, after = self.answers[move], self.position.play(move)
        reasons = [one for one in answer.reasons if answer.right or one.tone == "bad"][:2]
        said = " ".join(reason.text for reason in reasons)
        self.tried.emit(f"{self.number + 1} {move} {'right' if answer.right else 'wrong'}")
        if not answer.right:
            self._misses += 1
            said = said or tr("It does not do what the task asks.")
            self._say(tr("Not that one"), f"{said}\n\n{tr('Try another move.')}")
            self.board.show_reasons(reasons)
            self.show_me.setEnabled(self._misses >= _TRIES_BEFORE_HELP)
        elif not after.state.result and after.state.to_move == self.position.state.to_move:
            self._say("", tr("Now turn a quadrant: click one of the round arrows."))
            self._ask(after)
        else:
            self.answers = {}
            self.board.set_interactive(False)
            self.board.show_position(*frame_of(after))
            self.board.show_reasons([one for one in answer.reasons[:1] if not after.state.result])
            self._say(tr("Yes"), f"{said}\n\n{self._exercises[self.number].done}".strip())
            self.onward.setEnabled(True)
            self.onward.setFocus()
            self.show_me.setEnabled(False)

    def _say(self, verdict: str, feedback: str) -> None:
        self.verdict.setText(verdict)
        self.feedback.setText(feedback)

    def _show_answers(self) -> None:
        self.board.show_reasons(())
        self.board.show_hints(
            [Hint(m, 0, proven="win") for m, one in self.answers.items() if one.right]
        )
        self._say("", tr("Play a move that has a tick."))

    def _next(self) -> None:
        if self.number + 1 == len(self._exercises):
            self.finished.emit()
        else:
            self.number += 1
            self._begin()
