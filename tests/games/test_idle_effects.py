"""An effect or a cell that can never do anything says why, on its card and in a warning."""

import pytest

import evenhand
from analyses.service.loaded_game import LoadedGame
from tests.games.assassins_and_assets.decks import own_game
from tests.games.assassins_and_assets.position import ASSASSINS, ASSETS
from tests.games.assemble.position import BLANKS
from tests.support import as_edits, command, own_assemble, write_sheet


def built(game, players, edits=None, **rules):
    edits = (edits or {}) | {f"rules.{name}": value for name, value in rules.items()}
    loaded, _ = LoadedGame.open(game, (), as_edits(edits))
    return loaded.game.build(loaded.design, players)


def text_of(components, name):
    return next(card.text for card in components.cards if card.name == name)


def assert_explained(components, name, reason):
    assert reason in text_of(components, name)
    assert [warning for warning in components.warnings if name in warning and reason in warning]


@pytest.mark.parametrize(
    ("game", "counts"),
    [("assemble", [2, 4]), ("assassincon", [5]), ("assassins-and-assets", range(2, 7)), ("gundam-assemble", [2])],
)
def test_nothing_is_idle_in_a_shipped_game(game, counts):
    for players in counts:
        components = built(game, players)
        assert not components.warnings
        assert not [card.text for card in components.cards if "does nothing" in card.text]


# Assemble!

ORACLE = {"name": "Oracle", "power": 8, "effect": "per", "of": "power 7-10", "amount": 4}
OTHERS = [
    {"name": "Oak", "insignia": "Grove", "icons": "Might", "copies": 2},
    {"name": "Gone", "insignia": "Ghost", "copies": 0},
    *BLANKS,
]


def test_an_effect_that_needs_paragon_mode_says_so():
    folder = own_assemble([ORACLE, *OTHERS])
    assert_explained(built(folder, 2), "Oracle", "the setting paragon is off")
    assert "+4 per Hero of Power 7 to 10 (does nothing: " in command("check", folder, "--cards").stdout
    in_paragon_mode = built(folder, 2, paragon=True)
    assert text_of(in_paragon_mode, "Oracle") == "0 points. +4 per Hero of Power 7 to 10."
    assert not in_paragon_mode.warnings


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"effect": "per", "of": "power 50-60", "amount": 1}, "0 Heroes of Power 50 to 60"),
        ({"effect": "with", "of": "Gone", "amount": 1}, "0 Gone"),
        ({"effect": "most", "of": "public heroes", "amount": 1}, "0 Public Identity Heroes"),
        ({"effect": "per", "of": "other Mind", "amount": 1, "icons": "Mind"}, "0 other Mind"),
        ({"effect": "at least", "of": "Might", "count": 3, "amount": 1}, "at most 2 Might"),
        ({"effect": "exactly", "of": "heroes", "count": 8, "amount": 1}, "at most 7 Heroes"),
        ({"effect": "per", "of": "Might", "amount": 1, "if": "3 Grove"}, "at most 2 Grove Heroes"),
        ({"effect": "without", "of": "Might", "amount": 1, "icons": "Might"}, "always has at least 1 Might"),
        ({"effect": "per", "of": "Grove", "amount": 1, "if": "no Might", "icons": "Might"}, "at least 1 Might"),
        ({"effect": "multiply", "of": "Ghost", "amount": 2}, "0 other Ghost Heroes"),
        ({"effect": "multiply team", "of": "Grove", "amount": 2}, "no such Team Score"),
        ({"effect": "ignore penalties"}, "can score below 0"),
    ],
)
def test_a_heros_effect_that_no_team_can_meet_says_why(cells, reason):
    assert_explained(built(own_assemble([{"name": "Odd", **cells}, *OTHERS]), 2, paragon=True), "Odd", reason)


@pytest.mark.parametrize(
    "cells",
    [
        {"effect": "at least", "of": "Might", "count": 2, "amount": 1},
        {"effect": "at least", "of": "Might", "count": 3, "amount": 1, "icons": "wild"},
        {"effect": "without", "of": "other Might", "amount": 1, "icons": "Might"},
        {"effect": "per", "of": "other Mind", "amount": 1, "icons": "Mind", "copies": 2},
        {"effect": "fewest", "of": "Gone", "amount": 1},
        {"effect": "per", "of": "Might", "amount": 0},
    ],
)
def test_a_heros_effect_that_can_just_be_met_or_is_set_to_zero_is_left_alone(cells):
    assert not built(own_assemble([{"name": "Odd", **cells}, *OTHERS]), 2).warnings


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"effect": "most", "of": "power", "amount": 5}, "paragon is off"),
        ({"insignia": "Ghost", "effect": "per", "of": "Might", "amount": 5}, "has the insignia Ghost"),
        ({"insignia": "Grove", "effect": "without", "amount": 5}, "always has at least 1 Grove Hero"),
    ],
)
def test_an_idle_team_score_says_why(cells, reason):
    components = built(own_assemble(OTHERS, [{"name": "Club", **cells}]), 2)
    assert reason in components.readings["Team Scores"][0]
    assert reason in components.warnings[0]


