"""Charts, drawn by matplotlib as small SVG images."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analyses.statistics import MATTERS, NEGLIGIBLE, UNDECIDED

_WIDTH = 5.4  # inches: narrow enough to stay legible on a phone
_LONGEST_LABEL = 26
_MOST_BARS = 60
_BLUE = "#2563a8"
_MARKS = {MATTERS: ("#b93815", "D"), UNDECIDED: ("#946200", "s"), NEGLIGIBLE: (_BLUE, "o")}  # shapes suit grey print
_STYLE: Any = {
    "font.size": 10,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,  # a $ in a card's name is just a $
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "evenhand",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": "#8a8f98",
    "xtick.color": "#4a505a",
    "ytick.color": "#4a505a",
    "ytick.left": False,
    "grid.color": "#e3e5e8",
    "axes.axisbelow": True,
}


@contextmanager
def _axes(width: float, height: float, left: float, top: float = 0.1) -> Iterator[Axes]:
    """Margins are set by hand, in inches, as matplotlib's own layout would double the drawing time."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        box = (left / width, 0.55 / height, 1 - (left + 0.2) / width, 1 - (0.55 + top) / height)
        yield Figure(figsize=(width, height)).add_axes(box)


def _image(axes: Axes) -> str:
    file, figure = io.BytesIO(), axes.get_figure()
    assert isinstance(figure, Figure)
    figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None, "Format": None, "Type": None})
    return "data:image/svg+xml;base64," + base64.b64encode(file.getvalue()).decode()


def intervals(
    rows: Sequence[dict[str, Any]], label: str, value: str, centre: float, tolerance: float, title: str
) -> str:
    """A mark and a 95% interval for each row, over a band for the tolerance. All in wins in 100."""
    names = [f"Seat {row[label]}" if label == "seat" else row[label] for row in rows]
    names = [name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…" for name in names]
    values, lows, highs = (np.array([row[key] * 100 for row in rows]) for key in (value, "low", "high"))
    places, verdicts = np.arange(len(rows)), np.array([row["verdict"] for row in rows])
    tall = len(rows) > 12
    height = 0.7 + len(rows) * (0.19 if tall else 0.32) + 0.2 * tall
    with _axes(_WIDTH, height, 0.25 + 0.075 * max(map(len, names)), 0.3 if tall else 0.1) as axes:
        axes.axvspan(centre - tolerance, centre + tolerance, color="#e4f1e6", linewidth=0, zorder=0)
        axes.axvline(centre, color="#4c8a5a", linewidth=1)
        axes.hlines(places, 0, 1, color="#eceef0", linewidth=0.6, transform=axes.get_yaxis_transform(), zorder=0.5)
        for verdict, (colour, marker) in _MARKS.items():
            which = verdicts == verdict
            axes.hlines(places[which], lows[which], highs[which], color=colour, linewidth=1.6)
            axes.plot(values[which], places[which], marker, color=colour, markersize=4.5)
        for place, name in enumerate(names):  # plain text is several times quicker than tick labels
            axes.text(-0.02, place, name, transform=axes.get_yaxis_transform(), ha="right", va="center", size=10 - tall)
        least, most = min(lows.min(), centre - tolerance), max(highs.max(), centre + tolerance)
        pad = max((most - least) * 0.08, 0.1)
        axes.set(xlim=(least - pad, most + pad), ylim=(len(rows) - 0.4, -0.6), yticks=[], xlabel=title)
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.tick_params(top=tall, labeltop=tall)
        return _image(axes)


def histogram(values: np.ndarray, times: np.ndarray, title: str) -> str:
    """How often each whole number came up, with neighbours grouped if there are many."""
    width = -(-int(values.max() - values.min() + 1) // _MOST_BARS)
    heights = np.bincount((values - values.min()) // width, times) / times.sum() * 100
    edges = values.min() - 0.5 + width * np.arange(len(heights) + 1)
    with _axes(3.8, 2.1, 0.6) as axes:
        axes.stairs(heights, edges, fill=True, color=_BLUE, alpha=0.85)
        axes.set(xlabel=title, ylabel="Times in 100")
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
        return _image(axes)
