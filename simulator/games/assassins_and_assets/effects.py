"""What each effect in the sheets' vocabulary does to the player whom it befalls."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, Step, World, allow, each, inline_rule, rule, say

from . import assets, attack, frontline, hands
from .openings import Reach, add_new
from .records import MAX_ROW, Asset, Content, Kind, Move, Phase, Place, Seat, State, Table, Task
from .scripts import play_script
from .sifting import allow_if
from .targets import at_asset, slot_of

ALWAYS_POSSIBLE = (Task.DRAW, Task.SHOW_HAND, Task.SKIP_TURN, Task.CANCEL)  # their `scope` is the same on any table


@inline_rule
def offers_a_choice(task: int) -> bool:
    return (
        task == Task.DISCARD
        or task == Task.EXPOSE
        or task == Task.CONCEAL
        or task == Task.ELIMINATE
        or task == Task.DESTROY_BASE
        or task == Task.RAID
    )


@inline_rule
def applies_to(table: Table, task: int, asset: Asset) -> bool:
    if task == Task.CONCEAL:  # not in the cascade that exposed it, or a trigger could hide its own Asset for ever
        return asset.exposed & (asset.exposed_in != table.cascade)
    return assets.is_open(asset) if task == Task.ELIMINATE else assets.is_concealed(asset)


@inline_rule
def count_targets(table: Table, task: int, place: Place) -> int:
    found = 0
    for slot in range(place.slots):
        found += applies_to(table, task, place.assets[slot])
    return found


@inline_rule
def scope(table: Table, content: Content, task: int, seat: int) -> int:
    """How many times over an effect could act on a player, as far as everyone can see."""
    place = table.places[seat]
    match task:
        case Task.DISCARD | Task.DISCARD_RANDOM | Task.STEAL:
            return place.hand_size
        case Task.EXPOSE | Task.EXPOSE_RANDOM:
            return assets.count_concealed(place)
        case Task.CONCEAL:
            return count_targets(table, Task.CONCEAL, place)
        case Task.ELIMINATE:
            return count_targets(table, Task.ELIMINATE, place)
        case Task.ENLIST:
            return min(MAX_ROW - place.alive, assets_in_deck(table, content))
        case Task.DESTROY_BASE:
            return place.bases
        case Task.RAID:
            return frontline.count_stored(place, content, False)
        case Task.END_ATTACK:
            return int(seat == table.active and table.phase <= Phase.ATTACK)
        case Task.FOIL:
            return int(table.attack.benched)
    return MAX_ROW


@inline_rule
def assets_in_deck(table: Table, content: Content) -> int:
    left = content.assets.size - table.decommissioned.size
    for seat in range(content.players):
        left -= table.places[seat].alive
    return left


@rule
def act_once(game: State, content: Content, world: World, step: Step) -> None:
    """Do one of the `amount` that is left of an effect that needs no choice."""
    table = game.table
    task = step.kind
    seat = step.seat
    step.amount -= 1
    if task == Task.DRAW:
        draw_once(game, content, world, step)
    elif task == Task.DISCARD_RANDOM or task == Task.STEAL:
        lose_random_card(game, content, world, step)
    elif task == Task.SHOW_HAND:
        kit.copy_into(table.places[seat].shown, game.seats[seat].hand)
        say("{seat} shows everyone their hand.", seat)
    elif task == Task.EXPOSE_RANDOM:
        expose(game, content, step, random_concealed(table.places[seat], world))
    elif task == Task.ENLIST:
        card = assets.enlist(game, content, seat)
        say("{seat} enlists {card}, face down.", seat, card)
    elif task == Task.SKIP_TURN:
        table.places[seat].skips += 1
        say("{seat} will miss a turn.", seat)
    elif task == Task.END_ATTACK:
        table.phase = Phase.FORTIFY
        say("{seat} can start no more attacks this turn.", seat)
    else:
        table.attack.foiled = True
        if task == Task.CANCEL and table.attack.slot != NONE and attack.watched(table).exposed:
            attack.watched(table).exposed = False
            say("{seat}'s {card} is face down again.", seat, attack.watched(table).card)


@rule
def draw_once(game: State, content: Content, world: World, step: Step) -> None:
    card = hands.draw(game, content, world, step.seat)
    if card == NONE:
        step.amount = 0
    elif content.cards[card].kind == Kind.NEWS:
        step.amount += 1
        play_script(game.table, content, step.seat, card, NONE, False)


@rule
def lose_random_card(game: State, content: Content, world: World, step: Step) -> None:
    hand = game.seats[step.seat].hand
    card = hand.cards[kit.below(world.dice, hand.size)]
    if step.kind == Task.STEAL:
        hands.take_secretly(game, step.seat, card)
        kit.empty(game.table.places[step.seat].shown)  # the others did not see which card went
        hands.receive(game, content, world, step.target, card)
        say("{seat} steals {card} from Seat {number}.", step.target, card, step.seat + 1)
    else:
        hands.discard(game, step.seat, card)
        say("{seat} discards {card} at random.", step.seat, card)


@rule
def random_concealed(place: Place, world: World) -> int:
    skip = kit.below(world.dice, assets.count_concealed(place))
    for slot in range(place.slots):
        skip -= assets.is_concealed(place.assets[slot])
        if skip < 0:
            return slot
    return NONE


@rule
def expose(game: State, content: Content, step: Step, slot: int) -> None:
    assets.expose(game, content, step.seat, slot, step.target)
    if content.rules.cascade_locks:
        assets.lock(game.table, content, game.table.places[step.seat].assets[slot])


@rule
def allow_choices(table: Table, mine: Seat, content: Content, task: int, seat: int, moves: Moves) -> None:
    """The player whom an effect befalls picks the card, the Asset or the base."""
    place = table.places[seat]
    if task == Task.DISCARD:
        for at in range(mine.hand.size):
            allow_if(hands.first_copy(mine.hand, at), moves, Move.DISCARD, mine.hand.cards[at], NONE)
    elif task == Task.DESTROY_BASE:
        for base in range(place.bases):
            allow(moves, Move.ABANDON, place.frontline[base].card, base)
    elif task == Task.RAID or task == Task.PAY:
        stored = kit.scratch(Reach)
        for base in range(place.bases):
            add_new(stored, place.frontline[base].stored, content)
        for card in each(stored.cards):
            if task == Task.RAID or content.cards[card].kind != Kind.VEHICLE:
                allow(moves, Move.LOSE if task == Task.RAID else Move.SPEND, card)
    else:
        move = Move.EXPOSE if task == Task.EXPOSE else Move.CONCEAL if task == Task.CONCEAL else Move.ELIMINATE
        for slot in range(place.slots):
            target = at_asset(seat, slot, mine.roster.cards[slot])
            allow_if(applies_to(table, task, place.assets[slot]), moves, move, NONE, target)


@rule
def choose_once(game: State, content: Content, world: World, step: Step, action: Action) -> None:
    seat = step.seat
    place = game.table.places[step.seat]
    step.amount -= 1
    if action.kind == Move.DISCARD:
        hands.discard(game, seat, action.card)
    elif action.kind == Move.EXPOSE:
        expose(game, content, step, slot_of(action.target))
    elif action.kind == Move.CONCEAL:
        place.assets[slot_of(action.target)].exposed = False
    elif action.kind == Move.ELIMINATE:
        assets.eliminate(game, content, world, seat, slot_of(action.target), step.target, step.card)
    elif action.kind == Move.ABANDON:
        frontline.abandon(game, seat, action.target)
    else:
        frontline.take_stored(place, action.card)
        kit.add(game.table.discards, action.card)
        if action.kind == Move.SPEND:
            kit.chosen(world, action.card, game.table.turn)