def test_cells_and_settings_that_assemble_ignores_are_pointed_out():
    heroes = [{"name": "Twin", "insignia": "2 Grove", "icons": "wild"}, *BLANKS]
    teams = [{"name": "Club", "effect": "per", "of": "heroes", "amount": 1, "paid": "per-hero"}]
    warnings = " ".join(built(own_assemble(heroes, teams), 2, uno=False, uno_points=2).warnings)
    for words in ("an insignia counts once", "wild icon of Twin", "so it is paid once", "the setting uno is off"):
        assert words in warnings


# AssassinCon


def test_covers_say_so_when_special_rooms_are_off():
    assert_explained(built("assassincon", 5, special_rooms=False), "Sniper Booth", "special_rooms is off")


# Assassins & Assets


@pytest.mark.parametrize(
    ("name", "cells", "without", "rules", "reason"),
    [
        ("News", {}, (), {"breaking_news": False}, "breaking_news is off"),
        ("Office", {}, (), {"frontline": 0}, "frontline is 0"),
        ("Foil", {}, (), {"counterstrike": "after-ambush"}, "the Ambush is over by then"),
        ("Van", {}, ("Location", "Safehouse", "Warehouse"), {}, "no base that houses"),
        ("Safehouse", {}, ("Van",), {}, "no Vehicle"),
        ("Garage", {}, ("Van",), {}, "no card that could be stored"),
        ("Reprisal", {"cost": 3}, (), {}, "at most 2 Weapons"),
        ("Gun", {"effect": "end attack"}, (), {}, "the player whose turn it is"),
        ("Gun", {"effect": "raid"}, ("Cache", "Van"), {}, "no card can be stored"),
        ("Gun", {"effect": "destroy base"}, (), {"frontline": 0}, "no base can be laid"),
    ],
)
def test_an_idle_assassin_card_says_why(name, cells, without, rules, reason):
    assert not built(own_game(ASSETS, ASSASSINS), 2).warnings
    cards = [card | cells if card["name"] == name else card for card in ASSASSINS if card["name"] not in without]
    assert_explained(built(own_game(ASSETS, cards), 2, **rules), name, reason)


def test_enlisting_says_so_when_every_asset_is_dealt():
    assets = [{"name": "Frail", "copies": 20, "vulnerable": "any", "exposure": "enlist"}]
    folder = own_game(assets, ASSASSINS)
    assert_explained(built(folder, 2), "Frail", "none is left to enlist")
    assert not built(folder, 2, assets_each=9).warnings


# Gundam Assemble


def gundam_with_card(cells):
    """Its only Tactics card is Odd. Nothing places its one drone, and `BARE` gives it a map with only Bases."""
    folder = evenhand.init("gundam-assemble", "mine")
    write_sheet(folder / "tactics.csv", [{"name": "Odd", "type": "command", **cells}])
    write_sheet(folder / "weapons.csv", [{"name": "Gun", "unit": "Epyon", "tl": 2, "range": 2, "strength": 3}])
    write_sheet(
        folder / "abilities.csv", [{"name": "Fix", "unit": "Epyon", "type": "command", "effect": "energy", "amount": 1}]
    )
    write_sheet(
        folder / "drones.csv",
        [{"name": "Bit", "unit": "Vidar", "vp": 1, "when": "after it is placed", "effect": "draw", "amount": 1}],
    )
    write_sheet("map.csv", [{"name": "1", "a": "0 blue base", "b": "0", "c": "0 red base"}])
    return folder


BARE = {"sheets.map.file": "map.csv", "rules.deck_size": 1}


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"effect": "rescue", "target": "one own garrison"}, "no Garrison"),
        ({"effect": "heal", "amount": 1, "per": "garrisons rescued"}, "no Garrison"),
        ({"effect": "capture"}, "no Objective"),
        ({"effect": "lay charges", "amount": 1}, "no cache"),
        ({"effect": "hurt", "amount": 1, "target": "one enemy by a drone"}, "no drone is ever placed"),
        ({"effect": "heal", "amount": 1, "target": "one ally"}, "squad_size is 1"),
        ({"effect": "hurt", "amount": 1, "target": "one enemy within 0"}, "ever within 0"),
        (
            {"when": "before it rolls", "effect": "dice", "amount": 1, "per": "critical dice"},
            "no dice have been rolled",
        ),
        ({"when": "critical", "effect": "damage", "amount": 1, "if": "enemies damaged"}, "no damage by then"),
    ],
)
def test_an_idle_tactics_card_says_why(cells, reason):
    assert_explained(built(gundam_with_card(cells), 2, BARE, squad_size=1), "Odd", reason)


def test_an_effect_that_asks_for_none_of_something_absent_is_not_idle():
    components = built(gundam_with_card({"effect": "heal", "amount": 1, "if": "no objectives held"}), 2, BARE)
    assert components.warnings == ['The drone Bit does nothing: Vidar has no "place drone" effect.']


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ({"weapons.Vulcan Guns.if": "using Rex Claws"}, "not one with Rex Claws"),
        ({"weapons.Vulcan Guns.if": "20 objectives held"}, "it needs 20 Objectives"),
        ({"rules.deck_size": 0}, "Tactics cards do nothing: the setting deck_size is 0"),
    ],
)
def test_idle_weapon_effects_and_undealt_tactics_are_pointed_out(edits, words):
    (warning,) = built("gundam-assemble", 2, edits).warnings
    assert words in warning
