"""The `if`, `per` and `target` columns: what is counted, and whom an effect can reach."""

from evenhand import kit
from evenhand.kit import inline_rule, rule
from evenhand.kit.sets import has, members, only, size

from .pieces import attack_now, enemies, friends, next_to, open_to_effects, within
from .printed import Content, Count, Effect
from .records import (
    DRONES,
    FACES,
    FIRST_DRONE,
    GARRISONS,
    MAX_STOCK,
    SHIELD,
    SPEED,
    STRENGTH,
    UNITS,
    Attack,
    Piece,
    Table,
    Task,
)
from .vocabulary import Kind, Many, Moment, Near, Pool, Quantity, Verb


@inline_rule
def upgrades_of(piece: Piece) -> int:
    return piece.upgrades[SHIELD] + piece.upgrades[STRENGTH] + piece.upgrades[SPEED]


@rule
def critical_dice(attack: Attack) -> int:
    found = 0
    for face in range(attack.critical_from, FACES + 1):
        found += attack.faces[face]
    return found


@rule
def counted(table: Table, content: Content, bearer: int, count: Count, attack: Attack) -> int:
    """How many of something there are, as a power's bearer sees it."""
    piece = table.pieces[bearer]
    active = table.activation.unit == bearer
    found = 0
    match count.quantity:
        case Quantity.GARRISONS_RESCUED:
            found = table.sides[piece.seat].rescued
        case Quantity.GARRISONS_DESTROYED:
            found = table.sides[piece.seat].destroyed
        case Quantity.OBJECTIVES_HELD:
            for number in range(content.map.objectives):
                if table.objectives[number].holder == piece.seat:
                    found += 1
        case Quantity.DAMAGE_TAKEN:
            found = piece.damage
        case Quantity.UPGRADES:
            found = upgrades_of(piece)
        case Quantity.SHIELD_UPGRADES | Quantity.STRENGTH_UPGRADES | Quantity.SPEED_UPGRADES:
            found = piece.upgrades[count.quantity - Quantity.SHIELD_UPGRADES]
        case Quantity.CHARGES:
            found = piece.charges
        case Quantity.MOVES_MADE:
            found = table.activation.moves if active else 0
        case Quantity.USED:
            found = kit.copies(table.activation.used, count.of) if active else 0
        case Quantity.ALLIES_WITHIN | Quantity.DRONES_WITHIN:
            group = UNITS if count.quantity == Quantity.ALLIES_WITHIN else DRONES
            found = size(
                within(table, content, friends(table, piece.seat) & group & ~only(bearer), piece.hex, count.of)
            )
        case _:
            found = _counted_in_attack(table, content, piece, count, attack)
    return found


@rule
def _counted_in_attack(table: Table, content: Content, piece: Piece, count: Count, attack: Attack) -> int:
    found = 0
    match count.quantity:
        case Quantity.USING:
            if attack.weapon == count.of:
                found += 1
        case Quantity.ATTACKER_WITHIN:
            found = size(within(table, content, only(attack.attacker), piece.hex, count.of))
        case Quantity.VP_BELOW_THE_ATTACKER:
            found = max(0, content.profiles[table.pieces[attack.attacker].name].vp - content.profiles[piece.name].vp)
        case Quantity.DRONES_BY_THE_TARGET:
            found = size(next_to(table, content, friends(table, piece.seat) & DRONES, attack.targets))
        case Quantity.TARGET_STATUSES:
            for target in members(attack.targets & UNITS):
                other = table.pieces[target]
                found += int(other.fractured) + int(other.disarmed) + int(other.slowed)
        case Quantity.CRITICAL_DICE:
            found = critical_dice(attack)
        case Quantity.DICE_REROLLED:
            found = attack.rerolled
        case Quantity.ENEMIES_DAMAGED:
            found = size(attack.damaged)
    return found


@inline_rule
def context(table: Table) -> Attack:
    """The attack in progress. With none it is a blank one, which no effect's sheet is allowed to ask about."""
    return table.attacks[max(table.attacking - 1, 0)]


@inline_rule
def holds(table: Table, content: Content, bearer: int, effect: Effect, attack: Attack) -> bool:
    if effect.condition.quantity == Quantity.NOTHING:
        return True
    found = counted(table, content, bearer, effect.condition, attack)
    return found >= effect.least if effect.least else found == 0


@inline_rule
def amount_of(table: Table, content: Content, bearer: int, effect: Effect, attack: Attack) -> int:
    if effect.per.quantity == Quantity.NOTHING:
        return effect.amount
    limit = effect.cap if effect.cap else MAX_STOCK
    return max(-limit, min(effect.amount * counted(table, content, bearer, effect.per, attack), limit))


