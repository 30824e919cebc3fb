"""A study's data for a notebook. This is public."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tandem.engine._common.errors import SettingsError
from tandem.studies._analysis.export import ExportRows
from tandem.studies._analysis.options import Options
from tandem.studies._reporting.codebook import codebook_rows, layouts
from tandem.studies._store.database import Store


def read(
    path: str | os.PathLike[str],
    include: str | Iterable[str] = (),
    *,
    exclude: str | Iterable[str] = (),
    finished_only: bool = False,
    grades: int | str = "strongest",
    good_within: float | None = None,
    mistake_drop: float | None = None,
    all_positions: bool | None = None,
) -> dict[str, list[dict[str, Any]]]:
    """The tables of `tandem study export`, with its options, each as a list of rows.

    The table "codebook" describes them. A missing value is None. A threshold that is not given is
    the protocol's. The file is never changed, and what the export would warn of is given as Python
    warnings.
    """
    if not isinstance(path, str | os.PathLike):
        raise SettingsError(f"a database is named by its path, not {type(path).__name__}")
    given = {
        "good_within": good_within,
        "mistake_drop": mistake_drop,
        "all_positions": all_positions,
    }
    chosen: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    options = Options(
        include=frozenset(_texts(include)),
        exclude=_texts(exclude),
        finished_only=finished_only,
        grades=grades,
        chosen=frozenset(chosen),
        **chosen,
    )
    layout = layouts()
    with Store(Path(path).expanduser(), "read") as store:
        rows = ExportRows(store, options, shareable=False)
        tables: dict[str, list[dict[str, Any]]] = {name: [] for name in layout}
        for name, row in rows:
            tables[name].append({column: _plain(row[column]) for column in layout[name].columns})
    selection = rows.selection
    notes = [*rows.warnings, *(f"Conflict: {conflict}." for conflict in selection.conflicts)]
    if not selection.people and (others := {"pilot", "simulated"} & selection.left_out.keys()):
        notes.append(f"There are no live participants. Add include={sorted(others)} for the rest.")
    for note in notes:
        warnings.warn(note, stacklevel=2)
    codebook = codebook_rows(layout, rows.facts)
    return {"codebook": [{**row, "table": Path(row["table"]).stem} for row in codebook], **tables}


def _texts(given: str | Iterable[str]) -> tuple[str, ...]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return tuple(map(str, given)) if several else () if given is None else (str(given),)


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, bool) else value
