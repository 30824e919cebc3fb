"""A match's engines, as rows of the table `engines`."""

import json
from typing import Any

from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._mcts.settings import Budget, Settings
from tandem.studies._match.engines import Engine
from tandem.studies._match.evolved import Evolved
from tandem.studies._match.setup import EvolvedSeat, Seat


def read_seat(row: dict[str, Any]) -> Seat:
    settings = Settings(
        profile=row["profile"],
        budget=Budget(row["simulations"], row["seconds"]),
        exploration=row["exploration"],
        threads=row["threads"],
        reuse_tree=bool(row["reuse_tree"]),
    )
    return Seat(Engine(row["name"], settings), row["seed"])


def read_evolved_seat(row: dict[str, Any] | None, game: str) -> EvolvedSeat | None:
    if row is None:
        return None
    evaluator = Evaluator(game, tuple(json.loads(row["weights"])), row["depth"])
    return EvolvedSeat(Evolved(row["name"], evaluator), row["seed"])


def seat_row(seat: Seat | EvolvedSeat) -> dict[str, Any]:
    if isinstance(seat, EvolvedSeat):
        player = seat.engine.evaluator
        own = {"profile": "alpha-beta", "depth": player.depth, "weights": list(player.weights)}
        unused = {"exploration": 0, "threads": 1, "reuse_tree": False}
        return {"name": seat.engine.name, "seed": seat.seed, **own, **unused}
    settings = seat.engine.settings
    return {
        "name": seat.engine.name,
        "profile": settings.profile,
        "simulations": settings.budget.simulations,
        "seconds": settings.budget.seconds,
        "exploration": settings.exploration,
        "threads": settings.threads,
        "reuse_tree": settings.reuse_tree,
        "seed": seat.seed,
    }
