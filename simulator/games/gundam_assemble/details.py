"""The verbs that ask their player something: where to, which upgrade, or what to attack."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, World, inline_rule, rule
from evenhand.kit.sets import has, members, only

from .combat import aimed_at, declare
from .conditions import grants_attack, pool_of
from .damage import gain_upgrades, hurt
from .effects import effect_of
from .movement import Stride, allow_moves, dash_hexes, engaging, set_out
from .objectives import holds_objective
from .pieces import attack_now, is_free, is_unit, mention, next_to, open_to_effects, push_again, put
from .printed import Content
from .records import FIRST_DRONE, MAX_NESTED_ATTACKS, UNITS, UPGRADE_KINDS, Move, State, Table, Task
from .sight import can_see
from .targeting import allow_attacks
from .travel import allow_shoves, arrive, set_off_charges, shove, walk
from .triggers import announce
from .vocabulary import Moment, Near, Verb


@inline_rule
def is_walk(verb: int) -> bool:
    return Verb.MOVE <= verb <= Verb.DASH


@rule
def stride_for(stride: Stride, table: Table, content: Content, task: Task) -> None:
    verb = effect_of(content, task).verb
    hexes = dash_hexes(table, content, task.bearer) if verb == Verb.DASH else task.amount
    set_out(stride, table, content, task.bearer, table.pieces[task.bearer].hex, hexes, verb == Verb.SLIP)


@rule
def allow_details(table: Table, content: Content, task: Task, moves: Moves) -> None:
    """List the ways to carry an effect out, with `PASS` if it may be left, or left unfinished."""
    verb = effect_of(content, task).verb
    if not has(table.present, task.bearer):
        return
    if grants_attack(verb):
        _allow_granted_attacks(table, content, task, moves)
    elif not has(table.present, task.subject):
        return
    elif is_walk(verb):
        stride = kit.scratch(Stride)
        stride_for(stride, table, content, task)
        allow_moves(table, content, stride, moves, Move.MOVE)
    elif verb == Verb.PUSH or verb == Verb.PULL:
        if is_unit(task.subject):
            allow_shoves(table, content, task.bearer, task.subject, verb == Verb.PUSH, moves)
    elif Verb.ANY_UPGRADE <= verb <= Verb.SHARE_UPGRADES:
        if is_unit(task.subject):
            _allow_upgrades(table, task, verb, moves)
        if verb != Verb.SHARE_UPGRADES:
            return
    elif verb == Verb.STRIKE or verb == Verb.STRIKE_UNIT:
        group = open_to_effects(table, content, task.seat) & (UNITS if verb == Verb.STRIKE_UNIT else table.present)
        allow_picks(table, content, next_to(table, content, group, only(task.subject)), moves)
        return
    else:
        _allow_places(table, content, task, verb, moves)
    kit.allow(moves, Move.PASS)


@rule
def allow_picks(table: Table, content: Content, group: int, moves: Moves) -> None:
    for piece in members(group & table.present):
        kit.allow(moves, Move.PICK, mention(table, content, piece), table.pieces[piece].hex)


@rule
def _allow_granted_attacks(table: Table, content: Content, task: Task, moves: Moves) -> None:
    effect = effect_of(content, task)
    attacker = table.pieces[task.bearer]
    if table.attacking == MAX_NESTED_ATTACKS:
        return
    if effect.verb == Verb.REPEAT:
        first = attack_now(table)
        if not first.repeated:
            targets = aimed_at(table, content, task.bearer, first.weapon, first.aim)
            if targets & (engaging(table, content, task.seat, attacker.hex) or targets):
                kind = Move.ATTACK if content.powers[first.weapon].area == NONE else Move.AREA_ATTACK
                kit.allow(moves, kind, first.weapon, first.aim)
    elif effect.verb == Verb.ATTACK_WITH:
        allow_attacks(table, content, task.bearer, effect.weapon, task.pieces, moves)
    else:
        for weapon in kit.each(content.profiles[attacker.name].weapons):
            allow_attacks(table, content, task.bearer, weapon, task.pieces, moves)


@rule
def _allow_upgrades(table: Table, task: Task, verb: int, moves: Moves) -> None:
    """In sharing, `task.pieces` notes which way each kind has gone, since none may go back."""
    bearer, other = table.pieces[task.bearer], table.pieces[task.subject]
    for kind in range(UPGRADE_KINDS):
        if verb == Verb.ANY_UPGRADE:
            kit.allow(moves, Move.GAIN, NONE, kind)
        elif other.upgrades[kind] and not has(task.pieces, kind):
            kit.allow(moves, Move.STRIP if verb == Verb.STRIP else Move.TAKE, NONE, kind)
        if verb == Verb.SHARE_UPGRADES and bearer.upgrades[kind] and not has(task.pieces, UPGRADE_KINDS + kind):
            kit.allow(moves, Move.GIVE, NONE, kind)


@rule
def _allow_places(table: Table, content: Content, task: Task, verb: int, moves: Moves) -> None:
    """Free hexes for a drone, a charge, or a unit that pays no heed to terrain."""
    bearer = table.pieces[task.bearer]
    there = table.pieces[task.subject].hex
    centre = bearer.hex if verb == Verb.CLOSE_IN else there
    reach = task.amount
    kind = Move.MOVE
    name = NONE
    if verb == Verb.LAY_CHARGES:
        kind = Move.PLACE
        name = content.charge
        reach = content.rules.charge_range if bearer.charges else NONE
    elif verb == Verb.PLACE_DRONE:
        kind = Move.PLACE
        name = content.profiles[bearer.name].drone
        reach = NONE if name == NONE else reach
    elif verb == Verb.MOVE_DRONE:
        kind = Move.PLACE
        name = table.pieces[task.subject].name
    for place in kit.each(content.map.nearest[centre]):
        if content.map.distance[centre].to[place] > reach:
            break
        if verb == Verb.CLOSE_IN and content.map.distance[there].to[place] >= content.map.distance[there].to[centre]:
            continue
        if is_free(table, content, place) and _may_put(table, content, task, verb, place):
            kit.allow(moves, kind, name, place)


@rule
def _may_put(table: Table, content: Content, task: Task, verb: int, place: int) -> bool:
    """What a charge or a drone asks of a hex, besides that it is free."""
    if verb == Verb.LAY_CHARGES:
        return not has(table.charges[place], task.seat)
    if verb != Verb.PLACE_DRONE and verb != Verb.MOVE_DRONE:
        return True
    if content.rules.drones_avoid_objectives and holds_objective(table, content, place):
        return False
    if verb == Verb.PLACE_DRONE and content.rules.drones_need_sight:
        return can_see(table, content, task.seat, table.pieces[task.bearer].hex, place)
    return True


@rule
def swept(table: Table, content: Content, task: Task) -> int:
    """The pieces that a move wants to pass, because the power's next effect acts on those on its way."""
    power = content.powers[task.power]
    if task.stage + 1 == power.size or power.effects[task.stage + 1].near != Near.ON_ITS_WAY:
        return 0
    return pool_of(table, content, task, power.effects[task.stage + 1])


