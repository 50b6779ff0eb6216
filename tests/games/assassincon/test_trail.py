"""The evidence that bots keep from one decision to the next must be what they would work out afresh."""

import random

from simulator import kit
from strategies.features.assassincon.notes import study
from strategies.features.assassincon.trail import follow_trail
from tests.games.assassincon.position import Position


def test_kept_evidence_is_the_same_as_fresh_when_two_games_take_turns():
    """They start from one deal, so their trails agree for a while and then part."""
    games = [Position(), Position()]
    kept = study(games[0].content)
    fresh = study(games[0].content)
    rng = random.Random(1)
    for _ in range(300):
        game = rng.choice(games)
        if game.seat == kit.NONE:
            game.deal(0)
        game.apply(game.moves().actions[rng.randrange(min(game.moves().size, 2))])
        fresh.followed = 0
        for notes in (kept, fresh):
            follow_trail(game.table, game.content, notes)
        turns = game.table.turn + 1
        assert kit.raw(kept.running)[:turns].tobytes() == kit.raw(fresh.running)[:turns].tobytes()
