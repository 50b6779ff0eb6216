"""What machine code would get silently wrong, or never finish, is an error in a designer's rules."""

import re
from pathlib import Path
from typing import Annotated

import pytest

import evenhand
from evenhand import kit
from simulator.compiler.programs import Compiled
from tests.support import command, made_up_game, rewrite


class Box(kit.Record):
    small: kit.Byte
    place: kit.Index
    whole: int
    bytes_: Annotated[kit.Array[kit.Byte], 2]
    pile: Annotated[kit.Pile, 2]
    moves: kit.Moves


@kit.rule
def store(box, where, number):
    if where == 0:
        box.small += number
    elif where == 1:
        box.place = number
    elif where == 2:
        box.whole = number
    elif where == 3:
        box.bytes_[1] = number
    elif where == 4:
        box.bytes_[where - 4] += number
    elif where == 5:
        box.small = number * 1.0
    elif where == 6:
        kit.add(box.pile, number)
    else:
        kit.allow(box.moves, 0, 0, number)


@pytest.mark.parametrize(
    ("where", "least", "most"),
    [(0, -128, 127), (1, 0, 65_535), (2, -(2**31), 2**31 - 1), (3, -128, 127), (4, -128, 127), (5, -128, 127),
     (6, -32_768, 32_767), (7, -32_768, 32_767)],
)  # fmt: skip
def test_a_number_that_does_not_fit_its_field_is_an_error(where, least, most):
    compiled = Compiled(store)
    for number in (least, most):
        compiled(kit.raw(Box())[()], where, number)
    for number in (least - 1, most + 1):
        with pytest.raises(OverflowError, match=f"holds {least:,} to {most:,}"):
            compiled(kit.raw(Box())[()], where, number)


def line_of(file, text):
    return Path(file).read_text().partition(text)[0].count("\n") + 1


def test_a_run_names_the_line_that_overflows():
    rules = made_up_game() / "rules.py"
    rewrite(rules, "picks[seat] = action", "picks[seat] = 2**40 + action")
    result = command("run", "made-up", "--games", 10)
    assert result.exit_code == 1
    assert re.search(rf"OverflowError in \S+rules.py line {line_of(rules, '2**40')}\b", result.stderr)
    assert "Give the field a larger size" in result.stderr


def test_an_endless_loop_stops_and_names_its_game_and_line():
    helper = made_up_game() / "helper.py"
    rewrite(helper, "    return pick * 1", "    while pick == 2:\n        pick = pick * 5 % 4\n    return pick * 1")
    result = command("run", "made-up", "--games", 10, "--out", "out")
    place = f"helper.py line {line_of(helper, 'while pick')}"
    assert result.exit_code == 1
    assert re.search(rf"Game 1 at 3 players is stuck: the loop at \S+{place} does not end", result.stderr)
    assert place in command("replay", "out", "--game", 1).stderr
    (fault,) = (check for check in evenhand.check("made-up", games=50)["checks"] if check["passed"] is False)
    assert fault["check"] == "ends"
    assert place in fault["fault"]
