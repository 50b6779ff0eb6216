"""Putting a card's effects among the pending steps, and working out whom each befalls."""

from evenhand.kit import inline_rule, push, rule

from .records import MAX_EFFECTS, Content, Effect, Table, Task, Who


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
def befalls(table: Table, content: Content, effect: Effect, owner: int, opponent: int, seat: int) -> bool:
    """Whether an effect touches a seat."""
    who = effect.who
    if table.places[seat].out or (effect.task == Task.STEAL and seat == owner):
        return False
    if who == Who.YOU:
        return seat == owner
    if who == Who.OPPONENT:
        return seat == opponent and seat != owner
    if who == Who.LEFT or who == Who.RIGHT:
        return seat == neighbour(table, content, owner, 1 if who == Who.LEFT else -1)
    if who == Who.LEADER or who == Who.WEAKEST:
        return unsurpassed(table, content, seat, 1 if who == Who.LEADER else -1)
    return who == Who.EVERYONE or seat != owner


@rule
def unsurpassed(table: Table, content: Content, seat: int, sign: int) -> bool:
    """Whether nobody who is still in has more Assets or, with a negative sign, fewer."""
    for other in range(content.players):
        if not table.places[other].out and sign * (table.places[other].alive - table.places[seat].alive) > 0:
            return False
    return True
