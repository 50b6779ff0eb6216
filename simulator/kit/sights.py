"""What a learned bot is shown: a list of inputs for the position, and one for each move.

An input is a key and a value. A key is a hash of names, such as those of a pile and of a card, so it means the same in
every version of a game.
"""

import hashlib
from typing import Annotated

from simulator.kit.moves import MAX_MOVES
from simulator.kit.records import Array, Long, Record, Short
from simulator.kit.rules import compiled_form_of, inline_rule
from simulator.kit.vectors import Single

MAX_INPUTS = 6_144  # any more are left out
MOST_FOR_THE_POSITION = 2_048
_STIR = 0x2545F4914F6CDD1D
_EXACT_BELOW = 8


class Sight(Record):
    """The position's inputs are those before `ends[0]`, and move *n*'s are from there to `ends[n + 1]`."""

    size: int
    keys: Annotated[Array[Long], MAX_INPUTS]
    values: Annotated[Array[Single], MAX_INPUTS]
    ends: Annotated[Array[Short], MAX_MOVES + 1]


def key_of(*names: object) -> int:
    text = "\0".join(str(name).casefold() for name in names)
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


def join(key: int, other: int) -> int:
    """The key of two things together. The second may be a key, or a plain number."""
    return ((key + _STIR) * (2 * other + 1) + 2**63) % 2**64 - 2**63


@compiled_form_of(join)
def _wrapping_join(key: int, other: int) -> int:
    return (key + _STIR) * (2 * other + 1)


@inline_rule
def notice(sight: Sight, key: int, value: float = 1.0) -> None:
    size = sight.size
    if size < MAX_INPUTS:
        sight.keys[size] = key
        sight.values[size] = value
        sight.size = size + 1


@inline_rule
def band_of(number: int) -> int:
    """Small numbers have a band each, and larger ones four to each doubling."""
    rest = abs(number)
    doublings = 0
    while rest >= _EXACT_BELOW:
        rest >>= 1
        doublings += 1
    band = rest + doublings * (_EXACT_BELOW // 2)
    return band if number >= 0 else -band


@inline_rule
def notice_number(sight: Sight, key: int, number: int) -> None:
    """As a quantity, and as a band, so that both "more is better" and "exactly 4" are easy to learn."""
    if number:
        notice(sight, key, number)
    if number > 1 or number < 0:
        notice(sight, join(key, band_of(number)))


@inline_rule
def end_position(sight: Sight) -> None:
    sight.size = min(sight.size, MOST_FOR_THE_POSITION)
    sight.ends[0] = sight.size


@inline_rule
def end_move(sight: Sight, move: int) -> None:
    sight.ends[move + 1] = sight.size


@inline_rule
def counted_from(seat: int, other: int, players: int) -> int:
    """Another seat as this one sees it: 0 is itself, and 1 is the next."""
    return other - seat if other >= seat else other - seat + players
