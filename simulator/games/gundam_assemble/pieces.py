"""Where pieces are, and the stack of tasks by which one rule interrupts another."""

from evenhand import kit
from evenhand.kit import NONE, inline_rule, rule
from evenhand.kit.sets import has, members, only

from .printed import Content
from .records import (
    DRONES,
    FIRST_DRONE,
    FIRST_GARRISON,
    GARRISONS,
    MAX_PIECES,
    MAX_TASKS,
    MAX_TRIGGERS,
    Attack,
    Job,
    Table,
    Task,
)


@inline_rule
def is_unit(piece: int) -> bool:
    return 0 <= piece < FIRST_DRONE


@inline_rule
def is_drone(piece: int) -> bool:
    return FIRST_DRONE <= piece < FIRST_GARRISON


@inline_rule
def friends(table: Table, seat: int) -> int:
    """A seat's pieces on the board."""
    return table.sides[seat].pieces & table.present


@inline_rule
def enemies(table: Table, seat: int) -> int:
    return table.sides[1 - seat].pieces & table.present


@inline_rule
def solid_enemies(table: Table, seat: int) -> int:
    """Enemy units and Garrisons. Drones block nothing and engage nobody."""
    return enemies(table, seat) & ~DRONES


@inline_rule
def standing_on(table: Table, place: int) -> int:
    """The set of the one piece that holds a hex, or the empty set."""
    return only(table.occupant[place] + 1) >> 1


@inline_rule
def open_to_effects(table: Table, content: Content, seat: int) -> int:
    """The enemies that a seat can hit other than by an attack."""
    foes = enemies(table, seat)
    return foes if content.rules.effects_hurt_garrisons else foes & ~GARRISONS


@rule
def within(table: Table, content: Content, group: int, place: int, reach: int) -> int:
    """Those of a group that are on the board, at most `reach` from a hex."""
    found = 0
    distance = content.map.distance[place].to
    for piece in members(group & table.present):
        found |= (distance[table.pieces[piece].hex] <= reach) << piece  # an `if` would be hard to predict
    return found


@rule
def next_to(table: Table, content: Content, group: int, others: int) -> int:
    """Those of a group that are next to any of the others."""
    found = 0
    for other in members(others & table.present):
        found |= within(table, content, group & ~only(other), table.pieces[other].hex, 1)
    return found


@inline_rule
def is_free(table: Table, content: Content, place: int) -> bool:
    """Whether a piece may choose to stop on a hex."""
    return (table.occupant[place] == NONE) & content.map.open_ground[place]


@rule
def put(table: Table, piece: int, place: int) -> None:
    """Stand a piece on a hex, or take it off the board with `NONE`. A unit on a blocked Base displaces nobody."""
    before = table.pieces[piece].hex
    if has(table.present, piece) and table.occupant[before] == piece:
        table.occupant[before] = NONE
    table.pieces[piece].hex = place
    if place == NONE:
        table.present &= ~only(piece)
    else:
        table.present |= only(piece)
        if table.occupant[place] == NONE:
            table.occupant[place] = piece


@inline_rule
def hp_left(table: Table, content: Content, piece: int) -> int:
    return content.profiles[table.pieces[piece].name].hp - table.pieces[piece].damage


@inline_rule
def mention(table: Table, content: Content, piece: int) -> int:
    return content.profiles[table.pieces[piece].name].mention


@inline_rule
def attack_now(table: Table) -> Attack:
    return table.attacks[table.attacking - 1]


@rule
def push(table: Table, job: int, bearer: int) -> Task:
    """Add a task for a piece's player, ahead of all those pending. The caller fills in the rest."""
    task = table.tasks[table.pending]
    table.pending += 1
    task.job = job  # type: ignore[assignment]
    task.seat = table.pieces[bearer].seat
    task.bearer = task.subject = bearer
    task.power = NONE
    return task


@inline_rule
def push_again(table: Table, task: Task) -> Task:
    """Add a copy of a task."""
    again = table.tasks[table.pending]
    table.pending += 1
    kit.copy_into(again, task)
    return again


@inline_rule
def top_task(table: Table) -> Task:
    return table.tasks[table.pending - 1]


@inline_rule
def pop_into(task: Task, table: Table) -> None:
    kit.copy_into(task, top_task(table))
    kit.clear(top_task(table))
    table.pending -= 1


@inline_rule
def may_trigger(table: Table) -> bool:
    """False once a designer's powers have set each other off so often that they must be going round in circles."""
    return table.activation.triggers < MAX_TRIGGERS and table.pending < MAX_TASKS - 2 * MAX_PIECES


@inline_rule
def is_decision(task: Task) -> bool:
    return task.job >= Job.STACK
