"""Counting for eight versions of a team at once, one in each lane. They differ by one Hero, or by one wild's choice."""

from typing import Annotated

from evenhand.kit import Array, Byte, Record, inline_rule, rule
from evenhand.kit.lanes import (
    LANES,
    LaneArray,
    Lanes,
    greater,
    in_every_lane,
    lanes_of,
    lesser,
    look_up,
    look_up_nearby,
    side_by_side,
)

from .records import (
    MAX_TALLIES,
    NEARBY,
    Against,
    Clause,
    Combine,
    Condition,
    Content,
    Count,
    Gist,
    Prices,
    Team,
    Teams,
)
from .teams import against_rivals, compare, holds, rivals_of


class Versions(Record):
    """All zero, every version is the team as it is."""

    changes: Annotated[Array[Array[Byte]], MAX_TALLIES, LANES]  # to each tally
    made_by: LaneArray  # a row of the content's `changes`
    ifs_stand: bool  # whether conditions are judged on the team as it is, in every version


@inline_rule
def work_out_changes(versions: Versions, content: Content) -> None:
    side_by_side(versions.changes, content.changes, versions.made_by, content.tally_count)


@inline_rule
def tally_each(team: Team, versions: Versions, tally: int) -> Lanes:
    return lanes_of(versions.changes[tally]) + team.tallies[tally]


@inline_rule
def measure_each(team: Team, versions: Versions, count: Count) -> Lanes:
    if count.short:
        return lesser(tally_each(team, versions, count.first), tally_each(team, versions, count.last))
    return measure_each_of_many(team, versions, count)


@inline_rule
def measure_each_of_many(team: Team, versions: Versions, count: Count) -> Lanes:
    if count.combine == Combine.DIFFERENT:
        kinds = in_every_lane(0)
        for tally in range(count.first, count.last + 1):
            kinds += tally_each(team, versions, tally) > 0
        return kinds
    least = most = tally_each(team, versions, count.first)
    for tally in range(count.first + 1, count.last + 1):
        least = lesser(least, tally_each(team, versions, tally))
        most = greater(most, tally_each(team, versions, tally))
    return least if count.combine == Combine.SETS else most


@inline_rule
def change_in(versions: Versions, count: Count) -> Lanes:
    """To all the count's tallies together."""
    found = lanes_of(versions.changes[count.first])
    for tally in range(count.first + 1, count.last + 1):
        found += lanes_of(versions.changes[tally])
    return found


@inline_rule
def if_it_holds(points: Lanes, team: Team, versions: Versions, condition: Condition) -> Lanes:
    return points * holds_each(team, versions, condition) if condition.applies else points


@rule
def holds_each(team: Team, versions: Versions, condition: Condition) -> Lanes:
    if versions.ifs_stand:
        return in_every_lane(holds(team, condition))
    found = measure_each(team, versions, condition.count)
    return (found >= condition.low) & (found <= condition.high)


@inline_rule
def pays_each(
    team: Team, versions: Versions, rivals: Teams, seat: int, content: Content, prices: Prices, clause: Clause
) -> Lanes:
    found = measure_each(team, versions, clause.count)
    zero = clause.zero
    if clause.against != Against.NOBODY:
        zero += against_rivals(rivals, seat, content, clause)
        found *= clause.against < Against.LEFT  # a clause about a neighbour's team ignores this one
    return if_it_holds(look_up(prices.pay, zero, found), team, versions, clause.condition)


@inline_rule
def pays_simply(
    team: Team, versions: Versions, rivals: Teams, seat: int, content: Content, prices: Prices, gist: Gist
) -> Lanes:
    """`pays_each`, for a clause that is simple."""
    now = gist.zero + team.tallies[gist.tally]
    if gist.against != Against.NOBODY:
        left, across, right = rivals_of(rivals, seat, content)
        tally = gist.rivals_tally
        now += compare(gist.against, gist.floor, left.tallies[tally], across.tallies[tally], right.tallies[tally])
    return look_up_nearby(prices.pay, now - NEARBY, lanes_of(versions.changes[gist.tally]) + NEARBY)
