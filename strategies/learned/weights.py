"""A network's weights outside compiled code: as arrays, as text for a file, and laid out for a kernel."""

import base64
import io
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.kit import raw
from strategies.learned.network import MAX_ROWS, ROW_BITS, SLOT_BITS, WIDTH, Networks

_KEY_MASK = ~np.int64(2**ROW_BITS - 1)
_STORED = np.dtype([("key", "<i8"), ("scale", "<i2"), ("weights", "i1", WIDTH)])
_STEPS_A_DOUBLING = 4
_LARGEST_WEIGHT = 127


class Weights(NamedTuple):
    keys: np.ndarray
    rows: np.ndarray

    @classmethod
    def empty(cls) -> "Weights":
        return cls(np.zeros(0, np.int64), np.zeros((0, WIDTH), np.float32))


def _scales(steps: np.ndarray) -> np.ndarray:
    """Each is 4, 5, 6 or 7 times a power of two, so a whole weight times its scale is exact."""
    doublings, rest = np.divmod(steps, _STEPS_A_DOUBLING)
    return np.asarray(np.ldexp(_STEPS_A_DOUBLING + rest.astype(float), doublings), np.float32)


def as_text(weights: Weights) -> str:
    """Each row is rounded to whole numbers of one byte, with a scale of its own."""
    stored = np.zeros(len(weights.keys), _STORED)
    stored["key"] = weights.keys & _KEY_MASK
    ladder = np.arange(-40 * _STEPS_A_DOUBLING, 20 * _STEPS_A_DOUBLING)
    needed = np.abs(weights.rows).max(axis=1, initial=0) / _LARGEST_WEIGHT
    stored["scale"] = ladder[np.searchsorted(_scales(ladder), needed)]
    stored["weights"] = np.round(weights.rows / _scales(stored["scale"])[:, None])
    stored.sort(order="key")
    data = b"".join(stored[name].tobytes() for name in _STORED.names or ())
    return base64.b64encode(zlib.compress(data, 9)).decode()


@lru_cache(maxsize=32)
def from_text(text: str) -> Weights:
    """Raises a `ValueError` if the text is damaged."""
    try:
        unzip = zlib.decompressobj()
        data = unzip.decompress(base64.b64decode(text), MAX_ROWS * _STORED.itemsize)
    except zlib.error as error:
        raise ValueError(str(error)) from None
    size, spare = divmod(len(data), _STORED.itemsize)
    if spare or not unzip.eof:
        raise ValueError("the weights are cut short")
    file = io.BytesIO(data)
    keys, steps, whole = (np.frombuffer(file.read(size * _STORED[at].itemsize), _STORED[at].base) for at in range(3))
    return Weights(keys, whole.reshape(size, WIDTH) * _scales(steps.clip(-200, 100))[:, None])


def add_network(networks: Networks, salt: int, weights: Weights) -> None:
    """There must be room for it."""
    keys = (weights.keys ^ salt) & _KEY_MASK
    numbers = networks.size + 1 + np.arange(len(keys))
    networks.size += len(keys)
    raw(networks.rows)["lanes"][numbers] = weights.rows
    slots = raw(networks.slots)
    waiting = keys | numbers
    places = keys >> 64 - SLOT_BITS & len(slots) - 1
    while len(waiting):
        _, firsts = np.unique(places, return_index=True)
        firsts = firsts[slots[places[firsts]] == 0]
        slots[places[firsts]] = waiting[firsts]
        waiting = np.delete(waiting, firsts)
        places = (np.delete(places, firsts) + 1) % len(slots)


def copy_networks(target: Networks, source: Networks) -> None:
    raw(target.rows)[: source.size + 1] = raw(source.rows)[: source.size + 1]
    raw(target.slots)[:] = raw(source.slots)
    target.size = source.size
    target.room = source.room


def read_back(networks: Networks, salt: int, wanted: np.ndarray) -> Weights:
    """The `wanted` rows, by number, of a network that has `salt`."""
    slots = raw(networks.slots)
    slots = slots[(slots != 0) & np.isin(slots & ~_KEY_MASK, wanted)]
    return Weights((slots ^ salt) & _KEY_MASK, raw(networks.rows)["lanes"][slots & ~_KEY_MASK])
