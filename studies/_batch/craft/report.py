"""What came of some trials: as JSON, as a report, and for CI."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from tandem.games._crafting.book import in_words
from tandem.studies._batch.craft.results import (
    BookFlaw,
    CraftFinding,
    CraftOutcome,
    CraftParameters,
    TrialResult,
)
from tandem.studies._batch.craft.trials import CHECK, RESET_DIFFERS
from tandem.studies._common.unicode import printable
from tandem.studies._common.words import counted, listed
from tandem.studies._reporting.document import Content, Document, Map, Paragraph, Section, Table
from tandem.studies._reporting.junit_xml import JUnitCase, JUnitSuite

_MOST_SHOWN, _MOST_MAPS = 50, 6
_REASONS = {
    "unreachable": "could not reach {}",
    "no-pick-up": "could not pick up {}",
    "no-room": "had no room for {}",
    "no-discard": "could not discard {}",
    "not-stocked": "the world has too little {}",
    "not-made": "could not make {}",
    "no-station": "found no {} among the `stations` that the world shows, or no way there",
    "no-way": "found no place to craft",
    "ended": "the game ended first",
    "budget": "ran out of budget",
    "broken": "crafting is broken: it fails with more than the book asks for",
}


def _reason(trial: TrialResult) -> str:
    return _REASONS[trial["reason"] or ""].format(listed(trial["about"]))


def _label(trial: TrialResult) -> str:
    return trial["item"] + (f" with {trial['fault']} seeded" if trial["fault"] else "")


def findings(outcome: CraftOutcome) -> list[tuple[TrialResult, CraftFinding]]:
    """One for each product and kind of fault."""
    groups: dict[tuple[str, str], list[tuple[TrialResult, CraftFinding]]] = {}
    for trial in outcome.results:
        if finding := trial["finding"]:
            groups.setdefault((_label(trial), finding["kind"]), []).append((trial, finding))
    resets = [(trial, trial["reset"]) for trial in outcome.results if "reset" in trial]
    return resets[:1] + [_merged(groups[key]) for key in sorted(groups)]


def _merged(alike: Sequence[tuple[TrialResult, CraftFinding]]) -> tuple[TrialResult, CraftFinding]:
    """The one with the fewest actions, with the conditions that any world showed."""
    alike = [pair for pair in alike if pair[1].get("conditions")] or alike
    trial, finding = min(alike, key=lambda pair: len(pair[1]["actions"]))
    if not (tries := finding.get("tries")):
        return trial, finding
    finding = finding.copy()
    if conditions := sorted({text for _, one in alike for text in one.get("conditions", ())}):
        counts = [one["tries"] for _, one in alike if one["tries"]]
        tries = sum(failed for failed, _ in counts), sum(total for _, total in counts)
        when = f"That happens when {' or '.join(conditions)}: in all {tries[0]:,} such tries"
        finding["cause"] += f" {when}, and in none of {tries[1] - tries[0]:,} others."
    else:
        finding["cause"] += f" That happened in {tries[0]} of {tries[1]} tries, for no clear cause."
    finding["conditions"], finding["tries"] = conditions, tries
    return trial, finding


def count_findings(outcome: CraftOutcome) -> int:
    return len(findings(outcome)) + len(outcome.parameters.flaws)


def too_little_coverage(outcome: CraftOutcome, least: float) -> str | None:
    """Of the recipes that the run was asked for."""
    asked = len({(trial["item"], trial["alternative"]) for trial in outcome.results})
    if 100 * (done := coverage(outcome)["recipes"]) >= least * asked:
        return None
    return (
        f"Only {done:,} of {counted(asked, 'recipe')} could be checked, and --min-coverage is "
        f"{least:g}%. More --worlds or a larger --budget may help."
    )


def coverage(outcome: CraftOutcome) -> dict[str, Any]:
    """A recipe is covered once any world has given a verdict on it."""
    done = {
        (trial["item"], trial["alternative"]) for trial in outcome.results if not trial["reason"]
    }
    total = outcome.parameters.book_recipes
    return {"recipes": len(done), "of": total, "percent": 100 * len(done) / total}


def _by_name(recipe: Mapping[str, int] | None) -> dict[str, int] | None:
    if recipe is None:
        return None
    names: Counter[str] = Counter()
    for item, count in recipe.items():
        names[re.sub(r":\d+$", "", item)] += count
    return dict(names)


def _case(trial: TrialResult) -> dict[str, Any]:
    return {"item": trial["item"], "seed": trial["seed"], "fault": trial["fault"]}


def as_json(outcome: CraftOutcome) -> dict[str, Any]:
    """The first world's keys are also at the top."""
    worlds = [
        {
            **_case(trial),
            "exact": trial["exact"],
            "reason": trial["reason"],
            "about": trial["about"],
            "ticks": trial["ticks"],
            "recipe": _by_name(trial["recipe"]),
            "variants": trial["recipe"],
        }
        for trial in outcome.results
    ]
    reported = [{**_case(trial), **finding} for trial, finding in findings(outcome)]
    blank: dict[str, Any] = {"seed": None, "fault": None, "steps": [], "actions": []}
    reported += [{**flaw, **blank} for flaw in outcome.parameters.flaws]
    about = {"agent": outcome.parameters.agent, "findings": reported, "worlds": worlds}
    return worlds[0] | about | ({"coverage": coverage(outcome)} if about["agent"] == CHECK else {})


