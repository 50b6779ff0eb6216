"""The area patterns, and each ruling that corrects a release or rests on a guess: on, and off."""

import pytest

from simulator.games.gundam_assemble import GAME
from simulator.games.gundam_assemble.records import FACINGS, Move
from simulator.games.gundam_assemble.targeting import targets_of
from simulator.kit import hexes
from simulator.kit.hexes import hex_name, hex_named
from tests.games.gundam.position import (
    AERIAL,
    BARBATOS,
    CRITICAL,
    DARILBALDE,
    DELTA,
    ELITE,
    GUNCANNON,
    GUNDAM,
    GUNTANK,
    PHARACT,
    SABER,
    VIDAR,
    WING,
    ZAKU,
    Position,
    around,
    load,
    rule_edits,
)
from tests.games.gundam.test_bots import play

CORRECTIONS = ("drones_need_sight", "drones_avoid_objectives", "targets_cannot_challenge")
on_and_off = pytest.mark.parametrize("on", [True, False])
GARRISON = "0 red garrison"


def test_corrections_are_off_unless_a_folder_asks_and_the_shipped_one_does():
    assert not any(getattr(GAME.settings(), name) for name in CORRECTIONS)
    assert all(getattr(load("lockdown")[0].rules, name) for name in CORRECTIONS)


def under(weapon, place, facing, **edits):
    """The hexes on which a pattern, placed and turned so, would catch an enemy."""
    position = Position({WING: place}, {ZAKU: "A1"}, **edits)
    power = position.content.powers[position.names.index(weapon)]
    aim = hex_named(place) * FACINGS + list(hexes.COMPASS).index(facing)
    found = set()
    for other in around(place, 4):
        position[ZAKU].hex = hex_named(other)
        if targets_of(position.table, position.content, 0, power, 1 << position.numbers[ZAKU], aim):
            found.add(other)
    return found


def test_war_edge_is_a_wedge_of_2_and_3_hexes():
    assert under("War Edge", "E6", "N") == {"E5", "F5", "E4", "F4", "G5"}


def test_twin_buster_rifle_is_a_wedge_of_2_3_and_4_hexes():
    assert under("Twin Buster Rifle", "E6", "N") == {"E5", "F5", "E4", "F4", "G5", "E3", "F3", "G4", "H4"}


def test_the_wedges_reach_every_hex_in_some_facing():
    assert set().union(*(under("Twin Buster Rifle", "E6", facing) for facing in hexes.COMPASS)) == around("E6", 3)


