"""Deduction by a player who is not sure that rivals chase.

`deduce` takes every Pursuer to close in, so a pawn that happens to come near twice looks guilty. Here each deal has
other explanations too: that one Pursuer is wandering or hiding the chase, or that nobody at the table chases. Moves
then convict a pawn only when they go on fitting a chase, while a kill rules out as much as ever.
"""

from typing import Annotated

from evenhand.kit import NONE, Array, Record, inline_rule, rule, scratch
from simulator.games.assassincon.records import COLOURS, Attempt, Content, Hunt, Seat, Table
from simulator.games.assassincon.ring import in_reach

from .deduction import IMPOSSIBLE, Belief, Deals, add_up, during, follow_trail, guess, list_deals
from .notes import FAINTEST, MAX_DEALS, Doubt, Evidence, Notes


class RuledOut(Record):
    deals: Annotated[Array[bool], MAX_DEALS]


@inline_rule
def temper(doubt: Doubt, evidence: int) -> int:
    """What is left of the evidence for a chase, given that there may be no chase to see."""
    within = max(-FAINTEST, min(evidence, FAINTEST))
    return doubt.left[FAINTEST + within] + max(evidence - FAINTEST, 0)


@inline_rule
def weigh_hunt(table: Table, content: Content, notes: Notes, hunt: Hunt, deals: Deals, ruled_out: RuledOut) -> None:
    evidence = scratch(Evidence)
    during(notes, hunt, evidence)
    killed = hunt.attempt == Attempt.KILL
    struck = notes.held_back if killed else 0  # the trail is read as if nobody had struck
    for deal in range(deals.count):
        chaser = deals.seats[hunt.pursuer].deals[deal]
        quarry = deals.seats[hunt.target].deals[deal]
        deals.evidence[deal] += temper(notes.doubt_of_one, evidence.pairs[chaser * COLOURS + quarry] - struck)
        if hunt.attempt != Attempt.NOT_MADE and in_reach(table.trail[hunt.until], content, chaser, quarry) != killed:
            ruled_out.deals[deal] = True


@rule
def deduce_warily(table: Table, mine: Seat, content: Content, notes: Notes, belief: Belief) -> None:
    if table.turn == 0 or content.rules.open_colours:
        guess(table, mine, content, belief)
        return
    deals = scratch(Deals)
    ruled_out = scratch(RuledOut)
    list_deals(table, mine, content, notes, deals)
    follow_trail(table, content, notes)
    for number in range(table.hunt_count):
        hunt = table.hunts[number]
        if hunt.until > hunt.since and (mine.seen[hunt.pursuer] == NONE or mine.seen[hunt.target] == NONE):
            weigh_hunt(table, content, notes, hunt, deals, ruled_out)
    for deal in range(deals.count):
        deals.evidence[deal] = IMPOSSIBLE if ruled_out.deals[deal] else temper(notes.doubt_of_all, deals.evidence[deal])
    add_up(mine, content, notes, deals, belief)
