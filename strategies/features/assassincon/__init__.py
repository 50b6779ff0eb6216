"""What AssassinCon bots notice. All of it is worked out from the board and the settings, so bots follow an edit."""

from enum import IntEnum
from typing import Annotated

from evenhand.kit import NONE, Array, Features, Moves, Record, Scales, cares, inline_rule, rule, scratch, weigh
from evenhand.kit.advanced import mix
from evenhand.kit.sets import members, only
from simulator.games.assassincon.records import (
    COLOURS,
    LETTERS,
    MAX_ROOMS,
    Attempt,
    Content,
    Move,
    Phase,
    Seat,
    State,
    Table,
    Verdict,
)
from simulator.games.assassincon.ring import now
from simulator.games.assassincon.rounds import too_few_left

from .deals import Belief, ByColour, colours_of
from .deduction import ALL, at_table, deduce, exposure, guess
from .doubt import deduce_warily
from .notes import NAT, WHIMS, Notes, chases_by, study
from .stakes import after_being_caught, after_call, playing_on


class Feature(IntEnum):
    REACH = 0
    APPROACH = 1
    TELL = 2
    WHIM = 3
    KILL = 4
    GIVEAWAY = 5
    STRIKING = 6
    CALLING = 7
    CALL = 8
    HUNCH = 9
    DANGER = 10
    BLUFF = 11
    BLIND_CALL = 12
    BLIND_HUNCH = 13
    BLIND_DANGER = 14
    BLIND_BLUFF = 15
    WARY_CALL = 16
    WARY_HUNCH = 17
    WARY_DANGER = 18
    WARY_BLUFF = 19


_BLIND = Feature.BLIND_CALL - Feature.CALL  # from a feature that rests on deduction to its twin that does not
_WARY = Feature.WARY_CALL - Feature.CALL  # and to its twin that doubts whether rivals chase


class ByLetter(Record):
    letters: Annotated[Array[float], LETTERS]


@inline_rule
def add_share(totals: ByLetter, share: float, values: Array[int]) -> None:
    totals.letters[0] += share * values[0]
    totals.letters[1] += share * values[1]
    totals.letters[2] += share * values[2]


@inline_rule
def card_moves(moves: Moves) -> int:
    """How many moves play a card. Calls come after them."""
    cards = 0
    while cards < moves.size and moves.actions[cards].kind == Move.PLAY:
        cards += 1
    return cards


@inline_rule
def weigh_chase(
    table: Table, mine: Seat, content: Content, notes: Notes, seat: int, moves: Moves, cards: int, scales: Scales
) -> None:
    """The Target is as likely to play any card that it has left."""
    pawn, quarry = now(table).pawns[mine.colour], now(table).pawns[mine.seen[table.places[seat].target]]
    chase = chases_by(notes, pawn).after[quarry.room]
    share = 1 / (content.deck.size - table.turn)
    exits = content.rooms[pawn.room].moves
    a_cards, b_cards, c_cards = quarry.cards[0], quarry.cards[1], quarry.cards[2]
    for move in range(cards):
        letter = moves.actions[move].target
        prospect = notes.rooms[exits[letter]].prospects[quarry.room]
        reach = a_cards * prospect.reach[0] + b_cards * prospect.reach[1] + c_cards * prospect.reach[2]
        promise = a_cards * prospect.promise[0] + b_cards * prospect.promise[1] + c_cards * prospect.promise[2]
        weigh(scales, move, Feature.REACH, reach * share)
        weigh(scales, move, Feature.APPROACH, promise * share)
        weigh(scales, move, Feature.TELL, chase.tell[letter] / NAT)
    for move in range(cards, moves.size):
        weigh(scales, move, Feature.CALLING, 1)


@inline_rule
def weigh_whims(table: Table, mine: Seat, notes: Notes, seat: int, cards: int, scales: Scales) -> None:
    """A Pursuer who always plays the best card is known at once, and `mistakes` is no cure, as it also calls Guards.

    The noise is a hash of the position. Seat numbers are left out of it, so that it cannot favour a seat.
    """
    place = table.places[seat]
    position = mine.colour * 8 + (mine.seen[place.target] if place.active else COLOURS)
    for colour in range(COLOURS):
        position = position * MAX_ROOMS + now(table).pawns[colour].room
    noise = mix(position, (place.banked * 256 + table.round) * 64 + table.turn)
    for move in range(cards):
        weigh(scales, move, Feature.WHIM, notes.whims[noise >> 8 * move & WHIMS - 1])


@inline_rule
def weigh_danger(
    table: Table, mine: Seat, notes: Notes, belief: Belief, pursuer: int, moves: Moves, cards: int, scales: Scales,
    feature: int,
) -> None:  # fmt: skip
    pawns = now(table).pawns
    room = pawns[mine.colour].room
    threats = scratch(ByLetter)
    for colour in members(colours_of(mine, belief, pursuer)):
        chase = chases_by(notes, pawns[colour]).after[room]
        add_share(threats, belief.seats[pursuer].colours[colour], chase.threat)
    for move in range(cards):
        weigh(scales, move, feature, threats.letters[moves.actions[move].target] * 0.01)


