"""Sets of cards, as bits. A set is known by where its first word is in `Machine.sets`."""

from simulator.kit import NONE, Pile, add, inline_rule, rule
from simulator.kit.sets import lowest, members, size
from simulator.language.machine.bits import bit_of, bits_below, word_of
from simulator.language.machine.instructions import Op
from simulator.language.machine.records import BITS, Content, Machine


@inline_rule
def holds(machine: Machine, cards: int, card: int) -> bool:
    return machine.sets[cards + word_of(card)] & bit_of(card) != 0


@inline_rule
def include(machine: Machine, cards: int, card: int) -> None:
    machine.sets[cards + word_of(card)] |= bit_of(card)


@inline_rule
def exclude(machine: Machine, cards: int, card: int) -> None:
    machine.sets[cards + word_of(card)] &= ~bit_of(card)


@inline_rule
def make_empty(machine: Machine, cards: int, words: int) -> None:
    machine.sets[cards] = 0
    for word in range(1, words):
        machine.sets[cards + word] = 0


@inline_rule
def count_cards(machine: Machine, cards: int, words: int) -> int:
    found = size(machine.sets[cards])
    for word in range(1, words):
        found += size(machine.sets[cards + word])
    return found


@inline_rule
def first_card(machine: Machine, cards: int, words: int) -> int:
    word = 0
    while machine.sets[cards + word] == 0:
        word += 1
        if word == words:
            return NONE
    return word * BITS + lowest(machine.sets[cards + word])


@inline_rule
def nth_card(machine: Machine, cards: int, place: int) -> int:
    """From 0. The set must have so many."""
    word = 0
    while place >= size(machine.sets[cards + word]):
        place -= size(machine.sets[cards + word])
        word += 1
    bits = machine.sets[cards + word]
    for _ in range(place):
        bits &= bits - 1
    return word * BITS + lowest(bits)


@rule
def combine(machine: Machine, content: Content, op: int, result: int, one: int, other: int) -> None:
    """All but the first word of an instruction's result, which is the only one that a small game has."""
    sets = machine.sets
    for word in range(1, content.words):
        if op == Op.UNION:
            sets[result + word] = sets[one + word] | sets[other + word]
        elif op == Op.SHARED:
            sets[result + word] = sets[one + word] & sets[other + word]
        elif op == Op.WITHOUT:
            sets[result + word] = sets[one + word] & ~sets[other + word]
        else:
            sets[result + word] = sets[one + word] & content.fixed_sets[other + word]


@inline_rule
def copy_set(machine: Machine, content: Content, result: int, cards: int) -> None:
    machine.sets[result] = machine.sets[cards]
    if content.words > 1:
        combine(machine, content, Op.UNION, result, cards, cards)


@inline_rule
def prefer(machine: Machine, content: Content, result: int, cards: int, others: int) -> None:
    """The `cards`, unless there are none."""
    if content.words > 1:
        copy_set(machine, content, result, others if first_card(machine, cards, content.words) == NONE else cards)
    else:
        wanted = machine.sets[cards]
        otherwise = machine.sets[others]  # read either way, so that there is no branch to foresee
        machine.sets[result] = wanted or otherwise


@rule
def keep_extreme(machine: Machine, content: Content, result: int, cards: int, table: int, sign: int) -> None:
    best = -(2**62)
    for word in range(content.words):
        for bit in members(machine.sets[cards + word]):
            best = max(best, sign * content.tables[table + content.kind_of[word * BITS + bit]])
    for word in range(content.words):
        kept = 0
        for bit in members(machine.sets[cards + word]):
            kept |= bit_of(bit) if sign * content.tables[table + content.kind_of[word * BITS + bit]] == best else 0
        machine.sets[result + word] = kept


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
        wanted = bits_below(last - word * BITS) & ~bits_below(first - word * BITS)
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
