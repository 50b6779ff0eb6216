"""Gundam Assemble's settings, and the columns of its sheets."""

from string import ascii_lowercase
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, create_model

from evenhand.kit import Row, Settings, Tick, setting
from evenhand.kit.hexes import COLUMNS
from evenhand.kit.reading import fold

from .records import MAX_DECK, MAX_EFFECTS, MAX_RANGE, MAX_SQUAD, MAX_STOCK


class GundamSettings(Settings):
    squad_size: int = setting(3, "Units in a squad", ge=1, le=MAX_SQUAD)
    mirror: bool = setting(False, "Both players get the same squad and the same deck list")
    phases: int = setting(2, "Phases of 10 rounds in a game", ge=1, le=6)
    deck_size: int = setting(9, "Tactics cards in a deck, before those for extra Phases", ge=0, le=MAX_DECK)
    cards_drawn: int = setting(3, "Cards drawn as each Phase begins, and added for each extra Phase", ge=0, le=9)
    advance: int = setting(3, "Hexes in an Advance", ge=1, le=9)
    dash: int = setting(2, "Hexes in a Dash", ge=0, le=6)
    dash_tl: int = setting(2, "TL for a Dash", ge=1, le=20)
    energize_tl: int = setting(2, "TL to Energize (from fans)", ge=1, le=20)
    rescue_tl: int = setting(2, "TL for a Rescue", ge=1, le=20)
    defeat_tl: int = setting(2, "TL that a defeated unit loses", ge=0, le=20)
    garrison_vp: int = setting(2, "VP for destroying a Garrison", ge=0, le=99)
    rescue_vp: int = setting(2, "VP for rescuing a Garrison", ge=0, le=99)
    objective_vp: int = setting(0, "If not 0, what every Objective pays in place of the map's figure", ge=0, le=99)
    hit_on: int = setting(4, "The lowest face that hits, before Accuracy", ge=2, le=9)
    fracture_at: int = setting(3, "Attack damage that sets off a Fracture (from fans)", ge=1, le=99)
    fracture_damage: int = setting(3, "Damage that a Fracture adds (from fans)", ge=0, le=99)
    collision_damage: int = setting(2, "Damage from a collision (from fans)", ge=0, le=99)
    cache_charges: int = setting(2, "Charges in a cache, and the most that one Command lays (from fans)", ge=1, le=9)
    charge_range: int = setting(3, "How far away a charge can be laid (from fans)", ge=1, le=MAX_RANGE)
    charge_damage: int = setting(1, "Damage from a charge (from fans)", ge=0, le=99)
    last_actor_wins_ties: bool = setting(True, "A tie on VP goes to whoever acted last, and is not shared (from fans)")
    drones_need_sight: bool = setting(False, "A unit places its drone only on a hex that it can see (from fans)")
    drones_avoid_objectives: bool = setting(False, "No drone is put on an Objective or a crate (from fans)")
    targets_cannot_challenge: bool = setting(False, "A target of an attack cannot take it for another (from fans)")
    unknown_area: str = setting("Blast", 'The pattern played for an attack whose area is "unknown"', assumed=True)
    effects_hurt_garrisons: bool = setting(True, "An effect aimed at an enemy can hit a Garrison", assumed=True)
    upgrade_pool: int = setting(5, "Upgrades of each kind in the face-down pool", assumed=True, ge=1, le=MAX_STOCK)
    shields_stop_effects: bool = setting(False, "Shields also stop damage that is not an attack's", assumed=True)
    collisions_hurt_both: bool = setting(True, "A collision also hurts the piece that is run into", assumed=True)
    uphill_collides: bool = setting(True, "A Push or Pull onto higher ground is a collision", assumed=True)
    penalties_add: bool = setting(True, "Engagement and water or debris both shorten one move", assumed=True)
    card_each: bool = setting(True, "Each player may play a card in an activation, not one between them", assumed=True)
    bases_block_sight: bool = setting(True, "An enemy Base is a structure that blocks sight", assumed=True)


_Folded = BeforeValidator(lambda value: fold(str(value)))
SUFFIXES = ["", *(f"_{number}" for number in range(2, MAX_EFFECTS + 1))]
EFFECT_COLUMNS = ("when", "if", "effect", "amount", "per", "cap", "target")
MAP_COLUMNS = ascii_lowercase[:COLUMNS]


def _effect_fields() -> dict[str, Any]:
    number = (int | None, Field(None, ge=-99, le=99))
    return {
        column + suffix: number if column in ("amount", "cap") else (str, "")
        for suffix in SUFFIXES
        for column in EFFECT_COLUMNS
    }


def _map_fields() -> dict[str, Any]:
    return dict.fromkeys(MAP_COLUMNS, (str, ""))


EffectRow: Any = create_model("EffectRow", __base__=Row, **_effect_fields())
MapRow = create_model("MapRow", __base__=Row, **_map_fields())


class UnitRow(Row):
    number: str = ""
    title: str = ""
    start_tl: int = Field(ge=1, le=10)
    hp: int = Field(ge=1, le=99)
    vp: int = Field(ge=0, le=99)
    pilot: str = ""
    traits: str = ""
    mass_produced: Tick = False
    copies: int = Field(1, ge=0, le=1)


class WeaponRow(EffectRow):
    unit: str
    tl: int = Field(ge=1, le=20)
    range: int = Field(ge=0, le=MAX_RANGE)
    area: str = ""
    on_target: Tick = False
    strength: int = Field(ge=1, le=99)


class AbilityRow(EffectRow):
    unit: str
    type: Annotated[Literal["command", "timed command", "response", "ongoing"], _Folded]
    energy: int = Field(0, ge=0, le=MAX_STOCK)


class DroneRow(EffectRow):
    unit: str
    hp: int = Field(1, ge=1, le=99)
    vp: int = Field(ge=0, le=99)


class TacticsRow(EffectRow):
    number: str = ""
    type: Annotated[Literal["attack", "command", "timed command", "response"], _Folded]
    signature: str = ""
    faction: str = ""
    faction_only: Tick = False
    tl: int | None = Field(None, ge=1, le=20)
    range: int | None = Field(None, ge=0, le=MAX_RANGE)
    area: str = ""
    on_target: Tick = False
    strength: int | None = Field(None, ge=1, le=99)
    copies: int = Field(1, ge=0, le=1)


class AreaRow(Row):
    hexes: str
    assumed: Tick = False


class SquadRow(Row):
    units: str
    cards: str = ""


SHEETS: dict[str, type[Row]] = {
    "units": UnitRow,
    "weapons": WeaponRow,
    "abilities": AbilityRow,
    "drones": DroneRow,
    "tactics": TacticsRow,
    "areas": AreaRow,
    "map": MapRow,
    "squads": SquadRow,
}
