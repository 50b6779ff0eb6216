"""A sweep: curves for one knob, heat maps for two, and the values that fit."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from analyses.measures.results import Results, Row
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from analyses.measures.sweeps import SweepOutcome, fit_table, knob_values, sweep_outcomes, sweep_table
from reports.blocks import Block, Bold, Cell, Chart, Folded, Group, Heading, players_heading
from reports.chapter import Chapter
from reports.columns import badge, estimate, heat_map, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.json_rows import nested
from reports.render import charts
from reports.words import in_100, listed, number, player_games, signed

_FITS = {NEGLIGIBLE: "Fits", UNDECIDED: "May fit", MATTERS: "Does not fit"}
_JUDGED_AXES = {
    "card": "Effect, in wins in 100",
    "seat": "Advantage, in wins in 100",
    "role": "Advantage, in wins in 100",
}
_SHAPE_AXES = {"length": "Average", "shared_win": "Times in 100"}
_SHADE_SCALE = 3  # versions of one game differ by less than the match-ups that the shades are made for


def chapter(results: Results) -> Chapter:
    knobs = results.manifest.details["knobs"]
    table = sweep_table(results)
    fits = fit_table(results, table)
    made = Chapter(tables={"sweep": table, "fits": fits})
    made.data = {"knobs": knobs, "results": nested(table, "value"), "fits": []}
    for outcome in sweep_outcomes(table, fits):
        made.data["fits"] += [{"players": outcome.players, "values": knob_values(row)} for row in outcome.fitting]
        made.findings += _findings(knobs, outcome, results.tolerance)
        made.blocks.append(players_heading(outcome.players))
        if len(knobs) == 1:
            made.blocks += [*_curves(knobs[0], outcome, results.tolerance), _versions(knobs, outcome)]
        else:
            made.blocks += [*_heat_maps(knobs, outcome), Folded("Every version", [_versions(knobs, outcome)])]
    return made


def _name(version: Row) -> str:
    values = knob_values(version)
    return values[0] if len(values) == 1 else f"({', '.join(values)})"


def _findings(knobs: Sequence[Row], outcome: SweepOutcome, tolerance: float) -> Iterator[Finding]:
    players = outcome.players
    games = player_games(players)
    yield Finding(ANSWER, "players", players, f"In {games}, {_answer(knobs, outcome, tolerance)}")
    if outcome.undecided:
        names = listed([_name(row) for row in outcome.undecided], 12)
        yield Finding(UNDECIDED, "players", players, f"In {games}, {names} may fit. More games would tell.")
    for measure, title, least, most in outcome.shape_ranges.rows():
        show = partial(number, decimals=1) if measure == "length" else in_100
        unit = "" if measure == "length" else " in 100"
        if show(least) != show(most):
            yield Finding(NOTE, "players", players, f"{title}, in {games}: from {show(least)} to {show(most)}{unit}.")


def _answer(knobs: Sequence[Row], outcome: SweepOutcome, tolerance: float) -> str:
    keys = " and ".join(knob["key"] for knob in knobs)
    if outcome.cards:
        aim = f"the effect of {listed(outcome.cards)} within {tolerance:g} wins in 100"
    else:
        aim = f"every seat within {tolerance:g} wins in 100 of fair"
    if outcome.fitting:
        words = f"these values of {keys} keep {aim}: {listed([_name(row) for row in outcome.fitting], 24)}."
    elif outcome.undecided:
        words = f"no value of {keys} that was tried surely keeps {aim}."
    else:
        words = f"no value of {keys} that was tried keeps {aim}."
    best = outcome.best
    words += f" The best is {_name(best)}, with {best['item']} at {signed(best['value'])}."
    return f"{words} It is now {' and '.join(knob['now'] or 'blank' for knob in knobs)}."


def _versions(knobs: Sequence[Row], outcome: SweepOutcome) -> Block:
    columns = {knob["key"]: text(f"knob_{at}") for at, knob in enumerate(knobs, start=1)}
    columns |= {"Furthest out": text("item"), "By, in wins in 100": estimate("value"), "Verdict": badge(_FITS)}
    return tabulate(outcome.versions, columns)


def _curves(knob: Row, outcome: SweepOutcome, tolerance: float) -> Iterator[Block]:
    panels = []
    for measure, title in (_JUDGED_AXES | _SHAPE_AXES).items():
        rows = outcome.measures.filter(measure=measure)
        if measure != "length":
            rows = rows.with_columns(pl.col("value", "low", "high") * 100)
        lines = {
            item: group["knob_1", "value", "low", "high"].rows()
            for (item,), group in rows.group_by("item", maintain_order=True)
        }
        judged = measure in _JUDGED_AXES
        if lines and (judged or outcome.varies(measure)):
            draw = partial(charts.curves, lines, knob["key"], title, tolerance if judged else None)
            panels.append(Chart(draw, f"{listed(list(lines))} against {knob['key']}"))
    yield "Every value played the same deals. Shading shows 95% ranges, and the green band is the tolerance."
    yield Group(panels)


def _heat_maps(knobs: Sequence[Row], outcome: SweepOutcome) -> Iterator[Block]:
    down, across = knobs
    by_knobs = partial(heat_map, f"{down['key']} (down), {across['key']} (across)", down["values"], across["values"])
    yield "Each cell shows what is furthest out, in wins in 100. Those outlined in green are within the tolerance."
    yield by_knobs({tuple(knob_values(row)): _furthest_out(row) for row in outcome.versions})
    if outcome.varies("length"):
        rows = outcome.measures.filter(measure="length").to_dicts()
        yield Heading(rows[0]["item"])
        yield by_knobs({tuple(knob_values(row)): Cell(number(row["value"], 1), number=row["value"]) for row in rows})


def _furthest_out(version: Row) -> Cell:
    value = version["value"]
    fits = version["verdict"] == NEGLIGIBLE
    return Cell(Bold(signed(value)), version["item"], value, shade=value * _SHADE_SCALE, outlined=fits)
