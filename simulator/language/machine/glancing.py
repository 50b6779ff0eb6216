"""What a seat knows, as a learned bot's inputs. It is far quicker than a whole view, and seats count from the mover."""

from typing import Annotated

from simulator.kit import NONE, Array, Long, Record, accumulate, clear, inline_rule, rule, scratch
from simulator.kit.events import MAX_SEATS
from simulator.kit.sets import has, lowest, members, size
from simulator.kit.sights import (
    MAX_INPUTS,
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
from simulator.language.machine.bits import bits_below, word_of
from simulator.language.machine.cues import HIGHER, LOWER, MAX_APPRAISALS, MAX_TRAITS, NEXT_TO, CellCue, CellIs, Traits
from simulator.language.machine.dice import notice_dice, notice_die
from simulator.language.machine.memory import is_kept_up, knows_card
from simulator.language.machine.records import BITS, FACE, IMAGINED, Content, Glimpse, Machine, Option, State

_PLAYERS, _SEAT, _ASKED, _RECENT, _SIZE, _LEAD = map(key_of, ("players", "seat", "asked", "recent", "size", "lead"))
_OWNED, _UNSEEN, _KNOWN, _TOP, _BOTTOM = map(key_of, ("owned", "unseen", "known", "top", "bottom"))
_COPIES, _RANK, _RUN, _NUMBER, _SECOND = map(key_of, ("copies", "rank", "run", "number", "second"))
_TARGET, _SUIT, _PILE, _SIGN = map(key_of, ("target", "suit", "pile on offer", "sign"))
_SOURCE = key_of("source")
_MOST_RANKED = 3
_DEEPEST_KNOWN = 4


class _Holdings(Record):
    seats: Annotated[Array[Traits], MAX_SEATS]


@inline_rule
def _notice_if(sight: Sight, key: int, is_so: bool) -> None:
    """Otherwise it writes zeros after the last input, which is quicker than a test that cannot be foreseen."""
    end = sight.size
    if end < MAX_INPUTS:
        sight.keys[end] = key if is_so else 0
        sight.values[end] = is_so
        sight.size = end + is_so


@inline_rule
def _notice_traits(sight: Sight, content: Content, key: int, totals: Array[int]) -> None:
    """Those that are 0 are written and then overwritten, which is quicker than a test that cannot be foreseen."""
    end = sight.size
    if end + MAX_TRAITS < MAX_INPUTS:
        for trait in range(content.cues.traits):
            sight.keys[end] = join(key, content.cues.trait_keys[trait])
            sight.values[end] = totals[trait]
            end += totals[trait] != 0
        sight.keys[end] = 0
        sight.size = end


@inline_rule
def _notice_kind(sight: Sight, content: Content, key: int, kind: int, copies: int, traits: Traits) -> None:
    notice_number(sight, join(key, content.cues.kinds[kind].key), copies)
    accumulate(traits.totals, content.cues.kinds[kind].traits, copies)


@rule
def _notice_cards(sight: Sight, content: Content, key: int, sets: Array[Long], cards: int, traits: Traits) -> None:
    """How many of each kind there are, and the totals of their tags and numbers, which are left in `traits`."""
    clear(traits)
    if not content.cues.has_twins:
        for word in range(content.words):
            for bit in members(sets[cards + word]):
                _notice_kind(sight, content, key, content.kind_of[word * BITS + bit], 1, traits)
        _notice_traits(sight, content, key, traits.totals)
        return
    kind = NONE
    copies = 0
    for word in range(content.words):
        left = sets[cards + word]
        while left:
            found = content.kind_of[word * BITS + lowest(left)]
            if found != kind and copies:
                _notice_kind(sight, content, key, kind, copies, traits)
                copies = 0
            kind = found
            alike = bits_below(content.first_copy[kind + 1] - word * BITS)
            copies += size(left & alike)
            left &= ~alike
    if copies:
        _notice_kind(sight, content, key, kind, copies, traits)
        _notice_traits(sight, content, key, traits.totals)


@inline_rule
def _notice_marks(sight: Sight, machine: Machine, content: Content, key: int, card: int) -> None:
    for mark in range(content.marks_used):
        value = machine.marks[card * content.marks_used + mark]
        if value and content.cues.mark_keys[mark]:
            marked = join(key, content.cues.mark_keys[mark])
            notice(sight, join(marked, value if content.has_dice and mark == FACE else band_of(value)))
            notice(sight, join(marked, content.cues.kinds[content.kind_of[card]].key))


@rule
def _notice_card(sight: Sight, content: Content, key: int, kind: int) -> None:
    notice(sight, join(key, content.cues.kinds[kind].key))
    _notice_traits(sight, content, key, content.cues.kinds[kind].traits)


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
        _notice_card(game.table.sight, content, key, content.kind_of[card])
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
        notice(sight, join(join(key, _SIZE), band_of(pile.size)))
        if not is_seen and rules.ordered and is_kept_up(machine, content):
            _notice_known_top(game, content, seat, join(join(key, _KNOWN), _TOP), pile.top)
        is_counted_elsewhere = rules.owner != NONE and content.cues.refills_another[number]
        if not is_seen or (is_counted_elsewhere and _knows_holdings(machine, content, rules.owner)):
            continue
        _notice_cards(sight, content, key, machine.sets, number * words, traits)
        if content.cues.has_marks:
            for word in range(words):
                for bit in members(machine.sets[number * words + word]):
                    _notice_marks(sight, machine, content, key, word * BITS + bit)
        if content.has_dice:
            notice_dice(sight, machine, content, key, number)
        if rules.ordered:
            _notice_card(sight, content, join(key, _BOTTOM), content.kind_of[pile.bottom])
            _notice_card(sight, content, join(key, _TOP), content.kind_of[pile.top])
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
            _notice_cards(sight, content, key, glimpse.sets, owner * content.words, holdings.seats[owner])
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


@inline_rule
def _known_pile(game: State, content: Content, seat: int, lot: int) -> int:
    """The pile that a seat knows some cards to be in, or `NONE`."""
    layers = game.hidden.memories[seat].layers[lot]
    return content.cues.pile_of_layer[lowest(layers)] if size(layers) == 1 else NONE


@rule
def _notice_known(game: State, content: Content, seat: int, key: int, holder: int) -> None:
    """The hidden cards whose place is known: one player's or, with `NONE`, everyone's."""
    memory = game.hidden.memories[seat]
    for kind in range(content.kinds):
        for lot in range(content.first_copy[kind], content.first_copy[kind] + memory.lots[kind]):
            pile = _known_pile(game, content, seat, lot)
            owner = NONE if pile == NONE else content.piles[pile].owner
            if owner == NONE:
                continue
            where = join(key, content.cues.pile_keys[pile])
            if holder == NONE:
                where = join(where, counted_from(seat, owner, content.players))
            elif holder != owner:
                continue
            notice(game.table.sight, join(where, content.cues.kinds[kind].key), memory.copies[lot])


@inline_rule
def _copies_among(glimpse: Glimpse, content: Content, cards: int, kind: int) -> int:
    first = content.first_copy[kind]
    end = content.first_copy[kind + 1]
    found = 0
    for word in range(word_of(first), word_of(end - 1) + 1):
        found += size(glimpse.sets[cards + word] & bits_below(end - word * BITS) & ~bits_below(first - word * BITS))
    return found


@inline_rule
def _ranked_among(glimpse: Glimpse, content: Content, cards: int, kind: int, way: int) -> int:
    ranked = (3 * kind + way) * content.words
    found = size(glimpse.sets[cards] & content.cues.rankings[ranked])
    for word in range(1, content.words):
        found += size(glimpse.sets[cards + word] & content.cues.rankings[ranked + word])
    return min(found, _MOST_RANKED)


@rule
def _notice_suit(sight: Sight, glimpse: Glimpse, content: Content, key: int, cards: int, kind: int) -> None:
    """What the ranks above and below it in its suit add up to."""
    for way in range(LOWER + 1):
        total = 0
        for word in range(content.words):
            for bit in members(
                glimpse.sets[cards + word] & content.cues.rankings[(3 * kind + way) * content.words + word]
            ):
                total += content.cues.kinds[content.kind_of[word * BITS + bit]].rank
        notice_number(sight, join(join(key, _SUIT), way), total)


@inline_rule
def _set_against_groups(game: State, content: Content, verb: int, kind: int) -> None:
    """How many like it, above it and below it there are in the seat's own piles, on the table, and out of sight."""
    sight = game.table.sight
    glimpse = game.hidden.glimpse
    for number in range(glimpse.size):
        group = glimpse.groups[number]
        key = join(verb, group.key)
        if content.cues.has_twins:
            copies = _copies_among(glimpse, content, group.cards, kind)
            if copies:
                which = content.cues.kinds[kind].key if group.is_own else _COPIES
                notice(sight, join(join(key, which), band_of(copies)))
        if content.cues.has_rankings:
            higher = _ranked_among(glimpse, content, group.cards, kind, HIGHER)
            lower = _ranked_among(glimpse, content, group.cards, kind, LOWER)
            notice(sight, join(join(key, _RANK), higher * (_MOST_RANKED + 1) + lower))
            if content.cues.totals_suits:
                _notice_suit(sight, glimpse, content, key, group.cards, kind)
            if group.is_own:
                beside = _ranked_among(glimpse, content, group.cards, kind, NEXT_TO)
                _notice_if(sight, join(join(key, _RUN), beside), beside > 0)


@inline_rule
def _word_in(game: State, cue: CellCue, seat: int) -> int:
    return game.hidden.machine.cells[cue.cell + (seat if cue.holds == CellIs.WORD_OF_EACH else 0)]


@rule
def _notice_trumps(game: State, content: Content, seat: int) -> None:
    """For each counter that holds a word, the cards with that word in each group: how many, and their ranks."""
    sight = game.table.sight
    glimpse = game.hidden.glimpse
    for number in range(content.cues.cells_used):
        cue = content.cues.cells[number]
        if not cue.fits_cards:
            continue
        fitting = _word_in(game, cue, seat) * content.words
        for place in range(1, glimpse.size):
            group = glimpse.groups[place]
            key = join(cue.key, group.key)
            cards = 0
            for word in range(content.words):
                for bit in members(glimpse.sets[group.cards + word] & content.fixed_sets[fitting + word]):
                    cards += 1
                    notice(sight, join(join(key, _RANK), content.cues.kinds[content.kind_of[word * BITS + bit]].rank))
            notice(sight, join(key, band_of(cards)))


@rule
def _as_a_trump(game: State, content: Content, seat: int, verb: int, kind: int) -> int:
    """A key for the verb, together with each counter whose word this card has."""
    card = content.first_copy[kind]
    key = verb
    for number in range(content.cues.cells_used):
        cue = content.cues.cells[number]
        if cue.fits_cards:
            fitting = content.fixed_sets[_word_in(game, cue, seat) * content.words + word_of(card)]
            if has(fitting, card % BITS):
                key = join(key, cue.key)
    return key


@rule
def _notice_holders(game: State, content: Content, seat: int, verb: int, kind: int) -> None:
    """Whether a card like it is known to be with the player who was last chosen, or with another."""
    first = content.first_copy[kind]
    for lot in range(first, first + game.hidden.memories[seat].lots[kind]):
        pile = _known_pile(game, content, seat, lot)
        if pile != NONE and content.piles[pile].owner != NONE:
            is_target = content.piles[pile].owner == game.table.recent[0].target
            notice(game.table.sight, join(join(join(verb, _KNOWN), content.cues.pile_keys[pile]), is_target))


@rule
def _notice_target(game: State, content: Content, seat: int, key: int, target: int) -> None:
    machine = game.hidden.machine
    sight = game.table.sight
    notice(sight, join(key, counted_from(seat, target, content.players)))
    for number in range(content.cues.cells_used):
        cue = content.cues.cells[number]
        if cue.holds == CellIs.NUMBER_OF_EACH and has(content.cells[cue.cell + target].seen_by, seat):
            notice_number(sight, join(key, cue.key), machine.cells[cue.cell + target])
    if is_kept_up(game.hidden.machine, content):
        _notice_known(game, content, seat, join(key, _KNOWN), target)


@rule
def _notice_pile_on_offer(game: State, content: Content, key: int, pile: int) -> None:
    machine = game.hidden.machine
    notice(game.table.sight, join(join(key, _SIZE), band_of(machine.piles[pile].size)))
    _notice_cards(game.table.sight, content, key, machine.sets, pile * content.words, scratch(Traits))


@rule
def _notice_source(game: State, content: Content, seat: int, verb: int, pile: int) -> None:
    rules = content.piles[pile]
    if has(rules.seen_by, seat):
        whose = NONE if rules.owner == NONE else counted_from(seat, rules.owner, content.players)
        notice(game.table.sight, join(join(join(verb, _SOURCE), content.cues.pile_keys[pile]), whose))


@inline_rule
def _notice_option(game: State, content: Content, seat: int, option: Option, card: int) -> None:
    machine = game.hidden.machine
    sight = game.table.sight
    site = content.cues.sites[option.site]
    notice(sight, site.key)
    if site.pile != NONE and has(content.piles[site.pile].seen_by, seat):
        _notice_pile_on_offer(game, content, join(site.verb, _PILE), site.pile)
    if option.kind != NONE:
        _notice_card(sight, content, site.verb, option.kind)
        if site.has_sources and card != NONE:
            _notice_source(game, content, seat, site.verb, machine.pile_of[card])
        verb = site.verb
        if content.cues.has_trumps:
            verb = _as_a_trump(game, content, seat, verb, option.kind)
            notice(sight, join(join(verb, _RANK), content.cues.kinds[option.kind].rank))
            notice(sight, join(verb, _RANK), content.cues.kinds[option.kind].rank)
        _set_against_groups(game, content, verb, option.kind)
        if is_kept_up(game.hidden.machine, content):
            _notice_holders(game, content, seat, site.verb, option.kind)
        if content.cues.has_marks and card != NONE and has(content.piles[machine.pile_of[card]].seen_by, seat):
            _notice_marks(sight, machine, content, site.verb, card)
            if option.kind >= content.rated:
                notice_die(sight, machine, content, site.verb, card)
    elif site.offers_seats:
        _notice_target(game, content, seat, join(site.key, _TARGET), option.number)
    elif site.offers_numbers:
        number = join(site.key, _NUMBER)
        notice(sight, number, option.number)
        notice(sight, join(number, option.number))
        if option.second:
            notice(sight, join(join(site.key, _SECOND), option.second))
            notice(sight, join(join(number, option.number), option.second))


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
    _notice_if(sight, join(_SEAT, seat), content.cues.has_turns)
    notice(sight, join(_ASKED, content.cues.sites[table.options[0].site].key))
    for age in range(len(table.recent)):
        recent = table.recent[age]
        if recent.seat != NONE:
            key = join(join(_RECENT, age), content.cues.sites[recent.site].key)
            notice(sight, join(key, counted_from(seat, recent.seat, content.players)))
            if recent.target != NONE:
                notice(sight, join(join(key, _TARGET), counted_from(seat, recent.target, content.players)))
    _notice_counters(sight, game.hidden.machine, content, seat)
    _notice_piles(game, content, seat)
    if content.cues.has_own_secrets and game.hidden.machine.traded_unseen != (1 << content.players) - 1:
        _notice_holdings(game, content, seat)
    if content.cues.has_trumps:
        _notice_trumps(game, content, seat)
    if is_kept_up(game.hidden.machine, content):
        _notice_known(game, content, seat, _KNOWN, NONE)
    if content.cues.appraisals[0]:
        _notice_appraisals(game, content, content.cues.appraisals, 0)
    table.most_inputs = max(table.most_inputs, sight.size)
    end_position(sight)
    outcomes = game.hidden.foresight.sight
    for place in range(table.size):
        _notice_option(game, content, seat, table.options[place], game.hidden.machine.offered[place])
        appraisals = content.cues.sites[table.options[place].site].appraisals
        if appraisals[0]:
            _notice_appraisals(game, content, appraisals, place + 1)
        if outcomes.size:
            for entry in range(outcomes.ends[place], outcomes.ends[place + 1]):
                notice(sight, outcomes.keys[entry], outcomes.values[entry])
        end_move(sight, place)
    outcomes.size = 0
