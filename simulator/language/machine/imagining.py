"""Making up a whole position that fits what a seat knows."""

from simulator.kit import NONE, Pile, Rng, World, add, below, copy_into, each, rule, scratch
from simulator.kit.links import Link
from simulator.kit.sets import has, members, only, size
from simulator.kit.spans import clear_first, copy_first
from simulator.language.machine.choices import forget_picks, seal
from simulator.language.machine.memory import catch_sight, copy_memory, rule_out
from simulator.language.machine.piles import any_face
from simulator.language.machine.records import (
    EVERYONE,
    FACE,
    IMAGINED,
    LAYERS,
    REGISTERS,
    Content,
    Deal,
    Hidden,
    Memory,
    Seat,
    State,
    Table,
)
from simulator.language.machine.run import run
from simulator.language.machine.stack import pop_frame
from simulator.language.machine.views import renumber


@rule
def _make_room(deal: Deal, memory: Memory, wanted: int) -> int:
    """All the `wanted` layers are full, so pass cards along a chain that ends where there is room. Returns the layer
    that this frees. The true position is one way to deal them, so there is always such a chain."""
    reached = newest = wanted
    for layer in members(wanted):
        deal.came_by[layer] = NONE
    while newest:
        frontier = newest
        newest = 0
        for card in range(deal.dealt):
            if not has(frontier, deal.layers[card]):
                continue
            for layer in members(memory.layers[deal.lots[card]] & ~reached):
                deal.came_by[layer] = card
                reached |= only(layer)
                newest |= only(layer)
                if deal.room[layer]:
                    return _pass_along(deal, layer)
    raise RuntimeError("no deal fits what the seat knows")


@rule
def _pass_along(deal: Deal, layer: int) -> int:
    while deal.came_by[layer] != NONE:
        card = deal.came_by[layer]
        left = deal.layers[card]
        deal.layers[card] = layer
        deal.room[layer] -= 1
        deal.room[left] += 1
        layer = left
    return layer


@rule
def _deal_one(deal: Deal, memory: Memory, lot: int, rng: Rng) -> None:
    room = 0
    for layer in members(memory.layers[lot]):
        room += deal.room[layer]
    found = NONE
    if room:
        skip = below(rng, room)
        for layer in members(memory.layers[lot]):
            skip -= deal.room[layer]
            if skip < 0:
                found = layer
                break
    else:
        found = _make_room(deal, memory, memory.layers[lot])
    deal.room[found] -= 1
    deal.lots[deal.dealt] = lot
    deal.layers[deal.dealt] = found
    deal.dealt += 1


@rule
def _deal_to_layers(deal: Deal, memory: Memory, content: Content, rng: Rng, lots: Pile) -> None:
    """The best-known cards go first. Where what is known nests, as it mostly does, all deals are then as likely."""
    widths = 0
    lots.size = 0
    for kind in range(content.kinds):
        for lot in range(content.first_copy[kind], content.first_copy[kind] + memory.lots[kind]):
            add(lots, lot)
            widths |= only(size(memory.layers[lot]) - 1)
    for width in members(widths):
        for lot in each(lots):
            if size(memory.layers[lot]) == width + 1:
                for _ in range(memory.copies[lot]):
                    _deal_one(deal, memory, lot, rng)


@rule
def _choose_cards(table: Table, content: Content, seat: int, rng: Rng, hidden: Hidden) -> None:
    """Fill `hidden.renumbered` with a real card for each card of the view."""
    seen = table.seen
    memory = hidden.memories[EVERYONE]  # which is free to work in until later
    copy_memory(memory, table.mine, content)
    copy_first(hidden.next_copy, content.first_copy, content.kinds)
    deal = hidden.deal
    deal.dealt = 0
    clear_first(deal.room, LAYERS)
    for card in range(content.cards):
        kind = table.kinds[card]
        if kind == NONE:
            deal.room[seen.layers.of[card]] += 1
            continue
        if not has(content.piles[seen.pile_of[card]].seen_by, seat):  # it is on offer
            catch_sight(memory, content, kind, seen.layers.of[card])
        hidden.renumbered[card] = hidden.next_copy[kind]
        hidden.next_copy[kind] += 1
    unknown = hidden.row.cards  # layer by layer
    end = 0
    for layer in range(LAYERS):
        end += deal.room[layer]
        deal.start[layer] = end
    for card in range(content.cards):
        if table.kinds[card] == NONE:
            deal.start[seen.layers.of[card]] -= 1
            unknown[deal.start[seen.layers.of[card]]] = card
    _deal_to_layers(deal, memory, content, rng, hidden.spare_row)
    for dealt in range(deal.dealt):
        deal.room[deal.layers[dealt]] += 1
    for dealt in range(deal.dealt):
        layer = deal.layers[dealt]
        kind = content.kind_of[deal.lots[dealt]]
        place = deal.start[layer] + below(rng, deal.room[layer])
        hidden.renumbered[unknown[place]] = hidden.next_copy[kind]
        hidden.next_copy[kind] += 1
        deal.room[layer] -= 1
        unknown[place] = unknown[deal.start[layer] + deal.room[layer]]


