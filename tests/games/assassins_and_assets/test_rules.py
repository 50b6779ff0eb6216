"""One test for each rule of Assassins & Assets, numbered in the order that the rulebook meets them."""

import pytest

from simulator import kit
from simulator.games.assassins_and_assets.records import Counter, Kind
from simulator.kit import NONE
from tests.games.assassins_and_assets.position import TWO, Dealt, Position


def news_in(game, pile):
    return [at for at, card in enumerate(kit.each(pile)) if game.content.cards[card].kind == Kind.NEWS]


def housed(hand, exposed=False, **options):
    """Seat 1's first Asset is in a Safehouse."""
    game = Position(hand, **options).lay(1, "Safehouse", houses=0)
    return game.face_up(1) if exposed else game


def test_01_there_are_40_assets_and_140_assassin_cards():
    game = Dealt(4)
    assert game.game.hidden.asset_deck.size + sum(game.each("alive")) == 40
    assert game.game.hidden.deck.size + sum(game.each("hand_size")) == 140


@pytest.mark.parametrize(("players", "each"), [(2, 10), (3, 7), (4, 7), (5, 5), (6, 5)])
def test_02_to_05_assets_are_dealt_by_the_mode_and_the_player_count(players, each):
    assert Dealt(players).each("alive") == [each] * players
    assert Dealt(players, variants=["quick-strike"]).each("alive") == [5] * players


def test_06_assets_start_face_down_in_the_row():
    game = Dealt(2)
    assert {(a.card, a.exposed, a.housed) for place in game.table.places for a in place.assets if a.alive} == {
        (NONE, False, False)
    }


def test_07_assassin_cards_and_assets_have_separate_decks_and_discards():
    game = Position(["Poison"]).strike()
    assert (game.named(game.table.discards), game.named(game.table.decommissioned)) == (["Poison"], ["Plain"])
    game = Dealt()
    assert max(kit.each(game.game.hidden.asset_deck)) < 40 <= min(kit.each(game.game.hidden.deck))


def test_08_09_each_player_is_dealt_five_shuffled_cards_and_no_breaking_news():
    game = Dealt(6)
    seen = set()
    for deal in range(5):
        game.deal(deal)
        assert [(len(game.hand(s)), news_in(game, game.game.seats[s].hand)) for s in game.seats] == [(5, [])] * 6
        seen.add(tuple(game.hand(0)))
    assert len(seen) == 5


