"""Surveillance, Fatalities, Ambushes and Counterstrikes.

A Surveillance is a run of steps: `BENCH` a Fatality or not, `WATCH`, the cascade, `COUNTER`, and `SPRING` the Ambush,
which ends in the `BONUS` draw or in a `RECOVER` of the unused card.
"""

from evenhand import kit
from evenhand.kit import NONE, Moves, World, add, each, inline_rule, push, rule, say

from . import assets, frontline, hands
from .openings import Reach, gather, is_faceless
from .records import EVERY_METHOD, Asset, Breakdown, Content, Counter, Kind, Move, Place, Seat, State, Table, Task
from .scripts import play_out, play_script
from .sifting import allow_if
from .targets import ANY, group_of, slot_of


@inline_rule
def ambush_methods(table: Table, content: Content, asset: Asset) -> int:
    """A Fatality may be benched against an Asset if it has one of these. No other Assassin card has a method."""
    if assets.is_locked(table, asset) and not content.rules.stripping_unlocks:
        return 0
    return content.cards[asset.card].methods if asset.exposed else EVERY_METHOD


@inline_rule
def watched(table: Table) -> Asset:
    return table.places[table.attack.defender].assets[table.attack.slot]


@rule
def allow_benching(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    reach = kit.scratch(Reach)
    gather(reach, table.places[seat], mine, content)
    methods = ambush_methods(table, content, watched(table))
    for card in each(reach.cards):
        allow_if(content.cards[card].methods & methods != 0, moves, Move.BENCH, card, NONE)


@rule
def can_bench(game: State, content: Content, seat: int) -> bool:
    place = game.table.places[seat]
    methods = ambush_methods(game.table, content, watched(game.table))
    for card in each(game.seats[seat].hand):
        if content.cards[card].methods & methods:
            return True
    for base in range(place.bases):
        for card in each(place.frontline[base].stored):
            if content.cards[card].methods & methods:
                return True
    return False


@inline_rule
def may_counter(place: Place, content: Content, card: int) -> bool:
    return content.cards[card].kind == Kind.COUNTERSTRIKE and frontline.can_pay(place, content, card)


@rule
def allow_countering(place: Place, mine: Seat, content: Content, moves: Moves) -> None:
    for at in range(mine.hand.size):
        card = mine.hand.cards[at]
        if may_counter(place, content, card):
            allow_if(hands.first_copy(mine.hand, at), moves, Move.COUNTER, card, NONE)


@rule
def can_counter(game: State, content: Content, seat: int) -> bool:
    for card in each(game.seats[seat].hand):
        if may_counter(game.table.places[seat], content, card):
            return not game.table.places[game.table.active].out
    return False


@rule
def pick_faceless(table: Table, world: World, place: Place) -> int:
    """Chance picks, as if the owner kept the row shuffled."""
    choices = 0
    for slot in range(place.slots):
        choices += is_faceless(table, place.assets[slot])
    skip = kit.below(world.dice, choices)
    for slot in range(place.slots):
        skip -= is_faceless(table, place.assets[slot])
        if skip < 0:
            return slot
    return NONE


@rule
def surveil(game: State, content: Content, world: World, seat: int, card: int, target: int) -> None:
    table = game.table
    attack = game.table.attack
    frontline.spend(game, world, seat, card)
    attack.card = card
    attack.defender = group_of(target)
    attack.slot = slot_of(target)
    attack.foiled = False
    if attack.slot == ANY:
        attack.slot = pick_faceless(table, world, table.places[attack.defender])
    kit.count(world, Counter.SURVEILLANCE)
    kit.count_at(world, Breakdown.ATTACKED, attack.defender)
    push(table.pending, Task.WATCH, seat)
    push(table.pending, Task.BENCH, seat)


@rule
def bench(game: State, content: Content, world: World, seat: int, card: int) -> None:
    place = game.table.places[seat]
    attack = game.table.attack
    game.seats[seat].bench = card
    attack.benched = True
    kit.count(world, Counter.AMBUSHES)
    if kit.contains(game.seats[seat].hand, card):
        hands.take_secretly(game, seat, card)
        for at in range(place.shown.size - 1, -1, -1):  # any Fatality that was known could be the one that has left
            if content.cards[place.shown.cards[at]].kind == Kind.FATALITY:
                kit.take(place.shown, at)
    else:
        frontline.take_stored(place, card)
        attack.fatality = card


@rule
def watch(game: State, content: Content, world: World, seat: int) -> None:
    table = game.table
    attack = game.table.attack
    rules = content.rules
    asset = watched(table)
    fails = content.cards[attack.card].fails
    if fails and kit.below(world.dice, 100) < fails:
        say("The Surveillance fails.")
        attack.foiled = True
        push(table.pending, Task.SPRING, seat)
        return
    if not asset.exposed and not rules.counter_first:
        push(table.pending, Task.COUNTER, attack.defender)
    if attack.benched:
        push(table.pending, Task.SPRING, seat)
    if not asset.exposed and rules.counter_first:
        push(table.pending, Task.COUNTER, attack.defender)
    push(table.pending, Task.CASCADE, seat)
    play_script(table, content, seat, attack.card, attack.defender, False)
    if asset.exposed:
        strip_layer(table, content, asset)
    else:
        assets.expose(game, content, attack.defender, attack.slot, seat)
        assets.lock(table, content, asset)


@rule
def strip_layer(table: Table, content: Content, asset: Asset) -> None:
    asset.layers -= 1
    say("{card} loses a layer of protection, leaving {number}.", card=asset.card, number=asset.layers)
    if content.rules.stripping_unlocks:
        asset.locked_in = 0
    if content.rules.stripping_locks:
        assets.lock(table, content, asset)


@rule
def counter(game: State, content: Content, world: World, seat: int, card: int) -> None:
    frontline.spend(game, world, seat, card)
    kit.count(world, Counter.COUNTERSTRIKES)
    play_out(game.table, content, seat, card, game.table.active)
    push(game.table.pending, Task.PAY, seat, card, seat, content.cards[card].cost)


@rule
def spring(game: State, content: Content, world: World, seat: int) -> None:
    """Turn the benched Fatality over, unless there is no exposed Asset left for it."""
    table = game.table
    attack = game.table.attack
    card = game.seats[seat].bench
    if not attack.benched:
        return
    if attack.slot != NONE and watched(table).exposed and not attack.foiled:
        attack.fatality = card
        say("The Ambush is {card}.", seat, card)
        if assets.is_open(watched(table)) and assets.matches(content, card, watched(table).card):
            add(table.discards, clear_bench(game, seat))
            kit.chosen(world, card, table.turn)
            kit.count(world, Counter.AMBUSH_KILLS)
            push(table.pending, Task.BONUS, seat)
            kill(game, content, world, seat, card, attack.defender, attack.slot)
            return
    say("The Ambush comes to nothing.")
    if attack.slot != NONE:
        assets.lock(table, content, watched(table))
    push(table.pending, Task.RECOVER, seat)


@rule
def kill(game: State, content: Content, world: World, seat: int, fatality: int, defender: int, slot: int) -> None:
    push(game.table.pending, Task.CASCADE, seat)
    play_script(game.table, content, seat, fatality, defender, False)
    game.table.attack.kills = 0
    assets.eliminate(game, content, world, defender, slot, seat, fatality)


@inline_rule
def bonus_cards(table: Table, content: Content) -> int:
    return content.rules.ambush_draw * (table.attack.kills if content.rules.cascade_bonus else 1)


@rule
def clear_bench(game: State, seat: int) -> int:
    card = game.seats[seat].bench
    game.seats[seat].bench = NONE
    game.table.attack.benched = False
    game.table.attack.fatality = NONE
    return card


@rule
def can_stash(place: Place, content: Content) -> bool:
    found = False
    for base in range(place.bases):
        found |= frontline.has_room(content, place.frontline[base], Kind.FATALITY)
    return found


@rule
def take_back(game: State, seat: int) -> None:
    if game.table.attack.fatality != NONE:
        add(game.table.places[seat].shown, game.table.attack.fatality)
    say("{seat} takes {card} back into the hand.", seat, game.seats[seat].bench)
    hands.put_in_hand(game, seat, clear_bench(game, seat))