def centres(position, weapon):
    return {hex_name(action.target // FACINGS) for action in position.actions(Move.AREA_ATTACK, weapon)}


@on_and_off
def test_bop_missile_is_centred_on_a_target(on):
    edits = {"weapons.Bop Missile.on_target": on}
    between = Position({GUNTANK: "E6"}, {BARBATOS: "D4", ZAKU: "F4"}, **edits)
    assert (centres(between, "Bop Missile") == {"D4", "F4"}) == on
    assert Position({GUNTANK: "E6"}, {BARBATOS: "E2"}, **edits).can("Bop Missile") != on


def test_a_pattern_is_not_centred_on_a_target_that_terrain_hides():
    position = Position({GUNTANK: "E6"}, {BARBATOS: "E4", ZAKU: "F4"}, {"E5": "1", "F4": "2"})
    assert centres(position, "Bop Missile") == {"F4"}


def test_a_centred_pattern_is_not_repeated_on_the_hex_of_a_target_that_has_gone():
    edits = {"weapons.Bop Missile.when": "after it attacks", "weapons.Bop Missile.effect": "repeat"}
    edits["weapons.Bop Missile.amount"] = ""
    red = {BARBATOS: "E3", ZAKU: "E2"}
    for centre, repeats in (("E3", True), ("D2", False)):
        position = Position({GUNTANK: "E5"}, red, {"D2": GARRISON}, **edits).blast("Bop Missile", centre)
        while not position.can("Bop Missile") and position.actions(Move.PASS):
            position.do(Move.PASS)
        assert position.can("Bop Missile") == repeats


def test_an_unknown_area_is_the_pattern_that_the_setting_names():
    assert under("240mm Cannon", "E6", "N") == {"E5", "E4", "D4", "F4"}
    assert under("240mm Cannon", "E6", "N", **rule_edits(unknown_area="Blast")) == around("E6", 1)


@pytest.mark.parametrize(("pattern", "farthest"), [("Hammer", 2), ("Long cone", 3), ("Blast", 4)])
def test_an_unknown_area_starts_at_the_attacker_unless_its_pattern_has_a_centre(pattern, farthest):
    for distance in (farthest, farthest + 1):
        position = Position({GUNCANNON: "E7"}, {ZAKU: f"E{7 - distance}"}, **rule_edits(unknown_area=pattern))
        assert position.can("240mm Cannon") == (distance == farthest)


@on_and_off
@pytest.mark.parametrize(("ground", "red"), [({"E4": "1"}, {VIDAR: "A1"}), ({}, {VIDAR: "E4"})])
def test_drones_need_sight(on, ground, red):
    position = Position({AERIAL: "E5"}, red, ground, **rule_edits(drones_need_sight=on)).use("BIT Stave Direct")
    assert ("E3" in position.places(Move.PLACE)) != on
    assert "E8" in position.places(Move.PLACE)


@on_and_off
def test_drones_avoid_objectives(on):
    ground = {"E4": "0 objective 5", "E6": "0 crate 5"}
    barred = set(ground) if on else set()
    edits = rule_edits(drones_avoid_objectives=on)
    placing = Position({AERIAL: "E5"}, ground=ground, **edits).use("BIT Stave Direct")
    assert placing.places(Move.PLACE) == around("E5", 3) - barred
    moving = Position({AERIAL: "E5"}, ground=ground, hand=["Bit Assault"], **edits).drone(AERIAL, "A9")
    assert set(ground) - moving.use("Bit Assault").places(Move.PLACE) == barred


def test_a_drone_may_go_where_a_crate_lay():
    position = Position({AERIAL: "E5"}, ground={"E4": "0 crate 5"}).advance("E4")
    position.table.activation.advanced = False
    assert "E4" in position.advance("E6").use("BIT Stave Direct").places(Move.PLACE)


def test_a_card_moves_a_drone_out_of_sight():
    position = Position({AERIAL: "E5"}, ground={"E4": "1"}, hand=["Bit Assault"]).drone(AERIAL, "E6")
    assert "E3" in position.use("Bit Assault").places(Move.PLACE)


@on_and_off
@pytest.mark.parametrize(("guard", "power"), [(AERIAL, "Challenge"), (ELITE, "Challenge"), (PHARACT, "Interception")])
def test_targets_cannot_challenge(on, guard, power):
    edits = rule_edits(targets_cannot_challenge=on)
    both = Position({GUNTANK: "E6"}, {ZAKU: "E3", guard: "E2"}, red_hand=["Interception"], **edits)
    assert both.blast("Bop Missile", "E3").can(power) != on
    beside = Position({GUNDAM: "E4"}, {ZAKU: "E3", guard: "E2"}, red_hand=["Interception"], **edits)
    assert beside.attack(SABER, "E3").can(power)


def char_kick(**options):
    position = Position({ZAKU: "E7"}, {BARBATOS: "E4"}, {"D4": GARRISON}, **options)
    return position.do(Move.DASH, "E5").respond("Char Kick")


def isvara(**options):
    position = Position({DARILBALDE: "E7"}, {BARBATOS: "E4"}, {"D4": GARRISON}, **options)
    return position.use("Isvara B Type Direct").do(Move.PLACE, "E5")


def drone_assault(**options):
    position = Position({AERIAL: "E9"}, {BARBATOS: "E4"}, {"D4": GARRISON}, hand=["Drone Assault"], **options)
    return position.drone(AERIAL, "E5").use("Drone Assault")


def hunters_edge(**options):
    marks = {VIDAR: {"energy": 1}}
    return Position({VIDAR: "E5"}, {BARBATOS: "E4"}, {"D4": GARRISON}, marks=marks, **options).use("Hunter's Edge")


@on_and_off
@pytest.mark.parametrize("effect", [char_kick, isvara, drone_assault, hunters_edge])
def test_effects_hurt_garrisons(on, effect):
    assert effect(**rule_edits(effects_hurt_garrisons=on)).places(Move.PICK) == ({"E4", "D4"} if on else {"E4"})


@on_and_off
def test_effects_hurt_garrisons_among_every_enemy(on):
    edits = rule_edits(effects_hurt_garrisons=on)
    slash = Position({DELTA: "E8"}, {BARBATOS: "F6"}, {"D6": GARRISON}, marks={DELTA: {"energy": 1}}, **edits)
    slash.advance("E5").respond("Blitzing Slash")
    assert (slash[BARBATOS].damage, slash.occupied("D6")) == (1, not on)
    saber = Position({DARILBALDE: "E5"}, {BARBATOS: "E4"}, {"G7": GARRISON}, **edits).drone(DARILBALDE, "G6")
    assert saber.roll(CRITICAL).attack("Beam Saber (Darilbalde)", "E4").occupied("G7") != on


def test_an_attack_that_a_card_grants_hits_a_garrison_even_if_effects_do_not():
    edits = rule_edits(effects_hurt_garrisons=False)
    position = Position({GUNCANNON: "E5"}, ground={"E3": GARRISON}, hand=["All In"], **edits)
    assert not position.use("All In").blast("240mm Cannon", "E5").occupied("E3")


@on_and_off
def test_a_bot_dashes_to_kick_a_garrison_only_if_effects_hurt_garrisons(on):
    options = rule_edits(effects_hurt_garrisons=on) | {"weapons.Zaku Bazooka.range": 1}
    position = Position({ZAKU: "E9"}, {VIDAR: None}, {"E5": GARRISON}, marks={ZAKU: {"slowed": True}}, **options)
    play(position)
    assert position.scores == [2 if on else 0, 0]


def test_a_bot_walks_near_enough_to_centre_a_pattern():
    red = {BARBATOS: "E3", ZAKU: "E2"}
    position = Position({GUNTANK: "E9"}, red)
    play(position)
    assert [position[name].damage for name in red] == [5, 5]
