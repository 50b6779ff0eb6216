"""Each word of the sheets, against scores worked out on paper."""

import pytest

from simulator.errors import InputError
from simulator.games.assemble.records import Move
from tests.games.assemble.position import Position

CAST = [
    {"name": "Sol", "copies": 3, "insignia": "Red", "icons": "Sun + Sun", "power": 2},
    {"name": "Luna", "copies": 3, "insignia": "Red", "icons": "Moon", "power": 5, "public": "x"},
    {"name": "Trick or Treat", "copies": 3, "insignia": "Blue + Gold", "icons": "sun"},
    {"name": "Joker", "insignia": "wild", "icons": "wild"},
    {"name": "Rich", "points": 6, "insignia": "Gold"},
    {"name": "Poor", "points": -4, "insignia": "Blue"},
]
TEAM = ["Sol", "Luna", "Trick or Treat"]  # with the card under test: 4 Sun, 1 Moon; 3 Red, 1 Blue, 1 Gold


def with_card(effect, teams=(), players=3, **rules):
    card = {"name": "Card", "insignia": "Red", "icons": "Sun"} | dict(
        zip(("effect", "of", "count", "amount", "if"), effect, strict=False)
    )
    return Position(players, [*CAST, card], teams, paragon=True, **rules)


@pytest.mark.parametrize(
    ("effect", "points", "text"),
    [
        (("per", "Sun", "", 2), 8, "+2 per Sun."),
        (("per", "Sun", 3, 5), 5, "+5 per 3 Sun."),
        (("Per", "red", "", -1), -3, "-1 per Red Hero."),
        (("per", "other Red", "", 1), 2, "+1 per other Red Hero."),
        (("per", "Moon or Blue", "", 1), 2, "+1 per Moon or Blue Hero."),
        (("per", "heroes", "", 1), 4, "+1 per Hero."),
        (("per", "public heroes", "", 1), 1, "+1 per Public Identity Hero."),
        (("per", "power", "", 1), 7, "+1 per Power."),
        (("per", "power 2-4", "", 1), 1, "+1 per Hero of Power 2 to 4."),
        (("per", "different insignias", "", 1), 3, "+1 per different insignia."),
        (("per", "different icons", "", 1), 2, "+1 per different icon."),
        (("per", "largest group", "", 1), 3, "+1 per Hero in your largest insignia group."),
        (("per set", "Sun + Red", "", 2), 6, "+2 per set of Sun + Red."),
        (("at least", "Sun", 4, 7), 7, "+7 with at least 4 Sun."),
        (("at least", "Sun", 5, 7), 0, "+7 with at least 5 Sun."),
        (("at most", "Red", 2, 7), 0, "+7 with at most 2 Red Heroes."),
        (("exactly", "Red", 3, 7), 7, "+7 with exactly 3 Red Heroes."),
        (("with", "Trick or Treat", "", 7), 7, "+7 with Trick or Treat."),
        (("with", "Rich", "", 7), 0, "+7 with Rich."),
        (("without", "Rich", "", 7), 7, "+7 without Rich."),
        (("without", "Moon", "", 7), 0, "+7 with no Moon."),
        (("ladder", "Sun", "", "1 3 6"), 6, "1 / 3 / 6 for 1 / 2 / 3 or more Sun."),
        (("per", "Sun", "", 1, "3 Red"), 4, "+1 per Sun, if you have at least 3 Red Heroes."),
        (("per", "Sun", "", 1, "no Luna"), 0, "+1 per Sun, unless you have Luna."),
    ],
)
def test_hero_scores_and_their_wording(effect, points, text):
    game = with_card(effect)
    assert game.score("Card", *TEAM) == points
    assert game.setting.components.cards[len(CAST)].text == f"Red · Sun · 0 points. {text}"


@pytest.mark.parametrize(
    ("word", "left", "right", "ties", "points"),
    [
        ("most", [], [], "all", 5),
        ("most", [], ["Sol"], "all", 0),
        ("most", ["Trick or Treat"], [], "all", 5),
        ("most", ["Trick or Treat"], [], "none", 0),
        ("most", ["Joker", "Trick or Treat"], [], "all", 5),
        ("fewest", ["Sol"], ["Sol"], "none", 5),
        ("fewest", ["Sol"], [], "all", 0),
        ("fewest", ["Sol"], ["Trick or Treat"], "all", 5),
        ("fewest", ["Sol"], ["Trick or Treat"], "none", 0),
        ("per left", ["Sol"], ["Trick or Treat"], "all", 10),
        ("per right", ["Sol"], ["Trick or Treat"], "all", 5),
    ],
)
def test_effects_that_look_at_rivals(word, left, right, ties, points):
    assert with_card((word, "Sun", "", 5), majority_ties=ties).score("Card", rivals=[left, right]) == points


