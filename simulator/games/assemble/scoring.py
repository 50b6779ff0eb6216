"""Scoring a team: Hero Scores, then Team Scores, then special effects."""

from typing import Annotated

from evenhand.kit import Array, Record, accumulate, add, each, find, inline_rule, rule, scratch, take

from .records import (
    MAX_TEAM,
    MAX_TEAM_SCORES,
    Against,
    Clause,
    Combine,
    Condition,
    Content,
    Count,
    Face,
    Prices,
    Special,
    SpecialEffect,
    Team,
    Teams,
    Tiebreak,
)


class Scorepad(Record):
    """The lines of the last team scored. `heroes` and `specials` follow the order of the team."""

    heroes: Annotated[Array[int], MAX_TEAM]
    specials: Annotated[Array[int], MAX_TEAM]
    team_scores: Annotated[Array[int], MAX_TEAM_SCORES]


class WildChoices(Record):
    best: Annotated[Array[int], MAX_TEAM]


@inline_rule
def change_tallies(team: Team, content: Content, face: int, sign: int) -> None:
    adds = content.faces[face]
    accumulate(team.tallies, adds.tallies, sign)
    hero = content.heroes[adds.hero]
    team.wilds += sign * (hero.wild_faces > 0)  # with no branch to mispredict
    team.specials += sign * hero.special_count


@rule
def join(team: Team, content: Content, face: int) -> None:
    add(team.faces, face)
    change_tallies(team, content, face, 1)


@rule
def leave(team: Team, content: Content, face: int) -> None:
    change_tallies(team, content, take(team.faces, find(team.faces, face)), -1)


@rule
def turn_wild(team: Team, content: Content, place: int, face: int) -> None:
    change_tallies(team, content, team.faces.cards[place], -1)
    team.faces.cards[place] = face
    change_tallies(team, content, face, 1)


@inline_rule
def measure(team: Team, count: Count) -> int:
    found = team.tallies[count.first]
    if count.short:
        return min(found, team.tallies[count.last])
    least = found
    most = found
    kinds = int(found > 0)
    for tally in range(count.first + 1, count.last + 1):
        part = team.tallies[tally]
        least = min(least, part)
        most = max(most, part)
        kinds = kinds + (part > 0)
    return kinds if count.combine == Combine.DIFFERENT else least if count.combine == Combine.SETS else most


@inline_rule
def holds(team: Team, condition: Condition) -> bool:
    return not condition.applies or condition.low <= measure(team, condition.count) <= condition.high


@inline_rule
def against_rivals(found: int, rivals: Teams, seat: int, players: int, clause: Clause) -> int:
    """A neighbour's count, or the team's lead over the rival with the most or the fewest."""
    if clause.against >= Against.LEFT:
        neighbour = (seat + 1 if clause.against == Against.LEFT else seat + players - 1) % players
        return measure(rivals.seats[neighbour], clause.count)
    most = clause.floor
    fewest = 2**15
    rival = seat
    for _ in range(players - 1):
        rival = (rival + 1) * (rival + 1 < players)  # the next seat, with no branch to mispredict
        theirs = measure(rivals.seats[rival], clause.count)
        most = max(most, theirs)
        fewest = min(fewest, theirs)
    return found - (most if clause.against == Against.MOST else fewest)


@inline_rule
def clause_points(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, clause: Clause) -> int:
    if not holds(team, clause.condition):
        return 0
    found = measure(team, clause.count)
    if clause.against != Against.NOBODY:
        found = against_rivals(found, rivals, seat, content.players, clause)
    return prices.pay[clause.zero + found]


@rule
def score_as_it_lies(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, pad: Scorepad) -> int:
    """A team's points with its wilds as they are. The seat's own entry in `rivals` is not read."""
    points = 0
    for place in range(team.faces.size):
        number = content.faces[team.faces.cards[place]].hero
        hero = content.heroes[number]
        hero_score = prices.points[number]
        for clause in range(hero.clause_count):
            hero_score += clause_points(team, rivals, seat, content, prices, hero.clauses[clause])
        pad.heroes[place] = hero_score
        points += hero_score
    for row in range(content.team_score_count):
        group = content.team_scores[row]
        members = team.tallies[group.members]
        times = members if group.per_hero else int(members >= group.least_members)
        pad.team_scores[row] = times * clause_points(team, rivals, seat, content, prices, group.clause)
        points += pad.team_scores[row]
    return points + special_points(team, content, pad) if team.specials else points


