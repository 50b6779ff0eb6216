"""Playing options out for a learned bot: what it shows, that it gives nothing away, and that it leaves no trace."""

import random

import pytest

import evenhand
from analyses.service.bouts import Bout
from analyses.service.loaded_game import LoadedGame
from analyses.service.service import Service
from analyses.service.specs import Execution
from simulator.engine.referee import reset
from simulator.kit import NONE, Result, World, raw
from simulator.kit.sights import join, key_of
from simulator.language.machine import playing
from simulator.language.machine.glancing import glance
from simulator.language.machine.outcomes import foresee
from simulator.language.machine.records import State
from simulator.language.machine.run import answer
from simulator.language.sequels import sites_with_sequels
from strategies.learned import LEARNED
from tests.language.sample import write_game
from tests.language.test_trials import TRIALS
from tests.support import play, set_up_for

CARDS = "name,copies,age,kind\nAnt,4,1,small\nBee,4,2,small\nCat,4,3,large\nDog,4,4,large\n"
RULES = """players: 2
cards: cards.csv
the table has:
  deck, {deck}
  row, face up
each player has:
  hand, {hand}
  catch, face up
  guess, {guess}from 0 to 9
  points, from 0
play:
  put an Ant and a Bee into seat 1's hand; put an Ant into row
  shuffle all cards into deck
  seat 2: draw 2 cards; set your guess to a random number from 0 to 9
  seat 1:
    play a card from your hand to your catch
    if row is not empty:
      {sequel}
  seat 1 chooses a number from 1 to 2
winner: most points
"""
HIDDEN = {"deck": "face down", "hand": "private", "guess": "private, "}
SEEDS = range(10, 16)
OPEN = {"deck": "face up", "hand": "face up", "guess": ""}


def started(folder, seed, players=2):
    content = LoadedGame.open(folder)[0].build(players).content
    state, world = State(), World(glanced=True)
    reset(world, players, seed)
    playing.setup(state, content, world)
    return state, content, world


def inputs_of(state, content):
    """Those of playing the Ant, and those of playing the Bee."""
    foresee(state, content, 0)
    glance(state, content, 0)
    sight = raw(state.table.sight)
    inputs = list(zip(sight["keys"].tolist(), sight["values"].tolist(), strict=True))
    return [dict(inputs[sight["ends"][move] : sight["ends"][move + 1]]) for move in range(2)]


def shown(sequel, seed=1, facings=HIDDEN):
    state, content, _ = started(write_game(RULES.format(sequel=sequel, **facings), CARDS), seed)
    return inputs_of(state, content)


def final_score(state, content, world):
    """After playing the Ant."""
    answer(state, content, world, 0, 0)
    result = Result()
    playing.finish(state, content, world, result)
    return result.scores[0]


def points_for_the_ant(sequel, seed):
    return final_score(*started(write_game(RULES.format(sequel=sequel, **OPEN), CARDS), seed))


def change_in(sort, name, whose=1):
    return join(join(key_of("afterwards"), key_of(sort, name)), whose)


def test_it_is_shown_what_each_option_would_score():
    ant, bee = shown("if row has a card with the same age as it, gain 3 points")
    assert ant[change_in("counter", "points")] == 3
    assert change_in("counter", "points") not in bee


def test_cards_that_it_would_draw_are_counted():
    ant, bee = shown("draw (its age x 2) cards")
    size = join(change_in("pile", "hand"), key_of("size"))
    assert (ant[size], bee[size]) == (1, 3)


def test_it_is_shown_who_would_win_if_the_game_ended():
    ant, bee = shown("seat 2 gains 3 points; gain (its age) x 2 points; end the game")
    assert join(key_of("wins at once"), False) in ant
    assert join(key_of("wins at once"), True) in bee


