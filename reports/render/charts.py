"""Charts, drawn by matplotlib as small SVG images."""

import base64
import io
import itertools
import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from rich.cells import cell_len, set_cell_size

from analyses.measures.results import Row
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED

_WIDTH = 5.4  # inches: narrow enough to stay legible on a phone
_LONGEST_LABEL = 26
_SHORTEST_NAME = 5
_MOST_NAMED = 24  # cards of one cost
_MOST_BARS = 60
_STEPS = [1, 2, 5, 10]
_BLUE = "#2563a8"
_BAND, _FAIR = "#e4f1e6", "#4c8a5a"
_LINES = (_BLUE, "#d66a1c", "#7b4fa3", "#1d2229", "#b93870", "#946200", "#0f8a8a", "#777777")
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
def _axes(width: float, height: float, left: float, top: float = 0.1) -> Iterator[Any]:
    """Margins are set by hand, in inches, as matplotlib's own layout would double the drawing time."""
    import matplotlib  # slow to import
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        box = (left / width, 0.55 / height, 1 - (left + 0.2) / width, 1 - (0.55 + top) / height)
        yield Figure(figsize=(width, height)).add_axes(box)


def _image(axes: Any) -> str:
    file = io.BytesIO()
    axes.get_figure().savefig(
        file, format="svg", metadata={"Date": None, "Creator": None, "Format": None, "Type": None}
    )
    return "data:image/svg+xml;base64," + base64.b64encode(file.getvalue()).decode()


def _short(name: str, most: int = _LONGEST_LABEL) -> str:
    """A Chinese or Japanese character is as wide as two others."""
    return name if cell_len(name) <= most else set_cell_size(name, most - 1).rstrip() + "…"


def intervals(rows: Sequence[Row], label: str, value: str, centre: float, tolerance: float, title: str) -> str:
    """A mark and a 95% interval for each row, over a band for the tolerance. All in wins in 100."""
    names = [f"Seat {row[label]}" if label == "seat" else row[label] for row in rows]
    names = list(map(_short, names))
    values, lows, highs = (np.array([row[key] * 100 for row in rows]) for key in (value, "low", "high"))
    places = np.arange(len(rows))
    verdicts = np.array([row["verdict"] for row in rows])
    tall = len(rows) > 12  # so its rows are closer, and it has a scale at the top too
    height = 0.9 + 0.19 * len(rows) if tall else 0.7 + 0.32 * len(rows)
    size = 9 if tall else 10
    with _axes(_WIDTH, height, 0.25 + 0.075 * max(map(cell_len, names)), 0.3 if tall else 0.1) as axes:
        axes.axvspan(centre - tolerance, centre + tolerance, color=_BAND, linewidth=0, zorder=0)
        axes.axvline(centre, color=_FAIR, linewidth=1)
        axes.hlines(places, 0, 1, color="#eceef0", linewidth=0.6, transform=axes.get_yaxis_transform(), zorder=0.5)
        for verdict, (colour, marker) in _MARKS.items():
            which = verdicts == verdict
            axes.hlines(places[which], lows[which], highs[which], color=colour, linewidth=1.6)
            axes.plot(values[which], places[which], marker, color=colour, markersize=4.5)
        for place, name in enumerate(names):  # plain text is several times quicker than tick labels
            axes.text(-0.02, place, name, transform=axes.get_yaxis_transform(), ha="right", va="center", size=size)
        least, most = min(lows.min(), centre - tolerance), max(highs.max(), centre + tolerance)
        pad = max((most - least) * 0.08, 0.1)
        axes.set(xlim=(least - pad, most + pad), ylim=(len(rows) - 0.4, -0.6), yticks=[], xlabel=title)
        axes.locator_params("x", nbins=6, steps=_STEPS)
        axes.tick_params(top=tall, labeltop=tall)
        return _image(axes)


