"""Compiling a rule to machine code, cached in the user's cache folder under its fingerprint."""

import hashlib
import itertools
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

import filelock
import numba
import numpy as np
from numba.core import bytecode, event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError

from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.shortcuts import seldom_collecting
from simulator.errors import InputError
from simulator.paths import cache_folder

# Numba tells compiled functions apart by a count that starts at 1 in every process. Two kernels that were cached by
# different processes could then share a symbol, and the one loaded second would call into the first.
bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(60))

_loaded: dict[str, Any] = {}
_body: Any = None  # stands for the rule in `_entry`


def _entry(*arguments: Any) -> Any:
    return _body(*arguments)


class _CompileListener(event.Listener):
    def __init__(self, on_compile: Callable[[], None]) -> None:
        self._pending = [on_compile]

    def on_start(self, _: Any) -> None:
        if self._pending:
            self._pending.pop()()

    def on_end(self, _: Any) -> None:
        """Only the start matters."""


@contextmanager
def _alone(key: str, on_wait: Callable[[], None]) -> Iterator[None]:
    """Let one process compile a kernel while others wait for it, so that none reads or writes half an entry."""
    lock = filelock.FileLock(cache_folder() / "locks" / f"{key}.lock")
    with suppress(OSError):  # nowhere is writable, so nothing is shared
        try:
            lock.acquire(timeout=2)
        except filelock.Timeout:
            on_wait()
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


class Compiled:
    """A rule that Python can call as machine code, always with arguments of the same types.

    Two with the same `key` are the same code.
    """

    def __init__(self, body: Callable[..., Any]) -> None:
        self._body = body
        self._machine_code: Any = None
        self.fingerprint = fingerprint(body)
        self.key = self.fingerprint.digest if self.fingerprint.complete else secrets.token_hex(16)

    def prepare(self, arguments: tuple[Any, ...], on_compile: Callable[[], None] = lambda: None) -> None:
        """Get ready for arguments like these. `on_compile` is called first if that will take a while."""
        if self._machine_code is not None:
            return
        signature = (numba.typeof(arguments),)
        versions = f"{sys.version} {numba.__version__} {np.__version__}"
        key = hashlib.sha256(f"{self.key} {versions} {signature}".encode()).hexdigest()[:32]
        if key not in _loaded:
            with _alone(key, on_compile), event.install_listener("numba:compile", _CompileListener(on_compile)):
                _loaded[key] = self._load(key, signature)
        self._machine_code = _loaded[key]

    def __call__(self, *arguments: Any) -> Any:
        self.prepare(arguments)
        return self._machine_code(*arguments)

    def _load(self, key: str, signature: tuple[Any, ...]) -> Any:
        # The rule goes in as a global: Numba would pickle a closure into its own key, and not always alike.
        entry = FunctionType(_entry.__code__, {"__name__": __name__, "_body": self._body})
        entry.__name__ = entry.__qualname__ = f"kernel_{key}"
        dispatcher: Any = numba.njit(_nrt=False, nogil=True, no_cfunc_wrapper=True)(entry)
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder() / "kernels")
        try:
            if self.fingerprint.complete:
                dispatcher.enable_caching()
        except RuntimeError:
            pass  # nowhere is writable, so each process compiles for itself
        finally:
            numba.config.CACHE_DIR = usual
        try:
            with global_compiler_lock, seldom_collecting():
                dispatcher.compile(signature)
        except (InputError, NumbaError):
            raise
        except Exception:
            # A damaged cache file fails in many ways. This forgets it; any other fault will raise again.
            dispatcher.recompile()
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return dispatcher
