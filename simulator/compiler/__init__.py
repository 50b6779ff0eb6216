"""Turning rules into machine code. Nothing outside this package touches Numba."""

from simulator.compiler import arrays, intrinsics, lowering

__all__ = ["arrays", "intrinsics", "lowering"]  # importing them teaches Numba the kit
