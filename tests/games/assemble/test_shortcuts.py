"""Scoring and appraisal are compiled to vector instructions with no checks on indexes, and need none."""

import random
import re
from dataclasses import replace

import pytest

from evenhand import kit
from simulator.compiler import entries, objects
from simulator.compiler.units import Unit
from simulator.compiler.words import type_of
from simulator.errors import InputError
from simulator.games.assemble import ending
from simulator.games.assemble.records import State, Teams
from simulator.games.assemble.scoring import Scorepad
from simulator.kit.links import Link
from strategies.bots import make_kernel
from strategies.features.assemble import FEATURES, assess
from tests.games.assemble.random_decks import random_deck, random_settings
from tests.support import own_assemble, ready

EVERY_FEATURE = "[weights]\npoints = 0.3\nprospect = 1\nconditions = 1\ndenial = 0.5\nmatching = 0.2\ntoken = 1\n"


@kit.rule
def checked_assess(table, mine, content, notes, seat, moves, scales):
    """Whatever a rule from outside Evenhand calls has every check."""
    assess(table, mine, content, notes, seat, moves, scales)


def test_no_random_deck_takes_an_index_out_of_range(tmp_path):
    """The bot's `points` feature is the rules' own scoring, so this covers both."""
    (tmp_path / "all.toml").write_text(EVERY_FEATURE)
    checked, played = None, 0
    for seed in range(25):
        rng = random.Random(seed)
        settings = {f"rules.{key}": value for key, value in random_settings(rng).items()}
        try:
            loaded, table = ready(
                own_assemble(*random_deck(rng)), 2 + seed % 3, [tmp_path / "all.toml"], edits=settings
            )
        except InputError:  # some could score too much
            continue
        checked = checked or make_kernel(loaded.rules, replace(FEATURES, assess=checked_assess), {"weighted": None})
        digests = [kernel.play(table.input, 0, 200).ledger.digest for kernel in (checked, loaded.kernel())]
        assert digests[0] == digests[1]
        played += 1
    assert played >= 15


@pytest.mark.skipif(not objects.has_feature("avx2"), reason="the test reads x86 instructions")
def test_scoring_is_vectorised():
    _, table = ready("assemble", 4)
    records = (State(), table.components.content, Teams())
    types = type_of((*(kit.raw(record)[()] for record in records), 0, kit.raw(Scorepad())[()]))
    module, _, _ = entries.whole_module(Unit(Link("total", ending.total, types)), [types])
    objects.optimise(module, {"entry_0"})
    assembly = objects.target_machine().emit_assembly(module)
    for instruction in ("vpunpcklbw", "vpmovsxbd", "vpminsd", "vpermd", "vpaddd"):  # turn, widen, count, price, add
        assert re.search(rf"{instruction}\s.*%ymm", assembly), instruction
    assert "%zmm" not in assembly
