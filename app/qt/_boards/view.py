"""The board widget: Qt's events in, signals and frames out."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from tandem.app.qt._boards.canvas import Canvas, Sprites, Viewport
from tandem.app.qt._boards.facts import FactsView
from tandem.app.qt._boards.hints import Hint, draw_hints
from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layers import draw_input, draw_position, draw_selection
from tandem.app.qt._boards.layout import Spot
from tandem.app.qt._boards.line import Frame, LinePlayback
from tandem.app.qt._boards.paint import centre, rect
from tandem.app.qt._boards.playback import Playback
from tandem.app.qt._boards.reasons import draw_reasons
from tandem.app.qt._boards.scene import LastMove, Scene, same_board
from tandem.app.qt._boards.style import Style
from tandem.app.qt._boards.styles import style_type
from tandem.games._core import Diagram
from tandem.games._language import tr
from tandem.games._reasons import Reason

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_CONFIRM = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_SELECTING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_NOTCH = 120
# Shift is not among these, because some keyboards need it for digits.
_SHORTCUT_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class BoardView(QWidget):
    """Shows a position, and lets a person choose one of its moves by mouse or keyboard.

    The board never plays a move itself: it changes only through `show_position`.
    """

    move_chosen = Signal(str)  # the person committed this legal move
    move_selected = Signal(str)  # the person brought the cursor or a half-made choice to it
    move_pointed = Signal(str)  # the mouse has come to this move, or with "" has left the moves
    menu_requested = Signal(str, QPoint)  # for a move, at a point of the screen
    move_toggled = Signal(str)  # by a click with Ctrl or Shift, which plays nothing
    cell_clicked = Signal(object)  # a Cell, while the board takes no moves
    wheeled = Signal(int)  # 1 for a notch down, -1 for one up
    line_left = Signal()  # the person has gone back from a line to the real position
    settled = Signal()  # the board has caught up with the newest position

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._style = Style(1, 1)
        self._sprites = Sprites()
        self._choice = MoveInput()
        self.facts, self._strip = FactsView(self), 0
        self._playback = Playback(self)
        self._playback.changed.connect(self.update)
        self._playback.stateChanged.connect(
            self._tell_if_settled, Qt.ConnectionType.QueuedConnection
        )
        self.line = LinePlayback(self)
        self.line.changed.connect(self.update)
        self.hints: Sequence[Hint] = ()
        self.reasons: Sequence[Reason] = ()
        self._wheel = 0  # eighths of a degree that have not yet made a notch
        self._interactive = True
        self._selected: frozenset[str] = frozenset()
        self._mouse: QPointF | None = None  # in widget pixels
        self._dragging = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(tr("Game board"))
        self._refresh()

    def show_position(
        self, diagram: Diagram, last_moves: Sequence[LastMove] = (), animate: bool = True
    ) -> None:
        """Show `diagram`, reached by the turn `last_moves`. A new position clears the selection.

        Only a position that follows from the one before is animated.
        """
        old = self._playback.newest
        scene = old.then(diagram, last_moves) if old else Scene(diagram, tuple(last_moves))
        if old and old.diagram == diagram:
            self._playback.amend(scene)
            if not animate:
                self._playback.skip()
        else:
            if not (old and same_board(old.diagram, diagram)):
                self._style = style_type(diagram.style)(
                    diagram.columns or 1, diagram.rows or 1, diagram.plan
                )
                self._sprites = Sprites()
                self._choice.rest_at(self._style.layout.frame)
            if animate and scene.before and scene.last_cells and self.isVisible():
                self._playback.play(scene)
            else:
                self._playback.jump(scene)
            self._selected, self._dragging, self.hints = frozenset(), False, ()
            self.reasons = ()
            self.line.stop()
            self._choice.offer(self._style.layout.routes(diagram.moves))
            self._show_facts(diagram)
        self._refresh()

    def _show_facts(self, diagram: Diagram) -> None:
        """They take the whole board's place if there is no grid, and otherwise a strip under it."""
        # Once the strip is there it stays, so that the board keeps its size.
        listed = bool(diagram.facts or (diagram.facts is not None and self._strip))
        self.facts.setVisible(listed)
        self.facts.show_facts(diagram.facts or (), 2 if diagram.drawn else 14)
        self._strip = self.facts.strip_height * listed
        top = self.height() - self._strip if diagram.drawn else 0
        self.facts.setGeometry(0, top, self.width(), self.height() - top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if scene := self._playback.newest:
            self._show_facts(scene.diagram)

    def show_hints(self, hints: Sequence[Hint]) -> None:
        """They last until the next position."""
        if list(hints) != list(self.hints):
            self.hints = hints
            self.update()

    def show_reasons(self, reasons: Sequence[Reason]) -> None:
        """Mark their cells, until the next position."""
        if list(reasons) != list(self.reasons):
            self.reasons = reasons
            self.update()

    def show_line(self, frames: Sequence[Frame]) -> None:
        """Show the last of these positions in the real one's place. A click or a key ends that."""
        if frames and self._playback.newest:
            self._playback.skip()
            self.line.show(self._playback.newest, frames)
        else:
            self.line.stop()

    @property
    def animating(self) -> bool:
        return self._playback.running

    def catch_up(self) -> None:
        self._playback.catch_up()

    def _tell_if_settled(self) -> None:
        if not self.animating:
            self.settled.emit()

    def set_interactive(self, interactive: bool) -> None:
        """While False, no legal targets are shown and input is ignored."""
        self._interactive = interactive
        if not interactive:
            self._choice.cancel()
        self._refresh()

    def restrict(self, moves: Collection[str]) -> None:
        """Until the next position, only these legal moves can be played."""
        if scene := self._playback.newest:
            cells = {move: at for move, at in scene.diagram.moves.items() if move in moves}
            if cells.keys() != self._choice.routes.keys():
                routes = self._style.layout.routes(scene.diagram.moves)
                self._choice.offer({move: routes[move] for move in routes if move in cells})
                self._refresh()

    def picture_on_screen(self) -> QRect:
        """In the screen's own pixels."""
        area = self._viewport().transform.mapRect(rect(self._style.layout.bounds))
        ratio, corner = self.devicePixelRatioF(), self.mapToGlobal(area.topLeft())
        return QRectF(corner * ratio, area.size() * ratio).toRect()

    def set_selected(self, moves: Collection[str]) -> None:
        """Highlight the legal moves among these. With exactly one, Enter plays it."""
        selected = frozenset(move for move in moves if move in self._choice.routes)
        # A repeat of the same selection must not undo what the person has half chosen since.
        if selected != self._selected or not self._choice.taken:
            self._choice.aim(min(selected) if len(selected) == 1 else None)
        self._selected = selected
        self._refresh()

    def click_points(self, move: str) -> list[QPoint]:
        """The clicks, in order, that play this legal move when none has been made yet."""
        transform = self._viewport().transform
        return [transform.map(centre(spot)).toPoint() for spot in self._choice.routes[move]]

    def sizeHint(self) -> QSize:
        return QSize(640, 640)

    def minimumSizeHint(self) -> QSize:
        return QSize(280, 280)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self._playback.scene
        if scene is None or not scene.diagram.drawn:
            return
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._viewport(), self._sprites)
            if self.line.moves:
                self.line.draw(canvas, self._style)
                return
            draw_position(canvas, self._style, scene, self._playback.progress)
            if self._playback.running:
                return
            draw_reasons(canvas, self._style.layout, self.reasons)
            draw_selection(canvas, self._style, scene.diagram, self._selected)
            if self._interactive:
                hovered, focused = self._hovered(), self.hasFocus()
                draw_input(canvas, self._style, scene.diagram, self._choice, hovered, focused)
            else:
                self._style.draw_handles(canvas, scene.diagram, [hint.move for hint in self.hints])
            if not (self._choice.taken and self._style.layout.has_chooser):
                open_ = self._choice.open_moves
                leading = [h.move for h in self.hints if (h.best or h.figure) and h.move in open_]
                self._style.draw_advised(canvas, scene.diagram, leading)
                draw_hints(canvas, self._style.layout, scene.diagram, self.hints, open_)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self._menu_at_cursor()
        elif move := self._pointed():
            self.menu_requested.emit(move, event.globalPos())

    def _menu_at_cursor(self) -> None:
        move = self._choice.current
        if move and self._interactive and not QApplication.activePopupWidget():
            self.menu_requested.emit(move, self.mapToGlobal(self.click_points(move)[-1]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._mouse = event.position()
        left, at = event.button() == Qt.MouseButton.LeftButton, self._on_board(event.position())
        if self.line.moves:
            self._leave_line()
        elif self._interactive and left:
            self._act(lambda: self._choice.click(*at), bool(event.modifiers() & _SELECTING))
            self._dragging = bool(self._choice.taken)
        elif left:
            layout = self._style.layout
            for cell in (cell for cell in layout.cells if layout.cell(cell).contains(*at)):
                self.cell_clicked.emit(cell)
        elif (
            self._choice.taken
            and event.button() == Qt.MouseButton.RightButton
            and not self._pointed()
        ):
            self._act(self._choice.cancel)
        else:
            event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Letting go on a target finishes a choice that the press began."""
        dragged, self._dragging = self._dragging, False
        x, y = self._on_board(event.position())
        taken = self._choice.taken
        if dragged and taken and not taken[-1].contains(x, y) and self._choice.spot_at(x, y):
            self._act(lambda: self._choice.click(x, y), bool(event.modifiers() & _SELECTING))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Not a second press: a quick reply may have arrived between the two clicks."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y()
        if abs(self._wheel) >= _NOTCH:
            direction, self._wheel = 1 if self._wheel > 0 else -1, 0
            self.wheeled.emit(direction)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = self._key_action(event)
        if self.line.moves and (action or event.key() == Qt.Key.Key_Escape):
            self._leave_line()
        elif action is None:
            super().keyPressEvent(event)
        elif event.key() in _ARROWS or not event.isAutoRepeat():
            self._mouse = None
            self._act(action)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._choice.reveal()
        super().focusInEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._playback.skip()

    def _leave_line(self) -> None:
        """Nothing is played, since the position on show was not the one to play in."""
        self.line.stop()
        self.line_left.emit()

    def _key_action(self, event: QKeyEvent) -> Callable[[], str | None] | None:
        choice, key, typed = self._choice, event.key(), event.text()
        if not self._interactive or not choice.routes or event.modifiers() & _SHORTCUT_MODIFIERS:
            return None
        if key in _ARROWS:
            return lambda: choice.step(*_ARROWS[key])
        if key in _CONFIRM:
            # A second tap must not play a move on which the person has not yet seen the cursor.
            unseen = self._playback.running and not choice.aimed and len(choice.routes) > 1
            return choice.reveal if unseen else choice.confirm
        if key == Qt.Key.Key_Escape and choice.taken:
            return choice.cancel
        if key == Qt.Key.Key_F10 and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return self._menu_at_cursor  # only Windows turns this into a request for the menu
        if typed.isdigit() and typed in choice.routes:
            return lambda: typed
        return None

    def _act(self, action: Callable[[], str | None], selecting: bool = False) -> None:
        """Signals go last, because a slot may well show the next position at once."""
        self._playback.skip()
        before = self._choice.current
        chosen = action()
        self._refresh()
        if chosen:
            (self.move_toggled if selecting else self.move_chosen).emit(chosen)
        elif (current := self._choice.current) and current != before:
            self.move_selected.emit(current)

    def _point_at(self, position: QPointF | None) -> None:
        before = self._hovered()
        self._mouse = position
        if self._hovered() != before:
            self._refresh()
            self.move_pointed.emit(self._pointed() or "")

    def _pointed(self) -> str | None:
        return self._choice.completed_by(self._hovered())

    def _hovered(self) -> Spot | None:
        if self._mouse is None or not self._interactive or self.line.moves:
            return None
        return self._choice.spot_at(*self._on_board(self._mouse))

    def _viewport(self) -> Viewport:
        size = self.size() - QSize(0, self._strip)
        return Viewport.fitting(self._style.layout.bounds, size, self.devicePixelRatioF())

    def _on_board(self, position: QPointF) -> tuple[float, float]:
        point = self._viewport().transform.inverted()[0].map(position)
        return point.x(), point.y()

    def _refresh(self) -> None:
        if self._hovered():
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()
        self.setAccessibleDescription(self._description())
        self.update()

    def _description(self) -> str:
        scene, parts = self._playback.newest, []
        if scene and scene.last_moves:
            names = " ".join(move.name for move in scene.last_moves)
            parts.append(tr("Last move: {0}.").format(names))
        if scene and scene.diagram.over:
            parts.append(tr("The game is over."))
        elif not self._choice.routes:
            parts.append(tr("Choose from the list of legal moves."))
        elif self._interactive and self._choice.current:
            parts.append(tr("Enter plays {0}.").format(self._choice.current))
        elif self._interactive:
            parts.append(tr("Choose with the arrow keys and Enter. Escape takes a step back."))
        return " ".join(parts)
