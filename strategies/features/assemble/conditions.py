"""What the quick appraisal misses when a Hero's coming or going switches an `if` on or off."""

from typing import Annotated

from evenhand.kit import Array, Long, Record, copy_into, each, inline_rule, raw, rule, scratch
from simulator.games.assemble.records import (
    MAX_FACES,
    Combine,
    Condition,
    Content,
    Count,
    Face,
    Hero,
    Prices,
    Team,
    Teams,
)
from simulator.games.assemble.scoring import Scorepad, score_as_it_lies
from simulator.games.assemble.teams import holds, join, leave

from .appraisal import Appraisal

_BITS = 62  # any more conditions share bits, which costs only time


class Marks(Record):
    """A bit for each condition in the deck, to tell at a glance that most moves switch none."""

    team_scores: Long
    owned: Annotated[Array[Long], MAX_FACES]  # those on each Hero's effects
    counted_by: Annotated[Array[Long], MAX_FACES]  # those that count each face


def mark_conditions(marks: Marks, content: Content) -> None:
    conditions: list[tuple[int | None, Condition]] = []
    for row in range(content.team_score_count):
        conditions.append((None, content.team_scores[row].clause.condition))
    for number in sorted(set(each(content.deck))):
        hero = content.heroes[number]
        conditions += [(number, hero.clauses[place].condition) for place in range(hero.clause_count)]
        conditions += [(number, hero.specials[place].condition) for place in range(hero.special_count)]
    conditions = [(owner, condition) for owner, condition in conditions if condition.applies]
    tallies = raw(content.faces)["tallies"]
    for place, (owner, condition) in enumerate(conditions):
        bit = 1 << place % _BITS
        counted = tallies[:, condition.count.first : condition.count.last + 1].any(axis=1)
        raw(marks.counted_by)[counted] |= bit
        if owner is None:
            marks.team_scores |= bit
        else:
            marks.owned[owner] |= bit


@inline_rule
def marks_on(marks: Marks, held: Team) -> int:
    """The conditions on a team's effects. Its wilds must be unchosen, so that its faces are Heroes."""
    found = marks.team_scores
    for hero in each(held.faces):
        found |= marks.owned[hero]
    return found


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
def switches(team: Team, condition: Condition, face: Face, sign: int) -> bool:
    if not condition.applies:
        return False
    holds_after = condition.low <= measure_after(team, condition.count, face, sign) <= condition.high
    return holds_after != holds(team, condition)


@inline_rule
def switches_hero(team: Team, hero: Hero, face: Face, sign: int) -> bool:
    found = False
    for number in range(hero.clause_count):
        found |= switches(team, hero.clauses[number].condition, face, sign)
    for number in range(hero.special_count):
        found |= switches(team, hero.specials[number].condition, face, sign)
    return found


@rule
def switches_any(team: Team, content: Content, face: Face, sign: int) -> bool:
    """Whether a face that joins or leaves switches a condition of its own, a team-mate's or a Team Score's."""
    found = switches_hero(team, content.heroes[face.hero], face, sign)
    for member in each(team.faces):
        found |= switches_hero(team, content.heroes[content.faces[member].hero], face, sign)
    for row in range(content.team_score_count):
        found |= switches(team, content.team_scores[row].clause.condition, face, sign)
    return found


@rule
def correction(work: Appraisal, move: int, held: Team, rivals: Teams, content: Content, prices: Prices) -> int:
    """What to add to an appraised move's change. Few switch anything, so those are scored in full."""
    team = work.settled if held.wilds else held
    if not switches_any(team, content, content.faces[work.faces[move]], work.sign):
        return 0
    changed = scratch(Team)
    pad = scratch(Scorepad)
    copy_into(changed, team)
    if work.sign > 0:
        join(changed, content, work.faces[move])
    else:
        leave(changed, content, work.faces[move])
    before = score_as_it_lies(team, rivals, work.seat, content, prices, pad)
    after = score_as_it_lies(changed, rivals, work.seat, content, prices, pad)
    return after - before - work.changes[move]
