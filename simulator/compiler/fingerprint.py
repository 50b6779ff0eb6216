"""A hash of everything that goes into a piece of compiled code.

Numba's own cache watches one file, and goes stale silently when anything imported changes. This walks from the
outermost function through every function, constant and record class that it can reach. It hashes what is loaded,
not just what is on disk, so a file edited after its import cannot put old code under a new key.
"""

import dis
import hashlib
import itertools
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, EnumType
from functools import cache, lru_cache
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simulator.homes import is_evenhands
from simulator.kit.links import LateNumber, Link
from simulator.kit.records import RecordType, dtype_of
from simulator.kit.rules import mark_of

_LIBRARIES = {"numpy", "numba", *sys.stdlib_module_names}  # their versions stand for their code
_ATTRIBUTE_LOADS = ("LOAD_ATTR", "LOAD_METHOD")
_PLAIN = (bool, int, float, complex, str, bytes, range, type(None), type(...))


@dataclass(frozen=True)
class Fingerprint:
    """`digest` is the same on any machine with this minor version of Python.

    It is not `complete` if the code reaches a kind of value that cannot be hashed. Nothing may be cached under it then.
    It does not cover what is behind the `slots`, and `rules` counts the functions that it does cover.
    """

    digest: str
    complete: bool
    slots: tuple[Link | LateNumber, ...] = ()
    rules: int = 0


def fingerprint(*functions: Callable[..., Any]) -> Fingerprint:
    walk = _Walk()
    walk.note(_compiler_source())
    walk.visit(functions, ())
    return Fingerprint(walk.hash.hexdigest()[:32], walk.complete, tuple(walk.slots.values()), walk.rules)


@cache
def _compiler_source() -> bytes:
    """Parts of the kit exist only as the compiler's code generators."""
    files = sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix)
    return b"".join(file.read_bytes() for file in files).replace(b"\r\n", b"\n")


