"""What card experiments show, beside the other measures of a card."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from analyses.measures.paired import change
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.statistics import MATTERS, table_wide_z
from simulator.engine.pairing import FORBID, FORCE, GIVE
from simulator.storage.manifest import ArmEntry


def experiment_table(results: Results, count: CountResults) -> pl.DataFrame:
    """`change` is in the wins of the seat that is given the card or forbidden it, or that would have been dealt it.

    Taking out a card that nobody is dealt touches every seat alike, so what it does shows in the length of the game
    and in the largest change of a seat's share.
    """
    arms = results.arms_at("experiment", count.players)
    cards = {row["card"]: row for row in count.tables["cards"].to_dicts()}
    rows = [_row(entry, after, len(arms), cards) for entry, after in arms]
    numbers = ("change", "low", "high", "effect", "held_edge", "length_change", "largest_seat_change")
    schema = dict.fromkeys(("experiment", "subject", "verdict", "disagreement", "doubt"), pl.String) | {
        "is_action": pl.Boolean,
        "deals_that_differ": pl.Int64,
    }
    table = pl.DataFrame(rows, schema | dict.fromkeys(numbers, pl.Float64)).fill_nan(None)
    order = (
        "experiment",
        "subject",
        "is_action",
        *numbers[:3],
        "verdict",
        *numbers[3:],
        "deals_that_differ",
        "disagreement",
        "doubt",
    )
    worth = pl.when(pl.col("experiment").is_in([GIVE, FORCE])).then("change").otherwise(-pl.col("change"))
    return table.select(order).sort("experiment", worth, descending=[False, True], nulls_last=True, maintain_order=True)


@dataclass(frozen=True)
class ExperimentStandouts:
    leading: list[Row]
    also_matter: list[Row]  # of the rest, with the largest change first
    disputed: list[str]  # the subjects that the measures disagree about


def experiment_standouts(table: pl.DataFrame, most: int) -> ExperimentStandouts:
    """For the rows of one kind of experiment. The `most` largest changes lead, or every row if there are no more."""
    rows: list[Row] = [*table.to_dicts()]
    largest = sorted((row for row in rows if row["change"] is not None), key=lambda row: -abs(row["change"]))
    return ExperimentStandouts(
        leading=rows if len(rows) <= most else largest[:most],
        also_matter=[row for row in largest[most:] if row["verdict"] == MATTERS],
        disputed=[row["subject"] for row in rows if row["disagreement"]],
    )


def _row(entry: ArmEntry, after: CountResults, tests: int, cards: dict[str, dict[str, Any]]) -> dict[str, Any]:
    experiment = after.manifest.experiment
    assert experiment
    tolerance = after.judge.tolerance
    moved = change(after.sums, "subject")
    if not moved.differing[0]:  # which is no evidence that the card is harmless
        moved = replace(moved, after=np.array([np.nan]))
    judged = after.judge.estimates(moved.estimates, tests)
    low, high = moved.interval(table_wide_z(tests))
    seats = change(after.sums, "seat", after.players).value
    card = cards.get(experiment.card, {})
    held = card.get("win_share_held")
    worth = (low[0], high[0]) if experiment.kind in (GIVE, FORCE) else (-high[0], -low[0])
    return {
        "experiment": experiment.kind,
        "subject": experiment.card or entry.description,
        "is_action": not experiment.card,
        "deals_that_differ": int(moved.differing[0]),
        "change": moved.value[0],
        "low": judged.low[0],
        "high": judged.high[0],
        "verdict": str(judged.verdict[0]) if np.isfinite(moved.value[0]) else None,
        "doubt": str(judged.doubt[0]) or None,
        "effect": card.get("effect"),
        "held_edge": None if held is None else held - _usual_held(card, cards),
        "length_change": change(after.sums, "length", unit=1).value[0],
        "largest_seat_change": seats[np.abs(seats).argmax()],
        "disagreement": _disagreement(experiment.kind, worth, card, cards, tolerance) if card else None,
    }


def _usual_held(card: dict[str, Any], cards: dict[str, dict[str, Any]]) -> float:
    shares = [row["win_share_held"] for row in cards.values() if row["group"] == card["group"]]
    return float(np.mean([share for share in shares if share is not None]))


def _disagreement(
    kind: str, worth: tuple[float, float], card: dict[str, Any], cards: dict[str, dict[str, Any]], tolerance: float
) -> str | None:
    """The measures are on different scales, so they disagree when they clearly point opposite ways.

    Being forbidden any useful card hurts, even a weak one. So that experiment only speaks when it helps.
    """

    def way(low: float | None, high: float | None) -> int:
        if low is not None and low > tolerance / 4:
            return 1
        if high is not None and high < -tolerance / 4:
            return -1
        return 0

    ways = {"the experiment": way(*worth), "its effect": way(card["low"], card["high"])}
    ways["its worth"] = way(card["worth_low"], card["worth_high"])
    if card["win_share_held"] is not None:
        usual = _usual_held(card, cards)
        ways["holding it"] = way(card["held_low"] - usual, card["held_high"] - usual)
    if kind == FORCE:
        return "Bots win more when they must take it, so they underrate it." if ways["the experiment"] > 0 else None
    if kind == FORBID and ways.pop("the experiment") < 0:
        return "Bots win more when it is forbidden, so they overrate it."
    strong, weak = (" and ".join(name for name, found in ways.items() if found == sign) for sign in (1, -1))
    return f"Strong by {strong}, but weak by {weak}." if strong and weak else None
