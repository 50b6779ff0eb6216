"""Numbers, lists and commands, written the same way everywhere."""

from collections.abc import Sequence

from simulator.storage.manifest import ArmEntry, Difference, Manifest

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
UNITS = {"share": " in 100", "mean": " a game", "ratio": "", "plain": ""}
BLANK = "\N{EN DASH}"


def in_100(share: float | None) -> str:
    """A share as wins in 100."""
    return BLANK if share is None else f"{share * 100:.1f}"


def signed(share: float | None) -> str:
    """A difference of shares as wins in 100."""
    return BLANK if share is None else f"{round(share * 100, 1) + 0:+.1f}".replace("-", "\N{MINUS SIGN}")


def fair_share(share: float) -> str:
    return in_100(share).removesuffix(".0")


def number(value: float | None, decimals: int = 0) -> str:
    return BLANK if value is None else f"{round(value, decimals) + 0:,.{decimals}f}".replace("-", "\N{MINUS SIGN}")


def figure(value: float | None, kind: str) -> str:
    """A share in 100, or any other figure to two places."""
    return in_100(value) if kind == "share" else number(value, 2)


def player_games(*counts: int) -> str:
    """Two-player games; or games of 2, 3 and 4 players."""
    return f"{_COUNTS[counts[0] - 1]}-player games" if len(counts) == 1 else f"games of {player_counts(*counts)}"


def player_counts(*counts: int) -> str:
    """1 player; or 2, 3 and 4 players."""
    return f"{listed([str(players) for players in counts], 8)} {'player' if counts == (1,) else 'players'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_or_are(amount: int) -> str:
    return "is" if amount == 1 else "are"


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    """A, B and C; or A, B and 5 more."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def seats_called(seats: Sequence[int]) -> str:
    """Some seats, counted from 0, to follow other words: seat 1, or seats 1 and 3."""
    return f"{'seat' if len(seats) == 1 else 'seats'} {listed([str(seat + 1) for seat in seats], 8)}"


def version_name(manifest: Manifest, entry: ArmEntry) -> str:
    if manifest.kind != "sweep" or entry.role != "point":
        return entry.name
    values = zip(manifest.details["knobs"], entry.details["values"], strict=True)
    edits = [f"{knob['key']}={value}" for knob, value in values]
    return edits[0] if len(edits) == 1 else f"({', '.join(edits)})"


def edit_sentence(edit: Difference) -> str:
    if edit.key == "code":
        return "The Python of the rules or the features differs."
    if not edit.row and edit.key.partition(".")[0] in ("replace", "append"):
        if edit.before and edit.after:
            return f'The rule "{edit.before}" becomes "{edit.after}".'
        return f'The rule "{edit.before or edit.after}" is {"cut" if edit.before else "added"}.'
    if edit.before is None or edit.after is None:
        return f"{edit.row} is {'added' if edit.before is None else 'cut'}."
    what = f"{edit.row}: {edit.key.rpartition('.')[2]}" if edit.row else edit.key
    return f"{what} goes from {edit.before or 'blank'} to {edit.after or 'blank'}."
