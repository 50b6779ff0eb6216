"""The learned bot, on Pig and Kuhn poker. tests/language/test_learning.py has the text games."""

import shutil
import tomllib

import numpy as np
import pytest

import evenhand
from analyses.measures.luck import Luck
from analyses.service import stamps, training
from analyses.service.loaded_game import LoadedGame
from analyses.service.setbacks import Stage, to_go_back_to
from simulator.engine.rows import Column
from simulator.engine.seating import TRAININGS
from strategies.learned import LEARNED, LearnedSettings
from strategies.learned.tape import Tape
from strategies.learned.update import Lesson, Pupil, _note_margins, _reward
from strategies.learned.variety import Variety, adjust_bonuses, extra_bonus, note_variety
from strategies.learned.weights import Weights, as_text, from_text
from tests.conftest import SHIPPED_GAMES
from tests.strategies import kuhn
from tests.support import QUIETLY, command, command_json, digests, play, rewrite, set_up_for

BRIEFLY = 0.02  # minutes


def networks_of(run):
    return LEARNED.of(run._results.manifest.strategies[0]).networks


@pytest.fixture(scope="module")
def pig(tmp_path_factory):
    """A bot that has learned Pig from nothing."""
    out = tmp_path_factory.mktemp("learned") / "pig"
    return evenhand.learn("pig", minutes=0.1, games=2000, out=out, workers=2)


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    """Each training that is run from here on, with none cached beforehand."""
    seen = []
    run = training.Trainer._run
    monkeypatch.setattr(training, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(
        training.Trainer, "_run", lambda self, schooling, doing: seen.append(schooling) or run(self, schooling, doing)
    )
    return seen


def test_it_learns_to_beat_holding_at_20(pig):
    run = play("pig", games=60_000, strategies=[pig.path / "learned.toml", "hold-at-20"])
    assert run.strategies()["low"][0] > 0.5


def test_its_report_has_a_curve_a_grade_and_its_tastes(pig):
    curve = pig.table("curve").filter(among="learned")["value"]
    assert curve[0] < curve[-1] == pytest.approx(0.5, abs=0.04)
    grades = {(row["bot"], row["against"]): row for row in pig.table("grades").to_dicts()}
    assert grades["learned", "random"]["low"] > 0.9
    assert grades["exploiter", "learned"]["high"] < 0.6
    assert set(pig.table("tastes")["action"]) == {"roll", "hold"}
    assert "The learning curve" in (pig.path / "report.html").read_text("utf-8")
    assert "Made by: evenhand learn pig" in (pig.path / "learned.toml").read_text("utf-8")


def test_training_is_the_same_for_any_workers_and_differs_by_seed(trainings):
    one, two, other = (
        evenhand.learn("pig", minutes=0.005, games=50, write_report=False, against="random", **options)
        for options in ({"workers": 1}, {"workers": 2}, {"workers": 2, "seed": 2})
    )
    assert len(trainings) == 3
    assert networks_of(one) == networks_of(two)
    assert len({*networks_of(one), *networks_of(other)}) == 2 * TRAININGS


def test_an_edited_copy_starts_from_the_shipped_bot_and_is_cached_by_its_content(trainings):
    folder = evenhand.init("pig", "mine")
    bot = f"learned:{BRIEFLY}"
    play(folder, games=50, strategies=bot)
    assert not trainings
    edited = play(folder, games=50, strategies=bot, edits={"rules.goal": 50})
    assert [each.start.networks for each in trainings] == [stamps.shipped_start(LoadedGame.open("pig")[0]).networks]
    rewrite(folder / "game.toml", "goal = 100", "goal = 50  # a shorter game")
    assert networks_of(play(folder, games=50, strategies=bot)) == networks_of(edited)
    assert len(trainings) == 1


def test_a_run_folder_replays_and_resumes_with_its_own_weights(trainings):
    options = {"strategies": f"learned:{BRIEFLY}", "edits": {"rules.goal": 30}}
    whole, half = play("pig", games=400, **options), play("pig", games=200, **options)
    shutil.rmtree("cache")
    assert digests(evenhand.resume(half.path, games=400, **QUIETLY)) == digests(whole)
    assert "times in 100" in evenhand.replay(
        half.path, 300, explain=True
    )  # which plays it uncompiled too, and compares
    assert len(trainings) == 1


def test_each_version_has_a_bot_that_adapted_to_it_and_the_time_is_said_first(trainings):
    result = command("compare", "pig", "--games", 400, "--strategy", f"learned:{BRIEFLY}", "--set", "rules.goal=30")
    assert "will first adapt to each of 2 versions, in about" in result.stderr
    assert [each.scenario.loaded.design.rules.goal for each in trainings] == [100, 30]
    compared = evenhand.open_run("runs/pig-1")
    assert networks_of(compared.run()) != networks_of(compared.run(compared.arms[0]))


def test_a_bot_that_does_not_adapt_plays_every_version_as_it_is(pig, trainings, tmp_path):
    fixed = tmp_path / "fixed.toml"
    fixed.write_text(f"based_on = '{pig.path / 'learned.toml'}'\nadapts = false\n", "utf-8")
    swept = evenhand.sweep("pig", "rules.goal=30,40", games=100, strategies=fixed, **QUIETLY)
    assert not trainings
    assert networks_of(swept.run(swept.arms[0])) == networks_of(pig)


def test_a_harmless_edit_is_not_a_change():
    options = {"games": 20_000, "strategies": "learned:0.05", "edits": {"rules.max_moves": 9000}}
    (result,) = evenhand.compare("pig", **options, **QUIETLY).summary()["results"]
    for seat in result["seats"]:
        assert seat["change"]["low"] < 0 < seat["change"]["high"]


def test_intervals_widen_where_trainings_differ(pig, tmp_path):
    """One of these trainings is swapped for one that knows nothing, which makes seat 1's edge quite another."""
    text = (pig.path / "learned.toml").read_text("utf-8")
    first = tomllib.loads(text)["learned"]["networks"][0]
    blank = Weights(from_text(first).keys, np.zeros_like(from_text(first).rows))
    (tmp_path / "uneven.toml").write_text(text.replace(first, as_text(blank)), "utf-8")
    even, uneven = (
        play("pig", games=20_000, strategies=[file, "hold-at-20"]).strategies().row(0, named=True)
        for file in (pig.path / "learned.toml", tmp_path / "uneven.toml")
    )
    assert even["high"] - even["low"] < 0.06
    assert uneven["high"] - uneven["low"] > 0.3


def test_students_interval_covers_the_mean_over_trainings():
    means = np.random.default_rng(1).normal(0.5, 0.02, (TRAININGS, 4000))
    reach = Luck.of(means, np.full(4000, 1e-6)).reach(1.96)
    assert (abs(means.mean(axis=0) - 0.5) <= reach).mean() == pytest.approx(0.95, abs=0.012)


def test_a_damaged_file_is_refused(pig, tmp_path):
    text = (pig.path / "learned.toml").read_text("utf-8")
    first = tomllib.loads(text)["learned"]["networks"][0]
    (tmp_path / "cut.toml").write_text(text.replace(first, first[: len(first) // 2]), "utf-8")
    with pytest.raises(evenhand.InputError, match=r"cut\.toml.*weights are damaged"):
        play("pig", strategies="cut.toml")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["run", "pig", "--strategy", "learned:soon"], "give the minutes of training"),
        (["learn", "pig", "--minutes", "0"], "give more than 0"),
        (["learn", "pig", "--strategy", "search:5"], "cannot be trained"),
    ],
)
def test_bad_requests_are_refused_before_any_training(words, said, trainings):
    result = command(*words)
    assert (result.exit_code, trainings) == (2, [])
    assert said in result.stderr


def test_a_report_says_how_good_its_bots_are():
    line = command_json("run", "pig", "--games", 2000, "--strategy", "learned")["bots"]["text"]
    assert "against random play" in line
    assert "a bot trained only to beat it wins" in line


def test_a_poor_bot_gets_a_warning(tmp_path):
    (tmp_path / "timid.toml").write_text('based_on = "random"\nnever = ["roll"]\nmistakes = 0.9\n', "utf-8")
    findings = play("pig", games=2000, strategies="timid.toml").findings()
    assert any("little or no better than random play" in finding for finding in findings)
    assert not any("random play" in finding for finding in play("pig", games=2000).findings())


def test_at_kuhn_poker_it_is_harder_to_exploit_than_random_play():
    shipped = stamps.shipped_start(LoadedGame.open("kuhn-poker")[0])
    scenario = set_up_for("kuhn-poker", strategies=["learned"])
    policies = kuhn.policies(scenario.varied(seated=[LEARNED.given(scenario.seated[0], shipped)]))
    assert kuhn.exploitability(dict.fromkeys(policies[0], 0.5)) == pytest.approx(11 / 24)
    assert max(map(kuhn.exploitability, policies)) < 0.35  # it plays for wins, and so bets too often for its chips


@pytest.mark.parametrize("name", SHIPPED_GAMES)
def test_each_shipped_game_has_a_bot_that_knows_it(name):
    """If this fails after an edit, run the command at the top of that file, and copy its learned.toml over it."""
    text = (stamps.SHIPPED / f"{name}.toml").read_text("utf-8")
    shipped = LearnedSettings.model_validate(tomllib.loads(text)["learned"])
    loaded = LoadedGame.open(name)[0]
    assert text.startswith(f"# Made by: evenhand learn {name}")
    assert stamps.shipped_start(loaded) == shipped
    assert (shipped.version, shipped.players) == (stamps.version_hash(loaded), list(loaded.outline.players))


@pytest.mark.parametrize(("wins", "kept"), [([500, 560, 350], "second"), ([500, 560, 540], None), ([], None)])
def test_a_training_goes_back_only_from_a_sure_setback(wins, kept):
    stages = [Stage(name, won, 1_000) for name, won in zip(("first", "second", "third"), wins, strict=False)]
    assert to_go_back_to(stages) == kept


def test_a_player_who_is_out_with_the_most_points_gets_no_reward_for_them():
    pupil, lesson = Pupil(), Lesson(players=2, margin=0.8)
    games = np.zeros((Column.SCORES + 4, 2), np.int32)
    games[Column.SCORES :] = np.transpose([(15, 5, 1, 2), (15, 5, 2, 1)])  # two scores, and then two ranks
    _note_margins(pupil, lesson, games)
    rewards = [[_reward(pupil, lesson, games, game, seat) for seat in range(2)] for game in range(2)]
    assert np.sign(rewards).tolist() == [[1, -1], [-1, 1]]


@pytest.mark.parametrize(("chances", "rises"), [([0.97, 0.01, 0.01, 0.01], True), ([0.4, 0.3, 0.2, 0.1], False)])
def test_the_bonus_for_entropy_rises_only_while_choices_are_less_varied_than_is_wanted(chances, rises):
    tape, variety = Tape(), Variety()
    taped = tape.decisions[0]
    taped.options = len(chances)
    for place, chance in enumerate(chances):
        tape.options[place].chance, tape.options[place].score = chance, np.log(chance) + 3
    for _ in range(20):
        note_variety(variety, tape, taped)
        assert variety.kinds[0].entropy == pytest.approx(-np.dot(chances, np.log(chances)), abs=0.01)
        adjust_bonuses(variety, 0.65)
    assert (extra_bonus(variety, tape, taped) > 0.01) == rises
    adjust_bonuses(variety, 0)
    assert extra_bonus(variety, tape, taped) == 0
