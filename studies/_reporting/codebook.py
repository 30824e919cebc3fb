"""The export's tables and their columns, as `resources/codebook.toml` describes them."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from string import Template

CODEBOOK_COLUMNS = ("table", "column", "type", "description")
_PRIVATE = ("time", "free text")


@dataclass(frozen=True)
class TableLayout:
    about: str
    columns: Mapping[str, list[str]]  # each with its type and meaning


def layouts(shareable: bool = False) -> dict[str, TableLayout]:
    book = tomllib.loads(files("tandem.resources").joinpath("codebook.toml").read_text("utf-8"))
    shared, tables = book.pop("shared"), {}
    for name, own in book.items():
        about, columns = own.pop("about"), {key: shared[key] for key in own.pop("uses")} | own
        kept = {k: v for k, v in columns.items() if not (shareable and v[0] in _PRIVATE)}
        tables[name] = TableLayout(about, kept)
    return tables


def codebook_rows(
    tables: Mapping[str, TableLayout], facts: Mapping[str, str]
) -> Iterator[dict[str, str]]:
    """`facts` fill the gaps in the descriptions."""
    for name, table in tables.items():
        for column, (kind, meaning) in {"": ["table", table.about], **table.columns}.items():
            cells = f"{name}.csv", column, kind, Template(meaning).substitute(facts)
            yield dict(zip(CODEBOOK_COLUMNS, cells, strict=True))