@inline_rule
def marks_of(table: Table, content: Content, seat: int) -> int:
    """The players who can still call Guards, and have not been shown a seat's colour, which everyone knows."""
    shown = 0
    for number in range(table.hunt_count):
        hunt = table.hunts[number]
        shown |= ((hunt.pursuer == seat) & (hunt.attempt != Attempt.NOT_MADE)) << hunt.target
        shown |= (hunt.target == seat) << hunt.pursuer
    return at_table(content, ~eliminated(table, content) & ~shown)


@inline_rule
def eliminated(table: Table, content: Content) -> int:
    found = 0
    for seat in range(content.players):
        found |= (not table.places[seat].active) << seat
    return found


@inline_rule
def weigh_bluff(
    table: Table, mine: Seat, notes: Notes, belief: Belief, marks: int, moves: Moves, scales: Scales, feature: int
) -> None:
    """Stalk the pawns of a set of players."""
    pawns = now(table).pawns
    chases = chases_by(notes, pawns[mine.colour])
    for mark in members(marks):
        tells = scratch(ByLetter)
        for colour in members(colours_of(mine, belief, mark)):
            chase = chases.after[pawns[colour].room]
            add_share(tells, belief.seats[mark].colours[colour], chase.tell)
        for move in range(moves.size):
            weigh(scales, move, feature, tells.letters[moves.actions[move].target] / NAT)


@rule
def price_call(
    table: Table, content: Content, notes: Notes, seat: int, caller: int, belief: Belief, worth: ByColour
) -> None:
    """How a call on each colour would change the seat's chance of winning, in wins in 100."""
    pursuer = table.places[caller].pursuer
    wrong = after_call(table, content, notes, seat, caller, NONE, Verdict.WRONG.value)
    right = after_call(table, content, notes, seat, caller, pursuer, Verdict.RIGHT.value)
    before = playing_on(table, content, notes, seat, 0, False)
    for colour in range(COLOURS):
        worth.colours[colour] = 100 * (wrong - before)
    for named in members(worth_naming(table, content, caller)):
        chance = right
        if named != pursuer:
            chance = after_call(table, content, notes, seat, caller, named, Verdict.BLUFFED.value)
        for colour in range(COLOURS):
            worth.colours[colour] += belief.seats[named].colours[colour] * (100 * (chance - wrong))


@inline_rule
def worth_naming(table: Table, content: Content, caller: int) -> int:
    """The seats whose colours do not make for a plain wrong call."""
    return only(table.places[caller].pursuer) | eliminated(table, content)


@inline_rule
def seats_in_question(table: Table, content: Content, seat: int, may_call: bool) -> int:
    """The seats whose colours bear on a decision."""
    if table.phase == Phase.HEARING:
        return ALL
    if not table.places[seat].active:
        return marks_of(table, content, seat) if content.rules.guards else 0
    return worth_naming(table, content, seat) if may_call else only(table.places[seat].pursuer)


@rule
def weigh_beliefs(
    table: Table, mine: Seat, content: Content, notes: Notes, seat: int, moves: Moves, cards: int, scales: Scales,
    twin: int,
) -> None:  # fmt: skip
    call, hunch = Feature.CALL.value + twin, Feature.HUNCH.value + twin
    danger, bluff = Feature.DANGER.value + twin, Feature.BLUFF.value + twin
    place = table.places[seat]
    may_call = cards < moves.size
    about = seats_in_question(table, content, seat, may_call)
    belief = scratch(Belief)
    worth = scratch(ByColour)
    if twin == _BLIND:
        guess(table, mine, content, belief, about)
    elif twin == _WARY:
        deduce_warily(table, mine, content, notes, belief, about)
    else:
        deduce(table, mine, content, notes, belief, about)
    if table.phase == Phase.HEARING:
        for move in range(moves.size):
            caller = moves.actions[move].target
            price_call(table, content, notes, seat, caller, belief, worth)
            weigh(scales, move, call, worth.colours[table.places[caller].call])
    elif place.active:
        weigh_danger(table, mine, notes, belief, place.pursuer, moves, cards, scales, danger)
        if may_call:
            price_call(table, content, notes, seat, seat, belief, worth)
        for move in range(cards, moves.size):
            weigh(scales, move, call, worth.colours[moves.actions[move].target])
            weigh(scales, move, hunch, belief.seats[place.pursuer].colours[moves.actions[move].target])
    else:
        weigh_bluff(table, mine, notes, belief, about, moves, scales, bluff)


