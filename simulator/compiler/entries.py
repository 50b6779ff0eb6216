"""Building a unit: its rules are translated, given entries that take `words`, and made into object code."""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.callconv import excinfo_ptr_t
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import Environment
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin, typeof_impl

from simulator.compiler import arrays, intrinsics, lanes, lowering, objects, piles, vectors
from simulator.compiler.emitting import optimise_as_template
from simulator.compiler.shortcuts import seldom_collecting
from simulator.compiler.units import Built, Unit, entry_name, slot_name
from simulator.compiler.words import Type, resolve
from simulator.errors import InputError
from simulator.kit.links import ArrayOf, LateNumber, Link

_KIT = (arrays, intrinsics, lanes, piles, vectors)  # importing these teaches it to Numba
_WORD = ir.IntType(64)
_ENTRY = ir.FunctionType(cgutils.int32_t, [_WORD.as_pointer(), excinfo_ptr_t.as_pointer()])
_SCALARS = {bool: types.boolean, int: types.int64, float: types.float64}
_ENVIRONMENT = Environment({})


def build(unit: Unit, signatures: Sequence[tuple[Type, ...]]) -> Built:
    with global_compiler_lock, seldom_collecting():
        module, returns, start_first = whole_module(unit, signatures)
        names = [variable.name for variable in module.global_variables]
        makes_objects = any(function.name.startswith("Py") for function in module.functions)
        environments = tuple(name for name in names if "NumbaEnv" in name and makes_objects)
        slots = (slot_name(slot.name) for slot in unit.fingerprint.slots)
        public = {*map(entry_name, range(len(returns))), *slots, *environments}
        template = None
        if unit.is_template:
            template = optimise_as_template(module, public, tuple(map(_symbol, unit.inner)))
        else:
            objects.optimise(module, public)
        portable = not any(name.startswith("numba.dynamic.globals") for name in names)
        return Built(objects.assemble(module), returns, environments, start_first, portable, template)


def _symbol(link: Link) -> str:
    assert link.rule
    return str(lowering.translation(link.rule, _numba_type(resolve(link.takes, {})).types).fndesc.mangled_name)


def whole_module(unit: Unit, signatures: Sequence[tuple[Type, ...]]) -> tuple[Any, tuple[Any, ...], tuple[Any, ...]]:
    """A unit's code before it is optimised, its entries' types of result, and what Numba must start for it."""
    context = cpu_target.target_context
    library = lowering.Fragment(context.codegen(), "entries")
    module = library.create_ir_module("entries")
    for slot in unit.fingerprint.slots:
        _slot(module, slot.name).initializer = _WORD(0)
    returns = []
    for place, (link, signature) in enumerate(zip(unit.entries, signatures, strict=True)):
        assert link.rule
        translated = lowering.translation(link.rule, tuple(map(_numba_type, signature)))
        library.add_linking_library(translated.library)
        returns.append(_result_type(link, translated.signature.return_type))
        _write_entry(context, ir.Function(module, _ENTRY, entry_name(place)), translated, returns[-1])
    library.add_ir_module(module)
    library.finalize()
    return library.with_callees(), tuple(returns), tuple(library._reload_init)


def load_with_numba(built: Built) -> Callable[[str], int]:
    """As `objects.load`, for code that calls Numba's own functions."""
    with global_compiler_lock:
        cpu_target.target_context.refresh()
        rtsys.initialize(cpu_target.target_context)
        for start in built.start_first:
            start()
    address_of = objects.load(built.code)
    for name in built.environments:
        ctypes.c_void_p.from_address(address_of(name)).value = id(_ENVIRONMENT)
    return address_of


def _numba_type(kind: Type) -> Any:
    if isinstance(kind, tuple):
        return types.Tuple([_numba_type(item) for item in kind])
    if isinstance(kind, ArrayOf):
        return types.Array(from_dtype(kind.item), kind.dimensions, "C")
    return from_dtype(kind) if isinstance(kind, np.dtype) else _SCALARS[kind]


