"""One test for each rule of AssassinCon, numbered in the order that a game meets them."""

from collections import Counter

import pytest

from simulator import kit
from simulator.games.assassincon.records import Ending, Move, Phase
from simulator.kit import NONE
from tests.games.assassincon.position import APART, A, B, C, Position

STARS = ["Balcony", "Dealers' Hall", "Food Court", "Lobby", "Main Stage", "Panel Room"]
COVERS = {
    "Electrical Room": {"West Escalator", "East Escalator", "Security Office"},
    "Sniper Booth": {"Main Stage", "Dealers' Hall", "Lobby"},
    "Security Office": {"Food Court", "Green Room", "Panel Room"},
}


def rounds(game, count):
    """The start of each of the first rounds."""
    for _ in range(count):
        yield game
        game.call_rightly(0)


def test_01_02_six_pawns_each_have_four_cards_of_each_letter():
    assert [(pawn.on_board, list(pawn.cards)) for pawn in Position(4).pawns] == [(True, [4, 4, 4])] * 6


def test_03_each_round_the_pawns_go_at_random_on_the_starred_rooms():
    starts = [[game.names[pawn.room] for pawn in game.pawns] for game in rounds(Position(winning_score=99), 40)]
    assert all(sorted(rooms) == STARS for rooms in starts)
    assert sorted({rooms[0] for rooms in starts}) == STARS


def test_04_seats_are_counted_from_the_first_lead():
    game = Position()
    assert game.table.lead == 0
    assert [game.world.seats[seat].roles.size for seat in game.seats] == [1, 0, 0, 0, 0]


def test_05_the_lead_passes_clockwise_once_a_round():
    assert [game.table.lead for game in rounds(Position(4, winning_score=99), 6)] == [0, 1, 2, 3, 0, 1]


def test_06_in_round_1_the_target_is_to_the_right_and_the_pursuer_to_the_left():
    game = Position()
    assert (game.each("target"), game.each("pursuer")) == ([4, 0, 1, 2, 3], [1, 2, 3, 4, 0])


def test_07_the_direction_flips_each_round():
    assert [game.each("target") for game in rounds(Position(4), 4)] == [[3, 0, 1, 2], [1, 2, 3, 0]] * 2


def test_08_each_round_every_player_gets_a_random_colour_of_their_own():
    deals = [[game.colour(seat) for seat in game.seats] for game in rounds(Position(winning_score=99), 60)]
    assert all(len(set(colours)) == 5 for colours in deals)
    assert len({pair for colours in deals for pair in enumerate(colours)}) == 5 * 6


def test_09_only_the_pursuer_sees_a_target_card():
    game = Position(4)
    assert [game.known_to(seat) for seat in game.seats] == [[0, 3], [0, 1], [1, 2], [2, 3]]


@pytest.mark.parametrize("players", [4, 5, 6])
def test_10_spare_decks_are_shuffled_and_become_dummies(players):
    game = Position(players)
    assert sorted([*map(game.colour, game.seats), *(dummy.colour for dummy in game.dummies)]) == list(range(6))
    decks = [tuple(kit.each(dummy.deck)) for deal in range(3) for dummy in game.deal(deal).dummies]
    assert len(set(decks)) == 3 * (6 - players)
    assert all(Counter(deck) == {A: 4, B: 4, C: 4} for deck in decks)


def test_11_nobody_sees_a_dummys_target_card():
    game = Position(4).kill(1)
    assert not {dummy.colour for dummy in game.dummies} & {c for seat in game.seats for c in game.game.seats[seat].seen}


def test_12_a_turn_is_planning_then_movement_then_elimination():
    game = Position()
    assert (game.table.phase, game.table.turn) == (Phase.PLANNING, 0)
    game.meet(0, 1)
    assert (game.table.phase, game.table.turn, game.room(1)) == (Phase.ELIMINATION, 1, "Food Court")
    game.decide()
    assert (game.table.phase, game.table.turn) == (Phase.PLANNING, 1)


def test_13_each_player_picks_one_card():
    game = Position().plan({1: (Move.PLAY, B), 2: (Move.PLAY, C)})
    assert [list(game.pawn(seat).cards) for seat in range(3)] == [[3, 4, 4], [4, 3, 4], [4, 4, 3]]


def test_14_each_dummy_plays_its_top_card():
    game = Position(4)
    decks = {dummy.colour: list(kit.each(dummy.deck)) for dummy in game.dummies}
    for _ in range(11):
        game.idle(1)
        assert [game.pawns[colour].letter for colour in decks] == [deck.pop() for deck in decks.values()]


def test_15_an_eliminated_player_still_plays_a_card():
    game = Position().kill(1)
    assert (game.out(), game.seat) == ([0], 0)
    assert game.move_to({0: "Sniper Booth"}).room(0) == "Sniper Booth"


def test_16_nobody_sees_who_picked_which_card():
    first, second = Position().play(Move.PLAY, A), Position().play(Move.PLAY, B)
    assert first.view(1) == second.view(1)
    assert first.view(0) != second.view(0)


