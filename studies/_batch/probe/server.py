"""The process of a game under test. It takes requests and gives answers, a line of JSON each."""

import contextlib
import json
import os
import sys
import traceback
from pathlib import Path
from typing import Any

from tandem.games._errors import TandemError
from tandem.studies._batch.adapters.interface import (
    ENDS,
    REFUSES_ILLEGAL,
    REPEATABLE,
    Failure,
    GameSpec,
)
from tandem.studies._batch.adapters.opening import open_game
from tandem.studies._batch.probe import stacks
from tandem.studies._batch.probe.campaign import Campaign
from tandem.studies._batch.probe.cases import Case
from tandem.studies._batch.probe.checks import function_of
from tandem.studies._batch.probe.endings import check_ends
from tandem.studies._batch.probe.harness import GameHarness
from tandem.studies._batch.probe.journal import Journal
from tandem.studies._batch.probe.lines import LineCoverage
from tandem.studies._batch.probe.values import leaves
from tandem.studies._common.hosting import follow_owner, private_streams
from tandem.studies._common.own_code import describe, file_of

_SAMPLED_CELLS, _REPEATS = 300, 30


class Server:
    """Each public method is a request."""

    def __init__(self, folder: Path) -> None:
        self._journal = Journal(folder)

    def open(
        self,
        game: dict[str, Any],
        added: list[str],
        skipped: list[str],
        longest: int | None,
        megabytes: int,
    ) -> dict[str, Any]:
        self._adapter = adapter = open_game(GameSpec(**game))
        self._name = game["name"]
        features = [f for f in dict.fromkeys([*adapter.features, *added]) if f not in skipped]
        features += [ENDS] * bool(longest and ENDS not in (*features, *skipped))
        self._longest, self._limit = longest, longest or adapter.steps
        self._harness = GameHarness(adapter, self._journal, features, longest)
        self._focused = {"": self._harness}
        _limit_memory(megabytes)
        return {"features": features, "declares": adapter.declares, "limit": self._limit}

    def begin(self, seed: int, guided: bool, corpus: list[Any], fatal: list[Any]) -> None:
        # The developer's checks guide the explorer, but are no part of the game.
        texts = filter(None, map(function_of, self._harness.features))
        files = {file_of(text, ".").absolute() for text in texts}
        self._unlisted = {str(file) for file in files - {file_of(self._name, ".").absolute()}}
        self._coverage = LineCoverage(self._adapter.sources())
        self._campaign = Campaign(self._harness, self._coverage, seed, self._limit, guided)
        self._campaign.restore([Case(*one) for one in corpus], [Case(*one) for one in fatal])

    def explore(self, games: int, seconds: float, traced: bool) -> dict[str, Any]:
        found = self._campaign.round(games, seconds, traced)
        explorer = self._campaign.explorer
        counts = {"games": explorer.games, "steps": self._harness.steps, "ended": explorer.ended}
        counts |= {"replayed": explorer.replayed, "illegal": self._campaign.illegal_tries}
        return found | {"counts": counts, "longest": explorer.longest}

    def look_for_traps(self) -> dict[str, Any]:
        self._campaign.look_for_traps()
        return self._campaign.take_failures()

    def coverage(self) -> dict[str, Any]:
        explorer, known = self._campaign.explorer, self._adapter.all_actions()
        arms = explorer.indexes.arms
        cells = [explorer.any_cell() for _ in range(_SAMPLED_CELLS if arms else 0)]
        run, missed = (self._coverage.lines(run) for run in (True, False))
        return {
            "taken": [action for action in self._journal if not action.startswith("<")],
            "untaken": sorted({*known, *explorer.offered} - self._journal.keys()),
            "values": sum(len(index) for index in arms if not index.hidden),
            "lines_run": {file: n for file, n in run.items() if file not in self._unlisted},
            "lines_missed": {file: n for file, n in missed.items() if file not in self._unlisted},
            "cells": [Case(cell.seed, cell.path[: cell.length]) for cell in cells],
        }

    def attempt(self, case: list[Any], feature: str, hasty: bool, record: str) -> dict[str, Any]:
        """Plays a case with only this feature, and those without which no game can go on.

        `record` asks for its "trace", for the "leaves" of its observations, or for "" nothing.
        A `hasty` verdict serves for shrinking, and is confirmed afterwards.
        """
        if feature not in self._focused:
            harness = GameHarness(self._adapter, self._journal, [feature], self._longest)
            self._focused[feature] = harness
        harness, given, failure = self._focused[feature], Case(*case), None
        harness.checks.reached.clear()
        try:
            if feature == REPEATABLE:
                harness.check_repeats(given, 3 if hasty else _REPEATS)
            elif feature == REFUSES_ILLEGAL:
                harness.check_refusals(given)
            elif feature == ENDS:
                check_ends(harness, given, self._limit, hasty)
            else:
                harness.follow(given)
        except Failure as error:
            failure = [error.feature, error.cause, error.detail]
        answer = {"case": harness.case, "failure": failure, "reached": bool(harness.checks.reached)}
        if record == "leaves":
            return answer | {"trace": [leaves(seen["observation"]) for seen in harness.trace]}
        return answer | {"trace": harness.trace if record else []}


def _limit_memory(megabytes: int) -> None:
    """Beyond what it has now. Only Linux tells that, and keeps to the limit."""
    if sys.platform != "linux":
        return
    import resource

    with contextlib.suppress(OSError, ValueError):
        pages = int(Path("/proc/self/statm").read_text().split()[5])
        limit = pages * resource.getpagesize() + (megabytes << 20)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def serve(folder: Path) -> None:
    follow_owner()
    requests, answers = private_streams()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a hunt would print millions of screens
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)
    stacks.keep(folder)
    server = Server(folder)
    for line in requests:
        name, arguments = json.loads(line)
        answer: dict[str, Any]
        try:
            answer = {"answer": getattr(server, name)(**arguments)}
        except TandemError as error:
            answer = {"error": str(error)}
        except Exception as error:
            cause = f"cannot load the game: {': '.join(describe(error))}"
            answer = {"error": cause} if name == "open" else {"bug": traceback.format_exc()}
        print(json.dumps(answer), file=answers)
    os._exit(0)  # the game may have started threads
