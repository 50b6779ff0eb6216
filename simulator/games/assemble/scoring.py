"""Scoring a team: Hero Scores, then Team Scores, then special effects. Eight choices of a wild are scored at once."""

from typing import Annotated

from evenhand.kit import Array, Record, clear, copy_into, each, inline_rule, rule, scratch
from evenhand.kit.lanes import (
    LANES,
    Lanes,
    best_lane,
    counting_from,
    greater,
    in_every_lane,
    lane,
    lanes_of,
    lesser,
    put,
)
from evenhand.kit.sets import lowest, members, only

from .records import (
    MAX_TEAM,
    MAX_TEAM_SCORES,
    TURNS,
    Content,
    Hero,
    Prices,
    Special,
    SpecialEffect,
    Team,
    Teams,
    Tiebreak,
)
from .teams import added_by, turn_wild
from .versions import Versions, change_in, if_it_holds, pays_each, pays_simply, tally_each, work_out_changes


class Workings(Record):
    """Each line of the score of each version of a team. `heroes` and `specials` follow the order of the team."""

    heroes: Annotated[Array[Array[int]], MAX_TEAM, LANES]
    specials: Annotated[Array[Array[int]], MAX_TEAM, LANES]
    team_scores: Annotated[Array[Array[int]], MAX_TEAM_SCORES, LANES]
    versions: Versions
    wild: int  # the place of the Hero whose choice the versions differ by, or `NONE`


class Scorepad(Record):
    """If it `keeps_lines`, it has those of the last team scored. Between teams, its versions are all zero."""

    workings: Workings
    keeps_lines: bool
    heroes: Annotated[Array[int], MAX_TEAM]
    specials: Annotated[Array[int], MAX_TEAM]
    team_scores: Annotated[Array[int], MAX_TEAM_SCORES]


@inline_rule
def hero_score(
    team: Team, versions: Versions, rivals: Teams, seat: int, content: Content, prices: Prices, face: int
) -> Lanes:
    gist = content.face_gists[face]
    points = in_every_lane(prices.points[gist.hero])
    if gist.is_simple:
        return points + pays_simply(team, versions, rivals, seat, content, prices, gist)
    hero = content.heroes[gist.hero]
    for effect in range(hero.clause_count):
        points += pays_each(team, versions, rivals, seat, content, prices, hero.clauses[effect])
    return points


@inline_rule
def team_score(
    team: Team, versions: Versions, rivals: Teams, seat: int, content: Content, prices: Prices, row: int
) -> Lanes:
    if content.team_gists[row].is_simple:
        return pays_simply(team, versions, rivals, seat, content, prices, content.team_gists[row])
    group = content.team_scores[row]
    points = pays_each(team, versions, rivals, seat, content, prices, group.clause)
    if group.per_hero or group.least_members:
        members = tally_each(team, versions, group.members)
        points *= members if group.per_hero else members >= group.least_members
    return points


@inline_rule
def score_lines(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, work: Workings) -> Lanes:
    """All but the special effects. The seat's own entry in `rivals` is not read."""
    points = in_every_lane(0)
    for place in range(team.faces.size):
        line = hero_score(team, work.versions, rivals, seat, content, prices, team.faces.cards[place])
        put(work.heroes[place], line)
        points += line
    for row in range(content.team_score_count):
        line = team_score(team, work.versions, rivals, seat, content, prices, row)
        put(work.team_scores[row], line)
        points += line
    return points


@rule
def score_versions(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, work: Workings) -> Lanes:
    points = score_lines(team, rivals, seat, content, prices, work)
    return points + special_points(team, content, work) if team.specials else points


@inline_rule
def hero_at(team: Team, content: Content, place: int) -> Hero:
    return content.heroes[content.face_gists[team.faces.cards[place]].hero]


@inline_rule
def special_places(team: Team, content: Content) -> int:
    found = 0
    for place in range(team.faces.size):
        found |= (content.face_gists[team.faces.cards[place]].specials > 0) << place
    return found


@rule
def special_points(team: Team, content: Content, work: Workings) -> Lanes:
    """Each special effect reads the unmodified scores, so their order cannot matter."""
    points = in_every_lane(0)
    paid_back = in_every_lane(0)
    for place in members(special_places(team, content)):
        hero = hero_at(team, content, place)
        earned = in_every_lane(0)
        for number in range(hero.special_count):
            special = hero.specials[number]
            gain, pays_back = one_special(team, content, work, place, special, paid_back)
            is_on = if_it_holds(in_every_lane(1), team, work.versions, special.condition)
            earned += is_on * gain
            paid_back |= is_on * pays_back
        put(work.specials[place], earned)
        points += earned
    return points


