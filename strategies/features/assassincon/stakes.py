"""What a call or a kill does to a seat's chance of winning the game. Points are paid by the rules' own functions."""

from typing import Annotated

from evenhand.kit import Array, Record, inline_rule, rule, scratch
from simulator.games.assassincon.guards import keeps_round_points, reward
from simulator.games.assassincon.records import COLOURS, Content, Table
from simulator.games.assassincon.rounds import wins

from .notes import MAX_GAP, Notes

_HOLDS = 0.6  # how often a winning score in mid-round lasts until the round's end


class Scores(Record):
    points: Annotated[Array[int], COLOURS]


@inline_rule
def win_chance(scores: Scores, best: int, content: Content, notes: Notes, seat: int, round_over: bool) -> float:
    """A rough chance that rises with the seat's lead, and is exact if these scores end the game."""
    race = notes.races[min(max(content.rules.winning_score - best, 0), MAX_GAP)]
    total = 0.0
    for other in range(content.players):
        total += race.behind[min(best - scores.points[other], MAX_GAP)]
    chance = race.behind[min(best - scores.points[seat], MAX_GAP)] / total
    if best < content.rules.winning_score:
        return chance
    leaders = 0
    second = 0
    for other in range(content.players):
        leads = scores.points[other] == best
        leaders += leads
        second = max(second, scores.points[other] * (not leads))
    final = (scores.points[seat] == best) / leaders
    decided = final if round_over else _HOLDS * final + (1 - _HOLDS) * chance
    return decided if wins(content, best, best if leaders > 1 else second) else chance


@inline_rule
def playing_on(table: Table, content: Content, notes: Notes, seat: int, gain: int, round_over: bool) -> float:
    """The seat's chance with `gain` more points."""
    scores = scratch(Scores)
    best = 0
    for other in range(content.players):
        place = table.places[other]
        scores.points[other] = place.banked + place.round_points + gain * (other == seat)
        best = max(best, scores.points[other])
    return win_chance(scores, best, content, notes, seat, round_over)


@inline_rule
def after_call(table: Table, content: Content, notes: Notes, seat: int, caller: int, named: int, verdict: int) -> float:
    """The seat's chance after a call on the colour of `named`, which is `NONE` for a Dummy."""
    scores = scratch(Scores)
    best = 0
    for other in range(content.players):
        place = table.places[other]
        kept = place.round_points * keeps_round_points(content, named, verdict, other)
        scores.points[other] = place.banked + kept + reward(table, content, caller, named, verdict, other)
        best = max(best, scores.points[other])
    return win_chance(scores, best, content, notes, seat, True)


@rule
def after_being_caught(table: Table, content: Content, notes: Notes, seat: int, caller: int) -> float:
    """The seat's chance if it kills now, and `caller` then names it."""
    rules = content.rules
    scores = scratch(Scores)
    for other in range(content.players):
        scores.points[other] = table.places[other].banked + table.places[other].round_points
    at_stake = table.places[seat].round_points + rules.kill_points
    scores.points[seat] += rules.kill_points
    if rules.right_call_takes or not rules.points_survive_calls:
        scores.points[seat] -= at_stake
    scores.points[caller] += rules.right_call_points + at_stake
    best = 0
    for other in range(content.players):
        best = max(best, scores.points[other])
    return win_chance(scores, best, content, notes, seat, True)
