"""What a plain run shows of its cards. Each thing is said once, for all the player counts together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

import polars as pl

from analyses.measures.cards import NEVER_CAME_UP, NOT_DEALT
from analyses.measures.ratings import BY_DRAW, BY_WORTH
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.standouts import CardStanding, best_combination, card_standing
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED, can_be_settled, widening
from reports.card_words import (
    MEASURED,
    WHY_NOT_RATED,
    WHY_NOT_RATED_IN_TEXT,
    forcing_command,
    out_of_line,
    plays_like,
    standard,
    using,
)
from reports.chapters import kind_findings
from reports.findings import NOTE, Finding, to_settle
from reports.words import counted, in_100, is_or_are, listed, player_games, signed
from simulator.engine.pairing import FORCE
from simulator.interface.game import CardGroup
from simulator.storage.manifest import Manifest
from strategies.learned import LEARNED

_BEST_NAMED = 3
_TO_TEST = " Try an --experiment, or compare a version with fewer copies."


@dataclass(frozen=True)
class _Cards:
    """Some cards of one group, each with its row at the player count where it is furthest out."""

    rows: list[Row]  # the furthest out first, each with its `players`
    counts: list[int]

    @property
    def names(self) -> list[str]:
        return [row["card"] for row in self.rows]

    @property
    def games(self) -> str:
        return player_games(*self.counts)

    def finding(self, kind: str, words: str, size: float = 0) -> Finding:
        return Finding(kind, "cards", self.counts[0] if len(self.counts) == 1 else None, words, size)


class _Group:
    """One group's cards, at every player count."""

    def __init__(self, counts: Sequence[CountResults], group: CardGroup) -> None:
        self.group = group
        self._standings = {count.players: card_standing(count, group) for count in counts}

    def cards(self, pick: Callable[[CardStanding], Sequence[Row]], besides: Sequence[str] = ()) -> _Cards:
        rows = [
            {**row, "players": players}
            for players, standing in self._standings.items()
            for row in pick(standing)
            if row["card"] not in besides
        ]
        furthest: dict[str, Row] = {}
        for row in sorted(rows, key=lambda row: -abs(row["strength"] or 0)):
            furthest.setdefault(row["card"], row)
        return _Cards(list(furthest.values()), sorted({row["players"] for row in rows}))


def findings(results: Results) -> Iterator[Finding]:
    counts = [count for count in results.counts if count.sums.finished]
    for group in dict.fromkeys(group for count in counts for group in count.entry.groups):
        cards = _Group(counts, group)
        yield from _rating_findings(cards, results.tolerance)
        yield from _meant_findings(counts[-1], group)
        yield from _unrated_findings(cards, results.manifest)
        yield from _unused_findings(cards, results)
        if (alone := cards.cards(lambda each: each.alone)).rows:
            yield alone.finding(NOTE, f"Left alone, as the targets ask, and so not judged: {listed(alone.names, 12)}.")
    if counts:
        is_picked = BY_WORTH in counts[-1].ratings.rated_by
        if is_picked and not all(card.is_a_rank for card in counts[-1].entry.cards):  # whose best have been named
            yield from _worth_findings(counts[-1])
        yield from _effect_findings(counts[-1])
        yield from kind_findings.findings(counts[-1])
    pairs = [(count.players, best) for count in counts if (best := best_combination(count))]
    if pairs:
        players, best = max(pairs, key=lambda pair: pair[1]["synergy"])
        words = f"The best combination in {player_games(players)} is {best['card_1']} with {best['card_2']}"
        words += f": {in_100(best['synergy'])} more wins in 100 than the two are worth apart."
        yield Finding(NOTE, "pairs", players, words, best["synergy"])


def _worth_findings(count: CountResults) -> Iterator[Finding]:
    """The cards that are worth most, of those that are surely above average."""
    parts = []
    for key, when in (("worth", "over the whole game"), ("worth_early", "early"), ("worth_late", "late")):
        rated = count.tables["cards"].drop_nulls(key)
        reach = (pl.col(key) - pl.col(f"{key}_low")) * widening(len(rated))
        best = rated.filter(pl.col(key) > reach).sort(key, descending=True, maintain_order=True)
        if len(best):
            parts.append(f"{when}, {_families(best.to_dicts(), key)}")
    if parts:
        words = f"The highest worths that are sure, in wins in 100 {player_games(count.players)}: {'; '.join(parts)}."
        yield Finding(NOTE, "cards", count.players, words, 1)


