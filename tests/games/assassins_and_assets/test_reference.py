"""The compiled engine against a plain-Python model: every legal move, result and counter, and all 180 cards."""

import random
from collections import Counter

import pytest

from simulator.games.assassins_and_assets import GAME
from simulator.games.assassins_and_assets.records import Move
from tests.games.assassins_and_assets.decks import CHOICES, SHIPPED, own_game, random_deck, random_settings
from tests.games.assassins_and_assets.lockstep import play_both
from tests.reference.assassins_and_assets import DEFAULTS

MOVES = {move.name.lower() for move in Move}


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_the_shipped_game_agrees(players):
    made = play_both(SHIPPED, players, 60, {}, seed=players)
    assert made.keys() >= MOVES - {"activate"}
    assert made["chains"] > 60


@pytest.mark.parametrize("players", [2, 3])
def test_short_games_with_the_shipped_cards_agree(players):
    assert play_both(SHIPPED, players, 400, {"assets_each": 2}, seed=players)["eliminated"] > 800


def test_random_decks_and_settings_agree():
    made = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        made += play_both(own_game(*random_deck(rng)), rng.randint(2, 6), 25, random_settings(rng), seed)
    assert made.keys() >= MOVES
    assert 0 < made["unfinished"] < made["games"] / 2 < made["reshuffles"]


def test_every_setting_that_concerns_play_is_modelled_and_varied():
    settings = GAME.settings.model_fields.keys() - {"max_moves", "seconds_per_turn"}
    assert {name: GAME.settings.model_fields[name].default for name in settings} == DEFAULTS
    assert CHOICES.keys() == settings - {"mode"}
