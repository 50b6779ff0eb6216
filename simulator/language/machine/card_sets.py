"""Sets of cards, as bits. A set is known by where its first word is in `Machine.sets`."""

from simulator.kit import NONE, Pile, add, inline_rule, rule
from simulator.kit.sets import members, size
from simulator.language.machine.records import BITS, Content, Machine


@inline_rule
def holds(machine: Machine, cards: int, card: int) -> bool:
    return machine.sets[cards + card // BITS] >> card % BITS & 1 == 1


@inline_rule
def include(machine: Machine, cards: int, card: int) -> None:
    machine.sets[cards + card // BITS] |= 1 << card % BITS


@inline_rule
def exclude(machine: Machine, cards: int, card: int) -> None:
    machine.sets[cards + card // BITS] &= ~(1 << card % BITS)


@inline_rule
def make_empty(machine: Machine, cards: int, words: int) -> None:
    machine.sets[cards] = 0
    for word in range(1, words):
        machine.sets[cards + word] = 0


@inline_rule
def count_cards(machine: Machine, cards: int, words: int) -> int:
    found = 0
    for word in range(words):
        found += size(machine.sets[cards + word])
    return found


@inline_rule
def first_card(machine: Machine, cards: int, words: int) -> int:
    for word in range(words):
        for bit in members(machine.sets[cards + word]):
            return word * BITS + bit
    return NONE


@inline_rule
def total_of(machine: Machine, content: Content, cards: int, table: int) -> int:
    total = 0
    for word in range(content.words):
        for bit in members(machine.sets[cards + word]):
            total += content.tables[table + content.kind_of[word * BITS + bit]]
    return total


@rule
def keep_name(machine: Machine, content: Content, result: int, cards: int, name: int) -> None:
    first = last = 0
    if 0 < name <= content.kinds:
        first = content.first_copy[name - 1]
        last = content.first_copy[name]
    for word in range(content.words):
        low = max(first - word * BITS, 0)
        high = min(last - word * BITS, BITS)
        wanted = (2**BITS - 1 >> BITS - (high - low)) << low if low < high else 0
        machine.sets[result + word] = machine.sets[cards + word] & wanted


@rule
def list_cards(machine: Machine, content: Content, cards: int, row: Pile) -> None:
    """By their numbers, and so by kind."""
    row.size = 0
    for word in range(content.words):
        for bit in members(machine.sets[cards + word]):
            add(row, word * BITS + bit)


@rule
def list_in_order(machine: Machine, content: Content, cards: int, row: Pile) -> None:
    """Those in ordered piles come last, from the bottom up."""
    row.size = 0
    words = content.words
    left = 0
    for word in range(words):
        for bit in members(machine.sets[cards + word]):
            card = word * BITS + bit
            if content.piles[machine.pile_of[card]].ordered:
                left += 1
            else:
                add(row, card)
    pile = 0
    while left:
        if content.piles[pile].ordered and _overlap(machine, cards, pile * words, words):
            card = machine.piles[pile].bottom
            while card != NONE:
                if holds(machine, cards, card):
                    add(row, card)
                    left -= 1
                card = machine.above[card]
        pile += 1


@inline_rule
def _overlap(machine: Machine, cards: int, others: int, words: int) -> bool:
    shared = 0
    for word in range(words):
        shared |= machine.sets[cards + word] & machine.sets[others + word]
    return shared != 0


@rule
def fill_from(machine: Machine, content: Content, result: int, row: Pile, start: int, stop: int) -> None:
    make_empty(machine, result, content.words)
    for place in range(start, stop):
        include(machine, result, row.cards[place])
