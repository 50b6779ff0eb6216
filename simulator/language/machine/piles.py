"""Moving, shuffling and rolling."""

from simulator.kit import NONE, Rng, World, add, below, count_at, dealt, each, inline_rule, rule, scratch, shuffle
from simulator.kit.chance import mix
from simulator.kit.decks import shuffle_new_deck
from simulator.kit.sets import has, members
from simulator.kit.spans import copy_first
from simulator.language.machine.card_sets import (
    exclude,
    first_card,
    include,
    list_cards,
    list_in_order,
    make_empty,
    nth_card,
)
from simulator.language.machine.happenings import MOVED, REFILLED, REFILLING, ROLLED, SHOWED, SHUFFLED, is_heard, tell
from simulator.language.machine.instructions import DEALT, DRAWN, FROM_BOTTOM, MIXED, SHOWN, UNDER
from simulator.language.machine.memory import observer, remember_move, remember_showing, remember_shuffle, set_apart
from simulator.language.machine.records import (
    ACTIVE,
    BITS,
    BOX,
    CHOSEN_CARD,
    FACE,
    FACE_UP,
    LEFT_THE_BOX,
    OUT,
    TRYING,
    Content,
    Hidden,
    Instruction,
    Machine,
)

_FOR_OTHER_DRAWS = -(2**40)  # a stretch of the deal's counter that nothing else uses


@inline_rule
def _lift(machine: Machine, content: Content, card: int, number: int) -> None:
    pile = machine.piles[number]
    exclude(machine, number * content.words, card)
    pile.size -= 1
    if content.piles[number].ordered:
        over = machine.above[card]
        under = machine.below[card]
        if over == NONE:
            pile.top = under
        else:
            machine.below[over] = under
        if under == NONE:
            pile.bottom = over
        else:
            machine.above[under] = over


@inline_rule
def link_on_top(machine: Machine, number: int, card: int) -> None:
    pile = machine.piles[number]
    machine.above[card] = NONE
    machine.below[card] = pile.top
    if pile.top == NONE:
        pile.bottom = card
    else:
        machine.above[pile.top] = card
    pile.top = card


@inline_rule
def _lay(machine: Machine, content: Content, card: int, number: int, manner: int) -> None:
    pile = machine.piles[number]
    include(machine, number * content.words, card)
    machine.pile_of[card] = number
    pile.size += 1
    if not content.piles[number].ordered:
        return
    if manner & UNDER and pile.bottom != NONE:
        machine.below[card] = NONE
        machine.above[card] = pile.bottom
        machine.below[pile.bottom] = card
        pile.bottom = card
    else:
        link_on_top(machine, number, card)


@rule
def suppose(machine: Machine, content: Content, card: int, pile: int) -> int:
    """Returns the pile that it was in, or `NONE` if it stays, as moving it back would not leave all as it was."""
    if card == NONE or pile == NONE:
        return NONE
    source = machine.pile_of[card]
    if content.piles[source].ordered and machine.piles[source].top != card:
        return NONE
    _lift(machine, content, card, source)
    _lay(machine, content, card, pile, 0)
    return source


@rule
def suppose_all(machine: Machine, content: Content, cards: int, source: int, target: int) -> None:
    """Only the piles' sets change, so each card keeps its place in any order."""
    for word in range(content.words):
        moved = machine.sets[cards + word]
        machine.sets[source * content.words + word] &= ~moved
        machine.sets[target * content.words + word] |= moved


@inline_rule
def _is_remembered(machine: Machine, world: World) -> bool:
    """Nobody's memory is kept up unless some bot looks at it, nor during a trial, which is undone."""
    return world.watched and machine.cells[TRYING] == 0


@inline_rule
def _note_dealt(hidden: Hidden, content: Content, world: World, card: int, source: int, pile: int) -> None:
    """What play has put into a pile is no longer pure chance, and nor is a player's own deck after the opening."""
    seat = content.piles[pile].owner
    is_own = content.piles[source].owner != NONE
    if seat == NONE or hidden.stirred[source] or hidden.machine.cells[OUT] or (is_own and not hidden.is_opening):
        return
    cards = world.seats[seat].dealt
    if content.kind_of[card] < content.rated and cards.size < len(cards.cards):
        dealt(world, seat, content.kind_of[card])
        hidden.dealt_from[source] = True


