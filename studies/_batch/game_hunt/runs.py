"""A whole hunt in a game: checking what was asked, and running its blocks as a job."""

import functools
from pathlib import Path

from tandem.studies._batch.adapters.opening import PROGRAM, kind_of
from tandem.studies._batch.game_hunt.blocks import run_block
from tandem.studies._batch.game_hunt.parameters import GameHuntParameters, parameters_for
from tandem.studies._batch.game_hunt.replay import check_tests_file, write_tests
from tandem.studies._batch.game_hunt.report import (
    as_json,
    as_suite,
    describe_game_hunt,
    game_hunt_report,
)
from tandem.studies._batch.game_hunt.results import GameBlock, GameFinding, GameHunt
from tandem.studies._batch.game_hunt.spec import GameHuntRequest
from tandem.studies._batch.probe.checks import function_of
from tandem.studies._common.errors import HuntError
from tandem.studies._common.own_code import file_of, fingerprint
from tandem.studies._common.words import counted
from tandem.studies._jobs.kind import JobKind, Outcome
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.sources import DIGEST
from tandem.studies._jobs.summary import Summary
from tandem.studies._reporting.document import Document

_MOST_STORED = 100


def _fingerprint(parameters: GameHuntParameters) -> dict[str, object]:
    games = [one.game for one in (parameters.version, parameters.reference) if one]
    texts = [*games, *filter(None, map(function_of, parameters.added))]
    files = [file_of(text, parameters.folder) for text in texts if kind_of(text) == "class"]
    words = [
        w for game in games if kind_of(game) == PROGRAM for w in game.partition(":")[2].split()
    ]
    files += [Path(parameters.folder, word) for word in (*games, *words, parameters.prompts or "")]
    return {"sources": DIGEST, "files": fingerprint(files)}


def _report(outcome: Outcome[GameHuntParameters, GameBlock]) -> Document:
    return game_hunt_report(GameHunt(outcome.parameters, outcome.results))


GAME_HUNT = JobKind(
    "game hunt", GameHuntParameters, GameBlock, _fingerprint, describe_game_hunt, _report
)


def _stored_findings(runner: Runner, parameters: GameHuntParameters) -> list[GameFinding]:
    """Of this game by any Python, the latest first. Those that were mended stay among them."""
    stored: dict[tuple[object, ...], GameFinding] = {}
    for earlier in runner.earlier(
        GAME_HUNT, lambda one: one.version.game == parameters.version.game
    ):
        for finding in (one for block in earlier.results for one in block.findings):
            stored.setdefault((finding.feature, finding.seed, finding.actions), finding)
    return list(stored.values())[:_MOST_STORED]


def hunt_game(runner: Runner, parameters: GameHuntParameters, blocks: int) -> GameHunt:
    work = functools.partial(run_block, parameters, _stored_findings(runner, parameters))
    # The game may have changed where no digest sees it, so a finished hunt is never reused.
    outcome = runner.run(Job(GAME_HUNT, parameters, blocks, work, reusable=False))
    hunt = GameHunt(outcome.parameters, outcome.results)
    if not (hunt.total("steps") or any(block.findings for block in hunt.blocks)):
        raise HuntError("nothing was tested: every game was over before its first action")
    if not hunt.total("steps") and (first := hunt.findings[0]).cause.startswith("exit status"):
        cause = ": ".join(filter(None, [first.cause, first.detail]))
        raise HuntError(f"nothing was tested: it ended before its first action, with {cause}")
    return hunt


def run_game_hunt(runner: Runner, request: GameHuntRequest) -> Summary:
    if request.pytest:
        check_tests_file(request.pytest)
    hunt = hunt_game(runner, parameters_for(request), request.blocks)
    report, notes = game_hunt_report(hunt), []
    if request.pytest and (added := write_tests(hunt, request.pytest)):
        notes.append(f"Added {counted(added, 'test')} to {request.pytest}.")
    if kind_of(request.game) == PROGRAM and not (request.prompts or hunt.total("ended")):
        notes.append("No game reached its end. With --prompts, the hunter need not guess answers.")
    failed = bool(hunt.findings)
    return Summary(report, report.sections, as_json(hunt), failed, [as_suite(hunt)], notes)
