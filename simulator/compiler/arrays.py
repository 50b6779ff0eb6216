"""How Numba types the arrays inside records."""

import operator
from typing import Any, ClassVar

from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global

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
