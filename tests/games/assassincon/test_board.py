"""The board sheet: an owner's own board, and broken ones."""

import shutil

import pytest

import evenhand
from simulator.errors import InputError
from tests.games.assassincon.position import SMALL_BOARD
from tests.support import command, ready, rewrite


def own_board(*changes):
    folder = evenhand.init("assassincon", "own")
    shutil.copy(SMALL_BOARD.with_suffix(".csv"), folder / "board.csv")
    for old, new in changes:
        rewrite(folder / "board.csv", old, new)
    return folder


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Balcony,yes,Panel Room", "Balcony,yes,Panel Rom", ["Balcony", "Panel Rom", "Panel Room"]),
        ("Balcony,yes,Panel Room", "Balcony,yes,", ["Balcony has no A move"]),
        ("Balcony,yes", "Balcony,", ["Panel Room", "Star 1 more"]),
        ("Green Room,,East", "Green Room,yes,East", ["Green Room", "Unstar 1"]),
        ("Green Room,stop,Balcony", "stop,stop,stop", ["no pawn could ever leave Panel Room"]),
        ("Lobby,yes,Electrical Room", "Lobby,yes,stop", ["no pawn can ever get to Electrical Room"]),
        ("Main Stage + Dealers'", "Sniper Booth + Dealers'", ["Sniper Booth covers itself"]),
        ("Main Stage + Dealers'", "Lobby + Dealers'", ["Sniper Booth covers Lobby twice"]),
        ("Main Stage + Dealers'", "Attic + Dealers'", ["Sniper Booth", "Attic"]),
        ("Sniper Booth,,1,0", "Sniper Booth,,0,0", ["Balcony would be drawn on top of Sniper Booth"]),
        ("Sniper Booth,,1,0", "Sniper Booth,,1,", ["Balcony has no place in the drawing"]),
    ],
)
def test_a_broken_board_is_refused_by_naming_the_room(old, new, words):
    result = command("run", own_board((old, new)), "--games", 10)
    assert result.exit_code == 2
    assert [word for word in ["board.csv", *words] if word not in " ".join(result.stderr.split())] == []


def test_too_many_rooms_are_refused_by_naming_the_limit():
    extra = "".join(f"Booth {number},,Lobby,stop,stop,,{number},9\n" for number in range(21))
    with pytest.raises(InputError, match="33 rooms, and the limit is 32"):
        ready(own_board(("Balcony,yes", extra + "Balcony,yes")))


def test_a_board_unlike_the_printed_one_is_played_with_a_warning():
    _, table = ready(own_board(("Main Stage + Dealers'", "Dealers'")))
    assert "Sniper Booth covers 2" in table.components.warnings[0]


def test_a_board_with_no_positions_is_drawn_as_a_ring():
    _, table = ready(own_board(("covers,x,y", "covers,note,remark")))
    assert len({(round(space.x, 3), round(space.y, 3)) for space in table.components.board.spaces}) == 12
