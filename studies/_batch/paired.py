"""The parts of a paired match: an opening that two games share, and each side's thinking time."""

from collections.abc import Mapping

from tandem.engine._players.builtin import RandomPlayer
from tandem.games._core.state import SIDES, Game, Side, kernels
from tandem.studies._match.loop import Ending, Player, Position, play_match

_OPENING_ATTEMPTS = 1000


def random_opening(game: Game, length: int, seed: int) -> Position | None:
    """None if the game is nearly always over by then."""
    player = RandomPlayer(seed)
    for _ in range(_OPENING_ATTEMPTS if length < kernels(game).rules.max_length else 0):
        position = Position(game.start())
        while position.state.result is None:
            if len(position.plies) == length:
                return position
            position = position.play(player.choose(position.state))
    return None


def timed_game(
    opening: Position, players: Mapping[Side, Player]
) -> tuple[Ending, dict[Side, list[float]]]:
    """With the seconds of each move."""
    seconds: dict[Side, list[float]] = {side: [] for side in SIDES}
    ending = play_match(
        opening, players, lambda position, spent: seconds[position.plies[-1].side].append(spent)
    )
    return ending, seconds
