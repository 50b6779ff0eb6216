"""Keeping a beginner's mind open.

Where much hangs on a choice, such as a bid, one answer soon looks best on the whole. The bot then gives no other, and
never learns when another is better. So each kind of decision has a bonus for entropy of its own, which rises while its
choices are less varied than is wanted.
"""

import math
from typing import Annotated

from simulator.kit import Array, Record, inline_rule, rule
from strategies.learned.tape import Tape, Taped

_KINDS = 256
_LEAST_BONUS, _MOST_BONUS = 0.002, 1.0
_QUICKNESS = 0.3
_MOST_FOR_ITS_AIM = 6.0  # times the variety wanted, so that the bonus fades with that


class KindNotes(Record):
    """The entropy of this batch's decisions of one kind, and that of even chances."""

    bonus: float
    entropy: float
    greatest: float


class Variety(Record):
    kinds: Annotated[Array[KindNotes], _KINDS]


@inline_rule
def _kind_of(tape: Tape, taped: Taped) -> int:
    return tape.options[taped.first_option].kind & (_KINDS - 1)


@inline_rule
def _log(number: float) -> float:
    """It is plain arithmetic, as libraries' versions differ between machines."""
    root = math.sqrt(math.sqrt(math.sqrt(math.sqrt(number))))
    return 32 * (root - 1) / (root + 1)


@inline_rule
def extra_bonus(variety: Variety, tape: Tape, taped: Taped) -> float:
    return variety.kinds[_kind_of(tape, taped)].bonus


@rule
def note_variety(variety: Variety, tape: Tape, taped: Taped) -> None:
    likeliest = taped.first_option
    usual = 0.0
    for move in range(taped.first_option, taped.first_option + taped.options):
        usual += float(tape.options[move].chance) * float(tape.options[move].score)
        if tape.options[move].chance > tape.options[likeliest].chance:
            likeliest = move
    notes = variety.kinds[_kind_of(tape, taped)]
    notes.entropy += float(tape.options[likeliest].score) - usual - _log(float(tape.options[likeliest].chance))
    notes.greatest += _log(float(taped.options))


@rule
def adjust_bonuses(variety: Variety, wanted: float) -> None:
    for kind in range(_KINDS):
        notes = variety.kinds[kind]
        if notes.greatest > 0:
            notes.bonus = max(notes.bonus, _LEAST_BONUS) * (1 + _QUICKNESS * (wanted - notes.entropy / notes.greatest))
        notes.bonus = min(notes.bonus, _MOST_BONUS, _MOST_FOR_ITS_AIM * wanted)
        notes.entropy = notes.greatest = 0
