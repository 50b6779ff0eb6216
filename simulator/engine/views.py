"""What a bot in ordinary Python is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.kit import NONE, Moves, Rng, raw
from simulator.kit.chance import mix_all


@dataclass(frozen=True)
class Views:
    """What a bot may know in each of several games that await its move. The first axis is the game.

    `table` and `mine` are structured arrays with the fields of the game's records. `kind`, `card` and `target`
    describe each legal move, in columns where `legal` is true. `random` is a seeded number from 0 to 1: use it for
    any choice by chance, so that the games repeat.
    """

    game: np.ndarray
    seat: np.ndarray
    table: np.ndarray
    mine: np.ndarray
    content: np.ndarray
    legal: np.ndarray
    kind: np.ndarray
    card: np.ndarray
    target: np.ndarray
    random: np.ndarray

    def __getitem__(self, games: Any) -> "Views":
        """Some of the games, by a slice or a mask."""
        return Views(**{name: array if name == "content" else array[games] for name, array in vars(self).items()})

    @classmethod
    def of(
        cls, game: np.ndarray, seat: np.ndarray, table: np.ndarray, mine: np.ndarray, content: np.ndarray,
        sizes: np.ndarray, actions: np.ndarray, rng: np.ndarray,
    ) -> "Views":  # fmt: skip
        legal = np.arange(actions.shape[1]) < sizes[:, None]
        kind, card, target = (np.where(legal, actions[field], NONE) for field in ("kind", "card", "target"))
        shared = content.view()
        shared.flags.writeable = False
        random = (mix_all(rng["key"], rng["drawn"] + 1) >> np.uint64(11)) / 2**53
        return cls(game, seat, table, mine, shared, legal, kind, card, target, random)

    @classmethod
    def of_one(cls, number: int, seat: int, table: Any, mine: Any, content: Any, moves: Moves, rng: Rng) -> "Views":
        table, mine, actions, stream = (raw(part)[None].copy() for part in (table, mine, moves.actions, rng))
        game, seats, sizes = np.array([[number], [seat], [moves.size]])
        return cls.of(game, seats, table, mine, raw(content), sizes, actions[:, : moves.size], stream)


Ask = Callable[[Views], np.ndarray]  # returns a legal move's column for each game, or raises `GameFailedError`
