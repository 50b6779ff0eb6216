"""The Timeline, Phases, activations, deployment and the end of the game."""

import pytest

from simulator.engine.referee import rank
from simulator.games.gundam_assemble import GAME
from simulator.games.gundam_assemble.records import BLUE, RED, Cause, Move, Role
from simulator.kit import NONE, each
from tests.games.gundam.position import (
    AERIAL,
    BARBATOS,
    EPYON,
    GUNDAM,
    SABER,
    TORO,
    VIDAR,
    WING,
    ZAKU,
    Playing,
    Position,
    around,
    load,
    melee,
    new_game,
    rule_edits,
)  # fmt: skip


def order_of_play(position, activations):
    order = []
    for _ in range(activations):
        order.append((position.table.round, position.active))
        position.rest()
    return order


def roles(playing, seat):
    return set(each(playing.world.seats[seat].roles))


def play_out(playing):
    """Deploy and then only Energize, yielding at each decision."""
    while playing.seat != NONE:
        yield playing
        playing.apply((playing.actions(Move.END) or playing.actions(Move.ENERGIZE) or playing.actions())[0])


def test_units_act_by_their_place_on_the_timeline_not_by_turns():
    position = Position({GUNDAM: "E5", ZAKU: "G5"}, times={ZAKU: 2, VIDAR: 6})
    assert order_of_play(position, 6) == [(1, GUNDAM), (2, ZAKU), (3, GUNDAM), (4, ZAKU), (5, GUNDAM), (6, VIDAR)]


def test_each_token_starts_on_its_printed_space_and_its_unit_in_reserve():
    design, _ = load()
    printed = {row.name: row.start_tl for row in design.sheets["units"].rows}
    for seed in range(5):
        playing = new_game(seed=seed)
        units = [playing.table.pieces[unit] for unit in (0, 1, 2, 5, 6, 7)]
        assert [(unit.time, unit.hex) for unit in units] == [(printed[playing.names[u.name]], NONE) for u in units]


def test_the_top_of_a_stack_acts_first_and_a_token_joins_beneath_its_allies():
    position = Position({GUNDAM: "E5", ZAKU: "G5", WING: "C5"}, times={ZAKU: 3, WING: 3})
    assert order_of_play(position, 4) == [(1, GUNDAM), (3, ZAKU), (3, WING), (3, GUNDAM)]


def test_players_on_one_space_alternate_starting_with_whoever_did_not_act_last():
    times = {ZAKU: 2, WING: 2, VIDAR: 2, EPYON: 2}
    position = Position({GUNDAM: "E5", ZAKU: "G5", WING: "C5"}, {VIDAR: "A1", EPYON: "C1"}, times=times)
    assert [name for _, name in order_of_play(position, 5)] == [GUNDAM, VIDAR, ZAKU, EPYON, WING]


def test_each_owner_orders_a_starting_stack():
    edits = {f"units.{row.name}.start_tl": 1 for row in load()[0].sheets["units"].rows}
    for choice in range(3):
        playing = new_game(**edits)
        top = playing.actions(Move.STACK)[choice].target
        playing.do(Move.STACK, top)
        assert len(playing.actions(Move.STACK)) == 2
        while playing.actions(Move.STACK):
            playing.apply(playing.actions()[0])
        assert min(range(3), key=lambda unit: playing.table.pieces[unit].stacked) == top == choice


