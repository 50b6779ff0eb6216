"""A program written against release 822d40f keeps working. Never edit what is in the folder `822d40f`."""

import json
from pathlib import Path

import pytest

from tests.released import figures, surface
from tests.support import command_json

RELEASE = Path(__file__).with_name("822d40f")
DIGESTS = json.loads((RELEASE / "digests.json").read_text(encoding="utf-8"))


def lost(file, lines):
    return sorted(set((RELEASE / file).read_text(encoding="utf-8").splitlines()) - set(lines))


def test_public_names_and_signatures_are_kept():
    assert lost("python.txt", surface.python_lines()) == []


def test_commands_and_flags_are_kept():
    assert lost("commands.txt", surface.command_lines()) == []


def test_shipped_games_keep_their_record_fields_and_names():
    assert lost("games.txt", (line for game in surface.GAMES for line in surface.game_lines(game))) == []


def test_json_keys_of_the_commands_that_store_nothing_are_kept():
    printed = [
        ("games", command_json("games")),
        ("sheet", command_json("sheet", RELEASE / "games/assemble/heroes.csv")),
        ("check", command_json("check", "kuhn-poker", "--games", 10, "--watch", 1)),
        ("check", command_json("check", "assemble", "--cards", "--team", "Abacus")),
    ]
    assert lost("json.txt", (key for name, value in printed for key in surface.keys(name, value))) == []


@pytest.mark.parametrize("searching", [False, True], ids=["weights", "search"])
@pytest.mark.parametrize("game", surface.GAMES)
def test_a_copy_of_a_released_game_plays_the_same_games(game, searching):
    cases = [case for case in DIGESTS[game] if case["play"]["strategies"][0].startswith("search") == searching]
    assert cases
    for case in cases:
        assert figures.digest(RELEASE / "games" / game, **case["play"]) == case["digests"], case["play"]
