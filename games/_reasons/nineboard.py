"""Where a Nine-Board move sends the opponent, and what waits there."""

from collections.abc import Iterator

from tandem.games._core.diagrams import Cell, Diagram, diagram
from tandem.games._core.state import State
from tandem.games._kernel.three import FULL, SQUARE
from tandem.games._reasons.reason import Reason, counted, named, names_of

_PLACES = (
    ("top-left", "top", "top-right"),
    ("left", "centre", "right"),
    ("bottom-left", "bottom", "bottom-right"),
)


def _place(board: Cell) -> str:
    return f"the {_PLACES[board.row][board.column]} board"


def _cells(board: Cell, within: tuple[Cell, ...] = tuple(SQUARE.bit)) -> list[Cell]:
    return [Cell(3 * board.column + column, 3 * board.row + row) for column, row in within]


def _target(cell: Cell) -> Cell:
    return Cell(cell.column % 3, cell.row % 3)


def _open_twos(shown: Diagram, board: Cell, owner: int) -> list[list[Cell]]:
    """The lines in a board that one more mark would complete."""
    lines = (_cells(board, line) for line in SQUARE.lines(FULL, 3))
    return [
        line
        for line in lines
        if [shown.pieces[at].owner for at in line if at in shown.pieces] == [owner, owner]
    ]


def reasons(state: State, move: str) -> Iterator[Reason]:
    before, after = diagram(state), diagram(state.play(move))
    (cell,), (me, rival) = before.moves[move], names_of(state)
    board = Cell(cell.column // 3, cell.row // 3)
    yield _sent(after, _target(cell), me, rival)
    if made := [line for line in _open_twos(after, board, before.mover) if cell in line]:
        text = f"It makes two in a row in {_place(board)}."
        yield Reason("makes-two", text, named(made[0]), tone="good")
    if stopped := [line for line in _open_twos(before, board, after.mover) if cell in line]:
        text = f"It blocks two {rival} in a row in {_place(board)}."
        yield Reason("blocks-two", text, named(stopped[0]), tone="good")


def _sent(after: Diagram, board: Cell, me: str, rival: str) -> Reason:
    cells, sent = _cells(board), f"It sends {rival} to {_place(board)}"
    if all(cell in after.pieces for cell in cells):
        return Reason("frees", f"{sent}, which is full, so they may play anywhere.", named(cells))
    if _open_twos(after, board, after.mover):
        return Reason("sends", f"{sent}, where they have two in a row.", named(cells), tone="bad")
    free = [cell for cell in cells if cell not in after.pieces]
    # A cell that leads back into the same board may block the line there.
    losing = [
        cell
        for cell in free
        if any(cell not in line for line in _open_twos(after, _target(cell), after.mover ^ 1))
    ]
    if not losing:
        return Reason(
            "sends", f"{sent}, with {counted(len(free), 'cell', 'cells')} free.", named(cells)
        )
    text = f"{sent}, where {len(losing)} of {len(free)} free cells would send {me} to a win."
    return Reason("sends", text, named(cells))
