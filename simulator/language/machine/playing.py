"""The interpreter as a game: the functions that the engine calls."""

from typing import Annotated

from simulator.kit import (
    NONE,
    Action,
    Array,
    Long,
    Moves,
    Record,
    Result,
    World,
    allow,
    each,
    held,
    inline_rule,
    passed_over,
    rule,
    scratch,
)
from simulator.kit.events import MAX_SCORE, MAX_SEATS
from simulator.kit.sets import has
from simulator.kit.spans import clear_first
from simulator.language.limits import MAX_TIEBREAKS
from simulator.language.machine.bits import bits_below
from simulator.language.machine.card_sets import list_cards
from simulator.language.machine.imagining import start_afresh
from simulator.language.machine.memory import clear_memory, observer
from simulator.language.machine.records import (
    BITS,
    BOX,
    CAUSE,
    LAYERS,
    OUT,
    REGISTERS,
    SCORES,
    TRYING,
    WINNERS,
    Content,
    Machine,
    Seat,
    State,
    Table,
)
from simulator.language.machine.run import answer, run
from simulator.language.machine.stack import copy_machine


@rule
def fill_the_box(game: State, content: Content, world: World) -> None:
    """The position before any rule has run."""
    machine = game.hidden.machine
    start_afresh(game, content)
    machine.seat = NONE
    machine.depth = machine.stacked = machine.traded_unseen = 0
    for recent in range(len(game.table.recent)):
        game.table.recent[recent].seat = game.table.recent[recent].target = game.table.recent[recent].site = NONE
    world.watched |= world.glanced and content.cues.needs_memory
    for cell in range(REGISTERS, content.cells_used):
        machine.cells[cell] = content.cells[cell].start
    for number in range(content.piles_used):
        pile = machine.piles[number]
        pile.size = pile.shuffles = 0
        pile.top = pile.bottom = NONE
    clear_first(machine.sets, content.set_words_used)
    clear_first(machine.pile_of, content.cards)
    clear_first(machine.marks, content.cards * content.marks_used)
    for word in range(content.words):
        machine.sets[BOX + word] = bits_below(content.cards - word * BITS)
    machine.piles[BOX].size = content.cards
    if world.watched:
        machine.layers.last_from = machine.layers.last_to = NONE
        clear_first(machine.layers.sizes, LAYERS)
        clear_first(machine.layers.of, content.cards)
        for number in range(content.players + 1):
            clear_memory(game.hidden.memories[observer(content, number)], content)


@rule
def setup(game: State, content: Content, world: World) -> None:
    hidden = game.hidden
    fill_the_box(game, content, world)
    hidden.is_opening = True
    run(game, content, world, content.start)
    hidden.is_opening = False
    for pile in range(content.piles_used):
        seat = content.piles[pile].owner
        if hidden.dealt_from[pile] and seat != NONE:
            list_cards(hidden.machine, content, pile * content.words, hidden.row)
            left = world.seats[seat].passed_over
            for card in each(hidden.row):
                if content.kind_of[card] < content.rated and left.size < len(left.cards):
                    passed_over(world, seat, content.kind_of[card])


@inline_rule
def to_move(game: State) -> int:
    return game.hidden.machine.seat


@inline_rule
def legal(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    """An action's target is its place among the table's options."""
    for place in range(table.size):
        option = table.options[place]
        allow(moves, content.sites[option.site].verb, option.kind, place)


@inline_rule
def is_pick(table: Table, content: Content, action: Action) -> bool:
    return content.sites[table.options[action.target].site].is_pick


@inline_rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    """Where options hang on hidden cards, an imagined state may have fewer than the real one."""
    if to_move(game) != NONE:
        answer(game, content, world, to_move(game), min(action.target, game.table.size - 1))


@inline_rule
def _merit(machine: Machine, content: Content, seat: int, level: int) -> int:
    """Level 0 is having won outright or not being out, and the others are the winner's lines. A team adds up."""
    merit = 0
    for other in range(content.players):
        if content.teams[other] != content.teams[seat]:
            continue
        if level:
            score = machine.cells[SCORES + (level - 1) * MAX_SEATS + other]
            merit += -score if content.lowest_wins[level - 1] else score
        elif has(machine.cells[WINNERS], other):
            merit = 2
        elif not has(machine.cells[OUT], other):
            merit = max(merit, 1)
    return merit


class Merits(Record):
    by_level: Annotated[Array[Array[Long]], MAX_TIEBREAKS + 1, MAX_SEATS]


@inline_rule
def _is_ahead(merits: Merits, content: Content, seat: int, other: int) -> bool:
    for level in range(content.tiebreaks + 1):
        ours = merits.by_level[level][seat]
        theirs = merits.by_level[level][other]
        if ours != theirs or (level == 0 and ours == 2):
            return ours > theirs
    return False


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    hidden = game.hidden
    machine = hidden.machine
    if machine.cells[TRYING]:
        seat = machine.seat
        copy_machine(machine, hidden.before_sealing, content)
        machine.seat = seat
    machine.depth = machine.stacked = 0
    hidden.passes = hidden.all_passes = hidden.tallied = 0
    run(game, content, world, content.scoring)
    result.unfinished = hidden.stopped
    result.cause = machine.cells[CAUSE]
    if content.length != NONE:
        result.length = machine.cells[content.length]
    merits = scratch(Merits)
    for level in range(content.tiebreaks + 1):
        for seat in range(content.players):
            merits.by_level[level][seat] = _merit(machine, content, seat, level)
    for seat in range(content.players):
        score = merits.by_level[1][seat] if content.tiebreaks else int(has(machine.cells[WINNERS], seat))
        result.scores[seat] = min(max(-score if content.lowest_wins[0] else score, -MAX_SCORE), MAX_SCORE)
        result.ranks[seat] = 1
        if content.cooperative:
            result.ranks[seat] = 1 if machine.cells[WINNERS] else 2
        for other in range(content.players):
            result.ranks[seat] += other != seat and _is_ahead(merits, content, other, seat)
    for card in range(content.first_copy[content.rated]):
        seat = content.piles[machine.pile_of[card]].owner
        if seat != NONE and world.seats[seat].held.size < len(world.seats[seat].held.cards):
            held(world, seat, content.kind_of[card])
