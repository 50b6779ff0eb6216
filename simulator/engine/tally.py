"""Turning a finished game's events into one row and into integer sums, in compiled code.

Every measure is a ratio, sum of *y* over sum of *n*. Games of one deal are not independent, so *y* and *n* are
added up over the deal first, and their squares and product are kept for the interval.
"""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from simulator.engine.referee import Brief
from simulator.engine.seating import deal_of, training_of, turn_of
from simulator.kit import (
    NONE,
    Array,
    Long,
    Pile,
    Record,
    Result,
    World,
    add,
    contains,
    each,
    inline_rule,
    rule,
    scratch,
)
from simulator.kit.chance import mix
from simulator.kit.contest import count_winners, has_rivals, lead_of, team_of
from simulator.kit.events import MAX_CARDS, MAX_SCORE, MAX_SNAGS
from simulator.kit.links import ArrayOf, Link
from simulator.kit.sets import has, members, only

WIN = 840  # one whole win: any number of joint winners up to 8 divides it
ROUNDS_FOLLOWED = 24  # for their leaders
_LARGE_HAND = 4
_BITS = 32
_FACTOR = 0x2545F4914F6CDD1D


class Measure(IntEnum):
    """*y* is a win share, in units of `WIN`, except for `KEPT`, `CAUSE` and from `SCORE` to `PICK`."""

    SEAT = 0
    STRATEGY = 1
    ROLE = 2
    DEALT = 3  # by card
    HALFWAY = 4  # the seat or team that led alone at halfway
    SCORE = 5  # by seat
    LENGTH = 6
    MARGIN = 7
    SHARED_WIN = 8
    TIEBREAK = 9
    LEAD_CHANGES = 10
    COUNTER = 11
    PICK = 12  # by card: the times that it was chosen, of those that it was offered
    MATCHUP = 13  # by side * sides + the rival's side; in a mirror match, only for the earlier seat
    HELD = 14  # by card, however many copies the seat has
    PAIR = 15  # by `pair_number`, for two cards dealt to one seat
    DEALT_TO_SEAT = 16  # by card * players + seat
    PASSED_OVER = 17  # by card
    KEPT = 18  # by card: whether the seat it was dealt to held it at the end
    CAUSE = 19
    LEADER = 20  # by checkpoint: the seat or team that led alone


PAIRED = tuple(Measure)[: Measure.HELD]  # those that a comparison follows deal by deal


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
    FORCED_CARD = 3
    SIDES = 4
    CARDS = 12  # for each, and for taking none: a bit for each seat that was dealt it, and `AN_OPTION`


AN_OPTION = 1 << 8  # of the forced pick


class Ratio(Record):
    deals: Long
    y: Long
    n: Long
    yy: Long
    yn: Long
    nn: Long
    deal_y: Long
    deal_n: Long


class SnagTally(Record):
    games: Long  # in which it happened at least once
    first: Long  # of those, from 1


class Ledger(Record):
    """Where each measure's ratios start, and the running state of a batch."""

    starts: Annotated[Array[int], len(Measure) + 1]
    base: int  # how far `starts` have been moved, to the ratios of the training that is playing
    touched: int
    deals: int
    playing: Long
    digest: Long
    snags: Annotated[Array[SnagTally], MAX_SNAGS]


@inline_rule
def pair_number(low: int, high: int) -> int:
    """The index of a pair of different cards."""
    return (high * (high - 1) >> 1) + low


@inline_rule
def slot(ledger: Ledger, measure: int, index: int) -> int:
    place = ledger.starts[measure] + index
    if index < 0 or place >= ledger.starts[measure + 1]:
        raise IndexError("an event names a card, role or cause that the game does not declare")
    return place


@inline_rule
def observe_some(sums: Any, measure: int, index: int, y: int, n: int) -> None:
    """Add `n` observations, at least one, to the deal in hand."""
    ledger, ratios, touched, _ = sums
    place = slot(ledger, measure, index)
    ratio = ratios[place]
    touched[ledger.touched] = place
    ledger.touched += ratio.deal_n == 0
    ratio.deal_y += y
    ratio.deal_n += n


@inline_rule
def observe(sums: Any, measure: int, index: int, y: int) -> None:
    observe_some(sums, measure, index, y, 1)


@rule
def close_deal(sums: Any, by_deal: np.ndarray) -> None:
    ledger, ratios, touched, _ = sums
    for entry in range(ledger.touched):
        ratio = ratios[touched[entry]]
        y, n = ratio.deal_y, ratio.deal_n
        ratio.deals += 1
        ratio.y += y
        ratio.n += n
        ratio.yy += y * y
        ratio.yn += y * n
        ratio.nn += n * n
        if len(by_deal) and touched[entry] - ledger.base < by_deal.shape[1]:
            by_deal[ledger.deals, touched[entry] - ledger.base, 0] = y
            by_deal[ledger.deals, touched[entry] - ledger.base, 1] = n
        ratio.deal_y = ratio.deal_n = 0
    ledger.touched = 0
    ledger.deals += 1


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
def observe_alone(sums: Any, at: int, y: int) -> None:
    """Add an observation that is its deal's only one, and so need not wait for the deal to close."""
    _, ratios, _, zeros = sums
    place = np.uint64(at)  # which spares a check for a negative index
    if y == 0:  # most are, and a small array stays in the processor's cache
        zeros[place] += 1
        return
    ratio = ratios[place]
    ratio.deals += 1
    ratio.y += y
    ratio.n += 1
    ratio.yy += y * y
    ratio.yn += y
    ratio.nn += 1


