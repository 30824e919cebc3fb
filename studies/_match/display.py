"""What each display shows of an adviser's figures. The window is given this and no more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tandem.engine._advice.tactics import reasons
from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.games._core.state import State
from tandem.games._reasons.reason import Reason
from tandem.studies._match.support import Display, Support

Category = Literal["good", "fair", "poor"]
FAIR_MARGINS = 3  # a fair move is within so many margins of the best


@dataclass(frozen=True)
class ShownMove:
    move: str
    advised: bool = False
    category: Category | None = None
    q: int | None = None
    line: tuple[str, ...] = ()  # what is expected after it
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Shown:
    display: Display
    moves: tuple[ShownMove, ...] = ()  # in the game's order, which says nothing of their worth


def _open(analysis: Analysis) -> list[MoveStats]:
    return [stats for stats in analysis.moves if stats.move not in analysis.steering.disabled]


def _loss(analysis: Analysis, stats: MoveStats) -> float:
    return (analysis.of(analysis.best).q or 0) - (stats.q or 0)


def within(analysis: Analysis, margin: float) -> tuple[str, ...]:
    """The advised move, and those whose Q is at most `margin` below it."""
    return tuple(stats.move for stats in _open(analysis) if _loss(analysis, stats) <= margin)


def stakes(analysis: Analysis) -> float:
    """By how many points the advised move leads the next, or 0 if there is no other."""
    others = (stats for stats in _open(analysis) if stats.move != analysis.best)
    return min((_loss(analysis, stats) for stats in others), default=0)


def present(
    state: State,
    analysis: Analysis,
    support: Support,
    lines: Mapping[str, Sequence[str]],
    first_choice: str | None,
) -> Shown:
    """For any display but the table."""

    def shown(stats: MoveStats) -> ShownMove | None:
        move, loss, advised = stats.move, _loss(analysis, stats), stats.move == analysis.best
        q, line = None if stats.q is None else round(stats.q), tuple(lines.get(move, ())[1:])
        match support.display:
            case "best" if advised:
                return ShownMove(move, advised)
            case "line" if advised:
                return ShownMove(move, advised, line=line)
            case "contrast" if advised or move == first_choice:
                return ShownMove(move, advised, q=q, line=line)
            case "reasons" if advised or move == first_choice:
                return ShownMove(move, advised, reasons=reasons(state, move))
            case "set" if loss <= support.margin:
                return ShownMove(move)
            case "categories":
                fair: Category = "fair" if loss <= FAIR_MARGINS * support.margin else "poor"
                return ShownMove(move, category="good" if loss <= support.margin else fair)
            case "numbers":
                return ShownMove(move, advised, q=q)
        return None

    return Shown(support.display, tuple(filter(None, map(shown, _open(analysis)))))
