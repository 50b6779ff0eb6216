"""Every card at every player count, in one grid."""

import math
from collections.abc import Iterator, Mapping

from analyses.measures.cards import DEAD, EVEN, LEFT_ALONE, NOT_RATED, STRONG, WEAK
from analyses.measures.ratings import BY_EFFECT
from analyses.measures.results import Results, Row
from analyses.measures.targets import left_alone, meant_to_differ_anywhere
from reports.blocks import Block, Bold, Cell, Folded, Heading, Quiet
from reports.card_words import MEASURED, standard
from reports.columns import heat_map
from reports.words import capital, player_counts, signed
from simulator.interface.game import CardGroup

_MOST_UNFOLDED = 20
_QUIET = (EVEN, NOT_RATED, LEFT_ALONE)
_SHADE_SCALE = 2  # cards differ by less than the match-ups that the shades are made for

Rows = Mapping[int, Row]  # one card's, by player count


def blocks(results: Results) -> Iterator[Block]:
    by_group: dict[str, dict[str, dict[int, Row]]] = {}
    for count in results.counts:
        alone = left_alone(count)
        for row in count.tables["cards"].to_dicts():
            if row["card"] in alone and row["tier"] != NOT_RATED:
                row["tier"] = LEFT_ALONE
            by_group.setdefault(row["group"], {}).setdefault(row["card"], {})[count.players] = row
    groups = {group.title: group for count in results.counts for group in count.entry.groups}
    meant = meant_to_differ_anywhere(results)
    if by_group:
        yield Heading("Cards by player count" if len(results.counts) > 1 else "Cards at a glance", "cards", 2)
    for title, cards in by_group.items():
        if len(by_group) > 1:
            yield Heading(title, level=4)
        yield from _grids(
            cards, groups[title], [count.players for count in results.counts], meant, results.manifest.source.is_text
        )


def _grids(
    cards: Mapping[str, Rows], group: CardGroup, counts: list[int], meant: set[str], is_text: bool
) -> Iterator[Block]:
    """The strongest first. Of many cards, those that most need a look are shown, and the rest are folded away."""
    rows = [row for card in cards.values() for row in card.values()]
    if all(row["tier"] == NOT_RATED for row in rows):
        yield f"No {group.noun} could be rated."
        return
    is_mixed = len({row["rated_by"] for row in rows} - {None}) > 1
    cells: dict[tuple[str, ...], Cell] = {
        (name, player_counts(players)): _cell(row, is_mixed)
        for name, card in cards.items()
        for players, row in card.items()
    }
    names = sorted(cards, key=lambda name: _order(cards[name]))
    shown = set(names)
    if len(names) > _MOST_UNFOLDED:
        judged = [name for name in names if name not in meant]
        notable = [name for name in judged if any(row["tier"] not in _QUIET for row in cards[name].values())]
        shown = set(sorted(notable, key=lambda name: _urgency(cards[name]))[:_MOST_UNFOLDED])

    def grid(some: list[str]) -> Block:
        return heat_map(capital(group.noun), some, [player_counts(players) for players in counts], cells)

    words = f"Wins in 100 that each {group.noun} adds, against {standard(rows, group)}."
    if is_text and any(row["rated_by"] == BY_EFFECT for row in rows):
        words += " In a game of several deals, that is for being dealt it in the first."
    yield f"{words} Blue is above, and orange below." if shown else words
    if shown:
        yield grid([name for name in names if name in shown])
    if rest := [name for name in names if name not in shown]:
        yield Folded([f"{'The other' if shown else 'All the'} {group.noun}s ", Quiet(f"({len(rest)})")], [grid(rest)])


def _strengths(card: Rows) -> list[float]:
    return [row["strength"] for row in card.values() if row["tier"] != NOT_RATED]


def _order(card: Rows) -> tuple[bool, bool, float]:
    strengths = _strengths(card)
    return not strengths, all(row["dead"] for row in card.values()), -sum(strengths) / max(len(strengths), 1)


def _urgency(card: Rows) -> tuple[bool, float]:
    is_out = any(row["tier"] in (STRONG, WEAK, DEAD) for row in card.values())
    return not is_out, -max(map(abs, _strengths(card)))


def _cell(row: Row, is_mixed: bool) -> Cell:
    tier, strength = row["tier"], row["strength"]
    if tier == NOT_RATED:
        return Cell(signed(None), tier, math.nan)
    is_out = tier in (STRONG, WEAK, DEAD)
    if is_mixed and row["rated_by"] in MEASURED:
        tier += f", {MEASURED[row['rated_by']]}"
    if row["dead"] and tier != DEAD:
        tier += ", dead"
    shown = Bold(signed(strength)) if is_out else signed(strength)
    return Cell(shown, tier, strength, shade=strength * _SHADE_SCALE if is_out else None)
