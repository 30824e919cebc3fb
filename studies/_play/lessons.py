"""The lessons: one on each built-in game, and one on the adviser."""

import functools
import tomllib
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any, Literal

from tandem.engine._advice.tactics import reasons
from tandem.engine._mcts.warming import ready
from tandem.games._core.state import Game, State
from tandem.games._language import tr
from tandem.games._reasons.reason import Reason
from tandem.studies._match.notation import read_record
from tandem.studies._match.setup import MatchSetup, free_play
from tandem.studies._match.support import Support

_FOLDER = files("tandem.resources") / "lessons"
# Alike for everyone, so that the lesson says nothing of how good a study's adviser is.
_ADVISER, _OPPONENT, _INTERVAL_SECONDS = "strong:simulations=9000", "level1", 0.6

AdviserTask = Literal["read", "disable", "prioritise", "simulate", "play"]


@dataclass(frozen=True)
class Exercise:
    """The reasons judge the answer, so a lesson cannot disagree with the rules."""

    text: str
    done: str  # said once it is solved
    position: str = ""  # a record, or a board
    needs: str | None = None  # the kind of reason that a right move has
    avoids: str | None = None  # the kind that it must not have

    def accepts(self, state: State, move: str) -> bool:
        kinds = {reason.kind for reason in reasons(state, move)}
        shunned = {self.avoids, "loses"} if self.avoids else set()
        return (self.needs is None or self.needs in kinds) and not kinds & shunned


@dataclass(frozen=True)
class Answer:
    right: bool
    reasons: tuple[Reason, ...]


def answers(exercise: Exercise, state: State) -> dict[str, Answer]:
    return {
        move: Answer(exercise.accepts(state, move), reasons(state, move))
        for move in state.legal_moves()
    }


@functools.cache
def _steps(name: str) -> list[dict[str, Any]]:
    return list(tomllib.loads(_FOLDER.joinpath(f"{name}.toml").read_text("utf-8"))["steps"])


def _translated(step: dict[str, Any]) -> dict[str, Any]:
    return step | {key: tr(step[key]) for key in ("text", "done") if key in step}


def exercises(game: Game) -> list[Exercise]:
    """Empty for a game that is not built in. Games that are drawn alike share a file."""
    if game.about.description is not None:
        return []
    return [
        Exercise(**_translated({key: value for key, value in step.items() if key != "only"}))
        for step in _steps(game.about.style)
        if step.get("only", game.name) == game.name
    ]


def start_of(game: Game, exercise: Exercise) -> State:
    """This may compile the game."""
    return read_record(ready(game), exercise.position).state


@dataclass(frozen=True)
class AdviserStep:
    task: AdviserTask
    text: str
    tool: str | None = None  # the steering that it needs


def adviser_steps(support: Support) -> list[AdviserStep]:
    steps = (AdviserStep(**_translated(step)) for step in _steps("adviser"))
    return [step for step in steps if step.tool is None or step.tool in support.steering]


def adviser_setup(game: Game, support: Support) -> MatchSetup:
    """A match to learn in, with this steering and these aids of the table."""
    aids = support.aids & {"board", "plot"}
    taught = Support(support.steering, aids=aids, resign=False, interval_seconds=_INTERVAL_SECONDS)
    return replace(free_play(game, "first", _OPPONENT, _ADVISER, seed=0), support=taught)