class _Walk:
    def __init__(self) -> None:
        self.hash = hashlib.sha256()
        self.complete = True
        self.slots: dict[str, Link | LateNumber] = {}
        self.rules = 0
        self._seen: dict[Any, int] = {}

    def note(self, piece: object) -> None:
        self.hash.update(piece if isinstance(piece, bytes) else ascii(piece).encode())
        self.hash.update(b"\0")

    def visit(self, value: Any, attributes: tuple[str, ...]) -> None:
        """`attributes` are those that the code using the value mentions. Of a module, any of them may be read."""
        if type(value) in _PLAIN or isinstance(value, np.generic | np.dtype):
            self._plain(value)
        elif isinstance(value, FunctionType):
            self._function(value)
        elif isinstance(value, Link | LateNumber):
            self._slot(value)
        elif isinstance(value, ModuleType):
            self._module(value, attributes)
        elif isinstance(value, CodeType):
            self._code(value)
        elif isinstance(value, type):
            self._class(value)
        elif isinstance(value, Enum):
            self._class(type(value))
            self.note(value.name)
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            self.note((value.dtype.descr, value.shape, value.flags.c_contiguous))
            self.note(value.tobytes())
        elif isinstance(value, tuple):
            self.note(getattr(value, "_fields", len(value)))
            for item in value:
                self.visit(item, attributes)
        elif isinstance(value, slice):
            self.note("slice")
            self.visit((value.start, value.stop, value.step), ())
        elif isinstance(value, frozenset) and all(type(item) in _PLAIN for item in value):
            self.note(sorted(map(ascii, value)))
        elif isinstance(value, BuiltinFunctionType | np.ufunc) or _is_library_function(value):
            self.note((getattr(value, "__module__", None) or "numpy", value.__name__))
        elif hasattr(value, "py_func") and hasattr(value, "targetoptions"):  # a designer's own `numba.njit`
            self.note((sorted(value.targetoptions.items()), value.locals, value._can_compile or value.signatures))
            self._function(value.py_func, compiled=True)
        else:
            self._unknown(value)

    def _unknown(self, value: Any) -> None:
        self.note(type(value).__name__)
        self.complete = False

    def _slot(self, slot: Link | LateNumber) -> None:
        if self.slots.setdefault(slot.name, slot) is not slot:
            raise ValueError(f"two links in one unit are called {slot.name}")
        self.note((slot.name, slot.returns if isinstance(slot, Link) else "late"))

    def _plain(self, value: Any) -> None:
        if isinstance(value, np.generic):
            self.note((value.dtype.descr, value.tobytes()))
        else:
            self.note(value.descr if isinstance(value, np.dtype) else ascii(value))

    def _is_new(self, key: Any) -> bool:
        if key in self._seen:
            self.note(("again", self._seen[key]))
            return False
        self._seen[key] = len(self._seen)
        return True

    def _function(self, function: FunctionType, compiled: bool = False) -> None:
        if not self._is_new(function):
            return
        mark = mark_of(function)
        self.note((function.__qualname__, mark and (mark.inline, mark.unchecked)))
        if mark is None and _is_library(sys.modules.get(function.__module__)):
            return
        if mark is None and not compiled:  # Numba may have been taught any meaning for it
            self._unknown(function)
        elif mark and mark.intrinsic:
            return
        self.rules += 1
        body: Any = mark.form if mark and mark.form else function
        attributes = tuple(name for code in _nested(body.__code__) for name in code.co_names)
        defaults = (body.__defaults__, tuple((body.__kwdefaults__ or {}).items()))
        self.note(is_evenhands(body.__code__.co_filename))  # other code is compiled with guards
        # The compiler converts an argument whose parameter is annotated `int` or `float`.
        self.note(
            [(name, hint.__name__) for name, hint in body.__annotations__.items() if hint is int or hint is float]
        )
        self.visit((body.__code__, defaults, tuple(_values_read(body))), attributes)

    def _code(self, code: CodeType) -> None:
        self.note(code.co_code)
        self.note((code.co_names, code.co_varnames, code.co_freevars, code.co_argcount, code.co_kwonlyargcount))
        self.note(code.co_exceptiontable)
        self.visit(code.co_consts, ())

    def _module(self, module: ModuleType, attributes: tuple[str, ...]) -> None:
        if _is_library(module):
            self.note(module.__name__)
        elif self._is_new((module, attributes)):
            self.visit(tuple(vars(module).get(name) for name in attributes), attributes)

    def _class(self, kind: type) -> None:
        if isinstance(kind, RecordType):
            self.note(dtype_of(kind).descr)
        elif isinstance(kind, EnumType):
            members: Any = kind.__members__
            self.note((kind.__name__, issubclass(kind, int)))
            self.visit(tuple((name, member.value) for name, member in members.items()), ())
        elif issubclass(kind, tuple) and hasattr(kind, "_fields"):
            self.note((kind.__name__, kind._fields))
            self.visit(tuple(getattr(kind, "_field_defaults", {}).items()), ())
        elif issubclass(kind, BaseException) or _is_library(sys.modules.get(kind.__module__)):
            self.note(kind.__qualname__)
        else:
            self._unknown(kind)


def _is_library_function(value: Any) -> bool:
    """Such as `np.sum`, which is an object of NumPy's own kind."""
    module = sys.modules.get(getattr(value, "__module__", ""))
    return callable(value) and hasattr(value, "__name__") and not hasattr(value, "py_func") and _is_library(module)


def _is_library(module: ModuleType | None) -> bool:
    """A designer's own `random.py` or `colorsys.py` is not the standard library's, whatever its name."""
    if module is None or module.__name__.partition(".")[0] not in _LIBRARIES:
        return False
    file = Path(getattr(module, "__file__", None) or sys.base_prefix)
    return file.is_relative_to(sys.base_prefix) or module.__name__.startswith(("numpy", "numba"))


def _values_read(function: FunctionType) -> Iterator[Any]:
    """What a function reads from outside itself. For `helper.BONUS`, that is the constant and not the module."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    scopes = {"LOAD_GLOBAL": function.__globals__, "LOAD_DEREF": {name: cell.cell_contents for name, cell in cells}}
    for scope, name, attributes in _names_read(function.__code__):
        value = scopes[scope].get(name)
        for attribute in attributes:
            if not isinstance(value, ModuleType) or _is_library(value):
                break
            value = getattr(value, attribute, None)
        yield value


@lru_cache(maxsize=4096)  # reading bytecode is most of a fingerprint's time
def _names_read(function: CodeType) -> tuple[tuple[str, str, tuple[str, ...]], ...]:
    """Each load of an outside name: its instruction, the name, and the chain of attributes that follows it."""
    found = []
    for code in _nested(function):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for place, step in enumerate(steps):
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                chain = itertools.takewhile(lambda later: later.opname in _ATTRIBUTE_LOADS, steps[place + 1 :])
                found.append((step.opname, step.argval, tuple(later.argval for later in chain)))
    return tuple(found)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
