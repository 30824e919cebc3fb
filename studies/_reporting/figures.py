"""Drawing a report's plots for print and for the window."""

import contextlib
import io
import itertools
import math
import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator

from tandem.studies._reporting.document import ForestPlot, Lines, Map, MembershipPlot, Plot

_DASHES = ("-", "--", "-.", ":")  # they keep the lines apart in black and white
_FONT_SIZE = 9
_WIDTH = 6.8  # inches: the width of a journal's page
_STYLE: dict[Any, Any] = {
    "font.size": _FONT_SIZE,
    "text.parse_math": False,  # people's text may hold a dollar sign
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "tandem",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
}
_drawing = threading.Lock()  # matplotlib's settings are global


@dataclass(frozen=True)
class ColourScheme:
    series: Sequence[str]
    background: str
    text: str
    axes: str
    grid: str
    guide: str
    route: str
    ground: tuple[str, str] | None = None  # a map's low and high ground; None is for greys


_PRINT = ColourScheme(
    # Okabe and Ito's colours, for colour-blind readers.
    series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"),
    background="white",
    text="black",
    axes="black",
    grid="#e4e7ec",
    guide="#7a8190",
    route="#5b2a86",
)


@dataclass(frozen=True)
class Drawing:
    svg: bytes
    pdf: bytes


@dataclass(frozen=True)
class Bitmap:
    width: int
    height: int
    rgba: bytes  # rows from the top


def draw(plot: Plot, stamp: str) -> Drawing:
    """For print."""
    with _figure(plot, _PRINT, _WIDTH, {}) as figure:
        figure.axes[0].set_title(stamp, loc="right", fontsize=8, color="#9a5b00")
        svg, pdf = io.BytesIO(), io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return Drawing(svg.getvalue(), pdf.getvalue())


def rasterise(
    plot: Plot, scheme: ColourScheme, width: int, text_height: float, fonts: Sequence[str]
) -> Bitmap:
    """For a screen. Sizes are in pixels, and each letter is from the first font that has it."""
    dpi, installed = 72 * text_height / _FONT_SIZE, set(fontManager.get_font_names())
    families = [name for name in dict.fromkeys([*fonts, "DejaVu Sans"]) if name in installed]
    with _figure(plot, scheme, width / dpi, {"figure.dpi": dpi, "font.family": families}) as figure:
        rgba, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Bitmap(size[0], size[1], rgba)


@contextlib.contextmanager
def _figure(
    plot: Plot, scheme: ColourScheme, inches: float, style: dict[Any, Any]
) -> Iterator[Figure]:
    colours: dict[Any, Any] = {
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), scheme.background),
        **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), scheme.axes),
        **dict.fromkeys(("text.color", "axes.labelcolor"), scheme.text),
        "grid.color": scheme.grid,
    }
    with _drawing, matplotlib.rc_context(_STYLE | colours | style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an SVG uses the reader's fonts
        figure = Figure(layout="constrained")
        axes = figure.subplots()
        match plot:
            case Lines():
                height = _lines(axes, plot, scheme)
            case ForestPlot():
                height = _forest(axes, plot, scheme)
            case MembershipPlot():
                height = _memberships(axes, plot, scheme)
            case Map():
                height = _map(axes, plot, scheme)
        figure.set_size_inches(inches, height)
        axes.set_xlabel(plot.x_label)
        yield figure


def _lines(axes: Axes, plot: Lines, scheme: ColourScheme) -> float:
    """Like the other kinds, it returns the inches of height that it needs."""
    drawn, (bottom, top) = [], plot.extent
    styles = zip(itertools.cycle(scheme.series), itertools.cycle(_DASHES))
    for series, (colour, dashes) in zip(plot.series, styles, strict=False):
        x, y = [p.x for p in series.points], [p.y for p in series.points]
        low = [math.nan if p.low is None else max(p.low, bottom) for p in series.points]
        high = [math.nan if p.high is None else min(p.high, top) for p in series.points]
        axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0)
        marker = "o" if len(x) < 12 else ""
        drawn += axes.plot(x, y, dashes, color=colour, linewidth=1.6, marker=marker, markersize=3)
    if plot.level is not None:
        axes.axhline(plot.level, color=scheme.guide, linewidth=0.8, zorder=1)
    axes.set_ylim(bottom - 0.02 * (top - bottom), top + 0.02 * (top - bottom))
    axes.set_ylabel(plot.y_label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")
    labels = [series.label for series in plot.series]
    axes.figure.legend(drawn, labels, loc="outside lower center", ncols=min(len(labels), 2))
    return 3.3 + 0.18 * max(0, len(labels) // 2 - 2)


def _forest(axes: Axes, plot: ForestPlot, scheme: ColourScheme) -> float:
    for place, span in enumerate(plot.spans):
        axes.plot([span.low, span.high], [place, place], color=scheme.series[0], linewidth=2)
        axes.plot([span.value], [place], "o", color=scheme.series[0], markersize=6)
    if plot.limits:
        margin = 0.02 * (plot.limits[1] - plot.limits[0])
        axes.set_xlim(plot.limits[0] - margin, plot.limits[1] + margin)
    else:
        axes.axvline(0, color=scheme.guide, linewidth=0.8, zorder=1)
    axes.set_yticks(range(len(plot.spans)), [textwrap.fill(s.label, 52) for s in plot.spans])
    axes.set_ylim(len(plot.spans) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    return 0.9 + 0.32 * len(plot.spans)


def _memberships(axes: Axes, plot: MembershipPlot, scheme: ColourScheme) -> float:
    for place, strip in enumerate(plot.strips):
        for peaks, dashes, width in ((strip.former_peaks, ":", 1), (strip.peaks, "-", 1.6)):
            for colour, (x, degrees) in zip(scheme.series, strip.curves(peaks), strict=False):
                y = [0.7 * (degree - 0.5) - place for degree in degrees]
                axes.plot(x, y, dashes, color=colour, linewidth=width)
    axes.set_yticks([-place for place in range(len(plot.strips))], [s.label for s in plot.strips])
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    return 0.7 + 0.42 * len(plot.strips)


def _map(axes: Axes, plot: Map, scheme: ColourScheme) -> float:
    lowest, highest = plot.shades
    shades = LinearSegmentedColormap.from_list("", scheme.ground) if scheme.ground else "Greys"
    axes.imshow(plot.heights, shades, vmin=lowest - 0.5, vmax=highest + 2, interpolation="none")
    for route in plot.routes:
        strength = 0.9 if len(plot.routes) < 3 else 0.4
        axes.plot(*zip(*route, strict=True), color=scheme.route, linewidth=1.1, alpha=strength)
    drawn = []
    styles = zip(itertools.cycle(scheme.series), itertools.cycle("os^Dv"))
    groups = [*zip(plot.marks.values(), styles, strict=False), (plot.others, (scheme.guide, "."))]
    for places, (colour, marker) in groups:
        x, y = [place[0] for place in places], [place[1] for place in places]
        drawn += axes.plot(x, y, marker, color=colour, markersize=4)
    axes.plot(
        *plot.start, "*", color=scheme.route, markersize=12, markeredgecolor=scheme.background
    )
    axes.figure.legend(drawn, [*plot.marks, "other items"], loc="outside right upper")
    return 5.4