def test_nobody_has_the_most_of_nothing():
    assert with_card(("most", "Moon", "", 5)).score("Card") == 0


def test_wilds_become_whatever_scores_best():
    teams = [{"name": "Blues", "insignia": "Blue", "effect": "per", "amount": 10}]
    assert with_card(("per", "Moon", "", 3), teams).score("Card", "Joker") == 13
    assert with_card(("per", "Moon", "", -3), teams).score("Card", "Joker") == 10


@pytest.mark.parametrize(
    ("effect", "extra"),
    [
        (("multiply", "Gold", "", 3), 12),
        (("multiply", "", "", 2), 2),
        (("multiply", "Gold", "", 0), -6),
        (("copy best",), 6),
        (("copy best", "Blue"), 0),
        (("ignore penalties",), 4),
        (("multiply team", "Blue", "", 2), 10),
        (("multiply team", "Red", "", 2), 0),
    ],
)
def test_special_effects(effect, extra):
    teams = [{"name": "Blues", "insignia": "Blue", "effect": "per", "amount": 10}]
    assert with_card(effect, teams).score("Card", "Rich", "Poor") == 12 + extra


def test_win_ties_comes_before_insignias():
    assert with_card(("win ties",), players=2).winners(["Trick or Treat"], ["Card"]) == [1]


def recruit_card(game):
    game.offer_all().put_in_row("Card")
    game.play(Move.RECRUIT, "Card")
    return game


def test_redraw_draws_and_then_discards():
    game = recruit_card(with_card(("redraw", "", "", 2)))
    assert (game.seat, len(game.team(0)), {kind for kind, _ in game.legal()}) == (0, 4, {Move.DISCARD})
    game.play_first(2)
    assert (game.seat, len(game.team(0)), game.table.discards.size) == (1, 2, 2)


def test_salvage_swaps_a_hero_for_a_discard():
    game = with_card(("salvage",)).finish_round()
    (discard,) = game.named(game.table.discards)
    assert recruit_card(game).legal() == [(Move.SALVAGE, discard), (Move.PASS, None)]
    given_up = game.hand(0)[0]
    game.play_first(2)
    assert (discard in game.hand(0), game.named(game.table.discards), game.seat) == (True, [given_up], 1)


def test_an_ability_works_once_for_each_copy():
    game = recruit_card(with_card(("reveal", "", "", 2)))
    assert len(game.row) == 4 + 2
    assert len(recruit_card(game.finish_round()).row) == 4


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        (("par", "Sun", "", 1), r'H8 \(Card, effect\): unknown effect "par". Did you mean "per"\?'),
        (("per", "Sunn", "", 1), r'\(Card, of\): unknown icon, insignia or Hero "Sunn". Did you mean "Sun"\?'),
        (("per", "Sun", "", 1, "no Mooon"), r'\(Card, if\).*Did you mean "Moon"'),
        (("per", "Sun"), r'\(Card, amount\): "per" needs this column'),
        (("with", "Sun", 2, 1), r'\(Card, count\): "with" does not use this column'),
        (("", "Sun", "", 1), "name an effect"),
        (("per", "Sun", 0, 1), "count of 1 or more"),
        (("per", "Sun", "", "1.5"), "not a whole number"),
        (("per", "Sun", "", 10**12), "out of range"),
        (("per", "power", "", 9000), r"\(Card, amount\): a team could score over 100,000"),
        (("per set", "Sun", "", 1), r"joined by \+"),
        (("per", "Sun + Sun", "", 1), "names one thing twice"),
        (("per", "largest group or Sun", "", 1), "must stand alone"),
        (("multiply team", "Sun", "", 2), "needs an insignia"),
        (("redraw", "", "", 9), "takes 1 to 3"),
    ],
)
def test_a_bad_effect_is_refused_with_its_cell(effect, message):
    with pytest.raises(InputError, match=message):
        with_card(effect)


def test_a_name_cannot_mean_two_things():
    with pytest.raises(InputError, match='"Sun" already has another meaning'):
        Position(2, [*CAST, {"name": "Sun"}])


def test_a_likely_slip_in_a_symbol_is_pointed_out():
    game = Position(2, [*CAST, {"name": "Typo", "icons": "Mooon"}, {"name": "Spaced", "icons": "Sun Moon"}])
    notes = " ".join(game.setting.components.warnings)
    assert 'Only one Hero has the icon "Mooon". Did you mean "Moon"?' in notes
    assert '"Sun Moon" is read as one icon' in notes
