"""A game played from a designer's own sheet, frame or workbook."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import tomlkit

import evenhand
from analyses.plans.knobs import KnobSpec, read_knobs
from analyses.service.loaded_game import LoadedGame
from simulator.kit import raw
from simulator.loading.code import Code
from simulator.loading.documents import named_documents
from simulator.loading.edits import edited_source
from simulator.loading.folders import read_source, shipped_games
from simulator.loading.sheets.writing import workbook_bytes
from strategies.files import strategy_files
from tests.simulator.sheets.saving import save_ods, save_xlsx
from tests.support import ROOT, command, lab_game, ready, rewrite, write_sheet

HEROES = ROOT / "configs/assemble/heroes.csv"


def content(game, **options):
    return ready(game, 4, **options)[1].input.content.tobytes()


def refusal(game, **options):
    with pytest.raises(evenhand.InputError) as caught:
        ready(game, 4, **options)
    return caught.value.problems


def with_bulwark(copies_and_points):
    file = evenhand.init("assemble", "mine") / "heroes.csv"
    file.write_text(re.sub(r"(?m)^Bulwark,\d+,\d+", f"Bulwark,{copies_and_points}", file.read_text("utf-8")), "utf-8")
    return file.parent


def printers_sheet():
    """Assemble!'s Heroes, as they might be kept for a print tool."""
    heroes = pl.read_csv(HEROES).rename({"name": "Hero", "copies": "Qty", "points": "VP"})
    icons = pl.col("icons").str.split_exact("+", 1).struct.rename_fields(["Icon 1", "Icon 2"])
    heroes = heroes.with_columns(icons, Art=pl.lit("hero.png")).unnest("icons")
    return [
        ["Print run 7"],
        [],
        heroes.columns,
        *([cell if cell is not None else "" for cell in row] for row in heroes.rows()),
    ]


@pytest.mark.parametrize("save", [save_xlsx, save_ods])
def test_a_workbook_is_played_where_it_lies_and_never_written_to(save):
    file = Path(save({"Log": [["Name", "Score"], ["Ann", 3]], "v7": printers_sheet()}))
    before, folder = file.read_bytes(), evenhand.init("assemble", "mine")
    said = f"'..\\{file}'\ntab = 'V7'\ncolumns = {{points = 'vp', icons = ['Icon 1', 'Icon 2']}}"
    rewrite(folder / "game.toml", '"heroes.csv"', said)
    assert content(folder) == content("assemble")
    assert f"These columns of {file} [v7] were ignored: Art." in evenhand.check(folder, cards=True)["notes"]
    assert file.read_bytes() == before
    save({"v8": printers_sheet()}, f"next{file.suffix}")
    assert content(folder, edits={"sheets.heroes.file": f"next{file.suffix}#v8"}) == content("assemble")


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
def test_a_frame_can_stand_for_a_sheet(read):
    assert content("assemble", edits={"sheets.heroes": read(HEROES)}) == content("assemble")
    with_bulwark("1,99")
    loaded, table = ready("assemble", 4, edits={"sheets.heroes": read("mine/heroes.csv")})
    assert table.input.content.tobytes() == content("mine") != content("assemble")
    assert not loaded.source.sheets["heroes"].stand_in
    rewrite("mine/heroes.csv", "Bulwark,1,99", "Bulwark,1,9.5")
    assert refusal("assemble", edits={"sheets.heroes": read("mine/heroes.csv")})[0].startswith("the heroes frame C3")


def test_errors_of_every_kind_come_at_once_with_their_cells():
    folder = with_bulwark("one,#REF!")
    rewrite(folder / "heroes.csv", ",with,Captain", ",wiht,Captain")
    rewrite(folder / "teams.csv", "per,,2,", "per,,-2,")
    rewrite(folder / "game.toml", "rounds = 6", "rounds = 60")
    places = [problem.removeprefix(str(folder))[1:].split()[:2] for problem in refusal(folder)]
    cells = [["heroes.csv", "B3"], ["heroes.csv", "C3"], ["teams.csv", "E3"], ["heroes.csv", "H5"]]
    assert places == [["game.toml", "[rules]"], *cells]


def test_an_edit_can_mend_an_unreadable_cell():
    edits = {"heroes.bulwark.points": 4}
    assert content(with_bulwark("1,#REF!"), edits=edits) == content("assemble", edits=edits)


