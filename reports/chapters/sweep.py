"""A sweep: curves for one knob, heat maps for two, and the values that fit."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from analyses.measures.results import Results
from analyses.measures.statistics import NEGLIGIBLE, UNDECIDED
from analyses.measures.sweeps import fit_table, sweep_table
from reports.blocks import Block, Cell, Chapter, Chart, Grid, Group, Heading, Row, badge, estimate, grid, nested, text
from reports.findings import ANSWER, NOTE, Finding
from reports.render import charts
from reports.words import in_100, listed, number, player_games, signed

_FITS = {NEGLIGIBLE: "Fits", UNDECIDED: "May fit", "matters": "Does not fit"}


def chapter(results: Results) -> Chapter:
    knobs, table = results.manifest.details["knobs"], sweep_table(results)
    fits = fit_table(results, table)
    made = Chapter(tables={"sweep": table, "fits": fits}, data={"knobs": knobs, "results": nested(table, "value")})
    made.data["fits"] = [
        {"players": r["players"], "values": _values(r)} for r in fits.filter(verdict=NEGLIGIBLE).to_dicts()
    ]
    for players in fits["players"].unique(maintain_order=True):
        measures, rows = table.filter(players=players).drop_nulls("value"), fits.filter(players=players).to_dicts()
        made.findings += _findings(knobs, rows, measures, results.tolerance)
        made.blocks.append(Heading(f"{players} players", f"players-{players}", 2))
        made.blocks += (
            _curves(knobs[0], measures, results.tolerance) if len(knobs) == 1 else _heat_maps(knobs, rows, measures)
        )
        columns = {knob["key"]: text(f"knob_{at}") for at, knob in enumerate(knobs, start=1)}
        columns |= {
            "Furthest out": text("item"),
            "By, in wins in 100": estimate("value"),
            "Verdict": badge(labels=_FITS),
        }
        made.blocks.append(Group([grid(rows, columns)], "Every version" * (len(knobs) > 1)))
    return made


def _values(row: Row) -> list[str]:
    return [value for key, value in row.items() if key.startswith("knob_")]


def _findings(knobs: Sequence[Row], rows: Sequence[Row], measures: pl.DataFrame, tolerance: float) -> Iterator[Finding]:
    def name(row: Row) -> str:
        return _values(row)[0] if len(knobs) == 1 else f"({', '.join(_values(row))})"

    players, keys = rows[0]["players"], " and ".join(knob["key"] for knob in knobs)
    cards = listed(measures.filter(measure="card")["item"].unique(maintain_order=True).to_list())
    aim = (
        f"the effect of {cards} within {tolerance:g} wins in 100"
        if cards
        else f"every seat within {tolerance:g} wins in 100 of fair"
    )
    fit, open_ = ([name(row) for row in rows if row["verdict"] == kind] for kind in (NEGLIGIBLE, UNDECIDED))
    best, games = min(rows, key=lambda row: abs(row["value"])), player_games(players)
    words = f"In {games}, these values of {keys} keep {aim}: {listed(fit, 24)}."
    if not fit:
        words = f"In {games}, no value of {keys} that was tried {'surely ' * bool(open_)}keeps {aim}."
    words += f" The best is {name(best)}, with {best['item']} at {signed(best['value'])}."
    words += f" It is now {' and '.join(knob['now'] or 'blank' for knob in knobs)}."
    yield Finding(ANSWER, "players", players, words)
    if open_:
        yield Finding(UNDECIDED, "players", players, f"In {games}, {listed(open_, 12)} may fit. More games would tell.")
    for (measure, title), group in measures.filter(pl.col("verdict").is_null()).group_by(
        "measure", "item", maintain_order=True
    ):
        show = partial(number, decimals=1) if measure == "length" else in_100
        least, most = (show(value) for value in group["value"].sort()[[0, -1]])
        if least != most:
            yield Finding(
                NOTE,
                "players",
                players,
                f"{title}, in {games}: from {least} to {most}{' in 100' * (measure != 'length')}.",
            )


def _curves(knob: Row, measures: pl.DataFrame, tolerance: float) -> Iterator[Block]:
    panels: list[Block] = []
    titles = {
        "card": "Effect, in wins in 100",
        "seat": "Advantage, in wins in 100",
        "role": "Advantage, in wins in 100",
    }
    for measure, title in (titles | {"length": "Average", "shared_win": "Times in 100"}).items():
        rows = measures.filter(measure=measure).with_columns(
            pl.col("value", "low", "high") * (1 if measure == "length" else 100)
        )
        lines = {
            item: group["knob_1", "value", "low", "high"].rows()
            for (item,), group in rows.group_by("item", maintain_order=True)
        }
        if lines and (measure in titles or rows["value"].n_unique() > 1):
            draw = partial(charts.curves, lines, knob["key"], title, tolerance if measure in titles else None)
            panels.append(Chart(draw, f"{listed(list(lines))} against {knob['key']}"))
    yield "Every value played the same deals. Shading shows 95% ranges, and the green band is the tolerance."
    yield Group(panels)


def _heat_maps(knobs: Sequence[Row], rows: Sequence[Row], measures: pl.DataFrame) -> Iterator[Block]:
    def heat_map(cells: dict[tuple[str, ...], Cell]) -> Grid:
        down, across = (knob["values"] for knob in knobs)
        lines = [[Cell(a), *(cells.get((a, b), Cell("")) for b in across)] for a in down]
        return Grid([f"{knobs[0]['key']} (down), {knobs[1]['key']} (across)", *across], lines, "grid")

    yield "Each cell shows what is furthest out, in wins in 100. Those outlined in green are within the tolerance."
    cells = {
        tuple(_values(r)): Cell(
            signed(r["value"]), r["item"], r["value"], "", r["value"] * 3, r["verdict"] == NEGLIGIBLE
        )
        for r in rows
    }
    yield heat_map(cells)
    lengths = measures.filter(measure="length")
    if lengths["value"].n_unique() > 1:
        yield Heading(lengths["item"][0])
        yield heat_map({tuple(_values(r)): Cell(number(r["value"], 1), number=r["value"]) for r in lengths.to_dicts()})
