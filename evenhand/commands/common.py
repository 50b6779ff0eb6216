"""What the commands share: exit statuses, JSON output, and numbers as people type them."""

import json
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from typing import Annotated, Any

import typer

from simulator.errors import EvenhandError, InputError

FAILED, BAD_INPUT, TARGET_MISSED, INTERRUPTED = 1, 2, 3, 130
_MOST_PROBLEMS = 40

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_error(error: EvenhandError | KeyboardInterrupt) -> list[str]:
    """Say what went wrong on standard error, and return the sentences."""
    if isinstance(error, InputError):
        problems = [problem.worded(for_command=True) for problem in error.details]
    else:
        problems = [str(error) if isinstance(error, EvenhandError) else "Interrupted."]
    for problem in problems[:_MOST_PROBLEMS]:
        print(f"Error: {problem}" if isinstance(error, EvenhandError) else problem, file=sys.stderr)
    if len(problems) > _MOST_PROBLEMS:
        print(f"...and {len(problems) - _MOST_PROBLEMS:,} more.", file=sys.stderr)
    for note in getattr(error, "__notes__", ()):
        print(note, file=sys.stderr)
    return problems


@contextmanager
def plain_errors(as_json: bool = False, with_notices: bool = True) -> Iterator[None]:
    """Turn Evenhand's errors and Ctrl-C into a message and an exit status, and pass on its notices."""
    try:
        with _notices_shown() if with_notices else nullcontext():
            yield
    except (EvenhandError, KeyboardInterrupt) as error:
        problems = print_error(error)
        if as_json:
            print_json({"errors": problems})
        if isinstance(error, KeyboardInterrupt):
            raise typer.Exit(INTERRUPTED) from None
        raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None


class _SaidOnce(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in self._said:
            self._said.add(record.getMessage())
            print(record.getMessage(), file=sys.stderr)


@contextmanager
def _notices_shown() -> Iterator[None]:
    """Such as which of a user's files are run as code."""
    log = logging.getLogger("evenhand")
    handler, level = _SaidOnce(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


def whole_number(option: str, text: str) -> int:
    """Read 1000000, 1,000,000, 1_000_000, 1e6 or 1m."""
    match = re.fullmatch(
        r"(-?[0-9]{1,3}(?:[,_][0-9]{3}){1,6}|-?[0-9]{1,25})|([0-9]{1,9}(?:\.[0-9]+)?)(k|m|e[0-9]{1,2})",
        text.strip().lower(),
    )
    if match and match[1]:
        return int(match[1].replace(",", ""))
    if match and (value := Decimal(match[2] + {"k": "e3", "m": "e6"}.get(match[3], match[3]))) == int(value):
        return int(value)
    raise InputError(f"{option} {text}: this is not a whole number. Write it in digits, such as 50000.")


def player_counts(text: str) -> list[int]:
    """Read 4, 2,3,4 or 2-4."""
    counts: list[int] = []
    for piece in text.replace(",", " ").split():
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", piece)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise InputError(f"--players {text}: write a number of players or a list of them, such as 4 or 2,3,4.")
        counts += range(int(match[1]), int(match[2] or match[1]) + 1)
    return counts
