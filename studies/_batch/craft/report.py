"""What came of some trials: as JSON, as a report, and for CI."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from tandem.games._crafting.book import in_words
from tandem.studies._batch.craft.trials import CHECK
from tandem.studies._common.unicode import printable
from tandem.studies._common.words import counted, listed
from tandem.studies._jobs.runner import Outcome
from tandem.studies._reporting.document import Content, Document, Map, Paragraph, Section, Table
from tandem.studies._reporting.junit_xml import JUnitCase, JUnitSuite
from tandem.studies._store.jobs import Row

_MOST_SHOWN, _MOST_MAPS = 50, 6
_REASONS = {
    "unreachable": "could not reach {}",
    "no-pick-up": "could not pick up {}",
    "no-room": "had no room for {}",
    "no-discard": "could not discard {}",
    "not-stocked": "the world has too little {}",
    "budget": "ran out of budget",
    "broken": "crafting is broken: it fails with more than the book asks for",
}


def _reason(row: Row) -> str:
    return _REASONS[row["reason"]].format(listed(row["about"]))


def _label(row: Row) -> str:
    return str(row["item"]) + (f" with {row['fault']} seeded" if row["fault"] else "")


def findings(outcome: Outcome) -> list[Row]:
    """The row with the shortest sequence, for each product and kind of fault."""
    ordered = sorted(
        (row for row in outcome.rows if row["finding"]), key=lambda r: len(r["finding"]["actions"])
    )
    shortest = {
        (row["item"], row["fault"], row["finding"]["kind"]): row for row in reversed(ordered)
    }
    return sorted(shortest.values(), key=lambda row: (_label(row), row["finding"]["kind"]))


def coverage(outcome: Outcome) -> Row:
    """A recipe is covered once any world has given a verdict on it."""
    done = {(row["item"], row["alternative"]) for row in outcome.rows if not row["reason"]}
    total = outcome.recipe["book_recipes"]
    return {"recipes": len(done), "of": total, "percent": 100 * len(done) / total}


def _by_name(recipe: Mapping[str, int] | None) -> Row | None:
    if recipe is None:
        return None
    names: Counter[str] = Counter()
    for item, count in recipe.items():
        names[re.sub(r":\d+$", "", item)] += count
    return dict(names)


def as_json(outcome: Outcome) -> Row:
    """The first world's keys are also at the top."""
    keys = ("item", "seed", "fault", "exact", "reason", "about", "ticks")
    worlds = [
        {key: row[key] for key in keys}
        | {"recipe": _by_name(row["recipe"]), "variants": row["recipe"]}
        for row in outcome.rows
    ]
    reported = [{key: row[key] for key in keys[:3]} | row["finding"] for row in findings(outcome)]
    about = {"agent": outcome.recipe["agent"], "findings": reported, "worlds": worlds}
    return worlds[0] | about | ({"coverage": coverage(outcome)} if about["agent"] == CHECK else {})


def _summary(outcome: Outcome) -> str:
    rows, tally = outcome.rows, counted(len(findings(outcome)), "finding")
    ticks = f"{fmean(row['ticks'] for row in rows):,.0f} ticks"
    if outcome.recipe["agent"] == CHECK:
        done = coverage(outcome)
        share = f"{done['recipes']:,} of the book's {counted(done['of'], 'recipe')}"
        return f"{tally}. Checked {share} ({done['percent']:.0f}%)."
    if rows[1:]:
        exact = f"{sum(row['exact'] for row in rows):,} of {len(rows):,} worlds"
        return f"{tally}. Found a recipe of the book in {exact}, in {ticks} on average."
    (row,) = rows
    if row["recipe"] is None:
        why = f": {_reason(row)}" if row["reason"] else ""
        return f"No recipe was found for {row['item']} in {ticks}{why}."
    verdict = "as in the book" if row["exact"] else f"but the book says {in_words(row['book'])}"
    # That agent finds no counts, and can be unlucky.
    takes = "seems to the agent to take" if outcome.recipe["agent"] == "paper" else "takes"
    return f"{row['item']} {takes} {in_words(row['recipe'])}, {verdict}. That took {ticks}."


