"""The stepped game of the Python API."""

import json

import pytest

import evenhand
from analyses.service.narrator import Narrator
from analyses.service.service import Service
from analyses.service.specs import Execution
from evenhand.kit import batch_bot
from tests.conftest import SHIPPED_GAMES
from tests.support import play, rewrite, set_up_for


def played_out(game):
    while not game.over:
        game.play()
    return game


def all_of(game):
    return game.to_move, game.moves(), game.view(), game.history(), game.history(everything=True), game.result()


def assert_is_the_replay(game, narrator):
    narrator.play()
    assert [line["text"] for line in game.history(everything=True)] == [
        each.text for each in narrator.lines if each.text
    ]
    assert [finish["rank"] for finish in game.result()["seats"]] == list(narrator.result.ranks)[: game.players]


@pytest.mark.parametrize("game", SHIPPED_GAMES)
def test_every_game_can_be_played_advised_and_undone(game):
    game = evenhand.start(game, seed=1, seat=2)
    first = all_of(game)
    made = 0
    while not game.over and made < 3:
        assert game.to_move == 2
        assert len(game.moves()) > 1
        assert game.advice() == game.advice()
        game.play(game.advice()["number"])
        made += 1
    json.dumps([all_of(game), game.view(everything=True), game.cards])
    assert [game.undo() for _ in range(made + 1)] == [True] * made + [False]
    assert all_of(game) == first


@pytest.mark.parametrize(("game", "players"), [("love-letter", 3), ("goofspiel", 2), ("assemble", 2), ("pig", 2)])
def test_following_the_advice_plays_the_first_game_of_a_run_even_after_undoing(game, players):
    stepped = evenhand.start(game, players=players, seed=5)
    stepped.play(len(stepped.moves()))
    stepped.undo()
    with Service(workers=1) as service:
        teacher = service.request(Execution(store=False)).teacher
        scenario = teacher.scenario(set_up_for(game, players, seed=5, fixed_seats=True))
    assert_is_the_replay(played_out(stepped), Narrator(scenario, players, 1))


def test_a_search_is_a_rival_and_an_adviser_and_plays_as_in_a_run():
    game = evenhand.start("tic-tac-toe", strategies="search:20", seed=3)
    assert "promise" in game.advice()["options"][0]["reasons"]
    assert_is_the_replay(played_out(game), Narrator(set_up_for("tic-tac-toe", seed=3, strategies=["search:20"]), 2, 1))


def test_a_python_bot_is_a_rival():
    @batch_bot
    def last(views):
        return views.legal.sum(axis=1) - 1

    game = evenhand.start("tic-tac-toe", strategies=["random", last])
    game.play(1)
    assert game.history()[-1]["text"] == "Seat 2 marks the bottom right square."


def test_the_advisers_habits_do_not_limit_a_person():
    game = evenhand.start("pig", strategies="heuristic without roll", seed=1)
    assert [move["text"] for move in game.moves()] == ["rolls", "holds"]
    assert (game.advice()["number"], game.advice()["why"]) == (2, "Its habits leave it no other move.")


def test_each_sitting_is_a_new_deal_that_its_seed_repeats():
    games = [evenhand.start("kuhn-poker") for _ in range(4)]
    assert len({game.seed for game in games}) > 1
    assert all_of(evenhand.start("kuhn-poker", seed=games[0].seed)) == all_of(games[0])


def test_a_stored_game_can_be_stepped_through_and_taken_over():
    run = play("pig", games=10, strategies=["random", "heuristic"], seed=7)
    game = evenhand.start(run.path, number=4, seat=None)
    assert game.strategies == ["heuristic", "random"]
    game.play()
    game.play()
    assert game.undo()
    game.sit(2)
    assert (game.seat, game.to_move) == (2, 2)
    row = run.games().row(3, named=True)
    assert [finish["score"] for finish in played_out(game).result()["seats"]] == [row["score_1"], row["score_2"]]
    with pytest.raises(evenhand.InputError, match="has that run's rules"):
        evenhand.start(run, number=4, seed=1)
    with pytest.raises(evenhand.InputError, match="numbered 1 to 10"):
        evenhand.start(run, number=11)


def test_a_designers_python_game_is_readable_with_nothing_written():
    game = evenhand.start(evenhand.new("own"), players=3, seed=1)
    game.play(1)
    view = game.view()
    assert [(each["name"], each["seat"], len(each["cards"])) for each in view["piles"]] == [
        ("played", None, 3),
        ("hand", 1, 3),
    ]
    assert set(view["piles"][1]["cards"]) <= set(game.cards)
    assert [fact["seat"] for fact in view["facts"] if fact["name"] == "scores"] == [1, 2, 3]
    assert game.history()[-1]["text"].startswith("Seat 3 moves. Turn: 3.")
    assert [each["seat"] for each in game.view(everything=True)["piles"]] == [None, 1, 2, 3, None]


def test_a_rule_that_fails_names_its_line_and_leaves_the_game_where_it_was():
    folder = evenhand.new("own")
    rewrite(folder / "rules.py", "    table.turn += 1\n", "    table.turn += 1 // (table.turn - 1) ** 2\n")
    game = evenhand.start(folder, seed=1)
    before = all_of(game)
    with pytest.raises(evenhand.RunError, match=r"ZeroDivisionError in .*rules.py"):
        game.play(1)
    assert all_of(game) == before


def test_what_cannot_be_done_is_refused_in_words():
    with pytest.raises(evenhand.InputError, match="the seats are 1 to 2"):
        evenhand.start("pig", seat=0)
    game = evenhand.start("kuhn-poker", seed=1)
    for move in (0, 3, -1, "1", 1.0):
        with pytest.raises(evenhand.InputError, match="The moves are 1 to 2"):
            game.play(move)
    with pytest.raises(evenhand.InputError, match="not over"):
        game.log("log.csv")
    with pytest.raises(evenhand.InputError, match="is over"):
        played_out(game).play()
