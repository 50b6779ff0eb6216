"""AssassinCon's bots: that they deduce, call, hold back and bluff, and that it pays."""

import shutil

import pytest

from simulator import kit
from simulator.games.assassincon.records import Move, PointsFrom
from strategies.features.assassincon import FEATURES, Feature
from strategies.features.assassincon.deduction import Belief, deduce
from strategies.features.assassincon.doubt import deduce_warily
from strategies.weighing import Scales
from tests.games.assassincon.position import SMALL_BOARD, A, B, C, Position
from tests.support import ROOT, command, command_json, digests, play, rewrite

SHIPPED = ROOT / "configs" / "assassincon"


def run(strategies="heuristic", players=5, games=2000, **options):
    return play("assassincon", players=players, games=games, strategies=strategies, **options)


def ratio(played, of, per):
    games = played.games()
    return games[f"counter_{of}"].sum() / games[f"counter_{per}"].sum()


def share_from_wrong_calls(played):
    points = played.table("breakdowns").filter(breakdown="Points by source, all players together")["per_game"]
    return points[PointsFrom.WRONG_CALLS.value] / points.sum()


def belief_about(game, seat, other, reasoning=deduce):
    belief = Belief()
    reasoning(game.table, game.game.seats[seat], game.content, game.setting.bots.notes, belief)
    return list(belief.seats[other].colours)


def feature_values(game, feature):
    scales = Scales()
    notes = game.setting.bots.notes
    scales.weights[feature] = 1
    FEATURES.assess(game.table, game.game.seats[game.seat], game.content, notes, game.seat, game.moves(), scales)
    return dict(zip(game.legal(), kit.raw(scales.totals).tolist(), strict=False))


def test_before_anyone_moves_every_unseen_colour_is_as_likely():
    game = Position()
    seen = game.colour(0), game.colour(4)
    assert belief_about(game, 0, 1) == [0 if colour in seen else 0.25 for colour in range(6)]


@pytest.mark.parametrize("reasoning", [deduce, deduce_warily], ids=["trusting", "wary"])
def test_a_kill_narrows_the_killer_down_to_the_pawns_that_could_have_made_it(reasoning):
    game = Position(6).kill(2)
    belief = belief_about(game, 0, 2, reasoning)
    assert belief[game.colour(1)] + belief[game.colour(2)] == pytest.approx(1)
    # Seat 3 knows the killer, and so the victim too.
    assert belief_about(game, 3, 1, reasoning)[game.colour(1)] == pytest.approx(1)


def test_a_pawn_that_closes_in_is_suspected_more_than_one_that_walks_away_but_less_so_by_a_wary_bot():
    trusting = {}
    wary = {}
    for letter in (A, C):  # from the Balcony, C leads to the Sniper Booth, which covers the Main Stage
        game = Position(6)
        game.put(0, "Main Stage")
        game.put(2, "Balcony")
        game.plan({0: (Move.PLAY, C), 2: (Move.PLAY, letter)}).decide()
        trusting[letter] = belief_about(game, 0, 1)[game.colour(2)]
        wary[letter] = belief_about(game, 0, 1, deduce_warily)[game.colour(2)]
    assert trusting[C] > 2 * trusting[A]
    assert 1 < wary[C] / wary[A] < trusting[C] / trusting[A]


def test_where_nobody_chases_doubt_saves_wrong_calls(tmp_path):
    wanderer = tmp_path / "wanderer.toml"
    wanderer.write_text("[weights]\nwhim = 1\nstriking = 1\ncalling = -100\n", encoding="utf-8")
    trusting = shutil.copy(SHIPPED / "strategies" / "heuristic.toml", tmp_path / "trusting.toml")
    trusting.write_text(trusting.read_text(encoding="utf-8").replace("wary_", ""), encoding="utf-8")
    wary, trusting = (run([bot, str(wanderer)], games=1000) for bot in ("heuristic", str(trusting)))
    assert ratio(wary, "calls", "rounds") < 0.7 * ratio(trusting, "calls", "rounds")
    assert wary.strategies()["low"][0] > trusting.strategies()["high"][0]


@pytest.mark.parametrize("players", [4, 5, 6])
def test_most_heuristic_rounds_last_several_turns_and_most_points_are_not_for_wrong_calls(players):
    first_rounds = run(players=players, edits={"rules.max_rounds": 1}).games()
    assert (first_rounds["counter_turns"] >= 3).mean() > 0.7
    played = run(players=players)
    assert ratio(played, "turns", "rounds") > 3.5
    assert share_from_wrong_calls(played) < 0.46


def test_a_search_that_is_far_behind_does_not_call_blind_to_put_off_the_end():
    """Looking only 12 moves ahead, it stalls some of these games."""
    played = run(["search:200", "heuristic"], games=40, edits={"rules.max_rounds": 25})
    assert played.summary()["results"][0]["unfinished"] == 0


def test_a_kill_in_a_crowd_gives_less_away():
    alone, crowd = Position(6).meet(0, 1), Position(6).meet(0, 1, 3, 4)
    alone, crowd = (feature_values(game, Feature.GIVEAWAY)[Move.STRIKE, kit.NONE] for game in (alone, crowd))
    assert alone > 1.5 * crowd > 0


