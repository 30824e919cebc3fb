"""Trying variations on a game, with advice that goes on improving."""

from collections.abc import Callable

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.settings import Settings
from tandem.engine._mcts.warming import warm_up
from tandem.engine._players.kinds import has_network, new_adviser
from tandem.engine._players.naming import adviser_spec
from tandem.games._core.state import State
from tandem.studies._match.loop import Position
from tandem.studies._match.setup import Seat, explaining_settings

_ENGINE = "learned:seconds=0.9"  # for three intervals
_MOST_INTERVALS = 30


class Variations:
    """A game, the line that is being tried, and a place in that line."""

    def __init__(self, game: Position, index: int) -> None:
        self.game = game
        self.line, self.index = game.path(), index
        self._tried: list[Position] = [game]  # each line's end, the latest first

    @property
    def position(self) -> Position:
        return self.line[self.index]

    @property
    def branch(self) -> int | None:
        """How many moves the line shares with the game, or None if it is the game."""
        ours, theirs = self.line[-1].plies, self.game.plies
        shared = next((n for n, ply in enumerate(ours) if theirs[n : n + 1] != (ply,)), len(ours))
        return None if ours == theirs else shared

    def go(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.line) - 1)

    def play(self, move: str) -> None:
        """A move that was made here before brings back what followed it."""
        after = self.position.play(move)
        self.index += 1
        known = (self.line[-1], self.game, *self._tried)
        end = next((one for one in known if one.plies[: self.index] == after.plies), after)
        self.line, self._tried = end.path(), [end, *(one for one in self._tried if one is not end)]

    def come_back(self) -> None:
        """To the game, where the line left it."""
        if (branch := self.branch) is not None:
            self.line, self.index = self.game.path(), branch


class LiveAdvice:
    """`think` is for one thread at a time."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._consultation: Consultation | None = None
        self._spec = adviser_spec(state.game, _ENGINE)
        self.settings: Settings = explaining_settings(Seat(self._spec, 0), state.game)
        self.finished = False

    def think(self, stop: Callable[[], bool]) -> Analysis | None:
        """For one more short interval. None after `stop`."""
        game = self._state.game
        if not self._consultation:
            warm_up(game, stop=stop, learned=has_network(self._spec))
            if stop():
                return None
            self._consultation = Consultation(self._state, new_adviser(self._spec, game), 0)
        analysis = self._consultation.think_more(stop)
        proven = all(stats.proven for stats in analysis.moves)
        self.finished = proven or self._consultation.intervals_run >= _MOST_INTERVALS
        return None if stop() else analysis
