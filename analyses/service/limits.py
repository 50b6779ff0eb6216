"""The ranges of the numbers that a command takes."""

from numbers import Integral, Real

from simulator.errors import InputError, Option

MAX_GAMES = 10**11
MAX_SEED = 2**63 - 1
MAX_WORKERS = 1024


def check_range(option: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not (isinstance(value, Integral) and low <= value <= high):
        raise InputError.at(Option(option, value), f"this must be a whole number from {low:,} to {high:,}.")


def check_tolerance(tolerance: float | None) -> None:
    _check_wins(Option("tolerance", tolerance), least=0, example=2)


def check_precision(precision: float | None) -> None:
    _check_wins(Option("precision", precision), least=0.001, example=0.2)


def _check_wins(option: Option, least: float, example: float) -> None:
    if option.value is not None and not (isinstance(option.value, Real) and least <= float(option.value) <= 50):
        raise InputError.at(option, f"this is in wins in 100, and must be from {least} to 50, such as {example}.")
