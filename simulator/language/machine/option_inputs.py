"""One option as a learned bot's inputs: its card, player or number, set against what the seat can see."""

from simulator.kit import NONE, Array, Long, inline_rule, rule, scratch
from simulator.kit.sets import has, members, size
from simulator.kit.sights import (
    Sight,
    band_of,
    counted_from,
    join,
    key_of,
    notice,
    notice_number,
)
from simulator.language.machine.bits import bits_below, word_of
from simulator.language.machine.cues import HIGHER, LOWER, NEXT_TO, CellIs, Traits
from simulator.language.machine.dice import notice_die
from simulator.language.machine.memory import is_kept_up
from simulator.language.machine.noticing import (
    KNOWN,
    RANK,
    SIZE,
    TARGET,
    known_pile,
    notice_card,
    notice_cards,
    notice_cards_with,
    notice_if,
    notice_known,
    notice_marks,
    word_in,
)
from simulator.language.machine.records import BITS, Content, Glimpse, Option, State

_COPIES, _RUN, _NUMBER, _SECOND, _SUIT = map(key_of, ("copies", "run", "number", "second", "suit"))
_PILE, _SOURCE, _WORD = map(key_of, ("pile on offer", "source", "word on offer"))
_KIN, _KIN_TOTAL = map(key_of, ("kin", "total of kin"))
_MOST_RANKED = 3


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
def _notice_kin(sight: Sight, content: Content, key: int, sets: Array[Long], cards: int, kind: int) -> None:
    """How many of some cards are its kin, and what they add up to."""
    many = total = 0
    for word in range(content.words):
        for bit in members(sets[cards + word] & content.cues.kindred[kind * content.words + word]):
            many += 1
            total += content.cues.kinds[content.kind_of[word * BITS + bit]].size
    notice_number(sight, join(key, _KIN), many)
    notice_number(sight, join(key, _KIN_TOTAL), total)


@rule
def _set_among_kin(game: State, content: Content, verb: int, kind: int) -> None:
    glimpse = game.hidden.glimpse
    for number in range(glimpse.size):
        group = glimpse.groups[number]
        if group.is_own or number == 0:
            _notice_kin(game.table.sight, content, join(verb, group.key), glimpse.sets, group.cards, kind)
    _notice_kin(game.table.sight, content, verb, glimpse.tops, 0, kind)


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
            notice(sight, join(join(key, RANK), higher * (_MOST_RANKED + 1) + lower))
            if content.cues.totals_suits:
                _notice_suit(sight, glimpse, content, key, group.cards, kind)
            if group.is_own:
                beside = _ranked_among(glimpse, content, group.cards, kind, NEXT_TO)
                notice_if(sight, join(join(key, _RUN), beside), beside > 0)


@rule
def _as_a_trump(game: State, content: Content, seat: int, verb: int, kind: int) -> int:
    """A key for the verb, together with each counter whose word this card has."""
    card = content.first_copy[kind]
    key = verb
    for number in range(content.cues.cells_used):
        cue = content.cues.cells[number]
        if cue.fits_cards:
            fitting = content.fixed_sets[word_in(game, cue, seat) * content.words + word_of(card)]
            if has(fitting, card % BITS):
                key = join(key, cue.key)
    return key


@rule
def _notice_holders(game: State, content: Content, seat: int, verb: int, kind: int) -> None:
    """Whether a card like it is known to be with the player who was last chosen, or with another."""
    first = content.first_copy[kind]
    for lot in range(first, first + game.hidden.memories[seat].lots[kind]):
        pile = known_pile(game, content, seat, lot)
        if pile != NONE and content.piles[pile].owner != NONE:
            is_target = content.piles[pile].owner == game.table.recent[0].target
            notice(game.table.sight, join(join(join(verb, KNOWN), content.cues.pile_keys[pile]), is_target))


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
        notice_known(game, content, seat, join(key, KNOWN), target)


@rule
def _notice_pile_on_offer(game: State, content: Content, key: int, pile: int) -> None:
    machine = game.hidden.machine
    notice(game.table.sight, join(join(key, SIZE), band_of(machine.piles[pile].size)))
    notice_cards(game.table.sight, content, key, machine.sets, pile * content.words, scratch(Traits))


@rule
def _notice_source(game: State, content: Content, seat: int, verb: int, pile: int) -> None:
    rules = content.piles[pile]
    if has(rules.seen_by, seat):
        whose = NONE if rules.owner == NONE else counted_from(seat, rules.owner, content.players)
        notice(game.table.sight, join(join(join(verb, _SOURCE), content.cues.pile_keys[pile]), whose))


@inline_rule
def notice_option(game: State, content: Content, seat: int, option: Option, card: int) -> None:
    machine = game.hidden.machine
    sight = game.table.sight
    site = content.cues.sites[option.site]
    notice(sight, site.key)
    if site.pile != NONE and has(content.piles[site.pile].seen_by, seat):
        _notice_pile_on_offer(game, content, join(site.verb, _PILE), site.pile)
    if option.kind != NONE:
        notice_card(sight, content, site.verb, option.kind)
        if site.has_sources and card != NONE:
            _notice_source(game, content, seat, site.verb, machine.pile_of[card])
        verb = site.verb
        if content.cues.has_trumps:
            verb = _as_a_trump(game, content, seat, verb, option.kind)
            notice(sight, join(join(verb, RANK), content.cues.kinds[option.kind].rank))
            notice(sight, join(verb, RANK), content.cues.kinds[option.kind].rank)
        _set_against_groups(game, content, verb, option.kind)
        if content.cues.has_kindred:
            _set_among_kin(game, content, site.verb, option.kind)
        if is_kept_up(game.hidden.machine, content):
            _notice_holders(game, content, seat, site.verb, option.kind)
        if content.cues.has_marks and card != NONE and has(content.piles[machine.pile_of[card]].seen_by, seat):
            notice_marks(sight, machine, content, site.verb, card)
            if option.kind >= content.rated:
                notice_die(sight, machine, content, site.verb, card)
    elif site.offers_seats:
        _notice_target(game, content, seat, join(site.key, TARGET), option.number)
    elif site.offers_numbers:
        number = join(site.key, _NUMBER)
        notice(sight, number, option.number)
        notice(sight, join(number, option.number))
        if site.offers_words:
            notice_cards_with(game, content, join(site.verb, _WORD), option.number)
        if option.second:
            notice(sight, join(join(site.key, _SECOND), option.second))
            notice(sight, join(join(number, option.number), option.second))
