"""Figures that are known from elsewhere, and how to measure each through an ordinary run."""

import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from tests.support import play


class Figure(NamedTuple):
    """`doubt` is the standard error of the known value, if it is not exact."""

    name: str
    of_a_game: pl.Expr
    known: float
    doubt: float = 0


class Case(NamedTuple):
    game: str
    options: dict
    games: int  # in the tests
    figures: list[Figure]
    legal_moves: float | None = None


def share(seat, players):
    winners = pl.sum_horizontal(pl.col(f"rank_{other}") == 1 for other in range(1, players + 1))
    return (pl.col(f"rank_{seat}") == 1) / winners


def mean_score(players):
    return pl.mean_horizontal(f"score_{seat}" for seat in range(1, players + 1))


MOVES = pl.col("moves")
DRAWN = (pl.col("rank_1") == 1) & (pl.col("rank_2") == 1)
TWO = {"players": 2, "fixed_seats": True}
SMITHY = TWO | {"variants": ["smithy-only"]}
CASES = {
    "hearts, random": Case(
        "hearts",
        {"strategies": ["random"]},
        20_000,
        [Figure("decisions", MOVES, 52), Figure("mean points", mean_score(4), 6.64, 0.004)],
        3.4723,
    ),
    "goofspiel, match-the-prize against random": Case(
        "goofspiel",
        TWO | {"strategies": ["match-the-prize", "random"]},
        5_000,
        [
            Figure("wins", pl.col("rank_2") == 2, 0.961377),
            Figure("draws", DRAWN, 0.003768),
            Figure("lead", pl.col("score_1") - pl.col("score_2"), 28),
        ],
    ),
    "liars-dice, random": Case(
        "liars-dice",
        TWO | {"strategies": ["random"]},
        100_000,
        [Figure("first wins", share(1, 2), 0.483796), Figure("decisions", MOVES, 3.361812)],
    ),
    "love-letter, random, 4 players": Case(
        "love-letter",
        {"strategies": ["random"], "players": 4},
        50_000,
        [
            *(
                Figure(f"seat {seat}'s share", share(seat, 4), known, 0.0006)
                for seat, known in enumerate((0.2430, 0.2476, 0.2528, 0.2565), start=1)
            ),
            Figure("turns", pl.col("length"), 9.197, 0.003),
            Figure("decisions", MOVES, 18.50, 0.007),
        ],
        2.728,
    ),
    "sushi-go, random, 2 players": Case(
        "sushi-go", TWO | {"strategies": ["random"]}, 5_000, [Figure("mean score", mean_score(2), 45.05, 0.035)]
    ),
    "dominion, big-money in both seats": Case(
        "dominion",
        SMITHY | {"strategies": ["big-money"]},
        2_500,
        [Figure("seat 1's share", share(1, 2), 0.409, 0.0015), Figure("shared", DRAWN, 0.333, 0.0015)],
    ),
    "dominion, big-money-smithy against big-money": Case(
        "dominion",
        SMITHY | {"strategies": ["big-money-smithy", "big-money"]},
        2_500,
        [Figure("seat 1's share", share(1, 2), 0.632, 0.0015)],
    ),
}


def measure(case: Case, games: int, note: Callable[[str, float, float, float], None]) -> None:
    """Calls `note` with each figure's name, our value, the known one, and the standard error of their difference."""
    with tempfile.TemporaryDirectory() as folder:
        run = play(case.game, games=games, seed=1, out=Path(folder, "run"), **case.options)
        rows = pl.read_parquet(Path(folder, "run", "games"), hive_partitioning=False)
        legal_moves = run.summary()["results"][0]["options"]
    for figure in case.figures:
        values = rows.select(figure.of_a_game.cast(pl.Float64)).to_series()
        note(figure.name, values.mean(), figure.known, math.hypot(values.std() / math.sqrt(games), figure.doubt))
    if case.legal_moves:
        note("options a decision", legal_moves, case.legal_moves, math.hypot(0.4 / math.sqrt(games), 0.0007))
