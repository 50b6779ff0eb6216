"""Naming a program's piles, cards, counters and choices for a learned bot."""

import re
from collections import Counter as Tally
from collections.abc import Iterator

import numpy as np

from simulator.errors import InputError
from simulator.kit import NONE, raw
from simulator.kit.sights import key_of
from simulator.language.decisions import main_numbers
from simulator.language.machine import records
from simulator.language.machine.cues import MAX_CUED_CELLS, MAX_TRAITS, RANKING_WORDS, CellIs
from simulator.language.machine.instructions import Op
from simulator.language.machine.records import BITS, BOX, Content
from simulator.language.reading.deck import number_in
from simulator.language.reading.names import Counter, Facing, Holds, Whose
from simulator.language.reading.words import spelling_of
from simulator.language.translation.scope import contains
from simulator.language.translation.tables import LEAVING_PLAY, PICKED, TIMES_LEFT, Tables

_TEACHING = ("look_at", "show", "swap", "pass_piles", "give")  # sentences by which one seat learns of hidden cards
_FEWEST_KINDREDS = 3
_MOST_NUMBERS = 8
_LARGEST_TRAIT = 250  # so that a pile's total fits in 16 bits


def lay_out_cues(content: Content, tables: Tables) -> None:
    """The rest of the content must be laid out already."""
    cues = content.cues
    deck = tables.script.deck
    reveals_a_top = any(contains(node, "top") for node in tables.nodes.get("reveal", ()))
    cues.needs_memory = tables.uses(*_TEACHING) or reveals_a_top or _has_cards_laid_face_down(content, tables)
    cues.has_turns = tables.uses("take_turns", "in_turn", "in_order")
    cues.has_twins = content.cards > len(set(raw(content)["kind_of"][: content.cards].tolist()))
    for number, mark in enumerate(tables.marks):
        if mark.name == PICKED and not mark.is_told:
            cues.picked_mark = number
        if mark.is_told or (content.has_dice and number == records.FACE):
            cues.mark_keys[number] = key_of("mark", mark.name)
            cues.has_marks = True
    for number, kind in enumerate(deck.kinds):
        cues.kinds[number].key = key_of("card", kind.name)
    for number, (name, cell, holds) in zip(range(MAX_CUED_CELLS), _cells(tables), strict=False):
        cue = cues.cells[number]
        cue.key = key_of("counter", name)
        cue.cell = cell
        cue.holds = holds
        cue.fits_cards = _is_like_a_trump(tables.cells[cell].counter)
        cues.has_trumps |= cue.fits_cards
        cues.cells_used += 1
    for which, appraisal in enumerate(tables.appraisals):
        cues.appraisals[which] = key_of("appraisal", appraisal)
    _cue_piles(content, tables)
    _cue_sites(content, tables)
    numbers = _number_columns(tables)
    _cue_traits(content, tables, numbers)
    suits = _cue_rankings(content, tables, numbers)
    _cue_kindred(content, tables, suits)


def _has_cards_laid_face_down(content: Content, tables: Tables) -> bool:
    """In a player's own pile that is never shuffled, so that whoever saw them go there still knows them."""
    code = raw(content)["code"][: content.code_used]
    shuffled = set(code["a"][code["op"] == Op.SHUFFLE].tolist())
    return any(
        plan.pile.whose is Whose.PLAYER and plan.pile.facing is Facing.DOWN and plan.is_ordered
        for plan in tables.piles.values()
        if not (plan.like or plan.pile.refill or plan.first in shuffled)
    )


