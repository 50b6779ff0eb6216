"""A quick hash of a record's bytes."""

from simulator.kit.records import Record, raw
from simulator.kit.rules import intrinsic

FACTOR = 0x2545F4914F6CDD1D
SHIFT = 29


@intrinsic
def hash_of(record: Record) -> int:
    data, value = raw(record).tobytes(), 0
    whole = len(data) // 8 * 8
    for word in [*(int.from_bytes(data[at : at + 8], "little") for at in range(0, whole, 8)), *data[whole:]]:
        value = (value ^ value >> SHIFT ^ word) * FACTOR % 2**64
    return value - 2**64 if value >= 2**63 else value