def _effect_findings(count: CountResults) -> Iterator[Finding]:
    """Where a card's worth is undecided, its effect may be clear."""
    ratings = count.ratings
    names = [name for name, verdict in zip(ratings.names, ratings.effect.verdict, strict=True) if verdict == MATTERS]
    clear = count.tables["cards"].filter(pl.col("card").is_in(names), rated_by=BY_WORTH, verdict=UNDECIDED)
    if len(clear):
        rows = clear.sort(pl.col("effect").abs(), descending=True)["card", "effect"].rows()
        named = listed([f"{card} ({signed(effect)})" for card, effect in rows], _BEST_NAMED)
        words = f"Being dealt a card surely matters, in wins in 100 {player_games(count.players)}, for {named}."
        yield Finding(NOTE, "cards", count.players, f"{words} Whether taking it is out of line is undecided.", 2)


def _with_strength(row: Row) -> str:
    for_cost = " for its cost" if row["rated_by"] == BY_WORTH and row["cost"] is not None else ""
    return f"{row['card']} ({signed(row['strength'])}{for_cost})"


def _rating_findings(cards: _Group, tolerance: float) -> Iterator[Finding]:
    group = cards.group
    strong, weak = cards.cards(lambda each: each.strong), cards.cards(lambda each: each.weak)
    for outliers in (strong, weak):
        if outliers.rows:
            yield outliers.finding(MATTERS, _outlier_words(outliers, group), abs(outliers.rows[0]["strength"]))
    told = [*strong.names, *weak.names]
    undecided = cards.cards(lambda each: each.undecided, told)
    if undecided.rows:
        leaning = [row for row in undecided.rows if not row["strength_low"] <= 0 <= row["strength_high"]]
        top = (leaning or undecided.rows)[0]
        others = [row for row in undecided.rows if row is not top]
        words = f"{counted(len(undecided.rows), group.noun)} in {undecided.games} may or may not be out of line"
        if leaning or not others:
            words += f": {'most likely ' if others else ''}{_with_strength(top)}. "
            words += _to_settle_all([top, *others]) if others else to_settle(top)
        else:
            reach = in_100((top["strength_high"] - top["strength_low"]) / 2)
            words += f". No one of them stands out yet, and each is known to within about {reach} wins in 100. "
            words += to_settle(top)
        yield undecided.finding(UNDECIDED, words, abs(top["strength"]))
    told += undecided.names
    borderline = cards.cards(lambda each: each.borderline, told)
    if borderline.rows:
        names = listed([_with_strength(row) for row in borderline.rows])
        words = (
            f"Borderline in {borderline.games}, too near the tolerance of {tolerance:g} wins in 100 to call: {names}."
        )
        yield borderline.finding(UNDECIDED, words)
    meant = cards.cards(lambda each: each.meant).names
    rated = cards.cards(lambda each: each.rated, meant)
    even = cards.cards(lambda each: each.even, [*told, *borderline.names, *cards.cards(lambda each: each.dead).names])
    if even.rows and len(rated.rows) > 1:
        share = "All" if len(even.rows) == len(rated.rows) else f"{len(even.rows)} of the"
        noun = f"rated {group.noun}" if cards.cards(lambda each: each.unrated, rated.names).rows else group.noun
        share = f"Apart from those that are meant to differ, {share.lower()}" if meant else share
        words = f"{share} {counted(len(rated.rows), noun)} {is_or_are(len(even.rows))} surely "
        words += f"within {tolerance:g} wins in 100 of {standard(even.rows, group)} in {even.games}."
        yield even.finding(NEGLIGIBLE, words)


def _meant_findings(count: CountResults, group: CardGroup) -> Iterator[Finding]:
    meant = sorted(card_standing(count, group).meant, key=lambda row: -row["strength"])
    if drawn := [row for row in meant if row["rated_by"] == BY_DRAW]:
        words = f"{group.noun.capitalize()}s that come only by the luck of the draw are not counted as faults. "
        words += f"What drawing one adds, in wins in 100 {player_games(count.players)}: {_ends(drawn)}."
        yield Finding(NOTE, "cards", count.players, words, 5)
    if ranks := [row for row in meant if row["rated_by"] != BY_DRAW]:
        words = f"{group.noun.capitalize()}s of different ranks are meant to differ, so none counts as a fault. "
        words += f"Of those, in wins in 100 {player_games(count.players)}: {_ends(ranks)}."
        yield Finding(NOTE, "cards", count.players, words, 3)


