"""The engines of a match, by the names that people give them. Some names are files."""

from dataclasses import replace

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.kinds import evolved_spec, is_search
from tandem.engine._players.naming import DEFAULT_BUDGET, player_spec
from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import Game, kernels, load
from tandem.studies._match.evolved import NAMES, evolved

# The same in every match, so that grades can be compared.
_REFEREE_SIMULATIONS = 250_000
FEWEST_TO_GRADE = 1000  # simulations
_SHEET_PATIENCE, _LEAST_FOR_A_SHEET = 4, 2000


def engine(game: Game, text: str, budget: Budget = DEFAULT_BUDGET) -> PlayerSpec:
    """Any that the engine layer knows, or a player made of weights."""
    if player := evolved(game, text):
        return evolved_spec(*player)
    return player_spec(game, text, budget, NAMES)


def referee(game: Game, text: str = "learned") -> PlayerSpec:
    """A rule sheet is slow, so its referee has fewer simulations, by the size of its propnet."""
    simulations = _REFEREE_SIMULATIONS
    if game.sheet:
        afforded = _SHEET_PATIENCE * simulations // kernels(load(game)).rules.cost
        simulations = min(max(afforded, _LEAST_FOR_A_SHEET), simulations)
    spec = player_spec(game, text, Budget(simulations))
    if not is_search(spec) or spec.parameters.get("simulations", 0) < FEWEST_TO_GRADE:
        raise SettingsError(
            f"a referee is learned, strong or classic with at least {FEWEST_TO_GRADE:,} "
            f"simulations, which {spec.name} is not"
        )
    return replace(spec, name="referee")
