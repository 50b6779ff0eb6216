"""Teaching Numba to call a rule, so that a whole game is optimised once.

Numba's own `register_jitable` optimises and assembles every function together with all that it calls, again at each
level of calls and for each width of integer passed. A game's rules are many small functions that call each other
deeply, and that took minutes. Here each rule is only translated, and the kernel that links them does the rest.
"""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum, auto
from graphlib import TopologicalSorter
from types import FunctionType
from typing import Any, NamedTuple

from numba import types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin, typeof_impl

from simulator.compiler import advice, pipelines
from simulator.kit.rules import Mark, mark_of

WHOLE_NUMBERS = (types.Integer, types.IntEnumMember)


class _Checks(Enum):
    """What is compiled into a rule, and so into whatever it calls."""

    NONE = auto()
    INDEXES = auto()
    GUARDS = auto()  # as well, in a designer's rules


_callers_checks = ContextVar("callers_checks", default=_Checks.INDEXES)


class _Registration(NamedTuple):
    type: Any  # Numba's, for the rule
    translate: Callable[[Any, Any], Any]


_registered: dict[Callable[..., Any], _Registration] = {}  # each rule that has been compiled


class Fragment(JITCodeLibrary):
    """A translated rule, not yet linked, optimised or assembled."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        """Linking is left to the kernel too, or a rule would be copied into every rule above it."""
        for library in self._linking_libraries:
            self._reload_init.update(library._reload_init)  # what Numba has to start when it loads a cached kernel
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For a designer's own Numba code, which calls a rule."""
        return self.with_callees()

    def with_callees(self) -> Any:
        """The rule with all that it calls. The linker drops what nothing calls yet, so callers go in first."""
        callees = {library: _callees(library) for library in _reached_from(self)}
        _, *others = reversed(list(TopologicalSorter(callees).static_order()))
        whole = super()._get_module_for_linking().clone()
        for library in others:
            whole.link_in(JITCodeLibrary._get_module_for_linking(library), preserve=True)
        return whole


def _callees(library: Any) -> list[Any]:
    """The libraries that have still to be linked into this one. Numba's own come complete."""
    return list(library._linking_libraries) if isinstance(library, Fragment) else []


def _reached_from(fragment: Fragment) -> list[Any]:
    reached = [fragment]
    for library in reached:
        reached.extend(callee for callee in dict.fromkeys(_callees(library)) if callee not in reached)
    return reached


@typeof_impl.register(FunctionType)
def _type_function(function: FunctionType, context: Any) -> Any:
    """Numba learns of a rule only when compiled code calls it, so merely loading a game leaves nothing behind."""
    mark = mark_of(function)
    if mark is None or mark.intrinsic:
        return typeof_impl.dispatch(object)(function, context)
    return _registration(function).type


def translation(function: Callable[..., Any], kinds: tuple[Any, ...]) -> Any:
    """Numba's result for a rule with arguments of these types. It is the same one that other rules call."""
    return _registration(function).translate(kinds, {})


def _registration(function: Callable[..., Any]) -> _Registration:
    if function not in _registered:
        mark = mark_of(function)
        if mark is None:
            raise advice.unmarked(function)
        _registered[function] = _register(function, mark)
    return _registered[function]


def _register(function: Callable[..., Any], mark: Mark) -> _Registration:
    """Let compiled code call a function."""
    body = mark.form or function
    parameters = inspect.signature(body)
    translated: dict[tuple[Any, ...], Any] = {}
    ours = advice.is_ours(body)

    def checks() -> _Checks:
        if not ours or _callers_checks.get() is _Checks.GUARDS:
            return _Checks.GUARDS
        return _Checks.NONE if mark.unchecked else _callers_checks.get()

    def translate(arguments: Any, named: Any) -> Any:
        key = (_argument_types(body, parameters, arguments, named), checks())
        if key not in translated:
            translated[key] = _translate(body, mark, *key)
        return translated[key]

    class Call(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, arguments: Any, named: Any) -> Any:
            return translate(arguments, named).signature.replace(pysig=parameters)

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = translated[signature.args, checks()]
        context.add_linking_libs([result.library])
        if isinstance(context.active_code_library, Fragment) and not hasattr(builder, "_in_try_block"):
            return _call_from_a_rule(context, builder, result.fndesc, signature, arguments)
        return context.call_internal(builder, result.fndesc, signature, arguments)

    return _Registration(types.Function(Call), translate)


def _call_from_a_rule(context: Any, builder: Any, callee: Any, signature: Any, arguments: Any) -> Any:
    """A third of the instructions of Numba's own call: any exception is written straight to where the caller's go."""
    function = context.declare_function(builder.module, callee)
    result = cgutils.alloca_once(builder, function.args[0].type.pointee)
    flat = context.get_arg_packer(signature.args).as_arguments(builder, arguments)
    pass_on_failure(builder, builder.call(function, [result, exception_place(builder), *flat]))
    return context.get_returned_value(builder, signature.return_type, builder.load(result))


def exception_place(builder: Any) -> Any:
    return builder.function.args[1]


def pass_on_failure(builder: Any, status: Any) -> None:
    """No rule may return `None` on only some of its paths, so any status but 0 is a failure."""
    with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status, status.type(0))):
        builder.ret(status)


def _argument_types(
    body: Callable[..., Any], parameters: inspect.Signature, arguments: Any, named: Any
) -> tuple[Any, ...]:
    """Every whole number is passed as 64 bits, so that a rule is translated once."""
    try:
        given = parameters.bind(*arguments, **named).arguments
    except TypeError:
        raise advice.wrong_arguments(body, len(arguments) + len(named)) from None
    kinds = []
    for name, parameter in parameters.parameters.items():
        kind = types.unliteral(given[name]) if name in given else typeof_impl(parameter.default, None)
        if parameter.annotation is float and isinstance(kind, (*WHOLE_NUMBERS, types.Boolean)):
            kind = types.float64
        elif isinstance(kind, WHOLE_NUMBERS) or (parameter.annotation is int and kind == types.boolean):
            kind = types.int64
        kinds.append(kind)
    return tuple(kinds)


def _translate(body: Callable[..., Any], mark: Mark, kinds: tuple[Any, ...], checks: _Checks) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False  # rules never allocate, so there are no references to count
    flags.boundscheck = checks is not _Checks.NONE  # a slip in a rule must not corrupt memory
    flags.forceinline = mark.inline
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = Fragment(target.codegen(), body.__qualname__)
    pipeline = pipelines.GuardingCompiler if checks is _Checks.GUARDS else pipelines.LeanCompiler
    token = _callers_checks.set(checks)
    try:
        result = compiler.compile_extra(typing, target, body, kinds, None, flags, {}, library, pipeline)
    except Exception as error:  # Numba lets a KeyError out for a misspelt field, and others besides
        explained = advice.explain(error, body)
        if explained is error:
            raise
        raise explained from error
    finally:
        _callers_checks.reset(token)
    advice.refuse_silent_slips(body, result)
    return result._replace(type_annotation=None, metadata=None)  # Numba's workings, which would be kept for good
