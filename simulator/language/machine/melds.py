"""Finding the melds among some cards, and the best way to split them into melds.

The tally has the number of shapes, and each one's least size, most size and whether it is a run. Then for each card it
has its weight, and its group and rank in each shape. Here a card is its place in that list, and a meld is bits.
"""

from typing import Annotated

from simulator.kit import NONE, Array, Long, Record, inline_rule, rule, scratch
from simulator.kit.sets import has, lowest, members, only
from simulator.language.limits import MAX_CARDS_TO_MELD, MAX_MELDS
from simulator.language.machine.card_sets import holds, include, list_cards, make_empty
from simulator.language.machine.instructions import Melding
from simulator.language.machine.records import Content, Hidden, Instruction

NO_GROUP = -(2**30)  # of a card that can be in no meld of a shape
_MOST_STEPS = 20_000  # after which the best split so far is taken
_DEPTH = MAX_CARDS_TO_MELD + 1


class _Melds(Record):
    """`first` is where the first card's figures are in the tally, and `stride` how many each has."""

    cards: int
    first: int
    stride: int
    size: int
    found: Annotated[Array[Long], MAX_MELDS]
    # For each depth of a search.
    bits: Annotated[Array[Long], _DEPTH]
    kept: Annotated[Array[Long], _DEPTH]
    tried: Annotated[Array[int], _DEPTH]
    cost: Annotated[Array[Long], _DEPTH]


@inline_rule
def _figure(hidden: Hidden, melds: _Melds, card: int, which: int) -> int:
    return hidden.tally[melds.first + card * melds.stride + which]


@inline_rule
def _follows(hidden: Hidden, melds: _Melds, shape: int, is_run: int, last: int, card: int) -> bool:
    if _figure(hidden, melds, card, 1 + 2 * shape) != _figure(hidden, melds, last, 1 + 2 * shape):
        return False
    if is_run:
        return _figure(hidden, melds, card, 2 + 2 * shape) == _figure(hidden, melds, last, 2 + 2 * shape) + 1
    return card > last


@rule
def _list_melds(hidden: Hidden, melds: _Melds, shape: int, least: int, most: int, is_run: int) -> bool:
    """Returns whether there was room. `tried` has the card at each depth."""
    depth = 0
    melds.tried[0] = NONE
    while depth >= 0:
        melds.tried[depth] += 1
        card = melds.tried[depth]
        if card == melds.cards:
            depth -= 1
        elif _figure(hidden, melds, card, 1 + 2 * shape) == NO_GROUP:
            continue
        elif depth == 0 or _follows(hidden, melds, shape, is_run, melds.tried[depth - 1], card):
            melds.bits[depth] = only(card) | (melds.bits[depth - 1] if depth else 0)
            if depth + 1 >= least:
                if melds.size == MAX_MELDS:
                    return False
                melds.found[melds.size] = melds.bits[depth]
                melds.size += 1
            if depth + 1 < most:
                depth += 1
                melds.tried[depth] = NONE
    return True


@rule
def _best_split(hidden: Hidden, melds: _Melds) -> int:
    """The first card that is left goes into each of its melds in turn, and last into none."""
    meldable = 0
    for number in range(melds.size):
        meldable |= melds.found[number]
    best = 0
    least_cost = 2**62
    depth = 0
    melds.bits[0] = meldable
    melds.kept[0] = melds.cost[0] = melds.tried[0] = 0
    for _ in range(_MOST_STEPS):
        if depth < 0:
            break
        left = melds.bits[depth]
        number = melds.tried[depth]
        if melds.cost[depth] >= least_cost or number > melds.size:
            depth -= 1
            continue
        if left == 0:
            best = melds.kept[depth]
            least_cost = melds.cost[depth]
            continue
        card = lowest(left)
        while number < melds.size and (melds.found[number] & ~left or not has(melds.found[number], card)):
            number += 1
        meld = melds.found[number] if number < melds.size else 0
        melds.tried[depth] = number + 1
        melds.bits[depth + 1] = left & ~meld & ~only(card)
        melds.kept[depth + 1] = melds.kept[depth] | meld
        melds.cost[depth + 1] = melds.cost[depth] + (0 if meld else _weight(hidden, melds, card))
        melds.tried[depth + 1] = 0
        depth += 1
    return best


@inline_rule
def _weight(hidden: Hidden, melds: _Melds, card: int) -> int:
    """Of splits that leave as much, the one that leaves fewest cards is best."""
    return max(_figure(hidden, melds, card, 0), 0) * _DEPTH + 1


@rule
def find_melds(hidden: Hidden, content: Content, step: Instruction) -> bool:
    """Returns whether the cards and their melds were few enough. It forgets what was tallied."""
    machine = hidden.machine
    start = hidden.tallied = machine.cells[step.c]
    row = hidden.row
    list_cards(machine, content, step.b, row)
    if row.size > MAX_CARDS_TO_MELD:
        return False
    shapes = hidden.tally[start]
    melds = scratch(_Melds)
    melds.cards = row.size
    melds.first = start + 1 + 3 * shapes
    melds.stride = 1 + 2 * shapes
    for shape in range(shapes):
        least = max(hidden.tally[start + 1 + 3 * shape], 1)
        most = min(hidden.tally[start + 2 + 3 * shape], MAX_CARDS_TO_MELD)
        if step.e == Melding.BEST:  # a larger one would split in two
            most = min(most, 2 * least - 1)
        if most >= least and not _list_melds(hidden, melds, shape, least, most, hidden.tally[start + 3 + 3 * shape]):
            return False
    chosen = wanted = 0
    for card in range(row.size):
        if holds(machine, step.d, row.cards[card]):
            chosen |= only(card)
    if step.e == Melding.BEST:
        wanted = _best_split(hidden, melds)
    else:
        for number in range(melds.size):
            meld = melds.found[number]
            if meld == chosen or (step.e == Melding.HOLDING and chosen & ~meld == 0):
                wanted |= meld
    make_empty(machine, step.a, content.words)
    for card in members(wanted):
        include(machine, step.a, row.cards[card])
    return True
