"""Prices that look ahead: what each effect is likely to pay once the team has a few more Heroes.

Bots score a team with the rules' own scoring, but at these prices, so two of a set are worth part of the set. The
model is rough: each later Hero comes from the whole deck, and half the time the bot gets the better of two.
"""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from simulator.games.assemble.records import Against, Clause, Combine, Content, Prices
from simulator.kit import Array, Record, each, raw

SCALE = 100  # prices are whole numbers, so these are in hundredths of a point
MAX_LOOKAHEAD = 8  # more Heroes to come than this are priced as this many
UNSEEN_HEROES = 2  # about how many of a rival's Heroes are hidden at any time


class Outlook(Record):
    prices: Annotated[Array[Prices], MAX_LOOKAHEAD + 1]  # by how many Heroes are still to come
    blind_draw: Annotated[Array[int], MAX_LOOKAHEAD + 1]  # an average Hero's own score


def study(content: Content) -> Outlook:
    outlook, deck, rules = Outlook(), list(each(content.deck)), content.rules
    adds = raw(content.faces)["tallies"][deck]
    points, pay = raw(outlook.prices)["points"], raw(outlook.prices)["pay"]
    points[:] = raw(content.prices.points) * SCALE
    blind_draw = np.full(MAX_LOOKAHEAD + 1, points[0, deck].mean())
    for hero, clause in _clauses(content, deck):
        stretch = slice(clause.zero + clause.least, clause.zero + clause.most + 1)
        values = _look_ahead(raw(content.prices.pay)[stretch] * float(SCALE), clause, adds, content.players)
        pay[:, stretch] = np.rint(values[: MAX_LOOKAHEAD + 1])
        if hero is not None:
            own = raw(content.faces)["tallies"][hero, clause.count.first] - clause.count.own
            start = own if clause.count.combine == Combine.ALONE else 0
            whole_game = values[min(rules.starting_hand + rules.rounds - 1, MAX_LOOKAHEAD)]
            blind_draw += deck.count(hero) / len(deck) * whole_game[min(start, clause.most) - clause.least]
    raw(outlook.blind_draw)[:] = np.rint(blind_draw)
    return outlook


def _clauses(content: Content, deck: list[int]) -> Iterator[tuple[int | None, Clause]]:
    for number in sorted(set(deck)):
        hero = content.heroes[number]
        yield from ((number, hero.clauses[place]) for place in range(hero.clause_count))
    yield from ((None, content.team_scores[row].clause) for row in range(content.team_score_count))


def _look_ahead(pay: np.ndarray, clause: Clause, adds: np.ndarray, players: int) -> np.ndarray:
    """For 0, 1, 2... Heroes to come, the expected pay at each count."""
    counts = np.arange(len(pay))[:, None]
    steps = _steps(clause, adds, counts)
    ours, theirs = np.minimum(counts + steps, len(pay) - 1), np.maximum(counts - steps, 0)
    competing, neighbour = clause.against in (Against.MOST, Against.FEWEST), clause.against >= Against.LEFT
    values = pay
    for _ in range(UNSEEN_HEROES if competing or neighbour else 0):
        values = values[theirs if competing else ours].mean(axis=1)
    ahead = [values]
    for _ in range(MAX_LOOKAHEAD):
        values = values[ours].mean(axis=1) if neighbour else _with_some_choice(values[ours])
        if competing:  # against two or more rivals, it is the luckiest that has to be beaten
            values = -_with_some_choice(-values[theirs]) if players > 2 else values[theirs].mean(axis=1)
        ahead.append(values)
    return np.array(ahead)


def _steps(clause: Clause, adds: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """At each count, how far each card of the deck would move it."""
    parts = adds[:, clause.count.first : clause.count.last].astype(int)
    if clause.count.combine == Combine.ALONE:
        return np.broadcast_to(parts[:, 0], (len(counts), len(parts)))
    kinds, any_part = parts.shape[1], (parts > 0).any(axis=1).mean()
    if clause.count.combine == Combine.DIFFERENT:
        chance = any_part * (1 - (counts + clause.least).clip(0, kinds) / kinds)
    else:
        chance = np.full(counts.shape, (parts > 0).mean() * (0.8 if clause.count.combine == Combine.SETS else 1.5))
    return np.asarray((np.arange(len(parts)) + 0.5) / len(parts) < chance, dtype=int)


def _with_some_choice(outcomes: np.ndarray) -> np.ndarray:
    """Each row's mean, if half the time the better of two is taken."""
    cards = outcomes.shape[1]
    chance_best = (2 * np.arange(cards) + 1) / cards**2
    return np.asarray((np.sort(outcomes, axis=1) * (0.5 / cards + 0.5 * chance_best)).sum(axis=1))
