"""Rough prices, in Assets, of effects and of cards in hand. All of them follow from the sheets and the table."""

from typing import Annotated

from evenhand.kit import NONE, Array, Long, Pile, Record, each, inline_rule, rule
from evenhand.kit.sets import members, only, size
from simulator.games.assassins_and_assets import assets, frontline
from simulator.games.assassins_and_assets.effects import ALWAYS_POSSIBLE, scope
from simulator.games.assassins_and_assets.records import (
    MAX_ASSASSINS,
    MAX_ASSETS,
    Content,
    Kind,
    Place,
    Script,
    Seat,
    Table,
    Task,
    Who,
)
from simulator.games.assassins_and_assets.scripts import rivals_of, victims_of

CARD = 0.12  # an unseen Assassin card
EXPOSURE = 0.35  # getting an Asset face up, or through a layer
_PRICES = {  # to the player whom the effect befalls
    Task.DRAW: CARD,
    Task.DISCARD: -CARD / 2,
    Task.DISCARD_RANDOM: -CARD,
    Task.STEAL: -2 * CARD,
    Task.SHOW_HAND: -0.01,
    Task.EXPOSE: -0.9 * EXPOSURE,
    Task.EXPOSE_RANDOM: -EXPOSURE,
    Task.CONCEAL: EXPOSURE,
    Task.ELIMINATE: -1.0,
    Task.ENLIST: 1.0,
    Task.DESTROY_BASE: -CARD,
    Task.RAID: -CARD,
    Task.SKIP_TURN: -0.6,
    Task.END_ATTACK: -0.2,
    Task.FOIL: 0.4,
    Task.CANCEL: 0.4 + EXPOSURE,
}


class Notes(Record):
    prices: Annotated[Array[float], len(_PRICES)]
    # For a Fatality, the share of all Assets that it kills. For an Asset, the share of Fatalities that kill it.
    odds: Annotated[Array[float], MAX_ASSETS + MAX_ASSASSINS]
    face_value: Annotated[Array[float], MAX_ASSETS + MAX_ASSASSINS]  # of a card's effects, if they all find a mark
    most_eliminated: int  # no one move makes a player give up more Assets than this
    is_steady: Annotated[Array[bool], MAX_ASSETS + MAX_ASSASSINS]  # whether its effects always have the same worth
    steady_worth: Annotated[Array[float], MAX_ASSETS + MAX_ASSASSINS]
    swap_gains: Annotated[Array[float], MAX_ASSETS + MAX_ASSASSINS]  # workspace, for the cards in one decision's hand


def study(content: Content) -> Notes:
    notes = Notes()
    victims = list(each(content.assets))
    for task, price in _PRICES.items():
        notes.prices[task] = price
    methods = {card: content.cards[card].methods for card in {*victims, *each(content.assassins)}}
    fatalities = [card for card in each(content.assassins) if content.cards[card].kind == Kind.FATALITY]
    for card, mask in methods.items():
        others = fatalities if card < content.first_assassin else victims
        notes.odds[card] = sum(mask & methods[other] != 0 for other in others) / len(others)
        script = content.cards[card].script
        effects = list(script.effects)[: script.size]
        notes.face_value[card] = sum(abs(_PRICES[Task(effect.task)]) * effect.amount for effect in effects)
        last_act = content.cards[card].last_act
        effects += list(last_act.effects)[: last_act.size]
        notes.most_eliminated += sum(effect.amount for effect in effects if effect.task == Task.ELIMINATE)
    _price_steady_cards(content, notes)
    return notes


def _price_steady_cards(content: Content, notes: Notes) -> None:
    """Some effects do the same on any table, so an empty one will do to price them."""
    table = Table()
    for card in set(each(content.assassins)):
        script = content.cards[card].script
        effects = list(script.effects)[: script.size]
        if all(effect.task in ALWAYS_POSSIBLE and effect.who in (Who.YOU, Who.OPPONENT) for effect in effects):
            notes.is_steady[card] = True
            notes.steady_worth[card] = script_worth(table, content, notes, script, 0, 1, 0)


@inline_rule
def play_worth(table: Table, content: Content, notes: Notes, card: int, rival: int) -> float:
    """What a card's effects are worth to the active player, who plays it now."""
    if notes.is_steady[card]:
        return notes.steady_worth[card]
    return _effects_worth(table, content, notes, content.cards[card].script, table.active, rival, table.active)


@inline_rule
def script_worth(
    table: Table, content: Content, notes: Notes, script: Script, owner: int, opponent: int, seat: int
) -> float:
    """What a card's effects would be worth to `seat` now. Effects that touch several rivals count as their mean."""
    return _effects_worth(table, content, notes, script, owner, opponent, seat) if script.size else 0.0


@rule
def _effects_worth(
    table: Table, content: Content, notes: Notes, script: Script, owner: int, opponent: int, seat: int
) -> float:
    worth = 0.0
    for number in range(script.size):
        effect = script.effects[number]
        victims = victims_of(table, content, effect, owner, opponent)
        to_rivals = 0.0
        for other in members(victims):
            change = notes.prices[effect.task] * min(effect.amount, scope(table, content, effect.task, other))
            if other == seat:
                worth += change
            else:
                to_rivals += change
        worth -= to_rivals / max(size(victims & ~only(seat)), 1)
    return worth


