"""Folding a finished game's events into one row and into integer sums, in compiled code.

Every measure is a ratio, sum of *y* over sum of *n*. Games of one deal are not independent, so *y* and *n* are
added up over the deal first, and their squares and product are kept for the interval.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from simulator.game import Game
from simulator.kit import NONE, Array, Long, Pile, Record, Result, World, contains, each, inline_rule, rule
from simulator.kit.chance import mix
from simulator.referee import Plan, make_count_players

WIN = 840  # one whole win: any number of joint winners up to 8 divides it
MAX_SCORE = 100_000  # keeps a part's sums of squares inside 64 bits
_ENDINGS = 4096
_MOST_OBSERVED = 24
_FACTOR = 0x2545F4914F6CDD1D


class Measure(IntEnum):
    """*y* is a win share, in units of `WIN`, except for `KEPT` and from `SCORE` to `COUNTER`."""

    SEAT = 0
    STRATEGY = 1
    ROLE = 2
    DEALT = 3  # by card
    HALFWAY = 4  # the seat that led alone at halfway
    SCORE = 5  # by seat
    LENGTH = 6
    MARGIN = 7
    SHARED_WIN = 8
    TIEBREAK = 9
    LEAD_CHANGES = 10
    COUNTER = 11
    HELD = 12  # by card
    PAIR = 13  # by `pair_number`, for two cards dealt to one seat
    MATCHUP = 14  # by side * sides + the rival's side; in a mirror match, only for the earlier seat
    DEALT_TO_SEAT = 15  # by card * players + seat
    PASSED_OVER = 16  # by card
    KEPT = 17  # by card: whether the seat it was dealt to held it at the end
    CAUSE = 18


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


class Ratio(Record):
    deals: Long
    y: Long
    n: Long
    yy: Long
    yn: Long
    nn: Long
    deal_y: Long
    deal_n: Long


class Observed(Record):
    place: int
    y: int
    n: int


class Ending(Record):
    """What one way for a game to end adds to the sums, and how often it has come again."""

    repeats: Long
    size: int
    observed: Annotated[Array[Observed], _MOST_OBSERVED]


class Ledger(Record):
    """Where each measure's ratios start, and the running state of a batch.

    A small game ends in few ways. So an ending that comes again is only counted, and `settle` adds them all up.
    """

    starts: Annotated[Array[int], len(Measure) + 1]
    touched: int
    deals: int
    playing: Long
    digest: Long
    keys: Annotated[Array[Long], _ENDINGS]
    endings: Annotated[Array[Ending], _ENDINGS]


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
def observe(sums: Any, measure: int, index: int, y: int) -> None:
    """Add one observation to the deal in hand."""
    ledger, ratios, touched = sums
    place = slot(ledger, measure, index)
    ratio = ratios[place]
    touched[ledger.touched] = place
    ledger.touched += ratio.deal_n == 0
    ratio.deal_y += y
    ratio.deal_n += 1


@inline_rule
def add_deals(ratio: Ratio, y: int, n: int, deals: int) -> None:
    ratio.deals += deals
    ratio.y += deals * y
    ratio.n += deals * n
    ratio.yy += deals * y * y
    ratio.yn += deals * y * n
    ratio.nn += deals * n * n


@rule
def close_deal(sums: Any, by_deal: np.ndarray) -> None:
    ledger, ratios, touched = sums
    for entry in range(ledger.touched):
        ratio = ratios[touched[entry]]
        add_deals(ratio, ratio.deal_y, ratio.deal_n, 1)
        if len(by_deal) and touched[entry] < by_deal.shape[1]:
            by_deal[ledger.deals, touched[entry], 0] = ratio.deal_y
            by_deal[ledger.deals, touched[entry], 1] = ratio.deal_n
        ratio.deal_y = ratio.deal_n = 0
    ledger.touched = 0
    ledger.deals += 1


@rule
def remember(sums: Any, key: int) -> None:
    """Keep what the deal in hand adds, if it is little and there is room."""
    ledger, ratios, touched = sums
    if ledger.keys[_place_of(key)] == 0 and ledger.touched <= _MOST_OBSERVED:
        ending = ledger.endings[_place_of(key)]
        ledger.keys[_place_of(key)], ending.size = key, ledger.touched
        for entry in range(ledger.touched):
            observed, ratio = ending.observed[entry], ratios[touched[entry]]
            observed.place, observed.y, observed.n = touched[entry], ratio.deal_y, ratio.deal_n


@rule
def settle(sums: Any) -> None:
    """Add up the endings that came again. Call it before reading the sums."""
    ledger, ratios, _ = sums
    for place in range(_ENDINGS):
        ending = ledger.endings[place]
        if ledger.keys[place]:
            for entry in range(ending.size):
                observed = ending.observed[entry]
                add_deals(ratios[observed.place], observed.y, observed.n, ending.repeats)
            ending.repeats = 0


@inline_rule
def _place_of(key: int) -> int:
    return key >> 52 & _ENDINGS - 1


@inline_rule
def halfway_leader(world: World) -> int:
    halfway = world.checkpoints // 2 - 1
    return world.leaders[halfway] if 0 <= halfway < len(world.leaders) else NONE


@inline_rule
def winning_margin(result: Result, players: int) -> int:
    """The first-ranked seat's score less the best of the other scores."""
    winner, best = 0, result.ranks[0]
    for seat in range(1, players):
        winner, best = seat if result.ranks[seat] < best else winner, min(result.ranks[seat], best)
    runner_up = result.scores[winner] if players == 1 else -MAX_SCORE
    for seat in range(players):
        runner_up = max(runner_up, result.scores[seat] - 2 * MAX_SCORE * (seat == winner))
    return result.scores[winner] - runner_up


