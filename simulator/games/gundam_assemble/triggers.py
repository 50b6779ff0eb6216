"""Setting powers off: ongoing effects, the windows for Responses, and paying for what is used."""

from evenhand import kit
from evenhand.kit import NONE, World, inline_rule, rule
from evenhand.kit.sets import has, members, only

from .conditions import always, granted, lasting, lasting_count
from .pieces import attack_now, may_trigger, push
from .printed import Content
from .records import UNITS, Breakdown, Counter, Job, State, Table
from .vocabulary import Kind, Moment, Part, Verb


@rule
def takes_part(table: Table, bearer: int, part: int, subject: int) -> bool:
    """Whether a piece stands to a moment's subject as a `when` cell asks."""
    allied = table.pieces[bearer].seat == table.pieces[subject].seat
    if part == Part.DEFENDER:
        return has(attack_now(table).targets, bearer)
    if part == Part.DEFENDERS_ALLY:
        return not allied and attack_now(table).targets & ~only(bearer) != 0
    if part == Part.ITSELF:
        return bearer == subject
    if part == Part.ALLY:
        return allied and bearer != subject
    return allied == (part == Part.SIDE)


@rule
def set_off(table: Table, content: Content, power: int, bearer: int, moment: int, subject: int) -> None:
    """Queue a power's effects for a moment, to resolve from its first to its last."""
    if power != NONE and has(content.powers[power].moments, moment):
        for at in range(content.powers[power].size - 1, -1, -1):
            effect = content.powers[power].effects[at]
            if effect.moment == moment and (moment == Moment.NOW or takes_part(table, bearer, effect.part, subject)):
                task = push(table, Job.EFFECT, bearer)
                task.power = power
                task.stage = at
                task.subject = subject


@inline_rule
def _last_first(table: Table, subject: int) -> tuple[int, int]:
    """The seats in the order to queue for them, so that the subject's goes first."""
    rival = 1 - table.pieces[subject].seat
    return rival, 1 - rival


@rule
def set_off_ongoing(table: Table, content: Content, moment: int, subject: int) -> None:
    """Queue what happens at a moment with nobody choosing it. That of the subject's side comes first."""
    if not may_trigger(table):
        return
    listeners = table.listeners[moment]
    for power in kit.each(table.activation.used):
        if has(content.powers[power].moments, moment):
            listeners |= only(table.activation.unit)
    if not listeners:
        return
    for seat in _last_first(table, subject):
        for bearer in members(listeners & table.present & table.sides[seat].pieces):
            for at in range(lasting_count(table, content, bearer) - 1, -1, -1):
                set_off(table, content, lasting(table, content, bearer, at), bearer, moment, subject)


@rule
def open_window(table: Table, moment: int, subject: int) -> None:
    """Let both players respond, the subject's first. A player with nothing to play is passed over unseen."""
    if may_trigger(table):
        for seat in _last_first(table, subject):
            task = push(table, Job.RESPOND, subject)
            task.seat = seat
            task.stage = moment


@rule
def announce(table: Table, content: Content, moment: int, subject: int) -> None:
    """Ongoing effects resolve, and then players respond."""
    open_window(table, moment, subject)
    set_off_ongoing(table, content, moment, subject)
    table.activation.triggers += 1


@rule
def silencers(table: Table, content: Content, seat: int) -> int:
    """The enemy units in the attack that keep a seat from responding to it."""
    attack = attack_now(table)
    found = 0
    for unit in members((attack.targets | only(attack.attacker)) & UNITS & table.present & ~table.sides[seat].pieces):
        if always(table, content, unit, Verb.SILENCE):
            found |= only(unit)
    return found


@rule
def play_card(game: State, content: Content, world: World, seat: int, card: int) -> None:
    table = game.table
    kit.remove(game.seats[seat].hand, card)
    kit.add(table.sides[seat].played, card)
    table.sides[seat].hand_size -= 1
    table.activation.carded[seat] = True
    if not content.rules.card_each:
        table.activation.carded[1 - seat] = True
    kit.chosen(world, card, table.round)
    kit.count(world, Counter.CARDS_PLAYED)
    kit.count_at(world, Breakdown.CARDS, content.powers[card].row)


@rule
def use(game: State, content: Content, world: World, power: int, bearer: int, subject: int) -> None:
    """Pay for a Command or a Response, and queue what it does."""
    table = game.table
    printed = content.powers[power]
    table.pieces[bearer].energy -= printed.energy
    if printed.is_card:
        play_card(game, content, world, table.pieces[bearer].seat, power)
    else:
        kit.count_at(world, Breakdown.ABILITIES, printed.row)
    if printed.kind == Kind.RESPONSE:
        kit.count(world, Counter.RESPONSES)
    else:
        kit.add(table.activation.used, power)
    set_off(table, content, power, bearer, Moment.NOW, subject)


@rule
def credit(table: Table, content: Content, world: World, unit: int, verb: int) -> None:
    """Count a use of each ongoing ability that gives a unit an `always` effect."""
    if has(content.profiles[table.pieces[unit].name].always, verb):
        for power in kit.each(content.profiles[table.pieces[unit].name].abilities):
            if content.powers[power].kind == Kind.ONGOING and granted(table, content, unit, power, verb):
                kit.count_at(world, Breakdown.ABILITIES, content.powers[power].row)
