"""The decisions of some training games, as the network saw them, kept until their results are known."""

from typing import Annotated

from simulator.kit import Array, Byte, Index, Moves, Record, Short, copy_into, inline_rule, rule
from simulator.kit.sights import Sight
from simulator.kit.vectors import Single, copy_span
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
    """Once it is full, later decisions are only counted."""

    whims: float  # the share of moves that a seat takes a fancy to
    dares: float  # the share of decisions at which it tries a move that it neglects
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
    copy_span(tape.rows, tape.entries_used, thinking.rows, start, end)
    copy_span(tape.values, tape.entries_used, sight.values, start, end)
    tape.entries_used += end - start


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
    taped.end = taped.start + sight.ends[0]
    taped.first_option = tape.options_used
    taped.options = moves
    start = 0  # of the inputs that are yet to be copied: all in one go, unless habits have ruled some moves out
    end = sight.ends[0]
    for move in range(moves):
        place = places[move]
        if sight.ends[place] != end:
            _copy_entries(tape, sight, thinking, start, end)
            start = sight.ends[place]
        end = sight.ends[place + 1]
        option = tape.options[tape.options_used + move]
        option.score = thinking.scores[move]
        option.chance = thinking.chances[move]
        option.kind = legal.actions[move].kind
        option.card = legal.actions[move].card
        option.start = tape.entries_used + sight.ends[place] - start
        option.end = tape.entries_used + end - start
    _copy_entries(tape, sight, thinking, start, end)
    tape.options_used += moves
