"""The words in which weapons, abilities, drones and Tactics cards are written, and what the rules know each by."""

from dataclasses import dataclass
from enum import IntEnum


class Kind(IntEnum):
    """How a power comes into play. A *power* is a weapon, an ability, a drone's effect or a Tactics card."""

    ONGOING = 0
    ATTACK = 1
    COMMAND = 2
    RESPONSE = 3
    TIMED_COMMAND = 4  # a Command that says when it interrupts


class Moment(IntEnum):
    NOW = 0  # as the power is used
    ALWAYS = 1
    DECLARING = 2
    BEFORE_ROLL = 3
    AFTER_ROLL = 4
    CRITICAL = 5
    CRITICAL_DAMAGE = 6
    AFTER_DAMAGE = 7
    MOVED = 8
    DASHED = 9
    RESCUED = 10
    DAMAGED = 11
    FALLING = 12
    PLACED = 13


class Part(IntEnum):
    """What a power's bearer must be to the piece that a moment is about. An attack's moments are about its attacker."""

    ITSELF = 0
    ALLY = 1
    SIDE = 2
    ENEMY = 3
    DEFENDER = 4
    DEFENDERS_ALLY = 5


WHENS = {
    "always": (Moment.ALWAYS, Part.ITSELF),
    "on declaring": (Moment.DECLARING, Part.ITSELF),
    "before it rolls": (Moment.BEFORE_ROLL, Part.ITSELF),
    "before an ally rolls": (Moment.BEFORE_ROLL, Part.ALLY),
    "before its side rolls": (Moment.BEFORE_ROLL, Part.SIDE),
    "before it is rolled against": (Moment.BEFORE_ROLL, Part.DEFENDER),
    "before an ally is rolled against": (Moment.BEFORE_ROLL, Part.DEFENDERS_ALLY),
    "after it rolls": (Moment.AFTER_ROLL, Part.ITSELF),
    "after an ally rolls": (Moment.AFTER_ROLL, Part.ALLY),
    "after its side rolls": (Moment.AFTER_ROLL, Part.SIDE),
    "after it is rolled against": (Moment.AFTER_ROLL, Part.DEFENDER),
    "after an ally is rolled against": (Moment.AFTER_ROLL, Part.DEFENDERS_ALLY),
    "critical": (Moment.CRITICAL, Part.ITSELF),
    "after critical damage": (Moment.CRITICAL_DAMAGE, Part.ITSELF),
    "after it attacks": (Moment.AFTER_DAMAGE, Part.ITSELF),
    "after it is attacked": (Moment.AFTER_DAMAGE, Part.DEFENDER),
    "after it moves": (Moment.MOVED, Part.ITSELF),
    "after an enemy moves": (Moment.MOVED, Part.ENEMY),
    "after it dashes": (Moment.DASHED, Part.ITSELF),
    "after it rescues": (Moment.RESCUED, Part.ITSELF),
    "after it is damaged": (Moment.DAMAGED, Part.ITSELF),
    "when it would fall": (Moment.FALLING, Part.ITSELF),
    "after it is placed": (Moment.PLACED, Part.ITSELF),
}


class Quantity(IntEnum):
    """What `if` and `per` can count."""

    NOTHING = 0
    GARRISONS_RESCUED = 1
    GARRISONS_DESTROYED = 2
    OBJECTIVES_HELD = 3
    DAMAGE_TAKEN = 4
    UPGRADES = 5
    SHIELD_UPGRADES = 6
    STRENGTH_UPGRADES = 7
    SPEED_UPGRADES = 8
    CHARGES = 9
    MOVES_MADE = 10
    ALLIES_WITHIN = 11
    DRONES_WITHIN = 12
    USED = 13
    # The rest need an attack.
    USING = 14
    ATTACKER_WITHIN = 15
    VP_BELOW_THE_ATTACKER = 16
    DRONES_BY_THE_TARGET = 17
    TARGET_STATUSES = 18
    CRITICAL_DICE = 19
    DICE_REROLLED = 20
    ENEMIES_DAMAGED = 21


class Pool(IntEnum):
    """Whom a `target` cell picks from."""

    ITSELF = 0
    THE_SAME = 1
    THE_ATTACKER = 2
    THE_MOVER = 3
    ITS_DRONE = 4
    TARGET = 5
    ALLY = 6
    OWN_UNIT = 7
    FACTION_UNIT = 8
    OTHER_UNIT = 9
    ENEMY_UNIT = 10
    ENEMY = 11
    OWN_GARRISON = 12
    OWN_DRONE = 13
    DRONE = 14


