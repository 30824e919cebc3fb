"""A position of a match, as a board takes it."""

from tandem.app.qt._boards import Frame, LastMove
from tandem.games._core import diagram
from tandem.studies._match import Position


def frame_of(position: Position) -> Frame:
    turn: list[LastMove] = []
    for ply in reversed(position.plies):
        if ply.side != position.plies[-1].side:
            break
        turn.insert(0, LastMove(ply.move, diagram(ply.before).moves.get(ply.move, ())))
    return diagram(position.state), turn
