"""Names as people type them: tidying them, comparing them, and guessing what a misspelt one meant."""

import difflib
import unicodedata
from collections.abc import Iterable


def tidy(text: str) -> str:
    """One line of text, without control characters, invisible marks or stray spaces."""
    text = unicodedata.normalize("NFC", " ".join(text.split())).replace("\N{MINUS SIGN}", "-")
    if text.isprintable():
        return text
    return " ".join("".join(letter for letter in text if letter.isprintable() or letter in "\u200c\u200d").split())


def column_name(header: str) -> str:
    """A header as games name it: `Effect 2` is `effect_2`."""
    return "_".join(header.casefold().replace("-", " ").split())


def fold(name: str) -> str:
    """A name as it is compared: letter case and stray spaces do not count."""
    return " ".join(name.casefold().split())


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `word` most likely misspells."""
    names = {fold(name): name for name in reversed(list(known))}
    matches = difflib.get_close_matches(fold(word), names, n=1, cutoff=cutoff)
    return names[matches[0]] if matches else None


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Say that a name is not known, and what might have been meant."""
    names = list(known)
    message = f'unknown {kind} "{word}".'
    if match := closest(word, names):
        return f'{message} Did you mean "{match}"?'
    if not names:
        return f"{message} There are none to choose from."
    return f"{message} Choose from: {', '.join(names[:24])}{', ...' if len(names) > 24 else '.'}"
