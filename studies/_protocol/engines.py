"""From a protocol's words to the setup of one match."""

from dataclasses import replace

from tandem.engine._evaluator import Evaluator
from tandem.engine._settings import derive_seed
from tandem.games._state import Side
from tandem.studies._engines import Engine, engine
from tandem.studies._evolve.naming import Evolved
from tandem.studies._protocol.model import EVOLVED_KEYS, Condition, Grader, Opponent, Player, Terms
from tandem.studies._setup import MatchSetup, Seat, playing_seat
from tandem.studies._toml.values import Section


class Setting(Section):
    """All that decides how hard a match is. Matches in different settings are never pooled."""

    game: str
    side: Side
    opponent: Opponent
    adviser: Player


def setting_of(terms: Terms, game: str) -> Setting:
    return Setting(
        game=game, side=terms.design.side, opponent=terms.opponent, adviser=terms.adviser
    )


def engine_for(game: str, player: Player | Grader) -> Engine:
    """It never keeps its tree, so that a resumed match goes on as it would have."""
    options = player.model_dump(exclude={"engine", *EVOLVED_KEYS}, exclude_none=True)
    text = ",".join(f"{k}={v}" for k, v in options.items() if (k, v) != ("threads", 1))
    named = engine(game, f"{player.engine}:{text}".rstrip(":"))
    return replace(named, settings=replace(named.settings, reuse_tree=False))


def opponent_for(game: str, opponent: Opponent) -> Engine | Evolved:
    if opponent.engine != "evolved":
        return engine_for(game, opponent)
    return Evolved(opponent.engine, Evaluator(game, opponent.weights, opponent.depth))


def match_setup(
    terms: Terms, game: str, condition: Condition, seed: int, training: bool
) -> MatchSetup:
    def seat(role: str, player: Player | Grader) -> Seat:
        return Seat(engine_for(game, player), derive_seed(seed, role))

    support = condition.support
    if not training:
        support = replace(support, aids=support.aids - {"take-back"})
    return MatchSetup(
        game=game,
        person=terms.design.side,
        seed=seed,
        opponent=playing_seat(opponent_for(game, terms.opponent), derive_seed(seed, "opponent")),
        adviser=seat("adviser", terms.adviser) if condition.assisted else None,
        referee=seat("referee", terms.referee),
        support=support,
    )