@inline_rule
def write_row(rows: np.ndarray, at: int, world: World, result: Result, moves: int, players: int, counters: int) -> None:
    game = np.uint64(at)  # which spares a check for a negative index
    rows[Column.LENGTH.value, game] = result.length
    rows[Column.MOVES.value, game] = moves
    rows[Column.CAUSE.value, game] = result.cause
    rows[Column.MARGIN.value, game] = 0 if result.unfinished else winning_margin(result, players)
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
def fold(value: int, more: int) -> int:
    """One step of a polynomial hash, which wraps round in compiled code."""
    return (value + more) * _FACTOR


@inline_rule
def result_hash(result: Result, moves: int, players: int) -> int:
    value = fold(1, (moves << 32) + result.length)
    for seat in range(players):
        value = fold(value, result.scores[seat] * 16 + result.ranks[seat])
    return value


@inline_rule
def fold_pile(value: int, pile: Pile) -> int:
    for card in each(pile):
        value = fold(value, card)
    return value


@inline_rule
def ending_key(value: int, world: World, result: Result, players: int, counters: int) -> int:
    """Fold all else that `tally_game` reads into a result's hash."""
    value = fold(value, result.cause)
    if world.checkpoints:
        value = fold(value, 1 + world.lead_changes << 8 | halfway_leader(world) + 1)
    for counter in range(counters):
        value = fold(value, world.counters[counter])
    for seat in range(players):
        events = world.seats[seat]
        rare = events.side + 1 << 16 | events.roles.size << 8 | events.passed_over.size
        value = fold(value, rare << 24 | events.held.size << 8 | events.dealt.size)
        value = fold_pile(fold_pile(value, events.dealt), events.held)
        if rare:
            value = fold_pile(fold_pile(value, events.roles), events.passed_over)
    return value | 1


@rule
def tally_cards(sums: Any, world: World, seat: int, share: int) -> None:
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
    for card in each(events.held):
        observe(sums, Measure.HELD, card, share)
    for card in each(events.passed_over):
        observe(sums, Measure.PASSED_OVER, card, share)


@rule
def tally_matchups(sums: Any, world: World, seat: int, share: int, sides: int) -> None:
    side = world.seats[seat].side
    for rival in range(world.players):
        against = world.seats[rival].side
        if side != NONE and against != NONE and (side != against or seat < rival):
            observe(sums, Measure.MATCHUP, side * sides + against, share)


@rule
def tally_game(sums: Any, world: World, result: Result, seated: np.ndarray, plan: Plan) -> None:
    """Add a finished game to the deal in hand."""
    winners, leader = 0, halfway_leader(world)
    for seat in range(world.players):
        winners += result.ranks[seat] == 1
    if winners == 0:
        raise RuntimeError("no seat has rank 1")
    win = WIN // winners
    for seat in range(world.players):
        share = win * (result.ranks[seat] == 1)
        observe(sums, Measure.SEAT, seat, share)
        observe(sums, Measure.STRATEGY, seated[seat], share)
        observe(sums, Measure.SCORE, seat, result.scores[seat])
        for which in each(world.seats[seat].roles):
            observe(sums, Measure.ROLE, which, share)
        if seat == leader:
            observe(sums, Measure.HALFWAY, 0, share)
        tally_cards(sums, world, seat, share)
        if plan.sides:
            tally_matchups(sums, world, seat, share, plan.sides)
    margin = winning_margin(result, world.players)
    observe(sums, Measure.LENGTH, 0, result.length)
    observe(sums, Measure.MARGIN, 0, margin)
    observe(sums, Measure.SHARED_WIN, 0, winners > 1)
    observe(sums, Measure.TIEBREAK, 0, winners == 1 and margin == 0)
    observe(sums, Measure.CAUSE, result.cause, 1)
    if world.checkpoints:
        observe(sums, Measure.LEAD_CHANGES, 0, world.lead_changes)
    for counter in range(plan.counters):
        observe(sums, Measure.COUNTER, counter, world.counters[counter])


@rule
def mark_dealt(dealt_to: np.ndarray, at: int, world: World) -> None:
    for seat in range(world.players):
        for card in each(world.seats[seat].dealt):
            dealt_to[at, card] |= 1 << seat
    dealt_to[at, dealt_to.shape[1] - 1] = world.swap.given << world.swap.seat


def make_record_game(game: Game) -> Callable[..., None]:
    """A rule that writes down the game that the ledger says is being played, at place `at` of its batch."""
    count_players, counters = make_count_players(game), len(game.counters)

    @inline_rule
    def record_game(
        rows: np.ndarray, sums: Any, by_deal: np.ndarray, dealt_to: np.ndarray, at: int, plan: Plan, world: World,
        result: Result, moves: int, seated: np.ndarray, last_of_deal: bool,
    ) -> None:  # fmt: skip
        ledger, players = sums[0], count_players(plan)
        write_row(rows, at, world, result, moves, players, counters)
        key = result_hash(result, moves, players)
        ledger.digest += mix(key, ledger.playing)  # a sum, which no batching can change
        alone = plan.games_per_deal == 1 and len(by_deal) == 0
        if alone:
            key = ending_key(key, world, result, players, counters)
            if ledger.keys[_place_of(key)] == key:
                ledger.endings[_place_of(key)].repeats += 1
                return
        if not result.unfinished:
            tally_game(sums, world, result, seated, plan)
        if len(dealt_to):
            mark_dealt(dealt_to, at, world)
        if alone:
            remember(sums, key)
        if last_of_deal:
            close_deal(sums, by_deal)

    return record_game
