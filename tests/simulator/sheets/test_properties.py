"""A sheet gives the same deck however it is saved, and a damaged file never gives a traceback."""

import csv
import io
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pandas as pd
import polars as pl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import evenhand
from simulator.interface.source import Layout, Wanted
from simulator.loading.files import read_toml
from simulator.loading.sheets.reading import read_frame, read_sheet
from tests.simulator.sheets.saving import save_ods, save_text, save_xlsx
from tests.support import ROOT, ready

reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)

SOUND = [["River"], ["Name", "Copies", "Text"], ["Otter", 4, 'Dive, "then" swim'], ["Heron", 1], ["", 5]]
WANTED = Wanted(sheet="cards", columns={"name": "text", "copies": "whole", "weight": "fraction", "text": "text"})
words = st.text("abcéñü'\",;|", max_size=5).map("Ox{}".format)
cards = st.tuples(
    words, st.integers(0, 99), st.none() | st.integers(-999, 999).map(lambda n: n / 4), st.just("") | words
)
decks = st.lists(cards, min_size=1, max_size=6, unique_by=lambda card: card[0])
restyled = st.sampled_from([str, str.upper, str.title, " {} ".format, "{}\N{NO-BREAK SPACE}".format])


@st.composite
def layouts(draw, deck):
    """The deck's rows, with what designers put around them."""
    name, count = (
        draw(st.sampled_from(["name", "card name", "title"])),
        draw(st.sampled_from(["copies", "qty", "anzahl"])),
    )
    rows = [[draw(restyled)(title) for title in (name, count, "weight", "text", "art")]]
    for number, (name, copies, weight, text) in enumerate(deck):
        rows += draw(st.sampled_from([[], [[""] * 5], [[f"Chapter {number}", "", "", "", ""]]]))
        rows.append(
            [draw(st.sampled_from([name, f" {name} "])), copies, "" if weight is None else weight, text, "x.png"]
        )
    if draw(st.booleans()) and (total := sum(card[1] for card in deck)):
        rows.append([draw(st.sampled_from(["", "Total", "SUM:"])), total, "", "", ""])
    order, margin = draw(st.permutations(range(5))), [""] * draw(st.integers(0, 2))
    above = draw(st.sampled_from([[], [["River deck, v3"], []], [["Name:", "River deck"], ["Printed", "2024-05-01"]]]))
    return above + [margin + [row[at] for at in order] for row in rows]


def as_read(sheet):
    assert not any(row.unreadable for row in sheet.rows)
    cells = [row.cells for row in sheet.rows]
    return [
        (c["name"], int(c["copies"]), float(c["weight"]) if "weight" in c else None, c.get("text", "")) for c in cells
    ]


@reusing_the_folder
@given(decks, st.data())
def test_text_gives_the_same_deck_however_it_is_saved(deck, data):
    rows, mark = data.draw(layouts(deck)), data.draw(st.sampled_from(".,"))
    file = save_text(
        [[str(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in row] for row in rows],
        separator=data.draw(st.sampled_from(",;\t|")),
        encoding=data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])),
        ending=data.draw(st.sampled_from(["\n", "\r\n", "\r"])),
        quoting=data.draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    )
    assert as_read(read_sheet(Path(file), Layout(), WANTED)) == deck


@settings(reusing_the_folder, max_examples=40)
@given(decks, st.data())
def test_workbooks_and_frames_give_the_same_deck(deck, data):
    tabs = {"To do": [["Order sleeves"]], "Deck": data.draw(layouts(deck))}
    for save in (save_xlsx, save_ods):
        assert as_read(read_sheet(Path(save(tabs)), Layout(), WANTED)) == deck
    columns = dict(zip(WANTED.columns, map(list, zip(*deck, strict=True)), strict=True))
    for frame in (pd.DataFrame(columns), pl.DataFrame(columns)):
        assert as_read(read_frame(frame, Layout(), WANTED)) == deck


def damage(data, content):
    start, lost = data.draw(st.integers(0, len(content))), data.draw(st.sampled_from([0, 1, 5, 40, len(content)]))
    noise = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b"999999999", b"-1", b"<", b"\0", b"\xff\xfe"])
    return content[:start] + data.draw(noise) + content[start + lost :]


@cache
def parts_of(save):
    """A workbook's parts, without those that hold the time."""
    with zipfile.ZipFile(save({"River": SOUND})) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.startswith(("docProps", "meta"))}


def packed(parts):
    with zipfile.ZipFile(memory := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return memory.getvalue()


def read_or_refused(read, file):
    try:
        return bool(read(file) is not None)
    except evenhand.InputError as error:
        return all(str(file) in problem for problem in error.problems)


@settings(reusing_the_folder, max_examples=250)
@given(st.data())
def test_a_damaged_file_is_read_or_refused_by_name(data):
    save, name = data.draw(st.sampled_from([(save_text, "a.csv"), (save_xlsx, "a.xlsx"), (save_ods, "a.ods")]))
    file = Path(name)
    if save is save_text:
        file.write_bytes(damage(data, Path(save(SOUND)).read_bytes()))
    elif data.draw(st.booleans()):
        file.write_bytes(damage(data, packed(parts_of(save))))
    else:
        parts = parts_of(save)
        part = data.draw(st.sampled_from([name for name in parts if name.startswith(("xl/w", "xl/sh", "content"))]))
        file.write_bytes(packed(parts | {part: damage(data, parts[part])}))
    assert read_or_refused(evenhand.sheet, file)


@settings(reusing_the_folder, max_examples=50)
@given(st.sampled_from(["game.toml", "variants/paragon-stand-in.toml"]), st.data())
def test_damaged_toml_is_read_or_refused(name, data):
    folder = Path("mine") if Path("mine").exists() else evenhand.init("assemble", "mine")
    whole = (ROOT / "configs/assemble" / name).read_bytes()
    (folder / name).write_bytes(damage(data, whole))
    assert read_or_refused(read_toml, folder / name)
    with suppress(evenhand.InputError):
        assert ready(folder, 2, variants=["paragon-stand-in"])[1].players == 2
    (folder / name).write_bytes(whole)