@rule
def granted_tl(content: Content, task: Task, weapon: int) -> int:
    verb = effect_of(content, task).verb
    if verb == Verb.ATTACK_FOR_LESS:
        return max(0, content.powers[weapon].tl - task.amount)
    return task.amount if verb == Verb.ATTACK_WITH else 0


@rule
def carry_out(game: State, content: Content, world: World, task: Task, action: Action) -> None:
    table = game.table
    verb = effect_of(content, task).verb
    match action.kind:
        case Move.PASS:
            if (verb == Verb.PUSH or verb == Verb.PULL) and task.pieces:
                set_off_charges(table, content, world, task.subject)
        case Move.ATTACK | Move.AREA_ATTACK:
            tl = granted_tl(content, task, action.card)
            declare(table, content, world, task.bearer, action.card, action.target, tl)
            attack_now(table).repeated = verb == Verb.REPEAT
        case Move.MOVE:
            _move(game, content, world, task, action.target)
        case Move.SHOVE:
            _shove(table, content, world, task, action.target)
        case Move.PICK:
            hurt(table, content, world, table.occupant[action.target], task.amount, task.bearer)
        case Move.PLACE:
            _place(table, content, task, verb, action.target)
        case _:
            _move_upgrade(table, task, verb, action)


@rule
def _move(game: State, content: Content, world: World, task: Task, end: int) -> None:
    table = game.table
    verb = effect_of(content, task).verb
    if is_walk(verb):
        stride = kit.scratch(Stride)
        stride_for(stride, table, content, task)
        walk(game, content, world, task.bearer, stride, end, swept(table, content, task), verb == Verb.DASH)
    else:
        table.passed = 0
        arrive(game, content, world, task.bearer, end, False)


@rule
def _shove(table: Table, content: Content, world: World, task: Task, end: int) -> None:
    """`task.pieces` notes that the unit has moved, and so will have stopped."""
    moved = shove(table, content, world, task.bearer, task.subject, end)
    if moved and task.amount > 1:
        rest = push_again(table, task)
        rest.amount = task.amount - 1
        rest.pieces = only(task.subject)
    elif moved or task.pieces:
        set_off_charges(table, content, world, task.subject)


@rule
def _place(table: Table, content: Content, task: Task, verb: int, place: int) -> None:
    if verb == Verb.MOVE_DRONE:
        put(table, task.subject, place)
    elif verb == Verb.PLACE_DRONE:
        drone = task.bearer + FIRST_DRONE
        if not has(table.present, drone):
            table.pieces[drone].damage = 0
        put(table, drone, place)
        announce(table, content, Moment.PLACED, drone)
    else:
        table.charges[place] |= only(task.seat)
        table.charges_laid += 1
        table.pieces[task.bearer].charges -= 1
        if task.amount > 1:
            push_again(table, task).amount -= 1


@rule
def _move_upgrade(table: Table, task: Task, verb: int, action: Action) -> None:
    change = 1 if action.kind == Move.GAIN or action.kind == Move.GIVE else -1
    gain_upgrades(table.pieces[task.subject], action.target, change)
    if action.kind == Move.TAKE or action.kind == Move.GIVE:
        gain_upgrades(table.pieces[task.bearer], action.target, -change)
    if verb == Verb.SHARE_UPGRADES:
        push_again(table, task).pieces |= only(action.target + (0 if change > 0 else UPGRADE_KINDS))
    elif task.amount > 1:
        push_again(table, task).amount -= 1
