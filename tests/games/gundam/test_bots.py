"""What the bots choose in set positions, uncompiled."""

import random
from functools import cache

import pytest

from simulator import kit
from simulator.games.gundam_assemble import GAME
from simulator.games.gundam_assemble.records import FIRST_DRONE, FIRST_GARRISON, MAX_SQUAD, Move
from simulator.kit import NONE, raw
from simulator.kit.hexes import hex_name
from strategies.features.gundam_assemble import FEATURES
from strategies.features.gundam_assemble.notes import study
from strategies.weighing import Scales
from tests.games.gundam.position import (
    BARBATOS,
    EPYON,
    GUNDAM,
    GUNTANK,
    MISS,
    NAME,
    SABER,
    UNICORN,
    WING,
    ZAKU,
    Position,
    around,
    melee,
    new_game,
)  # fmt: skip
from tests.games.gundam.test_scenarios import half_turn
from tests.support import ready


@cache
def weights(strategy):
    return raw(ready(NAME, 2, [strategy])[1].bots.strategies[0].weights)


def weighed(playing, strategy="heuristic", notes=None, moves=None):
    scales = Scales()
    moves = moves or playing.moves()
    seat = playing.seat
    raw(scales.weights)[:] = weights(strategy)
    notes = notes or study(playing.content)
    FEATURES.assess(playing.table, playing.game.seats[seat], playing.content, notes, seat, moves, scales)
    return [(scales.totals[at], moves.actions[at]) for at in range(moves.size)]


def choice(position, strategy="heuristic"):
    return max(weighed(position, strategy), key=lambda pair: pair[0])[1]


def play(position, strategy="heuristic"):
    """The bot's activation, in words."""
    said = []
    number = position.table.activations
    while position.seat != NONE and position.table.activations == number:
        action = choice(position, strategy)
        said.append(GAME.describe(action, position.names))
        position.apply(action)
    return said


def test_a_bot_walks_into_range_and_finishes_off_a_damaged_enemy():
    position = Position({GUNDAM: "E8"}, {BARBATOS: "E4", ZAKU: "H8"}, marks={BARBATOS: {"damage": 13}})
    play(position)
    assert position.scores == [10, 0]


def test_a_bot_spends_no_more_timeline_than_it_needs():
    assert "attacks E4 with Beam Saber (Unicorn)" in play(melee(UNICORN, marks={BARBATOS: {"damage": 16}}))


def test_a_bot_follows_an_edited_weapon():
    assert f"attacks E4 with {SABER}" in play(melee(GUNDAM))
    assert "attacks E4 with Vulcan Guns" in play(melee(GUNDAM, **{"weapons.Vulcan Guns.strength": 7}))


def test_a_bot_takes_high_ground_to_shoot_from():
    position = Position({UNICORN: "E7"}, {BARBATOS: "E2"}, {"D5": "1"})
    assert play(position)[0] == "advances to D5"


def test_a_bot_keeps_out_of_reach_when_it_has_nothing_to_gain():
    position = Position({GUNTANK: "E5"}, {EPYON: "E2"}, times={GUNTANK: 19, EPYON: 20})
    play(position)
    assert position.where(GUNTANK) not in around("E2", 5)


def test_a_bot_aims_a_pattern_at_the_most_enemies():
    position = Position({GUNTANK: "E6"}, {BARBATOS: "E3", ZAKU: "E2", EPYON: "G6"}, marks={GUNTANK: {"slowed": True}})
    play(position)
    assert (position[BARBATOS].damage, position[ZAKU].damage) == (5, 5)


def test_a_bot_rescues_a_garrison_on_its_way_to_an_objective():
    position = Position({GUNDAM: "E5"}, ground={"E4": "0 blue garrison", "E9": "0 objective 5"})
    play(position)
    assert (position.scores, position.table.objectives[0].holder) == ([2, 0], 0)


@pytest.mark.parametrize(("strategy", "fights"), [("brawler", True), ("objective", False)])
def test_the_brawler_fights_where_the_objective_bot_runs(strategy, fights):
    position = Position({GUNDAM: "E5"}, {BARBATOS: "E1"}, {"E11": "0 objective 5"})
    play(position, strategy)
    assert (position[BARBATOS].damage > 0, position.table.objectives[0].holder == 0) == (fights, not fights)


def test_a_bot_powers_up_only_for_an_attack():
    assert "uses Full Power" in play(melee(WING, marks={WING: {"energy": 1}}))
    assert "uses Full Power" not in play(Position({WING: "I9"}, marks={WING: {"energy": 1}}))


