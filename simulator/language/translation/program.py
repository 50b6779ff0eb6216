"""Translating a whole script into a program, which is the same at every player count."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from simulator.errors import InputError, Problems
from simulator.interface.source import TextLine
from simulator.language.machine.instructions import Op
from simulator.language.reading.names import Holds
from simulator.language.reading.script import Script
from simulator.language.translation import actions, appraising, bots, cards, columns, events, modifiers, scoring, steps
from simulator.language.translation.assembler import Assembly, assemble
from simulator.language.translation.code import Label
from simulator.language.translation.scope import Scope, kind_of
from simulator.language.translation.tables import Tables


@dataclass(frozen=True)
class Program:
    tables: Tables
    assembly: Assembly
    start: int
    scoring: int
    appraising: int  # or 0 if the position has no appraisals
    examples: list[int]
    bots: list[int]


def translate(
    script: Script, problems: Problems, *, checking: bool = False, list_bots: Sequence[Sequence[TextLine]] = ()
) -> Program:
    """Raises all the problems, old and new. For `checking`, sentences say when they run, and examples are included.

    Bots come last, and so leave every address of the game's own as it would be without them.
    """
    tables = Tables(script, problems, checking)
    with problems.gather():
        scores = scoring.write_scoring(tables)  # first, as it says which counters are points
        start = _write_game(tables)
        examples = [_write_example(tables, number) for number in range(len(script.examples)) if checking]
        events.write_texts(tables)
        events.write_triggers(tables)
        actions.check_actions(tables)
        for column in script.deck.columns.values():
            if column.holds is Holds.FORMULAS:
                events.write_formulas(tables, column, columns.formula_routines(tables, column))
        appraisals = appraising.write_routines(tables)
        modifiers.write_modifiers(tables)
        entries = [bots.write_bot(tables, text) for text in list_bots]
    if problems.found:
        causes = [problem for problem in problems.found if not problem.worded().endswith(cards.MEND_FIRST)]
        raise InputError(*sorted(causes or problems.found, key=lambda problem: (problem.file or "", problem.row or 0)))
    assembly = assemble(tables.routines, tables.none, tables.zero)
    addresses = ([label.address for label in labels] for labels in (examples, entries))
    return Program(tables, assembly, start.address, scores.address, appraisals.address if appraisals else 0, *addresses)


def _write_game(tables: Tables) -> Label:
    scope = Scope.of_new_routine(tables, is_main=True)
    sections = tables.script.sections
    with scope.until() as end:
        scope = scope.leading(game=end)
        for name in ("setup", "play"):
            if sections.get(name):
                scope.emit(Op.TELL, tables.none, tables.zero, remark="# Setup" if name == "setup" else "# Play")
                steps.block(scope.but(in_setup=name == "setup"), sections[name])
    events.at_moment(scope.leading(game=None), "game end")
    scope.emit(Op.HALT)
    return scope.routine.entry


def _write_example(tables: Tables, number: int) -> Label:
    """It is seat 1's turn, and "they" are seat 2."""
    example = tables.script.examples[number]
    scope = Scope.of_new_routine(tables, is_main=True, in_example=True, in_turn=True)
    you = scope.copy(tables.zero)
    scope = scope.as_player(you).saying(they=scope.copy(tables.one if example.players > 1 else tables.none))
    scope.emit(Op.BEGIN_TURN, you)
    expects = [at for at, step in enumerate(example.steps) if step.tree is not None and kind_of(step.tree) == "expect"]
    starts = [at for at in expects if at - 1 not in expects]
    with scope.until() as end:
        for first, stop in pairwise([0, *starts, len(example.steps)]):
            with scope.until() as onward:  # so that what ends the turn or the game can still be checked
                steps.sequence(
                    scope.leading(block=end, turn=onward, round=onward, game=onward), example.steps[first:stop]
                )
    scope.emit(Op.HALT)
    return scope.routine.entry
