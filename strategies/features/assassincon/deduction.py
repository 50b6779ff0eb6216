"""Who is which colour? Bayes' rule over every deal that fits what a seat has been shown.

A player knows two colours from the start, which leaves at most 24 deals. Each says, for every hunt of the round, which
pawn was chasing which, and is weighed by how well that explains the cards played and the attempts made or not made.
Dummies and eliminated players are taken to move at random, which is what lets a bluff work.
"""

from typing import Annotated

from evenhand.kit import NONE, Array, Record, inline_rule, rule, scratch
from evenhand.kit.sets import members, only, size
from simulator.games.assassincon.records import COLOURS, Content, Seat, Table
from simulator.games.assassincon.ring import in_reach

from .deals import Belief, Deals, add_up, colours_of, weigh_deals
from .notes import FAINTEST, PAIRS, Notes
from .trail import during, follow_trail, span_of

ALL = (1 << COLOURS) - 1  # the set of every colour, or of every seat


class Stories(Record):
    pairs: Annotated[Array[float], PAIRS]  # the odds that one colour killed another


@inline_rule
def at_table(content: Content, seats: int) -> int:
    return seats & only(content.players) - 1


@inline_rule
def list_unseen(table: Table, mine: Seat, content: Content, belief: Belief) -> None:
    shown = 0
    strangers = 0
    for seat in range(content.players):
        shown |= only(mine.seen[seat] + 1) >> 1  # nothing for `NONE`
        strangers |= (mine.seen[seat] == NONE) << seat
    in_play = ALL
    if content.players + content.dummies < COLOURS:
        for colour in range(COLOURS):
            in_play &= ~((not table.trail[0].pawns[colour].on_board) << colour)
    belief.strangers = strangers
    belief.unseen = in_play & ~shown


@inline_rule
def spread_evenly(mine: Seat, belief: Belief, seats: int) -> None:
    for seat in members(seats):
        colours = colours_of(mine, belief, seat)
        chance = 1 / size(colours)
        for colour in members(colours):
            belief.seats[seat].colours[colour] = chance


@rule
def guess(table: Table, mine: Seat, content: Content, belief: Belief, about: int = ALL) -> None:
    """The belief of a player who deduces nothing: each colour not seen is as likely. `about` is a set of seats."""
    list_unseen(table, mine, content, belief)
    spread_evenly(mine, belief, at_table(content, about))


@inline_rule
def settle_the_obvious(table: Table, mine: Seat, content: Content, belief: Belief, about: int) -> int:
    """Fill in those of some seats about which there is nothing to deduce, and return the others."""
    list_unseen(table, mine, content, belief)
    in_doubt = 0 if table.turn == 0 or content.rules.open_colours else about & belief.strangers
    spread_evenly(mine, belief, at_table(content, about) & ~in_doubt)
    return in_doubt


@rule
def deduce(table: Table, mine: Seat, content: Content, notes: Notes, belief: Belief, about: int = ALL) -> None:
    """Fill in the chances for a set of seats."""
    in_doubt = settle_the_obvious(table, mine, content, belief, about)
    if in_doubt:
        deals = scratch(Deals)
        weigh_deals(table, mine, content, notes, belief, deals, False)
        add_up(notes, deals, belief, in_doubt)


@rule
def exposure(table: Table, mine: Seat, content: Content, notes: Notes, seat: int) -> float:
    """How surely the seat's next Target would name its colour after a kill now, from 0 to 1.

    That player sees which pairs of pawns could have made the kill, and rules out those with their own colour or their
    Target's. The seat does not know which two colours those are, so it tries each pair.
    """
    place = table.places[seat]
    scene = table.trail[table.turn]
    stories = scratch(Stories)
    follow_trail(table, content, notes)
    span = span_of(notes, table.hunts[place.hunt])
    victim = mine.seen[place.target]
    truth = during(span, mine.colour * COLOURS + victim)
    for chaser in range(COLOURS):
        quarries = 0
        for quarry in range(COLOURS):
            quarries |= (scene.pawns[quarry].on_board & in_reach(scene, content, chaser, quarry)) << quarry
        if scene.pawns[chaser].on_board:
            for quarry in members(quarries & ~only(chaser)):
                behind = truth - during(span, chaser * COLOURS + quarry)
                odds = notes.odds[min(abs(behind), FAINTEST - 1)]
                stories.pairs[chaser * COLOURS + quarry] = odds if behind >= 0 else 1 / odds
    others = ALL & ~only(mine.colour) & ~only(victim)
    sureness = 0.0
    tried = 0
    for first in members(others):
        for second in members(others & only(first) - 1):
            left = ALL & ~only(first) & ~only(second)
            sureness += share_of(stories, mine.colour, left) ** 2  # a mere suspicion is seldom acted on
            tried += 1
    return sureness / tried


@inline_rule
def share_of(stories: Stories, colour: int, left: int) -> float:
    """Of the stories about the colours that are left, the share in which one colour is the killer."""
    own = 0.0
    total = 0.0
    for chaser in members(left):
        for quarry in members(left):
            total += stories.pairs[chaser * COLOURS + quarry]
    for quarry in members(left):
        own += stories.pairs[colour * COLOURS + quarry]
    return own / total
