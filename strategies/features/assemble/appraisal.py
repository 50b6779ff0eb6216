"""What each of several Heroes would add to a team, or cost it, without scoring the whole team once for each.

Each effect on the team is read once, for seven candidates at a time, with the team as it is in the eighth lane. That is
exact but for three short cuts: a wild joins whatever the team has most of, conditions are judged as they stand, and
special effects see only a candidate's own Hero Score.
"""

from typing import Annotated

from evenhand.kit import NONE, Array, Index, Moves, Record, copy_into, find, inline_rule, rule
from evenhand.kit.lanes import LANES, LaneArray, Lanes, greater, in_every_lane, lane, lanes_of, lesser, put
from evenhand.kit.sets import members
from simulator.games.assemble.records import (
    JOINS,
    LEAVES,
    MAX_DECK,
    MAX_FACES,
    NO_CHANGE,
    Content,
    Prices,
    Special,
    SpecialEffect,
    Team,
    Teams,
)
from simulator.games.assemble.scoring import (
    Workings,
    hero_at,
    hero_score,
    one_special,
    score_lines,
    special_places,
    wild_places,
)
from simulator.games.assemble.teams import holds, turn_wild
from simulator.games.assemble.versions import change_in, work_out_changes

AS_IT_IS = LANES - 1  # the lane that has no candidate


class Appraisal(Record):
    """A bot's working space. `sign` is 1 if the candidates would join the team, and -1 if they would leave it."""

    workings: Workings
    followed: LaneArray  # how each lane's candidate would change the effects that the team has
    own_scores: LaneArray  # its Hero Score
    places: LaneArray  # and its place on the team, if it would leave
    seat: int
    sign: int
    size: int
    faces: Annotated[Array[Index], MAX_DECK]  # by move, with a wild chosen
    changes: Annotated[Array[int], MAX_DECK]
    settled: Team  # the team with its wilds chosen
    wild_tally: Annotated[Array[Index], MAX_FACES]  # the tally that each choice of a wild adds to


@rule
def likeliest_face(work: Appraisal, team: Team, content: Content, number: int) -> int:
    hero = content.heroes[number]
    best = number
    most = -1
    for face in range(hero.first_wild, hero.first_wild + hero.wild_faces):
        company = team.tallies[work.wild_tally[face]]
        if company > most:
            best = face
            most = company
    return best


@rule
def settle_wilds(work: Appraisal, held: Team, content: Content) -> None:
    team = work.settled
    copy_into(team, held)
    for place in members(wild_places(held, content)):
        hero = team.faces.cards[place]
        turn_wild(team, content, place, likeliest_face(work, team, content, hero))


@inline_rule
def pays_now(work: Appraisal, team: Team, content: Content, owner: int, special: SpecialEffect) -> int:
    points, _ = one_special(team, content, work.workings, owner, special, in_every_lane(0))
    return lane(points, AS_IT_IS)


@inline_rule
def follow_special(work: Appraisal, team: Team, content: Content, owner: int, special: SpecialEffect) -> Lanes:
    """How each candidate would change a special effect that the team has."""
    versions = work.workings.versions
    now = pays_now(work, team, content, owner, special)
    affected = (change_in(versions, special.heroes) != 0) * lanes_of(work.own_scores)
    change = in_every_lane(0)
    if special.kind == Special.MULTIPLY:
        change = work.sign * (special.amount - 1) * affected
    elif special.kind == Special.IGNORE_PENALTIES:
        change = -work.sign * lesser(affected, 0)
    elif special.kind == Special.COPY_BEST and work.sign > 0:
        change = greater(affected - now, 0)
    owner_leaves = lanes_of(versions.made_by) == LEAVES + team.faces.cards[owner]
    return (1 - owner_leaves) * change - owner_leaves * now


@rule
def follow_specials(work: Appraisal, team: Team, content: Content) -> Lanes:
    change = in_every_lane(0)
    for place in members(special_places(team, content)):
        hero = hero_at(team, content, place)
        for number in range(hero.special_count):
            if holds(team, hero.specials[number].condition):
                change += follow_special(work, team, content, place, hero.specials[number])
    return change


@rule
def own_specials(work: Appraisal, team: Team, content: Content, face: int) -> int:
    """What the special effects of a Hero that joins would pay."""
    hero = content.heroes[content.face_gists[face].hero]
    points = 0
    for number in range(hero.special_count):
        if holds(team, hero.specials[number].condition):
            points += pays_now(work, team, content, NONE, hero.specials[number])
    return points


@inline_rule
def line_up_joining(work: Appraisal, team: Team, content: Content, moves: Moves, first: int, size: int) -> None:
    for at in range(size):
        face = moves.actions[first + at].card
        if content.face_gists[face].is_wild:
            face = likeliest_face(work, team, content, face)
        work.faces[first + at] = face
        work.workings.versions.made_by[at] = JOINS + face


@inline_rule
def line_up_leaving(work: Appraisal, held: Team, team: Team, moves: Moves, first: int, size: int) -> None:
    for at in range(size):
        place = work.places[at] = find(held.faces, moves.actions[first + at].card)
        face = work.faces[first + at] = team.faces.cards[place]
        work.workings.versions.made_by[at] = LEAVES + face


@rule
def appraise_some(
    work: Appraisal, held: Team, rivals: Teams, content: Content, prices: Prices, moves: Moves, first: int
) -> None:
    team = work.settled if held.wilds else held
    versions = work.workings.versions
    size = min(work.size - first, AS_IT_IS)
    put(versions.made_by, in_every_lane(NO_CHANGE))
    if work.sign > 0:
        line_up_joining(work, team, content, moves, first, size)
    else:
        line_up_leaving(work, held, team, moves, first, size)
    work_out_changes(versions, content)
    points = score_lines(team, rivals, work.seat, content, prices, work.workings)
    put(work.followed, points - lane(points, AS_IT_IS))
    if work.sign > 0:
        for at in range(size):
            face = work.faces[first + at]
            work.own_scores[at] = lane(hero_score(team, versions, rivals, work.seat, content, prices, face), at)
            work.changes[first + at] = work.followed[at] + work.own_scores[at]
            if content.face_gists[face].specials:
                work.changes[first + at] += own_specials(work, team, content, face)
    else:
        for at in range(size):  # this cancels against following the Hero's own clauses, all but what they pay now
            work.own_scores[at] = work.workings.heroes[work.places[at]][at]
            work.changes[first + at] = work.followed[at] - work.own_scores[at]
    if team.specials:
        put(work.followed, follow_specials(work, team, content))
        for at in range(size):
            work.changes[first + at] += work.followed[at]


@inline_rule
def appraise(work: Appraisal, held: Team, rivals: Teams, content: Content, prices: Prices, moves: Moves) -> None:
    """Fill in the `faces` and `changes` of the first moves. Set the seat, the sign and the size first."""
    if held.wilds:
        settle_wilds(work, held, content)
    for first in range(0, work.size, AS_IT_IS):
        appraise_some(work, held, rivals, content, prices, moves, first)
