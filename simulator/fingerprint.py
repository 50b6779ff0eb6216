"""A hash of everything that goes into a piece of compiled code.

Numba's own cache watches one file, and goes stale silently when anything imported changes. This walks from the
outermost function through every function, constant and record class that it can reach. It hashes what is loaded,
not just what is on disk, so a file edited after its import cannot put old code under a new key.
"""

import hashlib
import sys
from collections.abc import Callable, Iterator
from enum import EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from simulator import kit
from simulator.kit.records import RecordType, dtype_of

_LIBRARIES = {"numpy", "numba", *sys.stdlib_module_names}  # their versions stand for their code


def fingerprint(function: Callable[..., Any]) -> str:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {np.__version__}".encode())
    for file in sorted(Path(kit.__file__).parent.glob("*.py")):  # parts of the kit exist only as code generators
        digest.update(file.read_bytes())
    for piece in _pieces(function, (), {}):
        digest.update(piece if isinstance(piece, bytes) else piece.encode(errors="replace"))
        digest.update(b"\0")
    return digest.hexdigest()[:32]


def _pieces(value: Any, names: tuple[str, ...], seen: dict[Any, int]) -> Iterator[str | bytes]:
    """What identifies a value. `names` are those that the code using it mentions, as in `helper.BONUS`."""
    value = getattr(value, "py_func", value)
    if isinstance(value, FunctionType | ModuleType):
        key = value if isinstance(value, FunctionType) else (value, names)
        if key in seen:
            yield f"again {seen[key]}"
            return
        seen[key] = len(seen)
    if isinstance(value, FunctionType):
        yield from _function_pieces(value, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if not _is_library(value):
            for name in names:
                yield from _pieces(vars(value).get(name), names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code
        yield repr((value.co_names, value.co_varnames, value.co_freevars, value.co_argcount))
        yield from _pieces(value.co_consts, names, seen)
    elif isinstance(value, tuple):
        yield repr(getattr(value, "_fields", len(value)))
        for item in value:
            yield from _pieces(item, names, seen)
    else:
        yield _constant(value)


def _function_pieces(function: FunctionType, seen: dict[Any, int]) -> Iterator[str | bytes]:
    yield function.__qualname__
    if _is_library(sys.modules.get(function.__module__)):
        return
    names = tuple(_names(function.__code__))
    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    used = tuple(function.__globals__.get(name) for name in names)
    yield from _pieces((function.__code__, function.__defaults__, cells, used), names, seen)


def _is_library(module: ModuleType | None) -> bool:
    """A designer's own `random.py` or `colorsys.py` is not the standard library's, whatever its name."""
    if module is None or module.__name__.partition(".")[0] not in _LIBRARIES:
        return False
    file = Path(getattr(module, "__file__", None) or sys.base_prefix)
    return file.is_relative_to(sys.base_prefix) or module.__name__.startswith(("numpy", "numba"))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _constant(value: Any) -> str | bytes:
    if isinstance(value, RecordType):
        return repr(dtype_of(value))
    if isinstance(value, EnumType):
        return repr(dict(value.__members__))
    if isinstance(value, np.ndarray):
        return f"{value.dtype} {value.shape}".encode() + value.tobytes()
    if isinstance(value, frozenset):
        return repr(sorted(map(repr, value)))
    if isinstance(value, type):
        return repr((value.__qualname__, getattr(value, "_fields", None)))
    if value is None or isinstance(value, int | float | complex | str | bytes | range | np.generic | np.dtype):
        return repr(value)
    return type(value).__name__  # Numba cannot use any other kind of value as a constant
