"""Tic-tac-toe: the smallest whole game, with no chance and nothing hidden."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Annotated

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
    rule,
)
from evenhand.kit.seeing import Fact, Shown
from evenhand.kit.sets import has, members, only, size

SQUARES = ("top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right")
ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
COLUMNS = ((0, 3, 6), (1, 4, 7), (2, 5, 8))
DIAGONALS = ((0, 4, 8), (2, 4, 6))
LINES = ROWS + COLUMNS + DIAGONALS
MARK = 0  # the only kind of action


class Ending(IntEnum):
    LINE = 0
    FULL_BOARD = 1


class Table(Record):
    marks: Annotated[Array[int], 2]  # the set of squares that each seat has marked
    turns: int
    won: bool


class State(Record):
    table: Table
    seats: Annotated[Array[Record], 2]  # nobody has a secret


@rule
def has_line(marks: int) -> bool:
    for first, second, third in LINES:  # noqa: SIM110 (a rule cannot use `any`)
        if has(marks, first) and has(marks, second) and has(marks, third):
            return True
    return False


@rule
def setup(game: State, content: Record, world: World) -> None:
    """A state starts at zero, which is an empty board."""


@rule
def to_move(game: State) -> int:
    return NONE if game.table.won or game.table.turns == len(SQUARES) else game.table.turns % 2


@rule
def legal(table: Table, mine: Record, content: Record, seat: int, moves: Moves) -> None:
    for square in range(len(SQUARES)):
        if not has(table.marks[0], square) and not has(table.marks[1], square):
            allow(moves, MARK, target=square)


@rule
def apply(game: State, content: Record, world: World, seat: int, action: Action) -> None:
    table = game.table
    table.marks[seat] |= only(action.target)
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


def view(table: Table, mine: Record, components: Components, seat: int) -> Iterator[Shown]:
    marks = ["."] * len(SQUARES)
    for owner, mark in enumerate("XO"):
        yield Fact("mark", mark, owner)
        for square in members(table.marks[owner]):
            marks[square] = mark
    yield Fact("board", "\n".join(" ".join(marks[square] for square in row) for row in ROWS))


def invariants(game: State, components: Components) -> Iterator[str]:
    first, second = game.table.marks
    if first & second:
        yield "a square has two marks"
    if (size(first), size(second)) != ((game.table.turns + 1) // 2, game.table.turns // 2):
        yield "the seats have not made one mark a turn"


GAME = Game(
    version=1,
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
    view=view,
    causes={Ending.LINE: "Three in a row", Ending.FULL_BOARD: "Full board"},
    scored=False,
)