def _cells(tables: Tables) -> Iterator[tuple[str, int, CellIs]]:
    for counter in tables.script.declared.counters:
        if counter.whose is not Whose.CARD:
            yield counter.name, tables.counter(counter), _what_it_holds(counter)
    if tables.uses("repeat_rounds", "rounds_until"):
        yield "the round", records.ROUND, CellIs.NUMBER
    if tables.uses("take_turns"):
        yield "the turn", records.ALL_TURNS, CellIs.NUMBER
    if tables.uses(*LEAVING_PLAY):
        yield "the players who are out", records.OUT, CellIs.SEATS
    if tables.uses("reverse"):
        yield "the direction", records.DIRECTION, CellIs.WORD
    if tables.uses("go_first"):
        yield "the first player", tables.first_player, CellIs.SEAT
    if times_left := tables.existing_cell(TIMES_LEFT):
        yield "the times left", times_left, CellIs.WORD
    if tables.uses("drop_out") and (dropped := tables.existing_cell("dropped")):
        yield "the players who have dropped out", dropped, CellIs.SEATS


def _is_like_a_trump(counter: Counter | None) -> bool:
    """Of one that each player has, a bot goes by its own."""
    if counter is None or (counter.whose is Whose.TABLE and counter.is_secret):
        return False
    return counter.column is not None and counter.column.holds is Holds.WORDS


def _what_it_holds(counter: Counter) -> CellIs:
    if counter.whose is Whose.PLAYER:
        return CellIs.WORD_OF_EACH if counter.column or counter.holds_player else CellIs.NUMBER_OF_EACH
    if counter.holds_player:
        return CellIs.SEAT
    return CellIs.WORD if counter.column else CellIs.NUMBER


def _cue_piles(content: Content, tables: Tables) -> None:
    cues = content.cues
    cues.pile_of_layer = [NONE] * len(cues.pile_of_layer)  # type: ignore[assignment]
    for plan in tables.piles.values():
        is_each = plan.pile.whose is Whose.PLAYER
        if plan.like or plan.first == BOX:
            continue
        cues.has_own_secrets |= is_each and plan.pile.facing is not Facing.UP
        for number in range(plan.first, plan.first + (tables.seats if is_each else 1)):
            rules = content.piles[number]
            cues.pile_keys[number] = key_of("pile", plan.pile.name)
            if rules.refill != NONE:
                cues.refills_another[rules.refill] = True
            if rules.home != NONE:
                cues.pile_of_layer[rules.home] = number


def _cue_sites(content: Content, tables: Tables) -> None:
    """A choice is known by its words without their numbers, so that editing one leaves it the same choice."""
    seen: Tally[object] = Tally()
    for number, site in enumerate(tables.sites):
        words = [word for word in spelling_of(site.sentence.text if site.sentence else "") if not word.isdigit()]
        name = (site.verb, re.sub("[0-9]+", "", site.words), *words)
        seen[name] += 1
        cue = content.cues.sites[number]
        cue.key = key_of("choice", seen[name], *name)
        cue.verb = key_of("verb", site.verb)
        cue.pile = site.pile
        cue.has_sources = site.has_sources
        for which, appraisal in enumerate(site.appraisals):
            content.cues.first_change = len(site.appraisals) - len(tables.appraisals)
            cue.appraisals[which] = key_of("appraisal", seen[name], *name, appraisal)
        cue.offers_seats = "{seat}" in site.words
        cue.offers_numbers = "{number}" in site.words or "{word}" in site.words
        cue.offers_words = site.column is not None and site.column.holds is Holds.WORDS


def _number_columns(tables: Tables) -> dict[str, np.ndarray]:
    """Those that the rules use, with each kind's number."""
    deck = tables.script.deck
    found = {}
    for column in deck.columns.values():
        if column.holds is Holds.NUMBERS and column in tables.named_in_rules:
            try:
                found[column.name] = np.array([number_in(column, kind) for kind in range(len(deck.kinds))])
            except InputError:  # where a number in it is played, that has been said already
                continue
    return dict(list(found.items())[:_MOST_NUMBERS])


