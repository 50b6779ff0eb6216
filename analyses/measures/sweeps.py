"""What a sweep shows at each of its values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from analyses.measures.advantage import questions
from analyses.measures.other_figures import other_figures
from analyses.measures.ratings import SOMETIMES
from analyses.measures.results import CountResults, Results, Row, labelled
from analyses.measures.shape import OUTCOMES, WIN_RATE
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED, Z_95, gravest, share_interval, surely_least
from analyses.measures.targets import MET, MISSED, Targets, gauges, read_targets

_SHAPE = ["length", "shared_win", *OUTCOMES]
_NAMES = {"measure": pl.String, "item": pl.String}
_SCHEMA = _NAMES | dict.fromkeys(("value", "low", "high"), pl.Float64) | {"verdict": pl.String, "trouble": pl.String}
UNUSED, UNFINISHED = "unused", "unfinished"  # what is wrong with a version, whatever its figures
NEVER, AT_TIMES, ALWAYS = "hardly ever", "sometimes", "nearly always"


def sweep_table(results: Results) -> pl.DataFrame:
    """For each version: each seat's and role's advantage, the strength of any card that a knob is on, and the shape."""
    knobs = results.manifest.details["knobs"]
    cards = {knob["row"] for knob in knobs}
    targets = read_targets(results.manifest.source, results.manifest.players)
    tables = [
        labelled(
            _measures(after, cards, targets[count.players]),
            players=after.players,
            **_knob_columns(entry.details["values"]),
        )
        for count in results.counts
        for entry, after in results.arms_at("point", count.players)
    ]
    if not tables:
        return labelled(pl.DataFrame(schema=_SCHEMA), players=0, **_knob_columns([""] * len(knobs)))
    return pl.concat(tables)


def fit_table(results: Results, table: pl.DataFrame) -> pl.DataFrame:
    """For each version, the verdict on what the knobs are for: their cards if they are on any, and else the seats.

    Where nobody has a rival, the win rate or the score stands in for the seats. It has no verdict without a target,
    and nor has a version that is not rated.
    """
    keys = ["players", *_knob_columns(results.manifest.details["knobs"])]
    measure = pl.col("measure")
    has_cards = (measure == "card").any().over("players")
    subject = pl.when(has_cards).then(measure == "card").otherwise(measure.is_in(["seat", "role", *OUTCOMES]))
    measured = table.filter(subject).drop_nulls("value")
    rows = []
    for _, group in measured.group_by(keys, maintain_order=True):
        worst = group.sort(pl.col("value").abs().round(9), descending=True, maintain_order=True).head(1)
        verdicts = group["verdict"].drop_nulls()
        rows.append(worst.with_columns(verdict=pl.lit(gravest(verdicts) if len(verdicts) else None, pl.String)))
    return pl.concat(rows) if rows else table.clear()


@dataclass(frozen=True)
class SweepOutcome:
    """A sweep at one player count."""

    players: int
    measures: pl.DataFrame  # its rows of `sweep_table` that have a value
    versions: Sequence[Row]  # its rows of `fit_table`
    figures: pl.DataFrame  # and of `figure_table`
    cards: Sequence[str]  # that the knobs are on, and that the versions are judged by. With none, it is by the seats

    def taken(self, card: str) -> dict[str, list[Row]]:
        """The versions in which a card is picked `NEVER`, `AT_TIMES` and `ALWAYS`."""
        found: dict[str, list[Row]] = {AT_TIMES: [], NEVER: [], ALWAYS: []}
        least, most = SOMETIMES
        for row in self.figures.filter(figure="pick_rate", item=card).to_dicts():
            found[NEVER if row["value"] < least else ALWAYS if row["value"] > most else AT_TIMES].append(row)
        return found

    @property
    def outcome(self) -> str | None:
        """Which of the `OUTCOMES` the versions are told by, if it is not by cards or seats."""
        measures: list[str] = [row["measure"] for row in self.versions]
        return measures[0] if measures and set(measures) <= set(OUTCOMES) else None

    @property
    def fitting(self) -> list[Row]:
        return [row for row in self.versions if row["verdict"] == NEGLIGIBLE]

    @property
    def undecided(self) -> list[Row]:
        return [row for row in self.versions if row["verdict"] == UNDECIDED]

    @property
    def best(self) -> Row | None:
        """Of the versions that are told by cards or seats, and leave no card unused: one that surely beats the rest."""
        rows = [row for row in self.versions if row["measure"] not in OUTCOMES and not row["trouble"]]
        if len(rows) < 2:
            return None
        sizes = np.array([abs(row["value"]) for row in rows])
        errors = np.array([row["high"] - row["low"] for row in rows]) / (2 * Z_95)
        items = self.measures.filter(measure=rows[0]["measure"])["item"].n_unique()
        least, near = surely_least(sizes, errors, (len(rows) - 1) * questions(items))
        return None if near else rows[least]

    def troubled(self, trouble: str) -> list[Row]:
        return [row for row in self.versions if row["trouble"] == trouble]

    @property
    def shape_ranges(self) -> pl.DataFrame:
        """The `least` and `most` that each figure of the game's shape comes to."""
        rated = self.measures.filter(pl.col("trouble").ne_missing(UNFINISHED))
        figures = rated.filter(pl.col("measure").is_in(_SHAPE), pl.col("measure").ne_missing(self.outcome))
        by_figure = figures.group_by("measure", "item", maintain_order=True)
        return by_figure.agg(least=pl.min("value"), most=pl.max("value"))

    def varies(self, measure: str) -> bool:
        return self.measures.filter(measure=measure)["value"].n_unique() > 1


