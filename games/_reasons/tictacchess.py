"""What a Tic-Tac-Chess move captures, and whether the piece can be captured in turn."""

from collections.abc import Iterator

from tandem.games._core.diagrams import diagram
from tandem.games._core.state import State
from tandem.games._language import tr
from tandem.games._reasons.reason import Reason, named, names_of


def reasons(state: State, move: str) -> Iterator[Reason]:
    before, after, rival = diagram(state), diagram(state.play(move)), names_of(state)[1]
    for cell in before.moves[move][:1]:
        if cell in before.pieces:
            text = tr("It captures a {rival} piece.").format(rival=rival)
            yield Reason("captures", text, (cell.name,), tone="good")
        if takers := [reply for reply, cells in after.moves.items() if cells[:1] == (cell,)]:
            exposes = tr("It lets {rival} capture the piece with {move}.")
            text = exposes.format(rival=rival, move=takers[0])
            yield Reason("exposes", text, named(after.moves[takers[0]]), takers[0], "bad")
