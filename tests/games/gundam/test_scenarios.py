"""Garrisons, Objectives, crates and charges, and the shipped maps."""

from collections import Counter

import pytest

from simulator.games.gundam_assemble.maps import read_map
from simulator.games.gundam_assemble.records import BLUE, RED, Move
from simulator.kit import NONE
from simulator.kit.hexes import hex_name, hex_named, offset, shifted
from tests.games.gundam.position import (
    AERIAL,
    BARBATOS,
    EPYON,
    GUNDAM,
    MISS,
    SABER,
    TORO,
    VIDAR,
    ZAKU,
    Position,
    around,
    load,
    melee,
)  # fmt: skip

SCENARIOS = {"sleeping-leviathan": (), **{name: (name,) for name in ("azure-fang", "lockdown", "gravedigger")}}
OBJECTIVE, CRATE = {"E6": "0 objective 5"}, {"E6": "0 crate 5"}


def cells(scenario):
    design, _ = load(*SCENARIOS[scenario])
    return read_map(design.sheets["map"], design.rules)


def holder(position):
    return position.table.objectives[0].holder


def test_one_damage_destroys_a_garrison_for_2_vp():
    position = Position({GUNDAM: "E5"}, ground={"E3": "0 red garrison"}).roll(MISS, MISS).attack("Vulcan Guns", "E3")
    assert (position.scores, position.occupied("E3")) == ([2, 0], False)


def test_a_rescue_needs_an_own_garrison_next_door_at_any_height_and_costs_2_tl_for_2_vp():
    ground = {"E4": "2 blue garrison", "E7": "0 blue garrison", "D5": "0 red garrison"}
    position = Position({ZAKU: "E5"}, ground=ground)
    assert position.places(Move.RESCUE) == {"E4"}
    position.do(Move.RESCUE)
    assert (position.scores, position[ZAKU].time, position.occupied("E4")) == ([2, 0], 3, False)
    assert not position.actions(Move.ENERGIZE)


def test_a_garrison_is_not_a_unit_for_abilities():
    assert not Position({EPYON: "E5"}, ground={"E4": "0 red garrison"}, marks={EPYON: {"energy": 1}}).can("No Escape")


@pytest.mark.parametrize(("place", "taken"), [("E6", BLUE), ("E5", BLUE), ("E4", NONE)])
def test_an_objective_starts_neutral_and_is_captured_by_ending_an_activation_on_or_next_to_it(place, taken):
    position = Position({GUNDAM: "E3"}, ground=OBJECTIVE).advance(place)
    assert holder(position) == NONE
    assert holder(position.rest()) == taken


def test_a_contest_needs_more_allied_than_enemy_units_at_any_height():
    ground = OBJECTIVE | {"E7": "2", "D5": "0 blue garrison"}
    assert holder(Position({AERIAL: "E5"}, {ZAKU: "E7"}, ground).drone(AERIAL, "F5").rest()) == NONE
    assert holder(Position({AERIAL: "E5", TORO: "F5"}, {ZAKU: "E7"}, ground).rest()) == BLUE


def test_winning_at_an_enemy_objective_only_makes_it_neutral():
    position = Position({GUNDAM: "E5"}, ground=OBJECTIVE)
    position.table.objectives[0].holder = RED
    assert holder(position.rest()) == NONE
    assert holder(position.rest()) == BLUE


def test_control_lasts_after_the_unit_leaves_and_pays_at_the_end_of_each_phase():
    position = Position({GUNDAM: "E5"}, ground=OBJECTIVE).rest().advance("E2")
    scores = {}
    while position.seat != NONE:
        scores[position.table.round] = position.scores[BLUE]
        position.rest()
    assert (scores[9], scores[11], scores[19], position.scores) == (0, 5, 5, [10, 0])


def test_a_crate_is_picked_up_by_stopping_on_it_and_pays_its_carrier():
    assert holder(Position({GUNDAM: "E5"}, ground=CRATE).advance("E7").rest()) == NONE
    position = Position({GUNDAM: "E5"}, ground=CRATE, times={GUNDAM: 8, VIDAR: 12}).advance("E6").rest().advance("E9")
    assert position.rest().scores == [5, 0]


