"""Who plays against whom, and which way scores point, as compiled code reads it."""

from typing import Annotated

from simulator.kit.records import Array, Byte, Record
from simulator.kit.rules import inline_rule

MAX_SEATS = 8
_NOBODYS = -(2**40)  # below any score


class Contest(Record):
    """All zero, it is everyone for themselves, and the highest score wins."""

    teams: Byte  # how many; one in a cooperative or solo game
    lowest_wins: bool
    team: Annotated[Array[Byte], MAX_SEATS]  # by seat


@inline_rule
def team_of(contest: Contest, seat: int) -> int:
    """With no teams, each seat is its own."""
    return contest.team[seat] if contest.teams else seat


@inline_rule
def has_rivals(contest: Contest, players: int) -> bool:
    return players > 1 and contest.teams != 1


@inline_rule
def lead_of(contest: Contest, scores: Array[int], players: int, seat: int) -> int:
    """How far a seat's team is ahead of its best rival or, with no rival, of zero. A team scores as its best seat."""
    own = rival = _NOBODYS
    for other in range(players):
        points = -scores[other] if contest.lowest_wins else scores[other]
        if team_of(contest, other) == team_of(contest, seat):
            own = max(own, points)
        else:
            rival = max(rival, points)
    return own if rival == _NOBODYS else own - rival


@inline_rule
def count_winners(contest: Contest, ranks: Array[Byte], players: int) -> int:
    """How many teams have rank 1 or, with no teams, how many seats."""
    winners = 0
    if not contest.teams:
        for seat in range(players):
            winners += ranks[seat] == 1
        return winners
    counted = 0  # a bit for each team
    for seat in range(players):
        if ranks[seat] == 1 and not counted >> contest.team[seat] & 1:
            counted |= 1 << contest.team[seat]
            winners += 1
    return winners
