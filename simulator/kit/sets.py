"""Sets of the numbers 0 to 62, each held in one `Long`. Join two with `|`, and intersect them with `&`."""

from collections.abc import Iterator

from simulator.kit.rules import inline_rule, intrinsic

_WORD = 2**64 - 1


@inline_rule
def only(member: int) -> int:
    """The set with this one member."""
    return 1 << member


@inline_rule
def has(group: int, member: int) -> bool:
    return group >> member & 1 == 1


@intrinsic
def size(group: int) -> int:
    return (int(group) & _WORD).bit_count()


@intrinsic
def lowest(group: int) -> int:
    """The lowest member of a set that is not empty."""
    return (int(group) & -int(group)).bit_length() - 1


@intrinsic
def members(group: int) -> Iterator[int]:
    """The set's members from the lowest up, for a `for` loop."""
    group = int(group) & _WORD
    while group:
        yield (group & -group).bit_length() - 1
        group &= group - 1
