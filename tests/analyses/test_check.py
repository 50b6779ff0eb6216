"""`evenhand check` passes every shipped game, and catches faults that are planted in a new one."""

import os

import pytest

import evenhand
from analyses.inspect.inspector import Inspector
from simulator.loading.folders import shipped_games
from tests.support import ROOT, command, command_json, own_assemble, ready, rewrite, set_up_for

RAID = "table.scores[action.target] = max(table.scores[action.target] - content.raid[card], 0)"
BUILD = "table.scores[seat] += content.points[card]"


def line_of(code):
    return (ROOT / "evenhand/starter/rules.py").read_text().partition(code)[0].count("\n") + 1


def faults(found):
    return {check["check"]: check["fault"] for check in found["checks"] if check["passed"] is False}


def planted(*changes):
    folder = evenhand.new("faulty")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        rewrite(folder / "rules.py", old, new)
    return folder


@pytest.mark.parametrize("game", shipped_games())
def test_every_shipped_game_is_sound(game):
    found = evenhand.check(game, players=ready(game)[0].game.players[0], games=100, watch=1)
    assert faults(found) == {}
    assert all(check["passed"] for check in found["checks"] if "examples" not in check["check"])
    assert not [note for note in found["notes"] if "hidden cards" in note or "first in game" in note]


@pytest.mark.parametrize("game", shipped_games())
def test_a_recorded_game_still_goes_the_same_way(game):
    """After changing a rule on purpose, run this with EVENHAND_RECORD=1, and read the difference."""
    scenario = set_up_for(game, strategies=["random"])
    inspector, file = Inspector(scenario, max(scenario.players), 1), ROOT / "tests/playthroughs" / f"{game}.txt"
    inspector.inspect(closely=False)
    if os.environ.get("EVENHAND_RECORD"):
        file.write_text("\n".join(inspector.told) + "\n", encoding="utf-8")
    assert file.exists(), "record it by running this test with EVENHAND_RECORD=1"
    assert inspector.told == file.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    ("old", "new", "check", "words"),
    [
        ("kit.allow(moves, Move.BUILD, card)", "pass", "legal", "legal allows nothing"),
        ("kit.allow(moves, Move.BUILD, card)", "kit.allow(moves, 0, card); table.turn = 7", "legal", "game.table.turn"),
        (
            "    kit.remove(hand, card)\n",
            "    if seat:\n        return\n    kit.remove(hand, card)\n",
            "ends",
            "200 moves",
        ),
        ("table.turn % content.players\n    if", "table.turn % 4\n    if", "raises", "to_move gives 3"),
        (BUILD, "table.scores[action.target] += 1", "raises", f"line {line_of(BUILD)}: IndexError: index -1"),
        ("    kit.add(table.played, card)\n", "", "invariants", "lost or doubled"),
        ("    kit.copy_into(game.table, table)\n", "", "imagine", "does not keep table."),
        ("    kit.copy_into(game.seats[seat], mine)\n", "", "imagine", "does not keep mine.hand"),
        ("    kit.remove_all(unseen, mine.hand)\n", "", "imagine", "in an imagined state, a card has been lost"),
        ("kit.shuffle(unseen, rng)", "kit.shuffle(mine.hand, rng)", "imagine", "changes the real game.seats.hand"),
        (BUILD, f"{BUILD}; content.points[card] += 1", "repeats", "changes content.points"),
        (BUILD, "table.scores[seat] += __import__('random').randrange(9999)", "repeats", "a second play differs"),
        ("[row.points for", "[__import__('random').randrange(9999) for", "repeats", "build gives another"),
        ("builds {names[action.card]}", "builds {names[99]}", "words", "describe fails"),
        ("{seat} draws {card}.", "{player} draws {card}.", "words", "KeyError: 'player'"),
    ],
)
def test_a_planted_fault_is_caught(old, new, check, words):
    found = evenhand.check(planted(old, new), players=3, watch=2, debug=True, edits={"rules.max_moves": 200})
    assert not found["passed"]
    assert list(faults(found)) == [check]
    assert words in faults(found)[check]


