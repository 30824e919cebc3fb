"""Batches of games between engines: the arena, and the balance of a game in self-play."""

import functools
from collections import Counter
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer
from typing_extensions import TypedDict

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.compiled import search_kernels
from tandem.engine._mcts.settings import SEARCH_VERSION, Budget
from tandem.engine._players.kinds import BUILT_IN
from tandem.engine._players.spec import ALPHA_BETA, PlayerSpec
from tandem.games._core.state import SIDES, Result, Side, load, score
from tandem.studies._batch.gtp import entrant, player_of
from tandem.studies._batch.paired import random_opening, timed_game
from tandem.studies._common.unicode import encodable
from tandem.studies._jobs.kind import JobKind, Outcome, StoredGame
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.score_curve import score_curve
from tandem.studies._jobs.sources import DIGEST
from tandem.studies._jobs.summary import Summary
from tandem.studies._match.loop import Position
from tandem.studies._reporting.document import Document, Section, Table
from tandem.studies._stats.estimates import Estimate, elo, estimate


def _upgraded(player: dict[str, Any]) -> dict[str, Any]:
    """Tandem 0.1 stored a player as the settings of its search, or as its evaluator."""
    if "settings" not in player:
        return player
    kind, parameters = player["kind"], {}
    if settings := player["settings"]:
        kind = settings["profile"] if kind == "engine" else kind
        parameters = {unit: amount for unit, amount in settings["budget"].items() if amount}
    elif evaluator := player.get("evaluator"):
        kind, parameters = ALPHA_BETA, {"depth": evaluator["depth"]}
    return {"kind": kind, "version": 1, "parameters": parameters}


_StoredPlayer = Annotated[
    PlayerSpec, BeforeValidator(_upgraded), PlainSerializer(lambda player: player.as_json())
]


@dataclass(frozen=True)
class ContestParameters:
    """Game 2k and game 2k + 1 share their opening, and `a` moves first in the even ones."""

    game: StoredGame
    a: _StoredPlayer
    b: _StoredPlayer
    seed: int
    opening: int  # random moves


class ContestGame(TypedDict):
    a_side: Side
    result: Result
    moves: list[str]
    choices: int  # legal moves, summed over its positions
    a_seconds: float
    a_moves: int
    b_seconds: float
    b_moves: int


Contest = Outcome[ContestParameters, ContestGame]


