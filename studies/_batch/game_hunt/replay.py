"""Playing a finding again, and the commands and tests that do so."""

import contextlib
import itertools
import json
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tandem.studies._batch.adapters.interface import NO_CRASH
from tandem.studies._batch.game_hunt.parameters import GameHuntParameters, parameters_for
from tandem.studies._batch.game_hunt.results import UNREACHED, GameFinding, GameHunt
from tandem.studies._batch.game_hunt.rig import Rig
from tandem.studies._batch.game_hunt.spec import LOCK_STEP, GameHuntRequest
from tandem.studies._batch.probe.cases import SEEDS, Case
from tandem.studies._batch.probe.checks import REACH
from tandem.studies._batch.probe.journal import MOST_STEPS
from tandem.studies._common import command_lines
from tandem.studies._common.errors import FileError, HuntError
from tandem.studies._common.targets import check_target
from tandem.studies._common.writing import write_text

_TESTS = '''"""Written by `tandem hunt`. Each test passes once its bug is mended."""

import shutil
import subprocess
from pathlib import Path

FOLDER = Path(__file__).parent / {folder!r}
TANDEM = ["tandem"] if shutil.which("tandem") else [{python!r}, "-m", "tandem"]


def run(*words):
    done = subprocess.run([*TANDEM, *words], cwd=FOLDER, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
'''


@dataclass(frozen=True)
class Replayed:
    steps: list[dict[str, object]]  # each `action`, None at the start, and the `observation` after
    still_fails: bool
    answer: str


def _written(actions: Sequence[str]) -> str:
    """In JSON, where a number after an action says how many times it is taken."""
    runs = ((action, len(list(same))) for action, same in itertools.groupby(actions))
    items = [item for action, n in runs for item in ([action, n] if n > 2 else [action] * n)]
    return json.dumps(items, separators=(",", ":"))


def _single_quoted(written: str) -> str:
    """The same with no double quote, which cmd.exe and PowerShell would want escaped differently.

    What either would expand is given by its number.
    """

    def changed(match: re.Match[str]) -> str:
        return {'"': "'", "\\\\": "\\\\"}.get(match[0], f"\\u{ord(match[0][-1]):04x}")

    return re.sub(r"""\\[\\"]|["'%!$`]""", changed, written)


def _read(text: str) -> list[str]:
    if '"' not in text:
        text = text.replace("'", '"')
    try:
        items = json.loads(text or "[]")
    except (ValueError, RecursionError):
        items = None
    actions: list[str] = []
    for item in items if isinstance(items, list) else [None]:
        if isinstance(item, str):
            actions.append(item)
        elif type(item) is int and actions and 0 < item <= MOST_STEPS - len(actions):
            actions += actions[-1:] * (item - 1)
        else:
            example = _pasteable(["--actions", '["north",3,"take lamp"]'])
            raise HuntError(
                f"--actions is a list of strings in JSON, each with any count: {example}"
            )
    return actions


def _pasteable(words: list[str]) -> str:
    if command_lines.WINDOWS and words[-2] == "--actions":
        words = [*words[:-1], _single_quoted(words[-1])]
    return command_lines.command_line(words)


def replay_finding(request: GameHuntRequest, text: str) -> Replayed:
    """The request has the finding's feature and seed, and `text` its actions."""
    if request.seed >= SEEDS:
        raise HuntError(f"a game's seed is below {SEEDS:,}")
    actions = _read(text)
    parameters, case = parameters_for(request), Case(request.seed, actions)
    with contextlib.closing(Rig(parameters)) as rig:
        rig.start()
        features = parameters.added or (NO_CRASH,)
        failed = next(filter(None, (rig.retry(case, feature) for feature in features)), None)
        shown = failed.case if failed else case
        if failed and failed.fatal:
            shown = Case(shown.seed, shown.actions[:-1])
        answer = rig.worker.attempt(shown, NO_CRASH, record="trace")[1]
    taken = [None, *answer["case"].actions]
    steps = [
        {"action": action, "observation": seen["observation"]}
        for action, seen in zip(taken, answer["trace"], strict=False)
    ]
    if failed:
        steps += [{"action": action} for action in failed.case.actions[max(len(steps) - 1, 0) :]]
        what = ": ".join(filter(None, [failed.feature, failed.cause, failed.detail]))
        return Replayed(steps, True, f"It still fails. {what}")
    left_out = f" {len(actions) + 1 - len(taken)} of the actions were not on offer."
    return Replayed(steps, False, "It does not fail." + left_out * (len(taken) <= len(actions)))


def replay_words(parameters: GameHuntParameters, finding: GameFinding) -> list[str]:
    """What follows `tandem`. A goal that was never reached takes the hunt again."""
    version, reference = parameters.version, parameters.reference
    options: dict[str, object] = {"--python": version.python, "--prompts": parameters.prompts}
    if reference and finding.feature == LOCK_STEP:
        options |= {"--reference": reference.game, "--reference-python": reference.python}
    options["--max-steps"] = parameters.max_steps
    for name in ("timeout", "memory"):
        if getattr(parameters, name) != getattr(GameHuntRequest, name):
            options[f"--{name}"] = getattr(parameters, name)
    options["--seed"] = finding.seed
    if unreached := finding.cause == UNREACHED and finding.feature.startswith(REACH):
        options |= {"--games": parameters.games, "--seconds": parameters.seconds}
        options["--reach"] = finding.feature.removeprefix(REACH)
    else:
        options["--feature"] = None if finding.feature in (NO_CRASH, LOCK_STEP) else finding.feature
        options["--actions"] = _written(finding.actions)
    words = (word for name, value in options.items() if value is not None for word in (name, value))
    return ["hunt" if unreached else "replay", version.game, *map(str, words)]


def replay_command(parameters: GameHuntParameters, finding: GameFinding) -> str:
    return _pasteable(["tandem", *replay_words(parameters, finding)])


def check_tests_file(path: Path) -> None:
    """It must never take the place of the game."""
    check_target(path, ".py")
    with contextlib.suppress(FileNotFoundError):
        if (not path.is_file() and path.exists()) or _TESTS[:30].encode() not in path.read_bytes():
            raise FileError(f"{path} was not written by `tandem hunt`: name another file")


def write_tests(hunt: GameHunt, path: Path) -> int:
    """Adds a test for each finding that the file lacks, and returns their number."""
    folder = hunt.parameters.folder
    with contextlib.suppress(ValueError):  # it is on another drive
        folder = os.path.relpath(folder, path.absolute().parent)
    header = _TESTS.format(folder=Path(folder).as_posix(), python=sys.executable)
    text, added = path.read_text("utf-8") if path.exists() else header, 0
    for finding in hunt.findings:
        call = f"    run({', '.join(map(repr, replay_words(hunt.parameters, finding)))})\n"
        if call not in text:
            name = "_".join(re.findall("[a-z0-9]+", f"{finding.feature} {finding.cause}".lower()))
            text += f"\n\ndef test_{text.count('def test_') + 1}_{name[:60]}():\n{call}"
            added += 1
    if added:
        write_text(path, text)
    return added
