"""The learned bot in games that are written as text, and in a Python game with no features."""

from pathlib import Path

import numpy as np
import pytest

import evenhand
from analyses.service import bouts, practice, training
from analyses.service.schooling import Schooling
from analyses.service.service import Service
from analyses.service.specs import Execution
from simulator.errors import CancelledError
from strategies.learned import LEARNED
from strategies.learned.weights import from_text
from strategies.search import SEARCH
from tests.processes import wait_until
from tests.support import QUIETLY, ROOT, play, set_up_for

FEW = {"players": 2, "games": 60}
DOORS = """game: Doors
players: {players}
cards: cards.csv

the table has:
  doors, face up
each player has:
  opened, face up

setup:
  put all cards into doors

play:
  each player in turn: play a card from doors to your opened
{ending}
"""


def doors(players, ending):
    Path("doors").mkdir()
    Path("doors/cards.csv").write_text("name,copies,gold\nRed,2,0\nGreen,2,5\nBlue,2,1\nGrey,2,0\n", "utf-8")
    Path("doors/game.rules").write_text(DOORS.format(players=players, ending=ending), "utf-8")
    return "doors"


def test_a_cooperative_game_is_learned():
    game = doors("2, working together", "  each player:\n    if doors has no Green: you win")
    learned, random = (play(game, games=400, strategies=bot) for bot in ("learned:0.2", "random"))
    assert learned.summary()["results"][0]["win_rate"]["value"] > 0.9
    assert random.summary()["results"][0]["win_rate"]["value"] < 0.2


def test_a_game_for_a_score_is_learned():
    game = doors("1", "\nwinner: highest total gold in opened")
    assert play(game, games=400, strategies="learned:0.2").games()["score_1"].mean() > 4.5


def test_the_shipped_bot_beats_the_list_bot():
    run = play("love-letter", players=4, games=20_000, strategies=["learned", "careful"])
    assert run.strategies()["low"][0] > 0.26


def test_tune_trains_it(hurried):
    tuned = evenhand.tune("liars-dice", **FEW, **QUIETLY)
    (bot,) = set_up_for("liars-dice", strategies=[tuned.path / "tuned.toml"]).strategies
    assert LEARNED.of(bot).networks
    assert tuned.summary()["games_trained"] > 0


def test_it_stands_for_the_heuristic_in_a_search_in_targets_and_among_other_bots(hurried):
    run = play("liars-dice", robust=True, edits={"targets.skill": 5}, **FEW)
    assert {"random", "learned", "search:30", "skill"} <= set(run.arms)
    (search,) = run.run("search:30")._results.manifest.strategies
    assert SEARCH.of(search)
    assert LEARNED.of(search).networks == LEARNED.of(run._results.manifest.strategies[0]).networks
    assert [row["status"] for row in run.summary()["targets"]] == ["met"]


def test_it_adapts_to_an_experiment(hurried):
    run = play("love-letter", experiments="remove", cards="Guard", **FEW)
    before, after = (LEARNED.of(each._results.manifest.strategies[0]) for each in (run, run.run("remove Guard")))
    assert before.networks != after.networks


def test_a_python_game_with_no_features_keeps_its_default_with_a_warning_and_can_be_learned():
    builder = ROOT / "tests" / "builder"
    usual = play(builder, players=2, games=1, debug=True, edits={"rules.max_moves": 3})
    assert any("Use --strategy learned" in finding for finding in usual.findings())
    learned = play(builder, players=2, games=400, strategies=["learned:0.1", "random"])
    assert learned.strategies()["low"][0] > 0.9


def test_a_report_warns_of_bots_that_were_still_improving_fast(monkeypatch):
    def warns(game, minutes):
        findings = play(game, games=20, players=2, strategies=f"learned:{minutes}").findings()
        return any("still improving fast" in finding for finding in findings)

    monkeypatch.setattr(training, "_LEAST_TO_JUDGE", 0)
    assert warns(ROOT / "tests" / "language" / "trials" / "lost-cities", 0.04)
    assert not warns(doors("2", "\nwinner: highest total gold in opened"), 0.2)


def test_a_bots_file_keeps_that_it_was_still_improving(monkeypatch):
    monkeypatch.setattr(training, "_LEAST_TO_JUDGE", 0)
    monkeypatch.setattr(bouts, "_FAR_AHEAD", -1)
    tuned = evenhand.tune("liars-dice", strategies="learned:0.01", **FEW, **QUIETLY)
    (bot,) = set_up_for("liars-dice", strategies=[tuned.path / "tuned.toml"]).strategies
    assert LEARNED.of(bot).growth.against == "earlier"


def test_a_training_that_straggles_goes_on_from_the_best_with_its_own_deals(monkeypatch):
    monkeypatch.setattr(training, "_LEAST_TO_JUDGE", 0)
    monkeypatch.setattr(bouts.Bout, "best_and_stragglers", lambda *_: (2, [0]))
    run = play(ROOT / "tests" / "language" / "trials" / "briscola", games=20, players=2, strategies="learned:0.01")
    networks = [from_text(text) for text in LEARNED.of(run._results.manifest.strategies[0]).networks]

    def likeness(one, other):
        _, ours, theirs = np.intersect1d(one.keys, other.keys, return_indices=True)
        return np.corrcoef(one.rows[ours].ravel(), other.rows[theirs].ravel())[0, 1]

    assert likeness(networks[1], networks[2]) < 0.5 < likeness(networks[0], networks[2]) < 0.999


def test_a_training_that_was_cancelled_goes_on_to_the_same_bot(monkeypatch):
    monkeypatch.setattr(training, "_LEAST_TO_JUDGE", 0)
    monkeypatch.setattr(training.Trainer, "cached", lambda *_: None)
    scenario = set_up_for(ROOT / "tests" / "language" / "trials" / "llama", 3, strategies=["learned"])
    schooling = Schooling(scenario, scenario.seated[0], 0.02)
    steps = []
    step = practice.Practice.step

    def trained(stop_at=0):
        def counted(self, halt):
            steps.append(self)
            if len(steps) == stop_at:
                request.stop.set()
                wait_until(lambda: halt.flag[0])
            step(self, halt)

        monkeypatch.setattr(practice.Practice, "step", counted)
        steps.clear()
        with Service(1) as service:
            request = service.request(Execution(store=False))
            return request.trainer.train(schooling, "").settings.networks

    whole, needed = trained(), len(steps)
    with pytest.raises(CancelledError):
        trained(stop_at=needed * 3 // 4)
    assert trained() == whole
    assert len(steps) < needed * 0.6


def test_a_bot_that_names_a_word_sees_which_of_its_cards_have_it():
    colours = "red, blue, green, gold, grey, pink, teal, plum, rust, lime, jade and sand"
    Path("call").mkdir()
    rules = f"game: Call\nplayers: 1\ncards: numbered 1 to 4 in {colours}\n"
    rules += "the table has:\n  deck, face down\neach player has:\n  hand, private\n  points, from 0\n"
    rules += "setup:\n  shuffle all cards into deck\n  deal 3 cards to each player\n"
    rules += "play:\n  each player:\n    name a colour\n    gain 1 point if your hand has a card with that colour\n"
    Path("call/game.rules").write_text(f"{rules}winner: most points\n", "utf-8")
    assert play("call", games=400, strategies="learned:0.02").games()["score_1"].mean() > 0.9