def test_with_no_invariants_a_forgetful_imagine_is_caught_by_playing_on():
    folder = planted(
        "    invariants=invariants,\n", "", "    kit.shuffle(unseen, rng)\n", "    kit.empty(unseen)\n    return\n"
    )
    assert (
        "playing on from an imagined state" in faults(evenhand.check(folder, players=2, watch=2, debug=True))["imagine"]
    )


def test_faults_that_need_compiled_play():
    """One copy holds them all, each for its own number of rounds, so that it is compiled once."""
    plants = f"""{BUILD}
        if content.rounds == 2:  # 64 bits wrap round, and Python's numbers do not
            table.scores[seat] += (card + 2) * 2**62 % 7
        if content.rounds == 3 and card == 6 and table.turn == 5 and table.scores[seat] == 12:
            table.scores[seat + 4] = 0
        if content.rounds == 4:
            content.raid[card] = 9"""
    folder = planted(BUILD, plants, "    RAID = 1\n", "    RAID = 1\n    TRADE = 2\n")

    def checked(rounds, **edits):
        return evenhand.check(folder, players=2, watch=1, edits={"rules.rounds": rounds} | edits)

    assert "score is" in faults(checked(2))["agrees"]
    rare = next(check for check in checked(3)["checks"] if check["passed"] is False)
    assert (rare["check"], rare["game"] > 1) == ("raises", True)
    assert f"rules.py line {line_of(BUILD) + 5}: IndexError" in rare["fault"]
    assert "changes content.raid" in faults(checked(4))["repeats"]
    assert "2,000 of 2,000 games were still going" in faults(checked(5, **{"rules.max_moves": 9}))["ends"]
    found = checked(5, **{"cards.Keep.copies": 0})
    assert (found["passed"], found["never"]) == (True, {"cards": ["Keep"], "actions": ["trade"], "endings": []})
    no_raids = {f"cards.{name}.raid": 0 for name in ("Mill", "Bandit", "Catapult", "Keep")}
    assert checked(1, **no_raids)["never"]["actions"] == ["raid", "trade"]
    rare_raids = no_raids | {"cards.Cottage.copies": 100, "cards.Orchard.copies": 100, "cards.Palace.raid": 1}
    assert checked(1, **rare_raids)["never"]["actions"] == ["trade"]


def test_the_command_tells_a_fault_with_its_game_and_exits_with_1():
    result = command("check", planted(RAID, "table.scores[9] = 0"), "--debug", "--players", 2, "--watch", 2)
    assert result.exit_code == 1
    assert "FAULT  No rule raises an error" in result.stdout
    assert "evenhand run faulty --strategy random --players 2 --games" in result.stdout


def test_cards_are_read_back_in_english():
    heroes, teams = command_json("check", "assemble", "--cards", "--set", "heroes.Pennant.amount=7")["cards"]
    pennant = next(card for card in heroes["cards"] if card["card"] == "Pennant")
    assert (len(heroes["cards"]), len(teams["cards"]), pennant["copies"]) == (43, 6, 1)
    assert "+7" in pennant["text"]
    assert "Captain Meridian or Bulwark" in command("check", "assemble", "--cards").stdout


def test_a_team_given_by_name_is_itemised():
    heroes = [
        {"name": "Ada", "points": 1, "insignia": "Red", "effect": "with", "of": "Bo", "amount": 6},
        {"name": "Bo", "points": 4, "insignia": "Red", "icons": "Might"},
        {"name": "Cy, Jr.", "points": 1, "icons": "Might", "effect": "per", "of": "Might", "amount": 1},
        {"name": "Extra", "copies": 40},
    ]
    folder = own_assemble(heroes, [{"name": "Reds", "insignia": "Red", "effect": "ladder", "amount": "0 5 9"}])
    team = command_json("check", folder, "--team", "ada, Cy, Jr.", "--team", "BO")["team"]
    assert ([line["points"] for line in team["lines"]], team["total"]) == ([1 + 6, 1 + 2, 4, 5], 19)
    assert 'Did you mean "Pennant"?' in command("check", "assemble", "--team", "Penant").stderr
    assert "has no teams" in command("check", "pig", "--team", "x").stderr
