"""The three small games, through the ordinary pipeline, against answers that are known exactly."""

import polars as pl
import pytest

from simulator import kit
from tests.support import command_json, made_up_game, play, ready

GAMES = 400_000
CLOSE = 4 * 0.5 / GAMES**0.5  # four standard errors of a share


def test_tic_tac_toe():
    run = play("tic-tac-toe", games=GAMES, strategies="random")
    games = run.games()
    (result,) = run.summary()["results"]
    assert (games["share_1"] == 1).mean() == pytest.approx(737 / 1260, abs=CLOSE)
    assert (games["share_2"] == 1).mean() == pytest.approx(121 / 420, abs=CLOSE)
    assert result["shape"]["shared_win"]["value"] == pytest.approx(8 / 63, abs=CLOSE)
    assert result["seats"][0]["win_share"]["value"] == pytest.approx(737 / 1260 + 4 / 63, abs=CLOSE)
    assert result["length"]["mean"] == pytest.approx(3203 / 420, abs=0.01)
    assert [result["length"][key] for key in ("least", "median", "p90", "p99")] == [5, 8, 9, 9]


def test_kuhn_poker():
    run = play("kuhn-poker", games=GAMES, strategies="random")
    first = run.seats().row(0, named=True)
    assert first["win_share"] == pytest.approx(9 / 16, abs=CLOSE)
    assert first["mean_score"] == pytest.approx(1 / 8, abs=0.01)
    by_seat = run.table("cards_by_seat").sort("seat", pl.col("card").replace_strict({"J": 0, "Q": 1, "K": 2}))
    assert by_seat["win_share"].to_list() == pytest.approx([1 / 4, 9 / 16, 7 / 8, 1 / 8, 7 / 16, 3 / 4], abs=2 * CLOSE)
    effects = dict(run.cards().select("card", "effect").rows())
    assert effects == pytest.approx({"J": -5 / 16, "Q": 0, "K": 5 / 16}, abs=CLOSE)
    assert run.cards()["verdict"].to_list() == ["matters", "negligible", "matters"]


@pytest.mark.parametrize(("first", "exact"), [("hold-at-20", 0.534698), ("hold-at-25", 0.543482)])
def test_pig(first, exact):
    bots = ["--strategy", first, "--strategy", "hold-at-20", "--fixed-seats"]
    (result,) = command_json("run", "pig", "--games", 1_000_000, "--workers", 1, *bots)["results"]
    assert result["seats"][0]["win_share"]["value"] == pytest.approx(exact, abs=0.002)


@pytest.mark.parametrize(("banked", "legal"), [(0, ["rolls", "holds"]), (100, ["holds"])])
def test_pig_may_hold_on_nothing_and_must_hold_to_win(banked, legal):
    loaded, table = ready("pig")
    state = loaded.game.state()
    moves = kit.Moves()
    state.table.turn_total = banked
    loaded.game.legal(state.table, state.seats[0], table.components.content, 0, moves)
    assert [loaded.game.describe(moves.actions[at], []) for at in range(moves.size)] == legal


@pytest.mark.parametrize("game", ["pig", "kuhn-poker", "tic-tac-toe"])
def test_each_heuristic_outscores_random(game):
    games = play(game, games=10_000, strategies=["heuristic", "random"]).games()
    lead = (pl.col("score_1") - pl.col("score_2")) * pl.when(strategy_1="heuristic").then(1).otherwise(-1)
    assert games.select(lead.mean() > 5 * lead.std() / pl.len().sqrt()).item()


def test_kuhn_imagines_only_the_cards_that_it_does_not_hold():
    loaded, table = ready("kuhn-poker")
    state = loaded.game.state()
    seen = set()
    state.seats[1].card = 1
    for key in range(20):
        imagined = loaded.game.state()
        loaded.game.imagine(state.table, state.seats[1], table.components.content, 1, kit.Rng(key=key), imagined)
        seen.add((imagined.seats[0].card, imagined.seats[1].card))
    assert seen == {(0, 1), (2, 1)}


def test_scores_of_5_5_3_give_shares_of_a_half_a_half_and_nothing():
    run = play(made_up_game(), games=50)
    assert run.games().select("score_1", "score_2", "score_3").unique().rows() == [(5, 5, 3)]
    assert run.games().select("share_1", "share_2", "share_3").unique().rows() == [(0.5, 0.5, 0)]
    assert run.seats()["win_share"].to_list() == [0.5, 0.5, 0]


def test_a_role_is_reported_like_a_seat():
    run = play(made_up_game(), games=3000, edits={"rules.leader_bonus": 1})
    (role,) = run.summary()["results"][0]["roles"]
    assert (role["role"], role["verdict"]) == ("Leader", "matters")
    assert role["win_share"]["value"] == pytest.approx(2 / 3, abs=0.03)  # it wins unless it is the third seat


def test_blank_cards_have_no_effect_however_unequal_the_seats():
    cards = play(made_up_game(), games=2000).cards()
    assert cards["effect"].abs().max() < 1e-12
