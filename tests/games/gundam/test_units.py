"""Every weapon, ability and drone. A test is named after its row."""

import re

import pytest

from simulator.games.gundam_assemble.records import BLUE, Move
from tests.games.gundam import test_cards
from tests.games.gundam.position import (
    AERIAL,
    BARBATOS,
    CRITICAL,
    DARILBALDE,
    DELTA,
    ELITE,
    EPYON,
    GUNCANNON,
    GUNDAM,
    GUNTANK,
    HIT,
    MISS,
    PHARACT,
    SABER,
    TORO,
    UNICORN,
    VIDAR,
    WING,
    ZAKU,
    Position,
    around,
    load,
    melee,
)  # fmt: skip

SHIELDED = {BARBATOS: {"upgrades": [2, 0, 0]}}
WEAPONS = {  # unit, TL, range, Strength, damage when one die is critical and the rest hit, and the status that adds
    "Vulcan Guns": (GUNDAM, 2, 2, 3, 5, None),
    SABER: (GUNDAM, 3, 1, 6, 8, None),
    "Beam Saber (Wing Zero)": (WING, 2, 1, 4, 4, None),
    "Twin Buster Rifle": (WING, 4, 3, 6, 7, None),
    "Rex Claws": (BARBATOS, 2, 1, 3, 3, "slowed"),
    "Tail Blade": (BARBATOS, 4, 2, 7, 8, None),
    "Heat Hawk": (ZAKU, 2, 1, 4, 4, "fractured"),
    "Zaku Bazooka": (ZAKU, 4, 4, 7, 9, None),
    "Heat Rod": (EPYON, 2, 2, 3, 3, "disarmed"),
    "Beam Sword": (EPYON, 3, 1, 7, 8, None),
    "Handguns": (VIDAR, 3, 2, 3, 3, None),
    "Burst Saber": (VIDAR, 4, 1, 8, 10, None),
    "Beam Saber (Unicorn)": (UNICORN, 2, 1, 4, 4, None),
    "Beam Magnum": (UNICORN, 4, 4, 8, 8, None),
    "Armored Frame": (TORO, 2, 1, 3, 3, None),
    "Grenade Launcher": (DELTA, 2, 3, 3, 3, "slowed"),
    "Beam Rifle (Delta Plus)": (DELTA, 4, 5, 6, 6, None),
    "Beam Sabers": (AERIAL, 2, 1, 3, 3, None),
    "Beam Rifle (Aerial)": (AERIAL, 4, 4, 6, 8, None),
    "Beak Foot": (PHARACT, 2, 3, 3, 5, None),
    "Beam Arquebus": (PHARACT, 4, 5, 6, 6, None),
    "Shackle Claw": (DARILBALDE, 2, 2, 4, 4, "disarmed"),
    "Beam Saber (Darilbalde)": (DARILBALDE, 3, 1, 7, 7, None),
    "Beam Saber (Gundam PA01)": (ELITE, 2, 1, 3, 3, "fractured"),
    "Beam Rifle (Gundam PA01)": (ELITE, 3, 3, 5, 5, "disarmed"),
    "240mm Cannon": (GUNCANNON, 2, 2, 3, 3, "fractured"),
    "Beam Rifle (Guncannon)": (GUNCANNON, 4, 4, 7, 8, None),
    "120mm Cannons": (GUNTANK, 2, 4, 2, 2, "disarmed"),
    "Bop Missile": (GUNTANK, 3, 3, 5, 6, None),
}


def charged(unit, **marks):
    return {unit: {"energy": 1} | marks}


