"""The course of a game: Phases, rounds, and working through pending tasks until somebody must decide."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, Result, World, inline_rule, rule
from evenhand.kit.sets import members, only

from .activation import act, activate, allow_actions, allow_advance, allow_deployments, end_activation
from .combat import carry_on
from .damage import defeat
from .details import allow_details, allow_picks, carry_out
from .effects import affect, draw_cards, effect_of, resolve
from .objectives import pay_objectives, pick_up_crate
from .opening import set_the_table
from .pieces import is_decision, mention, pop_into, top_task
from .printed import Content
from .records import ROUNDS, SIDES, UNITS, Cause, Job, Move, Seat, State, Table, Task
from .responses import allow_responses, may_respond, respond
from .timeline import last_round, next_unit, stack_under, unstacked_with
from .vocabulary import Many


@rule
def setup(game: State, content: Content, world: World) -> None:
    set_the_table(game, content, world)
    play_on(game, content, world)


@inline_rule
def to_move(game: State) -> int:
    return NONE if game.table.over else top_task(game.table).seat


@rule
def legal(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    task = top_task(table)
    match task.job:
        case Job.ACT:
            allow_actions(table, mine, content, task.bearer, moves)
        case Job.RESPOND:
            allow_responses(table, mine, content, task, moves)
        case Job.DETAIL:
            allow_details(table, content, task, moves)
        case Job.PICK:
            allow_picks(table, content, task.pieces, moves)
            if effect_of(content, task).many == Many.UP_TO_ONE:
                kit.allow(moves, Move.PASS)
        case Job.DEPLOY:
            allow_deployments(table, content, task.bearer, moves)
        case Job.ADVANCE_OFF:
            allow_advance(table, content, task.bearer, table.pieces[task.bearer].hex, moves)
        case _:
            for unit in members(unstacked_with(table, task.bearer)):
                kit.allow(moves, Move.STACK, mention(table, content, unit), unit)


@rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    decide(game, content, world, action)
    play_on(game, content, world)


@rule
def decide(game: State, content: Content, world: World, action: Action) -> None:
    table = game.table
    task = kit.scratch(Task)
    pop_into(task, table)
    match task.job:
        case Job.STACK:
            stack_under(table, action.target)
        case Job.RESPOND:
            if action.kind == Move.RESPOND:
                respond(game, content, world, task, action)
        case Job.PICK:
            if action.kind == Move.PICK:
                affect(game, content, world, task, only(table.occupant[action.target]))
        case Job.DETAIL:
            carry_out(game, content, world, task, action)
        case _:
            act(game, content, world, task.bearer, action)


@rule
def play_on(game: State, content: Content, world: World) -> None:
    """Run to the next decision. One that leaves nothing to choose is made unseen."""
    table = game.table
    task = kit.scratch(Task)
    while not table.over:
        if table.pending == 0:
            _start_activation(game, content, world)
            continue
        top = top_task(table)
        if not is_decision(top):
            pop_into(task, table)
            _do(game, content, world, task)
        elif (top.job == Job.ACT and table.pieces[top.bearer].hex == NONE) or (
            top.job == Job.RESPOND and not may_respond(table, game.seats[top.seat], content, top)
        ):  # defeat ends an activation
            pop_into(task, table)
        elif top.job == Job.ACT or top.job == Job.DEPLOY or not _decide_unseen(game, content, world):
            return


@rule
def _decide_unseen(game: State, content: Content, world: World) -> bool:
    moves = kit.scratch(Moves)
    seat = top_task(game.table).seat
    legal(game.table, game.seats[seat], content, seat, moves)
    first = moves.actions[0]
    if moves.size == 0:
        first.kind = Move.PASS
    elif moves.size > 1 or (first.kind != Move.PASS and first.kind != Move.STACK):
        return False
    decide(game, content, world, first)
    return True


@rule
def _do(game: State, content: Content, world: World, task: Task) -> None:
    match task.job:
        case Job.ATTACK:
            carry_on(game.table, content, world, task)
        case Job.EFFECT:
            resolve(game, content, world, task)
        case Job.DEFEAT:
            defeat(game.table, content, world, task.bearer, task.subject)
        case Job.SETTLE:
            pick_up_crate(game.table, content, world, task.bearer)
        case _:
            end_activation(game.table, content, world, task.bearer)


@rule
def _start_activation(game: State, content: Content, world: World) -> None:
    table = game.table
    unit = next_unit(game.table)
    while table.round < table.pieces[unit].time and not table.over:
        _end_round(game, content, world)
    if not table.over:
        activate(table, unit)


@rule
def _end_round(game: State, content: Content, world: World) -> None:
    table = game.table
    table.over = table.round == last_round(content)
    if table.round % ROUNDS == 0:
        kit.say("# The end of Phase {number}", NONE, NONE, table.round // ROUNDS)
        pay_objectives(table, content, world)
        for seat in range(SIDES):
            draw_cards(game, world, seat, 0 if table.over else content.rules.cards_drawn, True)
    for seat in range(SIDES):
        kit.standing(world, seat, table.sides[seat].score)
    kit.checkpoint(world)
    if not table.over:
        table.round += 1


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    table = game.table
    for seat in range(SIDES):
        result.scores[seat] = table.sides[seat].score + (0 if table.over else _prospects(table, content, seat))
        result.tiebreaks[seat] = content.rules.last_actor_wins_ties and table.last_actor == seat
    result.length = table.activations
    result.cause = Cause.TIE if result.scores[0] == result.scores[1] else Cause.POINTS


@rule
def _prospects(table: Table, content: Content, seat: int) -> int:
    """For a game that is judged early: the Objectives held, and a share of each damaged enemy's VP."""
    points = 0.0
    for number in range(content.map.objectives):
        if table.objectives[number].holder == seat:
            points += content.map.goals[number].vp
    for unit in members(table.sides[1 - seat].pieces & UNITS):
        profile = content.profiles[table.pieces[unit].name]
        points += 0.75 * profile.vp * table.pieces[unit].damage / profile.hp
    return int(points + 0.5)
