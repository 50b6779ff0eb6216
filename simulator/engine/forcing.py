"""Making one pick a game for a seat: at random, to measure cards' worth, or of the card that it is forced to take."""

from collections.abc import Callable
from typing import Annotated, Any

from simulator.interface.rules import Rules
from simulator.kit import (
    NONE,
    Action,
    Long,
    Moves,
    Pile,
    Record,
    Rng,
    World,
    add,
    below,
    contains,
    copy_into,
    inline_rule,
    rule,
    scratch,
)
from simulator.kit.events import MAX_CARDS, Hauls

MOST_HAULED = 63  # the hauls on offer, times the cards in the largest


class Forcing(Record):
    """With no `card`, the pick is a random one. Which of the seat's first `reach` choices it falls on is drawn apart
    from all else in the game, and so cannot look ahead."""

    wanted: bool
    card: int
    reach: int
    cards: int  # how many the game has
    kinds: Long  # a bit for each kind of action that can gain a card
    hauls: bool  # whether a choice between hauls counts too


class _Options(Record):
    cards: Annotated[Pile, MAX_CARDS + 1]


@rule
def count_hauls(hauls: Hauls) -> int:
    """It is 0 if there are too many cards to note."""
    found = size = largest = 0
    for at in range(hauls.moves.size):
        if at == 0 or hauls.moves.cards[at] != hauls.moves.cards[at - 1]:
            found += 1
            size = 0
        size += 1
        largest = max(largest, size)
    return found if found * largest <= MOST_HAULED else 0


@inline_rule
def _move_of_haul(hauls: Hauls, number: int) -> int:
    at = 0
    while number:
        at += 1
        number -= hauls.moves.cards[at] != hauls.moves.cards[at - 1]
    return hauls.moves.cards[at]


def _make_force_a_haul(rules: Rules) -> Callable[..., None]:
    list_hauls = rules.list_hauls
    if list_hauls is None:
        return inline_rule(lambda state, content, world, forcing, rng, seat, moves: None)

    @rule
    def force_a_haul(
        state: Any, content: Any, world: World, forcing: Forcing, rng: Rng, seat: int, moves: Moves
    ) -> None:
        forced = world.forced
        hauls = scratch(Hauls)
        list_hauls(state, content, seat, hauls)
        many = count_hauls(hauls)
        if many < 2:
            return
        if below(rng, forcing.reach) == forced.choices:
            forced.card = _move_of_haul(hauls, below(rng, many))
            forced.at = forced.choices
            copy_into(forced.hauls, hauls)
            moves.actions[0] = moves.actions[forced.card]
            moves.size = 1
        forced.choices += 1

    return force_a_haul


def make_force(rules: Rules) -> Callable[..., None]:
    """A rule that narrows the moves of the experiment's seat, if this is the choice to make. `key` is the game's."""
    is_pick = rules.is_pick or inline_rule(lambda table, content, action: True)
    force_a_haul = _make_force_a_haul(rules)

    @inline_rule
    def card_gained(table: Any, content: Any, forcing: Forcing, action: Action) -> int:
        may_gain = 0 <= action.card < forcing.cards and forcing.kinds >> min(action.kind, 63) & 1 == 1
        return action.card if may_gain and is_pick(table, content, action) else forcing.cards

    @rule
    def keep_only(table: Any, content: Any, forcing: Forcing, moves: Moves, card: int) -> None:
        kept = 0
        for move in range(moves.size):
            if card_gained(table, content, forcing, moves.actions[move]) == card:
                moves.actions[kept] = moves.actions[move]
                kept += 1
        moves.size = kept

    @rule
    def force(state: Any, content: Any, world: World, forcing: Forcing, key: int, seat: int, moves: Moves) -> None:
        table = state.table
        forced = world.forced
        rng = scratch(Rng)
        rng.key = key
        options = scratch(_Options).cards
        for move in range(moves.size):
            card = card_gained(table, content, forcing, moves.actions[move])
            if not contains(options, card):
                add(options, card)
        if options.size < 2:
            if forcing.hauls and moves.size > 1:
                force_a_haul(state, content, world, forcing, rng, seat, moves)
            return
        card = NONE
        if forcing.card == NONE and below(rng, forcing.reach) == forced.choices:
            card = options.cards[below(rng, options.size)]
        elif forced.at == NONE and contains(options, forcing.card):
            card = forcing.card
        if card != NONE:
            keep_only(table, content, forcing, moves, card)
            forced.at = forced.choices
            forced.card = card
            copy_into(forced.options, options)
        forced.choices += 1

    return force
