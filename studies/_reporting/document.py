"""The parts of a report. Every text is plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "muted", "good", "fair", "bad"]

MISSING = "\N{EN DASH}"


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True, slots=True)
class TableCell:
    text: str
    tone: Tone = "plain"
    marked: bool = False
    match_id: str | None = None  # what a click replays


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | TableCell]]
    labels: int = 1  # how many of the first columns are words; the rest are figures
    note: str = ""
    grid: bool = False  # its figures are coloured tiles

    @property
    def cells(self) -> list[list[TableCell]]:
        return [[TableCell(c) if isinstance(c, str) else c for c in row] for row in self.rows]

    def as_lines(self) -> str:
        """For a table without headings, which has a label and a text in each row."""
        width = max(len(label.text) for label, _ in self.cells)
        lines = (f"  {label.text:{width}}  {value.text}" for label, value in self.cells)
        return "\n".join([self.title, *lines])


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Lines:
    """Values against whole numbers, with a band wherever the points have one."""

    name: str  # for its files
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    level: float | None = None  # where to draw a guide
    note: str = ""
    bottom: float | None = 0  # None: as low as the points go
    top: float | None = 100

    @property
    def extent(self) -> tuple[float, float]:
        points = [point for series in self.series for point in series.points]
        values = [y for p in points for y in (p.y, p.low, p.high) if y is not None] or [0]
        bottom = min(values) if self.bottom is None else self.bottom
        top = max(values) if self.top is None else self.top
        return bottom, top if top > bottom else bottom + 1


@dataclass(frozen=True)
class ForestRow:
    label: str
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class ForestPlot:
    """Estimates and their intervals, one under another."""

    name: str
    title: str
    x_label: str
    spans: Sequence[ForestRow]
    note: str = ""
    limits: tuple[float, float] | None = None  # of the axis; without them, it is drawn around zero


@dataclass(frozen=True)
class MembershipRow:
    """A fuzzy input. Each term's triangle has its feet under its neighbours' peaks."""

    label: str
    low: float
    high: float
    peaks: Sequence[float]
    former_peaks: Sequence[float]

    def curves(self, peaks: Sequence[float]) -> list[tuple[list[float], list[float]]]:
        """For each term: places across the range from 0 to 100, and the degree at each."""
        x = [0, *(100 * (peak - self.low) / (self.high - self.low or 1) for peak in peaks), 100]
        owners = [0, *range(len(peaks)), len(peaks) - 1]
        return [(x, [float(owner == term) for owner in owners]) for term in range(len(peaks))]


@dataclass(frozen=True)
class MembershipPlot:
    """Membership functions, one input under another, with the former ones dashed."""

    name: str
    title: str
    x_label: str
    strips: Sequence[MembershipRow]
    note: str = ""


MapPoint = Sequence[int]  # x and y, with y downwards


@dataclass(frozen=True)
class Map:
    """Ground seen from above, with things on it and routes across it."""

    name: str
    title: str
    heights: Sequence[Sequence[int]]
    start: MapPoint
    routes: Sequence[Sequence[MapPoint]]
    marks: Mapping[str, Sequence[MapPoint]]
    others: Sequence[MapPoint]  # drawn faintly
    note: str = ""
    x_label: str = ""

    @property
    def shades(self) -> tuple[int, int]:
        """The heights that are drawn lightest and darkest. Higher walls are no darker."""
        lowest = min(map(min, self.heights))
        return lowest, lowest + 8


Plot = Lines | ForestPlot | MembershipPlot | Map
Content = Paragraph | Table | Plot


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Content]


def without_empties(sections: Sequence[Section]) -> list[Section]:
    kept = (
        Section(one.title, [b for b in one.blocks if not isinstance(b, Table) or b.rows])
        for one in sections
    )
    return [section for section in kept if section.blocks]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    stamp: str  # says on the page and on every figure that the data is not all live, if so
    warnings: Sequence[str]
    sections: Sequence[Section]
