"""The kit's readers of cells and settings."""

from typing import Annotated

import pytest

from evenhand import kit
from evenhand.kit.reading import Cells, from_settings
from tests.games.assemble.position import BLANKS
from tests.support import own_assemble, ready


class Choices(kit.Settings):
    rounds: int = kit.setting(5, "Rounds")
    bonus: list[int] = kit.setting([1, 2], "Bonuses")
    order: str = kit.setting("left", "Which way play goes")


class Rules(kit.Record):
    rounds: int
    bonus: Annotated[kit.Array[int], 3]
    step: int


def test_a_record_takes_the_settings_of_its_fields_names_and_what_is_derived():
    rules = from_settings(Rules, Choices(), step=-1)
    assert (rules.rounds, list(rules.bonus), rules.step) == (5, [1, 2, 0], -1)
    assert from_settings(Rules, Choices(), step=1, rounds=9).rounds == 9


def test_a_field_is_never_left_at_zero_by_a_slip_in_its_name():
    with pytest.raises(TypeError, match=r"Rules\.step is not a setting"):
        from_settings(Rules, Choices())
    with pytest.raises(AttributeError, match="no field 'round'"):
        from_settings(Rules, Choices(), step=1, round=9)


def test_cells_are_read_by_their_headers_and_refused_by_their_addresses():
    hero = {"name": "Odd", "effect_2": "At_Least", "of_2": "heroes", "count_2": 2, "amount_2": 1, "if_2": "heroes"}
    sheet = ready(own_assemble([hero, *BLANKS]), strategies=["random"])[0].design.sheets["heroes"]
    cells = Cells(sheet, 0, effect=2)
    assert cells["if"] == "heroes"
    assert cells.has_effect("effect", ["of"])
    assert not Cells(sheet, 0).has_effect("effect", ["of"])
    assert cells.word("effect", ["at most", "at least"], "effect") == "at least"
    with pytest.raises(kit.InputError) as refusal:
        cells.check_columns("it", ["of", "count", "amount"], takes="of amount?")
    assert [(problem.column, problem.row) for problem in refusal.value.details] == [("D", 2)]
