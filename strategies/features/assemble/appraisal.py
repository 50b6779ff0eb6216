"""What each of several Heroes would add to a team, or cost it, without scoring the whole team once for each.

Each effect on the team is read once, and then followed through every candidate. That is exact but for three short
cuts: a wild joins whatever the team has most of, conditions are judged as they stand, and special effects do not see
how a candidate changes its team-mates' scores.
"""

from typing import Annotated

from simulator.games.assemble.records import (
    MAX_DECK,
    Against,
    Clause,
    Combine,
    Content,
    Count,
    Face,
    Prices,
    Team,
    Teams,
)
from simulator.games.assemble.scoring import Scorepad, against_rivals, holds, measure, special_points, turn_wild
from simulator.kit import Array, Index, Record, add, find, inline_rule, rule


class Candidate(Record):
    face: Index
    change: int
    own_score: int


class Appraisal(Record):
    """A bot's working space. `sign` is 1 if the candidates would join the team, and -1 if they would leave it."""

    team: Team
    pad: Scorepad
    seat: int
    sign: int
    size: int
    candidates: Annotated[Array[Candidate], MAX_DECK]


@rule
def likeliest_face(team: Team, content: Content, number: int) -> int:
    hero, best, most = content.heroes[number], number, -1
    for face in range(hero.first_wild, hero.first_wild + hero.wild_faces):
        company = 0
        for tally in range(content.tally_count):
            company += content.faces[face].tallies[tally] * team.tallies[tally]
        if company > most:
            best, most = face, company
    return best


@rule
def settle_wilds(work: Appraisal, content: Content) -> None:
    team = work.team
    for place in range(team.faces.size):
        hero = team.faces.cards[place]
        if content.heroes[hero].wild_faces:
            turn_wild(team, content, place, likeliest_face(team, content, hero))
            for at in range(work.size if work.sign < 0 else 0):
                if work.candidates[at].face == hero:
                    work.candidates[at].face = team.faces.cards[place]


@inline_rule
def measure_after(team: Team, count: Count, face: Face, sign: int) -> int:
    """`measure`, as it would be once a face has joined or left."""
    found = team.tallies[count.first] + sign * face.tallies[count.first]
    if count.combine == Combine.DIFFERENT:
        found = int(found > 0)
    for tally in range(count.first + 1, count.last):
        part = team.tallies[tally] + sign * face.tallies[tally]
        if count.combine == Combine.DIFFERENT:
            found += part > 0
        else:
            found = min(found, part) if count.combine == Combine.SETS else max(found, part)
    return found


@inline_rule
def price_at_zero(work: Appraisal, rivals: Teams, content: Content, clause: Clause) -> int:
    """Where in the price list a clause stands if the team itself has none of what it counts."""
    if clause.against == Against.NOBODY:
        return clause.zero - clause.count.own
    return clause.zero + against_rivals(-clause.count.own, rivals, work.seat, content.players, clause)


@inline_rule
def follow(work: Appraisal, rivals: Teams, content: Content, prices: Prices, clause: Clause) -> int:
    """Add to each candidate how it would change what a clause pays, and return what it pays now."""
    team, count, sign = work.team, clause.count, work.sign
    if not holds(team, clause.condition):
        return 0
    zero = price_at_zero(work, rivals, content, clause)
    if clause.against >= Against.LEFT:
        return prices.pay[zero]
    if count.combine == Combine.ALONE:
        tally = count.first
        at_now = zero + team.tallies[tally]
        now = prices.pay[at_now]
        for at in range(work.size):
            candidate = work.candidates[at]
            candidate.change += prices.pay[at_now + sign * content.faces[candidate.face].tallies[tally]] - now
        return now
    now = prices.pay[zero + measure(team, count)]
    for at in range(work.size):
        candidate = work.candidates[at]
        candidate.change += prices.pay[zero + measure_after(team, count, content.faces[candidate.face], sign)] - now
    return now


@inline_rule
def pays_after(work: Appraisal, rivals: Teams, content: Content, prices: Prices, clause: Clause, face: Face) -> int:
    zero = price_at_zero(work, rivals, content, clause)
    return prices.pay[zero + (clause.against < Against.LEFT) * measure_after(work.team, clause.count, face, work.sign)]


@rule
def follow_members(work: Appraisal, rivals: Teams, content: Content, prices: Prices, row: int) -> int:
    """`follow`, for a Team Score that also depends on how many Heroes have its insignia."""
    group, team = content.team_scores[row], work.team
    if not holds(team, group.clause.condition):
        return 0
    members, clause = team.tallies[group.members], group.clause
    found = (clause.against < Against.LEFT) * measure(team, clause.count)
    now = prices.pay[price_at_zero(work, rivals, content, clause) + found] * (
        members if group.per_hero else members > 0
    )
    for at in range(work.size):
        face = content.faces[work.candidates[at].face]
        after = members + work.sign * face.tallies[group.members]
        times = after if group.per_hero else int(after > 0)
        work.candidates[at].change += times * pays_after(work, rivals, content, prices, clause, face) - now
    return now


@rule
def follow_specials(work: Appraisal, content: Content) -> None:
    team, pad = work.team, work.pad
    now, last = special_points(team, content, pad) if team.specials else 0, team.faces.size - 1
    for at in range(work.size):
        candidate = work.candidates[at]
        if not team.specials and not content.heroes[content.faces[candidate.face].hero].special_count:
            continue
        if work.sign > 0:
            add(team.faces, candidate.face)
            pad.heroes[last + 1] = candidate.own_score
        else:
            swap_places(team, pad, find(team.faces, candidate.face), last)
            team.faces.size = last
        candidate.change += special_points(team, content, pad) - now
        team.faces.size = last + 1


@inline_rule
def swap_places(team: Team, pad: Scorepad, one: int, other: int) -> None:
    team.faces.cards[one], team.faces.cards[other] = team.faces.cards[other], team.faces.cards[one]
    pad.heroes[one], pad.heroes[other] = pad.heroes[other], pad.heroes[one]


@rule
def appraise(work: Appraisal, rivals: Teams, content: Content, prices: Prices) -> None:
    """Fill in each candidate's `change`. Set the team, seat, sign and candidates first."""
    team, pad, specials = work.team, work.pad, work.team.specials
    if team.wilds:
        settle_wilds(work, content)
    for at in range(work.size):
        candidate = work.candidates[at]
        number = content.faces[candidate.face].hero
        hero, own_score = content.heroes[number], prices.points[number]
        if hero.wild_faces and work.sign > 0:
            candidate.face = likeliest_face(team, content, number)
        # For a Hero that leaves, this cancels against following its own clauses below, all but what they pay now.
        for clause in range(hero.clause_count):
            if holds(team, hero.clauses[clause].condition):
                own_score += pays_after(
                    work, rivals, content, prices, hero.clauses[clause], content.faces[candidate.face]
                )
        candidate.own_score, candidate.change = own_score, work.sign * own_score
        specials += hero.special_count
    for place in range(team.faces.size):
        number = content.faces[team.faces.cards[place]].hero
        hero, hero_score = content.heroes[number], prices.points[number]
        for clause in range(hero.clause_count):
            hero_score += follow(work, rivals, content, prices, hero.clauses[clause])
        pad.heroes[place] = hero_score
    for row in range(content.team_score_count):
        group = content.team_scores[row]
        if group.per_hero or group.least_members:
            pad.team_scores[row] = follow_members(work, rivals, content, prices, row)
        else:
            pad.team_scores[row] = follow(work, rivals, content, prices, group.clause)
    if specials:
        follow_specials(work, content)
