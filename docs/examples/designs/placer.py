"""An adviser that decides for itself where to intervene: where a newcomer would go wrong."""

from tandem.engine import Analysis, MoveStats, analyse


class Placer:
    def __init__(self, game, lead=10):
        self.lead = lead

    def begin(self, state, seed):
        self.expert = analyse(state, "strong:simulations=3000", seed)
        self.novice = analyse(state, "classic:simulations=30", seed).best

    def run(self, interval):
        """A protocol's `critical` goes by the lead of the best move, so that is all or nothing."""
        best = self.expert.best
        worth_it = self.expert.of(best).q - (self.expert.of(self.novice).q or 0) >= self.lead
        moves = [
            MoveStats(one.move, estimate=100 * (worth_it and one.move == best))
            for one in self.expert.moves
        ]
        return Analysis(moves, best)
