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


def lowest_of_each(word: int, lasts: int) -> int:
    """A word is cut into stretches, each ending at a bit of `lasts`. Only each stretch's lowest bit is kept."""
    return _signed(word & ~((word | lasts) - (lasts << 1 | 1)) & 2**BITS - 1)


@compiled_form_of(lowest_of_each)
def _lowest_of_each(word: int, lasts: int) -> int:
    """Taking 1 from a stretch clears its lowest bit, and its last bit stops the borrowing."""
    return word & ~((word | lasts) - (lasts << 1 | 1))


def bits_below(place: int) -> int:
    """`place` may be outside the word."""
    return _signed((1 << min(max(place, 0), BITS)) - 1)


@compiled_form_of(bits_below)
def _bits_below(place: int) -> int:
    return -1 if place >= BITS else ~(-1 << max(place, 0))
