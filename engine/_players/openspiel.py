"""OpenSpiel's C++ MCTSBot as a yardstick. Only benchmarks need it to be installed."""

import importlib.util
import time
from collections.abc import Sequence
from typing import Any

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import MAX_SIMULATIONS, Budget
from tandem.games import State

# OpenSpiel has no nine-board tic-tac-toe; its nearest kin is compared for speed alone.
KIN = {
    "connect4": "connect_four",
    "connect4-8x6": "connect_four(columns=8)",
    "nineboard": "ultimate_tic_tac_toe",
    "pentago": "pentago",
    "reversi": "othello",
    "tictactoe": "tic_tac_toe",
}
_PLAYABLE = ("connect4", "connect4-8x6", "reversi")
# Its scores run from -1 to 1, so this is the same pressure to explore as Tandem's C = 1.
_EXPLORATION = 2.0
_MEMORY_MB = 1000


def installed() -> bool:
    return importlib.util.find_spec("pyspiel") is not None


def require(game: str) -> None:
    if game not in _PLAYABLE:
        raise SettingsError(f"openspiel plays only {', '.join(_PLAYABLE)}")
    if not installed():
        raise SettingsError("OpenSpiel is not installed: pip install open-spiel")


def _bot(game: str, budget: Budget, seed: int, solve: bool) -> tuple[Any, Any]:
    import pyspiel

    rules, seed = pyspiel.load_game(KIN[game]), seed % 2**31
    bot = pyspiel.MCTSBot(
        rules,
        pyspiel.RandomRolloutEvaluator(1, seed),
        _EXPLORATION,
        budget.simulations or MAX_SIMULATIONS,
        _MEMORY_MB,
        solve,
        seed,
        False,
        pyspiel.ChildSelectionPolicy.UCT,
        budget.seconds or -1.0,
    )
    return bot, rules.new_initial_state()


def _advance(game: str, state: Any, moves: Sequence[str]) -> None:
    for move in moves:
        state.apply_action(next(a for a in state.legal_actions() if _name(game, state, a) == move))


def _name(game: str, state: Any, action: int) -> str:
    return str(state.action_to_string(action) if game == "reversi" else action + 1)


def seconds_for(game: str, simulations: int, seed: int, moves: Sequence[str]) -> float:
    """How long it takes over exactly this many simulations; its solver would cut them short."""
    bot, state = _bot(game, Budget(simulations), seed, solve=False)
    _advance(game, state, moves)
    began = time.perf_counter()
    root = bot.mcts_search(state)
    seconds = time.perf_counter() - began
    if root.explore_count != simulations:
        raise SettingsError(f"OpenSpiel ran {root.explore_count} simulations of {simulations}")
    return seconds


class OpenSpielPlayer:
    """The bot at its strongest, with its solver on."""

    def __init__(self, budget: Budget, seed: int) -> None:
        self._budget, self._seed = budget, seed

    def choose(self, state: State) -> str:
        game = state.game.name
        bot, theirs = _bot(game, self._budget, self._seed + len(state.moves) + 1, solve=True)
        _advance(game, theirs, state.moves)
        return _name(game, theirs, bot.step(theirs))
