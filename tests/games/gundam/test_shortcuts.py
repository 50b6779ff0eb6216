"""Tables and quick first looks must agree with the rules that they stand for."""

import random

import pytest

from simulator import kit
from simulator.games.gundam_assemble import GAME, conditions, flow
from simulator.games.gundam_assemble.movement import is_rough
from simulator.games.gundam_assemble.records import UNITS, Terrain
from simulator.games.gundam_assemble.targeting import BEST_GROUND, WORST_GROUND, ground_accuracy
from simulator.games.gundam_assemble.vocabulary import Verb
from simulator.kit.sets import members
from tests.games import playing


class Dealt(playing.Dealt):
    GAME = GAME

    def __init__(self, *variants):
        super().__init__("gundam-assemble", 2, 0, {}, variants)

    def at_random(self, seed):
        """Yields the legal moves of each decision."""
        rng = random.Random(seed)
        self.deal(seed)
        while self.seat != kit.NONE:
            moves = self.moves()
            yield kit.raw(moves.actions)[: moves.size].tolist()
            self.apply(moves.actions[rng.randrange(moves.size)])


@pytest.mark.parametrize("variant", ["azure-fang", "gravedigger", "lockdown", "scrapyard-stand-in"])
def test_the_table_of_accuracy_follows_height_and_terrain(variant):
    content = Dealt(variant).content
    ground = content.map.hexes
    places = [place for place in range(len(ground)) if ground[place].terrain != Terrain.OFF_BOARD]
    for start in places[::3]:
        for end in places:
            here = ground[start]
            there = ground[end]
            expected = (here.level > there.level) - (here.level < there.level)
            expected -= is_rough(content, start) + is_rough(content, end)
            if content.map.distance[start].to[end] > 1 and Terrain.MINOVSKY in (here.terrain, there.terrain):
                expected -= 2
            assert WORST_GROUND <= ground_accuracy(content, start, end) == expected <= BEST_GROUND


@pytest.mark.parametrize("seed", range(3))
def test_the_first_look_for_a_response_misses_none(seed, monkeypatch):
    game = Dealt()
    with_it = list(game.at_random(seed))
    monkeypatch.setattr(flow, "may_respond", lambda *known: True)
    assert list(game.at_random(seed)) == with_it


def test_the_first_look_for_a_lasting_effect_misses_none():
    game = Dealt()
    for _ in game.at_random(0):
        for unit in members(game.table.present & UNITS):
            for verb in (Verb.SPEED, Verb.HOVER, Verb.LONGER_DASH, Verb.WIDER_CRITICALS):
                known = game.table, game.content, unit, verb
                assert conditions.always(*known) == conditions._all_granted(*known)