def _cue_traits(content: Content, tables: Tables, numbers: dict[str, np.ndarray]) -> None:
    """A tag that only one kind has, or that all have, says nothing new."""
    deck = tables.script.deck
    kinds = range(len(deck.kinds))
    columns = [column for column in deck.columns.values() if column in tables.named_in_rules]
    tags = [tag for column in columns for tag in column.tags.values() if 1 < len(tag.kinds) < len(kinds)]
    tags = sorted(tags, key=lambda tag: -len(tag.kinds))[: MAX_TRAITS - len(numbers)]
    traits = [(key_of("tag", tag.name), [tag.kinds.get(kind, 0) for kind in kinds]) for tag in tags]
    for name, values in numbers.items():
        scale = -(-np.abs(values).max(initial=1) // _LARGEST_TRAIT)
        traits.append((key_of("number", name), (values // scale).tolist()))
    content.cues.tags = len(tags)
    content.cues.traits = len(traits)
    for number, (key, amounts) in enumerate(traits):
        content.cues.trait_keys[number] = key
        raw(content.cues.kinds)["traits"][: len(kinds), number] = amounts


def _sortings(tables: Tables) -> Iterator[np.ndarray]:
    """For each column of words that the rules use, a number for each kind's word. A blank is 0, if there is one."""
    deck = tables.script.deck
    for column in deck.columns.values():
        if column.tags and column in tables.named_in_rules:
            words = [
                column.cells[kind][0].casefold() if kind in column.cells else "" for kind in range(len(deck.kinds))
            ]
            yield np.unique(words, return_inverse=True)[1]


def _cue_rankings(content: Content, tables: Tables, numbers: dict[str, np.ndarray]) -> np.ndarray | None:
    """A rank is a number that few cards share, in the whole game or else within its suit. Returns the suits."""
    kinds = len(tables.script.deck.kinds)
    if 3 * kinds * content.words > RANKING_WORDS:
        return None
    for suits in (np.zeros(kinds, int), *_sortings(tables)):
        for name, ranks in numbers.items():
            if len(set(zip(suits, ranks, strict=True))) >= 0.9 * kinds and len(set(ranks)) > 2:
                _rank_by(content, suits, ranks)
                totalled = {node.children[0].thing.name for node in tables.nodes.get("total", ())}
                content.cues.totals_suits = bool(suits.any()) and name in totalled
                return suits
    return None


def _cue_kindred(content: Content, tables: Tables, suits: np.ndarray | None) -> None:
    """By the column with the most words that several kinds share, unless the rankings go by that already."""
    sorting = max(_sortings(tables), key=lambda each: int((np.bincount(each) > 1).sum()), default=None)
    if sorting is None or (np.bincount(sorting) > 1).sum() < _FEWEST_KINDREDS:
        return
    if len(sorting) * content.words <= RANKING_WORDS and (suits is None or (sorting != suits).any()):
        kind_of = raw(content)["kind_of"][: content.cards]
        _fill_with_sets(content, raw(content.cues.kindred), sorting[kind_of] == sorting[:, None])
        content.cues.has_kindred = True
        for kind, number in main_numbers(tables).items():
            content.cues.kinds[kind].size = min(max(number, -_LARGEST_TRAIT), _LARGEST_TRAIT)


def _rank_by(content: Content, suits: np.ndarray, ranks: np.ndarray) -> None:
    kind_of = raw(content)["kind_of"][: content.cards]
    above = ranks[kind_of] - ranks[:, None]
    is_suited = suits[kind_of] == suits[:, None]
    members = np.stack([above > 0, above < 0, np.abs(above) == 1], axis=1) & is_suited[:, None]
    _fill_with_sets(content, raw(content.cues.rankings), members)
    raw(content.cues.kinds)["rank"][: len(ranks)] = ranks.clip(-_LARGEST_TRAIT, _LARGEST_TRAIT)
    content.cues.has_rankings = True


def _fill_with_sets(content: Content, sets: np.ndarray, members: np.ndarray) -> None:
    """The last axis of `members` has a place for each card."""
    bits = np.zeros((*members.shape[:-1], content.words * BITS), np.uint8)
    bits[..., : content.cards] = members
    words = np.packbits(bits.ravel(), bitorder="little").view("<i8")
    sets[: len(words)] = words
