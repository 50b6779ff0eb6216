"""Moving, terrain, sight, and being pushed."""

import pytest

from simulator.games.gundam_assemble.records import SPEED, Move
from simulator.kit.hexes import hex_named
from tests.games.gundam.position import (
    AERIAL,
    BARBATOS,
    DELTA,
    EPYON,
    GUNDAM,
    GUNTANK,
    OPEN_BOARD,
    TORO,
    VIDAR,
    WING,
    ZAKU,
    Position,
    around,
    melee,
    rule_edits,
)  # fmt: skip

WALLS = {name: "0 impassable" for name in OPEN_BOARD if name[0] in "DF"}


def corridor(cells, unit=GUNDAM, red=None, ally=None, **options):
    """The rows that a unit on E1 can Advance to, down a walled column whose cells are given from the top."""
    ground = WALLS | {f"E{row}": cell for row, cell in enumerate(cells, 1)}
    position = Position({unit: "E1"} | (ally or {}), red, ground, **options)
    return sorted(int(place[1:]) for place in position.places(Move.ADVANCE) if place[0] == "E")


def sees(ground=None, red=None, ally=None, start="E6", end="E2", **options):
    position = Position({ZAKU: start} | (ally or {}), {BARBATOS: end} | (red or {}), ground, **options)
    return end in position.places(Move.ATTACK, "Zaku Bazooka")


def test_an_advance_is_free_goes_up_to_3_and_is_made_once():
    position = Position({GUNDAM: "E6"})
    assert position.places(Move.ADVANCE) == around("E6", 3)
    assert position.advance("E7")[GUNDAM].time == 1
    assert not position.actions(Move.ADVANCE)


def test_speed_adds_to_an_advance_and_to_no_other_move():
    position = Position({GUNDAM: "E6"}, hand=["Ghost Step"], marks={GUNDAM: {"upgrades": [0, 0, 1]}})
    assert position.places(Move.ADVANCE) == around("E6", 4)
    assert position.places(Move.DASH) == position.use("Ghost Step").places(Move.MOVE) == around("E6", 2)


def test_a_dash_is_the_primary_action_and_costs_2_tl():
    position = Position({GUNDAM: "E6"}).do(Move.DASH, "E8")
    assert (position.where(GUNDAM), position[GUNDAM].time) == ("E8", 3)
    assert not position.actions(Move.ENERGIZE)


@pytest.mark.parametrize("ground", [{"E6": "0 water"}, {"E5": "0 red garrison"}])
def test_terrain_and_engagement_shorten_a_dash(ground):
    assert Position({GUNDAM: "E6"}, ground=ground).places(Move.DASH) == around("E6", 1) - set(ground)


@pytest.mark.parametrize(
    ("red", "ground", "engaged"),
    [
        ({BARBATOS: "E4"}, {}, True),
        (None, {"E4": "0 red garrison"}, True),
        ({BARBATOS: "E4"}, {"E4": "1"}, False),
        (None, {"E4": "0 blue garrison"}, False),
    ],
)
def test_an_enemy_next_door_on_the_same_level_shortens_a_move_by_1(red, ground, engaged):
    reach = Position({GUNDAM: "E5"}, red, ground).places(Move.ADVANCE)
    assert "E7" in reach
    assert ("E8" in reach) != engaged


def test_an_engaged_unit_must_target_an_enemy_that_engages_it():
    red = {BARBATOS: "E4", ZAKU: "E7"}
    assert Position({GUNDAM: "E5"}, red).places(Move.ATTACK, "Vulcan Guns") == {"E4"}
    assert Position({GUNDAM: "E5"}, red, {"E4": "1"}).places(Move.ATTACK, "Vulcan Guns") == {"E4", "E7"}
    assert len(Position({GUNTANK: "E5"}, red).actions(Move.AREA_ATTACK)) == 1


@pytest.mark.parametrize(
    ("cells", "rows"),
    [
        pytest.param("0 1 1 1", [2, 3], id="climbing costs 1 more"),
        pytest.param("0 2 2 2", [2], id="for each level"),
        pytest.param("2 0 0 0", [2, 3, 4], id="descending is free"),
        pytest.param("1 0 0 1", [2, 3, 4], id="a unit jumps gaps at its starting height"),
        pytest.param("1 0 2 2", [2, 3], id="and pays only for levels above that"),
    ],
)
def test_elevation(cells, rows):
    assert corridor(cells.split()) == rows


def test_a_unit_on_high_ground_jumps_lower_enemies_only():
    assert corridor(["1", "0", "0"], red={BARBATOS: "E3"}) == [2, 4]
    assert corridor(["1", "0", "1"], red={BARBATOS: "E3"}) == [2]


@pytest.mark.parametrize("terrain", ["water", "debris"])
def test_water_and_debris_shorten_a_move_that_starts_in_them_by_1(terrain):
    assert corridor([f"0 {terrain}"] * 4) == [2, 3]
    assert corridor(["0", *[f"0 {terrain}"] * 3]) == [2, 3, 4]


@pytest.mark.parametrize(("adding", "furthest"), [(True, "E6"), (False, "E7")])
def test_water_and_engagement_add_up(adding, furthest):
    reach = melee(GUNDAM, ground={"E5": "0 water"}, **rule_edits(penalties_add=adding)).places(Move.ADVANCE)
    assert max(place for place in reach if place[0] == "E") == furthest


def test_only_hover_crosses_impassable_hexes_and_nothing_stops_on_one():
    assert corridor(["0", "0", "0 impassable"]) == [2]
    assert corridor(["0", "0", "0 impassable"], WING) == [2, 4]


