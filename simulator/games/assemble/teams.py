"""A team's running tallies, and what they count."""

from evenhand.kit import add, find, inline_rule, rule, take
from evenhand.kit.lanes import add_row

from .records import JOINS, LEAVES, Against, Clause, Combine, Condition, Content, Count, Team, Teams


@inline_rule
def change_tallies(team: Team, content: Content, face: int, sign: int) -> None:
    add_row(team.tallies, content.changes[(JOINS if sign > 0 else LEAVES) + face], content.tally_count)
    team.wilds += sign * content.face_gists[face].is_wild
    team.specials += sign * content.face_gists[face].specials


@inline_rule
def join(team: Team, content: Content, face: int) -> None:
    add(team.faces, face)
    change_tallies(team, content, face, 1)


@inline_rule
def leave(team: Team, content: Content, face: int) -> None:
    change_tallies(team, content, take(team.faces, find(team.faces, face)), -1)


@rule
def turn_wild(team: Team, content: Content, place: int, face: int) -> None:
    change_tallies(team, content, team.faces.cards[place], -1)
    team.faces.cards[place] = face
    change_tallies(team, content, face, 1)


@inline_rule
def measure(team: Team, count: Count) -> int:
    if count.short:
        return min(team.tallies[count.first], team.tallies[count.last])
    return measure_of_many(team, count)


@rule
def measure_of_many(team: Team, count: Count) -> int:
    least = most = team.tallies[count.first]
    kinds = 0
    for tally in range(count.first, count.last + 1):
        part = team.tallies[tally]
        least = min(least, part)
        most = max(most, part)
        kinds += part > 0
    return kinds if count.combine == Combine.DIFFERENT else least if count.combine == Combine.SETS else most


@inline_rule
def holds(team: Team, condition: Condition) -> bool:
    return not condition.applies or condition.low <= measure(team, condition.count) <= condition.high


@inline_rule
def added_by(content: Content, face: int, count: Count) -> int:
    """To all the count's tallies together."""
    adds = content.changes[JOINS + face]
    found = adds[count.first]
    for tally in range(count.first + 1, count.last + 1):
        found += adds[tally]
    return found


@inline_rule
def rivals_of(teams: Teams, seat: int, content: Content) -> tuple[Team, Team, Team]:
    """From left to right. With fewer than four players, the one on the right comes more than once."""
    seats = content.rivals[seat]
    return teams.seats[seats[0]], teams.seats[seats[1]], teams.seats[seats[2]]


@inline_rule
def compare(against: int, floor: int, left: int, across: int, right: int) -> int:
    """A neighbour's count, or the lead of a team that has none over the rival with the most or the fewest."""
    most = max(max(left, right), max(across, floor))
    fewest = min(min(left, right), across)
    neighbours = left if against == Against.LEFT else right
    return -most if against == Against.MOST else -fewest if against == Against.FEWEST else neighbours


@rule
def against_rivals(teams: Teams, seat: int, content: Content, clause: Clause) -> int:
    left, across, right = rivals_of(teams, seat, content)
    count = clause.count
    return compare(clause.against, clause.floor, measure(left, count), measure(across, count), measure(right, count))
