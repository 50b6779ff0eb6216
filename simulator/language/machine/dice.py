"""What a learned bot is shown of a pile's dice: the sets and runs among those that it has not picked to roll."""

from typing import Annotated

from simulator.kit import Array, Record, Short, clear, inline_rule, rule, scratch
from simulator.kit.sets import members, size
from simulator.kit.sights import Sight, join, key_of, notice
from simulator.language.machine.records import BITS, FACE, Content, Machine

_FACES = 32  # any more share their places
_FEW_FACES = 1 << 9  # as a set. With no more than these, each set of faces is an input of its own
_ALIKE, _PATTERN, _SHOWN, _RUN, _PICKED = map(key_of, ("alike", "pattern", "faces shown", "run of faces", "picked"))


class _Kept(Record):
    showing: Annotated[Array[Short], _FACES]
    faces: int  # as a set
    largest: int  # of the sets of one face
    picked: int


@inline_rule
def _face_of(machine: Machine, content: Content, die: int) -> int:
    return machine.marks[die * content.marks_used + FACE] & (_FACES - 1)


@rule
def _count(machine: Machine, content: Content, pile: int, kept: _Kept) -> None:
    clear(kept)
    mark = content.cues.picked_mark
    for word in range(content.words):
        for bit in members(machine.sets[pile * content.words + word]):
            die = word * BITS + bit
            if content.kind_of[die] < content.rated:
                continue
            if mark != FACE and machine.marks[die * content.marks_used + mark]:
                kept.picked += 1
                continue
            face = _face_of(machine, content, die)
            kept.showing[face] += 1
            kept.faces |= 1 << face
            kept.largest = max(kept.largest, kept.showing[face])


@inline_rule
def _longest_run(faces: int) -> int:
    length = 0
    while faces:
        faces &= faces >> 1
        length += 1
    return length


@rule
def notice_dice(sight: Sight, machine: Machine, content: Content, key: int, pile: int) -> None:
    kept = scratch(_Kept)
    _count(machine, content, pile, kept)
    if kept.picked:
        notice(sight, join(join(key, _PICKED), kept.picked))
    if not kept.faces:
        return
    for face in members(kept.faces):
        notice(sight, join(join(join(key, _ALIKE), face), kept.showing[face]))
    notice(sight, join(join(join(key, _PATTERN), kept.largest), size(kept.faces)))
    notice(sight, join(join(key, _RUN), _longest_run(kept.faces)))
    if kept.faces < _FEW_FACES:
        notice(sight, join(join(key, _SHOWN), kept.faces))


@rule
def notice_die(sight: Sight, machine: Machine, content: Content, verb: int, die: int) -> None:
    """What the rest would lose by it."""
    kept = scratch(_Kept)
    _count(machine, content, machine.pile_of[die], kept)
    face = _face_of(machine, content, die)
    alike = kept.showing[face]
    others = kept.faces if alike > 1 else kept.faces & ~(1 << face)
    notice(sight, join(join(join(verb, _ALIKE), face), alike))
    notice(sight, join(join(join(verb, _PATTERN), kept.largest), alike))
    notice(sight, join(join(join(verb, _RUN), _longest_run(kept.faces)), _longest_run(others)))
