"""Reading a CSV file of positions. Columns that it does not know are ignored."""

import functools
import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tandem.engine._mcts.warming import ready
from tandem.games import TandemError
from tandem.games._core.setting_up import read_board
from tandem.games._core.state import Game, State, checked
from tandem.studies._common.errors import FileError
from tandem.studies._common.reading import read_text
from tandem.studies._common.spreadsheet import HOW_TO_SAVE, SEPARATORS, SheetRow, rows_of
from tandem.studies._common.toml.values import MAX_NAME
from tandem.studies._common.words import listed
from tandem.studies._match.notation import read_moves, split_moves
from tandem.studies._protocol.trials import MAX_POSITIONS

_COLUMNS = ("id", "game", "moves", "board", "right", "choices", "set")
_LOOKALIKES = {
    "right": "right|answer|correct|solution|best",
    "choices": "choice|option",
    "set": r"\bsets?\b",
}
_HEADING_WITHIN, _MOST_FAULTS = 20, 10
_SETTLED_BY_BOARD = ("connect4", "tictactoe")  # styles in which pieces stay, and are all there is


def read_positions(path: Path, games: Sequence[Game]) -> list[dict[str, Any]]:
    """Rows for `TrialPosition`, without what is empty. `games` are the study's."""
    text = read_text(path, "file of positions", how_to_save=HOW_TO_SAVE)
    return [dict(row) for row in _parsed(text, str(path), tuple(dict.fromkeys(games)))]


@functools.lru_cache(32)
def _parsed(text: str, origin: str, games: tuple[Game, ...]) -> list[dict[str, Any]]:
    separator, heading = _heading(text, origin)
    names = _names(heading)
    if twice := [name for name in _COLUMNS if names.count(name) > 1]:
        raise FileError(f"{origin} has two columns headed {twice[0]!r}: rename one")
    for name, (column, lookalike) in itertools.product(names, _LOOKALIKES.items()):
        if column not in names and name not in _COLUMNS and re.search(lookalike, name):
            raise FileError(
                f"{origin} has a column {name[:40]!r}, which would be ignored: head it {column!r}, "
                "or give it a heading that cannot be taken for that"
            )
    rows = [row for row in rows_of(text, separator) if row.line > heading.line and row.filled]
    if not 0 < len(rows) <= MAX_POSITIONS:
        raise FileError(f"{origin} has {len(rows):,} positions: give 1 to {MAX_POSITIONS:,}")
    positions, faults, lines = [], [], dict[str, int]()
    for row in rows:
        try:
            if row.broken or "".join(row.cells[len(names) :]).strip():
                raise FileError(
                    "a quotation mark is misplaced, or there are more cells than headings"
                )
            cells = {name: row.cell(n) for n, name in enumerate(names) if name in _COLUMNS}
            positions.append(_position(cells, games))
            if (first := lines.setdefault(cells["id"].casefold(), row.line)) != row.line:
                raise FileError(f"the id {cells['id']!r} is on line {first} too")
        except TandemError as error:
            faults.append(f"line {row.line}: {error}")
    if faults:
        more = f"; and {len(faults) - _MOST_FAULTS} more" * (len(faults) > _MOST_FAULTS)
        raise FileError(f"{origin}, {'; '.join(faults[:_MOST_FAULTS])}{more}")
    return positions


def _names(row: SheetRow) -> list[str]:
    return [cell.strip().lower() for cell in row.cells]


def _heading(text: str, origin: str) -> tuple[str, SheetRow]:
    for separator in SEPARATORS:
        for row in rows_of(text, separator, _HEADING_WITHIN):
            if "id" in _names(row) and {"moves", "board"}.intersection(_names(row)):
                return separator, row
    raise FileError(f"{origin} needs a row of headings, with id and either moves or board")


def _position(cells: dict[str, str], games: Sequence[Game]) -> dict[str, Any]:
    if not 0 < len(cells["id"]) <= MAX_NAME:
        raise FileError(f"the id must have 1 to {MAX_NAME} characters")
    if "\ufffd" in "".join(cells.values()):
        raise FileError(f"it is not in UTF-8: {HOW_TO_SAVE}")
    if not (cells.get("moves") or cells.get("board")):
        raise FileError("it has neither moves nor a board; for the opening position, write start")
    game = ready(_game(cells.get("game", "").lower(), games))
    if cells.get("moves"):
        state = _position_after(game, cells["moves"])
    else:
        state = _reaching(game, cells["board"])
    if state.result is not None or len(state.legal_moves()) < 2:
        raise FileError("there is no move to choose here: the game is over, or the move is forced")
    right, choices = (
        list(dict.fromkeys(checked(state, move) for move in _moves(game, cells.get(name, ""))))
        for name in ("right", "choices")
    )
    if len(choices) == 1 or (choices and right and not set(choices) & set(right)):
        raise FileError("the choices must be at least two moves, one of them right")
    position = {"id": cells["id"], "game": game.name * (len(games) > 1), "moves": list(state.moves)}
    position |= {"right": right, "choices": choices, "set": cells.get("set", "")}
    return {key: value for key, value in position.items() if value}


def _game(name: str, games: Sequence[Game]) -> Game:
    fitting = [game for game in games if name in ("", game.name, game.about.title.lower())]
    if len(fitting) != 1:
        known = listed([game.name for game in games])
        raise FileError(f"its column game must name one of the study's: {known}")
    return fitting[0]


def _position_after(game: Game, text: str) -> State:
    if re.fullmatch(r"\d[.,]\d+e\+?\d+|\d{15}0+", text, re.IGNORECASE):
        raise FileError(f"a spreadsheet has shortened {text!r}: put spaces between the moves")
    return read_moves(game, "" if text.lower() == "start" else text).state


def _moves(game: Game, text: str) -> list[str]:
    """Where each move is a digit, they may be run together, as in 4453."""
    moves = split_moves([text])
    if all(len(move) == 1 for move in game.start().legal_moves()):
        return [part for move in moves for part in (move if move.isdecimal() else [move])]
    return moves


def _reaching(game: Game, board: str) -> State:
    """Any game that leads to the board, whose rows are given from the top, as in x../.o./..."""
    if game.about.style not in _SETTLED_BY_BOARD or game.sheet:
        raise FileError(f"a board does not settle a position of {game}: give its moves")
    if not (arranged := read_board(game, board)):
        raise FileError(
            "a board is its rows from the top, with / between them: x for the first player, o for "
            "the second, and . for an empty cell"
        )
    wanted = [cell for row in arranged.board for cell in row]
    waiting, seen = [game.start()], set[State]()
    while waiting:
        state = waiting.pop()
        cells = [cell for row in state.board for cell in row]
        if cells == wanted:
            return state
        if all(cell in ("", want) for cell, want in zip(cells, wanted, strict=True)):
            following = [
                after for after in map(state.play, state.legal_moves()) if after not in seen
            ]
            seen.update(following)
            waiting += following
    raise FileError("no game leads to this board")
