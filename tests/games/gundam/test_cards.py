"""Every Tactics card. A test is named after its card."""

import pytest

from simulator.games.gundam_assemble.records import BLUE, SPEED, STRENGTH, Move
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
    melee,
)  # fmt: skip

UPGRADED = {"upgrades": [0, 2, 1]}


def played(card, unit=GUNDAM, **options):
    return melee(unit, hand=[card], **options).use(card)


def attacking_with(card, **options):
    """Gundam makes an attack of 6 dice on Barbatos, with a Response of its own."""
    return melee(GUNDAM, hand=[card], **options).attack(SABER, "E4").respond(card)


def defending_with(card, *faces, **options):
    return melee(GUNDAM, red_hand=[card], **options).roll(*faces).attack(SABER, "E4").respond(card)


def test_epic_shot():
    position = Position({GUNDAM: "E7", ZAKU: "E10", TORO: "E11"}, {BARBATOS: "E2"}, hand=["Epic Shot"])
    assert position.roll(CRITICAL).attack("Epic Shot", "E2")[BARBATOS].damage == 7 + 2 + 2


def test_sacrificial_overload():
    position = Position({WING: "E5"}, {BARBATOS: "E4", ZAKU: "E2"}, hand=["Sacrificial Overload"])
    position.blast("Twin Buster Rifle", "E5").respond("Sacrificial Overload")
    assert [position[name].damage for name in (BARBATOS, ZAKU, WING)] == [8, 8, 2]


def test_iron_blooded_tenacity():
    position = defending_with("Iron-Blooded Tenacity", marks={BARBATOS: {"damage": 15}})
    position.move("F4").attack("Rex Claws", "E5")
    assert (position[BARBATOS].damage, position[BARBATOS].time, position.scores) == (16, 9, [0, 0])
    assert (position[GUNDAM].damage, position.seat) == (3 + 2, BLUE)


def test_armor_shatter():
    assert played("Armor Shatter").pick("E4")[BARBATOS].fractured
    assert not Position({GUNDAM: "E6"}, {BARBATOS: "E4"}, hand=["Armor Shatter"]).can("Armor Shatter")


@pytest.mark.parametrize(("before", "after"), [(6, 2), (3, 0)])
def test_field_engineers(before, after):
    assert played("Field Engineers", marks={GUNDAM: {"damage": before}})[GUNDAM].damage == after


def test_heros_might():
    position = melee(GUNDAM, hand=["Hero's Might"])
    position.table.sides[BLUE].rescued = 2
    assert not position.can("Hero's Might")
    position.table.sides[BLUE].rescued = 3
    assert position.use("Hero's Might")[GUNDAM].energy == 2


def test_thrust_boosters():
    assert played("Thrust Boosters").upgrades(GUNDAM) == [0, 0, 1]


def test_breaking_blow():
    position = attacking_with("Breaking Blow", marks={BARBATOS: UPGRADED}).do(Move.STRIP, STRENGTH)
    assert (position.rolled, position.upgrades(BARBATOS)) == (8, [0, 1, 1])


def test_quick_block():
    assert defending_with("Quick Block")[BARBATOS].damage == 3


def test_crimson_execution():
    position = Position({ZAKU: "E8"}, {BARBATOS: "E4"}, hand=["Crimson Execution"]).use("Crimson Execution")
    position.move("E5").respond("Char Kick").pick("E4").attack("Heat Hawk", "E4")
    assert (position[BARBATOS].damage, position[ZAKU].time) == (1 + 4, 1)
    assert position.can("Zaku Bazooka")


def test_war_edge():
    red = {BARBATOS: "E3", ZAKU: "F3", VIDAR: "E2"}
    position = Position({EPYON: "E5"}, red, hand=["War Edge"]).roll(CRITICAL).blast("War Edge", "E5")
    assert ([position[name].damage for name in red], position[EPYON].time) == ([9, 9, 0], 4)


def test_claiming_vengeance():
    position = Position({VIDAR: "E6"}, {BARBATOS: "E3"}, {"E2": "0 objective 5"}, hand=["Claiming Vengeance"])
    position.table.objectives[0].holder = 1
    position.roll(CRITICAL).attack("Claiming Vengeance", "E3")
    assert (position[BARBATOS].damage, position[BARBATOS].disarmed, position[VIDAR].time) == (4, True, 3)
    assert position.table.objectives[0].holder == BLUE


def test_armor_upgrade():
    assert played("Armor Upgrade").upgrades(GUNDAM) == [1, 0, 0]


def test_ghost_step():
    position = Position({GUNDAM: "E5"}, hand=["Ghost Step"]).use("Ghost Step")
    assert position.places(Move.MOVE) == around("E5", 2)
    assert position.move("E7").actions(Move.ADVANCE)


def test_renewed_power():
    assert played("Renewed Power").upgrades(GUNDAM) == [0, 1, 0]


def test_limiter_release():
    assert attacking_with("Limiter Release").rolled == 9


