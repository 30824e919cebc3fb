"""What a die captures, and what it exposes."""

from collections.abc import Iterator, Sequence

from tandem.games._core.diagrams import Cell, Diagram, diagram
from tandem.games._core.state import State
from tandem.games._language import tr, trn
from tandem.games._reasons.reason import Reason, named, names_of


def _pips(shown: Diagram, cells: Sequence[Cell]) -> int:
    return sum(shown.pieces[cell].pips for cell in cells)


def _owned(shown: Diagram, cells: Sequence[Cell], owner: int) -> int:
    return sum(shown.pieces[cell].owner == owner for cell in cells)


def _dice(state: State, shown: Diagram, cells: Sequence[Cell]) -> str:
    """The victim's come first."""
    owners = shown.mover ^ 1, shown.mover
    counts = (
        (_owned(shown, cells, owner), state.game.about.local_sides[owner]) for owner in owners
    )
    dice = [trn("{0} {1} die", "{0} {1} dice", n).format(n, side) for n, side in counts if n]
    return tr("{0} and {1}").format(*dice) if dice[1:] else dice[0]


def reasons(state: State, move: str) -> Iterator[Reason]:
    before, after = diagram(state), diagram(state.play(move))
    (cell, *captured), (_, rival) = before.moves[move], names_of(state)
    if captured:
        dice, pips = _dice(state, before, captured), _pips(before, captured)
        text = tr("It captures {0}, and shows {1}.").format(dice, pips)
        yield Reason("captures", text, named(captured))
    if after.pieces[cell].pips == 6:
        yield Reason("makes-six", tr("A six can never be captured."), (cell.name,), tone="good")
        return
    takers = {reply: cells[1:] for reply, cells in after.moves.items() if cell in cells[1:]}
    if not takers:
        yield Reason("safe", tr("No reply can capture the new die."), (cell.name,))
        return
    reply = max(
        takers,
        key=lambda one: (_pips(after, takers[one]) == 6, _owned(after, takers[one], before.mover)),
    )
    six = _pips(after, takers[reply]) == 6
    text = (
        tr("It lets {rival} capture {dice} with {move}, and make a six.")
        if six
        else tr("It lets {rival} capture {dice} with {move}.")
    ).format(rival=rival, dice=_dice(state, after, takers[reply]), move=reply)
    yield Reason("exposes", text, named(after.moves[reply]), reply, "bad" if six else "neutral")
