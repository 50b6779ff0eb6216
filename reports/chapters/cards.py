"""The cards of a plain run at one player count: their strength, group by group, their tags and their pairs."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from analyses.measures.ratings import BY_EFFECT, BY_WORTH
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.standouts import best_and_worst_pairs, card_standing
from analyses.measures.targets import left_alone, meant_to_differ
from reports.blocks import Block, Bold, Cell, Chart, Definitions, Folded, Group, Heading, Paragraph, Quiet
from reports.card_words import standard
from reports.chapters.card_tables import card_tables, shows_effect
from reports.columns import Column, amount, estimate, tabulate, text
from reports.render import charts
from reports.words import in_100, number, signed
from simulator.interface.game import CardGroup

_PAIRS_SHOWN = 5
_MANY = 20  # cards
_EFFECT = (
    " is how many more games in 100 a player wins after getting a card by pure chance, against an average card of that "
    "deck. Cards that come after a reshuffle are not counted, so in a game of several deals it is for the first. "
)
_TRUST_IT = "Trust it over the columns that also reflect the bots' tastes."
_TRUST_WORTH = "Go by worth where a card has both, as a card that is dealt may soon be passed on."
_WORTH = (
    " is how many more games in 100 a player wins for taking a card, in place of an average one. It comes from extra "
    "games in which one pick is made at random, and the bot plays on, so it does not rest on what bots like to take."
)


def blocks(results: Results, count: CountResults) -> Iterator[Block]:
    table = count.tables["cards"]
    groups = [group for group in count.entry.groups if group.title in table["group"]]
    if not groups:
        return
    yield Heading("Card strength", f"cards-{count.players}")
    if table["worth"].count():
        yield Paragraph([Bold("Worth"), _WORTH])
    if none := count.ratings.worth_of_none:
        yield f"On the same scale, taking no card, where a player may, is worth {signed(float(none.value[0]))}."
    if any(shows_effect(table.filter(group=group.title)) for group in groups):
        trust = _TRUST_WORTH if BY_WORTH in table.drop_nulls("effect")["rated_by"] else _TRUST_IT
        yield Paragraph(["The ", Bold("effect"), _EFFECT, trust])
    for group in groups:
        if len(groups) > 1 or group.title != CardGroup().title:
            yield Heading(group.title, level=4)
        in_points = pl.when(~pl.col("card").is_in(list(meant_to_differ(count)))).then("points_too_many")
        cards = table.filter(group=group.title).with_columns(in_points)  # which would read as advice
        yield _overview(count, group, results.tolerance)
        yield from _cost_chart(cards)
        yield from card_tables(cards, group, left_alone(count), count.manifest.source.is_text)
    yield from _tag_blocks(count)
    yield from _pair_blocks(count, groups)


def strength_chart(rows: Sequence[Row], group: CardGroup, tolerance: float) -> Chart:
    """For cards that are rated."""
    marks = [{**row, "low": row["strength_low"], "high": row["strength_high"]} for row in rows]
    marks.sort(key=lambda row: -row["strength"])
    title = f"Wins in 100, against {standard(rows, group)}"
    return Chart(partial(charts.intervals, marks, "card", "strength", 0, tolerance, title), "Each card's strength")


def _overview(count: CountResults, group: CardGroup, tolerance: float) -> Block:
    cards = card_standing(count, group)
    tiers = Definitions(
        [([f"{tier} ", Quiet(f"({len(names)})")], [", ".join(names)]) for tier, names in cards.tiers.items()]
    )
    shown: list[Block] = [strength_chart(cards.rated, group, tolerance), tiers] if cards.rated else [tiers]
    if len(cards.rated) >= _MANY and any(tier.startswith("Leans") for tier in cards.tiers):
        shown.append(Paragraph("Among so many, luck alone makes a few lean one way.", "quiet"))
    return Group(shown)


def _cost_chart(cards: pl.DataFrame) -> Iterator[Block]:
    priced = cards.drop_nulls(["worth", "cost"])
    if priced["cost"].n_unique() > 1:
        yield Heading("Worth against cost", level=4)
        yield "A card far above others of its cost is a bargain, and one far below them is overpriced."
        draw = partial(charts.worth_by_cost, priced.to_dicts(), "Worth, in wins in 100")
        yield Chart(draw, "Each card's worth against its cost, as in the table", is_wide=True)


def _tag_blocks(count: CountResults) -> Iterator[Block]:
    tags = count.tables["tags"].filter(pl.any_horizontal(pl.col("win_share", "effect", "worth").is_not_null()))
    if not len(tags):
        return
    figures = {"win_share": "Wins in 100", "worth": "Worth", "effect": "Effect"}
    having = "hold one at the end" if tags["basis"][0] == "held" else "are dealt one"
    words = f"the wins in 100 of the players who {having}, counted once for each, "
    words += "which also reflect the bots' tastes; and "
    if count.manifest.source.is_text and BY_EFFECT in count.ratings.rated_by:  # a last hand means little
        del figures["win_share"]
        tags, words = tags.filter(pl.any_horizontal(pl.col("effect", "worth").is_not_null())), ""
    if not len(tags):
        return
    yield Heading("By the columns of your sheet", f"tags-{count.players}")
    yield f"For each kind of card: {words}the cards' average rating."
    for (column,), rows in tags.group_by("column", maintain_order=True):
        columns = {f"By {column}": text("tag"), "Cards": amount("cards", number)}
        for key, title in figures.items():
            if rows[key].count() and any(tags[key]):
                columns[title] = estimate(key, in_100 if key == "win_share" else signed, f"{key}_")
        yield Folded([f"By {column} ", Quiet(f"({len(rows)})")], [tabulate(rows.to_dicts(), columns)])


def _pair_blocks(count: CountResults, groups: Sequence[CardGroup]) -> Iterator[Block]:
    lists = []
    for group in groups:
        best, worst = best_and_worst_pairs(count, group, _PAIRS_SHOWN)
        if len(best) and (best["low"][0] > 0 or worst["high"][0] < 0 or not count.manifest.source.is_text):
            lists.append(Group([_pairs(best, f"Strongest {group.noun}"), _pairs(worst, f"Weakest {group.noun}")]))
    if lists:
        synergy = " is the part of that which the two do not earn apart. Both are in wins in 100."
        synergy += " These are the extremes of many, so luck puts some here. Trust a pair if a finding names it."
        yield Heading("Pairs", f"pairs-{count.players}")
        yield Paragraph([Bold("Together"), " is the effect of getting both. ", Bold("Synergy"), synergy])
        yield from lists


def _pairs(pairs: pl.DataFrame, which: str) -> Block:
    columns: dict[str, Column] = {
        f"{which} pairs": lambda row: Cell(f"{row['card_1']} + {row['card_2']}"),
        "Synergy": estimate("synergy"),
        "Together": amount("effect"),
    }
    return tabulate(pairs.to_dicts(), columns)
