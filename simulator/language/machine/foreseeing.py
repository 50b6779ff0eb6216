"""Playing an option out, as far as a seat could at the table, and then taking it back.

It stops short of chance, of a secret counter, and of anything that hangs on what an *unknown* card is. Those are the
cards that the seat could not see when it was asked, but for any that it knew to be on top of a pile. They may still be
counted and moved.
"""

from simulator.kit import NONE, inline_rule, rule
from simulator.kit.moves import MAX_MOVES
from simulator.kit.sets import has, members
from simulator.kit.spans import clear_first, copy_first
from simulator.language.machine.bits import bit_of, word_of
from simulator.language.machine.choices import take_option
from simulator.language.machine.cues import Caution, Foreseen
from simulator.language.machine.instructions import SEALED, Op
from simulator.language.machine.memory import is_kept_up, knows_card
from simulator.language.machine.records import ACTOR, OUT, TRYING, Content, Instruction, State
from simulator.language.machine.run import PAUSE, perform
from simulator.language.machine.stack import copy_machine, push_frame

_NOTHING_LIVE = 0  # the empty list of registers
_STEPS_TO_TAKE_BACK = 30  # as that takes about as long


# Why the playing out went no further.
UNSURE = 0
ASKED = 1  # `machine.seat` has a choice to make
NEW_TURN = 2  # and it is `machine.seat`'s
DONE = 3  # the game or the routine is over


@rule
def begin(game: State, content: Content, seat: int) -> None:
    """Keep all that playing on can change."""
    hidden = game.hidden
    kept = hidden.foresight
    copy_machine(kept.machine, hidden.machine, content)
    kept.size = game.table.size
    kept.most_options = game.table.most_options
    copy_first(kept.options, game.table.options, kept.size)
    copy_first(kept.machine.offered, hidden.machine.offered, kept.size)
    copy_first(kept.stirred, hidden.stirred, content.piles_used)
    copy_first(kept.is_mixed, hidden.is_mixed, content.piles_used)
    copy_first(kept.dealt_from, hidden.dealt_from, content.piles_used)
    kept.passes = hidden.passes
    kept.tallied = hidden.tallied
    kept.most_offered = 0
    clear_first(kept.unknown, content.words)
    for pile in range(content.piles_used):
        if not has(content.piles[pile].seen_by, seat):
            for word in range(content.words):
                kept.unknown[word] |= hidden.machine.sets[pile * content.words + word]
            if content.piles[pile].ordered and is_kept_up(hidden.machine, content):
                card = hidden.machine.piles[pile].top
                while card != NONE and knows_card(hidden, content, card, seat):
                    kept.unknown[word_of(card)] &= ~bit_of(card)
                    card = hidden.machine.below[card]


@rule
def take_back(game: State, content: Content) -> None:
    hidden = game.hidden
    kept = hidden.foresight
    copy_machine(hidden.machine, kept.machine, content)
    offered = min(max(kept.most_offered, game.table.size), MAX_MOVES)
    if offered:
        clear_first(game.table.options, offered)
        copy_first(game.table.options, kept.options, kept.size)
        copy_first(hidden.machine.offered, kept.machine.offered, kept.size)
    game.table.size = kept.size
    game.table.most_options = kept.most_options
    copy_first(hidden.stirred, kept.stirred, content.piles_used)
    copy_first(hidden.is_mixed, kept.is_mixed, content.piles_used)
    copy_first(hidden.dealt_from, kept.dealt_from, content.piles_used)
    hidden.passes = kept.passes
    hidden.tallied = kept.tallied
    hidden.stopped = False
    kept.most_offered = 0
    kept.steps += _STEPS_TO_TAKE_BACK


@inline_rule
def _operand(step: Instruction, place: int) -> int:
    if place < 2:
        return step.b if place else step.a
    return step.c if place == 2 else step.d


@inline_rule
def _examines_the_unknown(game: State, content: Content, step: Instruction, caution: Caution) -> bool:
    machine = game.hidden.machine
    unknown = game.hidden.foresight.unknown
    found = 0
    for place in members(caution.cards):
        card = machine.cells[_operand(step, place)]
        if card != NONE:
            found |= unknown[word_of(card)] & bit_of(card)
    for place in members(caution.sets):
        for word in range(content.words):
            found |= unknown[word] & machine.sets[_operand(step, place) + word]
    return found != 0


@inline_rule
def _is_kept_from(content: Content, seat: int, cell: int) -> bool:
    return content.cells[cell].is_secret and not has(content.cells[cell].seen_by, seat)


@rule
def _reads_a_secret(game: State, content: Content, seat: int, step: Instruction, caution: Caution) -> bool:
    for place in members(caution.cells):
        if _is_kept_from(content, seat, _operand(step, place)):
            return True
    if step.op != Op.GET:
        return False
    owner = game.hidden.machine.cells[step.c]
    return owner != NONE and _is_kept_from(content, seat, step.b + owner)


@inline_rule
def _would_refill(game: State, content: Content, step: Instruction) -> bool:
    machine = game.hidden.machine
    if step.op == Op.DRAW:
        pile = machine.cells[step.b]
        wanted = machine.cells[step.d]
    else:
        pile = step.a + max(machine.cells[step.b], 0)
        wanted = 1
    return content.piles[pile].refill != NONE and machine.piles[pile].size < wanted


@rule
def _go_on(game: State, content: Content, seat: int, at: int, most_steps: int) -> int:
    hidden = game.hidden
    machine = hidden.machine
    kept = hidden.foresight
    for _ in range(most_steps):
        if at == PAUSE:
            return UNSURE if hidden.stopped else DONE
        kept.steps += 1
        step = content.code[at]
        caution = content.cues.cautions[step.op]
        if content.cues.has_secret_counters and _reads_a_secret(game, content, seat, step, caution):
            return UNSURE
        if caution.foreseen == Foreseen.IF_KNOWN:
            if _examines_the_unknown(game, content, step, caution):
                return UNSURE
        elif caution.foreseen == Foreseen.AS_NOTHING:
            at += 1
            continue
        elif caution.foreseen == Foreseen.UNLESS_REFILLED:
            if _would_refill(game, content, step):
                return UNSURE
        elif caution.foreseen == Foreseen.NEVER:
            if step.op == Op.BEGIN_TURN:
                machine.seat = machine.cells[step.a]
                return NEW_TURN
            if step.op != Op.ASK or game.table.size > MAX_MOVES:
                return UNSURE
            kept.most_offered = max(kept.most_offered, game.table.size)
            machine.seat = machine.cells[step.a]
            if game.table.size == 0 or machine.seat == NONE or has(machine.cells[OUT], machine.seat):
                game.table.size = 0
                at += 1
            elif game.table.size == 1 and not step.c & SEALED:
                at = take_option(game, content, 0)
            else:
                return ASKED
            continue
        at = perform(game, content, kept.world, at)
    return UNSURE


@inline_rule
def play_out(game: State, content: Content, seat: int, place: int, most_steps: int) -> int:
    """As in a trial, nothing is remembered or told."""
    game.hidden.machine.cells[TRYING] = 1
    return _go_on(game, content, seat, take_option(game, content, place), most_steps)


@inline_rule
def work_out(game: State, content: Content, seat: int, routine: int, most_steps: int) -> bool:
    """Run a routine where the playing out has stopped, and say whether it could be run to its end."""
    machine = game.hidden.machine
    machine.depth = machine.stacked = 0
    machine.cells[ACTOR] = seat
    push_frame(machine, content, _NOTHING_LIVE, PAUSE)
    return _go_on(game, content, seat, routine, most_steps) == DONE
