"""The less usual things that rules ask about cards."""

from simulator.kit import NONE, World, add, below, each, inline_rule, rule
from simulator.kit.sets import has, lowest, members
from simulator.language.machine.bits import bit_of, bits_below, count_down, word_of
from simulator.language.machine.card_sets import (
    exclude,
    fill_from,
    first_card,
    include,
    list_cards,
    list_in_order,
    make_empty,
)
from simulator.language.machine.instructions import Summary
from simulator.language.machine.records import BITS, TALLY, Content, Hidden, Machine


@rule
def position_of(machine: Machine, content: Content, card: int) -> int:
    """From 1, for the card that has been in its pile the longest."""
    found = 0
    if card != NONE and content.piles[machine.pile_of[card]].ordered:
        while card != NONE:
            found += 1
            card = machine.below[card]
    return found


@rule
def gather_piles(machine: Machine, content: Content, result: int, seat: int, unseen: bool) -> None:
    """The cards that a seat has or, if `unseen`, those that it cannot see."""
    make_empty(machine, result, content.words)
    if seat == NONE:
        return
    for pile in range(content.piles_used):
        rules = content.piles[pile]
        if not has(rules.seen_by, seat) if unseen else rules.owner == seat:
            for word in range(content.words):
                machine.sets[result + word] |= machine.sets[pile * content.words + word]


@rule
def gather_alike(machine: Machine, content: Content, result: int, first: int) -> None:
    """Every player's pile of one name."""
    make_empty(machine, result, content.words)
    for pile in range(first, first + content.players):
        for word in range(content.words):
            machine.sets[result + word] |= machine.sets[pile * content.words + word]


@rule
def keep_marked(machine: Machine, content: Content, result: int, cards: int, mark: int, value: int) -> None:
    for word in range(content.words):
        kept = 0
        for bit in members(machine.sets[cards + word]):
            if machine.marks[(word * BITS + bit) * content.marks_used + mark] == value:
                kept |= bit_of(bit)
        machine.sets[result + word] = kept


@inline_rule
def _are_twins(machine: Machine, content: Content, card: int, other: int) -> bool:
    pile = machine.pile_of[card]
    alike = pile == machine.pile_of[other] and not content.piles[pile].has_positions
    for mark in range(content.marks_used):
        alike &= machine.marks[card * content.marks_used + mark] == machine.marks[other * content.marks_used + mark]
    return alike


@inline_rule
def _sure_twins(machine: Machine, content: Content, card: int, word: int, by_name: bool) -> int:
    """In one word of a set: a card, and those of its twins that can be told at a glance."""
    kind = content.kind_of[card]
    copies = bits_below(content.first_copy[kind + 1] - word * BITS) & ~bits_below(
        content.first_copy[kind] - word * BITS
    )
    pile = machine.pile_of[card]
    if by_name:
        return copies
    if content.marks_used or content.piles[pile].ordered:
        return bit_of(card) if word_of(card) == word else 0
    return copies & machine.sets[pile * content.words + word]


@rule
def include_twins(machine: Machine, content: Content, result: int, cards: int, card: int) -> None:
    """Add to a set those of some cards that are identical to one of them."""
    kind = content.kind_of[card]
    for word in range(word_of(content.first_copy[kind]), word_of(content.first_copy[kind + 1] - 1) + 1):
        twins = _sure_twins(machine, content, card, word, False) & machine.sets[cards + word]
        for bit in members(_sure_twins(machine, content, card, word, True) & machine.sets[cards + word] & ~twins):
            if _are_twins(machine, content, card, word * BITS + bit):
                twins |= bit_of(bit)
        machine.sets[result + word] |= twins


@inline_rule
def _differ_only_in_kind(machine: Machine, content: Content, cards: int) -> bool:
    """Whether some cards are all in one pile that has no order, with nothing marked on them."""
    first = first_card(machine, cards, content.words)
    if first == NONE:
        return True
    pile = machine.pile_of[first]
    differences = 0
    for word in range(content.words):
        differences |= machine.sets[cards + word] & ~machine.sets[pile * content.words + word]
        for mark in range(content.marks_used):
            for bit in members(machine.sets[cards + word]):
                differences |= machine.marks[(word * BITS + bit) * content.marks_used + mark]
    return differences == 0 and not content.piles[pile].ordered


@inline_rule
def _keep_first_copies(machine: Machine, content: Content, result: int, cards: int) -> None:
    is_unseen = True  # whether the kind with which a word starts has no copy in an earlier one
    for word in range(content.words):
        held = machine.sets[cards + word]
        lasts = content.last_copies[word]
        less = count_down(held, lasts, is_unseen)
        machine.sets[result + word] = held & ~less
        is_unseen = (lasts | less & ~held) < 0  # the top bit ends a kind, or the borrowing has run through it


