"""A position from its pieces, or from a board in text, with no moves behind it."""

import re
from collections.abc import Mapping

from tandem.games._core.picture import MARKS, has_pips, picture
from tandem.games._core.state import SIDES, Game, State, kernels, packed
from tandem.games._errors import IllegalMoveError
from tandem.games._kernel.grid import Cell, Piece

_EMPTY = ".-_"
_FEWEST_CELLS = 6  # in a text that is taken for a board


def can_arrange(game: Game) -> bool:
    board = kernels(game).rules.board
    return bool(board and board.arrange)


def detail_of(state: State) -> str:
    """What its pieces and its mover do not settle, as `arrange` takes it."""
    board = kernels(state.game).rules.board
    return board.detail(packed(state)) if board else ""


def arrange(game: Game, pieces: Mapping[Cell, Piece], mover: int, detail: str = "") -> State:
    board = kernels(game).rules.board
    if not (board and board.arrange):
        raise IllegalMoveError(f"a position of {game} cannot be set up: give its moves")
    try:
        return State(game, board.arrange(pieces, mover, detail))
    except ValueError as error:
        raise IllegalMoveError(f"this board cannot arise: {error}") from None


def board_text(state: State) -> str:
    """As `read_board` takes it."""
    mark = MARKS[SIDES.index(state.to_move)]
    return "\n".join([*picture(state), f"{mark} to move {detail_of(state)}".strip()])


def read_board(game: Game, text: str) -> State | None:
    """None if the text is not meant as a board. Names of rows and columns are skipped."""
    board = kernels(game).rules.board
    if not board or game.sheet:
        return None
    names = {"x": 0, "*": 0, "o": 1, "first": 0, "second": 1}
    names |= {side: n for n, side in enumerate(game.about.sides)}
    if len(initials := {side[0]: n for n, side in enumerate(game.about.sides)}) == 2:
        names = initials | names
    who = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    text, mover, detail = text.lower().partition(";")[0].strip(), None, ""
    if said := re.search(rf"(?<![a-z])({who})(?: \([xo]\))? to (?:move|play)\b(.*)", text, re.S):
        text, mover, detail = text[: said.start()], said[1], " ".join(said[2].strip(",.").split())
    elif said := re.search(rf"\s({'|'.join(re.escape(n) for n in names if n[1:])})$", text):
        text, mover = text[: said.start()], said[1]
    text = re.sub(r"(?m)^[\s|]*a[\s|]*b[\s|]*c[d-i\s|]*$|(?<![a-z\d])\d+", "", text)
    symbols = re.escape(_EMPTY + "".join(name for name in names if len(name) == 1))
    cell = rf"([{symbols}])({'[1-6]?' * has_pips(game)})"
    cells, size = re.findall(cell, text), len(board.grid.bit)
    if len(cells) < _FEWEST_CELLS or re.sub(rf"{cell}|[\s/|,]", "", text):
        return None
    if mover is None and len(cells) == size + 1 and re.search(r"\s[^\s._-]$", text):
        mover = cells.pop()[0]
    if len(cells) != size:
        raise IllegalMoveError(
            f"a board is {board.grid.rows} rows of {board.grid.columns}, and this has {len(cells)} "
            "cells: write x for the first player, o for the second, and . for an empty cell"
        )
    pieces = {
        at: Piece(names[symbol], int(pips or 0))
        for at, (symbol, pips) in zip(board.grid.bit, cells, strict=True)
        if symbol not in _EMPTY
    }
    return arrange(game, pieces, names[mover], detail) if mover else _either_mover(game, pieces)


def _either_mover(game: Game, pieces: Mapping[Cell, Piece]) -> State:
    states, errors = [], []
    for mover in range(2):
        try:
            states.append(arrange(game, pieces, mover))
        except IllegalMoveError as error:
            errors.append(error)
    if not states:
        raise errors[len(pieces) % 2]
    if states[1:]:
        raise IllegalMoveError("say whose move it is after the board, as in 'x to move'")
    return states[0]
