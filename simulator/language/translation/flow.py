"""Sentences that change who plays next, or that end something."""

from simulator.language.machine.instructions import Op
from simulator.language.machine.records import CAUSE, DIRECTION, OUT, WINNERS
from simulator.language.reading.lines import shortened
from simulator.language.reading.names import Column, Holds
from simulator.language.translation import choices, columns, events, numbers, players
from simulator.language.translation.code import Label, Operand
from simulator.language.translation.scope import Node, Scope, kind_of

FLOW = (
    "go_first", "go_next", "skip_turn", "reverse", "drop_out", "go_out", "win", "end_turn", "end_round", "end_game",
    "stop_repeating", "cancel", "do_nothing", "play_as_different", "play_as", "finish", "game_is_lost", "game_is_won",
)  # fmt: skip
ALL_OUT = "Everyone is out"
_LEAVING = ("end_turn", "end_round", "end_game")
_TOLD = {
    "go_first": "{seat} will go first.", "go_next": "{seat} will go next.", "skip_turn": "{seat} will miss a turn.",
    "reverse": "Play changes direction.", "drop_out": "{seat} drops out.", "cancel": "That is cancelled.",
}  # fmt: skip


def carry_out(scope: Scope, node: Node) -> None:
    tables = scope.tables
    kind = kind_of(node)
    choices.begin(scope, "pass" if kind in ("drop_out", "do_nothing") else "end" if kind in _LEAVING else "choose")
    if kind in _TOLD:
        scope.emit(Op.TELL, tables.none if scope.actor is None else scope.actor, tables.zero, remark=_TOLD[kind])
    match kind:
        case "go_first":
            scope.emit(Op.COPY, tables.first_player, _actor(scope))
        case "go_next":
            scope.emit(Op.ADD, tables.cell("goes next"), _actor(scope), tables.one)
        case "skip_turn":
            _join(scope, tables.cell("skips"))
        case "reverse":
            scope.emit(Op.SUBTRACT, DIRECTION, tables.zero, DIRECTION)
        case "drop_out":
            if scope.exits.drops is not None and scope.sentence:
                scope.exits.drops.append(scope.sentence)
            _join(scope, tables.cell("dropped"))
        case "go_out":
            _go_out(scope)
        case "finish":
            _finish(scope)
        case "game_is_won":
            win(scope, tables.everybody)
        case "game_is_lost":
            choices.chance(scope)
            _name_the_ending(scope)
            scope.emit(Op.COPY, OUT, tables.everybody)
            scope.emit(Op.HALT)
        case "do_nothing" if scope.text_of(node).lower().startswith("pass"):
            scope.note('it does nothing: to stay out of the round, write "drop out"')
        case "win":
            win(scope, scope.get(Op.SEAT, _actor(scope)))
        case "stop_repeating":
            choices.chance(scope)
            scope.jump(scope.need(scope.exits.loop, "stop repeating", "Nothing is being repeated."))
        case "cancel":
            cancelled = scope.need(scope.cancelled, "cancel it", 'It belongs under a "when".')
            scope.emit(Op.COPY, cancelled, tables.one)
        case "play_as_different" | "play_as":
            _play_as(scope, node)
        case "end_turn" | "end_round" | "end_game":
            _leave(scope, kind)


def _actor(scope: Scope) -> Operand:
    return scope.need_actor("it is not clear who does this")


def _join(scope: Scope, seats: int) -> None:
    scope.emit(Op.EITHER, seats, seats, scope.get(Op.SEAT, _actor(scope)))


def _name_the_ending(scope: Scope) -> None:
    assert scope.sentence
    where = scope.sentence.place
    source = f"line {where.row}" if where.row and not where.column else str(where).rpartition("(")[2].partition(",")[0]
    words = shortened(scope.sentence.text)
    if scope.within:
        words = f"{scope.within[-1][0]}: {words}"
    scope.emit(Op.COPY, CAUSE, scope.constant(scope.tables.cause(f"{words} ({source})")))


def win(scope: Scope, seats: Operand) -> None:
    choices.begin(scope, "win")
    choices.chance(scope)
    with scope.until() as nobody:
        scope.emit(Op.IF_EQUAL, seats, scope.tables.zero, nobody)
        scope.emit(Op.COPY, WINNERS, seats)
        with scope.each_seat(seats) as (seat, _):
            scope.emit(Op.TELL, seat, scope.tables.zero, remark="{seat} wins.")
        _name_the_ending(scope)
        scope.emit(Op.HALT)


