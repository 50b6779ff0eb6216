"""Running a designer's worked examples, such as "this hand scores 17"."""

from dataclasses import dataclass, field
from typing import Any

from simulator.kit import NONE, World
from simulator.kit.events import listener
from simulator.language.game import TextComponents
from simulator.language.machine import happenings
from simulator.language.machine.playing import fill_the_box
from simulator.language.machine.records import SCORES, Content, State
from simulator.language.machine.run import answer, run
from simulator.language.reading.script import Example
from simulator.language.reading.words import are_alike, spelling_of
from simulator.language.telling import Storyteller
from simulator.language.translation.steps import EXPECTED, FAILED

_MOST_DECISIONS = 200
_MOST_LISTED = 12


@dataclass
class Outcome:
    example: Example
    faults: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    met: int = 0  # of its expectations
    score: int = 0  # seat 1's, if that was asked for
    items: list[tuple[str, int]] = field(default_factory=list)


def run_example(components: TextComponents, number: int, then_score: bool = False) -> Outcome:
    """`components` must be of the game `for_checking`, at the example's player count.

    A choice with one option needs no answer, but may be given one. So an example that fails is tried both ways.
    """
    outcome = _run(components, number, then_score, forced_are_answered=True)
    if outcome.faults and outcome.example.answers:
        other = _run(components, number, then_score, forced_are_answered=False)
        return outcome if other.faults else other
    return outcome


def _run(components: TextComponents, number: int, then_score: bool, forced_are_answered: bool) -> Outcome:
    program = components.game.program
    assert program
    outcome = Outcome(components.game.script.examples[number])
    content: Content = components.content  # type: ignore[assignment]
    state, world = State(), World(players=components.players)
    teller = Storyteller(components, state)

    def hear(happening: str, at: int, first: int, second: int) -> None:
        step = program.assembly.steps[at]
        if happening == happenings.TOLD and step.remark == EXPECTED:
            outcome.met += 1
        elif happening == happenings.TOLD and step.remark.startswith(FAILED) and step.sentence:
            actual = step.remark.removeprefix(FAILED).format(number=second).strip()
            outcome.faults.append(
                f'{step.sentence.place}: "{step.sentence.text}" does not hold{f", as {actual}" if actual else ""}'
            )
        elif happening != happenings.TURN and (told := teller.hear(happening, at, first, second)):
            outcome.told[len(outcome.told) - told.grows :] = [told.text]
            if happening == happenings.SNAGGED:
                outcome.faults.append(program.tables.snags[first])

    token = listener.set(hear)
    try:
        fill_the_box(state, content, world)
        run(state, content, world, program.examples[number])
        _answer_all(outcome, teller, state, content, world, forced_are_answered)
        if then_score:
            run(state, content, world, program.scoring)
            outcome.score = state.hidden.machine.cells[SCORES]
            outcome.items = teller.itemise(0, outcome.score)
    finally:
        listener.reset(token)
    if not outcome.met and not outcome.faults:
        outcome.faults.append(
            f'{outcome.example.line.place}: no "expect" line was reached, so this example checks nothing'
        )
    return outcome


def _answer_all(
    outcome: Outcome, teller: Storyteller, state: State, content: Content, world: Any, forced_are_answered: bool
) -> None:
    """An answer is some words of just one option."""
    answers = list(outcome.example.answers)
    place = outcome.example.line.place
    for _ in range(_MOST_DECISIONS):
        seat = state.hidden.machine.seat
        if seat == NONE:
            break
        options = [teller.option(option) for option in range(state.table.size)]
        is_open = len(set(options)) > 1
        fitting = _fitting(answers[0], options) if answers and (is_open or forced_are_answered) else []
        if len(fitting) == 1:
            answers.pop(0)
        elif is_open:
            why = (
                f'"{answers[0]}" fits {len(fitting)} of these'
                if answers
                else 'it needs a line "answers: ..." to choose among these'
            )
            if answers and "," in answers[0]:
                why = f'part answers with ";", as {why}'
            outcome.faults.append(f"{place}: {why}: {'; '.join(options[:_MOST_LISTED])}")
            return
        choice = fitting[0] if len(fitting) == 1 else 0
        outcome.told.append(f"Seat {seat + 1} {teller.chosen(choice)}.")
        answer(state, content, world, seat, choice)
    if answers:
        outcome.faults.append(f'{place}: no choice came up for the answer "{answers[0]}"')


def _has_alike(option: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return any(are_alike(option[at : at + len(words)], words) for at in range(len(option)))


def _fitting(wanted: str, options: list[str]) -> list[int]:
    """Where it fits several, as "Maki" may, it means the one that says least besides."""
    words = spelling_of(wanted)
    if words in (("stop",), ("no",), ("decline",), ("pass",)):
        stops = [place for place, option in enumerate(options) if option.startswith(("declines", "stops"))]
        if stops:
            return stops
    spelt = {place: spelling_of(option) for place, option in enumerate(options) if not option.startswith("declines")}
    if words == ("yes",):
        return list(spelt)
    found = [
        place
        for place, theirs in spelt.items()
        if any(theirs[at : at + len(words)] == words for at in range(len(theirs)))
    ] or [place for place, theirs in spelt.items() if _has_alike(theirs, words)]
    shortest = min((len(spelt[place]) for place in found), default=0)
    found = [place for place in found if len(spelt[place]) == shortest]
    return found[:1] if len({spelt[place] for place in found}) == 1 else found
