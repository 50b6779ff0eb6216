"""Rulings on what the rulebook leaves open, and the settings that change them."""

import pytest

from simulator import kit
from simulator.games.assassins_and_assets.records import Cause
from simulator.kit import NONE
from tests.games.assassins_and_assets.decks import NAME
from tests.games.assassins_and_assets.position import TWO, Dealt, Position
from tests.games.assassins_and_assets.test_rules import housed
from tests.support import command

either_way = pytest.mark.parametrize("on", [True, False])


def test_one_player_is_told_that_there_are_no_solo_rules():
    result = command("run", NAME, "--players", 1)
    assert result.exit_code == 2
    assert "The rulebook has no solo rules" in result.stderr


def test_seat_1_starts_and_turns_pass_clockwise():
    assert (Dealt().seat, Dealt().end_turns().seat, Dealt(play_order="counter-clockwise").end_turns().seat) == (0, 1, 3)


@either_way
def test_owners_may_look_at_their_concealed_assets(on):
    assert (Dealt(see_own_assets=on).game.seats[0].roster.cards[0] != NONE) == on


@pytest.mark.parametrize(
    ("rules", "hand", "shown"), [({}, 2, 1), ({"news_returns": False}, 2, 0), ({"reshuffle": False}, 0, 0)]
)
def test_an_empty_deck_is_remade_from_the_discards_and_a_player_draws_what_there_is(rules, hand, shown):
    game = Position(others=[["Van"]], **rules)
    kit.empty(game.game.hidden.deck)
    for name in ("Gun", "News", "Cache"):
        kit.add(game.table.discards, game.names.index(name))
    assert (len(game.end_turns().hand(0)), game.table.places[1].shown.size) == (hand, shown)


def test_breaking_news_is_resolved_discarded_and_replaced():
    game = Position(others=[["Van"]], deck=["News"]).end_turns()
    assert game.hand(0) == ["Junk"] * 5
    assert (game.named(game.table.discards), game.named(game.table.places[1].shown)) == (["News"], ["Van"])


@pytest.mark.parametrize("when", ["instead", "after"])
def test_trading_in_after_playing(when):
    assert ("trade" in Position(["Watch", "Van"], trade_in=when).watch().kinds()) == (when == "after")


@either_way
def test_no_attack_follows_fortifying(on):
    assert ("surveil" in Position(["Watch", "Cache"], strict_phases=on).play("build", "Cache").kinds()) != on


def test_the_bonus_card_may_be_played_at_once():
    assert "surveil" in Position(["Watch", "Poison"], deck=["Watch"]).watch(ambush="Poison").play("draw").kinds()


@either_way
def test_a_lost_layer_comes_back_only_by_a_house_rule(on):
    asset = housed(["Watch"], exposed=True, layers_return=on).watch().end_turns().asset(1)
    assert (asset.housed, asset.layers) == (True, on)


@either_way
def test_a_stripped_asset_may_move_to_another_location_for_a_new_layer(on):
    game = housed(["Watch"], exposed=True, others=[["Van"]], rehousing=on).lay(1, "Location").watch().end_turns()
    assert ((1, 0) in game.targets("shelter")) == on
    if on:
        assert game.play("shelter", "Van", (1, 0)).asset(1).layers == 1
        assert game.table.places[1].frontline[0].occupant == NONE


@pytest.mark.parametrize(("ruling", "strikes"), [("strips", []), ("opens", [(1, 0)])])
def test_a_second_surveillance_in_one_turn_strips_the_layer(ruling, strikes):
    game = housed(["Watch", "Watch", "Poison"], second_surveillance=ruling).watch().watch()
    assert (game.asset(1).layers, game.targets("strike")) == (0, strikes)


def test_a_second_surveillance_can_be_forbidden():
    assert housed(["Watch", "Watch"], second_surveillance="forbidden").watch().targets("surveil") == [(1, "any")]


def test_an_ambush_fails_while_a_layer_remains():
    game = housed(["Watch", "Poison"]).watch(ambush="Poison")
    assert (game.each("alive"), game.hand(0)) == ([2, 2], ["Poison"])


def test_stripping_a_layer_is_not_an_exposure():
    options = {"exposed": True, "rows": [TWO, ["Loud", "Plain"]], "others": [["Foil"]]}
    game = housed(["Watch", "Poison"], **options).watch()
    assert (game.seat, game.hand(1)) == (0, ["Foil"])
    assert "draw" not in game.strike().kinds()
    assert "draw" in housed(["Watch", "Poison"], **options).watch(ambush="Poison").kinds()
    assert housed(["Watch", "Poison"], stripping_locks=True, **options).watch().targets("strike") == []


@pytest.mark.parametrize(("carry", "slots"), [("either", [0, 1]), ("exposed", [0]), ("concealed", [1])])
def test_which_assets_a_vehicle_carries(carry, slots):
    game = Position(["Van"], vehicles_carry=carry).lay(0, "Safehouse").face_up(0)
    assert [slot for _, slot in game.targets("shelter")] == slots


@either_way
def test_a_stored_vehicle_is_spent(on):
    game = Position(vehicles_spent=on).lay(0, "Warehouse", ["Van"]).play("shelter", "Van", (0, 0))
    assert (game.stored(0), game.named(game.table.discards)) == (([], ["Van"]) if on else (["Van"], []))


def test_stored_cards_do_not_count_toward_the_hand():
    assert Position().lay(0, "Cache", ["Gun", "Gun"]).end_turns().hand(0) == ["Junk"] * 5