@rule
def _note_drawn(hidden: Hidden, content: Content, world: World, card: int, source: int, pile: int) -> None:
    """With a card at random from those left, which was just as likely. That takes nothing from the deck's stream."""
    machine = hidden.machine
    seat = content.piles[pile].owner
    if seat == NONE:
        seat = machine.cells[ACTIVE]
    left = machine.piles[source].size
    if seat == NONE or left == 0 or not hidden.is_mixed[source]:
        return
    draws = world.seats[seat].draws
    place = (mix(world.deck.key, (draws.size << 8) + seat + _FOR_OTHER_DRAWS) & 0xFFFFFFFF) * left >> 32
    kind, other = content.kind_of[card], content.kind_of[nth_card(machine, source * content.words, place)]
    if max(kind, other) < content.rated and draws.size < len(draws.cards):
        add(draws, kind)
        add(draws, other)


@inline_rule
def _clear_marks(machine: Machine, content: Content, card: int) -> None:
    """All but a die's face."""
    mark = int(content.has_dice)
    while mark < content.marks_used:
        machine.marks[card * content.marks_used + mark] = 0
        mark += 1


@inline_rule
def _note_trade(machine: Machine, content: Content, source: int, pile: int, manner: int) -> None:
    """For a card that has gone to a pile which is not face up."""
    giver = content.piles[source].owner
    taker = content.piles[pile].owner
    if giver != taker and content.piles[source].seen_by != FACE_UP and not manner & SHOWN:
        machine.traded_unseen |= (1 << giver + 1 | 1 << taker + 1) >> 1  # so that `NONE` adds nobody


@inline_rule
def move_card(hidden: Hidden, content: Content, world: World, at: int, card: int, pile: int, manner: int) -> None:
    _move_from(hidden, content, world, at, card, hidden.machine.pile_of[card], pile, manner)


@inline_rule
def _move_from(
    hidden: Hidden, content: Content, world: World, at: int, card: int, source: int, pile: int, manner: int
) -> None:
    machine = hidden.machine
    _lift(machine, content, card, source)
    _lay(machine, content, card, pile, manner)
    if content.piles[pile].seen_by != FACE_UP:
        hidden.stirred[pile] |= not hidden.is_opening
        hidden.is_mixed[pile] = False
        _clear_marks(machine, content, card)
        _note_trade(machine, content, source, pile, manner)
    if _is_remembered(machine, world):
        remember_move(hidden, content, card, source, pile, manner)
    if content.is_checking and source == BOX:
        count_at(world, LEFT_THE_BOX, content.kind_of[card])
    if manner & DEALT:
        _note_dealt(hidden, content, world, card, source, pile)
    if manner & DRAWN:
        _note_drawn(hidden, content, world, card, source, pile)
    tell(MOVED, at, card, source)


@inline_rule
def _can_move_as_one(hidden: Hidden, content: Content, world: World, cards: int, pile: int, manner: int) -> bool:
    """Whether they are the whole of another pile, and nobody will mind their order or what becomes of each."""
    machine = hidden.machine
    first = first_card(machine, cards, content.words)
    if first == NONE or content.is_checking or _is_remembered(machine, world) or is_heard():
        return False
    if (content.piles[pile].ordered and not manner & MIXED) or machine.pile_of[first] == pile:
        return False
    for word in range(content.words):
        if machine.sets[cards + word] != machine.sets[machine.pile_of[first] * content.words + word]:
            return False
    return True


@inline_rule
def _move_as_one(hidden: Hidden, content: Content, cards: int, pile: int, manner: int) -> None:
    machine = hidden.machine
    number = machine.pile_of[first_card(machine, cards, content.words)]
    goes_out_of_sight = content.piles[pile].seen_by != FACE_UP
    hidden.stirred[pile] |= goes_out_of_sight and not hidden.is_opening
    if goes_out_of_sight:
        hidden.is_mixed[pile] = False
        _note_trade(machine, content, number, pile, manner)
    for word in range(content.words):
        moved = machine.sets[cards + word]
        machine.sets[number * content.words + word] = 0
        machine.sets[pile * content.words + word] |= moved
        for bit in members(moved):
            machine.pile_of[word * BITS + bit] = pile
            if goes_out_of_sight:
                _clear_marks(machine, content, word * BITS + bit)
            if content.piles[pile].ordered:
                link_on_top(machine, pile, word * BITS + bit)
    source = machine.piles[number]
    machine.piles[pile].size += source.size
    source.size = 0
    source.top = source.bottom = NONE


@rule
def move_all(hidden: Hidden, content: Content, world: World, at: int, cards: int, pile: int, manner: int) -> None:
    """The cards keep their order."""
    if _can_move_as_one(hidden, content, world, cards, pile, manner):
        _move_as_one(hidden, content, cards, pile, manner)
        return
    row = hidden.row
    list_in_order(hidden.machine, content, cards, row)
    for place in range(row.size):
        card = row.cards[row.size - 1 - place if manner & UNDER else place]
        move_card(hidden, content, world, at, card, pile, manner)