def _result_type(link: Link, kind: Any) -> type | None:
    found: type | None = None
    if isinstance(kind, types.Integer | types.IntEnumMember):
        found = int
    elif isinstance(kind, types.Boolean | types.Float):
        found = bool if isinstance(kind, types.Boolean) else float
    if link.returns and found not in (int, bool):
        raise InputError(link.if_not_whole or f"In {link.title}, {link.name} must return a whole number.")
    return found


def _write_entry(context: Any, function: Any, translated: Any, returns: Any) -> None:
    """It returns Numba's own status, which is over 0 for an exception."""
    builder = ir.IRBuilder(function.append_basic_block())
    words, raised = function.args
    kinds = translated.signature.args
    packer = context.get_arg_packer(kinds)
    flat = [
        _from_word(builder, builder.load(builder.gep(words, [_WORD(place)])), kind)
        for place, kind in enumerate(packer.argument_types)
    ]
    arguments = packer.from_arguments(builder, flat)
    status, result = context.call_internal_no_propagate(builder, translated.fndesc, translated.signature, arguments)
    with cgutils.if_unlikely(builder, status.is_error):
        builder.store(status.excinfoptr, raised)
        builder.ret(status.code)
    if returns:
        wide = types.float64 if returns is float else types.int64
        builder.store(_to_word(builder, context.cast(builder, result, translated.signature.return_type, wide)), words)
    builder.ret(cgutils.int32_t(0))


def _from_word(builder: Any, word: Any, kind: Any) -> Any:
    if isinstance(kind, ir.PointerType):
        return builder.inttoptr(word, kind)
    return builder.trunc(word, kind) if isinstance(kind, ir.IntType) else builder.bitcast(word, kind)


def _to_word(builder: Any, value: Any) -> Any:
    if isinstance(value.type, ir.PointerType):
        return builder.ptrtoint(value, _WORD)
    return builder.zext(value, _WORD) if isinstance(value.type, ir.IntType) else builder.bitcast(value, _WORD)


def _slot(module: Any, name: str) -> Any:
    return module.globals.get(slot_name(name)) or ir.GlobalVariable(module, _WORD, slot_name(name))


@typeof_impl.register(Link)
def _type_link(link: Link, context: Any) -> Any:
    return _call_through(link.name, link.returns is not None)


@typeof_impl.register(LateNumber)
def _type_late_number(number: LateNumber, context: Any) -> Any:
    return _late_number(number.name)


@cache
def _late_number(name: str) -> Any:
    class Read(AbstractTemplate):
        key = f"late {name}"

        def generic(self, arguments: Any, named: Any) -> Any:
            return types.int64()

    lower_builtin(Read.key)(lambda context, builder, signature, arguments: builder.load(_slot(builder.module, name)))
    return types.Function(Read)


@cache
def _call_through(name: str, returns: bool) -> Any:
    class Call(AbstractTemplate):
        key = f"link {name} {returns}"

        def generic(self, arguments: Any, named: Any) -> Any:
            kinds = (types.int64 if isinstance(kind, lowering.WHOLE_NUMBERS) else kind for kind in arguments)
            return (types.int64 if returns else types.none)(*kinds)

    @lower_builtin(Call.key, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flat = context.get_arg_packer(signature.args).as_arguments(builder, arguments)
        words = cgutils.alloca_once(builder, _WORD, len(flat))
        for place, value in enumerate(flat):
            builder.store(_to_word(builder, value), builder.gep(words, [_WORD(place)]))
        entry = builder.inttoptr(builder.load(_slot(builder.module, name)), _ENTRY.as_pointer())
        lowering.pass_on_failure(builder, builder.call(entry, [words, lowering.exception_place(builder)]))
        return builder.load(words) if returns else context.get_dummy_value()

    return types.Function(Call)
