"""Imagining the colours, decks and choices that a seat cannot see."""

from evenhand import kit
from evenhand.kit import NONE, Pile, Rng, inline_rule, rule, scratch

from .eliminations import can_strike, turn_order
from .records import COLOURS, LETTERS, Attempt, Content, Pawn, Phase, Seat, Six, State, Table
from .ring import in_reach, now, show_colour


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    """For the seat that is to move. Every deal of colours that fits the attempts made so far is as likely."""
    kit.copy_into(game.table, table)
    game.hidden.asked = seat
    unseen = scratch(Six).pile
    list_unseen(table, mine, content, unseen)
    while True:  # at least one deal in 24 fits
        kit.shuffle(unseen, rng)
        hand_out(game, mine, content, unseen)
        if fits_attempts(game, content):
            break
    recall_sightings(game, content)
    for other in range(content.players):
        imagine_choice(game, content, other, seat, rng)
    for spare in range(content.dummies):
        dummy = game.hidden.dummies[spare]
        list_cards(now(table).pawns[dummy.colour], dummy.deck)
        kit.shuffle(dummy.deck, rng)
    kit.copy_into(game.seats[seat], mine)


@inline_rule
def list_unseen(table: Table, mine: Seat, content: Content, unseen: Pile) -> None:
    """The colours in this round that the seat has not been shown."""
    shown = 0
    for other in range(content.players):
        if mine.seen[other] != NONE:
            shown |= 1 << mine.seen[other]
    for colour in range(COLOURS):
        if not shown >> colour & 1 and table.trail[0].pawns[colour].on_board:
            kit.add(unseen, colour)


@inline_rule
def hand_out(game: State, mine: Seat, content: Content, unseen: Pile) -> None:
    given = 0
    for seat in range(content.players):
        if mine.seen[seat] == NONE:
            game.seats[seat].colour = unseen.cards[given]
            given += 1
        else:
            game.seats[seat].colour = mine.seen[seat]
    for spare in range(content.dummies):
        game.hidden.dummies[spare].colour = unseen.cards[given + spare]


@rule
def fits_attempts(game: State, content: Content) -> bool:
    table = game.table
    for number in range(table.hunt_count):
        hunt = table.hunts[number]
        if hunt.attempt != Attempt.NOT_MADE:
            attacker, victim = game.seats[hunt.pursuer].colour, game.seats[hunt.target].colour
            if in_reach(table.trail[hunt.until], content, attacker, victim) != (hunt.attempt == Attempt.KILL):
                return False
    return True


@rule
def recall_sightings(game: State, content: Content) -> None:
    """Who has been shown whose colour is public, though the colours are not."""
    table = game.table
    for seat in range(content.players):
        for other in range(COLOURS):
            game.seats[seat].seen[other] = game.seats[seat].colour if other == seat else NONE
    for seat in range(content.players):
        if content.rules.open_colours or not now(table).pawns[game.seats[seat].colour].on_board:
            show_colour(game, content, seat)
    for number in range(table.hunt_count):
        hunt = table.hunts[number]
        game.seats[hunt.pursuer].seen[hunt.target] = game.seats[hunt.target].colour
        if hunt.attempt != Attempt.NOT_MADE:
            game.seats[hunt.target].seen[hunt.pursuer] = game.seats[hunt.pursuer].colour


@rule
def imagine_choice(game: State, content: Content, other: int, seat: int, rng: Rng) -> None:
    """A rival who has already decided in secret is taken to have picked any card, or to be striking if they can."""
    table = game.table
    rival = game.seats[other]
    pawn = now(table).pawns[rival.colour]
    rival.letter = NONE
    rival.call = table.places[other].call
    if table.phase == Phase.ELIMINATION:
        decided = turn_order(table, content, other) < turn_order(table, content, seat)
        if decided and not content.rules.strikes_in_order and can_strike(game, content, other):
            rival.attempt = Attempt.KILL
    elif (other < seat or table.phase == Phase.HEARING) and rival.call == NONE and pawn.on_board:
        card = kit.below(rng, content.deck.size - table.turn)
        while card >= 0:
            rival.letter += 1
            card -= pawn.cards[rival.letter]


@inline_rule
def list_cards(pawn: Pawn, deck: Pile) -> None:
    for letter in range(LETTERS):
        for _ in range(pawn.cards[letter]):
            kit.add(deck, letter)