def _go_out(scope: Scope) -> None:
    """Once everyone is out, the game is over."""
    tables = scope.tables
    choices.chance(scope)
    with scope.until() as done:
        scope.jump_unless_among(_actor(scope), players.still_in(scope), done)
        _join(scope, OUT)
        scope.emit(Op.TELL, scope.actor, tables.zero, remark="{seat} is out.")
        events.fire(scope, "is out", "when")
        events.fire(scope, "is out", "after")
        scope.emit(Op.IF_UNEQUAL, players.still_in(scope), tables.zero, done)
        scope.emit(Op.COPY, CAUSE, scope.constant(tables.cause(ALL_OUT)))
        scope.emit(Op.HALT)


def _finish(scope: Scope) -> None:
    """As for going out, but that it is no loss."""
    tables = scope.tables
    choices.chance(scope)
    with scope.until() as done:
        scope.jump_unless_among(_actor(scope), players.still_in(scope), done)
        _join(scope, OUT)
        _join(scope, tables.cell("finished"))
        place = scope.get(Op.COUNT_SEATS, tables.cell("finished"))
        scope.emit(Op.PUT, tables.seat_cells("places"), scope.actor, place)
        scope.emit(Op.TELL, scope.actor, place, remark="{seat} finishes, in place {number}.")
        scope.emit(Op.IF_UNEQUAL, players.still_in(scope), tables.zero, done)
        scope.emit(Op.COPY, CAUSE, scope.constant(tables.cause("Everyone has finished")))
        scope.emit(Op.HALT)


def _exits(scope: Scope) -> list[Label | None]:
    return [scope.exits.turn, scope.exits.round, scope.exits.game]


def _leave(scope: Scope, kind: str) -> None:
    """A card's text cannot jump into the rules, so it leaves word for each caller in turn."""
    choices.chance(scope)
    level = _LEAVING.index(kind)
    if kind == "end_game":
        _name_the_ending(scope)
    if scope.is_main:
        what = kind.removeprefix("end_")
        scope.jump(scope.need(_exits(scope)[level], f"end the {what}", f"This is not inside a {what}."))
    else:
        scope.emit(Op.COPY, scope.tables.cell("leaving"), scope.constant(level + 1))
        scope.jump(scope.routine.exit)


def after_call(scope: Scope) -> None:
    tables = scope.tables
    if not tables.uses(*_LEAVING):
        return
    leaving = tables.cell("leaving")
    if not scope.is_main:
        scope.emit(Op.IF_UNEQUAL, leaving, tables.zero, scope.routine.exit)
        return
    with scope.until() as staying:
        scope.emit(Op.IF_EQUAL, leaving, tables.zero, staying)
        wanted = scope.copy(leaving)
        scope.emit(Op.COPY, leaving, tables.zero)
        for level, label in enumerate(_exits(scope), start=1):
            if label:
                scope.emit(Op.IF_EQUAL, wanted, scope.constant(level), label)


def _play_as(scope: Scope, node: Node) -> None:
    tables = scope.tables
    seat = _actor(scope)
    if kind_of(node) == "play_as":
        word, column = numbers.value(scope, node.children[0])
        words = _sides_in(scope, column)
    else:
        column = node.children[0].thing
        words = _sides_in(scope, column)
        if len(words) < tables.seats:
            raise scope.error(
                f"there may be {tables.seats} players, and the column {column.name} has only {len(words)} words."
            )
        word = _unused_word(scope, words)
        scope.emit(Op.PUT, tables.seat_cells("sides"), seat, word)
    assert isinstance(column, Column)
    if tables.sides is not None and tables.sides is not column:
        raise scope.error(f"players already play as a {tables.sides.name}, and can play as only one thing.")
    tables.sides = column
    scope.emit(Op.PLAY_AS, seat, scope.get(Op.SUBTRACT, word, scope.constant(min(words))))
    scope.emit(Op.TELL, seat, word, remark="{seat} plays as {side}.")


def _unused_word(scope: Scope, words: list[int]) -> Operand:
    """By chance, so that sides fall apart from seats."""
    tables = scope.tables
    choices.chance(scope)
    word = scope.number_register()
    scope.emit(Op.PUT, tables.seat_cells("sides"), _actor(scope), tables.zero)
    with scope.loop() as found, scope.until() as taken:
        scope.emit(Op.RANDOM, word, scope.constant(min(words)), scope.constant(max(words)))
        with scope.each_seat(tables.everybody) as (other, _):
            scope.emit(Op.IF_EQUAL, scope.get(Op.GET, tables.seat_cells("sides"), other), word, taken)
        scope.jump(found)
    return word


def _sides_in(scope: Scope, column: object) -> list[int]:
    if not isinstance(column, Column) or column.holds is not Holds.WORDS:
        raise scope.error("this needs a column of words, such as a faction.")
    return columns.all_values(scope, column)
