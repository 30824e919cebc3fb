"""Batches of games between engines: the arena, and the balance of a game in self-play."""

import inspect
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.compiled import search_kernels
from tandem.engine._mcts.settings import SEARCH_VERSION, Budget, Settings
from tandem.games._core.catalogue import entry
from tandem.games._core.state import SIDES, Game, Side, kernels, load
from tandem.games._kernel.cache import digest
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._match import openspiel
from tandem.studies._match.engines import engine, with_options
from tandem.studies._match.evolved import NAMES, evolved
from tandem.studies._match.loop import Player, Position, play_match
from tandem.studies._match.players import (
    AlphaBetaPlayer,
    EnginePlayer,
    RandomPlayer,
    SimulatedNewcomer,
)
from tandem.studies._stats.estimates import Estimate, elo, estimate
from tandem.studies._store.jobs import Row

_OPENING_ATTEMPTS = 1000
# The code that decides how a game between engines goes, apart from the game's own rules.
SOURCES = digest(
    [
        *Path(inspect.getfile(Settings)).parent.rglob("*.py"),
        *Path(inspect.getfile(digest)).parent.glob("*.py"),
        *(Path(inspect.getfile(code)) for code in (EnginePlayer, play_match, openspiel)),
    ]
)


@dataclass(frozen=True)
class Entrant:
    kind: str  # engine, evolved, random, newcomer or openspiel
    settings: Settings | None = None
    evaluator: Evaluator | None = None

    @classmethod
    def named(cls, game: str, text: str, budget: Budget) -> "Entrant":
        if player := evolved(game, text):
            AlphaBetaPlayer(player.evaluator, 0)  # which spares every worker from compiling it
            return cls("evolved", None, player.evaluator)
        kind, _, options = text.lower().replace(" ", "").partition(":")
        if kind in ("random", "newcomer"):
            if options:
                raise SettingsError(f"{kind} takes no options")
            return cls(kind)
        if kind == "openspiel":
            openspiel.require(game)
            settings = with_options(Settings("classic", budget), options)
            if settings != Settings("classic", settings.budget):
                raise SettingsError("openspiel takes only simulations or seconds")
            return cls(kind, settings)
        return cls(
            "engine",
            engine(game, text, budget, ("random", "newcomer", "openspiel", *NAMES)).settings,
        )

    def player(self, seed: int) -> Player:
        if self.evaluator:
            return AlphaBetaPlayer(self.evaluator, seed)
        if self.settings is None:
            return SimulatedNewcomer(seed) if self.kind == "newcomer" else RandomPlayer(seed)
        if self.kind == "openspiel":
            return openspiel.OpenSpielPlayer(self.settings.budget, seed)
        return EnginePlayer(self.settings, seed)


@dataclass(frozen=True)
class _Series:
    """Game 2k and game 2k + 1 share their opening, and `a` moves first in the even ones."""

    game: str
    a: Entrant
    b: Entrant
    seed: int
    opening: int

    def job(self, kind: str, games: int) -> Job:
        # Compiling here spares every worker from doing it, and the digests keep results that were
        # stored before an edit to the code from being taken for new ones.
        game = search_kernels(load(self.game)).game
        self._opening(load(self.game), 0)
        versions = {"rules_version": game.rules.version, "search_version": SEARCH_VERSION}
        about = entry(self.game)
        tuning = {"prune": about.prune, "effort": about.effort, "turn_length": about.turn_length}
        recipe = asdict(self) | versions | tuning | {"sources": game.source[:16] + SOURCES[:16]}
        return Job(kind, recipe, games, self)

    def __call__(self, task: int) -> Row:
        game = load(self.game)
        search_kernels(game)  # loading them must not count as somebody's thinking time
        a_side, b_side = SIDES[task % 2], SIDES[1 - task % 2]
        players = {
            a_side: self.a.player(derive_seed(self.seed, task, "a")),
            b_side: self.b.player(derive_seed(self.seed, task, "b")),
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
                position = position.play(chooser.choose(position).move)
        raise SettingsError(f"{game.name} is over before {self.opening} random opening moves are")


def _score(row: Row, side: Side) -> float:
    return 0.5 if row["result"] == "draw" else float(row["result"] == side)


def _percentages(result: Estimate) -> dict[str, Any]:
    return {"score": 100 * result.score, "interval": [100 * result.low, 100 * result.high]}


def arena(
    runner: Runner, game: str, a: str, b: str, budget: Budget, pairs: int, opening: int, seed: int
) -> dict[str, Any]:
    """A's score against B. The two games of a pair are not independent, so pairs are the unit."""
    game = load(game).name
    entrants = Entrant.named(game, a, budget), Entrant.named(game, b, budget)
    rows = runner.run(_Series(game, *entrants, seed, opening).job("arena", 2 * pairs))
    scores = [_score(row, row["a_side"]) for row in rows]
    result = estimate([fmean(scores[at : at + 2]) for at in range(0, len(scores), 2)])
    counts = Counter(scores)
    return {
        "game": game,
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
    runner: Runner, game: str, name: str, budget: Budget, games: int, seed: int
) -> dict[str, Any]:
    """How the first player fares when one engine plays both sides from the start."""
    game = load(game).name
    entrant = Entrant.named(game, name, budget)
    rows = runner.run(_Series(game, entrant, entrant, seed, opening=0).job("balance", games))
    results = Counter(row["result"] for row in rows)
    moves = sum(len(row["moves"]) for row in rows)
    return {
        "game": game,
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
