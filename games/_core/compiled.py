"""One game's rules, loaded and compiled. The only door from Python to its kernels."""

import functools
import importlib.metadata
import inspect
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np

from tandem.games._core.catalogue import PLUG_INS
from tandem.games._core.state import Game
from tandem.games._errors import UnknownGameError
from tandem.games._gdl import game as sheets
from tandem.games._kernel import entries
from tandem.games._kernel.cache import before_compiling, digest, specialise
from tandem.games._kernel.contract import Rules
from tandem.games._kernel.jit import F

__all__ = ["Compiled", "before_compiling", "compiled", "rules_of"]


@functools.cache
def rules_of(game: Game) -> Rules[Any]:
    """This compiles nothing, except for a rule sheet."""
    if game.sheet:
        return sheets.sheet_game(game.sheet).rules
    name, source = game.name, game.about.source or ""
    try:
        rules = importlib.metadata.EntryPoint(name, source, PLUG_INS).load()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise UnknownGameError(f"cannot load {name} from {source}: {cause}") from error
    if not isinstance(rules, Rules):
        raise UnknownGameError(f"cannot load {name}: {source} is not a tandem.games.kit.Rules")
    return rules


def _sources(source: str) -> str:
    """Another package's game may reach any file of that package."""
    module = source.partition(":")[0].strip()
    top = module if module.startswith("tandem.") else module.partition(".")[0]
    file = Path(inspect.getfile(sys.modules[top if sys.modules[top].__file__ else module]))
    return digest(file.parent.rglob("*.py") if file.stem == "__init__" else [file])


class Compiled:
    def __init__(self, game: Game) -> None:
        self.name, self.rules = game.name, rules_of(game)
        self.source = _sources(game.about.source) if game.about.source else sheets.SOURCES
        self._specialised: dict[tuple[Callable[..., Any], str], Any] = {}
        self.inspect_into = self.specialise(entries.inspect_state, np.empty(0, np.int64))
        self.step = self.specialise(entries.step, 0)

    def specialise(self, function: F, *arguments: Any, variant: str = "") -> F:
        """Compile `function` for this game's state, followed by arguments like these.

        Each `variant` may have other types of argument.
        """
        if (function, variant) not in self._specialised:
            try:
                self._specialised[function, variant] = specialise(
                    function, self.rules.start, *arguments, rules=self.source
                )
            except (numba.core.errors.NumbaError, ValueError) as error:
                raise UnknownGameError(
                    f"numba cannot compile {self.name}: {_gist(error)}"
                ) from error
        compiled: F = self._specialised[function, variant]
        return compiled

    def inspect_state(self, packed: Any) -> tuple[int, int, dict[str, int]]:
        """The mover, the outcome, and the number of each legal move by its name."""
        moves = np.empty(self.rules.max_moves, np.int64)
        mover, outcome, count = self.inspect_into(packed, moves)
        return mover, outcome, {self.rules.name_move(m): m for m in moves[:count].tolist()}


def _gist(error: Exception) -> str:
    """numba's messages nest. The cause is the one that lies deepest."""
    lines = [
        line for line in re.sub(r"\x1b\[[0-9;]*m", "", str(error)).splitlines() if line.strip()
    ]
    marks = [n for n, line in enumerate(lines[:-1]) if "Failed in nopython mode" in line]
    rest = lines[marks[-1] + 1 :] if marks else lines
    place = next((line for line in rest if line.strip().startswith("File ")), "")
    return f"{rest[0].strip():.300} {place.strip().removesuffix(':')}".strip()


@functools.cache
def compiled(game: Game) -> Compiled:
    return Compiled(game)
