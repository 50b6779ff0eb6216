"""What stands out in one player count's tables: the worst seat, the best strategy, the strongest cards and pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from analyses.measures.cards import BORDERLINE, DEAD, EVEN, LEFT_ALONE, NOT_RATED, STRONG, TIERS, WEAK
from analyses.measures.results import CountResults, Row
from analyses.measures.shape import ENDINGS, OUTCOMES
from analyses.measures.statistics import FEWEST_GAMES, MATTERS, UNDECIDED, gravest
from analyses.measures.targets import left_alone, meant_to_differ
from simulator.interface.game import CardGroup

_FEWEST_DEALT = 30  # for a pair to be named
_FEWEST_FOR_OPTIONS = 50  # games
_HARDLY_ANY_CHANCE = 0.05
_NEARLY_ALL = 0.95


def edge(row: Row) -> float:
    """How far a row's win share is above a fair one."""
    return float(row["win_share"] - row["fair"])


def furthest_from_fair(rows: Sequence[Row]) -> Row:
    """Of rows that differ only by rounding error, as two seats always do, the first."""
    return max(rows, key=lambda row: round(abs(edge(row)), 9))


def with_gravest_verdict(rows: Sequence[Row]) -> list[Row]:
    verdict = gravest(row["verdict"] for row in rows)
    return [row for row in rows if row["verdict"] == verdict]


def worst_seat(count: CountResults) -> Row:
    """Of the seats with the gravest verdict, the one furthest from fair. It needs a finished game."""
    return furthest_from_fair(with_gravest_verdict(count.tables["seats"].to_dicts()))


def outcome(count: CountResults) -> Row | None:
    """The win rate or the average score, where nobody has a rival and a game has finished."""
    return next((row for row in count.tables["shape"].to_dicts() if row["measure"] in OUTCOMES), None)


def least_even_matchup(count: CountResults) -> Row | None:
    """Of the match-ups with the gravest verdict, the one whose side wins most. Mirror matches are left out."""
    rows = count.tables["matchups"].filter(pl.col("side") != pl.col("against")).to_dicts()
    return max(with_gravest_verdict(rows), key=edge, default=None)


@dataclass(frozen=True)
class StrategyGap:
    best: Row
    worst: Row
    decisive: Row  # of those with the gravest verdict, the one furthest from fair
    size: float  # the largest advantage or disadvantage


def strategy_gap(count: CountResults) -> StrategyGap | None:
    """None unless two strategies or more have finished a game."""
    rows = sorted(count.tables["strategies"].drop_nulls("win_share").to_dicts(), key=edge, reverse=True)
    if len(rows) < 2:
        return None
    decisive = max(with_gravest_verdict(rows), key=lambda row: abs(edge(row)))
    return StrategyGap(rows[0], rows[-1], decisive, max(edge(rows[0]), -edge(rows[-1])))


@dataclass(frozen=True)
class CardStanding:
    """One group's cards, by verdict. All but the `rated` and the `even` have the furthest out first.

    Cards that are to be left `alone` have a tier of their own, and are in no other list. Those that are `meant` to
    differ are rated and have tiers, but no verdict.
    """

    rated: list[Row]
    strong: list[Row]
    weak: list[Row]
    borderline: list[Row]
    undecided: list[Row]
    even: list[Row]
    unrated: list[Row]
    dead: list[Row]
    ignored: list[Row]
    alone: list[Row]
    meant: list[Row]
    tiers: dict[str, list[str]]  # those that have any cards, strongest first


