"""The interpreter as a game: the functions that the engine calls."""

from simulator.kit import (
    NONE,
    Action,
    Moves,
    Result,
    World,
    allow,
    count_at,
    each,
    held,
    inline_rule,
    passed_over,
    rule,
    scratch,
)
from simulator.kit.events import MAX_SCORE
from simulator.kit.sets import has
from simulator.kit.spans import clear_first
from simulator.language.machine.bits import bits_below
from simulator.language.machine.card_sets import list_cards
from simulator.language.machine.imagining import start_afresh
from simulator.language.machine.memory import clear_memory, observer
from simulator.language.machine.merits import Merits, rank_of, weigh
from simulator.language.machine.records import (
    BITS,
    BOX,
    CAUSE,
    LAYERS,
    REGISTERS,
    TRYING,
    TURNS,
    TURNS_BY_SEAT,
    WINNERS,
    Content,
    Seat,
    State,
    Table,
)
from simulator.language.machine.run import answer, run
from simulator.language.machine.stack import copy_machine

_STEPS_A_PASS = 8  # so that playing options out counts towards the work of training


@rule
def fill_the_box(game: State, content: Content, world: World) -> None:
    """The position before any rule has run."""
    machine = game.hidden.machine
    start_afresh(game, content)
    machine.seat = NONE
    machine.depth = machine.stacked = machine.traded_unseen = game.hidden.foresight.steps = 0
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
def site_of(table: Table, action: Action) -> int:
    return table.options[action.target].site


@inline_rule
def is_pick(table: Table, content: Content, action: Action) -> bool:
    return content.sites[site_of(table, action)].is_pick


@inline_rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    """Where options hang on hidden cards, an imagined state may have fewer than the real one."""
    if to_move(game) != NONE:
        answer(game, content, world, to_move(game), min(action.target, game.table.size - 1))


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
    world.long_passes += hidden.foresight.steps // _STEPS_A_PASS
    result.unfinished = hidden.stopped
    result.cause = machine.cells[CAUSE]
    if content.length != NONE:
        result.length = machine.cells[content.length]
    merits = scratch(Merits)
    weigh(merits, machine, content)
    for seat in range(content.players):
        score = merits.by_level[1][seat] if content.tiebreaks else int(has(machine.cells[WINNERS], seat))
        result.scores[seat] = min(max(-score if content.lowest_wins[0] else score, -MAX_SCORE), MAX_SCORE)
        result.ranks[seat] = rank_of(merits, machine, content, seat)
        count_at(world, TURNS_BY_SEAT, seat, machine.cells[TURNS + seat])
    for card in range(content.first_copy[content.rated]):
        seat = content.piles[machine.pile_of[card]].owner
        if seat != NONE and world.seats[seat].held.size < len(world.seats[seat].held.cards):
            held(world, seat, content.kind_of[card])
