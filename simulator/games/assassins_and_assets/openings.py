"""What a player could play, and against which Assets.

This runs before every move, and what it finds is hard to predict, so it tests with `&` and `|`, which do not branch.
"""

from typing import Annotated

from evenhand.kit import NONE, Array, Byte, Moves, Pile, Record, add, allow, each, inline_rule, rule, scratch

from . import assets, frontline
from .records import MAX_ASSASSINS, MAX_ASSETS, MAX_PLAYERS, Asset, Content, Kind, Move, Place, Seat, Table
from .targets import ANY, asset_card_of, at_asset


class Reach(Record):
    """The different cards that a player can play: the first `in_hand` are in the hand, and the rest only stored."""

    cards: Annotated[Pile, MAX_ASSASSINS + 1]
    in_hand: int
    kinds: int  # one bit for each kind of card among them
    listed: Annotated[Array[Byte], MAX_ASSETS + MAX_ASSASSINS]


class Marks(Record):
    """Rivals' Assets, as targets."""

    targets: Annotated[Pile, MAX_ASSETS + MAX_PLAYERS]


@inline_rule
def add_new(reach: Reach, cards: Pile) -> None:
    for card in each(cards):
        if not reach.listed[card]:
            add(reach.cards, card)
            reach.listed[card] = 1


@inline_rule
def gather_stored(reach: Reach, place: Place) -> None:
    for base in range(place.bases):
        add_new(reach, place.frontline[base].stored)


@rule
def gather(reach: Reach, place: Place, mine: Seat, content: Content) -> None:
    add_new(reach, mine.hand)
    reach.in_hand = reach.cards.size
    gather_stored(reach, place)
    for card in each(reach.cards):
        reach.kinds |= 1 << content.cards[card].kind


@inline_rule
def is_faceless(table: Table, asset: Asset) -> bool:
    """Open to Surveillance, and just like the row's other unknown Assets."""
    return asset.alive and asset.card == NONE and not asset.housed and not assets.is_locked(table, asset)


@inline_rule
def may_watch(table: Table, content: Content, asset: Asset) -> bool:
    unlocked = not assets.is_locked(table, asset)
    may_strip = asset.exposed and asset.layers > 0 and (unlocked or content.rules.may_strip_when_locked)
    return may_strip or (assets.is_concealed(asset) and unlocked)


@rule
def list_watchable(table: Table, content: Content, seat: int, targets: Pile) -> None:
    for rival in range(content.players):
        if rival == seat:
            continue
        place = table.places[rival]
        any_faceless = False
        for slot in range(place.slots):
            asset = place.assets[slot]
            if is_faceless(table, asset):
                any_faceless = True
            elif may_watch(table, content, asset):
                add(targets, at_asset(rival, slot, asset.card))
        if any_faceless:
            add(targets, at_asset(rival, ANY, NONE))


@rule
def list_strikable(table: Table, content: Content, seat: int, targets: Pile) -> None:
    for rival in range(content.players):
        if rival == seat:
            continue
        place = table.places[rival]
        for slot in range(place.slots):
            asset = place.assets[slot]
            if assets.is_open(asset) and not assets.is_locked(table, asset):
                add(targets, at_asset(rival, slot, asset.card))


@rule
def allow_attacks(table: Table, content: Content, seat: int, reach: Reach, moves: Moves) -> None:
    watchable = scratch(Marks).targets
    strikable = scratch(Marks).targets
    if reach.kinds >> Kind.SURVEILLANCE.value & 1:
        list_watchable(table, content, seat, watchable)
    if reach.kinds >> Kind.FATALITY.value & 1:
        list_strikable(table, content, seat, strikable)
    for card in each(reach.cards):
        kind = content.cards[card].kind
        if kind == Kind.SURVEILLANCE:
            for target in each(watchable):
                allow(moves, Move.SURVEIL, card, target)
        elif kind == Kind.FATALITY:
            for target in each(strikable):
                if assets.matches(content, card, asset_card_of(target)):
                    allow(moves, Move.STRIKE, card, target)
        elif kind == Kind.WEAPON:
            allow_weapon(table, content, seat, card, moves)


@inline_rule
def allow_weapon(table: Table, content: Content, seat: int, card: int, moves: Moves) -> None:
    """One with no effect is only good for paying for a Counterstrike."""
    if content.cards[card].aimed:
        for rival in range(content.players):
            if rival != seat and not table.places[rival].out:
                allow(moves, Move.USE, card, rival)
    elif content.cards[card].script.size:
        allow(moves, Move.USE, card)


@inline_rule
def storable_kinds(place: Place, content: Content) -> int:
    """One bit for each kind of card that some base has room for."""
    weapons = vehicles = False
    for base in range(place.bases):
        weapons |= frontline.has_room(content, place.frontline[base], Kind.WEAPON)
        vehicles |= frontline.has_room(content, place.frontline[base], Kind.VEHICLE)
    fatalities = weapons and content.rules.store_fatalities
    return weapons << Kind.WEAPON.value | vehicles << Kind.VEHICLE.value | fatalities << Kind.FATALITY.value


@rule
def allow_fortifying(place: Place, mine: Seat, content: Content, reach: Reach, moves: Moves) -> None:
    storable = storable_kinds(place, content)
    useful = storable | 1 << Kind.BASE.value | 1 << Kind.VEHICLE.value
    if not reach.kinds & useful:
        return
    for at in range(reach.cards.size):
        card = reach.cards.cards[at]
        kind = content.cards[card].kind
        if useful >> kind & 1:
            if kind == Kind.BASE:
                frontline.allow_building(place, content, card, moves)
            elif kind == Kind.VEHICLE:
                frontline.allow_sheltering(place, mine, content, card, moves)
            if at < reach.in_hand and storable >> kind & 1:
                frontline.allow_storing(place, content, card, Move.STORE, moves)
