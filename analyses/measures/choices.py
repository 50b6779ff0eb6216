"""What a text game's choices are worth: the change in a seat's wins when it has a simple habit at one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from analyses.measures.advantage import frame, texts
from analyses.measures.paired import change_from_known
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.standouts import options_ignored
from analyses.measures.statistics import (
    FEWEST_GAMES,
    MATTERS,
    MOST_UNFINISHED,
    NEGLIGIBLE,
    divide,
    judge_estimates,
)

AT_RANDOM, ALWAYS, NEVER = "at random", "always", "never"
_HARDLY_EVER = 0.05  # times a game


def choice_tables(results: Results) -> list[tuple[CountResults, pl.DataFrame]]:
    """For each player count that has the games for one."""
    return [
        (count, _choice_table(count, arm))
        for count in results.counts
        for _, arm in results.arms_at("choices", count.players)
        if count.sums.finished and not count.judge.is_foregone
    ]


def _choice_table(count: CountResults, arm: CountResults) -> pl.DataFrame:
    """A row for each habit that ever ruled a move out. One with too few games, or too many unfinished, has no figures.

    `surely` is 1 or -1 where a change is clear of 0, allowing for all the rows, and otherwise 0.
    """
    assert arm.manifest.experiment
    quirks = arm.manifest.experiment.quirks
    usual, doubt = _usual_wins(count)
    moved = change_from_known(arm.sums, "subject", len(quirks), usual, doubt)
    had, finished = arm.sums.ratios("quirk", len(quirks)), arm.sums.ratios("subject", len(quirks)).n
    came_up = had.y > 0
    judged = judge_estimates(moved, count.judge.tolerance, tests=int(came_up.sum()), games=arm.games)
    has_stalled = finished < (1 - MOST_UNFINISHED) * had.n
    is_rated = (finished >= FEWEST_GAMES) & ~has_stalled
    figures = {
        "win_share": np.clip(usual + moved.value, 0, 1),
        "change": moved.value,
        "low": judged.low,
        "high": judged.high,
    }
    return frame(
        choice=texts(quirk.choice for quirk in quirks),
        line=[quirk.line for quirk in quirks],
        habit=texts(quirk.way for quirk in quirks),
        option=texts(quirk.option for quirk in quirks),
        by=texts(quirk.by for quirk in quirks),
        **{name: np.where(is_rated, values, np.nan) for name, values in figures.items()},
        verdict=texts(np.where(is_rated, judged.verdict, "")),
        surely=((judged.wide_low > 0).astype(int) - (judged.wide_high < 0)) * is_rated,
        times_a_game=divide(had.y, had.n),
        games=finished.astype(np.int64),
        unfinished=(had.n - finished).astype(np.int64),
    ).filter(came_up)


def _usual_wins(count: CountResults) -> tuple[float, float]:
    """Those of a bot with no habit, which goes round the seats, and their variance."""
    if count.rivalry.competitive:
        return count.judge.fair_for_a_bot, 0
    wins = count.sums.win_shares("seat")
    return float(wins.mean[0]), float(divide(wins.scatter, wins.n**2)[0])


@dataclass(frozen=True)
class ChoiceStanding:
    """Rows of that table, with the largest changes first."""

    rated: list[Row]
    better: list[Row]  # habits that beat the bot by more than the tolerance
    slightly_better: list[Row]
    weighty: list[Row]  # choices that it surely costs wins to make at random
    idle: list[Row]  # and those that it costs less than the tolerance, though they do come up
    enough: list[Row]  # for a choice that matters, the habit that does as well as the bot
    needed: list[Row]  # options that it surely costs wins never to take
    unneeded: list[Row]
    endless: list[Row]


def choice_standing(count: CountResults, table: pl.DataFrame) -> ChoiceStanding:
    every = table.sort(pl.col("change").abs(), descending=True, nulls_last=True, maintain_order=True).to_dicts()
    rated: list[Row] = [row for row in every if row["verdict"]]
    harmless = [row for row in rated if row["verdict"] == NEGLIGIBLE and row["times_a_game"] >= _HARDLY_EVER]
    costly = [row for row in rated if row["surely"] < 0 and row["verdict"] != NEGLIGIBLE]
    weighty = [row for row in costly if row["habit"] == AT_RANDOM]
    idle = [row for row in harmless if row["habit"] == AT_RANDOM]
    mattering = {_choice(row) for row in weighty}
    settling = [row for row in harmless if row["habit"] not in (AT_RANDOM, NEVER) and _choice(row) in mattering]
    ignored = {row["row"].casefold() for row in options_ignored(count)}  # of which the games can say nothing
    spare = [row for row in harmless if row["habit"] == NEVER and row["option"].casefold() not in ignored]
    return ChoiceStanding(
        rated=rated,
        better=[row for row in rated if row["surely"] > 0 and row["verdict"] == MATTERS],
        slightly_better=[row for row in rated if row["surely"] > 0 and row["verdict"] != MATTERS],
        weighty=weighty,
        idle=idle,
        enough=list({_choice(row): row for row in settling}.values()),
        needed=[never for row in costly if (never := _as_never(row, every))],
        unneeded=[row for row in spare if _choice(row) not in map(_choice, idle)],
        endless=[row for row in every if not row["verdict"] and row["unfinished"] > max(row["games"], FEWEST_GAMES)],
    )


def _as_never(row: Row, every: Sequence[Row]) -> Row | None:
    """Of two options, always taking one is never taking the other."""
    if row["habit"] != ALWAYS:
        return row if row["habit"] == NEVER else None
    alike = [each for each in every if _choice(each) == _choice(row) and each is not row]
    others = [each for each in alike if each["habit"] in (ALWAYS, NEVER)]
    return {**row, "option": others[0]["option"]} if [each["habit"] for each in others] == [ALWAYS] else None


def _choice(row: Row) -> tuple[str, int]:
    return row["choice"], row["line"]
