"""The interpreter's loop. LLVM makes one jump table of each chain of `elif`."""

from simulator.kit import NONE, World, below, checkpoint, count_at, inline_rule, plays_as, rule, standing
from simulator.kit.events import MAX_BREAKDOWN_ROWS, snag
from simulator.kit.moves import MAX_MOVES
from simulator.kit.sets import has, only, size
from simulator.language.limits import MAX_PASSES, MAX_PASSES_A_GAME
from simulator.language.machine import card_sets, choices, counters, melds, piles, queries, stack, sums
from simulator.language.machine.counters import bounded
from simulator.language.machine.happenings import PICKED, SNAGGED, TOLD, tell
from simulator.language.machine.instructions import ONLY_IF_SEVERAL, SEALED, Op
from simulator.language.machine.memory import keep_known
from simulator.language.machine.records import (
    COVERAGE,
    DIRECTION,
    IMAGINED,
    OPTIONS_TAKEN,
    OUT,
    TRYING,
    Content,
    Instruction,
    State,
)

_USUAL_PASSES = 30  # through loops, between two decisions
PAUSE = 0  # the place of an instruction that halts
TOO_MANY_OPTIONS, TOO_MANY_VALUES = range(2)  # the first snags of every game


@rule
def _stop(game: State, world: World, at: int, why: int) -> int:
    game.hidden.stopped = True
    snag(world, why)
    tell(SNAGGED, at, why)
    return PAUSE


@inline_rule
def _ask(game: State, content: Content, world: World, at: int, step: Instruction) -> int:
    machine = game.hidden.machine
    seat = machine.cells[step.a]
    if game.table.size > MAX_MOVES:
        return _stop(game, world, at, TOO_MANY_OPTIONS)
    if game.table.size == 0 or seat == NONE or has(machine.cells[OUT], seat):
        choices.withdraw_options(game)
        return at + 1
    if step.c & ONLY_IF_SEVERAL and game.table.size == 1:
        if not machine.cells[TRYING]:
            choices.note_pick(game, content, world, seat, 0)
            choices.note_recent(game, content, seat, 0)
        return choices.take_option(game, content, 0)
    if step.c & SEALED:
        place = choices.sealed_pick(game, seat)
        if place != NONE:
            if not machine.cells[TRYING]:
                choices.note_pick(game, content, world, seat, place)
            return choices.take_option(game, content, place)
    machine.seat = seat
    machine.at = at
    machine.live = step.b
    return PAUSE


@inline_rule
def _call(game: State, content: Content, world: World, at: int, routine: int, live: int, too_deep: int) -> int:
    if not stack.has_room(game.hidden.machine):
        return _stop(game, world, at, too_deep)
    game.hidden.passes += 1
    if game.hidden.passes > MAX_PASSES:
        return _stop(game, world, at, too_deep)
    stack.push_frame(game.hidden.machine, content, live, at + 1)
    return routine


@inline_rule
def run(game: State, content: Content, world: World, at: int) -> None:
    """Go on from an instruction until a seat must decide, or there is nothing more to do."""
    hidden = game.hidden
    if hidden.passes > _USUAL_PASSES:
        world.long_passes += hidden.passes - _USUAL_PASSES
    hidden.all_passes += hidden.passes
    hidden.passes = 0
    go_on(game, content, world, at)


@rule
def go_on(game: State, content: Content, world: World, at: int) -> None:
    """In emitted code this loop is unrolled, into a `perform` for each of the program's places."""
    while at != PAUSE:
        at = perform(game, content, world, at)