def test_every_weapon_ability_drone_and_card_has_a_test():
    sheets = load()[0].sheets
    tests = {*globals(), *vars(test_cards)}
    names = [row.name for sheet in ("abilities", "drones", "tactics") for row in sheets[sheet].rows]
    assert not [name for name in names if "test_" + re.sub("[ -]", "_", name.lower().replace("'", "")) not in tests]
    assert list(WEAPONS) == [row.name for row in sheets["weapons"].rows]
    assert [len(sheets[sheet].rows) for sheet in ("units", "drones", "tactics")] == [15, 3, 45]


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapons_figures_and_critical_effect(weapon):
    unit, tl, reach, strength, damage, status = WEAPONS[weapon]
    foe = ZAKU if unit == BARBATOS else BARBATOS
    for face, expected in ((HIT, (strength, [])), (CRITICAL, (damage, [status] if status else []))):
        position = Position({unit: f"E{3 + reach}"}, {foe: "E2"})
        assert not position.can(weapon)
        position.advance(f"E{2 + reach}").roll(face).apply(position.actions(name=weapon)[0]).decline()
        if position.actions(Move.PICK):
            position.pick("E2").decline()
        statuses = [name for name in ("fractured", "disarmed", "slowed") if getattr(position[foe], name)]
        assert (position[foe].damage, statuses, position[unit].time) == (*expected, 1 + tl)


@pytest.mark.parametrize(("unit", "weapon"), [(GUNDAM, SABER), (PHARACT, "Beam Arquebus")])
def test_weapons_that_switch_shields_off(unit, weapon):
    assert melee(unit, marks=SHIELDED).attack(weapon, "E4")[BARBATOS].damage == 6


@pytest.mark.parametrize(("unit", "weapon"), [(WING, "Beam Saber (Wing Zero)"), (PHARACT, "Beam Arquebus")])
def test_weapons_that_slip_away_after_a_critical_hit(unit, weapon):
    assert melee(unit).roll(CRITICAL).attack(weapon, "E4").move("E7").where(unit) == "E7"
    assert not melee(unit).attack(weapon, "E4").actions(Move.MOVE)


@pytest.mark.parametrize(("unit", "weapon"), [(BARBATOS, "Tail Blade"), (EPYON, "Heat Rod")])
def test_weapons_that_pull_before_the_roll(unit, weapon):
    position = Position({unit: "E5"}, {ZAKU: "E3"}, {"E4": "0 water"}).roll(*[4] * 7).attack(weapon, "E3").pick("E3")
    position.do(Move.SHOVE, "E4")
    assert (position.where(ZAKU), position[ZAKU].damage) == ("E4", 0)


@pytest.mark.parametrize(("unit", "weapon", "tl"), [(VIDAR, "Handguns", 3), (AERIAL, "Beam Sabers", 2)])
def test_weapons_that_repeat_once_for_free(unit, weapon, tl):
    position = melee(unit).roll(*[CRITICAL] * 9).attack(weapon, "E4").attack(weapon, "E4")
    assert (position[BARBATOS].damage, position[unit].time) == (6, 1 + tl)
    assert not position.can(weapon)


@pytest.mark.parametrize(
    ("unit", "weapon", "upgrades", "damage"),
    [
        (UNICORN, "Beam Magnum", [1, 1, 1], 9 + 3),
        (UNICORN, "Beam Magnum", [3, 0, 3], 8 + 4),
        (TORO, "Armored Frame", [2, 0, 1], 3 + 2),
        (TORO, "Armored Frame", [6, 0, 0], 3 + 4),
    ],
)
def test_critical_damage_that_grows_with_upgrades_up_to_4(unit, weapon, upgrades, damage):
    position = melee(unit, marks={unit: {"upgrades": upgrades}}).roll(CRITICAL).attack(weapon, "E4")
    assert position[BARBATOS].damage == damage


@pytest.mark.parametrize(("criticals", "damage"), [(3, 9), (6, 10)])
def test_twin_buster_rifle_adds_1_for_each_critical_die_up_to_4(criticals, damage):
    assert melee(WING).roll(*[CRITICAL] * criticals).blast("Twin Buster Rifle", "E5")[BARBATOS].damage == damage


def test_a_cone_points_one_way():
    red = {BARBATOS: "G6", ZAKU: "H6", EPYON: "E3"}
    position = Position({WING: "E5"}, red).blast("Twin Buster Rifle", "E5", "SE")
    assert [position[name].damage for name in red] == [6, 6, 0]


