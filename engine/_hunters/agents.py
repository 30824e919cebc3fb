"""Players whose aim is to make an opponent fail. Each learns from one game to the next."""

import math
import random
from dataclasses import dataclass
from typing import Protocol

from tandem.engine._hunters.encoding import encoding_of
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.tactics import proofs
from tandem.engine._xcs.learner import Learner
from tandem.engine._xcs.sets import exploration
from tandem.engine._xcs.settings import FAILURE_REWARD, Parameters
from tandem.games._core.state import Game, State, move_numbers

HUNTER_SIMULATIONS = 600
_MOST_NODES = 100_000
_EXPLORATION = 0.7
_NOVELTY = 0.5  # the worth of a game that was all new, beside 1 for a failure


class Hunter(Protocol):
    def choose(self, state: State) -> str: ...

    def learn(self, failed: bool, drawn: bool) -> None:
        """At the end of each game."""


class RandomHunter:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, state: State) -> str:
        moves = state.legal_moves()
        return moves[int(self._random.random() * len(moves))]

    def learn(self, failed: bool, drawn: bool) -> None:
        """It does not."""


class XcsHunter:
    def __init__(self, game: Game, parameters: Parameters, seed: int) -> None:
        self._cells = cells = encoding_of(game)
        self.learner = Learner(parameters, cells.count, cells.bits, seed, cells.balanced)
        self.names: dict[int, str] = {}  # of the actions that it has met
        self._failures = 0

    def meet(self, state: State) -> list[int]:
        """The state's legal moves, as actions."""
        numbers = move_numbers(state)
        if not self.names.keys() >= set(numbers.values()):
            filled = self._cells.filled_by(state)
            for name, number in numbers.items():
                self.names[number] = name
                self.learner.introduce(number, filled.get(name))
        return list(numbers.values())

    def choose(self, state: State) -> str:
        p_explore = exploration(self.learner.parameters, self._failures)
        return self.names[self.learner.act(self._cells.of(state), self.meet(state), p_explore)]

    def learn(self, failed: bool, drawn: bool) -> None:
        self._failures += failed
        consolation = self.learner.parameters.draw_reward * drawn
        self.learner.end_episode(FAILURE_REWARD if failed else consolation)


@dataclass(slots=True)
class _Arm:
    visits: int = 0
    reward: float = 0.0


class UctHunter:
    """UCT over real games against the target, rewarded for failures and for new positions.

    With `to_win`, a search watches every position: a proven win is played out at once, and sound
    moves are tried before others.
    """

    def __init__(self, to_win: bool, seed: int) -> None:
        self._to_win, self._random = to_win, random.Random(seed)
        self._tree: dict[State, dict[str, _Arm]] = {}
        self._path: list[_Arm] = []
        self._new, self._care = 0, self._random.random()

    def choose(self, state: State) -> str:
        analysis = proofs(state, HUNTER_SIMULATIONS) if self._to_win else None
        if analysis and analysis.of(analysis.best).proven == "win":
            return analysis.best
        arms = self._tree.get(state)
        if arms is None:
            self._new += 1
            arms = {move: _Arm() for move in state.legal_moves()}
            if len(self._tree) < _MOST_NODES:
                self._tree[state] = arms
        if untried := [move for move, arm in arms.items() if not arm.visits]:
            move = self._first_try(untried, analysis)
        else:
            scale = _EXPLORATION * math.sqrt(math.log(sum(arm.visits for arm in arms.values())))
            bounds = {m: a.reward / a.visits + scale / math.sqrt(a.visits) for m, a in arms.items()}
            move = max(bounds, key=bounds.__getitem__)
        self._path.append(arms[move])
        return move

    def _first_try(self, untried: list[str], analysis: Analysis | None) -> str:
        """Some games are played with care and some without, since a flaw may hide in either."""
        if analysis and self._random.random() < math.sqrt(self._care):
            return max(untried, key=lambda move: (analysis.of(move).q or 0, self._random.random()))
        return untried[int(self._random.random() * len(untried))]

    def learn(self, failed: bool, drawn: bool) -> None:
        reward = 1.0 if failed else _NOVELTY * self._new / max(len(self._path), 1)
        for arm in self._path:
            arm.visits += 1
            arm.reward += reward
        self._path, self._new, self._care = [], 0, self._random.random()