@either_way
def test_fatalities_may_be_stored(on):
    assert ("store" in Position(["Poison"], store_fatalities=on).lay(0, "Cache").kinds()) == on


def test_a_fatality_is_played_from_a_cache_and_a_location_outlasts_its_occupant():
    game = housed(["Watch"], exposed=True).lay(0, "Cache", ["Poison"]).watch().strike()
    assert (game.stored(0), game.bases(1), game.table.places[1].frontline[0].occupant) == ([], ["Safehouse"], NONE)


def test_only_an_empty_base_makes_way_in_a_full_frontline():
    game = Position(["Office"], frontline=3).lay(0, "Cache", ["Gun"]).lay(0, "Garage").lay(0, "Location", houses=0)
    assert game.targets("build") == [1]
    assert game.play("build", "Office", 1).bases(0) == ["Cache", "Location", "Office"]


def test_one_counterstrike_comes_after_the_trigger_and_before_the_ambush():
    game = Position(["Watch", "Poison", "Foil"], [TWO, ["Loud", "Plain"]], [["Foil", "Foil"]]).watch(ambush="Poison")
    assert game.hand(1) == ["Foil", "Foil", "Junk"]
    game.play("counter", "Foil")
    assert (game.seat, game.each("alive"), "counter" in game.kinds()) == (0, [2, 2], False)
    assert (game.each("hand_size"), game.table.places[0].shown.size) == ([2, 2], 0)


def test_the_counterstrike_can_come_after_the_ambush():
    game = Position(["Watch", "Poison"], others=[["Foil"]], counterstrike="after-ambush").watch(ambush="Poison")
    assert (game.each("alive"), game.play("pass").seat) == ([2, 1], 1)


@either_way
def test_an_asset_exposed_by_an_effect_is_safe_for_the_turn(on):
    game = Position(["Leak", "Poison"], cascade_locks=on).play("use", "Leak")
    assert ("strike" in game.play("expose", None, (0, 0)).play("expose", None, (1, 0)).kinds()) != on


def test_the_same_turn_lock_can_be_lifted():
    assert Position(["Watch", "Poison"], same_turn_lock=False).watch().targets("strike") == [(1, 0)]


def test_a_trigger_cannot_hide_its_own_asset_and_so_fire_twice():
    shy = {
        "name": "Shy",
        "vulnerable": "Poison",
        "exposure": "conceal",
        "exposure_2": "expose",
        "exposure_who_2": "you",
    }
    game = Position(["Watch"], [TWO, ["Shy"]], more_assets=[shy]).watch()
    assert (game.seat, game.exposed(), game.table.deepest) == (0, [0, 1], 1)


@pytest.mark.parametrize(("answer", "hand"), [(("activate", None, "Loud"), ["Junk"]), (("pass",), [])])
def test_triggers_can_be_made_optional(answer, hand):
    assert Position(["Watch"], [TWO, ["Loud"]], optional_triggers=True).watch().play(*answer).hand(1) == hand


@either_way
def test_the_bonus_draw_can_count_assets_that_fall_in_the_ambushs_wake(on):
    twin = {"name": "Twin", "vulnerable": "Poison", "elimination": "eliminate", "elimination_who": "you"}
    game = Position(["Watch", "Poison"], [TWO, ["Twin", *TWO]], more_assets=[twin], cascade_bonus=on).face_up(1, 1)
    assert len(game.watch(ambush="Poison").play("eliminate", None, (1, 1)).play("draw").hand(0)) == 1 + on


def test_nobody_attacks_their_own_assets():
    game = Position(["Watch", "Poison", "Gun"]).face_up(0)
    assert (game.targets("surveil"), game.targets("strike"), game.targets("use")) == ([(1, "any")], [], [1])


def test_a_housed_asset_keeps_its_owner_in():
    assert housed(["Poison"]).strike(1, 1).each("out") == [0, 0]


def test_a_player_who_is_out_discards_everything_once_their_trigger_is_done():
    game = Position(["Poison"], [TWO, ["Mourned"], TWO], [["Van"]]).lay(1, "Cache", ["Gun"]).strike()
    assert sorted(game.named(game.table.discards)) == ["Cache", "Gun", "Junk", "Poison", "Van"]


@pytest.mark.parametrize(("ruling", "ranks"), [("draw", [1, 1]), ("attacker-wins", [1, 2])])
def test_the_last_players_can_fall_in_one_cascade(ruling, ranks):
    game = Position(["Poison"], [["Plain"], ["Martyr"]], all_fall=ruling).face_up(0).strike()
    assert (game.play("eliminate", None, (0, 0)).ranks(), game.result().cause) == (ranks, Cause.ALL_FELL)


def test_the_game_can_end_when_the_first_player_goes_out():
    game = Position(["Poison"], [TWO, ["Plain"], TWO, ["Plain"]], ending="first-out").face_up(0).strike()
    assert game.ranks() == [1, 4, 1, 3]


def test_a_game_stops_unfinished_at_the_cap_on_turns():
    game = Position(max_turns=3).end_turns(3)
    assert (game.seat, game.result().unfinished) == (NONE, True)


def test_in_mid_game_the_result_says_who_is_doing_well():
    result = Position(rows=[TWO, TWO, TWO, ["Plain"]]).face_up(0).lay(2, "Safehouse", houses=0).result()
    assert (list(result.scores)[:4], list(result.tiebreaks)[:4]) == ([2, 2, 2, 1], [1, 2, 3, 1])
