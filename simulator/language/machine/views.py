"""What a seat knows, worked out when a bot wants it."""

from simulator.kit import NONE, each, inline_rule, rule
from simulator.kit.chance import mix
from simulator.kit.moves import MAX_MOVES
from simulator.kit.sets import has, members
from simulator.kit.spans import clear_first, copy_first
from simulator.language.machine.bits import bit_of, word_of
from simulator.language.machine.card_sets import include, list_cards
from simulator.language.machine.instructions import Holds
from simulator.language.machine.memory import copy_memory
from simulator.language.machine.records import (
    BITS,
    EVERYONE,
    LAYERS,
    REGISTERS,
    TRYING,
    Content,
    Hidden,
    Machine,
    State,
    Table,
)
from simulator.language.machine.stack import pop_frame, push_frame


@inline_rule
def _renumbered(hidden: Hidden, card: int) -> int:
    return NONE if card == NONE else hidden.renumbered[card]


@rule
def renumber(target: Machine, source: Machine, content: Content, hidden: Hidden, options: int) -> None:
    """Copy a position, giving each card the number in `hidden.renumbered`. Its live registers must be on its stack."""
    target.seat = source.seat
    target.depth = source.depth
    target.traded_unseen = source.traded_unseen
    target.layers.last_from = source.layers.last_from
    target.layers.last_to = source.layers.last_to
    copy_first(target.layers.sizes, source.layers.sizes, LAYERS)
    copy_first(target.cells, source.cells, content.cells_used)
    clear_first(target.cells, REGISTERS)
    clear_first(target.sets, content.set_words_used)
    copy_first(target.piles, source.piles, content.piles_used)
    for pile in range(content.piles_used):
        target.piles[pile].top = _renumbered(hidden, source.piles[pile].top)
        target.piles[pile].bottom = _renumbered(hidden, source.piles[pile].bottom)
    for old in range(content.cards):
        new = hidden.renumbered[old]
        pile = source.pile_of[old]
        ordered = content.piles[pile].ordered
        target.pile_of[new] = pile
        include(target, pile * content.words, new)
        target.above[new] = _renumbered(hidden, source.above[old]) if ordered else NONE
        target.below[new] = _renumbered(hidden, source.below[old]) if ordered else NONE
        target.layers.of[new] = source.layers.of[old]
        for mark in range(content.marks_used):
            target.marks[new * content.marks_used + mark] = source.marks[old * content.marks_used + mark]
    for place in range(options):
        target.offered[place] = _renumbered(hidden, source.offered[place])
    _renumber_stack(target, source, content, hidden)


@rule
def _renumber_stack(target: Machine, source: Machine, content: Content, hidden: Hidden) -> None:
    used = max(target.stacked, source.stacked)
    clear_first(target.stack, used)
    clear_first(target.stack_holds, used)
    copy_first(target.stack_holds, source.stack_holds, source.stacked)
    target.stacked = source.stacked
    place = 0
    while place < source.stacked:
        if source.stack_holds[place] == Holds.SET:
            for word in range(content.words):
                for bit in members(source.stack[place + word]):
                    card = hidden.renumbered[word * BITS + bit]
                    target.stack[place + word_of(card)] |= bit_of(card)
            place += content.words
        else:
            value = source.stack[place]
            target.stack[place] = _renumbered(hidden, value) if source.stack_holds[place] == Holds.CARD else value
            place += 1


@inline_rule
def _number_next(hidden: Hidden, machine: Machine, card: int) -> None:
    """`next_copy` has the next number in each pile."""
    if hidden.renumbered[card] == NONE:
        hidden.renumbered[card] = hidden.next_copy[machine.pile_of[card]]
        hidden.next_copy[machine.pile_of[card]] += 1


