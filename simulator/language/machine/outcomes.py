"""What a learned bot is shown of each option's outcome: how the position differs once it has been played out."""

from typing import Annotated

from simulator.kit import NONE, Array, Record, Short, accumulate, clear, inline_rule, rule, scratch
from simulator.kit.sets import has, members
from simulator.kit.sights import Sight, band_of, end_move, end_position, join, key_of, notice
from simulator.kit.spans import copy_first
from simulator.language.machine.cues import MAX_APPRAISALS, CellIs, Traits
from simulator.language.machine.foreseeing import ASKED, DONE, NEW_TURN, begin, play_out, take_back, work_out
from simulator.language.machine.merits import is_first
from simulator.language.machine.records import BITS, IMAGINED, WINNERS, Content, State

_AFTER, _HALT, _OPTIONS, _WINS = map(key_of, ("afterwards", "halt", "options afterwards", "wins at once"))
_SIGN, _SIZE = map(key_of, ("sign", "size"))
_NOBODY, _ITSELF, _ALLY, _RIVAL = range(4)
_MOST_STEPS = 600  # for one option
_MOST_STEPS_IN_ALL = 3_000


class _Figures(Record):
    values: Annotated[Array[Short], MAX_APPRAISALS]


@inline_rule
def _who(content: Content, seat: int, other: int) -> int:
    if other == NONE:
        return _NOBODY
    if other == seat:
        return _ITSELF
    return _ALLY if content.teams[other] == content.teams[seat] else _RIVAL


@inline_rule
def _notice_change(sight: Sight, key: int, change: int) -> None:
    if change:
        notice(sight, key, change)
        notice(sight, join(join(key, _SIGN), change > 0))


@rule
def _notice_cell(game: State, content: Content, seat: int, key: int, cell: int, holds: int) -> None:
    sight = game.hidden.foresight.sight
    old = game.hidden.foresight.machine.cells[cell]
    new = game.hidden.machine.cells[cell]
    if holds == CellIs.NUMBER or holds == CellIs.NUMBER_OF_EACH:
        _notice_change(sight, key, new - old)
        notice(sight, join(key, band_of(new)))
    elif holds == CellIs.SEAT:
        notice(sight, join(key, _who(content, seat, new)))
    elif holds == CellIs.SEATS:
        for other in members(new & ~old):
            notice(sight, join(key, _who(content, seat, other)))
    else:
        notice(sight, join(key, new))


@inline_rule
def _notice_counters(game: State, content: Content, seat: int) -> None:
    before = game.hidden.foresight.machine
    for number in range(content.cues.cells_used):
        cue = content.cues.cells[number]
        is_each = cue.holds >= CellIs.NUMBER_OF_EACH
        for other in range(content.players if is_each else 1):
            cell = cue.cell + other
            if game.hidden.machine.cells[cell] != before.cells[cell] and has(content.cells[cell].seen_by, seat):
                key = join(join(_AFTER, cue.key), _who(content, seat, other if is_each else NONE))
                _notice_cell(game, content, seat, key, cell, cue.holds)


@rule
def _notice_holdings(game: State, content: Content, key: int, pile: int, traits: Traits) -> None:
    """The tags and numbers that a player's pile gains, less those that it loses, of the cards that are known."""
    kept = game.hidden.foresight
    clear(traits)
    for word in range(content.words):
        old = kept.machine.sets[pile * content.words + word]
        new = game.hidden.machine.sets[pile * content.words + word]
        for bit in members((old ^ new) & ~kept.unknown[word]):
            kind = content.cues.kinds[content.kind_of[word * BITS + bit]]
            accumulate(traits.totals, kind.traits, 1 if has(new, bit) else -1)
            if has(new, bit):
                notice(game.hidden.foresight.sight, join(key, kind.key))
    for trait in range(content.cues.traits):
        if traits.totals[trait]:
            notice(game.hidden.foresight.sight, join(key, content.cues.trait_keys[trait]), traits.totals[trait])


@inline_rule
def _notice_piles(game: State, content: Content, seat: int) -> None:
    machine = game.hidden.machine
    kept = game.hidden.foresight
    traits = scratch(Traits)
    for pile in range(content.piles_used):
        moved = 0
        for word in range(content.words):
            at = pile * content.words + word
            moved |= (machine.sets[at] ^ kept.machine.sets[at]) & ~kept.unknown[word]
        change = machine.piles[pile].size - kept.machine.piles[pile].size
        if (moved or change) and content.cues.pile_keys[pile]:
            owner = content.piles[pile].owner
            key = join(join(_AFTER, content.cues.pile_keys[pile]), _who(content, seat, owner))
            _notice_change(game.hidden.foresight.sight, join(key, _SIZE), change)
            if moved and owner != NONE:
                _notice_holdings(game, content, key, pile, traits)


@inline_rule
def _notice_halt(game: State, content: Content, seat: int, halt: int) -> None:
    sight = game.hidden.foresight.sight
    key = join(_HALT, halt)
    who = _who(content, seat, game.hidden.machine.seat)
    if halt == NEW_TURN:
        key = join(key, who)
    elif halt == ASKED:
        key = join(join(key, who), content.cues.sites[game.table.options[0].site].key)
        notice(sight, join(join(key, _OPTIONS), band_of(game.table.size)))
    notice(sight, key)


@rule
def _notice_appraisals(game: State, content: Content, seat: int, most_steps: int) -> None:
    figures = game.hidden.appraisals[0]
    before = scratch(_Figures).values
    copy_first(before, figures, MAX_APPRAISALS)
    if work_out(game, content, seat, content.cues.appraising, most_steps):
        for which in range(MAX_APPRAISALS):
            if content.cues.appraisals[which] and figures[which] != before[which]:
                key = join(_AFTER, content.cues.appraisals[which])
                _notice_change(game.hidden.foresight.sight, key, figures[which] - before[which])
                notice(game.hidden.foresight.sight, join(key, band_of(figures[which])))
    copy_first(figures, before, MAX_APPRAISALS)


@rule
def _notice_outcome(game: State, content: Content, seat: int, place: int) -> None:
    most_steps = min(_MOST_STEPS, _MOST_STEPS_IN_ALL // game.table.size)
    halt = play_out(game, content, seat, place, most_steps)
    _notice_halt(game, content, seat, halt)
    _notice_counters(game, content, seat)
    _notice_piles(game, content, seat)
    if halt != DONE:
        if content.cues.appraising and not game.hidden.machine.cells[IMAGINED]:
            _notice_appraisals(game, content, seat, most_steps)
    elif game.hidden.machine.cells[WINNERS] or work_out(game, content, seat, content.scoring, _MOST_STEPS_IN_ALL):
        notice(game.hidden.foresight.sight, join(_WINS, is_first(game.hidden.machine, content, seat)))
    take_back(game, content)


@rule
def foresee(game: State, content: Content, seat: int) -> None:
    """Fill in `foresight.sight`, which the next glance adds to each move's inputs."""
    sight = game.hidden.foresight.sight
    sight.size = 0
    end_position(sight)
    has_begun = False
    for place in range(game.table.size):
        if content.cues.sites[game.table.options[place].site].is_played_out:
            if not has_begun:
                begin(game, content, seat)
            has_begun = True
            _notice_outcome(game, content, seat, place)
        end_move(sight, place)
