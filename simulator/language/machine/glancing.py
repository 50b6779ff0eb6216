"""What a seat knows, as a learned bot's inputs. It is far quicker than a whole view, and seats count from the mover."""

from typing import Annotated

from simulator.kit import NONE, Array, Long, Record, inline_rule, rule, scratch
from simulator.kit.events import MAX_SEATS
from simulator.kit.sets import has, members
from simulator.kit.sights import (
    Sight,
    band_of,
    counted_from,
    end_move,
    end_position,
    join,
    key_of,
    notice,
    notice_number,
)
from simulator.kit.spans import clear_first
from simulator.language.machine.bits import bit_of, word_of
from simulator.language.machine.cues import MAX_APPRAISALS, CellIs, Traits
from simulator.language.machine.dice import notice_dice
from simulator.language.machine.memory import is_kept_up, knows_card
from simulator.language.machine.noticing import (
    KNOWN,
    SIZE,
    TARGET,
    notice_card,
    notice_cards,
    notice_cards_with,
    notice_if,
    notice_known,
    notice_marks,
    word_in,
)
from simulator.language.machine.option_inputs import notice_option
from simulator.language.machine.records import BITS, IMAGINED, Content, Glimpse, Machine, State

_PLAYERS, _SEAT, _ASKED, _RECENT, _LEAD = map(key_of, ("players", "seat", "asked", "recent", "lead"))
_OWNED, _UNSEEN, _TOP, _BOTTOM, _SIGN = map(key_of, ("owned", "unseen", "top", "bottom", "sign"))
_DEEPEST_KNOWN = 4


class _Holdings(Record):
    seats: Annotated[Array[Traits], MAX_SEATS]


@inline_rule
def _keep_in_mind(glimpse: Glimpse, key: int, cards: int, is_own: bool) -> None:
    """Each option's card will be set against these cards of `glimpse.sets`."""
    if glimpse.size < len(glimpse.groups):
        group = glimpse.groups[glimpse.size]
        group.key = key
        group.cards = cards
        group.is_own = is_own
        glimpse.size += 1


@inline_rule
def _knows_holdings(machine: Machine, content: Content, owner: int) -> bool:
    """All can tell which cards a player has, if none has ever come or gone unseen."""
    return content.cues.has_own_secrets and not has(machine.traded_unseen, owner)


@rule
def _notice_known_top(game: State, content: Content, seat: int, key: int, card: int) -> None:
    """And the next few, for as long as they are known too."""
    for depth in range(_DEEPEST_KNOWN):
        if card == NONE or not knows_card(game.hidden, content, card, seat):
            return
        notice(game.table.sight, key)
        notice_card(game.table.sight, content, key, content.kind_of[card])
        card = game.hidden.machine.below[card]
        key = join(key, depth)


@rule
def _notice_piles(game: State, content: Content, seat: int) -> None:
    """Also gathers each seat's cards in `glimpse.sets`, then those that this seat cannot see, and then its groups."""
    machine = game.hidden.machine
    sight = game.table.sight
    glimpse = game.hidden.glimpse
    words = content.words
    unseen = content.players * words
    traits = scratch(Traits)
    for word in range(unseen + words):
        glimpse.sets[word] = 0
    clear_first(glimpse.tops, words)
    glimpse.size = 0
    _keep_in_mind(glimpse, _UNSEEN, unseen, False)
    for number in range(content.piles_used):
        pile = machine.piles[number]
        if pile.size == 0:
            continue
        rules = content.piles[number]
        is_seen = has(rules.seen_by, seat)
        for word in range(words):
            if rules.owner != NONE:
                glimpse.sets[rules.owner * words + word] |= machine.sets[number * words + word]
            if not is_seen:
                glimpse.sets[unseen + word] |= machine.sets[number * words + word]
        key = content.cues.pile_keys[number]
        if key == 0:
            continue
        if rules.owner != NONE:
            key = join(key, counted_from(seat, rules.owner, content.players))
        notice(sight, join(join(key, SIZE), band_of(pile.size)))
        if not is_seen and rules.ordered and is_kept_up(machine, content):
            _notice_known_top(game, content, seat, join(join(key, KNOWN), _TOP), pile.top)
        is_counted_elsewhere = rules.owner != NONE and content.cues.refills_another[number]
        if not is_seen or (is_counted_elsewhere and _knows_holdings(machine, content, rules.owner)):
            continue
        notice_cards(sight, content, key, machine.sets, number * words, traits)
        if content.cues.has_marks:
            for word in range(words):
                for bit in members(machine.sets[number * words + word]):
                    notice_marks(sight, machine, content, key, word * BITS + bit)
        if content.has_dice:
            notice_dice(sight, machine, content, key, number)
        if rules.ordered:
            notice_card(sight, content, join(key, _BOTTOM), content.kind_of[pile.bottom])
            notice_card(sight, content, join(key, _TOP), content.kind_of[pile.top])
            glimpse.tops[word_of(pile.top)] |= bit_of(pile.top) * (rules.owner == NONE)
        if (rules.owner == NONE or rules.owner == seat) and glimpse.size < len(glimpse.groups) - 1:
            copy = unseen + glimpse.size * words
            for word in range(words):
                glimpse.sets[copy + word] = machine.sets[number * words + word]
            _keep_in_mind(glimpse, key, copy, rules.owner == seat)


