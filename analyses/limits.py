"""The ranges of the numbers that a command takes."""

from numbers import Integral, Real

from simulator.errors import InputError

MAX_GAMES = 10**11
MAX_SEED = 2**63 - 1
MAX_WORKERS = 1024


def check_range(option: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not (isinstance(value, Integral) and low <= value <= high):
        raise InputError(f"{option} {value}: this must be a whole number from {low:,} to {high:,}.")


def check_tolerance(tolerance: float | None) -> None:
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 <= tolerance <= 50):
        raise InputError(f"--tolerance {tolerance}: this is in wins in 100, and must be from 0 to 50, such as 2.")


def check_precision(precision: float | None) -> None:
    if precision is not None and not (isinstance(precision, Real) and 0.001 <= precision <= 50):
        raise InputError(f"--precision {precision}: this is in wins in 100, and must be from 0.001 to 50, such as 0.2.")
