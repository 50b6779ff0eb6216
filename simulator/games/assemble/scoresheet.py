"""A final score, line by line, for a replay and for `check --team`."""

from collections.abc import Sequence

from evenhand.kit import Components, InputError, each

from .ending import reveal_teams, total
from .records import MAX_TEAM, Breakdown, Content, State, Teams
from .scoring import Scorepad
from .teams import join


def itemise(game: State, components: Components, seat: int) -> list[tuple[str, int]]:
    content = components.content
    teams = Teams()
    pad = Scorepad(keeps_lines=True)
    assert isinstance(content, Content)
    reveal_teams(game, content, teams)
    points = total(game, content, teams, seat, pad)
    heroes = list(each(game.seats[seat].team.faces))
    cards = [components.cards[hero] for hero in heroes]
    lines = [(f"{card.name} ({card.text})", pad.heroes[place]) for place, card in enumerate(cards)]
    groups = components.breakdown_rows[Breakdown.TEAM_SCORES]
    extras = [(f"Team Score: {name}", pad.team_scores[row]) for row, name in enumerate(groups)]
    extras += [(f"Special effect: {card.name}", pad.specials[place]) for place, card in enumerate(cards)]
    extras.append(("Seat bonus", content.rules.seat_bonus[seat]))
    extras.append(("El Número Uno", content.rules.uno_points * game.table.places[seat].unos))
    extras.append(("A total stops at 0", points - sum(value for _, value in lines + extras)))
    return lines + [line for line in extras if line[1]]


def score_team(cards: Sequence[int], components: Components) -> list[tuple[str, int]]:
    """What these Heroes score in seat 1, against rivals who have none."""
    if len(cards) > MAX_TEAM:
        raise InputError(f"--team: a team can have at most {MAX_TEAM} Heroes.")
    game = State()
    content = components.content
    assert isinstance(content, Content)
    for hero in cards:
        join(game.seats[0].team, content, hero)
    return itemise(game, components, 0)
