"""What is written down of each game: its row, its trace, and the hash of its result."""

from enum import IntEnum

import numpy as np

from simulator.engine.forcing import count_hauls
from simulator.engine.referee import Brief
from simulator.kit import NONE, Result, World, each, inline_rule, rule
from simulator.kit.contest import has_rivals, lead_of
from simulator.kit.events import MAX_SCORE, Forced

_FACTOR = 0x2545F4914F6CDD1D


class Column(IntEnum):
    """A game's row. A score for each seat, a rank for each seat and the game's counters follow these."""

    LENGTH = 0
    MOVES = 1
    CAUSE = 2
    MARGIN = 3
    HALFWAY_LEADER = 4
    LEAD_CHANGES = 5
    SCORES = 6


class Trace(IntEnum):
    """What is noted of one game. After these come each seat's side, from 1, and then `CARDS`."""

    GIFT = 0  # a bit for the seat that was given a card
    CHOICES = 1  # these three are the `Forced` pick's
    FORCED_AT = 2
    FORCED_CARD = 3  # or, for a haul, minus how many were on offer
    SIDES = 4
    CARDS = 12  # for each, and for taking none: a bit for each seat that was dealt it, and `AN_OPTION`


AN_OPTION = 1 << 8  # of the forced pick
HAULED = 1 << 9  # the unit of a card's copies in the forced haul, times the hauls on offer, less its copies in them all


@inline_rule
def halfway_leader(world: World) -> int:
    halfway = world.checkpoints // 2 - 1
    return world.leaders[halfway] if 0 <= halfway < len(world.leaders) else NONE


@inline_rule
def winners_lead(world: World, result: Result, players: int) -> int:
    """How far the first-ranked seat's score is ahead of its best rival's."""
    if result.unfinished or not has_rivals(world.contest, players):
        return 0
    winner = 0
    for seat in range(1, players):
        if result.ranks[seat] < result.ranks[winner]:
            winner = seat
    return lead_of(world.contest, result.scores, players, winner)


@inline_rule
def winning_margin(world: World, lead: int) -> int:
    """Where the lowest score wins, a winner who does not have it wins by nothing."""
    return max(lead, 0) if world.contest.lowest_wins else lead


@inline_rule
def write_row(
    rows: np.ndarray, at: int, world: World, result: Result, moves: int, lead: int, players: int, counters: int
) -> None:
    game = np.uint64(at)  # which spares a check for a negative index
    rows[Column.LENGTH.value, game] = result.length
    rows[Column.MOVES.value, game] = moves
    rows[Column.CAUSE.value, game] = result.cause
    rows[Column.MARGIN.value, game] = winning_margin(world, lead)
    if world.checkpoints:
        rows[Column.HALFWAY_LEADER.value, game] = halfway_leader(world) + 1
        rows[Column.LEAD_CHANGES.value, game] = world.lead_changes
    for seat in range(players):
        if abs(result.scores[seat]) > MAX_SCORE:
            raise OverflowError("a score is beyond 100,000 either way")
        rows[Column.SCORES.value + seat, game] = result.scores[seat]
        rows[Column.SCORES.value + players + seat, game] = result.ranks[seat]
    for counter in range(counters):
        if abs(world.counters[counter]) > MAX_SCORE:
            raise OverflowError("a counter is beyond 100,000 either way")
        rows[Column.SCORES.value + 2 * players + counter, game] = world.counters[counter]


@inline_rule
def hash_step(value: int, more: int) -> int:
    """One step of a polynomial hash, which wraps round in compiled code."""
    return (value + more) * _FACTOR


@inline_rule
def result_hash(result: Result, moves: int, players: int) -> int:
    value = hash_step(1, (moves << 32) + result.length)
    for seat in range(players):
        value = hash_step(value, result.scores[seat] * 16 + result.ranks[seat])
    return value


@inline_rule
def _write_haul(traces: np.ndarray, at: int, forced: Forced, none: int) -> None:
    """A smaller haul is made up to the others' size with "no card"."""
    hauls = forced.hauls
    many = count_hauls(hauls)
    traces[at, Trace.FORCED_CARD.value] = -many
    for place in range(hauls.cards.size):
        share = HAULED * (many * (hauls.moves.cards[place] == forced.card) - 1)
        traces[at, Trace.CARDS.value + hauls.cards.cards[place]] += share
        traces[at, Trace.CARDS.value + none] -= share


@rule
def write_trace(traces: np.ndarray, at: int, world: World, brief: Brief) -> None:
    for seat in range(world.players):
        traces[at, Trace.SIDES.value + seat] = world.seats[seat].side + 1
        for card in each(world.seats[seat].dealt):
            traces[at, Trace.CARDS.value + card] |= 1 << seat
    traces[at, Trace.GIFT.value] = world.swap.given << world.swap.seat
    forced = world.forced
    traces[at, Trace.CHOICES.value] = min(forced.choices, 2**15 - 1)
    if brief.forcing.wanted:
        traces[at, Trace.FORCED_AT.value] = min(forced.at, 2**15 - 1)
        traces[at, Trace.FORCED_CARD.value] = forced.card
        if forced.at != NONE and forced.hauls.cards.size:
            _write_haul(traces, at, forced, brief.forcing.cards)
        elif forced.at != NONE:
            for card in each(forced.options):
                traces[at, Trace.CARDS.value + card] |= AN_OPTION
