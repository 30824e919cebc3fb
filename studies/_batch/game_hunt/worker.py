"""The process of a game under test, as its owner sees it. It may die or hang at any request."""

import contextlib
import importlib
import itertools
import json
import os
import queue
import re
import shutil
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tandem.studies._batch.adapters.interface import IN_TIME, NO_CRASH
from tandem.studies._batch.game_hunt.parameters import GameHuntParameters, Version, spec_of
from tandem.studies._batch.game_hunt.results import Failed
from tandem.studies._batch.probe import journal, launch, stacks
from tandem.studies._batch.probe.cases import Case
from tandem.studies._common.children import LineProgram, how_it_ended, why_not_started
from tandem.studies._common.errors import HuntError
from tandem.studies._common.own_code import one_line

STARTING_SECONDS = 120.0  # for imports and compiling
_FIRST_STEP_SECONDS = 10.0  # at least, up to the first action in a process
_POLL = 0.05
_LONGEST_ANSWER = 1 << 30
_PARENTS = ("", ".games", ".studies", ".studies._common", ".studies._batch")
_FRAME = re.compile(r'File "(.*)", line (\d+) in ')


class WorkerLost(Exception):
    """The process has died, or was killed for hanging. The next request starts another."""

    def __init__(self, failed: Failed) -> None:
        self.failed = failed


class GameProcess:
    def __init__(self, version: Version, parameters: GameHuntParameters) -> None:
        self._version, self._parameters = version, parameters
        self._spec, self.timeout = spec_of(version.game, parameters), parameters.timeout
        self._scratch = tempfile.TemporaryDirectory(prefix="tandem-", ignore_cleanup_errors=True)
        self._folder, self._starts = Path(self._scratch.name, "0"), itertools.count(1)
        self._program: LineProgram | None = None
        self.about: dict[str, Any] = {}  # what the game's adapter checks

    def start(self) -> LineProgram:
        if self._program:
            return self._program
        parameters, python = self._parameters, self._version.python
        # A new folder, since Windows cannot reuse a file that a dying process still has mapped.
        shutil.rmtree(self._folder, ignore_errors=True)
        (folder := Path(self._scratch.name, str(next(self._starts)))).mkdir()
        self._folder = folder
        journal.create(self._folder)
        stacks.create(self._folder)
        modules = (importlib.import_module(f"tandem{name}") for name in _PARENTS if python)
        packages = {module.__name__: module.__path__[0] for module in modules}
        command = [
            python or sys.executable,
            launch.__file__,
            str(self._folder),
            json.dumps(packages),
        ]
        # The order of a set must be the same in a replay, and an edit must never meet old bytecode.
        env = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "MPLBACKEND": "Agg"}
        env |= dict(os.environ, PYTHONHASHSEED="0", PYTHONDONTWRITEBYTECODE="1")
        try:
            self._program = program = LineProgram(command, parameters.folder, env, _LONGEST_ANSWER)
        except OSError as error:
            raise HuntError(why_not_started(command[0], error)) from None
        try:
            self.about = self.ask(
                "open",
                game=asdict(self._spec),
                added=parameters.added,
                skipped=parameters.skipped,
                longest=parameters.max_steps,
                megabytes=parameters.memory,
            )
        except WorkerLost as setback:
            cause = ": ".join(filter(None, [setback.failed.cause, setback.failed.detail]))
            raise HuntError(f"cannot load {self._version.game}: {cause}") from None
        return program

    def ask(self, request: str, **arguments: Any) -> Any:
        """Raises `Setback`, and `HuntError` for bad input."""
        program = self.start()
        program.say(json.dumps([request, arguments]))
        pulse, since = None, time.monotonic()
        while True:
            with contextlib.suppress(queue.Empty):
                line = program.lines.get(timeout=_POLL)
                break
            if pulse != (pulse := journal.pulse(self._folder)):
                since = time.monotonic()
            elif time.monotonic() - since > (limit := self._limit(request, pulse)):
                raise self._hung(program, limit)
        if line is None:
            raise self._died(program)
        if "error" in (answer := json.loads(line)):
            self.stop()
            raise HuntError(one_line(answer["error"], limit=1000))
        if "bug" in answer:  # in Tandem, and so no finding
            raise RuntimeError(answer["bug"])
        return answer["answer"]

    def _limit(self, request: str, pulse: bytes) -> float:
        steps, games = memoryview(pulse).cast("i")
        if request in ("open", "coverage") or not games:
            return STARTING_SECONDS
        return max(self.timeout, _FIRST_STEP_SECONDS) if games == 1 and not steps else self.timeout

    def _place(self) -> str:
        """The innermost line of the game's own in the last stack that it wrote, as " at a.py:7"."""
        text = stacks.last(self._folder)
        ours = str(Path(launch.__file__).parents[2])
        frames = [frame for frame in _FRAME.findall(text) if not frame[0].startswith(ours)]
        own = [frame for frame in frames if not re.search(r"(?i)[/\\]lib[/\\]|^<", frame[0])]
        frames = own or [frame for frame in frames if "site-packages" in frame[0]]
        return "".join(f" at {Path(file).name}:{line}" for file, line in frames[:1])

    def _hung(self, program: LineProgram, limit: float) -> WorkerLost:
        stacks.ask(self._folder, program.process)
        self.stop()
        place = self._place()
        cause = f"no answer within {max(limit, self._parameters.timeout):g} s"
        return self._setback(IN_TIME, cause, f"it was{place}" * bool(place))

    def _died(self, program: LineProgram) -> WorkerLost:
        cause = how_it_ended(self.stop(grace=1))
        return self._setback(NO_CRASH, cause + self._place(), one_line("".join(program.last_words)))

    def _setback(self, feature: str, cause: str, detail: str) -> WorkerLost:
        return WorkerLost(
            Failed(feature, cause, detail, journal.last_case(self._folder), fatal=True)
        )

    def attempt(
        self, case: Case, feature: str, hasty: bool = False, record: str = ""
    ) -> tuple[Failed | None, dict[str, Any]]:
        """How the case fails with this feature alone, and all of the answer."""
        try:
            answer = self.ask("attempt", case=case, feature=feature, hasty=hasty, record=record)
        except WorkerLost as setback:
            return setback.failed, {"case": setback.failed.case, "trace": [], "reached": False}
        answer["case"] = Case(*answer["case"])
        feature, cause, detail = answer["failure"] or ("", "", "")
        return Failed(feature, cause, detail, answer["case"]) if feature else None, answer

    def stop(self, grace: float = 0.0) -> int:
        program, self._program = self._program, None
        return program.end(grace) if program else 0

    def close(self) -> None:
        self.stop()
        self._scratch.cleanup()
