"""What a bot works out during one decision. It is too large to wipe each time, so it is kept in the notes."""

from typing import Annotated

from evenhand.kit import Array, Byte, Index, Long, Moves, Record, Short
from evenhand.kit.hexes import HEXES
from simulator.games.gundam_assemble.movement import Routes
from simulator.games.gundam_assemble.records import MAX_OBJECTIVES, MAX_SQUAD, Attack
from simulator.games.gundam_assemble.targeting import BEST_GROUND, WORST_GROUND

MAX_SHOTS = 96
MAX_LURES = 96
STILL = BEST_GROUND - WORST_GROUND + 1  # a shot's footing, if the unit has not moved; the others go by the ground


class Aim(Record):
    """What a weapon would do to a target, with all that does not depend on where it is fired from."""

    dice: Short
    accuracy: Short
    damage: Short
    still_dice: Short  # these two are added if the unit has not moved
    still_accuracy: Short
    critical_from: Short
    critical_damage: Short
    extra: float  # the worth of its other effects
    critical_extra: float


class Shot(Record):
    """One weapon on one target. Many are never in range, so its `aim` is only taken when it is first judged."""

    unit: Short
    weapon: Short
    boost: Short  # a Command that the unit might use first, or `NONE`
    target: Short
    hex: Index
    reach: Short
    aimed_within: Short  # less than its reach, if a pattern must be centred on the target
    spread: Short  # how far from the target another can be caught too; 0 if there is none so near
    cost: float
    judged: int  # the set of footings for which `worths` has been filled in
    worths: Annotated[Array[float], STILL + 1]
    aim: Aim


class Shots(Record):
    size: int
    shots: Annotated[Array[Shot], MAX_SHOTS]
    in_range: Annotated[Array[Byte], MAX_SHOTS + 1]  # room for listing those that reach from one hex


class Lure(Record):
    """Something worth walking toward."""

    hex: Index
    onto: bool  # whether the unit must stand on it
    slack: Short  # how much further off than next to it will do
    used_up: bool  # whether getting there is the end of it
    worth: float


class Lures(Record):
    """The best come first, so that a search for the best can stop early."""

    size: int
    lures: Annotated[Array[Lure], MAX_LURES]


class Stay(Record):
    """What `staying` found for a hex."""

    rest: float
    onward: float


class Progress(Record):
    """How far `staying` has got with each hex."""

    hexes: Annotated[Array[Byte], HEXES]


class Plan(Record):
    """How the board looks to one unit. It is filled in by `survey`, and only when a move is in question."""

    unit: Short
    surveyed: bool
    may_act: bool
    may_advance: bool
    laden: bool
    dash: Short  # this and the next five are 0 if it may not act
    stride: Short  # the furthest that it could get
    rescuable: Long
    energize: float
    dash_cost: float
    rescue: float
    frailty: float
    kicks: Annotated[Array[Short], 2]  # damage that it can do to a neighbour on arriving: by any move, and by a Dash
    kick_costs: Annotated[Array[float], 2]
    foes: Short
    foe_hexes: Annotated[Array[Index], MAX_SQUAD]
    foe_names: Annotated[Array[Short], MAX_SQUAD]
    contests: Annotated[Array[float], MAX_OBJECTIVES]  # the worth of ending the activation at each Objective
    pulls: Lures  # for ending up nearer
    payoffs: Lures  # for getting there in this activation
    unlisted: float  # no pull that has yet to be listed is worth more
    eager: float
    shots: Shots
    progress: Progress
    stays: Annotated[Array[Stay], HEXES]


class Workspace(Record):
    """Nothing here is read before it has been written in the same decision."""

    plan: Plan
    sequels: Shots  # those that a move could end in
    shot: Shot
    attack: Attack  # as it is imagined when taking aim; the fields that are not set then stay 0
    moves: Moves
    routes: Routes
