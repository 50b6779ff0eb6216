"""The bots of Assassins & Assets, and what a run says about planted cards."""

import pytest

from simulator import kit
from simulator.games.assassins_and_assets.records import Breakdown
from strategies.features.assassins_and_assets import FEATURES
from strategies.weighing import Scales
from tests.games.assassins_and_assets.decks import NAME, SHIPPED
from tests.games.assassins_and_assets.position import TWO, Position
from tests.support import command, digests, play, ready

STYLES = ("heuristic", "aggressor", "turtle", "hit-the-leader", "finish-the-weakest")


def run(strategies="heuristic", players=4, games=600, **options):
    return play(NAME, players=players, games=games, strategies=strategies, **options)


def mean(played, counter):
    return played.games()[f"counter_{counter}"].mean()


def favourites(game, strategy):
    """The moves to which a strategy gives most weight."""
    scales = Scales()
    moves = game.moves()
    kit.copy_into(scales, ready(NAME, 2, [strategy])[1].bots.strategies[0])
    FEATURES.assess(game.table, game.game.seats[game.seat], game.content, game.setting.bots.notes, 0, moves, scales)
    totals = kit.raw(scales.totals)[: moves.size]
    return [move for move, total in zip(game.legal(), totals, strict=True) if total == totals.max()]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_lone_heuristic_wins_twice_its_share_among_random_bots(players):
    assert run(["heuristic", "random"], players, 300).strategies()["low"][0] > 2 / players


def test_with_two_players_twice_its_share_would_be_every_game_and_it_comes_close():
    assert run(["heuristic", "random"], 2).strategies()["low"][0] > 0.98


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_under_one_heuristic_game_in_a_thousand_is_unfinished(players):
    assert run(players=players, games=3000).summary()["results"][0]["unfinished"] < 3


def test_bots_that_only_trade_in_end_as_unfinished_games(tmp_path):
    (tmp_path / "trader.toml").write_text("[weights]\ntrades = 1\nplays = -1\n", encoding="utf-8")
    played = run(str(tmp_path / "trader.toml"), games=20)
    assert (played.summary()["results"][0]["unfinished"], mean(played, "trade_ins")) == (20, 1000)


@pytest.mark.parametrize(
    ("strategy", "seats"), [("heuristic", [1, 2, 3, 4]), ("hit-the-leader", [1, 3]), ("finish-the-weakest", [2, 4])]
)
def test_whom_a_bot_attacks_and_that_equal_targets_tie(strategy, seats):
    game = Position(["Watch"], [TWO, TWO, ["Plain"], TWO, ["Plain"]])
    assert [target for _, _, target in favourites(game, strategy)] == [(seat, "any") for seat in seats]


@pytest.mark.parametrize("strategy", ["heuristic", "hit-the-leader", "finish-the-weakest"])
def test_ties_between_targets_favour_no_seat(strategy):
    """In a game of one turn, Seat 1's rivals differ only by seat. The Assets whose triggers pick a side are cut."""
    edits = {f"assets.The {name}.copies": 0 for name in ("Cartographer", "Gossip", "Mole")} | {"rules.max_turns": 1}
    loaded, table = ready(NAME, 4, [strategy], edits=edits)
    batch = loaded.kernel().play(table.input, 0, 6000)
    attacked = list(batch.world.breakdowns[Breakdown.ATTACKED].rows)[1:4]
    assert 0.9 * max(attacked) < min(attacked)


def test_a_turtle_fortifies_where_an_aggressor_attacks():
    game = Position(["Watch", "Van"]).lay(0, "Safehouse")
    assert [favourites(game, strategy)[0][0] for strategy in ("aggressor", "turtle")] == ["surveil", "shelter"]


@pytest.mark.parametrize("strategy", STYLES)
def test_no_bot_strikes_an_asset_whose_trigger_would_take_its_own_last(strategy):
    game = Position(["Poison"], [["Plain"], ["Martyr", "Plain"]]).face_up(0).face_up(1)
    assert game.kinds() >= {"strike", "end_turn"}
    assert "strike" not in [kind for kind, _, _ in favourites(game, strategy)]
    assert game.strike().play("eliminate", None, (0, 0)).each("out") == [1, 0]


@pytest.mark.parametrize("strategy", STYLES)
def test_no_bot_lays_an_ambush_that_would_put_it_out(strategy):
    game = Position(["Watch", "Poison"], [["Plain"], ["Martyr", "Plain"]]).face_up(0).know(1)
    game.play("surveil", "Watch", (1, 0))
    assert [kind for kind, _, _ in favourites(game, strategy)] == ["pass"]


