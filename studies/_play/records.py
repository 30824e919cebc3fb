"""A game that is pasted, opened or saved, and may name its game: `connect4: 4 4 5`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tandem.engine._mcts.warming import ready
from tandem.games._core.catalogue import entries
from tandem.games._core.state import Game, find_game, replay
from tandem.games._errors import IllegalMoveError
from tandem.studies._common.reading import read_text
from tandem.studies._common.writing import write_text
from tandem.studies._match.engines import referee
from tandem.studies._match.loop import Position
from tandem.studies._match.notation import GGF, MAX_CHARACTERS, PGN_TAG, read_record, write_record
from tandem.studies._match.setup import Seat
from tandem.studies._play.review import Review

_HEADER = re.compile(r"(?im)^(black|white|red|yellow|date|event|site|result|score) *:.*$")


def read_transcript(text: str, game: Game, known: Iterable[Game] = ()) -> Position:
    """`game` stands in if the text names none."""
    if len(text) > MAX_CHARACTERS:
        raise IllegalMoveError(f"a game has at most {MAX_CHARACTERS:,} characters")
    if GGF.search(text) or PGN_TAG.search(text):
        of_cells = GGF.search(text) or re.search(r"(?i)\b[a-h][1-8]|\[FEN", text)
        return read_record(ready("reversi" if of_cells else game), text)
    text = _HEADER.sub("", text.strip("\ufeff \t\r\n`\"'")).strip()
    # What follows a semicolon may have colons too, as the scores in a file of endings do.
    if named := re.match(r"([^;\n]*):", text):
        titles = {about.title.casefold(): about.name for about in entries().values()}
        titles["othello"] = "reversi"
        game = find_game(titles.get(named[1].strip().casefold(), named[1]), [game, *known])
        text = text[named.end() :]
    return read_record(ready(game), text)


def position_in(game: Game, text: str) -> Position:
    position = read_transcript(text, game)
    if position.state.game != game:
        raise IllegalMoveError(f"these moves are of {position.state.game}, not of {game}")
    return position


def pasted(text: str, game: Game, known: Iterable[Game] = ()) -> Review:
    position = read_transcript(text, game, known)
    if not (position.plies or position.set_up):
        raise IllegalMoveError("there are no moves in it: give a game such as connect4: 4 4 5")
    return review_up_to(position)


def review_of(game: Game, moves: Sequence[str]) -> Review:
    replay(game := ready(game), moves)  # for its message, which says which move is wrong
    return review_up_to(Position.after(game, moves))


def review_up_to(position: Position) -> Review:
    game = position.state.game
    return Review(game, position.path(), Seat(referee(game), 0))


def open_record(path: Path) -> str:
    return read_text(path, "record of a game", MAX_CHARACTERS)


def save_record(path: Path, position: Position) -> None:
    write_text(path, f"{write_record(position)}\n")
