"""What surely needs a designer's attention in a run, over all its player counts, and what is still open."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analyses.measures.advantage import questions
from analyses.measures.cards import EVEN, NOT_RATED, STRONG, WEAK
from analyses.measures.examples import UNFINISHED_GAME
from analyses.measures.ratings import BY_WORTH
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.standouts import edge
from analyses.measures.statistics import BORDERLINE as ON_THE_LINE
from analyses.measures.statistics import FEWEST_GAMES, MATTERS, UNDECIDED, Z_95, widening
from analyses.measures.targets import MISSED, left_alone, meant_to_differ, target_table

SEAT, ROLE, MATCHUP, CARD = "seat", "role", "match-up", "card"
DEAD_CARD, TARGET, UNFINISHED = "dead card", "target", "unfinished"
MOST = 5
_TOLD_AS = {"seat_advantage": (SEAT, ROLE), "card_effect": (CARD,)}  # the concerns that say as much as a missed target


class Example(NamedTuple):
    """A game to replay. One with a `random_pick` is among the games that were played for worth."""

    players: int
    game: int
    random_pick: bool = False
    shows_it: bool = True  # or it is only a typical game


@dataclass(frozen=True)
class Concern:
    kind: str
    name: str
    size: float  # in wins, and negative for what is weak
    count: CountResults  # at which it is worst
    row: Row  # of that count's table for its kind
    example: Example | None

    @property
    def shared_with(self) -> object:
        """It is the same for cards that were rated together."""
        family = next((card.family for card in self.count.entry.cards if card.name == self.name), "")
        return self.kind, (self.kind == CARD and family) or self.name, round(self.size, 9)


@dataclass(frozen=True)
class Standing:
    """A run as a whole. `concerns` has the worst first, each with the player counts at which it is so."""

    concerns: list[tuple[Concern, list[int]]]
    judged: list[str]  # the kinds of thing that the games could speak of
    probable: int  # things that matter by their own table, but are not sure enough to be concerns
    undecided: int  # seats, roles, match-ups, cards and targets that could yet be concerns
    borderline: int
    doubted: dict[str, list[str]]  # under "probable", "undecided" and "borderline", the kind of each such thing
    unrated: int  # cards that no player count rates
    cards: int
    targets_missed: int
    skills_differ: bool  # between the bots, which can hide a seat's edge
    has_enough_games: bool

    @property
    def shortlist(self) -> list[tuple[Concern, list[int]]]:
        """Cards that were rated together have one place."""
        firsts: dict[object, tuple[Concern, list[int]]] = {}
        for concern, counts in self.concerns:
            firsts.setdefault(concern.shared_with, (concern, counts))
        return list(firsts.values())[:MOST]

    def alike(self, concern: Concern) -> list[str]:
        """The names of the other concerns that share its place."""
        return [
            each.name for each, _ in self.concerns if each.shared_with == concern.shared_with and each is not concern
        ]

    def names(self, *kinds: str) -> list[str]:
        return list(dict.fromkeys(concern.name for concern, _ in self.concerns if concern.kind in kinds))


def standing(results: Results) -> Standing:
    """A concern must be sure among all the chances of a false alarm that the whole run has.

    Half of the risk goes to the cards and half to the rest, so that many cards do not hide an unfair seat.
    """
    families = np.sum([_questions(count) for count in results.counts], axis=0)
    widenings = [widening(tests * np.count_nonzero(families)) for tests in families]
    targets = target_table(results)
    found: dict[tuple[str, str, bool], list[Concern]] = {}
    for count in results.counts:
        concerns = list(_concerns(results, count, *widenings))
        for row in targets.filter(players=count.players, status=MISSED).to_dicts():
            if not any(concern.kind in _TOLD_AS.get(row["target"], ()) for concern in concerns):
                concerns.append(Concern(TARGET, row["target"], 1, count, row, _typical(count)))
        for concern in concerns:
            key = concern.kind, "" if concern.kind == SEAT else concern.name, concern.kind == CARD and concern.size > 0
            found.setdefault(key, []).append(concern)
    merged = [
        (max(alike, key=lambda each: round(abs(each.size), 9)), sorted({each.count.players for each in alike}))
        for alike in found.values()
    ]
    merged.sort(key=lambda pair: (pair[0].kind not in (UNFINISHED, SEAT, ROLE), -abs(pair[0].size)))
    settled = {(CARD if kind == DEAD_CARD else kind, name) for kind, name, _ in found}
    rows = [pair for count in results.counts for pair in _judged_rows(results, count)]
    cards = {name for count in results.counts for name in set(count.tables["cards"]["card"]) - left_alone(count)}
    tiers = (pair for count in results.counts for pair in count.tables["cards"]["card", "tier"].rows())
    rated = {name for name, tier in tiers if tier != NOT_RATED}
    still_open = [(key, row) for key, row in rows if key not in settled and _is_open(row)]
    probable = {key for key, row in still_open if row["verdict"] == MATTERS}
    undecided = {key for key, row in still_open if row["doubt"] != ON_THE_LINE} - probable
    borderline = {key for key, _ in still_open} - undecided - probable
    open_targets = set(targets.filter(status=UNDECIDED).drop_nulls("value")["target"])
    if still_open:
        open_targets -= _TOLD_AS.keys()
    judged = [kind for (kind, name), _ in rows if kind != CARD or name in rated]
    if len(targets):
        judged.append(TARGET)
    return Standing(
        concerns=merged,
        judged=list(dict.fromkeys(judged)),
        probable=len(probable),
        undecided=len(undecided) + len(open_targets),
        borderline=len(borderline),
        doubted={
            "probable": [kind for kind, _ in probable],
            "undecided": [*(kind for kind, _ in undecided), *[TARGET] * len(open_targets)],
            "borderline": [kind for kind, _ in borderline],
        },
        unrated=len(cards - rated),
        cards=len(cards),
        targets_missed=targets.filter(status=MISSED)["target"].n_unique(),
        skills_differ=any(MATTERS in count.tables["strategies"]["verdict"] for count in results.counts),
        has_enough_games=any(count.sums.finished >= FEWEST_GAMES for count in results.counts),
    )


def _questions(count: CountResults) -> tuple[int, int]:
    """Of cards, and of all else."""
    tables = count.tables
    rated = len(tables["cards"].drop_nulls("strength"))
    seats = questions(count.rivalry.contenders) if count.rivalry.competitive else 0
    return rated, seats + len(tables["roles"]) + len(tables["matchups"]) // 2


def _judged_rows(results: Results, count: CountResults) -> Iterator[tuple[tuple[str, str], Row]]:
    """Each with its kind and name. All the seats are one question, and cards that are left alone, or meant to differ,
    are none."""
    tables = count.tables
    if count.rivalry.competitive:
        if not results.seats_confounded:
            yield from (((SEAT, ""), row) for row in tables["seats"].drop_nulls("win_share").to_dicts())
        yield from (((ROLE, row["role"]), row) for row in tables["roles"].drop_nulls("win_share").to_dicts())
        for row in tables["matchups"].to_dicts():
            if row["side"] != row["against"] and edge(row) >= 0:
                yield (MATCHUP, row["side"]), row
    alone = left_alone(count) | meant_to_differ(count)
    yield from (((CARD, row["card"]), row) for row in tables["cards"].to_dicts() if row["card"] not in alone)


def _is_open(row: Row) -> bool:
    """A gap that matters, but was not sure enough to be a concern, is still open."""
    if "tier" in row:
        return row["tier"] not in (EVEN, NOT_RATED)
    return row["verdict"] in (UNDECIDED, MATTERS)


def _concerns(results: Results, count: CountResults, for_cards: float, for_others: float) -> Iterator[Concern]:
    """The last two say how many times as wide as a 95% interval one must be."""
    if not count.mostly_finished:
        games = count.tables["examples"].filter(example=UNFINISHED_GAME)["game"]
        yield Concern(UNFINISHED, "", count.unfinished / count.games, count, {}, Example(count.players, games[0]))
    dead = set(itertools.compress(count.ratings.names, count.ratings.surely_dead(for_cards * Z_95)))
    for (kind, name), row in _judged_rows(results, count):
        if kind == CARD:
            size, low, high = row["strength"], row["strength_low"], row["strength_high"]
            is_out = row["tier"] in (STRONG, WEAK)
        else:
            is_out = row["verdict"] == MATTERS
            size, low, high = (row[key] - row["fair"] if is_out else None for key in ("win_share", "low", "high"))
        wider = for_cards if kind == CARD else for_others
        if is_out and abs(size) - wider * (size - low if size > 0 else high - size) > count.judge.tolerance:
            yield Concern(kind, name, size, count, row, _example(count, kind, row, size > 0))
        elif kind == CARD and name in dead:
            yield Concern(DEAD_CARD, name, -count.judge.tolerance, count, row, _example(count, kind, row, False))


def _example(count: CountResults, kind: str, row: Row, wins: bool) -> Example | None:
    outcome = "wins" if wins else "loses"
    game = None
    if kind == SEAT:
        game = count.sums.showcase(f"seat_{outcome}", row["seat"] - 1)
    elif kind == MATCHUP:
        sides = count.entry.sides
        game = count.sums.showcase("matchup_wins", sides.index(row["side"]) * len(sides) + sides.index(row["against"]))
    elif kind == CARD:
        card = count.ratings.names.index(row["card"])
        at_random = count.ratings.worth_sums
        if at_random and row["rated_by"] == BY_WORTH and (game := at_random.showcase(f"forced_{outcome}", card)):
            return Example(count.players, game, random_pick=True)
        game = count.sums.showcase(f"dealt_{outcome}", card)
    return Example(count.players, game) if game else _typical(count)


def _typical(count: CountResults) -> Example | None:
    games = count.tables["examples"]["game"]
    return Example(count.players, games[0], shows_it=False) if len(games) else None
