"""The rows of a CSV file that a person has saved."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass

SEPARATORS = ",;\t|"
HOW_TO_SAVE = "open it in a spreadsheet, choose Save As, and pick the type CSV UTF-8 (.csv)"


@dataclass(frozen=True)
class SheetRow:
    line: int
    cells: list[str]
    broken: bool = False  # it is not CSV

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""


def rows_of(text: str, separator: str, limit: int | None = None) -> Iterator[SheetRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    while limit is None or reader.line_num < limit:
        line = reader.line_num + 1
        try:
            yield SheetRow(line, next(reader))
        except csv.Error:
            yield SheetRow(line, ["?"], broken=True)
        except StopIteration:
            return
