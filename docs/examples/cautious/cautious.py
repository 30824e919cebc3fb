"""An adviser and a player, as another package offers them to Tandem."""

import random
from collections import Counter

from tandem.engine import Analysis, Interval, MoveStats
from tandem.games import Game, State


class Cautious:
    """Plays random games after each move, and advises the one that lost the smallest share."""

    version = 1  # raise it when the same options give other advice

    def __init__(self, game: Game, games: int = 10) -> None:
        self.games = games  # for each move, in each interval

    def begin(self, state: State, seed: int) -> None:
        self.state, self.random = state, random.Random(seed)
        self.results = {move: Counter[str]() for move in state.legal_moves()}

    def run(self, interval: Interval) -> Analysis:
        enabled = [move for move in self.results if move not in interval.steering.disabled]
        for move in enabled:
            for _ in range(self.games * (3 if move in interval.steering.prioritised else 1)):
                if not interval.stop():
                    self.results[move][self.play_out(self.state.play(move))] += 1
        moves = {m: MoveStats(m, r["win"], r["draw"], r["loss"]) for m, r in self.results.items()}
        best = min(enabled, key=lambda move: moves[move].losses / max(moves[move].visits, 1))
        return Analysis(list(moves.values()), best)

    def play_out(self, state: State) -> str:
        while state.result is None:
            state = state.play(self.random.choice(state.legal_moves()))
        return {self.state.to_move: "win", "draw": "draw"}.get(state.result, "loss")


class FirstMove:
    def __init__(self, game: Game) -> None:
        pass

    def choose(self, state: State, seed: int) -> str:
        return state.legal_moves()[0]
