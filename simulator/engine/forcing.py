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
from simulator.kit.events import MAX_CARDS


class Forcing(Record):
    """With no `card`, the pick is a random one. Which of the seat's first `reach` choices it falls on is drawn apart
    from all else in the game, and so cannot look ahead."""

    wanted: bool
    card: int
    reach: int
    cards: int  # how many the game has
    kinds: Long  # a bit for each kind of action that can gain a card


class _Options(Record):
    cards: Annotated[Pile, MAX_CARDS + 1]


def make_force(rules: Rules) -> Callable[..., None]:
    """A rule that narrows the moves of the experiment's seat, if this is the choice to make. `key` is the game's."""
    is_pick = rules.is_pick or inline_rule(lambda table, content, action: True)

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
    def force(table: Any, content: Any, world: World, forcing: Forcing, key: int, moves: Moves) -> None:
        forced = world.forced
        options = scratch(_Options).cards
        for move in range(moves.size):
            card = card_gained(table, content, forcing, moves.actions[move])
            if not contains(options, card):
                add(options, card)
        if options.size < 2:
            return
        card = NONE
        rng = scratch(Rng)
        rng.key = key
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
