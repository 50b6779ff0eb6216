"""Players going out, and the end of the game."""

from evenhand import kit
from evenhand.kit import NONE, Result, World, rule, say

from . import attack, frontline, hands
from .assets import is_concealed
from .records import Breakdown, Cause, Content, Counter, Phase, Place, State, Table


@rule
def knock_out(game: State, content: Content, world: World) -> None:
    """Players who have no Assets once a cascade is over go out together."""
    table = game.table
    before = game.table.standing
    for seat in range(content.players):
        if (table.places[seat].alive == 0) & (table.places[seat].out == 0):
            say("{seat} has no Assets, and is out.", seat)
            table.places[seat].out = table.falls + 1
            table.standing -= 1
            kit.count_at(world, Breakdown.FIRST_OUT, seat, table.falls == 0)
            clear_away(game, seat)
    if table.standing == before:
        return
    if table.falls == 0:
        table.first_fall = table.turn
    table.falls += 1
    if table.standing <= 1 or content.rules.ends_at_first_out:
        table.phase = Phase.OVER


@rule
def clear_away(game: State, seat: int) -> None:
    mine = game.seats[seat]
    if mine.bench != NONE:
        kit.add(game.table.discards, attack.clear_bench(game, seat))
    while mine.hand.size:
        hands.discard(game, seat, mine.hand.cards[0])
    while game.table.places[seat].bases:
        frontline.abandon(game, seat, 0)


@rule
def take_standings(table: Table, content: Content, world: World) -> None:
    for seat in range(content.players):
        kit.standing(world, seat, table.places[seat].alive)
    kit.checkpoint(world)


@rule
def cover(place: Place) -> int:
    """The Surveillance needed to lay a player's Assets open. It breaks ties in mid-game, when a search bot asks."""
    needed = 0
    for slot in range(place.slots):
        needed += is_concealed(place.assets[slot]) + place.assets[slot].layers
    return needed


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    """A score is the Assets left. Players with none are ranked by how long they lasted."""
    table = game.table
    result.length = table.turn
    result.unfinished = table.stopped
    result.cause = (
        Cause.ALL_FELL if table.standing == 0 else Cause.FIRST_OUT if table.standing > 1 else Cause.LAST_STANDING
    )
    for seat in range(content.players):
        place = table.places[seat]
        result.scores[seat] = place.alive
        result.tiebreaks[seat] = place.out if place.out or table.phase == Phase.OVER else cover(place)
    if content.rules.attacker_wins_draws and table.standing == 0 and table.places[table.active].out == table.falls:
        result.tiebreaks[table.active] += 1
    take_standings(table, content, world)
    kit.count(world, Counter.TURNS, table.turn)
    kit.count(world, Counter.DEEPEST, table.deepest)
    if table.falls:
        kit.count(world, Counter.FIRST_OUT, table.first_fall)
        kit.count(world, Counter.WAIT, table.turn - table.first_fall)
