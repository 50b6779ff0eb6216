"""The shape of a game: scores, margins, length, ties, leads, and the game's own counters."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from analyses.measures.advantage import frame
from analyses.measures.statistics import FEWEST_GAMES, Ratios, divide, mean_interval, percentile, share_interval
from analyses.measures.sums import Sums
from simulator.engine.ratios import ROUNDS_FOLLOWED
from simulator.interface.rivalry import Rivalry
from simulator.storage.manifest import Manifest, PlayerCount

DISTRIBUTIONS = {"score": "scores", "margin": "margins", "length": "lengths"}
WIN_RATE, SCORE = "win_rate", "score"
OUTCOMES = {WIN_RATE: "Win rate", SCORE: "Average score"}  # what stands in for the seats, where nobody has a rival
ENDINGS = "How games end"
_FEWEST_MARGINS = 12
_MOST_UPSETS = 0.01  # games that are won with the lower score
_PERCENTILES = {"least": 0.0, "median": 0.5, "p90": 0.9, "p99": 0.99, "most": 1.0}


def has_margins(manifest: Manifest, count: PlayerCount) -> bool:
    return manifest.scored and count.rivalry.competitive


def _distributions_of(manifest: Manifest, count: PlayerCount) -> list[str]:
    if has_margins(manifest, count):
        return list(DISTRIBUTIONS)
    return ["score", "length"] if manifest.scored else ["length"]


def distribution_table(sums: Sums, manifest: Manifest, count: PlayerCount) -> pl.DataFrame:
    """How often each score (of any seat), margin and length came up."""
    tables = []
    for name in _distributions_of(manifest, count):
        values, counts = sums.histogram(DISTRIBUTIONS[name])
        tables.append(frame(measure=pl.Series([name] * len(values), dtype=pl.String), value=values, times=counts))
    return pl.concat(tables)


def spread_table(sums: Sums, manifest: Manifest, count: PlayerCount) -> pl.DataFrame:
    rows: list[dict[str, Any]] = []
    for name in _distributions_of(manifest, count):
        values, counts = sums.histogram(DISTRIBUTIONS[name])
        mean = float(divide((values * counts.astype(float)).sum(), counts.sum()))
        rows.append(
            {"measure": name, "mean": mean} | {p: percentile(values, counts, f) for p, f in _PERCENTILES.items()}
        )
    if count.seconds_per_unit:
        minutes = {key: value * count.seconds_per_unit / 60 for key, value in rows[-1].items() if key != "measure"}
        rows.append({"measure": "minutes"} | minutes | {key: np.round(minutes[key]) for key in _PERCENTILES})
    return pl.DataFrame(rows).fill_nan(None).cast(dict.fromkeys(_PERCENTILES, pl.Int64))


def shape_table(sums: Sums, manifest: Manifest, count: PlayerCount) -> pl.DataFrame:
    """Rows of kind `share` are fractions, those of kind `mean` are per game, and a `ratio` is of two counts."""
    tables = [
        *_outcome_rows(sums, manifest, count.rivalry),
        _rows({"length": f"Length in {manifest.length_unit}"}, sums.ratios("length"), "mean"),
        _rows(manifest.counters, sums.ratios("counter", len(manifest.counters)), "mean", "counter_"),
    ]
    rates = [rate for rate in manifest.rates if not rate.by_row]
    names = {f"{rate.of}_per_{rate.per}": rate.title for rate in rates}
    ratios = sums.ratios("rate", len(rates))
    for kind in ("share", "ratio"):
        of_kind = np.array([rate.share == (kind == "share") for rate in rates], bool)
        tables.append(_rows(names, ratios.only(of_kind), kind))
    options = {"measure": "options", "title": "Legal moves at a decision", "kind": "ratio", "value": sums.options}
    tables.append(pl.DataFrame([options], tables[0].schema))
    return pl.concat(tables).drop_nulls("value")


def _outcome_rows(sums: Sums, manifest: Manifest, rivalry: Rivalry) -> Iterator[pl.DataFrame]:
    if rivalry.cooperative:
        yield _rows({WIN_RATE: OUTCOMES[WIN_RATE]}, sums.win_shares("seat"), "share")
        if manifest.scored:
            yield _rows({"team_score": OUTCOMES[SCORE]}, sums.ratios("score"), "mean")
    elif rivalry.for_score:
        yield _rows({SCORE: OUTCOMES[SCORE]}, sums.ratios("score"), "mean")
    else:
        yield _rows({"shared_win": "Ends in a shared win or a draw"}, sums.ratios("shared_win"), "share")
        if manifest.scored and manifest.has_tiebreaks:
            yield _rows({"tiebreak": "Won on a tiebreak"}, sums.ratios("tiebreak"), "share")
        yield _rows({"halfway": "The halfway leader wins"}, sums.win_shares("halfway"), "share")
        yield _rows({"lead_changes": "The lead changes hands"}, sums.ratios("lead_changes"), "mean")


def _rows(titles: dict[str, str], ratios: Ratios, kind: str, prefix: str = "") -> pl.DataFrame:
    low, high = share_interval(ratios) if kind == "share" else mean_interval(ratios)
    return frame(
        measure=pl.Series([prefix + name for name in titles], dtype=pl.String),
        title=pl.Series(titles.values(), dtype=pl.String),
        kind=pl.Series([kind] * len(titles), dtype=pl.String),
        value=ratios.mean,
        low=low,
        high=high,
    )


def leader_table(sums: Sums, count: PlayerCount) -> pl.DataFrame:
    """How often whoever led alone after each round went on to win, among the games that had such a leader."""
    shares = sums.win_shares("leader", ROUNDS_FOLLOWED)
    low, high = share_interval(shares)
    table = frame(
        round=np.arange(1, ROUNDS_FOLLOWED + 1),
        win_share=shares.mean,
        low=low,
        high=high,
        chance=np.full(ROUNDS_FOLLOWED, 1 / count.rivalry.contenders),
        games=shares.n.astype(np.int64),
    )
    return table.drop_nulls("win_share") if count.rivalry.competitive else table.clear()


def wins_per_point(sums: Sums, manifest: Manifest, count: PlayerCount) -> float:
    """What one more point is worth to a seat, going by how often games are close.

    It is not-a-number unless the highest score wins, and scores come in fine enough steps.
    """
    margins, times = sums.histogram("margins")
    if not has_margins(manifest, count) or manifest.lowest_wins or sums.finished < FEWEST_GAMES:
        return np.nan
    if len(margins) < _FEWEST_MARGINS or times[margins < 0].sum() > _MOST_UPSETS * times.sum():
        return np.nan
    points = max(percentile(margins, times, 0.25), 1)
    overturned = times[(margins >= 0) & (margins < points)].sum() + times[margins == points].sum() / 2
    return float(overturned / times.sum() / points / count.rivalry.contenders)


def breakdown_table(sums: Sums, manifest: Manifest, count: PlayerCount) -> pl.DataFrame:
    """The game's breakdowns, per game played, and how its finished games ended."""
    groups = [(ENDINGS, list(manifest.causes.values()), "cause", sums.finished)]
    for number, breakdown in enumerate(count.breakdowns.values()):
        groups.append((breakdown.title, breakdown.rows, f"breakdown_{number}", sums.games))
    table = pl.concat(
        frame(
            breakdown=pl.Series([title] * len(rows), dtype=pl.String),
            row=pl.Series(rows, dtype=pl.String),
            per_game=divide(sums.ratios(measure, len(rows)).y, np.array(games)),
        )
        for title, rows, measure, games in groups
    )
    if not manifest.source.is_text:
        return table
    # Every such game is given a first ending, a row for other points and rows for numbers, needed or not.
    is_spare = pl.col("row").is_in(["Other", ""]) | (pl.col("breakdown") == "Numbers chosen")
    is_spare |= pl.int_range(pl.len()) == 0
    return table.filter(~is_spare | (pl.col("per_game").fill_null(0) != 0))


def rate_table(sums: Sums, manifest: Manifest, count: PlayerCount) -> pl.DataFrame:
    """One breakdown divided by another, row by row."""
    numbers = {name: number for number, name in enumerate(count.breakdowns)}
    rows = []
    for rate in manifest.rates:
        if not rate.by_row:
            continue
        names = count.breakdowns[rate.of].rows
        of, per = (sums.ratios(f"breakdown_{numbers[name]}", len(names)).y for name in (rate.of, rate.per))
        kind = "share" if rate.share else "ratio"
        rows += [
            (rate.title, name, kind, top / bottom) for name, top, bottom in zip(names, of, per, strict=True) if bottom
        ]
    schema = {"rate": pl.String, "row": pl.String, "kind": pl.String, "value": pl.Float64}
    return pl.DataFrame(rows, schema=schema, orient="row")


def won_on_tiebreak(ranks: Sequence[int], scores: Sequence[int], lowest_wins: bool = False) -> bool:
    """Whether, in one game that one seat or team won, the best of the others scored the same."""
    best = min if lowest_wins else max
    winners = [score for rank, score in zip(ranks, scores, strict=True) if rank == 1]
    others = [score for rank, score in zip(ranks, scores, strict=True) if rank != 1]
    return best(winners) == best(others)