def _summary(outcome: CraftOutcome) -> str:
    trials, tally = outcome.results, counted(count_findings(outcome), "finding")
    ticks = f"{fmean(trial['ticks'] for trial in trials):,.0f} ticks"
    if outcome.parameters.agent == CHECK:
        done = coverage(outcome)
        share = f"{done['recipes']:,} of the book's {counted(done['of'], 'recipe')}"
        return f"{tally}. Checked {share} ({done['percent']:.0f}%)."
    if trials[1:]:
        exact = f"{sum(trial['exact'] for trial in trials):,} of {len(trials):,} worlds"
        return f"{tally}. Found a recipe of the book in {exact}, in {ticks} on average."
    (trial,) = trials
    if trial["recipe"] is None:
        why = f": {_reason(trial)}" if trial["reason"] else ""
        return f"No recipe was found for {trial['item']} in {ticks}{why}."
    verdict = "as in the book" if trial["exact"] else f"but the book says {in_words(trial['book'])}"
    # That agent finds no counts, and can be unlucky.
    takes = "seems to the agent to take" if outcome.parameters.agent == "paper" else "takes"
    return f"{trial['item']} {takes} {in_words(trial['recipe'])}, {verdict}. That took {ticks}."


def _describe(trial: TrialResult, finding: CraftFinding) -> str:
    if finding["kind"] == RESET_DIFFERS:
        return f"{finding['kind']}, with seed {trial['seed']}. {finding['cause']}"
    steps = f"From a reset of the world with seed {trial['seed']}: {'; '.join(finding['steps'])}."
    return f"{_label(trial)}, {finding['kind']}. {finding['cause']} {steps}"


def _describe_flaw(flaw: BookFlaw) -> str:
    return f"{flaw['item']}, {flaw['kind']}. {flaw['cause']}"


def _shortfalls(trials: Sequence[TrialResult]) -> Table:
    failed = Counter(
        (
            _label(trial),
            _reason(trial) if trial["reason"] else f"found {in_words(trial['recipe'] or {})}",
        )
        for trial in trials
        if not trial["finding"]
        and (trial["reason"] or (trial["recipe"] is not None and not trial["exact"]))
    )
    lines = [[*key, f"{count:,}"] for key, count in failed.most_common(_MOST_SHOWN)]
    note = f"And {len(failed) - _MOST_SHOWN:,} more." * (len(failed) > _MOST_SHOWN)
    return Table("Where the agent fell short", ("Item", "Why", "Worlds"), lines, 2, note)


