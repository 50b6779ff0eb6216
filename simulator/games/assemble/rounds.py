"""Setup and the round: draw, offer, recruit."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, World, add, allow, each, inline_rule, rule, say

from . import abilities
from .ending import take_standings
from .heroes import allow_free_heroes, draw_hero, gain, give_up
from .records import MAX_PLAYERS, Breakdown, Content, Counter, Move, Phase, Seat, State, Table


@rule
def setup(game: State, content: Content, world: World) -> None:
    kit.shuffle_new_deck(game.hidden.deck, content.slots, world)
    say("# Setup")
    turn_up_row(game, content, world)
    for _ in range(content.rules.starting_hand):
        deal_one_each(game, content, world)
    start_round(game, content, world)


@rule
def turn_up_row(game: State, content: Content, world: World) -> None:
    for _ in range(content.rules.row_size):
        hero = draw_hero(game, world, False)
        add(game.table.row, hero)
        say("{card} is turned up into the row.", card=hero)


@rule
def deal_one_each(game: State, content: Content, world: World) -> None:
    for seat in range(content.players):
        hero = draw_hero(game, world, False)
        say("{seat} draws {card}.", seat, hero)
        gain(game, content, seat, hero, False, False)
        if not game.table.reshuffled:  # the discards are what players turned down, not pure chance
            kit.dealt(world, seat, hero)


@rule
def start_round(game: State, content: Content, world: World) -> None:
    table = game.table
    table.round += 1
    say("# Round {number}: {seat} has the first-player token", table.token, number=table.round)
    if table.round > 1:
        turn_up_row(game, content, world)
    deal_one_each(game, content, world)
    table.phase = Phase.OFFER
    table.turn = 0
    table.recruiter = table.token
    table.uno_taken = table.token_taken = False


@inline_rule
def to_move(game: State) -> int:
    """Offers are asked for in seat order, but stay secret, so they are in effect simultaneous."""
    if game.table.phase == Phase.OVER:
        return NONE
    return game.table.turn if game.table.phase == Phase.OFFER else game.table.recruiter


@inline_rule
def next_recruiter(table: Table, content: Content, seat: int) -> int:
    rivals = content.rivals[seat]
    return rivals[0] if content.rules.direction[table.round % 2] > 0 else rivals[MAX_PLAYERS - 2]


@inline_rule
def may_take_uno(table: Table, content: Content, seat: int) -> bool:
    rules = content.rules
    return (
        rules.uno
        and not (table.uno_taken and rules.uno_once_a_round)
        and (rules.holder_may_take_uno or table.token != seat)
        and (rules.uno_in_last_round or table.round < rules.rounds)
    )


@inline_rule
def may_recruit(table: Table, content: Content, seat: int, hero: int) -> bool:
    if content.rules.take_back_offer or hero != table.places[seat].last_offer:
        return True
    return kit.copies(table.row, hero) == table.row.size and not may_take_uno(table, content, seat)


@rule
def legal(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    if table.phase == Phase.OFFER:
        allow_free_heroes(table, mine, content, seat, moves, Move.OFFER)
    elif table.pending.size:
        abilities.allow_ability_moves(table, mine, content, seat, moves)
    else:
        for hero in each(table.row):
            if may_recruit(table, content, seat, hero):
                allow(moves, Move.RECRUIT, hero)
        if may_take_uno(table, content, seat):
            allow(moves, Move.UNO)


@rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    table = game.table
    if action.kind == Move.OFFER:
        offer(game, content, seat, action.card)
        return
    if table.pending.size:
        abilities.answer_ability(game, content, seat, action)
    else:
        for hero in each(table.row):
            if may_recruit(table, content, seat, hero):
                kit.offered(world, hero)
        if action.kind == Move.UNO:
            take_uno(game, content, world, seat)
        else:
            recruit(game, content, world, seat, action.card)
    if table.pending.size:
        abilities.resolve_abilities(game, content, world)
    if table.pending.size == 0:
        table.turn += 1
        table.recruiter = next_recruiter(table, content, seat)
        if table.turn == content.players:
            end_round(game, content, world)


@rule
def offer(game: State, content: Content, seat: int, hero: int) -> None:
    """An offer stays in its owner's private part until everyone has chosen."""
    table = game.table
    game.seats[seat].offer = hero
    table.turn += 1
    if table.turn < content.players:
        return
    say("The offers are shown together and join the row.")
    for owner in range(content.players):
        shown = game.seats[owner].offer
        give_up(game, content, owner, shown)
        add(table.row, shown)
        table.places[owner].last_offer = shown
    table.phase = Phase.RECRUIT
    table.turn = 0


@rule
def recruit(game: State, content: Content, world: World, seat: int, hero: int) -> None:
    table = game.table
    kit.remove(table.row, hero)
    gain(game, content, seat, hero, True, True)
    kit.chosen(world, hero, table.turn + 1)
    kit.count(world, Counter.OFFERS_TAKEN_BACK, hero == table.places[seat].last_offer)
    abilities.trigger_abilities(table, content, world, seat, hero)


@rule
def take_uno(game: State, content: Content, world: World, seat: int) -> None:
    table = game.table
    table.uno_taken = True
    table.places[seat].unos += 1
    abilities.take_token(table, world, seat)
    abilities.draw_blind(game, content, world, seat)
    kit.count(world, Counter.UNO_TAKEN)
    kit.count_at(world, Breakdown.UNO_BY_ROUND, table.round - 1)
    kit.count_at(world, Breakdown.UNO_BY_SEAT, seat)


@rule
def end_round(game: State, content: Content, world: World) -> None:
    table = game.table
    for hero in each(table.row):
        add(table.discards, hero)
        say("{card} is left over, and discarded.", card=hero)
    kit.empty(table.row)
    if table.round == content.rules.rounds:
        table.phase = Phase.OVER
        return
    take_standings(game, content, world)
    if content.rules.token_passes and not table.token_taken:
        abilities.take_token(table, world, (table.token + 1) % content.players)
    start_round(game, content, world)
