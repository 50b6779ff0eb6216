"""Totals: the standings after each round, and the end of the game."""

from evenhand import kit
from evenhand.kit import Result, World, inline_rule, rule, say, scratch
from evenhand.kit.advanced import unchecked
from evenhand.kit.points import scored

from .records import Breakdown, Content, PointsFrom, State, Teams
from .scoring import Scorepad, score, tiebreak


@inline_rule
def reveal_teams(game: State, content: Content, teams: Teams) -> None:
    for seat in range(content.players):
        kit.copy_into(teams.seats[seat], game.seats[seat].team)


@unchecked  # the loader has bounded every count, and made room for its price
@rule
def total(game: State, content: Content, teams: Teams, seat: int, pad: Scorepad) -> int:
    """A seat's total if the game ended now."""
    rules = content.rules
    points = score(teams.seats[seat], teams, seat, content, content.prices, pad)
    points += rules.seat_bonus[seat] + rules.uno_points * game.table.places[seat].unos
    return points if rules.negative_totals else max(points, 0)


@rule
def take_standings(game: State, content: Content, world: World) -> None:
    teams, pad = scratch(Teams), scratch(Scorepad)
    reveal_teams(game, content, teams)
    for seat in range(content.players):
        points = total(game, content, teams, seat, pad)
        kit.standing(world, seat, points)
        say("{seat} would score {number}.", seat, number=points)
    kit.checkpoint(world)


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    teams, pad = scratch(Teams), scratch(Scorepad)
    pad.keeps_lines = True
    reveal_teams(game, content, teams)
    result.length = game.table.round
    for seat in range(content.players):
        team = game.seats[seat].team
        result.scores[seat] = total(game, content, teams, seat, pad)
        result.tiebreaks[seat] = tiebreak(team, content, seat)
        kit.standing(world, seat, result.scores[seat])
        for place in range(team.faces.size):
            kit.held(world, seat, team.faces.cards[place])
            kit.count_at(world, Breakdown.POINTS_BY_SOURCE, PointsFrom.HERO_SCORES, pad.heroes[place])
            scored(world, team.faces.cards[place], pad.heroes[place] + pad.specials[place])
            kit.count_at(world, Breakdown.POINTS_BY_SOURCE, PointsFrom.SPECIAL_EFFECTS, pad.specials[place])
        for row in range(content.team_score_count):
            kit.count_at(world, Breakdown.POINTS_BY_SOURCE, PointsFrom.TEAM_SCORES, pad.team_scores[row])
            kit.count_at(world, Breakdown.TEAM_SCORES, row, pad.team_scores[row])
    kit.checkpoint(world)
