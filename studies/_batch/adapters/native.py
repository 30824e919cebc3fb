"""Tandem's own games, and those of other packages, as games under test."""

from collections.abc import Sequence
from typing import Any

from tandem.games._core.state import Game, State, kernels, load
from tandem.games._startrek import Console, Scenario
from tandem.games._startrek.state import VERBS
from tandem.studies._batch.adapters.interface import (
    ENDS,
    STANDARD,
    Adapter,
    GameSpec,
    Play,
    play_of,
)
from tandem.studies._batch.adapters.prompts import Dialogue, Prompts

STAR_TREK = "startrek"


def adapter_for(spec: GameSpec) -> Adapter:
    return StarTrekConsole() if spec.name.lower() == STAR_TREK else BoardGame(load(spec.name))


class _Match:
    def __init__(self, state: State) -> None:
        self.state = state

    @property
    def over(self) -> bool:
        return self.state.result is not None

    def actions(self) -> list[str]:
        return self.state.legal_moves()

    def act(self, move: str) -> None:
        self.state = self.state.play(move)

    def observe(self) -> dict[str, Any]:
        state = self.state
        return {"to_move": state.to_move, "result": state.result, "board": str(state)}


class BoardGame(Adapter):
    def __init__(self, game: Game) -> None:
        self._game, self.longest = game, kernels(game).rules.max_length

    def start(self, seed: int) -> Play:
        return play_of(_Match(self._game.start()))


class _Voyage(Dialogue):
    def __init__(self, prompts: Prompts, seed: int) -> None:
        super().__init__(prompts)
        self._console = Console(Scenario(), seed)
        self.show(self._console.read(), self._console.prompt)

    def act(self, answer: str) -> None:
        self._console.type(answer)
        self.show(self._console.read(), self._console.prompt)


class StarTrekConsole(Adapter):
    steps = 2000
    features = tuple(feature for feature in STANDARD if feature != ENDS)

    def __init__(self) -> None:
        answers = {
            "Command?": [*VERBS, "help"],
            "yes or no": ["yes", "no"],
            "row,column": ["1,1", "3,5", "8,8", "9,9"],
        }
        self._prompts = Prompts(
            [{"text": k, "answers": v, "numbers": (), "odd": True} for k, v in answers.items()]
        )

    def start(self, seed: int) -> Play:
        return play_of(_Voyage(self._prompts, seed))

    def illegal(self, play: Play) -> Sequence[str]:
        return ()

    def all_actions(self) -> Sequence[str]:
        return self._prompts.commands()
