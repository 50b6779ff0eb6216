"""`evenhand sheet`: a card sheet is read as its designer meant it, or refused with the setting that settles it."""

import zipfile
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import xlsxwriter

import evenhand
from simulator.loading.sheets.grid import MAX_CARDS, MAX_COLUMNS, MAX_ROWS
from tests.simulator.sheets.saving import deck, refusal, save_ods, save_text, save_xlsx, text
from tests.support import command, command_json

DECK = {"Otter": 4, "Heron": 1, "Pike": 2}
ROWS = [["Name", "Copies"], *map(list, DECK.items())]


@pytest.mark.parametrize(
    ("content", "skipped"),
    [
        ("name,copies\nOtter,4\nHeron,1\nPike,2", {}),
        ("sep=;\nCard Name;QTY\nOtter;4x\nHeron;+1\nPike;2,0\n", {}),
        ("Nombre|Cantidad\n Otter |4\nHeron|1\nPike|2\n|\n|\n", {}),
        ("River set,\n,\nCount,Title\n4,Otter\n1,Heron\n2,Pike\n7,", {1: "above the header", 2: "blank", 7: "a total"}),
        ("name,copies\nOtter,4\nHeron,1\nPike,2\nTotal:,7\nAsk about art", {5: "a total", 6: "a note"}),
        (
            'name\ttext\tqty\nBirds\t\t\nHeron\t"Wade.\nWait."\t1\nOtter\t\t4\nPike\t\t2\nEel\t\t0',
            {2: "a section heading"},
        ),
        ("name,copies\nOtter,4\nname,copies\nHeron,1\n# Eel,3\nPike,2", {3: "more of the header", 5: "starts with #"}),
        ("name,cost,,,\n" + "Otter,d4,,,\n" * 4 + "Pike,2\nHeron,1\nPike,2\n", {}),
    ],
)
def test_what_is_not_a_card_is_skipped_with_its_reason(content, skipped):
    read = command_json("sheet", text(content))
    assert (deck("cards.csv"), read["cards"], read["copies"]) == (DECK, 3, 7)
    assert {entry["row"]: entry["reason"] for entry in read["skipped"]} == skipped


def test_a_card_may_be_called_total():
    assert deck(text("name,copies\nOtter,4\nTotal Eclipse,1\nPike,2")) == {"Otter": 4, "Total Eclipse": 1, "Pike": 2}


def test_a_name_that_looks_like_a_formula_is_only_text():
    names = {"=1+1": 1, '=HYPERLINK("x")': 1, "=SUM(B2:B3)": 2}
    rows = [["name", "copies"], *map(list, names.items())]
    frame = pl.DataFrame({"name": list(names), "copies": list(names.values())})
    assert [deck(file) for file in (save_text(rows), save_xlsx({"River": rows}), frame)] == [names] * 3
    assert "B2 (Eel, copies): the formula =1+1" in refusal(text("name,copies\nEel,=1+1"))
    assert "A5" in refusal(save_xlsx({"River": [*ROWS, [("=A2&A3", 0), 1]]}))


def test_blank_zero_and_unreadable_counts_are_kept_apart():
    read = evenhand.sheet(text("name,copies,cost\nOtter,,1\nHeron,0,1\nPike,2,1"))
    assert [row["copies"] for row in read["rows"]] == [1, 0, 2]
    assert "Row 2 is read as one copy" in read["notes"][0]
    message = refusal(text("name,copies\nOtter,four\nHeron,-1\nPike,#REF!\nEel,n/a\nCarp,2.5\nNewt,03-Feb"))
    assert [line.split()[1] for line in message.splitlines()] == ["B2", "B3", "B4", "B5", "B6", "B7"]
    assert "is a date" in message


@pytest.mark.parametrize(
    ("content", "advice", "options"),
    [
        ("Otter,4\nHeron,1\nPike,2", "--header-row 0", {"header_row": 0, "name_column": "A", "count_column": "B"}),
        ("Beast,Qty\nOtter,4\nHeron,1\nPike,2", '--name-column "Beast"', {"name_column": "beast"}),
        ("name,Count,Qty\nOtter,9,4\nHeron,9,1\nPike,9,2", '--count-column "C"', {"count_column": "C"}),
        ("name;qty\nOtter;4,000\nHeron;1\nPike;2", "--decimal", {"decimal": "comma"}),
        ("name,qty\nOtter,4\nHeron,-\nPike,2", '--blank "-"', {"blank": "-"}),
    ],
)
def test_an_ambiguous_sheet_names_the_option_that_settles_it(content, advice, options):
    assert advice in command("sheet", text(content)).stderr
    assert f"pass {next(iter(options))}=" in refusal("cards.csv")
    assert deck("cards.csv", **options) == DECK