def test_allies_can_be_crossed_but_not_enemy_units_garrisons_or_bases():
    assert corridor([], ally={TORO: "E3"}) == corridor(["0", "0", "0 blue garrison"]) == [2, 4]
    assert corridor([], red={TORO: "E3"}) == [2]
    assert corridor(["0", "0", "0 red garrison"]) == corridor(["0", "0", "0 red base"]) == [2]


def test_a_drone_blocks_and_engages_nothing_but_nobody_stops_on_it():
    position = Position({ZAKU: "E5"}, {AERIAL: "E1"}).drone(AERIAL, "E4")
    assert position.places(Move.ADVANCE) == around("E5", 3) - {"E4"}
    assert position.places(Move.ATTACK, "Zaku Bazooka") == {"E4", "E1"}


def test_tokens_are_collected_by_ending_a_move_on_them():
    position = Position({GUNDAM: "E5"}, ground={"E6": "0 energy", "E7": "0 upgrade"})
    position.game.hidden.upgrades[hex_named("E7")] = SPEED
    assert (position.advance("E7").upgrades(GUNDAM), position[GUNDAM].energy) == ([0, 0, 1], 0)
    assert position.do(Move.DASH, "E6")[GUNDAM].energy == 1
    assert position.rest().advance("E7").upgrades(GUNDAM) == [0, 0, 1]


def test_slow_stops_the_next_advance_only():
    position = Position({GUNDAM: "E5"}, marks={GUNDAM: {"slowed": True}})
    assert position.actions(Move.DASH)
    assert not position.actions(Move.ADVANCE)
    assert position.rest().actions(Move.ADVANCE)


def test_an_attack_needs_range_and_from_range_2_sight():
    assert sees()
    assert not sees(end="E1")
    assert not sees({"E5": "1"}, end="E4")
    assert sees(dict.fromkeys(around("E6", 1), "2") | {"E5": "0"}, end="E5")


def test_terrain_blocks_sight_if_it_is_above_both_units():
    assert not sees({"E4": "1"})
    assert sees({"E6": "1", "E4": "1", "E2": "1"})


def test_enemy_units_and_structures_level_with_both_block_sight_and_allies_never_do():
    assert not sees(red={TORO: "E4"})
    assert not sees({"E4": "0 red garrison"})
    assert not sees({"E4": "0 red base"})
    assert sees({"E4": "0 red base"}, **rule_edits(bases_block_sight=False))
    assert sees({"E6": "1", "E2": "1"}, {TORO: "E4"})
    assert sees({"E3": "0 blue garrison"}, ally={TORO: "E4"})


@pytest.mark.parametrize("high", ["E6", "E2"])
def test_between_unequal_heights_sight_is_blocked_from_the_higher_units_level_up(high):
    assert sees({high: "2", "E4": "1"}, {TORO: "E4"})
    assert not sees({high: "1", "E4": "1"})
    assert not sees({high: "1", "E4": "2"})


def test_the_attacker_picks_a_side_of_a_line_that_runs_between_two_hexes():
    assert sees({"F5": "1"}, end="G6")
    assert sees({"F6": "1"}, end="G6")
    assert not sees({"F5": "1", "F6": "1"}, end="G6")


def pushing(ground=None, red=None, **edits):
    """Vidar on E5 is about to push Barbatos from E4 by up to 2, and will then do 1 damage to it."""
    position = Position({VIDAR: "E5"}, {BARBATOS: "E4"} | (red or {}), ground, marks={VIDAR: {"energy": 1}}, **edits)
    return position.use("Hunter's Edge").pick("E4")


def test_the_pusher_picks_each_hex_away_from_it_and_may_stop_early():
    position = pushing({"E4": "0 water", "D3": "0 energy"})
    assert position.places(Move.SHOVE) == {"D3", "E3", "F3"}
    position.do(Move.SHOVE, "D3").do(Move.PASS)
    assert (position.where(BARBATOS), position[BARBATOS].energy) == ("D3", 0)


def test_falling_and_the_boards_edge_do_no_harm():
    position = Position({VIDAR: "E3"}, {BARBATOS: "E2"}, {"E2": "2"}, marks={VIDAR: {"energy": 1}})
    position.use("Hunter's Edge").pick("E2").do(Move.SHOVE, "E1")
    assert (position.where(BARBATOS), position[BARBATOS].damage) == ("E1", 1)


@pytest.mark.parametrize("cell", ["1", "0 impassable", "0 blue base"])
def test_a_collision_does_2_damage_that_shields_and_fracture_ignore(cell):
    position = pushing({"E3": cell}).mark(BARBATOS, upgrades=[2, 0, 0], fractured=True).do(Move.SHOVE, "E3")
    assert (position.where(BARBATOS), position[BARBATOS].damage, position[BARBATOS].fractured) == ("E4", 2 + 1, True)


@pytest.mark.parametrize("both", [True, False])
def test_both_units_in_a_collision_take_damage(both):
    position = pushing(red={DELTA: "E3"}, **rule_edits(collisions_hurt_both=both)).do(Move.SHOVE, "E3")
    assert (position[BARBATOS].damage, position[DELTA].damage) == (3, 2 * both)


def test_rulings_on_pushing_uphill_and_on_shields_can_be_reversed():
    position = pushing({"E3": "1"}, **rule_edits(uphill_collides=False, shields_stop_effects=True))
    position.mark(BARBATOS, upgrades=[1, 0, 0]).do(Move.SHOVE, "E3").decline()
    assert (position.where(BARBATOS), position[BARBATOS].damage) == ("E3", 0)


def test_a_pull_goes_toward_the_puller():
    position = Position({EPYON: "E5"}, {BARBATOS: "G5"}).attack("Heat Rod", "G5").pick("G5")
    assert position.places(Move.SHOVE) == {"F4", "F5"}