@rule
def weigh_strike(table: Table, mine: Seat, content: Content, notes: Notes, seat: int, scales: Scales) -> None:
    """Striking is the first move, and holding back weighs nothing."""
    place = table.places[seat]
    remaining = table.remaining - table.places[place.target].active
    last = too_few_left(content, remaining) or table.turn == content.deck.size
    after = playing_on(table, content, notes, seat, content.rules.kill_points, last)
    weigh(scales, 0, Feature.STRIKING, 1)
    weigh(scales, 0, Feature.KILL, 100 * (after - playing_on(table, content, notes, seat, 0, False)))
    # Only a Pursuer can be caught, so a dying strike or the round's last is free.
    if content.rules.guards and place.active and not last and cares(scales, Feature.GIVEAWAY):
        heir = table.places[place.target].target
        while not table.places[heir].active:
            heir = table.places[heir].target
        loss = 100 * (after - after_being_caught(table, content, notes, seat, heir))
        known = content.rules.open_colours or remaining == 2  # of two, each holds the other's Target card
        weigh(scales, 0, Feature.GIVEAWAY, loss * (1.0 if known else exposure(table, mine, content, notes, seat)))


@inline_rule
def needs_belief(scales: Scales, twin: int) -> bool:
    calls = cares(scales, Feature.CALL.value + twin) or cares(scales, Feature.HUNCH.value + twin)
    return calls or cares(scales, Feature.DANGER.value + twin) or cares(scales, Feature.BLUFF.value + twin)


@inline_rule
def assess(table: Table, mine: Seat, content: Content, notes: Notes, seat: int, moves: Moves, scales: Scales) -> None:
    if table.phase == Phase.ELIMINATION:
        if moves.actions[0].kind == Move.STRIKE:
            weigh_strike(table, mine, content, notes, seat, scales)
        return
    cards = card_moves(moves)
    if table.phase == Phase.PLANNING and table.places[seat].active:
        weigh_chase(table, mine, content, notes, seat, moves, cards, scales)
    if table.phase == Phase.PLANNING:
        weigh_whims(table, mine, notes, seat, cards, scales)
    if needs_belief(scales, 0):
        weigh_beliefs(table, mine, content, notes, seat, moves, cards, scales, 0)
    if needs_belief(scales, _BLIND):
        weigh_beliefs(table, mine, content, notes, seat, moves, cards, scales, _BLIND)
    if needs_belief(scales, _WARY):
        weigh_beliefs(table, mine, content, notes, seat, moves, cards, scales, _WARY)


@rule
def credence(table: Table, mine: Seat, content: Content, notes: Notes, seat: int, game: State) -> float:
    """How likely the imagined colour of the seat's Pursuer is, against the likeliest."""
    belief = scratch(Belief)
    pursuer = table.places[seat].pursuer
    likeliest = 0.0
    if not table.places[seat].active:
        return 1.0
    deduce(table, mine, content, notes, belief, only(pursuer))
    for chance in belief.seats[pursuer].colours:
        likeliest = max(likeliest, chance)
    return belief.seats[pursuer].colours[game.seats[pursuer].colour] / likeliest


FEATURES = Features(
    meanings={
        Feature.REACH: "The chance that this card puts your Target within reach",
        Feature.APPROACH: "The chance that it leads to a strike in the turns after that",
        Feature.TELL: "How much it shows your Target that you are chasing them: from about -2 to 1",
        Feature.WHIM: "A random amount for each card, from about -2 to 3, which makes a chase harder to read",
        Feature.KILL: "Wins in 100 that a kill adds",
        Feature.GIVEAWAY: "Wins in 100 that you expect to lose because a kill shows your colour to your next Target",
        Feature.STRIKING: "1 for striking",
        Feature.CALLING: "1 for calling Guards",
        Feature.CALL: "Wins in 100 that a call adds, by your deductions; as the Lead, a rival's call too",
        Feature.HUNCH: "The chance that this call is right, by your deductions",
        Feature.DANGER: "The chance that this card leaves you in your Pursuer's reach, by your deductions",
        Feature.BLUFF: "Once eliminated, how much this card makes you look like an active player's Pursuer",
        Feature.BLIND_CALL: "The same as call, with nothing deduced",
        Feature.BLIND_HUNCH: "The same as hunch, with nothing deduced",
        Feature.BLIND_DANGER: "The same as danger, with nothing deduced",
        Feature.BLIND_BLUFF: "The same as bluff, with nothing deduced",
        Feature.WARY_CALL: "The same as call, allowing that rivals may not be chasing",
        Feature.WARY_HUNCH: "The same as hunch, allowing that rivals may not be chasing",
        Feature.WARY_DANGER: "The same as danger, allowing that rivals may not be chasing",
        Feature.WARY_BLUFF: "The same as bluff, allowing that rivals may not be chasing",
    },
    assess=assess,
    study=study,
    credence=credence,
)
