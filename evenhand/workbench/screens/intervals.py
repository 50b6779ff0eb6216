"""A chart of figures with their ranges, as plain HTML: quick enough to draw again as games come in."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup

_MOST_TICKS = 6


class Mark(NamedTuple):
    """Its figures are shares."""

    name: str
    value: float
    low: float
    high: float
    verdict: str
    label: str  # the verdict in a word
    address: str = ""


def intervals_html(marks: Sequence[Mark], centre: float, tolerance: float, show: Callable[[float], str]) -> Markup:
    """The band is the tolerance, round what would be fair. The scale ends on round numbers, so it seldom jumps."""
    reach = max([tolerance, 0.005, *(abs(end - centre) for mark in marks for end in (mark.low, mark.high))])
    steps = (size * 10**power for power in range(-3, 1) for size in (1, 2, 5))
    step = next(step for step in steps if 2 * math.ceil(reach / step) <= _MOST_TICKS)
    ticks = math.ceil(reach / step)

    def at(share: float) -> str:
        return f"{50 + 50 * (share - centre) / (ticks * step):.2f}%"

    scale = Markup().join(
        Markup('<span style="left: {}">{}</span>').format(at(share), show(share).removesuffix(".0") if share else "0")
        for share in (centre + step * tick for tick in range(-ticks, ticks + 1))
        if centre == 0 or 0 <= share <= 1
    )
    rows = Markup().join(
        Markup(_ROW).format(
            name=Markup('<a href="{}">{}</a>').format(mark.address, mark.name) if mark.address else mark.name,
            verdict=mark.verdict, label=mark.label, low=at(mark.low), high=at(mark.high), at=at(mark.value),
            value=show(mark.value), range=f"{show(mark.low)} to {show(mark.high)}",
        )
        for mark in marks
    )  # fmt: skip
    return Markup(_CHART).format(low=at(centre - tolerance), high=at(centre + tolerance), scale=scale, rows=rows)


_CHART = """<div class="intervals" role="table" style="--band-low: {low}; --band-high: {high}">
<div class="row scale" aria-hidden="true"><span></span><span class="track">{scale}</span></div>{rows}</div>"""
_ROW = """<div class="row {verdict}" role="row"><span class="name" role="rowheader">{name}</span>
<span class="track" role="cell" title="{range}" aria-label="{range}" style="--low: {low}; --high: {high}; --at: {at}">
<i></i><b></b></span><span class="value" role="cell">{value}</span>
<span class="word" role="cell">{label}</span></div>"""
