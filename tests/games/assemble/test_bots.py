"""Assemble!'s bots, and what a run says about planted cards."""

import random

import polars as pl
import pytest

from simulator import kit
from simulator.games.assemble import GAME
from simulator.games.assemble.records import Move, State
from strategies.features.assemble import FEATURES, Feature
from strategies.weighing import Scales
from tests.games.assemble.position import Position
from tests.games.assemble.random_decks import SCORING, random_deck, random_settings
from tests.reference.scoring import read_rows
from tests.support import ROOT, digests, own_assemble, play

SHIPPED = ROOT / "configs" / "assemble"


def counter(run, name):
    return run.games()[f"counter_{name}"].mean()


def test_a_hero_given_20_more_points_tops_the_table():
    before = play("assemble", players=4, games=10_000).cards()
    weakest = before["card"][-1]
    points = next(int(row["points"]) for row in read_rows(SHIPPED / "heroes.csv") if row["name"] == weakest)
    after = play("assemble", players=4, games=10_000, edits={f"heroes.{weakest}.points": points + 20}).cards()
    assert after.select("card", "verdict", "tier").row(0) == (weakest, "matters", "Strong")
    assert after["low"][0] > after["high"][1]
    assert after["pick_rate"][0] > 0.95  # the bots follow the edit


@pytest.mark.parametrize("strategy", ["heuristic", "greedy"])
def test_two_identical_heroes_are_not_told_apart(strategy):
    heroes = read_rows(SHIPPED / "heroes.csv")
    twin = {"points": 4, "insignia": "Grove", "icons": "Might"}
    folder = own_assemble(
        [twin | {"name": "First"}, *heroes, twin | {"name": "Last"}], read_rows(SHIPPED / "teams.csv")
    )
    cards = play(folder, players=4, games=60_000, strategies=strategy).cards()
    first, last = (cards.filter(card=name).to_dicts()[0] for name in ("First", "Last"))
    assert abs(first["effect"] - last["effect"]) < first["high"] - first["low"] < 0.01
    assert first["pick_rate"] == pytest.approx(last["pick_rate"], abs=0.007)
    assert first["kept_rate"] == pytest.approx(last["kept_rate"], abs=0.01)


def test_a_card_that_bots_throw_away_is_flagged_dead():
    cards = play("assemble", players=3, games=3000, edits={"heroes.Bulwark.points": -30}).cards()
    assert cards.filter(card="Bulwark")["dead"].item()
    assert cards["dead"].sum() < 5


def test_heroes_that_need_each_other_are_the_best_pair():
    edits = {f"heroes.{name}.amount": 30 for name in ("Castor Flare", "Pollux Frost")}
    pairs = play("assemble", players=4, games=20_000, edits=edits).table("pairs")
    assert pairs.select("card_1", "card_2", "verdict").row(0) == ("Castor Flare", "Pollux Frost", "matters")


@pytest.mark.parametrize(("rival", "at_least"), [("random", 0.8), ("greedy", 0.28), ("classic", 0.25)])
def test_the_heuristic_beats_simpler_bots(rival, at_least):
    run = play("assemble", players=4, games=8000, strategies=["heuristic", rival])
    assert run.strategies()["low"][0] > at_least


def test_each_style_plays_as_its_name_says():
    names = ("heuristic", "uno-lover", "collector", "denier")
    runs = {name: play("assemble", players=2, games=3000, strategies=name) for name in names}
    mixed = {
        name: run.table("breakdowns").filter(pl.col("row").str.starts_with("All-Stars"))["per_game"].item()
        for name, run in runs.items()
    }
    assert counter(runs["uno-lover"], "uno_taken") > 5.9 > counter(runs["heuristic"], "uno_taken") + 0.5
    assert mixed["collector"] < mixed["heuristic"] / 2  # the Team Score for one of each insignia
    assert runs["denier"].seats()["mean_score"].sum() < runs["heuristic"].seats()["mean_score"].sum() - 0.5


def test_every_shipped_variant_changes_the_game():
    variants = [file.stem for file in (SHIPPED / "variants").glob("*.toml")]
    results = [digests(play("assemble", games=300, variants=chosen)) for chosen in [[], *variants]]
    assert len({result[-1] for result in results}) == len(variants) + 1 >= 6


