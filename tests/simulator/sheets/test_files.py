"""Opening a file, and turning its bytes into text."""

from pathlib import Path

import pytest

import evenhand
from simulator.loading.files import read_text

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["Ox", "Imp", "Café", "Señor", "Größe", "Bob\u2019s", "½ Price"])
def test_short_and_long_text_is_read_in_each_usual_encoding(name, encoding):
    for text in (f"name,qty\n{name},2\n", "name,qty,,,,,,\n" + "Otter,1,,,,,,\n" * 500 + f"{name},2,,,,,,\n"):
        for ending in ("", "\x1a"):
            Path("cards.csv").write_bytes((text.replace("\n", "\r\n") + ending).encode(encoding))
            assert read_text(Path("cards.csv")) == text


def test_a_named_encoding_is_obeyed_until_the_file_is_saved_with_a_mark():
    for saved in ("cp1250", "utf-8-sig", "utf-16"):
        Path("cards.csv").write_bytes("name,qty\nŻuraw,2\nŁoś,1\n".encode(saved))
        assert [row["name"] for row in evenhand.sheet("cards.csv", encoding="cp1250")["rows"]] == ["Żuraw", "Łoś"]
