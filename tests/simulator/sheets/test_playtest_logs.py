"""A log of real games is read as it was meant, and what was read is said."""

from pathlib import Path

import pytest

import evenhand
from analyses.measures.playtest_log import read_playtests
from tests.simulator.sheets.saving import save_ods, save_xlsx, text
from tests.support import command, command_json, play


def log(content):
    return read_playtests(Path(text(content)))


@pytest.mark.parametrize(
    ("content", "winners"),
    [
        ("players,seat,winner\n2,1,2", [[2]]),
        ("seats,players,won by,winner\n4,2,1,2", [[2]]),
        ("Players,Winner,Winning seat\n2,Ann,2", [[2]]),
        ("No. of players,Seat\n3p,2nd\n3 players,P1 and P3\n3.0,Draw\n3,2.0E+00", [[2], [1, 3], [1, 2, 3], [2]]),
        ('Players,First player,Winner\n"Ann, Bo",Ann,ann\n"Ann, Bo",Bo,Ann\n"Ann, Bo",Bo,Bo', [[1], [2], [1]]),
        ("Players,Went first,Winner\nAnn / Bo / Cy,Cy,Bo\nAnn / Bo / Cy,Bo,Ann & Bo", [[3], [1, 3]]),
        ("Player 1,Player 2,Player 3,Winner\nAnn,Bo,Cy,Cy\nBo,Ann,,Bo", [[3], [1]]),
        ("Players,First player,Winner\n2,Ann,Bo\n2,Bo,Bo", [[2], [1]]),
        ("Players,First player,Winner\n2,2,2\n2,1,2", [[1], [2]]),
        ("players,winner\nMay\n2,1\nplayers,winner\n2,2\nTotal,2", [[1], [2]]),
    ],
)
def test_the_winning_seat(content, winners):
    assert [game.winners for game in log(content).games] == winners


def test_an_exact_header_beats_an_alias_and_the_columns_are_named():
    read = log("Time,Rounds,Players,Winner,Minutes,Length\n19:30,3,2,1,25,12")
    assert (read.games[0].minutes, read.games[0].length) == (25, 12)
    assert 'minutes from "Minutes"' in read.notes[0]
    assert 'Not read: "Time" and "Rounds"' in read.notes[0]
    assert log("Players,Winner,Length (min)\n2,1,25").games[0].minutes == 25


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [("2.8E+01", 28), ("+28", 28), ("28,5", 28.5), ("1 200", 1200), ("28 min", 28), ("1h30", 90), ("n/a", None)],
)
def test_numbers_are_spelt_as_in_any_sheet(cell, minutes):
    assert log(f"players;winner;minutes\n2;1;{cell}").games[0].minutes == minutes


@pytest.mark.parametrize(
    ("cell", "scores"),
    [
        ("31 -2", [31, -2]),
        ("31,28", [31, 28]),
        ("31, 28", [31, 28]),
        ("31,5 28", [31.5, 28]),
        ("31-28", [31, 28]),
        ("3.1E+01/28", [31, 28]),
    ],
)
def test_scores(cell, scores):
    assert log(f"players;winner;scores\n2;1;{cell}").games[0].scores == scores


@pytest.mark.parametrize(
    ("content", "cell"),
    [
        ('players,winner\n"Ann, Bo",Cy', "B2"),
        ('players,first player,winner\n"Ann, Bo",Cy,Bo', "B2"),
        ("players,winner\n3,Ann", "B2"),
        ("players,winner,winner\n2,1,2", "C1"),
        ("players;winner;length\n2;1;1,200", "C2"),
        ("players,winner,time\n2,1,19:30", "C2"),
        ('players,winner,notes\n2,1,"close\n2,2,won by 6"', "C2"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cell_and_with_no_option(content, cell):
    with pytest.raises(evenhand.InputError) as caught:
        log(content)
    (problem,) = caught.value.details
    assert (problem.file, f"{problem.column}{problem.row}") == ("cards.csv", cell)
    assert all(isinstance(word, str) for word in problem.words)


@pytest.mark.parametrize("save", [save_xlsx, save_ods])
def test_a_workbook_of_logs(save):
    games = [["Players", "Winner", "P1 score", "P2 score"], [2, 1, 9, 3], ["", 2, 4], [2, 2]]
    file = save({"Cards": [["Name"]], "May": games, "June": games[:2]}, merges=["A2:A3"], hidden_rows={4: "filter"})
    read = read_playtests(Path(file))
    notes = " ".join(read.notes)
    assert [(game.players, game.scores) for game in read.games] == [(2, [9, 3]), (2, [4]), (2, [])]
    assert "hidden or struck through: row 4" in notes
    assert "where a player has none: row 3" in notes
    assert f'give the log as "{file}#June"' in notes
    assert len(read_playtests(Path(f"{file}#June")).games) == 1


def test_the_report_names_the_columns_that_it_read():
    run = play("pig", games=10)
    summary = command_json(
        "report", run.path, "--playtests", text("players,seat,winner\n" + "2,1,2\n" * 1300 + "2,1,1\n" * 1234)
    )
    findings = " ".join(finding["text"] for finding in summary["findings"])
    assert "Seat 1 won 1,234 of your 2,534" in findings
    assert 'winner from "winner". Not read: "seat".' in findings
    assert "cannot read this file" in command("report", run.path, "--playtests", "x" * 300).stderr


def test_a_log_with_a_winner_column_is_told_only_what_it_lacks():
    assert log('Who played,Won by\n"Ann, Bo",Bo').games[0].winners == [2]
    with pytest.raises(evenhand.InputError, match='no column is called "players"'):
        log("Table,Won by\nKitchen,2")


def test_an_abandoned_game_can_be_left_out_as_its_refusal_says():
    with pytest.raises(evenhand.InputError, match='start its row with "# "'):
        log("players,winner\n2,1\n3,?")
    assert len(log("players,winner\n2,1\n# 3,?").games) == 1