def feature_values(game, feature):
    scales = Scales()
    moves = game.moves()
    scales.weights[feature] = 1
    notes = game.setting.bots.notes
    FEATURES.assess(game.table, game.game.seats[game.seat], game.content, notes, game.seat, moves, scales)
    return [scales.totals[move] for move in range(moves.size)]


@pytest.mark.parametrize("conditions", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_with_nothing_left_to_come_the_prospect_is_the_exact_change_in_score(seed, conditions):
    """The quick appraisal against the rules' own scoring, on decks that need no short cut but that for conditions."""
    rng = random.Random(seed)
    heroes, teams = random_deck(rng, SCORING, wilds=False, conditions=conditions)
    game = Position(3, heroes, teams, **random_settings(rng) | {"rounds": 3})
    for prices in game.setting.bots.notes.prices:
        for field in ("points", "pay"):
            kit.raw(prices)[field] = kit.raw(game.content.prices)[field] * 100
    kit.raw(game.setting.bots.notes.blind_draw)[:] = 0
    while game.seat != kit.NONE:
        prospect, missed = feature_values(game, Feature.PROSPECT), feature_values(game, Feature.CONDITIONS)
        corrected = [value + more for value, more in zip(prospect, missed, strict=True)]
        assert corrected == pytest.approx(feature_values(game, Feature.POINTS))
        assert conditions or not any(missed)
        game.play(*rng.choice(game.legal()))


def test_a_hero_that_switches_a_team_mate_off_costs_what_that_would_pay():
    heroes = [
        {"name": "Coach", "effect": "multiply", "of": "Speed", "amount": 2, "if": "no Rook"},
        {"name": "Runner", "points": 20, "icons": "Speed"},
        {"name": "Rook", "points": 14},
    ]
    game = Position(2, heroes).offer_all()
    game.give(0, "Coach")
    game.give(0, "Runner")
    game.put_in_row("Rook")
    rook = game.legal().index((Move.RECRUIT, "Rook"))
    assert feature_values(game, Feature.PROSPECT)[rook] == pytest.approx(14)
    assert feature_values(game, Feature.CONDITIONS)[rook] == pytest.approx(-20)


def test_classic_plays_the_games_of_the_first_releases_heuristic():
    released = play(ROOT / "tests/released/822d40f/games/assemble", players=4, games=2000)
    assert digests(play("assemble", players=4, games=2000, strategies="classic")) == digests(released)


@pytest.mark.parametrize("seed", range(8))
def test_an_imagined_game_fits_what_the_seat_knows(seed):
    rng = random.Random(seed)
    game = Position(rng.randint(2, 4), deal=seed, **random_settings(rng) | {"rounds": 5})
    differed = 0
    while game.seat != kit.NONE:
        imagined = State()
        mine = game.game.seats[game.seat]
        GAME.imagine(game.table, mine, game.content, game.seat, kit.Rng(key=rng.getrandbits(60)), imagined)
        assert kit.raw(imagined.table) == kit.raw(game.table)
        assert kit.raw(imagined.seats[game.seat]) == kit.raw(mine)
        piles = [
            imagined.hidden.deck,
            game.table.row,
            game.table.discards,
            *(seat.team.faces for seat in imagined.seats),
        ]
        assert sorted(name for pile in piles for name in game.named(pile)) == sorted(game.names)
        assert [seat.hand.size for seat in imagined.seats] == [seat.hand.size for seat in game.game.seats]
        differed += game.named(imagined.hidden.deck) != game.named(game.deck)
        game.play(*rng.choice(game.legal()))
    assert differed > 5


def test_no_view_shows_a_rivals_hidden_heroes():
    games = [Position(3), Position(3)]
    for game, hidden in zip(games, ("Gigawatt", "Abacus"), strict=True):
        game.give(1, hidden)
        game.offer_all()
    views = [(kit.raw(game.table).tobytes(), kit.raw(game.game.seats[0]).tobytes()) for game in games]
    assert views[0] == views[1]