@rule
def _shuffle_as_new(hidden: Hidden, content: Content, world: World, pile: int) -> None:
    """Leaves the pile's cards in `row`, so that versions of a game and card experiments get like deals."""
    machine = hidden.machine
    slots = hidden.spare_row
    slots.size = 0
    is_here = False
    for card in each(content.deal_order):
        if card != NONE:  # a gap goes wherever the card before it went
            is_here = machine.pile_of[card] == pile
        if is_here:
            add(slots, NONE if card == NONE else content.kind_of[card])
    row = hidden.row
    shuffle_new_deck(row, slots, world, content.piles[pile].owner)
    if content.cards == content.kinds and not content.cues.has_twins:  # so each card has its kind's number
        return
    copy_first(hidden.next_copy, content.first_copy, content.kinds)
    for place in range(row.size):
        kind = row.cards[place]
        card = hidden.next_copy[kind]
        while machine.pile_of[card] != pile:
            card += 1
        hidden.next_copy[kind] = card + 1
        row.cards[place] = card


@rule
def shuffle_pile(hidden: Hidden, content: Content, world: World, at: int, number: int) -> None:
    """In play each pile has a stream of its own, so that one player's shuffle never shifts another's."""
    machine = hidden.machine
    pile = machine.piles[number]
    if not content.piles[number].ordered:
        return
    if hidden.is_opening:
        _shuffle_as_new(hidden, content, world, number)
    else:
        stream = scratch(Rng)
        stream.key = mix(mix(world.deck.key, -2 - number), pile.shuffles)
        list_cards(machine, content, number * content.words, hidden.row)
        shuffle(hidden.row, stream)
    pile.shuffles += 1
    hidden.is_mixed[number] = True
    pile.top = pile.bottom = NONE
    for card in each(hidden.row):
        link_on_top(machine, number, card)
    if _is_remembered(machine, world) and content.piles[number].seen_by != FACE_UP:
        remember_shuffle(hidden, content, number, hidden.row)
    tell(SHUFFLED, at, number)


@rule
def refill(hidden: Hidden, content: Content, world: World, at: int, pile: int) -> None:
    rules = content.piles[pile]
    piles = hidden.machine.piles
    if piles[pile].size or rules.refill == NONE or piles[rules.refill].size <= int(rules.refill_keeps_top):
        return
    tell(REFILLING, at, pile)
    manner = MIXED if rules.refill_is_shuffled else 0
    if rules.refill_keeps_top:
        while piles[rules.refill].size > 1:
            move_card(hidden, content, world, at, piles[rules.refill].bottom, pile, manner)
    else:
        move_all(hidden, content, world, at, rules.refill * content.words, pile, manner)
    if rules.refill_is_shuffled:
        shuffle_pile(hidden, content, world, at, pile)
    tell(REFILLED, at, pile)


@rule
def draw(hidden: Hidden, content: Content, world: World, at: int, step: Instruction) -> None:
    machine = hidden.machine
    source, pile = machine.cells[step.b], machine.cells[step.c]
    make_empty(machine, step.a, content.words)
    machine.cells[CHOSEN_CARD] = NONE
    for _ in range(min(machine.cells[step.d], content.cards)):
        if machine.piles[source].size == 0:
            refill(hidden, content, world, at, source)
        card = machine.piles[source].bottom if step.e & FROM_BOTTOM else machine.piles[source].top
        if card == NONE:
            return
        _move_from(hidden, content, world, at, card, source, pile, step.e)
        include(machine, step.a, card)
        machine.cells[CHOSEN_CARD] = card


@rule
def show(hidden: Hidden, content: Content, world: World, at: int, cards: int, seats: int, in_order: int) -> None:
    list_in_order(hidden.machine, content, cards, hidden.row)
    for place in range(hidden.row.size):
        card = hidden.row.cards[hidden.row.size - 1 - place if in_order else place]  # the top one is told first
        hidden.is_mixed[hidden.machine.pile_of[card]] = False
        tell(SHOWED, at, card, seats)
    if not _is_remembered(hidden.machine, world):
        return
    if in_order:
        set_apart(hidden, content, hidden.row)
    to_all = (seats | hidden.machine.cells[OUT]) == (1 << content.players) - 1
    for number in range(content.players + 1):
        if to_all or has(seats, number):
            remember_showing(hidden, content, hidden.row, observer(content, number))


@rule
def any_face(content: Content, die: int, rng: Rng) -> int:
    faces = content.tables[content.faces + content.kind_of[die]]
    return content.tables[faces + 1 + below(rng, content.tables[faces])]


@inline_rule
def roll_die(machine: Machine, content: Content, world: World, at: int, die: int) -> None:
    if die != NONE and content.kind_of[die] >= content.rated:
        machine.marks[die * content.marks_used + FACE] = any_face(content, die, world.dice)
        tell(ROLLED, at, die)