def test_zaku_bazooka_gives_a_free_dash():
    position = Position({ZAKU: "E5"}, {BARBATOS: "E1"}).attack("Zaku Bazooka", "E1").move("E2")
    assert position[ZAKU].time == 5
    assert position.can("Char Kick")


def test_unicorns_saber_gains_strength_after_its_damage():
    position = melee(UNICORN).roll(CRITICAL).attack("Beam Saber (Unicorn)", "E4")
    assert position.upgrades(UNICORN) == [0, 1, 0]


def test_delta_pluss_rifle_feeds_on_speed():
    position = (
        melee(DELTA, marks={DELTA: {"upgrades": [0, 0, 2]}}).roll(CRITICAL).attack("Beam Rifle (Delta Plus)", "E4")
    )
    assert (position.rolled, position.upgrades(DELTA)) == (8, [0, 0, 3])


def test_aerials_rifle_gains_a_die_for_each_friendly_drone_by_the_target():
    position = Position({AERIAL: "E6", DARILBALDE: "G6"}, {PHARACT: "E3"})
    position.drone(AERIAL, "E2").drone(DARILBALDE, "D3").drone(PHARACT, "F3")
    assert position.attack("Beam Rifle (Aerial)", "E3").rolled == 8


def test_shackle_claw_steps_toward_its_target_whatever_the_terrain():
    position = Position({DARILBALDE: "E5"}, {BARBATOS: "G5"}, {"F5": "2"}).attack("Shackle Claw", "G5").pick("G5")
    assert position.places(Move.MOVE) == {"F4", "F5"}


def test_darilbaldes_saber_hurts_the_enemies_by_its_drone():
    position = Position({DARILBALDE: "E5"}, {BARBATOS: "E4", ZAKU: "G7"}).drone(DARILBALDE, "G6").roll(CRITICAL)
    position.attack("Beam Saber (Darilbalde)", "E4")
    assert (position[BARBATOS].damage, position[ZAKU].damage) == (7, 2)


def test_guncannons_rifle_also_targets_the_enemies_next_to_its_target():
    red = {BARBATOS: "E2", ZAKU: "E1", EPYON: "G2"}
    position = Position({GUNCANNON: "E6"}, red).attack("Beam Rifle (Guncannon)", "E2")
    assert [position[name].damage for name in red] == [8, 8, 0]


def test_guntanks_cannons_need_no_sight():
    assert Position({GUNTANK: "E6"}, {BARBATOS: "E2"}, {"E4": "2"}).can("120mm Cannons")


def test_an_ability_needs_its_energy_and_spends_it():
    assert not melee(WING).can("Full Power")
    assert melee(WING, marks=charged(WING)).use("Full Power")[WING].energy == 0


def test_frenzied_charge():
    for weapon, dice in ((SABER, 6 + 2), ("Vulcan Guns", 3)):
        position = Position({GUNDAM: "E7"}, {BARBATOS: "E4"}, marks=charged(GUNDAM))
        position.table.sides[BLUE].rescued = 2
        assert position.use("Frenzied Charge").move("E5").attack(weapon, "E4").rolled == dice


def test_escape_from_side_7():
    position = Position({GUNDAM: "E5"}, ground={"E4": "0 blue garrison"}).do(Move.RESCUE)
    assert position.respond("Escape from Side 7")[GUNDAM].energy == 1


def test_full_power():
    position = melee(WING, marks=charged(WING)).use("Full Power").attack("Beam Saber (Wing Zero)", "E4")
    assert position.rolled == 7
    assert position.rest().attack("Beam Saber (Wing Zero)", "E4").rolled == 7 + 4


def test_zero_system():
    assert melee(WING).roll(6, 7, 8).blast("Twin Buster Rifle", "E5")[BARBATOS].damage == 6 + 2