@rule
def close_batch(sums: Any) -> None:
    _, ratios, _, zeros = sums
    for place in range(len(ratios)):
        if zeros[place]:
            ratio = ratios[place]
            ratio.deals += zeros[place]
            ratio.n += zeros[place]
            ratio.nn += zeros[place]


class _Cards(Record):
    words: Annotated[Array[Long], MAX_CARDS // _BITS]


class _Hand(Record):
    cards: Annotated[Pile, 128]


@inline_rule
def _include(cards: _Cards, card: int) -> None:
    cards.words[card // _BITS] |= only(card % _BITS)


@rule
def are_dealt_once(world: World) -> bool:
    """Whether no card was dealt twice in a game, as in one with a standard pack."""
    seen = scratch(_Cards)
    for seat in range(world.players):
        for card in each(world.seats[seat].dealt):
            if not 0 <= card < MAX_CARDS or has(seen.words[card // _BITS], card % _BITS):
                return False
            _include(seen, card)
    return True


@rule
def tally_dealt_once(sums: Any, world: World, seat: int, share: int) -> None:
    """As `tally_dealt`, and far quicker for a large hand, where a deal is one game and `are_dealt_once`."""
    events = world.seats[seat]
    ledger = sums[0]
    hand, held, lower = scratch(_Cards), scratch(_Cards), scratch(_Hand)
    for card in each(events.dealt):
        _include(hand, card)
    for card in each(events.held):
        _include(held, card)
    for word in range(len(hand.words)):
        for bit in members(hand.words[word]):
            card = word * _BITS + bit
            observe(sums, Measure.DEALT, card, share)
            observe_alone(sums, slot(ledger, Measure.DEALT_TO_SEAT, card * world.players + seat), share)
            observe_alone(sums, slot(ledger, Measure.KEPT, card), has(held.words[word], bit))
            pairs = ledger.starts[Measure.PAIR.value] + pair_number(0, card)
            for other in each(lower.cards):
                observe_alone(sums, pairs + other, share)
            add(lower.cards, card)


@rule
def tally_dealt(sums: Any, world: World, seat: int, share: int) -> None:
    events = world.seats[seat]
    for place in range(events.dealt.size):
        card = events.dealt.cards[place]
        observe(sums, Measure.DEALT, card, share)
        observe(sums, Measure.DEALT_TO_SEAT, card * world.players + seat, share)
        observe(sums, Measure.KEPT, card, contains(events.held, card))
        for earlier in range(place):
            other = events.dealt.cards[earlier]
            if other != card:
                observe(sums, Measure.PAIR, pair_number(min(card, other), max(card, other)), share)


@rule
def tally_held(sums: Any, held: Pile, share: int) -> None:
    seen = scratch(_Cards)
    for card in each(held):
        if not 0 <= card < MAX_CARDS or not has(seen.words[card // _BITS], card % _BITS):
            observe(sums, Measure.HELD, card, share)
            _include(seen, card)


@inline_rule
def tally_picks(sums: Any, world: World) -> None:
    starts = sums[0].starts
    for card in range(starts[Measure.PICK.value + 1] - starts[Measure.PICK.value]):
        picks = world.picks[card]
        if picks.offered > picks.offered_before:
            times = picks.offered - picks.offered_before
            observe_some(sums, Measure.PICK, card, min(picks.chosen - picks.chosen_before, times), times)
            picks.offered_before = picks.offered
        picks.chosen_before = picks.chosen


@rule
def tally_cards(sums: Any, world: World, seat: int, share: int, dealt_once: bool) -> None:
    events = world.seats[seat]
    if dealt_once:
        tally_dealt_once(sums, world, seat, share)
    elif events.dealt.size:
        tally_dealt(sums, world, seat, share)
    if events.held.size:
        tally_held(sums, events.held, share)
    for card in each(events.passed_over):
        observe(sums, Measure.PASSED_OVER, card, share)


@rule
def tally_matchups(sums: Any, world: World, seat: int, share: int, sides: int) -> None:
    side = world.seats[seat].side
    for rival in range(world.players):
        against = world.seats[rival].side
        rivals = team_of(world.contest, seat) != team_of(world.contest, rival)
        if rivals and side != NONE and against != NONE and (side != against or seat < rival):
            observe(sums, Measure.MATCHUP, side * sides + against, share)


@rule
def tally_game(sums: Any, world: World, result: Result, lead: int, seated: np.ndarray, brief: Brief) -> None:
    """Add a finished game to the deal in hand. Each seat of a team has the whole of its team's share."""
    winners = count_winners(world.contest, result.ranks, world.players)
    leader = halfway_leader(world)
    if winners == 0 and world.contest.teams != 1:
        raise RuntimeError("no seat has rank 1")
    win = WIN // max(winners, 1)
    dealt_once = brief.games_per_deal == 1 and world.seats[0].dealt.size >= _LARGE_HAND and are_dealt_once(world)
    for seat in range(world.players):
        share = win if result.ranks[seat] == 1 else 0
        observe(sums, Measure.SEAT, seat, share)
        observe(sums, Measure.STRATEGY, seated[seat], share)
        observe(sums, Measure.SCORE, seat, result.scores[seat])
        for which in each(world.seats[seat].roles):
            observe(sums, Measure.ROLE, which, share)
        if seat == leader:
            observe(sums, Measure.HALFWAY, 0, share)
        tally_cards(sums, world, seat, share, dealt_once)
        if brief.sides:
            tally_matchups(sums, world, seat, share, brief.sides)
    observe(sums, Measure.LENGTH, 0, result.length)
    observe(sums, Measure.MARGIN, 0, winning_margin(world, lead))
    observe(sums, Measure.SHARED_WIN, 0, winners > 1)
    observe(sums, Measure.TIEBREAK, 0, winners == 1 and lead == 0)
    observe(sums, Measure.CAUSE, result.cause, 1)
    if world.checkpoints:
        observe(sums, Measure.LEAD_CHANGES, 0, world.lead_changes)
        for stage in range(min(world.checkpoints, ROUNDS_FOLLOWED)):
            if world.leaders[stage] != NONE:
                observe(sums, Measure.LEADER, stage, win if result.ranks[world.leaders[stage]] == 1 else 0)
    for counter in range(brief.counters):
        observe(sums, Measure.COUNTER, counter, world.counters[counter])


@rule
def tally_snags(ledger: Ledger, world: World, declared: int) -> None:
    for number in range(MAX_SNAGS):
        if world.snags[number]:
            if number >= declared:
                raise IndexError("a rule names a snag that the game does not declare")
            snag = ledger.snags[number]
            if snag.games == 0:
                snag.first = ledger.playing + 1
            snag.games += 1


@rule
def write_trace(traces: np.ndarray, at: int, world: World, brief: Brief) -> None:
    for seat in range(world.players):
        traces[at, Trace.SIDES.value + seat] = world.seats[seat].side + 1
        for card in each(world.seats[seat].dealt):
            traces[at, Trace.CARDS.value + card] |= 1 << seat
    traces[at, Trace.GIFT.value] = world.swap.given << world.swap.seat
    if brief.forcing.wanted:
        forced = world.forced
        traces[at, Trace.CHOICES.value] = min(forced.choices, 2**15 - 1)
        traces[at, Trace.FORCED_AT.value] = min(forced.at, 2**15 - 1)
        traces[at, Trace.FORCED_CARD.value] = forced.card
        if forced.at != NONE:
            for card in each(forced.options):
                traces[at, Trace.CARDS.value + card] |= AN_OPTION


@rule
def turn_to_training(ledger: Ledger, training: int) -> None:
    """Each of a learned bot's trainings has a whole set of ratios."""
    last = len(ledger.starts) - 1
    shift = training * (ledger.starts[last] - ledger.base) - ledger.base
    for measure in range(last + 1):
        ledger.starts[measure] += shift
    ledger.base += shift


@inline_rule
def _record_game(
    rows: np.ndarray, sums: Any, by_deal: np.ndarray, traces: np.ndarray, at: int, brief: Brief, world: World,
    result: Result, moves: int, seated: np.ndarray,
) -> None:  # fmt: skip
    """Write down the game that the ledger says is being played, at place `at` of its batch."""
    ledger = sums[0]
    players = brief.players
    lead = winners_lead(world, result, players)
    write_row(rows, at, world, result, moves, lead, players, brief.counters)
    ledger.digest += mix(result_hash(result, moves, players), ledger.playing)  # a sum, which no batching changes
    if brief.trainings:
        turn_to_training(ledger, training_of(deal_of(ledger.playing, brief.games_per_deal)))
    if not result.unfinished:
        tally_game(sums, world, result, lead, seated, brief)
    if world.snagged:
        tally_snags(ledger, world, brief.snags)
    tally_picks(sums, world)
    if at < len(traces):
        write_trace(traces, at, world, brief)
    if turn_of(ledger.playing + 1, brief.games_per_deal) == 0 or at + 1 == rows.shape[1]:
        close_deal(sums, by_deal)
    if at + 1 == rows.shape[1]:
        close_batch(sums)


SUMS = (Ledger, ArrayOf(Ratio), ArrayOf(np.uint32), ArrayOf(np.int32))
_OUTPUTS = (ArrayOf(np.int32, 2), SUMS, ArrayOf(np.int32, 3), ArrayOf(np.int16, 2))
RECORD_GAME = Link("record_game", _record_game, (*_OUTPUTS, int, Brief, World, Result, int, ArrayOf(np.int8)))
