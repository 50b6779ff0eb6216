"""Putting a card's effects among the pending steps, and working out whom each befalls."""

from evenhand.kit import NONE, inline_rule, push, rule
from evenhand.kit.sets import has, members, only

from .records import MAX_EFFECTS, MAX_ROW, Content, Effect, Table, Task, Who


@inline_rule
def seat_after(content: Content, seat: int, steps: int) -> int:
    """The seat some steps clockwise, or if they are negative, counter-clockwise. At most once round."""
    seat += steps
    if seat >= content.players:
        return seat - content.players
    return seat + content.players if seat < 0 else seat


@rule
def neighbour(table: Table, content: Content, seat: int, direction: int) -> int:
    """The nearest player who is still in."""
    seat = seat_after(content, seat, direction)
    while table.places[seat].out:
        seat = seat_after(content, seat, direction)
    return seat


@inline_rule
def in_trigger_order(table: Table, content: Content, order: int) -> int:
    """The active player is number 0."""
    return seat_after(content, table.active, order * content.rules.trigger_direction)


@rule
def play_script(table: Table, content: Content, owner: int, card: int, opponent: int, last_act: bool) -> None:
    """A card's effects come next, in order. An elimination trigger's are numbered after the exposure trigger's."""
    size = content.cards[card].last_act.size if last_act else content.cards[card].script.size
    first = MAX_EFFECTS if last_act else 0
    for number in range(size - 1, -1, -1):
        push(table.pending, Task.EFFECT, owner, card, opponent, first + number)


@rule
def play_out(table: Table, content: Content, owner: int, card: int, opponent: int) -> None:
    """A card's effects come next, and then the cascade of whatever they set off."""
    if content.cards[card].script.size:
        push(table.pending, Task.CASCADE, owner)
        play_script(table, content, owner, card, opponent, False)


@inline_rule
def effect_of(content: Content, card: int, number: int) -> Effect:
    if number < MAX_EFFECTS:
        return content.cards[card].script.effects[number]
    return content.cards[card].last_act.effects[number - MAX_EFFECTS]


@inline_rule
def still_in(table: Table, content: Content) -> int:
    """The set of seats that are not out."""
    seats = 0
    for seat in range(content.players):
        seats |= (table.places[seat].out == 0) << seat
    return seats


@inline_rule
def rivals_of(table: Table, content: Content, seat: int) -> int:
    return still_in(table, content) & ~only(seat)


@inline_rule
def victims_of(table: Table, content: Content, effect: Effect, owner: int, opponent: int) -> int:
    """The set of seats that an effect touches."""
    who = effect.who
    spares_owner = (who == Who.OPPONENT) | (who == Who.RIVALS) | (effect.task == Task.STEAL)
    spared = only(owner) if spares_owner else 0
    if who > Who.OPPONENT:
        return picked_out(table, content, who, owner) & ~spared
    seat = owner if who == Who.YOU else opponent
    if seat == NONE or table.places[seat].out:
        return 0
    return only(seat) & ~spared


@inline_rule
def befalls(table: Table, content: Content, effect: Effect, owner: int, opponent: int, seat: int) -> bool:
    return has(victims_of(table, content, effect, owner, opponent), seat)


@rule
def picked_out(table: Table, content: Content, who: int, owner: int) -> int:
    """Those who are still in, narrowed to a neighbour, the leaders or the weakest if that is `who`."""
    seats = still_in(table, content)
    if seats and (who == Who.LEFT or who == Who.RIGHT):
        return only(neighbour(table, content, owner, 1 if who == Who.LEFT else -1))
    if who == Who.LEADER or who == Who.WEAKEST:
        return unsurpassed(table, seats, 1 if who == Who.LEADER else -1)
    return seats


@inline_rule
def unsurpassed(table: Table, seats: int, sign: int) -> int:
    """Those of the seats with the most Assets or, with a negative sign, the fewest."""
    best = -MAX_ROW
    for seat in members(seats):
        best = max(best, sign * table.places[seat].alive)
    found = 0
    for seat in members(seats):
        found |= (sign * table.places[seat].alive == best) << seat
    return found
