"""A reason, and the words that reasons share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from tandem.games._core.diagrams import Cell
from tandem.games._core.state import SIDES, Game, State, in_words


@dataclass(frozen=True)
class Reason:
    """A fact about a move. `text` is a sentence, which calls the move "it"."""

    kind: str
    text: str
    cells: tuple[str, ...] = ()  # to mark on the board before the move; a1 is at the top left
    move: str | None = None  # the other move that it speaks of
    tone: Literal["good", "bad", "neutral"] = "neutral"  # for the player who makes the move


def spoken(game: Game, move: str) -> str:
    """For a sentence, in which a bare number would read as arithmetic."""
    if not move.isdecimal():
        return in_words(game, move)
    return f"column {move}" if game.about.style == "connect4" else f"move {move}"


def names_of(state: State) -> tuple[str, str]:
    """What the mover's pieces are called, and the other player's. Either may be a plural."""
    mover, sides = SIDES.index(state.to_move), state.game.about.sides
    return sides[mover], sides[mover ^ 1]


def named(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(cell.name for cell in dict.fromkeys(cells))


def counted(number: int, one: str, several: str) -> str:
    return f"{number} {one if number == 1 else several}"


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
