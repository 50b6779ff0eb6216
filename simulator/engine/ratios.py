"""The integer sums that a batch keeps, and the ways of adding an observation to them.

Every measure is a ratio, sum of *y* over sum of *n*. Games of one deal are not independent, so *y* and *n* are
added up over the deal first, and their squares and product are kept for the interval. That wait is most of the work,
so an observation skips it where it is sure to be its deal's only one.
"""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from simulator.kit import Array, Long, Record, inline_rule, rule
from simulator.kit.events import MAX_SNAGS
from simulator.kit.links import ArrayOf

WIN = 840  # one whole win: any number of joint winners up to 8 divides it
ROUNDS_FOLLOWED = 24  # for their leaders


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
    DRAWN = 21  # by card: a seat's share less a usual one if it drew it, and minus that if it only might have


PAIRED = tuple(Measure)[: Measure.HELD]  # those that a comparison follows deal by deal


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
    is_direct: bool  # whether a deal is one game, and no comparison needs its own *y* and *n*
    touched: int
    deals: int
    playing: Long
    digest: Long
    snags: Annotated[Array[SnagTally], MAX_SNAGS]


# The ledger; the ratios; the places of those that the deal in hand has touched; and `count_outcome`'s counts.
SUMS = (Ledger, ArrayOf(Ratio), ArrayOf(np.uint32), ArrayOf(np.int32))


@inline_rule
def pair_number(low: int, high: int) -> int:
    """The index of a pair of different cards."""
    return (high * (high - 1) >> 1) + low


@inline_rule
def size_of(ledger: Ledger, measure: int) -> int:
    return ledger.starts[measure + 1] - ledger.starts[measure]


@inline_rule
def slot(ledger: Ledger, measure: int, index: int) -> Any:
    """It is unsigned, which spares a check for a negative index."""
    if not 0 <= index < size_of(ledger, measure):
        raise IndexError("an event names a card, role or cause that the game does not declare")
    return np.uint32(ledger.starts[measure] + index)


@inline_rule
def add_deal(ratio: Ratio, y: int, n: int) -> None:
    ratio.deals += n > 0
    ratio.y += y
    ratio.n += n
    ratio.yy += y * y
    ratio.yn += y * n
    ratio.nn += n * n


@inline_rule
def observe_some(sums: Any, measure: int, index: int, y: int, n: int) -> None:
    """Add `n` observations, at least one, to the deal in hand."""
    ledger, ratios, touched, _ = sums
    place = slot(ledger, measure, index)
    ratio = ratios[place]
    touched[np.uint32(ledger.touched)] = place
    ledger.touched += ratio.deal_n == 0
    ratio.deal_y += y
    ratio.deal_n += n


@inline_rule
def observe(sums: Any, measure: int, index: int, y: int) -> None:
    observe_some(sums, measure, index, y, 1)


@inline_rule
def observe_once(sums: Any, measure: int, index: int, y: int) -> None:
    """`observe`, for a ratio that has one observation a game at most."""
    ledger, ratios, _, _ = sums
    if ledger.is_direct:
        add_deal(ratios[slot(ledger, measure, index)], y, 1)
    else:
        observe(sums, measure, index, y)


@inline_rule
def outcomes_for(sums: Any, winners: int) -> int:
    """Where the counts start for a seat that is one of so many winners, or with 0, for one that lost."""
    return winners * len(sums[1])


@inline_rule
def count_outcome(sums: Any, place: int) -> None:
    """A win share that is its deal's only observation is just counted, until `close_batch`."""
    sums[3][np.uint64(place)] += 1


@rule
def close_deal(sums: Any, by_deal: np.ndarray) -> None:
    ledger, ratios, touched, _ = sums
    for entry in range(ledger.touched):
        place = touched[entry]
        ratio = ratios[place]
        add_deal(ratio, ratio.deal_y, ratio.deal_n)
        if len(by_deal) and place - ledger.base < by_deal.shape[1]:
            by_deal[ledger.deals, place - ledger.base, 0] = ratio.deal_y
            by_deal[ledger.deals, place - ledger.base, 1] = ratio.deal_n
        ratio.deal_y = ratio.deal_n = 0
    ledger.touched = 0
    ledger.deals += 1


@rule
def close_batch(sums: Any) -> None:
    _, ratios, _, outcomes = sums
    for winners in range(len(outcomes) // len(ratios)):
        share = WIN // winners if winners else 0
        for place in range(len(ratios)):
            deals = outcomes[outcomes_for(sums, winners) + place]
            if deals:
                ratio = ratios[place]
                ratio.deals += deals
                ratio.y += deals * share
                ratio.n += deals
                ratio.yy += deals * share * share
                ratio.yn += deals * share
                ratio.nn += deals


@rule
def turn_to_training(ledger: Ledger, training: int) -> None:
    """Each of a learned bot's trainings has a whole set of ratios."""
    last = len(ledger.starts) - 1
    shift = training * (ledger.starts[last] - ledger.base) - ledger.base
    for measure in range(last + 1):
        ledger.starts[measure] += shift
    ledger.base += shift
