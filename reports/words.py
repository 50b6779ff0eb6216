"""Numbers, lists and commands, written the same way everywhere."""

from collections.abc import Sequence

from simulator.storage.manifest import Difference

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
UNITS = {"share": " in 100", "mean": " a game", "ratio": ""}
BLANK = "\N{EN DASH}"


def in_100(share: float | None) -> str:
    """A share as wins in 100."""
    return BLANK if share is None else f"{share * 100:.1f}"


def signed(share: float | None) -> str:
    """A difference of shares as wins in 100."""
    return BLANK if share is None else f"{round(share * 100, 1) + 0:+.1f}".replace("-", "\N{MINUS SIGN}")


def fair_share(players: int) -> str:
    return in_100(1 / players).removesuffix(".0")


def number(value: float | None, decimals: int = 0) -> str:
    return BLANK if value is None else f"{round(value, decimals) + 0:,.{decimals}f}".replace("-", "\N{MINUS SIGN}")


def figure(value: float | None, kind: str) -> str:
    """A share in 100, or any other figure to two places."""
    return in_100(value) if kind == "share" else number(value, 2)


def player_games(players: int) -> str:
    return f"{_COUNTS[players - 1]}-player games"


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    """A, B and C; or A, B and 5 more."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def edit_sentence(edit: Difference) -> str:
    if edit.key == "code":
        return "The Python of the rules or the features differs."
    if edit.before is None or edit.after is None:
        return f"{edit.row} is {'added' if edit.before is None else 'cut'}."
    what = f"{edit.row}: {edit.key.rpartition('.')[2]}" if edit.row else edit.key
    return f"{what} goes from {edit.before or 'blank'} to {edit.after or 'blank'}."
