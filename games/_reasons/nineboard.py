"""Where a Nine-Board move sends the opponent, and what waits there."""

from collections.abc import Iterator

from tandem.games._core.diagrams import Cell, Diagram, diagram
from tandem.games._core.state import State
from tandem.games._kernel.three import FULL, SQUARE
from tandem.games._language import tr, trn
from tandem.games._reasons.reason import Reason, named, names_of


def _place(board: Cell) -> str:
    return (
        (tr("the top-left board"), tr("the top board"), tr("the top-right board")),
        (tr("the left board"), tr("the centre board"), tr("the right board")),
        (tr("the bottom-left board"), tr("the bottom board"), tr("the bottom-right board")),
    )[board.row][board.column]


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
        text = tr("It makes two in a row in {board}.").format(board=_place(board))
        yield Reason("makes-two", text, named(made[0]), tone="good")
    if stopped := [line for line in _open_twos(before, board, after.mover) if cell in line]:
        blocks = tr("It blocks two {rival} in a row in {board}.")
        text = blocks.format(rival=rival, board=_place(board))
        yield Reason("blocks-two", text, named(stopped[0]), tone="good")


def _sent(after: Diagram, board: Cell, me: str, rival: str) -> Reason:
    cells, words = _cells(board), {"me": me, "rival": rival, "board": _place(board)}
    if all(cell in after.pieces for cell in cells):
        text = tr("It sends {rival} to {board}, which is full, so they may play anywhere.")
        return Reason("frees", text.format(**words), named(cells))
    if _open_twos(after, board, after.mover):
        text = tr("It sends {rival} to {board}, where they have two in a row.")
        return Reason("sends", text.format(**words), named(cells), tone="bad")
    free = [cell for cell in cells if cell not in after.pieces]
    # A cell that leads back into the same board may block the line there.
    losing = sum(
        any(cell not in line for line in _open_twos(after, _target(cell), after.mover ^ 1))
        for cell in free
    )
    if losing:
        text = tr(
            "It sends {rival} to {board}, where {losing} of {free} free cells would send {me} to a "
            "win."
        )
    else:
        text = trn(
            "It sends {rival} to {board}, with {free} cell free.",
            "It sends {rival} to {board}, with {free} cells free.",
            len(free),
        )
    return Reason("sends", text.format(losing=losing, free=len(free), **words), named(cells))
