"""Quirks: simple habits, of which one seat has one in each deal, to show what the game's choices are worth.

A *choice* is a place in the rules where a player is asked, and its *options* are the things that they may do there.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, Any

from simulator.interface.rules import Rules
from simulator.kit import Action, Array, Byte, Moves, Record, Rng, World, below, inline_rule, rule, scratch
from simulator.kit.events import MAX_CARDS
from simulator.kit.moves import MAX_SITES

MAX_QUIRKS = 40
MAX_OPTIONS = 127  # of one choice, as they are numbered in a byte


class Way(IntEnum):
    AT_RANDOM = 0
    ALWAYS = 1
    NEVER = 2
    HIGHEST = 3  # of the option's cards or numbers, whenever it takes that option
    LOWEST = 4


class Quirk(Record):
    way: Byte
    choice: Byte
    option: Byte


class QuirkSite(Record):
    """What the moves from one place in the rules belong to."""

    choice: Byte  # or `NONE`
    option: Byte


class Quirks(Record):
    size: int
    quirks: Annotated[Array[Quirk], MAX_QUIRKS]
    sites: Annotated[Array[QuirkSite], MAX_SITES]
    numbers: Annotated[Array[int], MAX_CARDS]  # by which cards are high or low


@inline_rule
def quirk_of(deal: Any, players: int, quirks: int) -> Any:
    """Each is tried in every seat in turn. In Python `deal` may be a whole column."""
    return deal // players % quirks


@inline_rule
def _height(quirks: Quirks, quirk: Quirk, action: Action) -> int:
    """Numbers are offered from the lowest up."""
    number = quirks.numbers[action.card] if 0 <= action.card < len(quirks.numbers) else action.target
    return number if quirk.way == Way.HIGHEST else -number


def make_follow_quirk(rules: Rules) -> Callable[..., None]:
    """A rule that narrows a seat's moves, if they are those of its quirk's choice. `key` is the game's."""
    site_of = rules.site_of
    if site_of is None:
        return inline_rule(lambda table, world, quirks, number, key, moves: None)

    @inline_rule
    def is_its_option(table: Any, quirks: Quirks, quirk: Quirk, action: Action) -> bool:
        return quirks.sites[site_of(table, action)].option == quirk.option

    @rule
    def keep_those_that_fit(table: Any, quirks: Quirks, quirk: Quirk, moves: Moves) -> None:
        best = -(2**62)
        if quirk.way >= Way.HIGHEST:
            for move in range(moves.size):
                if is_its_option(table, quirks, quirk, moves.actions[move]):
                    best = max(best, _height(quirks, quirk, moves.actions[move]))
        kept = 0
        for move in range(moves.size):
            action = moves.actions[move]
            fits = is_its_option(table, quirks, quirk, action)
            if quirk.way == Way.NEVER:
                fits = not fits
            elif quirk.way >= Way.HIGHEST:
                fits = not fits or _height(quirks, quirk, action) == best
            if fits:
                moves.actions[kept] = action
                kept += 1
        moves.size = kept or moves.size

    @rule
    def follow_quirk(table: Any, world: World, quirks: Quirks, number: int, key: int, moves: Moves) -> None:
        quirk = quirks.quirks[number]
        legal = moves.size
        if legal < 2 or quirks.sites[site_of(table, moves.actions[0])].choice != quirk.choice:
            return
        if quirk.way == Way.AT_RANDOM:
            rng = scratch(Rng)
            rng.key = key
            rng.drawn = world.forced.choices << 16
            moves.actions[0] = moves.actions[below(rng, legal)]
            moves.size = 1
        else:
            keep_those_that_fit(table, quirks, quirk, moves)
        world.forced.choices += moves.size < legal

    return follow_quirk
