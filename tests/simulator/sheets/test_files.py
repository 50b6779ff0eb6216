"""Opening a file, and turning its bytes into text."""

import os
import sys
from pathlib import Path

import pytest

import evenhand
from simulator.loading.files import read_text
from tests.simulator.sheets.saving import deck, save_text, save_xlsx
from tests.support import command

ROWS = [["name", "qty"], ["Otter", 4]]
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["Ox", "Imp", "Café", "Señor", "Größe", "Bob\u2019s", "½ Price"])
def test_short_and_long_text_is_read_in_each_usual_encoding(name, encoding):
    for text in (f"name,qty\n{name},2\n", "name,qty,,,,,,\n" + "Otter,1,,,,,,\n" * 500 + f"{name},2,,,,,,\n"):
        for ending in ("", "\x1a"):
            Path("cards.csv").write_bytes((text.replace("\n", "\r\n") + ending).encode(encoding))
            assert read_text(Path("cards.csv")) == text


@pytest.mark.parametrize("name", ["2→1", "€5 ♥", "≥2 Café", "½°", "Über ★"])
def test_a_few_symbols_do_not_make_utf_8_look_like_something_else(name):
    for padding in ("", "x"):
        Path("cards.csv").write_bytes(f"name\r\n{name}\r\nSeñor{padding}\r\n".encode())
        assert [row["name"] for row in evenhand.sheet("cards.csv")["rows"]] == [name, f"Señor{padding}"]


def test_another_code_page_is_read_with_a_note_that_names_the_key():
    Path("cards.csv").write_bytes("name,copies\nŠťastný,2\n".encode("cp1250"))
    read = evenhand.sheet("cards.csv")
    assert (read["cards"], read["copies"], "--encoding" in read["notes"][0]) == (1, 2, True)


def test_a_named_encoding_is_obeyed_until_the_file_is_saved_with_a_mark():
    for saved in ("cp1250", "utf-8-sig", "utf-16"):
        Path("cards.csv").write_bytes("name,qty\nŻuraw,2\nŁoś,1\n".encode(saved))
        assert [row["name"] for row in evenhand.sheet("cards.csv", encoding="cp1250")["rows"]] == ["Żuraw", "Łoś"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file that is open")
def test_a_sheet_that_is_held_open_with_delete_access_is_read():
    for file in (save_text(ROWS, "Żuraw 竜.csv"), save_xlsx({"Cards": ROWS})):
        held = os.open(file, os.O_RDWR | os.O_TEMPORARY)  # which asks for leave to delete it
        try:
            with pytest.raises(PermissionError):
                Path(file).read_bytes()
            assert deck(file) == {"Otter": 4}
        finally:
            os.close(held)


@pytest.mark.parametrize("name", ["x" * 300, "x" * 300 + ".xlsx#Deck", "x" * 300 + "/cards.csv"])
def test_a_name_that_the_system_cannot_use_gives_a_message(name):
    evenhand.init("assemble", "mine")
    for words in (["sheet", name], ["check", "mine", "--cards", "--set", f"sheets.heroes.file={name}"]):
        result = command(*words)
        assert (result.exit_code, "cannot read this file" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ('title = "Pig\n', 3),
        ("[rules]\n\ngoal = [1,\n", 5),
        ("tolerence = 2\n", 3),
        ('[rules]\n# goal = 1\ngoal = "far"', 5),
    ],
)
def test_a_slip_in_toml_carries_its_line(lines, line):
    file = evenhand.init("pig", "mine") / "game.toml"
    file.write_text(f'code = "pig"\n\n{lines}')
    with pytest.raises(evenhand.InputError) as caught:
        evenhand.check("mine", cards=True)
    assert [(problem.file, problem.row) for problem in caught.value.details] == [(str(file), line)]
