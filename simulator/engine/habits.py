"""Habits in compiled form: filters that narrow the legal moves, and so wrap any strategy."""

from typing import Annotated

from simulator.kit import NONE, Action, Array, Long, Moves, Record, inline_rule, rule

MAX_HABITS = 64


class MoveFilter(Record):
    kinds: Long  # a bit for each kind of action that it covers
    card: int  # or `NONE`, for any
    always: bool


class MoveFilters(Record):
    size: int
    habits: Annotated[Array[MoveFilter], MAX_HABITS]


@inline_rule
def keeps(habit: MoveFilter, action: Action) -> bool:
    covered = habit.kinds >> min(action.kind, 63) & 1 == 1 and (habit.card == NONE or habit.card == action.card)
    return covered == habit.always


@rule
def narrow(moves: Moves, habits: MoveFilters) -> None:
    """Apply each habit in turn, unless it would leave no move at all."""
    for at in range(habits.size):
        kept = 0
        for move in range(moves.size):
            if keeps(habits.habits[at], moves.actions[move]):
                moves.actions[kept] = moves.actions[move]
                kept += 1
        if kept:
            moves.size = kept
