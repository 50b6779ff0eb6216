"""One word of a set of cards. All 64 bits are used, so in Python a word may be negative."""

from simulator.kit import inline_rule
from simulator.kit.rules import compiled_form_of
from simulator.language.machine.records import BITS

_SHIFT = BITS.bit_length() - 1


def _signed(word: int) -> int:
    return word - 2**BITS if word >> BITS - 1 else word


@inline_rule
def word_of(card: int) -> int:
    return card >> _SHIFT


def bit_of(card: int) -> int:
    return _signed(1 << card % BITS)


@compiled_form_of(bit_of)
def _bit_of(card: int) -> int:
    return 1 << (card & BITS - 1)


def count_down(word: int, lasts: int, from_first: bool) -> int:
    """A word is cut into stretches, each ending at a bit of `lasts`. Take 1 from each, or from all but the first.

    That clears a stretch's lowest bit and none above it, as its last bit is set beforehand to stop the borrowing.
    """
    return _signed(((word | lasts) - (lasts << 1 | from_first)) % 2**BITS)


@compiled_form_of(count_down)
def _count_down(word: int, lasts: int, from_first: bool) -> int:
    return (word | lasts) - (lasts << 1 | int(from_first))


def bits_below(place: int) -> int:
    """`place` may be outside the word."""
    return _signed((1 << min(max(place, 0), BITS)) - 1)


@compiled_form_of(bits_below)
def _bits_below(place: int) -> int:
    return -1 if place >= BITS else ~(-1 << max(place, 0))
