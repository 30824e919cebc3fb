"""The report of the thesis's experiments."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from tandem.studies._batch.craft.experiment import (
    BY_ITEMS,
    BY_RECIPE,
    BY_TYPES,
    KNOWN_ITEMS,
    RULES,
    WORLDS,
    ExperimentOutcome,
    ExperimentResult,
    RecipeSearch,
    key_of,
)
from tandem.studies._batch.craft.trials import CHECK
from tandem.studies._common.words import counted
from tandem.studies._reporting.document import (
    MISSING,
    Content,
    Document,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
)
from tandem.studies._reporting.wording import p_value
from tandem.studies._stats.ranks import sign_test

# Loubos's percentages: exact recipes in each experiment, and true positives under a rule.
_PUBLISHED_EXACT = {
    "items": dict.fromkeys(BY_ITEMS[:5], 80),
    "types": {search: 75 if search.items == 100 else 90 for search in BY_TYPES},
    "recipe": dict.fromkeys(BY_RECIPE, 75),
}
_PUBLISHED_POSITIVES = {("reward", 1): 30, ("reward", 2): 80}
_TRENDS = {  # the settings that should be quicker, and those that should be slower
    "P1 is quicker than P2": (BY_ITEMS[:5], BY_ITEMS[5:]),
    "300 items are quicker than 100": (BY_ITEMS[4::5], BY_ITEMS[0::5]),
    "5 types are quicker than 10": (BY_TYPES[0::3], BY_TYPES[2::3]),
}


def _ticks(
    results: Sequence[ExperimentResult], searches: Sequence[RecipeSearch], agent: str = "paper"
) -> list[float]:
    return [
        fmean(result.searches[key_of(agent, *search)][0] for search in searches)
        for result in results
    ]


def _exact(results: Sequence[ExperimentResult], search: RecipeSearch, agent: str) -> float:
    return 100 * fmean(result.searches[key_of(agent, *search)][1] for result in results)


def _crafted(results: Sequence[ExperimentResult], key: str) -> float:
    return 100 * fmean(result.crafted[key] for result in results)


def _checked(results: Sequence[ExperimentResult], world: str, verdict: str) -> float:
    return 100 * fmean(result.checks[key_of(world, CHECK)] == verdict for result in results)


def experiment_json(outcome: ExperimentOutcome) -> dict[str, Any]:
    results = outcome.results
    return {
        "worlds": len(results),
        "trends": [
            {"claim": claim, "quicker": fmean(a), "slower": fmean(b), "p": sign_test(a, b)}
            for claim, sides in _TRENDS.items()
            for a, b in [[_ticks(results, side) for side in sides]]
        ],
        "searches": [
            search._asdict()
            | {
                f"{agent}_ticks": fmean(_ticks(results, [search], agent))
                for agent in ("paper", "ddmin")
            }
            | {f"{agent}_exact": _exact(results, search, agent) for agent in ("paper", "ddmin")}
            for search in dict.fromkeys([*BY_ITEMS, *BY_TYPES, *BY_RECIPE])
        ],
        "checks": [
            {"rule": rule, "limit": limit}
            | {
                f"crafted_{name.replace(' ', '_')}": _crafted(results, key_of(name, rule, limit))
                for name in WORLDS
            }
            for rule, limit in RULES
        ],
    }


def experiment_report(outcome: ExperimentOutcome) -> Document:
    results = outcome.results
    trends = [
        [
            one["claim"],
            "not shown"
            if one["p"] >= 0.05
            else "holds"
            if one["quicker"] < one["slower"]
            else "reversed",
            *(f"{one[key]:,.0f}" for key in ("quicker", "slower")),
            p_value(one["p"]),
        ]
        for one in experiment_json(outcome)["trends"]
    ]
    headings = ("The thesis's claim", "Here", "Ticks", "Against", "Sign test p")
    searching: list[Content] = [
        Paragraph(
            f"Every figure is over the same {counted(len(results), 'seed')}, one world for each."
        ),
        Table("Trends", headings, trends, 2),
        _searches(results, "By the number of items", BY_ITEMS, "items"),
        _searches(results, "By the number of types", BY_TYPES, "types"),
        _searches(results, "By the size of the recipe", BY_RECIPE, "recipe"),
    ]
    curves = [
        Series(label, [Point(one.items, fmean(_ticks(results, [one], agent))) for one in searches])
        for label, agent, searches in (
            ("paper, P1", "paper", BY_ITEMS[:5]),
            ("paper, P2", "paper", BY_ITEMS[5:]),
            ("ddmin", "ddmin", BY_ITEMS[:5]),
        )
    ]
    plot = Lines(
        "ticks", "Time to find a recipe", "Items in the world", "Mean ticks", curves, top=None
    )
    sections = [
        Section("Finding a recipe", [*searching, plot]),
        Section("Checking a known recipe", _checks(results)),
    ]
    return Document("Crafting", "the thesis's experiments", "", [], sections)


def _searches(
    results: Sequence[ExperimentResult], title: str, searches: Sequence[RecipeSearch], name: str
) -> Table:
    lines = [
        [
            search.policy.upper(),
            *map(str, search[:3]),
            f"{fmean(_ticks(results, [search])):,.0f}",
            f"{_exact(results, search, 'paper'):.0f}",
            str(_PUBLISHED_EXACT[name].get(search, MISSING)),
            f"{fmean(_ticks(results, [search], 'ddmin')):,.0f}",
            f"{_exact(results, search, 'ddmin'):.0f}",
        ]
        for search in searches
    ]
    own = ("Ticks", "Exact, %", "Thesis, %", "ddmin: ticks", "Exact, %")
    return Table(title, ("Policy", "Items", "Types", "Ingredients", *own), lines)


def _checks(results: Sequence[ExperimentResult]) -> list[Table]:
    lines = []
    for rule, limit in RULES:
        open_, sealed, half = (_crafted(results, key_of(name, rule, limit)) for name in WORLDS)
        figures = (open_, 100 - open_, sealed, 100 - sealed, half, 100 - half)
        published = str(_PUBLISHED_POSITIVES.get((rule, limit), MISSING))
        label = f"reward goal {limit}" if rule == "reward" else f"{limit} steps"
        lines.append([label, *(f"{figure:.0f}" for figure in figures), published])
    headings = (
        "Stops at",
        "Open: TP",
        "FN",
        "Sealed: FP",
        "TN",
        "Half sealed: FP",
        "TN",
        "Thesis: TP",
    )
    note = (
        f"Percent of worlds with {KNOWN_ITEMS} ingredients in all. As in the thesis, a positive "
        "is a craft that works, and it is true in an open world. A sealed world has every egg "
        "behind a wall, and a half sealed one each item with a chance of a half. The thesis had "
        "10% FP."
    )
    verdicts = ("passed", "unreachable", "blamed")
    ours = [[name, *(f"{_checked(results, name, v):.0f}" for v in verdicts)] for name in WORLDS]
    return [
        Table("The agent paper", headings, lines, 1, note),
        Table(
            "--check, in the same worlds",
            ("World", "Passed, %", "Could not reach, %", "Blamed crafting, %"),
            ours,
        ),
    ]
