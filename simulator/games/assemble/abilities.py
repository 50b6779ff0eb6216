"""The Mavericks that change play when they are recruited. Their steps wait in `table.pending`."""

from evenhand.kit import (
    Action,
    Moves,
    World,
    add,
    allow,
    count,
    each,
    enqueue,
    finish_step,
    next_step,
    push,
    remove,
    rule,
    say,
)

from .heroes import allow_free_heroes, draw_hero, gain, give_up
from .records import Ability, Content, Counter, Move, Seat, State, Table


@rule
def take_token(table: Table, world: World, seat: int) -> None:
    if table.token != seat:
        count(world, Counter.TOKEN_MOVES)
        say("{seat} takes the first-player token.", seat)
    table.token = seat
    table.token_taken = True


@rule
def draw_blind(game: State, content: Content, world: World, seat: int) -> None:
    hero = draw_hero(game, world, True)
    say("{seat} draws {card}, unseen by the others.", seat, hero)
    gain(game, content, seat, hero, False, False)


@rule
def trigger_abilities(table: Table, content: Content, world: World, seat: int, number: int) -> None:
    """Abilities work once a game for each copy, which bounds how many cards they can draw."""
    hero = content.heroes[number]
    if hero.ability_count and table.ability_uses[number] < hero.copies:
        table.ability_uses[number] += 1
        count(world, Counter.ABILITIES_USED)
        for ability in range(hero.ability_count):
            enqueue(table.pending, hero.abilities[ability].kind, seat, amount=hero.abilities[ability].amount)


@rule
def resolve_abilities(game: State, content: Content, world: World) -> None:
    """Carry out pending steps until none is left or one needs a decision."""
    table = game.table
    while table.pending.size:
        step = next_step(table.pending)
        kind = step.kind
        seat = step.seat
        amount = step.amount
        if kind == Ability.DISCARD or (kind == Ability.SALVAGE and table.discards.size > 0):
            return
        finish_step(table.pending)
        if kind == Ability.TAKE_TOKEN:
            take_token(table, world, seat)
        elif kind == Ability.REDRAW:
            for _ in range(amount):
                draw_blind(game, content, world, seat)
                push(table.pending, Ability.DISCARD, seat)
        elif kind == Ability.REVEAL:
            for _ in range(amount):
                hero = draw_hero(game, world, True)
                add(table.row, hero)
                say("{card} is turned up into the row.", seat, hero)


@rule
def allow_ability_moves(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    if next_step(table.pending).kind == Ability.DISCARD:
        allow_free_heroes(table, mine, content, seat, moves, Move.DISCARD)
        return
    for hero in each(table.discards):
        allow(moves, Move.SALVAGE, hero)
    allow(moves, Move.PASS)


@rule
def answer_ability(game: State, content: Content, seat: int, action: Action) -> None:
    table = game.table
    finish_step(table.pending)
    if action.kind == Move.DISCARD:
        give_up(game, content, seat, action.card)
        add(table.discards, action.card)
    elif action.kind == Move.SALVAGE:
        remove(table.discards, action.card)
        gain(game, content, seat, action.card, False, True)
        push(table.pending, Ability.DISCARD, seat)
