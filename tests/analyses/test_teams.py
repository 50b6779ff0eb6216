"""Teams, cooperative games, penalty scores, snags and options, on the game in `tests/allies`."""

import itertools
import json
from pathlib import Path

import polars as pl
import pytest

import evenhand
from analyses.measures.results import Results
from analyses.measures.sums import Sums
from reports.report import Report
from simulator.kit import Result
from simulator.kit.contest import Contest
from simulator.storage.parts import encode
from simulator.storage.run_folder import RunFolder
from simulator.storage.totals import Totals
from strategies.search.tree import Mind, judge
from tests.released.test_stored import unpacked
from tests.reports.support import told_every_way
from tests.support import QUIETLY, ROOT, command, play, ready, rewrite

ALLIES = ROOT / "tests/allies"
PARTNERS = {"rules.teams": "0,1,0,1"}
TOGETHER = {"rules.teams": "0,0,0,0", "rules.goal": 9}  # which two dice reach 10 times in 36
GAMES = 6000


@pytest.fixture(autouse=True)
def _no_drawing(monkeypatch):
    """Charts are slow to draw, and other tests look at them."""
    monkeypatch.setattr("reports.render.charts._image", lambda axes: "")


def run(players, edits, games=GAMES, game=ALLIES, **options):
    return play(game, players=players, edits=edits, games=games, **options)


def first(result):
    return result.summary()["results"][0]


def told(result):
    return told_every_way(Report(Results.stored(RunFolder.open(result.path))))


def covers(estimate, exact):
    """With twice the room of a 95% interval."""
    return abs(estimate["value"] - exact) <= estimate["high"] - estimate["low"]


def with_rules(edits, lowest_wins=False):
    """A copy whose own settings are these, for commands that set other versions against it."""
    game = evenhand.init(ALLIES, "allies")
    values = {key.removeprefix("rules."): json.dumps(value) for key, value in edits.items()}
    rules = "".join(f"{key} = {value}\n" for key, value in values.items())
    rewrite(game / "game.toml", "[sheets.cards]", f"[rules]\n{rules}\n[sheets.cards]")
    rewrite(game / "rules.py", "LOWEST_WINS = False", f"LOWEST_WINS = {lowest_wins}")
    return game


def test_each_seat_of_a_team_has_its_whole_win_and_teams_that_draw_have_half():
    result = run(4, PARTNERS)
    games = result.games()
    gap = games["score_1"] - games["score_2"]
    assert games["share_1"].to_list() == games["share_3"].to_list() == ((gap.sign() + 1) / 2).to_list()
    assert games["margin"].to_list() == gap.abs().to_list()
    seats = result.seats()
    assert seats["win_share"].to_list() == pytest.approx([games[f"share_{seat}"].mean() for seat in (1, 2, 3, 4)])
    assert seats["fair", "team"].rows() == [(0.5, 1), (0.5, 2), (0.5, 1), (0.5, 2)]
    shape = first(result)["shape"]
    assert shape["shared_win"]["value"] == pytest.approx((gap == 0).mean())
    assert (shape["tiebreak"]["value"], shape["halfway"]["value"], shape["lead_changes"]["value"]) == (0, 1, 0)
    assert set(result.table("matchups").filter(side="North")["against"]) == {"East", "West"}
    assert "The team of seats 1 and 3 wins" in told(result)
    assert evenhand.replay(result, games.filter(gap < 0)["game"][0]).endswith("Seats 2 and 4 win as a team.")
    assert evenhand.replay(result, games.filter(gap == 0)["game"][0]).endswith("Seats 1, 2, 3 and 4 share the win.")


def test_with_teams_of_two_sizes_like_bots_are_still_even():
    result = run(3, PARTNERS, strategies=["heuristic", "random"])  # with no wage, moves do nothing
    assert set(result.seats()["verdict"]) == {"matters"}
    assert set(result.strategies()["verdict"]) == {"negligible"}


