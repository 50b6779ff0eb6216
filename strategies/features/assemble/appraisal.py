"""What each of several Heroes would add to a team, or cost it, without scoring the whole team once for each.

Each effect on the team is read once, and then followed through every candidate. That is exact but for three short
cuts: a wild joins whatever the team has most of, conditions are judged as they stand, and special effects see only
a candidate's own Hero Score.
"""

from typing import Annotated

from evenhand.kit import NONE, Array, Index, Record, copy_into, inline_rule, rule
from simulator.games.assemble.records import (
    MAX_DECK,
    MAX_FACES,
    Against,
    Clause,
    Combine,
    Content,
    Count,
    Face,
    Prices,
    Special,
    SpecialEffect,
    Team,
    Teams,
)
from simulator.games.assemble.scoring import Scorepad, adds_to, against_rivals, holds, measure, one_special, turn_wild


class Candidate(Record):
    face: Index
    change: int
    own_score: int


class Appraisal(Record):
    """A bot's working space. `sign` is 1 if the candidates would join the team, and -1 if they would leave it."""

    seat: int
    sign: int
    size: int
    candidates: Annotated[Array[Candidate], MAX_DECK]
    pad: Scorepad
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
def settle_wilds(work: Appraisal, held: Team, content: Content) -> Team:
    team = work.settled
    copy_into(team, held)
    for place in range(team.faces.size):
        hero = team.faces.cards[place]
        if content.heroes[hero].wild_faces:
            turn_wild(team, content, place, likeliest_face(work, team, content, hero))
            if work.sign < 0:
                for at in range(work.size):
                    if work.candidates[at].face == hero:
                        work.candidates[at].face = team.faces.cards[place]
    return team


@inline_rule
def measure_after(team: Team, count: Count, face: Face, sign: int) -> int:
    """`measure`, as it would be once a face has joined or left."""
    found = team.tallies[count.first] + sign * face.tallies[count.first]
    if count.short:
        return min(found, team.tallies[count.last] + sign * face.tallies[count.last])
    least = found
    most = found
    kinds = int(found > 0)
    for tally in range(count.first + 1, count.last + 1):
        part = team.tallies[tally] + sign * face.tallies[tally]
        least = min(least, part)
        most = max(most, part)
        kinds = kinds + (part > 0)
    return kinds if count.combine == Combine.DIFFERENT else least if count.combine == Combine.SETS else most


@inline_rule
def price_at_zero(work: Appraisal, rivals: Teams, content: Content, clause: Clause) -> int:
    """Where in the price list a clause stands if the team itself has none of what it counts."""
    if clause.against == Against.NOBODY:
        return clause.zero
    return clause.zero + against_rivals(0, rivals, work.seat, content.players, clause)


@inline_rule
def follow(work: Appraisal, team: Team, rivals: Teams, content: Content, prices: Prices, clause: Clause) -> int:
    """Add to each candidate how it would change what a clause pays, and return what it pays now."""
    count = clause.count
    sign = work.sign
    if not holds(team, clause.condition):
        return 0
    zero = price_at_zero(work, rivals, content, clause)
    if clause.against >= Against.LEFT:
        return prices.pay[zero]
    if count.first == count.last and count.short:  # most clauses, and the hottest loop of all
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
def pays_after(
    work: Appraisal, team: Team, rivals: Teams, content: Content, prices: Prices, clause: Clause, face: Face
) -> int:
    # A clause about a neighbour's team ignores this one. In this, the hottest loop, an `if` costs time.
    found = (clause.against < Against.LEFT) * measure_after(team, clause.count, face, work.sign)
    return prices.pay[price_at_zero(work, rivals, content, clause) + found]


@rule
def follow_members(work: Appraisal, team: Team, rivals: Teams, content: Content, prices: Prices, row: int) -> int:
    """`follow`, for a Team Score that also depends on how many Heroes have its insignia."""
    group = content.team_scores[row]
    members = team.tallies[group.members]
    clause = group.clause
    if not holds(team, clause.condition):
        return 0
    found = (clause.against < Against.LEFT) * measure(team, clause.count)  # as in `pays_after`
    now = prices.pay[price_at_zero(work, rivals, content, clause) + found]
    now *= members if group.per_hero else int(members > 0)
    for at in range(work.size):
        face = content.faces[work.candidates[at].face]
        after = members + work.sign * face.tallies[group.members]
        times = after if group.per_hero else int(after > 0)
        work.candidates[at].change += times * pays_after(work, team, rivals, content, prices, clause, face) - now
    return now


@rule
def follow_special(work: Appraisal, team: Team, content: Content, owner: int, special: SpecialEffect) -> None:
    """Add to each candidate how it would change a special effect that the team has."""
    now, _ = one_special(team, content, work.pad, owner, special, 0)
    for at in range(work.size):
        candidate = work.candidates[at]
        affected = adds_to(content.faces[candidate.face], special.heroes) * candidate.own_score
        if work.sign < 0 and candidate.face == team.faces.cards[owner]:
            candidate.change -= now
        elif special.kind == Special.MULTIPLY:
            candidate.change += work.sign * (special.amount - 1) * affected
        elif special.kind == Special.IGNORE_PENALTIES:
            candidate.change -= work.sign * min(affected, 0)
        elif special.kind == Special.COPY_BEST and work.sign > 0:
            candidate.change += max(affected - now, 0)


@rule
def follow_specials(work: Appraisal, team: Team, content: Content) -> None:
    if team.specials:
        for place in range(team.faces.size):
            hero = content.heroes[content.faces[team.faces.cards[place]].hero]
            for number in range(hero.special_count):
                if holds(team, hero.specials[number].condition):
                    follow_special(work, team, content, place, hero.specials[number])
    if work.sign > 0:
        for at in range(work.size):
            hero = content.heroes[content.faces[work.candidates[at].face].hero]
            for number in range(hero.special_count):
                if holds(team, hero.specials[number].condition):
                    points, _ = one_special(team, content, work.pad, NONE, hero.specials[number], 0)
                    work.candidates[at].change += points


@rule
def appraise(work: Appraisal, held: Team, rivals: Teams, content: Content, prices: Prices) -> None:
    """Fill in each candidate's `change`. Set the seat, the sign and the candidates first."""
    team = settle_wilds(work, held, content) if held.wilds else held
    specials = held.specials
    for at in range(work.size):
        candidate = work.candidates[at]
        number = content.faces[candidate.face].hero
        hero = content.heroes[number]
        own_score = prices.points[number]
        if hero.wild_faces * work.sign > 0:
            candidate.face = likeliest_face(work, team, content, number)
        # For a Hero that leaves, this cancels against following its own clauses below, all but what they pay now.
        for place in range(hero.clause_count):
            clause = hero.clauses[place]
            if holds(team, clause.condition):
                own_score += pays_after(work, team, rivals, content, prices, clause, content.faces[candidate.face])
        candidate.own_score = own_score
        candidate.change = work.sign * own_score
        specials += hero.special_count
    for member in range(team.faces.size):
        number = content.faces[team.faces.cards[member]].hero
        hero = content.heroes[number]
        hero_score = prices.points[number]
        for place in range(hero.clause_count):
            hero_score += follow(work, team, rivals, content, prices, hero.clauses[place])
        work.pad.heroes[member] = hero_score
    for row in range(content.team_score_count):
        group = content.team_scores[row]
        if group.per_hero or group.least_members:
            work.pad.team_scores[row] = follow_members(work, team, rivals, content, prices, row)
        else:
            work.pad.team_scores[row] = follow(work, team, rivals, content, prices, group.clause)
    if specials:
        follow_specials(work, team, content)
