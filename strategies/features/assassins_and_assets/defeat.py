"""Whether a move would cost a player their last Asset, by the cards that they can see.

It follows the move's own effects and the triggers of the Asset that it attacks, but no later wave of the cascade.
"""

from evenhand.kit import NONE, Action, Record, inline_rule, next_step, rule, scratch
from simulator.games.assassins_and_assets import assets, attack
from simulator.games.assassins_and_assets.records import Asset, Content, Move, Script, Seat, Table, Task
from simulator.games.assassins_and_assets.scripts import befalls
from simulator.games.assassins_and_assets.targets import ANY, asset_card_of, group_of, slot_of

from .worth import Notes


class Row(Record):
    """The Assets of a seat that has none behind a layer, as a move's effects would leave them."""

    seat: int
    exposed: int
    concealed: int


@rule
def at_risk(table: Table, mine: Seat, content: Content, notes: Notes, seat: int) -> bool:
    """Whether effects could take all of a seat's Assets, with none protected and none that enlists as it falls."""
    place = table.places[seat]
    if place.alive > notes.most_eliminated:
        return False
    for slot in range(place.slots):
        if not place.assets[slot].alive:
            continue
        card = mine.roster.cards[slot]
        if place.assets[slot].layers > 0:
            return False
        if card != NONE and enlists(table, content, content.cards[card].last_act, seat):
            return False
    return True


@inline_rule
def enlists(table: Table, content: Content, script: Script, owner: int) -> bool:
    found = False
    for number in range(script.size):
        effect = script.effects[number]
        found |= effect.task == Task.ENLIST and befalls(table, content, effect, owner, NONE, owner)
    return found


@rule
def undergo(row: Row, table: Table, content: Content, script: Script, owner: int, opponent: int) -> None:
    for number in range(script.size):
        effect = script.effects[number]
        if not befalls(table, content, effect, owner, opponent, row.seat):
            continue
        if effect.task == Task.EXPOSE or effect.task == Task.EXPOSE_RANDOM:
            turned = min(effect.amount, row.concealed)
            row.concealed -= turned
            row.exposed += turned
        elif effect.task == Task.CONCEAL:
            turned = min(effect.amount, row.exposed)
            row.exposed -= turned
            row.concealed += turned
        elif effect.task == Task.ELIMINATE:
            row.exposed -= min(effect.amount, row.exposed)
        elif effect.task == Task.ENLIST:
            row.concealed += effect.amount


@rule
def undergo_watching(row: Row, table: Table, content: Content, surveillance: int, rival: int, slot: int) -> None:
    undergo(row, table, content, content.cards[surveillance].script, row.seat, rival)
    if slot != ANY:
        asset = table.places[rival].assets[slot]
        if asset.card != NONE and not asset.exposed:
            undergo(row, table, content, content.cards[asset.card].script, rival, row.seat)


@rule
def undergo_killing(row: Row, table: Table, content: Content, fatality: int, rival: int, victim: int) -> None:
    undergo(row, table, content, content.cards[fatality].script, row.seat, rival)
    undergo(row, table, content, content.cards[victim].last_act, rival, row.seat)


@inline_rule
def sure_ambush(content: Content, fatality: int, asset: Asset) -> bool:
    return asset.card != NONE and asset.layers <= asset.exposed and assets.matches(content, fatality, asset.card)


@rule
def defeats(table: Table, content: Content, seat: int, action: Action) -> bool:
    """For a seat that is `at_risk`. To fall together with the last rival is a draw at worst, and not a defeat."""
    place = table.places[seat]
    row = scratch(Row)
    row.seat = seat
    for slot in range(place.slots):
        row.exposed += place.assets[slot].exposed
    row.concealed = place.alive - row.exposed
    kind = action.kind
    bereaved = NONE
    if kind == Move.SURVEIL:
        undergo_watching(row, table, content, action.card, group_of(action.target), slot_of(action.target))
    elif kind == Move.STRIKE:
        bereaved = group_of(action.target)
        undergo_killing(row, table, content, action.card, bereaved, asset_card_of(action.target))
    elif kind == Move.BENCH and sure_ambush(content, action.card, attack.watched(table)):
        bereaved = table.attack.defender
        undergo_watching(row, table, content, table.attack.card, bereaved, table.attack.slot)
        undergo_killing(row, table, content, action.card, bereaved, attack.watched(table).card)
    elif kind == Move.USE:
        undergo(row, table, content, content.cards[action.card].script, seat, action.target)
    elif kind == Move.BUILD or kind == Move.SHELTER:
        undergo(row, table, content, content.cards[action.card].script, seat, NONE)
    elif kind == Move.COUNTER:
        undergo(row, table, content, content.cards[action.card].script, seat, table.active)
    elif kind == Move.ACTIVATE:
        step = next_step(table.pending)
        face = content.cards[action.target]
        trigger = face.script if step.kind == Task.EXPOSURE_TRIGGER else face.last_act
        undergo(row, table, content, trigger, seat, step.target)
    if bereaved != NONE and table.standing == 2 and table.places[bereaved].alive == 1:
        return False
    return place.alive > 0 and row.exposed + row.concealed == 0