def test_neutralize():
    position = defending_with("Neutralize", marks={GUNDAM: {"upgrades": [0, 0, 1]}}).do(Move.STRIP, SPEED)
    assert (position[BARBATOS].damage, position.upgrades(GUNDAM)) == (4, [0, 0, 0])


def test_strikethrough():
    assert attacking_with("Strikethrough")[BARBATOS].damage == 7


def test_psycho_frame_overload():
    assert played("Psycho-Frame Overload", UNICORN, marks={UNICORN: UPGRADED}).pick("E4")[BARBATOS].damage == 3


def test_critical_rescue():
    ground = dict.fromkeys(["D7", "F5", "B6"], "0 blue garrison")
    position = Position({TORO: "E9"}, ground=ground, hand=["Critical Rescue"]).use("Critical Rescue").move("E4")
    position.respond("Supply").respond("Supply")
    assert ([position.occupied(place) for place in ground], position.scores) == ([False, False, True], [4, 0])


def test_swift_appropriation():
    position = played("Swift Appropriation", DELTA, marks={BARBATOS: UPGRADED | {"energy": 2}}).pick("E4")
    position.do(Move.TAKE, STRENGTH)
    assert (position[DELTA].energy, position.upgrades(DELTA)) == (1, [0, 1, 0])
    assert (position[BARBATOS].energy, position.upgrades(BARBATOS)) == (1, [0, 1, 1])


def test_full_system_burn():
    position = Position({UNICORN: "E2"}, ground=dict.fromkeys(around("E2", 1), "2"), hand=["Full System Burn"])
    assert position.use("Full System Burn").places(Move.ADVANCE) == around("E2", 6) - {"A1", "K1"}
    assert position.rest().places(Move.ADVANCE) == around("E2", 1)
    assert not Position({GUNDAM: "E5", UNICORN: "E6"}, hand=["Full System Burn"]).can("Full System Burn")


@pytest.mark.parametrize("kind", range(3))
def test_on_site_integration(kind):
    assert played("On-Site Integration").do(Move.GAIN, kind).upgrades(GUNDAM) == [at == kind for at in range(3)]


@pytest.mark.parametrize(("before", "after", "energy"), [(3, 0, 1), (4, 1, 0)])
def test_salvage_systems(before, after, energy):
    unit = played("Salvage Systems", marks={GUNDAM: {"damage": before}})[GUNDAM]
    assert (unit.damage, unit.energy) == (after, energy)


def test_special_ops():
    position = Position({GUNDAM: "E5", UNICORN: "E7", DELTA: "E9"}, hand=["Special OPs"]).use("Special OPs")
    assert position.places(Move.PICK) == {"E7", "E9"}
    assert position.pick("E7").do(Move.PASS).places(Move.PICK) == {"E9"}
    assert (position.pick("E9").upgrades(DELTA), position.upgrades(UNICORN)) == ([0, 0, 1], [1, 0, 0])


@pytest.mark.parametrize(("misses", "hand"), [(2, []), (3, ["Ghost Step"])])
def test_target_reacquisition(misses, hand):
    position = melee(GUNDAM, hand=["Target Reacquisition"], deck=["Ghost Step"]).roll(*[MISS] * misses)
    position.attack(SABER, "E4").respond("Target Reacquisition")
    assert (position[BARBATOS].damage, position.hand()) == (6, hand)


def test_grunts_guard():
    assert (
        melee(GUNDAM, ZAKU, red_hand=["Grunt's Guard"]).attack(SABER, "E4").respond("Grunt's Guard")[ZAKU].damage == 2
    )
    assert melee(GUNDAM, DARILBALDE, red_hand=["Grunt's Guard"]).attack(SABER, "E4")[DARILBALDE].damage == 6


def test_bit_assault():
    position = Position({AERIAL: "E9"}, {PHARACT: "E2"}, hand=["Bit Assault"]).drone(AERIAL, "E10").drone(PHARACT, "A5")
    position.use("Bit Assault").do(Move.PLACE, "E1").do(Move.PLACE, "E3").pick("E2").pick("E2")
    assert (position[PHARACT].damage, position.occupied("E10"), position.occupied("A5")) == (2, False, False)


def test_cold_silence():
    position = Position({PHARACT: "E9"}, {BARBATOS: "E2", ZAKU: "E5"}, hand=["Cold Silence"]).drone(PHARACT, "E3")
    position.use("Cold Silence")
    assert (position[BARBATOS].time, position[ZAKU].time) == (10, 9)


def test_isvara_assault():
    position = Position({DARILBALDE: "E11"}, {BARBATOS: "E2"}, hand=["Isvara Assault"]).drone(DARILBALDE, "E4")
    assert position.use("Isvara Assault").places(Move.MOVE) == around("E4", 1)
    assert position.move("E3").attack("Beam Saber (Darilbalde)", "E2")[BARBATOS].damage == 9


