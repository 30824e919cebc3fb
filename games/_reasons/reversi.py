"""Corners, and how many moves the opponent has."""

from collections.abc import Iterator

from tandem.games._core.state import State
from tandem.games._reasons.reason import Reason, counted, names_of

_CORNERS = ("a1", "h1", "a8", "h8")


def reasons(state: State, move: str) -> Iterator[Reason]:
    rival = names_of(state)[1]
    replies = {
        own: [reply for reply in state.play(own).legal_moves() if reply != "pass"]
        for own in state.legal_moves()
    }
    if move in _CORNERS:
        text = "It takes a corner, which can never be turned."
        yield Reason("takes-corner", text, (move,), tone="good")
    for corner in _CORNERS:
        avoidable = any(corner not in others for others in replies.values())
        if corner in replies[move] and avoidable:
            text = f"It lets {rival} take the corner {corner}."
            yield Reason("allows-corner", text, (corner,), corner, "bad")
    left, counts = len(replies[move]), {len(others) for others in replies.values()}
    if not left:
        yield Reason("forces-pass", f"It leaves {rival} no move but to pass.", tone="good")
        return
    text = f"It leaves {rival} {counted(left, 'move', 'moves')}"
    if len(counts) > 1:
        fewest = left == min(counts)
        text += ", and no move leaves fewer" if fewest else f", where another leaves {min(counts)}"
    yield Reason("mobility", f"{text}.", tuple(replies[move]))
