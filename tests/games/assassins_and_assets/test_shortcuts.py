"""What is worked out beforehand, or once for many cards, must be what the rule gives card by card."""

import random

import pytest

from simulator import kit
from simulator.games.assassins_and_assets import attack
from simulator.games.assassins_and_assets.effects import ALWAYS_POSSIBLE, scope
from simulator.games.assassins_and_assets.openings import Reach, gather
from simulator.games.assassins_and_assets.records import MAX_ROW, Kind, Move
from simulator.games.assassins_and_assets.targets import ANY, group_of, slot_of
from strategies.features.assassins_and_assets import ambush_chance, best_ambush
from strategies.features.assassins_and_assets.worth import Situation, play_worth, script_worth, study, survey_fatalities
from tests.games.assassins_and_assets.position import Dealt


def offers(players):
    """Each move that is legal at some point of a game played at random, with the game at that point."""
    game = Dealt(players)
    notes = study(game.content)
    rng = random.Random(players)
    while game.seat != kit.NONE:
        moves = game.moves()
        for move in range(moves.size):
            yield game, notes, moves.actions[move]
        game.apply(moves.actions[rng.randrange(moves.size)])


def test_only_fatalities_have_methods_or_odds_among_assassin_cards():
    content = Dealt().content
    notes = study(content)
    for card in kit.each(content.assassins):
        kills = content.cards[card].kind == Kind.FATALITY
        assert (content.cards[card].methods != 0) == kills
        assert (notes.odds[card] > 0) == kills


def test_nothing_on_the_table_limits_an_effect_that_is_always_possible():
    for game, _, _ in offers(3):
        assert {scope(game.table, game.content, task, game.seat) for task in ALWAYS_POSSIBLE} == {MAX_ROW}


@pytest.mark.parametrize("players", [2, 5])
def test_a_steady_card_is_worth_what_its_effects_are_on_any_table(players):
    checked = 0
    for game, notes, action in offers(players):
        if action.kind <= Move.SHELTER and notes.is_steady[action.card]:
            rival = kit.NONE
            if action.kind <= Move.USE:
                rival = action.target if action.kind == Move.USE else group_of(action.target)
            known = game.table, game.content, notes
            script = game.content.cards[action.card].script
            assert play_worth(*known, action.card, rival) == script_worth(*known, script, game.seat, rival, game.seat)
            checked += script.size
    assert checked


@pytest.mark.parametrize("players", [2, 5])
def test_the_best_ambush_is_that_of_the_best_fatality_at_hand(players):
    seen = set()
    for game, notes, action in offers(players):
        if action.kind != Move.SURVEIL:
            continue
        content = game.content
        place = game.table.places[game.seat]
        mine = game.game.seats[game.seat]
        reach = Reach()
        gather(reach, place, mine, content)
        fatalities = [card for card in kit.each(reach.cards) if content.cards[card].kind == Kind.FATALITY]
        if slot_of(action.target) == ANY:
            chances = [notes.odds[card] for card in fatalities]
        else:
            asset = game.asset(group_of(action.target), slot_of(action.target))
            methods = attack.ambush_methods(game.table, content, asset)
            allowed = [card for card in fatalities if content.cards[card].methods & methods]
            chances = [ambush_chance(content, notes, card, asset) for card in allowed]
        now = Situation()
        survey_fatalities(now, place, mine, content, notes)
        assert best_ambush(now, game.table, content, action.target) == max(chances, default=0)
        seen.add(slot_of(action.target) == ANY)
    assert seen == {False, True}