def test_17_guards_may_be_called_in_planning_and_only_then():
    game = Position().idle(2)
    assert len(game.callable_colours()) == 5
    assert game.meet(0, 1).legal() == [(Move.STRIKE, NONE), (Move.HOLD, NONE)]


@pytest.mark.parametrize(("heard", "banked"), [(1, [0, 1, 0, 0, 0]), (3, [2, 2, 2, 0, 2])])
def test_18_the_lead_chooses_among_simultaneous_calls_as_a_variant(heard, banked):
    game = Position(variants=["lead-picks"])
    game.table.lead = 2
    game.call({1: game.colour(2), 3: game.colour(0)})
    assert (game.seat, game.legal()) == (2, [(Move.HEAR, 1), (Move.HEAR, 3)])
    assert game.play(Move.HEAR, heard).each("banked") == banked


def test_19_a_right_call_earns_1_and_the_pursuers_round_points():
    assert Position().call_rightly(2).each("banked") == [0, 0, 1, 0, 0]
    assert Position().bank(0, 0, 0, 0, 2).kill(4, 4).call_rightly(1).each("banked") == [0, 3, 0, 0, 2]


def test_20_naming_an_eliminated_player_pays_them_2():
    game = Position().kill(1)
    assert game.call({3: game.colour(0)}).each("banked") == [2, 1, 0, 0, 0]


def test_21_naming_an_active_player_or_a_dummy_pays_everyone_else_2():
    game = Position()
    assert game.call({3: game.colour(0)}).each("banked") == [2, 2, 2, 0, 2]
    assert game.call({1: game.dummies[0].colour}).each("banked") == [4, 2, 4, 2, 4]


@pytest.mark.parametrize(
    ("named", "ending"), [(3, Ending.RIGHT_CALL), (0, Ending.BLUFFED_CALL), (4, Ending.WRONG_CALL)]
)
def test_22_any_call_ends_the_round_at_once(named, ending):
    game = Position().kill(1)
    game.call({2: game.colour(named)})
    assert (game.table.round, game.table.turn, game.table.ending, game.out()) == (2, 0, ending, [])


def test_23_24_a_card_moves_its_pawn_along_that_letters_arrow_or_stops_it():
    game = Position()
    for seat in (A, B, C):
        game.put(seat, "Panel Room")
    game.plan({seat: (Move.PLAY, seat) for seat in (A, B, C)})
    assert [game.room(seat) for seat in (A, B, C)] == ["Green Room", "Panel Room", "Balcony"]


def test_25_a_player_may_eliminate_a_target_in_the_same_room_and_nobody_else():
    assert Position().meet(1, 2).decide() == [2]
    assert Position().meet(0, 2).decide() == []


def test_26_27_28_three_special_rooms_each_cover_three_others():
    game = Position(4)
    for special in [*COVERS, "Food Court"]:
        reached = {room for room in game.names if 1 in game.deal(0).move_to({1: special, 0: room}).decide()}
        assert reached == {special} | COVERS.get(special, set())


def test_29_the_attacker_shows_their_colour_to_the_target_alone():
    game = Position().kill(2)
    assert [seat for seat in game.seats if 2 in game.known_to(seat)] == [1, 2, 3]  # 3 is their Pursuer


def test_30_31_a_kill_earns_1_round_point_and_the_victim_is_out():
    game = Position().kill(2)
    assert (game.each("round_points"), game.each("banked"), game.out()) == ([0, 0, 1, 0, 0], [0] * 5, [1])


def test_32_the_victims_target_passes_to_their_pursuer():
    game = Position().kill(2)
    assert (game.each("target"), game.each("pursuer")) == ([4, NONE, 0, 2, 3], [2, NONE, 3, 4, 0])
    assert game.known_to(2) == [0, 1, 2]


def test_33_a_victim_neither_hunts_nor_is_hunted():
    assert Position().kill(2).meet(1, 2).decide() == []
    assert Position().kill(2).meet(0, 1).decide() == []


def slip_of_seat_0():
    """Every other player has their Target in reach, and so cannot slip."""
    game = Position(slip_rate=1)
    game.move_to(
        {0: "West Escalator", 1: "West Escalator", 2: "West Escalator", 3: "Electrical Room", 4: "Electrical Room"}
    )
    return game


def test_34_a_failed_attempt_eliminates_the_attacker_and_nobody_scores():
    game = slip_of_seat_0()
    assert game.decide() == [1, 2, 3, 4]
    assert (game.out(), game.each("round_points"), 0 in game.known_to(4)) == ([0], [0] * 5, True)


def test_35_a_failed_attackers_target_passes_to_their_pursuer():
    game = slip_of_seat_0()
    game.decide()
    assert (game.each("target"), game.known_to(1)) == ([NONE, 4, 1, 2, 3], [0, 1, 4])


