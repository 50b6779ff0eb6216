"""The assumed rulings, and the settings that change them."""

import pytest

from simulator import kit
from simulator.errors import InputError
from simulator.games.assemble.records import Move
from tests.games.assemble.position import BLANKS, Position
from tests.games.assemble.test_rules import BLUE, FAMOUS, GOLD, PLAIN, RED, UNO, blanks, recruiting_order
from tests.support import own_assemble, play, ready


@pytest.mark.parametrize("once", [True, False])
def test_only_one_player_takes_uno_in_a_round(once):
    game = blanks(uno_once_a_round=once, reshuffle=True).offer_all()
    game.play(*UNO)
    assert (UNO in game.legal()) is not once


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_deck_needs_seven_cards_a_player_and_twelve_more(players):
    needed = 7 * players + 12
    lovers = play(own_assemble(BLANKS[:needed]), players=players, games=200, strategies="uno-lover")
    assert lovers.games()["counter_uno_taken"].max() == 6
    with pytest.raises(InputError, match=f"It has {needed - 1} cards, and {players} players can need {needed}"):
        ready(own_assemble(BLANKS[: needed - 1]), players)


def test_cards_that_draw_need_a_larger_deck():
    with pytest.raises(InputError, match="can need 44"):
        ready(own_assemble([*BLANKS[:41], {"name": "Drawer", "copies": 2, "effect": "redraw", "amount": 2}]), 4)


def test_a_reshuffle_lets_the_smallest_deck_be_played_out():
    edits = {"rules.reshuffle": True, "rules.uno_once_a_round": False}
    run = play(own_assemble(BLANKS[:33]), players=4, games=200, strategies="uno-lover", edits=edits)
    assert run.games()["counter_uno_taken"].max() == 24


@pytest.mark.parametrize(
    ("order", "first", "second"),
    [
        ("clockwise", [0, 1, 2], [0, 1, 2]),
        ("counter-clockwise", [0, 2, 1], [0, 2, 1]),
        ("alternating", [0, 1, 2], [0, 2, 1]),
    ],
)
def test_recruiting_order(order, first, second):
    game = blanks(3, recruit_order=order)
    assert (recruiting_order(game), recruiting_order(game)) == (first, second)


@pytest.mark.parametrize("may", [True, False])
def test_the_token_holder_may_take_uno(may):
    assert (UNO in blanks(holder_may_take_uno=may).offer_all().legal()) is may


@pytest.mark.parametrize("may", [True, False])
def test_uno_may_be_taken_in_the_last_round(may):
    assert (UNO in blanks(rounds=1, uno_in_last_round=may).offer_all().legal()) is may


@pytest.mark.parametrize("points", [0, -2])
def test_uno_is_not_a_hero(points):
    game = blanks(rounds=1, uno_points=points).offer_all()
    game.play(*UNO)
    assert (len(game.play_out().team(0)), game.result().scores[0]) == (2, points)


@pytest.mark.parametrize("may", [True, False])
def test_you_may_take_back_your_offer(may):
    game = blanks(take_back_offer=may)
    offer = game.hand(0)[0]
    assert ((Move.RECRUIT, offer) in game.offer_all().legal()) is may


@pytest.mark.parametrize(("name", "setting"), [("Plain", "offer_recruits"), ("Famous", "offer_public")])
@pytest.mark.parametrize("may", [True, False])
def test_which_recruits_may_be_offered(name, setting, may):
    game = blanks(**{setting: may}).offer_all()
    game.put_in_row(name)
    game.play(Move.RECRUIT, name)
    assert ((Move.OFFER, name) in game.finish_round().legal()) is may


@pytest.mark.parametrize("shown", [True, False])
def test_a_public_identity_that_is_drawn_stays_hidden(shown):
    game = blanks(public_when_drawn=shown)
    game.give(0, "Famous")
    assert (game.face_up(0), (Move.OFFER, "Famous") in game.legal()) == (["Famous"] * shown, not shown)


@pytest.mark.parametrize("remembered", [True, False])
def test_picks_are_remembered_but_the_uno_draw_is_secret(remembered):
    game = blanks(remember_picks=remembered).offer_all()
    pick = game.row[0]
    game.play_first().play(*UNO)
    assert [game.named(game.table.known.seats[seat].faces) for seat in (0, 1)] == [[pick] * remembered, []]


def test_taking_uno_does_not_shift_later_draws():
    plain = blanks().finish_round()
    with_uno = blanks().offer_all()
    with_uno.play(*UNO)
    with_uno.finish_round()
    assert [plain.hand(seat)[-1] for seat in range(4)] == [with_uno.hand(seat)[-1] for seat in range(4)]


def test_the_token_can_pass_by_itself():
    assert blanks(token_passes=True).finish_round().finish_round().table.token == 2


def test_players_still_tied_share_the_win():
    teams = (["Red Hero"], ["Blue Hero"], [])
    assert Position(3, [RED, BLUE]).winners(*teams) == [0, 1]
    assert Position(3, [RED, BLUE], final_tie="later-seat").winners(*teams) == [1]


@pytest.mark.parametrize(("tiebreak", "winners"), [("different", [0]), ("exactly-once", [1]), ("none", [0, 1])])
def test_which_insignias_break_ties(tiebreak, winners):
    pairs = ["Red Hero", "Blue Hero"] * 2
    single = ["Gold Hero", "Blank 0", "Blank 1"]
    assert Position(2, [RED, BLUE, GOLD], tiebreak=tiebreak).winners(pairs, single) == winners


@pytest.mark.parametrize(
    ("setting", "card", "points"),
    [("once", "", 5), ("per-hero", "", 15), ("once", "per-hero", 15), ("per-hero", "once", 5)],
)
def test_a_team_score_is_paid_once(setting, card, points):
    teams = [{"name": "Reds", "insignia": "Red", "effect": "at least", "count": 2, "amount": 5, "paid": card}]
    assert Position(2, [RED], teams, team_scores=setting).score(*["Red Hero"] * 3) == points


def test_special_effects_do_not_compound_in_any_order():
    heroes = [FAMOUS, {"name": "Double", "effect": "multiply", "amount": 2}, {"name": "Echo", "effect": "copy best"}]
    game = Position(2, heroes)
    assert game.score("Famous", "Double", "Echo") == game.score("Echo", "Double", "Famous") == 12


@pytest.mark.parametrize(("allowed", "points"), [(True, -3), (False, 0)])
def test_totals_may_be_negative(allowed, points):
    assert Position(2, [{"name": "Debt", "points": -3}], negative_totals=allowed).score("Debt") == points


def test_seat_bonuses_are_added():
    result = Position(3, [PLAIN], seat_bonus="0,2").end_with(["Plain"], ["Plain"], ["Plain"])
    assert list(result.scores)[:3] == [1, 3, 1]


def test_sizes_are_settings():
    game = blanks(2, rounds=3, starting_hand=2, row_size=3)
    assert (len(game.row), len(game.hand(0)), len(game.play_out().team(0)), game.seat) == (3, 3, 5, kit.NONE)