def _ends(ranks: Sequence[Row]) -> str:
    """The best and the worst that are sure. The strongest comes first."""
    wider = widening(len({round(row["strength"], 9) for row in ranks}))
    sure = [row for row in ranks if abs(row["strength"]) > wider * (row["strength_high"] - row["strength_low"]) / 2]
    best, worst = [row for row in sure if row["strength"] > 0], [row for row in sure[::-1] if row["strength"] < 0]
    is_mixed = len({row["rated_by"] for row in ranks}) > 1
    ends = [
        f"{which} {_families(rows, is_mixed=is_mixed)}" for which, rows in (("best", best), ("worst", worst)) if rows
    ]
    return "; ".join(ends) or "none is yet seen to differ from average"


def _families(rows: Sequence[Row], key: str = "strength", is_mixed: bool = False) -> str:
    """The first few, with one standing for any that were rated with it. With mixed measures, each says its own."""
    said = []
    for _, alike in islice(groupby(rows, lambda row: round(row[key], 9)), _BEST_NAMED):
        first, *others = alike
        like = f", shared with {counted(len(others), 'alike card')}" if others else ""
        how = f" {MEASURED[first['rated_by']]}" if is_mixed and first["rated_by"] in MEASURED else ""
        said.append(f"{first['card']} ({signed(first[key])}{how}{like})")
    return listed(said)


def _to_settle_all(rows: Sequence[Row]) -> str:
    needed = [row["games_to_settle"] for row in rows]
    if not can_be_settled(needed[0]):
        return to_settle(rows[0])
    first = f"About {needed[0]:,} games would settle that one"
    if not all(map(can_be_settled, needed)):
        return f"{first}."
    if max(needed) == needed[0]:
        return f"About {needed[0]:,} games would settle all but the borderline ones."
    return f"{first}, and {max(needed):,} all but the borderline ones."


def _outlier_words(outliers: _Cards, group: CardGroup) -> str:
    top, *others = outliers.rows
    words = out_of_line(top, group, player_games(top["players"]))
    if points := plays_like(top):
        words += f" It {points}."
    if others:
        words += f" Also {'strong' if top['strength'] > 0 else 'weak'}"
        if len(outliers.counts) > 1:
            words += ", at one player count or more"
        words += f": {listed([_with_strength(row) for row in others], 4)}."
    return words


def _unrated_findings(cards: _Group, manifest: Manifest) -> Iterator[Finding]:
    worth_is_untried = "no_worth" in manifest.asked or not (manifest.source.is_text or "worth" in manifest.asked)
    rated = cards.cards(lambda each: each.rated).names
    whys = WHY_NOT_RATED_IN_TEXT if manifest.source.is_text else WHY_NOT_RATED
    for why, reason in {why: reason for reason, why in whys.items()}.items():
        unrated = cards.cards(lambda each: [row for row in each.unrated if whys[row["why_not_rated"]] == why], rated)  # noqa: B023
        if not unrated.rows:
            continue
        words = f"{counted(len(unrated.rows), cards.group.noun)} could not be rated in {unrated.games}, as "
        words += f"{why if len(unrated.rows) > 1 else why.replace('they were', 'it was').replace('them', 'it')}: "
        words += f"{listed(unrated.names, 4)}."
        if reason in (NOT_DEALT, NEVER_CAME_UP):
            is_picked = any(row["pick_rate"] is not None for row in unrated.rows) and not cards.group.played
            words += " Add --worth, or try an --experiment." if is_picked and worth_is_untried else _TO_TEST
        yield unrated.finding(NOTE, words)


def _unused_findings(cards: _Group, results: Results) -> Iterator[Finding]:
    dead = cards.cards(lambda each: each.dead)
    if dead.rows:
        words = f"Bots rarely {using(cards.group)} {listed(dead.names)} in {dead.games}"
        if any(row["effect"] is not None for row in dead.rows):
            words += ", so the effect may understate the weakness"
        yield dead.finding(NOTE, f"{words}.")
    ignored = cards.cards(lambda each: [row for row in each.ignored if row["experiment"] != FORCE], dead.names)
    if ignored.rows:
        words = f"Bots hardly ever pick {listed(ignored.names)} in {ignored.games}, rightly or not."
        if any(count.rivalry.for_score for count in results.counts):
            yield ignored.finding(NOTE, words)
            return
        learns = any(map(LEARNED.of, results.manifest.strategies))
        test = "train a bot that must use one" if learns else "make a bot use one"
        command = forcing_command(results, ignored.names, ignored.counts[-1])
        yield ignored.finding(NOTE, f"{words} To settle it, {test}: {command}")
