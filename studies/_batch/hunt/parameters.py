"""A hunt's parameters, and the defaults and the preset that fill in a request."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import PlainSerializer

from tandem.engine._xcs.settings import PAPER, TUNED
from tandem.engine._xcs.settings import Parameters as XcsParameters
from tandem.games._core.state import SIDES, Side, find_game, load
from tandem.studies._batch.gtp import GTP
from tandem.studies._batch.hunt.spec import (
    BUGS,
    DEFAULT_FEATURES,
    FEATURES,
    NEVER_LOSES,
    NO_LOSS,
    PROGRAM,
    Agent,
    HuntRequest,
    is_function,
)
from tandem.studies._common.errors import HuntError
from tandem.studies._common.words import suggest
from tandem.studies._jobs.kind import StoredGame


@dataclass(frozen=True)
class HuntParameters:
    game: StoredGame
    target: str
    bug: int | None
    features: tuple[str, ...]
    timeout: float  # seconds for a move
    agent: Agent
    xcs: Annotated[XcsParameters, PlainSerializer(lambda xcs: xcs._asdict())]
    seats: tuple[Side, ...]  # the hunter's
    games: int  # in a block, shared among the seats
    seed: int
    folder: str  # in which the paths of the target and the features are read

    @property
    def compiled(self) -> bool:
        """Whether whole games are played in compiled code."""
        return self.target == NO_LOSS and self.agent in ("xcs", "random")

    @property
    def own_features(self) -> list[str]:
        return [name for name in self.features if is_function(name)]


def parameters_for(request: HuntRequest) -> list[HuntParameters]:
    """One hunt, or for the bug "all" one without a bug and one with each."""
    target, paper = _plain_name(request.target), bool(request.preset)
    if request.rules and request.agent != "xcs":
        raise HuntError("only --agent xcs has rules")
    if request.bug == "all" and target != NO_LOSS:
        raise HuntError(f"only the target {NO_LOSS} has seeded bugs")
    xcs = PAPER if paper else TUNED
    if subsumption := request.subsumption:
        in_ga, in_sets = subsumption in ("ga", "both"), subsumption in ("action-set", "both")
        xcs = xcs._replace(ga_subsumption=in_ga, set_subsumption=in_sets)
    usual_games = request.GAMES
    if target == NO_LOSS and request.agent != "uct":
        usual_games = request.PAPER_GAMES if paper else request.COMPILED_GAMES
    features = tuple(dict.fromkeys(map(_plain_name, request.features)))
    parameters = HuntParameters(
        game=find_game(request.game),
        target=target,
        bug=int(request.bug) or None if request.bug.isdigit() else None,
        features=features or ((NEVER_LOSES,) if paper else DEFAULT_FEATURES),
        timeout=request.timeout,
        agent=request.agent,
        xcs=xcs,
        seats=tuple(side for side in SIDES if request.seat in (side, "both")),
        games=request.games or usual_games,
        seed=request.seed,
        folder=str(Path.cwd()),
    )
    return [parameters, *(replace(parameters, bug=bug) for bug in BUGS if request.bug == "all")]


def _plain_name(text: str) -> str:
    """A path or a command keeps its letter case."""
    own = is_function(text) or re.search(rf"(?i)^({PROGRAM}|{GTP}:)|\.toml|weights *=", text)
    return text if own else "-".join(text.lower().replace("_", " ").split())


def checked_parameters(parameters: HuntParameters) -> HuntParameters:
    parameters = replace(parameters, game=load(parameters.game))
    for name in parameters.features:
        if name not in FEATURES and not is_function(name):
            fix = suggest(name, FEATURES)
            raise HuntError(f"unknown feature {name[:40]!r}: {fix} Your own is FILE.py:FUNCTION")
    if parameters.target == NO_LOSS and parameters.game.name != "tictactoe":
        raise HuntError(
            f"{NO_LOSS} plays only tictactoe: name a bot for {parameters.game} with --target"
        )
    if parameters.bug and parameters.target != NO_LOSS:
        raise HuntError(f"only the target {NO_LOSS} has seeded bugs")
    return parameters