def _play(parameters: ContestParameters, task: int) -> ContestGame:
    game, seed = parameters.game, parameters.seed
    search_kernels(game)  # loading them must not count as somebody's thinking time
    a_side, b_side = SIDES[task % 2], SIDES[1 - task % 2]
    players = {
        a_side: player_of(parameters.a, game, derive_seed(seed, task, "a")),
        b_side: player_of(parameters.b, game, derive_seed(seed, task, "b")),
    }
    ending, seconds = timed_game(_opening(parameters, task // 2), players)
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


def _opening(parameters: ContestParameters, pair: int) -> Position:
    game, length = parameters.game, parameters.opening
    if opening := random_opening(game, length, derive_seed(parameters.seed, "opening", pair)):
        return opening
    raise SettingsError(f"{game.name} is over before {length} random opening moves are")


def _fingerprint(parameters: ContestParameters) -> dict[str, object]:
    return {
        "rules_version": parameters.game.version,
        "search_version": SEARCH_VERSION,
        "sources": parameters.game.fingerprint + DIGEST,
    }


def _run(
    runner: Runner,
    kind: JobKind[ContestParameters, ContestGame],
    parameters: ContestParameters,
    games: int,
) -> Contest:
    game, players = parameters.game, (parameters.a, parameters.b)
    search_kernels(game)  # compiling here spares every worker from doing it
    for player in players:
        player_of(player, game, 0)
    _opening(parameters, 0)
    built_in = all(player.kind in BUILT_IN for player in players)  # no digest sees the others
    work = functools.partial(_play, parameters)
    return runner.run(Job(kind, parameters, games, work, reusable=built_in, games=[game]))


def run_arena(
    runner: Runner, game: str, a: str, b: str, budget: Budget, pairs: int, opening: int, seed: int
) -> Summary:
    """A's score against B."""
    loaded = load(game)
    first, second = (replace(entrant(loaded, name, budget), name=name) for name in (a, b))
    contest = _run(
        runner, ARENA, ContestParameters(loaded, first, second, seed, opening), 2 * pairs
    )
    report = ARENA.report(contest)
    return Summary(report, report.sections, _arena_figures(contest))


def run_balance(
    runner: Runner, game: str, name: str, budget: Budget, games: int, seed: int
) -> Summary:
    """How the first player fares when one engine plays both sides from the start."""
    loaded = load(game)
    player = replace(entrant(loaded, name, budget), name=name)
    contest = _run(runner, BALANCE, ContestParameters(loaded, player, player, seed, 0), games)
    report = BALANCE.report(contest)
    return Summary(report, report.sections, _balance_figures(contest))


def _name(player: PlayerSpec) -> str:
    """A stored player has lost the name by which it was asked for."""
    if player.kind == ALPHA_BETA and not player.name:
        return f"evolved at depth {player.parameters['depth']}"
    return str(encodable(player.name or str(player)))


def _percentages(mean: Estimate) -> dict[str, Any]:
    return {"score": 100 * mean.score, "interval": [100 * mean.low, 100 * mean.high]}


def _with_interval(figures: dict[str, Any]) -> str:
    low, high = figures["interval"]
    return f"{figures['score']:.1f}% (95% interval {low:.1f} to {high:.1f})"


def _arena_scores(contest: Contest) -> list[float]:
    return [score(game["result"], game["a_side"]) / 100 for game in contest.results]


def _arena_figures(contest: Contest) -> dict[str, Any]:
    """The two games of a pair are not independent, so pairs are the unit."""
    parameters, games, scores = contest.parameters, contest.results, _arena_scores(contest)
    mean = estimate([fmean(scores[at : at + 2]) for at in range(0, len(scores), 2)])
    counts = Counter(scores)
    return {
        "game": parameters.game.name,
        "a": _name(parameters.a),
        "b": _name(parameters.b),
        "seed": parameters.seed,
        "games": len(games),
        "wins": counts[1.0],
        "draws": counts[0.5],
        "losses": counts[0.0],
        **_percentages(mean),
        "elo": elo(mean.score),
        "elo_interval": [elo(mean.low), elo(mean.high)],
        "seconds_per_move": {
            "a": sum(g["a_seconds"] for g in games) / max(sum(g["a_moves"] for g in games), 1),
            "b": sum(g["b_seconds"] for g in games) / max(sum(g["b_moves"] for g in games), 1),
        },
    }


def _describe_arena(parameters: ContestParameters) -> str:
    return f"{parameters.game}, {_name(parameters.a)} against {_name(parameters.b)}"


def _arena_report(contest: Contest) -> Document:
    figures = _arena_figures(contest)
    rating, low, high = (
        "unbounded" if value is None else f"{value:+.0f}"
        for value in (figures["elo"], *figures["elo_interval"])
    )
    pace = figures["seconds_per_move"]
    rows = [
        ["Games", f"{figures['wins']} won, {figures['draws']} drawn, {figures['losses']} lost"],
        ["Score", _with_interval(figures)],
        ["Elo", f"{rating} ({low} to {high})"],
        ["Per move", f"{1000 * pace['a']:.1f} ms against {1000 * pace['b']:.1f} ms"],
    ]
    table = Table(f"{figures['a']} against {figures['b']} on {figures['game']}", ("", ""), rows, 2)
    section = Section("Results", [table, score_curve("the first named", _arena_scores(contest), 2)])
    return Document("Arena", _describe_arena(contest.parameters), "", [], [section])


def _balance_scores(contest: Contest) -> list[float]:
    return [score(game["result"], "first") / 100 for game in contest.results]


def _balance_figures(contest: Contest) -> dict[str, Any]:
    parameters, games = contest.parameters, contest.results
    results = Counter(game["result"] for game in games)
    moves = sum(len(game["moves"]) for game in games)
    return {
        "game": parameters.game.name,
        "engine": _name(parameters.a),
        "seed": parameters.seed,
        "games": len(games),
        "first_wins": results["first"],
        "draws": results["draw"],
        "second_wins": results["second"],
        **_percentages(estimate(_balance_scores(contest))),
        "draw_rate": 100 * results["draw"] / len(games),
        "length": moves / len(games),
        "branching": sum(game["choices"] for game in games) / moves,
    }


def _describe_balance(parameters: ContestParameters) -> str:
    return f"{parameters.game}, {_name(parameters.a)}"


def _balance_report(contest: Contest) -> Document:
    figures = _balance_figures(contest)
    rows = [
        ["First player's score", _with_interval(figures)],
        ["Draws", f"{figures['draw_rate']:.1f}%"],
        ["Mean length", f"{figures['length']:.1f} moves"],
        ["Mean branching", f"{figures['branching']:.1f} legal moves"],
    ]
    title = f"{figures['game']}, {figures['games']} games of {figures['engine']} against itself"
    curve = score_curve("the first player", _balance_scores(contest))
    section = Section("Results", [Table(title, ("", ""), rows, 2), curve])
    return Document("Balance", _describe_balance(contest.parameters), "", [], [section])


ARENA = JobKind(
    "arena", ContestParameters, ContestGame, _fingerprint, _describe_arena, _arena_report
)
BALANCE = JobKind(
    "balance", ContestParameters, ContestGame, _fingerprint, _describe_balance, _balance_report
)
