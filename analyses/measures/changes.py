"""What moved between two versions of a game that were played on the same deals."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import polars as pl

from analyses.measures.advantage import frame, questions, texts, verdict_columns
from analyses.measures.effects import baselines
from analyses.measures.paired import Change, change, change_by_name
from analyses.measures.results import CountResults
from analyses.measures.shape import OUTCOMES, SCORE, WIN_RATE
from analyses.measures.statistics import divide, judge_estimates
from simulator.engine.ratios import WIN

RELATIVE_TOLERANCE = 0.05  # for what is not a share, such as length


def effect_change(before: CountResults, after: CountResults, identical: bool = False) -> Change:
    """For each of the later version's cards."""
    moved = change(after.sums, "dealt", len(after.entry.cards), identical=identical)
    was, _ = baselines(before.sums, before.players, before.entry.cards)
    fair, narrowing = baselines(after.sums, after.players, after.entry.cards)
    by_name = {card.name: share for card, share in zip(before.entry.cards, was, strict=True)}
    was = np.array([by_name.get(card.name, np.nan) for card in after.entry.cards])
    variances = (moved.variance * narrowing**2, moved.unpaired * narrowing**2)
    luck = moved.luck and moved.luck.scaled(narrowing)
    return Change(moved.before - was, moved.after - fair, *variances, moved.differing, luck)


def change_frame(
    moved: Change, tolerance: np.ndarray | float, tests: int, versions: Sequence[CountResults],
    most: float = 1, **labels: Sequence[str | int],
) -> pl.DataFrame:  # fmt: skip
    """No change can be larger than `most`. Of the two `versions`, the one with more unfinished games sets the doubt."""
    worst = max(versions, key=lambda version: version.unfinished / version.games)
    judged = judge_estimates(
        moved.estimates, tolerance, tests=tests, games=worst.games, unfinished=worst.unfinished, most=most
    )
    return frame(
        **{key: pl.Series(values, dtype=pl.Int64 if key == "seat" else pl.String) for key, values in labels.items()},
        before=moved.before,
        after=moved.after,
        change=moved.value,
        low=judged.low,
        high=judged.high,
        **verdict_columns(judged),
        deals_that_differ=moved.differing.astype(np.int64),
        doubt=texts(judged.doubt),
    )


def change_tables(before: CountResults, after: CountResults, identical: bool) -> dict[str, pl.DataFrame]:
    sums = after.sums
    manifest = after.manifest
    tolerance = after.judge.tolerance
    both = (before, after)
    rivalries = (before.rivalry, after.rivalry)
    competitive = all(rivalry.competitive for rivalry in rivalries)

    def wins(measure: str, names: Sequence[str | int], contenders: int = 0) -> pl.DataFrame:
        moved = change(sums, measure, len(names), identical=identical)
        table = change_frame(moved, tolerance, questions(contenders or len(names)), both, 1, **{measure: names})
        return table if competitive else table.clear()

    def shape(measure: str, titles: dict[str, str], kind: str, unit: float = 1) -> pl.DataFrame:
        moved = change(sums, measure, len(titles), unit, identical)
        allowed = tolerance if kind == "share" else RELATIVE_TOLERANCE * np.abs(moved.before)
        labels = {"measure": list(titles), "title": list(titles.values()), "kind": [kind] * len(titles)}
        most = 1 if kind == "share" else np.inf
        return change_frame(moved, allowed, 6 + len(manifest.counters), both, most, **labels)

    shapes = [shape("length", {"length": f"Length in {manifest.length_unit}"}, "mean")]
    if competitive:
        shapes += [
            shape("shared_win", {"shared_win": "Ends in a shared win or a draw"}, "share"),
            shape(
                "tiebreak",
                {"tiebreak": "Won on a tiebreak"} if manifest.scored and manifest.has_tiebreaks else {},
                "share",
            ),
            shape("margin", {"margin": "Winning margin"} if manifest.scored else {}, "mean"),
            shape("halfway", {"halfway": "The halfway leader wins"}, "share", WIN),
            shape("lead_changes", {"lead_changes": "The lead changes hands"}, "mean"),
        ]
    elif all(rivalry.cooperative for rivalry in rivalries):
        shapes.insert(0, shape("seat", {WIN_RATE: OUTCOMES[WIN_RATE]}, "share", WIN))
    elif after.players == 1:
        shapes.insert(0, shape("score", {SCORE: OUTCOMES[SCORE]} if manifest.scored else {}, "mean"))
    shapes.append(shape("counter", {f"counter_{name}": title for name, title in manifest.counters.items()}, "mean"))
    cards = effect_change(before, after, identical)
    names = [card.name for card in after.entry.cards]
    table = change_frame(cards, tolerance, int(np.isfinite(cards.value).sum()), both, card=names)
    table = table.join(after.tables["cards"].select("card", tier_after="tier"), "card", "left", maintain_order="left")
    if any(rivalry.for_score for rivalry in rivalries):
        table = table.clear()
    return {
        "seats": wins("seat", list(range(1, after.players + 1)), after.rivalry.contenders),
        "roles": wins("role", list(manifest.roles.values())),
        "strategies": wins("strategy", [strategy.name for strategy in manifest.strategies]),
        "cards": table.drop_nulls("change").sort(pl.col("change").abs(), descending=True, maintain_order=True),
        "shape": pl.concat(shapes).drop_nulls("change"),
        "matchups": _matchup_changes(before, after, identical),
    }


def _matchup_changes(before: CountResults, after: CountResults, identical: bool) -> pl.DataFrame:
    olds, news = (list(product(version.entry.sides, repeat=2)) for version in (before, after))
    moved = change_by_name(before.sums, olds, after.sums, news, "matchup", WIN, identical)
    tests = int(np.isfinite(moved.value).sum() + 1) // 2  # one side's gain is the other's loss
    labels = {"side": [side for side, _ in news], "against": [against for _, against in news]}
    return change_frame(moved, after.judge.tolerance, tests, (before, after), 1, **labels).drop_nulls("change")


def games_saved(after: CountResults) -> int | None:
    """How many more games each version would have needed on separate deals, to pin the seats down as well."""
    seats = change(after.sums, "seat", after.players)
    ratio = float(divide(seats.unpaired.sum(), seats.variance.sum()))
    return max(round(after.games * (ratio - 1)), 0) if seats.differing.any() and np.isfinite(ratio) else None
