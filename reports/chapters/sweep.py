"""A sweep: curves for one knob, heat maps for two, and the values that fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from analyses.measures.results import Results, Row
from analyses.measures.shape import OUTCOMES, SCORE, WIN_RATE
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from analyses.measures.sweeps import (
    UNFINISHED,
    UNUSED,
    SweepOutcome,
    figure_table,
    fit_table,
    knob_values,
    sweep_outcomes,
    sweep_table,
)
from analyses.measures.targets import read_targets
from reports.blocks import Block, Bold, Cell, Chart, Folded, Group, Heading, players_heading
from reports.chapter import Chapter
from reports.chapters import sweep_figures
from reports.columns import Show, badge, estimate, heat_map, tabulate, text
from reports.findings import ANSWER, NOTE, WARNING, Finding
from reports.json_rows import nested
from reports.render import charts
from reports.words import in_100, listed, number, player_games, signed
from strategies.listed import LISTED

_FITS = {NEGLIGIBLE: "Fits", UNDECIDED: "May fit", MATTERS: "Does not fit"}
_JUDGED_AXES = {
    "card": "Strength, in wins in 100",
    "seat": "Advantage, in wins in 100",
    "role": "Advantage, in wins in 100",
}
_SHAPE_AXES = {WIN_RATE: "Wins in 100", SCORE: "Average", "length": "Average", "shared_win": "Times in 100"}
_MEANS = ("length", SCORE)  # the other figures are shares
_SHADE_SCALE = 3  # versions of one game differ by less than the match-ups that the shades are made for


def chapter(results: Results) -> Chapter:
    knobs = results.manifest.details["knobs"]
    table = sweep_table(results)
    fits = fit_table(results, table)
    figures = figure_table(results)
    made = Chapter(tables={"sweep": table, "fits": fits, "figures": figures})
    made.data = {"knobs": knobs, "results": nested(table, "value"), "fits": [], "figures": nested(figures, "value")}
    made.data["best"] = []
    for outcome in sweep_outcomes(table, fits, figures):
        if outcome.best:
            made.data["best"].append({"players": outcome.players, "values": knob_values(outcome.best)})
        made.data["fits"] += [{"players": outcome.players, "values": knob_values(row)} for row in outcome.fitting]
        made.findings += _findings(knobs, outcome, _aim(results, outcome))
        if outcome.cards and (fixed := [bot.name for bot in results.strategies if LISTED.of(bot)]):
            words = f"{listed(fixed)} follows a list, and picks what that says at any value. Try --strategy learned."
            made.findings.append(Finding(WARNING, "run", outcome.players, words))
        made.blocks.append(players_heading(outcome.players))
        if len(knobs) == 1:
            made.blocks += [*_curves(knobs[0], outcome, results.tolerance), _versions(knobs, outcome)]
        else:
            made.blocks += [*_heat_maps(knobs, outcome), Folded("Every version", [_versions(knobs, outcome)])]
        made.blocks += sweep_figures.blocks(knobs, outcome)
    return made


def _names(versions: Sequence[Row], most: int = 12) -> str:
    return listed([sweep_figures.name_of(version) for version in versions], most)


def _show(measure: str) -> Show:
    return partial(number, decimals=1) if measure in _MEANS else in_100


def _unit(measure: str) -> str:
    return "" if measure in _MEANS else " in 100"


def _findings(knobs: Sequence[Row], outcome: SweepOutcome, aim: str | None) -> Iterator[Finding]:
    players = outcome.players
    games = player_games(players)
    yield from sweep_figures.pick_findings(knobs, outcome)
    if not outcome.versions:
        answer = _unrated_answer(outcome)
    else:
        answer = _answer(knobs, outcome, aim) if aim else _unjudged_answer(knobs, outcome)
    now = " and ".join(knob["now"] or "blank" for knob in knobs)
    yield Finding(ANSWER, "players", players, f"In {games}, {answer} It is now {now}.")
    if outcome.undecided:
        words = f"In {games}, {_names(outcome.undecided)} may fit. More games would tell."
        yield Finding(UNDECIDED, "players", players, words)
    if unused := outcome.troubled(UNUSED):
        words = (
            f"In {games}, bots hardly use {listed(outcome.cards)} with {_names(unused)}, so that is no fit for them."
        )
        yield Finding(MATTERS, "players", players, words)
    if unfinished := outcome.troubled(UNFINISHED):
        words = f"Not rated, as too many {games} were unfinished: {_names(unfinished)}."
        yield Finding(NOTE, "players", players, words)
    for measure, title, least, most in outcome.shape_ranges.rows():
        show = _show(measure)
        unit = _unit(measure)
        if show(least) != show(most):
            yield Finding(NOTE, "players", players, f"{title}, in {games}: from {show(least)} to {show(most)}{unit}.")


def _aim(results: Results, outcome: SweepOutcome) -> str | None:
    """What a value that fits would keep. None if there is nothing to judge by."""
    if outcome.cards and "worth" in outcome.figures["figure"]:
        return f"the worth of {listed(outcome.cards)} within {results.tolerance:g} wins in 100 of like cards"
    if outcome.cards:
        return f"the effect of {listed(outcome.cards)} within {results.tolerance:g} wins in 100"
    if not outcome.outcome:
        return f"every seat within {results.tolerance:g} wins in 100 of fair"
    wanted = read_targets(results.manifest.source, [outcome.players])[outcome.players].win_rate
    if wanted and outcome.outcome == WIN_RATE:
        return f"the win rate from {wanted[0]:g} to {wanted[1]:g} in 100"
    return None


def _keys(knobs: Sequence[Row]) -> str:
    return " and ".join(knob["key"] for knob in knobs)


def _unrated_answer(outcome: SweepOutcome) -> str:
    if not len(outcome.measures):
        return "no game finished, so no value is rated."
    return (
        f"{listed(outcome.cards)} could not be rated at any value. A card that is bought needs --worth, and many games."
    )


def _unjudged_answer(knobs: Sequence[Row], outcome: SweepOutcome) -> str:
    measure = outcome.versions[0]["measure"]
    figures = [f"{_show(measure)(row['value'])} with {_names([row])}" for row in outcome.versions]
    return f"{_keys(knobs)} gives this {OUTCOMES[measure].lower()}{_unit(measure)}: {listed(figures, 12)}."


def _answer(knobs: Sequence[Row], outcome: SweepOutcome, aim: str) -> str:
    keys = _keys(knobs)
    if outcome.fitting:
        words = f"these values of {keys} keep {aim}: {_names(outcome.fitting, 24)}."
    elif outcome.undecided:
        words = f"no value of {keys} that was tried surely keeps {aim}."
    else:
        words = f"no value of {keys} that was tried keeps {aim}."
    if best := outcome.best:
        return f"{words} The best is {_names([best])}, with {best['item']} at {signed(best['value'])}."
    if not outcome.outcome and sum(not row["trouble"] for row in outcome.versions) > 1 and len(outcome.fitting) != 1:
        words += " No one value is surely better than all the others."
    return words


def _versions(knobs: Sequence[Row], outcome: SweepOutcome) -> Block:
    columns = {knob["key"]: text(f"knob_{at}") for at, knob in enumerate(knobs, start=1)}
    if measure := outcome.outcome:
        columns[OUTCOMES[measure] + _unit(measure)] = estimate("value", _show(measure))
    else:
        columns |= {"Furthest out": text("item"), "By, in wins in 100": estimate("value")}
    if any(row["verdict"] for row in outcome.versions):
        columns["Verdict"] = _verdict
    return tabulate(outcome.versions, columns)


def _verdict(version: Row) -> Cell:
    if version["trouble"] == UNFINISHED:
        return Cell("Not rated", "unfinished games", badge=NOTE)
    return replace(badge(_FITS)(version), small="bots hardly use it" if version["trouble"] == UNUSED else "")


def _curves(knob: Row, outcome: SweepOutcome, tolerance: float) -> Iterator[Block]:
    panels = []
    for measure, title in (_JUDGED_AXES | _SHAPE_AXES).items():
        rows = outcome.measures.filter(pl.col("trouble").ne_missing(UNFINISHED), measure=measure)
        if measure not in _MEANS:
            rows = rows.with_columns(pl.col("value", "low", "high") * 100)
        lines = {
            item: group["knob_1", "value", "low", "high"].rows()
            for (item,), group in rows.group_by("item", maintain_order=True)
        }
        judged = measure in _JUDGED_AXES
        if lines and (judged or outcome.varies(measure)):
            draw = partial(charts.curves, lines, knob["key"], title, tolerance if judged else None)
            panels.append(Chart(draw, f"{listed(list(lines))} against {knob['key']}"))
    band = "" if outcome.outcome else ", and the green band is the tolerance"
    yield f"Every value played the same deals. Shading shows 95% ranges{band}."
    yield Group(panels)


def _heat_maps(knobs: Sequence[Row], outcome: SweepOutcome) -> Iterator[Block]:
    down, across = knobs
    by_knobs = partial(heat_map, f"{down['key']} (down), {across['key']} (across)", down["values"], across["values"])
    if measure := outcome.outcome:
        yield f"Each cell shows the {OUTCOMES[measure].lower()}{_unit(measure)}. Any that meet a target are outlined."
    else:
        yield "Each cell shows what is furthest out, in wins in 100. Those outlined in green are within the tolerance."
    yield by_knobs({tuple(knob_values(row)): _version_cell(row) for row in outcome.versions})
    if outcome.varies("length"):
        rows = outcome.measures.filter(measure="length").to_dicts()
        yield Heading(rows[0]["item"])
        yield by_knobs({tuple(knob_values(row)): Cell(number(row["value"], 1), number=row["value"]) for row in rows})


def _version_cell(version: Row) -> Cell:
    value = version["value"]
    fits = version["verdict"] == NEGLIGIBLE
    if version["measure"] in OUTCOMES:
        return Cell(Bold(_show(version["measure"])(value)), number=value, outlined=fits)
    return Cell(Bold(signed(value)), version["item"], value, shade=value * _SHADE_SCALE, outlined=fits)