@inline_rule
def adds_to(face: Face, count: Count) -> bool:
    found = 0
    for tally in range(count.first, count.last + 1):
        found += face.tallies[tally]
    return found > 0


@rule
def special_points(team: Team, content: Content, pad: Scorepad) -> int:
    """Each special effect reads the pad's unmodified scores, so their order cannot matter."""
    points = 0
    paid_back = 0
    for place in range(team.faces.size):
        hero = content.heroes[content.faces[team.faces.cards[place]].hero]
        earned = 0
        for number in range(hero.special_count):
            special = hero.specials[number]
            if holds(team, special.condition):
                gain, paid_back = one_special(team, content, pad, place, special, paid_back)
                earned += gain
        pad.specials[place] = earned
        points += earned
    return points


@inline_rule
def one_special(
    team: Team, content: Content, pad: Scorepad, owner: int, special: SpecialEffect, paid_back: int
) -> tuple[int, int]:
    """Its points, and the places (one bit each) whose penalties have now been paid back."""
    points = 0
    if special.kind == Special.MULTIPLY_TEAM:
        for row in range(content.team_score_count):
            if special.team_scores >> row & 1:
                points += (special.amount - 1) * pad.team_scores[row]
        return points, paid_back
    for place in range(team.faces.size):
        if place == owner or not adds_to(content.faces[team.faces.cards[place]], special.heroes):
            continue
        if special.kind == Special.MULTIPLY:
            points += (special.amount - 1) * pad.heroes[place]
        elif special.kind == Special.COPY_BEST:
            points = max(points, pad.heroes[place])
        elif pad.heroes[place] < 0 and not paid_back >> place & 1:
            points -= pad.heroes[place]
            paid_back |= 1 << place
    return points, paid_back


@rule
def next_wild_choice(team: Team, content: Content) -> bool:
    """Step through every way to choose the wilds, like an odometer. False once it is back at the first."""
    for place in range(team.faces.size):
        face = team.faces.cards[place]
        hero = content.heroes[content.faces[face].hero]
        if hero.wild_faces:
            wraps = face + 1 == hero.first_wild + hero.wild_faces
            turn_wild(team, content, place, hero.first_wild if wraps else face + 1)
            if not wraps:
                return True
    return False


@rule
def choose_wilds(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, pad: Scorepad) -> None:
    """Turn the team's wilds into whatever scores best."""
    for place in range(team.faces.size):
        hero = content.heroes[content.faces[team.faces.cards[place]].hero]
        if hero.wild_faces:
            turn_wild(team, content, place, hero.first_wild)
    choices = scratch(WildChoices)
    best = -(2**62)
    more = True
    while more:
        points = score_as_it_lies(team, rivals, seat, content, prices, pad)
        if points > best:
            best = points
            for place in range(team.faces.size):
                choices.best[place] = team.faces.cards[place]
        more = next_wild_choice(team, content)
    for place in range(team.faces.size):
        if team.faces.cards[place] != choices.best[place]:
            turn_wild(team, content, place, choices.best[place])


@inline_rule
def score(team: Team, rivals: Teams, seat: int, content: Content, prices: Prices, pad: Scorepad) -> int:
    """A team's best points. This leaves its wilds chosen, so pass a copy."""
    if team.wilds:
        choose_wilds(team, rivals, seat, content, prices, pad)
    return score_as_it_lies(team, rivals, seat, content, prices, pad)


@rule
def tiebreak(team: Team, content: Content, seat: int) -> int:
    """One number that orders tied players: by a Hero that wins ties, then insignias, then (if set) the later seat."""
    wins_ties = False
    insignias = 0
    rules = content.rules
    for face in each(team.faces):
        wins_ties |= content.heroes[content.faces[face].hero].wins_ties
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