def test_the_chance_of_reaching_the_target_is_worked_out_from_the_board():
    game = Position()
    game.put(0, "Balcony")
    game.put(4, "Main Stage")  # it leads to the Dealers' Hall or the West Escalator, or has a stop
    reach = feature_values(game, Feature.REACH)
    assert [reach[Move.PLAY, letter] for letter in (A, B, C)] == pytest.approx([0, 1 / 3, 2 / 3])


@pytest.mark.parametrize("players", [4, 5, 6])
@pytest.mark.parametrize("rival", ["random", "unsuspecting"])
def test_a_lone_heuristic_wins_twice_its_share_against_bots_that_do_not_deduce(rival, players):
    """With the Lead picking among calls, which is a further use of deduction."""
    assert run(["heuristic", rival], players, variants=["lead-picks"]).strategies()["low"][0] > 2 / players


@pytest.mark.parametrize("players", [4, 5, 6])
@pytest.mark.parametrize("rival", ["random", "unsuspecting"])
def test_a_lone_heuristic_wins_nearly_twice_its_share_when_chance_picks_among_calls(rival, players):
    assert run(["heuristic", rival], players).strategies()["low"][0] > 1.8 / players


@pytest.mark.parametrize("players", [4, 5, 6])
def test_the_heuristic_calls_guards_and_is_right_twice_as_often_as_a_blind_guess(players):
    played = run(players=players)
    calls = played.table("breakdowns").filter(breakdown="Calls, by how many colours a blind guess would choose from")
    blind = sum(made / int(row.split()[0]) for row, made in calls.select("row", "per_game").rows())
    assert ratio(played, "right_calls", "calls") > 2 * blind / calls["per_game"].sum()
    assert ratio(played, "calls", "rounds") > 0.5


def test_bluffing_draws_calls_on_eliminated_players(tmp_path):
    """Among `cautious` bots, whose rounds last long enough for an eliminated player to be seen moving."""
    honest = shutil.copy(SHIPPED / "strategies" / "cautious.toml", tmp_path / "honest.toml")
    rewrite(honest, "bluff = 2", "bluff = 0")
    bluffing, honest = (ratio(run(bots, games=8000), "bluffed_calls", "kills") for bots in ("cautious", str(honest)))
    assert bluffing > 1.08 * honest


def test_each_style_plays_as_its_name_says():
    runs = {name: run(name) for name in ("heuristic", "cautious", "reckless", "patient", "hasty")}
    struck = {name: ratio(played, "kills", "chances") for name, played in runs.items()}
    assert struck["patient"] < 0.5 < struck["heuristic"] < struck["reckless"] == 1
    assert ratio(runs["cautious"], "right_calls", "calls") > ratio(runs["heuristic"], "right_calls", "calls") + 0.08
    turns = {name: ratio(played, "turns", "rounds") for name, played in runs.items()}
    assert turns["hasty"] + 1 < turns["heuristic"] < turns["cautious"] - 1


@pytest.mark.parametrize("strategy", ["heuristic", "reckless"])
@pytest.mark.parametrize("players", [4, 5, 6])
def test_no_seat_has_an_edge_though_strikes_go_round_from_the_lead(players, strategy):
    assert run(strategy, players, games=20_000).seats()["verdict"].to_list() == ["negligible"] * players


def test_a_planted_starting_room_tops_the_table():
    """Every move from the Balcony is into a room that covers the whole board."""
    rooms = [name for name in Position().names if name != "Sniper Booth"]
    edits = {"board.Sniper Booth.covers": " + ".join(rooms), "rules.guards": False, "rules.winning_score": 1}
    edits |= {"board.Balcony.a": "Sniper Booth", "board.Balcony.b": "Sniper Booth", "board.Sniper Booth.a": "stop"}
    cards = run(variants=[str(SMALL_BOARD)], edits=edits).cards()
    assert cards.select("card", "verdict").row(0) == ("Balcony", "matters")


def test_every_shipped_variant_but_fair_hearing_changes_the_game():
    variants = [file.stem for file in (SHIPPED / "variants").glob("*.toml")]
    results = {variant: digests(run(games=200, variants=variant))[-1] for variant in variants}
    assert results["fair-hearing"] == digests(run(games=200))[-1]
    assert len(set(results.values())) == len(variants) >= 6


def test_the_report_draws_the_board_and_a_game_can_be_replayed(tmp_path):
    played = run(games=300, out=tmp_path / "run", write_report=True)
    page = (played.path / "report.html").read_text(encoding="utf-8")
    assert all(words in page for words in ["stand-in", "First Lead", "Sniper Booth", "Guards calls a round"])
    story = command("replay", played.path, "--game", 1)
    assert story.exit_code == 0
    assert all(words in story.stdout for words in ["is the Lead Assassin", "calls Guards on", "is a Dummy"])


def test_a_comparison_shows_that_picking_among_calls_gives_the_first_lead_an_edge():
    options = ["--players", 5, "--games", 8000, "--workers", 1]
    (result,) = command_json("compare", "assassincon", "--variant", "lead-picks", *options)["results"]
    assert result["seats"][4]["change"]["high"] < 0 < result["seats"][0]["change"]["low"]
