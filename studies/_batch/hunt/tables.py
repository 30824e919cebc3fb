"""A hunt's blocks in figures."""

from collections.abc import Iterable, Sequence

from tandem.studies._batch.hunt.spec import NO_LOSS
from tandem.studies._reporting.document import MISSING, Table
from tandem.studies._store.jobs import Row


def _span(values: Sequence[float], form: str = ",.0f") -> str:
    ends = [format(end, form) for end in (min(values), max(values))] if values else [MISSING]
    return " to ".join(dict.fromkeys(ends))


def _figures(blocks: Sequence[Row]) -> list[str]:
    firsts = [block["first_failure"] for block in blocks if block["first_failure"]]
    return [
        f"{sum(block['failures'] > 0 for block in blocks)} of {len(blocks)}",
        _span(firsts),
        _span([block["failures"] for block in blocks]),
        _span([block["seconds"] for block in blocks], ".2f"),
    ]


def blocks_table(hunts: Iterable[tuple[str, int | None, str, Sequence[Row]]]) -> Table:
    """The paper's Table III: the least and the most over the blocks.

    A hunt is its target, bug, agent and blocks.
    """
    rows = []
    for target, number, agent, blocks in hunts:
        bug = [str(number or "none")] if target == NO_LOSS else []
        rows.append([*bug, agent, *_figures(blocks)])
        if "random" in blocks[0]:
            rows.append([*bug, "random", *_figures([block["random"] for block in blocks])])
    headings = ("Bug", "Agent", "Blocks that failed", "First failure", "Failures", "Seconds")
    return Table("Blocks", headings[-len(rows[0]) :], rows, labels=len(rows[0]) - 4)
