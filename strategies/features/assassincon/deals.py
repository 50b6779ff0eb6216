"""The ways to give the colours that a seat has not seen to the other seats and the Dummies, and how well each fits.

What is found here is hard to predict, so it is held in sets, and loops are of the same length whoever is asking.
"""

from typing import Annotated

from evenhand import kit
from evenhand.kit import Array, Record, inline_rule, scratch
from evenhand.kit.sets import has, members, only, size
from simulator.games.assassincon.records import COLOURS, Attempt, Content, Hunt, Seat, Table
from simulator.games.assassincon.ring import in_reach

from .notes import CERTAIN, FAINTEST, LANES, MAX_DEALS, MAX_UNSEEN, Doubt, Notes, Tally
from .trail import Span, during, follow_trail, span_of


class ByColour(Record):
    colours: Annotated[Array[float], COLOURS]


class Belief(Record):
    seats: Annotated[Array[ByColour], COLOURS]  # the chance that each seat is each colour
    strangers: int  # the set of seats whose colours have not been shown
    unseen: int  # and the set of colours that they could be


class Deals(Record):
    evidence: Tally
    odds: Annotated[Array[float], MAX_DEALS]
    possible: int  # the set of those that fit the attempts made


@inline_rule
def colours_of(mine: Seat, belief: Belief, seat: int) -> int:
    """The set of colours that a seat could be."""
    seen = only(mine.seen[seat] + 1) >> 1  # empty for `NONE`
    return seen | belief.unseen * has(belief.strangers, seat)


@inline_rule
def _first_claim(belief: Belief, seat: int) -> int:
    """That a seat is the lowest colour that it could be. The claims for its other colours follow."""
    claim = MAX_UNSEEN * size(belief.strangers & only(seat) - 1)
    return claim if has(belief.strangers, seat) else CERTAIN


@inline_rule
def _add_evidence(evidence: Tally, deals: Tally, amount: int) -> None:
    kit.accumulate(evidence.rows[0], deals.rows[0], amount)
    kit.accumulate(evidence.rows[1], deals.rows[1], amount)
    kit.accumulate(evidence.rows[2], deals.rows[2], amount)


@inline_rule
def temper(doubt: Doubt, evidence: int) -> int:
    """What is left of the evidence for a chase, given that there may be no chase to see."""
    within = max(-FAINTEST, min(evidence, FAINTEST))
    return doubt.left[FAINTEST + within] + max(evidence - FAINTEST, 0)


@inline_rule
def _evidence(notes: Notes, hunt: Hunt, span: Span, pair: int, wary: bool) -> int:
    evidence = during(span, pair)
    if not wary:
        return evidence
    struck = notes.held_back * (hunt.attempt == Attempt.KILL)  # the trail is read as if nobody had struck
    return temper(notes.doubt_of_one, evidence - struck)


@inline_rule
def weigh_deals(
    table: Table, mine: Seat, content: Content, notes: Notes, belief: Belief, deals: Deals, wary: bool
) -> None:
    """What speaks for a pair of colours speaks for each deal that gives them to a hunt's two seats."""
    follow_trail(table, content, notes)
    by_strangers = 0
    of_strangers = 0
    attempted = 0
    for number in range(table.hunt_count):
        hunt = table.hunts[number]
        begun = hunt.until > hunt.since
        by_strangers |= (begun & has(belief.strangers, hunt.pursuer)) << number
        of_strangers |= (begun & has(belief.strangers, hunt.target)) << number
        attempted |= (hunt.attempt != Attempt.NOT_MADE) << number
    evidence = scratch(Tally)  # apart from the deals, so that it can stay in a register
    for number in members(by_strangers & of_strangers):
        _weigh_two_strangers(notes, table.hunts[number], belief, evidence, wary)
    for number in members(by_strangers ^ of_strangers):
        _weigh_one_stranger(mine, notes, table.hunts[number], belief, evidence, wary)
    kit.copy_into(deals.evidence, evidence)
    deals.possible = notes.dealing[size(belief.unseen)]
    for number in members(attempted & (by_strangers | of_strangers)):
        deals.possible &= _fitting(table, mine, content, notes, table.hunts[number], belief)


@inline_rule
def _weigh_two_strangers(notes: Notes, hunt: Hunt, belief: Belief, evidence: Tally, wary: bool) -> None:
    first = _first_claim(belief, hunt.pursuer)
    for_target = _first_claim(belief, hunt.target)
    span = span_of(notes, hunt)
    for chaser in members(belief.unseen):
        along_with = notes.claims[first].along_with
        second = for_target
        for quarry in members(belief.unseen):
            amount = _evidence(notes, hunt, span, chaser * COLOURS + quarry, wary)
            _add_evidence(evidence, along_with[second], amount)
            second += 1
        first += 1


@inline_rule
def _weigh_one_stranger(mine: Seat, notes: Notes, hunt: Hunt, belief: Belief, evidence: Tally, wary: bool) -> None:
    chases = has(belief.strangers, hunt.pursuer)
    known = max(mine.seen[hunt.pursuer], mine.seen[hunt.target])  # the stranger's is `NONE`
    claim = min(_first_claim(belief, hunt.pursuer), _first_claim(belief, hunt.target))
    pair = known * (1 if chases else COLOURS)
    step = COLOURS if chases else 1
    span = span_of(notes, hunt)
    for colour in members(belief.unseen):
        amount = _evidence(notes, hunt, span, pair + colour * step, wary)
        _add_evidence(evidence, notes.claims[CERTAIN].along_with[claim], amount)
        claim += 1


@inline_rule
def _fitting(table: Table, mine: Seat, content: Content, notes: Notes, hunt: Hunt, belief: Belief) -> int:
    """The deals that fit an attempt. A kill rules out each pair that was not in reach, and a slip each that was."""
    scene = table.trail[hunt.until]
    reaching = 0
    first = _first_claim(belief, hunt.pursuer)
    for chaser in members(colours_of(mine, belief, hunt.pursuer)):
        second = _first_claim(belief, hunt.target)
        for quarry in members(colours_of(mine, belief, hunt.target)):
            both = notes.claims[first].deals & notes.claims[second].deals
            reaching |= both * in_reach(scene, content, chaser, quarry)
            second += 1
        first += 1
    return reaching if hunt.attempt == Attempt.KILL else ~reaching


@inline_rule
def add_up(notes: Notes, deals: Deals, belief: Belief, strangers: int) -> None:
    """Turn the evidence for each deal into the chances of some strangers' colours."""
    evidence = deals.evidence.rows
    best = -(2**15)
    total = 0.0
    for deal in members(deals.possible):
        best = max(best, evidence[deal // LANES][deal % LANES])
    for deal in members(deals.possible):
        odds = notes.odds[min(best - evidence[deal // LANES][deal % LANES], FAINTEST)]
        deals.odds[deal] = odds
        total += odds
    share = 1 / total
    for seat in members(strangers):
        claim = _first_claim(belief, seat)
        for colour in members(belief.unseen):
            chance = 0.0
            for deal in members(notes.claims[claim].deals):
                chance += deals.odds[deal] * share
            belief.seats[seat].colours[colour] = chance
            claim += 1
