"""Which choices have a sequel: in the same breath, the rules look at cards on the table and act on what they find.

Only those are played out for a learned bot. What the rest do is the same each time, and it learns that more cheaply.
A choice that names no card, but brings some from the table to a player, is a *haul*. It is played out to rate them.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import takewhile

from simulator.language.machine.instructions import ENDS_FLOW, OPERANDS, Op
from simulator.language.reading.names import Facing
from simulator.language.translation.code import Label, Step
from simulator.language.translation.program import Program
from simulator.language.translation.tables import SitePlan

_MOVES = (Op.MOVE, Op.MOVE_ALL)
_ACTS = (*_MOVES, Op.DRAW, Op.CHANGE, Op.HALT)
_FETCHES = (Op.PILE, Op.ALL_PILES, Op.END_CARD)  # of these, the second operand is a pile
_CHANCES = (Op.ROLL, Op.RANDOM, Op.ANY_CARD, Op.SHUFFLE, Op.PICK_ANY)
_BREAKS = (Op.ASK, Op.BEGIN_TURN, Op.NEXT_TRIAL, Op.UNSEAL, Op.AGAIN, *_CHANCES)
_SOON = 24  # instructions


class _Ahead(IntEnum):
    """What can lie ahead of an instruction. Each holds all that those before it do."""

    NOTHING = 0
    AN_ACT = 1
    A_LOOK_AND_AN_ACT = 2


def sites_with_sequels(program: Program) -> list[bool]:
    """Naming a suit or a player often leaves no choice of card, so for those the next choice is seen through."""
    sites = program.tables.sites
    ahead = {is_naming: _look_ahead(program, is_naming) for is_naming in set(map(_is_naming, sites))}
    return [ahead[_is_naming(site)][site.resume.address] == _Ahead.A_LOOK_AND_AN_ACT for site in sites]


def sites_with_hauls(program: Program) -> list[int]:
    """There are none unless a choice could be between two of them."""

    def hauls(site: SitePlan) -> bool:
        ahead = program.assembly.steps[site.resume.address :][:_SOON]
        sure = takewhile(lambda step: step.op not in (*_BREAKS, Op.OFFER, Op.OFFER_CARDS, *ENDS_FLOW), ahead)
        return any(step.op in _MOVES and id(step.sentence) in program.tables.hauls for step in sure)

    sites = program.tables.sites
    found = [at for at, site in enumerate(sites) if not site.has_cards and site.verb != "stop" and hauls(site)]
    is_a_choice = len({(sites[at].words, sites[at].pile) for at in found}) > 1
    return found if is_a_choice or any(re.search("{number}|{word}", sites[at].words) for at in found) else []


def _is_naming(site: SitePlan) -> bool:
    return "{word}" in site.words or "{seat}" in site.words


def _look_ahead(program: Program, through_choices: bool) -> list[_Ahead]:
    steps = program.assembly.steps
    face_up = {plan.first for plan in program.tables.piles.values() if plan.pile.facing is Facing.UP}
    leads_to = [list(_successors(program, at, through_choices)) for at in range(len(steps))]
    ahead = [_Ahead.NOTHING] * len(steps)
    is_settled = False
    while not is_settled:
        is_settled = True
        for at in reversed(range(1, len(steps))):
            found = max((ahead[later] for later in leads_to[at]), default=_Ahead.NOTHING)
            if steps[at].op in _ACTS:
                found = max(found, _Ahead.AN_ACT)
            elif found and _looks(steps[at], steps[at + 1 :][:1], face_up):
                found = _Ahead.A_LOOK_AND_AN_ACT
            is_settled = is_settled and found == ahead[at]
            ahead[at] = found
    return ahead


def _successors(program: Program, at: int, through_choices: bool) -> Iterator[int]:
    """Loops are not gone round, so the end of a turn leads nowhere."""
    step = program.assembly.steps[at]
    if step.op in _BREAKS:
        return
    yield from (operand for role, operand in zip(OPERANDS[step.op], step.operands, strict=True) if role == "j")
    if step.op == Op.CALL_TEXT:
        texts = program.tables.entries[step.operands[0] :][: len(program.tables.script.deck.kinds)]
        yield from (text.address for text in texts if isinstance(text, Label))
    if through_choices and step.op in (Op.OFFER, Op.OFFER_CARDS):
        yield program.tables.sites[step.operands[0]].resume.address
    if step.op not in ENDS_FLOW:
        yield at + 1


def _looks(step: Step, following: list[Step], face_up: set[int]) -> bool:
    """Fetching cards only to move them is not looking."""
    if step.op in _FETCHES:
        return step.operands[1] in face_up and not any(each.op in _MOVES for each in following)
    piles = [-1 - operand for role, operand in zip(OPERANDS[step.op], step.operands, strict=True) if role == "s"]
    return not face_up.isdisjoint(piles)
