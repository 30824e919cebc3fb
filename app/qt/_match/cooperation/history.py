"""How each move's Q has developed during one turn, and which moves to draw. No Qt here."""

from collections.abc import Collection

from tandem.engine._mcts import Analysis

_LEADERS = 4


def counts_simulations(analysis: Analysis) -> bool:
    """Another package's adviser may give only an estimate of each move's Q."""
    return analysis.simulations > 0 or all(stats.estimate is None for stats in analysis.moves)


class QHistory:
    """Its x is the simulations so far, or for an adviser that counts none, the intervals."""

    def __init__(self, pens: int) -> None:
        self._pens = pens
        self.latest: Analysis | None = None
        self.x, self.in_simulations = 0.0, True
        self.points: dict[str, list[tuple[float, float]]] = {}  # x and Q
        self.interval_ends: dict[int, float] = {}
        self.pen_of: dict[str, int] = {}  # once an interval has ended, a move keeps its pen

    def add(self, analysis: Analysis, intervals: float) -> None:
        """`intervals` is how many have run, with the part of the one that is running."""
        if analysis is self.latest:
            return
        if self.in_simulations != counts_simulations(analysis):
            self.in_simulations, self.points, self.interval_ends = not self.in_simulations, {}, {}
        self.latest, self.x = analysis, analysis.simulations if self.in_simulations else intervals
        for stats in analysis.moves:
            if stats.showable and stats.move not in analysis.steering.disabled:
                self.points.setdefault(stats.move, []).append((self.x, stats.q or 0))

    def choose_lines(self, selected: Collection[str]) -> None:
        """The advised move, the selected ones and the leaders, as far as the pens go."""
        if self.latest is None:
            return
        ranked = sorted(self.points, key=lambda move: -self.points[move][-1][1])
        leaders = [move for move in ranked if move not in self.latest.steering.disabled][:_LEADERS]
        needed = [self.latest.best, *(move for move in ranked if move in selected)]
        needed = [move for move in dict.fromkeys(needed) if move in self.points][: self._pens]
        if not self.interval_ends:
            self.pen_of = {m: pen for m, pen in self.pen_of.items() if m in (*needed, *leaders)}
        for move in (*needed, *leaders):
            free = [pen for pen in range(self._pens) if pen not in self.pen_of.values()]
            if move in self.pen_of or not (free or move in needed):
                continue
            spare = (
                other for other in reversed(ranked) if other in self.pen_of and other not in needed
            )
            self.pen_of[move] = free[0] if free else self.pen_of.pop(next(spare))
