"""Tables such as [trials.NAME]. The model, like the editor, has them as lists of named entries."""

import copy
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tandem.studies._common.errors import Problem

NAMED = ("advisers", "trials")


def as_lists(table: dict[str, Any]) -> dict[str, Any]:
    table = copy.copy(table)
    for key in NAMED:
        given = table.get(key)
        if isinstance(given, dict) and all(isinstance(one, dict) for one in given.values()):
            table[key] = [{**entry, "name": name} for name, entry in given.items()]
    return table


def by_name(problems: Iterable[Problem], table: dict[str, Any]) -> list[Problem]:
    """With trials.puzzles in the place of trials[1]."""
    lists = as_lists(table)

    def named(place: re.Match[str]) -> str:
        entry = lists[place[1]][int(place[2]) - 1]
        name = entry.get("name") if isinstance(entry, dict) else None
        return f"{place[1]}.{str(name)[:40]}" if name else place[0]

    pattern = rf"^({'|'.join(NAMED)})\[(\d+)\]"
    return [replace(one, key=re.sub(pattern, named, one.key)) for one in problems]
