"""A position with what a search has found in it, and the tags that this puts on a board."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from tandem.app.qt._boards import Hint
from tandem.engine._mcts import UNSTEERED, Analysis, Settings, Steering
from tandem.engine._refereeing import PracticalStats
from tandem.studies._match import Position

FIGURES = 3  # moves whose Q is written on the board
_SURE = 2000  # visits, at which a move is no longer faint


@dataclass(frozen=True)
class ShownPosition:
    """A position, and what a search has found in it."""

    position: Position
    analysis: Analysis | None  # None while it is a secret; then only `played` can be explained
    settings: Settings  # for explaining a move
    seed: int
    match_id: str | None
    steering: Steering = UNSTEERED
    lines: Mapping[str, tuple[str, ...]] | None = None  # None: each is searched for when wanted
    played: str | None = None
    faulty: bool = False  # whether `played` was a fault, so that its line is a refutation
    plug_in: bool = False  # the analysis is from another package, so `settings` are not its own


def hints_for(analysis: Analysis, steering: Steering) -> list[Hint]:
    """The advice first, then by Q."""
    best = analysis.of(analysis.best)
    sure = min(_SURE, max(stats.visits for stats in analysis.moves) / 4)
    ranked = sorted(
        analysis.moves,
        key=lambda s: (s.move in steering.disabled, s is not best, not s.showable, -(s.q or 0)),
    )
    hints, figures = [], 0
    for stats in ranked:
        disabled, practical = stats.move in steering.disabled, isinstance(stats, PracticalStats)
        certain = disabled or stats.margin is None
        named = stats.showable and not disabled and figures < FIGURES
        figures += named
        # A review keeps to the practical scale on the board, and says the exact results in words.
        proven = None if practical else stats.proven
        loss = 0 if stats.move in analysis.too_close else max((best.q or 0) - (stats.q or 0), 0)
        # An estimate and a proven win are on different scales.
        against_proof = best.proven == "win" and not (proven or practical)
        hints.append(
            Hint(
                move=stats.move,
                loss=None if stats.q is None else loss,
                undecided=stats.q is not None and (against_proof or not stats.showable),
                certainty=1.0 if certain else math.sqrt(min(stats.visits / max(sure, 1), 1)),
                figure=f"{stats.q:.0f}" if named and not proven else "",
                proven=proven,
                best=stats is best and not disabled,
                disabled=disabled,
                prioritised=stats.move in steering.prioritised,
            )
        )
    return hints