def sweep_outcomes(table: pl.DataFrame, fits: pl.DataFrame, figures: pl.DataFrame) -> list[SweepOutcome]:
    """One for each player count at which a version has games."""
    return [
        SweepOutcome(
            players,
            table.filter(players=players).drop_nulls("value"),
            fits.filter(players=players).to_dicts(),
            figures.filter(players=players),
            table.filter(players=players, measure="card")["item"].unique(maintain_order=True).to_list(),
        )
        for players in table["players"].unique(maintain_order=True)
    ]


def figure_table(results: Results) -> pl.DataFrame:
    """For each version, the rest of what a run shows: of any card that a knob is on, of match-ups, and of play."""
    knobs = results.manifest.details["knobs"]
    rows = [
        (count.players, *entry.details["values"], *figure)
        for count in results.counts
        for entry, after in results.arms_at("point", count.players)
        if after.mostly_finished
        for figure in _figures(after, {knob["row"] for knob in knobs})
    ]
    names = dict.fromkeys([*_knob_columns(knobs), "figure", "item", "kind"], pl.String)
    schema = {"players": pl.Int64} | names | dict.fromkeys(("value", "low", "high"), pl.Float64)
    return pl.DataFrame(rows, schema, orient="row").fill_nan(None).drop_nulls("value")


def _figures(count: CountResults, cards: set[str]) -> Iterator[tuple[Any, ...]]:
    lows, highs = share_interval(count.sums.ratios("pick", len(count.entry.cards)))
    for row in count.tables["cards"].filter(pl.col("card").is_in(cards)).to_dicts():
        name = row["card"]
        card = count.ratings.names.index(name)
        yield "pick_rate", name, "share", row["pick_rate"], lows[card], highs[card]
        yield "worth", name, "share", row["worth"], row["worth_low"], row["worth_high"]
        yield "kept_rate", name, "share", row["kept_rate"], None, None
        yield "win_share_held", name, "share", row["win_share_held"], row["held_low"], row["held_high"]
        yield "points_scored", name, "plain", row["points_scored"], None, None
    for row in count.tables["matchups"].to_dicts():
        if row["side"] < row["against"]:
            name = f"{row['side']} against {row['against']}"
            yield "matchup", name, "share", row["win_share"], row["low"], row["high"]
    for row in count.tables["shape"].filter(~pl.col("measure").is_in(_SHAPE), pl.col("kind") != "ratio").to_dicts():
        yield "How often", row["title"], row["kind"], row["value"], row["low"], row["high"]
    for row in other_figures(count).to_dicts():
        yield row["heading"], row["title"], row["kind"], row["value"], None, None


def knob_values(row: Row) -> list[str]:
    """Which version a row is about."""
    return [value for key, value in row.items() if key.startswith("knob_")]


def _knob_columns(values: Sequence[Any]) -> dict[str, Any]:
    return {f"knob_{number}": value for number, value in enumerate(values, start=1)}


def _measures(count: CountResults, cards: set[str], targets: Targets) -> pl.DataFrame:
    rows: list[tuple[Any, ...]] = []
    for measure, table in (("seat", "seats"), ("role", "roles")):
        for row in count.tables[table].drop_nulls("fair").to_dicts():
            item = f"Seat {row['seat']}" if measure == "seat" else row["role"]
            edges = (None if row[key] is None else row[key] - row["fair"] for key in ("win_share", "low", "high"))
            rows.append((measure, item, *edges, row["verdict"]))
    trouble = None
    swept = count.tables["cards"].filter(pl.col("card").is_in(cards)).to_dicts()
    verdicts = dict(zip(count.ratings.names, count.ratings.strength_among(max(len(swept), 1)).verdict, strict=True))
    for row in swept:
        is_unused = row["dead"] or row["ignored"]
        figures = (row["strength"], row["strength_low"], row["strength_high"])
        rows.append(("card", row["card"], *figures, MATTERS if is_unused else str(verdicts[row["card"]])))
        trouble = UNUSED if is_unused else trouble
    for row in count.tables["shape"].filter(pl.col("measure").is_in(_SHAPE)).to_dicts():
        verdict = _win_rate_verdict(count, targets) if row["measure"] == WIN_RATE else None
        rows.append((row["measure"], row["title"], row["value"], row["low"], row["high"], verdict))
    if not count.mostly_finished:
        return pl.DataFrame([(*row[:-1], None, UNFINISHED) for row in rows], _SCHEMA, orient="row")
    return pl.DataFrame([(*row, trouble) for row in rows], _SCHEMA, orient="row")


def _win_rate_verdict(count: CountResults, targets: Targets) -> str | None:
    """Whether it is out of its target's range, in the words of any other verdict. None with no target."""
    gauge = next(gauges(count, Targets(win_rate=targets.win_rate), None), None)
    if gauge is None:
        return None
    return {MET: NEGLIGIBLE, MISSED: MATTERS}.get(gauge.status, UNDECIDED)
