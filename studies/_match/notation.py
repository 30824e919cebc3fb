"""Reading a game as people have it written down: moves, PGN, GGF, or a board."""

import itertools
import re
from collections.abc import Iterable, Iterator

from tandem.games._core.setting_up import board_text, read_board
from tandem.games._core.state import Game, State
from tandem.games._errors import IllegalMoveError
from tandem.studies._match.loop import Position

MAX_CHARACTERS = 20_000
GGF = re.compile(r"\(\s*;.*?GM\[", re.S)
PGN_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')

_PASSES = ("pa", "ps", "--")
_CELL_OR_TURN = r"[a-z]\d|[ns][ew][+-]|pass|pa|ps|--"
_RESULT = r"\d+-\d+|1/2-1/2|\*"


def split_moves(texts: Iterable[str]) -> list[str]:
    """Moves as people type and paste them: between spaces, commas, semicolons or line ends."""
    moves: list[str] = []
    for text in texts:
        depth = 0  # a rule sheet's move is all that lies within its brackets
        for gap, word in re.findall(r"([\s,;\ufeff]*)([()]|[^\s,;\ufeff()]+)", text):
            if depth or (word == ")" and moves and not gap):
                moves[-1] += gap + word
            else:
                moves.append(word)
            depth = max(depth + (word == "(") - (word == ")"), 0)
    return moves


def read_record(game: Game, text: str) -> Position:
    """A board may be followed by "then" and moves. Its position has no moves from the start."""
    if len(text) > MAX_CHARACTERS:
        raise IllegalMoveError(f"a game has at most {MAX_CHARACTERS:,} characters")
    board, moves = _parts(game, text.strip("\ufeff \t\r\n`\"'\u201c\u201d"))
    start = read_board(game, board) if board else game.start()
    if start is None:
        if moves:
            raise IllegalMoveError(f"the moves start from a board that is not one of {game}")
        start, moves = game.start(), board
    position, words = Position(start), split_moves([moves])
    for word, following in itertools.pairwise(words):
        if re.fullmatch(r"\d+\. \d+\.", f"{word} {following}"):
            raise IllegalMoveError(f"{word} reads as a move's number, and no move follows it")
    for number, word in enumerate(words, 1):
        for move in _moves_in(position.state, word, last=number == len(words)):
            position = _play(position, move)
    return position


def read_moves(game: Game, text: str) -> Position:
    """For where the whole game is needed."""
    position = read_record(game, text)
    if position.set_up:
        raise IllegalMoveError("give the moves from the start here, and not a board")
    return position


def write_record(position: Position) -> str:
    """With its game's name."""
    game, moves = position.state.game, " ".join(position.moves)
    if not position.set_up:
        return f"{game}: {moves}".strip()
    return f"{game}:\n{board_text(position.start)}" + f"\nthen {moves}" * bool(moves)


def _parts(game: Game, text: str) -> tuple[str, str]:
    """What may be a board, and the moves after it."""
    if game.sheet:
        return "", text
    games = max(len(re.findall(mark, text)) for mark in (r"GM\[", r"\[Event\b", r"\[Result\b"))
    if games > 1:
        raise IllegalMoveError(f"this record has {games} games: give one")
    if GGF.search(text):
        start = re.search(r"(?<![A-Z])BO\[([^\]]*)", text)
        return start[1] if start else "", " ".join(re.findall(r"(?<![A-Z])[BW]\[([^/\]]*)", text))
    if tags := dict(PGN_TAG.findall(text)):
        text = re.sub(r"\{[^}]*\}|;.*|\$\d+|[!?]", " ", PGN_TAG.sub(" ", text))
        while re.search(r"\([^()]*\)", text):  # variations, from the innermost
            text = re.sub(r"\([^()]*\)", " ", text)
        return tags.get("FEN", ""), text
    board, _, moves = re.sub(r"(?i)\bthen\b", "then", text).partition("then")
    return board, moves


def _moves_in(state: State, word: str, last: bool) -> Iterator[str]:
    """Without a move's number or the game's result, and apart if they were run together."""
    legal, typed = state.legal_moves(), word.lower()
    if typed not in legal:
        word = word.rstrip(".") if last else word
        word = re.sub(r"^\d{1,3}(\.+|\))", "", word)
        typed = word.lower()
    if not word or (last and typed not in legal and re.fullmatch(_RESULT, typed)):
        return
    digits = all(len(move) == 1 and move.isdecimal() for move in state.game.start().legal_moves())
    one = r"\d" if digits else _CELL_OR_TURN
    if typed in legal or state.game.sheet:
        yield word
    elif re.fullmatch(f"(({one})-?){{2,}}", typed) and not any("-" in move[:-1] for move in legal):
        yield from re.findall(one, typed)
    elif last or not typed.isdecimal() or any(move.isdecimal() for move in legal):
        yield word  # and otherwise it is a move's number, without its dot


def _play(position: Position, move: str) -> Position:
    """A pass may be left out."""
    if position.state.legal_moves() == ["pass"] and move.lower() != "pass":
        position = position.play("pass")
        if move.lower() in _PASSES:
            return position
    try:
        return position.play(move)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"move {position.number}: {error}") from None
