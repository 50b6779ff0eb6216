"""A race goes on to the end of the round in which a player reaches a goal. A learned bot is shown how it stands."""

from collections.abc import Iterator
from dataclasses import dataclass

from simulator.language.machine.cues import MOST_APPRAISED
from simulator.language.machine.instructions import Op
from simulator.language.reading.lines import Sentence
from simulator.language.translation import conditions, counting, players, steps
from simulator.language.translation.code import Operand
from simulator.language.translation.gains import Gain, gains_in
from simulator.language.translation.scope import Node, Scope, contains, kind_of, part
from simulator.language.translation.tables import Tables


@dataclass(eq=False)
class LastRound:
    """Whether some player has reached the goal, so that this round is the last."""

    condition: Node
    sentence: Sentence
    name: str = "the last round"


@dataclass(eq=False)
class Finish:
    """Where points are banked: by how much you would lead if they were banked now, or 0 if that would not end the game.

    A tie counts as being 1 behind. Either everyone banks together, or each player does in their own turn.
    """

    last_round: LastRound
    banking: Gain
    is_for_everyone: bool
    name: str = "the finish"


def _last_round(tables: Tables) -> LastRound | None:
    for sentence in tables.script.sections.get("play", ()):
        if contains(sentence.tree, "of_players") and kind_of(sentence.tree) == "rounds_until":
            return LastRound(sentence.tree.children[0], sentence)
    return None


def is_a_race(tables: Tables) -> bool:
    return _last_round(tables) is not None


def _gains(tables: Tables) -> Iterator[tuple[Gain, bool]]:
    """Each of the rules' own, and whether all players get it together."""
    for block in (tables.script.sections["play"], *(action.body for action in tables.script.actions)):
        yield from ((gain, False) for gain in gains_in(tables, block))
        for head in (inner for sentence in block for inner in sentence.walk()):
            if head.body and head.tree is not None and not steps.test_of(head.tree):
                is_for_everyone = kind_of(head.tree) == "as_players" and players.is_all(head.tree.children[0])
                yield from ((gain, is_for_everyone) for gain in gains_in(tables, head.body))


def figures(tables: Tables) -> Iterator[LastRound | Finish]:
    """The more telling comes first. Points are taken to be banked if just one sentence gives an amount that varies."""
    if last_round := _last_round(tables):
        bankings = [(gain, is_for_everyone) for gain, is_for_everyone in _gains(tables) if not gain.is_a_fixed_amount]
        if len(bankings) == 1 and bankings[0][0].is_good and len(tables.score_counters) == 1:
            yield Finish(last_round, *bankings[0])
        yield last_round


def value(scope: Scope, figure: LastRound | Finish) -> Operand:
    if isinstance(figure, LastRound):
        return conditions.truth(scope.but(sentence=figure.sentence), figure.condition)
    tables = scope.tables
    counter = part(figure.banking.parcel, "COUNTER").thing
    cell, sign = tables.counter(counter), tables.score_counters[counter]
    if counter.is_secret:
        raise scope.error("a bot cannot see its rivals' scores.")
    you = scope.need_you()
    seats = [scope.constant(seat) for seat in range(tables.seats)] if figure.is_for_everyone else [you]
    scores = [scope.get(Op.GET, cell, seat) for seat in seats]
    amounts = [_unbanked(scope, figure.banking, seat) for seat in seats]
    for seat, score, amount in zip(seats, scores, amounts, strict=True):
        scope.emit(Op.PUT, cell, seat, scope.get(Op.ADD if sign > 0 else Op.SUBTRACT, score, amount))
    finish = scope.copy(tables.zero)
    with scope.until() as goes_on:
        scope.emit(Op.IF_EQUAL, value(scope, figure.last_round), tables.zero, goes_on)
        scope.emit(Op.COPY, finish, _lead(scope, cell, sign, you))
    for seat, score in zip(seats, scores, strict=True):
        scope.emit(Op.PUT, cell, seat, score)
    return finish


def _unbanked(scope: Scope, banking: Gain, seat: Operand) -> Operand:
    amount = scope.copy(scope.tables.zero)
    inner = scope.as_player(seat).but(sentence=banking.sentence)
    with scope.until() as nothing:
        scope.jump_unless_among(seat, players.still_in(scope), nothing)
        for test in banking.tests:
            conditions.require(inner, test, nothing)
        scope.emit(Op.COPY, amount, counting.parcel_of(inner, banking.parcel)[1])
    return amount


def _lead(scope: Scope, cell: int, sign: int, you: Operand) -> Operand:
    tables = scope.tables
    lead = scope.copy(scope.constant(MOST_APPRAISED))
    with scope.each_seat(scope.get(Op.BUT, players.still_in(scope), scope.get(Op.SEAT, you))) as (rival, _):
        gap = scope.get(Op.SUBTRACT, scope.get(Op.GET, cell, you), scope.get(Op.GET, cell, rival))
        scope.emit(Op.LEAST, lead, lead, scope.get(Op.MULTIPLY, gap, scope.constant(sign)))
    with scope.until() as is_ahead:
        scope.emit(Op.IF_LESS, tables.zero, lead, is_ahead)
        scope.emit(Op.SUBTRACT, lead, lead, tables.one)
    return lead