@rule
def _redraw_secrets(content: Content, seat: int, rng: Rng, hidden: Hidden) -> None:
    machine = hidden.machine
    for number in range(REGISTERS, content.cells_used):
        cell = content.cells[number]
        if not has(cell.seen_by, seat) and cell.least < cell.most:
            machine.cells[number] = cell.least + below(rng, cell.most - cell.least + 1)
    for die in range(content.first_copy[content.rated], content.cards):
        if not has(content.piles[machine.pile_of[die]].seen_by, seat):
            machine.marks[die * content.marks_used + FACE] = any_face(content, die, rng)


@rule
def _imagine_memories(table: Table, content: Content, seat: int, hidden: Hidden) -> None:
    """The others know what everyone does, and their own cards."""
    machine = hidden.machine
    copy_memory(hidden.memories[EVERYONE], table.common, content)
    for other in range(content.players):
        memory = hidden.memories[other]
        copy_memory(memory, table.mine if other == seat else table.common, content)
        if other == seat:
            continue
        own = 0
        for card in range(content.cards):
            seen_by = content.piles[machine.pile_of[card]].seen_by
            if has(seen_by, other) and not has(seen_by, EVERYONE):
                catch_sight(memory, content, content.kind_of[card], machine.layers.of[card])
                own |= only(machine.layers.of[card])
        for layer in members(own):
            rule_out(memory, content, layer)


@rule
def start_afresh(game: State, content: Content) -> None:
    """All that is not a part of the position."""
    hidden = game.hidden
    game.table.most_options = max(game.table.most_options, game.table.size)
    game.table.size = 0
    hidden.stopped = hidden.is_opening = False
    hidden.passes = hidden.all_passes = hidden.tallied = 0
    clear_first(hidden.stirred, content.piles_used)
    clear_first(hidden.is_mixed, content.piles_used)
    clear_first(hidden.dealt_from, content.piles_used)
    for seat in range(content.players):
        hidden.picks_made[seat] = 0
    forget_picks(game, content)


@rule
def imagine_position(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    """As `imagine`, but for the other seats' memories."""
    hidden = game.hidden
    machine = hidden.machine
    start_afresh(game, content)
    _choose_cards(table, content, seat, rng, hidden)
    renumber(machine, table.seen, content, hidden, 0 if table.is_sealed else table.size)
    machine.live = machine.stack[machine.stacked - 1]
    machine.at = pop_frame(machine, content)
    _redraw_secrets(content, seat, rng, hidden)
    machine.cells[IMAGINED] = 1
    copy_memory(hidden.memories[seat], table.mine, content)
    if table.is_sealed:
        seal(game, content, machine.at)
        hidden.first_to_try = seat  # the others are imagined to choose later, and as blindly
    else:
        game.table.size = table.size
        copy_first(game.table.options, table.options, table.size)
    copy_first(game.table.recent, table.recent, len(table.recent))
    copy_into(game.seats[seat], mine)


RUN = Link("run", run, (State, Content, World, int))  # for bots, which call the kernel's own copy


@rule
def redo_sealed_picks(game: State, content: Content, seat: int) -> None:
    """A trial leaves nothing to chance and records nothing, so any world will do."""
    game.seats[seat].used = 0
    RUN(game, content, scratch(World), game.hidden.machine.at)


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    """Unlike other games', this needs no all-zero state to start from."""
    imagine_position(table, mine, content, seat, rng, game)
    _imagine_memories(table, content, seat, game.hidden)
    if table.is_sealed:
        redo_sealed_picks(game, content, seat)
