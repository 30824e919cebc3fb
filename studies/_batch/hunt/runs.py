"""A whole hunt: checking what was asked, running its blocks, and gathering what they found."""

import functools
import re
from dataclasses import replace
from pathlib import Path

from tandem.engine._players.plugins import plug_ins
from tandem.engine._xcs.learner import compile_xcs
from tandem.studies._batch.hunt.blocks import run_block
from tandem.studies._batch.hunt.oracle import Oracle
from tandem.studies._batch.hunt.parameters import HuntParameters, checked_parameters, parameters_for
from tandem.studies._batch.hunt.report import as_suite, describe_hunt, hunts_report
from tandem.studies._batch.hunt.results import BlockResult, Hunt, as_json
from tandem.studies._batch.hunt.spec import HuntRequest, is_function
from tandem.studies._batch.hunt.targets import command_of, open_target
from tandem.studies._common.own_code import fingerprint
from tandem.studies._jobs.kind import JobKind, Outcome
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.sources import DIGEST
from tandem.studies._jobs.summary import Summary
from tandem.studies._reporting.document import Document


def _own_files(parameters: HuntParameters) -> list[Path]:
    texts = [
        text.rpartition(":")[0]
        for text in (parameters.target, *parameters.features)
        if is_function(text)
    ]
    texts += re.findall(r"(?i)^(?!exec:).*\.toml", parameters.target)
    texts += re.findall(r"(?i)weights *= *([^,]+)", parameters.target)
    texts += parameters.target[4:].split() if parameters.target.lower().startswith("gtp:") else []
    words = command_of(parameters) if not is_function(parameters.target) else None
    return [Path(parameters.folder, text) for text in (*texts, *(words or ()))]


def _fingerprint(parameters: HuntParameters) -> dict[str, object]:
    files = fingerprint(_own_files(parameters))
    return {"sources": parameters.game.fingerprint + DIGEST, "files": files}


def _report(outcome: Outcome[HuntParameters, BlockResult]) -> Document:
    return hunts_report([Hunt(outcome.parameters, outcome.results)])


HUNT = JobKind("hunt", HuntParameters, BlockResult, _fingerprint, describe_hunt, _report)


def run_hunts(runner: Runner, request: HuntRequest) -> Summary:
    hunts = [hunt(runner, parameters, request.blocks) for parameters in parameters_for(request)]
    report = hunts_report(hunts, request.rules)
    data = [as_json(one, request.rules) for one in hunts]
    return Summary(
        report,
        report.sections[-1:],
        {"bugs": data} if data[1:] else data[0],
        failed=any(one.findings for one in hunts),
        suites=[as_suite(one) for one in hunts],
    )


def hunt(runner: Runner, parameters: HuntParameters, blocks: int) -> Hunt:
    parameters = checked_parameters(parameters)
    runner.prepare([parameters.game])
    Oracle(parameters)
    open_target(parameters).close()  # one that cannot start is bad input, and not a finding
    if parameters.agent == "xcs" or parameters.compiled:
        compile_xcs(for_graphs=parameters.compiled)
    files = _own_files(parameters)
    if not files:
        parameters = replace(parameters, folder="")
    # A developer's code may have changed where no digest sees it, so a finished hunt is not reused.
    reusable = not (files or parameters.target.partition(":")[0] in plug_ins())
    tasks = 1 if parameters.agent == "exhaustive" else blocks
    work = functools.partial(run_block, parameters)
    outcome = runner.run(Job(HUNT, parameters, tasks, work, reusable, [parameters.game]))
    return Hunt(parameters, outcome.results)
