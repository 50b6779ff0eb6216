"""Triggers and the cascade effect.

Triggers resolve in waves. A wave goes once round the table, and the triggers that it sets off make up the next.
"""

from evenhand import kit
from evenhand.kit import Step, World, finish_step, push, rule, say
from evenhand.kit.sets import has, members, size

from .ending import knock_out
from .records import MAX_DEPTH, Breakdown, Content, Counter, State, Table, Task
from .scripts import effect_of, in_trigger_order, play_script, victims_of


@rule
def continue_cascade(game: State, content: Content, world: World) -> None:
    """Start the next wave. Only when there is none does anyone go out."""
    table = game.table
    if table.next_wave.size:
        start_wave(table, content)
        return
    finish_step(table.pending)
    if table.wave:
        kit.count(world, Counter.CASCADES)
        kit.count(world, Counter.WAVES, table.wave)
        kit.count(world, Counter.CHAINS, table.wave > 1)
        kit.count_at(world, Breakdown.DEPTHS, min(table.wave, MAX_DEPTH) - 1)
        table.deepest = max(table.deepest, table.wave)
        table.wave = 0
    table.cascade += 1
    knock_out(game, content, world)


@rule
def start_wave(table: Table, content: Content) -> None:
    """Steps that are pushed last come first, so both loops run backwards."""
    table.wave += 1
    if table.next_wave.size == 1:
        trigger = table.next_wave.steps[0]
        push(table.pending, trigger.kind, trigger.seat, trigger.card, trigger.target)
        finish_step(table.next_wave)
        return
    for order in range(content.players - 1, -1, -1):
        seat = in_trigger_order(table, content, order)
        for at in range(table.next_wave.size - 1, -1, -1):
            trigger = table.next_wave.steps[at]
            if trigger.seat == seat:
                push(table.pending, trigger.kind, seat, trigger.card, trigger.target)
    while table.next_wave.size:
        finish_step(table.next_wave)


@rule
def fire(table: Table, content: Content, world: World, trigger: Step) -> None:
    owner = trigger.seat
    card = trigger.card
    culprit = trigger.target
    last_act = trigger.kind != Task.EXPOSURE_TRIGGER
    finish_step(table.pending)
    if last_act:
        say("Wave {number}: the elimination trigger of {seat}'s {card} fires.", owner, card, table.wave)
    else:
        say("Wave {number}: the exposure trigger of {seat}'s {card} fires.", owner, card, table.wave)
    kit.count(world, Counter.TRIGGERS)
    play_script(table, content, owner, card, culprit, last_act)


@rule
def spread(table: Table, content: Content, step: Step) -> None:
    """An effect becomes one step for each player whom it befalls, in trigger order."""
    owner = step.seat
    card = step.card
    opponent = step.target
    effect = effect_of(content, step.card, step.amount)
    victims = victims_of(table, content, effect, owner, opponent)
    finish_step(table.pending)
    if size(victims) <= 1:
        for seat in members(victims):
            push(table.pending, effect.task, seat, card, owner, effect.amount)
        return
    for order in range(content.players - 1, -1, -1):
        seat = in_trigger_order(table, content, order)
        if has(victims, seat):
            push(table.pending, effect.task, seat, card, owner, effect.amount)
