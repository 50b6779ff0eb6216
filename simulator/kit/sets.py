"""Sets of the numbers 0 to 62, each held in one `Long`. Join two with `|`, and intersect them with `&`."""

from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from simulator.kit.rules import inline_rule

MAX_MEMBERS = 63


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


def members(group: int) -> Iterator[int]:
    """The set's members from the lowest up, for a `for` loop."""
    while group:
        yield (group & -group).bit_length() - 1
        group &= group - 1


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(types.int64))])


@type_callable(members)
def _type_members(context: Any) -> Any:
    return lambda group: _Members() if isinstance(group, types.Integer) else None


@lower_builtin(members, types.Integer)
def _compile_members(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    group = context.cast(builder, arguments[0], signature.args[0], types.int64)
    iterator.left = cgutils.alloca_once_value(builder, group)
    return iterator._getvalue()


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _compile_next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    place = context.make_helper(builder, signature.args[0], arguments[0]).left
    left = builder.load(place)
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), place)