@pytest.mark.parametrize("unit", [WING, EPYON, PHARACT])
def test_hover(unit):
    ground = dict.fromkeys(around("E6", 2), "2") | {"E6": "0 water"}
    assert Position({unit: "E6"}, ground=ground).places(Move.ADVANCE) == around("E6", 3)
    assert "E8" not in melee(unit).places(Move.ADVANCE)


def test_annihilate():
    position = melee(BARBATOS, EPYON, marks=charged(BARBATOS))
    assert not position.can("Annihilate")
    position.attack("Tail Blade", "E4").pick("E4").use("Annihilate").attack("Rex Claws", "E4")
    assert (position[EPYON].damage, position[BARBATOS].time) == (10, 5)


def test_alaya_vijnana_exertion():
    position = Position({BARBATOS: "E5"}, marks=SHIELDED).use("Alaya-Vijnana Exertion")
    assert (position[BARBATOS].damage, position.places(Move.MOVE)) == (3, around("E5", 2))


@pytest.mark.parametrize(("damage", "dice"), [(5, 3), (6, 4), (11, 4), (12, 5)])
def test_fight_to_the_end(damage, dice):
    assert melee(BARBATOS, ZAKU, marks={BARBATOS: {"damage": damage}}).attack("Rex Claws", "E4").rolled == dice


def test_checkmate():
    position = melee(ZAKU, marks=charged(ZAKU) | {BARBATOS: {"upgrades": [1, 1, 0]}}).use("Checkmate")
    position.roll(2, 2, 2, 1).attack("Heat Hawk", "E4").do(Move.STRIP, 0)
    assert (position[BARBATOS].damage, position.upgrades(BARBATOS)) == (3, [0, 1, 0])


def test_three_times_faster():
    assert Position({ZAKU: "E6"}).places(Move.DASH) == around("E6", 3)


def test_char_kick():
    position = Position({ZAKU: "E7"}, {BARBATOS: "E4"}, {"D5": "0 red garrison"})
    assert not position.advance("E6").can("Char Kick")
    position = Position({ZAKU: "E7"}, {BARBATOS: "E4"}, {"D4": "0 red garrison"}).do(Move.DASH, "E5")
    assert position.respond("Char Kick").places(Move.PICK) == {"E4", "D4"}
    assert position.pick("E4")[BARBATOS].damage == 1


def test_no_escape():
    position = Position({EPYON: "E5"}, {BARBATOS: "E3", ZAKU: "E8"}, marks=charged(EPYON)).use("No Escape")
    assert position.places(Move.PICK) == {"E3"}
    assert position.pick("E3")[BARBATOS].slowed


def test_exploit_weakness():
    assert melee(EPYON, marks={BARBATOS: {"slowed": True, "disarmed": True}}).attack("Beam Sword", "E4").rolled == 9


def test_hunters_edge():
    position = (
        melee(VIDAR, marks=charged(VIDAR)).use("Hunter's Edge").pick("E4").do(Move.SHOVE, "E3").do(Move.SHOVE, "E2")
    )
    assert (position.where(BARBATOS), position[BARBATOS].damage) == ("E2", 1)
    assert not position.actions(Move.SHOVE)


def test_alaya_vijnana_type_e_system():
    position = Position({VIDAR: "E7"}, {BARBATOS: "E4"}, {"A5": "0 objective 5", "A7": "0 objective 5"})
    for objective in range(2):
        assert not position.can("Alaya-Vijnana Type E System")
        position.table.objectives[objective].holder = BLUE
    assert position.use("Alaya-Vijnana Type E System").move("E5").attack("Burst Saber", "E4").rolled == 9


def test_psycho_frame_synchrony():
    marks = charged(UNICORN, upgrades=[1, 2, 0])
    position = Position({GUNDAM: "E5", UNICORN: "E8"}, {BARBATOS: "E4"}, marks=marks).attack(SABER, "E4")
    assert position.respond("Psycho-Frame Synchrony").rolled == 8
    assert Position({GUNDAM: "E5", UNICORN: "E9"}, {BARBATOS: "E4"}, marks=marks).attack(SABER, "E4").rolled == 6
    assert not melee(UNICORN, marks=marks).attack("Beam Magnum", "E4").actions(Move.RESPOND)