def _describe(row: Row) -> str:
    finding = row["finding"]
    steps = f"From a reset of the world with seed {row['seed']}: {'; '.join(finding['steps'])}."
    return f"{_label(row)}, {finding['kind']}. {finding['cause']} {steps}"


def _shortfalls(rows: Sequence[Row]) -> Table:
    failed = Counter(
        (_label(row), _reason(row) if row["reason"] else f"found {in_words(row['recipe'])}")
        for row in rows
        if not row["finding"]
        and (row["reason"] or (row["recipe"] is not None and not row["exact"]))
    )
    lines = [[*key, f"{count:,}"] for key, count in failed.most_common(_MOST_SHOWN)]
    note = f"And {len(failed) - _MOST_SHOWN:,} more." * (len(failed) > _MOST_SHOWN)
    return Table("Where the agent fell short", ("Item", "Why", "Worlds"), lines, 2, note)


def _map(row: Row) -> Map:
    picture, wanted = row["map"], row["recipe"] or row["book"]
    marks = {
        printable(name): [(x, y) for x, y, item in picture["items"] if item == name]
        for name in wanted
    }
    others = [(x, y) for x, y, item in picture["items"] if item not in wanted]
    title = _label(row) + (f": {row['finding']['kind']}" if row["finding"] else "")
    note = "Shaded ground is higher. The star is the start, to which each reset returns."
    return Map(
        f"map {row['item']}",
        printable(title),
        picture["heights"],
        picture["start"],
        picture["routes"],
        marks,
        others,
        note,
    )


def crafting_report(outcome: Outcome) -> Document:
    recipe, faults = outcome.recipe, findings(outcome)
    blocks: list[Content] = [Paragraph(_describe(row)) for row in faults[:_MOST_SHOWN]]
    if more := faults[_MOST_SHOWN:]:
        blocks.append(Paragraph(f"And {len(more):,} more, which --json lists."))
    blocks.append(Paragraph(_summary(outcome)))
    if (shortfalls := _shortfalls(outcome.rows)).rows and (
        outcome.rows[1:] or recipe["agent"] == CHECK
    ):
        blocks.append(shortfalls)
    drawn = faults[:_MOST_MAPS] or [row for row in outcome.rows if "map" in row][:1]
    sections = [Section("Result", blocks), Section("Map and route", [_map(row) for row in drawn])]
    subtitle = f"{recipe['item'] or 'every item'} in {recipe['game']}, {recipe['agent']}"
    return Document("Crafting", subtitle, "", _warnings(recipe), sections)


def _warnings(recipe: Mapping[str, Any]) -> list[str]:
    warnings = []
    if recipe["unnamed"]:
        warnings.append(f"The item list lacks some ids, such as {listed(recipe['unnamed'][:5])}.")
    if skipped := recipe.get("skipped"):
        warnings.append(f"Skipped {counted(skipped, 'recipe')} whose result is air.")
    return warnings


def _suite_name(recipe: Mapping[str, Any]) -> str:
    """It tells runs apart, since GitLab shows only one of the cases that share a name."""
    mission = hashlib.sha256(json.dumps(recipe["mission"], sort_keys=True).encode()).hexdigest()
    parts = ["craft", recipe["game"], recipe["world"], recipe["agent"]]
    parts += [recipe["mission"] and f"mission-{mission[:6]}"]
    parts += [recipe["seed"] and f"seed{recipe['seed']}"]
    return ".".join(filter(None, parts))


def as_suite(outcome: Outcome) -> JUnitSuite:
    """A case for each product. One with no verdict in any world is skipped."""
    groups: dict[str, list[Row]] = {}
    for row in outcome.rows:
        groups.setdefault(_label(row), []).append(row)
    cases, every = [], findings(outcome)
    for label, rows in groups.items():
        if failing := [row for row in every if _label(row) == label]:
            cases.append(
                JUnitCase(
                    label, failing[0]["finding"]["cause"], "\n\n".join(map(_describe, failing))
                )
            )
        else:
            cases.append(
                JUnitCase(label, skipped=_reason(rows[0]) if all(r["reason"] for r in rows) else "")
            )
    return JUnitSuite(
        _suite_name(outcome.recipe), sum(row["seconds"] for row in outcome.rows), cases
    )
