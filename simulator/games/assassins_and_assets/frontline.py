"""The Frontline: laying bases, storing cards in them, and moving Assets by Vehicle."""

from evenhand import kit
from evenhand.kit import NONE, Moves, World, add, allow, inline_rule, rule, say

from .assets import vacate
from .hands import take_from_hand
from .records import Asset, Base, Content, Counter, Kind, Move, Place, Seat, State
from .scripts import play_out
from .sifting import allow_if
from .targets import at_asset, at_base, group_of, slot_of


@inline_rule
def is_empty(base: Base) -> bool:
    return (base.occupant == NONE) & (base.stored.size == 0)


@inline_rule
def is_vacant(content: Content, base: Base) -> bool:
    return (content.cards[base.card].layers > 0) & (base.occupant == NONE)


@inline_rule
def has_room(content: Content, base: Base, kind: int) -> bool:
    face = content.cards[base.card]
    return (base.stored.size < face.stores) & (face.takes_vehicles if kind == Kind.VEHICLE else face.takes_weapons)


@inline_rule
def room_for(content: Content, base: Base) -> int:
    """The set of kinds of card that may be stored in a base from the hand now."""
    face = content.cards[base.card]
    return face.storable * (base.stored.size < face.stores)


@rule
def base_holding(place: Place, card: int) -> int:
    """The first base in which a card is stored, or `NONE`."""
    for base in range(place.bases):
        if kit.contains(place.frontline[base].stored, card):
            return base
    return NONE


@rule
def count_stored(place: Place, content: Content, weapons_only: bool) -> int:
    found = 0
    for base in range(place.bases):
        if content.cards[place.frontline[base].card].takes_weapons or not weapons_only:
            found += place.frontline[base].stored.size
    return found


@inline_rule
def can_pay(place: Place, content: Content, card: int) -> bool:
    """Whether enough is stored to meet a Counterstrike's cost."""
    cost = content.cards[card].cost
    return cost == 0 or cost <= count_stored(place, content, True)


@rule
def take_stored(place: Place, card: int) -> None:
    kit.remove(place.frontline[base_holding(place, card)].stored, card)


@rule
def spend(game: State, world: World, seat: int, card: int) -> None:
    """Play a card to the discards: from the hand if it is there, or else from storage."""
    if kit.contains(game.seats[seat].hand, card):
        take_from_hand(game, seat, card)
    else:
        take_stored(game.table.places[seat], card)
    add(game.table.discards, card)
    kit.chosen(world, card, game.table.turn)


@rule
def allow_building(place: Place, content: Content, card: int, moves: Moves) -> None:
    """In a full Frontline, the target is the empty base that makes way."""
    if place.bases < content.rules.frontline:
        allow(moves, Move.BUILD, card)
    elif content.rules.replace_bases:
        for base in range(place.bases):
            if is_empty(place.frontline[base]):
                allow(moves, Move.BUILD, card, at_base(base, place.frontline[base].card))


@inline_rule
def allow_storing(place: Place, content: Content, card: int, move: int, moves: Moves) -> None:
    for base in range(place.bases):
        fits = has_room(content, place.frontline[base], content.cards[card].kind)
        allow_if(fits, moves, move, card, at_base(base, place.frontline[base].card))


@inline_rule
def may_move(content: Content, asset: Asset) -> bool:
    rules = content.rules
    unprotected = asset.alive & (asset.layers == 0) & (rules.rehousing | (not asset.housed))
    return unprotected & (asset.exposed & rules.shelter_exposed | (not asset.exposed) & rules.shelter_concealed)


@rule
def allow_sheltering(place: Place, mine: Seat, content: Content, vehicle: int, moves: Moves) -> None:
    for base in range(place.bases):
        if is_vacant(content, place.frontline[base]):
            for slot in range(place.slots):
                target = at_asset(base, slot, mine.roster.cards[slot])
                allow_if(may_move(content, place.assets[slot]), moves, Move.SHELTER, vehicle, target)


@rule
def build(game: State, content: Content, world: World, seat: int, card: int, target: int) -> None:
    place = game.table.places[seat]
    if target != NONE:
        abandon(game, seat, group_of(target))
    take_from_hand(game, seat, card)
    place.frontline[place.bases].card = card
    place.frontline[place.bases].occupant = NONE
    place.bases += 1
    kit.chosen(world, card, game.table.turn)
    play_out(game.table, content, seat, card, NONE)


@rule
def store(game: State, content: Content, world: World, seat: int, card: int, target: int) -> None:
    take_from_hand(game, seat, card)
    add(game.table.places[seat].frontline[group_of(target)].stored, card)
    if content.cards[card].kind == Kind.VEHICLE and not content.rules.vehicles_spent:
        kit.chosen(world, card, game.table.turn)  # it will never be spent, so this is its play


@rule
def shelter(game: State, content: Content, world: World, seat: int, vehicle: int, target: int) -> None:
    place = game.table.places[seat]
    slot = slot_of(target)
    base = place.frontline[group_of(target)]
    if content.rules.vehicles_spent or base_holding(place, vehicle) == NONE:
        spend(game, world, seat, vehicle)
    vacate(place, slot)
    base.occupant = slot
    place.assets[slot].housed = True
    place.assets[slot].layers = content.cards[base.card].layers
    say("It is housed in {card}.", seat, base.card)
    kit.count(world, Counter.SHELTERED)
    play_out(game.table, content, seat, vehicle, NONE)


@rule
def abandon(game: State, seat: int, base: int) -> None:
    """A base is discarded with all that is stored in it, and its occupant goes back to the row."""
    place = game.table.places[seat]
    if place.frontline[base].occupant != NONE:
        vacate(place, place.frontline[base].occupant)
    add(game.table.discards, place.frontline[base].card)
    kit.add_all(game.table.discards, place.frontline[base].stored)
    place.bases -= 1
    for later in range(base, place.bases):
        kit.copy_into(place.frontline[later], place.frontline[later + 1])
    kit.clear(place.frontline[place.bases])