@inline_rule
def perform(game: State, content: Content, world: World, here: int) -> int:
    """Carry out one instruction, and return where to go on."""
    hidden = game.hidden
    machine = hidden.machine
    cells = machine.cells
    sets = machine.sets
    words = content.words
    step = content.code[here]
    op = step.op
    at = here + 1
    if op == Op.HALT:
        at = PAUSE
    elif op == Op.JUMP:
        at = step.a
    elif op == Op.IF_EQUAL:
        if cells[step.a] == cells[step.b]:
            at = step.c
    elif op == Op.IF_UNEQUAL:
        if cells[step.a] != cells[step.b]:
            at = step.c
    elif op == Op.IF_LESS:
        if cells[step.a] < cells[step.b]:
            at = step.c
    elif op == Op.IF_AT_LEAST:
        if cells[step.a] >= cells[step.b]:
            at = step.c
    elif op == Op.IF_NONE:
        if card_sets.first_card(machine, step.a, words) == NONE:
            at = step.b
    elif op == Op.IF_ANY:
        if card_sets.first_card(machine, step.a, words) != NONE:
            at = step.b
    elif op == Op.AGAIN:
        hidden.passes += 1
        at = step.a
        if hidden.passes > MAX_PASSES or hidden.all_passes > MAX_PASSES_A_GAME:
            at = _stop(game, world, here, step.b)
    elif op == Op.COPY:
        cells[step.a] = cells[step.b]
    elif op == Op.ADD:
        cells[step.a] = bounded(cells[step.b] + cells[step.c])
    elif op == Op.SUBTRACT:
        cells[step.a] = bounded(cells[step.b] - cells[step.c])
    elif op == Op.GET:
        seat = cells[step.c]
        cells[step.a] = 0 if seat == NONE else cells[step.b + seat]
    elif op == Op.PUT:
        if cells[step.b] != NONE:
            cells[step.a + cells[step.b]] = cells[step.c]
    elif op == Op.CHANGE:
        if cells[step.b] != NONE:
            counters.change(machine, content, world, here, step.a + cells[step.b], cells[step.c])
    elif op == Op.SEAT:
        seat = cells[step.b]
        cells[step.a] = only(seat) if 0 <= seat < content.players else 0
    elif op == Op.EITHER:
        cells[step.a] = cells[step.b] | cells[step.c]
    elif op == Op.BOTH:
        cells[step.a] = cells[step.b] & cells[step.c]
    elif op == Op.BUT:
        cells[step.a] = cells[step.b] & ~cells[step.c]
    elif op == Op.NEXT_SEAT:
        cells[step.a] = counters.next_seat(cells[step.b], cells[step.c], cells[step.d], content.players)
    elif op == Op.POP_SEAT:
        seat = counters.next_seat(cells[step.b], cells[step.c] - cells[DIRECTION], cells[DIRECTION], content.players)
        if seat == NONE:
            at = step.d
        else:
            cells[step.b] &= ~only(seat)
        cells[step.a] = seat
    elif op == Op.COLUMN:
        card = cells[step.c]
        cells[step.a] = 0 if card == NONE else content.tables[step.b + content.kind_of[card]]
    elif op == Op.MARK:
        card = cells[step.c]
        cells[step.a] = 0 if card == NONE else machine.marks[card * content.marks_used + step.b]
    elif op == Op.SET_MARK:
        counters.set_mark(machine, content, here, step.a, cells[step.b], cells[step.c])
    elif op == Op.PILE:
        if cells[step.c] == NONE:
            card_sets.make_empty(machine, step.a, words)
        else:
            card_sets.copy_set(machine, content, step.a, (step.b + cells[step.c]) * words)
    elif op == Op.KEEP:
        sets[step.a] = sets[step.b] & content.fixed_sets[cells[step.c] * words]
        if words > 1:
            card_sets.combine(machine, content, op, step.a, step.b, cells[step.c] * words)
    elif op == Op.KEEP_NAME:
        card_sets.keep_name(machine, content, step.a, step.b, cells[step.c])
    elif op == Op.UNION:
        sets[step.a] = sets[step.b] | sets[step.c]
        if words > 1:
            card_sets.combine(machine, content, op, step.a, step.b, step.c)
    elif op == Op.SHARED:
        sets[step.a] = sets[step.b] & sets[step.c]
        if words > 1:
            card_sets.combine(machine, content, op, step.a, step.b, step.c)
    elif op == Op.WITHOUT:
        sets[step.a] = sets[step.b] & ~sets[step.c]
        if words > 1:
            card_sets.combine(machine, content, op, step.a, step.b, step.c)
    elif op == Op.PREFER:
        card_sets.prefer(machine, content, step.a, step.b, step.c)
    elif op == Op.ONLY:
        queries.make_only(machine, content, step.a, cells[step.b])
    elif op == Op.INCLUDE:
        if cells[step.b] != NONE:
            card_sets.include(machine, step.a, cells[step.b])
    elif op == Op.COUNT:
        cells[step.a] = card_sets.count_cards(machine, step.b, words)
    elif op == Op.TOTAL:
        cells[step.a] = bounded(card_sets.total_of(machine, content, step.b, step.c))
    elif op == Op.FIRST:
        cells[step.a] = card_sets.first_card(machine, step.b, words)
    elif op == Op.POP:
        card = queries.pop_card(machine, content, step.b)
        cells[step.a] = card
        if card == NONE:
            at = step.c
    elif op == Op.END_CARD:
        card = NONE
        if cells[step.c] != NONE:
            pile = machine.piles[step.b + cells[step.c]]
            card = pile.bottom if step.d else pile.top
        cells[step.a] = card
    elif op == Op.MOVE:
        if cells[step.a] != NONE and cells[step.c] != NONE:
            piles.move_card(hidden, content, world, here, cells[step.a], step.b + cells[step.c], step.d)
    elif op == Op.PLAYED:
        if cells[step.b] != NONE:
            machine.marks[cells[step.b] * content.marks_used + step.a] = cells[step.c] + 1
    elif op == Op.MOVE_ALL:
        if cells[step.c] != NONE:
            piles.move_all(hidden, content, world, here, step.a, step.b + cells[step.c], step.d)
    elif op == Op.OFFER:
        choices.offer(game, step.a, NONE, NONE, cells[step.b], cells[step.c])
    elif op == Op.OFFER_CARDS:
        choices.offer_cards(game, content, world, step.a, step.b)
    elif op == Op.ASK:
        at = _ask(game, content, world, here, step)
    elif op == Op.BEGIN_TURN:
        counters.begin_turn(machine, here, cells[step.a])
    elif op == Op.CALL:
        at = _call(game, content, world, here, step.a, step.b, step.c)
    elif op == Op.CALL_TEXT:
        card = cells[step.b]
        if card != NONE and content.tables[step.a + content.kind_of[card]]:
            at = _call(game, content, world, here, content.tables[step.a + content.kind_of[card]], step.c, step.d)
    elif op == Op.RETURN:
        at = stack.pop_frame(machine, content)
    elif op == Op.STOP:
        at = _stop(game, world, here, step.a)
    elif op == Op.NEXT_TRIAL:
        seat = choices.next_trial(game, content)
        cells[step.a] = seat
        if seat != NONE:
            at = step.b
    elif op == Op.LIKE:
        if choices.like(game, content, step.a, step.b, cells[step.c], step.d):
            machine.at = here
            at = PAUSE
    elif op == Op.TELL:
        tell(TOLD, here, cells[step.a], cells[step.b])
    elif op == Op.LEAST:
        cells[step.a] = min(cells[step.b], cells[step.c])
    elif op == Op.MOST:
        cells[step.a] = max(cells[step.b], cells[step.c])
    elif op == Op.MULTIPLY:
        cells[step.a] = bounded(cells[step.b] * cells[step.c])
    else:
        at = perform_seldom(game, content, world, here, step)
    return at