@rule
def _notice_holdings(game: State, content: Content, seat: int) -> None:
    machine = game.hidden.machine
    sight = game.table.sight
    glimpse = game.hidden.glimpse
    holdings = scratch(_Holdings)
    for owner in range(content.players):
        if _knows_holdings(machine, content, owner):
            key = join(_OWNED, counted_from(seat, owner, content.players))
            notice_cards(sight, content, key, glimpse.sets, owner * content.words, holdings.seats[owner])
            if owner == seat:
                _keep_in_mind(glimpse, key, seat * content.words, True)
    if machine.traded_unseen or content.players == 1:
        return
    for trait in range(content.cues.tags, content.cues.traits):
        best = holdings.seats[1 if seat == 0 else 0].totals[trait]
        for rival in range(content.players):
            if rival != seat:
                best = max(best, holdings.seats[rival].totals[trait])
        notice_number(sight, join(_LEAD, content.cues.trait_keys[trait]), holdings.seats[seat].totals[trait] - best)


@inline_rule
def _notice_of_each(sight: Sight, machine: Machine, content: Content, seat: int, number: int) -> None:
    cue = content.cues.cells[number]
    best = NONE
    rivals = 0
    for other in range(content.players):
        if not has(content.cells[cue.cell + other].seen_by, seat):
            continue
        value = machine.cells[cue.cell + other]
        key = join(cue.key, counted_from(seat, other, content.players))
        if cue.holds == CellIs.NUMBER_OF_EACH:
            notice_number(sight, key, value)
        elif value:
            notice(sight, join(key, value))
        if other != seat:
            best = max(best, value) if rivals else value
            rivals += 1
    if rivals and cue.holds == CellIs.NUMBER_OF_EACH:
        notice_number(sight, join(cue.key, _LEAD), machine.cells[cue.cell + seat] - best)


@rule
def _notice_counters(sight: Sight, machine: Machine, content: Content, seat: int) -> None:
    for number in range(content.cues.cells_used):
        cue = content.cues.cells[number]
        value = machine.cells[cue.cell]
        if cue.holds >= CellIs.NUMBER_OF_EACH:
            _notice_of_each(sight, machine, content, seat, number)
        elif not has(content.cells[cue.cell].seen_by, seat):
            continue
        elif cue.holds == CellIs.NUMBER:
            notice_number(sight, cue.key, value)
        elif cue.holds == CellIs.WORD:
            notice(sight, join(cue.key, value))
        elif cue.holds == CellIs.SEATS:
            for other in members(value):
                notice(sight, join(cue.key, counted_from(seat, other, content.players)))
        elif value != NONE:
            notice(sight, join(cue.key, counted_from(seat, value, content.players)))


@rule
def _notice_trumps(game: State, content: Content, seat: int) -> None:
    """For each counter that holds a word."""
    for number in range(content.cues.cells_used):
        cue = content.cues.cells[number]
        if cue.fits_cards:
            notice_cards_with(game, content, cue.key, word_in(game, cue, seat))


@rule
def _notice_appraisals(game: State, content: Content, keys: Array[Long], place: int) -> None:
    """They are not worked out in an imagined game."""
    if game.hidden.machine.cells[IMAGINED]:
        return
    for which in range(MAX_APPRAISALS):
        if keys[which] == 0:
            return
        value = game.hidden.appraisals[place][which]
        if place and which >= content.cues.first_change:
            value -= game.hidden.appraisals[0][which - content.cues.first_change]
        notice(game.table.sight, join(keys[which], band_of(value)))
        if value:
            notice(game.table.sight, keys[which], value)
            notice(game.table.sight, join(join(keys[which], _SIGN), value > 0))


@rule
def glance(game: State, content: Content, seat: int) -> None:
    """Fill in the table's `sight`, with a move for each of its options."""
    table = game.table
    sight = table.sight
    table.most_inputs = max(table.most_inputs, sight.size)
    sight.size = 0
    notice(sight, join(_PLAYERS, content.players))
    notice_if(sight, join(_SEAT, seat), content.cues.has_turns)
    notice(sight, join(_ASKED, content.cues.sites[table.options[0].site].key))
    for age in range(len(table.recent)):
        recent = table.recent[age]
        if recent.seat != NONE:
            key = join(join(_RECENT, age), content.cues.sites[recent.site].key)
            notice(sight, join(key, counted_from(seat, recent.seat, content.players)))
            if recent.target != NONE:
                notice(sight, join(join(key, TARGET), counted_from(seat, recent.target, content.players)))
    _notice_counters(sight, game.hidden.machine, content, seat)
    _notice_piles(game, content, seat)
    if content.cues.has_own_secrets and game.hidden.machine.traded_unseen != (1 << content.players) - 1:
        _notice_holdings(game, content, seat)
    if content.cues.has_trumps:
        _notice_trumps(game, content, seat)
    if is_kept_up(game.hidden.machine, content):
        notice_known(game, content, seat, KNOWN, NONE)
    if content.cues.appraisals[0]:
        _notice_appraisals(game, content, content.cues.appraisals, 0)
    table.most_inputs = max(table.most_inputs, sight.size)
    end_position(sight)
    outcomes = game.hidden.foresight.sight
    for place in range(table.size):
        notice_option(game, content, seat, table.options[place], game.hidden.machine.offered[place])
        appraisals = content.cues.sites[table.options[place].site].appraisals
        if appraisals[0]:
            _notice_appraisals(game, content, appraisals, place + 1)
        if outcomes.size:
            for entry in range(outcomes.ends[place], outcomes.ends[place + 1]):
                notice(sight, outcomes.keys[entry], outcomes.values[entry])
        end_move(sight, place)
    outcomes.size = 0
