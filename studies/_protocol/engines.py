"""From a protocol's words to the setup of one match."""

from dataclasses import replace

from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._common.seeds import derive_seed
from tandem.games._core.state import Side
from tandem.studies._common.toml.values import TomlSection
from tandem.studies._match.engines import Engine, engine
from tandem.studies._match.evolved import Evolved
from tandem.studies._match.setup import MatchSetup, Seat, playing_seat
from tandem.studies._protocol.model import (
    EVOLVED_KEYS,
    Condition,
    EngineSection,
    FrozenProtocol,
    OpponentSection,
    RefereeSection,
)


class PoolingKey(TomlSection):
    """All that decides how hard a match is. Matches in different settings are never pooled."""

    game: str
    side: Side
    opponent: OpponentSection
    adviser: EngineSection


def pooling_key(protocol: FrozenProtocol, game: str) -> PoolingKey:
    return PoolingKey(
        game=game, side=protocol.design.side, opponent=protocol.opponent, adviser=protocol.adviser
    )


def engine_for(game: str, player: EngineSection | RefereeSection) -> Engine:
    """It never keeps its tree, so that a resumed match goes on as it would have."""
    options = player.model_dump(exclude={"engine", *EVOLVED_KEYS}, exclude_none=True)
    text = ",".join(f"{k}={v}" for k, v in options.items() if (k, v) != ("threads", 1))
    named = engine(game, f"{player.engine}:{text}".rstrip(":"))
    return replace(named, settings=replace(named.settings, reuse_tree=False))


def opponent_for(game: str, opponent: OpponentSection) -> Engine | Evolved:
    if opponent.engine != "evolved":
        return engine_for(game, opponent)
    return Evolved(opponent.engine, Evaluator(game, opponent.weights, opponent.depth))


def match_setup(
    protocol: FrozenProtocol, game: str, condition: Condition, seed: int, training: bool
) -> MatchSetup:
    def seat(role: str, player: EngineSection | RefereeSection) -> Seat:
        return Seat(engine_for(game, player), derive_seed(seed, role))

    support = condition.support
    if not training:
        support = replace(support, aids=support.aids - {"take-back"})
    return MatchSetup(
        game=game,
        person=protocol.design.side,
        seed=seed,
        opponent=playing_seat(opponent_for(game, protocol.opponent), derive_seed(seed, "opponent")),
        adviser=seat("adviser", protocol.adviser) if condition.assisted else None,
        referee=seat("referee", protocol.referee),
        support=support,
    )
