"""Tic-tac-toe: the smallest whole game, with no chance and nothing hidden."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Annotated

import numpy as np

from evenhand.kit import (
    NONE,
    Action,
    Array,
    Components,
    Game,
    Moves,
    Record,
    Result,
    Rng,
    World,
    allow,
    copy_into,
    inline_rule,
    rule,
)
from evenhand.kit.sets import members

SQUARES = ("top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right")
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)  # one bit a square, so one octal digit a row
BOARD = 0o777
MARK = 0
_HAS_LINE = np.array([any(marks & line == line for line in LINES) for marks in range(BOARD + 1)])


class Ending(IntEnum):
    LINE = 0
    FULL_BOARD = 1


class Table(Record):
    marks: Annotated[Array[int], 2]  # each seat's squares, as bits
    turns: int
    won: bool


class State(Record):
    table: Table
    seats: Annotated[Array[Record], 2]  # nobody has a secret


@rule
def has_line(marks: int) -> bool:
    return bool(_HAS_LINE[marks])


@rule
def setup(game: State, content: Record, world: World) -> None:
    """A state starts at zero, which is an empty board."""


@rule
def to_move(game: State) -> int:
    return NONE if game.table.won or game.table.turns == len(SQUARES) else game.table.turns % 2


@inline_rule
def legal(table: Table, mine: Record, content: Record, seat: int, moves: Moves) -> None:
    for square in members(BOARD ^ table.marks[0] ^ table.marks[1]):
        allow(moves, MARK, target=square)


@rule
def apply(game: State, content: Record, world: World, seat: int, action: Action) -> None:
    table = game.table
    table.marks[seat] |= 1 << action.target
    table.won = has_line(table.marks[seat])
    table.turns += 1


@rule
def finish(game: State, content: Record, world: World, result: Result) -> None:
    result.cause = Ending.LINE if game.table.won else Ending.FULL_BOARD
    if game.table.won:
        result.scores[(game.table.turns - 1) % 2] = 1


@rule
def imagine(table: Table, mine: Record, content: Record, seat: int, rng: Rng, game: State) -> None:
    copy_into(game.table, table)


def describe(action: Action, names: Sequence[str]) -> str:
    return f"marks the {SQUARES[action.target]} square"


def invariants(game: State, components: Components) -> Iterator[str]:
    first, second = game.table.marks
    if first & second:
        yield "a square has two marks"
    if (first.bit_count(), second.bit_count()) != ((game.table.turns + 1) // 2, game.table.turns // 2):
        yield "the seats have not made one mark a turn"


GAME = Game(
    players=range(2, 3),
    state=State,
    setup=setup,
    to_move=to_move,
    legal=legal,
    apply=apply,
    finish=finish,
    imagine=imagine,
    describe=describe,
    invariants=invariants,
    causes={Ending.LINE: "Three in a row", Ending.FULL_BOARD: "Full board"},
    scored=False,
)