def test_10_breaking_news_goes_back_face_up_at_random_depths():
    game = Dealt()
    depths = [at for deal in range(10) for at in news_in(game, game.deal(deal).game.hidden.deck)]
    assert len(depths) == 80
    assert {at // 20 for at in depths} == set(range(6))
    game = Position(["Junk"] * 4, deck=["Junk", "News"])
    assert game.table.news_on_top == NONE
    assert game.names[game.end_turns().table.news_on_top] == "News"


def test_11_a_player_with_no_assets_is_out():
    game = Position(["Poison"], [TWO, ["Plain"], TWO]).strike()
    assert (game.each("out"), game.end_turns().seat) == ([0, 1, 0], 2)


def test_12_an_asset_stays_hidden_until_surveillance_or_an_effect_exposes_it():
    assert Position().end_turns(4).exposed() == [0, 0]
    assert Position(["Watch"]).play("surveil", "Watch", (1, "any")).exposed() == [0, 1]
    assert Position(["Leak"]).play("use", "Leak").play("expose", None, (0, 1)).exposed() == [1, 0]


def test_13_surveillance_shows_everyone_the_asset():
    game = Position(["Watch"], [TWO, ["Tough"]]).play("surveil", "Watch", (1, "any"))
    assert game.names[game.asset(1).card] == "Tough"


def test_14_exposure_fires_the_exposure_trigger():
    assert Position(["Watch"], [TWO, ["Loud"]]).watch().hand(1) == ["Junk"]
    assert Position(["Watch"], [TWO, ["Mourned"]]).watch().hand(1) == []


def test_15_a_fatality_needs_an_exposed_asset():
    game = Position(["Poison"]).know(1, 0)
    assert (game.targets("strike"), game.face_up(1, 1).targets("strike")) == ([], [(1, 1)])


def test_16_a_fatality_must_match_one_vulnerability():
    game = Position(["Rifle"], [TWO, ["Plain", "Tough", "Frail"]]).face_up(1, 0).face_up(1, 1).face_up(1, 2)
    assert game.targets("strike") == [(1, 1), (1, 2)]


def test_17_18_an_eliminated_asset_is_decommissioned_and_then_its_trigger_resolves():
    game = Position(["Poison"], [TWO, ["Martyr", "Plain"]]).face_up(0, 1).strike()
    assert (game.named(game.table.decommissioned), game.each("alive")) == (["Martyr"], [2, 1])
    assert game.legal() == [("eliminate", None, (0, 1))]


def test_19_20_a_frontline_holds_five_bases_of_any_kind():
    bases = ["Location", "Safehouse", "Warehouse", "Garage", "Cache"]
    game = Position([*bases, "Office"], replace_bases=False)
    for base in bases:
        game.play("build", base)
    assert (game.bases(0), game.legal("build")) == (bases, [])


def test_21_22_caches_store_weapons_and_tech_and_garages_and_warehouses_store_vehicles():
    game = Position(["Gun", "Leak", "Van", "Watch", "Foil"])
    for base in ("Cache", "Garage", "Warehouse", "Safehouse"):
        game.lay(0, base)
    assert [move[1:] for move in game.legal("store")] == [("Gun", 0), ("Leak", 0), ("Van", 1), ("Van", 2)]
    assert game.play("store", "Gun", 0).stored(0) == ["Gun"]


def test_23_moving_an_asset_needs_a_vehicle_and_a_vacant_location():
    assert Position(["Junk"]).lay(0, "Safehouse").legal("shelter") == []
    game = Position(["Van"]).lay(0, "Garage").lay(0, "Safehouse", houses=0)
    assert game.legal("shelter") == []
    assert game.lay(0, "Warehouse").targets("shelter") == [(2, 1)]
    asset = game.play("shelter", "Van", (2, 1)).asset(0, 1)
    assert (asset.housed, asset.layers) == (True, 1)


def test_24_a_housed_exposed_asset_needs_one_surveillance_before_a_fatality():
    game = housed(["Watch", "Poison"], exposed=True)
    assert (game.targets("strike"), game.watch().targets("strike")) == ([], [(1, 0)])


def test_25_26_27_a_housed_hidden_asset_needs_two_from_anyone_on_any_turns():
    game = housed(["Watch"], rows=[TWO] * 3, others=[[], ["Watch", "Poison"]]).watch()
    assert (game.asset(1).exposed, game.asset(1).layers) == (True, 1)
    game.end_turns(2)
    assert (game.seat, game.targets("strike"), game.watch().targets("strike")) == (2, [], [(1, 0)])


def test_28_an_ambush_is_a_fatality_set_face_down_behind_a_surveillance():
    game = Position(["Watch", "Poison", "Gun"], others=[["Foil"]]).play("surveil", "Watch", (1, "any"))
    assert (game.legal(), game.exposed()) == ([("bench", "Poison", None), ("pass", None, None)], [0, 0])
    game.play("bench", "Poison")
    assert (game.seat, game.table.attack.benched, game.table.attack.fatality) == (1, True, NONE)


@pytest.mark.parametrize(("card", "shown"), [("Watch", ["Rifle"]), ("Rumour", [])])
def test_29_the_fatality_is_shown_only_if_the_surveillance_works(card, shown):
    game = Position([card, "Rifle"]).watch(ambush="Rifle", card=card)
    assert (game.named(game.table.places[0].shown), game.named(game.table.discards)) == (shown, [card])


@pytest.mark.parametrize(("answer", "hand"), [("draw", ["Junk"]), ("pass", [])])
def test_30_31_a_matching_ambush_eliminates_the_asset_and_may_draw_a_card(answer, hand):
    game = Position(["Watch", "Poison"]).watch(ambush="Poison")
    assert (game.each("alive"), game.play(answer).hand(0)) == ([2, 1], hand)


def test_32_an_asset_exposed_without_an_ambush_is_safe_for_the_turn():
    game = Position(["Watch", "Poison"]).watch()
    assert (game.targets("strike"), game.end_turns(2).targets("strike")) == ([], [(1, 0)])


def test_33_so_is_one_that_survives_an_ambush():
    assert Position(["Watch", "Poison", "Rifle"]).watch(ambush="Rifle").targets("strike") == []
    game = housed(["Rumour", "Watch", "Poison"], exposed=True).watch(ambush="Poison", card="Rumour")
    assert game.watch().targets("strike") == []


def test_34_the_unused_fatality_goes_back_to_the_hand_or_into_a_cache_with_room():
    def missed(stored):
        return Position(["Watch", "Rifle"]).lay(0, "Cache", stored).watch(ambush="Rifle")

    assert missed([]).play("stash", "Rifle", 0).stored(0) == ["Rifle"]
    assert missed([]).play("pass").hand(0) == missed(["Gun", "Gun"]).hand(0) == ["Rifle"]


def test_35_after_an_exposure_the_defender_may_counterstrike_with_stored_weapons():
    assert Position(["Watch"], others=[["Reprisal"]]).lay(1, "Garage", ["Van"]).watch().seat == 0
    game = Position(["Watch"], others=[["Reprisal"]]).lay(1, "Cache", ["Gun"]).watch()
    game.play("counter", "Reprisal").play("spend", "Gun").play("expose", None, (0, 0))
    assert (game.exposed(), game.stored(1), game.hand(1)) == ([1, 1], [], [])


def test_36_37_any_number_of_attacks_may_be_made_in_a_turn():
    game = Position(["Watch"] * 4 + ["Poison"] * 4, [TWO, ["Plain"] * 7])
    game.strike(1, 0).watch(1, 1).watch(1, 2, "Poison").play("pass").watch(1, 3).strike(1, 4).watch(1, 5).strike(1, 6)
    assert (game.hand(0), game.each("alive"), game.exposed(), game.table.turn) == ([], [2, 3], [0, 3], 1)


def test_38_fortifying_comes_after_attacking():
    game = Position(["Watch", "Watch", "Safehouse", "Van"]).watch()
    assert game.kinds() == {"surveil", "build", "end_turn"}
    assert game.play("build", "Safehouse").kinds() == {"shelter", "end_turn"}


def test_39_a_player_may_trade_in_instead_of_a_turn():
    game = Position(["Watch", "Cache", "Van", "Gun", "Gun"]).play("trade", "Gun").play("trade", "Van")
    assert game.kinds() == {"trade", "end_turn"}
    assert sorted(game.end_turns().hand(0)) == ["Cache", "Gun", "Junk", "Junk", "Watch"]


def test_40_the_turn_ends_by_drawing_to_five_unless_a_card_allows_more():
    assert Position(["Gun"]).end_turns().each("hand_size") == [5, 0]
    assert Position(["Office"]).play("build", "Office").end_turns().each("hand_size") == [6, 0]


def test_41_cards_over_five_are_discarded():
    game = Position(["Gun", "Van"] + ["Junk"] * 5).end_turns().play("discard", "Van")
    assert (game.seat, game.kinds()) == (0, {"discard"})
    assert (game.play("discard", "Gun").seat, game.hand(0)) == (1, ["Junk"] * 5)


def test_42_a_turn_lasts_until_the_player_says_that_it_is_over():
    game = Position(["Watch"]).watch()
    assert (game.seat, game.legal(), game.end_turns().seat) == (0, [("end_turn", None, None)], 1)


def test_43_triggers_chain_to_other_assets_and_to_hands():
    game = Position(["Watch"], [["Snitch"], ["Snitch", "Loud"]]).watch()
    game.play("expose", None, (0, 0)).play("expose", None, (1, 1))
    assert (game.exposed(), game.hand(1), game.table.deepest) == ([1, 2], ["Junk"], 3)
    assert game.world.counters[Counter.TRIGGERS] == 3


@pytest.mark.parametrize(("order", "seats"), [("counter-clockwise", [0, 3, 2, 1]), ("clockwise", [0, 1, 2, 3])])
def test_44_all_triggers_resolve_counter_clockwise_before_play_goes_on(order, seats):
    drawn = ["Gun", "Van", "Cache", "Rifle"]
    game = Position(["Leak"], [["Loud"]] * 4, deck=drawn, trigger_order=order).play("use", "Leak")
    for seat in seats:
        game.play("expose", None, (seat, 0))
    assert [game.hand(seat) for seat in seats] == [[card] for card in drawn]
    assert (game.seat, game.table.pending.size) == (0, 0)


def test_45_the_last_player_with_assets_wins():
    game = Position(["Poison"] * 2, [["Plain"]] * 3).strike(1)
    assert game.seat == 0
    assert (game.strike(2).seat, game.ranks()) == (NONE, [1, 3, 2])
