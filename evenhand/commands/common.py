"""What the commands share: exit statuses, JSON output, and numbers as people type them."""

import codecs
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Annotated, Any

import typer

from simulator.errors import EvenhandError, InputError

FAILED, BAD_INPUT, TARGET_MISSED, INTERRUPTED = 1, 2, 3, 130
PLAIN_LETTERS = "evenhand_plain_letters"
_MOST_PROBLEMS = 40

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]


def _plain_letter(error: UnicodeError) -> tuple[str, int]:
    """For a terminal or a pipe that cannot take every character."""
    assert isinstance(error, UnicodeEncodeError)
    return "-" if error.object[error.start] in "\N{MINUS SIGN}\N{EN DASH}·" else "?", error.start + 1


codecs.register_error(PLAIN_LETTERS, _plain_letter)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


@contextmanager
def plain_errors(as_json: bool = False) -> Iterator[None]:
    """Turn Evenhand's errors and Ctrl-C into a message and an exit status."""
    try:
        yield
    except (EvenhandError, KeyboardInterrupt) as error:
        if isinstance(error, InputError):
            status, problems = BAD_INPUT, list(error.problems)
        elif isinstance(error, EvenhandError):
            status, problems = FAILED, [str(error)]
        else:
            status, problems = INTERRUPTED, ["Interrupted."]
        for problem in problems[:_MOST_PROBLEMS]:
            print(problem if status == INTERRUPTED else f"Error: {problem}", file=sys.stderr)
        if len(problems) > _MOST_PROBLEMS:
            print(f"...and {len(problems) - _MOST_PROBLEMS:,} more.", file=sys.stderr)
        for note in getattr(error, "__notes__", ()):
            print(note, file=sys.stderr)
        if as_json:
            print_json({"errors": problems})
        raise typer.Exit(status) from None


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