def test_the_lowest_starting_value_goes_first():
    seen = set()
    for game in range(12):
        playing = new_game(seed=game // 2, leg=game % 2)
        blue, red = (min(playing.table.pieces[first + at].time for at in range(3)) for first in (0, 5))
        while playing.actions(Move.STACK):
            playing.apply(playing.actions()[0])
        if blue != red:
            seen.add(playing.seat)
            assert playing.seat == (red < blue)
            assert roles(playing, playing.seat) - {Role.BLUE} == {Role.FIRST}
    assert seen == {BLUE, RED}


@pytest.mark.parametrize(("faces", "first"), [((7, 3), BLUE), ((3, 7), RED), ((5, 5, 1, 2), RED)])
def test_a_tie_to_go_first_goes_to_the_higher_die_and_equal_dice_are_rolled_again(faces, first, monkeypatch):
    playing = Playing(load("mirror")[1]).roll(*faces)
    monkeypatch.setattr("evenhand.kit.roll", playing._die)
    GAME.setup(playing.game, playing.content, playing.world)
    while playing.actions(Move.STACK):
        playing.apply(playing.actions()[0])
    assert (playing.seat, playing.faces) == (first, [])
    assert {Role.FIRST, Role.WON_ROLL} <= roles(playing, first)


def test_an_action_is_paid_for_as_soon_as_it_is_declared():
    position = melee(GUNDAM, red_hand=["Interference"]).attack(SABER, "E4")
    assert (position[GUNDAM].time, position.rolled, position.seat) == (4, 0, RED)


def test_a_token_that_passes_space_10_counts_on_from_1_in_the_next_phase():
    position = melee(GUNDAM, times={GUNDAM: 9, BARBATOS: 10}).attack(SABER, "E4").rest()
    assert order_of_play(position, 2) == [(10, BARBATOS), (12, GUNDAM)]


def test_spending_over_10_tl_carries_a_unit_into_the_next_phase():
    position = melee(GUNDAM, times={BARBATOS: 2}, **{f"weapons.{SABER}.tl": 11}).attack(SABER, "E4").rest()
    assert order_of_play(position, 6) == [*((round, BARBATOS) for round in (2, 4, 6, 8, 10)), (12, GUNDAM)]


@pytest.mark.parametrize(("phases", "deck"), [(2, 9), (3, 12)])
def test_phases_have_10_rounds_and_each_brings_3_cards(phases, deck):
    playing = new_game(**rule_edits(phases=phases, squad_size=1))
    hands = {}
    assert [seat.cards.size for seat in playing.game.seats] == [deck, deck]
    for _ in play_out(playing):
        hands[playing.table.round] = [side.hand_size + side.played.size for side in playing.table.sides]
    assert max(hands) in (10 * phases - 1, 10 * phases)
    assert all(sizes == [3 + 3 * ((round - 1) // 10)] * 2 for round, sizes in hands.items())
    assert playing.world.checkpoints == 10 * phases
    assert [side.deck_size for side in playing.table.sides] == [3, 3]


def test_a_token_past_the_last_round_never_acts_but_may_respond():
    position = melee(GUNDAM, times={GUNDAM: 20, BARBATOS: 21}, red_hand=["Quick Block"]).attack(SABER, "E4")
    position.respond("Quick Block").rest()
    assert (position.seat, position[BARBATOS].damage) == (NONE, 3)


@pytest.mark.parametrize(
    ("red_vp", "tiebreak", "ranks", "cause"),
    [(1, True, [2, 1], Cause.POINTS), (0, True, [1, 2], Cause.TIE), (0, False, [1, 1], Cause.TIE)],
)
def test_most_vp_wins_and_a_tie_goes_to_whoever_acted_last(red_vp, tiebreak, ranks, cause):
    position = melee(GUNDAM, times={GUNDAM: 20, BARBATOS: 21}, **rule_edits(last_actor_wins_ties=tiebreak))
    position.table.sides[RED].score = position.table.sides[RED].points[0] = red_vp
    result = position.rest().result()
    rank(result, 2)
    assert (list(result.ranks)[:2], result.cause) == (ranks, cause)


def test_a_game_judged_early_counts_objectives_held_and_damage_done():
    position = melee(GUNDAM, ground={"E6": "0 objective 5"}).attack(SABER, "E4").rest()
    assert position.scores == [0, 0]
    assert list(position.result().scores)[:2] == [5 + 3, 0]


def test_one_primary_action_is_compulsory_and_comes_before_or_after_the_advance():
    position = Position({GUNDAM: "E5"})
    assert not position.actions(Move.END)
    assert not position.advance("E6").actions(Move.END)
    assert [action.kind for action in position.do(Move.DASH, "E7").actions()] == [Move.END]
    assert Position({GUNDAM: "E5"}).do(Move.DASH, "E7").advance("E10").where(GUNDAM) == "E10"


def test_energize_costs_2_tl_and_gives_1_energy():
    position = Position({GUNDAM: "E5"}).do(Move.ENERGIZE)
    assert (position[GUNDAM].time, position[GUNDAM].energy) == (3, 1)


def test_a_unit_deploys_at_a_base_of_its_choice_and_may_not_end_there():
    position = Position({GUNDAM: None}, ground={"A11": "0 blue base"})
    assert position.places(Move.DEPLOY) == {"A11", "K11"}
    position.do(Move.DEPLOY, "K11").do(Move.ENERGIZE)
    assert not position.actions(Move.END)
    assert position.advance("K9").actions(Move.END)


def test_a_blocked_base_is_treated_as_free_and_the_unit_advances_at_once():
    position = Position({GUNDAM: None, AERIAL: "K11"}).do(Move.DEPLOY)
    assert {action.kind for action in position.actions()} == {Move.ADVANCE}
    assert position.places(Move.ADVANCE) == around("K11", 3)
    position.advance("K9")
    assert (position.where(AERIAL), position[AERIAL].time) == ("K11", 9)
    assert not position.actions(Move.ADVANCE)
    assert position.actions(Move.ENERGIZE)


def test_a_unit_that_cannot_get_off_its_base_energizes_and_stays_in_reserve():
    position = Position({GUNDAM: None}, {TORO: "K10"}, dict.fromkeys(["J10", "J11"], "0 impassable"))
    assert len(position.actions()) == 1
    position.do(Move.ENERGIZE)
    assert (position.where(GUNDAM), position[GUNDAM].time, position[GUNDAM].energy) == (None, 3, 1)


def test_a_command_works_once_and_only_in_its_own_units_activation():
    position = Position({BARBATOS: "E5", GUNDAM: "G5"}, times={GUNDAM: 2}).use("Alaya-Vijnana Exertion").decline()
    assert not position.can("Alaya-Vijnana Exertion")
    assert not position.rest().can("Alaya-Vijnana Exertion")
    assert position.rest().can("Alaya-Vijnana Exertion")


def test_a_command_cannot_interrupt_a_move_or_an_attack():
    position = melee(BARBATOS, GUNDAM, hand=["Renewed Power", "Limiter Release"])
    assert not position.use("Alaya-Vijnana Exertion").actions(Move.COMMAND)
    assert not position.decline().attack("Rex Claws", "E4").actions(Move.COMMAND)
    assert position.decline().can("Renewed Power")


def test_a_player_plays_one_card_in_an_activation_and_the_defender_has_its_own():
    position = melee(
        GUNDAM, hand=["Renewed Power", "Ghost Step", "Epic Shot", "Limiter Release"], red_hand=["Quick Block"]
    )
    position.use("Renewed Power")
    assert not position.can("Ghost Step")
    assert not position.can("Epic Shot")
    assert position.attack(SABER, "E4").seat == RED
    assert position.respond("Quick Block").rest().can("Ghost Step")


def test_players_can_share_one_card_an_activation():
    position = melee(GUNDAM, hand=["Renewed Power"], red_hand=["Quick Block"], **rule_edits(card_each=False))
    assert position.use("Renewed Power").attack(SABER, "E4")[BARBATOS].damage == 7
