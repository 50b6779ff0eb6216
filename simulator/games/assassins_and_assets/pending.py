"""Working through the pending steps, and stopping at each one that needs a decision."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, Step, World, allow, finish_step, inline_rule, next_step, push, rule

from . import attack, cascade, effects, frontline, hands
from .records import Content, Kind, Move, Seat, State, Table, Task
from .scripts import play_out
from .targets import group_of


@inline_rule
def is_trigger(task: int) -> bool:
    return task == Task.EXPOSURE_TRIGGER or task == Task.ELIMINATION_TRIGGER


@rule
def advance(game: State, content: Content, world: World, step: Step) -> bool:
    """Take the next step as far as it goes. False if it needs a decision."""
    table = game.table
    task = step.kind
    seat = step.seat
    if task == Task.CASCADE:
        cascade.continue_cascade(game, content, world)
    elif table.places[seat].out:
        finish_step(table.pending)
    elif task <= Task.CANCEL:
        if step.amount == 0 or effects.scope(table, content, task, seat) == 0:
            finish_step(table.pending)
        elif effects.offers_a_choice(task):
            return False
        else:
            effects.act_once(game, content, world, step)
    elif task == Task.EFFECT:
        cascade.spread(table, content, step)
    elif task == Task.REFILL:
        refill(game, content, world, seat)
    elif needs_answer(game, content, step):
        return False
    elif is_trigger(task):
        cascade.fire(table, content, world, step)
    else:
        finish_step(table.pending)
        if task == Task.WATCH:
            attack.watch(game, content, world, seat)
        elif task == Task.SPRING:
            attack.spring(game, content, world, seat)
        elif task == Task.RECOVER:
            attack.take_back(game, seat)
    return True


@rule
def needs_answer(game: State, content: Content, step: Step) -> bool:
    """A player with nothing to choose is not asked. That leaves no trace, so it tells the others nothing."""
    task = step.kind
    place = game.table.places[step.seat]
    if task == Task.TRIM:
        return place.hand_size > hands.hand_limit(place, content)
    if task == Task.BENCH:
        return attack.can_bench(game, content, step.seat)
    if task == Task.COUNTER:
        return attack.can_counter(game, content, step.seat)
    if task == Task.PAY:
        return step.amount > 0
    if task == Task.BONUS:
        return attack.bonus_cards(game.table, content) > 0
    if task == Task.RECOVER:
        return attack.can_stash(place, content)
    return is_trigger(task) and content.rules.optional_triggers


@rule
def refill(game: State, content: Content, world: World, seat: int) -> None:
    """Draw up to the hand limit. Breaking News interrupts, and this step comes up again after it."""
    place = game.table.places[seat]
    for _ in range(hands.hand_limit(place, content) - place.hand_size):
        card = hands.draw(game, content, world, seat)
        if card == NONE:
            break
        if content.cards[card].kind == Kind.NEWS:
            play_out(game.table, content, seat, card, NONE)
            return
    finish_step(game.table.pending)


@rule
def allow_answers(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    task = next_step(table.pending).kind
    if task <= Task.CANCEL or task == Task.PAY or task == Task.TRIM:
        effects.allow_choices(table, mine, content, Task.DISCARD.value if task == Task.TRIM else task, seat, moves)
        return
    if task == Task.BENCH:
        attack.allow_benching(table, mine, content, seat, moves)
    elif task == Task.COUNTER:
        attack.allow_countering(table.places[seat], mine, content, moves)
    elif task == Task.BONUS:
        allow(moves, Move.DRAW)
    elif task == Task.RECOVER:
        frontline.allow_storing(table.places[seat], content, mine.bench, Move.STASH, moves)
    else:
        allow(moves, Move.ACTIVATE, NONE, next_step(table.pending).card)
    allow(moves, Move.PASS, NONE, task)


@rule
def answer(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    table = game.table
    step = next_step(game.table.pending)
    task = step.kind
    if task == Task.TRIM:
        hands.discard(game, seat, action.card)
    elif task <= Task.CANCEL or task == Task.PAY:
        effects.choose_once(game, content, world, step, action)
    elif action.kind == Move.ACTIVATE:
        cascade.fire(table, content, world, step)
    else:
        finish_step(table.pending)
        if action.kind == Move.BENCH:
            attack.bench(game, content, world, seat, action.card)
        elif action.kind == Move.COUNTER:
            attack.counter(game, content, world, seat, action.card)
        elif action.kind == Move.DRAW:
            push(table.pending, Task.CASCADE, seat)
            push(table.pending, Task.DRAW, seat, NONE, seat, attack.bonus_cards(table, content))
        elif action.kind == Move.STASH:
            kit.add(table.places[seat].frontline[group_of(action.target)].stored, attack.clear_bench(game, seat))
        elif task == Task.RECOVER:
            attack.take_back(game, seat)
