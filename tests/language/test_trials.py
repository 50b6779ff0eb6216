"""Published games that the language was not made for, each written from the manual alone by a model.

Where a game's page of cards was not to hand, its sheet is a stand-in, and its `game.toml` says so.
"""

import re
import shutil
from pathlib import Path

import pytest

import evenhand
from analyses.inspect.hands import score_hand
from analyses.measures import standouts
from analyses.service import teaching
from analyses.service.loaded_game import LoadedGame
from analyses.service.stamps import shipped_start
from tests.analyses.test_check import faults
from tests.language.sample import failed_examples
from tests.support import ROOT, digests, play, rewrite

STARTERS = ("president", "gin-rummy", "for-sale", "yacht", "the-game")
TRIALS = {folder.name: folder for folder in sorted((ROOT / "tests" / "language" / "trials").iterdir())}
TRIALS |= {name: ROOT / "configs" / name for name in STARTERS}


def simplest_bot(folder):
    """Random bots may never finish a game in which they can pass."""
    return next((file.stem for file in folder.glob("strategies/*.bot")), "random")


@pytest.mark.parametrize("name", TRIALS)
def test_its_worked_examples_come_out(name):
    count, failed = failed_examples(TRIALS[name])
    assert count >= 2
    assert failed == {}


@pytest.mark.parametrize("name", TRIALS)
def test_its_games_end_with_no_snag(name):
    run = play(TRIALS[name], games=60, strategies=[simplest_bot(TRIALS[name])])
    for result in run.summary()["results"]:
        assert (result["unfinished"], result["snags"]) == (0, [])


def test_a_list_bot_plays_the_card_that_it_has_just_drawn():
    run = play(TRIALS["uno"], players=3, games=5, strategies=["thrifty"])
    told = "".join(evenhand.replay(run.path, number) for number in range(1, 6))
    assert told.count('chooses "play it to discards"') > 5
    assert "declines" not in told


def test_a_list_bot_takes_a_card_that_it_names_with_an_article():
    played = []
    for wish in ("hire Sailor", "hire a Sailor"):
        Path("sailors.bot").write_text(f"{wish}\nplunder\notherwise stop\n")
        run = play(TRIALS["port-royal"], players=2, games=20, strategies=["sailors.bot", "simple"])
        played.append(digests(run))
    assert played[0] == played[1]


def test_a_list_bot_takes_an_option_that_it_quotes():
    run = play(TRIALS["machi-koro"], players=2, games=5, strategies=["cheese"])
    told = [evenhand.replay(run.path, number) for number in range(1, 6)]
    once_built = [text.partition("Seat 1 builds Cheese Factory")[2] for text in told]
    assert any('Seat 1 chooses "put 2 dice into tray"' in text for text in once_built)
    assert not any('Seat 1 chooses "put 1 die into tray"' in text for text in once_built)


def test_a_list_bot_tells_options_apart_by_their_numbers():
    Path("one.bot").write_text("throw 1\n")
    run = play(TRIALS["shut-the-box"], players=1, games=30, strategies=["one.bot"])
    told = "".join(evenhand.replay(run.path, number) for number in range(1, 31))
    assert 'chooses "throw 1"' in told
    assert 'chooses "throw 2"' not in told


def test_an_option_does_not_tell_whether_a_challenge_would_succeed():
    found = evenhand.check(TRIALS["coup"], players=3, games=50, watch=1)
    assert faults(found) == {}


def test_a_report_names_an_option_that_the_bots_never_take():
    Path("timid.bot").write_text("bank\n")
    run = play(TRIALS["zombie-dice"], players=2, games=60, strategies=["timid.bot"])
    assert 'Bots hardly ever choose "Roll on" (0.0 in 100 chances) in' in " ".join(run.findings())


def test_a_copy_starts_from_the_shipped_bot_and_another_game_with_the_same_pack_does_not():
    copy = evenhand.new("copy", like="hearts")
    rewrite(copy / "game.rules", "deal 13 cards", "deal 12 cards")
    starts = [shipped_start(LoadedGame.open(game)[0]) for game in ("hearts", copy, TRIALS["oh-hell"])]
    assert starts[0] is not None
    assert starts[1:] == [starts[0], None]


def test_a_learned_bot_keeps_the_dice_that_score(monkeypatch):
    """Random play scores about 45, and a bot that cannot tell which dice it is keeping about 100."""
    monkeypatch.setattr(teaching, "shipped_start", lambda _: None)
    run = play("yacht", players=1, games=400, strategies=["learned:0.3"])
    assert run.games()["score_1"].mean() > 125
    assert "Now in tray" in evenhand.replay(run.path, 1)


