"""One group's cards as tables, with only the columns that hold something, and a key to those."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import polars as pl

from analyses.measures.cards import DEAD, LEFT_ALONE, NEVER_CAME_UP, NOT_RATED, OWN, TIERS
from analyses.measures.ratings import BY_DRAW, BY_EFFECT, BY_WORTH
from analyses.measures.results import Row
from analyses.measures.statistics import BORDERLINE, MATTERS
from reports.blocks import Badge, Block, Bold, Cell, Paragraph, Small, Span
from reports.card_words import plays_like, using
from reports.columns import Column, amount, estimate, interval, settling, sortable, tabulate
from reports.findings import NOTE
from reports.words import capital, in_100, number, signed
from simulator.interface.game import CardGroup

_MOST_COLUMNS = 8  # besides the name
_RATINGS = {BY_WORTH: "Worth", BY_EFFECT: "Effect", BY_DRAW: "When drawn"}
_TITLES = ("Card", "As printed", "Cost", "Early", "Late", "Tier", *_RATINGS.values())  # that a designer may use too


@dataclass
class _Part:
    columns: dict[str, Column] = field(default_factory=dict)
    key: list[Span] = field(default_factory=list)

    def add(self, title: str, column: Column, meaning: str = "") -> None:
        self.columns[title] = column
        if meaning:
            self.key += [Bold(title), f": {meaning}. "]


def card_tables(cards: pl.DataFrame, group: CardGroup, alone: set[str], is_text: bool) -> Iterator[Block]:
    """One table or, if that would be too wide, one of strength and one of use."""
    filled = {column.name for column in cards if column.count()}
    strength, use = _strength(cards, filled), _use(cards, filled, group, is_text)
    strength.add("Tier", partial(_tier, group, alone))
    parts = [strength, use]
    if len(strength.columns) + len(use.columns) <= _MOST_COLUMNS:
        parts = [_Part(strength.columns | use.columns, strength.key + use.key)]
    for part in parts:
        name: Column = _with_text if part is parts[0] else lambda row: Cell(row["card"])
        table = tabulate(cards.to_dicts(), {capital(group.noun): name} | part.columns, "sortable cards")
        yield replace(table, sorted_by=_RATINGS.get(cards["rated_by"][0], "Effect"))
        if part.key:
            yield Paragraph(part.key, "quiet")


def shows_effect(cards: pl.DataFrame) -> bool:
    """It is left out where other measures rate the cards, and few of them have one."""
    has_others = cards["worth"].count() or cards["by_experiment"].count() or BY_DRAW in cards["rated_by"]
    return not has_others or BY_EFFECT in cards["rated_by"] or cards["effect"].count() > len(cards) / 2


def _with_text(row: Row) -> Cell:
    return Cell(row["card"], row["text"])


def _strength(cards: pl.DataFrame, filled: set[str]) -> _Part:
    part = _Part()
    if "printed" in cards.columns and any(cards["printed"]):
        part.add("As printed", lambda row: Cell(Small(row["printed"]), sort_by=row["printed"]))
    if "worth" in filled:
        if "cost" in filled:
            part.add("Cost", amount("cost", number))
        part.add("Worth", estimate("worth", prefix="worth_"))
        part.add("Early", partial(_with_range, "worth_early"), "its worth in the first half of a player's picks")
        part.add("Late", partial(_with_range, "worth_late"), "in the second half")
        if "cost" in filled:
            part.add("For its cost", estimate("strength", prefix="strength_"), "against cards of like cost")
    if shows_effect(cards):
        part.add("Effect", estimate("effect"))
    if BY_DRAW in cards["rated_by"]:
        meaning = "the wins in 100 that drawing it or turning it up adds, against another card from that pile"
        part.add("When drawn", estimate("draw", prefix="draw_"), meaning)
    if "by_experiment" in filled:
        part.add("By experiment", _by_experiment, "the wins that an experiment puts down to it")
    return part


def _use(cards: pl.DataFrame, filled: set[str], group: CardGroup, is_text: bool) -> _Part:
    part = _Part()
    if filled & {"win_share_held", "pick_rate"}:
        part.key.append("Rates are in 100. ")
    is_collected = not is_text or BY_EFFECT not in cards["rated_by"]  # what is left in a hand at the end means little
    if "win_share_held" in filled and any(cards["win_share_held"]) and is_collected:
        part.add("Wins when held", _wins_when_held, "with at least one copy at the end")
    if "pick_rate" in filled and group.played:
        part.add(
            "Play rate",
            amount("pick_rate", in_100),
            f"played, of the times that a bot {'could' if is_text else 'had it'}",
        )
    elif "pick_rate" in filled:
        part.add("Pick rate", amount("pick_rate", in_100), "taken, of the times that a bot could take it")
    if "mean_pick" in filled and is_collected and not (is_text and group.played):
        title, meaning = ("Average turn", "") if group.played else ("Average pick", "1 is first choice")
        part.add(title, amount("mean_pick", partial(number, decimals=1)), meaning)
    if "kept_rate" in filled and not group.played and not is_text:  # whose cards are mostly passed on or dealt again
        part.add("Kept", amount("kept_rate", in_100), "held at the end by the player it was dealt to")
    if "points_scored" in filled and any(cards["points_scored"]):
        meaning = "its points when it scores any" if is_text else "its points when it is kept"
        part.add("Scores", amount("points_scored", partial(number, decimals=1)), meaning)
    for name in cards.columns:
        if name.startswith(OWN) and name in filled:
            title = name.removeprefix(OWN)
            part.add(capital(name) if title in part.columns or title in _TITLES else title, partial(_own, name))
    return part


def _own(name: str, row: Row) -> Cell:
    return Cell(row[name] or "")


def _with_range(key: str, row: Row) -> Cell:
    return Cell(signed(row[key]), "" if row[key] is None else interval(row, signed, f"{key}_"), sortable(row[key]))


def _by_experiment(row: Row) -> Cell:
    cell = _with_range("by_experiment", row)
    return replace(cell, small=f"{row['experiment']}: {cell.small}") if row["experiment"] else cell


def _tier_badge(row: Row) -> Badge:
    return Badge(row["tier"], {NOT_RATED: NOTE, DEAD: MATTERS}.get(row["tier"]) or row["verdict"])


def _tier(group: CardGroup, alone: set[str], row: Row) -> Cell:
    if row["card"] in alone:
        return Cell(Badge(LEFT_ALONE, NOTE), sort_by=-len(TIERS))
    notes = []
    if row["why_not_rated"]:
        notes.append("never dealt or offered" if row["why_not_rated"] == NEVER_CAME_UP else row["why_not_rated"])
    elif row["tier"] != DEAD and row["doubt"] != BORDERLINE:
        notes.append(settling(row))
    if row["tier"] != DEAD and (points := plays_like(row)):
        notes.append(points)
    if row["dead"]:
        notes.append(f"dead: bots rarely {using(group)} it")
    elif row["ignored"]:
        notes.append("bots hardly ever pick it")
    return Cell([_tier_badge(row), *(Small(note) for note in notes if note)], sort_by=-TIERS.index(row["tier"]))


def _wins_when_held(row: Row) -> Cell:
    share = row["win_share_held"]
    return Cell(in_100(share), "" if share is None else interval(row, in_100, "held_"), sortable(share))
