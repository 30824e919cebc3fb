"""The engines of a match, by the names that people give them. Some names are files."""

from dataclasses import replace

from tandem.engine._mcts.settings import Budget
from tandem.engine._players.kinds import evolved_spec
from tandem.engine._players.naming import DEFAULT_BUDGET, player_spec
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import Game, kernels, load
from tandem.studies._match.evolved import NAMES, evolved

# The same in every match, so that grades can be compared.
_REFEREE_SIMULATIONS = 250_000
_SHEET_PATIENCE, _LEAST_FOR_A_SHEET = 4, 2000


def engine(game: Game, text: str, budget: Budget = DEFAULT_BUDGET) -> PlayerSpec:
    """Any that the engine layer knows, or a player made of weights."""
    if player := evolved(game, text):
        return evolved_spec(*player)
    return player_spec(game, text, budget, NAMES)


def referee(game: Game) -> PlayerSpec:
    """A rule sheet is slow, so its referee has fewer simulations, by the size of its propnet."""
    simulations = _REFEREE_SIMULATIONS
    if game.sheet:
        afforded = _SHEET_PATIENCE * simulations // kernels(load(game)).rules.cost
        simulations = min(max(afforded, _LEAST_FOR_A_SHEET), simulations)
    return replace(player_spec(game, "strong", Budget(simulations)), name="referee")
