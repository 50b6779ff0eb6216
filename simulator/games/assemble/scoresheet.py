"""A final score, line by line, for a replay."""

from simulator.game import Components
from simulator.games.assemble.ending import reveal_teams, total
from simulator.games.assemble.records import Breakdown, Content, State, Teams
from simulator.games.assemble.scoring import Scorepad
from simulator.kit import each


def itemise(game: State, components: Components, seat: int) -> list[tuple[str, int]]:
    content, teams, pad = components.content, Teams(), Scorepad()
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
