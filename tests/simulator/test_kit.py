"""The rule-writing kit, compiled and not."""

import copy
import pickle
from collections import deque
from typing import Annotated

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand import kit
from simulator.compiler.programs import Compiled

ADD, DRAW, DRAW_BOTTOM, REMOVE, PUSH, ENQUEUE, NEXT, READ, ACCUMULATE = range(9)


class Box(kit.Record):
    small: kit.Byte
    pile: Annotated[kit.Pile, 8]
    pending: Annotated[kit.Steps, 8]
    numbers: Annotated[kit.Array[kit.Short], 3]
    more: Annotated[kit.Array[kit.Short], 3]


@kit.rule
def operate(box, operation, value):
    if operation == ADD:
        kit.add(box.pile, value)
    elif operation == DRAW:
        return kit.draw(box.pile)
    elif operation == DRAW_BOTTOM:
        return kit.draw_bottom(box.pile)
    elif operation == REMOVE:
        kit.remove(box.pile, value)
    elif operation == PUSH:
        kit.push(box.pending, value, 0)
    elif operation == ENQUEUE:
        kit.enqueue(box.pending, value, 0, amount=3)
    elif operation == NEXT:
        kind = kit.next_step(box.pending).kind
        kit.finish_step(box.pending)
        return kind
    elif operation == READ:
        return box.numbers[value]
    elif operation == ACCUMULATE:
        kit.accumulate(box.numbers, box.more, value)
    return 0


@pytest.fixture(scope="module", params=["plain", "compiled"])
def do(request):
    compiled = Compiled(operate)
    return operate if request.param == "plain" else lambda box, *rest: compiled(kit.raw(box)[()], *rest)


@given(st.lists(st.tuples(st.integers(ADD, NEXT), st.integers(0, 3)), max_size=40))
def test_piles_and_steps_behave_like_lists(do, operations):
    box, pile, pending = Box(), [], deque()
    model = {
        ADD: pile.append,
        DRAW: lambda _: pile.pop(),
        DRAW_BOTTOM: lambda _: pile.pop(0),
        REMOVE: pile.remove,
        PUSH: pending.appendleft,
        ENQUEUE: pending.append,
        NEXT: lambda _: pending.popleft(),
    }
    for operation, value in operations:
        try:
            if len(pile if operation == ADD else pending) == 8 and operation in (ADD, PUSH, ENQUEUE):
                raise IndexError
            expected = model[operation](value) or 0
        except (IndexError, ValueError):
            with pytest.raises(IndexError):
                do(box, operation, value)
        else:
            assert do(box, operation, value) == expected
        assert list(box.pile.cards) == pile + [0] * (8 - len(pile))


@pytest.mark.parametrize("index", [-1, 3])
def test_an_index_out_of_range_is_an_error(do, index):
    with pytest.raises(IndexError):
        do(Box(), READ, index)


def test_accumulate(do):
    box = Box(numbers=[1, 2, 3], more=[10, 0, -1])
    do(box, ACCUMULATE, -2)
    assert list(box.numbers) == [-19, 2, 5]


def test_other_numba_code_keeps_its_negative_indexes():
    last = numba.njit(lambda record: record.numbers[-1])
    assert last(kit.raw(Box(numbers=np.array([1, 2, 3])))[()]) == 3


@kit.rule
def doubled(number):
    return 2 * number


@numba.njit
def jitted(number):
    return doubled(number) + 1


@kit.rule
def by_both_ways(number):
    return doubled(number) + jitted(number)


@kit.rule
def outermost(number):
    return doubled(number) + by_both_ways(number) + jitted(number)


def test_a_rule_may_be_reached_by_several_ways_and_through_other_numba_code():
    assert Compiled(outermost)(10) == 20 + (20 + 21) + 21


def test_small_fields_do_not_wrap_in_uncompiled_arithmetic():
    box = Box(small=100)
    assert box.small + box.small == 200
    with pytest.raises(OverflowError):
        box.small = 200


def test_a_misspelt_field_is_an_error():
    with pytest.raises(AttributeError, match="Box has no field 'smal'"):
        Box().smal = 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_a_record_or_an_array_has_its_own_memory(duplicate):
    box = Box()
    kit.push(box.pending, 1, 0)
    other = duplicate(box)
    steps = duplicate(box.pending.steps)
    kit.next_step(other.pending).kind = 2
    steps[0].kind = 3
    kinds = [kit.raw(each)["kind"][0] for each in (box.pending.steps, steps)]
    assert kinds == [1, 3]
    assert kit.raw(other)["pending"]["steps"]["kind"][0] == 2


def test_a_view_that_was_read_before_shows_later_changes():
    box = Box(numbers=[1, 2, 3], pile=[4])
    numbers, pile = box.numbers, box.pile
    kit.copy_into(box, Box(numbers=[7], pile=[5, 6]))
    assert list(numbers) == list(box.numbers) == [7, 0, 0]
    assert list(kit.each(pile)) == list(kit.each(box.pile)) == [5, 6]


def test_lead_changes_count_only_sole_leaders():
    world = kit.World(players=2, leader=kit.NONE)
    for standings in [(1, 1), (2, 1), (2, 2), (3, 2), (3, 4), (5, 4)]:
        for seat, points in enumerate(standings):
            kit.standing(world, seat, points)
        kit.checkpoint(world)
    assert (world.lead_changes, list(kit.raw(world.leaders)[:6])) == (2, [-1, 0, -1, 0, 1, 0])
