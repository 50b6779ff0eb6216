"""The ring of Targets: who hunts whom, who has seen whose colour, and who is within reach."""

from evenhand.kit import NONE, inline_rule, rule

from .records import Attempt, Content, Scene, State, Table
from .words import tell


@inline_rule
def clockwise(seat: int, steps: int, players: int) -> int:
    """The seat up to one lap further round. Clockwise is to the left."""
    return seat + steps if seat + steps < players else seat + steps - players


@inline_rule
def now(table: Table) -> Scene:
    return table.trail[table.turn]


@inline_rule
def in_reach(scene: Scene, content: Content, attacker: int, victim: int) -> bool:
    """Whether one colour could eliminate another."""
    return content.rooms[scene.pawns[attacker].room].reaches[scene.pawns[victim].room] != 0


@inline_rule
def take_target_card(game: State, seat: int, target: int) -> None:
    """Start a hunt. Everyone sees which seat is hunted, and only its Pursuer sees the colour."""
    table = game.table
    place = table.places[seat]
    hunt = table.hunts[table.hunt_count]
    hunt.pursuer = seat
    hunt.target = target
    hunt.attempt = Attempt.NOT_MADE
    hunt.since = hunt.until = table.turn
    place.target = target
    place.hunt = table.hunt_count
    table.hunt_count += 1
    table.places[target].pursuer = seat
    game.seats[seat].seen[target] = game.seats[target].colour


@rule
def show_colour(game: State, content: Content, seat: int) -> None:
    """Let everyone see a seat's colour."""
    for other in range(content.players):
        game.seats[other].seen[seat] = game.seats[seat].colour


@rule
def pass_on_targets(game: State, content: Content) -> None:
    """Each survivor whose Target is out inherits the next survivor round the ring."""
    table = game.table
    for seat in range(content.players):
        target = table.places[seat].target
        if table.places[seat].active and not table.places[target].active and table.remaining > 1:
            while not table.places[target].active:
                target = table.places[target].target
            take_target_card(game, seat, target)
            tell("{seat} now hunts {other} ({colour}).", seat, game.seats[target].colour, target)
    for seat in range(content.players):
        place = table.places[seat]
        if not place.active and place.target != NONE:
            place.target = place.pursuer = NONE
            if not content.rules.eliminated_pawns_stay:
                now(table).pawns[game.seats[seat].colour].on_board = False
                show_colour(game, content, seat)
