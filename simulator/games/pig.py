"""Pig: roll to add to the turn's total or hold to bank it, and lose it on a 1. An example of dice and settings."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Annotated

from evenhand import kit
from evenhand.kit import (
    NONE,
    Action,
    Array,
    Components,
    Design,
    Game,
    Moves,
    Record,
    Result,
    Rng,
    Settings,
    World,
    allow,
    inline_rule,
    rule,
    say,
    setting,
)
from evenhand.kit.reading import from_settings
from evenhand.kit.seeing import Fact, Shown


class PigSettings(Settings):
    goal: int = setting(100, "The score that wins", ge=1, le=10_000)
    sides: int = setting(6, "Sides on the die", ge=2, le=100)
    head_start: int = setting(0, "Points that seat 2 starts with", ge=0, le=10_000)


class Move(IntEnum):
    ROLL = 0
    HOLD = 1


class Counter(IntEnum):
    ROLLS = 0
    BUSTS = 1


class Content(Record):
    goal: int
    sides: int
    head_start: int


class Table(Record):
    scores: Annotated[Array[int], 2]
    turn_total: int
    turns: int
    won: bool


class State(Record):
    table: Table
    seats: Annotated[Array[Record], 2]  # nobody has a secret


@rule
def setup(game: State, content: Content, world: World) -> None:
    game.table.scores[1] = content.head_start


@rule
def to_move(game: State) -> int:
    return NONE if game.table.won else game.table.turns % 2


@rule
def legal(table: Table, mine: Record, content: Content, seat: int, moves: Moves) -> None:
    """Holding is always allowed, even on nothing, and is forced once it would win."""
    if table.scores[seat] + table.turn_total < content.goal:
        allow(moves, Move.ROLL)
    allow(moves, Move.HOLD)


@inline_rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    table = game.table
    if action.kind == Move.HOLD:
        table.scores[seat] += table.turn_total
        table.won = table.scores[seat] >= content.goal
        say("{seat} now has {number}.", seat, number=table.scores[seat])
        end_turn(table, world)
        return
    die = kit.roll(world.dice, content.sides)
    kit.count(world, Counter.ROLLS)
    if die == 1:
        say("A 1: the turn's {number} points are lost.", number=table.turn_total)
        kit.count(world, Counter.BUSTS)
        end_turn(table, world)
    else:
        say("The die shows {number}.", number=die)
        table.turn_total += die


@rule
def end_turn(table: Table, world: World) -> None:
    table.turn_total = 0
    table.turns += 1
    if table.won or table.turns % 2 == 0:  # compare only when both have had as many turns
        for seat in range(2):
            kit.standing(world, seat, table.scores[seat])
        kit.checkpoint(world)


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    result.length = game.table.turns
    for seat in range(2):
        result.scores[seat] = game.table.scores[seat]
        result.ranks[seat] = 1 if seat == (game.table.turns - 1) % 2 else 2


@rule
def imagine(table: Table, mine: Record, content: Content, seat: int, rng: Rng, game: State) -> None:
    kit.copy_into(game.table, table)


def describe(action: Action, names: Sequence[str]) -> str:
    return "rolls" if action.kind == Move.ROLL else "holds"


def view(table: Table, mine: Record, components: Components, seat: int) -> Iterator[Shown]:
    assert isinstance(components.content, Content)
    yield Fact("goal", components.content.goal)
    yield Fact("this turn's total", table.turn_total)
    for owner in range(2):
        yield Fact("score", table.scores[owner], owner)


def build(design: Design, players: int) -> Components:
    return Components(from_settings(Content, design.rules))


def invariants(game: State, components: Components) -> Iterator[str]:
    table = game.table
    content = components.content
    assert isinstance(content, Content)
    if min(table.turn_total, *table.scores) < 0 or table.turn_total == 1:
        yield "a total is one that no rolls can make"
    if table.won and (table.turn_total or table.scores[(table.turns - 1) % 2] < content.goal):
        yield "the game was won without banking the goal"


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
    build=build,
    invariants=invariants,
    view=view,
    settings=PigSettings,
    counters={Counter.ROLLS: "Rolls", Counter.BUSTS: "Turns lost to a 1"},
    actions={Move.ROLL: "roll", Move.HOLD: "hold"},
    length_unit="turns",
)
