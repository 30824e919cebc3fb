"""One game's rules, loaded and compiled. The only door from Python to its kernels."""

import functools
import importlib
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tandem.games._catalogue import entry
from tandem.games._kernel import entries
from tandem.games._kernel.cache import digest, specialise
from tandem.games._kernel.contract import Rules
from tandem.games._kernel.jit import F


@functools.cache
def rules_of(name: str) -> Rules[Any]:
    """This alone compiles nothing."""
    module_name, attribute = entry(name).source.split(":")
    rules: Rules[Any] = getattr(importlib.import_module(module_name), attribute)
    return rules


class Compiled:
    def __init__(self, name: str) -> None:
        self.rules = rules_of(name)
        file = Path(inspect.getfile(sys.modules[entry(name).source.partition(":")[0]]))
        self.source = digest(file.parent.glob("*.py") if file.stem == "__init__" else [file])
        self._specialised: dict[Callable[..., Any], Any] = {}
        self._survey = self.specialise(entries.survey, "", np.empty(0, np.int64))
        self.step = self.specialise(entries.step, "", 0)

    def specialise(self, function: F, sources: str, *arguments: Any) -> F:
        """Compile `function` for this game's state, followed by arguments like these.

        `sources` is the `digest` of the files outside `games` that the function reaches.
        """
        if function not in self._specialised:
            self._specialised[function] = specialise(
                function, self.source + sources, self.rules.start, *arguments
            )
        compiled: F = self._specialised[function]
        return compiled

    def survey(self, packed: Any) -> tuple[int, int, dict[str, int]]:
        """The mover, the outcome, and the number of each legal move by its name."""
        moves = np.empty(self.rules.max_moves, np.int64)
        mover, outcome, count = self._survey(packed, moves)
        return mover, outcome, {self.rules.name_move(m): m for m in moves[:count].tolist()}


@functools.cache
def compiled(name: str) -> Compiled:
    return Compiled(name)
