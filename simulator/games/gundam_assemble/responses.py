"""Which Commands and Responses can be used, and by whom."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, World, inline_rule, rule
from evenhand.kit.sets import has, members, only

from .conditions import amount_of, context, grants_attack
from .details import allow_details
from .effects import effect_of, eligible
from .pieces import friends, push_again
from .printed import Content, Power
from .records import MAX_ABILITIES, MAX_SQUAD, UNITS, Move, Seat, State, Table, Task
from .triggers import silencers, takes_part, use
from .vocabulary import Kind, Moment


@inline_rule
def may_bear(table: Table, content: Content, unit: int, power: Power) -> bool:
    """Whether a unit has the title, the faction and the Energy for a power."""
    profile = content.profiles[table.pieces[unit].name]
    if power.signature != NONE and power.signature != profile.title:
        return False
    return table.pieces[unit].energy >= power.energy and (not power.faction_only or profile.traits & power.faction != 0)


@rule
def can_use(table: Table, content: Content, unit: int, power: int, subject: int, moves: Moves) -> bool:
    """A power can be used if its first effect can happen. `moves` is only borrowed, and is left as it was."""
    printed = content.powers[power]
    if not may_bear(table, content, unit, printed):
        return False
    if printed.kind != Kind.RESPONSE and (table.activation.unit != unit or kit.contains(table.activation.used, power)):
        return False
    if printed.effects[0].moment != Moment.NOW:
        return True
    task = kit.scratch(Task)
    task.seat = table.pieces[unit].seat
    task.bearer = unit
    task.power = power
    task.subject = subject
    task.pieces = eligible(table, content, task)
    effect = effect_of(content, task)
    if not task.pieces or not grants_attack(effect.verb):
        return task.pieces != 0
    before = moves.size
    task.amount = amount_of(table, content, unit, effect, context(table))
    allow_details(table, content, task, moves)
    found = moves.size - before
    moves.size = before
    return found > 1


@inline_rule
def _answer(unit: int, slot: int) -> int:
    """An ability's place in a window's set of those that have answered."""
    return unit % MAX_SQUAD * MAX_ABILITIES + slot


@rule
def may_respond(table: Table, mine: Seat, content: Content, window: Task) -> bool:
    """A quick first look: whether the seat has any Response to this moment, leaving aside what it would do."""
    units = friends(table, window.seat) & UNITS
    for unit in members(units & table.responders[window.stage]):
        for power in kit.each(content.profiles[table.pieces[unit].name].abilities):
            if content.powers[power].trigger == window.stage and _is_called_on(table, content, window, unit, power):
                return True
    if not table.activation.carded[window.seat]:
        for card in kit.each(mine.hand):
            if content.powers[card].trigger == window.stage:
                for unit in members(units):
                    if _is_called_on(table, content, window, unit, card):
                        return True
    return False


@rule
def _is_called_on(table: Table, content: Content, window: Task, unit: int, power: int) -> bool:
    printed = content.powers[power]
    return takes_part(table, unit, printed.part, window.subject) and may_bear(table, content, unit, printed)


@rule
def allow_responses(table: Table, mine: Seat, content: Content, window: Task, moves: Moves) -> None:
    units = friends(table, window.seat) & UNITS
    for unit in members(units & table.responders[window.stage]):
        abilities = content.profiles[table.pieces[unit].name].abilities
        for slot in range(abilities.size):
            power = abilities.cards[slot]
            if content.powers[power].trigger == window.stage and not has(window.pieces, _answer(unit, slot)):
                _allow_response(table, content, window, unit, power, moves)
    if not table.activation.carded[window.seat]:
        for card in kit.each(mine.hand):
            if content.powers[card].trigger == window.stage:
                for unit in members(units):
                    _allow_response(table, content, window, unit, card, moves)
    kit.allow(moves, Move.PASS)


@rule
def _allow_response(table: Table, content: Content, window: Task, unit: int, power: int, moves: Moves) -> None:
    printed = content.powers[power]
    if not takes_part(table, unit, printed.part, window.subject):
        return
    if printed.kind == Kind.RESPONSE and table.attacking and silencers(table, content, window.seat):
        return
    if can_use(table, content, unit, power, window.subject, moves):
        kit.allow(moves, Move.RESPOND, power, table.pieces[unit].hex)


@rule
def respond(game: State, content: Content, world: World, window: Task, action: Action) -> None:
    """The window stays open for the player's other Responses."""
    table = game.table
    unit = game.table.occupant[action.target]
    slot = kit.find(content.profiles[table.pieces[unit].name].abilities, action.card)
    push_again(table, window).pieces |= 0 if slot == NONE else only(_answer(unit, slot))
    use(game, content, world, action.card, unit, window.subject)