def test_newtype_destroyer():
    cards = ["Interference", "Quick Block", "Counter Attack", "Iron-Blooded Tenacity"]
    position = melee(UNICORN, red_hand=cards, marks={BARBATOS: {"damage": 16}}).attack("Beam Magnum", "E4")
    assert position.scores == [10, 0]
    position = melee(GUNDAM, UNICORN, hand=["Limiter Release"], red_hand=["Quick Block"]).attack(SABER, "E4")
    assert position.respond("Quick Block")[UNICORN].damage == 3


def test_rescue_maneuver():
    position = Position({TORO: "E5"}, ground=dict.fromkeys(["E2", "E9"], "0 blue garrison"), marks=charged(TORO))
    assert position.use("Rescue Maneuver").places(Move.PICK) == {"E2"}
    assert (position.pick("E2").scores, position[TORO].time) == ([2, 0], 1)


def test_supply():
    position = Position({TORO: "E5"}, ground={"E4": "0 blue garrison"}).do(Move.RESCUE)
    assert position.respond("Supply").upgrades(TORO) == [1, 0, 0]


def test_material_transfer():
    marks = {TORO: {"upgrades": [2, 0, 0]}, ZAKU: {"upgrades": [0, 0, 1]}}
    position = Position({TORO: "E5", ZAKU: "E8", WING: "E1"}, marks=marks).use("Material Transfer")
    assert position.places(Move.PICK) == {"E8"}
    position.pick("E8").do(Move.GIVE, 0).do(Move.TAKE, 2).do(Move.GIVE, 0)
    assert (position.upgrades(TORO), position.upgrades(ZAKU)) == ([0, 0, 1], [2, 0, 0])


def test_blitzing_slash():
    red = {BARBATOS: "G8", ZAKU: "D6", EPYON: "E4", VIDAR: "B7"}
    position = Position({DELTA: "E8"}, red, marks=charged(DELTA)).advance("E5").respond("Blitzing Slash")
    assert [position[name].damage for name in red] == [0, 1, 1, 0]


def test_jet_through():
    ground = dict.fromkeys(around("E6", 1), "0 impassable")
    assert not Position({DELTA: "E6"}, ground=ground).actions(Move.ADVANCE)
    assert "E10" in Position({DELTA: "E6"}, ground=ground, marks={DELTA: {"upgrades": [0, 0, 1]}}).places(Move.ADVANCE)


def test_permet_burst():
    position = Position({GUNDAM: "E5", AERIAL: "E8"}, {BARBATOS: "E4"}, marks=charged(AERIAL)).roll(MISS)
    assert position.attack(SABER, "E4").respond("Permet Burst")[BARBATOS].damage == 6 + 2
    assert melee(AERIAL, marks=charged(AERIAL)).attack("Beam Sabers", "E4").can("Permet Burst")


def places_a_drone(unit, command, reach):
    position = Position({unit: "F6"}, {VIDAR: "A1"}).drone(unit, "F7").use(command)
    assert position.places(Move.PLACE) == around("F6", reach) - {"F7"}
    position.do(Move.PLACE, "F5")
    return position.occupied("F5") and not position.occupied("F7")


def test_bit_stave_direct():
    assert places_a_drone(AERIAL, "BIT Stave Direct", 3)


def test_corax_direct():
    assert places_a_drone(PHARACT, "Corax Direct", 4)


def test_isvara_b_type_direct():
    assert places_a_drone(DARILBALDE, "Isvara B Type Direct", 2)


