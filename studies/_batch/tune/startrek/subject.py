"""Star Trek, as the tuner sees it."""

import functools
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable

import numpy as np

from tandem.engine._fuzzy.inference import Brain
from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.games._kernel.cache import specialise
from tandem.games._kernel.record import Floats, new_record
from tandem.games._startrek.console import Console
from tandem.games._startrek.state import MessageLog, Scenario, Voyage
from tandem.studies._batch.tune.startrek import compiled
from tandem.studies._batch.tune.startrek.dispatcher import converse
from tandem.studies._batch.tune.startrek.memory import Memory
from tandem.studies._batch.tune.startrek.player import VOCABULARY
from tandem.studies._batch.tune.subject import CrashedGame, Parameter, Setting, TraceStep

_NO_LOG = np.empty((0, 3))
_BUDGET, _START = 80_000_000, 15  # stardates in a run, and what it costs to make a galaxy


@functools.cache
def _kernel() -> Callable[..., None]:
    records = map(new_record, (Voyage, MessageLog, Memory, Brain))
    arrays = np.empty((1, 1)), np.empty(1, np.int64), np.empty((1, 1, 2)), _NO_LOG
    return specialise(compiled.play, *records, Scenario(), *arrays)


def mission_of(setting: Setting) -> Scenario:
    """The experiment's game, in which a jump takes time by its distance."""
    return Scenario(
        int(setting["klingons"]), int(setting["stardates"]), int(setting["bases"]), True
    )


class StarTrek:
    def __init__(self) -> None:
        self.version: str | None = "1"  # raise it when the rules or the player change a result
        self.noun = "galaxies"
        self.own_tables: Traversable | None = files("tandem.resources") / "startrek/tables.toml"
        self.vocabulary = VOCABULARY
        self.parameters = {
            "klingons": Parameter(15, 1, 60),
            "stardates": Parameter(40, 5, 100),
            "bases": Parameter(3, 1, 5),
        }
        self.returns: tuple[float, float] | None = None
        self.win: str | None = None
        self.crashes: dict[str, CrashedGame] = {}

    def affordable(self, reasoner: Reasoner, setting: Setting) -> int:
        return _BUDGET // (int(setting["stardates"]) + _START)

    def play(
        self,
        reasoner: Reasoner,
        players: Floats,
        setting: Setting,
        seeds: Sequence[int],
        log: Floats = _NO_LOG,
    ) -> Floats:
        results = np.empty((len(players), len(seeds), 2))
        records = *map(new_record, (Voyage, MessageLog, Memory)), reasoner.brain
        _kernel()(*records, mission_of(setting), players, np.array(seeds, np.int64), results, log)
        return results

    def trace(self, reasoner: Reasoner, setting: Setting, seed: int) -> Iterator[TraceStep]:
        console = Console(mission_of(setting), seed)
        for turn in converse(console, console.read(), reasoner.brain, by_distance=True):
            yield TraceStep(reasoner.explain(turn.inputs, turn.disabled), turn.typed, turn.answer)