class Near(IntEnum):
    ANYWHERE = 0
    WITHIN = 1
    BY_ITS_DRONE = 2
    BY_A_DRONE = 3
    ON_ITS_WAY = 4


class Many(IntEnum):
    EVERY = 0
    ONE = 1
    UP_TO_ONE = 2


class Verb(IntEnum):
    # What a piece always has.
    HOVER = 0
    SPEED = 1
    LONGER_DASH = 2
    WIDER_CRITICALS = 3
    SILENCE = 4
    IGNORE_SIGHT = 5
    SPLASH = 6
    # Changes to the attack in progress.
    DICE = 7
    ACCURACY = 8
    DAMAGE = 9
    BLOCK = 10
    REROLL = 11
    MAKE_CRITICAL = 12
    TAKE_THE_ATTACK = 13
    REPEAT = 14
    # Changes to a piece.
    HURT = 15
    HEAL = 16
    SURVIVE = 17
    ENERGY = 18
    STEAL_ENERGY = 19
    DELAY = 20
    FRACTURE = 21
    DISARM = 22
    SLOW = 23
    DROP_SHIELDS = 24
    SHIELD_UPGRADE = 25
    STRENGTH_UPGRADE = 26
    SPEED_UPGRADE = 27
    RESCUE = 28
    CAPTURE = 29
    DRAW = 30
    # The rest ask their player something.
    MOVE = 31
    SLIP = 32
    DASH = 33
    CLOSE_IN = 34
    JUMP = 35
    PUSH = 36
    PULL = 37
    ANY_UPGRADE = 38
    STRIP = 39
    STEAL_UPGRADE = 40
    SHARE_UPGRADES = 41
    PLACE_DRONE = 42
    MOVE_DRONE = 43
    LAY_CHARGES = 44
    STRIKE = 45
    STRIKE_UNIT = 46
    ATTACK_WITH = 47
    ATTACK_FOR_LESS = 48


def spelt(member: IntEnum) -> str:
    """A quantity, pool or verb as a sheet writes it."""
    return member.name.lower().replace("_", " ")


ATTACK_MOMENTS = tuple(moment for moment in Moment if Moment.DECLARING <= moment <= Moment.AFTER_DAMAGE)
_ANY_TIME = tuple(moment for moment in Moment if moment != Moment.ALWAYS)
_UNTIL_DAMAGE = ATTACK_MOMENTS[:4]
_ROLLED = (Moment.AFTER_ROLL, Moment.CRITICAL)
_ALWAYS = (Moment.ALWAYS,)


@dataclass(frozen=True)
class Usage:
    """How a verb may be written. `acts_on` is the kind of piece that its target must be able to be."""

    wording: str
    least: int | None = 1  # its smallest amount, or None if it takes none
    most: int = 99
    moments: tuple[Moment, ...] = _ANY_TIME
    acts_on: str = "unit"  # or "piece", "garrison", "drone", "target", or "" if it takes no target
    usual: Pool | None = Pool.ITSELF  # what a blank target means