def test_a_bot_sees_that_one_trigger_would_expose_its_last_asset_for_the_next():
    avenger = {"name": "Avenger", "vulnerable": "Poison", "exposure": "expose", "elimination": "eliminate"}
    game = Position(["Watch", "Poison"], [["Plain"], ["Avenger", "Plain"]], more_assets=[avenger]).know(1)
    game.play("surveil", "Watch", (1, 0))
    assert [kind for kind, _, _ in favourites(game, "aggressor")] == ["pass"]
    game.play("bench", "Poison").play("expose", None, (0, 0)).play("eliminate", None, (0, 0))
    assert game.each("out") == [1, 0]


@pytest.mark.parametrize("case", ["concealed", "housed", "one to spare", "enlists", "last rival falls too"])
def test_a_bot_still_strikes_when_the_trigger_would_not_defeat_it(case):
    heir = {"name": "Heir", "vulnerable": "Poison", "elimination": "enlist"}
    own = {"one to spare": TWO, "enlists": ["Heir"]}.get(case, ["Plain"])
    rival = ["Martyr"] if case == "last rival falls too" else ["Martyr", "Plain"]
    game = Position(["Poison"], [own, rival], more_assets=[heir]).face_up(1)
    if case != "concealed":
        game.face_up(0)
    if case == "housed":
        game.lay(0, "Safehouse", houses=0)
    assert favourites(game, "heuristic") == [("strike", "Poison", (1, 0))]


def test_an_ambush_goes_to_the_asset_with_the_milder_elimination_trigger():
    game = Position(["Watch", "Poison"], [TWO, ["Martyr", "Plain"]]).face_up(0).know(1, 0).know(1, 1)
    assert favourites(game, "heuristic") == [("surveil", "Watch", (1, 1))]


def test_each_style_plays_as_its_name_says():
    runs = {name: run(name) for name in STYLES}
    pace = {name: mean(played, "surveillance") / mean(played, "turns") for name, played in runs.items()}
    assert pace["aggressor"] > 1.1 * pace["turtle"]
    assert mean(runs["aggressor"], "sheltered") == 0
    assert mean(runs["turtle"], "sheltered") > mean(runs["heuristic"], "sheltered") + 0.5
    first_out = [mean(runs[name], "first_out") for name in ("finish-the-weakest", "heuristic", "hit-the-leader")]
    assert first_out[0] + 2 < first_out[1] < first_out[2] - 1


def test_planted_cards_top_their_tables_and_a_useless_one_is_dead():
    edits = {"assets.The Sleeper.elimination": "enlist", "assets.The Sleeper.elimination_amount": 4}
    edits |= {
        "assassins.Burner Phone.effect": "enlist",
        "assassins.Burner Phone.amount": 4,
        "assassins.Spyware.effect": "none",
    }
    cards = run(games=4000, edits=edits).cards()
    assert cards.filter(group="Assets").select("card", "verdict").row(0) == ("The Sleeper", "matters")
    assert cards.filter(group="Assassin cards").select("card", "verdict").row(0) == ("Burner Phone", "matters")
    assert cards.filter(card="Spyware")["dead"].item()


def test_only_the_opening_deal_counts_toward_a_cards_strength():
    cards = run(games=100).cards()
    assert cards.filter(group="Assassin cards")["times_dealt"].sum() <= 100 * 4 * 5


def test_quick_strike_differs_only_below_five_players():
    usual, quick = (digests(run(players=[4, 5, 6], games=100, variants=chosen)) for chosen in ([], ["quick-strike"]))
    assert [first == second for first, second in zip(usual, quick, strict=True)] == [False, True, True]


def test_every_shipped_variant_changes_the_game():
    variants = [file.stem for file in (SHIPPED / "variants").glob("*.toml")]
    results = [digests(run(games=50, variants=chosen)) for chosen in [[], *variants]]
    assert len({result[-1] for result in results}) == len(variants) + 1 >= 5


def test_the_report_gives_minutes_and_a_game_can_be_replayed(tmp_path):
    played = run(games=200, edits={"rules.seconds_per_turn": 45}, out=tmp_path / "run", write_report=True)
    page = (played.path / "report.html").read_text(encoding="utf-8")
    assert all(words in page for words in ["stand-in", "minutes", "Cascades, by depth", "first player is out"])
    story = command("replay", played.path, "--game", 1)
    assert story.exit_code == 0
    assert all(words in story.stdout for words in ["is exposed", "trigger of", "has no Assets, and is out"])
