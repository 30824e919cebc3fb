"""Finding the reasons that a game adds to those of every game."""

import functools
import importlib.metadata
from collections.abc import Callable, Iterable

from tandem.games._core.state import Game, State
from tandem.games._errors import UnknownGameError
from tandem.games._reasons.reason import Reason

PLUG_INS = "tandem.reasons"  # the group of entry points, each named as its game is

OwnReasons = Callable[[State, str], Iterable[Reason]]  # for a move that does not end the game


@functools.cache
def own_reasons(game: Game) -> OwnReasons:
    points = [*importlib.metadata.entry_points(group=PLUG_INS, name=game.name)]
    source = game.about.reasons or (points[0].value if points else None)
    if source is None:
        return lambda _state, _move: ()
    try:
        function: OwnReasons = importlib.metadata.EntryPoint(game.name, source, PLUG_INS).load()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise UnknownGameError(
            f"cannot load the reasons of {game} from {source}: {cause}"
        ) from error
    return function
