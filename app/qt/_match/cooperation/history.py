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
        self.pen_of: dict[str, int] = {}  # a move keeps its pen for as long as it is drawn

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
        wanted = [self.latest.best, *(move for move in ranked if move in selected), *leaders]
        drawn = [move for move in dict.fromkeys(wanted) if move in self.points][: self._pens]
        kept = {move: pen for move, pen in self.pen_of.items() if move in drawn}
        free = (pen for pen in range(self._pens) if pen not in kept.values())
        self.pen_of = {move: kept[move] if move in kept else next(free) for move in drawn}
