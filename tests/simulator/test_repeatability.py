"""Game n is the same game however it is played, and the dice are fair."""

from collections import Counter
from itertools import permutations
from typing import Annotated

import numpy as np
import pytest
from scipy import stats

import evenhand
from simulator import kit
from simulator.compiler.programs import Compiled
from simulator.engine.open_games import OpenGames
from simulator.engine.seating import seat_strategies
from simulator.kit.chance import mix
from tests.support import digests, play, ready

MIXED = {"players": [3, 4], "games": 1001, "strategies": ["heuristic", "random", "denier"]}


def test_workers_and_batch_sizes_change_nothing():
    ways = [(1, None), (2, 50), (3, 19), (1, 1)]
    options = MIXED | {"games": 201}
    first, *others = (play("assemble", **options, workers=workers, batch_size=size) for workers, size in ways)
    for run in others:
        assert digests(run) == digests(first)
        assert run.summary()["results"] == first.summary()["results"]
        assert run.games(3).equals(first.games(3))
    assert len(list(others[1].path.glob("games/4-players/*.parquet"))) == 11
    assert digests(first) == [count.digest for count in first._folder.manifest.counts]


def test_the_digest_notices_a_change():
    changes = [{}, {"seed": 2}, {"games": 1000}, {"edits": {"heroes.Abacus.points": 5}}]
    assert len({digests(play("assemble", **MIXED | change))[0] for change in changes}) == len(changes)


def test_a_longer_run_starts_with_the_same_games():
    assert play("assemble", **MIXED | {"games": 50}).games().equals(play("assemble", **MIXED).games().head(50))


@pytest.mark.parametrize("game", ["assemble", "pig", "kuhn-poker", "tic-tac-toe"])
def test_an_uncompiled_replay_agrees_with_the_stored_game(game):
    bots = ["denier", "greedy", "collector", "random"] if game == "assemble" else ["heuristic", "random"]
    run = play(game, games=40, strategies=bots)
    for row in run.games().gather_every(5).to_dicts():
        story = evenhand.replay(run, row["game"])  # which itself refuses to tell a different game
        assert f"Seat 1: {row['strategy_1']}, Seat 2: {row['strategy_2']}" in story
        assert ("Seat 1 wins" in story) == (row["share_1"] == 1)


def opening_decks(games, **options):
    loaded, table = ready("assemble", 4, **options)
    stepper = OpenGames.stepped(loaded.rules, table.input, 0, games)
    return [kit.raw(stepper.state(at).hidden.deck.cards)[:34].tobytes() for at in range(games)]


def test_neighbouring_seeds_share_no_games():
    decks = [deck for seed in (0, 1, 2, 3) for deck in opening_decks(1500, seed=seed)]
    assert len(set(decks)) == len(decks)


def test_variants_see_the_same_deals():
    assert opening_decks(50) == opening_decks(50, variants=["passing-token"], edits={"heroes.Abacus.points": 9})


def test_every_hero_is_equally_likely_at_every_depth():
    decks = np.frombuffer(b"".join(opening_decks(4000)), np.int16).reshape(4000, 34)
    counts = np.array([np.bincount(depth, minlength=43) for depth in decks.T])
    assert stats.chisquare(counts, axis=1).pvalue.min() > 0.001 / 34


class Five(kit.Record):
    pile: Annotated[kit.Pile, 5]


@kit.rule
def shuffle_many(key, orders):
    for deal in range(len(orders)):
        five, rng = kit.scratch(Five), kit.scratch(kit.Rng)
        rng.key = mix(key, deal)
        for card in range(5):
            kit.add(five.pile, card)
        kit.shuffle(five.pile, rng)
        for card in kit.each(five.pile):
            orders[deal] = orders[deal] * 5 + card


def test_every_order_of_a_shuffle_is_equally_likely():
    orders, plain = np.zeros(600_000, np.int64), np.zeros(200, np.int64)
    Compiled(shuffle_many)(7, orders)
    shuffle_many(7, plain)
    _, counts = np.unique(orders, return_counts=True)
    assert len(counts) == 120
    assert stats.chisquare(counts).pvalue > 0.001
    assert abs(np.corrcoef(orders[:-1], orders[1:])[0, 1]) < 0.005
    assert (plain == orders[:200]).all()


def test_a_large_draw_is_unbiased():
    """Scaling 32 bits to three quarters of 2**31 without rejection would give every third value 1/4, not 1/3."""
    rng = kit.Rng(key=1)
    assert stats.chisquare(np.bincount([kit.below(rng, 3 * 2**29) % 3 for _ in range(6000)])).pvalue > 0.001


def test_the_generator_is_splitmix64():
    assert [mix(1234567, n) % 2**64 for n in (0, 1)] == [6457827717110365317, 3203168211198807973]


@pytest.mark.parametrize("lineup", [[0, 1], [0, 1, 2], [0, 0, 1, 1], [0, 1, 2, 3], [0, 1, 1, 2, 3], [0, 1, 2, 3, 4, 5]])
def test_seatings_balance_positions_in_each_deal_and_neighbours_over_deals(lineup):
    seating = seat_strategies(lineup, fixed=False)
    assert seating.rows[0].tolist() == lineup
    for deal in seating.rows.reshape(-1, seating.games_per_deal, len(lineup)):
        assert all(sorted(seat) == lineup for seat in deal.T.tolist())
    times = Counter(map(tuple, seating.rows.tolist()))
    assert (times.keys(), len(set(times.values()))) == (set(permutations(lineup)), 1)
