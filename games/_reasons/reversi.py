"""Corners, and how many moves the opponent has."""

from collections.abc import Iterator

from tandem.games._core.state import State
from tandem.games._language import tr, trn
from tandem.games._reasons.reason import Reason, names_of

_CORNERS = ("a1", "h1", "a8", "h8")


def reasons(state: State, move: str) -> Iterator[Reason]:
    rival = names_of(state)[1]
    replies = {
        own: [reply for reply in state.play(own).legal_moves() if reply != "pass"]
        for own in state.legal_moves()
    }
    if move in _CORNERS:
        text: str = tr("It takes a corner, which can never be turned.")
        yield Reason("takes-corner", text, (move,), tone="good")
    for corner in _CORNERS:
        avoidable = any(corner not in others for others in replies.values())
        if corner in replies[move] and avoidable:
            text = tr("It lets {rival} take the corner {cell}.").format(rival=rival, cell=corner)
            yield Reason("allows-corner", text, (corner,), corner, "bad")
    left, counts = len(replies[move]), {len(others) for others in replies.values()}
    if not left:
        text = tr("It leaves {rival} no move but to pass.").format(rival=rival)
        yield Reason("forces-pass", text, tone="good")
        return
    if len(counts) == 1:
        text = trn("It leaves {rival} {n} move.", "It leaves {rival} {n} moves.", left)
    elif left == min(counts):
        text = trn(
            "It leaves {rival} {n} move, and no move leaves fewer.",
            "It leaves {rival} {n} moves, and no move leaves fewer.",
            left,
        )
    else:
        text = trn(
            "It leaves {rival} {n} move, where another leaves {fewest}.",
            "It leaves {rival} {n} moves, where another leaves {fewest}.",
            left,
        )
    text = text.format(rival=rival, n=left, fewest=min(counts))
    yield Reason("mobility", text, tuple(replies[move]))