def test_dismantle():
    position = Position({GUNDAM: "E9", AERIAL: "G9"}, {BARBATOS: "E2"}, hand=["Dismantle"], marks={BARBATOS: UPGRADED})
    assert not position.can("Dismantle")
    position.drone(AERIAL, "E3").use("Dismantle").pick("E2").do(Move.STRIP, SPEED).do(Move.STRIP).do(Move.STRIP)
    assert position.upgrades(BARBATOS) == [0, 0, 0]


def test_drone_assault():
    position = Position(
        {AERIAL: "E9", PHARACT: "G9"}, {BARBATOS: "E2"}, {"A6": "0 red garrison"}, hand=["Drone Assault"]
    )
    position.drone(AERIAL, "E3").drone(PHARACT, "A5").use("Drone Assault").pick("A6").pick("E2")
    assert (position[BARBATOS].damage, position.scores) == (1, [2, 0])


def test_interference_pattern():
    red = {BARBATOS: "E2", ZAKU: "E7", VIDAR: "E9"}
    position = Position({AERIAL: "E5"}, red, hand=["Interference Pattern"]).use("Interference Pattern")
    assert [position[name].disarmed for name in red] == [True, True, False]
    assert not melee(GUNDAM, hand=["Interference Pattern"]).can("Interference Pattern")


@pytest.mark.parametrize(("place", "damage"), [("E2", 2), ("E1", 3)])
def test_bit_shield(place, damage):
    position = melee(GUNDAM, PHARACT, red_hand=["BIT Shield"]).drone(PHARACT, place).attack(SABER, "E4")
    assert position.respond("BIT Shield")[PHARACT].damage == damage


@pytest.mark.parametrize(("place", "dice"), [("E3", 7), ("E2", 6)])
def test_linked_strike(place, dice):
    position = melee(AERIAL, hand=["Linked Strike"]).drone(AERIAL, place).attack("Beam Sabers", "E4")
    assert position.respond("Linked Strike").rolled == dice


def test_interception():
    position = Position({GUNDAM: "E5"}, {ZAKU: "E4", BARBATOS: "E2"}, red_hand=["Interception"]).attack(SABER, "E4")
    position.respond("Interception").pick("E4")
    assert (position.where(BARBATOS), position[BARBATOS].damage, position[ZAKU].damage) == ("E4", 6, 0)


def test_protective_shot():
    position = Position({ZAKU: "E9"}, {ELITE: "E2"}, red_hand=["Protective Shot"]).advance("E6")
    assert position.seat == BLUE
    position.do(Move.DASH, "E5").respond("Protective Shot").attack("Beam Rifle (Gundam PA01)", "E5")
    assert (position[ZAKU].damage, position[ELITE].time) == (5, 10)


def test_all_in():
    position = played("All In", GUNCANNON).blast("240mm Cannon", "E5")
    assert (position[BARBATOS].damage, position[GUNCANNON].time) == (3 + 1, 1)
    assert position.can("240mm Cannon")


def test_bulwark_siege():
    red = {BARBATOS: "E3", ZAKU: "G5", VIDAR: "E9"}
    position = Position({GUNTANK: "E7"}, red, hand=["Bulwark Siege"]).use("Bulwark Siege").move("E5")
    assert [position[name].fractured for name in red] == [True, True, False]


def test_formative_strength():
    position = Position({GUNDAM: "E5", ZAKU: "E8"}, {BARBATOS: "E4"}, hand=["Formative Strength"]).roll(2, 2)
    assert position.attack(SABER, "E4").respond("Formative Strength")[BARBATOS].damage == 8
    assert melee(GUNDAM, hand=["Formative Strength"]).attack(SABER, "E4").rolled == 6


def test_saylas_encouragement():
    assert defending_with("Sayla's Encouragement")[BARBATOS].energy == 2


def test_breaker_sweep():
    position = played("Breaker Sweep", marks={BARBATOS: UPGRADED}).pick("E4")
    assert position.do(Move.STRIP, SPEED).do(Move.STRIP, STRENGTH).upgrades(BARBATOS) == [0, 1, 0]
    assert not position.actions(Move.STRIP)


def test_systematic_elimination():
    position = melee(GUNDAM, hand=["Systematic Elimination"])
    position.table.sides[BLUE].destroyed = 2
    assert position.attack(SABER, "E4").rolled == 6
    position = melee(GUNDAM, UNICORN, hand=["Systematic Elimination"])  # a Command, so Unicorn does not silence it
    position.table.sides[BLUE].destroyed = 3
    assert position.attack(SABER, "E4").respond("Systematic Elimination").rolled == 10


def test_counter_attack():
    position = defending_with("Counter Attack").attack("Rex Claws", "E5")
    assert (position[GUNDAM].damage, position[BARBATOS].time) == (3 + 1, 10)
    position = melee(GUNDAM, red_hand=["Counter Attack"], marks={BARBATOS: {"damage": 16}}).attack(SABER, "E4")
    assert position.seat == BLUE


def test_interference():
    assert defending_with("Interference", 4, 5, 6, 6, 6, 6)[BARBATOS].damage == 4
