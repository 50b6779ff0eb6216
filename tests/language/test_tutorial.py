"""docs/own-game.md, followed to the letter."""

import re
import shlex
from pathlib import Path

import evenhand
from tests.support import ROOT, command


def test_the_tutorial_finds_a_first_player_edge_and_a_fairer_house_rule(hurried):
    page = (ROOT / "docs/own-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"`(orchard/\S+)`\n\n```\w+\n(.*?)```", page, re.DOTALL):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    lines = re.findall(r"(?m)^evenhand (.+)", page)
    assert len(lines) == 5
    for line in lines:
        result = command(*shlex.split(line))
        assert result.exit_code == 0, result.output
    assert evenhand.open_run("first").summary()["results"][0]["seats"][0]["win_share"]["value"] > 0.9
    compared = evenhand.open_run("second").summary()
    assert compared["fairest"][0]["variant"] == "windfall"
    assert abs(compared["results"][0]["seats"][0]["after"] - 0.5) < 0.15
    greedy, learned = evenhand.open_run("third").strategies()["win_share"]
    assert greedy < learned + 0.05
