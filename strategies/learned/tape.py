"""The decisions of some training games, as the network saw them, kept until their results are known."""

from typing import Annotated

from simulator.kit import Array, Byte, Index, Moves, Record, Short, copy_into, inline_rule, rule
from simulator.kit.sights import Sight
from simulator.kit.vectors import Single
from strategies.learned.network import Thinking, Vector

MAX_DECISIONS = 2**14
_MAX_OPTIONS = 2**17
_MAX_ENTRIES = 2**21


class Taped(Record):
    """One decision. Its position's entries start at `start`, and its options at `first_option`."""

    hidden: Vector
    game: int
    seat: Byte
    start: int
    end: int
    first_option: int
    options: int
    chosen: int


class TapedOption(Record):
    start: int
    end: int
    score: Single
    chance: Single
    kind: Short
    card: Short


class Tape(Record):
    """Once it is full, later decisions are only counted. `whims` is the share of moves that a seat takes a fancy to."""

    whims: float
    size: int
    seen: int
    options_used: int
    entries_used: int
    decisions: Annotated[Array[Taped], MAX_DECISIONS]
    options: Annotated[Array[TapedOption], _MAX_OPTIONS]
    rows: Annotated[Array[Index], _MAX_ENTRIES]
    values: Annotated[Array[Single], _MAX_ENTRIES]


@inline_rule
def _copy_entries(tape: Tape, sight: Sight, thinking: Thinking, start: int, end: int) -> None:
    used = tape.entries_used - start
    for place in range(start, end):
        tape.rows[used + place] = thinking.rows[place]
        tape.values[used + place] = sight.values[place]
    tape.entries_used = used + end


@rule
def record(
    tape: Tape, sight: Sight, thinking: Thinking, places: Array[int], legal: Moves, game: int, seat: int, chosen: int
) -> None:
    """`places` has each move's place in the sight."""
    tape.seen += 1
    moves = legal.size
    if tape.size == MAX_DECISIONS or tape.options_used + moves > _MAX_OPTIONS:
        return
    if tape.entries_used + sight.size > _MAX_ENTRIES:
        return
    taped = tape.decisions[tape.size]
    tape.size += 1
    copy_into(taped.hidden, thinking.hidden)
    taped.game = game
    taped.seat = seat
    taped.chosen = chosen
    taped.start = tape.entries_used
    _copy_entries(tape, sight, thinking, 0, sight.ends[0])
    taped.end = tape.entries_used
    taped.first_option = tape.options_used
    taped.options = moves
    for move in range(moves):
        option = tape.options[tape.options_used + move]
        option.score = thinking.scores[move]
        option.chance = thinking.chances[move]
        option.kind = legal.actions[move].kind
        option.card = legal.actions[move].card
        option.start = tape.entries_used
        _copy_entries(tape, sight, thinking, sight.ends[places[move]], sight.ends[places[move] + 1])
        option.end = tape.entries_used
    tape.options_used += moves