def test_giving_up_other_cards_is_a_cost_of_an_action_that_is_done_to_a_card():
    run = play(TRIALS["cat-lady"], games=5, strategies="random", worth=False)
    first_turns = [evenhand.replay(run.path, number).partition("Turn 2")[0] for number in range(1, 6)]
    assert not any("rescues" in turn and "discards" not in turn for turn in first_turns)


def test_a_score_is_put_down_to_the_designers_name_for_it():
    run = play(TRIALS["sticheln"], games=5, strategies="random")
    assert "Haul" in run._results.counts[0].entry.breakdowns["points_by_line"].rows


def test_a_report_says_how_games_end_and_how_often_an_option_was_passed_over(monkeypatch):
    monkeypatch.setattr(standouts, "_NEARLY_ALL", 0.6)
    Path("hoarder.bot").write_text("call the gala\ncollect a card\nrisk a flip\notherwise stop\n")
    findings = " ".join(play(TRIALS["flohcati"], games=300, strategies=["hoarder.bot"], worth=False).findings())
    assert '"Play a trio to your trios" (0.0 in 100 chances)' in findings
    assert 'end in one way: "Call the gala: end the game' in findings


def test_a_card_whose_text_the_rules_play_by_name_is_not_called_blank():
    copy = Path(shutil.copytree(TRIALS["tides-of-time"], "tides"))
    assert "played as if" not in " ".join(play(copy, games=2, strategies="random", worth=False).findings())
    rules = (copy / "game.rules").read_text("utf-8")
    (copy / "game.rules").write_text(rules.partition("example")[0].replace("Kings Nest", "Vestibule"), "utf-8")
    assert "were blank: Kings Nest." in " ".join(play(copy, games=2, strategies="random", worth=False).findings())


def test_a_hand_is_scored_where_the_rules_score_a_group_of_piles():
    loaded, _ = LoadedGame.open(TRIALS["tides-of-time"])
    assert score_hand(loaded, 2, {"your tableau": ["Jinn Shackles", "Vestibule", "Sapphire Port"]}).total == 11


def test_its_is_an_earlier_card_if_the_one_that_moves_has_no_such_column():
    run = play(TRIALS["schotten-totten"], games=10, strategies="random", worth=False)
    told = "".join(evenhand.replay(run.path, number) for number in range(1, 11))
    assert re.search(r"to Seat \d's .*: Blocker", told)


def test_a_replay_says_which_pile_a_card_on_offer_is_in():
    run = play(TRIALS["herbaceous"], games=3, strategies="random", worth=False)
    told = "".join(evenhand.replay(run.path, number) for number in range(1, 4))
    assert "(in community)" in told
    assert re.search(r"\(in Seat \d's garden\)", told)


def test_a_replay_keeps_one_roll_apart_from_the_next():
    run = play(TRIALS["ship-captain-and-crew"], games=2, strategies="random")
    rolls = re.findall(r"Rolled: ([^.]*)", evenhand.replay(run.path, 1) + evenhand.replay(run.path, 2))
    assert max(sum(int(times or 1) for times in re.findall(r"(?:(\d+) x )?die", roll)) for roll in rolls) == 5


def test_ranks_that_the_rules_strip_from_a_pack_are_not_among_its_cards():
    cards = play(TRIALS["euchre"], games=250, strategies=["random"]).cards()
    assert (len(cards), set(cards["rated_by"])) == (24, {"effect"})


def test_a_rank_may_be_written_in_words_and_a_standard_pack_is_no_stand_in():
    folder = Path(shutil.copytree(TRIALS["sevens"], "sevens"))
    rewrite(folder / "game.rules", "layout has a 7 of Clubs", "layout has a Seven of Clubs")
    (folder / "game.toml").write_text("[sheets.cards]\nstand_in = true\n", "utf-8")
    assert failed_examples(folder) == (2, {})
    assert play(folder, games=5, strategies=["random"]).summary()["stand_in"] == []


def test_the_read_back_says_that_a_blank_word_is_the_same_as_none():
    tables = LoadedGame.open(TRIALS["skull-king"])[0].game.program.tables
    assert any(
        'a blank suit counts as the same while "led" is none' in note for own in tables.notes.values() for note in own
    )
