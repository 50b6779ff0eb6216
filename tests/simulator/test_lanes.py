"""The kit's vector steps give the same as plain lists, uncompiled, compiled, and on a processor with no vectors."""

import random
from typing import Annotated

import pytest

from evenhand import kit
from evenhand.kit import lanes
from simulator.compiler import objects
from simulator.compiler.programs import Compiled

ARITHMETIC, LOOK_UP, NEARBY, SIDE_BY_SIDE, ADD_ROW, LANE, FIND, TAKE = range(8)


class Bench(kit.Record):
    one: lanes.LaneArray
    other: Annotated[kit.Array[kit.Byte], lanes.LANES]
    results: Annotated[kit.Array[kit.Array[int]], 6, lanes.LANES]
    table: Annotated[kit.Array[int], 30]
    rows: Annotated[kit.Array[kit.Array[kit.Byte]], 10, 48]
    columns: Annotated[kit.Array[kit.Array[kit.Byte]], 48, lanes.LANES]
    totals: Annotated[kit.Array[kit.Short], 48]
    pile: Annotated[kit.Pile, 20]


def make_operate():
    @kit.rule
    def operate(bench, operation, number):
        one, other = lanes.lanes_of(bench.one), lanes.lanes_of(bench.other)
        if operation == ARITHMETIC:
            lanes.put(bench.results[0], one * other - number + lanes.counting_from(number))
            lanes.put(bench.results[1], number - (one & other | 4))
            lanes.put(bench.results[2], lanes.lesser(one, other) + 100 * lanes.greater(one, number))
            lanes.put(bench.results[3], (one < other) + 2 * (one <= number) + 4 * (one == other))
            lanes.put(bench.results[4], (one > other) + 2 * (one >= number) + 4 * (one != other))
            lanes.put(bench.results[5], lanes.in_every_lane(number))
            return lanes.best_lane(one)
        if operation == LOOK_UP:
            lanes.put(bench.results[0], lanes.look_up(bench.table, number, one))
        elif operation == NEARBY:
            lanes.put(bench.results[0], lanes.look_up_nearby(bench.table, number, one))
        elif operation == SIDE_BY_SIDE:
            lanes.side_by_side(bench.columns, bench.rows, bench.one, number)
        elif operation == ADD_ROW:
            lanes.add_row(bench.totals, bench.rows[3], number)
        elif operation == LANE:
            return lanes.lane(one, number)
        elif operation == FIND:
            return kit.find(bench.pile, number) * 100 + kit.copies(bench.pile, number)
        elif operation == TAKE:
            return kit.take(bench.pile, number)
        return 0

    return operate


@pytest.fixture(scope="module", params=["plain", "compiled", "generic"])
def do(request):
    if request.param == "plain":
        return make_operate()
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "generic":
            generic = (objects.processor()[0], "generic", "")
            patch.setattr(objects, "processor", lambda: generic)
        compiled = Compiled(make_operate())
        compiled.prepare((kit.raw(Bench())[()], 0, 0))
    return lambda bench, *rest: compiled(kit.raw(bench)[()], *rest)


def numbers(rng, count, least, most):
    return [rng.randint(least, most) for _ in range(count)]


@pytest.mark.parametrize("seed", range(10))
def test_arithmetic_goes_lane_by_lane(do, seed):
    rng = random.Random(seed)
    ones, others, number = numbers(rng, 8, -4, 4), numbers(rng, 8, -4, 4), rng.randint(-3, 3)
    bench = Bench(one=ones, other=others)
    assert do(bench, ARITHMETIC, number) == ones.index(max(ones))
    expected = [
        (
            a * b + place,
            number - (a & b | 4),
            min(a, b) + 100 * max(a, number),
            (a < b) + 2 * (a <= number) + 4 * (a == b),
            (a > b) + 2 * (a >= number) + 4 * (a != b),
            number,
        )
        for place, (a, b) in enumerate(zip(ones, others, strict=True))
    ]
    assert list(map(tuple, kit.raw(bench.results).T.tolist())) == expected
    assert [do(bench, LANE, place) for place in range(8)] == ones


@pytest.mark.parametrize(("start", "least", "most"), [(0, 0, 7), (22, 0, 7), (25, 0, 4), (10, -10, 19), (3, 0, 8)])
def test_looking_up_near_and_far(do, start, least, most):
    rng = random.Random(start)
    table, places = numbers(rng, 30, -(10**9), 10**9), [least, most, *numbers(rng, 6, least, most)]
    bench = Bench(one=places, table=table)
    do(bench, LOOK_UP, start)
    assert list(bench.results[0]) == [table[start + place] for place in places]
    do(bench, NEARBY, min(start, 22))
    assert list(bench.results[0]) == [table[min(start, 22) + place % 8] for place in places]


@pytest.mark.parametrize("width", [1, 16, 17, 48])
def test_rows_are_laid_side_by_side_and_added(do, width):
    rng = random.Random(width)
    rows, picks = [numbers(rng, 48, -128, 127) for _ in range(10)], numbers(rng, 8, 0, 9)
    bench = Bench(one=picks, totals=[1000] * 48)
    kit.raw(bench.rows)[:] = rows
    do(bench, SIDE_BY_SIDE, width)
    assert kit.raw(bench.columns)[:width].tolist() == [[rows[pick][place] for pick in picks] for place in range(width)]
    do(bench, ADD_ROW, width)
    assert list(bench.totals)[:width] == [1000 + value for value in rows[3][:width]]


@pytest.mark.parametrize(
    ("operation", "number", "first_lane"),
    [(LOOK_UP, 23, 7), (LOOK_UP, 0, -1), (NEARBY, 23, 0), (NEARBY, -1, 0), (SIDE_BY_SIDE, 8, 10), (LANE, 8, 0)],
)
def test_an_index_out_of_range_is_an_error(do, operation, number, first_lane):
    with pytest.raises(IndexError):
        do(Bench(one=[first_lane] + [0] * 7), operation, number)


@pytest.mark.parametrize("size", [0, 1, 5, 15, 16, 17, 20])
def test_small_and_large_piles_behave_alike(do, size):
    """What lies beyond the top must neither be found nor be moved."""
    cards = numbers(random.Random(size), 20, 0, 5)
    bench = Bench()

    def lay_out():
        kit.raw(bench.pile.cards)[:] = cards
        bench.pile.size = size

    lay_out()
    for card in [*range(-1, 7), 2**16 + cards[0]]:
        place = cards.index(card) if card in cards[:size] else kit.NONE
        assert do(bench, FIND, card) == place * 100 + cards[:size].count(card)
    for place in range(size):
        lay_out()
        assert do(bench, TAKE, place) == cards[place]
        assert list(bench.pile.cards) == [*cards[:place], *cards[place + 1 : size], 0, *cards[size:]]
        assert bench.pile.size == size - 1


@kit.rule
def sum_of_range(start, stop, step):
    total = 0
    for number in range(start, stop, step):
        total = total * 3 + number
    return total


@pytest.mark.parametrize("limits", [(0, 5, 1), (5, 0, 1), (5, 0, -1), (0, 5, -1), (-3, 9, 4), (9, -4, -3), (2, 2, 1)])
def test_a_compiled_range_counts_as_pythons_does(limits):
    assert Compiled(sum_of_range)(*limits) == sum_of_range(*limits)
