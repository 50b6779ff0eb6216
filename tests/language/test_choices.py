"""What a text game's choices are worth, and what its cards are worth when they are drawn in play."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import evenhand
from tests import coverage
from tests.coverage import CROSSROADS, CROSSROADS_DRAWS, CROSSROADS_HABITS
from tests.reports.support import told_every_way
from tests.support import ROOT, digests, play, rewrite


@pytest.fixture(scope="module")
def crossroads(tmp_path_factory):
    out = tmp_path_factory.mktemp("crossroads")
    return evenhand.run(CROSSROADS, games=90_000, strategies=["middling"], workers=1, out=out)


@pytest.fixture
def copy():
    return Path(shutil.copytree(CROSSROADS, "crossroads"))


def with_bot(folder, *lines, **options):
    (folder / "strategies" / "own.bot").write_text("\n".join(lines), "utf-8")
    return play(folder, **{"games": 60_000, "strategies": ["own"]} | options)


def test_each_habit_changes_wins_by_the_exact_amount(crossroads):
    table = crossroads.table("choices")
    assert table["habit"].to_list() == [
        "at random", *["always", "never"] * 3, "at random", "highest", "lowest", "at random", "always", "never",
    ]  # fmt: skip
    errors = ((table["high"] - table["low"]) / 4).to_numpy()
    assert (errors < 0.006).all()
    assert (np.abs(table["change"].to_numpy() - np.array(CROSSROADS_HABITS) / 40) < 3 * errors).all()


def test_a_draw_is_rated_by_the_exact_amount_though_some_cards_come_with_luck(crossroads):
    cards = {row["card"]: row for row in crossroads.cards().to_dicts()}
    for name, points in CROSSROADS_DRAWS.items():
        assert cards[name]["rated_by"] == "draw"
        assert cards[name]["strength"] == pytest.approx(points / 40, abs=0.015)
    assert cards["Thistle"]["win_share_held"] > cards["Spring"]["win_share_held"] + 0.1


def test_the_luck_of_the_draw_is_a_fault_only_if_a_target_asks_for_even_cards(crossroads, copy):
    assert crossroads.shortlist() == []
    assert "What drawing one adds, in wins in 100 one-player games: best Orchard (+1" in " ".join(crossroads.findings())
    (copy / "game.toml").write_text("[targets]\ncard_effect = 2\n", "utf-8")
    first = play(copy, games=5_000, strategies=["random"]).shortlist()[0]
    assert first["reason"].startswith("Orchard is strong: drawing it adds")


def test_their_intervals_cover_the_truth():
    assert all(0.9 <= share <= 0.995 for share in coverage.draws_and_habits(30))


def test_a_habit_that_beats_the_bots_is_a_warning(crossroads):
    first = next(each for each in crossroads.summary()["findings"] if each["topic"] == "choices")
    assert first["kind"] == "warning"
    assert 'a player who always chooses "gain 12 points" on line 18 wins' in first["text"]
    assert "simple habit" not in crossroads.summary()["bots"]["text"]
    assert "always picks the highest number for" in told_every_way(crossroads._report)


def test_with_the_best_bot_the_findings_say_which_choices_matter_and_which_are_no_real_choice(copy):
    run = with_bot(copy, 'choose "gain 12 points"', "choose the highest number", "gain")
    said = " ".join(run.findings())
    assert 'random: "gain 1 point" or "gain 5 points" or "gain 12 points" (1' in said
    assert 'at random loses under 2 in 100: whether to "gain 1 coin".' in said
    assert 'by never taking one: "gain 12 points" (2' in said
    assert 'A player who always chooses "gain 12 points" and one who always picks the highest number' in said
    assert "beats the bots" not in said
    assert run.summary()["bots"]["text"].endswith("none was seen to beat them.")


def test_too_few_games_say_nothing_of_choices():
    run = play(CROSSROADS, games=500, strategies=["middling"])
    assert "choices" not in run.tables
    assert "habit" not in " ".join([*run.findings(), run.summary()["bots"]["text"]])


@pytest.mark.parametrize(
    "options", [{"strategies": ["random"]}, {"strategies": ["middling"], "worth": False}], ids=["random", "no worth"]
)
def test_they_are_not_measured_for_random_play_or_when_refused(options):
    assert play(CROSSROADS, games=50, **options).arms == []


def test_the_numbers_that_bots_choose_are_counted(crossroads):
    rows = crossroads.table("breakdowns").filter(breakdown="Numbers chosen")
    assert rows["row", "per_game"].rows() == [("choose a number from 1 to 7: 4", 1.0)]


def test_a_habit_that_never_lets_the_game_end_is_not_a_snag_of_the_game(copy):
    rewrite(copy / "game.rules", "you may gain 1 coin", "as often as you like: gain 1 coin")
    run = play(copy, games=4_000, strategies=["middling"], edits={"rules.max_repeats": 20})
    said = " ".join(run.findings())
    assert 'Most games never finish if one player always chooses "gain 1 coin".' in said
    assert "unfinished" not in said
    assert "To see the first" not in said


def test_a_pile_that_has_been_looked_at_gives_no_rating(copy):
    rewrite(copy / "game.rules", "      gain 10 points\n", "      look at the top card of upper deck\n")
    rated = dict(play(copy, games=2_000, strategies=["random"]).cards()["card", "rated_by"].rows())
    assert (rated["Clover"], rated["Stone"]) == (None, "draw")


def test_the_habits_games_are_fewer_than_a_long_runs_and_resume_the_same(crossroads):
    assert crossroads.run("choices").summary()["results"][0]["games"] == 4_000 * len(CROSSROADS_HABITS)
    whole = play(CROSSROADS, games=6_000, strategies=["middling"])
    grown = evenhand.resume(play(CROSSROADS, games=3_000, strategies=["middling"]).path, games=6_000, workers=1)
    assert digests(grown.run("choices")) == digests(whole.run("choices"))
    assert grown.table("choices").equals(whole.table("choices"))


def test_which_die_to_keep_is_a_choice_and_a_game_of_dice_plays_no_games_for_worth():
    Path("plain.bot").write_text("otherwise stop\n", "utf-8")
    run = play(ROOT / "tests" / "language" / "trials" / "midnight", games=1_000, strategies=["plain.bot"])
    assert run.arms == ["choices"]
    assert set(run.table("choices")["choice"]) == {'"keep a die from cup"', 'whether to "keep a die from cup"'}
