"""docs/own-game.md, followed to the letter, with the sheet and rules of docs/first-hour.md."""

import re
import shlex
from pathlib import Path

import evenhand
from tests.language.sample import failed_examples
from tests.support import ROOT, command


def test_the_tutorial_finds_a_first_player_edge_and_a_fairer_house_rule(hurried):
    page = (ROOT / "docs/own-game.md").read_text(encoding="utf-8")
    first_hour = (ROOT / "docs/first-hour.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"\n`(?:orchard/)?(\S+)`\n\n```\w+\n(.*?)```", first_hour + page, re.DOTALL):
        Path("orchard", name).parent.mkdir(parents=True, exist_ok=True)
        Path("orchard", name).write_text(text, encoding="utf-8")
    lines = re.findall(r"(?m)^evenhand (.+)", page)
    assert len(lines) == 5
    for line in lines:
        result = command(*shlex.split(line))
        assert result.exit_code == 0, result.output
    assert failed_examples("orchard") == (1, {})
    assert evenhand.open_run("first").summary()["results"][0]["seats"][0]["win_share"]["value"] > 0.9
    compared = evenhand.open_run("second").summary()
    assert compared["fairest"][0]["variant"] == "windfall"
    assert abs(compared["results"][0]["seats"][0]["after"] - 0.5) < 0.15
    greedy, learned = evenhand.open_run("third").strategies()["win_share"]
    assert greedy < learned + 0.05
