"""The report of a hunt in a game, its JSON, and its results for a CI server."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from tandem.studies._batch.game_hunt.parameters import GameHuntParameters
from tandem.studies._batch.game_hunt.replay import replay_command, replay_words
from tandem.studies._batch.game_hunt.results import UNREACHED, GameFinding, GameHunt
from tandem.studies._batch.game_hunt.spec import GAME_FEATURES, MOST_SETBACKS
from tandem.studies._batch.probe.checks import NEVER, REACH, function_of
from tandem.studies._common.unicode import printable
from tandem.studies._common.words import counted, listed
from tandem.studies._reporting.document import Content, Document, Paragraph, Section, Table
from tandem.studies._reporting.junit_xml import JUnitCase, JUnitSuite

_MOST_LISTED = 30
_IDLE = "the game gave it nothing to check"


def describe_game_hunt(parameters: GameHuntParameters) -> str:
    against = f", against {parameters.reference.game}" if parameters.reference else ""
    return f"{parameters.version.game}{against}"


def game_hunt_report(hunt: GameHunt) -> Document:
    findings: list[Content] = [_finding_table(hunt, one) for one in hunt.findings]
    rows = [[label, text] for label, text in _coverage(hunt)]
    covered: list[Content] = [
        Table("What was covered", ("", ""), rows, 2),
        Paragraph(conclusion(hunt)),
    ]
    sections = [Section("Findings", findings)] * bool(findings) + [Section("Coverage", covered)]
    return Document("Hunt", describe_game_hunt(hunt.parameters), "", [], sections)


def _some(words: Sequence[str]) -> str:
    more = f" and {len(words) - _MOST_LISTED:,} more" * (len(words) > _MOST_LISTED)
    return ", ".join(words[:_MOST_LISTED]) + more


def _shown(action: str) -> str:
    return action if action and action.strip() == action and action.isprintable() else repr(action)


def _actions(actions: Sequence[str]) -> str:
    comma = "; " if any("," in action for action in actions) else ", "
    runs = ((_shown(action), len(list(same))) for action, same in itertools.groupby(actions))
    parts = (f"{name} ({n:,} times)" if n > 2 else comma.join([name] * n) for name, n in runs)
    return comma.join(parts) or "(none)"


def _finding_table(hunt: GameHunt, finding: GameFinding) -> Table:
    rows = [["Fault", finding.detail]] * bool(finding.detail)
    if finding.cause != UNREACHED:
        rows += [["Seed", str(finding.seed)], ["Actions", _actions(finding.actions)]]
    for number, rule in enumerate(finding.rules):
        tried = f"it failed in {rule.failed:,} of {counted(rule.matched, 'such situation')}"
        rows.append(["Or when" if number else "When", f"{rule.text} ({tried})"])
    if not finding.recurs:
        rows.append(["Note", "it did not recur in a new process, so the replay may not show it"])
    rows.append(["Replay", replay_command(hunt.parameters, finding)])
    notes = [f"in {counted(finding.games, 'game')}"] * bool(finding.games)
    notes += ["known from an earlier hunt"] * finding.stored
    title = f"{finding.feature}: {finding.cause}" + f" ({'; '.join(notes)})" * bool(notes)
    return Table(title, ("", ""), rows, 2)


def _ranges(missed: set[int], run: set[int]) -> list[str]:
    groups = itertools.groupby(sorted(missed | run), missed.__contains__)
    spans = (list(lines) for never, lines in groups if never)
    return [f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans]


def _file(hunt: GameHunt, file: str) -> str:
    installed = file.rpartition(f"site-packages{os.sep}")[2]
    return installed.removeprefix(hunt.parameters.folder + os.sep).replace(os.sep, "/")


def _promise(feature: str) -> str:
    verb = "reaches" if feature.startswith(REACH) else "never reaches"
    own = f"{verb if feature.startswith((REACH, NEVER)) else 'keeps'} {function_of(feature)}"
    return GAME_FEATURES.get(feature, own)


def _coverage(hunt: GameHunt) -> Iterator[tuple[str, str]]:
    total, longest = hunt.total, max(block.longest for block in hunt.blocks)
    ended = f"{total('ended'):,} reached the end"
    yield (
        "Games",
        f"{total('games'):,}, of which {ended}; the longest had {counted(longest, 'step')}",
    )
    again = f", of which {total('replayed'):,} returned to a known place" * bool(total("replayed"))
    yield "Steps", f"{total('steps'):,} in {total('seconds'):.1f} s{again}"
    yield "Checked", ", ".join(name for name in hunt.features if name not in hunt.idle)
    if hunt.idle:
        yield "Not checked", f"{', '.join(hunt.idle)}: {_IDLE}"
    if hunt.taken:
        untaken = _some([_shown(action) for action in hunt.untaken]) or "none that is known"
        yield "Actions", f"{len(hunt.taken):,} different ones; never taken: {untaken}"
    for file, (run, missed) in hunt.lines.items():
        never = f"; never run: {_some(_ranges(missed, run))}" * bool(missed)
        yield "Lines", f"{_file(hunt, file)}: {len(run):,} of {len(run | missed):,}{never}"
    for goal, (seed, actions) in hunt.reached.items():
        yield "Reached", f"{function_of(goal)}, with seed {seed}: {_actions(actions)}"
    if total("stored"):
        tried = counted(total("stored"), "finding")
        yield (
            "Tried first",
            f"{tried} of earlier hunts, of which {total('mended'):,} no longer fail",
        )
    if any(block.setbacks >= MOST_SETBACKS for block in hunt.blocks):
        yield "Cut short", f"after {MOST_SETBACKS} hangs or deaths of the game's process"


def conclusion(hunt: GameHunt) -> str:
    games = counted(hunt.total("games"), "game")
    if hunt.findings:
        return f"{counted(len(hunt.findings), 'finding')} in {games}."
    promises = listed([_promise(name) for name in hunt.features if name not in hunt.idle])
    return f"No finding in {games}: as far as they show, the game {promises}. That is no proof."


def as_json(hunt: GameHunt) -> dict[str, Any]:
    def finding(one: GameFinding) -> dict[str, Any]:
        return asdict(one) | {"replay": ["tandem", *replay_words(hunt.parameters, one)]}

    def by_file(side: int) -> dict[str, Iterable[int]]:
        return {_file(hunt, file): sorted(lines[side]) for file, lines in hunt.lines.items()}

    counts = ("games", "ended", "steps", "replayed", "seconds", "stored", "mended")
    return {
        "game": hunt.parameters.version.game,
        "agent": hunt.parameters.agent,
        "seed": hunt.parameters.seed,
        "features": [name for name in hunt.features if name not in hunt.idle],
        "findings": [finding(one) for one in hunt.findings],
        "reached": {
            function_of(goal): {"seed": seed, "actions": actions}
            for goal, (seed, actions) in hunt.reached.items()
        },
        "coverage": {name: hunt.total(name) for name in counts}
        | {"actions_never_taken": hunt.untaken, "lines_run": by_file(0)}
        | {"lines_never_run": by_file(1)},
    }


def as_suite(hunt: GameHunt) -> JUnitSuite:
    parameters, cases = hunt.parameters, []
    for feature in dict.fromkeys([*hunt.features, *(one.feature for one in hunt.findings)]):
        breaches = [one for one in hunt.findings if one.feature == feature]
        details = "\n\n".join(_finding_table(hunt, one).as_lines() for one in breaches)
        if breaches:
            cases.append(JUnitCase(feature, breaches[0].cause, printable(details)))
        else:
            cases.append(JUnitCase(feature, skipped=_IDLE * (feature in hunt.idle)))
    parts = [describe_game_hunt(parameters), parameters.version.python, parameters.agent]
    parts += [f"seed{parameters.seed}" * bool(parameters.seed)]
    return JUnitSuite(".".join(filter(None, parts)), hunt.total("seconds"), cases)
