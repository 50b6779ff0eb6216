"""Prices that look ahead: what each effect is likely to pay once the team has a few more Heroes.

At these prices, part of a set is worth part of its points. The model is rough:
each later Hero is picked from a few that come from the whole deck, one effect at a time.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

import numpy as np

from evenhand.kit import NONE, Array, Record, each, raw
from simulator.games.assemble.records import Against, Clause, Combine, Content, Prices

from .appraisal import Appraisal
from .conditions import Marks, mark_conditions

SCALE = 100  # prices are whole numbers, so these are in hundredths of a point
MAX_LOOKAHEAD = 8  # more Heroes to come than this are priced as this many
CARDS_SEEN = 4  # about how many Heroes a player chooses each new one from
OTHER_REASONS = 8.0  # about how many points those differ by, apart from any one effect
UNSEEN_HEROES = 2  # about how many of a rival's Heroes are hidden at any time


class Outlook(Record):
    """The bots' notes. The first two arrays go by how many Heroes are still to come."""

    prices: Annotated[Array[Prices], MAX_LOOKAHEAD + 1]
    blind_draw: Annotated[Array[float], MAX_LOOKAHEAD + 1]  # the points that an unseen Hero adds to a typical team
    marks: Marks
    work: Appraisal


def study(content: Content) -> Outlook:
    outlook = Outlook()
    deck = list(each(content.deck))
    adds = raw(content.faces)["tallies"][deck]
    ahead = np.arange(MAX_LOOKAHEAD + 1)
    mates = np.maximum(content.rules.starting_hand + content.rules.rounds - 1 - ahead, 0)
    raw(outlook.prices)["points"] = raw(content.prices.points) * SCALE
    # Rounded, or a one-point edit to any Hero would sway close calls in every game, and blur a comparison.
    blind_draw = np.full(len(ahead), np.rint(raw(content.prices.points)[deck].mean()))
    for hero, clause in _clauses(content, deck):
        stretch = slice(clause.zero + clause.least, clause.zero + clause.most + 1)
        steps = _steps(clause, adds)
        pay = tuple(raw(content.prices.pay)[stretch].tolist())
        values = _look_ahead(pay, clause.against, tuple(map(tuple, steps.tolist())), content.players > 2)
        raw(outlook.prices)["pay"][:, stretch] = np.rint(values * SCALE)
        from_each = steps[-clause.least].mean() if clause.against == Against.NOBODY else 0.0
        typical = np.rint(mates * from_each).astype(int)
        typical = np.minimum(typical, clause.most) - clause.least
        after = np.minimum(typical[:, None] + steps[typical], len(steps) - 1)
        gain = values[ahead[:, None], after].mean(axis=1) - values[ahead, typical]
        if hero is None:
            blind_draw += gain
        else:  # the Hero may be the one drawn, or one of the team-mates that the draw helps
            blind_draw += deck.count(hero) / len(deck) * (values[ahead, after[:, deck.index(hero)]] + mates * gain)
    raw(outlook.blind_draw)[:] = blind_draw
    faces = raw(content.faces)
    raw(outlook.work.wild_tally)[:] = (faces["tallies"] - faces["tallies"][faces["hero"]]).argmax(axis=1)
    outlook.work.workings.wild = NONE
    outlook.work.workings.versions.ifs_stand = True
    mark_conditions(outlook.marks, content)
    return outlook


def _clauses(content: Content, deck: list[int]) -> Iterator[tuple[int | None, Clause]]:
    for number in sorted(set(deck)):
        hero = content.heroes[number]
        yield from ((number, hero.clauses[place]) for place in range(hero.clause_count))
    yield from ((None, content.team_scores[row].clause) for row in range(content.team_score_count))


@lru_cache(maxsize=256)  # it is half the time of loading the game, and most edits leave most clauses as they were
def _look_ahead(
    pay: tuple[int, ...], against: int, steps: tuple[tuple[int, ...], ...], several_rivals: bool
) -> np.ndarray:
    """For 0, 1, 2... Heroes to come, the expected pay at each count."""
    counts = np.arange(len(pay))[:, None]
    ours = np.minimum(counts + np.array(steps), len(pay) - 1)
    theirs = np.maximum(counts - np.array(steps), 0)
    competing = against in (Against.MOST, Against.FEWEST)
    neighbour = against >= Against.LEFT
    values = np.array(pay, float)
    if competing or neighbour:
        for _ in range(UNSEEN_HEROES):
            values = values[theirs if competing else ours].mean(axis=1)
    ahead = [values]
    for _ in range(MAX_LOOKAHEAD):
        values = values[ours].mean(axis=1) if neighbour else _with_some_choice(values[ours])
        if competing:  # against two or more rivals, it is the luckiest that has to be beaten
            values = -_with_some_choice(-values[theirs]) if several_rivals else values[theirs].mean(axis=1)
        ahead.append(values)
    return np.array(ahead)


def _steps(clause: Clause, adds: np.ndarray) -> np.ndarray:
    """At each count, how far each card of the deck would move it."""
    counts = np.arange(clause.least, clause.most + 1)[:, None]
    parts = adds[:, clause.count.first : clause.count.last + 1].astype(int)
    if clause.count.combine == Combine.ALONE:
        return np.broadcast_to(parts[:, 0], (len(counts), len(parts)))
    kinds = parts.shape[1]
    any_part = (parts > 0).any(axis=1).mean()
    if clause.count.combine == Combine.DIFFERENT:
        chance = any_part * (1 - counts.clip(0, kinds) / kinds)
    else:
        chance = np.full(counts.shape, (parts > 0).mean() * (0.8 if clause.count.combine == Combine.SETS else 1.5))
    return np.asarray((np.arange(len(parts)) + 0.5) / len(parts) < chance, dtype=int)


def _with_some_choice(outcomes: np.ndarray) -> np.ndarray:
    """Each row's mean, if the bot leans to the better cards, less what leaning costs it in other ways."""
    appeal = np.exp(np.clip((outcomes - np.median(outcomes, axis=1, keepdims=True)) / OTHER_REASONS, -20, 20))
    taken = appeal / (appeal + (CARDS_SEEN - 1) * np.minimum(appeal, CARDS_SEEN).mean(axis=1, keepdims=True))
    taken /= taken.sum(axis=1, keepdims=True)
    return np.asarray((taken * (outcomes - OTHER_REASONS * np.log(taken * outcomes.shape[1]))).sum(axis=1))
