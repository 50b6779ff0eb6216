"""Adding games to a log of playtests."""

from dataclasses import replace
from pathlib import Path

import pytest

from analyses.inspect.playtest_entries import Entry, add_to_log, check_log
from analyses.measures.playtest_log import Playtest, read_playtests
from simulator.errors import InputError, RunError

GAME = Entry(players=3, winners=[1, 3], scores=[-4, 100, -4], length=6, minutes=12.4, about={"notes": "Café"})
READ = Playtest(3, [1, 3], [-4, 100, -4], 6, 12)
LOG = Path("log.csv")


@pytest.mark.parametrize("names", [[], ["Zoë", "Bo", "Cy"], ["=cmd()", "Bo, Jr", "7"], ["Al", "al", "Bo"]])
def test_a_new_log_reads_back(names):
    for _ in range(2):
        assert add_to_log(LOG, replace(GAME, names=names)) == LOG
    assert read_playtests(LOG).games == [READ, READ]


@pytest.mark.parametrize("names", [[], ["Zoë", "Bo", "Cy"]])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Notes;Won by;Players;Final scores;Turns;Duration\r\nTrès bien;2;2;1 2;5;9\r\n", "cp1252"),
        ("players\twinning seat\tscores\tlength\tminutes\n2\t2\t1 2\t5\t9", "utf-16"),
        ('Our games\n\nplayers,first player,winner,scores,length,minutes\n"Al, Bo",Bo,Al,1 2,5,9\n', "utf-8-sig"),
        ("Player 1,Player 2,Player 3,winner,score 1,score 2,score 3,length,minutes\nAl,Bo,,Bo,1,2,,5,9\n", "utf-8"),
    ],
)
def test_an_existing_log_keeps_its_columns_separator_encoding_and_rows(text, encoding, names):
    before = text.encode(encoding)
    LOG.write_bytes(before)
    add_to_log(LOG, replace(GAME, names=names))
    assert LOG.read_bytes().startswith(before)
    assert read_playtests(LOG).games == [Playtest(2, [2], [1, 2], 5, 9), READ]
    assert ("Café" in LOG.read_text(encoding)) == text.startswith("Notes")


def test_text_stays_text_in_a_spreadsheet():
    add_to_log(LOG, replace(GAME, about={"game": "=1+1", "bots": "@bot", "notes": "3/4"}))
    assert LOG.read_text("utf-8-sig").splitlines()[1].split(",")[2:] == [
        "\N{EN DASH}4; 100; \N{EN DASH}4", "6", "12", "'=1+1", "", "'@bot", "'3/4"
    ]  # fmt: skip


def test_an_unfinished_game_is_kept_but_not_counted_and_a_lost_one_is_counted():
    add_to_log(LOG, replace(GAME, winners=[], finished=False))
    add_to_log(LOG, replace(GAME, winners=[]))
    assert len(LOG.read_text("utf-8").splitlines()) == 3
    assert len(read_playtests(LOG).games) == 1


def hold_open(monkeypatch, held):
    """As Excel does on Windows."""
    usual = Path.open

    def refusing(path, mode="r", *arguments, **options):
        if held(path) and "r" not in mode:
            raise PermissionError(13, "Permission denied")
        return usual(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", refusing)


def test_a_game_waits_while_the_log_is_open_in_excel(monkeypatch):
    add_to_log(LOG, GAME)
    with monkeypatch.context() as patches:
        hold_open(patches, lambda path: path == LOG)
        waiting = add_to_log(LOG, replace(GAME, names=["Al", "Bo", "Cy"]))
        assert add_to_log(LOG, GAME) == waiting != LOG
    assert read_playtests(waiting).games == [READ] * 2
    assert add_to_log(LOG, GAME) == LOG
    assert read_playtests(LOG).games == [READ] * 4
    assert not waiting.exists()


def test_a_game_that_can_be_written_nowhere_is_spelled_out(monkeypatch):
    hold_open(monkeypatch, lambda path: True)
    with pytest.raises(RunError, match="by hand: players: 3, winner: 1 and 3"):
        add_to_log(LOG, GAME)


def test_a_file_that_is_no_log_is_refused():
    LOG.write_text("name,copies\nAnt,3\n")
    with pytest.raises(InputError, match="no header row"):
        check_log(LOG)
    with pytest.raises(InputError, match="only be added to a CSV"):
        check_log(Path("log.xlsx"))