def test_a_choice_is_read_in_any_letter_case():
    assert content("assemble", edits={"rules.team_scores": "Per Hero"}) == content(
        "assemble", edits={"rules.team_scores": "per-hero"}
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_toml_saved_by_notepad(encoding):
    file = evenhand.init("pig", "mine") / "game.toml"
    file.write_bytes(file.read_text().replace('"Pig"', '"Cochonné"').replace("\n", "\r\n").encode(encoding))
    assert read_source("mine").title == "Cochonné"
    file.rename("mine/game.toml.txt")
    assert "Rename it to game.toml" in command("check", "mine").stderr


def test_toml_pasted_with_its_fence():
    (evenhand.init("pig", "mine") / "game.toml").write_text('```toml\ncode = "Pig"\n[rules]\ngoal = 7\n```\n')
    assert ready("mine")[0].design.rules.goal == 7


def everything(game):
    """What each of a game's variants is made of, and each of its bots."""
    source = read_source(game)
    loaded, made = LoadedGame.of(source, Code()), {}
    for name in (None, *named_documents(source, "variants")):
        edited, variants = edited_source(source, [name] if name else [], [])
        varied = loaded.with_source(edited)
        components = varied.game.build(varied.design, varied.game.players[-1])
        made[name] = raw(components.content).tobytes(), components.cards, varied.design.rules.model_dump(), variants
    bots = {name: loaded.reader().read(name).model_dump() for name in strategy_files(source)}
    for bot in bots.values():
        for line in bot["kinds"].get("list", {}).get("lines", []):
            line["place"] = Path(line["place"]).name  # which is in another folder
    return made, bots, source.targets


@pytest.mark.parametrize("game", shipped_games())
def test_a_game_as_a_workbook_is_the_same_game(game):
    assert "game.xlsx" in command("init", game, "mine", "--workbook").stdout
    assert everything("mine") == everything(game)
    assert not read_source("mine").rules.keys() - read_source("mine").rule_cells.keys()
    assert game != "assemble" or sorted(file.name for file in Path("mine").iterdir()) == ["game.toml", "game.xlsx"]


def pig_with_tabs(settings=(), variants=(), bots=()):
    folder = Path("mine") if Path("mine").exists() else evenhand.init("pig", "mine", workbook=True)
    tabs = {"settings": [["Setting", "Value"], *settings], "House Rules": [["Variant", "Change", "Value"], *variants]}
    save_xlsx(tabs | {"Bots": [["Feature", "Timid", "Notes"], *bots]}, folder / "game.xlsx")
    return folder


def test_settings_house_rules_and_bots_typed_on_tabs():
    variants = [["Short", "goal", 30], ["", "rules.sides", 4]]
    folder = pig_with_tabs([["Head start", 5], ["sides", ""]], variants, [["Mistakes", "0,25"], ["never", "roll"]])
    loaded, _ = ready(folder, variants=["short"], strategies=["timid"])
    assert (loaded.design.rules.head_start, loaded.design.rules.goal, loaded.design.rules.sides) == (5, 30, 4)
    bot = loaded.reader().read("timid")
    assert (bot.mistakes, bot.habits[0].action) == (0.25, "roll")


@pytest.mark.parametrize(
    ("tabs", "message"),
    [
        ({"settings": [["gaol", 5]]}, '[settings] B2 (gaol): unknown setting "gaol". Did you mean "goal"?'),
        ({"settings": [["goal", 5], ["Goal", 6]]}, '[settings] A3: "Goal" is set twice'),
        ({"variants": [["short", "goal", "few"]]}, '[House Rules] C2 (short, goal): "few" is not a whole number'),
        ({"bots": [["mistakes", "often"]]}, '[Bots] B2 (Timid, mistakes): "often" is not plainly a number'),
    ],
)
def test_a_slip_on_a_tab_names_its_cell(tabs, message):
    options = ["--variant", "short"] if "variants" in tabs else []
    assert message in command("check", pig_with_tabs(**tabs), "--cards", *options).stderr
    with pytest.raises(evenhand.InputError) as caught:
        evenhand.check("mine", cards=True, variants=options[1:])
    (problem,) = caught.value.details
    assert Path(problem.file).name == "game.xlsx"
    assert message.startswith(f"[{problem.tab}] {problem.column}{problem.row}")


def test_a_search_key_on_the_bots_tab_is_not_a_feature():
    folder = pig_with_tabs(bots=[["simulations", 20], ["Doubt", 0.5]])
    Path("timid.toml").write_text("simulations = 20\ndoubt = 0.5\n")
    reader = ready(folder)[0].reader()
    assert reader.read("timid").kinds == reader.read("timid.toml").kinds
    assert reader.read("timid").kinds["search"]["doubt"] == 0.5


def test_a_tab_shares_merged_values_and_says_what_is_hidden():
    folder = evenhand.init("pig", "mine", workbook=True)
    bots = [["Feature", "Timid", "Bold"], ["mistakes", 0.25], ["never", "roll"]]
    tabs = {"Settings": [["Setting", "Value"]], "House rules": [["Variant", "Change", "Value"]], "Bots": bots}
    save_xlsx(tabs, folder / "game.xlsx", merges=["B2:C2"], hidden_rows={3: "hand"})
    loaded, _ = ready(folder)
    assert loaded.reader().read("bold").mistakes == 0.25
    assert any(note.startswith("game.xlsx [Bots]: Row 3 is hidden") for note in loaded.design.notes)


@pytest.mark.parametrize("name", ['Ruler 6"', "Twins'", '"Doc"', "'Tis Mr. X'"])
def test_a_name_that_ends_in_a_quote_can_be_edited_in_every_way(name):
    def points(**options):
        return [row.points for row in ready(folder, **options)[0].design.sheets["cards"].rows]

    folder = lab_game()
    write_sheet(
        folder / "cards.csv", [{"name": "Doc", "copies": 9, "points": 1}, {"name": name, "copies": 9, "points": 1}]
    )
    (folder / "variants").mkdir(exist_ok=True)
    (folder / "variants/more.toml").write_text(tomlkit.dumps({"cards": {name: {"points": 5}}}))
    assert points(edits={f"cards.{name}.points": 5}) == points(variants=["more"]) == [1, 5]
    (knob,) = read_knobs(KnobSpec.parse(f"cards.{name}.points=1..5"), ready(folder)[0])
    assert knob.key.row == name
    folder = evenhand.init(folder, "book", workbook=True)
    assert not (folder / "variants").exists()
    assert points(variants=["more"]) == [1, 5]


@pytest.mark.parametrize(
    "toml",
    [
        '```toml\ncode\N{NO-BREAK SPACE}= "rules.py"\n[sheets.cards]\nfile = "cards.csv"\n```\n',
        'code = "rules.py"\nrules.max_moves = 50\nsheets.cards.file = "cards.csv"\n',
        'code = "rules.py"\nrules = {max_moves = 50}\nsheets = {cards = {file = "cards.csv"}}',
    ],
)
def test_any_toml_that_loads_can_become_a_workbook(toml):
    folder = lab_game()
    (folder / "game.toml").write_text(toml.replace("code", 'features = "features.py"\ncode'), "utf-8")
    book = evenhand.init(folder, "book", workbook=True)
    assert everything(book) == everything(folder)
    assert not (book / "cards.csv").exists()


@pytest.mark.parametrize(
    ("sheet", "keys"),
    [
        ("name,copies\nAnt,9\nBee,9\nTotal,18", "keep = [4]"),
        ("name,copies,points\nAnt,9,1\nDud\nBee,9,2\n,3,1", 'keep = ["Dud", 5]'),
        ("name,Qty,points\n" + "Ant,3,1\n" * 9 + "Bee,3,2", 'columns = {copies = ""}'),
        ("name,copies\n1.50,9\n007,9\n-0,9", ""),
    ],
)
def test_a_sheet_that_needs_its_keys_is_the_same_in_a_workbook(sheet, keys):
    folder = lab_game()
    (folder / "cards.csv").write_text(sheet)
    rewrite(folder / "game.toml", '"cards.csv"', f'"cards.csv"\n{keys}')
    book = evenhand.init(folder, "book", workbook=True)
    assert everything(book) == everything(folder)
    assert not (book / "cards.csv").exists()


def test_what_a_workbook_would_not_give_back_stays_in_its_file(monkeypatch):
    def losing_last_rows(tabs):
        return workbook_bytes([replace(tab, rows=tab.rows[:1] + tab.rows[1:-1]) for tab in tabs])

    folder = evenhand.init("assemble", "mine")
    (folder / "strategies/notes.toml").write_text("mistakes = 0.5")
    (folder / "variants/short.toml").write_text("[sheets.teams]\nskip = [2, 3]\n")
    book = evenhand.init(folder, "book", workbook=True)
    assert {file.name for file in book.rglob("*.*")} == {"game.toml", "game.xlsx", "notes.toml", "teams.csv"}
    assert everything(book) == everything(folder)
    monkeypatch.setattr("simulator.loading.gathering.workbook_bytes", losing_last_rows)
    damaged = evenhand.init(folder, "damaged", workbook=True)
    assert (damaged / "heroes.csv").exists()
    assert everything(damaged) == everything(folder)
