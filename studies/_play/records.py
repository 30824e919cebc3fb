"""A game as a line of text, to copy and paste: `connect4: 4 4 5`."""

import re
from collections.abc import Iterable, Sequence

from tandem.engine._mcts.warming import ready
from tandem.games._core.catalogue import entries
from tandem.games._core.state import Game, find_game, replay
from tandem.games._errors import IllegalMoveError
from tandem.studies._match.engines import referee
from tandem.studies._match.notation import split_moves
from tandem.studies._match.setup import Seat
from tandem.studies._play.review import Review, positions_of

MAX_CHARACTERS = 20_000


def transcript(game: Game, moves: Sequence[str]) -> str:
    return " ".join([f"{game}:", *moves])


def read_transcript(text: str, game: Game, known: Iterable[Game] = ()) -> tuple[Game, list[str]]:
    """`game` stands in if the text names none. Move numbers such as `12.` are skipped."""
    if len(text) > MAX_CHARACTERS:
        raise IllegalMoveError(f"a game has at most {MAX_CHARACTERS:,} characters")
    name, colon, rest = text.strip("\ufeff \t\r\n`\"'").rpartition(":")
    if colon:
        titles = {about.title.casefold(): about.name for about in entries().values()}
        game = find_game(titles.get(name.strip().casefold(), name), [game, *known])
    typed = (re.sub(r"^\d+[.)]", "", move.lower()) for move in split_moves([rest]))
    return game, [move for move in typed if move]


def pasted(text: str, game: Game, known: Iterable[Game] = ()) -> Review:
    game, moves = read_transcript(text, game, known)
    if not moves:
        raise IllegalMoveError("there are no moves in it: copy a game such as connect4: 4 4 5")
    return review_of(game, moves)


def review_of(game: Game, moves: Sequence[str]) -> Review:
    game = ready(game)
    replay(game, moves)  # for its message, which says which move is wrong
    return Review(game, positions_of(game, moves), Seat(referee(game), 0))
