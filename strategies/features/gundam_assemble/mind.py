"""The features, and what a bot keeps in mind during one decision. Every worth is in VP, already weighted."""

from enum import IntEnum
from typing import NamedTuple

from evenhand.kit import Moves, Record, Scales, inline_rule, rule
from simulator.games.gundam_assemble.printed import Content
from simulator.games.gundam_assemble.records import ROUNDS, Table
from simulator.games.gundam_assemble.timeline import last_round

from .notes import Notes
from .plan import Plan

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
    bot.plan.surveyed = False
    mind.seat = seat
    mind.horizon = min(left / _FULL_USE, 1.0)
    mind.follow_up = min(left / _FOLLOW_UP, 1.0)
    mind.stake = 1 - 0.05 * (left % ROUNDS)
    if left >= ROUNDS:
        mind.stake += 0.35


@inline_rule
def spare_moves(bot: Bot) -> Moves:
    """An empty list of moves. There is only one, so finish with it before asking again."""
    moves = bot.notes.work.moves
    moves.size = 0
    return moves


@inline_rule
def for_us(bot: Bot, piece: int, worth: float) -> float:
    """Something that is good for a piece, as the bot sees it."""
    return worth if bot.table.pieces[piece].seat == bot.mind.seat else -worth


@inline_rule
def time_worth(bot: Bot, unit: int, tl: int) -> float:
    """TL past the last round is free."""
    left = last_round(bot.content) + 1 - bot.table.pieces[unit].time
    return for_us(bot, unit, weight(bot, Feature.TIME) * max(0, min(tl, left)))
