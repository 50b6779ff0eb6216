"""Cards as a learned bot's inputs, whether they are part of the position or of an option."""

from simulator.kit import NONE, Array, Long, accumulate, clear, inline_rule, rule
from simulator.kit.sets import lowest, members, size
from simulator.kit.sights import (
    MAX_INPUTS,
    Sight,
    band_of,
    counted_from,
    join,
    key_of,
    notice,
    notice_number,
)
from simulator.language.machine.bits import bits_below
from simulator.language.machine.cues import MAX_TRAITS, CellCue, CellIs, Traits
from simulator.language.machine.records import BITS, FACE, Content, Machine, State

SIZE, KNOWN, RANK, TARGET = map(key_of, ("size", "known", "rank", "target"))


@inline_rule
def notice_if(sight: Sight, key: int, is_so: bool) -> None:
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
def notice_cards(sight: Sight, content: Content, key: int, sets: Array[Long], cards: int, traits: Traits) -> None:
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
def notice_marks(sight: Sight, machine: Machine, content: Content, key: int, card: int) -> None:
    for mark in range(content.marks_used):
        value = machine.marks[card * content.marks_used + mark]
        if value and content.cues.mark_keys[mark]:
            marked = join(key, content.cues.mark_keys[mark])
            notice(sight, join(marked, value if content.has_dice and mark == FACE else band_of(value)))
            notice(sight, join(marked, content.cues.kinds[content.kind_of[card]].key))


@rule
def notice_card(sight: Sight, content: Content, key: int, kind: int) -> None:
    notice(sight, join(key, content.cues.kinds[kind].key))
    _notice_traits(sight, content, key, content.cues.kinds[kind].traits)


@inline_rule
def known_pile(game: State, content: Content, seat: int, lot: int) -> int:
    """The pile that a seat knows some cards to be in, or `NONE`."""
    layers = game.hidden.memories[seat].layers[lot]
    return content.cues.pile_of_layer[lowest(layers)] if size(layers) == 1 else NONE


@rule
def notice_known(game: State, content: Content, seat: int, key: int, holder: int) -> None:
    """The hidden cards whose place is known: one player's or, with `NONE`, everyone's."""
    memory = game.hidden.memories[seat]
    for kind in range(content.kinds):
        for lot in range(content.first_copy[kind], content.first_copy[kind] + memory.lots[kind]):
            pile = known_pile(game, content, seat, lot)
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
def word_in(game: State, cue: CellCue, seat: int) -> int:
    return game.hidden.machine.cells[cue.cell + (seat if cue.holds == CellIs.WORD_OF_EACH else 0)]


@rule
def notice_cards_with(game: State, content: Content, about: int, tag: int) -> None:
    """The cards with one word in each group: how many, and their ranks."""
    sight = game.table.sight
    glimpse = game.hidden.glimpse
    for place in range(1, glimpse.size):
        group = glimpse.groups[place]
        key = join(about, group.key)
        cards = 0
        for word in range(content.words):
            for bit in members(glimpse.sets[group.cards + word] & content.fixed_sets[tag * content.words + word]):
                cards += 1
                notice(sight, join(join(key, RANK), content.cues.kinds[content.kind_of[word * BITS + bit]].rank))
        notice(sight, join(key, band_of(cards)))
