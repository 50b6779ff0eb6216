"""Who is which colour? Bayes' rule over every deal that fits what a seat has been shown.

A player knows two colours from the start, which leaves at most 24 deals. Each says, for every hunt of the round, which
pawn was chasing which, and is weighed by how well that explains the cards played and the attempts made or not made.
Dummies and eliminated players are taken to move at random, which is what lets a bluff work.
"""

from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Index, Record, inline_rule, rule, scratch
from simulator.games.assassincon.records import COLOURS, Attempt, Content, Hunt, Seat, Table
from simulator.games.assassincon.ring import in_reach

from .notes import FAINTEST, MAX_DEALS, PAIRS, ByDeal, Evidence, Notes, chases_by

IMPOSSIBLE = -1_000_000


class ByColour(Record):
    colours: Annotated[Array[float], COLOURS]


class Belief(Record):
    seats: Annotated[Array[ByColour], COLOURS]  # the chance that each seat is each colour


class Stories(Record):
    pairs: Annotated[Array[float], PAIRS]  # the odds that one colour killed another


class Deals(Record):
    """The ways to give the colours that a seat has not seen to the other seats and the Dummies."""

    count: int
    seats: Annotated[Array[ByDeal], COLOURS]  # each seat's colour in each deal
    evidence: Annotated[Array[int], MAX_DEALS]
    odds: Annotated[Array[float], MAX_DEALS]


class Palette(Record):
    colours: Annotated[Array[Index], COLOURS]


@inline_rule
def list_unseen(table: Table, mine: Seat, content: Content, unseen: Palette) -> int:
    shown = size = 0
    for seat in range(content.players):
        if mine.seen[seat] != NONE:
            shown |= 1 << mine.seen[seat]
    for colour in range(COLOURS):
        if not shown >> colour & 1 and table.trail[0].pawns[colour].on_board:
            unseen.colours[size] = colour
            size += 1
    return size


@rule
def guess(table: Table, mine: Seat, content: Content, belief: Belief) -> None:
    """The belief of a player who deduces nothing: each colour not seen is as likely."""
    unseen = scratch(Palette)
    size = list_unseen(table, mine, content, unseen)
    for seat in range(content.players):
        if mine.seen[seat] != NONE:
            belief.seats[seat].colours[mine.seen[seat]] = 1
        else:
            for at in range(size):
                belief.seats[seat].colours[unseen.colours[at]] = 1 / size


@rule
def deduce(table: Table, mine: Seat, content: Content, notes: Notes, belief: Belief) -> None:
    if table.turn == 0 or content.rules.open_colours:
        guess(table, mine, content, belief)
        return
    deals = scratch(Deals)
    list_deals(table, mine, content, notes, deals)
    follow_trail(table, content, notes)
    for number in range(table.hunt_count):
        hunt = table.hunts[number]
        if hunt.until > hunt.since and (mine.seen[hunt.pursuer] == NONE or mine.seen[hunt.target] == NONE):
            weigh_hunt(table, content, notes, hunt, deals)
    add_up(mine, content, notes, deals, belief)


@inline_rule
def list_deals(table: Table, mine: Seat, content: Content, notes: Notes, deals: Deals) -> None:
    unseen = scratch(Palette)
    deals.count = 1
    given = 0
    for size in range(list_unseen(table, mine, content, unseen)):
        deals.count *= size + 1
    for seat in range(content.players):
        colours = deals.seats[seat]
        shown = mine.seen[seat]
        if shown == NONE:
            for deal in range(MAX_DEALS):
                colours.deals[deal] = unseen.colours[notes.orders[given].deals[deal]]
            given += 1
        else:
            for deal in range(MAX_DEALS):
                colours.deals[deal] = shown


@inline_rule
def add_up(mine: Seat, content: Content, notes: Notes, deals: Deals, belief: Belief) -> None:
    best = deals.evidence[0]
    total = 0.0
    for deal in range(deals.count):
        best = max(best, deals.evidence[deal])
    for deal in range(deals.count):
        deals.odds[deal] = notes.odds[min(best - deals.evidence[deal], FAINTEST)]
        total += deals.odds[deal]
    share = 1 / total
    for seat in range(content.players):
        chances = belief.seats[seat]
        colours = deals.seats[seat]
        if mine.seen[seat] != NONE:
            chances.colours[mine.seen[seat]] = 1
        else:
            for deal in range(deals.count):
                chances.colours[colours.deals[deal]] += deals.odds[deal] * share


