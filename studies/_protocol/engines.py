"""From a protocol's words to the setup of one match."""

from dataclasses import fields, replace
from typing import Any

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._common.seeds import derive_seed
from tandem.engine._players.kinds import evolved_spec, is_search
from tandem.engine._players.naming import player_spec
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import Game, Side
from tandem.studies._common.toml.values import NamedGame, TomlSection
from tandem.studies._match.advising import SCRIPTED
from tandem.studies._match.own_adviser import own_spec
from tandem.studies._match.setup import MatchSetup, Seat
from tandem.studies._match.support import Support
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.players import (
    SEARCHES,
    AdviserSection,
    EngineSection,
    OpponentSection,
    RefereeSection,
)

_ENGINE_KEYS = set(EngineSection.model_fields)


class PoolingKey(TomlSection):
    """All that decides how hard a match is. Matches in different settings are never pooled."""

    game: NamedGame
    side: Side
    opponent: OpponentSection
    adviser: AdviserSection

    @property
    def adviser_name(self) -> str:
        return engine_for(self.game, self.adviser).name


def pooling_key(
    protocol: FrozenProtocol, game: Game, condition: Condition | None = None
) -> PoolingKey:
    """With the condition's adviser, or else the usual one, as it would play alone."""
    adviser = protocol.adviser_of(condition) if condition else protocol.adviser
    alone = AdviserSection(**adviser.model_dump(include={*_ENGINE_KEYS, "code", "sha256"}))
    return PoolingKey(
        game=game, side=protocol.design.side, opponent=protocol.opponent, adviser=alone
    )


def intervals_on_offer(condition: Condition) -> range:
    """After how many a person can move. Any display but the table shows the whole budget."""
    return range(1 if condition.display == "table" else INTERVALS, INTERVALS + 1)


def machines_of(protocol: FrozenProtocol) -> list[tuple[PoolingKey, int]]:
    """Each setting of its assisted matches, with each number of intervals that M is to run."""
    machines = (
        (pooling_key(protocol, game, one), intervals)
        for game in protocol.design.games
        for one in protocol.conditions
        if one.assisted and not one.trials
        for intervals in reversed(intervals_on_offer(one))
    )
    return list(dict.fromkeys(machines))


def engine_for(game: Game, section: EngineSection | RefereeSection) -> PlayerSpec:
    """A search never keeps its tree, so that a resumed match goes on as it would have."""
    if isinstance(section, OpponentSection) and section.engine == "evolved":
        return evolved_spec(section.engine, Evaluator(game.name, section.weights, section.depth))
    if isinstance(section, AdviserSection) and not section.engine:
        own = own_spec(section.code, section.sha256, section.options or "")
        return own if section.code else SCRIPTED
    given = section.model_dump(include=_ENGINE_KEYS - {"engine"}, exclude_none=True)
    typed = given.pop("options", "")
    options = [f"{key}={value}" for key, value in given.items() if (key, value) != ("threads", 1)]
    spec = player_spec(game, f"{section.engine}:{','.join([*options, typed])}")
    return spec.having(reuse=None) if is_search(spec) else spec


def support_of(protocol: FrozenProtocol, condition: Condition) -> Support:
    adviser, shared = protocol.adviser_of(condition), {f.name for f in fields(Support)}
    asked = (
        one for one in protocol.ratings if condition.name in (one.conditions or [condition.name])
    )
    sets: dict[str, Any] = {
        "steering": frozenset(condition.steering),
        "aids": frozenset(condition.aids),
    }
    foreign = adviser.code or adviser.engine not in ("", *SEARCHES)
    return Support(
        **condition.model_dump(include=shared) | sets,
        overconfidence=adviser.overconfidence * condition.assisted,
        patience=adviser.patience if foreign and condition.assisted else None,
        ratings=tuple(rating.prompt for rating in asked),
    )


def match_setup(
    protocol: FrozenProtocol, game: Game, condition: Condition, seed: int, training: bool
) -> MatchSetup:
    def seat(role: str, player: EngineSection | RefereeSection) -> Seat:
        return Seat(engine_for(game, player), derive_seed(seed, role))

    support = support_of(protocol, condition)
    if not training:
        support = replace(support, aids=support.aids - {"take-back"})
    return MatchSetup(
        game=game,
        person=protocol.design.side,
        seed=seed,
        opponent=None if condition.trials else seat("opponent", protocol.opponent),
        adviser=seat("adviser", protocol.adviser_of(condition)) if condition.assisted else None,
        referee=seat("referee", protocol.referee),
        support=support,
    )