class Situation(Record):
    """What one decision's prices depend on. Each part is surveyed only if a move needs it."""

    most: int  # Assets, among rivals
    fewest: int

    methods: Long  # of the Fatalities at hand
    best_odds: float  # among them

    frontline_surveyed: bool
    any_unsheltered: bool
    vacancies: int
    weapon_room: int
    vehicle_room: int

    held: Annotated[Array[int], len(Kind)]  # cards of each kind in hand
    open_to: Long  # the methods that would kill some rival's exposed Asset
    any_unknown: bool  # whether a rival has a concealed Asset
    any_watchable: bool  # that, or one that still has a layer


@inline_rule
def survey_standings(now: Situation, table: Table, content: Content, seat: int) -> None:
    now.fewest = MAX_ASSETS
    for rival in members(rivals_of(table, content, seat)):
        now.most = max(now.most, table.places[rival].alive)
        now.fewest = min(now.fewest, table.places[rival].alive)


@inline_rule
def _count_in(now: Situation, content: Content, notes: Notes, cards: Pile) -> None:
    """Cards other than Fatalities have no methods and no odds, so they change nothing."""
    for card in each(cards):
        now.methods |= content.cards[card].methods
        now.best_odds = max(now.best_odds, notes.odds[card])


@inline_rule
def survey_fatalities(now: Situation, place: Place, mine: Seat, content: Content, notes: Notes) -> None:
    _count_in(now, content, notes, mine.hand)
    for base in range(place.bases):
        _count_in(now, content, notes, place.frontline[base].stored)


@rule
def survey_frontline(now: Situation, place: Place, content: Content) -> None:
    if now.frontline_surveyed:
        return
    now.frontline_surveyed = True
    for slot in range(place.slots):
        if frontline.may_move(content, place.assets[slot]):
            now.any_unsheltered = True
            break
    for number in range(place.bases):
        base = place.frontline[number]
        now.vacancies += frontline.is_vacant(content, base)
        now.weapon_room += frontline.has_room(content, base, Kind.WEAPON)
        now.vehicle_room += frontline.has_room(content, base, Kind.VEHICLE)


@rule
def survey_for_cards(now: Situation, table: Table, mine: Seat, content: Content, seat: int) -> None:
    """All that `card_worth` needs."""
    survey_frontline(now, table.places[seat], content)
    for card in each(mine.hand):
        now.held[content.cards[card].kind] += 1
    rivals = rivals_of(table, content, seat)
    now.any_unknown = _any_concealed(table, rivals)
    now.any_watchable = now.any_unknown or _any_layered(table, rivals)
    if now.held[Kind.FATALITY] or table.pending.size:  # an effect can also take one from storage
        now.open_to = _weaknesses(table, content, rivals)


@inline_rule
def _any_concealed(table: Table, seats: int) -> bool:
    found = False
    for seat in members(seats):
        found = found or assets.count_concealed(table.places[seat]) > 0
    return found


@inline_rule
def _any_layered(table: Table, seats: int) -> bool:
    for seat in members(seats):
        for slot in range(table.places[seat].slots):
            if table.places[seat].assets[slot].layers > 0:
                return True
    return False


@inline_rule
def _weaknesses(table: Table, content: Content, seats: int) -> int:
    """The methods that kill some exposed Asset. Which are exposed is hard to predict, so the others count as 0."""
    methods = 0
    for seat in members(seats):
        place = table.places[seat]
        for slot in range(place.slots):
            asset = place.assets[slot]
            methods |= content.cards[asset.card * asset.exposed].methods * asset.exposed
    return methods


@inline_rule
def kill_chance(content: Content, notes: Notes, fatality: int, asset: int) -> float:
    """Against an Asset that may be unknown."""
    return notes.odds[fatality] if asset == NONE else 1.0 * assets.matches(content, fatality, asset)


@rule
def base_worth(now: Situation, content: Content, card: int) -> float:
    """A second vacant Location, or a second store with room, is worth less than the first."""
    face = content.cards[card]
    room = now.weapon_room if face.takes_weapons else now.vehicle_room
    shelter = face.layers * EXPOSURE / 2 / (1 + now.vacancies) if now.any_unsheltered else 0.0
    return shelter + face.stores * CARD / (2 if face.takes_weapons else 4) / (1 + room) + face.hand_bonus * 3 * CARD


@rule
def card_worth(now: Situation, table: Table, content: Content, notes: Notes, seat: int, card: int) -> float:
    """What keeping a card is worth. Cards of one kind get in each other's way."""
    face = content.cards[card]
    kind = content.cards[card].kind
    crowd = max(now.held[kind], 1)
    if kind == Kind.SURVEILLANCE:
        return EXPOSURE * (1 - face.fails / 100) if now.any_watchable else 0.0
    if kind == Kind.FATALITY:
        if face.methods & now.open_to:
            return (0.4 + 0.1 * notes.odds[card]) / crowd
        return 0.6 * notes.odds[card] / crowd if now.any_unknown else 0.0
    if kind == Kind.COUNTERSTRIKE:
        ready = assets.count_concealed(table.places[seat]) > 0 and frontline.can_pay(table.places[seat], content, card)
        return min(notes.face_value[card], 0.6) / 2 / crowd if ready else 0.0
    if kind == Kind.VEHICLE:
        if not now.any_unsheltered:
            return 0.0
        return (EXPOSURE if now.vacancies else CARD / 2) / crowd
    if kind == Kind.BASE:
        return base_worth(now, content, card) / (1 if table.places[seat].bases < content.rules.frontline else 2)
    return notes.face_value[card] / 2