@pytest.mark.parametrize(
    ("players", "edits", "exact"),
    [(2, TOGETHER, (15 - 21) / 36), (4, PARTNERS, -(146 + 140) / 2 / 1296)],
    ids=["cooperative", "teams"],
)
def test_an_experiment_measures_the_wins_of_the_subjects_side(players, edits, exact):
    """Not working costs a point. Two pairs of dice tie 146 times in 1,296, and the first is one ahead 140 times."""
    result = run(players, edits | {"rules.wage": 1}, actions=["work"])
    assert covers(result.summary()["experiments"][0]["change"], exact)


def test_a_tournament_of_teams_is_judged_against_a_teams_share():
    edits = PARTNERS | {"rules.wage": 1}
    result = evenhand.tournament(ALLIES, players=4, edits=edits, games=2000, ladder=[], **QUIETLY)
    assert set(result.table("matches")["fair"]) == {0.5}
    assert "50 is fair" in told(result)


def test_a_cooperative_game_has_a_win_rate_and_no_verdict_on_it():
    result = run(2, TOGETHER)
    found = first(result)
    games = result.games()
    assert found["win_rate"]["value"] == pytest.approx((games["score_1"] >= 9).mean())
    assert found["win_rate"]["value"] == pytest.approx(games["share_2"].mean())
    assert covers(found["win_rate"], 10 / 36)
    assert {row["verdict"] for row in found["seats"] + found["strategies"]} == {None}
    assert not {"shared_win", "tiebreak", "halfway", "lead_changes"} & set(found["shape"])
    assert [finding["kind"] for finding in result.summary()["findings"] if finding["topic"] == "seats"] == ["answer"]
    text = told(result)
    assert "The players win" in text
    assert not any(word in text for word in ("fair", "margin", "won by"))
    assert evenhand.replay(result, games.filter(rank_1=2)["game"][0]).endswith("The game is lost.")


@pytest.mark.parametrize(("wanted", "status"), [("20,35", "met"), ("40,60", "missed"), ("27.8,60", "undecided")])
def test_a_win_rate_is_judged_against_its_target(wanted, status):
    result = run(2, TOGETHER | {"targets.win_rate": wanted, "targets.ties": 5})
    assert result.table("targets")["target", "status"].rows() == [("win_rate", status)]
    assert result.missed == (status == "missed")


def test_a_cards_effect_in_a_solo_game_is_on_its_win_rate():
    cards = first(run(1, TOGETHER | {"rules.goal": 5, "cards.Elk.points": 3}))["cards"]
    assert cards[0]["card"] == "Elk"
    assert covers(cards[0]["effect"], 5 / 6 - (5 / 6 + 4 * 2 / 6) / 5)


def test_no_card_is_called_fine_in_a_game_that_is_always_lost():
    assert set(run(1, TOGETHER).cards()["tier"]) == {"Not rated"}


def test_a_game_played_for_a_score_claims_nothing_about_wins():
    result = run(1, {})
    found = first(result)
    assert covers(found["shape"]["score"], 3.5)
    assert found["win_rate"] is found["seats"][0]["win_share"]["value"] is None
    assert set(result.cards()["tier"]) == {"Not rated"}
    assert {finding["kind"] for finding in result.summary()["findings"]} == {"answer", "note"}
    assert "fair" not in told(result)


def test_comparing_and_sweeping_a_cooperative_game_follow_its_win_rate():
    game = with_rules(TOGETHER)
    options = {"players": 2, "games": GAMES, **QUIETLY}
    compared = evenhand.compare(game, edits={"rules.goal": 8}, **options)
    moved = first(compared)["shape"][0]
    assert (moved["measure"], covers(moved["change"], 5 / 36)) == ("win_rate", True)
    assert (compared.summary()["fairest"], first(compared)["seats"]) == ([], [])
    assert "the win rate goes from" in told(compared)
    unjudged = evenhand.sweep(game, knobs="rules.goal=7..9", **options)
    assert (unjudged.summary()["fits"], "Fits" in told(unjudged)) == ([], False)
    judged = evenhand.sweep(game, knobs="rules.goal=7..9", edits={"targets.win_rate": "35,50"}, **options)
    assert judged.summary()["fits"] == [{"players": 2, "values": ["8"]}]
    assert "keep the win rate from 35 to 50 in 100: 8." in told(judged)