@rule
def one_special(
    team: Team, content: Content, work: Workings, owner: int, special: SpecialEffect, paid_back: Lanes
) -> tuple[Lanes, Lanes]:
    """Its points, and the places (one bit each) whose penalties it pays back. Those `paid_back` already are not."""
    total = best = penalties = places = none = in_every_lane(0)
    if special.kind == Special.MULTIPLY_TEAM:
        for row in range(content.team_score_count):
            total += lanes_of(work.team_scores[row]) * (special.team_scores >> row & 1)
        return total * (special.amount - 1), none
    by_the_wild = change_in(work.versions, special.heroes)
    for place in range(team.faces.size):
        adds = by_the_wild * (place == work.wild) + added_by(content, team.faces.cards[place], special.heroes)
        line = lanes_of(work.heroes[place]) * ((adds > 0) & (place != owner))
        is_owed = (line < 0) & (paid_back & 1 << place == 0)
        total += line
        best = greater(best, line)
        penalties -= line * is_owed
        places |= is_owed * (1 << place)
    if special.kind == Special.IGNORE_PENALTIES:
        return penalties, places
    return (best if special.kind == Special.COPY_BEST else total * (special.amount - 1)), none


@rule
def write_lines(pad: Scorepad, team: Team, content: Content, version: int) -> None:
    for place in range(team.faces.size):
        pad.heroes[place] = pad.workings.heroes[place][version]
        pad.specials[place] = 0
    for place in members(special_places(team, content)):
        pad.specials[place] = pad.workings.specials[place][version]
    for row in range(content.team_score_count):
        pad.team_scores[row] = pad.workings.team_scores[row][version]


@inline_rule
def score_as_it_lies(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, pad: Scorepad) -> int:
    """A team's points with its wilds as they are."""
    points = lane(score_versions(team, rivals, seat, content, prices, pad.workings), 0)
    if pad.keeps_lines:
        write_lines(pad, team, content, 0)
    return points


@rule
def next_wild_choice(team: Team, content: Content, start: int) -> bool:
    """Step through the ways to choose the wilds from a place on, like an odometer. False once it has gone round."""
    for place in range(start, team.faces.size):
        face = team.faces.cards[place]
        hero = hero_at(team, content, place)
        if hero.wild_faces:
            wraps = face + 1 == hero.first_wild + hero.wild_faces
            turn_wild(team, content, place, hero.first_wild if wraps else face + 1)
            if not wraps:
                return True
    return False


@inline_rule
def wild_places(team: Team, content: Content) -> int:
    found = 0
    for place in range(team.faces.size):
        found |= content.face_gists[team.faces.cards[place]].is_wild << place
    return found


@rule
def score_best_wilds(held: Team, rivals: Teams, seat: int, content: Content, prices: Prices, pad: Scorepad) -> int:
    """The first wild's choices go side by side, and those of any others one after another."""
    team, work = scratch(Team), pad.workings
    copy_into(team, held)
    wilds = wild_places(team, content)
    work.wild = lowest(wilds)
    for place in members(wilds - only(work.wild)):
        turn_wild(team, content, place, content.heroes[team.faces.cards[place]].first_wild)
    hero = content.heroes[team.faces.cards[work.wild]]
    last = hero.first_wild + hero.wild_faces - 1
    best = -(2**62)
    while True:
        for first in range(hero.first_wild, last + 1, LANES):
            put(work.versions.made_by, lesser(counting_from(first), last) + TURNS)
            work_out_changes(work.versions, content)
            points = score_versions(team, rivals, seat, content, prices, work)
            version = best_lane(points)
            if pad.keeps_lines and lane(points, version) > best:
                write_lines(pad, team, content, version)
            best = max(best, lane(points, version))
        if team.wilds == 1 or not next_wild_choice(team, content, work.wild + 1):
            clear(work.versions)
            return best


@inline_rule
def score(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, pad: Scorepad) -> int:
    """A team's points, with its wilds turned into whatever scores best."""
    if team.wilds:
        return score_best_wilds(team, rivals, seat, content, prices, pad)
    return score_as_it_lies(team, rivals, seat, content, prices, pad)


@rule
def tiebreak(team: Team, content: Content, seat: int) -> int:
    """One number that orders tied players: by a Hero that wins ties, then insignias, then (if set) the later seat."""
    wins_ties = False
    insignias = 0
    rules = content.rules
    for face in each(team.faces):
        wins_ties |= content.heroes[content.face_gists[face].hero].wins_ties
    for tally in range(content.printed_insignias.first, content.printed_insignias.last + 1):
        heroes = team.tallies[tally]
        counts = heroes == 1 if rules.tiebreak == Tiebreak.EXACTLY_ONCE else heroes > 0
        if counts and rules.tiebreak != Tiebreak.NONE:
            insignias += 1
    order = insignias * 10
    if wins_ties:
        order += 10_000
    if rules.later_seat_wins:
        order += seat
    return order
