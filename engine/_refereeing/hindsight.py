"""Looking back over a game, so that each position agrees with its neighbours."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tandem.engine._refereeing.assessment import FORESIGHT, AssessedMove, Assessment
from tandem.games._core.state import Side


def look_back(
    plies: Sequence[tuple[Side, str]], assessments: Mapping[int, Assessment]
) -> dict[int, Assessment]:
    """`assessments` is of some of the positions before `plies`, by their index there."""
    revised = dict(assessments)
    linked = [n for n in sorted(revised) if n + 1 in revised and n + 1 < len(plies)]
    for n in reversed(linked):
        (side, played), following = plies[n], revised[n + 1]
        same = plies[n + 1][0] == side
        moves = [
            _knowing(one, following, same) if one.move == played else one
            for one in revised[n].moves
        ]
        revised[n] = replace(revised[n], moves=moves)
    for n in linked:
        side, played = plies[n]
        move = next(one for one in revised[n].moves if one.move == played)
        revised[n + 1] = _bound_by(revised[n + 1], move, plies[n + 1][0] == side)
    return revised


def _knowing(move: AssessedMove, following: Assessment, same: bool) -> AssessedMove:
    """The step of the search itself, from a position that has since had a search of its own."""
    best = max(one.q for one in following.moves)
    q = (1 - FORESIGHT) * move.first_look + FORESIGHT * (best if same else 100 - best)
    least, most = _seen(following.at_least, following.at_most, same)
    lengths = [one.within for one in following.moves if one.at_least == following.at_most]
    within = move.within
    if within is None and lengths and all(lengths):
        within = 1 + (min if following.at_least > 0 else max)(filter(None, lengths))
    least, most = max(move.at_least, least), min(move.at_most, most)
    return replace(move, q=q, at_least=least, at_most=most, within=within)


def _bound_by(position: Assessment, move: AssessedMove, same: bool) -> Assessment:
    least, most = _seen(move.at_least, move.at_most, same)
    moves = [replace(one, at_most=min(one.at_most, most)) for one in position.moves]
    return replace(position, moves=moves, promised=max(position.promised, least))


def _seen(least: int, most: int, same: bool) -> tuple[int, int]:
    return (least, most) if same else (-most, -least)
