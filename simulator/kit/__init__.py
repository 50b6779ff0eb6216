"""The rule-writing kit: everything that a game's compiled rules use."""

from simulator.kit.arrays import accumulate
from simulator.kit.chance import Rng, below, happens, roll
from simulator.kit.decks import add_deck, shuffle_new_deck
from simulator.kit.events import (
    Result,
    World,
    checkpoint,
    chosen,
    count,
    count_at,
    dealt,
    held,
    offered,
    passed_over,
    plays_as,
    role,
    say,
    show_board,
    standing,
)
from simulator.kit.moves import Action, Moves, allow
from simulator.kit.piles import (
    NONE,
    Pile,
    add,
    add_all,
    contains,
    copies,
    deal_up_to,
    draw,
    draw_bottom,
    each,
    empty,
    find,
    remove,
    remove_all,
    shuffle,
    take,
)
from simulator.kit.records import Array, Byte, Index, Long, Record, Short, clear, copy_into, raw, scratch
from simulator.kit.rules import inline_rule, rule
from simulator.kit.steps import Step, Steps, enqueue, finish_step, next_step, push

__all__ = [
    "NONE", "Action", "Array", "Byte", "Index", "Long", "Moves", "Pile", "Record", "Result", "Rng", "Short", "Step",
    "Steps", "World", "accumulate", "add", "add_all", "allow", "below", "checkpoint", "chosen", "clear", "contains",
    "copies", "copy_into", "count", "count_at", "deal_up_to", "dealt", "draw", "draw_bottom", "each", "empty",
    "enqueue", "find", "finish_step", "happens", "held", "inline_rule", "next_step", "offered", "passed_over",
    "plays_as", "push", "raw", "remove", "remove_all", "role", "roll", "rule", "say", "scratch", "show_board",
    "shuffle", "shuffle_new_deck", "standing", "take", "add_deck",
]  # fmt: skip