@rule
def keep_distinct(hidden: Hidden, content: Content, result: int, cards: int, by_name: bool) -> None:
    """One card for all that are identical. In an ordered pile it is the top one, whichever copy that is."""
    if _differ_only_in_kind(hidden.machine, content, cards):
        _keep_first_copies(hidden.machine, content, result, cards)
    else:
        _compare_copies(hidden, content, result, cards, by_name)


@rule
def _compare_copies(hidden: Hidden, content: Content, result: int, cards: int, by_name: bool) -> None:
    machine = hidden.machine
    kept = hidden.row
    kept.size = same_kind = 0
    kind = NONE
    for word in range(content.words):
        left = machine.sets[cards + word]
        while left:
            card = word * BITS + lowest(left)
            left &= ~_sure_twins(machine, content, card, word, by_name)
            if content.kind_of[card] != kind:
                kind = content.kind_of[card]
                same_kind = kept.size
            twin = same_kind
            while twin < kept.size and not (by_name or _are_twins(machine, content, card, kept.cards[twin])):
                twin += 1
            if twin == kept.size:
                add(kept, card)
            elif content.piles[machine.pile_of[card]].ordered and _is_above(machine, content, card, kept.cards[twin]):
                kept.cards[twin] = card
    fill_from(machine, content, result, kept, 0, kept.size)


@inline_rule
def _is_above(machine: Machine, content: Content, card: int, other: int) -> bool:
    return position_of(machine, content, card) > position_of(machine, content, other)


@rule
def keep_end(hidden: Hidden, content: Content, result: int, cards: int, wanted: int, from_bottom: int) -> None:
    row = hidden.row
    list_in_order(hidden.machine, content, cards, row)
    size = min(max(wanted, 0), row.size)
    start = 0 if from_bottom else row.size - size
    fill_from(hidden.machine, content, result, row, start, start + size)


@rule
def any_card(hidden: Hidden, content: Content, world: World, cards: int) -> int:
    list_cards(hidden.machine, content, cards, hidden.row)
    return hidden.row.cards[below(world.dice, hidden.row.size)] if hidden.row.size else NONE


@rule
def tally(hidden: Hidden, value: int) -> bool:
    """Returns whether there was room."""
    if hidden.tallied == TALLY:
        return False
    hidden.tally[hidden.tallied] = value
    hidden.tallied += 1
    return True


@rule
def summarise(hidden: Hidden, start: int, summary: int, set_size: int) -> int:
    """Sum up the values that were tallied from `start` on, and forget them."""
    values = hidden.tally
    end = hidden.tallied
    hidden.tallied = start
    for place in range(start + 1, end):
        value = values[place]
        while place > start and values[place - 1] > value:
            values[place] = values[place - 1]
            place -= 1
        values[place] = value
    found = alike = run = 0
    for place in range(start, end):
        step = values[place] - values[place - 1] if place > start else 2
        alike = alike + 1 if step == 0 else 1
        run = run + step if step < 2 else 1
        if summary == Summary.DIFFERENT:
            found += alike == 1
        elif summary == Summary.LARGEST_SET:
            found = max(found, alike)
        elif summary == Summary.SETS:
            found += alike % max(set_size, 1) == 0
        else:
            found = max(found, run)
    return found


@rule
def next_guise(hidden: Hidden, content: Content, cards: int, afresh: int) -> bool:
    """Step through every way for the wilds among some cards to be, like an odometer. After the last they are bare."""
    machine = hidden.machine
    list_cards(machine, content, cards, hidden.row)
    turning = True
    for sweep in range(2):
        for number in range(content.marks_used):
            mark = content.marks[number]
            for card in each(hidden.row):
                if content.fixed_sets[mark.wilds * content.words + word_of(card)] & bit_of(card):
                    place = card * content.marks_used + number
                    if sweep:
                        machine.marks[place] = 0
                    elif afresh:
                        machine.marks[place] = mark.first_guise
                    elif turning:
                        turning = machine.marks[place] + 1 >= mark.first_guise + mark.guises
                        machine.marks[place] = mark.first_guise if turning else machine.marks[place] + 1
        if afresh or not turning:
            return True
    return False


@inline_rule
def make_only(machine: Machine, content: Content, result: int, card: int) -> None:
    make_empty(machine, result, content.words)
    if card != NONE:
        include(machine, result, card)


@inline_rule
def pop_card(machine: Machine, content: Content, cards: int) -> int:
    card = first_card(machine, cards, content.words)
    if card != NONE:
        exclude(machine, cards, card)
    return card