def test_36_eliminating_is_optional():
    game = Position()
    assert game.meet(1, 2).decide(strikers=[]) == [2]
    assert (game.out(), game.each("round_points"), game.known_to(1)) == ([], [0] * 5, [0, 1])


def test_37_a_player_eliminates_once_a_turn_though_the_new_target_is_in_reach():
    game = Position()
    assert game.meet(0, 1, 2).decide([2]) == [1, 2]
    assert (game.out(), game.each("target")[2], game.table.phase) == ([1], 0, Phase.PLANNING)


def test_38_eliminations_go_clockwise_from_the_lead():
    game = Position()
    game.table.lead = 3
    assert game.meet(*game.seats).decide() == [3, 4, 0, 1, 2]


def test_39_a_player_eliminated_this_phase_still_strikes_and_both_score():
    game = Position()
    game.table.lead = 2
    assert game.meet(0, 1, 2).decide([1, 2]) == [2, 1]
    assert (game.out(), game.each("round_points"), game.each("target")[2]) == ([0, 1], [0, 1, 1, 0, 0], 4)


def test_40_played_cards_are_gone_for_the_round():
    game = Position(guards=False).idle(4)
    assert game.legal() == [(Move.PLAY, B), (Move.PLAY, C)]
    assert game.idle(8).legal() == [(Move.PLAY, A), (Move.PLAY, B), (Move.PLAY, C)]


def test_41_the_round_ends_with_two_assassins_left():
    game = Position().kill(4, 4)
    assert game.table.round == 1
    assert (game.kill(4).table.round, game.table.ending) == (2, Ending.FEW_LEFT)


def test_42_the_round_ends_when_hands_are_empty():
    game = Position().idle(11)
    assert game.table.round == 1
    assert (game.idle(1).table.round, game.table.ending) == (2, Ending.NO_CARDS)


def test_43_round_points_are_banked_when_the_round_ends():
    game = Position().kill(4, 4, 1)
    assert (game.each("banked"), game.each("round_points")) == ([0, 1, 0, 0, 2], [0] * 5)


def test_44_five_points_at_the_end_of_a_round_win():
    assert Position().bank(3).call_rightly(0).seat != NONE
    game = Position().bank(4).call_rightly(0)
    assert (game.seat, game.winners()) == (NONE, [0])


def test_45_after_a_tie_everyone_plays_on_until_there_is_a_clear_winner():
    game = Position().bank(3, 3, 2)
    game.call({4: game.dummies[0].colour})
    assert (game.each("banked"), game.table.overtime, game.winners()) == ([5, 5, 4, 2, 0], True, [])
    assert game.call_rightly(2).winners() == []
    assert game.call_rightly(2).winners() == [2]


def introductory():
    return Position(4, ["introductory"])


def test_47_the_introduction_is_set_up_as_usual_but_has_no_lead():
    game = introductory()
    assert len({game.room(seat) for seat in game.seats} & set(STARS)) == 4
    assert (game.each("target"), game.world.seats[0].roles.size) == ([3, 0, 1, 2], 0)
    assert game.idle(12).each("target") == [1, 2, 3, 0]


def test_48_in_the_introduction_colours_are_random_and_public():
    game = introductory()
    assert [game.known_to(seat) for seat in game.seats] == [[0, 1, 2, 3]] * 4
    assert len({game.deal(deal).colour(0) for deal in range(30)}) == 6


def test_49_the_introduction_has_no_spare_pawns_or_dummies():
    game = introductory().idle(1)
    assert {colour for colour in range(6) if game.pawns[colour].on_board} == set(map(game.colour, game.seats))
    assert game.dummies == []


def test_50_the_introduction_has_no_guards():
    assert introductory().idle(1).legal() == [(Move.PLAY, A), (Move.PLAY, B), (Move.PLAY, C)]


def test_51_in_the_introduction_cards_are_secret_until_all_are_picked_and_move_a_pawn_once():
    assert introductory().play(Move.PLAY, A).view(1) == introductory().play(Move.PLAY, C).view(1)
    game = introductory()
    game.put(0, "Balcony")
    assert (game.plan().room(0), list(game.pawn(0).cards)) == ("Panel Room", [3, 4, 4])


def test_52_in_the_introduction_an_eliminated_pawn_leaves_until_the_next_round():
    game = introductory().kill(1)
    assert (game.pawn(0).on_board, game.seat) == (False, 1)
    assert (game.kill(1).table.round, game.pawn(0).on_board) == (2, True)


def test_53_in_the_introduction_each_eliminator_scores_though_eliminated():
    game = introductory()
    game.meet(0, 1, 2).decide([1, 2])
    assert game.each("banked") == [0, 1, 1, 0]


def test_54_eliminated_pawns_leave_only_under_the_quick_reference():
    assert Position().kill(1).move_to().room(0) == APART[0]
    game = Position(variants=["quick-reference"]).kill(1)
    assert (game.pawn(0).on_board, game.seat) == (False, 1)
    assert game.colour(0) not in game.callable_colours()
    assert all(0 in game.known_to(seat) for seat in game.seats)
