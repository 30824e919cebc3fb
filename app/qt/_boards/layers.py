"""The order in which a style's layers and the shared markers are painted."""

from collections.abc import Collection

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layout import Spot
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.style import Style
from tandem.games._core import Diagram


def draw_position(canvas: Canvas, style: Style, scene: Scene, progress: float) -> None:
    style.draw_board(canvas, scene, progress)
    style.draw_pieces(canvas, scene, progress)
    if progress == 1:
        style.draw_last_turn(canvas, scene)
        for line in scene.diagram.lines:
            marks.loop(canvas, style.at(line[0]), style.at(line[-1]))


def draw_selection(canvas: Canvas, style: Style, diagram: Diagram, moves: Collection[str]) -> None:
    for move, cells in diagram.moves.items():
        if move in moves and cells:
            style.draw_selected(canvas, diagram, move)


def draw_input(
    canvas: Canvas,
    style: Style,
    diagram: Diagram,
    choice: MoveInput,
    hovered: Spot | None,
    focused: bool,
) -> None:
    previewed = choice.completed_by(hovered) if hovered else choice.current
    if previewed and not diagram.moves[previewed]:
        previewed = None
    for move, cells in diagram.moves.items():
        if not cells:
            lit = choice.completed_by(hovered) == move
            marks.pass_button(canvas, style.layout.pass_button, lit)
    others = [move for move in choice.open_moves if move != previewed and diagram.moves[move]]
    style.draw_targets(canvas, diagram, choice, others)
    if previewed:
        style.draw_preview(canvas, diagram, previewed)
    style.draw_choice(canvas, diagram, choice, hovered or (choice.cursor if choice.taken else None))
    if choice.cursor:
        # A cursor that stands for a whole move is best seen where that move lands.
        whole = None if choice.taken else choice.current
        spot = style.layout.place(whole, diagram.moves[whole]) if whole else choice.cursor
        marks.cursor(canvas, spot, focused)
