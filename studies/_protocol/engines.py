"""From a protocol's words to the setup of one match."""

from dataclasses import replace

from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._common.seeds import derive_seed
from tandem.engine._players.kinds import evolved_spec, is_search
from tandem.engine._players.naming import player_spec
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import Game, Side
from tandem.studies._common.toml.values import NamedGame, TomlSection
from tandem.studies._match.setup import MatchSetup, Seat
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

    game: NamedGame
    side: Side
    opponent: OpponentSection
    adviser: EngineSection


def pooling_key(protocol: FrozenProtocol, game: Game) -> PoolingKey:
    return PoolingKey(
        game=game, side=protocol.design.side, opponent=protocol.opponent, adviser=protocol.adviser
    )


def engine_for(game: Game, section: EngineSection | RefereeSection) -> PlayerSpec:
    """A search never keeps its tree, so that a resumed match goes on as it would have."""
    if isinstance(section, OpponentSection) and section.engine == "evolved":
        return evolved_spec(section.engine, Evaluator(game.name, section.weights, section.depth))
    given = section.model_dump(exclude={"engine", *EVOLVED_KEYS}, exclude_none=True)
    own = given.pop("options", "")
    options = [f"{key}={value}" for key, value in given.items() if (key, value) != ("threads", 1)]
    spec = player_spec(game, f"{section.engine}:{','.join([*options, own])}")
    return spec.having(reuse=None) if is_search(spec) else spec


def match_setup(
    protocol: FrozenProtocol, game: Game, condition: Condition, seed: int, training: bool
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
        opponent=seat("opponent", protocol.opponent),
        adviser=seat("adviser", protocol.adviser) if condition.assisted else None,
        referee=seat("referee", protocol.referee),
        support=support,
    )
