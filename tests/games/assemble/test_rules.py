"""One test for each rule of Assemble!, numbered in the order that a game meets them."""

import pytest

from simulator import kit
from simulator.errors import InputError
from simulator.games.assemble.records import Move
from tests.games.assemble.position import Position

UNO = (Move.UNO, None)
FAMOUS = {"name": "Famous", "copies": 0, "points": 4, "public": "yes"}
PLAIN = {"name": "Plain", "copies": 0, "points": 1}
RED, BLUE, GOLD = ({"name": f"{colour} Hero", "insignia": colour, "copies": 3} for colour in ("Red", "Blue", "Gold"))


def blanks(players=4, **rules):
    """A deck with no abilities, so that a round is exactly one offer and one pick each."""
    return Position(players, [FAMOUS, PLAIN], **rules)


def recruiting_order(position):
    position.offer_all()
    order = []
    for _ in range(position.players):
        order.append(position.seat)
        position.play_first()
    return order


def test_01_two_to_four_play():
    assert [len(Position(players).team(players - 1)) for players in (2, 3, 4)] == [2, 2, 2]
    for players in (1, 5):
        with pytest.raises(InputError, match="is for 2 to 4 players"):
            Position(players)


def test_02_the_deck_is_43_heroes_shuffled_face_down():
    game = Position()
    cards = game.named(game.deck) + game.row + [name for seat in range(4) for name in game.hand(seat)]
    assert len(set(cards)) == len(cards) == 43
    assert game.named(game.deck) != game.named(game.deal(1).deck)
    assert "deck" not in kit.raw(game.table).dtype.names


def test_03_uno_starts_in_the_row():
    assert UNO in blanks().offer_all().legal()


def test_04_one_hero_is_turned_up_at_setup():
    assert len(Position().row) == 1


def test_05_each_player_starts_with_one_secret_hero():
    game, without = Position(), Position(starting_hand=0)
    for seat in range(4):
        assert len(game.hand(seat)) == len(without.hand(seat)) + 1
        assert game.table.known.seats[seat].faces.size == 0


def test_06_seat_1_starts_with_the_token():
    assert {Position().deal(deal).table.token for deal in range(5)} == {0}


def test_07_there_are_six_rounds():
    game = blanks()
    for _ in range(6):
        assert game.seat != kit.NONE
        game.finish_round()
    assert game.seat == kit.NONE


def test_08_a_round_is_draw_then_offer_then_recruit():
    game = blanks(3).finish_round()
    kinds = []
    assert [len(game.hand(seat)) for seat in range(3)] == [3, 3, 3]
    for _ in range(6):
        kinds.append(game.legal()[0][0])
        game.play_first()
    assert kinds == [Move.OFFER] * 3 + [Move.RECRUIT] * 3


def test_09_each_player_draws_one_hero():
    game = blanks()
    coming = game.named(game.deck)[::-1]
    game.finish_round()
    assert [game.hand(seat)[-1] for seat in range(4)] == coming[1:5]


def test_10_each_player_secretly_picks_a_card_in_hand_to_offer():
    seen = []
    for choice in (0, 1):
        game = blanks()
        assert game.legal() == [(Move.OFFER, name) for name in game.hand(0)]
        game.play(*game.legal()[choice])
        seen.append([kit.raw(part).tobytes() for part in (game.table, game.game.seats[1])])
    assert seen[0] == seen[1]


def test_11_offers_join_the_row_together():
    game = blanks()
    start = game.row
    offers = [game.hand(seat)[0] for seat in range(4)]
    assert game.play_first(3).row == start
    assert game.play_first().row == start + offers
    assert all(offers[seat] not in game.team(seat) for seat in range(4))


def test_12_the_token_holder_recruits_first_and_then_clockwise():
    game = blanks()
    game.table.token = 2
    assert recruiting_order(game.finish_round()) == [2, 3, 0, 1]


def test_13_each_player_recruits_exactly_one_face_up_card():
    game = blanks().offer_all()
    for left in (5, 4, 3, 2):
        assert game.legal() == [(Move.RECRUIT, name) for name in game.row] + [UNO]
        assert len(game.row) == left
        game.play_first()
    assert game.table.round == 2


def test_14_a_recruited_hero_goes_to_the_hand():
    game = blanks().offer_all()
    game.put_in_row("Plain")
    game.play(Move.RECRUIT, "Plain")
    assert ("Plain" in game.hand(0), game.face_up(0)) == (True, [])


def test_15_a_recruited_public_identity_goes_face_up():
    game = blanks().offer_all()
    game.put_in_row("Famous")
    game.play(Move.RECRUIT, "Famous")
    assert ("Famous" in game.hand(0), game.face_up(0)) == (False, ["Famous"])


def test_16_public_heroes_count_in_the_team():
    game = blanks().offer_all()
    game.put_in_row("Famous")
    game.play(Move.RECRUIT, "Famous")
    assert list(game.play_out().result().scores)[:4] == [4, 0, 0, 0]


def test_17_uno_is_on_offer_in_every_round():
    game = blanks()
    for _ in range(6):
        assert UNO in game.offer_all().legal()
        game.finish_round()


def test_18_unos_taker_gets_the_token():
    game = blanks().offer_all().play_first(2)
    game.play(*UNO)
    assert game.table.token == 2


