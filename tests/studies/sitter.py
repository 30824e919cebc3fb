"""A simulated participant at a live match, who acts on snapshots as the window does."""

from tandem.studies._match.setup import free_play
from tests.waiting import wait_for

ADVISER = "classic:simulations=3000"


class Sitter:
    def __init__(self, service, game="connect4", resume=None, opponent="level1", **setup):
        self.seen = []
        if resume:
            self.match = service.resume(resume, self.seen.append)
        else:
            chosen = free_play(game, opponent=opponent, **{"seed": 1} | setup)
            self.match = service.begin(chosen, self.seen.append)

    def until(self, condition):
        return wait_for(lambda: self.seen and condition(now := self.seen[-1]) and now)

    def turn(self, after=0, interval=1):
        """The next snapshot in which the match waits for the person, or is over."""

        def waiting(now):
            advised = not now.advice or (not now.advice.running and now.advice.interval == interval)
            return now.ending or (now.persons_turn and now.position.number > after and advised)

        return self.until(waiting)

    def play(self, now, move=None):
        self.match.play(now, move or now.position.state.legal_moves()[0])
        return self.turn(after=now.position.number)

    def play_out(self):
        now = self.turn()
        while not now.ending:
            now = self.play(now)
        return now
