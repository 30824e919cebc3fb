"""The tables and the plot of a hunt's report."""

import json
from collections.abc import Iterable, Sequence

from tandem.studies._batch.hunt.results import Hunt, HunterFigures
from tandem.studies._batch.hunt.spec import NO_LOSS
from tandem.studies._reporting.document import MISSING, Lines, Point, Series, Table, TableCell


def _span(values: Sequence[float], form: str = ",.0f") -> str:
    ends = [format(end, form) for end in (min(values), max(values))] if values else [MISSING]
    return " to ".join(dict.fromkeys(ends))


def _figures(blocks: Sequence[HunterFigures]) -> list[str]:
    firsts = [block["first_failure"] for block in blocks if block["first_failure"]]
    return [
        f"{sum(block['failures'] > 0 for block in blocks)} of {len(blocks)}",
        _span(firsts),
        _span([block["failures"] for block in blocks]),
        _span([block["seconds"] for block in blocks], ".2f"),
    ]


def _by_agent(hunt: Hunt) -> dict[str, Sequence[HunterFigures]]:
    agents: dict[str, Sequence[HunterFigures]] = {hunt.parameters.agent: hunt.blocks}
    if "random" in hunt.blocks[0]:
        agents["random"] = [block["random"] for block in hunt.blocks]
    return agents


def blocks_table(hunts: Iterable[Hunt]) -> Table:
    """The paper's Table III: the least and the most over the blocks."""
    rows = []
    for hunt in hunts:
        bug = [str(hunt.parameters.bug or "none")] * (hunt.parameters.target == NO_LOSS)
        rows += [[*bug, agent, *_figures(blocks)] for agent, blocks in _by_agent(hunt).items()]
    headings = ("Bug", "Agent", "Blocks that failed", "First failure", "Failures", "Seconds")
    return Table("Blocks", headings[-len(rows[0]) :], rows, labels=len(rows[0]) - 4)


def failures_plot(hunt: Hunt) -> Lines:
    series = [
        Series(
            agent,
            [Point(n, 100 * b["failures"] / max(b["games"], 1)) for n, b in enumerate(blocks, 1)],
        )
        for agent, blocks in _by_agent(hunt).items()
    ]
    return Lines("failures", "Failing games", "Block", "Percent of games", series, top=None)


def findings_table(hunt: Hunt) -> Table:
    rows: list[list[str | TableCell]] = [
        [
            TableCell(" ".join(one.moves) or "(the start)", "good", match_id=link),
            str(one.fault_at),
            one.feature,
            one.cause,
        ]
        for one in hunt.findings
        for link in [json.dumps([hunt.parameters.game.name, one.moves, one.fault_at])]
    ]
    note = "Under Batch runs in the window, click a game to replay it."
    return Table("Findings", ("Game", "Fault at", "Feature", "Cause"), rows, 4, note)


def rules_table(hunt: Hunt, count: int) -> Table:
    rows = [
        [
            rule["seat"],
            rule["condition"],
            rule["action"],
            f"{rule['prediction']:.0f}",
            f"{rule['error']:.0f}",
            f"{rule['fitness']:.2f}",
            f"{rule['numerosity']:,}",
            f"{rule['experience']:,}",
        ]
        for rule in hunt.best_rules(count)
    ]
    figures = ("Prediction", "Error", "Fitness", "Numerosity", "Experience")
    title = "Rules" + f" against bug {hunt.parameters.bug}" * bool(hunt.parameters.bug)
    return Table(title, ("Seat", "Condition", "Action", *figures), rows, 3)
