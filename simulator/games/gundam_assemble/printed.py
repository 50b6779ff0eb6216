"""The content that rules read: what is printed on the cards and the map, and the settings."""

from typing import Annotated

from evenhand.kit import Array, Byte, Long, Pile, Record, Short
from evenhand.kit.hexes import HEXES

from .records import (
    AREA_SPAN,
    MAX_ABILITIES,
    MAX_AREAS,
    MAX_BASES,
    MAX_DECK,
    MAX_EFFECTS,
    MAX_GARRISONS,
    MAX_NAMES,
    MAX_OBJECTIVES,
    MAX_PICKUPS,
    MAX_RANGE,
    MAX_SQUAD,
    MAX_SQUADS,
    MAX_STOCK,
    MAX_WEAPONS,
    SIDES,
    SIGHT_SPAN,
    UPGRADE_KINDS,
    Terrain,
)
from .vocabulary import Kind, Many, Moment, Near, Part, Pool, Quantity, Verb


class Count(Record):
    quantity: Quantity
    of: Short  # a distance or a weapon


class Effect(Record):
    moment: Moment
    part: Part
    condition: Count
    least: Short  # 0 asks for none at all
    verb: Verb
    amount: Short
    per: Count
    cap: Short
    weapon: Short
    many: Many
    pool: Pool
    near: Near
    names_others: bool  # whether it picks pieces that "the same" can refer to
    reach: Short


class Power(Record):
    kind: Kind
    is_card: bool
    row: Short  # in the breakdown of abilities or cards
    energy: Short
    trigger: Moment
    part: Part
    signature: Short
    faction: Long
    faction_only: bool
    tl: Short
    range: Short
    strength: Short
    area: Short
    on_target: bool  # whether its pattern must be centred on an enemy
    splash: Short
    blind: bool
    weapon_row: Short
    moments: Long
    verbs: Long
    size: Short
    effects: Annotated[Array[Effect], MAX_EFFECTS]


class Profile(Record):
    """What is printed for a unit, a drone or a Garrison."""

    hp: Short
    vp: Short
    start: Short
    title: Short
    traits: Long
    mass_produced: bool
    drone: Short
    mention: Short  # its name in an action that points at it, where its own number would mean using a card
    moments: Long  # those that its ongoing abilities wait for
    answers: Long  # those that its Responses do
    always: Long  # the verbs that they always give
    sweeps: bool  # whether one of them asks whom its moves pass
    weapons: Annotated[Pile, MAX_WEAPONS]
    abilities: Annotated[Pile, MAX_ABILITIES]


class Column(Record):
    south: Annotated[Array[Byte], AREA_SPAN]


class Area(Record):
    reach: Short
    facings: Short  # 1 for a pattern that is the same whichever way it faces
    covers: Annotated[Array[Column], AREA_SPAN]  # by offset, the set of facings that cover a hex


class Hex(Record):
    terrain: Terrain
    level: Byte
    base: Byte  # a seat, or `NONE`
    space: Short  # its row in the heat maps
    neighbours: Annotated[Pile, 6]
    level_neighbours: Annotated[Pile, 6]  # those of them that are on its level


class Edge(Record):
    """Two offsets that a sight line passes between, or one twice."""

    east: Byte
    south: Byte
    other_east: Byte
    other_south: Byte


class Line(Record):
    size: Short
    edges: Annotated[Array[Edge], 2 * MAX_RANGE]


class Lines(Record):
    south: Annotated[Array[Line], SIGHT_SPAN]


class Distances(Record):
    to: Annotated[Array[Byte], HEXES]


class View(Record):
    to: Annotated[Array[Byte], HEXES]  # 1 for a hex that is in view


class Accuracies(Record):
    start: Annotated[Array[Byte], HEXES]  # by the attacker's hex


class Goal(Record):
    hex: Short
    vp: Short
    carried: bool


class Map(Record):
    hexes: Annotated[Array[Hex], HEXES]
    tokens: Annotated[Array[Byte], HEXES]
    bases: Annotated[Array[Pile], SIDES, MAX_BASES]
    garrisons: Annotated[Array[Pile], SIDES, MAX_GARRISONS]
    pickups: Annotated[Pile, MAX_PICKUPS]
    objectives: Short
    goals: Annotated[Array[Goal], MAX_OBJECTIVES]
    distance: Annotated[Array[Distances], HEXES]
    in_view: Annotated[Array[View], HEXES]  # as far as terrain goes
    nearest: Annotated[Array[Pile], HEXES, HEXES]  # the whole board, from each hex outward
    lines: Annotated[Array[Lines], SIGHT_SPAN]  # by offset
    accuracy: Annotated[Array[Accuracies], HEXES]  # what the ground adds to an attack on each hex
    heights: Annotated[Array[Byte], HEXES]  # each hex's level, or `SHEER` if it is impassable
    open_ground: Annotated[Array[bool], HEXES]  # whether it is neither impassable nor a Base


class Squad(Record):
    units: Annotated[Pile, MAX_SQUAD]  # empty for a random squad
    cards: Annotated[Pile, MAX_DECK]  # empty for a random deck


class Rules(Record):
    squad_size: int
    deck_size: int  # with the cards for extra Phases
    cards_drawn: int
    phases: int
    mirror: bool
    advance: int
    dash: int
    dash_tl: int
    energize_tl: int
    rescue_tl: int
    defeat_tl: int
    garrison_vp: int
    rescue_vp: int
    hit_on: int
    fracture_at: int
    fracture_damage: int
    collision_damage: int
    cache_charges: int
    charge_range: int
    charge_damage: int
    last_actor_wins_ties: bool
    shields_stop_effects: bool
    collisions_hurt_both: bool
    uphill_collides: bool
    penalties_add: bool
    card_each: bool
    bases_block_sight: bool
    drones_need_sight: bool
    drones_avoid_objectives: bool
    targets_cannot_challenge: bool
    effects_hurt_garrisons: bool


class Content(Record):
    rules: Rules
    units: Annotated[Pile, MAX_NAMES]
    tactics: Annotated[Pile, MAX_NAMES]
    upgrades: Annotated[Pile, UPGRADE_KINDS * MAX_STOCK]
    garrison: Short  # the numbers of those two names
    charge: Short
    named_squads: Short
    squads: Annotated[Array[Squad], MAX_SQUADS]
    profiles: Annotated[Array[Profile], MAX_NAMES]
    powers: Annotated[Array[Power], MAX_NAMES]
    areas: Annotated[Array[Area], MAX_AREAS]
    map: Map