VERBS = {
    Verb.HOVER: Usage("Hover", None, moments=_ALWAYS, acts_on=""),
    Verb.SPEED: Usage("Advance {n} further", most=9, moments=_ALWAYS, acts_on=""),
    Verb.LONGER_DASH: Usage("Dash {n} further", most=4, moments=_ALWAYS, acts_on=""),
    Verb.WIDER_CRITICALS: Usage("{n} more faces are critical", most=7, moments=_ALWAYS, acts_on=""),
    Verb.SILENCE: Usage("no enemy Responses in its attacks or those on it", None, moments=_ALWAYS, acts_on=""),
    Verb.IGNORE_SIGHT: Usage("needs no sight", None, moments=_ALWAYS, acts_on=""),
    Verb.SPLASH: Usage("also targets enemies within {n} of the target", most=6, moments=_ALWAYS, acts_on=""),
    Verb.DICE: Usage("{n:+} dice", -99, moments=_UNTIL_DAMAGE, acts_on=""),
    Verb.ACCURACY: Usage("{n:+} Accuracy against {whom}", -9, 9, _UNTIL_DAMAGE[:3], "target", Pool.TARGET),
    Verb.DAMAGE: Usage("{n:+} damage", moments=_UNTIL_DAMAGE, acts_on="target", usual=Pool.TARGET),
    Verb.BLOCK: Usage("{n} less damage to {whom}", moments=_UNTIL_DAMAGE, acts_on="target", usual=None),
    Verb.REROLL: Usage("reroll up to {n} misses", moments=_ROLLED[:1], acts_on=""),
    Verb.MAKE_CRITICAL: Usage("turn {n} of the dice critical", moments=_ROLLED, acts_on=""),
    Verb.TAKE_THE_ATTACK: Usage(
        "swap with {whom} and take the attack", None, moments=(Moment.BEFORE_ROLL,), acts_on="target", usual=None
    ),
    Verb.REPEAT: Usage("repeat the attack once, free", None, moments=ATTACK_MOMENTS[4:], acts_on=""),
    Verb.HURT: Usage("{n} damage to {whom}", acts_on="piece", usual=None),
    Verb.HEAL: Usage("heal {whom} {n}"),
    Verb.SURVIVE: Usage("stay on {n} HP", moments=(Moment.FALLING,), acts_on=""),
    Verb.ENERGY: Usage("{n} Energy to {whom}"),
    Verb.STEAL_ENERGY: Usage("take {n} Energy from {whom}", usual=None),
    Verb.DELAY: Usage("delay {whom} {n} TL", usual=None),
    Verb.FRACTURE: Usage("Fracture {whom}", None, usual=None),
    Verb.DISARM: Usage("Disarm {whom}", None, usual=None),
    Verb.SLOW: Usage("Slow {whom}", None, usual=None),
    Verb.DROP_SHIELDS: Usage("switch off the Shields of {whom}", None, usual=None),
    Verb.SHIELD_UPGRADE: Usage("{n} Shield upgrade to {whom}", most=9),
    Verb.STRENGTH_UPGRADE: Usage("{n} Strength upgrade to {whom}", most=9),
    Verb.SPEED_UPGRADE: Usage("{n} Speed upgrade to {whom}", most=9),
    Verb.RESCUE: Usage("rescue {whom}", None, acts_on="garrison", usual=None),
    Verb.CAPTURE: Usage("capture Objectives by {whom}", None, acts_on="piece"),
    Verb.DRAW: Usage("draw {n}", most=9, acts_on=""),
    Verb.MOVE: Usage("move {n}", most=12, acts_on=""),
    Verb.SLIP: Usage("move {n}, ignoring Engagement", most=12, acts_on=""),
    Verb.DASH: Usage("a free Dash", None, acts_on=""),
    Verb.CLOSE_IN: Usage("step {n} toward {whom}", acts_on="piece", usual=None),
    Verb.JUMP: Usage("jump to within {n} of {whom}", acts_on="piece", usual=None),
    Verb.PUSH: Usage("push {whom} {n}", usual=None),
    Verb.PULL: Usage("pull {whom} {n}", usual=None),
    Verb.ANY_UPGRADE: Usage("{n} chosen upgrade to {whom}", most=9),
    Verb.STRIP: Usage("remove up to {n} of the upgrades of {whom}", usual=None),
    Verb.STEAL_UPGRADE: Usage("take {n} of the upgrades of {whom}", usual=None),
    Verb.SHARE_UPGRADES: Usage("share out upgrades with {whom}", None, usual=None),
    Verb.PLACE_DRONE: Usage("place its drone within {n}", acts_on=""),
    Verb.MOVE_DRONE: Usage("move {whom} up to {n}", acts_on="drone", usual=None),
    Verb.LAY_CHARGES: Usage("lay up to {n} charges", acts_on=""),
    Verb.STRIKE: Usage("{whom} does {n} damage to an enemy next to it", acts_on="piece", usual=None),
    Verb.STRIKE_UNIT: Usage("{whom} does {n} damage to an enemy unit next to it", acts_on="piece", usual=None),
    Verb.ATTACK_WITH: Usage("attack {whom} with {weapon} for {n} TL", 0, acts_on="piece", usual=Pool.ENEMY),
    Verb.ATTACK_FOR_LESS: Usage("attack {whom} for {n} TL less", 0, acts_on="piece", usual=Pool.ENEMY),
}


def _explained(usage: Usage) -> str:
    """With the names of the columns that it reads, in brackets."""
    return usage.wording.replace("{n:+}", "{n}").format(n="[amount]", whom="[target]", weapon="a weapon")


COLUMN_WORDS = {
    "effect": {spelt(verb): _explained(usage) for verb, usage in VERBS.items()},
    "when": dict.fromkeys(WHENS, ""),
}
