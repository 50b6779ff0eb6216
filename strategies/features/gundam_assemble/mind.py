"""The features, and what a bot keeps in mind during one decision. Every worth is in VP, already weighted."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from evenhand.kit import Array, Long, Record, Scales, Short, inline_rule, rule
from simulator.games.gundam_assemble.printed import Content
from simulator.games.gundam_assemble.records import MAX_OBJECTIVES, MAX_SQUAD, ROUNDS, Table
from simulator.games.gundam_assemble.timeline import last_round

from .notes import Notes

MAX_SHOTS = 96
MAX_LURES = 96
_FULL_USE = 10  # with this many rounds to go, anything gained will be put to full use
_FOLLOW_UP = 4  # and with this many, a damaged unit can still be finished off


class Feature(IntEnum):
    DAMAGE = 0
    DEFEATS = 1
    GARRISONS = 2
    OBJECTIVES = 3
    TIME = 4
    INJURY = 5
    THREAT = 6
    HEIGHT = 7
    STATUSES = 8
    UPGRADES = 9
    ENERGY = 10
    CARDS = 11
    NEAR_OBJECTIVES = 12
    NEAR_GARRISONS = 13
    NEAR_ENEMIES = 14
    NEAR_TOKENS = 15
    DRONE_RISK = 16


class Shot(Record):
    """One weapon on one target, with all that does not depend on where it is fired from."""

    weapon: Short
    target: Short
    hex: Short
    reach: Short
    aimed_within: Short  # less than its reach, if a pattern must be centred on the target
    spread: Short  # how far from the target another can be caught too
    dice: Short
    accuracy: Short
    damage: Short
    still_dice: Short  # these two are added if the unit has not moved
    still_accuracy: Short
    critical_from: Short
    critical_damage: Short
    extra: float  # the worth of its other effects
    critical_extra: float
    cost: float


class Shots(Record):
    size: int
    shots: Annotated[Array[Shot], MAX_SHOTS]


class Lure(Record):
    """Something worth walking toward."""

    hex: Short
    onto: bool  # whether the unit must stand on it
    slack: Short  # how much further off than next to it will do
    used_up: bool  # whether getting there is the end of it
    worth: float


class Lures(Record):
    """The best come first, so that a search for the best can stop early."""

    size: int
    lures: Annotated[Array[Lure], MAX_LURES]


class Plan(Record):
    """How the board looks to one unit. It is filled in by `survey`, and only when a move is in question."""

    unit: Short
    surveyed: bool
    may_act: bool
    may_advance: bool
    laden: bool
    dash: Short
    stride: Short  # the furthest that it could get
    rescuable: Long
    energize: float
    dash_cost: float
    rescue: float
    frailty: float
    kicks: Annotated[Array[Short], 2]  # damage that it can do to a neighbour on arriving: by any move, and by a Dash
    kick_costs: Annotated[Array[float], 2]
    foes: Short
    foe_hexes: Annotated[Array[Short], MAX_SQUAD]
    foe_names: Annotated[Array[Short], MAX_SQUAD]
    contests: Annotated[Array[float], MAX_OBJECTIVES]  # the worth of ending the activation at each Objective
    pulls: Lures  # for ending up nearer
    payoffs: Lures  # for getting there in this activation
    shots: Shots


class Mind(Record):
    seat: int
    horizon: float  # from 1 down to 0, as the time to use Energy, upgrades and cards runs out
    follow_up: float
    stake: float  # how many times an Objective taken now is likely to pay


class Bot(NamedTuple):
    table: Table
    content: Content
    notes: Notes
    scales: Scales
    mind: Mind
    plan: Plan


@inline_rule
def weight(bot: Bot, feature: int) -> float:
    return bot.scales.weights[feature]


@rule
def wake(bot: Bot, seat: int) -> None:
    mind = bot.mind
    left = last_round(bot.content) - bot.table.round
    mind.seat = seat
    mind.horizon = min(left / _FULL_USE, 1.0)
    mind.follow_up = min(left / _FOLLOW_UP, 1.0)
    mind.stake = 1 - 0.05 * (left % ROUNDS)
    if left >= ROUNDS:
        mind.stake += 0.35


@inline_rule
def for_us(bot: Bot, piece: int, worth: float) -> float:
    """Something that is good for a piece, as the bot sees it."""
    return worth if bot.table.pieces[piece].seat == bot.mind.seat else -worth


@rule
def time_worth(bot: Bot, unit: int, tl: int) -> float:
    """TL past the last round is free."""
    left = last_round(bot.content) + 1 - bot.table.pieces[unit].time
    return for_us(bot, unit, weight(bot, Feature.TIME) * max(0, min(tl, left)))