@rule
def follow_trail(table: Table, content: Content, notes: Notes) -> None:
    """Set `notes.running` to the evidence up to each turn, as if nobody had struck. It is all public."""
    kit.clear(notes.running[0])
    for turn in range(1, table.turn + 1):
        before = table.trail[turn - 1]
        after = table.trail[turn]
        running = notes.running[turn]
        kit.copy_into(running, notes.running[turn - 1])
        for chaser in range(COLOURS):
            if before.pawns[chaser].on_board:
                chases = chases_by(notes, before.pawns[chaser])
                moved = after.pawns[chaser]
                letter = moved.letter
                room = content.rooms[moved.room]
                held_back = notes.held_back
                for quarry in range(COLOURS):
                    tell = chases.after[before.pawns[quarry].room].tell[letter]
                    running.pairs[chaser * COLOURS + quarry] += (
                        tell + held_back * room.reaches[after.pawns[quarry].room]
                    )


@inline_rule
def during(notes: Notes, hunt: Hunt, evidence: Evidence) -> None:
    kit.copy_into(evidence, notes.running[hunt.until])
    kit.accumulate(evidence.pairs, notes.running[hunt.since].pairs, -1)


@inline_rule
def weigh_hunt(table: Table, content: Content, notes: Notes, hunt: Hunt, deals: Deals) -> None:
    """A kill rules out every pair that was not in reach, and a slip every pair that was."""
    evidence = scratch(Evidence)
    chasers = deals.seats[hunt.pursuer]
    quarries = deals.seats[hunt.target]
    during(notes, hunt, evidence)
    for deal in range(deals.count):
        deals.evidence[deal] += evidence.pairs[chasers.deals[deal] * COLOURS + quarries.deals[deal]]
    if hunt.attempt != Attempt.NOT_MADE:
        scene = table.trail[hunt.until]
        killed = hunt.attempt == Attempt.KILL
        for deal in range(deals.count):
            could = in_reach(scene, content, chasers.deals[deal], quarries.deals[deal])
            if could != killed:
                deals.evidence[deal] += IMPOSSIBLE


@rule
def exposure(table: Table, mine: Seat, content: Content, notes: Notes, seat: int) -> float:
    """How surely the seat's next Target would name its colour after a kill now, from 0 to 1.

    That player sees which pairs of pawns could have made the kill, and rules out those with their own colour or their
    Target's. The seat does not know which two colours those are, so it tries each pair.
    """
    place = table.places[seat]
    scene = table.trail[table.turn]
    evidence = scratch(Evidence)
    stories = scratch(Stories)
    follow_trail(table, content, notes)
    during(notes, table.hunts[place.hunt], evidence)
    victim = mine.seen[place.target]
    truth = evidence.pairs[mine.colour * COLOURS + victim]
    for chaser in range(COLOURS):
        for quarry in range(COLOURS):
            both = scene.pawns[chaser].on_board and scene.pawns[quarry].on_board and chaser != quarry
            if both and in_reach(scene, content, chaser, quarry):
                behind = truth - evidence.pairs[chaser * COLOURS + quarry]
                odds = notes.odds[min(abs(behind), FAINTEST - 1)]
                stories.pairs[chaser * COLOURS + quarry] = odds if behind >= 0 else 1 / odds
    sureness = 0.0
    tried = 0
    for first in range(COLOURS):
        for second in range(first):
            known = 1 << first | 1 << second
            if not known & (1 << mine.colour | 1 << victim):
                sureness += share_of(stories, mine.colour, known) ** 2  # a mere suspicion is seldom acted on
                tried += 1
    return sureness / tried


@inline_rule
def share_of(stories: Stories, colour: int, ruled_out: int) -> float:
    own = total = 0.0
    for chaser in range(COLOURS):
        if not ruled_out >> chaser & 1:
            for quarry in range(COLOURS):
                if not ruled_out >> quarry & 1:
                    odds = stories.pairs[chaser * COLOURS + quarry]
                    total += odds
                    if chaser == colour:
                        own += odds
    return own / total
