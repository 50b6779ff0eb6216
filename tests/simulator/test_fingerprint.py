"""Any edit that can change play changes the fingerprint, and nothing else does."""

import runpy
import sys
from dataclasses import replace
from enum import IntEnum
from pathlib import Path

import pytest

from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.programs import Compiled
from simulator.interface.rules import Rules
from simulator.loading.folders import shipped_games
from simulator.paths import cache_folder
from strategies.bots import make_kernel
from tests.support import ready

RULES = """
import enum, collections, math, numba, numpy as np
import helper
from typing import Annotated
from evenhand.kit import *

class Suit(enum.Enum):
    CUPS = 1
    KEYS = 2
class Rank(enum.IntEnum):
    LOW = 0
    HIGH = 1
class Box(Record):
    small: Byte
Pair = collections.namedtuple("Pair", "left right", defaults=[5])

TRUMP = Suit.CUPS
TOP = Rank.LOW
ROUND = math.floor
TOTAL = np.sum
PRICES = np.array([1, 2, 3])
FIRST = slice(0, 2)
SCALE = np.float32(0.5)
NESTED = ((1, Suit.KEYS), 2.0)

@numba.njit(fastmath=False)
def jitted(number):
    return number + 11

@rule
def bonus(number: int, extra=1, *, more=2):
    return number + extra + more

@rule
def play(number):
    box, other = scratch(Box), helper
    if TRUMP == Suit.KEYS or TOP == number or number in {7, 8}:
        return ROUND(number * SCALE) + TOTAL(PRICES[:2]) + PRICES[FIRST][0] + NESTED[1]
    return bonus(number) + Pair(1).right + helper.BONUS + other.ALIASED + jitted(number) + box.small
"""
HELPER = "BONUS = 3\nALIASED = 4\nUNUSED = [5]\n"


def loaded(rules=RULES, helper=HELPER):
    Path("helper.py").write_text(helper)
    Path("rules.py").write_text(rules)
    sys.modules.pop("helper", None)
    try:
        return runpy.run_path("rules.py")["play"]
    finally:
        sys.modules.pop("helper", None)


@pytest.fixture(autouse=True)
def _importable(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("TRUMP = Suit.CUPS", "TRUMP = Suit.KEYS"),
        ("CUPS = 1", "CUPS = 3"),
        ("TOP = Rank.LOW", "TOP = Rank.HIGH"),
        ("Suit(enum.Enum)", "Suit(enum.IntEnum)"),
        ("PRICES[:2]", "PRICES[:3]"),
        ("slice(0, 2)", "slice(1, 2)"),
        ("[1, 2, 3]", "[1, 2, 4]"),
        ("math.floor", "math.ceil"),
        ("np.sum", "np.max"),
        ("np.float32", "np.float64"),
        ("(1, Suit.KEYS)", "(1, Suit.CUPS)"),
        ("{7, 8}", "{7, 9}"),
        ("extra=1", "extra=2"),
        ("more=2", "more=3"),
        ("number: int", "number: float"),
        ("@rule\ndef bonus", "@inline_rule\ndef bonus"),
        ("defaults=[5]", "defaults=[6]"),
        ("small: Byte", "small: Short"),
        ("number + 11", "number + 12"),
        ("fastmath=False", "fastmath=True"),
        ("BONUS = 3", "BONUS = 4"),
        ("ALIASED = 4", "ALIASED = 5"),
    ],
)
def test_an_edit_that_can_change_play_is_noticed(old, new):
    before = fingerprint(loaded())
    after = fingerprint(loaded(RULES.replace(old, new), HELPER.replace(old, new)))
    assert before.complete
    assert after.digest != before.digest


def test_comments_blank_lines_and_unused_names_change_nothing():
    tidied = RULES.replace("def play(number):", "def play(number):  # the turn\n\n") + "\nNOTES = {}\n"
    assert fingerprint(loaded(tidied, HELPER.replace("[5]", "[6]"))) == fingerprint(loaded())


def test_code_that_reaches_an_unknown_kind_of_value_is_never_cached(tmp_path, monkeypatch):
    """Numba can be taught a function's meaning elsewhere, where no walk would find it."""
    rules = """
from numba.extending import overload
from evenhand.kit import rule

def bonus():
    pass

@overload(bonus)
def _():
    return lambda: {}

@rule
def play(number):
    return number + bonus()
"""
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path / "cache"))
    assert [Compiled(loaded(rules.format(bonus)))(10) for bonus in (1, 2)] == [11, 12]
    assert list(cache_folder().rglob("*.code")) == []


@pytest.mark.parametrize("game", shipped_games())
def test_every_shipped_game_can_be_cached(game):
    loaded, _ = ready(game)
    for bots in (["heuristic"], ["search"]):
        assert loaded.kernel(loaded.reader().read_all(bots)).compiled.fingerprint.complete


def test_one_kernel_serves_games_that_differ_only_in_what_reports_know():
    loaded, _ = ready("pig")
    other = replace(loaded.game, counters=dict.fromkeys(IntEnum("More", "A B C", start=0), "?"), legs=2, scored=False)
    first, second = (make_kernel(Rules.of(game), loaded.features, {"weighted": True}) for game in (loaded.game, other))
    assert first.compiled.key == second.compiled.key