@rule
def _number_by_pile(hidden: Hidden, machine: Machine, content: Content, seat: int, options: int) -> None:
    """In a pile that the seat cannot see, and that has no order, going by kind would tell it something. So the cards
    that the rules have singled out come first there, and the rest are all alike."""
    start = 0
    for card in range(content.cards):
        hidden.renumbered[card] = NONE
    for pile in range(content.piles_used):
        hidden.next_copy[pile] = start
        start += machine.piles[pile].size
        if content.piles[pile].ordered:
            card = machine.piles[pile].bottom
            while card != NONE:
                _number_next(hidden, machine, card)
                card = machine.above[card]
    for place in range(options):
        if machine.offered[place] != NONE:
            _number_if_unseen(hidden, machine, content, seat, machine.offered[place])
    place = 0
    while place < machine.stacked:
        if machine.stack_holds[place] == Holds.SET:
            for word in range(content.words):
                for bit in members(machine.stack[place + word]):
                    _number_if_unseen(hidden, machine, content, seat, word * BITS + bit)
            place += content.words
        else:
            if machine.stack_holds[place] == Holds.CARD and machine.stack[place] != NONE:
                _number_if_unseen(hidden, machine, content, seat, machine.stack[place])
            place += 1
    for card in range(content.cards):
        _number_next(hidden, machine, card)


@inline_rule
def _number_if_unseen(hidden: Hidden, machine: Machine, content: Content, seat: int, card: int) -> None:
    if not has(content.piles[machine.pile_of[card]].seen_by, seat):
        _number_next(hidden, machine, card)


@rule
def _wipe_old_options(game: State, kept: int) -> None:
    """They were other seats' options."""
    table = game.table
    for place in range(min(max(table.most_options, table.size), MAX_MOVES)):
        if place >= kept:
            table.seen.offered[place] = 0
        if place >= table.size:
            option = table.options[place]
            option.site = option.kind = option.number = option.second = 0
    table.most_options = 0


@rule
def _wipe_old_sight(table: Table) -> None:
    """It was another seat's."""
    sight = table.sight
    if sight.size:
        clear_first(sight.keys, max(table.most_inputs, sight.size))
        clear_first(sight.values, max(table.most_inputs, sight.size))
        clear_first(sight.ends, len(sight.ends))
        sight.size = table.most_inputs = 0


@rule
def look(game: State, content: Content, seat: int) -> None:
    """Fill in the table with what the seat to move knows."""
    hidden = game.hidden
    table = game.table
    seen = table.seen
    table.is_sealed = hidden.machine.cells[TRYING] != 0
    machine = hidden.before_sealing if table.is_sealed else hidden.machine
    options = 0 if table.is_sealed else table.size
    push_frame(machine, content, machine.live, machine.at)
    _number_by_pile(hidden, machine, content, seat, options)
    renumber(seen, machine, content, hidden, options)
    pop_frame(machine, content)
    _wipe_old_options(game, options)
    _wipe_old_sight(table)
    for card in range(content.cards):
        new = hidden.renumbered[card]
        if has(content.piles[machine.pile_of[card]].seen_by, seat):
            table.kinds[new] = content.kind_of[card]
        else:
            table.kinds[new] = NONE
            for mark in range(content.marks_used):
                seen.marks[new * content.marks_used + mark] = 0
    for place in range(options):
        if seen.offered[place] != NONE:
            table.kinds[seen.offered[place]] = table.options[place].kind
    for cell in range(REGISTERS, content.cells_used):
        if not has(content.cells[cell].seen_by, seat):
            seen.cells[cell] = 0
    copy_memory(table.mine, hidden.memories[seat], content)
    copy_memory(table.common, hidden.memories[EVERYONE], content)


@rule
def identify(game: State, content: Content, seat: int) -> int:
    """A hash of what the seat to move can see, by which a search knows a position again."""
    machine = game.hidden.machine
    key = mix(machine.at, seat)
    for cell in range(REGISTERS, content.cells_used):
        if has(content.cells[cell].seen_by, seat):
            key = mix(key, machine.cells[cell])
    for pile in range(content.piles_used):
        key = mix(key, machine.piles[pile].size)
        if machine.piles[pile].size and has(content.piles[pile].seen_by, seat):
            list_cards(machine, content, pile * content.words, game.hidden.row)
            for card in each(game.hidden.row):
                key = mix(key, content.kind_of[card])
                for mark in range(content.marks_used):
                    key = mix(key, machine.marks[card * content.marks_used + mark])
    return mix(key, game.table.size)