def test_suggesting_and_tuning_aim_at_a_cooperative_games_win_rate():
    options = {"players": 2, "games": 2000, **QUIETLY}
    suggested = evenhand.suggest(
        ALLIES, knobs="rules.goal=7..10", edits=TOGETHER | {"targets.win_rate": "50,65"}, **options
    )
    assert suggested.summary()["edits"] == [{"key": "rules.goal", "from": 9, "to": 7}]
    tuned = evenhand.tune(ALLIES, edits=TOGETHER | {"rules.wage": -1}, features="effort", rounds=3, **options)
    after, before = first(tuned)["strategies"]
    assert covers(after["win_share"], 10 / 36)
    assert covers(before["win_share"], 3 / 36)
    assert "fair" not in told(tuned)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["tournament", "--set", "rules.teams=0,0,0,0"], 2, "nobody has a rival"),
        (["tune", "--set", "rules.teams=0,0,0,0", "--against", "random"], 2, "nobody has a rival"),
        (["suggest", "--players", 1, "--knob", "rules.goal=1..2"], 2, "no target applies"),
        (["run", "--players", 1, "--card", "Ant"], 2, "an experiment measures wins"),
        (["run", "--players", 1, "--precision", 1], 2, "this is in wins"),
        (["run", "--set", "targets.win_rate=60,40"], 2, "as in win_rate = [40, 60]"),
        (["run", "--players", 2, "--set", "rules.teams=0,2"], 2, "from 0 with no gaps"),
        (["run", "--players", 3, "--set", "rules.teams=0,1"], 2, "Give each seat a team"),
        (["run", "--players", 2, "--set", "rules.teams=0,0", "--set", "rules.sets_ranks=0"], 1, "every seat's rank"),
        (["run", "--players", 2, "--set", "rules.teams=0,0", "--set", "rules.sets_ranks=2"], 1, "different ranks"),
    ],
)
def test_what_makes_no_sense_is_refused(words, status, message):
    result = command(words[0], ALLIES, *words[1:], "--games", 10, "--workers", 1)
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_a_playtest_log_names_a_whole_team_by_one_of_its_seats():
    Path("log.csv").write_text("players,winner\n4,3\n4,3\n4,1\n4,2\n")
    summary = json.loads(command("report", run(4, PARTNERS).path, "--playtests", "log.csv", "--json").stdout)
    assert [row["played"]["value"] for row in summary["playtests"]] == [0.75, 0.25, 0.75, 0.25]


def test_where_the_lowest_score_wins_the_margin_is_the_runner_ups_score_less_the_winners():
    result = run(3, {}, game=with_rules({}, lowest_wins=True))
    games = result.games()
    ordered = [sorted(scores) for scores in games["score_1", "score_2", "score_3"].rows()]
    assert games["margin"].to_list() == [second - least for least, second, _ in ordered]
    assert first(result)["shape"]["halfway"]["value"] == 1
    assert "lower is better" in told(result)


def rewards(scores, ranks=(), **contest):
    """What a search makes of a game that is over or, with no ranks, cut short."""
    mind = Mind()
    mind.world.contest = Contest(**contest)
    judge(mind, Result(scores=scores, ranks=list(ranks)), len(scores), bool(ranks), 5)
    return list(mind.rewards)[: len(scores)]


def test_a_search_is_rewarded_for_its_teams_win_and_in_the_direction_that_scores_point():
    assert rewards([9, 4, 9, 4], [1, 2, 1, 2], teams=2, team=[0, 1, 0, 1]) == [0.875, 0.125, 0.875, 0.125]
    assert rewards([4, 4, 4, 4], [1, 1, 1, 1], teams=2, team=[0, 1, 0, 1]) == [0.5] * 4
    assert rewards([9, 4], lowest_wins=True) == [0.25, 0.75]
    assert rewards([9, 4], [2, 1], lowest_wins=True) == [0.125, 0.875]
    assert rewards([3], [1], lowest_wins=True) > rewards([8], [1], lowest_wins=True)
    endings = [rewards([score] * 2, [rank] * 2, teams=1)[1] for rank in (2, 1) for score in (-50, 0, 50)]
    assert all(worse < better for worse, better in itertools.pairwise(endings))


