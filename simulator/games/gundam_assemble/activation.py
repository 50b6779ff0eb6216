"""An activation: deploying, one Advance, one Primary Action, and Commands."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, Pile, World, rule
from evenhand.kit.sets import has, members

from .combat import declare
from .damage import gain_energy, withdraw
from .movement import Stride, advance_hexes, allow_moves, dash_hexes, set_out
from .objectives import contest, crate_of, drop_crate, rescue
from .pieces import enemies, friends, mention, push, put, within
from .printed import Content
from .records import GARRISONS, Job, Move, Seat, State, Table
from .responses import can_use, may_bear
from .targeting import allow_attacks
from .timeline import spend
from .travel import walk
from .triggers import play_card, use
from .vocabulary import Kind


@rule
def activate(table: Table, unit: int) -> None:
    piece = table.pieces[unit]
    kit.clear(table.activation)
    table.activation.unit = unit
    table.last_actor = piece.seat
    table.activations += 1
    piece.shields_off = 0
    kit.say("# Round {number}: {seat}'s {card}", piece.seat, piece.name, table.round)
    push(table, Job.END, unit)
    push(table, Job.ACT if has(table.present, unit) else Job.DEPLOY, unit)


@rule
def allow_advance(table: Table, content: Content, unit: int, start: int, moves: Moves) -> None:
    if not table.pieces[unit].slowed:
        stride = kit.scratch(Stride)
        set_out(stride, table, content, unit, start, advance_hexes(table, content, unit), False)
        allow_moves(table, content, stride, moves, Move.ADVANCE)


@rule
def allow_deployments(table: Table, content: Content, unit: int, moves: Moves) -> None:
    """Any Base that the unit could Advance from, free or not. With none, it can only Energize in Reserve."""
    for base in kit.each(content.map.bases[table.pieces[unit].seat]):
        before = moves.size
        allow_advance(table, content, unit, base, moves)
        found = moves.size > before
        moves.size = before
        if found:
            kit.allow(moves, Move.DEPLOY, mention(table, content, unit), base)
    if moves.size == 0:
        kit.allow(moves, Move.ENERGIZE)


@rule
def allow_actions(table: Table, mine: Seat, content: Content, unit: int, moves: Moves) -> None:
    piece = table.pieces[unit]
    activation = table.activation
    if not has(table.present, unit):
        return
    if not activation.advanced:
        allow_advance(table, content, unit, piece.hex, moves)
    must_leave = moves.size > 0 and content.map.hexes[piece.hex].base != NONE
    if not activation.acted:
        _allow_primary_actions(table, mine, content, unit, moves)
    elif not must_leave:
        kit.allow(moves, Move.END)
    _allow_commands(table, content, unit, content.profiles[piece.name].abilities, moves)
    if not activation.carded[piece.seat]:
        _allow_commands(table, content, unit, mine.hand, moves)
    if crate_of(table, content, unit) != NONE:
        kit.allow(moves, Move.DROP)


@rule
def _allow_commands(table: Table, content: Content, unit: int, powers: Pile, moves: Moves) -> None:
    for power in kit.each(powers):
        if content.powers[power].kind == Kind.COMMAND and can_use(table, content, unit, power, unit, moves):
            kit.allow(moves, Move.COMMAND, power)


@rule
def _allow_primary_actions(table: Table, mine: Seat, content: Content, unit: int, moves: Moves) -> None:
    piece = table.pieces[unit]
    stride = kit.scratch(Stride)
    kit.allow(moves, Move.ENERGIZE)
    set_out(stride, table, content, unit, piece.hex, dash_hexes(table, content, unit), False)
    allow_moves(table, content, stride, moves, Move.DASH)
    for garrison in members(within(table, content, friends(table, piece.seat) & GARRISONS, piece.hex, 1)):
        kit.allow(moves, Move.RESCUE, NONE, table.pieces[garrison].hex)
    for weapon in kit.each(content.profiles[piece.name].weapons):
        allow_attacks(table, content, unit, weapon, enemies(table, piece.seat), moves)
    if not table.activation.carded[piece.seat]:
        for card in kit.each(mine.hand):
            if content.powers[card].kind == Kind.ATTACK and may_bear(table, content, unit, content.powers[card]):
                allow_attacks(table, content, unit, card, enemies(table, piece.seat), moves)


@rule
def act(game: State, content: Content, world: World, unit: int, action: Action) -> None:
    table = game.table
    if action.kind == Move.END:
        return
    push(table, Job.ACT, unit)
    match action.kind:
        case Move.DEPLOY:
            put(table, unit, action.target)
            if table.occupant[action.target] != unit:
                push(table, Job.ADVANCE_OFF, unit)
        case Move.DROP:
            drop_crate(table, content, unit)
        case Move.ADVANCE:
            table.activation.advanced = True
            _go(game, content, world, unit, action.target, advance_hexes(table, content, unit), False)
        case Move.COMMAND:
            push(table, Job.SETTLE, unit)
            use(game, content, world, action.card, unit, unit)
        case _:
            table.activation.acted = True
            push(table, Job.SETTLE, unit)
            _take_primary_action(game, content, world, unit, action)


@rule
def _take_primary_action(game: State, content: Content, world: World, unit: int, action: Action) -> None:
    table = game.table
    rules = content.rules
    match action.kind:
        case Move.ENERGIZE:
            spend(table, unit, rules.energize_tl)
            gain_energy(table.pieces[unit], 1)
        case Move.DASH:
            spend(table, unit, rules.dash_tl)
            _go(game, content, world, unit, action.target, dash_hexes(table, content, unit), True)
        case Move.RESCUE:
            spend(table, unit, rules.rescue_tl)
            rescue(table, content, world, unit, table.occupant[action.target])
        case _:
            if content.powers[action.card].is_card:
                play_card(game, content, world, table.pieces[unit].seat, action.card)
            declare(table, content, world, unit, action.card, action.target, content.powers[action.card].tl)


@rule
def _go(game: State, content: Content, world: World, unit: int, end: int, hexes: int, dashes: bool) -> None:
    stride = kit.scratch(Stride)
    set_out(stride, game.table, content, unit, game.table.pieces[unit].hex, hexes, False)
    walk(game, content, world, unit, stride, end, 0, dashes)


@rule
def end_activation(table: Table, content: Content, world: World, unit: int) -> None:
    piece = table.pieces[unit]
    if not table.activation.advanced:
        piece.slowed = False  # its Advance of no hexes
    if has(table.present, unit):
        if content.map.hexes[piece.hex].base == NONE:
            contest(table, content, world, unit)
        else:
            kit.say("{seat}'s {card} cannot leave its Base, and goes back to Reserve.", piece.seat, piece.name)
            withdraw(table, content, unit)
    kit.empty(table.activation.used)
    kit.show_board()