def test_a_unit_carries_one_crate_and_may_drop_it():
    position = Position({GUNDAM: "E5"}, ground=CRATE | {"E8": "0 crate 5"}).advance("E6").rest().advance("E8")
    assert [crate.holder for crate in position.table.objectives][:2] == [BLUE, NONE]
    assert hex_name(position.do(Move.DROP).table.objectives[0].hex) == "E8"
    assert holder(position) == NONE


def test_a_dash_drops_a_crate_where_it_starts():
    position = Position({GUNDAM: "E5"}, ground=CRATE).advance("E6").do(Move.DASH, "E8")
    assert (holder(position), hex_name(position.table.objectives[0].hex)) == (NONE, "E6")


@pytest.mark.parametrize(
    ("unit", "place", "play"),
    [
        (VIDAR, "E5", lambda p: p.mark(VIDAR, energy=1).use("Hunter's Edge").pick("E6").do(Move.SHOVE, "E7")),
        (EPYON, "E4", lambda p: p.attack("Heat Rod", "E6").pick("E6").do(Move.SHOVE, "E5")),
        (GUNDAM, "E5", lambda p: p.mark(ZAKU, damage=11).attack(SABER, "E6")),
    ],
    ids=["push", "pull", "defeat"],
)
def test_a_crate_is_dropped_on(unit, place, play):
    position = Position({unit: place}, {ZAKU: "E6"}, CRATE, times={ZAKU: 1, unit: 2}).rest()
    assert holder(position) == RED
    assert (holder(play(position)), hex_name(position.table.objectives[0].hex)) == (NONE, "E6")


def test_lay_charges():
    red = {BARBATOS: "E1", ZAKU: "F3"}
    position = Position({GUNDAM: "E5"}, red, {"E6": "0 cache"}, times={BARBATOS: 2}, variants=["gravedigger"])
    assert not position.can("Lay Charges")
    assert position.advance("E6").use("Lay Charges").places(Move.PLACE) == around("E6", 3) - {"F3"}
    position.do(Move.PLACE, "E3").do(Move.PLACE, "E7").rest()
    assert (position[GUNDAM].charges, position[GUNDAM].damage, position[ZAKU].damage) == (0, 0, 0)
    position.advance("E2")
    assert [(position[name].damage, position[name].fractured) for name in red] == [(1, True)] * 2
    assert position.do(Move.DASH, "E3")[BARBATOS].damage == 1
    assert position.rest().advance("E5").do(Move.DASH, "E6")[GUNDAM].charges == 0


def test_only_a_map_with_caches_has_charges():
    assert "Lay Charges" not in melee(GUNDAM).names


@pytest.mark.parametrize(
    ("scenario", "vp", "upgrades", "bases"),
    [
        ("sleeping-leviathan", [5, 5, 8, 8], 9, 1),
        ("azure-fang", [5, 5, 5, 5], 9, 2),
        ("lockdown", [5, 5, 5, 8], 9, 1),
        ("gravedigger", [5, 8, 8], 8, 1),
    ],
)
def test_each_scenario_has_its_pieces(scenario, vp, upgrades, bases):
    found = cells(scenario).values()
    things = Counter(cell.thing for cell in found)
    assert (len(found), sorted(cell.vp for cell in found if cell.vp)) == (203, vp)
    assert (things["blue garrison"], things["red garrison"], things["energy"]) == (7, 7, 2)
    assert (things["upgrade"], things["blue base"], things["red base"]) == (upgrades, bases, bases)


def half_turn(place):
    east, south = offset(hex_named("H7"), place)
    return shifted(hex_named("H7"), -east, -south)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_scenario_but_lockdown_is_the_same_after_a_half_turn(scenario):
    found = cells(scenario)
    turned = {
        half_turn(place): repr(cell).replace("red", "Blue").replace("blue", "red").lower()
        for place, cell in found.items()
    }
    assert (turned == {place: repr(cell).lower() for place, cell in found.items()}) == (scenario != "lockdown")