def _map(trial: TrialResult) -> Map:
    world_map, wanted = trial["map"], trial["recipe"] or trial["book"]
    marks = {
        printable(name): [(x, y) for x, y, item in world_map["items"] if item == name]
        for name in wanted
    }
    others = [(x, y) for x, y, item in world_map["items"] if item not in wanted]
    title = _label(trial) + (f": {trial['finding']['kind']}" if trial["finding"] else "")
    note = "Shaded ground is higher. The star is the start, to which each reset returns."
    return Map(
        f"map {trial['item']}",
        printable(title),
        world_map["heights"],
        world_map["start"],
        world_map["routes"],
        marks,
        others,
        note,
    )


def crafting_report(outcome: CraftOutcome) -> Document:
    parameters, faults = outcome.parameters, findings(outcome)
    told = [*(_describe(*pair) for pair in faults), *map(_describe_flaw, parameters.flaws)]
    blocks: list[Content] = [Paragraph(text) for text in told[:_MOST_SHOWN]]
    if more := told[_MOST_SHOWN:]:
        blocks.append(Paragraph(f"And {len(more):,} more, which --json lists."))
    blocks.append(Paragraph(_summary(outcome)))
    if (shortfalls := _shortfalls(outcome.results)).rows and (
        outcome.results[1:] or parameters.agent == CHECK
    ):
        blocks.append(shortfalls)
    drawn = [trial for trial, one in faults if one["kind"] != RESET_DIFFERS][:_MOST_MAPS]
    drawn = drawn or [trial for trial in outcome.results if "map" in trial][:1]
    sections = [
        Section("Result", blocks),
        Section("Map and route", [_map(trial) for trial in drawn]),
    ]
    subtitle = f"{parameters.item or 'every item'} in {parameters.game}, {parameters.agent}"
    return Document("Crafting", subtitle, "", _warnings(parameters), sections)


def _warnings(parameters: CraftParameters) -> list[str]:
    warnings = list(parameters.warnings)
    if parameters.unnamed:
        warnings.append(f"The item list lacks some ids, such as {listed(parameters.unnamed[:5])}.")
    if skipped := parameters.skipped:
        warnings.append(f"Skipped {counted(skipped, 'recipe')} whose result is air.")
    return warnings


def _suite_name(parameters: CraftParameters) -> str:
    """It tells runs apart, since GitLab shows only one of the cases that share a name."""
    mission = hashlib.sha256(json.dumps(parameters.mission, sort_keys=True).encode()).hexdigest()
    parts: list[str | None] = ["craft", parameters.game, parameters.world, parameters.agent]
    parts += [f"mission-{mission[:6]}" * bool(parameters.mission)]
    parts += [f"seed{parameters.seed}" * bool(parameters.seed)]
    return ".".join(filter(None, parts))


def as_suite(outcome: CraftOutcome, uncovered: str | None) -> JUnitSuite:
    """A case for each product. One with no verdict in any world is skipped."""
    groups: dict[str, list[TrialResult]] = {}
    for trial in outcome.results:
        groups.setdefault(_label(trial), []).append(trial)
    cases, every = [], findings(outcome)
    for label, trials in groups.items():
        if failing := [(trial, finding) for trial, finding in every if _label(trial) == label]:
            details = "\n\n".join(_describe(*pair) for pair in failing)
            cases.append(JUnitCase(label, failing[0][1]["cause"], details))
        else:
            cases.append(
                JUnitCase(
                    label, skipped=_reason(trials[0]) if all(r["reason"] for r in trials) else ""
                )
            )
    if flaws := outcome.parameters.flaws:
        details = "\n\n".join(map(_describe_flaw, flaws))
        cases.append(JUnitCase("(the book)", _describe_flaw(flaws[0]), details))
    if uncovered:
        cases.append(JUnitCase("(coverage)", uncovered, uncovered))
    return JUnitSuite(
        _suite_name(outcome.parameters), sum(trial["seconds"] for trial in outcome.results), cases
    )
