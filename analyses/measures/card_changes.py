"""Every figure of each card, before and after an edit."""

import numpy as np
import polars as pl

from analyses.measures.cards import keeps_cards
from analyses.measures.changes import change_frame, effect_change
from analyses.measures.luck import Luck
from analyses.measures.paired import Change, change_by_name, places_in
from analyses.measures.results import CountResults
from analyses.measures.statistics import Estimates
from simulator.engine.ratios import WIN

FIGURES = ("effect", "worth", "pick_rate", "kept_rate", "win_share_held")
RATE_TOLERANCE = 0.05  # for rates that are not wins


def card_figure_table(before: CountResults, after: CountResults, identical: bool) -> pl.DataFrame:
    """A row for each card and each of the `FIGURES` that either version has."""
    olds, news = before.ratings.names, after.ratings.names

    def by_name(measure: str, unit: float) -> Change:
        return change_by_name(before.sums, olds, after.sums, news, measure, unit, identical)

    wins = after.judge.tolerance
    changes = {"pick_rate": (_pick_change(before, after, by_name("pick", 1)), RATE_TOLERANCE)}
    if keeps_cards(after.ratings).any():
        changes["kept_rate"] = by_name("kept", 1), RATE_TOLERANCE
    if not (before.rivalry.for_score or after.rivalry.for_score):
        changes["effect"] = effect_change(before, after, identical), wins
        changes["worth"] = (
            _worth_change(before.ratings.worth(), after.ratings.worth(), places_in(olds, news), identical),
            wins,
        )
        changes["win_share_held"] = by_name("held", WIN), wins
    tables = []
    for figure in FIGURES:
        if figure in changes:
            moved, tolerance = changes[figure]
            tests = int(np.isfinite(moved.value).sum())
            labels = {"card": news, "figure": [figure] * len(news)}
            tables.append(change_frame(moved, tolerance, tests, (before, after), 1, **labels))
    table = pl.concat(tables).drop("deals_that_differ")
    table = table.with_columns(verdict=pl.when(pl.col("low").is_not_null()).then("verdict"))
    return table.filter(pl.col("before").is_not_null() | pl.col("after").is_not_null())


def _pick_change(before: CountResults, after: CountResults, moved: Change) -> Change:
    """A run that was stored without its picks by deal still has their rates, though with no interval."""
    if np.isfinite(moved.value).any():
        return moved
    olds, news = before.ratings.names, after.ratings.names
    rates = change_by_name(before.sums, olds, after.sums, news, "picked", 1, False)
    return Change(rates.before, rates.after, moved.variance, moved.unpaired, moved.differing)


def _worth_change(old: Estimates, new: Estimates, places: np.ndarray, identical: bool) -> Change:
    """The two fits are taken as independent, which errs on the wide side."""

    def placed(values: np.ndarray) -> np.ndarray:
        return np.asarray(np.append(values, np.nan)[places])

    variance = (placed(old.variance) + new.variance) * (not identical)
    luck = None
    if old.luck and new.luck and not identical:
        luck = Luck(np.nan_to_num(placed(old.luck.variance)) + new.luck.variance, new.luck.freedom, new.luck.is_plain)
    return Change(placed(old.value), new.value, variance, variance, np.zeros(len(places)), luck)
