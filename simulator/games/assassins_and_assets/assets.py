"""The Assets Row: enlisting, exposing and eliminating Assets, and raising their triggers."""

from evenhand import kit
from evenhand.kit import NONE, World, inline_rule, push, rule, say

from .records import Asset, Breakdown, Content, Counter, Place, State, Table, Task


@inline_rule
def matches(content: Content, fatality: int, asset: int) -> bool:
    return content.cards[fatality].methods & content.cards[asset].methods != 0


@inline_rule
def is_locked(table: Table, asset: Asset) -> bool:
    return asset.locked_in == table.turn


@inline_rule
def lock(table: Table, content: Content, asset: Asset) -> None:
    """It cannot be attacked again this turn."""
    if content.rules.same_turn_lock:
        asset.locked_in = table.turn


@inline_rule
def is_concealed(asset: Asset) -> bool:
    return asset.alive & (not asset.exposed)


@inline_rule
def is_open(asset: Asset) -> bool:
    """Exposed, with no layer of protection."""
    return asset.exposed & (asset.layers == 0)


@inline_rule
def count_concealed(place: Place) -> int:
    found = place.alive
    for slot in range(place.slots):
        found -= place.assets[slot].exposed
    return found


@rule
def enlist(game: State, content: Content, seat: int) -> int:
    """The top Asset joins the row face down, in the first free slot."""
    place = game.table.places[seat]
    card = kit.draw(game.hidden.asset_deck)
    slot = 0
    while place.assets[slot].alive:
        slot += 1
    place.assets[slot].alive = True
    place.assets[slot].card = NONE
    place.alive += 1
    place.slots = max(place.slots, slot + 1)
    game.hidden.rosters[seat].cards[slot] = card
    game.seats[seat].roster.cards[slot] = card if content.rules.see_own_assets else NONE
    return card


@rule
def expose(game: State, content: Content, seat: int, slot: int, culprit: int) -> None:
    table = game.table
    card = game.hidden.rosters[seat].cards[slot]
    asset = table.places[seat].assets[slot]
    asset.exposed = True
    asset.card = card
    game.seats[seat].roster.cards[slot] = card
    say("{seat}'s {card} is exposed.", seat, card)
    asset.exposed_in = table.cascade
    if content.cards[card].script.size:
        push(table.next_wave, Task.EXPOSURE_TRIGGER, seat, card, culprit)


@rule
def vacate(place: Place, slot: int) -> None:
    """An Asset leaves its Location, if it has one, and its protection with it."""
    if not place.assets[slot].housed:
        return
    place.assets[slot].housed = False
    place.assets[slot].layers = 0
    for base in range(place.bases):
        if place.frontline[base].occupant == slot:
            place.frontline[base].occupant = NONE


@rule
def decommission(game: State, seat: int, slot: int) -> None:
    place = game.table.places[seat]
    kit.add(game.table.decommissioned, place.assets[slot].card)
    vacate(place, slot)
    kit.clear(place.assets[slot])
    place.alive -= 1
    game.hidden.rosters[seat].cards[slot] = game.seats[seat].roster.cards[slot] = 0


@rule
def eliminate(game: State, content: Content, world: World, seat: int, slot: int, culprit: int, means: int) -> None:
    """`means` is the card that does it."""
    table = game.table
    card = table.places[seat].assets[slot].card
    decommission(game, seat, slot)
    say("{seat}'s {card} is eliminated, leaving {number}.", seat, card, table.places[seat].alive)
    kit.count(world, Counter.ELIMINATED)
    kit.count_at(world, Breakdown.KILLS, content.cards[means].kill_row)
    if seat != table.active:
        table.attack.kills += 1
    if table.attack.defender == seat and table.attack.slot == slot:
        table.attack.slot = NONE
    if content.cards[card].last_act.size:
        push(table.next_wave, Task.ELIMINATION_TRIGGER, seat, card, culprit)
