"""Sight and movement against the slow reference, on random maps."""

import random
from collections import defaultdict

import pytest

from simulator.games.gundam_assemble import movement, sight
from simulator.games.gundam_assemble.pieces import enemies
from simulator.games.gundam_assemble.records import BLUE, RED, Move
from simulator.kit import Rng, hexes, raw
from simulator.kit.sets import size
from tests.games.gundam import reference
from tests.games.gundam.position import AERIAL, GUNDAM, OPEN_BOARD, TORO, WING, ZAKU, Position, load
from tests.games.gundam.reference import Spot

CELLS = {"enemy garrison": "red garrison", "enemy base": "red base", "own base": "blue base"}


def name(place):
    return hexes.hex_name(number(place))


def number(place):
    return place[0] * hexes.ROWS + place[1]


def random_map(seed, unit=GUNDAM, speed=0):
    rng = random.Random(seed)
    levels = rng.choice([[0] * 6 + [1], [0, 0, 1, 1, 2], [0, 1, 1, 1]])
    terrains = [""] * 5 + ["water", "debris", "impassable"]
    places = [divmod(hexes.hex_named(cell), hexes.ROWS) for cell in OPEN_BOARD]
    board = {place: Spot(rng.choice(levels), rng.choice(terrains)) for place in places}
    things = ["", "ally", "enemy", "enemy", "enemy drone", "enemy base", "own base", *["enemy garrison"] * 7]
    taken = rng.sample([place for place in places if min(place) > 1 and max(place) < 9], len(things))
    for place, thing in zip(taken, things, strict=True):
        board[place].holds, board[place].terrain = thing, board[place].terrain.replace("impassable", "")
    ground = {name(at): f"{spot.level} {spot.terrain} {CELLS.get(spot.holds, '')}" for at, spot in board.items()}
    start, ally, first, second, drone = map(name, taken[:5])
    position = Position({unit: start, TORO: ally}, {ZAKU: first, AERIAL: second}, ground)
    return board, taken[0], position.drone(AERIAL, drone).mark(unit, upgrades=[0, 0, speed])


@pytest.mark.parametrize("seed", range(24))
def test_movement_agrees_with_trying_every_path(seed):
    hovers = seed % 3 == 0
    speed = seed % 2
    board, start, position = random_map(seed, WING if hovers else GUNDAM, speed)
    assert position.places(Move.DASH) == {name(path[-1]) for path in reference.paths(board, start, 2, hovers)}
    foes = [place for place, spot in board.items() if spot.holds.startswith("enemy") and "base" not in spot.holds]
    near = {place: {foe for foe in foes if foe == place or reference.touching(foe, place)} for place in board}
    passed = defaultdict(int)
    for path in reference.paths(board, start, 3 + speed, hovers):
        passed[path[-1]] = max(passed[path[-1]], len(set().union(*(near[place] for place in path))))
    assert position.places(Move.ADVANCE) == set(map(name, passed))
    stride = movement.Stride()
    routes = movement.Routes()
    movement.set_out(stride, position.table, position.content, 0, number(start), 3 + speed, False)
    movement.find_routes(routes, position.table, position.content, stride, enemies(position.table, BLUE))
    assert {end: size(movement.most_passed(routes, number(end), Rng())) for end in passed} == passed


@pytest.mark.parametrize("seed", range(8))
def test_sight_agrees_with_looking_along_the_line(seed):
    board, _, position = random_map(seed)
    rng = random.Random(seed)
    seen = []
    for _ in range(200):
        start, end = rng.sample(list(board), 2)
        if hexes.distances()[number(start), number(end)] <= 7:
            seen.append(sight.can_see(position.table, position.content, BLUE, number(start), number(end)))
            assert seen[-1] == reference.sees(board, start, end), (name(start), name(end))
            assert seen[-1] == sight.can_see(position.table, position.content, BLUE, number(end), number(start))
            assert position.content.map.in_view[number(start)].to[number(end)] == reference.sees(
                board, start, end, True
            )
    assert 0.15 < sum(seen) / len(seen) < 0.85


@pytest.mark.parametrize("variants", [(), ("azure-fang",), ("lockdown",), ("gravedigger",), ("scrapyard-stand-in",)])
def test_terrain_hides_two_hexes_from_each_other_or_not_at_all(variants):
    in_view = raw(load(*variants)[1].content.map.in_view)["to"]
    assert in_view.any()
    assert (in_view == in_view.T).all()


def test_sight_is_one_way_when_the_piece_between_is_one_sides_ally():
    position = Position({GUNDAM: "E6", TORO: "E4"}, {ZAKU: "E2"})
    ends = hexes.hex_named("E6"), hexes.hex_named("E2")
    assert sight.can_see(position.table, position.content, BLUE, *ends)
    assert not sight.can_see(position.table, position.content, RED, *ends[::-1])
