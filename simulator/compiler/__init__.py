"""Turning rules into machine code. Nothing outside this package touches Numba."""

from simulator.compiler import arrays, intrinsics, lowering, vectors

__all__ = ["arrays", "intrinsics", "lowering", "vectors"]  # importing them teaches Numba the kit
