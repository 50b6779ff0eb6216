"""Sets of the numbers 0 to 62, each held in one `Long`. Join two with `|`, and intersect them with `&`."""

from collections.abc import Iterator

from simulator.kit.rules import inline_rule, intrinsic


@inline_rule
def only(member: int) -> int:
    """The set with this one member."""
    return 1 << member


@inline_rule
def has(group: int, member: int) -> bool:
    return group >> member & 1 == 1


@inline_rule
def size(group: int) -> int:
    found = 0
    while group:
        group &= group - 1
        found += 1
    return found


@intrinsic
def members(group: int) -> Iterator[int]:
    """The set's members from the lowest up, for a `for` loop."""
    while group:
        yield (group & -group).bit_length() - 1
        group &= group - 1