def card_standing(count: CountResults, group: CardGroup) -> CardStanding:
    every = count.tables["cards"].filter(group=group.title).to_dicts()
    alone = left_alone(count)
    rows = [row for row in every if row["card"] not in alone]
    rated: list[Row] = [row for row in rows if row["tier"] != NOT_RATED]
    meant = meant_to_differ(count)
    judged = [row for row in rated if row["card"] not in meant]
    by_size = sorted(judged, key=lambda row: -abs(row["strength"]))
    tiers = {tier: [row["card"] for row in rows if row["tier"] == tier] for tier in TIERS}
    tiers[LEFT_ALONE] = [row["card"] for row in every if row["card"] in alone]
    return CardStanding(
        rated=rated,
        strong=[row for row in by_size if row["tier"] == STRONG],
        weak=[row for row in by_size if row["tier"] == WEAK],
        borderline=[row for row in by_size if row["tier"] == BORDERLINE],
        undecided=[row for row in by_size if row["verdict"] == UNDECIDED and row["tier"] not in (BORDERLINE, DEAD)],
        even=[row for row in judged if row["tier"] == EVEN],
        unrated=[row for row in rows if row["tier"] == NOT_RATED],
        dead=[row for row in rows if row["dead"]],
        ignored=[row for row in rows if row["ignored"] and not row["dead"]],
        alone=[row for row in every if row["card"] in alone],
        meant=[row for row in rated if row["card"] in meant],
        tiers={tier: cards for tier, cards in tiers.items() if cards},
    )


def best_combination(count: CountResults) -> Row | None:
    """The pair with the most synergy, of those whose synergy matters."""
    pairs = count.tables["pairs"].filter(pl.col("synergy") > 0, pl.col("times_dealt") >= _FEWEST_DEALT, verdict=MATTERS)
    return pairs.row(0, named=True) if len(pairs) else None


def best_and_worst_pairs(count: CountResults, group: CardGroup, most: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """They are ranked by the near end of the interval, so that a pair seen twice cannot top a list by luck."""
    pairs = count.tables["pairs"].filter(group=group.title)
    size = min(most, len(pairs) // 2)
    best = pairs.sort("low", descending=True, maintain_order=True)
    worst = best[size:].sort("high", maintain_order=True)
    return best.head(size), worst.head(size)


def headline_figures(count: CountResults) -> list[Row]:
    """The rows of the shape table that the game asks to have among the findings."""
    shape = {row["measure"]: row for row in count.tables["shape"].to_dicts()}
    keys = [f"counter_{name}" for name in count.manifest.headlines]
    keys += [f"{rate.of}_per_{rate.per}" for rate in count.manifest.rates if rate.headline]
    return [shape[key] for key in keys if key in shape]


def option_rows(count: CountResults) -> list[Row]:
    """For each that a text game's rules list: how often it is taken in a game, and of the times that it could be."""
    taken, passed = (_per_game(count, name) for name in ("options_taken", "options_passed"))
    chances = {row: times + passed[row] for row, times in taken.items() if row in passed}
    return [
        {"row": row, "per_game": times, "share": times / chances[row] if chances.get(row) else None}
        for row, times in taken.items()
    ]


def options_ignored(count: CountResults) -> list[Row]:
    """Those that are never on offer, or are taken at hardly any chance."""
    rows = option_rows(count) if count.games >= _FEWEST_FOR_OPTIONS else []
    return [row for row in rows if not row["per_game"] or (row["share"] or 1) < _HARDLY_ANY_CHANCE]


def usual_ending(count: CountResults) -> Row | None:
    """Of a text game that has several, where nearly all games end in one way."""
    endings = count.tables["breakdowns"].filter(breakdown=ENDINGS)
    if not count.manifest.source.is_text or len(endings) < 2 or count.sums.finished < FEWEST_GAMES:
        return None
    return next((row for row in endings.to_dicts() if row["per_game"] >= _NEARLY_ALL), None)


def _per_game(count: CountResults, name: str) -> dict[str, float]:
    """One of a text game's breakdowns, by row."""
    breakdown = count.entry.breakdowns.get(name) if count.manifest.source.is_text else None
    rows = count.tables["breakdowns"].filter(breakdown=breakdown.title if breakdown else "")
    return dict(rows["row", "per_game"].rows())


def turns_by_seat(count: CountResults) -> list[float]:
    """In an average game. There are none unless it is a text game in which players take turns."""
    return list(_per_game(count, "turns_by_seat").values())


def never_used(count: CountResults) -> list[tuple[str, list[str]]]:
    """The title of each breakdown that asks to have its unused rows flagged and has some, with those rows."""
    found = []
    for breakdown in count.entry.breakdowns.values():
        unused = count.tables["breakdowns"].filter(breakdown=breakdown.title, per_game=0)["row"].to_list()
        if breakdown.flag_unused and unused:
            found.append((breakdown.title, unused))
    return found
