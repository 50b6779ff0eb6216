"""A designer's own game: `new`, the tutorial, entry points, and rules that cannot be compiled."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

import evenhand
from simulator.compiler.programs import Compiled
from simulator.kit import raw
from tests.support import ROOT, command, command_json, rewrite


def test_a_new_game_is_sound_and_its_bot_beats_random_play():
    assert command("new", "my café game").exit_code == 0
    found = command_json("check", "my café game", "--watch", 1, "--variant", "cheaper-palace")
    assert (found["title"], found["passed"], any(found["never"].values())) == ("My café game", True, False)
    options = ["--players", 2, "--games", 2000, "--strategy", "heuristic", "--strategy", "random", "--workers", 1]
    (result,) = command_json("run", "my café game", *options, "--out", "run")["results"]
    assert result["strategies"][0]["win_share"]["low"] > 0.7
    assert "Catapult" in Path("run/report.html").read_text(encoding="utf-8")


def test_the_tutorial_goes_from_nothing_to_a_report():
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    Path("crowns").mkdir()
    for name, code in re.findall(r"<!-- (\S+) -->\n```\w+\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(f"{Path(name).read_text()}\n\n{code}" if Path(name).exists() else code)
    assert len(Path("crowns/rules.py").read_text().splitlines()) <= 150
    commands = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("20000", "200 --workers 1").splitlines()
    results = [command(*shlex.split(line)[1:]) for line in commands]
    assert [result.stderr for result in results if result.exit_code] == []
    assert "takes the trick" in "".join(result.stdout for result in results)
    assert "Crown 4" in Path("runs/crowns/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("value", ["river_games.delta", "river_games:FOLDER"])
def test_a_package_can_register_a_game(value, monkeypatch):
    evenhand.new("site/river_games/delta")
    Path("site/river_games/__init__.py").write_text("FOLDER = __path__[0] + '/delta'")
    Path("site/river_games-1.dist-info").mkdir()
    Path("site/river_games-1.dist-info/METADATA").write_text("Name: river-games\nVersion: 1\n")
    entries = Path("site/river_games-1.dist-info/entry_points.txt")
    entries.write_text(f"[evenhand.games]\ndelta = {value}\n")
    monkeypatch.syspath_prepend(Path("site").resolve())
    try:
        assert command_json("games")["games"][-1]["game"] == "delta"
        assert evenhand.check("Delta", players=2, watch=1, debug=True)["passed"]
        assert (evenhand.init("delta", "mine") / "rules.py").exists()
        entries.write_text("[evenhand.games]\ndelta = river_games.gone\n")
        assert "Mend or reinstall" in command("check", "delta").stderr
    finally:
        for name in ("river_games", "river_games.delta"):
            sys.modules.pop(name, None)


SLIP = """\
import random
from typing import Annotated
from evenhand.kit import *
PRICES = [1, 2]
class Table(Record):
    score: int
    hand: Annotated[Pile, 8]
    used: Annotated[Array[bool], 4]
    odds: Annotated[Array[Array[float]], 2, 3]
def unmarked(number):
    return number
@rule
def play(table):
    table.score = 1
    {}
"""


def compiled(line):
    Path("slip.py").write_text(SLIP.format(line))
    names = runpy.run_path(str(Path("slip.py").resolve()))
    table = names["Table"]()
    Compiled(names["play"])(raw(table)[()])
    return table


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("table.score = [1, 2][table.score]", "Keep cards in a Pile"),
        ("table.score = sum(card for card in each(table.hand))", "Write a `for` loop"),
        ("table.score = PRICES[0]", "Make it a tuple"),
        ("table.score = unmarked(1)", "Put @rule above `def unmarked`"),
        ("table.socre += 1", 'unknown field "socre". Did you mean "score"?'),
        ("table.score = tabel.score", 'unknown name "tabel". Did you mean "table"?'),
        ("table.hand.append(1)", "add(pile, card)"),
        ("table.score = len(table.hand)", "Write pile.size"),
        ("table.score = table.hand[0]", "pile.cards[place]"),
        ("table.score = random.randint(1, 6)", "Use below, roll"),
        ("say(f'{table.score} points')", 'say("{seat} scores {number}"'),
        ("table.used[table.score / 2] = True", "Divide with //"),
        ("add(table.hand)", "does not match add(pile, card)"),
        ("table.score = draw(table)", "Check what is given to draw(pile)"),
        ("other = Table()", "scratch(Kind)"),
        ("return None if table.score else 1", "NONE stands for no seat or card"),
        ("return scratch(Table)", "Make it in the caller"),
    ],
)
def test_a_rule_that_cannot_be_compiled_is_told_what_to_write(line, advice):
    with pytest.raises(evenhand.InputError) as caught:
        compiled(line)
    place, shown, said = str(caught.value).splitlines()
    assert (place.endswith("slip.py line 15: play cannot be compiled."), shown.strip()) == (True, line)
    assert advice in said


def test_arrays_of_bools_and_of_arrays_compile_and_check_every_index():
    table = compiled("table.used[2] = 5 > 3; table.odds[1][2] = table.used[2] + len(table.odds[0]) / len(table.odds)")
    assert (list(table.used), table.used[2] is True) == ([False, False, True, False], True)
    assert [list(row) for row in table.odds] == [[0, 0, 0], [0, 0, 2.5]]
    for outside in ("[2][0]", "[0][3]", "[-table.score][0]", "[1][-table.score]"):
        with pytest.raises(IndexError):
            compiled(f"table.odds{outside} = 1")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def setup(game: State, content: Content, world: World)", "def setup(game, content)", "called with 3 values"),
        ("    turn: int\n", "    turn: list\n", "a record cannot hold"),
        ("Array[Seat], MAX_PLAYERS]", "Array[Seat], 2]", "must have room for 4 players"),
        ("[row.points for", "[row.pionts for", "AttributeError"),
        ("= sheet.deck()\n", "= sheet.deck() * 20\n", "deck has room for 400, and not 680"),
    ],
)
def test_a_game_that_does_not_load_names_its_file_and_line(old, new, message):
    rewrite(evenhand.new("mine") / "rules.py", old, new)
    result = command("check", "mine")
    assert result.exit_code == 2
    assert re.search(r"rules\.py line \d+", result.stderr)
    assert message in result.stderr
