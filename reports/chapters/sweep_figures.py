"""The rest of a run's figures at each value of a sweep, and how often a card that is swept is picked."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from analyses.measures.results import Row
from analyses.measures.sheet_cells import COSTS
from analyses.measures.sweeps import AT_TIMES, SweepOutcome, knob_values
from reports.blocks import Block, Cell, Chart, Folded, Group, Heading, Quiet
from reports.chapters.variant_tables import FIGURE_TITLES
from reports.columns import heat_map
from reports.findings import ANSWER, NOTE, Finding
from reports.render import charts
from reports.words import figure, in_100, listed, player_games, signed
from simulator.loading.keys import Key

_TITLES = FIGURE_TITLES | {"points_scored": "Points scored", "matchup": "Match-ups"}
_DRAWN = (*_TITLES, "Length in minutes")
_MOST_LINES = 8


def name_of(version: Row) -> str:
    values = knob_values(version)
    return values[0] if len(values) == 1 else f"({', '.join(values)})"


def pick_findings(knobs: Sequence[Row], outcome: SweepOutcome) -> Iterator[Finding]:
    """For a cost, this is the first answer."""
    is_cost = any(Key.parse(knob["key"]).column in COSTS for knob in knobs)
    for card in outcome.cards:
        taken = outcome.taken(card)
        parts = [f"{how} at {listed(list(map(_with_rate, rows)), 12)}" for how, rows in taken.items() if rows]
        if not parts:
            continue
        words = f"In {player_games(outcome.players)}, bots pick {card} {'; '.join(parts)}."
        if is_cost and not taken[AT_TIMES]:
            words += " No value that was tried makes it a real choice."
        yield Finding(ANSWER if is_cost else NOTE, "figures", outcome.players, words, 1)


def _with_rate(row: Row) -> str:
    return f"{name_of(row)} ({in_100(row['value'])}%)"


def blocks(knobs: Sequence[Row], outcome: SweepOutcome) -> Iterator[Block]:
    if not len(outcome.figures):
        return
    by_figure = {name: rows for (name,), rows in outcome.figures.group_by("figure", maintain_order=True)}
    yield Heading("The other figures", f"figures-{outcome.players}")
    yield "Shares and rates are in 100."
    if len(knobs) == 1:
        drawn = {name: rows for name, rows in by_figure.items() if name in _DRAWN and rows["value"].n_unique() > 1}
        yield Group([_chart(knobs[0]["key"], _TITLES.get(name, name), rows) for name, rows in drawn.items()])
    for name, rows in by_figure.items():
        yield Folded([f"{_TITLES.get(name, name)} ", Quiet(f"({rows['item'].n_unique()})")], [_table(knobs, rows)])


def _chart(knob: str, title: str, rows: pl.DataFrame) -> Block:
    """Of many lines, it has those that move most."""
    is_share = rows["kind"][0] == "share"
    ends = pl.col("low", "high").fill_null(pl.col("value"))
    rows = rows.with_columns(ends).with_columns(pl.col("value", "low", "high") * (100 if is_share else 1))
    moves = rows.group_by("item", maintain_order=True).agg(by=pl.max("value") - pl.min("value"))
    items = moves.sort("by", descending=True, maintain_order=True)["item"].head(_MOST_LINES)
    lines = {item: rows.filter(item=item)["knob_1", "value", "low", "high"].rows() for item in items}
    draw = partial(charts.curves, lines, knob, f"{title}, in 100" if is_share else title, None)
    return Chart(draw, f"{title} against {knob}")


def _table(knobs: Sequence[Row], rows: pl.DataFrame) -> Block:
    """The versions go across, unless there are more of them than of items."""
    cells: dict[tuple[str, ...], Cell] = {}
    for row in rows.to_dicts():
        shown = signed(row["value"]) if row["figure"] == "worth" else figure(row["value"], row["kind"])
        cells[row["item"], name_of(row)] = Cell(shown, number=row["value"])
    items, versions = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    corner = " and ".join(knob["key"] for knob in knobs)
    if len(versions) <= len(items):
        return heat_map(f"{corner} (across)", items, versions, cells)
    return heat_map(corner, versions, items, {key[::-1]: cell for key, cell in cells.items()})
