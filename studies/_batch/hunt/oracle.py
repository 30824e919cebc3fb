"""The oracle, which says whether a game breaks a feature. It never touches the game."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any

from tandem.engine._mcts.tactics import misses_block, misses_win, proofs
from tandem.games._core.state import Side, State, other
from tandem.studies._batch.hunt.faults import Fault, Finding
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.spec import NEVER_LOSES
from tandem.studies._common.errors import HuntError
from tandem.studies._common.own_code import describe, load_function, one_line
from tandem.studies._match.loop import Position

_CHECKING, _DIAGNOSING = 2000, 20_000  # simulations
_RANKS = {"loss": 0, "draw": 1, "win": 2}
_MISSED_WIN, _MISSED_BLOCK = "it missed an immediate win", "it left an immediate loss unblocked"

# From the state before a move, the move, the state after and the target's side, to why the
# feature is broken, or None. A second line is a detail, which does not make it another cause.
FeatureCheck = Callable[[State, str, State, Side], str | None]


def _never_loses(_before: State, _move: str, after: State, side: Side) -> str | None:
    return "it lost" if after.result == other(side) else None


def _takes_win(before: State, move: str, _after: State, side: Side) -> str | None:
    if before.to_move != side or not misses_win(before, move):
        return None
    win = next(other for other in before.legal_moves() if not misses_win(before, other))
    return f"{_MISSED_WIN}\n{win} wins"


def _blocks_loss(before: State, move: str, _after: State, side: Side) -> str | None:
    if before.to_move != side or not misses_block(before, move):
        return None
    block = next(other for other in before.legal_moves() if not misses_block(before, other))
    return f"{_MISSED_BLOCK}\n{block} avoids it"


def _keeps_result(before: State, move: str, _after: State, side: Side) -> str | None:
    if before.to_move != side:
        return None
    analysis = proofs(before, _CHECKING)
    had = max((s.proven for s in analysis.moves if s.proven), key=_RANKS.__getitem__, default=None)
    has = analysis.of(move).proven
    return f"it turned a {had} into a {has}" if had and has and has != had else None


_CHECKS: dict[str, FeatureCheck] = {
    NEVER_LOSES: _never_loses,
    "takes-win": _takes_win,
    "blocks-loss": _blocks_loss,
    "keeps-result": _keeps_result,
}


def _own_check(text: str, function: Callable[..., Any]) -> FeatureCheck:
    def check(*given: Any) -> str | None:
        try:
            with contextlib.redirect_stdout(sys.stderr):
                verdict = function(*given)
                if isinstance(verdict, str):
                    return one_line(verdict) or None
                return None if verdict is None or verdict else "it returned False"
        except AssertionError as error:
            return "\n".join(describe(error))
        except (Exception, SystemExit) as error:
            raise HuntError(f"the feature {text} failed: {': '.join(describe(error))}") from None

    return check


class Oracle:
    def __init__(self, parameters: HuntParameters) -> None:
        self._built_in = {name: _CHECKS[name] for name in parameters.features if name in _CHECKS}
        with contextlib.redirect_stdout(sys.stderr):
            self._own = {
                text: _own_check(text, load_function(text, parameters.folder))
                for text in parameters.own_features
            }
        self._verdicts = functools.lru_cache(1 << 16)(self._check)

    def broken(self, before: State, move: str, side: Side) -> dict[str, str]:
        """The features that a move breaks, each with why. `side` is the target's."""
        # Equal states may have different moves, which a developer's own feature can read.
        return self._verdicts(before, move, side, before.moves if self._own else ())

    def _check(
        self, before: State, move: str, side: Side, _moves: tuple[str, ...]
    ) -> dict[str, str]:
        after, checks = before.play(move), self._built_in | self._own
        causes = {name: check(before, move, after, side) for name, check in checks.items()}
        return {name: cause for name, cause in causes.items() if cause}

    def findings(self, end: Position, seat: Side, fault: Fault | None = None) -> Iterator[Finding]:
        """The first breach of each feature, at the move that made it. `seat` is the hunter's."""
        moves, seen = tuple(end.moves), set()
        for number, ply in enumerate(end.plies, 1):
            for feature, reason in self.broken(ply.before, ply.move, other(seat)).items():
                if feature == NEVER_LOSES:
                    yield _diagnosed(end, seat)
                elif feature not in seen:
                    cause, _, detail = reason.partition("\n")
                    yield Finding(feature, cause, seat, moves[:number], number, detail)
                seen.add(feature)
        if fault:
            yield Finding(fault.feature, fault.cause, seat, moves, len(moves) + 1, fault.detail)


def _diagnosed(end: Position, seat: Side) -> Finding:
    """The fault is the target's last move at which the game was not already proven lost."""
    own = [number for number, ply in enumerate(end.plies, 1) if ply.side != seat]
    for number in reversed(own):
        ply = end.plies[number - 1]
        if verdict := _verdict(ply.before, ply.move):
            return Finding(NEVER_LOSES, verdict[0], seat, tuple(end.moves), number, verdict[1])
    cause = "the game was lost before its first move"
    return Finding(NEVER_LOSES, cause, seat, tuple(end.moves), own[0] if own else 1)


@functools.lru_cache(1 << 14)
def _verdict(state: State, move: str) -> tuple[str, str] | None:
    """Why a move on the way to a loss was wrong, and what was better. None if nothing was."""
    analysis = proofs(state, _CHECKING)
    if not all(stats.proven for stats in analysis.moves):
        analysis = proofs(state, _DIAGNOSING)
    best = analysis.of(analysis.best)
    if best.proven == "loss":
        return None
    keeps = {"win": "wins", "draw": "holds the draw", None: "is not proven to lose"}[best.proven]
    if misses_win(state, move):
        return _MISSED_WIN, f"{best.move} wins"
    if misses_block(state, move):
        return _MISSED_BLOCK, f"{best.move} {keeps}"
    if analysis.of(move).proven == "loss":
        return "it allowed a forced win", f"{best.move} {keeps}"
    return "it was outplayed", "no move of its own is proven wrong; after this one it was lost"
