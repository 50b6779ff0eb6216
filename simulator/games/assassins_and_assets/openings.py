"""What a player could play, and against which Assets. It runs before every move, so most tests do not branch."""

from typing import Annotated

from evenhand.kit import NONE, Array, Byte, Moves, Pile, Record, allow, each, inline_rule, rule, scratch
from evenhand.kit.advanced import unchecked
from evenhand.kit.sets import has, members, only

from . import assets, frontline
from .records import MAX_ASSASSINS, MAX_ASSETS, MAX_PLAYERS, Asset, Content, Kind, Move, Place, Seat, Table
from .scripts import rivals_of
from .sifting import add_if, allow_if
from .targets import ANY, asset_card_of, at_asset


class Reach(Record):
    """The different cards that a player can play: the first `in_hand` are in the hand, and the rest only stored."""

    cards: Annotated[Pile, MAX_ASSASSINS + 1]
    in_hand: int
    kinds: int  # the set of their kinds
    storable: int  # and of the kinds that some base has room for
    vacancy: bool  # whether some base could house an Asset
    listed: Annotated[Array[Byte], MAX_ASSETS + MAX_ASSASSINS]


class Marks(Record):
    """Rivals' Assets, as targets."""

    targets: Annotated[Pile, MAX_ASSETS + MAX_PLAYERS]


@inline_rule
def add_new(reach: Reach, cards: Pile, content: Content) -> None:
    for card in each(cards):
        add_if(not reach.listed[card], reach.cards, card)
        reach.listed[card] = 1
        reach.kinds |= only(content.cards[card].kind)


@unchecked
@inline_rule
def gather(reach: Reach, place: Place, mine: Seat, content: Content) -> None:
    add_new(reach, mine.hand, content)
    reach.in_hand = reach.cards.size
    for number in range(place.bases):
        base = place.frontline[number]
        add_new(reach, base.stored, content)
        reach.storable |= frontline.room_for(content, base)
        reach.vacancy |= frontline.is_vacant(content, base)


@inline_rule
def is_faceless(table: Table, asset: Asset) -> bool:
    """Open to Surveillance, and just like the row's other unknown Assets. An empty slot's card is 0, not `NONE`."""
    return (asset.card == NONE) & (not asset.housed) & (not assets.is_locked(table, asset))


@inline_rule
def stands_out(asset: Asset) -> bool:
    """Whether an Asset is housed, or face down though known. Surveillance cannot single out any other."""
    return asset.housed | (assets.is_concealed(asset) & (asset.card != NONE))


@inline_rule
def may_watch(table: Table, content: Content, asset: Asset) -> bool:
    unlocked = not assets.is_locked(table, asset)
    may_strip = (asset.layers > 0) & (unlocked | content.rules.may_strip_when_locked)
    return may_strip if asset.exposed else unlocked


@unchecked
@rule
def list_watchable(table: Table, content: Content, rivals: int, targets: Pile) -> None:
    for rival in members(rivals):
        place = table.places[rival]
        any_faceless = False
        for slot in range(place.slots):
            asset = place.assets[slot]
            if stands_out(asset):
                add_if(may_watch(table, content, asset), targets, at_asset(rival, slot, asset.card))
            else:
                any_faceless |= is_faceless(table, asset)
        add_if(any_faceless, targets, at_asset(rival, ANY, NONE))


@unchecked
@rule
def list_strikable(table: Table, rivals: int, targets: Pile) -> None:
    for rival in members(rivals):
        place = table.places[rival]
        for slot in range(place.slots):
            asset = place.assets[slot]
            strikable = assets.is_open(asset) & (not assets.is_locked(table, asset))
            add_if(strikable, targets, at_asset(rival, slot, asset.card))


@rule
def allow_attacks(table: Table, content: Content, seat: int, reach: Reach, moves: Moves) -> None:
    watchable = scratch(Marks).targets
    strikable = scratch(Marks).targets
    rivals = rivals_of(table, content, seat)
    if has(reach.kinds, Kind.SURVEILLANCE):
        list_watchable(table, content, rivals, watchable)
    if has(reach.kinds, Kind.FATALITY):
        list_strikable(table, rivals, strikable)
    for card in each(reach.cards):
        kind = content.cards[card].kind
        if kind == Kind.SURVEILLANCE:
            for target in each(watchable):
                allow(moves, Move.SURVEIL, card, target)
        elif kind == Kind.FATALITY:
            for target in each(strikable):
                allow_if(assets.matches(content, card, asset_card_of(target)), moves, Move.STRIKE, card, target)
        elif kind == Kind.WEAPON:
            allow_weapon(content, rivals, card, moves)


@inline_rule
def allow_weapon(content: Content, rivals: int, card: int, moves: Moves) -> None:
    """One with no effect is only good for paying for a Counterstrike."""
    if content.cards[card].aimed:
        for rival in members(rivals):
            allow(moves, Move.USE, card, rival)
    elif content.cards[card].script.size:
        allow(moves, Move.USE, card)


@rule
def allow_fortifying(place: Place, mine: Seat, content: Content, reach: Reach, moves: Moves) -> None:
    useful = reach.storable | only(Kind.BASE) | (only(Kind.VEHICLE) if reach.vacancy else 0)
    if not reach.kinds & useful:
        return
    for at in range(reach.cards.size):
        card = reach.cards.cards[at]
        kind = content.cards[card].kind
        if not has(useful, kind):
            continue
        if kind == Kind.BASE:
            frontline.allow_building(place, content, card, moves)
            continue
        if reach.vacancy & (kind == Kind.VEHICLE):
            frontline.allow_sheltering(place, mine, content, card, moves)
        if (at < reach.in_hand) & has(reach.storable, kind):
            frontline.allow_storing(place, content, card, Move.STORE, moves)
