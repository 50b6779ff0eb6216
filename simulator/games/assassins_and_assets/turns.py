"""Setup, and the turn: attack, fortify, trade in, replenish."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, World, allow, each, inline_rule, next_step, push, rule, say

from . import assets, attack, frontline, hands, pending
from .ending import take_standings
from .openings import Reach, allow_attacks, allow_fortifying, gather
from .records import Breakdown, Content, Counter, Move, Phase, Seat, State, Table, Task
from .scripts import neighbour, play_out
from .targets import group_of, slot_of

STRETCH = 1 << 20  # of the deck's stream for each shuffle at setup, so that editing one deck leaves the others alone


@rule
def setup(game: State, content: Content, world: World) -> None:
    table = game.table
    start = world.deck.drawn
    say("# Setup")
    deal_assets(game, content, world)
    world.deck.drawn = start + STRETCH
    deal_hands(game, content, world)
    world.deck.drawn = start + 2 * STRETCH
    for card in each(content.news):
        bury(game.hidden.deck, card, kit.below(world.deck, game.hidden.deck.size + 1))
    world.deck.drawn = start + 3 * STRETCH
    hands.look_at_deck(game, content)
    table.standing = content.players
    table.cascade = 1
    table.attack.fatality = NONE
    start_turn(table, content, 0)


@rule
def deal_assets(game: State, content: Content, world: World) -> None:
    kit.shuffle_new_deck(game.hidden.asset_deck, content.asset_slots, world)
    for _ in range(content.rules.assets_each):
        for seat in range(content.players):
            card = assets.enlist(game, content, seat)
            kit.dealt(world, seat, card)
            say("{seat} has {card}, face down.", seat, card)


@rule
def deal_hands(game: State, content: Content, world: World) -> None:
    """Only the cards that every player gets count as `dealt`. Later draws would flatter a card: survivors draw more."""
    kit.shuffle_new_deck(game.hidden.deck, content.assassin_slots, world)
    for _ in range(content.rules.starting_hand):
        for seat in range(content.players):
            kit.dealt(world, seat, hands.draw(game, content, world, seat))
    for seat in range(content.players):
        game.seats[seat].bench = NONE
        for _ in range(content.rules.bonus_cards[seat]):
            hands.draw(game, content, world, seat)


@inline_rule
def bury(deck: kit.Pile, card: int, place: int) -> None:
    """Slide a card in with `place` cards under it."""
    kit.add(deck, card)
    for above in range(deck.size - 1, place, -1):
        deck.cards[above] = deck.cards[above - 1]
    deck.cards[place] = card


@rule
def start_turn(table: Table, content: Content, seat: int) -> None:
    table.turn += 1
    table.active = seat
    table.phase = Phase.START
    place = table.places[seat]
    say("# Turn {number}: {seat}", seat, number=table.turn)
    if content.rules.layers_return:
        for base in range(place.bases):
            if place.frontline[base].occupant != NONE:
                place.assets[place.frontline[base].occupant].layers = content.cards[place.frontline[base].card].layers


@rule
def pass_turn(table: Table, content: Content, world: World) -> None:
    if table.turn == content.rules.max_turns:
        table.phase = Phase.OVER
        table.stopped = True
        return
    take_standings(table, content, world)
    seat = neighbour(table, content, table.active, content.rules.play_direction)
    while table.places[seat].skips:
        table.places[seat].skips -= 1
        say("{seat} misses a turn.", seat)
        seat = neighbour(table, content, seat, content.rules.play_direction)
    start_turn(table, content, seat)


@inline_rule
def to_move(game: State) -> int:
    if game.table.phase == Phase.OVER:
        return NONE
    return next_step(game.table.pending).seat if game.table.pending.size else game.table.active


@rule
def legal(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    """Any move of a later phase starts that phase."""
    if table.pending.size:
        pending.allow_answers(table, mine, content, seat, moves)
        return
    reach = kit.scratch(Reach)
    gather(reach, table.places[seat], mine, content)
    if table.phase <= Phase.ATTACK:
        allow_attacks(table, content, seat, reach, moves)
    if table.phase <= Phase.FORTIFY:
        allow_fortifying(table.places[seat], mine, content, reach, moves)
    if table.phase == Phase.START or table.phase == Phase.TRADE_IN or content.rules.trade_after_playing:
        for at in range(reach.in_hand):
            allow(moves, Move.TRADE, reach.cards.cards[at])
    allow(moves, Move.END_TURN)


@rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    table = game.table
    if table.pending.size:
        pending.answer(game, content, world, seat, action)
    elif action.kind <= Move.USE:
        make_attack(game, content, world, seat, action)
    elif action.kind <= Move.SHELTER:
        fortify(game, content, world, seat, action)
    elif action.kind == Move.TRADE:
        kit.count(world, Counter.TRADE_INS, table.phase != Phase.TRADE_IN)
        table.phase = Phase.TRADE_IN
        hands.discard(game, seat, action.card)
    else:
        end_turn(game, content, world, seat)
    while table.pending.size and table.phase != Phase.OVER:
        if not pending.advance(game, content, world, next_step(table.pending)):
            return
    if table.phase != Phase.OVER and (table.phase == Phase.REPLENISH or table.places[table.active].out):
        pass_turn(table, content, world)


@rule
def make_attack(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    game.table.phase = Phase.ATTACK
    if action.kind == Move.SURVEIL:
        attack.surveil(game, content, world, seat, action.card, action.target)
        return
    frontline.spend(game, world, seat, action.card)
    if action.kind == Move.STRIKE:
        kit.count_at(world, Breakdown.ATTACKED, group_of(action.target))
        attack.kill(game, content, world, seat, action.card, group_of(action.target), slot_of(action.target))
    else:
        play_out(game.table, content, seat, action.card, action.target)


@rule
def fortify(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    if game.table.phase != Phase.FORTIFY:
        game.table.phase = Phase.FORTIFY if content.rules.strict_phases else Phase.ATTACK
    if action.kind == Move.BUILD:
        frontline.build(game, content, world, seat, action.card, action.target)
    elif action.kind == Move.STORE:
        frontline.store(game, content, world, seat, action.card, action.target)
    else:
        frontline.shelter(game, content, world, seat, action.card, action.target)


@rule
def end_turn(game: State, content: Content, world: World, seat: int) -> None:
    game.table.phase = Phase.REPLENISH
    for card in each(game.seats[seat].hand):
        kit.count_at(world, Breakdown.HELD_OVER, card - content.first_assassin)
    push(game.table.pending, Task.TRIM, seat)
    push(game.table.pending, Task.REFILL, seat)