@pytest.mark.parametrize("guard", [AERIAL, ELITE])
def test_challenge(guard):
    position = Position({GUNDAM: "E5"}, {ZAKU: "E4", guard: "E2"}).attack(SABER, "E4").respond("Challenge").pick("E4")
    assert [(position.where(name), position[name].damage) for name in (guard, ZAKU)] == [("E4", 6), ("E2", 0)]
    assert Position({GUNDAM: "E5"}, {ZAKU: "E4", guard: "E1"}).attack(SABER, "E4")[ZAKU].damage == 6


def test_lockdown():
    position = melee(PHARACT, marks=charged(PHARACT)).drone(PHARACT, "E3").attack("Beak Foot", "E4")
    assert position.respond("Lockdown")[BARBATOS].slowed
    assert not melee(PHARACT, marks=charged(PHARACT)).drone(PHARACT, "E2").attack("Beak Foot", "E4").can("Lockdown")


def test_sundering_strike():
    assert melee(DARILBALDE, marks=charged(DARILBALDE)).use("Sundering Strike").pick("E4")[BARBATOS].fractured


def test_toss_away():
    position = melee(ELITE, marks=charged(ELITE)).attack("Beam Saber (Gundam PA01)", "E4").respond("Toss Away")
    position.pick("E4").do(Move.SHOVE, "E3").do(Move.SHOVE, "E2")
    assert (position.where(BARBATOS), position[BARBATOS].damage) == ("E2", 3)


def test_inspiring_presence():
    position = Position({GUNDAM: "E5", ELITE: "E7"}, {BARBATOS: "E4"}).roll(*[MISS] * 5).attack(SABER, "E4")
    assert position.respond("Inspiring Presence")[BARBATOS].damage == 1 + 3
    assert not Position({GUNDAM: "E5", ELITE: "E8"}, {BARBATOS: "E4"}).attack(SABER, "E4").actions(Move.RESPOND)


def test_stunning_shot():
    position = Position({GUNCANNON: "E5"}, {BARBATOS: "E3", ZAKU: "D3"}, marks=charged(GUNCANNON))
    position.blast("240mm Cannon", "E5").respond("Stunning Shot")
    assert (position[BARBATOS].time, position[ZAKU].time) == (10, 10)


def test_firing_line():
    still = Position({GUNCANNON: "E5"}, {ZAKU: "E3"})
    moved = Position({GUNCANNON: "E6"}, {ZAKU: "E3"}).advance("E5")
    assert [p.roll(3).blast("240mm Cannon", "E5")[ZAKU].damage for p in (still, moved)] == [4, 2]


def test_coordinated_payload():
    position = Position({GUNTANK: "E5", ZAKU: "E8", TORO: "G5", WING: "E9"}, {BARBATOS: "E4"}, marks=charged(GUNTANK))
    assert position.attack("120mm Cannons", "E4").respond("Coordinated Payload").rolled == 2 + 4


def test_crowd_control():
    position = Position({GUNTANK: "E5"}, {BARBATOS: "E2", ZAKU: "E1"}, deck=["Ghost Step"]).blast("Bop Missile", "E2")
    assert position.respond("Crowd Control").hand() == ["Ghost Step"]
    assert not Position({GUNTANK: "E5"}, {BARBATOS: "E2"}).blast("Bop Missile", "E2").can("Crowd Control")


@pytest.mark.parametrize(("place", "damage"), [("E3", 5), ("E2", 6)])
def test_bit_stave(place, damage):
    assert melee(GUNDAM, AERIAL).drone(AERIAL, place).attack(SABER, "E4")[AERIAL].damage == damage


@pytest.mark.parametrize(("place", "damage"), [("E3", 6), ("E2", 5)])
def test_corax(place, damage):
    position = Position({GUNDAM: "E5", PHARACT: "A9"}, {BARBATOS: "E4"}).drone(PHARACT, place)
    assert position.roll(3).attack(SABER, "E4")[BARBATOS].damage == damage


def test_isvara_b_type():
    position = Position({DARILBALDE: "E5"}, {BARBATOS: "E2"}).use("Isvara B Type Direct").do(Move.PLACE, "E3")
    assert position.pick("E2")[BARBATOS].damage == 1
