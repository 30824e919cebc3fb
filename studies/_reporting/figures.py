"""Drawing a report's plots for print."""

import io
import itertools
import math
import warnings
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tandem.studies._reporting.document import ForestPlot, Lines, Map, MembershipPlot, Plot

# Okabe and Ito's colours. The dashes keep the lines apart in black and white.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", "-.", ":")
_GUIDE, _ROUTE = "#7a8190", "#5b2a86"
_WIDTH = 6.8  # inches: the width of a journal's page
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.parse_math": False,  # people's text may hold a dollar sign
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "tandem",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e7ec",
    "legend.frameon": False,
}


@dataclass(frozen=True)
class Drawing:
    svg: bytes
    pdf: bytes


def draw(plot: Plot, stamp: str) -> Drawing:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an SVG uses the reader's fonts
        figure = Figure(layout="constrained")
        axes = figure.subplots()
        match plot:
            case Lines():
                height = _lines(axes, plot)
            case ForestPlot():
                height = _spans(axes, plot)
            case MembershipPlot():
                height = _strips(axes, plot)
            case Map():
                height = _map(axes, plot)
        figure.set_size_inches(_WIDTH, height)
        axes.set_xlabel(plot.x_label)
        axes.set_title(stamp, loc="right", fontsize=8, color="#9a5b00")
        svg, pdf = io.BytesIO(), io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return Drawing(svg.getvalue(), pdf.getvalue())


def _lines(axes: Axes, plot: Lines) -> float:
    """Like the other kinds, it returns the inches of height that it needs."""
    drawn, (bottom, top) = [], plot.extent
    styles = zip(itertools.cycle(_COLOURS), itertools.cycle(_DASHES))
    for series, (colour, dashes) in zip(plot.series, styles, strict=False):
        x, y = [p.x for p in series.points], [p.y for p in series.points]
        low = [math.nan if p.low is None else max(p.low, bottom) for p in series.points]
        high = [math.nan if p.high is None else min(p.high, top) for p in series.points]
        axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0)
        marker = "o" if len(x) < 12 else ""
        drawn += axes.plot(x, y, dashes, color=colour, linewidth=1.6, marker=marker, markersize=3)
    if plot.level is not None:
        axes.axhline(plot.level, color=_GUIDE, linewidth=0.8, zorder=1)
    axes.set_ylim(bottom - 0.02 * (top - bottom), top + 0.02 * (top - bottom))
    axes.set_ylabel(plot.y_label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")
    labels = [series.label for series in plot.series]
    axes.figure.legend(drawn, labels, loc="outside lower center", ncols=min(len(labels), 2))
    return 3.3 + 0.18 * max(0, len(labels) // 2 - 2)


def _spans(axes: Axes, plot: ForestPlot) -> float:
    for place, span in enumerate(plot.spans):
        axes.plot([span.low, span.high], [place, place], color=_COLOURS[0], linewidth=2)
        axes.plot([span.value], [place], "o", color=_COLOURS[0], markersize=6)
    axes.axvline(0, color=_GUIDE, linewidth=0.8, zorder=1)
    axes.set_yticks(range(len(plot.spans)), [span.label for span in plot.spans])
    axes.set_ylim(len(plot.spans) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    return 0.9 + 0.32 * len(plot.spans)


def _strips(axes: Axes, plot: MembershipPlot) -> float:
    for place, strip in enumerate(plot.strips):
        for peaks, dashes, width in ((strip.former_peaks, ":", 1), (strip.peaks, "-", 1.6)):
            for colour, (x, degrees) in zip(_COLOURS, strip.curves(peaks), strict=False):
                y = [0.7 * (degree - 0.5) - place for degree in degrees]
                axes.plot(x, y, dashes, color=colour, linewidth=width)
    axes.set_yticks([-place for place in range(len(plot.strips))], [s.label for s in plot.strips])
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    return 0.7 + 0.42 * len(plot.strips)


def _map(axes: Axes, plot: Map) -> float:
    lowest, highest = plot.shades
    axes.imshow(plot.heights, "Greys", vmin=lowest - 0.5, vmax=highest + 2, interpolation="none")
    for route in plot.routes:
        strength = 0.9 if len(plot.routes) < 3 else 0.4
        axes.plot(*zip(*route, strict=True), color=_ROUTE, linewidth=1.1, alpha=strength)
    drawn = []
    styles = zip(itertools.cycle(_COLOURS), itertools.cycle("os^Dv"))
    groups = [*zip(plot.marks.values(), styles, strict=False), (plot.others, (_GUIDE, "."))]
    for places, (colour, marker) in groups:
        x, y = [place[0] for place in places], [place[1] for place in places]
        drawn += axes.plot(x, y, marker, color=colour, markersize=4)
    axes.plot(*plot.start, "*", color=_ROUTE, markersize=12, markeredgecolor="white")
    axes.figure.legend(drawn, [*plot.marks, "other items"], loc="outside right upper")
    return 5.4