@pytest.mark.parametrize(("misses", "kind"), [(0, Move.RESPOND), (6, Move.PASS)])
def test_a_bot_blocks_only_an_attack_that_hits(misses, kind):
    position = melee(GUNDAM, red_hand=["Quick Block"], marks={BARBATOS: {"damage": 12}})
    assert choice(position.roll(*[MISS] * misses).attack(SABER, "E4")).kind == kind


def test_a_bot_keeps_its_card_when_the_attacker_has_already_fallen():
    cells = {"type": "response", "when": "before it is rolled against", "amount": 20, "target": "the attacker"}
    edits = {f"abilities.Alaya-Vijnana Exertion.{column}": cell for column, cell in cells.items()}
    position = melee(GUNDAM, red_hand=["Interference"], **edits).attack(SABER, "E4")
    assert choice(position.respond("Alaya-Vijnana Exertion").do(Move.PASS)).kind == Move.PASS
    assert position.decline()[BARBATOS].damage == 0


def test_a_bot_copes_with_any_subset_of_the_legal_moves():
    position = melee(BARBATOS, ZAKU, hand=["Renewed Power", "Ghost Step"])
    for kinds in ([Move.COMMAND], [Move.ATTACK, Move.COMMAND], [Move.DASH, Move.ENERGIZE]):
        moves = kit.Moves()
        for action in position.actions():
            if action.kind in kinds:
                kit.allow(moves, action.kind, action.card, action.target)
        totals = [total for total, _ in weighed(position, moves=moves)]
        assert max(map(abs, totals)) < 100
        assert len(set(totals)) > 1


def turn_round(playing, other):
    """Make `other` the same game after a half turn of the board, with the colours swapped."""
    kit.copy_into(other.game, playing.game)
    table, turned = raw(playing.table), raw(other.table)
    guards = playing.content.map.garrisons[0].size
    numbers = [(at + MAX_SQUAD) % FIRST_DRONE + at // FIRST_DRONE * FIRST_DRONE for at in range(FIRST_GARRISON)]
    numbers += [*range(FIRST_GARRISON + 2 * guards - 1, FIRST_GARRISON - 1, -1), NONE]

    def swapped(group):
        return sum(1 << numbers[piece] for piece in kit.sets.members(int(group)))

    def far(place):
        return NONE if place == NONE else half_turn(int(place))

    turned["occupant"] = NONE
    turned["tokens"] = 0
    turned["charges"] = 0
    for piece, twin in enumerate(numbers[:-1]):
        turned["pieces"][twin] = table["pieces"][piece]
        other.table.pieces[twin].seat = 1 - playing.table.pieces[piece].seat
        other.table.pieces[twin].hex = place = far(playing.table.pieces[piece].hex)
        if place != NONE:
            turned["occupant"][place] = twin
    for place in kit.each(playing.content.map.nearest[0]):
        turned["tokens"][far(place)] = table["tokens"][place]
        turned["charges"][far(place)] = (0, 2, 1, 3)[table["charges"][place]]
    goals = playing.content.map.objectives
    for number in range(goals):
        mine = playing.table.objectives[number]
        twin = other.table.objectives[goals - 1 - number]
        twin.hex = far(mine.hex)
        twin.carrier = numbers[mine.carrier]
        twin.holder = NONE if mine.holder == NONE else 1 - mine.holder
    turned["sides"], raw(other.game.seats)[:] = table["sides"][::-1], raw(playing.game.seats)[::-1]
    turned["sides"]["pieces"] = [swapped(group) for group in table["sides"]["pieces"][::-1]]
    turned["present"] = swapped(table["present"])
    turned["activation"]["carded"] = table["activation"]["carded"][::-1]
    other.table.activation.unit = numbers[playing.table.activation.unit]
    task = other.table.tasks[other.table.pending - 1]
    task.seat = 1 - task.seat
    task.bearer = numbers[task.bearer]


@pytest.mark.parametrize("variants", [(), ("azure-fang",), ("gravedigger",)])
def test_no_direction_is_favoured_so_a_half_turn_changes_no_weight(variants):
    playing = new_game(*variants, seed=5)
    other = new_game(*variants)
    rng = random.Random(5)
    notes = study(playing.content)
    compared = 0
    while compared < 14:
        options = weighed(playing, notes=notes)
        if playing.actions(Move.ADVANCE):
            turn_round(playing, other)
            both = [
                sorted(
                    (
                        action.kind,
                        action.card,
                        hex_name(turn(action.target)) if action.kind in (Move.ADVANCE, Move.DASH) else "",
                        round(total, 9),
                    )
                    for total, action in found
                )
                for found, turn in ((options, half_turn), (weighed(other, notes=notes), int))
            ]
            assert both[0] == both[1]
            compared += 1
        playing.apply(max(options, key=lambda pair: pair[0] + rng.random())[1])