@inline_rule
def lasting(table: Table, content: Content, unit: int, at: int) -> int:
    """The unit's ongoing abilities, then the Commands that it has used in this activation, one for each `at` below
    `lasting_count`. Other powers give `NONE`."""
    abilities = content.profiles[table.pieces[unit].name].abilities
    if at < abilities.size:
        return abilities.cards[at] if content.powers[abilities.cards[at]].kind == Kind.ONGOING else kit.NONE
    power = table.activation.used.cards[at - abilities.size]
    return power if content.powers[power].kind == Kind.COMMAND else kit.NONE


@inline_rule
def lasting_count(table: Table, content: Content, unit: int) -> int:
    used = table.activation.used.size if table.activation.unit == unit else 0
    return content.profiles[table.pieces[unit].name].abilities.size + used


@rule
def granted(table: Table, content: Content, unit: int, power: int, verb: int) -> int:
    """How much of an `always` effect one power gives a unit now."""
    total = 0
    if power != kit.NONE and has(content.powers[power].moments, Moment.ALWAYS):
        for at in range(content.powers[power].size):
            effect = content.powers[power].effects[at]
            if effect.verb == verb and holds(table, content, unit, effect, context(table)):
                total += amount_of(table, content, unit, effect, context(table))
    return total


@rule
def _all_granted(table: Table, content: Content, unit: int, verb: int) -> int:
    total = 0
    for at in range(lasting_count(table, content, unit)):
        total += granted(table, content, unit, lasting(table, content, unit, at), verb)
    return total


@rule
def always(table: Table, content: Content, unit: int, verb: int) -> int:
    """How much of an `always` effect a unit has now. Most have none, and that is quick to tell."""
    verbs = content.profiles[table.pieces[unit].name].always
    for power in kit.each(table.activation.used):
        verbs |= content.powers[power].verbs
    return _all_granted(table, content, unit, verb) if has(verbs, verb) else 0


@inline_rule
def grants_attack(verb: int) -> bool:
    return verb == Verb.ATTACK_WITH or verb == Verb.ATTACK_FOR_LESS or verb == Verb.REPEAT


@rule
def pool_of(table: Table, content: Content, task: Task, effect: Effect) -> int:
    """The pieces that an effect's `target` picks from, at any distance."""
    own = friends(table, task.seat)
    foes = enemies(table, task.seat)
    bearer = only(task.bearer)
    found = 0
    match effect.pool:
        case Pool.ITSELF:
            found = bearer
        case Pool.THE_SAME:
            found = task.picked
        case Pool.THE_ATTACKER:
            found = only(attack_now(table).attacker)
        case Pool.THE_MOVER:
            found = only(task.subject)
        case Pool.ITS_DRONE:
            found = bearer << FIRST_DRONE & DRONES
        case Pool.TARGET:
            found = attack_now(table).targets
        case Pool.ALLY:
            found = own & UNITS & ~bearer
        case Pool.OWN_UNIT:
            found = own & UNITS
        case Pool.FACTION_UNIT:
            for unit in members(own & UNITS):
                if content.profiles[table.pieces[unit].name].traits & content.powers[task.power].faction:
                    found |= only(unit)
        case Pool.OTHER_UNIT:
            found = UNITS & ~bearer
        case Pool.ENEMY_UNIT:
            found = foes & UNITS
        case Pool.ENEMY:
            found = foes if grants_attack(effect.verb) else open_to_effects(table, content, task.seat)
        case Pool.OWN_GARRISON:
            found = own & GARRISONS
        case Pool.OWN_DRONE:
            found = own & DRONES
        case Pool.DRONE:
            found = DRONES
    return found & table.present


@rule
def reached(table: Table, content: Content, task: Task, effect: Effect) -> int:
    """The pieces that an effect's `target` describes."""
    group = pool_of(table, content, task, effect)
    if effect.many == Many.UP_TO_ONE:
        group &= ~task.picked
    match effect.near:
        case Near.WITHIN:
            group = within(table, content, group & ~only(task.bearer), table.pieces[task.bearer].hex, effect.reach)
        case Near.BY_ITS_DRONE:
            group = next_to(table, content, group, only(task.bearer) << FIRST_DRONE & DRONES)
        case Near.BY_A_DRONE:
            group = next_to(table, content, group, friends(table, task.seat) & DRONES)
        case Near.ON_ITS_WAY:
            group &= table.passed
    return group
