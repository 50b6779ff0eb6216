"""The cards of a plain run: their strength, group by group, and their pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from analyses.measures.cards import NOT_RATED, TIERS
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.standouts import best_and_worst_pairs, best_combination, card_standing
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.blocks import Badge, Block, Bold, Cell, Chart, Definitions, Group, Heading, Paragraph, Quiet, Small, Span
from reports.columns import Column, amount, estimate, interval, settling, sortable, tabulate
from reports.findings import NOTE, Finding, to_settle
from reports.render import charts
from reports.words import counted, in_100, listed, number, player_games, signed
from simulator.interface.game import CardGroup

_PAIRS_SHOWN = 5


def findings(results: Results, count: CountResults) -> Iterator[Finding]:
    for group in count.entry.groups:
        yield from _group_findings(count, group, results.tolerance)
    if best := best_combination(count):
        words = f"The best combination in {player_games(count.players)} is {best['card_1']} with {best['card_2']}"
        words += f": {in_100(best['synergy'])} more wins in 100 than the two are worth apart."
        yield Finding(NOTE, "pairs", count.players, words, best["synergy"])


def _group_findings(count: CountResults, group: CardGroup, tolerance: float) -> Iterator[Finding]:
    cards = card_standing(count, group)
    games = player_games(count.players)
    for outliers, adjective, verb in ((cards.strong, "strong", "adds"), (cards.weak, "weak", "costs")):
        if outliers:
            top, *others = outliers
            size = abs(top["effect"])
            words = f"{top['card']} is {adjective}: {group.getting} {verb} {in_100(size)} wins in 100 {games}."
            if others:
                words += f" So {_are(others)} {listed([_with_effect(row) for row in others], 4)}."
            yield Finding(MATTERS, "cards", count.players, words, size)
    if cards.undecided:
        top, *others = cards.undecided
        which = f"most likely {_with_effect(top)}" if others else _with_effect(top)
        words = f"{counted(len(cards.undecided), group.noun)} in {games} may or may not be out of line: {which}."
        yield Finding(UNDECIDED, "cards", count.players, f"{words} {to_settle(top)}", abs(top["effect"]))
    unrated = cards.tiers.get(NOT_RATED, [])
    if len(unrated) > len(cards.rated):
        words = f"{counted(len(unrated), group.noun)} could not be rated in {games}, as no chance deal gives them: "
        yield Finding(NOTE, "cards", count.players, f"{words}{listed(unrated, 4)}. An experiment rates any card.")
    if cards.even and len(cards.rated) > 1:
        share = "All" if len(cards.even) == len(cards.rated) else f"{len(cards.even)} of the"
        words = f"{share} {counted(len(cards.rated), group.noun)} {_are(cards.even)} "
        words += f"within {tolerance:g} wins in 100 of average in {games}."
        yield Finding(NEGLIGIBLE, "cards", count.players, words)
    if cards.dead:
        words = f"Bots rarely {'play' if group.played else 'keep'} {listed(cards.dead)} in {games}"
        if not count.rivalry.for_score:
            words += ", so the effect may understate the weakness"
        yield Finding(NOTE, "cards", count.players, f"{words}.")


def _are(cards: Sequence[Row]) -> str:
    return "is" if len(cards) == 1 else "are"


def _with_effect(row: Row) -> str:
    return f"{row['card']} ({signed(row['effect'])})"


def blocks(results: Results, count: CountResults) -> Iterator[Block]:
    groups = [group for group in count.entry.groups if group.title in count.tables["cards"]["group"]]
    if not groups:
        return
    meaning = (
        " is how many more games in 100 a player wins after getting a card by pure chance, against an average one of "
        "its kind. Trust it over the columns that also reflect the bots' tastes."
    )
    yield Heading("Card strength", f"cards-{count.players}")
    yield Paragraph(["The ", Bold("effect"), meaning])
    for group in groups:
        if len(groups) > 1 or group.title != CardGroup().title:
            yield Heading(group.title, level=4)
        yield _overview(count, group, results.tolerance)
        yield from _card_table(count.tables["cards"].filter(group=group.title), group)
    yield from _pair_blocks(count, groups)


def _overview(count: CountResults, group: CardGroup, tolerance: float) -> Block:
    cards = card_standing(count, group)
    tiers = Definitions(
        [([f"{tier} ", Quiet(f"({len(names)})")], [", ".join(names)]) for tier, names in cards.tiers.items()]
    )
    if not cards.rated:
        return Group([tiers])
    draw = partial(charts.intervals, cards.rated, "card", "effect", 0, tolerance, "Effect, in wins in 100")
    return Group([Chart(draw, "Each effect, as in the table below"), tiers])


def _card_table(cards: pl.DataFrame, group: CardGroup) -> Iterator[Block]:
    """The table, with only the columns that hold something, and a key to those."""
    filled = {column.name for column in cards if column.count()}
    columns: dict[str, Column] = {group.noun[:1].upper() + group.noun[1:]: lambda row: Cell(row["card"], row["text"])}
    if "printed" in cards.columns and any(cards["printed"]):
        columns["As printed"] = lambda row: Cell(Small(row["printed"]), sort_by=row["printed"])
    columns |= {"Effect": estimate("effect"), "Tier": partial(_tier, group)}
    key: list[Span] = []
    if filled & {"win_share_held", "pick_rate"}:
        key.append("Rates are in 100. ")
    if "win_share_held" in filled:
        columns["Wins when held"] = _wins_when_held
        key += [Bold("Wins when held"), ": with it at the end. "]
    if "pick_rate" in filled and group.played:
        columns["Play rate"] = amount("pick_rate", in_100)
        key += [Bold("Play rate"), ": played, of the times that a bot had it. "]
    elif "pick_rate" in filled:
        columns["Pick rate"] = amount("pick_rate", in_100)
        key += [Bold("Pick rate"), ": taken, of the times that a bot could take it. "]
        key += [Bold("Average pick"), ": 1 is first choice. "]
    if "mean_pick" in filled:
        columns["Average turn" if group.played else "Average pick"] = amount("mean_pick", partial(number, decimals=1))
    if "kept_rate" in filled and not group.played:
        columns["Kept"] = amount("kept_rate", in_100)
        key += [Bold("Kept"), ": held at the end by the player it was dealt to."]
    yield replace(tabulate(cards.to_dicts(), columns, "sortable cards"), sorted_by="Effect")
    if key:
        yield Paragraph(key, "quiet")


def _tier(group: CardGroup, row: Row) -> Cell:
    words: list[Span] = [Badge(row["tier"], row["verdict"])]
    if games := settling(row):
        words.append(Small(games))
    if row["dead"]:
        words.append(Small(f"dead: rarely {'played' if group.played else 'kept'}"))
    return Cell(words, sort_by=-TIERS.index(row["tier"]))


def _wins_when_held(row: Row) -> Cell:
    share = row["win_share_held"]
    return Cell(in_100(share), "" if share is None else interval(row, in_100, "held_"), sortable(share))


def _pair_blocks(count: CountResults, groups: Sequence[CardGroup]) -> Iterator[Block]:
    lists = []
    for group in groups:
        best, worst = best_and_worst_pairs(count, group, _PAIRS_SHOWN)
        if len(best):
            lists.append(Group([_pairs(best, f"Strongest {group.noun}"), _pairs(worst, f"Weakest {group.noun}")]))
    if lists:
        synergy = " is the part of that which the two do not earn apart. Both are in wins in 100."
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
