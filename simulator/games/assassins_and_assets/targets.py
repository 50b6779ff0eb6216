"""An action's `target`: where it points, and the card there if the player knows it, so that replays can name it."""

from evenhand.kit import inline_rule

ANY = 31  # the slot that stands for "one of the unknown Assets in the row", which nobody can tell apart


@inline_rule
def at_asset(group: int, slot: int, card: int) -> int:
    """`group` is the Asset's owner or, for a move by Vehicle, the base that it goes to."""
    return (card + 1) << 8 | slot << 3 | group


@inline_rule
def at_base(base: int, card: int) -> int:
    return card << 3 | base


@inline_rule
def group_of(target: int) -> int:
    """The seat or the base, for either kind of target."""
    return target & 7


@inline_rule
def slot_of(target: int) -> int:
    return target >> 3 & 31


@inline_rule
def asset_card_of(target: int) -> int:
    return (target >> 8) - 1


@inline_rule
def base_card_of(target: int) -> int:
    return target >> 3
