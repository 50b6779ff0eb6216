"""The attack, its dice and Responses; statuses; and defeat."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from scipy.stats import binom, chisquare

from simulator.games.gundam_assemble import combat
from simulator.games.gundam_assemble.conditions import critical_dice
from simulator.games.gundam_assemble.records import BLUE, RED, Attack, Move
from simulator.kit import Rng
from strategies.features.gundam_assemble.notes import study
from tests.games.gundam.position import (
    AERIAL,
    BARBATOS,
    CRITICAL,
    ELITE,
    EPYON,
    GUNDAM,
    GUNTANK,
    HIT,
    MISS,
    SABER,
    TORO,
    UNICORN,
    VIDAR,
    WING,
    ZAKU,
    Position,
    load,
    melee,
)  # fmt: skip

WRECK = {"damage": 16}


def lowest_hit(ground, end="E2"):
    """Found by rolling each face from 2 to 8 once."""
    position = Position({ZAKU: "E5"}, {BARBATOS: end}, ground).roll(*range(2, 9))
    return 9 - position.attack("Zaku Bazooka", end)[BARBATOS].damage


def test_an_attack_rolls_its_strength_and_one_more_die_for_each_upgrade():
    assert melee(GUNDAM).attack(SABER, "E4").rolled == 6
    assert melee(GUNDAM, marks={GUNDAM: {"upgrades": [0, 2, 0]}}).attack(SABER, "E4").rolled == 8


def test_an_attack_opens_its_windows_in_order_the_attacker_first():
    position = Position(
        {GUNDAM: "E5"},
        {BARBATOS: "E4"},
        hand=["Limiter Release", "Strikethrough"],
        red_hand=["Interference", "Quick Block", "Counter Attack"],
    )
    position.roll(CRITICAL).attack(SABER, "E4")
    windows = []
    while responses := position.actions(Move.RESPOND):
        windows.append((position.seat, position.names[responses[0].card], position.rolled, position[BARBATOS].damage))
        position.do(Move.PASS)
    assert windows == [
        (BLUE, "Limiter Release", 0, 0),
        (RED, "Interference", 0, 0),
        (BLUE, "Strikethrough", 6, 0),
        (RED, "Quick Block", 6, 0),
        (RED, "Counter Attack", 6, 8),
    ]


def test_critical_effects_come_after_the_responses_to_the_roll():
    position = melee(GUNDAM, red_hand=["Quick Block"]).roll(CRITICAL).attack("Vulcan Guns", "E4")
    assert position.rolled == 3
    assert position.decline().rolled == 5


def test_several_abilities_may_answer_one_trigger_but_each_only_once():
    position = Position({GUNDAM: "E5", AERIAL: "E6", ELITE: "E7"}, {BARBATOS: "E4"}, marks={AERIAL: {"energy": 5}})
    position.roll(MISS, MISS).attack("Vulcan Guns", "E4").respond("Permet Burst")
    assert not position.can("Permet Burst")
    assert position.can("Inspiring Presence")


@pytest.mark.parametrize(
    ("ground", "lowest"),
    [
        pytest.param({}, 4, id="a die hits on 4"),
        pytest.param({"E2": "1"}, 5, id="a higher target"),
        pytest.param({"E5": "1"}, 3, id="a lower target"),
        pytest.param({"E5": "2"}, 3, id="however much lower"),
        pytest.param({"E5": "0 water"}, 5, id="from water"),
        pytest.param({"E2": "0 water"}, 5, id="into water"),
        pytest.param({"E5": "0 water", "E2": "0 water"}, 6, id="both in water"),
        pytest.param({"E5": "0 debris"}, 5, id="from debris"),
        pytest.param({"E5": "0 debris", "E2": "0 debris"}, 6, id="both in debris"),
        pytest.param({"E5": "0 minovsky"}, 6, id="from Minovsky particles"),
        pytest.param({"E2": "0 minovsky"}, 6, id="into them"),
        pytest.param({"E5": "0 minovsky", "E2": "0 minovsky"}, 6, id="both in them"),
        pytest.param({"E3": "0 minovsky"}, 4, id="through them"),
    ],
)
def test_accuracy(ground, lowest):
    assert lowest_hit(ground) == lowest


def test_minovsky_particles_do_not_hinder_an_attack_on_a_neighbour():
    assert lowest_hit({"E5": "0 minovsky", "E4": "0 minovsky"}, "E4") == 4


def test_a_1_always_misses_and_accuracy_makes_nothing_critical():
    position = melee(ZAKU, marks={ZAKU: {"energy": 1}}, **{"abilities.Checkmate.amount": 9}).use("Checkmate")
    position.roll(1, 2, 8, 8).attack("Heat Hawk", "E4")
    assert (position[BARBATOS].damage, position[BARBATOS].fractured) == (3, False)


@pytest.mark.parametrize("face", [9, 10])
def test_a_9_or_10_is_a_critical_hit_whatever_the_modifiers(face):
    position = melee(ZAKU, red_hand=["Interference"], **{"tactics.Interference.amount": -9})
    position.roll(face, 8, 8, 8).attack("Heat Hawk", "E4").respond("Interference")
    assert (position[BARBATOS].damage, position[BARBATOS].fractured) == (1, True)


def test_a_critical_effect_fires_once_and_added_dice_do_not_fire_it_again():
    assert melee(GUNDAM).roll(*[CRITICAL] * 9).attack("Vulcan Guns", "E4").rolled == 5


def test_every_roll_of_four_dice_gives_the_exact_odds():
    content = load()[1].content
    attack = Attack(critical_from=combat.CRITICAL_FROM)
    hits = 0
    criticals = 0
    for faces, ways in Counter(tuple(sorted(roll)) for roll in product(range(1, 11), repeat=4)).items():
        for face in range(1, 11):
            attack.faces[face] = faces.count(face)
        hits += ways * combat.hits_on(content, attack, 0)
        criticals += ways * (critical_dice(attack) > 0)
    assert (Fraction(hits, 10**4), Fraction(criticals, 10**4)) == (Fraction("2.8"), Fraction("0.5904"))


def test_rolled_hits_follow_the_binomial():
    content = load()[1].content
    rng = Rng(key=1)
    seen = [0] * 5
    for _ in range(4000):
        attack = Attack(critical_from=combat.CRITICAL_FROM)
        combat.roll_dice(attack, rng, 4)
        seen[combat.hits_on(content, attack, 0)] += 1
    assert chisquare(seen, 4000 * binom.pmf(range(5), 4, 0.7)).pvalue > 0.001


def test_bots_know_the_exact_odds():
    odds = study(load()[1].content).odds[4]
    assert (odds.hitting_on[4].capped[4], odds.critical_from[9]) == pytest.approx((2.8, 0.5904))
    assert odds.hitting_on[6].capped[1] == pytest.approx(1 - 0.5**4)


def test_a_shield_stops_1_damage_and_is_off_until_its_units_next_activation():
    position = melee(ZAKU, times={BARBATOS: 4}, marks={BARBATOS: {"upgrades": [2, 0, 0]}})
    assert position.attack("Heat Hawk", "E4")[BARBATOS].damage == 2
    assert position.rest().attack("Heat Hawk", "E4")[BARBATOS].damage == 6
    assert position.rest().rest().attack("Heat Hawk", "E4")[BARBATOS].damage == 8


def test_damage_is_never_below_0_and_critical_effects_apply_all_the_same():
    position = (
        melee(ZAKU, marks={BARBATOS: {"upgrades": [6, 0, 0], "damage": 3}}).roll(CRITICAL).attack("Heat Hawk", "E4")
    )
    assert (position[BARBATOS].damage, position[BARBATOS].shields_off, position[BARBATOS].fractured) == (3, 4, True)


@pytest.mark.parametrize(("misses", "damage", "still"), [(1, 3 + 3 - 1, False), (2, 2 - 1, True)])
def test_fracture_adds_3_to_an_attack_that_does_3_before_shields(misses, damage, still):
    position = melee(ZAKU, marks={BARBATOS: {"fractured": True, "upgrades": [1, 0, 0]}})
    position.roll(*[MISS] * misses).attack("Heat Hawk", "E4")
    assert (position[BARBATOS].damage, position[BARBATOS].fractured) == (damage, still)


def test_disarm_rerolls_every_hit_once_and_stops_critical_effects():
    position = melee(ZAKU, marks={ZAKU: {"disarmed": True}}).roll(CRITICAL, HIT, HIT, MISS, CRITICAL, MISS, MISS)
    position.attack("Heat Hawk", "E4")
    assert (position.rolled, position[BARBATOS].damage) == (7, 1)
    assert (position[BARBATOS].fractured, position[ZAKU].disarmed) == (False, False)


def test_an_area_attack_targets_every_enemy_in_its_pattern_and_no_ally():
    red = {BARBATOS: "E2", ZAKU: "E1", EPYON: "G2"}
    position = Position({GUNTANK: "E5", TORO: "E3"}, red, {"D2": "0 red garrison"}).blast("Bop Missile", "E2").decline()
    assert [position[name].damage for name in (*red, TORO)] == [5, 5, 0, 0]
    assert not position.occupied("D2")


def test_an_area_attack_sees_past_units_and_garrisons_but_not_terrain():
    for cell, damage in (("0 red garrison", 6), ("1", 0)):
        position = Position({WING: "E5"}, {BARBATOS: "E2", ZAKU: "E4"}, {"E3": cell}).blast("Twin Buster Rifle", "E5")
        assert (position[ZAKU].damage, position[BARBATOS].damage) == (6, damage)


def test_an_area_attack_rolls_once_and_counts_hits_for_each_target():
    position = Position({GUNTANK: "E5"}, {BARBATOS: "E2", ZAKU: "E1"}, {"E2": "0 water"})
    position.roll(4, 4, 5, 3, 3).blast("Bop Missile", "E2").decline()
    assert (position.rolled, position[BARBATOS].damage, position[ZAKU].damage) == (5, 1, 3)


def test_an_attack_card_is_the_primary_action_and_costs_its_tl():
    position = melee(GUNDAM, hand=["Epic Shot"]).attack("Epic Shot", "E4")
    assert (position[GUNDAM].time, position.hand()) == (4, [])
    assert not position.actions(Move.ATTACK)
    assert not melee(GUNDAM, hand=["Epic Shot"]).do(Move.ENERGIZE).can("Epic Shot")


def test_a_signature_card_is_for_the_unit_with_its_title_and_not_a_namesake():
    assert not Position({ELITE: "E5", GUNDAM: "E6"}, {BARBATOS: "E4"}, hand=["Epic Shot"]).can("Epic Shot")


def test_a_unit_at_0_hp_goes_to_reserve_2_tl_later_and_gives_up_its_vp():
    position = melee(GUNDAM, marks={BARBATOS: {"damage": 11}}).attack(SABER, "E4")
    assert (position.where(BARBATOS), position[BARBATOS].time, position.scores) == (None, 11, [10, 0])
    assert melee(GUNDAM, marks={BARBATOS: {"damage": 10}}).attack(SABER, "E4").where(BARBATOS) == "E4"


def test_a_defeated_unit_returns_with_full_hp_no_statuses_and_its_energy_and_upgrades():
    marks = WRECK | {"disarmed": True, "slowed": True, "fractured": True, "energy": 2, "upgrades": [0, 1, 1]}
    position = melee(GUNDAM, times={BARBATOS: 1}, marks={BARBATOS: marks}).roll(MISS, MISS)
    unit = position.attack("Vulcan Guns", "E4").rest().do(Move.DEPLOY)[BARBATOS]
    assert (position.where(BARBATOS), unit.damage, unit.energy, list(unit.upgrades)) == ("K1", 0, 2, [0, 1, 1])
    assert not any([unit.disarmed, unit.slowed, unit.fractured])


def test_a_unit_that_defeats_itself_gives_up_its_vp():
    position = Position({BARBATOS: "E5"}, marks={BARBATOS: WRECK}).use("Alaya-Vijnana Exertion")
    assert (position.scores, position.where(BARBATOS)) == ([0, 10], None)


def test_defeat_ends_a_units_own_activation_and_its_tl_stays_paid():
    position = melee(VIDAR, red_hand=["Counter Attack"], times={BARBATOS: 2}, marks={VIDAR: {"damage": 12}})
    position.attack("Burst Saber", "E4").respond("Counter Attack").attack("Rex Claws", "E5")
    assert (position[VIDAR].time, position.active, position.scores) == (1 + 4 + 2, BARBATOS, [0, 7])


def test_a_drone_is_worth_2_vp_and_leaves_with_its_unit():
    position = Position({UNICORN: "E5"}, {AERIAL: "E4"}).drone(AERIAL, "E7").mark(AERIAL, damage=15)
    assert not position.attack("Beam Magnum", "E4").occupied("E7")
    assert position.scores == [10, 0]
    position = Position({UNICORN: "E5"}, {AERIAL: "A1"}).drone(AERIAL, "E7")
    assert position.attack("Beam Magnum", "E7").scores == [2, 0]
