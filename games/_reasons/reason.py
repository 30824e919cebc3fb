"""A reason, and the words that reasons share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from tandem.games._core.diagrams import Cell
from tandem.games._core.state import SIDES, Game, State, in_words
from tandem.games._language import tr


@dataclass(frozen=True)
class Reason:
    """A fact about a move. `text` is a sentence, which calls the move "it"."""

    kind: str
    text: str
    cells: tuple[str, ...] = ()  # to mark on the board before the move; a1 is at the top left
    move: str | None = None  # the other move that it speaks of
    tone: Literal["good", "bad", "neutral"] = "neutral"  # for the player who makes the move


def written(game: Game, move: str) -> str:
    """For a list or a table."""
    words = in_words(game, move)
    start, to, end = words.partition(" to ")
    if to:
        return tr("{0} to {1}", "a move between two cells").format(start, end)
    return tr("pass", "a move") if words == "pass" else words


def spoken(game: Game, move: str) -> str:
    """For a sentence, in which a bare number would read as arithmetic."""
    if not move.isdecimal():
        return written(game, move)
    return (tr("column {0}") if game.about.style == "connect4" else tr("move {0}")).format(move)


def names_of(state: State) -> tuple[str, str]:
    """What the mover's pieces are called, and the other player's. Either may be a plural."""
    mover, sides = SIDES.index(state.to_move), state.game.about.local_sides
    return sides[mover], sides[mover ^ 1]


def named(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(cell.name for cell in dict.fromkeys(cells))


def either(words: Sequence[str]) -> str:
    return tr("{0} or {1}").format(", ".join(words[:-1]), words[-1]) if words[1:] else words[0]
