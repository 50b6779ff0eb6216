"""What a designer is told of Heroes that are plainly too strong or useless."""

import csv

import pytest

import evenhand
from tests.support import QUIETLY, play, write_sheet

GIANT = {"name": "Giant", "copies": 1, "points": 22, "effect": "multiply", "of": "Grove", "amount": 0}
GIANT |= {"insignia": "Vanguard", "icons": "Might", "power": 7}


def with_hero(hero):
    game = evenhand.init("assemble", "own")
    with (game / "heroes.csv").open(encoding="utf-8-sig", newline="") as file:
        heroes = list(csv.DictReader(file))
    write_sheet(game / "heroes.csv", [*heroes, hero])
    return game


def test_a_blank_hero_is_last_and_dead():
    run = play(with_hero({"name": "Blank", "copies": 1, "points": 0}), players=4, games=6_000)
    assert run.cards()["card", "dead"].row(-1) == ("Blank", True)
    assert "Blank" in [item["name"] for item in run.shortlist()]


def test_a_suggestion_keeps_the_hero_in_play():
    result = evenhand.suggest(with_hero(GIANT), "heroes.Giant.points=0..24", players=4, games=30_000, **QUIETLY)
    (edit,) = result.summary()["edits"]
    assert 12 <= edit["to"] <= 14
    assert not result.run("the suggested edits").cards().filter(card="Giant")["dead"].item()
    (note,) = [finding for finding in result.findings() if "would be average at" in finding]
    assert float(note.partition("average at ")[2].partition(",")[0]) == pytest.approx(edit["to"], abs=1.5)


def test_a_sweep_does_not_call_the_value_that_kills_it_best():
    result = evenhand.sweep(with_hero(GIANT), "heroes.Giant.points=0,15,24", players=4, games=6_000, **QUIETLY)
    assert {"players": 4, "values": ["0"]} not in result.summary()["best"] + result.summary()["fits"]
    assert "bots hardly use Giant with 0" in " ".join(result.findings())
