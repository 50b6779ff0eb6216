"""Snags: what a game's rules said went amiss, and in how many games."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyses.measures.sums import Sums


@dataclass(frozen=True)
class Snag:
    text: str
    games: int  # in which it happened at least once, finished or not
    first_game: int  # from 1


def snags_in(sums: Sums, sentences: Sequence[str]) -> list[Snag]:
    """Those that happened, the commonest first."""
    found = []
    for number, text in enumerate(sentences):
        first_games, by_part = sums.rows(f"snag_{number}")
        if len(first_games):
            found.append(Snag(text, int(by_part["n"].sum()), int(first_games.min())))
    return sorted(found, key=lambda snag: -snag.games)
