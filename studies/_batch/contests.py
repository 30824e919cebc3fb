"""Batches of games between engines: the arena, and the balance of a game in self-play."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.compiled import search_kernels
from tandem.engine._mcts.settings import SEARCH_VERSION, Budget
from tandem.engine._players.builtin import (
    RandomPlayer,
)
from tandem.engine._players.kinds import BUILT_IN
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import SIDES, Game, Side, kernels, load, score
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.sources import DIGEST
from tandem.studies._match.engines import engine
from tandem.studies._match.loop import Position, play_match, player_for
from tandem.studies._stats.estimates import Estimate, elo, estimate
from tandem.studies._store.jobs import Row

_OPENING_ATTEMPTS = 1000


@dataclass(frozen=True)
class _Series:
    """Game 2k and game 2k + 1 share their opening, and `a` moves first in the even ones."""

    game: Game
    a: PlayerSpec
    b: PlayerSpec
    seed: int
    opening: int

    def job(self, kind: str, games: int) -> Job:
        # Compiling here spares every worker from doing it, and the digests keep results that were
        # stored before an edit to the code from being taken for new ones.
        search_kernels(self.game)
        for spec in (self.a, self.b):
            player_for(spec, self.game, 0)
        self._opening(self.game, 0)
        recipe = {
            "game": self.game.name,
            "a": self.a.as_json(),
            "b": self.b.as_json(),
            "seed": self.seed,
            "opening": self.opening,
            "rules_version": self.game.version,
            "search_version": SEARCH_VERSION,
            "sources": self.game.fingerprint + DIGEST,
        }
        own = all(spec.kind in BUILT_IN for spec in (self.a, self.b))  # no digest sees a plug-in
        return Job(kind, recipe, games, self, reusable=own, games=[self.game])

    def __call__(self, task: int) -> Row:
        game = self.game
        search_kernels(game)  # loading them must not count as somebody's thinking time
        a_side, b_side = SIDES[task % 2], SIDES[1 - task % 2]
        players = {
            a_side: player_for(self.a, game, derive_seed(self.seed, task, "a")),
            b_side: player_for(self.b, game, derive_seed(self.seed, task, "b")),
        }
        seconds: dict[Side, list[float]] = {side: [] for side in SIDES}
        ending = play_match(
            self._opening(game, task // 2),
            players,
            lambda position, spent: seconds[position.plies[-1].side].append(spent),
        )
        return {
            "a_side": a_side,
            "result": ending.result,
            "moves": ending.position.moves,
            "choices": sum(len(ply.before.legal_moves()) for ply in ending.position.plies),
            "a_seconds": sum(seconds[a_side]),
            "a_moves": len(seconds[a_side]),
            "b_seconds": sum(seconds[b_side]),
            "b_moves": len(seconds[b_side]),
        }

    def _opening(self, game: Game, pair: int) -> Position:
        chooser = RandomPlayer(derive_seed(self.seed, "opening", pair))
        for _ in range(_OPENING_ATTEMPTS if self.opening < kernels(game).rules.max_length else 0):
            position = Position(game.start())
            while position.state.result is None:
                if len(position.plies) == self.opening:
                    return position
                position = position.play(chooser.choose(position.state))
        raise SettingsError(f"{game.name} is over before {self.opening} random opening moves are")


def _score(row: Row, side: Side) -> float:
    return score(row["result"], side) / 100


def _percentages(result: Estimate) -> dict[str, Any]:
    return {"score": 100 * result.score, "interval": [100 * result.low, 100 * result.high]}


def arena(
    runner: Runner, typed: str, a: str, b: str, budget: Budget, pairs: int, opening: int, seed: int
) -> dict[str, Any]:
    """A's score against B. The two games of a pair are not independent, so pairs are the unit."""
    game = load(typed)
    entrants = engine(game, a, budget), engine(game, b, budget)
    rows = runner.run(_Series(game, *entrants, seed, opening).job("arena", 2 * pairs))
    scores = [_score(row, row["a_side"]) for row in rows]
    result = estimate([fmean(scores[at : at + 2]) for at in range(0, len(scores), 2)])
    counts = Counter(scores)
    return {
        "game": game.name,
        "a": a,
        "b": b,
        "seed": seed,
        "games": len(rows),
        "wins": counts[1.0],
        "draws": counts[0.5],
        "losses": counts[0.0],
        **_percentages(result),
        "elo": elo(result.score),
        "elo_interval": [elo(result.low), elo(result.high)],
        "seconds_per_move": {
            who: sum(row[f"{who}_seconds"] for row in rows)
            / max(sum(row[f"{who}_moves"] for row in rows), 1)
            for who in "ab"
        },
    }


def balance(
    runner: Runner, typed: str, name: str, budget: Budget, games: int, seed: int
) -> dict[str, Any]:
    """How the first player fares when one engine plays both sides from the start."""
    game = load(typed)
    entrant = engine(game, name, budget)
    rows = runner.run(_Series(game, entrant, entrant, seed, opening=0).job("balance", games))
    results = Counter(row["result"] for row in rows)
    moves = sum(len(row["moves"]) for row in rows)
    return {
        "game": game.name,
        "engine": name,
        "seed": seed,
        "games": games,
        "first_wins": results["first"],
        "draws": results["draw"],
        "second_wins": results["second"],
        **_percentages(estimate([_score(row, "first") for row in rows])),
        "draw_rate": 100 * results["draw"] / games,
        "length": moves / games,
        "branching": sum(row["choices"] for row in rows) / moves,
    }
