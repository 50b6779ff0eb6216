"""Quicker code for the arrays inside records."""

import operator
from typing import Any, ClassVar

from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from numba.np import arrayobj

from simulator.compiler.lowering import translating_a_rule

types.Boolean.bitwidth = 8  # Numba keeps a bool in a byte, but does not say so, and so refuses `Array[bool]`


@infer_global(operator.getitem)
class _Row(AbstractTemplate):
    """A row of an `Array[Array[...]]` keeps its size, so that its indices are checked like any other's."""

    metadata: ClassVar = {"target": "cpu"}  # and so is tried before Numba's own

    def generic(self, arguments: Any, named: Any) -> Any:
        kind, index = arguments
        if (
            isinstance(kind, types.NestedArray)
            and kind.ndim > 1
            and isinstance(index, types.Integer | types.IntEnumMember)
        ):
            return types.NestedArray(kind.dtype, kind.shape[1:])(kind, types.intp)
        return None


def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of an item. In a rule a negative index is an error, as it is far likelier to be a stray `NONE` than
    a wish for the last item. That also makes the check one comparison."""
    kind = signature.args[0]
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, index.type(kind.shape[0]))):
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    return builder.gep(context.make_array(kind)(context, builder, arguments[0]).data, [index], inbounds=True)


@lower_builtin(operator.getitem, types.NestedArray, types.Integer)
def _compile_get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if not translating_a_rule(context):
        return arrayobj.getitem_arraynd_intp(context, builder, signature, arguments)
    item = _item(context, builder, signature, arguments)
    if signature.args[0].ndim > 1:
        return arrayobj.getitem_arraynd_intp(context, builder, signature, arguments)
    return arrayobj.load_item(context, builder, signature.args[0], item)


@lower_builtin(operator.setitem, types.NestedArray, types.Integer, types.Any)
def _compile_set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if not translating_a_rule(context):
        return arrayobj.setitem_array(context, builder, signature, arguments)
    kind = signature.args[0]
    if kind.ndim > 1:
        raise TypingError("a whole row of an array cannot be assigned")
    value = context.cast(builder, arguments[2], signature.args[2], kind.dtype)
    arrayobj.store_item(context, builder, kind, value, _item(context, builder, signature, arguments))
    return context.get_dummy_value()
