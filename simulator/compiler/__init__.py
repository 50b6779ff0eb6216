"""Turning rules into machine code. Nothing outside this package touches Numba, which is imported only to compile."""

import importlib


def teach_numba() -> None:
    """After this, any code that Numba compiles can call rules and the kit."""
    importlib.import_module("simulator.compiler.entries")
