"""Rulings on what the rulebook leaves open, and the settings that change them."""

from collections import Counter

import pytest

import evenhand
from simulator.errors import InputError
from simulator.games.assassincon import GAME
from simulator.games.assassincon.records import Ending, Move
from simulator.interface.design import is_assumed
from simulator.kit import NONE
from tests.games.assassincon.position import A, C, Position
from tests.support import ROOT, ready, rewrite


@pytest.mark.parametrize("players", [3, 7])
def test_four_to_six_play(players):
    with pytest.raises(InputError, match="is for 4 to 6 players"):
        Position(players)


def test_dummies_do_not_count_among_those_left():
    assert Position(4).kill(3, 3).table.round == 2
    assert Position(4, dummies_count=True).kill(3, 3).table.round == 1


def test_a_whole_ring_can_fall_at_once():
    game = Position()
    assert game.meet(*game.seats).decide(game.seats) == [0, 1, 2, 3, 4]
    assert (game.each("banked"), game.table.round) == ([1] * 5, 2)


def test_a_win_waits_for_the_end_of_the_round():
    assert Position().bank(4).kill(0).call_rightly(3).each("banked") == [4, 0, 0, 2, 0]
    game = Position(win_at_once=True).bank(4).kill(0)
    assert (game.winners(), game.table.ending) == ([0], Ending.SCORE_REACHED)


def test_a_right_call_may_copy_the_pursuers_points():
    assert Position(variants=["safe-points"]).kill(4).call_rightly(2).each("banked") == [0, 0, 2, 0, 1]


@pytest.mark.parametrize(
    ("rules", "banked"),
    [
        ({}, [2, 3, 2, 0, 3]),
        ({"points_survive_calls": False}, [2, 2, 2, 0, 2]),
        ({"eliminated_are_paid": False}, [0, 3, 0, 0, 3]),
        ({"wrong_call_points": 1, "kill_points": 3, "winning_score": 9}, [1, 4, 1, 0, 4]),
    ],
)
def test_what_a_wrong_call_leaves_each_player(rules, banked):
    game = Position(**rules).kill(1)
    game.table.places[2].active = False  # with no point for anyone, as after a slip
    game.table.places[4].round_points = game.content.rules.kill_points
    assert game.call({3: game.colour(1)}).each("banked") == banked


def test_an_eliminated_player_cannot_call_guards():
    game = Position().kill(1)
    assert (game.seat, game.callable_colours()) == (0, [])


def test_naming_a_former_pursuer_is_naming_an_eliminated_player():
    game = Position().kill(2)
    assert game.call({0: game.colour(1)}).each("banked") == [0, 2, 1, 0, 0]


def test_a_call_may_come_before_any_move_and_names_any_colour_but_your_own():
    game = Position()
    assert sorted([*game.callable_colours(), game.colour(0)]) == list(range(6))
    game = Position(first_turn_calls=False)
    assert (game.callable_colours(), len(game.idle(1).callable_colours())) == ([], 5)


def test_a_call_is_secret_until_everyone_has_planned():
    game = Position()
    assert game.play(Move.CALL, game.colour(1)).view(1) == Position().play(Move.PLAY, A).view(1)


def test_chance_favours_no_seat_among_simultaneous_calls():
    game = Position()
    heard = Counter()
    for deal in range(90):
        game.deal(deal)
        heard[game.call({seat: game.colour(seat + 1) for seat in (0, 1, 3)}).each("banked").index(1)] += 1
    assert heard.keys() == {0, 1, 3}
    assert min(heard.values()) >= 18


def test_the_lead_picks_among_calls_in_a_folder_that_does_not_say():
    folder = evenhand.init("assassincon", "own")
    assert not ready(folder, 5)[1].components.content.rules.lead_picks_call
    rewrite(folder / "game.toml", "lead_picks_call = false", "")
    assert ready(folder, 5)[1].components.content.rules.lead_picks_call


def test_dying_strikes_can_be_switched_off():
    game = Position(dying_strikes=False)
    game.table.lead = 2
    assert (game.meet(0, 1, 2).decide([1, 2]), game.out()) == ([2], [1])


@pytest.mark.parametrize("in_order", [True, False])
def test_later_players_see_earlier_attempts(in_order):
    struck, held = (Position(strikes_in_order=in_order).meet(0, 1, 2).play(move) for move in (Move.STRIKE, Move.HOLD))
    assert (struck.view(2) != held.view(2)) == in_order


def test_a_special_room_reaches_one_way():
    rooms = {1: "Food Court", 0: "Security Office"}
    assert 1 not in Position().move_to(rooms).decide()
    assert 1 in Position(cover_both_ways=True).move_to(rooms).decide()


def test_special_rooms_can_be_switched_off():
    assert 1 not in Position(variants=["no-special-rooms"]).move_to({0: "Food Court", 1: "Security Office"}).decide()


def test_pawns_that_swap_rooms_do_not_meet():
    game = Position()
    game.put(0, "Balcony")
    game.put(1, "Panel Room")
    assert 1 not in game.plan({0: (Move.PLAY, A), 1: (Move.PLAY, C)}).decide()
    assert (game.room(0), game.room(1)) == ("Panel Room", "Balcony")


@pytest.mark.parametrize(("win_by", "rival", "winners"), [(1, 5, [0]), (1, 6, []), (0, 6, [0, 1]), (2, 5, [])])
def test_the_lead_that_a_winner_needs(win_by, rival, winners):
    game = Position(win_by=win_by).bank(5, rival).kill(2)  # being out does not break a tie
    game.table.places[2].round_points = 0
    assert game.call_rightly(0).winners() == winners


def test_a_game_in_which_nobody_scores_is_unfinished():
    game = Position(max_rounds=2).idle(24)
    assert (game.seat, game.result().unfinished, game.winners()) == (NONE, True, [])


def test_point_tokens_never_run_out():
    game = Position(6).bank(*[4] * 6)
    assert game.call({0: game.colour(3)}).each("banked") == [4, 6, 6, 6, 6, 6]


def test_the_lead_and_the_direction_can_be_fixed():
    game = Position(lead_passes=False, direction_flips=False).call_rightly(0)
    assert (game.table.round, game.table.lead, game.each("target")) == (2, 0, [4, 0, 1, 2, 3])


def test_the_hand_is_a_setting():
    game = Position(a_cards=2, b_cards=0, c_cards=1, guards=False)
    assert (game.legal(), game.idle(3).table.round) == ([(Move.PLAY, A), (Move.PLAY, C)], 2)
    with pytest.raises(InputError, match="a hand has no cards"):
        Position(a_cards=0, b_cards=0, c_cards=0)


def test_in_mid_round_the_result_says_who_is_doing_well():
    result = Position().bank(0, 0, 0, 2).kill(1).result()
    assert (list(result.scores)[:5], list(result.tiebreaks)[:5]) == ([0, 1, 0, 2, 0], [0, 1, 1, 1, 1])


def test_the_games_page_lists_every_setting_and_marks_those_assumed():
    lines = (ROOT / "docs/games/assassincon.md").read_text(encoding="utf-8").splitlines()
    for name in GAME.settings.model_fields.keys() - {"max_moves"}:
        row = next(line for line in lines if line.startswith(f"| `{name}` |"))
        assert row.endswith("| assumed |") == is_assumed(GAME.settings, name)