def test_a_search_does_not_hinder_its_team_mate():
    result = run(4, PARTNERS | {"rules.wage": 9}, games=2, strategies=["search:12:random"], debug=True)
    assert result.games()["score_1", "score_2"].min_horizontal().min() >= 2 + 2 * 9


def snags_by_the_dice(result):
    """With one player and no wage, the score is the die."""
    by_face = result.games().group_by("score_1").agg(pl.len(), pl.min("game"))
    return {f"the die shows {face}": (games, game) for face, games, game in by_face.rows()}


@pytest.mark.parametrize("options", [{"batch_size": 7}, {"debug": True}], ids=["small batches", "pausing"])
def test_snags_are_counted_once_a_game_however_it_is_played(options):
    result = run(1, {"rules.snags": 2}, games=60, **options)
    expected = snags_by_the_dice(result)
    found = {snag["text"]: (snag["games"], snag["first_game"]) for snag in first(result)["snags"]}
    assert found == {text: expected[text] for text in ("the die shows 1", "the die shows 2")}


def test_a_batch_has_its_own_snags():
    loaded, lineup = ready(ALLIES, 1, edits={"rules.snags": 1})
    games = run(1, {}, games=100).games().filter(pl.col("game") > 40, score_1=1)
    assert loaded.kernel().play(lineup.input, 40, 60).snags == {0: (len(games), games["game"][0])}


def test_a_run_in_which_no_game_ends_opens_with_five_snags_and_counts_the_rest():
    result = run(2, {"rules.snags": 6, "rules.max_moves": 1}, games=600, out="out")
    snags = first(result)["snags"]
    assert sum(snag["games"] for snag in snags) == first(result)["unfinished"] == 600
    top = snags[0]
    warning = f"{top['text']}. This happened in {top['games']} of 600 two-player games. "
    warning += f"To see the first: evenhand replay out --players 2 --game {top['first_game']}"
    assert (result.findings()[0], result.findings()[5]) == (warning, "1 more thing went amiss in some games.")
    assert told(result).count(warning) == 2


def test_a_variants_snag_is_replayed_from_its_own_folder():
    result = evenhand.compare(ALLIES, players=1, games=60, edits={"rules.snags": 1}, out="out", **QUIETLY)
    warning, _, replay = result.findings()[0].partition("evenhand ")
    assert warning.startswith("With rules.snags=1: the die shows 1. This happened in")
    assert "(heuristic) scores 1\n" in command(*(word.strip("\"'") for word in replay.split())).stdout


@pytest.mark.parametrize("debug", [False, True], ids=["plain", "pausing"])
def test_options_are_counted_before_habits_narrow_them(debug):
    found = first(run(3, {}, games=10, strategies=["idle"], debug=debug))
    assert found["options"] == found["shape"]["options"]["value"] == 7 / 3


def test_a_run_that_was_stored_without_options_has_none_even_when_it_is_extended():
    folder, _ = unpacked("python-game")
    assert first(evenhand.open_run(folder))["options"] is None
    loaded, lineup = ready(ALLIES, 2)
    later = encode(loaded.kernel().play(lineup.input, 0, 10), lineup.input, keep_games=False).sums
    assert Sums(Totals().plus(later)).options == 2
    assert Sums(RunFolder.open(folder).shelf(2).totals.plus(later)).options is None


@pytest.mark.parametrize(("flags_dead", "dead"), [(True, ["Ant"]), (False, [])])
def test_a_group_can_decline_to_have_dead_cards(flags_dead, dead):
    cards = evenhand.open_run(run(2, {"rules.flags_dead": flags_dead}, games=500).path).cards()
    assert cards.filter("dead")["card"].to_list() == dead


def test_printed_text_is_a_last_column_where_some_card_has_it():
    result = evenhand.open_run(run(2, {}, games=50).path)
    assert result.cards().columns[-2:] == ["points_too_many", "printed"]
    assert "=Buzz &lt;b&gt;twice&lt;/b&gt;" in told(result)
    assert run(2, {"cards.Bee.printed": ""}, games=50).cards().columns[-1] == "points_too_many"
