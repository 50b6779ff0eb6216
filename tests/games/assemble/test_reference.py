"""The compiled engine against a plain-Python model that was written from the rulebook and the docs alone."""

import random
from collections import Counter

import numpy as np
import pytest

from simulator import kit
from simulator.engine.open_games import OpenGames
from simulator.engine.referee import Brief, begin
from simulator.errors import InputError
from simulator.games.assemble.records import Hidden, Move
from tests.games.assemble.random_decks import random_deck, random_settings
from tests.reference import assemble, scoring
from tests.support import ROOT, own_assemble, ready

SHIPPED = ROOT / "configs" / "assemble"
KINDS = {move: move.name.lower() for move in Move}


class Shuffler:
    """Gives the reference model the shuffles that the engine makes for a deal."""

    def __init__(self, loaded, table, deal):
        self.world = kit.World()
        self.names = [card.name for card in table.components.cards]
        begin(self.world, kit.records.view(Brief, table.input.brief), deal)

    def __call__(self, names):
        """The first shuffle is of a new deck, and later ones are of the discards."""
        pile = Hidden().deck
        new_deck = self.world.deck.drawn == 0
        for name in names:
            kit.add(pile, self.names.index(name))
        if new_deck:
            slots = pile
            pile = Hidden().deck
            kit.shuffle_new_deck(pile, slots, self.world)
        else:
            kit.shuffle(pile, self.world.deck)
        return [self.names[card] for card in kit.each(pile)][::-1]


def play_both(folder, players, games, settings, seed):
    """Play the same random moves in both, checking every decision and result. Returns what kinds of move were made."""
    loaded, table = ready(folder, players, edits={f"rules.{key}": value for key, value in settings.items()}, seed=seed)
    cards = scoring.Cards(scoring.read_rows(folder / "heroes.csv"), scoring.read_rows(folder / "teams.csv"))
    names = [card.name for card in table.components.cards] + [None]
    rng = random.Random(seed)
    made = Counter()
    shufflers = [Shuffler(loaded, table, deal) for deal in range(games)]
    models = [assemble.Game(cards, players, shuffle(cards.deck()), settings, shuffle) for shuffle in shufflers]
    engine = OpenGames.stepped(loaded.rules, table.input, 0, games)
    pauses = [engine.paused(at) for at in range(games)]
    while len(engine.playing):
        choices = np.zeros(games, int)
        for at in engine.playing.tolist():
            paused = pauses[at]
            actions = kit.raw(paused.moves.actions)[: paused.moves.size].tolist()
            moves = [(KINDS[kind], names[card]) for kind, card, _ in actions]
            assert (paused.seat, set(moves)) == (models[at].to_move, models[at].legal())
            choices[at] = rng.randrange(len(moves))
            models[at].play(moves[choices[at]])
            made[moves[choices[at]][0]] += 1
        engine.advance(choices)
    for at, model in enumerate(models):
        result = engine.paused(at).result
        assert model.to_move is None
        assert list(result.scores)[:players] == model.totals()
        assert [seat for seat in range(players) if result.ranks[seat] == 1] == model.winners()
    return made


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_shipped_game_agrees(players):
    made = play_both(SHIPPED, players, 1000, {}, seed=players)
    assert set(made) == {move.name.lower() for move in Move}


@pytest.mark.parametrize("seed", range(60))
def test_random_decks_and_settings_agree(seed):
    rng = random.Random(seed)
    while True:
        try:
            made = play_both(own_assemble(*random_deck(rng)), rng.randint(2, 4), 25, random_settings(rng), seed)
            break
        except InputError as error:
            if "too small" not in str(error):
                raise
    assert made["offer"] >= 50
