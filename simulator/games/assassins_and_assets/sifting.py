"""Adding to lists without a branch.

Which cards and Assets pass a test is hard to predict, and a processor's wrong guess costs more than the wasted work.
For the same reason, the tests that feed these are joined with `&` and `|`.
"""

from evenhand.kit import Moves, Pile, allow, inline_rule


@inline_rule
def add_if(wanted: bool, pile: Pile, card: int) -> None:
    """Only for a scratch pile with a place to spare, as an unwanted card is left lying past its end."""
    pile.cards[pile.size] = card
    pile.size += wanted


@inline_rule
def allow_if(wanted: bool, moves: Moves, kind: int, card: int, target: int) -> None:
    allow(moves, kind, card, target)
    moves.size -= not wanted