def worth_by_cost(rows: Sequence[Row], title: str) -> str:
    """Each card's worth over its cost. Of a cost with too many cards to name, those furthest out are named."""
    costs = sorted({row["cost"] for row in rows})
    step = min((high - low for low, high in itertools.pairwise(costs)), default=1)
    least, most = (100 * find(0, *(row["worth"] for row in rows)) for find in (min, max))
    pad = max((most - least) * 0.08, 0.1)
    left, right, bottom, top = costs[0] - step / 3, costs[-1] + step, least - pad, most + pad
    width, height = 8, 5
    line = (top - bottom) * 0.135 / (height - 0.65)  # the height of a name
    letter = (right - left) * 0.063 / (width - 0.9)
    with _axes(width, height, 0.7) as axes:
        axes.axhline(0, color=_FAIR, linewidth=1)
        for cost, next_cost in itertools.pairwise([*costs, right + 2 * letter]):
            cards = sorted((row for row in rows if row["cost"] == cost), key=lambda row: -abs(row["strength"] or 0))
            for row in cards:
                colour, marker = _MARKS[row["verdict"]]
                axes.plot(cost, 100 * row["worth"], marker, color=colour, markersize=4.5)
            room = int((next_cost - cost) / letter) - 2
            named = sorted(cards[: _MOST_NAMED if room >= _SHORTEST_NAME else 0], key=lambda row: row["worth"])
            worths = [100 * row["worth"] for row in named]
            for row, worth, place in zip(named, worths, _spread(worths, line, bottom, top), strict=True):
                axes.plot([cost, cost + 1.5 * letter], [worth, place], color="#9aa1ab", linewidth=0.5, zorder=1)
                axes.text(cost + 1.7 * letter, place, _short(row["card"], room), size=8, va="center")
        axes.set(xlim=(left, right), ylim=(bottom, top), xlabel="Cost", ylabel=title)
        axes.locator_params("x", integer=True, steps=_STEPS)
        axes.grid(axis="y")
        return _image(axes)


def _spread(places: Sequence[float], gap: float, least: float, most: float) -> np.ndarray:
    """Rising places, moved so that they are a `gap` apart, and kept within bounds."""
    gaps = gap * np.arange(len(places))
    closed = np.array(places) - gaps
    pushed = (np.maximum.accumulate(closed) + np.minimum.accumulate(closed[::-1])[::-1]) / 2
    return np.asarray(np.clip(pushed, least + gap / 2, most + gap / 2 - gap * len(places)) + gaps)


def histogram(values: np.ndarray, times: np.ndarray, title: str) -> str:
    """How often each whole number came up, with neighbours grouped if there are many."""
    width = math.ceil((values.max() - values.min() + 1) / _MOST_BARS)
    heights = np.bincount((values - values.min()) // width, times) / times.sum() * 100
    edges = values.min() - 0.5 + width * np.arange(len(heights) + 1)
    with _axes(3.8, 2.1, 0.6) as axes:
        axes.stairs(heights, edges, fill=True, color=_BLUE, alpha=0.85)
        axes.set(xlabel=title, ylabel="Times in 100")
        axes.locator_params("x", nbins=6, integer=True, steps=_STEPS)
        axes.locator_params("y", nbins=3, steps=_STEPS)
        axes.grid(axis="y")
        return _image(axes)


def curves(
    lines: Mapping[str, Sequence[tuple[str, float, float, float]]], across: str, up: str, tolerance: float | None,
    in_order: Sequence[str] = (),
) -> str:  # fmt: skip
    """Each line's points are a knob's value, and an estimate with its interval. A tolerance is a band around 0.

    Values that are given `in_order` are evenly spaced, whatever they look like.
    """
    steps = list(in_order or dict.fromkeys(point[0] for points in lines.values() for point in points))
    numeric = not in_order and all(re.fullmatch(r"-?[0-9.]+", step) for step in steps)
    columns = min(max(52 // (max(cell_len(_short(name)) for name in lines) + 7), 1), 4)
    legend = 0.25 * math.ceil(len(lines) / columns)
    with _axes(_WIDTH, 2.9 + legend, 0.7, 0.15 + legend) as axes:
        if tolerance is not None:
            axes.axhspan(-tolerance, tolerance, color=_BAND, linewidth=0, zorder=0)
            axes.axhline(0, color=_FAIR, linewidth=1)
        drawn = []
        for points, colour, marker in zip(lines.values(), itertools.cycle(_LINES), itertools.cycle("osD^vP*X")):
            placed = sorted((float(step) if numeric else steps.index(step), *numbers) for step, *numbers in points)
            places, values, lows, highs = np.array(placed, float).T
            axes.fill_between(places, lows, highs, color=colour, alpha=0.18, linewidth=0)
            drawn += axes.plot(places, values, color=colour, marker=marker, markersize=4, linewidth=1.4)
        if numeric:
            axes.locator_params("x", integer=not any("." in step for step in steps), steps=_STEPS)
        else:
            axes.set_xticks(range(len(steps)), map(_short, steps))
            if sum(map(cell_len, steps)) > 2 * _LONGEST_LABEL:
                axes.tick_params("x", labelsize=6, labelrotation=12)
        axes.set(xlabel=across, ylabel=up)
        axes.legend(drawn, map(_short, lines), loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, frameon=False)
        return _image(axes)
