"""What bots work out once from the content: the odds of the dice, walking distances, and each unit's reach."""

from functools import cache
from math import comb
from typing import Annotated

import numpy as np

from evenhand.kit import NONE, Array, Pile, Record, Short, add, each, raw
from evenhand.kit.hexes import HEXES
from simulator.games.gundam_assemble.printed import Content, Distances, Power
from simulator.games.gundam_assemble.records import FACES, MAX_NAMES, SPEED, UPGRADE_KINDS, Terrain
from simulator.games.gundam_assemble.vocabulary import Quantity

from .plan import Workspace

MOST_DICE = 31  # bots take more for this many
FAR = 40
USUAL_HIT = 0.7
_FADE = 0.8  # what is left of a goal's pull for each hex of the way to it
_USUAL_DICE_A_TL = 2


class Hits(Record):
    capped: Annotated[Array[float], MOST_DICE + 2]  # the mean number of hits, if no more than so many count


class Odds(Record):
    """For some number of dice, by face."""

    hitting_on: Annotated[Array[Hits], FACES + 1]
    critical_from: Annotated[Array[float], FACES + 1]  # the chance of any critical


class Talents(Record):
    """What a unit is good for."""

    spends_energy: bool
    handy_range: Short  # that of its quickest weapon
    liking: Annotated[Array[float], UPGRADE_KINDS]
    menace: Annotated[Array[float], FAR + 1]  # the damage that it can do in one activation, by distance


class Notes(Record):
    odds: Annotated[Array[Odds], MOST_DICE + 1]
    fade: Annotated[Array[float], FAR + 1]
    tokens: Annotated[Pile, HEXES]
    onto: Annotated[Array[Distances], HEXES]  # movement to the first hex from the second, climbs included
    beside: Annotated[Array[Distances], HEXES]  # the same, to get on or next to it
    units: Annotated[Array[Talents], MAX_NAMES]
    goals_beside: Annotated[Array[Short], HEXES]  # the set of Objectives on or next to each hex
    crates: int  # the set of those that are carried
    work: Workspace


def study(content: Content) -> Notes:
    notes = Notes()
    chance = (FACES + 1 - np.arange(FACES + 1)) / FACES
    raw(notes.odds)["hitting_on"]["capped"] = _capped_hits()
    raw(notes.odds)["critical_from"] = 1 - (1 - chance) ** np.arange(MOST_DICE + 1)[:, None]
    raw(notes.fade)[:] = _FADE ** np.arange(FAR + 1)
    for place in np.flatnonzero(raw(content.map.tokens)):
        add(notes.tokens, int(place))
    for number in range(content.map.objectives):
        goal = content.map.goals[number]
        raw(notes.goals_beside)[raw(content.map.distance[goal.hex].to) <= 1] |= 1 << number
        notes.crates |= goal.carried << number
    _measure_walks(notes, content)
    for name in np.flatnonzero(raw(content.profiles)["start"]):
        _size_up(notes.units[int(name)], content, int(name))
    return notes


@cache
def _capped_hits() -> np.ndarray:
    capped = np.zeros((MOST_DICE + 1, FACES + 1, MOST_DICE + 2))
    for dice in range(MOST_DICE + 1):
        hits = np.arange(dice + 1)
        ways = np.array([comb(dice, number) for number in range(dice + 1)])
        for face in range(2, FACES + 1):
            miss = (face - 1) / FACES
            chances = ways * (1 - miss) ** hits * miss ** (dice - hits)
            capped[dice, face] = np.minimum(np.arange(MOST_DICE + 2)[:, None], hits) @ chances
    return capped.round(12)  # the same on every machine


def _measure_walks(notes: Notes, content: Content) -> None:
    ground = raw(content.map.hexes)
    places = np.flatnonzero(ground["terrain"] != Terrain.OFF_BOARD)
    level = ground["level"][places]
    apart = raw(content.map.distance)["to"][np.ix_(places, places)]
    steps = (apart == 1) & (ground["terrain"][places] != Terrain.IMPASSABLE)[:, None]
    onto = np.where(steps, 1 + np.maximum(level[:, None] - level, 0), np.where(apart > 0, FAR, 0)).astype(np.int8)
    for by in range(len(places)):
        np.minimum(onto, onto[:, by, None] + onto[by], out=onto)
    raw(notes.onto)["to"][np.ix_(places, places)] = onto
    raw(notes.beside)["to"][np.ix_(places, places)] = [onto[near].min(axis=0) for near in apart <= 1]


def _size_up(talents: Talents, content: Content, name: int) -> None:
    profile = content.profiles[name]
    weapons, abilities = ([content.powers[at] for at in each(pile)] for pile in (profile.weapons, profile.abilities))
    talents.spends_energy = any(ability.energy for ability in abilities)
    for weapon in weapons:
        reach = raw(talents.menace)[: _reach(content, weapon) + content.rules.advance + 1]
        np.maximum(reach, USUAL_HIT * weapon.strength, out=reach)
    quickest = max(weapons, key=lambda weapon: (-weapon.tl, _reach(content, weapon)), default=None)
    talents.handy_range = _reach(content, quickest) if quickest else 1
    punch = max((weapon.strength / weapon.tl for weapon in weapons), default=0) / _USUAL_DICE_A_TL
    counts = {
        count.quantity
        for power in weapons + abilities
        for effect in power.effects
        for count in (effect.condition, effect.per)
    }
    for kind in range(UPGRADE_KINDS):
        counted = Quantity.UPGRADES in counts or Quantity.SHIELD_UPGRADES + kind in counts
        liking = 0.6 if kind == SPEED else punch
        talents.liking[kind] = liking + 0.3 if counted else liking


def _reach(content: Content, weapon: Power) -> int:
    """How far away a weapon can hit an enemy that stands alone."""
    if weapon.area == NONE or weapon.on_target:
        return weapon.range
    return weapon.range + content.areas[weapon.area].reach
