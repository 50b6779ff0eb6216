"""Counter-based random streams: draw *n* of a stream is a hash of its key and *n*."""

from typing import Any

import numpy as np

from simulator.kit.records import Long, Record
from simulator.kit.rules import compiled_form_of, inline_rule

# SplitMix64's constants (Steele, Lea and Flood, 2014, with Stafford's finaliser).
_STEP, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_LOW_32 = 0xFFFFFFFF


class Rng(Record):
    """One random stream."""

    key: Long
    drawn: Long


def mix(key: int, counter: int) -> int:
    """A well-mixed signed 64-bit hash. For one key, no two counters give the same value."""
    value = (key + (counter + 1) * _STEP) % 2**64
    value = (value ^ value >> 30) * _FIRST % 2**64
    value = (value ^ value >> 27) * _SECOND % 2**64
    value ^= value >> 31
    return value - 2**64 if value >= 2**63 else value


@compiled_form_of(mix)
def _wrapping_mix(key: Any, counter: Any) -> Any:
    value = np.uint64(key) + np.uint64(counter + 1) * np.uint64(_STEP)
    value = (value ^ value >> np.uint64(30)) * np.uint64(_FIRST)
    value = (value ^ value >> np.uint64(27)) * np.uint64(_SECOND)
    return np.int64(value ^ value >> np.uint64(31))


def mix_all(keys: np.ndarray, counters: np.ndarray) -> np.ndarray:
    """`mix` over arrays, unsigned."""
    return np.asarray(_wrapping_mix(keys.astype(np.uint64), counters.astype(np.uint64))).view(np.uint64)


@inline_rule
def below(rng: Rng, limit: int) -> int:
    """A whole number from 0 to `limit` - 1, each exactly as likely (Lemire's method)."""
    if limit < 1 or limit >= 2**31:
        raise ValueError("a random draw needs at least one thing to draw from, and fewer than 2**31")
    while True:
        rng.drawn += 1
        scaled = (mix(rng.key, rng.drawn) & _LOW_32) * limit
        if scaled & _LOW_32 >= limit or scaled & _LOW_32 >= 2**32 % limit:
            return scaled >> 32


@inline_rule
def roll(rng: Rng, sides: int) -> int:
    """One die, from 1 to `sides`."""
    return below(rng, sides) + 1


@inline_rule
def happens(rng: Rng, probability: float) -> bool:
    """True with the given probability."""
    rng.drawn += 1
    return (mix(rng.key, rng.drawn) & _LOW_32) < probability * 2.0**32
