"""Lists of rows and cells, in notes."""

from collections.abc import Sequence


def some(items: Sequence[object], most: int = 5) -> str:
    """Such as "2, 3 and 7", or "2, 3, 4, 5 and 9 more"."""
    words = list(map(str, items[:most]))
    if len(items) > most:
        words[-1] = f"{len(items) - most + 1:,} more"
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def rows_are(rows: Sequence[object]) -> str:
    return f"Row {rows[0]} is" if len(rows) == 1 else f"Rows {some(rows)} are each"


def quoted(texts: Sequence[str], most: int = 12) -> str:
    return some([f'"{text}"' for text in texts], most)