@pytest.mark.parametrize(
    "sequel",
    [
        "gain points equal to the age of the top card of deck",
        "move the top card of deck to row; gain points equal to the total age of row",
        "draw 1 card; gain 1 point for each large card in your hand",
        "draw 2 cards; move all large cards from your hand to row; gain 1 point for each card in row",
        "if seat 2 has a Dog in hand, gain 1 point",
        "gain points equal to the number of different kinds in seat 2's hand",
        "gain points equal to seat 2's guess",
    ],
)
def test_it_is_shown_nothing_that_hangs_on_a_secret(sequel):
    """With everything face up, it is shown just what then happens."""
    hidden = [shown(sequel, seed) for seed in SEEDS]
    assert all(inputs == hidden[0] for inputs in hidden)
    foreseen = [shown(sequel, seed, OPEN)[0].get(change_in("counter", "points"), 0) for seed in SEEDS]
    assert foreseen == [points_for_the_ant(sequel, seed) for seed in SEEDS]
    assert len(set(foreseen)) > 1


@pytest.mark.parametrize(("looking", "is_known"), [("look at", True), ("seat 2 looks at", False)])
def test_it_goes_by_the_top_of_the_deck_once_it_has_looked_at_it(looking, is_known):
    rules = RULES.format(sequel="draw 1 card; gain points equal to its age", **HIDDEN)
    folder = write_game(rules.replace("    play a card", f"    {looking} the top card of deck\n    play a card"), CARDS)
    for seed in SEEDS:
        state, content, world = started(folder, seed)
        foreseen = inputs_of(state, content)[0].get(change_in("counter", "points"))
        assert foreseen == (final_score(state, content, world) if is_known else None)


@pytest.mark.parametrize("name", ["scopa", "pickomino", "flip-seven", "parade"])
def test_a_game_goes_on_just_as_if_nothing_had_been_played_out(name):
    def story(glances):
        players = LoadedGame.open(TRIALS[name])[0].game.players[0]
        state, content, world = started(TRIALS[name], 1, players)
        choices, told = random.Random(1), []
        while (seat := playing.to_move(state)) != NONE and len(told) < 40:
            if glances:
                foresee(state, content, seat)
            told.append((seat, raw(state.table.options)[: state.table.size].tolist()))
            answer(state, content, world, seat, choices.randrange(state.table.size))
        result, steps = Result(), state.hidden.foresight.steps
        state.hidden.foresight.steps = 0
        playing.finish(state, content, world, result)
        return told, raw(result).tobytes(), raw(world).tobytes(), steps

    *plain, _ = story(glances=False)
    *glanced, steps = story(glances=True)
    assert glanced == plain
    assert steps > 0


def test_only_choices_with_a_sequel_are_played_out():
    def verbs(game):
        program = LoadedGame.open(game)[0].game.program
        return {site.verb for site, has in zip(program.tables.sites, sites_with_sequels(program), strict=True) if has}

    assert verbs("hearts") == set()
    assert "fish with" in verbs(TRIALS["scopa"])


def test_it_learns_to_capture_with_no_help():
    run = play(TRIALS["scopa"], games=1_000, strategies=["learned:0.15", "random"])
    assert LEARNED.looks_ahead(run._results.manifest.strategies[0])
    assert run.strategies()["low"][0] > 0.65
    assert f"scores {run.games()['score_1'][0]}" in evenhand.replay(run.path, 1)  # which is played uncompiled


@pytest.mark.parametrize(("game", "players"), [("love-letter", 3), ("the-game", 2), ("yacht", 1)])
def test_a_bout_finds_the_better_bot_with_rivals_or_without(game, players):
    with Service(1) as service:
        request = service.request(Execution(store=False))
        table = request.teacher.scenario(set_up_for(game, players, strategies=["learned"]))
        good, poor = table.seated[0], table.loaded.reader().read("random")
        pairs = [(good, poor), (poor, good), (good, good.model_copy(update={"name": "twin"}))]
        bout = Bout(table, request._runner, request.stop)
        found = [bout.is_surely_better(*pair) for pair in pairs]
        assert bout.best_and_stragglers([poor, *pairs[2]], good.model_copy(update={"name": "field"})) == (1, [0])
    assert found == [True, False, False]
