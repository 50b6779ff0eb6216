"""The Timeline: who acts next, and what actions cost. Rounds count on through the Phases, so 11 is space 1 again."""

from evenhand.kit import NONE, inline_rule, rule
from evenhand.kit.sets import members, only

from .printed import Content
from .records import ROUNDS, UNITS, Table

MAX_TIME = 1_000  # far past the last round of the longest game


@rule
def spend(table: Table, unit: int, tl: int) -> None:
    """Move a unit's token on, beneath any that are already there."""
    if tl > 0:
        table.pieces[unit].time = min(table.pieces[unit].time + tl, MAX_TIME)
        stack_under(table, unit)


@inline_rule
def stack_under(table: Table, unit: int) -> None:
    table.stackings += 1
    table.pieces[unit].stacked = table.stackings


@rule
def soonest(table: Table, seat: int) -> int:
    """The top unit of a seat's earliest stack."""
    first = NONE
    for unit in members(table.sides[seat].pieces & UNITS):
        token = table.pieces[unit]
        if first == NONE or (token.time, token.stacked) < (table.pieces[first].time, table.pieces[first].stacked):
            first = unit
    return first


@rule
def next_unit(table: Table) -> int:
    """The earliest unit. Where both players are on one space, whoever did not act last goes."""
    rested, tired = soonest(table, 1 - table.last_actor), soonest(table, table.last_actor)
    return tired if table.pieces[tired].time < table.pieces[rested].time else rested


@rule
def unstacked_with(table: Table, unit: int) -> int:
    """The allies that start on a unit's space and have no place in its stack yet, itself among them."""
    found = 0
    for other in members(table.sides[table.pieces[unit].seat].pieces & UNITS):
        if table.pieces[other].time == table.pieces[unit].time and table.pieces[other].stacked == 0:
            found |= only(other)
    return found


@inline_rule
def last_round(content: Content) -> int:
    return content.rules.phases * ROUNDS
