"""Questions about one position: what the search makes of it, and how many sequences follow it."""

from collections.abc import Iterable
from typing import Any

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.tactics import reasons
from tandem.engine._mcts.steering import Steering
from tandem.engine._players.kinds import new_adviser
from tandem.engine._players.naming import adviser_spec
from tandem.games._checks.sequences import perft
from tandem.games._core.state import State, checked, load
from tandem.studies._match.notation import split_moves
from tandem.studies._play.records import position_in


def _position(game: str, moves: str) -> State:
    return position_in(load(game), moves).state


def count_sequences(game: str, moves: str, depth: int) -> list[int]:
    return perft(_position(game, moves), depth)


def analyse_position(
    game: str,
    moves: str,
    engine: str,
    seed: int,
    disable: Iterable[str],
    prioritise: Iterable[str],
    explain: bool = False,
) -> dict[str, Any]:
    state = _position(game, moves)
    steering = Steering(
        frozenset(checked(state, move) for move in split_moves(disable)),
        frozenset(checked(state, move) for move in split_moves(prioritise)),
    )
    spec = adviser_spec(state.game, engine, intervals=1)
    analysis = Consultation(state, new_adviser(spec, state.game), seed, 1, steering).simulate()
    return {
        "game": state.game.name,
        "to_move": state.to_move,
        "profile": spec.kind,
        "seed": seed,
        "best": analysis.best,
        "too_close": analysis.too_close,
        "simulations": analysis.simulations,
        "seconds": analysis.seconds,
        "moves": [
            {
                "move": stats.move,
                "q": stats.q,
                "margin": stats.margin,
                "enough": stats.showable,
                "visits": stats.visits,
                "wins": stats.wins,
                "draws": stats.draws,
                "losses": stats.losses,
                "proven": stats.proven,
                "proven_within": stats.within,
                "disabled": stats.move in steering.disabled,
                "prioritised": stats.move in steering.prioritised,
            }
            | ({"reasons": _reasons(state, stats.move)} if explain else {})
            for stats in analysis.moves
        ],
    }


def _reasons(state: State, move: str) -> list[dict[str, Any]]:
    return [
        {"kind": one.kind, "text": one.text, "cells": list(one.cells), "move": one.move}
        for one in reasons(state, move)
    ]