def test_19_unos_taker_draws_a_hero_to_hand():
    game = blanks().offer_all()
    hand = game.hand(0)
    deck = game.named(game.deck)
    row = game.row
    game.play(*UNO)
    assert (game.hand(0), game.named(game.deck), game.row) == (hand + deck[:1], deck[1:], row)


def test_20_uno_returns_when_the_round_ends():
    game = blanks().offer_all()
    game.play(*UNO)
    assert UNO not in game.legal()
    assert UNO in game.finish_round().offer_all().legal()


def test_21_unos_taker_recruits_first_next_round():
    game = blanks().offer_all().play_first()
    game.play(*UNO)
    assert game.seat == 2  # this round's order stands
    assert recruiting_order(game.finish_round()) == [1, 2, 3, 0]


def test_22_the_token_stays_put_if_nobody_takes_uno():
    game = blanks().offer_all().play_first()
    game.play(*UNO)
    assert game.finish_round().finish_round().finish_round().table.token == 1


def test_23_leftover_heroes_are_discarded():
    game = blanks().offer_all().play_first(3)
    left = game.row[1]
    assert game.play_first().named(game.table.discards) == [left]
    assert left not in game.row


def test_24_each_round_starts_with_one_fresh_hero():
    game = blanks()
    for _ in range(5):
        top = game.named(game.deck)[-1]
        assert game.finish_round().row == [top]


def test_25_each_team_grows_by_one_hero_a_round():
    game = blanks()
    for size in range(2, 8):
        assert [len(game.team(seat)) for seat in range(4)] == [size] * 4
        game.finish_round()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_26_every_final_team_has_seven_heroes(players):
    game = Position(players)
    for deal in range(4):
        game.deal(deal)
        while game.seat != kit.NONE:
            game.play(*game.legal()[-(deal % 2)])  # odd deals take El Número Uno whenever they can
        assert [len(game.team(seat)) for seat in range(players)] == [7] * players


def test_27_a_hero_score_follows_the_cards_effect():
    game = Position(2, [PLAIN, {"name": "Fan", "points": 2, "effect": "with", "of": "Plain", "amount": 5}])
    assert (game.score("Fan"), game.score("Fan", "Plain")) == (2, 8)


def test_28_a_team_score_depends_on_combinations():
    game = Position(2, [RED, BLUE], [{"name": "Purple", "effect": "per set", "of": "Red + Blue", "amount": 6}])
    assert (game.score("Red Hero", "Red Hero"), game.score("Red Hero", "Blue Hero")) == (0, 6)


def test_29_some_heroes_score_from_icons():
    heroes = [{"name": "Bright", "icons": "Sun + Sun"}, {"name": "Basker", "effect": "per", "of": "Sun", "amount": 3}]
    assert Position(2, heroes).score("Basker", "Bright") == 6


def test_30_insignias_mark_groups_and_feed_team_scores():
    game = Position(2, [RED, BLUE], [{"name": "Reds", "insignia": "Red", "effect": "ladder", "amount": "1 4 9"}])
    assert [game.score("Blue Hero", *["Red Hero"] * reds) for reds in range(4)] == [0, 1, 4, 9]


def test_31_mavericks_alter_play_or_scoring():
    game = Position().offer_all().play_first()
    game.put_in_row("Headline")
    game.play(Move.RECRUIT, "Headline")
    assert game.table.token == 1
    assert game.score("The Understudy", "Bulwark") > game.score("The Understudy") + game.score("Bulwark")


def test_32_power_numbers_matter_only_in_paragon_mode():
    heroes = [{"name": "Titan", "power": 7, "effect": "per", "of": "power", "amount": 1}]
    assert (Position(2, heroes).score("Titan"), Position(2, heroes, paragon=True).score("Titan")) == (0, 7)


def test_33_all_heroes_are_shown_at_the_end():
    heroes = [{"name": "Sunny", "icons": "Sun", "copies": 2, "effect": "most", "of": "Sun", "amount": 5}]
    game = Position(2, heroes)
    assert game.score("Sunny", rivals=[["Sunny", "Sunny"]]) == 0  # beaten by cards that were never seen in play
    assert game.table.known.seats[1].faces.size == 0
    assert game.named(game.world.seats[1].held) == ["Sunny", "Sunny"]


def test_34_the_total_sums_hero_scores_team_scores_and_special_effects():
    heroes = [RED | {"points": 1}, {"name": "Coach", "points": 10, "effect": "multiply", "amount": 3}]
    game = Position(2, heroes, [{"name": "Reds", "insignia": "Red", "effect": "per", "amount": 100}])
    assert game.score("Red Hero", "Coach") == 11 + 100 + 2


def test_35_the_highest_total_wins():
    assert Position(3, [PLAIN, FAMOUS, RED]).winners(["Plain", "Red Hero"], ["Famous"], ["Plain", "Plain"]) == [1]


def test_36_ties_go_to_the_most_different_insignias():
    game = Position(2, [RED, BLUE, GOLD])
    assert game.winners(["Red Hero"] * 3, ["Blue Hero", "Gold Hero"]) == [1]


def test_37_paragon_mode_is_optional():
    usual, paragon = Position(2), Position(2, variants=["paragon-stand-in"])
    assert paragon.score("Nova Regent", rivals=[["Bulwark"]]) == usual.score("Nova Regent", rivals=[["Bulwark"]]) + 12