def test_a_guess_is_noted_and_can_be_overruled():
    file = text("name,copies,How many\nŻuraw,,3\nOtter,4,3\nHeron\nPike,2,1", "cp1250")
    shown = command("sheet", file).stdout
    assert "--encoding" in shown
    assert "--keep 4" in shown
    read = command_json(
        "sheet", file, "--encoding", "cp1250", "--keep", 4, "--skip", "pike", "--count-column", "How many"
    )
    assert [(row["name"], row["copies"]) for row in read["rows"]] == [("Żuraw", 3), ("Otter", 3), ("Heron", 1)]


@pytest.mark.parametrize("save", [save_xlsx, save_ods])
def test_workbooks_give_the_results_of_formulas_from_the_tab_with_cards(save):
    cards = [["Name", "Copies"], ["Otter", ("=2*2", 4)], ["Heron", 1], ["Pike", 2], ["", ("=SUM(B2:B4)", 7)]]
    file = save({"Notes": [["Cost curve", ("=1/0", "#DIV/0!")]], "River": cards})
    assert (deck(file), evenhand.sheet(file)["tab"]) == (DECK, "River")
    assert "[River] B3 (Heron, copies): this shows the error #REF!" in refusal(
        save({"River": [*cards[:2], ["Heron", ("=A0", "#REF!")]]})
    )


def test_a_formula_that_was_never_worked_out_is_not_read_as_zero():
    assert "saved without its result" in refusal(save_xlsx({"River": [*ROWS, ["Eel", ("=B2+1", 0)]]}))
    assert "saved without its result" in refusal(save_ods({"River": [*ROWS, ["Eel", ("=[.B2]+1", "")]]}))


def test_two_tabs_of_cards_need_a_choice_unless_one_is_hidden():
    tabs = {"v2": ROWS, "v1": ROWS[:2]}
    assert 'tab="v2"' in refusal(save_xlsx(tabs))
    assert deck("cards.xlsx", tab=" V1 ") == deck("cards.xlsx", tab=2) == deck("cards.xlsx#v1") == {"Otter": 4}
    assert deck(save_xlsx(tabs, hidden=["v1"])) == DECK


def test_a_tab_with_counts_is_chosen_even_if_its_names_have_an_unusual_header():
    file = save_xlsx({"Ideas": [["More fish"]], "River": [["Beast", "Qty"], *ROWS[1:]]})
    assert "[River] row 1: this looks like the header row" in refusal(file)
    assert deck(file, name_column="Beast") == DECK


def test_a_count_merged_down_beside_several_cards_belongs_to_each():
    file = save_xlsx({"River": [["Name", "Copies"], ["Otter", 4], ["Heron"]]}, merges=["B2:B3"])
    assert deck(file) == {"Otter": 4, "Heron": 4}


def test_frames_with_gaps_or_an_index():
    columns = {"Name": list(DECK), "Qty": [4.0, None, 2.0], "Cost": [1, 2, 3]}
    frames = (
        pd.DataFrame(columns),
        pd.DataFrame(columns).set_index("Name"),
        pl.DataFrame(columns),
        pl.LazyFrame(columns),
    )
    assert [deck(frame) for frame in frames] == [DECK] * 4


def test_limits_are_named():
    assert f"{MAX_ROWS:,} rows" in refusal(text("name,copies\n" + "Otter,1\n" * MAX_ROWS))
    assert f"{MAX_COLUMNS:,} columns" in refusal(text("name" + ",x" * MAX_COLUMNS))
    assert f"{MAX_CARDS:,} cards" in refusal(text("name\n" + "".join(f"c{n}\n" for n in range(MAX_CARDS + 1))))
    with Path("cards.csv").open("wb") as file:
        file.truncate(21 << 20)
    assert "20 MB" in refusal("cards.csv")
    with xlsxwriter.Workbook("far.xlsx") as book:
        book.add_worksheet().write(1_000_000, 16_000, "stray")
    assert "stray cell" in refusal("far.xlsx")


def test_files_that_are_not_sheets():
    with zipfile.ZipFile("cards.numbers", "w") as archive:
        archive.writestr("Index/Document.iwa", "")
    assert "Export it as XLSX" in refusal("cards.numbers")
    assert "web page" in refusal(text("<!DOCTYPE html><p>Sign in"))
    assert "empty" in refusal(text(""))
    assert 'Did you mean "cards.csv"?' in refusal("cards.tsv")