@rule
def perform_seldom(game: State, content: Content, world: World, at: int, step: Instruction) -> int:
    """The instructions that are kept out of the main loop, so that it stays small. Returns where to go on."""
    hidden = game.hidden
    machine = hidden.machine
    cells = machine.cells
    op = step.op
    if op == Op.DIVIDE:
        cells[step.a] = cells[step.b] // cells[step.c] if cells[step.c] else 0
    elif op == Op.RANDOM:
        cells[step.a] = cells[step.b] + below(world.dice, max(cells[step.c] - cells[step.b], 0) + 1)
    elif op == Op.COUNT_SEATS:
        cells[step.a] = size(cells[step.b])
    elif op == Op.NAME:
        cells[step.a] = 0 if cells[step.b] == NONE else content.kind_of[cells[step.b]] + 1
    elif op == Op.HOLDER:
        cells[step.a] = NONE if cells[step.b] == NONE else content.piles[machine.pile_of[cells[step.b]]].owner
    elif op == Op.POSITION:
        cells[step.a] = queries.position_of(machine, content, cells[step.b])
    elif op == Op.OWNED:
        queries.gather_piles(machine, content, step.a, cells[step.b], False)
    elif op == Op.FIXED:
        for word in range(content.words):
            machine.sets[step.a + word] = content.fixed_sets[cells[step.b] * content.words + word]
    elif op == Op.ALL_PILES:
        queries.gather_alike(machine, content, step.a, step.b)
    elif op == Op.UNSEEN:
        queries.gather_piles(machine, content, step.a, cells[step.b], True)
    elif op == Op.KNOWN:
        card_sets.list_cards(machine, content, step.b, hidden.row)
        keep_known(hidden, content, hidden.row, cells[step.c])
        card_sets.fill_from(machine, content, step.a, hidden.row, 0, hidden.row.size)
    elif op == Op.KEEP_MARKED:
        queries.keep_marked(machine, content, step.a, step.b, step.c, cells[step.d])
    elif op == Op.KEEP_EXTREME:
        card_sets.keep_extreme(machine, content, step.a, step.b, step.c, step.d)
    elif op == Op.TWINS:
        queries.include_twins(machine, content, step.a, step.b, cells[step.c])
    elif op == Op.DRAW:
        piles.draw(hidden, content, world, at, step)
    elif op == Op.STANDINGS:
        counters.take_standings(machine, content, world, step.a, step.b)
    elif op == Op.DISTINCT:
        queries.keep_distinct(hidden, content, step.a, step.b, False)
    elif op == Op.ONE_OF_EACH:
        queries.keep_distinct(hidden, content, step.a, step.b, True)
    elif op == Op.END_CARDS:
        queries.keep_end(hidden, content, step.a, step.b, cells[step.c], step.d)
    elif op == Op.ANY_CARD:
        cells[step.a] = queries.any_card(hidden, content, world, step.b)
    elif op == Op.TALLY_START:
        cells[step.a] = hidden.tallied
    elif op == Op.TALLY:
        if not queries.tally(hidden, cells[step.a]):
            return _stop(game, world, at, TOO_MANY_VALUES)
    elif op == Op.SUMMARY:
        cells[step.a] = queries.summarise(hidden, cells[step.b], step.c, cells[step.d])
    elif op == Op.NEXT_GUISE:
        cells[step.a] = int(queries.next_guise(hidden, content, step.b, step.c))
    elif op == Op.REFILL:
        if cells[step.b] != NONE:
            piles.refill(hidden, content, world, at, step.a + cells[step.b])
    elif op == Op.SHUFFLE:
        if cells[step.b] != NONE:
            piles.shuffle_pile(hidden, content, world, at, step.a + cells[step.b])
    elif op == Op.SHOW:
        piles.show(hidden, content, world, at, step.a, cells[step.b], step.c)
    elif op == Op.ROLL:
        piles.roll_die(machine, content, world, at, cells[step.a])
    elif op == Op.OFFER_NAMES:
        choices.offer_names(game, content, step.a, step.b)
    elif op == Op.PICK_ANY:
        if game.table.size > MAX_MOVES:
            return _stop(game, world, at, TOO_MANY_OPTIONS)
        if game.table.size:
            place = below(world.dice, game.table.size)
            tell(PICKED, at, place)
            return choices.take_option(game, content, place)
    elif op == Op.OPTIONS:
        cells[step.a] = game.table.size
    elif op == Op.OFFERED:
        choices.offered_cards(game, content, step.a, step.b)
    elif op == Op.SEAL:
        choices.seal(game, content, at + 1)
    elif op == Op.UNSEAL:
        choices.forget_picks(game, content)
    elif op == Op.EXPIRE:
        counters.expire(machine, content, step.a)
    elif op == Op.PLAY_AS:
        if cells[step.a] != NONE and cells[step.b] >= 0:
            plays_as(world, cells[step.a], cells[step.b])
    elif op == Op.STANDING:
        standing(world, cells[step.a], cells[step.b])
    elif op == Op.CHECKPOINT:
        checkpoint(world)
    elif op == Op.CREDIT:
        counters.credit(machine, content, world, at, cells[step.a], step.b, cells[step.c], cells[step.d])
    elif op == Op.SNAG:
        snag(world, step.a)
        tell(SNAGGED, at, step.a)
    elif op == Op.RAN:
        count_at(world, COVERAGE + step.a // MAX_BREAKDOWN_ROWS, step.a % MAX_BREAKDOWN_ROWS)
    elif op == Op.TOOK:
        if not cells[TRYING]:
            count_at(world, OPTIONS_TAKEN, step.a)
    elif op == Op.MELDS:
        if not melds.find_melds(hidden, content, step):
            return _stop(game, world, at, TOO_MANY_VALUES)
    elif op == Op.PARTS:
        if not sums.find_parts(hidden, content, step):
            return _stop(game, world, at, TOO_MANY_VALUES)
    elif op == Op.GLANCED:
        cells[step.a] = int(world.glanced and not cells[IMAGINED])
    elif op == Op.SUPPOSE:
        cells[step.a] = piles.suppose(machine, content, cells[step.b], cells[step.c])
    elif op == Op.SUPPOSE_ALL:
        piles.suppose_all(machine, content, step.a, cells[step.b], cells[step.c])
    elif op == Op.APPRAISE:
        choices.appraise(game, cells[step.a], step.b, cells[step.c])
    return at + 1


@inline_rule
def answer(game: State, content: Content, world: World, seat: int, place: int) -> None:
    """Take a seat's option, and go on."""
    machine = game.hidden.machine
    if machine.cells[TRYING]:
        choices.seal_pick(game, seat, place)
    else:
        choices.note_pick(game, content, world, seat, place)
        choices.note_recent(game, content, seat, place)
    if content.lists_options:
        choices.note_passed_over(game, content, world, place)
    if content.numbers_counted:
        choices.note_number(game, content, world, place)
    machine.seat = NONE
    run(game, content, world, choices.take_option(game, content, place))
