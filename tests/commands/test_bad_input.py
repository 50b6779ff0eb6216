"""Bad input exits with 2 before any game is played, and says where and how to mend it."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import evenhand
from simulator.loading.folders import read_source
from tests.support import ROOT, command, play, ready, rewrite

HEROES = (ROOT / "configs/assemble/heroes.csv").read_text(encoding="utf-8")


def refused(*words):
    result = command(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert not Path("runs").exists()
    return result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("asemble", 'unknown game "asemble". Did you mean "assemble"?'),
        ("assemble --strategy heurstic", '--strategy: unknown strategy "heurstic". Did you mean "heuristic"?'),
        ("assemble --strategy mine.toml", "mine.toml: cannot read this file"),
        ("assemble --variant paragon", 'Did you mean "paragon-stand-in"?'),
        ("assemble --players 7", "--players 7: Assemble! is for 2 to 4 players. Did you mean 4?"),
        ("assemble --players two", "--players two: write a number"),
        ("pig --strategy random --strategy random --strategy random", "3 strategies cannot sit in 2 seats"),
        ("assemble --games 0", "--games 0: this must be a whole number from 1"),
        ("assemble --games 1.5", "not a whole number"),
        ("assemble --seed 99999999999999999999", "--seed 99999999999999999999: this must be"),
        ("assemble --workers 0", "--workers 0"),
        ("assemble --tolerance nan", "--tolerance nan"),
        ("assemble --set rules.round=5", '--set rules.round=5: unknown setting "round". Did you mean "rounds"?'),
        ("assemble --set rounds=5", 'Did you mean "rules.rounds"?'),
        ("assemble --set rules.rounds", "there is no value"),
        ("assemble --set rules.rounds=99", "99 is too large. The most is 12."),
        ("assemble --set rules.rounds=six", '"six" is not a whole number'),
        ("assemble --set rules.uno=maybe", "neither yes nor no"),
        ("assemble --set rules.tiebreak=diferent", 'Did you mean "different"?'),
        ("assemble --set rules.seat_bonus=0,1,99999999999", "too large"),
        ("assemble --set rules.rounds=9", "the deck is too small. It has 43 cards, and 4 players can need 59"),
        ("assemble --set heros.Abacus.points=1", 'unknown sheet "heros". Did you mean "heroes"?'),
        ("assemble --set heroes.Abacas.points=1", 'Did you mean "Abacus"?'),
        ("assemble --set heroes.Abacus.pionts=1", 'unknown column "pionts". Did you mean "points"?'),
        ("assemble --set heroes.Abacus=1", "a row or a column is missing"),
        ("assemble --set heroes.Abacus.points=4294967297", "heroes.Abacus.points=4294967297: 4294967297 is too large"),
        ("assemble --set heroes.Kestrel.effect=mots", 'unknown effect "mots". Did you mean "most"?'),
    ],
)
def test_bad_options(options, message):
    assert message in refused("run", *options.split())


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "heroes.csv",
            "Bulwark,1,",
            "Bulwark,three,",
            'heroes.csv B3 (Bulwark, copies): "three" is not a whole number',
        ),
        ("heroes.csv", "Bulwark,1,", "Bulwark,-1,", "B3 (Bulwark, copies): -1 is too small"),
        ("heroes.csv", "Bulwark,1,", ",1,", 'A3 (no name, name): "name" is missing'),
        ("heroes.csv", "Iron Heron,", "BULWARK,", 'A4 (BULWARK, name): "BULWARK" is in the sheet twice'),
        ("heroes.csv", "Iron Heron,", '"Iron Heron,', "A4: the quotation mark at the start of this cell"),
        ("heroes.csv", ",points,", ",ponits,", 'C1: unknown column "ponits". Did you mean "points"?'),
        ("heroes.csv", "name,", "who,", 'no column is called "name"'),
        ("heroes.csv", "effect_2", "effect", 'two columns called "effect"'),
        ("teams.csv", "Line,Vanguard", "Line,Vangard", 'B2 (Vanguard Line, insignia): unknown insignia "Vangard"'),
        ("game.toml", "rounds = 6", "rounds = ", "game.toml line 7: Invalid value"),
        ("game.toml", "rounds = 6", "ronds = 6", 'game.toml [rules] ronds: unknown setting "ronds". Did you mean'),
        ("game.toml", '"teams.csv"', '"team.csv"', "team.csv: cannot read this file"),
        ("game.toml", "stand_in = true", "standin = true", 'Did you mean "stand_in"?'),
        ("game.toml", 'code = "assemble"', 'code = "asemble"', 'Did you mean "assemble"?'),
        ("strategies/heuristic.toml", "prospect", "prospects", 'unknown feature "prospects". Did you mean "prospect"?'),
        ("strategies/heuristic.toml", "= 0.02", "= 2", "heuristic.toml mistakes: 2 is too large"),
        ("strategies/heuristic.toml", "= 1.0", "= inf", "is not a number"),
    ],
)
def test_bad_files(file, old, new, message):
    rewrite(evenhand.init("assemble", "mine") / file, old, new)
    assert message in refused("run", "mine")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rounds = 5", "[rounds]"),
        ("rules = 5", "should be a heading"),
        ("[heroes.Abbacus]\npoints = 1", 'Did you mean "Abacus"?'),
        ('[add.heroes."Abacus"]\npoints = 1', "is in the sheet twice"),
    ],
)
def test_bad_variant_files(text, message):
    Path("house.toml").write_text(text)
    assert message in refused("run", "assemble", "--variant", "house.toml")


def test_all_of_a_sheets_bad_numbers_come_at_once_and_as_json():
    rewrite(evenhand.init("assemble", "mine") / "heroes.csv", ",1,0,", ",x,0,")
    result = command("run", "mine", "--json")
    assert result.exit_code == 2
    assert len(json.loads(result.stdout)["errors"]) == HEROES.count(",1,0,") > 5


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.replace(",", ";").encode("cp1252"),
        lambda text: ("My deck, v7\n\n" + text.replace("name,copies", " Name , COPIES") + ",,,\n").encode(),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(save):
    folder, readings = evenhand.init("assemble", "mine"), []
    for data in (HEROES.replace("Abacus", "Ábaco").encode(), save(HEROES.replace("Abacus", "Ábaco"))):
        (folder / "heroes.csv").write_bytes(data)
        readings.append([row.cells for row in read_source(folder).sheets["heroes"].rows])
    assert readings[0] == readings[1]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.integers(0, len(HEROES)), st.integers(0, 12), st.text(max_size=6) | st.sampled_from(["wild", "+", ",", "0"]))
def test_a_damaged_sheet_is_played_or_refused_but_never_crashes(at, cut, text):
    folder = Path("mine") if Path("mine").exists() else evenhand.init("assemble", "mine")
    (folder / "heroes.csv").write_bytes((HEROES[:at] + text + HEROES[at + cut :]).encode())
    try:
        loaded, table = ready(folder, 2)
    except evenhand.InputError as error:
        outcome = str(error)
        assert ".csv" in outcome
    else:
        assert loaded.kernel().play(table.input, 0, 50).ratios[0]["n"].tolist() == [50, 50]


def test_a_run_folder_is_never_overwritten_unasked():
    before = play("pig", games=10, out="kept")
    assert "--overwrite" in refused("run", "pig", "--out", "kept")
    assert "unknown strategy" in refused("run", "pig", "--out", "kept", "--overwrite", "--strategy", "nobody")
    assert len(before.games()) == 10
    Path("kept/my notes.txt").write_text("mine")
    assert len(play("kuhn-poker", games=3, out="kept", overwrite=True).games()) == 3
    assert Path("kept/my notes.txt").read_text() == "mine"


def test_a_folder_that_is_not_a_run_is_never_overwritten():
    Path("work/games").mkdir(parents=True)
    Path("work/manifest.json").write_text("{}")
    assert "is not a run folder" in refused("run", "pig", "--out", "work", "--overwrite")
    assert Path("work/games").exists()
    assert "already exists" in refused("init", "pig", "work")


def test_runs_get_new_folders_by_default():
    assert [play("pig", games=1).path.name for _ in range(2)] == ["pig-1", "pig-2"]


def test_bad_run_folders():
    assert "no such folder" in refused("report", "nowhere")
    assert "not a run folder" in refused("report", ".")
    play("pig", games=10, out="run")
    assert "numbered 1 to 10" in refused("replay", "run", "--game", 11)
    assert "Choose from: 2" in refused("replay", "run", "--game", 1, "--players", 3)
    next(Path("run/sums").rglob("*.parquet")).write_bytes(b"PAR1")
    assert "holds no sound games yet" in refused("report", "run")
    rewrite("run/manifest.json", '"format": 1', '"format": 2')
    assert "a newer Evenhand wrote this" in refused("report", "run")
