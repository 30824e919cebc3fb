"""Playing a game that is written in Python, one decision at a time."""

import contextlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources.abc import Traversable
from typing import Protocol

import numpy as np

from tandem.engine._fuzzy.inference import NO_DECISION
from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.games._kernel.record import Floats
from tandem.studies._batch.adapters.interface import NO_CRASH, Failure
from tandem.studies._batch.tune.subject import CrashedGame, Parameter, Setting, TraceStep
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import describe

MAX_TURNS = 10_000  # a game that lasts longer is lost
MAX_CRASHES = 20  # causes that are kept

_BUDGET, _START = 2_500_000, 15  # decisions in a run, and what it costs to start a game
_INPUTS = 50  # that cost as much to read as a decision does
_SAMPLE = 20  # games that show how long one is


class Episode(Protocol):
    """One game in progress."""

    def over(self) -> bool: ...

    def inputs(self) -> Floats:
        """In the vocabulary's order."""

    def act(self, decision: str) -> bool:
        """False if the game refuses it."""

    def result(self) -> tuple[float, bool]:
        """The score, and whether the game is won."""


class PythonGame:
    vocabulary: Vocabulary
    parameters: dict[str, Parameter]
    own_tables: Traversable | None

    def __init__(self) -> None:
        self.version: str | None = None
        self.noun = "games"
        self.returns: tuple[float, float] | None = None
        self.win: str | None = None
        self.crashes: dict[str, CrashedGame] = {}
        self._decisions = 0  # in all games so far

    def start(self, seed: int, amounts: Mapping[str, float], setting: Setting) -> Episode:
        raise NotImplementedError

    def affordable(self, reasoner: Reasoner, setting: Setting) -> int:
        before = self._decisions
        self.play(reasoner, np.array([reasoner.tables.written]), setting, range(_SAMPLE))
        decision = 1 + len(self.vocabulary.inputs) // _INPUTS
        return int(_BUDGET / (decision * (self._decisions - before) / _SAMPLE + _START))

    def play(
        self, reasoner: Reasoner, players: Floats, setting: Setting, seeds: Sequence[int]
    ) -> Floats:
        results = np.empty((len(players), len(seeds), 2))
        with contextlib.redirect_stdout(sys.stderr):
            for player, genes in enumerate(players):
                reasoner.adopt(genes)
                for index, seed in enumerate(seeds):
                    results[player, index] = self._game(reasoner, setting, seed, None)
        return results

    def trace(self, reasoner: Reasoner, setting: Setting, seed: int) -> Iterator[TraceStep]:
        steps: list[TraceStep] = []
        with contextlib.redirect_stdout(sys.stderr):
            score, won = self._game(reasoner, setting, seed, steps)
        low, high = self.returns or (0, 1)
        ending = f"{'Won' if won else 'Lost'}, with a score of {low + score * (high - low):.3f}."
        if len(steps) == MAX_TURNS:
            ending += f" It was stopped at the limit of {MAX_TURNS:,} decisions."
        ending = "" if self.crashes else ending
        return iter([*steps[:-1], *(TraceStep(last.reasons, "", ending) for last in steps[-1:])])

    def _game(
        self, reasoner: Reasoner, setting: Setting, seed: int, steps: list[TraceStep] | None
    ) -> tuple[float, bool]:
        decisions, made, disabled = list(self.vocabulary.decisions), list[str](), 0
        amounts = dict(zip(self.vocabulary.amounts, reasoner.brain.amounts.tolist(), strict=False))
        try:
            episode = self.start(seed, dict(amounts), setting)
            for _ in range(MAX_TURNS):
                if episode.over():
                    return episode.result()
                values = episode.inputs()
                if steps is not None:
                    steps.append(TraceStep(reasoner.explain(values, disabled), "", ""))
                if (decision := reasoner.decide(values, disabled)) == NO_DECISION:
                    break
                made.append(decisions[decision])
                disabled = 0 if episode.act(made[-1]) else disabled | 1 << decision
            return episode.result()[0], False
        except CodeError:
            raise
        except Failure as failure:
            feature, cause, detail = failure.feature, failure.cause, failure.detail
        except (Exception, SystemExit) as error:
            feature, (cause, detail) = NO_CRASH, describe(error)
        finally:
            self._decisions += len(made)
        known = self.crashes.get(cause)
        if len(made) < len(known["decisions"]) if known else len(self.crashes) < MAX_CRASHES:
            self.crashes[cause] = CrashedGame(
                feature=feature,
                cause=cause,
                detail=detail,
                seed=seed,
                setting=dict(setting),
                amounts=amounts,
                decisions=made,
            )
        return 0.0, False
